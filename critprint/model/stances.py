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
        """The creature under these stances and routines. Give them all at once."""
        changes = [self._change(stance) for stance in _spelled_out(asked, creature.attacks)]
        changes.sort(key=lambda change: change.hit is not None)  # typed figures come last, and win
        return apply_changes(creature, changes, self) if changes else creature

    def stance_for(self, asked: Asked, creature: Creature, place: int) -> Stance | None:
        """What a stance comes to for the creature's attack at `place`, if it can apply."""
        return stance_for(self._change(asked), creature, place, self)

    def listed_in_row(self, asked: Asked, creature: Creature, place: int) -> Stance | None:
        """A stance from an attack's own row. It keeps its name and figures as they were typed."""
        stance = self.stance_for(asked, creature, place)
        if asked.hit is None:
            return stance
        known_name = self.name_of(asked.name)
        stance = stance or Stance(known_name, asked.hit, asked.damage or 0)
        is_the_known_name = stance_key(asked.name) == stance_key(known_name)
        name = known_name if is_the_known_name else asked.name
        return replace(stance, name=name, rule_name=known_name if known_name in self.known else "")

    def check(self, asked: Iterable[str | Asked], attacks: Collection[Attack]) -> None:
        """Raise a MissingFigureError for a stance that is neither known nor on these attacks."""
        own = [stance.name for attack in attacks for stance in attack.stances + attack.active]
        own += [routine.name for attack in attacks for routine in attack.routines]
        usable = {*map(stance_key, own), *self._names}
        for stance in _spelled_out(asked, attacks):
            if stance.hit is None and stance_key(stance.name) not in usable:
                hint = suggest(stance.name, dict.fromkeys([*own, *self.known]))
                hint += f" Or give its change to hit and to damage: {stance.name} +2/+3."
                raise MissingFigureError(f"{quote(stance.name)} is not a known stance", hint)

    def offered(self, creature: Creature, place: int) -> tuple[Stance, ...]:
        """An attack's own stances, and then each known one that it could still take."""
        attack = creature.attacks[place]
        others = [name for name in self.known if not attack.stance_known_as(name)]
        return (*attack.stances, *self._usable(others, creature, place))

    def of_feats(
        self, feats: Collection[str], creature: Creature, place: int
    ) -> tuple[Stance, ...]:
        """The stances that a creature's feats give an attack. The feats' names are in lower case.

        Of several of one type, such as the Vital Strikes, it has only the last.
        """
        names = [name for feat, name in self._by_feat.items() if feat in feats]
        if creature.defenses.cr:  # a foe's CR says too little of its caster level
            names = [name for name in names if not self.known[name].levels]
        by_type = {
            stance.type or stance.name: stance
            for stance in self._usable(names, creature, place)
            if not _is_worked_in(stance, creature.attacks[place])
        }
        return tuple(by_type.values())

    def name_of(self, spelling: str) -> str:
        """The rulebook's name, where the stance is a known one."""
        return self._names.get(stance_key(spelling), spelling)

    def rule_of(self, stance: Stance) -> ChangeRule | None:
        """The rule that a stance was worked out from. A player's own stance has none."""
        return self.known.get(stance.known_name)

    def _change(self, asked: Asked) -> Change:
        name = self.name_of(asked.name)
        return Change(name, self.known.get(name), asked.hit, asked.damage)

    def _usable(self, names: Iterable[str], creature: Creature, place: int) -> Iterator[Stance]:
        """The named stances that suit the attack at `place`, and whose figures are known."""
        for name in names:
            with suppress(MissingFigureError):
                stance = self.stance_for(Asked(name), creature, place)
                if stance:
                    yield stance

    @cached_property
    def _by_feat(self) -> dict[str, str]:
        """The name of each stance that is a feat, by that name in lower case."""
        return {name.lower(): name for name, rule in self.known.items() if rule.feat}

    @cached_property
    def _names(self) -> dict[str, str]:
        """The rulebook's name for the key of each spelling."""
        return {
            stance_key(spelling): name
            for name, rule in self.known.items()
            for spelling in (name, *rule.also)
        }


def _spelled_out(asked: Iterable[str | Asked], attacks: Iterable[Attack]) -> list[Asked]:
    """The stances that were asked for, with each routine replaced by its stances."""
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


def _is_worked_in(stance: Stance, attack: Attack) -> bool:
    """Whether a stat block's figures already count a feat.

    It shows in 'bow +9/+9/+4' and in 'axe (Power Attack)'.
    """
    repeats_a_bonus = len(attack.bonuses) > len(set(attack.bonuses))
    return attack.has_quality(stance.name) or (repeats_a_bonus and stance.attacks > 0)
