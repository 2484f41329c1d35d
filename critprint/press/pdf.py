"""A PDF file."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream
from reportlab.pdfgen.canvas import Canvas

from critprint import __version__
from critprint.errors import refuse
from critprint.press.fonts import bundled
from critprint.press.paper import Size
from critprint.press.pen import Pen, Style

rl_config.useA85 = 0  # smaller and faster


class Pdf:
    """Pages of one size. The same pages always give the same bytes."""

    def __init__(self, title: str, size: Size, style: Style, duplex: str = "Simplex") -> None:
        self.pages = 0
        self._canvas = Canvas(
            BytesIO(),
            pagesize=size,
            invariant=1,
            pdfVersion=(1, 7),  # the first with the Duplex preference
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
        _deflate(self._canvas._doc.Pages[-1])  # type: ignore[attr-defined]

    def finish(self) -> bytes:
        refuse(self._pen.fonts.problems + self._pen.problems)
        self._pen.images.store_pictures()
        return bytes(self._canvas.getpdfdata())  # type: ignore[no-untyped-call]


def _deflate(page: Any) -> None:
    """ReportLab would hold every page as text until the end, and then compress it slowly."""
    packed = zlib.compress(page.stream.encode(), 2)
    page.Contents, page.stream = PDFStream(PDFDictionary({"Filter": "/FlateDecode"}), packed), None
