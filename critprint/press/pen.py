"""The pen that draws on a page.

A card is some forty small shapes and texts, and ReportLab's general calls for them cost more
than all our layout. So they are written here as PDF operators.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from critprint.errors import Problem
from critprint.press.colour import RGB, Colour, ColourSpace
from critprint.press.fonts import Font, Fonts
from critprint.press.glyphs import Glyphs
from critprint.press.icons import GRID, pdf_path
from critprint.press.images import Images, Texture
from critprint.press.outlines import Point, box, disc, rounded, through
from critprint.press.paper import Rect, Size
from critprint.press.pictures import Picture
from critprint.press.theme import Theme

_OVERHANG = 24  # pt by which a stamp's art may pass its area


class Style(NamedTuple):
    """What the user chose for the look of everything in a run."""

    theme: Theme
    fonts: Fonts
    space: ColourSpace = RGB


class Stroke(NamedTuple):
    colour: Colour
    weight: float
    dash: tuple[float, ...] = ()


class Pen:
    def __init__(self, canvas: Canvas, style: Style) -> None:
        self.theme, self.fonts, self._space = style
        self.problems: list[Problem] = []  # the PDF is refused at the end, with all of them
        self.images = Images(canvas, style.space)
        self._canvas = canvas
        self._write = canvas.addLiteral
        self._glyphs = Glyphs(canvas)
        self._stamps: dict[Hashable, str] = {}
        self._fill = cache(self._set_colour)

    def shape(self, outline: str, fill: Colour | None, stroke: Stroke | None = None) -> None:
        if fill and stroke:
            self._write(f"{self._fill(fill)} {self._line_style(stroke)} {outline} B")
        elif fill:
            self._write(f"{self._fill(fill)} {outline} f")
        elif stroke:
            self._write(f"{self._line_style(stroke)} {outline} S")

    def rect(
        self, rect: Rect, fill: Colour | None, stroke: Stroke | None = None, radius: float = 0
    ) -> None:
        self.shape(rounded(rect, radius) if radius else box(rect), fill, stroke)

    def circle(
        self, centre: Point, radius: float, fill: Colour | None, stroke: Stroke | None = None
    ) -> None:
        self.shape(disc(centre, radius), fill, stroke)

    def lines(self, segments: Iterable[tuple[float, float, float, float]], stroke: Stroke) -> None:
        path = " ".join([f"{a:.3f} {b:.3f} m {x:.3f} {y:.3f} l" for a, b, x, y in segments])
        self.shape(path, None, stroke)

    def path(
        self,
        points: Sequence[Point],
        fill: Colour | None,
        stroke: Stroke | None = None,
        closed: bool = True,
    ) -> None:
        self.shape(through(points, closed), fill, stroke)

    def text(
        self,
        lines: Iterable[tuple[float, float, Sequence[tuple[str, Font]]]],
        size: float,
        colour: Colour,
        tracking: float = 0,
        condensed: float = 1,
    ) -> None:
        """Each line is its x, its baseline, and its spans of text and font."""
        points = f"{size:.2f}"
        code = [f"BT {self._fill(colour)} {tracking * size:.2f} Tc"]
        for x, y, spans in lines:
            code.append(f"{condensed} 0 0 1 {x:.2f} {y:.2f} Tm")
            for span, font in spans:
                shown = self._glyphs.show(span, font.name, points)
                if font.thickened:
                    shown = f"{self._line_style(Stroke(colour, size / 36))} 2 Tr {shown} 0 Tr"
                if font.condensed < 1:
                    shown = f"{100 * font.condensed:.0f} Tz {shown} 100 Tz"
                code.append(shown)
        self._write(" ".join(code) + " ET")

    def icon(self, name: str, centre: Point, size: float, colour: Colour) -> None:
        """A path and not a character, so that copied text holds none."""
        scale, left, top = size / GRID, centre[0] - size / 2, centre[1] + size / 2
        self._write(f"q {scale:.5f} 0 0 {-scale:.5f} {left:.2f} {top:.2f} cm")
        whole = Rect(0, 0, GRID, GRID)
        self.stamp((name, colour), whole, lambda _: self.shape(pdf_path(name), colour))
        self._write("Q")

    def texture(self, texture: Texture, area: Rect, shades: tuple[Colour, Colour]) -> None:
        name = self.images.texture(texture, Size(area.width, area.height), *shades)
        self._place(name, area, f"{area.width:g} 0 0 {area.height:g}")

    def picture(self, picture: Picture, area: Rect, ground: Colour) -> None:
        """`ground` is what shows where the picture is transparent."""
        name = self.images.picture(picture, area.width, ground)
        self._place(name, area, f"{area.width:g} 0 0 {area.height:g}")

    def stamp(self, key: Hashable, area: Rect, draw: Callable[[Rect], None]) -> None:
        """Art that is stored once for each key and size, however often it is placed."""
        key = (key, round(area.width * 100), round(area.height * 100))
        if (name := self._stamps.get(key)) is None:
            name = self._stamps[key] = f"S{len(self._stamps)}"
            own = Rect(0, 0, area.width, area.height)
            bounds = own.inset(-_OVERHANG)
            self._canvas.beginForm(name, -_OVERHANG, -_OVERHANG, bounds.right, bounds.top)
            draw(own)
            self._canvas.endForm()
        self._place(name, area)

    @contextmanager
    def moved(self, x: float, y: float, turned: bool = False) -> Iterator[None]:
        """Draw with the origin elsewhere, and upside down if `turned`."""
        sign = -1 if turned else 1
        self._write(f"q {sign} 0 0 {sign} {x:.3f} {y:.3f} cm")
        yield
        self._write("Q")

    @contextmanager
    def sideways(self, area: Rect) -> Iterator[Rect]:
        """Draw in the area so that text runs down it, as on the spine of a book."""
        self._write(f"q 0 -1 1 0 {area.x:.3f} {area.top:.3f} cm")
        yield Rect(0, 0, area.height, area.width)
        self._write("Q")

    @contextmanager
    def clipped(self, outline: str) -> Iterator[None]:
        self._write(f"q {outline} W n")
        yield
        self._write("Q")

    def _place(self, name: str, area: Rect, scale: str = "1 0 0 1") -> None:
        self._write(f"q {scale} {area.x:.3f} {area.y:.3f} cm")
        self._canvas.doForm(name)
        self._write("Q")

    def _set_colour(self, colour: Colour) -> str:
        parts = " ".join(f"{part:.3f}" for part in self._space.components(colour))
        return f"{parts} {self._space.operator}"

    def _line_style(self, stroke: Stroke) -> str:
        dash = " ".join(map(str, stroke.dash))
        return f"{self._fill(stroke.colour).upper()} {stroke.weight:.2f} w [{dash}] 0 d"
