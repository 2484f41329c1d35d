"""Readers of options' values, as typed or as Python gives them. A ValueError says what is wrong."""

import re
from collections.abc import Callable, Collection
from math import inf
from os import PathLike
from pathlib import Path
from typing import TypeVar

from critprint import limits
from critprint.errors import OptionError, quote, suggest
from critprint.model.dice import ascii_dashes
from critprint.press.paper import CARD_SIZES, MM, PAPERS, UNITS, Size, parse_size

Value = TypeVar("Value")
Choice = TypeVar("Choice", bound=str)

_LARGEST_OFFSET = 25  # mm
_AC_RANGE = re.compile(r"(-?[0-9]{1,3})(?: ?- ?(-?[0-9]{1,3}))?")  # 18, or 10-30
# A number, then any divisor, then any unit: 3, 0.125in or 1/8 in.
_LENGTH = re.compile(
    rf"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(?:/([1-9][0-9]?))? ?({'|'.join(UNITS)})?"
)


def text(value: object) -> str:
    """One string, number or path as a string. Anything else, such as a list, is refused."""
    if not isinstance(value, str | int | float | PathLike):
        raise ValueError(f"Give one value, not {quote(str(value))}.")
    return str(value)


def path(value: object) -> Path:
    return Path(text(value))


def words(value: object) -> list[str]:
    """The items of a list with commas, less any blank ones: 'Power Attack, Haste' has two."""
    return [word.strip() for word in text(value).split(",") if word.strip()]


def refs(value: object) -> list[str]:
    """The cards and ranges of cards in a list with commas, which must not be empty."""
    if not words(value):
        raise ValueError("It names no card. Write it like C01,C07-C09.")
    return words(value)


def alone(read: Callable[[object], Value]) -> Callable[[object], list[Value]]:
    """Wrap a reader so that it gives a list of one value, which no comma splits.

    A repeated option needs a list from each time that it is given.
    """
    return lambda value: [read(value)]


def one_of(choices: Collection[Choice]) -> Callable[[object], Choice]:
    """A reader of one of these words, in any case and with spaces or underscores for hyphens."""

    def read(value: object) -> Choice:
        known = {_normalized(choice): choice for choice in choices}
        word = _normalized(text(value))
        if word not in known:
            raise ValueError(f"{quote(text(value))} is unknown. {suggest(word, known)}")
        return known[word]

    return read


def read_choice(
    argument_name: str, typed: str, choices: Collection[str], or_start: bool = False
) -> str:
    """The one of `choices` that was typed, in any letter case, or else an OptionError.

    With `or_start`, the start of a choice will do if no other choice starts the same way.
    """
    try:
        return one_of(choices)(complete_name(typed, choices) if or_start else typed)
    except ValueError as error:
        raise OptionError(argument_name, str(error)) from None


def complete_name(typed: str, choices: Collection[str]) -> str:
    """The choice that starts with what was typed, if just one does, or else what was typed."""
    starting = {choice for choice in choices if _normalized(choice).startswith(_normalized(typed))}
    return starting.pop() if len(starting) == 1 else typed


def _normalized(typed: str) -> str:
    return re.sub("[ _]", "-", typed.strip().lower())


def flag(value: object) -> bool:
    """A bool, from a bool or from the word 'true' or 'false' in any letter case."""
    if isinstance(value, bool):
        return value
    return one_of(["true", "false"])(value) == "true"


def whole_number(low: float, high: float) -> Callable[[object], int]:
    """A reader of a whole number from `low` to `high`."""

    def read(value: object) -> int:
        number = value if type(value) is int else _parse_whole(text(value))
        if not low <= number <= high:
            raise ValueError(f"{number} is outside the limits of {low} to {high}.")
        return number

    return read


def _parse_whole(typed: str) -> int:
    plain = ascii_dashes(typed).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,99}", plain):
        raise ValueError(f"{quote(typed)} is not a whole number.")
    return int(plain)


modifier = whole_number(-limits.MODIFIER, limits.MODIFIER)
seed = whole_number(-inf, inf)


def multiplier(value: object) -> int:
    """A critical multiplier, such as 3 or x3."""
    return whole_number(2, limits.MULTIPLIER)(
        value.strip("xX× ") if isinstance(value, str) else value
    )


