"""The conditions that entries name."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count, groupby
from operator import itemgetter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from critprint.model.effects import ConditionFinder
from critprint.model.fields import Rule, Words
from critprint.model.table import Entry


class SystemRule(Rule, frozen=True):
    """A rule that holds only in some systems, which are named by their titles."""

    only: Annotated[tuple[Words, ...], Meta(min_length=1)]
    text: Words


class Condition(Rule, frozen=True):
    name: Words
    rules: Annotated[tuple[Words | SystemRule, ...], Meta(min_length=1)]
    also: tuple[Words, ...] = ()
    track: str = "Rounds left"
    icon: str = ""

    @property
    def lines(self) -> list[str]:
        """The condition's rules. A rule of only some systems starts with their titles."""
        return [
            rule if isinstance(rule, str) else f"{', '.join(rule.only)}: {rule.text}"
            for rule in self.rules
        ]

    @property
    def text(self) -> str:
        return " ".join(self.lines)

    @property
    def systems(self) -> list[str]:
        """The titles of the systems that have a rule of their own for this condition."""
        titles: list[str] = []
        for rule in self.rules:
            if isinstance(rule, SystemRule):
                titles += rule.only
        return titles

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.also)

    def in_system(self, system_name: str) -> "Condition":
        """The condition with only the rules that hold in one system, named in lower case."""
        rules = []
        for rule in self.rules:
            if isinstance(rule, str):
                rules.append(rule)
            elif system_name in map(str.lower, rule.only):
                rules.append(rule.text)
        return replace(self, rules=tuple(rules))


class Conditions(Rule, frozen=True, dict=True):
    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1)]
    unused_numbers: tuple[int, ...] = ()  # those of the cards that a group has removed

    @cached_property
    def _finder(self) -> ConditionFinder:
        return ConditionFinder(
            spelling for condition in self.conditions for spelling in condition.spellings
        )

    def in_system(self, system_name: str) -> "Conditions":
        """The conditions, each with only the rules that hold in one system, such as 'severity'."""
        return replace(
            self,
            conditions=tuple(condition.in_system(system_name) for condition in self.conditions),
        )

    def marked(self, text: str) -> list[tuple[str, bool]]:
        """A text cut into parts, each paired with whether it is the name of a condition."""
        return self._finder.marked(text)

    def keywords(self, entry: Entry) -> list[tuple[str, bool]]:
        """A row's or a panel's text in parts, each paired with whether it prints in bold.

        The keyword of each stock phrase from `phrases.toml` is bold. So is the name of a condition
        in any other clause, which may be a group's own condition.
        """
        parts: list[tuple[str, bool]] = []
        for text, role in entry.mechanics.pieces:
            if role == "other":
                parts += self.marked(text)
            else:
                parts.append((text, role == "keyword"))
        runs = groupby(parts, key=itemgetter(1))
        return [("".join(text for text, _ in run), bold) for bold, run in runs]

    def named_by(self, entries: Iterable[Entry]) -> list[Condition]:
        """The conditions whose names print in bold in any of these rows or panels."""
        bold_words: set[str] = set()
        for entry in entries:
            bold_words.update(text.casefold() for text, bold in self.keywords(entry) if bold)
        return [
            condition
            for condition in self.conditions
            if not bold_words.isdisjoint(map(str.casefold, condition.spellings))
        ]

    def needed_for(self, entries: Iterable[Entry]) -> list[Condition]:
        """The conditions that the entries name, and any that those conditions name in turn."""
        needed = self.named_by(entries)
        for condition in needed:  # the list grows, so the loop reaches the additions too
            named = self.named_by([Entry("", condition.text)])
            needed += [other for other in named if other not in needed]
        return needed

    def with_icons_of(self, built_in: "Conditions") -> "Conditions":
        """These conditions, with the built-in icon wherever a house file names none."""
        icons = {condition.name.casefold(): condition.icon for condition in built_in.conditions}
        filled = (
            replace(condition, icon=condition.icon or icons.get(condition.name.casefold(), ""))
            for condition in self.conditions
        )
        return replace(self, conditions=tuple(filled))

    def by_ref(self) -> Iterator[tuple[str, Condition]]:
        """Each condition after the code on its card, such as N07. Removed cards leave gaps."""
        numbers = (number for number in count(1) if number not in self.unused_numbers)
        for number, condition in zip(numbers, self.conditions, strict=False):
            yield f"N{number:02}", condition
