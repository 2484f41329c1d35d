"""Ranges of totals, as people write them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from critprint.errors import quote
from critprint.model.dice import ascii_dashes

_TOTAL = r"([+-]?[0-9]{1,4})"
_CLOSED = re.compile(rf"{_TOTAL}(?:(?:-|to|\.\.|~){_TOTAL})?")
_OR_MORE = re.compile(rf"(?:≥|>=){_TOTAL}|{_TOTAL}(?:\+|(?:or|and)(?:more|higher|above|over|up))")
_OR_LESS = re.compile(rf"(?:≤|<=){_TOTAL}|{_TOTAL}(?:or|and)(?:less|lower|below|under)")
_LISTED = re.compile(r"[0-9]{1,4}(?:,[0-9]{1,4})+")
_BEYOND = re.compile(rf"([<>]){_TOTAL}")


def parse_range(text: str) -> tuple[int | None, int | None]:
    """'7', '01-40', '96–00', '20+' or '1 or less'. A ValueError says what is wrong."""
    plain = re.sub(r"[\s%]", "", ascii_dashes(text).lower()).removesuffix(".")
    if found := _OR_MORE.fullmatch(plain):
        return int(found[1] or found[2]), None
    if found := _OR_LESS.fullmatch(plain):
        return None, int(found[1] or found[2])
    if found := _BEYOND.fullmatch(plain):
        return (None, int(found[2]) - 1) if found[1] == "<" else (int(found[2]) + 1, None)
    if _LISTED.fullmatch(plain):
        faces = [int(face) for face in plain.split(",")]
        if all(above == below + 1 for below, above in pairwise(faces)):
            return faces[0], faces[-1]
    if not (found := _CLOSED.fullmatch(plain)):
        raise ValueError(f"{quote(text)} is not a roll or a range")
    last = found[2] or found[1]
    high = 10 ** len(last) if last in ("00", "000") else int(last)
    low = int(found[1]) if found[2] else high
    if high == 0 < low:  # a spreadsheet keeps no more of 00 than 0
        high = 10 ** len(str(low))
    if low > high:
        raise ValueError(f"{quote(text)} runs backwards")
    return low, high


def range_widths(labels: Sequence[str]) -> dict[str, int] | None:
    """How many rolls each label covers, if together they are the ranges of one die."""
    try:
        ranges = {label: parse_range(label) for label in labels}
    except ValueError:
        return None
    rolls = {label: range(low or 0, (high or 0) + 1) for label, (low, high) in ranges.items()}
    ordered = sorted(rolls.values(), key=lambda each: each.start)
    joined = all(below.stop == above.start for below, above in pairwise([range(1), *ordered]))
    return {label: len(each) for label, each in rolls.items()} if joined and all(ordered) else None
