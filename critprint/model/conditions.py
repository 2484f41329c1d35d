"""The conditions that entries name."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from critprint.model.fields import Rule, Words


class Condition(Rule, frozen=True):
    name: Words
    rules: Annotated[tuple[Words, ...], Meta(min_length=1)]
    also: tuple[Words, ...] = ()
    track: str = "Rounds left"
    icon: str = ""

    @property
    def text(self) -> str:
        return " ".join(self.rules)


class Conditions(Rule, frozen=True, dict=True):
    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1)]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds the conditions in a text. Its one group is the whole match."""
        words = {word for each in self.conditions for word in (each.name, *each.also)}
        longest_first = sorted(words, key=lambda word: (-len(word), word))
        return re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})\b", re.IGNORECASE)

    def with_icons_of(self, usual: "Conditions") -> "Conditions":
        """For a house file that names no icons."""
        icons = {each.name.casefold(): each.icon for each in usual.conditions}
        filled = (
            replace(it, icon=it.icon or icons.get(it.name.casefold(), "")) for it in self.conditions
        )
        return replace(self, conditions=tuple(filled))

    def by_ref(self) -> Iterator[tuple[str, Condition]]:
        for number, condition in enumerate(self.conditions, start=1):
            yield f"N{number:02}", condition
