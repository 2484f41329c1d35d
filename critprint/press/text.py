"""Text as a flow, and as a label inside a drawing."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from math import ceil
from typing import Literal

from critprint.press.color import Color
from critprint.press.fonts import Fonts, Typeface
from critprint.press.layout import Block, Box, Ems, Flow, LaidOnce, Metrics, Row, Stack
from critprint.press.paper import Point, Rect
from critprint.press.paragraph import Paragraph, Runs, TooWideError
from critprint.press.pen import Pen
from critprint.press.theme import Ink, Palette

Align = Literal["left", "center", "right"]

SMALL_PRINT = 6.0  # pt: footers and the labels on cards

_SHIFT = {"left": 0, "center": 0.5, "right": 1}  # the share of a line's spare width at its left
_CAP_HEIGHT = 0.69  # of the type size
_SLANT = 0.17  # sideways, for each unit up: the fonts have no italic
_TIGHTEST = 0.85  # of its width, for a text with a word that would be refused


@dataclass(slots=True)
class Text:
    """Wrapped text, centered in any spare height."""

    content: str | Runs
    _: KW_ONLY
    size: float = 1.0  # in ems
    face: Typeface = "text"
    ink: Ink = "ink"
    align: Align = "left"
    leading: float = 1.2
    tracking: float = 0
    slanted: bool = False
    label: bool = False  # may go under the floor for body text
    shrink: bool = False  # to stay on one line, as headings and formulas should
    where: str = ""  # the entry to name in an error
    _measured: tuple[Fonts, Paragraph] | None = None

    def paragraph(self, fonts: Fonts) -> Paragraph:
        """The text as measured in these fonts, which is kept for the next type size tried."""
        if self._measured is None or self._measured[0] is not fonts:
            runs = [(self.content, self.face)] if isinstance(self.content, str) else self.content
            self._measured = fonts, Paragraph(runs, fonts, self.where, self.tracking)
        return self._measured[1]

    def points(self, metrics: Metrics) -> float:
        """The text's type size in points, before any shrinking."""
        return max(self.size * metrics.em, self._floor(metrics))

    def _floor(self, metrics: Metrics) -> float:
        """The least type size for this text, in points. A label may be smaller than body text."""
        return metrics.label_floor if self.label else metrics.floor

    def lay(self, width: float, metrics: Metrics) -> Block:
        """Wraps the text to the width.

        With `shrink`, its type first gets smaller to keep to one line. A word that is still too
        wide raises `TooWideError`.
        """
        paragraph = self.paragraph(metrics.fonts)
        size = self.points(metrics)
        if width <= 0:
            first_word = paragraph.text.partition(" ")[0]
            raise TooWideError(first_word, self.where)
        if self.shrink and paragraph.width * size > width:
            size = max(width / paragraph.width, self._floor(metrics))
        lines, condensed = _wrapped(paragraph, width / size, metrics.em <= metrics.floor)
        scale = size * condensed  # from a paragraph's widths to points
        leading = self.leading * size
        height = leading * len(lines)

        def paint(pen: Pen, area: Rect, colors: Palette) -> None:
            y = area.y + (area.height + height - leading - _CAP_HEIGHT * size) / 2
            placed = []
            should_balance = self.align == "center" and len(lines) > 1
            for start, end in paragraph.balanced(width / scale) if should_balance else lines:
                line = paragraph.line(start, end)
                x = area.x + (width - line.width * scale) * _SHIFT[self.align]
                placed.append((x, y, line.spans))
                y -= leading
            pen.text(
                placed,
                size,
                getattr(colors, self.ink),
                tracking=self.tracking,
                condensed=condensed,
                slant=_SLANT if self.slanted else 0,
                save_color=colors.save,
            )

        return Block(height, paint)


@dataclass(frozen=True, slots=True)
class Ends:
    """A flow at the left, and at the right a text that takes only the width that it needs."""

    left: Flow
    right: Text
    _: KW_ONLY
    right_share: float = 0.5  # the largest share of the width that the text at the right may take
    gap: float = 0.5  # ems

    def lay(self, width: float, metrics: Metrics) -> Block:
        needed = self.right.paragraph(metrics.fonts).width * self.right.points(metrics)
        # In whole points, so that a `Repeated` flow at the left is laid at few widths.
        ems = Ems(min(ceil(needed + 0.01), width * self.right_share) / metrics.em)
        return Row([self.left, self.right], [1, ems], gap=self.gap).lay(width, metrics)


def texts_in(flow: Flow) -> Iterator[Text]:
    """Each text in a flow, in reading order.

    It looks only in `Box`, `LaidOnce`, `Ends`, `Stack` and `Row`.
    """
    match flow:
        case Text():
            yield flow
        case Box(child) | LaidOnce(child):
            yield from texts_in(child)
        case Ends(left, right):
            yield from texts_in(left)
            yield right
        case Stack(children) | Row(children):
            for child in children:
                yield from texts_in(child)


def draw_label(
    pen: Pen,
    text: str,
    at: Point,
    *,
    size: float,
    color: Color,
    align: Align = "center",
    face: Typeface = "text",
) -> None:
    """Draws one short line inside a drawing, its capitals centered on the height of `at`."""
    line = Paragraph([(text, face)], pen.fonts, "").line(0, len(text))
    x = at[0] - line.width * size * _SHIFT[align]
    y = at[1] - _CAP_HEIGHT * size / 2
    pen.text([(x, y, line.spans)], size, color)


def _wrapped(
    paragraph: Paragraph, width: float, at_floor: bool
) -> tuple[list[tuple[int, int]], float]:
    """A paragraph's lines, and the share of their usual width at which they print.

    Only type that is `at_floor`, its smallest size, is condensed to fit a long word, as other type
    can shrink. A word that still does not fit raises `TooWideError`.
    """
    condensed = 1.0
    while True:
        try:
            return paragraph.wrap(width / condensed), condensed
        except TooWideError:
            if not at_floor or condensed <= _TIGHTEST:
                raise
            condensed = round(condensed - 0.05, 2)
