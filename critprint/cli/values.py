"""The kinds of value that options take."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import click

from critprint import limits
from critprint.errors import quote
from critprint.model.dice import ascii_dashes
from critprint.press.paper import CARD_SIZES, MM, PAPERS, Size, parse_size

_LARGEST_OFFSET = 25  # mm


class Parsed(click.ParamType):  # type: ignore[type-arg]
    """Text read by a function, which raises a ValueError that says what is wrong."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(ascii_dashes(value)) if isinstance(value, str) else value
        except ValueError as error:
            self.fail(str(error), param, ctx)


class WholeNumber(click.IntRange):
    name = "whole number"  # Click would say "not a valid integer range"


def one_of(choices: Iterable[str]) -> "click.Choice[str]":
    return click.Choice(list(choices), case_sensitive=False)


def _millimetres(text: str, low: float, high: float) -> float:
    if not re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+) ?(mm)?", text.strip()):
        raise ValueError(f"{quote(text)} is not a number of millimetres, such as 1.5.")
    if not low <= (number := float(text.strip().removesuffix("mm"))) <= high:
        raise ValueError(f"{number:g} mm is outside the limits of {low:g} to {high:g}.")
    return number * MM


def _offset(text: str) -> tuple[float, float]:
    if len(parts := text.split(",")) != 2:
        raise ValueError(f"{quote(text)} is not X,Y in millimetres, such as -1.5,2.")
    x, y = (_millimetres(part, -_LARGEST_OFFSET, _LARGEST_OFFSET) for part in parts)
    return x, y


def _ac_range(text: str) -> range:
    if not (found := re.fullmatch(r"(-?[0-9]{1,3})(?: ?- ?(-?[0-9]{1,3}))?", text.strip())):
        raise ValueError(f"{quote(text)} is not an AC or a range such as 10-30, up to 999.")
    low, high = int(found[1]), int(found[2] or found[1])
    if low > high:
        raise ValueError(f"give the lower AC first: {high}-{low}.")
    if high - low >= limits.AC_SPAN:
        raise ValueError(f"the range is past the limit of {limits.AC_SPAN} ACs.")
    return range(low, high + 1)


def _faces(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"0?[1-9]|1[0-9]|20", word):
            raise ValueError(f"{quote(word)} is not a face of a d20, from 1 to 20.")
    return tuple(map(int, words))


def _paper(text: str) -> Size:
    return parse_size(text, PAPERS)


PAPER = Parsed("size", _paper)
CARD_SIZE = Parsed("size", lambda text: parse_size(text, CARD_SIZES))
LENGTH = Parsed("mm", lambda text: _millimetres(text, 0, 100))
OFFSET = Parsed("x,y", _offset)
AC_RANGE = Parsed("low-high", _ac_range)
FACES = Parsed("faces", _faces)
MODIFIER = WholeNumber(-limits.MODIFIER, limits.MODIFIER)
