"""The core rules that touch criticals, whichever system is in use."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from critprint import limits
from critprint.model.attack import (
    Attack,
    CreatureSize,
    CriticalEffect,
    DamageType,
    Extra,
    widened_threat,
)
from critprint.model.dice import Dice
from critprint.model.fields import Bonus, Count, Rule, Words
from critprint.model.stances import Stances
from critprint.model.templates import Templates

Percent = Annotated[int, Meta(ge=0, le=100)]


class Burst(Rule, frozen=True):
    """A weapon quality that adds dice to a critical hit."""

    die: Annotated[int, Meta(ge=1, le=limits.SIDES)]
    energy: str


class OnCritical(Rule, frozen=True):
    """What a feat or a weapon quality adds to a critical hit."""

    effect: Words
    save: Literal["", "Fortitude", "Reflex", "Will"] = ""
    dc: Bonus | None = None
    if_saved: str = ""
    types: tuple[DamageType, ...] = ()  # the weapon must deal one of these


class Traits(Rule, frozen=True):
    """What a creature type, a subtype or a defensive ability grants."""

    immune: tuple[Words, ...] = ()
    fortification: Percent = 0
    unflankable: bool = False


class SwarmResistance(Rule, frozen=True):
    """What a swarm takes from weapons. Like damage reduction, it is told and never subtracted."""

    sizes: tuple[CreatureSize, ...]  # of the creatures in the swarm
    takes: Words  # it completes "The swarm takes ..."
    types: tuple[DamageType, ...]  # the damage that it holds against

    def holds_against(self, attack: Attack, damage_types: Sequence[str]) -> bool:
        """Whether the swarm resists an attack. It resists no spell and no splash weapon.

        The first of `damage_types` is the one in use. If none is known, the swarm resists.
        """
        if attack.kind == "magic" or attack.is_splash:
            return False
        return not damage_types or damage_types[0] in self.types


class CoreRules(Rule, frozen=True, dict=True):
    """The rules that hold in every system. `core.toml` explains each field."""

    critical_focus: Bonus
    keen_factor: Count
    spellstrike_multiplier: Count
    burst_dice: Count
    fortification: dict[Words, Percent]
    bursts: dict[Words, Burst]
    traits: dict[Words, Traits]
    immunities: dict[Words, tuple[Words, ...]]  # each with the other ways to write it
    covers: dict[Words, tuple[Words, ...]]  # the words of an entry that an immunity cancels
    too_small_to_move: Count
    drain_multiplier: Count
    critical_feat_dc: Bonus
    critical_mastery: Count
    critical_feats: dict[Words, OnCritical]
    critical_qualities: dict[Words, OnCritical]
    swarms: dict[Words, SwarmResistance]
    stances: Stances  # these two are from files of their own
    templates: Templates

    def with_critical_effects(self, attack: Attack, feats: Collection[str]) -> Attack:
        """The attack with the effects of its wielder's critical feats and of its own qualities.

        The feats' names are in lower case.
        """
        feat_dc = None if attack.bab is None else self.critical_feat_dc + attack.bab
        effects = []
        for name, rule in self.critical_feats.items():
            if name.lower() not in feats:
                continue
            suits_weapon = not rule.types or not set(rule.types).isdisjoint(attack.types)
            if suits_weapon:
                dc = (rule.dc or feat_dc) if rule.save else None
                effects.append(CriticalEffect(name, rule.effect, rule.save, dc, rule.if_saved))
        for name, rule in self.critical_qualities.items():
            if attack.has_quality(name):
                dc = rule.dc if rule.save else None
                effects.append(
                    CriticalEffect(name, rule.effect, rule.save, dc, rule.if_saved, feat=False)
                )
        return replace(
            attack,
            critical_effects=tuple(effects),
            feats_at_once=self.critical_mastery if "critical mastery" in feats else 1,
        )

    def with_critical_dice(self, attack: Attack) -> Attack:
        """The attack with the dice that a critical hit adds.

        A weapon such as a flaming burst axe gets its burst dice, unless it lists its own. A spell
        by spellstrike gets its multiplier.
        """
        bursts = tuple(
            Extra(self.dice_of_burst(burst.die, attack.multiplier), burst.energy)
            for quality, burst in self.bursts.items()
            if attack.has_quality(quality)
        )
        extras = tuple(
            replace(extra, multiplier=self.spellstrike_multiplier) if extra.spellstrike else extra
            for extra in attack.extra
        )
        return replace(attack, on_critical=attack.on_critical or bursts, extra=extras)

    def dice_of_burst(self, sides: int, multiplier: int) -> Dice:
        """The dice that a burst adds to the critical hit of a weapon with this multiplier."""
        steps_above_normal = multiplier - 1
        return Dice(((self.burst_dice * steps_above_normal, sides),))

    def swarm_resistance(
        self, traits: Collection[str], size: CreatureSize
    ) -> SwarmResistance | None:
        """What a creature of this size takes from weapons, if its traits make it a swarm."""
        if "swarm" not in traits:
            return None
        return next((rule for rule in self.swarms.values() if size in rule.sizes), None)

    def cancelled_by(self, immunities: Iterable[str]) -> list[str]:
        """The conditions and other effects that these immunities cancel: fear cancels 'shaken'."""
        return [word for name in immunities for word in self.covers.get(name, (name,))]

    def keen_threat(self, threat: int) -> int:
        """Where a threat range starts once keen or Improved Critical has widened it."""
        return widened_threat(threat, self.keen_factor)

    def immunities_in(self, text: str) -> set[str]:
        """The immunities that are named in a list such as 'mind-affecting effects, stunning'."""
        found = self._immunity_pattern.findall(_lower_without_hyphens(text))
        return {name for wording in found for name in self._immunities_by_wording.get(wording, ())}

    @cached_property
    def trait_names(self) -> set[str]:
        """The names of the traits, in lower case."""
        return {name.lower() for name in self.traits}

    @cached_property
    def _immunities_by_wording(self) -> dict[str, list[str]]:
        """The immunities that each way of writing one stands for."""
        names: dict[str, list[str]] = {}
        for name, other_wordings in self.immunities.items():
            # 'paralyze' and 'mindaffecting' need no listing.
            stems = (name.removesuffix("d"), name.removesuffix("ed"), name.replace("-", ""))
            for wording in {name, *stems, *other_wordings}:
                names.setdefault(_lower_without_hyphens(wording), []).append(name)
        return names

    @cached_property
    def _immunity_pattern(self) -> re.Pattern[str]:
        """A pattern for any immunity.

        It tries the longest wording first, as 'physical ability damage' is not all 'ability
        damage'.
        """
        wordings = sorted(self._immunities_by_wording, key=len, reverse=True)
        return re.compile(rf"\b({'|'.join(map(re.escape, wordings))})s?\b")


def _lower_without_hyphens(text: str) -> str:
    return text.lower().replace("-", " ")
