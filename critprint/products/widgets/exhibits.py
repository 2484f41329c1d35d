"""The ways to show a rule besides a note. Each has its plain `text`, and a `flow` to print."""

from collections.abc import Sequence
from typing import NamedTuple

from critprint.model.words import minus
from critprint.press.layout import Box, Ems, Flow, Row, Stack
from critprint.press.text import Text
from critprint.press.theme import Tone
from critprint.products.widgets.parts import STRIPE, Note, formula, label, striped
from critprint.products.widgets.shapes import in_middle, shield, tag


class Callout(NamedTuple):
    note: Note

    @property
    def text(self) -> str:
        return self.note.text

    def flow(self) -> Flow:
        return Box(self.note.flow(), STRIPE, pad=(0.55, 0.4))


class Formula(NamedTuple):
    heading: str
    roll: str
    remark: str = ""

    @property
    def text(self) -> str:
        return f"{self.heading}: {self.roll}. {self.remark}".strip()

    def flow(self) -> Flow:
        return in_middle(Stack([label(self.heading, "centre"), *self.lines()], 0.1))

    def lines(self) -> list[Text]:
        roll = Text(formula(self.roll), 1.25, "bold", align="centre", shrink=True)
        return [roll, Text(self.remark, align="centre")] if self.remark else [roll]


class Facts(NamedTuple):
    """A small table whose first column is `key` ems wide."""

    heading: str
    rows: Sequence[Sequence[str]]
    key: float = 2.2
    tones: Sequence[Tone] = ()  # which set each row's first cell on a tag

    @property
    def text(self) -> str:
        return f"{self.heading}: {'; '.join(' '.join(row) for row in self.rows)}."

    def flow(self) -> Flow:
        return Stack([label(self.heading, "centre"), self.table()], 0.2, grow=[0, 1])

    def table(self) -> Flow:
        def row(index: int, key: str, *rest: str) -> Flow:
            first = tag(key, self.tones[index]) if self.tones else Text(key, face="bold")
            cells = [Box(Text(it), pad=(0.4, 0.08)) for it in rest]
            line = Row([first, *cells], [Ems(self.key), *[1] * len(rest)])
            return striped(line, index, (0 if self.tones else 0.4, 0))

        return Stack([row(index, *cells) for index, cells in enumerate(self.rows)], 0.1)


class Tiles(NamedTuple):
    """A few key values side by side, each under its caption."""

    tone: Tone
    values: Sequence[tuple[str, str]]
    in_turn: bool = False  # two values, with an arrow from the first to the second

    @property
    def text(self) -> str:
        return " ".join(f"{caption}: {value}." for caption, value in self.values)

    def flow(self) -> Flow:
        def tile(caption: str, value: str) -> Flow:
            figure = Text(minus(value), 1.45, "bold", align="centre", shrink=True)
            lines = Stack([label(caption, "centre", size=0.68), figure], 0.1)
            return Box(lines, self.tone, pad=(0.3, 0.45), least=3.7)

        tiles = [tile(*pair) for pair in self.values]
        if self.in_turn:
            arrow = Text("→", ink="muted", align="centre")
            return Row([tiles[0], arrow, tiles[1]], [1, Ems(1.3), 1])
        return Row(tiles, gap=0.4)


class Shields(NamedTuple):
    """A value for each weapon, under a shield with its multiplier."""

    heading: str
    values: Sequence[tuple[str, str]]

    @property
    def text(self) -> str:
        return f"{self.heading}: {'; '.join(' '.join(pair) for pair in self.values)}."

    def flow(self) -> Flow:
        return in_middle(Stack([label(self.heading, "centre"), self.table()], 0.3))

    def table(self) -> Flow:
        def column(key: str, value: str) -> Flow:
            figure = Text(value, 1.1, "bold", align="centre")
            return Stack([shield(key, Tone("critical"), size=2.3), figure])

        return Row([column(*pair) for pair in self.values])


Part = Note | Callout | Formula | Facts | Tiles | Shields
