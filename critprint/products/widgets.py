"""The small parts that pages and cards are built from: notes, tags, shapes and bands."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby, pairwise
from math import ceil
from operator import itemgetter
from typing import NamedTuple

import tomli

from critprint.model.conditions import Condition, Conditions
from critprint.model.effects import Piece, parse_mechanics
from critprint.model.table import Entry
from critprint.press.color import WHITE, is_dark, mix, readable
from critprint.press.fonts import Typeface
from critprint.press.frame import Flourished
from critprint.press.icons import known_icon, size_in_circle
from critprint.press.layout import Art, Block, Box, Ems, Flow, Metrics, Row, Stack
from critprint.press.ornaments import draw_divider
from critprint.press.pagination import Section
from critprint.press.paper import Point, Rect, Size
from critprint.press.paragraph import Runs
from critprint.press.pen import Pen, Stroke, shield_outline
from critprint.press.text import Align, Ends, Text, draw_label
from critprint.press.theme import Palette, Role, Tone, palette
from critprint.products.page import Page

STRIPE = Tone("neutral", 0.16, wash=True)


def pale(role: Role) -> Tone:
    """A tint for dark type to stand on."""
    return Tone(role, 0.15, wash=True)


def label(text: str, align: Align = "left", size: float = 0.72) -> Text:
    """A small heading in capitals."""
    return Text(
        text.upper(), size=size, face="bold", ink="accent", align=align, tracking=0.06, label=True
    )


def unbreakable(text: str) -> str:
    """The text, never to be broken over two lines."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def emphasized(words: Entry | str, conditions: Conditions) -> Runs:
    """An entry's text in runs, with key words and conditions in bold and any save in its own color.

    In a plain string, only conditions are bold.
    """
    runs: list[tuple[str, Typeface]] = []
    # Not `words.mechanics`, or each entry of a long deck would keep its parse.
    pieces = (
        [Piece(words, "other")] if isinstance(words, str) else parse_mechanics(words.text).pieces
    )
    for text, piece_role in pieces:
        if piece_role == "other":
            for part, is_condition in conditions.marked(text):
                runs.append((part, "bold" if is_condition else "text"))
        elif piece_role == "save":
            runs += save_runs(text)
        else:
            runs.append((text, "bold" if piece_role == "keyword" else "text"))
    return runs if len(runs) == 1 else _joined_by_face(runs)


def _joined_by_face(runs: Runs) -> Runs:
    """The runs, with neighbors in the same typeface made into one."""
    joined = []
    for face, neighbors in groupby(runs, key=itemgetter(1)):
        joined.append(("".join(text for text, _ in neighbors), face))
    return joined


def save_runs(save: str) -> Runs:
    """A save such as 'Reflex negates', in its color. Whatever follows in brackets is plain."""
    name, bracket, scope = save.partition(" (")
    if name.count(" ") < 2:  # so short a name stays on one line
        name = unbreakable(name)
    return [(name, "save"), (bracket + scope, "text")]


def striped(row: Flow, index: int, pad: tuple[float, float] = (0, 0)) -> Flow:
    """A row of a table, on a tint if its index is even."""
    tone = STRIPE if index % 2 == 0 else Tone("neutral", 0)
    return Box(row, tone, pad=pad, radius=0, align="fill", bare="underline")


class Note(NamedTuple):
    """One rule, in whole sentences."""

    title: str
    body: str
    ours: bool = False  # a ruling of ours, where the sources are silent

    @property
    def text(self) -> str:
        """The title and the body as plain text, such as 'Rounds: An effect starts at once.'"""
        return "".join(text for text, _ in self.runs())

    def runs(self) -> Runs:
        """The title in bold, with a colon unless it is a question, and then the body."""
        lead = f"{self.title} " if self.title.endswith("?") else f"{self.title}: "
        return [(lead, "bold"), (self.body, "text")]

    def flow(self, size: float = 1) -> Flow:
        return Text(self.runs(), size=size, leading=1.14, where=self.title)


def sentences(*parts: str) -> str:
    """The sentences that are not empty, joined into one paragraph."""
    return " ".join(filter(None, parts))


SHIELD_WIDTH = 0.86  # of its height

_GILT = (1, 0.82, 0.25)
_ICON_FILE = tomli.loads((files("critprint.data") / "art" / "icons.toml").read_text("utf-8"))
_ICONS: dict[str, str] = _ICON_FILE["kinds"] | _ICON_FILE["others"]


