"""The stances that are known by name, and which of them a creature can take with an attack."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from critprint.errors import quote, suggest
from critprint.model.attack import Attack, Stance, stance_key
from critprint.model.changes import (
    Change,
    ChangeRule,
    ChangeTables,
    MissingFigureError,
    apply_changes,
    stance_for,
)
from critprint.model.creature import Creature
from critprint.model.fields import Count, Words


class Asked(NamedTuple):
    """A stance as someone names it, with any figures that they typed."""

    name: str
    hit: int | None = None
    damage: int | None = None


class Stances(ChangeTables, frozen=True, dict=True):
    """The stances that are known by name, from `stances.toml`."""

    least_secondary_penalty: Count
    known: dict[Words, ChangeRule]

    def changed(self, creature: Creature, asked: Iterable[str | Asked]) -> Creature:
        """The creature with these stances worked into its attacks and defenses.

        The name of one of its routines, such as Volley, stands for that routine's stances. Give
        them all at once, so that bonuses of one type are not stacked.
        """
        changes = [
            self._with_its_rule(stance)
            for stance in _with_routines_expanded(asked, creature.attacks)
        ]
        changes.sort(key=lambda change: change.hit is not None)  # typed figures come last, and win
        return apply_changes(creature, changes, self) if changes else creature

    def stance_for(self, asked: Asked, creature: Creature, attack_index: int) -> Stance | None:
        """A stance with its figures for one of a creature's attacks, or None if it cannot apply."""
        return stance_for(self._with_its_rule(asked), creature, attack_index, self)

    def listed_in_row(self, asked: Asked, creature: Creature, attack_index: int) -> Stance | None:
        """A stance that a party's spreadsheet lists beside an attack, worked out for that attack.

        With typed figures, as in 'Favored Enemy (giants) +4/+4', it keeps those and its name, even
        if its rule does not fit. With none, it is None if it cannot apply.
        """
        stance = self.stance_for(asked, creature, attack_index)
        if asked.hit is None:
            return stance
        known_name = self.name_of(asked.name)
        stance = stance or Stance(known_name, asked.hit, asked.damage or 0)
        is_the_known_name = stance_key(asked.name) == stance_key(known_name)
        name = known_name if is_the_known_name else asked.name
        return replace(stance, name=name, rule_name=known_name if known_name in self.known else "")

    def check(self, asked: Iterable[str | Asked], attacks: Collection[Attack]) -> None:
        """Raise a MissingFigureError for a stance that was asked for and cannot be worked out.

        Such a stance has no typed figures, and is neither known by name nor listed by any of
        `attacks`.
        """
        names_on_attacks = [
            stance.name for attack in attacks for stance in attack.stances + attack.active
        ]
        names_on_attacks += [routine.name for attack in attacks for routine in attack.routines]
        usable = {*map(stance_key, names_on_attacks), *self._names_by_key}
        for stance in _with_routines_expanded(asked, attacks):
            if stance.hit is None and stance_key(stance.name) not in usable:
                hint = suggest(stance.name, dict.fromkeys([*names_on_attacks, *self.known]))
                hint += f" Or give its change to hit and to damage: {stance.name} +2/+3."
                raise MissingFigureError(f"{quote(stance.name)} is not a known stance", hint)

    def offered(self, creature: Creature, attack_index: int) -> tuple[Stance, ...]:
        """The stances that one attack lists, and then each other known one that it could take."""
        attack = creature.attacks[attack_index]
        others = [name for name in self.known if not attack.stance_known_as(name)]
        return (*attack.stances, *self._usable_stances(others, creature, attack_index))

    def of_feats(
        self, feats: Collection[str], creature: Creature, attack_index: int
    ) -> tuple[Stance, ...]:
        """The stances, such as Power Attack, that these feats give one of a creature's attacks.

        The feats' names are in lower case. A feat that the attack's figures already count is left
        out. Of several of one type, such as the Vital Strikes, it has only the last.
        """
        names = [name for feat, name in self._names_by_feat.items() if feat in feats]
        if creature.defenses.cr:  # a foe's CR says too little of its caster level
            names = [name for name in names if not self.known[name].levels]
        by_type = {
            stance.type or stance.name: stance
            for stance in self._usable_stances(names, creature, attack_index)
            if not _is_already_counted(stance, creature.attacks[attack_index])
        }
        return tuple(by_type.values())

    def name_of(self, spelling: str) -> str:
        """The rulebook's name for a stance: 'Haste' for 'hasted'. An unknown one is unchanged."""
        return self._names_by_key.get(stance_key(spelling), spelling)

    def rule_of(self, stance: Stance) -> ChangeRule | None:
        """The rule that a stance was worked out from. A player's own stance has none."""
        return self.known.get(stance.known_name)

    def _with_its_rule(self, asked: Asked) -> Change:
        """A stance that was asked for, with the rulebook's name and rule if it is a known one."""
        name = self.name_of(asked.name)
        return Change(name, self.known.get(name), asked.hit, asked.damage)

    def _usable_stances(
        self, names: Iterable[str], creature: Creature, attack_index: int
    ) -> Iterator[Stance]:
        """The named stances that suit one attack, but for any that need an unknown figure."""
        for name in names:
            with suppress(MissingFigureError):
                stance = self.stance_for(Asked(name), creature, attack_index)
                if stance:
                    yield stance

    @cached_property
    def _names_by_feat(self) -> dict[str, str]:
        """The name of each stance that is a feat, by that name in lower case."""
        return {name.lower(): name for name, rule in self.known.items() if rule.feat}

    @cached_property
    def _names_by_key(self) -> dict[str, str]:
        """The rulebook's name for each stance, by the `stance_key` of each of its spellings."""
        return {
            stance_key(spelling): name
            for name, rule in self.known.items()
            for spelling in (name, *rule.also)
        }


def _with_routines_expanded(asked: Iterable[str | Asked], attacks: Iterable[Attack]) -> list[Asked]:
    """The stances that were asked for, with each routine's name replaced by its stances.

    A routine is a player's name for a set of stances, such as Volley, and is found on `attacks`.
    """
    routines = {
        stance_key(routine.name): routine for attack in attacks for routine in attack.routines
    }
    stances: list[Asked] = []
    for named in asked:
        stance = Asked(named) if isinstance(named, str) else named
        routine = routines.get(stance_key(stance.name))
        if routine:
            stances += map(Asked, routine.stances)
        else:
            stances.append(stance)
    return stances


def _is_already_counted(stance: Stance, attack: Attack) -> bool:
    """Whether a stat block's figures for an attack already count a feat's stance.

    Rapid Shot shows in the repeated bonus of 'bow +9/+9/+4', and any feat may be named, as in 'axe
    (Power Attack)'.
    """
    repeats_a_bonus = len(attack.bonuses) > len(set(attack.bonuses))
    return attack.has_quality(stance.name) or (repeats_a_bonus and stance.attacks > 0)
