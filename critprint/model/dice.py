"""Dice expressions, such as 2d4+7."""

import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from critprint import limits
from critprint.errors import quote

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_TERM = r"(?:[0-9]{0,9}d[0-9]{1,9}|[0-9]{1,9})"  # 2d6, d20 or 3
_EXPRESSION = re.compile(rf"{_TERM}(?: ?[+-] ?{_TERM})*")  # 2d6 + 1d4-1
_SIGNED_TERM = re.compile(r"([+-]?) ?([0-9]*)(?:d([0-9]+))?")  # the sign, count and sides of +2d6


class Dice(Struct, frozen=True):
    """Groups of (count, sides), plus a fixed modifier."""

    groups: tuple[tuple[int, int], ...] = ()
    modifier: int = 0

    @classmethod
    @lru_cache(maxsize=1024)
    def parse(cls, text: str) -> "Dice":
        """Read '1d8+5', 'd20', '2d6+1d4−1' or '3'. A ValueError says what is wrong."""
        plain = " ".join(ascii_dashes(text).lower().split())
        if not _EXPRESSION.fullmatch(plain):
            raise ValueError(f"{quote(text)} is not dice such as 1d8+3")
        dice = cls()
        for sign, number, sides in _SIGNED_TERM.findall(plain):
            if sides:
                count = int(number or 1)
                if sign == "-" or count == 0 or int(sides) == 0:
                    raise ValueError(f"{quote(text)} is not dice that can be rolled")
                dice += cls(((count, int(sides)),))
            elif number:
                dice += cls(modifier=int(sign + number))
        if dice._is_past_limits():
            raise ValueError(
                f"{quote(text)} is past the limit of {limits.DICE} dice, "
                f"{limits.SIDES} sides and a modifier of {limits.MODIFIER}"
            )
        return dice

    def _is_past_limits(self) -> bool:
        return (
            sum(count for count, _ in self.groups) > limits.DICE
            or any(sides > limits.SIDES for _, sides in self.groups)
            or abs(self.modifier) > limits.MODIFIER
        )

    @property
    def minimum(self) -> int:
        return sum(count for count, _ in self.groups) + self.modifier

    @property
    def maximum(self) -> int:
        return sum(count * sides for count, sides in self.groups) + self.modifier

    @property
    def mean(self) -> Fraction:
        return Fraction(self.minimum + self.maximum, 2)

    @property
    def ways(self) -> dict[int, int]:
        """For each total, how many of the equally likely rolls give it: 2d6 has 6 ways to 7."""
        ways = [1]
        for count, sides in self.groups:
            for _ in range(count):
                # With one more die, a total is reached from any of the `sides` totals below it.
                # The ways to roll those are the difference between two running sums.
                sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
                ways = [after - before for before, after in zip(sums, sums[sides:], strict=False)]
        return dict(enumerate(ways, start=self.minimum))

    def __add__(self, other: "Dice") -> "Dice":
        counts: Counter[int] = Counter()
        for count, sides in self.groups + other.groups:
            counts[sides] += count
        groups = tuple((count, sides) for sides, count in counts.items())
        return Dice(groups, self.modifier + other.modifier)

    def __mul__(self, times: int) -> "Dice":
        """The dice rolled so many times, modifier and all: 1d8+3 times 2 is 2d8+6."""
        groups = tuple((count * times, sides) for count, sides in self.groups if times)
        return Dice(groups, self.modifier * times)

    def __str__(self) -> str:
        """The dice in plain ASCII, without '+0'."""
        dice = "+".join(f"{count}d{sides}" for count, sides in self.groups)
        if dice and self.modifier:
            return f"{dice}{self.modifier:+}"
        return dice or str(self.modifier)


def ascii_dashes(text: str) -> str:
    """The text with a hyphen for each of the dashes that books use for a minus."""
    return text if text.isascii() else text.translate(_DASHES)
