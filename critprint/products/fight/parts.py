"""The parts that a handout and an encounter sheet both print."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from critprint.model.conditions import Conditions
from critprint.press.fonts import Fonts, Typeface
from critprint.press.layout import Art, Block, Ems, Flow, Metrics, Row, Stack
from critprint.press.ornaments import draw_divider
from critprint.press.pagination import Section, balanced_cuts
from critprint.press.paper import Rect
from critprint.press.paragraph import TooWideError
from critprint.press.pen import Pen
from critprint.press.text import Ends, Text
from critprint.press.theme import Ink, Palette
from critprint.products.fight.briefing import HowToPlay, Way
from critprint.products.page import Page, Side
from critprint.products.widgets import Note, tile

FLOOR = 9.0  # pt

_ONE_LINE = 120  # characters
_COLUMN = 200  # pt: the least width of a column of conditions
_AIR = 1.08  # of its least height, which a page keeps before any goes to conditions
_DIVIDER = 1.3  # ems
_COMMONEST_FIRST = (
    "Bleed", "Prone", "Staggered", "Sickened", "Shaken", "Dazed", "Stunned", "Flat-Footed",
    "Ability Damage", "Blinded", "Entangled", "Fatigued", "Nauseated", "Confused", "Broken",
    "Deafened", "Dazzled", "Frightened", "Exhausted", "Grappled", "Unconscious", "Helpless",
)  # fmt: skip


def rolls_grid(how: HowToPlay, *, narrow: bool, face: Typeface = "heading") -> Flow:
    """A line of tiles for each roll. A line shares the heads above it, if its own are the same."""
    widths: list[float] = [Ems(4.2)]
    for column in zip(*how.rolls.values(), strict=True):
        widths.append(max(len(way.name + way.figure) for way in column) + 8)
    lines: list[Flow] = [Text(how.heading, face="bold", leading=1.14)]
    heads_above: list[str] = []
    for cause, ways in how.rolls.items():
        heads = [way.when for way in ways]
        if heads != heads_above:
            lines.append(Row([Art(0), *map(column_head, heads)], widths, gap=0.25))
        tiles = [_way_tile(way, narrow, face) for way in ways]
        lines.append(Row([Text(cause, face="bold"), *tiles], widths, gap=0.25))
        heads_above = heads
    return Stack(lines, gap=0.22)


def figure_cell(text: str, face: Typeface = "text", ink: Ink = "ink") -> Text:
    return Text(text, face=face, ink=ink, align="center", leading=1.1)


def column_head(text: str) -> Text:
    return Text(text, size=0.9, face="bold", ink="muted", align="center", leading=1.05)


def paragraph(note: Note) -> Text:
    return Text(note.runs(), size=0.9, leading=1.13, where=note.title)


def paragraphs(notes: Sequence[Note]) -> Flow:
    return Stack([*map(paragraph, notes)], gap=0.18)


def run_together(*groups: Sequence[Note]) -> list[Text]:
    """A paragraph for each group of short notes, or one for them all if that is a single line."""
    all_notes = [note for group in groups for note in group]
    if sum(len(note.text) for note in all_notes) <= _ONE_LINE:
        groups = (all_notes,)
    return [_in_one_paragraph(group) for group in groups if group]


def _in_one_paragraph(notes: Sequence[Note]) -> Text:
    first, *others = notes
    runs = list(first.runs())
    for note in others:
        runs.append(("   ", "text"))
        runs += note.runs()
    return Text(runs, size=0.9, leading=1.13)


def widest(cells: Iterable[str], fonts: Fonts) -> float:
    """The width in ems of the longest line in any of the cells, when it is set in bold."""
    lines = {line for cell in cells for line in cell.split("\n")}
    return max(Text(line, face="bold").paragraph(fonts).width for line in lines)


def wrapped_bonuses(to_hit: str, *, across: int) -> str:
    """Attack bonuses such as '+15/+15/+10', broken into lines of at most `across` bonuses."""
    bonuses = to_hit.split("/")
    lines = [bonuses[start : start + across] for start in range(0, len(bonuses), across)]
    return "/\n".join("/".join(line) for line in lines)


class BalancedColumns(NamedTuple):
    """Flows that run down each column in turn, cut where the columns come out most even."""

    flows: Sequence[Flow]
    across: int
    gap: float  # ems between flows
    gutter: float = 1.2  # ems between columns

    def lay(self, width: float, metrics: Metrics) -> Block:
        gap = self.gap * metrics.em
        gutter = self.gutter * metrics.em
        column_width = (width + gutter) / self.across - gutter
        blocks = [flow.lay(column_width, metrics) for flow in self.flows]
        cuts = balanced_cuts([block.height + gap for block in blocks], self.across)
        columns = [blocks[start:stop] for start, stop in pairwise(cuts)]

        def paint(pen: Pen, area: Rect, colors: Palette) -> None:
            for number, column in enumerate(columns):
                x = area.x + number * (column_width + gutter)
                y = area.top
                for block in column:
                    block.paint(pen, Rect(x, y - block.height, column_width, block.height), colors)
                    y -= block.height + gap

        return Block(max(_height(column, gap) for column in columns), paint)


class Shortest(NamedTuple):
    """Several ways to lay out one thing, of which the one of least height is used."""

    ways: Sequence[Flow]

    def lay(self, width: float, metrics: Metrics) -> Block:
        return min((way.lay(width, metrics) for way in self.ways), key=lambda block: block.height)


def with_conditions(side: Side, conditions: Conditions) -> Side:
    """The side, with as many of the commonest conditions as fit in its spare room."""
    body = side.body
    fitted = cache(partial(_as_many_as_fit, conditions))  # as a side goes into two files

    def paint(pen: Pen, area: Rect, colors: Palette) -> None:
        em = FLOOR / 0.9  # so that a paragraph is set at the floor
        spare = area._replace(height=area.height - body.height * _AIR - _DIVIDER * em)
        metrics = Metrics(pen.fonts, em, floor=FLOOR, label_floor=FLOOR)
        block = fitted(spare, metrics)
        taken = block.height + _DIVIDER * em if block else 0
        body.paint(pen, area._replace(y=area.y + taken, height=area.height - taken), colors)
        if block:
            between = Rect(area.x, area.y + block.height, area.width, _DIVIDER * em)
            draw_divider(pen, between, em, colors.trim)
            block.paint(pen, area._replace(height=block.height), colors)

    return side._replace(body=Block(body.height, paint))


def conditions_page(conditions: Conditions) -> Page:
    """One side of the commonest conditions, however many there are."""
    fitted = cache(partial(_as_many_as_fit, conditions))  # as each handout may have this page

    def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        if block := fitted(area, metrics):
            block.paint(pen, area, colors)

    return Page("Conditions", "condition", lambda _: [Section([Art(0, draw)])], FLOOR, largest=15)


def _as_many_as_fit(conditions: Conditions, room: Rect, metrics: Metrics) -> Block | None:
    """The commonest conditions that fit the room, from A to Z, or None if too few would."""
    if room.height < 3.5 * metrics.em:
        return None
    by_name = {condition.name.casefold(): condition for condition in conditions.conditions}
    common = [by_name[name] for name in map(str.casefold, _COMMONEST_FIRST) if name in by_name]
    texts = [paragraph(Note(condition.name, condition.text)) for condition in common]
    across = max(1, int(room.width / _COLUMN))

    def laid(count: int) -> Block:
        shown = sorted(texts[:count], key=lambda text: text.where)
        return BalancedColumns(shown, across, gap=0.3).lay(room.width, metrics)

    with suppress(TooWideError):
        counts = range(across, len(texts) + 1)
        fitting = bisect_left(counts, True, key=lambda count: laid(count).height > room.height)
        if fitting:
            return laid(counts[fitting - 1])
    return None


def _height(blocks: Sequence[Block], gap: float) -> float:
    return sum(block.height + gap for block in blocks) - gap


def _way_tile(way: Way, narrow: bool, face: Typeface) -> Flow:
    if narrow:
        words = ": ".join(filter(None, [way.name, way.figure]))
        return tile(
            Text(words, face="bold", ink="accent", align="center"), way.tone, pad=(0.2, 0.2)
        )
    name = Text(way.name, face=face, ink="accent", leading=1.1, shrink=True)
    figure = Text(way.figure, face="bold", ink="accent", align="right", leading=1.1)
    return tile(Ends(name, figure, most=0.7) if way.figure else name, way.tone, pad=(0.45, 0.22))
