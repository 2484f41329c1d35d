"""The kinds of value that options take. Each raises a ValueError that says what is wrong."""

import re
from collections.abc import Callable, Collection
from functools import partial
from math import inf
from pathlib import Path

from critprint import limits
from critprint.errors import OptionError, quote, suggest
from critprint.model.dice import ascii_dashes
from critprint.press.paper import CARD_SIZES, MM, PAPERS, UNITS, parse_size

_LARGEST_OFFSET = 25  # mm
_LENGTH = re.compile(
    rf"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(?:/([1-9][0-9]?))? ?({'|'.join(UNITS)})?"
)

paper = partial(parse_size, named=PAPERS)
card_size = partial(parse_size, named=CARD_SIZES)


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        known = {_plain(each): each for each in choices}
        if (plain := _plain(text)) not in known:
            raise ValueError(f"{quote(text)} is unknown. {suggest(plain, known)}")
        return known[plain]

    return parse


def chosen(name: str, text: str, choices: Collection[str], or_start: bool = False) -> str:
    """For an argument, which has no declaration. `or_start` lets a unique start do."""
    starting = [each for each in choices if _plain(each).startswith(_plain(text))]
    if or_start and len(starting) == 1:
        return starting[0]
    try:
        return one_of(choices)(text)
    except ValueError as error:
        raise OptionError(name, str(error)) from None


def _plain(text: str) -> str:
    return re.sub("[ _]", "-", text.strip().lower())


def whole(low: float, high: float) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[+-]?[0-9]{1,99}", plain := ascii_dashes(text).strip()):
            raise ValueError(f"{quote(text)} is not a whole number.")
        if not low <= int(plain) <= high:
            raise ValueError(f"{plain} is outside the limits of {low} to {high}.")
        return int(plain)

    return parse


modifier = whole(-limits.MODIFIER, limits.MODIFIER)
seed = whole(-inf, inf)


def multiplier(text: str) -> int:
    return whole(2, limits.MULTIPLIER)(text.strip("xX× "))


def flag(text: str) -> bool:
    return one_of(["true", "false"])(text) == "true"


def paths(text: str) -> list[Path]:
    return [Path(text)]


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def refs(text: str) -> list[str]:
    if not words(text):
        raise ValueError("It names no card. Write it like C01,C07-C09.")
    return words(text)


def faces(text: str) -> list[int]:
    return [*map(whole(1, 20), text.replace(",", " ").split())]


def buff(text: str) -> list[tuple[int, int]]:
    """'2' is to hit alone; '-3/9' is to hit and to damage."""
    hit, _, damage = text.partition("/")
    return [(modifier(hit), modifier(damage or "0"))]


def rolls(text: str) -> list[int]:
    most = limits.DICE * limits.SIDES
    return [100 if it == "00" else whole(-most, most)(it) for it in text.replace(",", " ").split()]


def percentile(text: str) -> int:
    return 100 if text == "00" else whole(1, 100)(text)


def length(text: str, low: float = 0, high: float = 100) -> float:
    """In points, from millimetres unless it says otherwise: '3', '0.125in' or '1/8in'."""
    if not (found := _LENGTH.fullmatch(ascii_dashes(text).strip().lower())):
        raise ValueError(f"{quote(text)} is not a number of millimetres, such as 1.5.")
    points = float(found[1]) / int(found[2] or 1) * UNITS[found[3] or "mm"]
    if not low * MM <= points <= high * MM:
        raise ValueError(f"{points / MM:g} mm is outside the limits of {low:g} to {high:g}.")
    return points


def offset(text: str) -> tuple[float, float]:
    if len(parts := text.split(",")) != 2:
        raise ValueError(f"{quote(text)} is not X,Y in millimetres, such as -1.5,2.")
    x, y = (length(part, -_LARGEST_OFFSET, _LARGEST_OFFSET) for part in parts)
    return x, y


def ac_range(text: str) -> range:
    plain = ascii_dashes(text).strip()
    if not (found := re.fullmatch(r"(-?[0-9]{1,3})(?: ?- ?(-?[0-9]{1,3}))?", plain)):
        raise ValueError(f"{quote(text)} is not an AC or a range such as 10-30, up to 999.")
    low, high = int(found[1]), int(found[2] or found[1])
    if low > high:
        raise ValueError(f"Give the lower AC first: {high}-{low}.")
    if high - low >= limits.AC_SPAN:
        raise ValueError(f"The range is past the limit of {limits.AC_SPAN} ACs.")
    return range(low, high + 1)
