"""A group's own roll table, as a screen insert and as cards."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from critprint import limits
from critprint.model.conditions import Conditions
from critprint.model.table import Card, Entry, Table
from critprint.model.words import die_name, listed
from critprint.press.card import Back, CardArt, Imprint
from critprint.press.layout import Art, Box, Ems, Flow, Row
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.paragraph import Runs
from critprint.press.text import Text
from critprint.press.theme import Role, Tone
from critprint.products.cards.decks import shuffle_note, warn_of_shuffling
from critprint.products.cards.panels import DeckLook, entry_front
from critprint.products.file_names import title_of
from critprint.products.page import Page
from critprint.products.widgets import (
    DIVIDER,
    SHORT_CHART,
    Note,
    columns_across,
    emblem,
    emphasized,
    evenly_across,
    footnotes,
    formula_bar,
    icon,
    medallion,
    role_of,
    screen_insert,
    striped,
    tag,
    tag_width,
)

Band = tuple[Entry, ...]  # one range, with its result in each of some columns

_EM = 11.0  # pt: the type at which a table's size is estimated
_LETTER_WIDTH = 0.46  # ems: the width of an average letter
_SPARSE = 0.4  # of the room: a table that needs less is given a picture and its conditions


def _column_groups(table: Table, most_columns: int) -> Iterator[list[Band]]:
    """A table's columns that have the same ranges, in even groups of at most `most_columns`.

    Each group is given as its rows. A row, or band, is one range's entry in each of those columns.
    """
    by_ranges: dict[tuple[str, ...], list[tuple[Entry, ...]]] = {}
    for name in table.columns:
        column = table.column(name).entries
        ranges = tuple(entry.ref for entry in column)
        by_ranges.setdefault(ranges, []).append(column)
    for columns in by_ranges.values():
        to_a_group = evenly_across(len(columns), most_columns)
        for start in range(0, len(columns), to_a_group):
            yield list(zip(*columns[start : start + to_a_group], strict=True))


def table_insert(table: Table, conditions: Conditions) -> Page:
    """A group's roll table as a panel of the screen.

    A short one also gets a large picture of dice, and the rules of the conditions that it names.
    """
    role = table.use
    die = die_name(table.die)
    roll = f"Roll {die}"
    cell_width = _least_cell_width(table)

    def sections(room: Size) -> list[Section]:
        most_columns = columns_across(room, cell_width + 12, len(table.columns))
        blocks = list(_column_groups(table, most_columns))
        charts = []
        for bands in blocks:
            columns = _column_count(bands, cell_width, room, len(blocks))
            charts.append(_chart(bands, columns, die, role, conditions))
        height = sum(_chart_height(bands, room.width, columns=1) for bands in blocks)
        spare = _SPARSE * room.height - height
        if spare < 0:
            return [formula_bar(roll, [], role, room), *charts]
        return [
            emblem(icon("dice"), roll, [], role),
            *charts,
            *_condition_notes(table, conditions, room, spare),
        ]

    return screen_insert(title_of(table.name), role, sections, SHORT_CHART)


def _least_cell_width(table: Table) -> float:
    """The points that a cell needs for the longest word, and for an average result in two lines."""
    texts = [_title_and_text(entry) for entry in table.entries]
    longest_word = max((len(word) for text in texts for word in text.split()), default=1)
    average = sum(len(text) for text in texts) / len(texts)
    letters_for_word = longest_word + 4
    letters_for_two_lines = min(average / 2 + 10, 32)
    return _EM * _LETTER_WIDTH * max(letters_for_word, letters_for_two_lines)


def _title_and_text(result: Entry) -> str:
    return f"{result.title} {result.text}".strip()


def _row_heights(bands: Sequence[Band], width: float) -> list[float]:
    """Roughly how many points tall each row is, in a chart that is `width` points wide."""
    tags = tag_width([band[0].ref for band in bands])
    ems_to_a_cell = (width / _EM - tags - 1) / len(bands[0]) - 1
    letters_to_a_line = max(1, ems_to_a_cell / _LETTER_WIDTH)
    heights = []
    for band in bands:
        longest = max(len(_title_and_text(entry)) for entry in band)
        heights.append(_EM * (1.16 * ceil(longest / letters_to_a_line) + 0.4))
    return heights


def _chart_height(bands: Sequence[Band], width: float, columns: int) -> float:
    """Roughly how many points tall a chart is, when its rows run down so many columns."""
    return sum(_row_heights(bands, width / columns)) / columns


def _column_count(bands: Sequence[Band], cell_width: float, room: Size, charts_on_page: int) -> int:
    """How many columns a chart's rows should run down, side by side, from one to four.

    It is the fewest that hold the chart with ease in its share of the room, or else the number that
    makes it shortest.
    """
    most_columns = columns_across(room, 50 + cell_width * len(bands[0]), min(4, len(bands)))
    counts = [1]
    for count in range(2, most_columns + 1):
        tallest_row = max(_row_heights(bands, room.width / count))
        if tallest_row < room.height / 3:
            counts.append(count)
    at_ease = 0.6 * room.height / charts_on_page

    def cost(count: int) -> float:
        """The chart's height, with 4% more for each column. Below `at_ease`, all are equal."""
        return max(_chart_height(bands, room.width, count) * 1.04**count, at_ease)

    return min(counts, key=cost)


