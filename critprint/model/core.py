"""The core rules that touch criticals, whichever system is in use."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from critprint import limits
from critprint.model.attack import Attack, Extra
from critprint.model.dice import Dice
from critprint.model.fields import Bonus, Count, Rule, Words

Percent = Annotated[int, Meta(ge=0, le=100)]


class Burst(Rule, frozen=True):
    """A weapon quality that adds one die for each step of the multiplier above x1."""

    die: Annotated[int, Meta(ge=1, le=limits.SIDES)]
    energy: str


class Traits(Rule, frozen=True):
    """What a creature type, a subtype or a defensive ability grants."""

    immune: tuple[Words, ...] = ()
    fortification: Percent = 0


class CoreRules(Rule, frozen=True, dict=True):
    critical_focus: Bonus
    keen_factor: Count
    spellstrike_multiplier: Count
    fortification: dict[Words, Percent]
    bursts: dict[Words, Burst]
    traits: dict[Words, Traits]
    immunities: dict[Words, tuple[Words, ...]]  # each with the other ways to write it
    covers: dict[Words, tuple[Words, ...]]  # the words of an entry that an immunity cancels

    def with_critical_dice(self, attack: Attack) -> Attack:
        """`attack` with what a critical adds: a burst (unless it gives its own) and a spell."""
        bursts = tuple(
            Extra(Dice(((attack.multiplier - 1, burst.die),)), burst.energy)
            for quality, burst in self.bursts.items()
            if attack.has_quality(quality)
        )
        extra = tuple(
            replace(it, multiplier=self.spellstrike_multiplier) if it.spellstrike else it
            for it in attack.extra
        )
        return replace(attack, on_critical=attack.on_critical or bursts, extra=extra)

    def cancelled_by(self, immunities: Iterable[str]) -> list[str]:
        return [word for name in immunities for word in self.covers.get(name, (name,))]

    def keen_threat(self, threat: int) -> int:
        """Where a threat range starts once keen or Improved Critical has widened it."""
        return max(2, 21 - (21 - threat) * self.keen_factor)

    def immunities_in(self, text: str) -> set[str]:
        """Those that a list such as 'mind-affecting effects, stunning' names."""
        found = self._any_wording.findall(_plain(text))
        return {name for wording in found for name in self._by_wording.get(wording, ())}

    @cached_property
    def _by_wording(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name, others in self.immunities.items():
            for wording in (name, *others):
                names.setdefault(_plain(wording), []).append(name)
        return names

    @cached_property
    def _any_wording(self) -> re.Pattern[str]:
        """The longest first, as 'physical ability damage' is not all 'ability damage'."""
        wordings = sorted(self._by_wording, key=len, reverse=True)
        return re.compile(rf"\b({'|'.join(map(re.escape, wordings))})s?\b")


def _plain(text: str) -> str:
    return text.lower().replace("-", " ")
