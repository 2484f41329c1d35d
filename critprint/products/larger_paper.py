"""Turning a refusal to fit into advice on which paper to use."""

from bisect import bisect_left
from collections.abc import Callable
from typing import TypeVar

from critprint.errors import CritprintError, option
from critprint.press.paper import Size, larger_sizes

T = TypeVar("T")


def fit_or_suggest_paper(size: Size, lay: Callable[[Size], T]) -> T:
    """`lay` at this size, or its refusal with the least larger paper that would do."""

    def fits(larger: Size) -> bool:
        try:
            lay(larger)
        except CritprintError:
            return False
        return True

    try:
        return lay(size)
    except CritprintError as error:
        if any(problem.hint for problem in error.problems):
            raise
        sizes = larger_sizes(size)
        roomier = sizes[bisect_left(sizes, True, key=fits) :][:1]
        hint = f"It would fit {option('paper', roomier[0])}." if roomier else "Shorten it."
        raise CritprintError(*(it._replace(hint=hint) for it in error.problems)) from None
