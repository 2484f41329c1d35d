"""The pieces that state a rule. Inserts, reference cards and handouts are built from them."""

from collections.abc import Sequence
from typing import NamedTuple

from critprint.model.conditions import Conditions
from critprint.model.words import counted, minus
from critprint.press.layout import Box, Ems, Flow, Row, Stack
from critprint.press.paragraph import Runs
from critprint.press.text import Align, Text
from critprint.press.theme import Role, Tone
from critprint.products.widgets.ours import OURS
from critprint.products.widgets.shapes import shield, tag
from critprint.rules.damage import Damage

MULTIPLIERS = (2, 3, 4)  # the weapons that get a line of their own in a printed table

_TIMES = {2: "Double maximum", 3: "Triple maximum", 4: "Quadruple maximum"}

STRIPE = Tone("neutral", 0.16, wash=True)


def pale(role: Role) -> Tone:
    """A tint for dark type to stand on."""
    return Tone(role, 0.15, wash=True)


def label(text: str, align: Align = "left", size: float = 0.72) -> Text:
    """A small heading in capitals."""
    return Text(text.upper(), size, "bold", "accent", align, tracking=0.06, label=True)


def formula(text: str) -> str:
    """The text, never to be broken over two lines."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def entry_text(text: str, conditions: Conditions, where: str) -> Text:
    return Text(emphasised(text, conditions), leading=1.16, where=where)


def emphasised(text: str, conditions: Conditions) -> Runs:
    """With every condition in bold."""
    pieces = enumerate(conditions.pattern.split(text))
    return [(piece, "bold" if index % 2 else "text") for index, piece in pieces if piece]


def striped(row: Flow, index: int, pad: tuple[float, float] = (0, 0)) -> Flow:
    tone = STRIPE if index % 2 == 0 else Tone("neutral", 0)
    return Box(row, tone, pad, radius=0, align="fill", bare="underline")


def damage_words(damage: Damage | None) -> str:
    """'Maximum + 2 rolls'."""
    if damage is None:
        return "No damage"
    if (damage.maximums, damage.rolls) in ((1, 0), (0, 1)):
        return "Maximum damage" if damage.maximums else "Normal damage"
    maximums = (
        "Maximum"
        if damage.maximums == 1
        else _TIMES.get(damage.maximums, f"{damage.maximums} × maximum")
    )
    return formula(maximums + (f" + {counted(damage.rolls, 'roll')}" if damage.rolls else ""))


class Note(NamedTuple):
    title: str
    body: str

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs())

    def runs(self) -> Runs:
        """The title runs into the text, so the mark of a ruling of ours moves to the end."""
        title, mark, _ = self.title.partition(OURS)
        lead = f"{title} " if title.endswith("?") else f"{title}: "
        return [(lead, "bold"), (self.body + mark, "text")]

    def flow(self) -> Flow:
        return Text(self.runs(), where=self.title)


class Callout(NamedTuple):
    note: Note

    @property
    def text(self) -> str:
        return self.note.text

    def flow(self) -> Flow:
        return Box(self.note.flow(), STRIPE, (0.55, 0.4))


class Formula(NamedTuple):
    heading: str
    roll: str
    remark: str = ""

    @property
    def text(self) -> str:
        return f"{self.heading}: {self.roll}. {self.remark}".strip()

    def flow(self) -> Flow:
        roll = Text(formula(self.roll), 1.25, "bold", align="centre", shrink=True)
        lines = [label(self.heading, "centre"), roll]
        lines += [Text(self.remark, align="centre")] if self.remark else []
        return Box(Stack(lines, 0.1), pad=(0, 0))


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
            lines = Stack([label(caption, "centre", 0.68), figure], 0.1)
            return Box(lines, self.tone, (0.3, 0.45), least=3.7)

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
        return Box(Stack([label(self.heading, "centre"), self.table()], 0.3), pad=(0, 0))

    def table(self) -> Flow:
        columns = [
            Stack([shield(key, Tone("critical"), 2.3), Text(value, 1.1, "bold", align="centre")])
            for key, value in self.values
        ]
        return Row(columns)


Part = Note | Callout | Formula | Facts | Tiles | Shields
