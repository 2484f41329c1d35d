"""The pen that draws on a page, the outlines that it draws, and the images that it stores."""

import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from io import BytesIO
from math import ceil, cos, pi, sin
from pkgutil import get_data
from struct import unpack_from
from typing import Any, Literal, NamedTuple

from PIL import Image
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream, xObjectName
from reportlab.pdfgen.canvas import Canvas

from critprint.errors import Problem
from critprint.press.color import RGB, WHITE, Color, ColorSpace, mix
from critprint.press.fonts import Font, Fonts, Glyphs
from critprint.press.icons import GRID, pdf_path
from critprint.press.paper import INCH, Point, Rect, Size
from critprint.press.pictures import Picture, for_print
from critprint.press.theme import Theme

Texture = Literal["paper", "ground"]
_Pixels = tuple[int, int]

SHADES = 32  # of gray in a texture's file, where 0 is its edge

_OVERHANG = 24  # pt by which a stamp's art may pass its area
_KAPPA = 0.5523  # of the radius, from an end of a quarter circle to its control point


class Style(NamedTuple):
    """What the user chose for the look of everything in a run."""

    theme: Theme
    fonts: Fonts
    space: ColorSpace = RGB


class Stroke(NamedTuple):
    color: Color
    weight: float
    dash: tuple[float, ...] = ()


