"""DriveThruCards: one PDF/X-1a for a deck, with a page for each back and then its front."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from critprint.errors import warn
from critprint.press.card import Back, CardArt
from critprint.press.color import is_dark
from critprint.press.paper import INCH, Size
from critprint.press.pdf import BLACK_INK, PdfX
from critprint.press.pen import Style
from critprint.press.sheets import print_singly

_BLEED = INCH / 8


def drivethru_pdf(
    cards: Sequence[CardArt], size: Size, style: Style, advance: Callable[[int], None]
) -> bytes:
    """One deck as a PDF/X, with each card's back and then its front, each on a page with bleed.

    `advance` is told of each card that is done.
    """

    def faces() -> Iterator[Back | CardArt]:
        for card in cards:
            yield card.back
            yield card
            advance(1)

    page = Size(size.width + 2 * _BLEED, size.height + 2 * _BLEED)
    pdf = PdfX(f"{cards[0].back.of_deck.name} cards", page, _BLEED, _with_black_text(style))
    return print_singly(pdf, faces(), size, page)


def _with_black_text(style: Style) -> Style:
    """The style with body text in black ink alone, as small type in several inks can blur.

    A theme with dark paper is left as it is, with a warning.
    """
    colors = style.theme.colors
    if is_dark(colors["paper"]):
        warn("the theme's paper is dark, so body text is not the black that the shop asks for.")
        return style
    theme = replace(style.theme, colors=colors | {"ink": BLACK_INK}, muting=0)
    return style._replace(theme=theme)
