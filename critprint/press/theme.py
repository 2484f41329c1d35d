"""Colour. Products name a tone; the theme decides how much ink that takes."""

from functools import cache
from typing import Literal, NamedTuple

Colour = tuple[float, float, float]
Hue = Literal["red", "yellow", "slate", "stone", "wine", "amber", "teal"]
Theme = Literal["color", "ink-saver"]
Ink = Literal["ink", "accent", "muted"]


def _rgb(value: int) -> Colour:
    return (value >> 16) / 255, (value >> 8 & 0xFF) / 255, (value & 0xFF) / 255


WHITE = _rgb(0xFFFFFF)
INK = _rgb(0x221C1A)
MUTED = _rgb(0x625A55)
HAIRLINE = _rgb(0xCFC8C0)
CREAM = _rgb(0xF3DFB0)

SOLID: dict[Hue, Colour] = {
    "red": _rgb(0x8C1D1D),
    "yellow": _rgb(0xE9B730),
    "slate": _rgb(0x2F4858),
    "stone": _rgb(0xB5A383),
    "wine": _rgb(0x4A1622),
    "amber": _rgb(0xDB8A2A),
    "teal": _rgb(0x24554F),
}
# Light hues are too pale for type, so they lend a darker one.
_ACCENT = SOLID | {"yellow": _rgb(0x7A5600), "amber": _rgb(0x7A4400), "stone": MUTED}


class Tone(NamedTuple):
    hue: Hue
    strength: float = 1.0  # from 0, bare paper, to 1, solid


class Palette(NamedTuple):
    """The colours of one area: its ground, and the type that stands on it."""

    fill: Colour | None
    ink: Colour
    accent: Colour
    muted: Colour


@cache
def palette(theme: Theme, tone: Tone) -> Palette:
    if theme == "ink-saver" or not tone.strength:
        return Palette(None, INK, _ACCENT[tone.hue], MUTED)
    fill = mix(WHITE, SOLID[tone.hue], tone.strength)
    if is_dark(fill):
        return Palette(fill, WHITE, WHITE, WHITE)
    if tone.strength > 0.3:
        return Palette(fill, INK, INK, INK)
    return Palette(fill, INK, _ACCENT[tone.hue], MUTED)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return red, green, blue


def is_dark(colour: Colour) -> bool:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2] < 0.52