@cache
def icon(name: str, otherwise: str = "dice") -> str:
    """The icon's name for a deck, an outcome, a damage type or a kind of attack or creature.

    A word that icons.toml does not list gets the icon of the word `otherwise`.
    """
    return _ICONS.get(_without_synonym(name), _ICONS[otherwise])


@cache
def role_of(type_or_kind: str, otherwise: Role) -> Role:
    """The color role for a damage type or a kind of attack, such as 'slashing' or 'ranged'.

    Each of the `kinds` in icons.toml is also a role in every theme, and that role is returned. Any
    other word gives `otherwise`.
    """
    return (
        _without_synonym(type_or_kind)
        if _without_synonym(type_or_kind) in _ICON_FILE["kinds"]
        else otherwise
    )


def condition_icon(condition: Condition) -> str:
    """The name of a condition's icon, or of the general one if it names none that exists."""
    return known_icon(condition.icon, f"conditions.toml, {condition.name}") or icon("conditions")


def _without_synonym(name: str) -> str:
    """A word in lower case, or the word that icons.toml lists it as a synonym of."""
    same: dict[str, str] = _ICON_FILE["same"]
    return same.get(name.lower(), name.lower())


def medallion(icon: str, role: Role = "", *, size: float = 2.4, largest: float = 0) -> Flow:
    """An icon in a ring `size` ems across, which grows up to `largest` where there is room.

    With no role, it takes the color of what it stands in.
    """

    def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        diameter = min(max(size, largest) * metrics.em, area.width, area.height)
        draw_medallion(pen, icon, role or colors.role, area.center, diameter)

    return Art(size, draw)


def draw_medallion(pen: Pen, icon: str, role: Role, center: Point, diameter: float) -> None:
    colors = palette(pen.theme, Tone(role))
    weight = 0.4 + diameter / 36

    def draw(area: Rect) -> None:
        ring = Stroke(colors.trim, weight) if colors.fill else Stroke(colors.accent, weight / 2)
        pen.circle(area.center, (diameter - weight) / 2, colors.fill, ring)
        on_dark = colors.fill and is_dark(colors.fill)
        ink = mix(colors.trim, WHITE, 0.8) if on_dark else colors.accent
        pen.icon(icon, area.center, size_in_circle(icon, diameter * 0.8), ink)

    pen.stamp((icon, role), Rect(*center, 0, 0).inset(-diameter / 2), draw)


def shield(multiplier: int, *, size: float, largest: float) -> Flow:
    """A damage multiplier on a shield `size` ems tall, which grows to `largest` if it has room."""

    def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        height = min(largest * metrics.em, area.height, area.width / SHIELD_WIDTH)
        draw_shield(pen, multiplier, area.center, height, metrics.floor)

    return Art(size, draw)


def draw_shield(pen: Pen, multiplier: int, at: Point, height: float, floor: float) -> None:
    """Draws a multiplier on a shield: hollow for ×1, solid for ×2, and larger and gilt from ×3.

    It is centered on `at`, and its figure is in type of at least `floor` points.
    """

    def draw(area: Rect) -> None:
        theme = pen.theme
        figure = f"×{multiplier}"
        dark = palette(theme, Tone("critical", 0)).accent
        paper = theme.paper_shades[1]
        if multiplier < 2:
            area = area.inset(height * 0.1)
            fill = paper
            edge = Stroke(dark, height / 45)
        elif multiplier == 2:
            area = area.inset(height * 0.04)
            fill = dark if theme.filled else paper
            edge = Stroke(dark, height / 16)
        else:
            fill = mix(theme.colors["trim"], _GILT, 0.6) if theme.filled else dark
            edge = Stroke(dark, height / 16)
        pen.shape(shield_outline(area.inset(edge.weight / 2)), fill, edge)
        breadth = Text(figure, face="bold").paragraph(pen.fonts).width
        size = max(floor, min(area.height * 0.54, 0.76 * area.width / breadth))
        middle = (area.center[0], area.y + area.height * 0.58)
        ink = readable(paper if fill == dark else dark, fill)
        draw_label(pen, figure, middle, size=size, color=ink, face="bold")

    width = height * SHIELD_WIDTH
    place = Rect(at[0] - width / 2, at[1] - height / 2, width, height)
    pen.stamp(("shield", multiplier, floor), place, draw)


def divider(height: float = 0.7) -> Flow:
    """A diamond between two tapering lines. A `Stack` or `Section` can be `divided` by them."""

    def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        draw_divider(pen, area, metrics.em, colors.trim)

    return Art(height, draw)


def tag(content: str | Flow, tone: Tone) -> Flow:
    """The roll that leads to a row of a chart, on an arrow as tall as the row."""
    if isinstance(content, str):
        content = Text(content, size=1, face="bold", ink="accent", align="center", shrink=True)
    return _Tag(content, tone)


