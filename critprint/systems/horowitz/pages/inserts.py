"""The Horowitz screen: hit categories, critical effects and fumbles."""

from functools import partial

from critprint.model.conditions import Conditions
from critprint.press import layout
from critprint.press.layout import Art, Box, Ems, Flow, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.text import Align, Text
from critprint.press.theme import Role, Tone
from critprint.products.page import Page
from critprint.products.widgets import core_notes
from critprint.products.widgets.bands import (
    WIDE,
    across,
    footnotes,
    formula_bar,
    headed_notes,
    insert,
)
from critprint.products.widgets.parts import entry_text, formula, striped
from critprint.products.widgets.shapes import divider, tag, tag_width
from critprint.systems.horowitz.model import (
    CONFIRMATIONS,
    CategoryKey,
    EffectRow,
    Horowitz,
    TableKey,
)
from critprint.systems.horowitz.pages import notes

_LEAST_FOR_SIDES = 340  # pt; on a narrower panel, a row's caption goes above it
_ROLES: dict[TableKey, Role] = {"crit": "critical", "fumble": "fumble"}
_MILDEST = 0.1  # the depth of the least harmful row's tag


def screen(rules: Horowitz, conditions: Conditions) -> list[Page]:
    return [
        insert("Hit Categories", "critical", partial(_categories, rules)),
        insert(
            "Critical Effects", "critical", partial(_table, rules, "crit", conditions), largest=13
        ),
        insert("Fumbles", "fumble", partial(_table, rules, "fumble", conditions), largest=13),
    ]


def _categories(rules: Horowitz, room: Size) -> list[Section]:
    lead = Text(
        "On a threat or a natural 1, roll again with the same modifiers. "
        "Any other roll is a plain hit or miss."
    )
    remarks = [
        *notes.only_20_hits(rules),
        *notes.only_1_misses(rules),
        notes.CONFIRM_BONUS,
        core_notes.NATURALS,
        core_notes.MAXIMUM,
        core_notes.EXTRA_DICE,
    ]
    return [Section([lead], grow=0), _grid(rules, room), headed_notes(remarks, room, 0.3)]


def _grid(rules: Horowitz, room: Size) -> Section:
    """The attack roll runs down a wide page and across a narrow one."""
    attacks = ["Threat", "Natural 1"]
    confirms = [f"Confirm: {notes.CONFIRMATION_NAMES[each].lower()}" for each in CONFIRMATIONS]
    cells = [
        [_cell(rules, line[each]) for each in CONFIRMATIONS]
        for line in (rules.grid.threat, rules.grid.natural_1)
    ]
    heads, sides = confirms, attacks
    if room.width < WIDE:
        heads, sides = attacks, [each.replace(" ", "\n", 1) for each in confirms]
        cells = [list(pair) for pair in zip(*cells, strict=True)]

    if room.width < _LEAST_FOR_SIDES:
        pairs = zip(confirms, cells, strict=True)
        rows: list[Flow] = [
            Stack([Text(it), layout.Row(line, gap=0.35)], grow=[0, 1]) for it, line in pairs
        ]
        return Section(
            rows, head=layout.Row([Text(it, face="bold", align="centre") for it in heads]), gap=0.35
        )

    def caption(text: str, align: Align) -> Flow:
        return Text(text, face="bold", align=align)

    def band(side: Flow, flows: list[Flow]) -> Flow:
        return layout.Row([side, *flows], [Ems(4.4), *[1] * len(flows)], gap=0.35)

    head = band(Art(0), [caption(text, "centre") for text in heads])
    rows = [band(caption(side, "left"), line) for side, line in zip(sides, cells, strict=True)]
    return Section(rows, head=head, gap=0.35)


def _cell(rules: Horowitz, key: CategoryKey) -> Flow:
    category = rules.categories[key]
    name = Text(category.name, 1.12, "heading", align="centre", shrink=True)
    lines = notes.damage_by_multiplier(rules, key)
    damage = [
        Text([(formula(f"{weapon}: "), "bold"), (words, "text")], 0.95, align="centre", shrink=True)
        if len(lines) > 1
        else Text(words, align="centre")
        for weapon, words in lines
    ]
    roll = Text(notes.roll_words(category), 1, "bold" if category.table else "text", align="centre")
    inside = Stack([name, Box(Stack(damage), pad=(0, 0), least=3.5), roll], 0.15, grow=[1, 2, 1])
    return Box(inside, notes.TONES[key], (0.4, 0.5), align="fill")


def _table(rules: Horowitz, key: TableKey, conditions: Conditions, room: Size) -> list[Section]:
    rows, role = rules.table(key).rows[::-1], _ROLES[key]
    width = tag_width([row.ref for row in rows])

    def line(index: int, row: EffectRow) -> Flow:
        harm = 1 - index / len(rows) if key == "crit" else (index + 1) / len(rows)
        number = tag(row.ref, Tone(role, _MILDEST + (1 - _MILDEST) * harm))
        text = entry_text(row.text, conditions, f"horowitz.toml, {key} row {row.ref}")
        return striped(layout.Row([number, Box(text, pad=(0.4, 0.14))], [width, 1]), index)

    lines = [line(index, row) for index, row in enumerate(rows)]
    return [
        formula_bar(notes.TABLE_ROLL, notes.bonuses(rules, key), role, room),
        Section(lines, across(room, 250, 2), gap=0.08),
        Section([divider(0)], grow=0),
        footnotes(notes.table_notes(rules, key), room),
    ]
