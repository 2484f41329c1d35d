"""A PDF file, and the pen that draws in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from math import cos, pi, sin
from typing import NamedTuple

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from critprint import __version__
from critprint.errors import Problem, refuse
from critprint.press.fonts import Fonts, bundled
from critprint.press.paper import Rect, Size
from critprint.press.theme import Colour, Theme

rl_config.useA85 = 0  # smaller and faster

Point = tuple[float, float]


class Style(NamedTuple):
    """What the user chose for the look of everything in a run."""

    theme: Theme
    fonts: Fonts


class Stroke(NamedTuple):
    colour: Colour
    weight: float
    dash: tuple[float, ...] = ()


def polygon(centre: Point, radius: float, sides: int) -> list[Point]:
    angles = (2 * pi * corner / sides for corner in range(sides))
    return [(centre[0] + radius * sin(angle), centre[1] + radius * cos(angle)) for angle in angles]


class Pen:
    def __init__(self, canvas: Canvas, style: Style) -> None:
        self.theme, self.fonts = style
        self.problems: list[Problem] = []  # the PDF is refused at the end, with all of them
        self._canvas = canvas

    def rect(
        self, rect: Rect, fill: Colour | None, stroke: Stroke | None = None, radius: float = 0
    ) -> None:
        self._use(fill, stroke)
        if radius:
            self._canvas.roundRect(*rect, radius, stroke=bool(stroke), fill=bool(fill))
        else:
            self._canvas.rect(*rect, stroke=bool(stroke), fill=bool(fill))

    def circle(
        self, centre: Point, radius: float, fill: Colour | None, stroke: Stroke | None = None
    ) -> None:
        self._use(fill, stroke)
        self._canvas.circle(*centre, radius, stroke=bool(stroke), fill=bool(fill))

    def lines(self, segments: Iterable[tuple[float, float, float, float]], stroke: Stroke) -> None:
        self._use(None, stroke)
        self._canvas.lines(list(segments))

    def path(
        self,
        points: Sequence[Point],
        fill: Colour | None,
        stroke: Stroke | None = None,
        closed: bool = True,
    ) -> None:
        self._use(fill, stroke)
        path = self._canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if closed:
            path.close()
        self._canvas.drawPath(path, stroke=bool(stroke), fill=bool(fill))

    def text(
        self,
        lines: Iterable[tuple[float, float, Sequence[tuple[str, str]]]],
        size: float,
        colour: Colour,
        tracking: float = 0,
    ) -> None:
        """Each line is its x, its baseline, and its spans of text and font name."""
        text = self._canvas.beginText()
        text.setFillColorRGB(*colour)
        text.setCharSpace(tracking * size)
        for x, y, spans in lines:
            text.setTextOrigin(x, y)
            for span, font in spans:
                text.setFont(font, size)
                text.textOut(span)
        self._canvas.drawText(text)

    @contextmanager
    def moved(self, x: float, y: float, turned: bool = False) -> Iterator[None]:
        """Draw with the origin elsewhere, and upside down if `turned`."""
        self._canvas.saveState()
        sign = -1 if turned else 1
        self._canvas.transform(sign, 0, 0, sign, x, y)
        yield
        self._canvas.restoreState()

    def stamp(self, name: str, size: Size, draw: Callable[[], None]) -> None:
        """Art that is stored once, however often it is placed."""
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name, 0, 0, *size)
            draw()
            self._canvas.endForm()
        self._canvas.doForm(name)

    def _use(self, fill: Colour | None, stroke: Stroke | None) -> None:
        if fill:
            self._canvas.setFillColorRGB(*fill)
        if stroke:
            self._canvas.setStrokeColorRGB(*stroke.colour)
            self._canvas.setLineWidth(stroke.weight)
            self._canvas.setDash(list(stroke.dash))


class Pdf:
    """Pages of one size. The same pages always give the same bytes."""

    def __init__(self, title: str, size: Size, style: Style, duplex: str = "Simplex") -> None:
        self.pages = 0
        self._file = BytesIO()
        self._canvas = Canvas(
            self._file,
            pagesize=size,
            invariant=1,
            pageCompression=1,
            lang="en-US",
            # Or Helvetica slips in, unembedded. The type stubs mistake it for a number.
            initialFontName=bundled("text").name,  # type: ignore[arg-type]
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("critprint")
        self._canvas.setSubject("Critical hits and fumbles for Pathfinder 1e")
        self._canvas.setCreator(f"critprint {__version__}")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._canvas.setViewerPreference("Duplex", duplex)
        self._pen = Pen(self._canvas, style)

    @contextmanager
    def page(self, bookmark: str = "") -> Iterator[Pen]:
        self.pages += 1
        if bookmark:
            key = f"page{self.pages}"
            self._canvas.bookmarkPage(key)
            self._canvas.addOutlineEntry(bookmark, key)
        yield self._pen
        self._canvas.showPage()

    def finish(self) -> bytes:
        refuse(self._pen.fonts.problems + self._pen.problems)
        self._canvas.save()
        return self._file.getvalue()
