"""Sizes of paper and cards, in points."""

import re
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from critprint import limits
from critprint.errors import quote, suggest

Point = tuple[float, float]

INCH = 72.0
MM = INCH / 25.4


class Size(NamedTuple):
    width: float
    height: float

    @property
    def landscape(self) -> bool:
        return self.width > self.height

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        """The size as it is typed: in inches where they are round, otherwise in millimeters."""
        fortieths = [side / INCH * 40 for side in self]
        round_inches = all(abs(count - round(count)) < 1e-6 for count in fortieths)
        unit, name = (INCH, "in") if round_inches else (MM, "mm")
        return f"{round(self.width / unit, 3):g}x{round(self.height / unit, 3):g}{name}"


class Rect(Struct, frozen=True, gc=False):
    """A rectangle on a page. `y` is its bottom edge, as in PDF."""

    x: float
    y: float
    width: float
    height: float

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Rect":
        """The rectangle with each edge moved inwards, or outwards by a negative distance."""
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


UNITS = {"in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "mm": MM, "cm": 10 * MM}
OFFICE_PAPERS = {
    "letter": Size(8.5 * INCH, 11 * INCH),
    "a4": Size(210 * MM, 297 * MM),
    "a5": Size(148 * MM, 210 * MM),
    "legal": Size(8.5 * INCH, 14 * INCH),
}
PAPERS = OFFICE_PAPERS | {
    "half-letter": Size(5.5 * INCH, 8.5 * INCH),
    "tabloid": Size(11 * INCH, 17 * INCH),
    "a3": Size(297 * MM, 420 * MM),
    "a6": Size(105 * MM, 148 * MM),
}
CARD_SIZES = {
    "poker": Size(2.5 * INCH, 3.5 * INCH),
    "bridge": Size(2.25 * INCH, 3.5 * INCH),
    "tarot": Size(2.75 * INCH, 4.75 * INCH),
    "index": Size(3 * INCH, 5 * INCH),
}

_NUMBER = r"[0-9]{1,5}(?:[.,][0-9]{1,5})?"
_UNIT = "|".join(UNITS)
# A width and a height, as in 4x6in, 63 mm × 88 mm and 8,5 by 11.
_CUSTOM = re.compile(
    rf"(?P<width>{_NUMBER}) ?(?P<width_unit>{_UNIT})? ?(?:[x×*]|by) ?"
    rf"(?P<height>{_NUMBER}) ?(?P<unit>{_UNIT})?"
)


def parse_size(text: str, named_sizes: dict[str, Size]) -> Size:
    """Reads the name of a size, or measures such as '4x6in'. A ValueError says what is wrong."""
    plain = text.strip().lower()
    name = re.sub("[ _]", "-", plain).removeprefix("us-")
    if name in named_sizes:
        return named_sizes[name]
    measures = _CUSTOM.fullmatch(plain)
    if not measures or measures["width_unit"] not in (None, measures["unit"]):
        raise ValueError(
            f"{quote(text)} is not a size. {suggest(plain, named_sizes)} "
            "Or give width, height and unit, as in 4x6in or 63x88mm."
        )
    sides = [float(measures[side].replace(",", ".")) for side in ("width", "height")]
    unit = measures["unit"] or _evident_unit(sides)
    if not unit:
        raise ValueError(f"{quote(text)} needs a unit: in, cm or mm.")
    if unit == "cm":  # by way of millimeters, so that 21x29.7cm is exactly A4
        sides = [side * 10 for side in sides]
        unit = "mm"
    size = Size(*(side * UNITS[unit] for side in sides))
    if min(size) < INCH / 2 or max(size) > limits.PAGE_INCHES * INCH:
        raise ValueError(f"each side must be from 0.5 to {limits.PAGE_INCHES} inches.")
    return size


def _evident_unit(sides: list[float]) -> str | None:
    """The unit of a size typed without one: "in" for 8.5x11, "mm" for 63x88, None for 21x29.7."""
    if max(sides) < 20:
        return "in"
    return "mm" if min(sides) >= 40 else None


def paper_name(size: Size) -> str:
    """The name of a paper, whichever way it is turned, or else its measures."""
    for name, paper in PAPERS.items():
        if paper in (size, size.turned()):
            return name.title()
    return str(size)


def print_on(size: Size) -> str:
    """The words that follow "Print" in the advice for a PDF, such as 'on A4 at actual size…'."""
    return f"on {paper_name(size)} at actual size (100%, not “fit to page”)"


def card_name(size: Size) -> str:
    """The name of a card size, such as 'poker', or else its measures."""
    for name, card_size in CARD_SIZES.items():
        if card_size == size:
            return name
    return str(size)


def larger_sizes(size: Size) -> list[Size]:
    """Ever larger sizes of about the same shape, in quarter inches, up to the limit on a page."""
    quarter = INCH / 4
    sizes = []
    while max(size) * 1.06 + quarter <= limits.PAGE_INCHES * INCH:
        size = Size(size.width * 1.06, size.height * 1.06)
        sizes.append(Size(*(ceil(side / quarter) * quarter for side in size)))
    return list(dict.fromkeys(sizes))
