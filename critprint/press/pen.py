"""The pen that draws on a page.

A card is some forty small shapes and texts, and ReportLab's general calls for them cost more
than all our layout. So the commonest ones are written here as PDF operators.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import cos, pi, sin
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from critprint.errors import Problem
from critprint.press.fonts import Fonts
from critprint.press.glyphs import Glyphs
from critprint.press.paper import Rect, Size
from critprint.press.theme import Colour, Theme

Point = tuple[float, float]

_KAPPA = 0.4477  # of the radius, from a corner to the control points that round it


class Style(NamedTuple):
    """What the user chose for the look of everything in a run."""

    theme: Theme
    fonts: Fonts


class Stroke(NamedTuple):
    colour: Colour
    weight: float
    dash: tuple[float, ...] = ()


class Pen:
    def __init__(self, canvas: Canvas, style: Style) -> None:
        self.theme, self.fonts = style
        self.problems: list[Problem] = []  # the PDF is refused at the end, with all of them
        self._canvas = canvas
        self._write = canvas.addLiteral
        self._glyphs = Glyphs(canvas)

    def rect(
        self, rect: Rect, fill: Colour | None, stroke: Stroke | None = None, radius: float = 0
    ) -> None:
        x, y, width, height = rect
        if radius:
            outline = _rounded(round(width, 2), round(height, 2), radius)
            self._write(f"q 1 0 0 1 {x:.2f} {y:.2f} cm")
            self._paint(outline, fill, stroke)
            self._write("Q")
        else:
            self._paint(f"{x:.3f} {y:.3f} {width:.3f} {height:.3f} re", fill, stroke)

    def circle(
        self, centre: Point, radius: float, fill: Colour | None, stroke: Stroke | None = None
    ) -> None:
        self.rect(Rect(*centre, 0, 0).inset(-radius), fill, stroke, radius)

    def lines(self, segments: Iterable[tuple[float, float, float, float]], stroke: Stroke) -> None:
        path = " ".join([f"{a:.3f} {b:.3f} m {x:.3f} {y:.3f} l" for a, b, x, y in segments])
        self._paint(path, None, stroke)

    def path(
        self,
        points: Sequence[Point],
        fill: Colour | None,
        stroke: Stroke | None = None,
        closed: bool = True,
    ) -> None:
        steps = [f"{x:.2f} {y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points)]
        self._paint(" ".join(steps) + " h" * closed, fill, stroke)

    def text(
        self,
        lines: Iterable[tuple[float, float, Sequence[tuple[str, str]]]],
        size: float,
        colour: Colour,
        tracking: float = 0,
    ) -> None:
        """Each line is its x, its baseline, and its spans of text and font name."""
        points = f"{size:.2f}"
        code = [f"BT {_rgb(colour)} rg {tracking * size:.2f} Tc"]
        for x, y, spans in lines:
            code.append(f"1 0 0 1 {x:.2f} {y:.2f} Tm")
            for span, font in spans:
                code.append(self._glyphs.show(span, font, points))
        self._write(" ".join(code) + " ET")

    @contextmanager
    def moved(self, x: float, y: float, turned: bool = False) -> Iterator[None]:
        """Draw with the origin elsewhere, and upside down if `turned`."""
        sign = -1 if turned else 1
        self._write(f"q {sign} 0 0 {sign} {x:.3f} {y:.3f} cm")
        yield
        self._write("Q")

    def stamp(self, name: str, size: Size, draw: Callable[[], None]) -> None:
        """Art that is stored once, however often it is placed."""
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name, 0, 0, *size)
            draw()
            self._canvas.endForm()
        self._canvas.doForm(name)

    def _paint(self, path: str, fill: Colour | None, stroke: Stroke | None) -> None:
        if fill and stroke:
            self._write(f"{_rgb(fill)} rg {_line_style(stroke)} {path} B")
        elif fill:
            self._write(f"{_rgb(fill)} rg {path} f")
        elif stroke:
            self._write(f"{_line_style(stroke)} {path} S")


def polygon(centre: Point, radius: float, sides: int) -> list[Point]:
    angles = (2 * pi * corner / sides for corner in range(sides))
    return [(centre[0] + radius * sin(angle), centre[1] + radius * cos(angle)) for angle in angles]


@lru_cache
def _rgb(colour: Colour) -> str:
    return " ".join(f"{part:.3f}" for part in colour)


@lru_cache
def _line_style(stroke: Stroke) -> str:
    dash = " ".join(map(str, stroke.dash))
    return f"{_rgb(stroke.colour)} RG {stroke.weight:.2f} w [{dash}] 0 d"


@lru_cache(maxsize=512)
def _rounded(width: float, height: float, radius: float) -> str:
    """A rounded rectangle at the origin, anticlockwise from its bottom edge."""
    r = min(radius, width / 2, height / 2)
    k, w, h = r * _KAPPA, width, height
    steps = (
        ((r, 0), "m"),
        ((w - r, 0), "l"),
        ((w - k, 0, w, k, w, r), "c"),
        ((w, h - r), "l"),
        ((w, h - k, w - k, h, w - r, h), "c"),
        ((r, h), "l"),
        ((k, h, 0, h - k, 0, h - r), "c"),
        ((0, r), "l"),
        ((0, k, k, 0, r, 0), "c"),
    )
    return " ".join(f"{' '.join(f'{n:.2f}' for n in at)} {verb}" for at, verb in steps) + " h"
