"""Colours as the four inks of a press, within a limit on their total.

A colour is a blend of the sixteen ways in which solid inks can overprint (Neugebauer's model).
"""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageFilter

from critprint.press.colour import Colour, ColourSpace
from critprint.press.pictures import PRINT_DPI

BLACK_INK: Colour = (0.137, 0.122, 0.125)  # as it looks alone; no hex code gives just this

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


def _inks(colour: Colour) -> list[float]:
    if colour == BLACK_INK:
        return [0, 0, 0, 1]
    black, inks = max(0, 1 - max(colour) / (1 - _BLACK_FROM)), [0.0] * 3
    for _ in range(10):  # each ink holds back one primary, so add it while that is too bright
        steps = zip(inks, _printed(black, *inks), colour, strict=True)
        inks = [min(1, max(0, ink + seen - wanted)) for ink, seen, wanted in steps]
    share = min(1, (_MOST_INK - black) / (sum(inks) or 1))
    return [*(ink * share for ink in inks), black]


def _printed(*black_cyan_magenta_yellow: float) -> Sequence[float]:
    blend: Sequence[float] = _OVERPRINTS
    for ink in black_cyan_magenta_yellow:
        half = len(blend) // 2
        blend = [a + (b - a) * ink for a, b in zip(blend[:half], blend[half:], strict=True)]
    return blend


@cache
def _separation() -> ImageFilter.Color3DLUT:
    """Between the table's entries inks are blended, which cannot pass the limit."""
    return ImageFilter.Color3DLUT.generate(17, lambda *rgb: tuple(_inks(rgb)), 4, "CMYK")


def _separated(image: Image.Image) -> Image.Image:
    return image.filter(_separation())


CMYK = ColourSpace("DeviceCMYK", "k", _inks, _separated, PRINT_DPI)