def _chart(
    bands: Sequence[Band], columns: int, die: str, role: Role, conditions: Conditions
) -> Section:
    """A table's rows, each a roll and its entries, running down so many columns side by side.

    The head names the die, and is repeated above each column and on any further page.
    """
    widths = [tag_width([die, *(band[0].ref for band in bands)]), *[1] * len(bands[0])]

    def line(index: int, band: Band) -> Flow:
        number = tag(band[0].ref, Tone(role, 0.2 + 0.8 * (index + 1) / len(bands)))
        cells = (_cell(entry, conditions) for entry in band)
        return striped(Row([number, *cells], widths, gap=0.1), index)

    heads = [_head(entry, role) if entry.type else Art(0) for entry in bands[0]]
    die_head = Text(die, size=0.9, face="bold", ink="muted", align="center")
    head = Row([die_head, *heads], widths, gap=0.1)
    return Section([line(index, band) for index, band in enumerate(bands)], columns, head, gap=0.08)


def _head(result: Entry, role: Role) -> Flow:
    """The head of an entry's column.

    One that names a damage type or kind of attack has its icon.
    """
    name: Flow = Text(result.type, face="bold", where=result.source)
    has_an_icon = role_of(result.type, "") != ""
    if has_an_icon:
        name = Row([medallion(icon(result.type), size=1.6), name], [Ems(1.6), 1], gap=0.35)
    return Box(name, Tone(role_of(result.type, role)), pad=(0.4, 0.2), radius=0.2)


def _cell(result: Entry, conditions: Conditions) -> Flow:
    """An entry's title in bold, and then its text with conditions and saves made to stand out."""
    stop = ". " if result.title[-1:].isalnum() else " "
    title = result.title + stop if result.title and result.text else result.title
    runs: Runs = [(title, "bold"), *emphasized(result, conditions)]
    return Box(Text(runs, leading=1.16, where=result.source), pad=(0.4, 0.14))


def _condition_notes(
    table: Table, conditions: Conditions, room: Size, spare: float
) -> list[Section]:
    """The rules of the conditions that a table names, or none if they would not all fit.

    `spare` is the height that is left, in points. A condition that differs by system is left out.
    """
    named = conditions.named_by(table.entries)
    notes = [Note(condition.name, condition.text) for condition in named if not condition.systems]
    area = sum(len(note.text) + 20 for note in notes) * _LETTER_WIDTH * _EM**2
    height = area / room.width
    if not notes or height > spare + 0.15 * room.height:
        return []
    return [DIVIDER, footnotes(notes, room, size=0.6, gap=0.3)]


def table_cards(table: Table, source: str, conditions: Conditions) -> list[CardArt]:
    """A card for each range of a table.

    Columns that cannot share a card make separate piles. It warns, naming the file `source`, if
    shuffling would change the odds.
    """
    title = title_of(table.name)
    role = table.use
    die = die_name(table.die)
    look = DeckLook(
        title, role, shuffle_note(table) or title, table.stamp, conditions, labels_as_typed=True
    )
    piles = list(_column_groups(table, limits.PANELS))
    common_back = Back(title, "", icon("dice"), role)
    warn_of_shuffling(table, source)
    cards: list[CardArt] = []
    for bands in piles:
        columns = listed([entry.type for entry in bands[0]])
        back = common_back
        if len(piles) > 1:
            back = Back(title, columns, icon("dice"), role, common_back)
        for band in bands:
            card = Card(f"T{len(cards) + 1:02}", band)
            front = partial(entry_front, card, look._replace(title=f"{band[0].ref} on {die}"))
            cards.append(
                CardArt(card.ref, band[0].source, front, back, Imprint(table.stamp.printed_code))
            )
    return cards
