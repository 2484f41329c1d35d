"""The hand that each attack is made with, which decides Power Attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from critprint.model.attack import Attack, Hands
from critprint.model.stances import Stances
from critprint.model.weapons import GRIPS, Grip, named_grip
from critprint.readers.creatures.strength import (
    ability_use,
    damage_bonus,
    shows_share,
    unexplained_damage,
)
from critprint.readers.notation.attacks import OTHER_END
from critprint.readers.notation.wielder import Wielder
from critprint.readers.patterns import pattern

_SEVERAL = pattern(r"^[2-9]|^1[0-9d]|s$|x[2-9]$")  # '2 claws', '1d4 rays', 'hooves' or 'claw x2'
_GRIPS_BY_WORDS = {words: grip for grip, ways in GRIPS.items() for words in ways}


def take_grip(attack: Attack, *, in_column: bool) -> tuple[Attack, Grip | None]:
    """The attack without a note such as 'off hand', and the hand that was typed for it, or None.

    A hand in its name goes before a note. `in_column` says that its row's column for hands is
    filled in, and so `attack.hands` overrules both.
    """
    notes = (*attack.riders, attack.damage_label)
    noted_grip = next(filter(None, map(_grip_in, notes)), None)
    if noted_grip:
        attack = replace(
            attack,
            riders=tuple(rider for rider in attack.riders if not _grip_in(rider)),
            damage_label="" if _grip_in(attack.damage_label) else attack.damage_label,
        )
    if in_column:
        return attack, attack.hands
    return attack, named_grip(attack.name) or noted_grip


def with_hands(
    attacks: Sequence[Attack],
    grips: Sequence[Grip | None],
    full_attacks: Sequence[Sequence[int]],
    wielder: Wielder,
) -> list[Attack]:
    """The attacks, each with its hands (one, two or off) and its use of Strength and Dexterity.

    `grips` has the hand that was typed for each attack, if any. `full_attacks` has the indexes of
    the attacks that are made together.
    """
    held = [
        attack if grip in (None, "main") else replace(attack, hands=grip)
        for attack, grip in zip(attacks, grips, strict=True)
    ]
    _set_hands_of_weapons(held, grips, full_attacks, wielder)
    _set_hands_of_natural_attacks(held, grips, wielder)
    _set_ability_use(held, full_attacks, wielder)
    return held


def _set_hands_of_weapons(
    attacks: list[Attack],
    grips: Sequence[Grip | None],
    full_attacks: Sequence[Sequence[int]],
    wielder: Wielder,
) -> None:
    """Set, in place, the hands of each melee weapon, going by the rest of its full attack.

    `grips` has the hand that was typed for each attack, if any.
    """
    for together in full_attacks:
        indexes = [index for index in together if _is_melee_weapon(attacks[index], wielder)]
        weapons = [attacks[index] for index in indexes]
        for position, index in enumerate(indexes):
            attacks[index] = _in_hand(weapons, position, grips[index], wielder)


def _set_hands_of_natural_attacks(
    attacks: list[Attack], grips: Sequence[Grip | None], wielder: Wielder
) -> None:
    """Set, in place, each natural attack as primary ('one'), secondary ('off') or 'two'.

    'two' adds Strength as two hands do. A hand that was typed, in `grips`, is kept. An unknown
    attack whose damage has half of Strength is made secondary too.
    """
    melee = [attack for attack in attacks if attack.damage and _is_melee(attack)]
    for index, attack in enumerate(attacks):
        if attack.kind == "natural" and grips[index] in (None, "main"):
            hands = _natural_hands(attack, melee, wielder)
            is_overruled = hands == "off" and grips[index] == "main"
            attacks[index] = replace(attack, hands="one" if is_overruled else hands)
        elif _is_unknown_secondary(attack, wielder) and not grips[index]:
            attacks[index] = replace(attack, hands="off")


def _set_ability_use(
    attacks: list[Attack], full_attacks: Sequence[Sequence[int]], wielder: Wielder
) -> None:
    """Set, in place, each attack's use of Strength and Dexterity, now that its hands are known."""
    for first, *others in full_attacks:
        attacks[first] = replace(attacks[first], ability_use=ability_use(attacks[first], wielder))
        if not others:
            continue
        # What the first weapon adds for no listed reason, the others most likely add too.
        other_bonuses = unexplained_damage(attacks[first], wielder)
        for index in others:
            use = ability_use(attacks[index], wielder, other_bonuses)
            attacks[index] = replace(attacks[index], ability_use=use)


def _grip_in(note: str) -> Grip | None:
    """The hand that a note names, if it is only words such as '(off-hand)', or else None."""
    return _GRIPS_BY_WORDS.get(note.lower().strip("()[] ").replace("-", " "))


def _is_melee(attack: Attack) -> bool:
    """Whether an attack is made in melee with a weapon or the body, and is no spell."""
    return not attack.at_range and attack.kind != "magic"


def _is_melee_weapon(attack: Attack, wielder: Wielder) -> bool:
    """Whether an attack is made with a melee weapon.

    An unknown name may be a part of the body, unless its figures are those of a weapon.
    """
    return attack.kind == "melee" and bool(
        wielder.weapons.knows(attack.name)
        or wielder.weapons.is_iterative(attack.bonuses)
        or attack.enhancement
        or attack.is_only_masterwork
    )


