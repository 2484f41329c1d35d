"""A PNG for each face and one for the back: plain, or as a print shop wants them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from critprint import limits
from critprint.errors import OptionError, option
from critprint.press.card import CardArt
from critprint.press.paper import INCH, Size
from critprint.press.pen import Style
from critprint.press.raster import card_images, png_bytes
from critprint.products.file_names import distinct_stems

SHOP_DPI = 300
SHOP_BLEED = {"gamecrafter": INCH / 8, "mpc": 36 / SHOP_DPI * INCH}


def image_files(
    target: str,
    name: str,
    cards: Sequence[CardArt],
    size: Size,
    dpi: int,
    style: Style,
    advance: Callable[[int], None],
) -> Iterator[tuple[str, bytes]]:
    """File names and contents. Each copy of a card is a file, so an order needs no counting."""
    dpi = SHOP_DPI if target in SHOP_BLEED else dpi
    if size.width * size.height * (dpi / INCH) ** 2 > limits.PIXELS:
        raise OptionError(
            "dpi",
            f"Each image would be past the limit of {limits.PIXELS // 10**6} million pixels. "
            f"Lower {option('dpi')} or {option('card_size')}.",
        )
    stems = chain(["back"], distinct_stems((card.ref for card in cards), taken=["back"]))
    images = card_images(cards, size, dpi, SHOP_BLEED.get(target, 0), style)
    for stem, image in zip(stems, images, strict=True):
        yield f"{name}-{stem}.png", png_bytes(image, dpi)
        advance(stem != "back")
