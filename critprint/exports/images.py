"""A PNG for each face and each back, rendered from the same drawing as the printed PDF."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

import pypdfium2
from PIL.Image import Image

from critprint import limits
from critprint.errors import OptionError, option
from critprint.exports import Files
from critprint.exports.png import png_files
from critprint.press.card import Back, CardArt
from critprint.press.paper import INCH, Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.press.sheets import print_singly
from critprint.products.file_names import distinct_stems

_SHOP_DPI = 300
_SHOP_BLEED = {"gamecrafter": INCH / 8, "mpc": 36 / _SHOP_DPI * INCH}  # MPC asks for 36 pixels


def image_files(
    target: str,
    name: str,
    cards: Sequence[CardArt],
    size: Size,
    dpi: int,
    style: Style,
    advance: Callable[[int], None],
) -> Files:
    """The name and content of a PNG for each back of a deck, and for each card's front.

    Each copy of a card is a file, so an order needs no counting. If `target` is a print shop, its
    own resolution and bleed are used, whatever `dpi` says.
    """
    dpi = _SHOP_DPI if target in _SHOP_BLEED else dpi
    pixels = size.width * size.height * (dpi / INCH) ** 2
    if pixels > limits.PIXELS:
        raise OptionError(
            "dpi",
            f"Each image would be past the limit of {limits.PIXELS // 10**6} million pixels. "
            f"Lower {option('dpi')} or {option('card_size')}.",
        )
    backs = back_stems(cards)
    front_stems = distinct_stems((card.ref for card in cards), backs.values())
    stems = chain(backs.values(), front_stems)
    images = card_images([*backs, *cards], size, dpi, _SHOP_BLEED.get(target, 0), style)
    for stem, png in zip(stems, png_files(images, dpi), strict=True):
        yield f"{name}-{stem}.png", png
        if stem not in backs.values():
            advance(1)


def back_stems(cards: Sequence[CardArt]) -> dict[Back, str]:
    """The part of a file's name for each back: 'back' for the deck's, and then any pile's.

    A deck such as the wounds is sorted into piles, with names such as 'back-slashing'.
    """
    stems = {cards[0].back.of_deck: "back"}
    for card in cards:
        if card.back.deck:
            stems[card.back] = f"back-{card.back.subtitle.lower()}"
    return stems


def card_images(
    faces: Sequence[Back | CardArt], size: Size, dpi: float, bleed: float, style: Style
) -> Iterator[Image]:
    """An RGB image of each back or front, made one at a time. `bleed` is in points."""
    scale = dpi / INCH
    # A page of whole pixels, so that every image is exactly the size that a shop asks for.
    width, height = (round((side + 2 * bleed) * scale) for side in size)
    page = Size(width / scale, height / scale)
    pdf = print_singly(Pdf("Cards", page, style), faces, size, page)
    with pypdfium2.PdfDocument(pdf) as document:
        for number in range(len(document)):
            pdf_page = document[number]
            # The scale is a hair less, or a rounding error adds a pixel.
            yield pdf_page.render(scale=scale * (1 - 1e-5), rev_byteorder=True).to_pil()
            pdf_page.close()
