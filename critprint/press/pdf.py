"""A PDF file: plain, or as the PDF/X that print shops take, with its colors as four inks."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from PIL import Image, ImageFilter
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDate, PDFDictionary, PDFName, PDFStream, PDFString
from reportlab.pdfgen.canvas import Canvas

from critprint import __version__
from critprint.errors import refuse
from critprint.press.color import Color, ColorSpace
from critprint.press.fonts import bundled
from critprint.press.paper import Rect, Size
from critprint.press.pen import Pen, Style
from critprint.press.pictures import PRINT_DPI

BLACK_INK: Color = (0.137, 0.122, 0.125)  # as it looks alone; no hex code gives just this

_MOST_INK = 2.38  # a little under 240%, which leaves room for rounding
_BLACK_FROM = 0.12  # the darkness at which black starts to replace the other inks
# Red, green and blue of each overprint, fitted so that blends match a SWOP proof.
_OVERPRINTS = (
    *(1.00, 1.00, 1.00, 1.00, 0.93, 0.16),  # paper, yellow
    *(0.96, 0.16, 0.63, 0.93, 0.20, 0.14),  # magenta, and with yellow
    *(-0.08, 0.76, 0.94, 0.06, 0.65, 0.39),  # cyan, and with yellow
    *(0.26, 0.20, 0.65, 0.13, 0.20, 0.02),  # cyan and magenta, and with yellow
    *(0.20, 0.12, 0.13, 0.19, 0.10, -0.02),  # the same eight under black
    *(0.22, 0.00, 0.01, 0.09, -0.02, 0.00),
    *(-0.16, 0.09, 0.22, 0.00, 0.19, 0.12),
    *(0.08, 0.00, 0.06, 0.00, 0.02, -0.04),
)
_CONFORMANCE = {"GTS_PDFXVersion": "PDF/X-1a:2003", "GTS_PDFXConformance": "PDF/X-1a:2003"}
_PRESS_CONDITION = {  # a registered condition needs no embedded profile
    "OutputConditionIdentifier": "CGATS TR 001",
    "OutputCondition": "SWOP (Publication) printing in USA",
    "RegistryName": "http://www.color.org",
}


class Pdf:
    """Pages of one size. The same pages always give the same bytes."""

    def __init__(self, title: str, size: Size, style: Style, duplex: str = "Simplex") -> None:
        """Starts a PDF with no pages. `duplex` tells a printer whether and how to flip a sheet."""
        self.pages = 0
        self._canvas = Canvas(
            BytesIO(),
            pagesize=size,
            invariant=1,
            pdfVersion=(1, 7),  # the first with the Duplex preference
            pageCompression=0,  # `_SharedCompression` takes its place
            lang="en-US",
            # Or Helvetica slips in, unembedded. The type stubs mistake it for a number.
            initialFontName=bundled("text").name,  # type: ignore[arg-type]
        )
        self._canvas._doc.defaultStreamFilters = [_SharedCompression]  # type: ignore[attr-defined]
        self._canvas.setTitle(title)
        self._canvas.setAuthor("critprint")
        self._canvas.setSubject("Critical hits and fumbles for Pathfinder 1e")
        self._canvas.setCreator(f"critprint {__version__}")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._canvas.setViewerPreference("Duplex", duplex)
        self._pen = Pen(self._canvas, style)

    @contextmanager
    def page(self, bookmark: str = "") -> Iterator[Pen]:
        """Adds a page, and gives the pen that draws on it."""
        self.pages += 1
        if bookmark:
            key = f"page{self.pages}"
            self._canvas.bookmarkPage(key)
            self._canvas.addOutlineEntry(bookmark, key)
        yield self._pen
        self._canvas.showPage()
        _deflate(self._canvas._doc.Pages[-1])  # type: ignore[attr-defined]

    @property
    def last_drawing(self) -> bytes:
        """The newest page's content. Two pages of one PDF look alike if these are equal."""
        return bytes(self._canvas._doc.Pages[-1].Contents.content)  # type: ignore[attr-defined]

    def finish(self) -> bytes:
        """The whole file. It is refused if anything on its pages could not be printed."""
        refuse(self._pen.fonts.problems + self._pen.problems)
        self._pen.images.store_pictures()
        return bytes(self._canvas.getpdfdata())  # type: ignore[no-untyped-call]