def tag_width(rolls: list[str]) -> Ems:
    """The width of a column of tags that holds the longest of these rolls."""
    return Ems(max(2.8, 0.55 * max(map(len, rolls)) + 1))


class _Tag:
    def __init__(self, content: Flow, tone: Tone) -> None:
        self._content, self._tone = content, tone

    def lay(self, width: float, metrics: Metrics) -> Block:
        tip = 0.45 * metrics.em
        block = self._content.lay(width - tip, metrics)

        def paint(pen: Pen, area: Rect, _: Palette) -> None:
            colors = palette(pen.theme, self._tone)
            x, y, top = area.x, area.y, area.top
            middle = area.center[1]
            neck = area.right - tip  # where the arrow starts to narrow
            outline = [(x, y), (neck, y), (area.right, middle), (neck, top), (x, top)]
            pen.path(outline, colors.fill, None if colors.fill else Stroke(colors.trim, 0.5))
            words = Rect(x + tip / 5, middle - block.height / 2, width - tip, block.height)
            block.paint(pen, words, colors)

        return Block(block.height, paint)


def tile(content: Flow, tone: Tone, *, pad: tuple[float, float] = (0.55, 0.35)) -> Flow:
    """Words on a solid color, or in an outline where ink is saved."""
    return Box(content, tone, pad=pad, radius=0.3)


def pill(warning: str) -> Flow:
    """A few words in capitals, on a lozenge only as wide as they are."""
    return _Pill(
        Text(warning.upper(), size=0.8, face="bold", ink="accent", align="center", tracking=0.02)
    )


class _Pill:
    def __init__(self, text: Text) -> None:
        self._text = text
        self._box = Box(text, Tone("critical"), pad=(0.55, 0.12), radius=0.4)

    def lay(self, width: float, metrics: Metrics) -> Block:
        words = self._text.paragraph(metrics.fonts).width * self._text.points(metrics)
        needed = Ems(min(words / metrics.em + 1.11, width / metrics.em))
        return Row([in_middle(self._box), Art(0)], [needed, 1]).lay(width, metrics)


def writing_box(height: float = 2.4, title: str = "") -> Flow:
    """An empty box to write in, at least `height` ems tall, with any title in its top corner."""

    def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        clean = mix(pen.theme.colors["paper"], WHITE, 0.85)
        pen.rect(area.inset(0.3), clean, Stroke(colors.trim, 0.6), 0.3 * metrics.em)
        if title:
            corner = (area.x + 0.4 * metrics.em, area.top - 0.75 * metrics.em)
            draw_label(pen, title, corner, size=metrics.floor, color=colors.muted, align="left")

    return Art(height, draw)


def in_role(flow: Flow, role: Role) -> Flow:
    """The flow with its accents in another color than the page's."""
    return Box(flow, Tone(role, 0), pad=(0, 0), align="fill")


def at_top(flow: Flow) -> Flow:
    """The flow at its own height, with any spare room below it."""
    return Box(flow, pad=(0, 0), align="top")


def in_middle(flow: Flow) -> Flow:
    """The flow at its own height, with any spare room shared above and below."""
    return Box(flow, pad=(0, 0))


_FLOOR = 10.0  # pt, to be read at arm's length
_SUMMARY_FLOOR = 9.0  # pt
SHORT_CHART = 22.0  # pt: the largest type for a chart of few rows
NARROW = 480.0  # pt: less room than upright Letter or A4 has, so columns are stacked
WIDE = 640.0  # pt: more room than they have
DIVIDER = Section([divider(0)], grow=0)


def screen_insert(
    title: str, role: Role, sections: Callable[[Size], Sequence[Section]], largest: float = 15
) -> Page:
    """A panel of the GM screen, in type that can be read at arm's length."""
    return Page(title, role, sections, _FLOOR, largest)


def summary_insert(
    title: str, sections: Callable[[Size], Sequence[Section]], largest: float = 14
) -> Page:
    """A panel that sums up a system, and so may be in smaller type than the others."""
    return Page(title, "critical", sections, _SUMMARY_FLOOR, largest)


def columns_across(room: Size, width: float, most: int) -> int:
    """How many columns at least `width` points wide the room holds, from one up to `most`."""
    return max(1, min(most, int(room.width / width)))


def evenly_across(boxes: int, most_across: int) -> int:
    """How many boxes go in a row, so that the rows are as few and as even as they can be."""
    rows = ceil(boxes / most_across)
    return ceil(boxes / rows)