class Pen:
    """Draws on the pages of one PDF by writing PDF operators. Distances are in points."""

    def __init__(self, canvas: Canvas, style: Style) -> None:
        self.theme, self.fonts, self._space = style
        self.problems: list[Problem] = []  # the PDF is refused at the end, with all of them
        self.images = _Images(canvas, style.space)
        self._canvas: Any = canvas
        self._write = canvas.addLiteral
        self._glyphs = Glyphs(canvas)
        self._stamps: dict[Hashable, str] = {}
        self._fill = cache(self._fill_code)
        # Card after card sets the same type, so the code is kept.
        self._text_style = lru_cache(maxsize=256, typed=True)(self._open_text)

    def shape(self, outline: str, fill: Color | None, stroke: Stroke | None = None) -> None:
        """Fills or strokes an outline, such as `rectangle` and `rounded` give."""
        if fill and stroke:
            self._write(f"{self._fill(fill)} {self._line_style(stroke)} {outline} B")
        elif fill:
            self._write(f"{self._fill(fill)} {outline} f")
        elif stroke:
            self._write(f"{self._line_style(stroke)} {outline} S")

    def rect(
        self, rect: Rect, fill: Color | None, stroke: Stroke | None = None, radius: float = 0
    ) -> None:
        self.shape(rounded(rect, radius) if radius else rectangle(rect), fill, stroke)

    def circle(
        self, center: Point, radius: float, fill: Color | None, stroke: Stroke | None = None
    ) -> None:
        self.shape(disc(center, radius), fill, stroke)

    def lines(self, segments: Iterable[tuple[float, float, float, float]], stroke: Stroke) -> None:
        """Draws straight lines. Each segment is the x and y of its start, and those of its end."""
        steps = [f"{x0:.3f} {y0:.3f} m {x1:.3f} {y1:.3f} l" for x0, y0, x1, y1 in segments]
        self.shape(" ".join(steps), None, stroke)

    def path(
        self,
        points: Sequence[Point],
        fill: Color | None,
        stroke: Stroke | None = None,
        closed: bool = True,
    ) -> None:
        """Draws straight lines through the points, and back to the first if `closed`."""
        self.shape(_straight_path(points, closed), fill, stroke)

    def text(
        self,
        lines: Iterable[tuple[float, float, Sequence[tuple[str, Font]]]],
        size: float,
        color: Color,
        *,
        tracking: float = 0,
        condensed: float = 1,
        slant: float = 0,
        save_color: Color | None = None,
    ) -> None:
        """Sets lines of type.

        Each line is its x, its baseline, and its spans of text and font. `size` is in points, and
        `tracking`, the space added between letters, in ems. `condensed` is the share of their width
        at which letters print. `save_color` is for the words of a saving throw.
        """
        opening, points, matrix = self._text_style(size, color, tracking, condensed, slant)
        code = [opening]
        for x, y, spans in lines:
            code.append(_line_start(matrix, x, y))
            for span, font in spans:
                shown = self._glyphs.show(span, font.name, points)
                ink = save_color if font.marks_save and save_color else color
                if font.thickened:
                    shown = f"{self._line_style(Stroke(ink, size / 36))} 2 Tr {shown} 0 Tr"
                if ink is not color:
                    shown = f"{self._fill(ink)} {shown} {self._fill(color)}"
                if font.condensed < 1:
                    shown = f"{100 * font.condensed:.0f} Tz {shown} 100 Tz"
                code.append(shown)
        self._write(" ".join(code) + " ET")

    def icon(self, name: str, center: Point, size: float, color: Color) -> None:
        """Draws an icon. It is a path and not a character, so that copied text holds none."""
        scale = size / GRID
        left = center[0] - size / 2
        top = center[1] + size / 2
        self._write(f"q {scale:.5f} 0 0 {-scale:.5f} {left:.2f} {top:.2f} cm")
        whole = Rect(0, 0, GRID, GRID)
        self.stamp((name, color), whole, lambda _: self.shape(pdf_path(name), color))
        self._write("Q")

    def texture(self, texture: Texture, area: Rect, shades: tuple[Color, Color]) -> None:
        """Fills an area with a mottled image, whose shades are at its edge and at its clearest."""
        name = self.images.texture(texture, Size(area.width, area.height), *shades)
        self._place(name, area, f"{area.width:g} 0 0 {area.height:g}")

    def picture(self, picture: Picture, area: Rect, ground: Color) -> None:
        """Draws a picture over an area. `ground` is what shows where the picture is transparent."""
        name = self.images.picture(picture, area.width, ground)
        self._place(name, area, f"{area.width:g} 0 0 {area.height:g}")

    def stamp(self, key: Hashable, area: Rect, draw: Callable[[Rect], None]) -> None:
        """Places art that is stored once for each key and size, however often it is placed.

        `draw` runs only the first time, and is given an area of that size at the origin.
        """
        key = (key, round(area.width * 100), round(area.height * 100))
        name = self._stamps.get(key)
        if name is None:
            name = self._stamps[key] = f"S{len(self._stamps)}"
            at_origin = Rect(0, 0, area.width, area.height)
            bounds = at_origin.inset(-_OVERHANG)
            self._canvas.beginForm(name, -_OVERHANG, -_OVERHANG, bounds.right, bounds.top)
            draw(at_origin)
            self._canvas.endForm()
        self._place(name, area)

    @contextmanager
    def moved(self, x: float, y: float, turned: bool = False) -> Iterator[None]:
        """Within the block, the origin is at x, y, and drawing is upside down if `turned`."""
        sign = -1 if turned else 1
        self._write(f"q {sign} 0 0 {sign} {x:.3f} {y:.3f} cm")
        yield
        self._write("Q")

    @contextmanager
    def sideways(self, area: Rect) -> Iterator[Rect]:
        """Within the block, text runs down the area, as on the spine of a book.

        It gives the area as it is then seen: at the origin, with its width and height swapped.
        """
        self._write(f"q 0 -1 1 0 {area.x:.3f} {area.top:.3f} cm")
        yield Rect(0, 0, area.height, area.width)
        self._write("Q")

    @contextmanager
    def clipped(self, outline: str) -> Iterator[None]:
        """Within the block, nothing that is drawn shows outside the outline."""
        self._write(f"q {outline} W n")
        yield
        self._write("Q")

    def _place(self, name: str, area: Rect, scale: str = "1 0 0 1") -> None:
        """Draws the stored art or image of this name at the area's lower left corner.

        `scale` is the first four numbers of a PDF matrix. `Canvas.doForm` is not used, as it would
        list the art once for each use.
        """
        self._write(_placement(name, area.x, area.y, scale))
        if name not in self._canvas._formsinuse:
            self._canvas._formsinuse.append(name)

    def _fill_code(self, color: Color) -> str:
        """The code that sets the fill color. In capitals, it sets the stroke's."""
        parts = " ".join(f"{part:.3f}" for part in self._space.components(color))
        return f"{parts} {self._space.operator}"

    def _open_text(
        self, size: float, color: Color, tracking: float, condensed: float, slant: float
    ) -> tuple[str, str, str]:
        """The PDF code that opens a text, that of its size, and the start of each line's matrix."""
        opening = f"BT {self._fill(color)} {tracking * size:.2f} Tc"
        return opening, f"{size:.2f}", f"{condensed} 0 {slant} 1"

    def _line_style(self, stroke: Stroke) -> str:
        """The PDF code that sets a line's color, weight and dashes."""
        dash = " ".join(map(str, stroke.dash))
        return f"{self._fill(stroke.color).upper()} {stroke.weight:.2f} w [{dash}] 0 d"