class PdfX(Pdf):
    """A PDF/X-1a file for a print shop. The bleed runs to the edge of each page."""

    def __init__(self, title: str, size: Size, bleed: float, style: Style) -> None:
        super().__init__(title, size, style._replace(space=_CMYK))
        canvas: Any = self._canvas
        cut = Rect(0, 0, *size).inset(bleed)
        canvas.setTrimBox((cut.x, cut.y, cut.right, cut.top))
        canvas.setBleedBox((0, 0, *size))
        document = canvas._doc
        catalog = document.Catalog
        document._pdfVersion = (1, 4)
        catalog.Lang = catalog.ViewerPreferences = None  # a press has no use for either
        intent = _dictionary(_PRESS_CONDITION, Type=PDFName("OutputIntent"), S=PDFName("GTS_PDFX"))
        catalog.__Defaults__ = catalog.__Defaults__ | {"OutputIntents": PDFArray([intent])}
        date = PDFDate(ts=document._timeStamp)
        texts = {"Title": title, "Creator": document.info.creator} | _CONFORMANCE
        info = _dictionary(texts, CreationDate=date, ModDate=date, Trapped=PDFName("False"))
        document.info.format = info.format  # ReportLab's own has no room for more keys


class _SharedCompression:
    """ReportLab's filter for fonts and stored art, which compresses each of them only once.

    A party's handouts are a PDF each, and all of them hold the same fonts and icons.
    """

    pdfname = "FlateDecode"

    @staticmethod
    @lru_cache(maxsize=128)
    def encode(content: str | bytes) -> bytes:
        return zlib.compress(content.encode() if isinstance(content, str) else content)


def _deflate(page: Any) -> None:
    """Compresses a page now. ReportLab would hold it as text until the end, and be slower."""
    packed = zlib.compress(page.stream.encode(), 2)
    page.Contents = PDFStream(PDFDictionary({"Filter": "/FlateDecode"}), packed)
    page.stream = None


def _dictionary(texts: dict[str, str], **others: object) -> PDFDictionary:
    """A PDF dictionary of these texts as PDF strings, and of the other values as they are."""
    return PDFDictionary({key: PDFString(text) for key, text in texts.items()} | others)


def _cmyk(color: Color) -> list[float]:
    """The amounts of cyan, magenta, yellow and black ink that print a color."""
    if color == BLACK_INK:
        return [0, 0, 0, 1]
    black = max(0, 1 - max(color) / (1 - _BLACK_FROM))
    inks = [0.0, 0.0, 0.0]
    for _ in range(10):  # each ink holds back one primary, so add it while that is too bright
        channels = zip(inks, _printed_color(black, inks), color, strict=True)
        inks = [min(1, max(0, ink + seen - wanted)) for ink, seen, wanted in channels]
    share = min(1, (_MOST_INK - black) / (sum(inks) or 1))
    return [*(ink * share for ink in inks), black]


def _printed_color(black: float, cyan_magenta_yellow: Sequence[float]) -> Sequence[float]:
    """The red, green and blue that these amounts of ink show on paper.

    Each ink in turn blends the half of the overprints that lack it with the half that have it.
    """
    blend: Sequence[float] = _OVERPRINTS
    for ink in (black, *cyan_magenta_yellow):
        half = len(blend) // 2
        pairs = zip(blend[:half], blend[half:], strict=True)
        blend = [bare + (inked - bare) * ink for bare, inked in pairs]
    return blend


def _to_cmyk_image(image: Image.Image) -> Image.Image:
    """An RGB image converted to CMYK."""
    return image.filter(_rgb_to_cmyk_table())


@cache
def _rgb_to_cmyk_table() -> ImageFilter.Color3DLUT:
    """The table from RGB to inks. A blend of its entries cannot pass the limit on ink."""
    return ImageFilter.Color3DLUT.generate(17, lambda *rgb: tuple(_cmyk(rgb)), 4, "CMYK")


_CMYK = ColorSpace("DeviceCMYK", "k", _cmyk, _to_cmyk_image, PRINT_DPI)
