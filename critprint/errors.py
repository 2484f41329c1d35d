"""What critprint says when it cannot go on: where, what, and how to mend it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Problem(NamedTuple):
    where: str
    what: str
    hint: str = ""


class CritprintError(Exception):
    """Bad input, or content that cannot be printed. The command exits with status 1."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(f"{each.where}: {each.what}" for each in problems))
        self.problems = problems


class OptionError(Exception):
    """An option is missing or makes no sense here. The command exits with status 2."""


def refuse(problems: Sequence[Problem]) -> None:
    """Raise all the problems found, at once, if there are any."""
    if problems:
        raise CritprintError(*dict.fromkeys(problems))


def suggest(word: str, choices: Iterable[str]) -> str:
    """A hint for a misspelt word: the nearest choice, or else all of them."""
    from difflib import get_close_matches  # late, as only failures need it

    known = list(choices)
    if near := get_close_matches(word.lower(), known, n=1):
        return f"Did you mean '{near[0]}'?"
    return f"Choose from: {', '.join(known)}."


def quote(text: str, most: int = 60) -> str:
    """A user's text in quotes, shortened to keep a message readable."""
    return f"'{text}'" if len(text) <= most else f"'{text[:most]}...'"
