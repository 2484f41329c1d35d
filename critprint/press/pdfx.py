"""A PDF/X-1a:2001 file, as print shops take it: PDF 1.3, in CMYK, with its cut declared."""

from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDate, PDFDictionary, PDFName, PDFString

from critprint.press.cmyk import CMYK
from critprint.press.paper import Rect, Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style

_CLAIM = {"GTS_PDFXVersion": "PDF/X-1:2001", "GTS_PDFXConformance": "PDF/X-1a:2001"}
_PRESS = {  # a registered condition needs no embedded profile
    "OutputConditionIdentifier": "CGATS TR 001",
    "OutputCondition": "SWOP (Publication) printing in USA",
    "RegistryName": "http://www.color.org",
}


class PdfX(Pdf):
    """The bleed runs to the edge of each page."""

    def __init__(self, title: str, size: Size, bleed: float, style: Style) -> None:
        super().__init__(title, size, style._replace(space=CMYK))
        canvas: Any = self._canvas
        cut = Rect(0, 0, *size).inset(bleed)
        canvas.setTrimBox((cut.x, cut.y, cut.right, cut.top))
        canvas.setBleedBox((0, 0, *size))
        document, catalog = canvas._doc, canvas._doc.Catalog
        document._pdfVersion = (1, 3)
        catalog.Lang = catalog.ViewerPreferences = None  # both are newer
        intent = _dictionary(_PRESS, Type=PDFName("OutputIntent"), S=PDFName("GTS_PDFX"))
        catalog.__Defaults__ = catalog.__Defaults__ | {"OutputIntents": PDFArray([intent])}
        date = PDFDate(ts=document._timeStamp)
        texts = {"Title": title, "Creator": document.info.creator} | _CLAIM
        info = _dictionary(texts, CreationDate=date, ModDate=date, Trapped=PDFName("False"))
        document.info.format = info.format  # ReportLab's own has no room for more keys


def _dictionary(texts: dict[str, str], **others: object) -> PDFDictionary:
    return PDFDictionary({key: PDFString(text) for key, text in texts.items()} | others)
