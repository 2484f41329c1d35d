"""What critprint says when it cannot go on, or goes on with a doubt: where, what, and the cure."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import NamedTuple

_MOST_MESSAGES = 20


class Problem(NamedTuple):
    """One fault. `where` is its place in words; a program reads `row`, `column` and `line`."""

    where: str
    what: str
    hint: str = ""
    row: int | None = None  # of a sheet, from 1
    column: str | None = None  # by its header
    line: int | None = None  # of a text, from 1

    def __str__(self) -> str:
        return f"{self.where}: {self.what}" + (f"\n  {self.hint}" if self.hint else "")


class CritprintError(Exception):
    """Bad input, or content that cannot be printed. The command exits with status 1."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.messages = _cut_short([str(problem) for problem in problems], "problems")

    def __str__(self) -> str:
        return "\n".join(self.messages)


class OptionError(CritprintError):
    """The parameter `name` is missing or makes no sense here. The command exits with status 2."""

    def __init__(self, name: str, what: str) -> None:
        super().__init__(Problem(name, what))
        self.name = name
        self.what = what
        self.args = (name, what)  # from which pickle and copy rebuild the error


class CritprintWarning(UserWarning):
    """Something was ignored or assumed."""


def warn(text: str) -> None:
    warnings.warn(text, CritprintWarning, stacklevel=2)


def warn_of_many(texts: Iterable[str]) -> None:
    """Give each distinct warning once. Of a flood, give the first few and count the rest."""
    for text in _cut_short(list(dict.fromkeys(texts)), "warnings"):
        warn(text)


def _cut_short(texts: list[str], noun: str) -> list[str]:
    """The messages or, of many, the first few and a line such as '... and 9 more problems.'

    `noun` is what that line calls them.
    """
    if len(texts) <= _MOST_MESSAGES + 1:
        return texts
    return [*texts[:_MOST_MESSAGES], f"... and {len(texts) - _MOST_MESSAGES:,} more {noun}."]


def first_few(names: Sequence[str], most: int = 8) -> str:
    """Some names with commas between them, and a count of any past the first `most`."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def option(name: str, value: object = None) -> str:
    """An option as its user would write it, for a message.

    That is `--card-size tarot` on the command line, and `card_size='tarot'` in Python. The studio
    sets a wording of its own.
    """
    return OPTION_WORDING.get()(name, value)


def python_option(name: str, value: object = None) -> str:
    """An option as a Python caller writes it: `card_size='tarot'`."""
    return f"`{name}`" if value is None else f"{name}={str(value)!r}"


# The command line and the studio each set their own way to name an option.
OPTION_WORDING: ContextVar[Callable[[str, object], str]] = ContextVar(
    "option_wording", default=python_option
)


# The options and commands that the user has no way to give, such as `who` in the studio.
OPTIONS_NOT_OFFERED: ContextVar[Sequence[str]] = ContextVar("options_not_offered", default=())


def if_offered(name: str, advice: str) -> str:
    """The `advice`, or '' if the user has no way to give the option or command `name`.

    The studio has no `who`, for example, so its messages leave out any advice to use that.
    """
    return "" if name in OPTIONS_NOT_OFFERED.get() else advice


def typed_option(name: str, value: object = None) -> str:
    """An option as it is typed on the command line: `--card-size tarot`."""
    typed = f'"{value}"' if " " in str(value) else value  # every shell takes double quotes
    return f"--{name.replace('_', '-')}" + ("" if value is None else f" {typed}")


def refuse(problems: Sequence[Problem]) -> None:
    """Raise a CritprintError with each distinct problem, or do nothing if there are none."""
    if problems:
        raise CritprintError(*dict.fromkeys(problems))


def suggest(word: str, choices: Iterable[str]) -> str:
    """A hint for a misspelled word: the nearest choice or, if none is near, all of them."""
    from difflib import get_close_matches  # late, as only failures need it

    known = {choice.lower(): choice for choice in choices}
    if near := get_close_matches(word.lower(), known, n=1):
        return f"Did you mean '{known[near[0]]}'?"
    return f"Choose from: {', '.join(known.values())}."


def quote(text: str, most: int = 60) -> str:
    """A user's text in single quotes, for a message. It is cut off after `most` characters."""
    return f"'{text}'" if len(text) <= most else f"'{text[:most]}...'"
