"""The parts that a handout and an encounter sheet both print."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from critprint.press.fonts import Fonts, Typeface
from critprint.press.layout import Art, Block, Ems, Flow, Metrics, Row, Stack
from critprint.press.pagination import balanced_cuts
from critprint.press.paper import Rect
from critprint.press.pen import Pen
from critprint.press.text import Ends, Text
from critprint.press.theme import Ink, Palette
from critprint.products.fight.briefing import HowToPlay, Way
from critprint.products.widgets import Note, tile

FLOOR = 9.0  # pt: the least type size

_CHARACTERS_ON_A_LINE = 120  # notes this short in all are taken to fit one line


def rolls_grid(how: HowToPlay, *, narrow: bool, face: Typeface = "heading") -> Flow:
    """A heading, and then a line for each roll, such as "Threat", with a tile for each outcome.

    A line shares the heads above it, if its own are the same. `narrow` is for a small page.
    """
    widths: list[float] = [Ems(4.2)]
    for column in zip(*(roll.ways for roll in how.rolls), strict=True):
        widths.append(max(len(way.name + way.figure) for way in column) + 8)
    lines: list[Flow] = [Text(how.heading, face="bold", leading=1.14)]
    heads_above: list[str] = []
    for cause, ways in how.rolls:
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
    """A note in small type, with its title in bold at its start."""
    return Text(note.runs(), size=0.9, leading=1.13, where=note.title)


def paragraphs(notes: Sequence[Note]) -> Flow:
    return Stack([*map(paragraph, notes)], gap=0.18)


def run_together(*groups: Sequence[Note]) -> list[Text]:
    """A paragraph for each group of notes that is not empty, in which they follow one another.

    If all the notes together are short enough for a line, they share one paragraph.
    """
    all_notes = [note for group in groups for note in group]
    if sum(len(note.text) for note in all_notes) <= _CHARACTERS_ON_A_LINE:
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

        return Block(max(_stacked_height(column, gap) for column in columns), paint)


class Shortest(NamedTuple):
    """Several ways to lay out one thing, of which the one of least height is used."""

    ways: Sequence[Flow]

    def lay(self, width: float, metrics: Metrics) -> Block:
        return min((way.lay(width, metrics) for way in self.ways), key=lambda block: block.height)


def _stacked_height(blocks: Sequence[Block], gap: float) -> float:
    return sum(block.height + gap for block in blocks) - gap


def _way_tile(way: Way, narrow: bool, face: Typeface) -> Flow:
    """The colored tile for one outcome of a roll, with its name and any figure, such as 'DC 25'."""
    if narrow:
        words = ": ".join(filter(None, [way.name, way.figure]))
        text = Text(words, face="bold", ink="accent", align="center")
        return tile(text, way.tone, pad=(0.2, 0.2))
    name = Text(way.name, face=face, ink="accent", leading=1.1, shrink=True)
    figure = Text(way.figure, face="bold", ink="accent", align="right", leading=1.1)
    return tile(
        Ends(name, figure, right_share=0.7) if way.figure else name, way.tone, pad=(0.45, 0.22)
    )
