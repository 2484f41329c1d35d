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
    """The creature with the stances that its rows list or, if they list none, its feats give.

    `attack_rows` has the row of each attack, or None. A smite or a challenge is added either way. A
    mythic feat with no figures is left out, and `profile` gets a warning.
    """
    stance_rules = wielder.core.stances
    creature = _with_smites_and_challenges(creature, stance_rules)
    rows_list_stances = any(row["stances"] or row["routines"] for row in profile.rows)
    mythic_names = _mythic_stances(wielder)
    ordinary_feats = wielder.feats - wielder.mythic_feats
    attacks = []
    for attack_index, row in enumerate(attack_rows):
        of_feats = stance_rules.of_feats(ordinary_feats, creature, attack_index)
        attack = creature.attacks[attack_index]
        if row and rows_list_stances:
            attack = rows.with_stances(creature, attack_index, row, stance_rules, mythic_names)
        else:
            attack = replace(attack, stances=of_feats + attack.stances)
            if row:
                chosen = [stance.known_name for stance in of_feats if not stance.spares]
                row.implied.setdefault("stances", []).extend(chosen)
        # Furious Focus is no choice: it always goes with Power Attack.
        always = [stance for stance in attack.stances + of_feats if stance.spares]
        attacks.append(attack.in_stances(always))
    creature = replace(creature, attacks=tuple(attacks))

    for name in mythic_names:
        if not _is_used(name, attacks):
            profile.doubts.append(
                f"Mythic {name} was left out, as it needs its figures. "
                "Type its change to hit and to damage after its name, wherever you give the stance."
            )
    if rows_list_stances:
        creature = _with_unsuited_stances(
            creature, attack_rows, stance_rules, mythic_names, profile
        )
    return creature


def _mythic_stances(wielder: Wielder) -> list[str]:
    """The names of the stances, such as Power Attack, that the creature has as mythic feats."""
    if not wielder.mythic_feats:
        return []
    return [name for name in wielder.core.stances.known if name.lower() in wielder.mythic_feats]


def _with_unsuited_stances(
    creature: Creature,
    attack_rows: Sequence[Record | None],
    stance_rules: Stances,
    mythic_names: Container[str],
    profile: Profile,
) -> Creature:
    """The creature with each listed stance that suits no weapon, if it changes ability scores.

    Any other such stance is left out, and `profile` gets a warning. Those in `mythic_names` are
    passed over.
    """
    for name, attack_index in _first_attack_listing_each(attack_rows, stance_rules).items():
        if name in mythic_names or _is_used(name, creature.attacks):
            continue
        rule = stance_rules.known.get(name)
        if rule and rule.abilities and rule.suits(creature):
            # Rage does nothing for a crossbow, but it still changes whoever holds one.
            creature = _with_stance(
                creature, attack_index, Stance(name, type=rule.type, rule_name=name)
            )
        else:
            _warn_of_unsuited(name, attack_rows[attack_index], profile)
    return creature


def _with_stance(creature: Creature, attack_index: int, stance: Stance) -> Creature:
    """The creature with one more stance for one of its attacks."""
    attack = creature.attacks[attack_index]
    return creature.with_attack(attack_index, replace(attack, stances=(*attack.stances, stance)))


def _warn_of_unsuited(stance_name: str, row: Record | None, profile: Profile) -> None:
    doubt = (
        f"{stance_name} does not work with the weapon in its row, and was left out. "
        "Check the row's kind and hands, or give the stance its figures."
    )
    profile.doubts.append(doubt)
    if row:
        row.remarks.append(Remark("stances", doubt))


def _with_smites_and_challenges(creature: Creature, stance_rules: Stances) -> Creature:
    """The creature with each smite and challenge whose figures its special attacks give."""
    for asked in filter(None, map(special_attack_stance, creature.special_attacks)):
        for attack_index, attack in enumerate(creature.attacks):
            stance = stance_rules.stance_for(asked, creature, attack_index)
            if stance and not attack.stance_known_as(stance.name):
                creature = _with_stance(creature, attack_index, stance)
    return creature


def _first_attack_listing_each(
    attack_rows: Sequence[Record | None], stance_rules: Stances
) -> dict[str, int]:
    """The name of each stance that the rows list, with the index of the first attack to list it."""
    first_indexes: dict[str, int] = {}
    for attack_index, row in enumerate(attack_rows):
        if row and "stances" not in row.already_reported:
            for asked in rows.asked_stances(row):
                first_indexes.setdefault(stance_rules.name_of(asked.name), attack_index)
    return first_indexes


def _is_used(stance_name: str, attacks: Sequence[Attack]) -> bool:
    """Whether any attack has this stance. One that was copied down the rows need not suit all."""
    return any(attack.stance_known_as(stance_name) for attack in attacks)