@lru_cache(maxsize=512)
def _placement(name: str, x: float, y: float, scale: str) -> str:
    """The code that draws a stored form or image. Most recur in one place on every card."""
    return f"q {scale} {x:.3f} {y:.3f} cm /{xObjectName(name)} Do Q"


@lru_cache(maxsize=1024)
def _line_start(matrix: str, x: float, y: float) -> str:
    """The code that starts a line of type. Most lines start at a place where others have."""
    return f"{matrix} {x:.2f} {y:.2f} Tm"


def rectangle(rect: Rect) -> str:
    """The outline of a rectangle."""
    return f"{rect.x:.3f} {rect.y:.3f} {rect.width:.3f} {rect.height:.3f} re"


@lru_cache(maxsize=512)
def rounded(rect: Rect, radius: float, notched: bool = False) -> str:
    """The outline of a rectangle whose corners are rounded off, or bitten out if `notched`."""
    radius = min(radius, rect.width / 2, rect.height / 2)
    handle = radius * _KAPPA
    # Counterclockwise: each corner, and the way in which the edge arrives at it.
    corners = (
        (rect.right, rect.y, 1, 0),
        (rect.right, rect.top, 0, 1),
        (rect.x, rect.top, -1, 0),
        (rect.x, rect.y, 0, -1),
    )
    steps: list[Sequence[float]] = []
    for x, y, dx, dy in corners:
        x0, y0 = x - radius * dx, y - radius * dy  # where the quarter circle starts
        x1, y1 = x - radius * dy, y + radius * dx  # and where it ends
        if notched:
            controls = (x0 - handle * dy, y0 + handle * dx, x1 - handle * dx, y1 - handle * dy)
        else:
            controls = (x0 + handle * dx, y0 + handle * dy, x1 + handle * dy, y1 - handle * dx)
        steps += [(x0, y0), (*controls, x1, y1)]
    return _curved_path(steps)


def disc(center: Point, radius: float) -> str:
    """The outline of a circle."""
    return rounded(Rect(*center, 0, 0).inset(-radius), radius)


def polygon(center: Point, radius: float, sides: int) -> list[Point]:
    """The corners of a regular polygon, clockwise from the one at its top."""
    angles = (2 * pi * corner / sides for corner in range(sides))
    return [(center[0] + radius * sin(angle), center[1] + radius * cos(angle)) for angle in angles]


def shield_outline(rect: Rect) -> str:
    """The outline of a shield with a flat top and a pointed foot, filling the rectangle."""
    x = rect.center[0]
    waist = rect.y + rect.height * 0.55
    low = rect.y + rect.height * 0.26
    toe = rect.y + rect.height * 0.09
    reach = rect.width * 0.22
    return _curved_path(
        [
            (rect.x, rect.top),
            (rect.x, waist),
            (rect.x, low, x - reach, toe, x, rect.y),
            (x + reach, toe, rect.right, low, rect.right, waist),
            (rect.right, rect.top),
        ]
    )


def _straight_path(points: Iterable[Point], closed: bool = True) -> str:
    """The PDF code of straight lines through the points, and back to the first if `closed`."""
    steps: list[str] = []
    for x, y in points:
        operator = "l" if steps else "m"
        steps.append(f"{x:.2f} {y:.2f} {operator}")
    path = " ".join(steps)
    return f"{path} h" if closed else path


def _curved_path(steps: Sequence[Sequence[float]]) -> str:
    """A closed path. Each step is the end of a line, or two control points and a curve's end."""
    code: list[str] = []
    for step in steps:
        if not code:
            operator = "m"
        elif len(step) == 2:
            operator = "l"
        else:
            operator = "c"
        code += [f"{coordinate:.2f}" for coordinate in step]
        code.append(operator)
    return " ".join([*code, "h"])