def percentile(value: object) -> int:
    """A roll of d100, from 1 to 100. '00' is 100."""
    return whole_number(1, 100)(hundred_for_00(value))


def hundred_for_00(value: Value) -> Value | str:
    """A roll as it was given, but for 00, which is how percentile dice show 100."""
    return "100" if value == "00" else value


def faces(value: object) -> list[int]:
    """The faces that some d20s showed, from one number or from a text such as '19,12'."""
    return [whole_number(1, 20)(number) for number in _split_numbers(value)]


def rolls(value: object) -> list[int]:
    """The totals that some dice of any kind showed, from one number or a text such as '55,00'.

    '00' is 100.
    """
    most = limits.DICE * limits.SIDES
    return [whole_number(-most, most)(hundred_for_00(number)) for number in _split_numbers(value)]


def _split_numbers(value: object) -> Collection[object]:
    """A text split at its commas and spaces, or a list of the one value if that is not a text."""
    return value.replace(",", " ").split() if isinstance(value, str) else [value]


def hit_and_damage(value: object) -> tuple[int, int]:
    """A bonus to hit and a bonus to damage, from '-3/9'. A lone number is to hit."""
    if not isinstance(value, str):
        return modifier(value), 0
    hit, _, damage = value.partition("/")
    return modifier(hit), modifier(damage or 0)


def one_ac(value: object) -> range:
    """One AC, as a range that holds only that AC."""
    ac = modifier(value)
    return range(ac, ac + 1)


def ac_range(value: object) -> range:
    """The ACs from 18, '18', '10-30' or a Python range, with both ends included.

    A range that runs backwards, or holds more than `limits.AC_SPAN`, is refused.
    """
    if isinstance(value, int):
        return one_ac(value)
    if isinstance(value, range) and value:
        low, high = modifier(value[0]), modifier(value[-1])
    elif found := _AC_RANGE.fullmatch(ascii_dashes(text(value)).strip()):
        low, high = int(found[1]), int(found[2] or found[1])
    else:
        raise ValueError(f"{quote(text(value))} is not an AC or a range such as 10-30, up to 999.")
    if low > high:
        raise ValueError(f"Give the lower AC first: {high}-{low}.")
    if high - low >= limits.AC_SPAN:
        raise ValueError(f"The range is past the limit of {limits.AC_SPAN} ACs.")
    return range(low, high + 1)


def paper(value: object) -> Size:
    """A paper's size, from its name or from WxH, such as '4x6in'."""
    return parse_size(text(value), PAPERS)


def card_size(value: object) -> Size:
    """A card's size, from its name or from WxH, such as '63x88mm'."""
    return parse_size(text(value), CARD_SIZES)


def length(value: object, least_mm: float = 0, most_mm: float = 100) -> float:
    """A length in points, from millimeters unless it has a unit: 3, '0.125in' or '1/8in'."""
    if isinstance(value, int | float):
        points = value * MM
    elif found := _LENGTH.fullmatch(ascii_dashes(text(value)).strip().lower()):
        number, divisor, unit = found.groups()
        points = float(number) / int(divisor or 1) * UNITS[unit or "mm"]
    else:
        raise ValueError(f"{quote(text(value))} is not a number of millimeters, such as 1.5.")
    if not least_mm * MM <= points <= most_mm * MM:
        raise ValueError(
            f"{points / MM:g} mm is outside the limits of {least_mm:g} to {most_mm:g}."
        )
    return points


def thickness(value: object) -> float:
    """One card's thickness in points, from a length of 0.05 to 5 mm."""
    return length(value, least_mm=0.05, most_mm=5)


def offset(value: object) -> tuple[float, float]:
    """How far to move the cards' backs right and up, in points, from mm such as '-1.5,2'."""
    parts = value if isinstance(value, list | tuple) else text(value).split(",")
    if len(parts) != 2:
        raise ValueError(f"{quote(str(value))} is not X,Y in millimeters, such as -1.5,2.")
    x, y = (length(part, -_LARGEST_OFFSET, _LARGEST_OFFSET) for part in parts)
    return x, y


class Fallback(str):
    """A stored setting that counts only where no creature's file gives the figure."""

    __slots__ = ()