def bands(flows: Sequence[Flow], columns: int, grow: float = 1, gap: float = 1.1) -> Section:
    """Flows in rows of at most `columns`, left to right.

    The rows are made even, so that none is left nearly empty. `grow` is the section's share of a
    page's spare height.
    """
    count = ceil(len(flows) / columns)
    cuts = [ceil(len(flows) * row / count) for row in range(count + 1)]
    rows = [Row(flows[start:stop], gap=gap) for start, stop in pairwise(cuts)]
    return Section(rows, gap=min(gap, 0.9), grow=grow)


def footnotes(items: Sequence[Note], room: Size, size: float = 0.8, gap: float = 0.3) -> Section:
    """Notes in up to three columns, as the room allows. `size` and `gap` are in ems."""
    texts = [at_top(note.flow(size)) for note in items]
    columns = columns_across(room, 230, most=min(3, len(items)))
    one_is_left_over = len(items) == columns + 1
    if one_is_left_over and columns > 1:  # it would leave a hole beside it
        columns -= 1
    return Section(texts, columns, gap=gap, grow=0)


def under_subheading(
    title: str, items: Sequence[Note], room: Size, size: float = 0.9
) -> list[Section]:
    """A subheading with notes below it, or nothing if there are no notes."""
    notes = footnotes(items, room, size, gap=0.45)
    return [subheading(title), notes] if items else []


def rules_and_rulings(items: Sequence[Note], room: Size, size: float = 0.9) -> list[Section]:
    """The notes that come from the rulebooks, and then critprint's own under "Our rulings"."""
    theirs = [note for note in items if not note.ours]
    ours = under_subheading("Our rulings", [note for note in items if note.ours], room, size)
    return [footnotes(theirs, room, size, gap=0.45), *ours] if theirs else ours


def strips(notes: Sequence[tuple[Note, Role]], room: Size, size: float = 0.9) -> Section:
    """Notes that stand out, each on a tint: side by side, where there is room."""
    boxes = [Box(note.flow(size), pale(role), pad=(0.7, 0.45), align="top") for note, role in notes]
    return (
        bands(boxes, columns_across(room, 300, most=2), grow=0, gap=0.5) if boxes else Section([])
    )


def formula_bar(roll: str, remarks: Sequence[tuple[str, str]], role: Role, room: Size) -> Section:
    """A bar to head a chart: an icon and a roll, such as 'Roll d100', and what is added to it.

    Each remark is a figure and what it is for. They stand beside the roll in a wide room, and
    otherwise below.
    """
    runs = _remark_runs(remarks)
    bar: Flow = Text(unbreakable(roll), size=1.2, face="bold", shrink=True)
    if remarks and room.width > WIDE:
        bar = Ends(bar, Text(runs, size=0.95, align="right"), right_share=0.62)
    elif remarks:
        bar = Stack([bar, Text(runs, size=0.95)], gap=0.1)
    die = medallion(icon("fumble" if role == "fumble" else "crit"), role, size=2.3)
    return Section(
        [Stack([Row([die, bar], [Ems(2.3), 1], gap=0.6), divider(0.3)], gap=0.25)], grow=0
    )


def emblem(icon_name: str, roll: str, remarks: Sequence[tuple[str, str]], role: Role) -> Section:
    """A chart's roll below a large icon, which takes spare room so that few rows need not stretch.

    Each remark is a figure that is added to the roll, and what it is for.
    """
    lines = [Text(roll, size=1.2, face="bold", align="center", shrink=True)]
    if remarks:
        lines.append(Text(_remark_runs(remarks), size=0.8, align="center"))
    die = medallion(icon_name, role, size=2.2, largest=14)
    return Section([Stack([die, Stack(lines)], gap=0.2, grow=[1, 0])], grow=2.5)


def _remark_runs(remarks: Sequence[tuple[str, str]]) -> Runs:
    """Each remark's figure in bold and then its meaning, with a wide space between remarks."""
    runs: list[tuple[str, Typeface]] = []
    for figure, meaning in remarks:
        if runs:
            runs.append(("     ", "text"))
        runs += [(unbreakable(f"{figure} "), "bold"), (unbreakable(meaning), "text")]
    return runs


def subheading(title: str) -> Section:
    """A centered heading between ornaments, which is kept on a page with what follows it."""
    heading = Flourished(
        Text(title, face="heading", ink="accent", align="center", leading=1), weight=1.2
    )
    return Section([heading], grow=0, leads=True)


def draw_top_line(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
    """A line along the top of the area."""
    pen.lines([(area.x, area.top, area.right, area.top)], Stroke(colors.trim, 0.7))