def _is_unknown_secondary(attack: Attack, wielder: Wielder) -> bool:
    """Whether an attack that the weapon table lacks is secondary, as half of Strength shows."""
    is_unknown = (
        attack.kind == "melee" and not attack.touch and not _is_melee_weapon(attack, wielder)
    )
    return is_unknown and damage_bonus(attack) > 0 and _damage_fits_only("off", attack, wielder)


def _in_hand(
    weapons: Sequence[Attack], position: int, typed_grip: Grip | None, wielder: Wielder
) -> Attack:
    """The weapon at `position` among those of a full attack, with its hands set.

    Unless a hand was typed, it is in two if it needs them or its damage shows them. Otherwise the
    first is in one hand and the rest are off hand, where the end of a double weapon counts as
    light.
    """
    weapon = weapons[position]
    weapon_table = wielder.weapons
    ends = [other for other in weapons if weapon_table.same_weapon(weapon.name, other.name)]
    has_both_ends = any(other.name.endswith(OTHER_END) for other in weapons)
    is_double = len(ends) > 1 and (has_both_ends or weapon_table.is_among("double", weapon.name))
    if typed_grip not in (None, "main") or weapon.has_quality("flurry"):
        hands = weapon.hands
    elif not is_double and (weapon.hands == "two" or _is_in_both_hands(weapon, wielder)):
        hands = "two"
    elif position > 0 and typed_grip is None:
        hands = "off"
    else:
        hands = "one"
    return replace(weapon, hands=hands, light=weapon.light or (is_double and hands == "off"))


def _is_in_both_hands(weapon: Attack, wielder: Wielder) -> bool:
    """Whether a one-handed weapon could be held in two hands, and its damage shows that it is."""
    if weapon.light or weapon.count > 1 or any(map(weapon.has_quality, ("rapier", "shield"))):
        return False
    return _damage_fits_only("two", weapon, wielder)


def _damage_fits_only(hands: Hands, attack: Attack, wielder: Wielder) -> bool:
    """Whether the damage bonus fits the multiple of Strength for these hands, and for no others."""
    stances = wielder.core.stances
    if not shows_share(attack, wielder, stances.share(hands)):
        return False
    other_shares = [share for grip, share in stances.hands.items() if grip != hands]
    return not any(shows_share(attack, wielder, share) for share in other_shares)


def _natural_hands(attack: Attack, melee_attacks: Sequence[Attack], wielder: Wielder) -> Hands:
    """Whether a natural attack is primary ('one'), secondary ('off'), or adds Strength as 'two'.

    Its figures tell, beside those of all the creature's `melee_attacks`.
    """
    if attack.damage is None or attack.at_range:
        return "one"
    stances = wielder.core.stances
    if _is_secondary_by_its_bonus(attack, melee_attacks, stances) or _damage_fits_only(
        "off", attack, wielder
    ):
        return "off"
    for hands in ("one", "two"):
        if _damage_fits_only(hands, attack, wielder):
            return hands
    # Strength does not tell, but a creature's only natural attack adds it as two hands do.
    naturals = [other for other in melee_attacks if other.kind == "natural"]
    is_alone = len(naturals) == 1 and attack.count == 1 and not _SEVERAL.search(attack.name)
    # The peers are the other primary attacks, which hit as well but for a Weapon Focus.
    peers = [other for other in naturals if other.bonuses[0] >= attack.bonuses[0] - 1]
    outdoes_a_peer = any(_has_two_handed_share(attack, peer, stances) for peer in peers)
    return "two" if is_alone or outdoes_a_peer else "one"


def _has_two_handed_share(attack: Attack, other_attack: Attack, stances: Stances) -> bool:
    """Whether an attack's damage bonus is what another's would be in two hands: +6 beside +4."""
    bonus = damage_bonus(attack)
    other_bonus = damage_bonus(other_attack)
    return bonus > other_bonus and bonus == int(other_bonus * stances.share("two"))


def _is_secondary_by_its_bonus(
    attack: Attack, melee_attacks: Sequence[Attack], stances: Stances
) -> bool:
    """Whether a natural attack's bonus is as far below another attack's as a secondary one's is.

    If the better attack is a weapon's, the natural attack must have half its damage bonus at most.
    """
    least_primary_bonus = attack.bonuses[0] + stances.least_secondary_penalty
    better = [other for other in melee_attacks if other.bonuses[0] >= least_primary_bonus]
    if any(other.kind == "natural" for other in better):
        return True
    # Beside a weapon, which may hit better for other reasons, it must also show less Strength.
    full_strength = max((_one_handed_bonus(weapon, stances) for weapon in better), default=0)
    return full_strength > 0 and damage_bonus(attack) <= full_strength * stances.share("off")


def _one_handed_bonus(weapon: Attack, stances: Stances) -> float:
    """The damage bonus that a weapon would have in one hand."""
    two_handed_share = stances.share("two")
    if weapon.hands == "two" and two_handed_share > 0:
        return damage_bonus(weapon) / two_handed_share
    return damage_bonus(weapon)
