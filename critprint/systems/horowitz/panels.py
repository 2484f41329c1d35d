"""The bodies of the Horowitz panels: the grid of hit categories, and the two charts."""

from collections.abc import Sequence
from math import ceil

from critprint.model.conditions import Conditions
from critprint.model.table import Entry
from critprint.press.layout import Art, Box, Ems, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.paragraph import Runs
from critprint.press.text import Text
from critprint.press.theme import Tone
from critprint.products import core_notes
from critprint.products.screen_panels import side_by_side
from critprint.products.widgets import (
    NARROW,
    WIDE,
    columns_across,
    emblem,
    emphasized,
    footnotes,
    formula_bar,
    icon,
    in_middle,
    rules_and_rulings,
    sentences,
    striped,
    strips,
    tag,
    tag_width,
    tile,
    unbreakable,
    under_subheading,
)
from critprint.products.wording import Step
from critprint.systems.horowitz.rules import (
    CONFIRMATIONS,
    CategoryKey,
    TableKey,
)
from critprint.systems.horowitz.words import (
    BOTH_ROLLS,
    HIGH_IS_GOOD,
    PLAIN_TOTALS,
    ROLES,
    SECOND_ROLLS,
    TABLE_ROLL,
    HorowitzWords,
)

_FEW_ROWS = 6  # A chart this short has room for a picture.
_ONE_COLUMN_ROWS = 12  # A chart this short stands in one column.
LARGE_TYPE_ROWS = 24  # A chart this short is set in large type.
_MILDEST = 0.1  # How deep the color of the least harmful row's tag is.


def category_sections(words: HorowitzWords, room: Size) -> list[Section]:
    """The Hit Categories panel: a grid where the room is wide, or else the two procedures."""
    if room.width > max(NARROW, room.height):
        cells = []
        for line in words.rules.grid.lines.values():
            cells.append([_grid_cell(words, line[roll]) for roll in CONFIRMATIONS])
        lead_text = words.fumble_lead(sentences(BOTH_ROLLS, core_notes.CONFIRM_BONUS))
        lead = Text(lead_text, size=1.1, face="bold", align="center")
        grid = [Section([lead], grow=0), Section([_grid(words, cells, gap=0.35)])]
    else:
        grid = side_by_side(words.procedures, room, least=250)
    examples = words.examples if max(room) > WIDE else []  # half a sheet has no room for them
    return [*grid, strips(examples, room), *rules_and_rulings(words.terms, room)]


def _grid_cell(words: HorowitzWords, key: CategoryKey) -> Flow:
    """A category's box in the full grid: its name, its damage and, in bold, its next roll."""
    step = words.step(key)
    roll = words.next_roll(key)
    name = Text(step.title, size=1.15, face="heading", align="center", shrink=True)
    lines: Runs = [(step.gist.removesuffix(roll).strip(), "text"), (roll, "bold")]
    texts = [Text([(text, face)], align="center", leading=1.14) for text, face in lines if text]
    inside = Stack([name, in_middle(Stack(texts, gap=0.2))], gap=0.1, grow=[0, 1])
    return Box(inside, step.tone, pad=(0.3, 0.4), align="fill")


def brief_grid(words: HorowitzWords) -> Section:
    """The summary panel's small grid of hit categories, by attack roll and second roll."""

    def cell(step: Step) -> Flow:
        text = Text(
            [(unbreakable(step.title), "heading"), (f"  {step.gist}", "text")], leading=1.08
        )
        return Box(text, step.tone, pad=(0.45, 0.2), radius=0.3)

    cells = [list(map(cell, procedure.steps)) for procedure in words.procedures]
    return Section([_grid(words, cells, gap=0.2, column_shares=(6, 7, 4, 4))], grow=0.3)


def _grid(
    words: HorowitzWords,
    cells: list[list[Flow]],
    gap: float,
    column_shares: Sequence[int] = (1, 1, 1, 1),
) -> Flow:
    """The cells under their headings: the attack roll runs down, and the second roll across."""

    def band(side: Flow, flows: list[Flow]) -> Flow:
        return Row([side, *flows], [Ems(4.2), *column_shares], gap=gap)

    sides = [Text(attack_roll, face="bold") for attack_roll in words.rules.grid.lines]
    heads = [f"Second roll: {SECOND_ROLLS[roll].lower()}" for roll in CONFIRMATIONS]
    head = band(
        Art(0), [Text(heading, size=0.95, face="bold", align="center") for heading in heads]
    )
    bands = [band(side, line) for side, line in zip(sides, cells, strict=True)]
    return Stack([head, Stack(bands, gap=gap)], gap=gap / 2, grow=[0, 1])


def chart_sections(
    words: HorowitzWords, key: TableKey, conditions: Conditions, room: Size
) -> list[Section]:
    """The panel of the crit or the fumble table: how to roll, the rows, and the notes they need."""
    is_narrow = room.width < NARROW
    rows = _chart_rows(words, key, conditions, brief=is_narrow)
    if len(rows) <= _FEW_ROWS:
        sections = [emblem(icon(key), TABLE_ROLL, words.bonuses(key), ROLES[key])]
    else:
        sections = [formula_bar(TABLE_ROLL, words.bonuses(key), ROLES[key], room)]

    rulings = [PLAIN_TOTALS, *words.row_notes(key)]
    if key == "fumble":
        advice = Text(HIGH_IS_GOOD, face="bold", ink="accent", align="center")
        sections.append(Section([advice], grow=0))
        rulings += words.options

    most_columns = 1 if len(rows) <= _ONE_COLUMN_ROWS else 2
    sections.append(Section(rows, columns_across(room, 165, most=most_columns), gap=0.08))

    note_size = 0.6 if len(rows) <= LARGE_TYPE_ROWS else 0.8
    if terms := words.own_conditions(conditions, key, brief=is_narrow):
        sections.append(footnotes(terms, room, size=note_size))
    return [*sections, *under_subheading("Our rulings", rulings, room, size=note_size)]


def brief_chart_sections(
    words: HorowitzWords, key: TableKey, conditions: Conditions, room: Size
) -> list[Section]:
    """A table as the summary panel shows it: one bar on how to roll, and then the rows."""
    bar = tile(words.table_roll(key).flow(), Tone(ROLES[key]), pad=(0.5, 0.1))
    rows = _chart_rows(words, key, conditions, brief=True)
    most_columns = min(4, ceil(len(rows) / _FEW_ROWS))
    columns = columns_across(room, 170, most=most_columns)
    return [Section([bar], grow=0, leads=True), Section(rows, columns, gap=0.06)]


def _chart_rows(
    words: HorowitzWords, key: TableKey, conditions: Conditions, brief: bool
) -> list[Flow]:
    """A table's rows, from the mildest, because the mild rows come up most often."""
    rows = list(words.rules.table(key).entries)
    if key == "fumble":
        rows.reverse()  # On the fumble table, the high totals are the mild ones.
    full_width = tag_width([row.ref for row in rows])
    width = Ems(full_width - 0.4 if brief else full_width)
    leading = 1.06 if brief else 1.16
    pad = (0.25, 0) if brief else (0.4, 0.14)

    def line(index: int, row: Entry) -> Flow:
        """A row's total on a tag, whose color deepens down the table, beside its text."""
        harm = (index + 1) / len(rows)
        number = tag(row.ref, Tone(ROLES[key], _MILDEST + (1 - _MILDEST) * harm))
        text = Text(emphasized(row, conditions), leading=leading, where=row.source)
        return striped(Row([number, Box(text, pad=pad)], [width, 1]), index)

    return [line(index, row) for index, row in enumerate(rows)]
