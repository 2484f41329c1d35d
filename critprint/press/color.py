"""Colors, their contrast, and how they are written into a PDF."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

Color = tuple[float, float, float]

WHITE: Color = (1, 1, 1)
BLACK: Color = (0, 0, 0)
LEGIBLE = 4.5  # the contrast that WCAG asks of text


class ColorSpace(NamedTuple):
    """Every color, texture and picture passes through one of these on its way into a PDF."""

    name: str
    operator: str  # sets the fill; in capitals, the stroke
    components: Callable[[Color], Sequence[float]]
    picture: Callable[["Image"], "Image"]  # from Pillow's RGB
    dpi: int = 0  # to which a coarser image is enlarged, as a print shop's checks ask


RGB = ColorSpace("DeviceRGB", "rg", lambda color: color, lambda image: image)


def from_hex(code: str) -> Color:
    """The color of a code such as '#0F3B40', or the short '#0AF'."""
    digits = code.removeprefix("#")
    if len(digits) != 6:
        digits = "".join(2 * digit for digit in digits)
    red, green, blue = bytes.fromhex(digits)
    return red / 255, green / 255, blue / 255


def mix(start: Color, end: Color, share: float) -> Color:
    """The color that lies `share` of the way from `start` to `end`."""
    channels = zip(start, end, strict=True)
    red, green, blue = (first + (last - first) * share for first, last in channels)
    return red, green, blue


def shaded(color: Color, light: float) -> Color:
    """The color with each channel multiplied by `light`, so that it is darker below 1."""
    red, green, blue = (min(1, channel * light) for channel in color)
    return red, green, blue


def contrast(first: Color, second: Color) -> float:
    """The contrast ratio of two colors as WCAG defines it, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(color: Color) -> bool:
    """Whether white type stands out from a color better than black does."""
    return contrast(color, WHITE) > contrast(color, BLACK)


def readable(color: Color, ground: Color, least_contrast: float = LEGIBLE) -> Color:
    """The color, made darker or lighter only as far as it needs to stand out from the ground.

    `least_contrast` is the contrast ratio that it must reach.
    """
    extreme = WHITE if is_dark(ground) else BLACK
    for step in range(50):
        candidate = mix(color, extreme, step / 50)
        if contrast(candidate, ground) >= least_contrast + 0.1:
            return candidate
    return extreme


def _luminance(color: Color) -> float:
    red, green, blue = map(_linear, color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(channel: float) -> float:
    """An sRGB channel as an amount of light."""
    return channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