class _Images:
    """Stores each image once, and gives the name by which a page draws it."""

    def __init__(self, canvas: Canvas, space: ColorSpace) -> None:
        self._document = canvas._doc  # type: ignore[attr-defined]
        self._space = space
        self._textures: dict[tuple[Texture, _Pixels, Color, Color], str] = {}
        self._pictures: dict[tuple[Picture, Color], tuple[str, float]] = {}

    def texture(self, texture: Texture, size: Size, edge: Color, clearest: Color) -> str:
        """Stores a texture in these colors, if it is new, and gives its name in the PDF.

        It is one gray image, whose grays stand for the colors from `edge` to `clearest`.
        """
        least_pixels = self._least_pixels_for(size.width), self._least_pixels_for(size.height)
        key = (texture, least_pixels, edge, clearest)
        if key not in self._textures:
            name = self._textures[key] = f"T{len(self._textures)}"
            table = bytearray()
            for shade in range(SHADES):
                color = mix(edge, clearest, shade / (SHADES - 1))
                table.extend(round(255 * part) for part in self._space.components(color))
            indexed = f"[/Indexed /{self._space.name} {SHADES - 1} <{table.hex()}>]"
            pixels, rows = _texture_rows(texture, least_pixels)
            as_png = PDFDictionary({"Predictor": 15, "Columns": pixels[0]})
            self._store(name, pixels, rows, "/FlateDecode", indexed, DecodeParms=as_png)
        return self._textures[key]

    def picture(self, picture: Picture, width: float, ground: Color) -> str:
        """Notes that a picture is drawn `width` points wide, and gives its name in the PDF.

        `store_pictures` stores it at the end, when its greatest width is known.
        """
        key = (picture, ground if picture.transparent else WHITE)
        name, widest = self._pictures.get(key, (f"P{len(self._pictures)}", 0))
        self._pictures[key] = (name, max(width, widest))
        return name

    def store_pictures(self) -> None:
        """Puts each picture that was drawn into the PDF, scaled for its widest use."""
        for (picture, ground), (name, width) in self._pictures.items():
            least_pixels = (
                self._least_pixels_for(width),
                self._least_pixels_for(width * picture.height / picture.width),
            )
            in_rgb = _enlarged(for_print(picture, width, ground), least_pixels)
            image = self._space.picture(in_rgb)
            self._store(name, image.size, *_packed(image), f"/{self._space.name}")

    def _least_pixels_for(self, points: float) -> int:
        """The fewest pixels that a print shop accepts over a length, or 0 if any will do."""
        return ceil(points / INCH * self._space.dpi)

    def _store(
        self,
        name: str,
        size: _Pixels,
        data: bytes,
        pdf_filter: str,
        color_space: str,
        **more_entries: object,
    ) -> None:
        """Adds an image to the PDF under a name.

        `data` is its compressed pixels, and `pdf_filter` names the filter that unpacks them.
        """
        entries = {"Type": "/XObject", "Subtype": "/Image", "Width": size[0], "Height": size[1]}
        entries |= {"BitsPerComponent": 8, "ColorSpace": color_space, "Filter": pdf_filter}
        entries["Interpolate"] = "false" if self._space.dpi else "true"
        self._document.addForm(name, PDFStream(PDFDictionary(entries | more_entries), data))


def _enlarged(image: Image.Image, least_pixels: _Pixels) -> Image.Image:
    """The image with each side stretched to at least so many pixels.

    Neither side is made smaller.
    """
    size = max(image.width, least_pixels[0]), max(image.height, least_pixels[1])
    return image.resize(size, Image.Resampling.BILINEAR)


def _packed(image: Image.Image) -> tuple[bytes, str]:
    """An image's compressed pixels, and the PDF filter that unpacks them."""
    if image.mode == "CMYK":  # JPEG's ripples would pass the limit on ink
        return zlib.compress(image.tobytes()), "/FlateDecode"
    file = BytesIO()
    image.save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue(), "/DCTDecode"


@cache
def _texture_rows(texture: Texture, least_pixels: _Pixels) -> tuple[_Pixels, bytes]:
    """A texture's size in pixels, and its compressed rows, which a PDF takes as a PNG has them.

    It is first enlarged to `least_pixels`, unless that is (0, 0).
    """
    png = get_data("critprint.data", f"art/{texture}.png") or b""
    if any(least_pixels):
        file = BytesIO()
        _enlarged(Image.open(BytesIO(png)), least_pixels).save(file, "PNG", compress_level=2)
        png = file.getvalue()
    rows = []
    start = 8  # past the signature
    while start < len(png):
        length, chunk_type = unpack_from(">I4s", png, start)
        content_start = start + 8
        if chunk_type == b"IDAT":
            rows.append(png[content_start : content_start + length])
        start = content_start + length + 4  # past the chunk's checksum
    size = unpack_from(">II", png, 16)  # the first fields of the first chunk
    return size, b"".join(rows)
