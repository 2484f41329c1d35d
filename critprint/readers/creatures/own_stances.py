"""The stances that a creature has of its own: from its rows, its feats and its special attacks."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from critprint.model.attack import Attack, Stance
from critprint.model.creature import Creature
from critprint.model.stances import Stances
from critprint.readers.creatures import rows
from critprint.readers.creatures.profile import Profile
from critprint.readers.grid.records import Record, Remark
from critprint.readers.notation.stances import special_attack_stance
from critprint.readers.notation.wielder import Wielder


def with_own_stances(
    creature: Creature, attack_rows: Sequence[Record | None], wielder: Wielder, profile: Profile
) -> Creature:
    """The creature with the stances that its rows list or, if they list none, its feats give."""
    stances = wielder.core.stances
    creature = _with_special_attacks(creature, stances)
    is_listed = any(row["stances"] or row["routines"] for row in profile.rows)
    mythic = _mythic_stances(wielder)
    ordinary_feats = wielder.feats - wielder.mythic_feats
    attacks = []
    for place, row in enumerate(attack_rows):
        of_feats = stances.of_feats(ordinary_feats, creature, place)
        attack = creature.attacks[place]
        if row and is_listed:
            attack = rows.with_stances(creature, place, row, stances, mythic)
        else:
            attack = replace(attack, stances=of_feats + attack.stances)
            if row:
                chosen = [stance.known_name for stance in of_feats if not stance.spares]
                row.implied.setdefault("stances", []).extend(chosen)
        # Furious Focus is no choice: it always goes with Power Attack.
        always = [stance for stance in attack.stances + of_feats if stance.spares]
        attacks.append(attack.in_stances(always))
    creature = replace(creature, attacks=tuple(attacks))

    for name in mythic:
        if not _is_used(name, attacks):
            profile.doubts.append(
                f"Mythic {name} was left out, as it needs its figures. "
                "Type its change to hit and to damage after its name, wherever you give the stance."
            )
    if is_listed:
        creature = _with_unused_stances(creature, attack_rows, stances, mythic, profile)
    return creature


def _mythic_stances(wielder: Wielder) -> list[str]:
    """The known stances that the creature has as mythic feats, whose figures it must give."""
    if not wielder.mythic_feats:
        return []
    return [name for name in wielder.core.stances.known if name.lower() in wielder.mythic_feats]


def _with_unused_stances(
    creature: Creature,
    attack_rows: Sequence[Record | None],
    stances: Stances,
    mythic: Container[str],
    profile: Profile,
) -> Creature:
    """The creature with each listed stance that suits no weapon, if it changes ability scores.

    Any other such stance gives a doubt.
    """
    for name, place in _asked_for(attack_rows, stances).items():
        if name in mythic or _is_used(name, creature.attacks):
            continue
        rule = stances.known.get(name)
        if rule and rule.abilities and rule.suits(creature):
            # Rage does nothing for a crossbow, but it still changes whoever holds one.
            creature = _with_stance(creature, place, Stance(name, type=rule.type, rule_name=name))
        else:
            _doubt_unsuited(name, attack_rows[place], profile)
    return creature


def _with_stance(creature: Creature, place: int, stance: Stance) -> Creature:
    """The creature with one more stance for its attack at `place`."""
    attack = creature.attacks[place]
    return creature.with_attack(place, replace(attack, stances=(*attack.stances, stance)))


def _doubt_unsuited(stance_name: str, row: Record | None, profile: Profile) -> None:
    doubt = (
        f"{stance_name} does not work with the weapon in its row, and was left out. "
        "Check the row's kind and hands, or give the stance its figures."
    )
    profile.doubts.append(doubt)
    if row:
        row.remarks.append(Remark("stances", doubt))


def _with_special_attacks(creature: Creature, stances: Stances) -> Creature:
    """The creature with each smite and challenge whose figures its special attacks give."""
    for asked in filter(None, map(special_attack_stance, creature.special_attacks)):
        for place, attack in enumerate(creature.attacks):
            stance = stances.stance_for(asked, creature, place)
            if stance and not attack.stance_known_as(stance.name):
                creature = _with_stance(creature, place, stance)
    return creature


def _asked_for(attack_rows: Sequence[Record | None], stances: Stances) -> dict[str, int]:
    """Each stance that the rows list, with the place of the first attack that lists it."""
    places: dict[str, int] = {}
    for place, row in enumerate(attack_rows):
        if row and "stances" not in row.already_reported:
            for asked in rows.asked_stances(row):
                places.setdefault(stances.name_of(asked.name), place)
    return places


def _is_used(name: str, attacks: Sequence[Attack]) -> bool:
    """Whether any attack has a stance. One that was copied down the rows need not suit all."""
    return any(attack.stance_known_as(name) for attack in attacks)
