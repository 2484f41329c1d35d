"""Text and icons as flows."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from critprint.press.fonts import Face, Fonts, bundled
from critprint.press.layout import Block, Box, Ems, Flow, Row, Setting, Stack
from critprint.press.paper import Rect
from critprint.press.paragraph import Paragraph, Runs, TooWideError
from critprint.press.pen import Pen, Point
from critprint.press.theme import Colour, Ink, Palette

Align = Literal["left", "centre", "right"]

SMALL_PRINT = 6.0  # pt: footers and the labels on cards

_SHIFT = {"left": 0, "centre": 0.5, "right": 1}
_CAP_HEIGHT = 0.69
_ICON_MIDDLE = 0.4375  # above the baseline, at size 1


class Text(Struct):
    """Wrapped text, centred in any spare height."""

    content: str | Runs
    size: float = 1.0  # in ems
    face: Face = "text"
    ink: Ink = "ink"
    align: Align = "left"
    leading: float = 1.2
    tracking: float = 0
    label: bool = False  # may go under the floor for body text
    shrink: bool = False  # to stay on one line, as headings and formulas should
    where: str = ""  # the entry to name in an error
    _paragraph: Paragraph | None = None

    def paragraph(self, fonts: Fonts) -> Paragraph:
        if self._paragraph is None:
            runs = [(self.content, self.face)] if isinstance(self.content, str) else self.content
            self._paragraph = Paragraph(runs, fonts, self.where, self.tracking)
        return self._paragraph

    def points(self, setting: Setting) -> float:
        return max(self.size * setting.em, self._floor(setting))

    def _floor(self, setting: Setting) -> float:
        return setting.label_floor if self.label else setting.floor

    def lay(self, width: float, setting: Setting) -> Block:
        paragraph, size = self.paragraph(setting.fonts), self.points(setting)
        if width <= 0:
            raise TooWideError(paragraph.text.partition(" ")[0], self.where)
        if self.shrink and paragraph.width * size > width:
            size = max(width / paragraph.width, self._floor(setting))
        lines = paragraph.wrap(width / size)
        leading = self.leading * size
        height = leading * len(lines)

        def paint(pen: Pen, area: Rect, colours: Palette) -> None:
            y = area.y + (area.height + height - leading - _CAP_HEIGHT * size) / 2
            placed = []
            for start, end in lines:
                line = paragraph.line(start, end)
                x = area.x + (width - line.width * size) * _SHIFT[self.align]
                placed.append((x, y, line.spans))
                y -= leading
            pen.text(placed, size, getattr(colours, self.ink), self.tracking)

        return Block(height, paint)


class Ends(Struct, frozen=True):
    """A flow with a text at its right, which takes the room it needs, up to a share."""

    left: Flow
    right: Text
    most: float = 0.5

    def lay(self, width: float, setting: Setting) -> Block:
        needed = self.right.paragraph(setting.fonts).width * self.right.points(setting)
        ems = Ems(min(needed + 0.01, width * self.most) / setting.em)
        return Row([self.left, self.right], [1, ems], gap=0.5).lay(width, setting)


class Icon(Struct, frozen=True):
    """`size` ems tall, or up to `largest` where there is room."""

    glyph: str
    size: float
    largest: float = 0
    ink: Ink = "accent"

    def lay(self, width: float, setting: Setting) -> Block:
        def paint(pen: Pen, area: Rect, colours: Palette) -> None:
            roomy = min(self.largest * setting.em, area.height * 0.85, width)
            size = max(self.size * setting.em, roomy)
            draw_icon(pen, self.glyph, area.centre, size, getattr(colours, self.ink))

        return Block(self.size * setting.em, paint)


def texts_in(flow: Flow) -> Iterator[Text]:
    match flow:
        case Text():
            yield flow
        case Box(child):
            yield from texts_in(child)
        case Ends(left, right):
            yield from (*texts_in(left), right)
        case Stack(children) | Row(children):
            for child in children:
                yield from texts_in(child)


def draw_icon(pen: Pen, glyph: str, centre: Point, size: float, colour: Colour) -> None:
    font = bundled("icon")
    x, y = centre[0] - font.widths[glyph] * size / 2, centre[1] - _ICON_MIDDLE * size
    pen.text([(x, y, [(glyph, font.name)])], size, colour)


def draw_label(
    pen: Pen,
    text: str,
    at: Point,
    size: float,
    colour: Colour,
    align: Align = "centre",
    face: Face = "text",
) -> None:
    """One short line inside a drawing, its capitals centred on the height of `at`."""
    line = Paragraph([(text, face)], pen.fonts, "").line(0, len(text))
    x, y = at[0] - line.width * size * _SHIFT[align], at[1] - _CAP_HEIGHT * size / 2
    pen.text([(x, y, line.spans)], size, colour)
