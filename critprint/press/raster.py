"""Cards as images, rendered from the same drawing as the printed PDF."""

from collections.abc import Iterator, Sequence
from io import BytesIO

import pypdfium2
from PIL.Image import Image

from critprint.press.back import Back, paint_back, paint_back_ground, paint_front_ground
from critprint.press.card import CardArt, FrontPainter
from critprint.press.imposition import Place
from critprint.press.paper import INCH, Rect, Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style


def card_images(
    faces: Sequence[Back | CardArt], size: Size, dpi: float, bleed: float, style: Style
) -> Iterator[Image]:
    """Each back or front, one at a time. `bleed` is in points."""
    scale = dpi / INCH
    # A page of whole pixels, so that every image is exactly the size that a shop asks for.
    width, height = (round((side + 2 * bleed) * scale) for side in size)
    page = Size(width / scale, height / scale)
    with pypdfium2.PdfDocument(_card_pages(faces, size, page, style)) as document:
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


def _card_pages(faces: Sequence[Back | CardArt], size: Size, page: Size, style: Style) -> bytes:
    cut = Rect((page.width - size.width) / 2, (page.height - size.height) / 2, *size)
    pdf, painter, whole = Pdf("Cards", page, style), FrontPainter(size), Rect(0, 0, *page).inset(-2)
    for face in faces:
        with pdf.page() as pen:
            if isinstance(face, Back):
                paint_back_ground(pen, face, Place(cut), max(cut.x, cut.y), whole)
                paint_back(pen, face, Place(cut))
            else:
                paint_front_ground(pen, face.back, whole)
                painter.paint(pen, face, cut.x, cut.y)
    painter.finish(style.fonts)
    return pdf.finish()
