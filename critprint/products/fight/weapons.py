"""How a creature's weapons are named in print, and which of them attack together."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar

from critprint.model.attack import Attack
from critprint.model.creature import Creature
from critprint.model.words import listed, signed
from critprint.products.widgets import Note, unbreakable
from critprint.rules.nonlethal import is_nonlethal

_COUNT_OR_BONUS = re.compile(r"^(?:\+?[0-9]+ )+")  # the "2 +1 " of "2 +1 daggers"

T = TypeVar("T")


class ListedWeapon(NamedTuple):
    """A weapon as it stands in the list of a creature's attacks."""

    joiner: Literal["", "and", "or"]  # "or" starts another full attack, and "and" goes on with one
    attack: Attack
    qualifiers: list[str]  # "off hand", "nonlethal"

    @property
    def prefix(self) -> str:
        """The joiner and a space, to stand before the weapon's name. The first weapon has none."""
        return f"{self.joiner} " if self.joiner else ""


def _full_attacks(creature: Creature) -> list[list[Attack]]:
    """Each group of a creature's weapons that attack together, such as a bite and claws.

    A weapon that is in no group is one by itself.
    """
    grouped = {place for places in creature.full_attacks for place in places}
    alone = [(place,) for place in range(len(creature.attacks)) if place not in grouped]
    choices = sorted([*creature.full_attacks, *alone], key=min)
    return [[creature.attacks[place] for place in places] for places in choices]


def in_order(creature: Creature) -> Iterator[ListedWeapon]:
    """A creature's weapons as a stat block lists them, joined by 'and' and 'or'."""
    for number, (first, *others) in enumerate(_full_attacks(creature)):
        yield ListedWeapon("or" if number > 0 else "", first, _qualifiers(first, creature))
        for attack in others:
            yield ListedWeapon("and", attack, _qualifiers(attack, creature))


def full_attack_notes(creature: Creature) -> list[Note]:
    """A note such as 'Attack with rapier and dagger; or with bow.', if any weapons go together."""
    choices = _full_attacks(creature)
    if all(len(together) == 1 for together in choices):
        return []
    names = (_short_names(together, creature) for together in choices)
    return [Note("Full attack", f"Attack with {'; or with '.join(names)}.")]


def to_hit_text(attack: Attack) -> str:
    """The bonuses of a weapon's full attack: '+12/+7', or '3 at +9' for two hasted claws."""
    bonuses = [attack.bonuses[place - 1] for place in attack.swings]
    if attack.count == 1:
        return "/".join(map(signed, bonuses))
    counts = Counter(bonuses).items()
    return "\n".join(unbreakable(f"{count} at {signed(bonus)}") for bonus, count in counts)


def with_weapons(creature: Creature, facts_of: Callable[[Attack], Iterable[T]]) -> dict[T, str]:
    """Each fact that `facts_of` gives for a creature's attacks, with the weapons that it holds for.

    Those are named in words, such as 'bite and claws', or are "" if it holds for every weapon.
    """
    attacks_by_fact: dict[T, list[Attack]] = {}
    for attack in creature.attacks:
        for fact in dict.fromkeys(facts_of(attack)):
            attacks_by_fact.setdefault(fact, []).append(attack)
    return {
        fact: "" if len(attacks) == len(creature.attacks) else _short_names(attacks, creature)
        for fact, attacks in attacks_by_fact.items()
    }


def _qualifiers(attack: Attack, creature: Creature) -> list[str]:
    """What a weapon's name does not say of it, such as 'off hand' or 'nonlethal'."""
    qualifiers = []
    if _is_unstated_off_hand(attack):
        qualifiers.append("off hand")
    namesakes = [other for other in creature.attacks if other.name == attack.name]
    if any(other.types != attack.types for other in namesakes):  # a double weapon's ends
        qualifiers.append("/".join(attack.types))
    if is_nonlethal(attack) and "nonlethal" not in attack.damage_label:
        qualifiers.append("nonlethal")
    return qualifiers


def _is_unstated_off_hand(attack: Attack) -> bool:
    """Whether a weapon is in the off hand and its name does not say so.

    A natural attack never is.
    """
    return attack.hands == "off" and attack.kind != "natural" and not attack.has_quality("off hand")


def _short_names(attacks: Sequence[Attack], creature: Creature) -> str:
    """Some of a creature's weapons in brief: 'claws and longbow' for '2 claws' and '+1 longbow'."""
    others = [other for other in creature.attacks if other not in attacks]
    return listed([*dict.fromkeys(_short_name(attack, others) for attack in attacks)])


def _short_name(attack: Attack, others: Iterable[Attack]) -> str:
    """The shortest name that tells a weapon from the others: 'bite', '+1 bow' or 'bite at +17'."""
    alike = [other for other in others if _bare_name(other) == _bare_name(attack)]
    if not alike:
        return _bare_name(attack)
    if all(other.name != attack.name for other in alike):
        return attack.name
    return f"{_bare_name(attack)} at {signed(attack.bonuses[0])}"


def _bare_name(attack: Attack) -> str:
    """A weapon's name without its count or its enhancement bonus: 'daggers' for '2 +1 daggers'.

    One in the off hand starts with 'off-hand'.
    """
    name = _COUNT_OR_BONUS.sub("", attack.name) or "attack"
    return f"off-hand {name}" if _is_unstated_off_hand(attack) else name
