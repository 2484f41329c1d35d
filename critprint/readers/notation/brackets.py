"""Searching a text while leaving alone whatever stands in brackets."""

import re
from functools import lru_cache

_BRACKET = re.compile(r"[(\[]|[)\]]")


@lru_cache  # an attack is searched many times over
def mask(text: str) -> str:
    """'a [b (c)] d' as 'a (_____) d'. The length is kept, so a match here is a slice there."""
    parts, depth, done = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            if depth == 0:
                parts.append(text[done : bracket.start()] + "(")
                done = bracket.end()
            depth += 1
        elif depth:
            depth -= 1
            if depth == 0:
                parts.append("_" * (bracket.start() - done) + ")")
                done = bracket.end()
    rest = text[done:]
    return "".join(parts) + ("_" * len(rest) if depth else rest)


def split_outside(separator: re.Pattern[str], text: str) -> list[str]:
    """The parts of `text` between the separators that are not in brackets."""
    cuts = [edge for found in separator.finditer(mask(text)) for edge in found.span()]
    edges = [0, *cuts, len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def unclosed(text: str) -> int:
    """How many more brackets open than close."""
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))
