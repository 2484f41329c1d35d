"""Cards as images, rendered from the same drawing as the printed PDF."""

from collections.abc import Iterator, Sequence
from io import BytesIO

import pypdfium2
from PIL.Image import Image

from critprint.press.back import paint_back, paint_ground
from critprint.press.card import CardArt, FrontPainter
from critprint.press.paper import INCH, Rect, Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style


def card_images(
    cards: Sequence[CardArt], size: Size, dpi: float, bleed: float, style: Style
) -> Iterator[Image]:
    """The back, then each front, one at a time. `bleed` is in points."""
    scale = dpi / INCH
    # A page of whole pixels, so that every image is exactly the size that a shop asks for.
    width, height = (round((side + 2 * bleed) * scale) for side in size)
    page = Size(width / scale, height / scale)
    with pypdfium2.PdfDocument(_card_pages(cards, size, page, style)) as document:
        for number in range(len(document)):
            drawing = document[number]
            # A hair less, or rounding error adds a pixel.
            yield (
                drawing.render(scale=scale * (1 - 1e-5), rev_byteorder=True).to_pil().convert("RGB")
            )
            drawing.close()


def png_bytes(image: Image, dpi: float) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()


def _card_pages(cards: Sequence[CardArt], size: Size, page: Size, style: Style) -> bytes:
    cut = Rect((page.width - size.width) / 2, (page.height - size.height) / 2, *size)
    pdf, painter = Pdf("Cards", page, style), FrontPainter(size)
    with pdf.page() as pen:
        paint_ground(pen, cards[0].back, Rect(0, 0, *page).inset(-2))
        paint_back(pen, cards[0].back, cut)
    for card in cards:
        with pdf.page() as pen:
            painter.paint(pen, card, cut.x, cut.y)
    painter.finish(style.fonts)
    return pdf.finish()
