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
    """The attack without a rider such as 'off hand', and the hand that was typed for it.

    `in_column` says that its row's column for hands is filled in, which overrules the rest.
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
    """The attacks, each with its hand and with its use of Strength and Dexterity."""
    held = [
        attack if grip in (None, "main") else replace(attack, hands=grip)
        for attack, grip in zip(attacks, grips, strict=True)
    ]
    _settle_weapons(held, grips, full_attacks, wielder)
    _settle_natural_attacks(held, grips, wielder)
    _settle_ability_use(held, full_attacks, wielder)
    return held


def _settle_weapons(
    held: list[Attack],
    grips: Sequence[Grip | None],
    full_attacks: Sequence[Sequence[int]],
    wielder: Wielder,
) -> None:
    """Put each melee weapon of `held` in its hand, going by the rest of its full attack."""
    for together in full_attacks:
        places = [place for place in together if _is_wielded(held[place], wielder)]
        weapons = [held[place] for place in places]
        for position, place in enumerate(places):
            held[place] = _in_hand(weapons, position, grips[place], wielder)


def _settle_natural_attacks(
    held: list[Attack], grips: Sequence[Grip | None], wielder: Wielder
) -> None:
    """Make each natural attack of `held` primary or secondary, or give it two hands' Strength."""
    melee = [attack for attack in held if attack.damage and _is_melee(attack)]
    for place, attack in enumerate(held):
        if attack.kind == "natural" and grips[place] in (None, "main"):
            hands = _natural_hands(attack, melee, wielder)
            is_overruled = hands == "off" and grips[place] == "main"
            held[place] = replace(attack, hands="one" if is_overruled else hands)
        elif _is_unknown_secondary(attack, wielder) and not grips[place]:
            held[place] = replace(attack, hands="off")


def _settle_ability_use(
    held: list[Attack], full_attacks: Sequence[Sequence[int]], wielder: Wielder
) -> None:
    """Give each attack of `held` its use of Strength and Dexterity, now that its hand is known."""
    for first, *others in full_attacks:
        held[first] = replace(held[first], ability_use=ability_use(held[first], wielder))
        if not others:
            continue
        # What the first weapon adds for no listed reason, the others most likely add too.
        other_bonuses = unexplained_damage(held[first], wielder)
        for place in others:
            use = ability_use(held[place], wielder, other_bonuses)
            held[place] = replace(held[place], ability_use=use)


def _grip_in(note: str) -> Grip | None:
    return _GRIPS_BY_WORDS.get(note.lower().strip("()[] ").replace("-", " "))


def _is_melee(attack: Attack) -> bool:
    return not attack.at_range and attack.kind != "magic"


def _is_wielded(attack: Attack, wielder: Wielder) -> bool:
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
    is_unknown = attack.kind == "melee" and not attack.touch and not _is_wielded(attack, wielder)
    return is_unknown and damage_bonus(attack) > 0 and _shows_only("off", attack, wielder)


def _in_hand(
    weapons: Sequence[Attack], position: int, grip: Grip | None, wielder: Wielder
) -> Attack:
    """One of the weapons of a full attack, in the hand that was typed or that it must be in."""
    weapon = weapons[position]
    table = wielder.weapons
    ends = [other for other in weapons if table.same_weapon(weapon.name, other.name)]
    has_both_ends = any(other.name.endswith(OTHER_END) for other in weapons)
    is_double = len(ends) > 1 and (has_both_ends or table.is_among("double", weapon.name))
    if grip not in (None, "main") or weapon.has_quality("flurry"):
        hands = weapon.hands
    elif not is_double and (weapon.hands == "two" or _is_in_both_hands(weapon, wielder)):
        hands = "two"
    elif position > 0 and grip is None:
        hands = "off"
    else:
        hands = "one"
    return replace(weapon, hands=hands, light=weapon.light or (is_double and hands == "off"))


def _is_in_both_hands(weapon: Attack, wielder: Wielder) -> bool:
    """Whether a one-handed weapon that could be held in two deals the damage of two."""
    if weapon.light or weapon.count > 1 or any(map(weapon.has_quality, ("rapier", "shield"))):
        return False
    return _shows_only("two", weapon, wielder)


def _shows_only(hands: Hands, attack: Attack, wielder: Wielder) -> bool:
    """Whether the damage has the share of Strength of these hands, and not that of any others."""
    stances = wielder.core.stances
    if not shows_share(attack, wielder, stances.share(hands)):
        return False
    other_shares = [share for grip, share in stances.hands.items() if grip != hands]
    return not any(shows_share(attack, wielder, share) for share in other_shares)


def _natural_hands(attack: Attack, melee: Sequence[Attack], wielder: Wielder) -> Hands:
    """The hands whose share of Strength a natural attack has, as the figures show."""
    if attack.damage is None or attack.at_range:
        return "one"
    stances = wielder.core.stances
    if _is_outdone(attack, melee, stances) or _shows_only("off", attack, wielder):
        return "off"
    for hands in ("one", "two"):
        if _shows_only(hands, attack, wielder):
            return hands
    # Strength does not tell, but a creature's only natural attack adds it as two hands do.
    naturals = [other for other in melee if other.kind == "natural"]
    is_alone = len(naturals) == 1 and attack.count == 1 and not _SEVERAL.search(attack.name)
    # The peers are the other primary attacks, which hit as well but for a Weapon Focus.
    peers = [other for other in naturals if other.bonuses[0] >= attack.bonuses[0] - 1]
    outdoes_a_peer = any(_has_two_handed_share(attack, peer, stances) for peer in peers)
    return "two" if is_alone or outdoes_a_peer else "one"


def _has_two_handed_share(attack: Attack, peer: Attack, stances: Stances) -> bool:
    """Whether an attack's damage bonus is what a peer's would be in two hands."""
    bonus = damage_bonus(attack)
    peer_bonus = damage_bonus(peer)
    return bonus > peer_bonus and bonus == int(peer_bonus * stances.share("two"))


def _is_outdone(attack: Attack, melee: Sequence[Attack], stances: Stances) -> bool:
    """Whether a natural attack hits less often than another, as a secondary one does."""
    least_primary_bonus = attack.bonuses[0] + stances.least_secondary_penalty
    better = [other for other in melee if other.bonuses[0] >= least_primary_bonus]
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
