"""What the headings of a roll table stand for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from critprint.readers.grid.columns import heading_words
from critprint.readers.grid.worksheet import Cell

DIE = re.compile(r"(?<![^\s(\[])([0-9]*)[dw] ?([0-9]+|%)([+-][0-9]+)?(?!\w)", re.IGNORECASE)

_DICE = r"(?:[0-9]*[dw] ?[0-9]+|1?d|%)(?: [0-9]+)?"  # in a heading's words, d% is d
_ROLL = re.compile(rf"(?:(?:die|dice|{_DICE}) )?rolls?(?: {_DICE})?|{_DICE}(?: result)?")
# Anywhere but in the first column, these may mean other things.
_FIRST = re.compile(rf"(?:{_DICE} )?(?:(?:roll )?range|die|dice|total)(?: {_DICE})?")
_NUMBERS = ("#", "no", "number", "result")  # the roll, where there is just one other column
_ENDS = (("min", "max"), ("low", "high"), ("from", "to"))
_TITLES = ("title", "name")
_RESULTS = ("result", "results", "outcome")  # a title if a text follows, and else the text
_TEXTS = ("text", "effect", "effects", "description", "details")


class ResultHeadings(NamedTuple):
    title: str  # empty if there is none
    texts: list[str]  # one for each column of results
    details: list[str]  # such as Duration, which are added to the text


def is_roll_heading(heading: Cell) -> bool:
    words = heading_words(heading)
    return bool(_ROLL.fullmatch(words)) and (words != "d" or "%" in heading)


def roll_headings(headings: Sequence[str]) -> tuple[str, ...]:
    """The column of rolls, or the two that hold its ends. Nothing, if this is no roll table."""
    typed = {heading_words(heading): heading for heading in headings}
    rolls = [words for words, heading in typed.items() if is_roll_heading(heading)]
    first = next(iter(typed), "")
    if _FIRST.fullmatch(first) or (len(typed) == 2 and not rolls and first in _NUMBERS):
        rolls.insert(0, first)
    for form in (*_ENDS, *zip(rolls)):
        if set(form) < set(typed):
            return tuple(typed[words] for words in form)
    return ()


def result_headings(headings: Sequence[str]) -> ResultHeadings:
    """Sort out the headings other than the roll's."""
    titles, results, texts = (
        [each for each in headings if heading_words(each) in names]
        for names in (_TITLES, _RESULTS, _TEXTS)
    )
    others = [each for each in headings if each not in titles + results + texts]
    texts = texts[:1] or (results[:1] if titles or not others else []) or others or titles[:1]
    before = headings[: headings.index(texts[0])]  # as in d100, Injury, Effect
    title = next((each for each in [*titles, *results, *before] if each not in texts), "")
    return ResultHeadings(title, texts, [h for h in headings if h != title and h not in texts])
