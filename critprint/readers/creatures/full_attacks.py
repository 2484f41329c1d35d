"""Which of a creature's attacks are made together, and how many each line makes."""

from collections.abc import Sequence

from msgspec.structs import replace

from critprint.model.attack import Attack
from critprint.model.weapons import Grip, Weapons
from critprint.readers.notation.attacks import OTHER_END
from critprint.readers.patterns import pattern

_NUMBER_WORDS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
# The count in '2 claws', '2x claw' or 'two claws', but not in '10 ft. pole' or 'two handed axe'.
_COUNT_BEFORE = pattern(
    rf"([1-9][0-9]?|{'|'.join(_NUMBER_WORDS)})(?: ?[x×])? (?!hand|bladed|ft\b|foot|feet|lb)"
)
_COUNT_AFTER = pattern(r"(?:[ (][x×] ?|\((?=[0-9]+\)))([1-9][0-9]?)\b")  # 'Claw x2', 'claws (2)'


def full_attacks(
    attacks: Sequence[Attack], grips: Sequence[Grip | None]
) -> tuple[tuple[int, ...], ...]:
    """Each full attack, as the indexes of its attacks. Every attack is in exactly one.

    `grips` has the hand that was typed for each attack, if any. Where no comma or "or" tells,
    natural attacks go together, an off-hand weapon joins the attack above it, and any other weapon
    stands alone.
    """
    groups: list[list[int]] = []
    group_above: list[int] = []  # the full attack that the attack above is in
    naturals: list[int] = []
    for index, attack in enumerate(attacks):
        if attack.link == "variant":
            groups.append([index])
            continue
        is_natural = attack.kind == "natural" and not attack.at_range
        is_off_hand = grips[index] == "off" and not is_natural
        is_like_above = bool(group_above) and attacks[group_above[-1]].at_range == attack.at_range
        if attack.link == "and" or (not attack.link and is_off_hand and is_like_above):
            group = group_above
        elif not attack.link and is_natural:
            group = naturals
        else:
            group = []
        if not group:
            groups.append(group)
        group.append(index)
        group_above = group
    return tuple(map(tuple, groups))


def with_ends_apart(attacks: Sequence[Attack], weapons: Weapons) -> list[Attack]:
    """The attacks, with each double weapon's bonuses shared out between its ends.

    'quarterstaff +3/+3' is one attack with each end. 'urgrosh +18/+13/+8' is only one weapon's
    attacks, which may be made with either end.
    """
    shared = list(attacks)
    for index, other_end in enumerate(attacks):
        if not index or not other_end.name.endswith(OTHER_END):
            continue
        main_bonuses: list[int] = []
        other_bonuses: list[int] = []
        for bonus in other_end.bonuses:
            is_next = not main_bonuses or weapons.is_iterative([main_bonuses[-1], bonus])
            (main_bonuses if is_next else other_bonuses).append(bonus)
        if other_bonuses:
            shared[index - 1] = replace(shared[index - 1], bonuses=tuple(main_bonuses))
            shared[index] = replace(other_end, bonuses=tuple(other_bonuses), link="and")
    return shared


def with_counts(
    attacks: Sequence[Attack], is_from_stat_block: Sequence[bool], weapons: Weapons
) -> list[Attack]:
    """The attacks, each with its count of weapons, such as the 2 of '2 claws +5'.

    Each of those weapons attacks at all of the bonuses. `is_from_stat_block` has an item for each
    attack, which is False for one from a party's columns.
    """
    counted = []
    for index, attack in enumerate(attacks):
        # In a spreadsheet, '5 javelins' are a supply.
        is_supply = attack.kind == "ranged" and not is_from_stat_block[index]
        # '2 daggers +7 (1d4+2) and +7 (1d4+1)' has given each dagger its own attack.
        is_spelled_out = _repeats_above(attacks, index) or _repeats_above(attacks, index + 1)
        count = 1 if is_supply or is_spelled_out else _weapon_count(attack, weapons)
        counted.append(replace(attack, count=count))
    return counted


def _repeats_above(attacks: Sequence[Attack], index: int) -> bool:
    """Whether an attack at this index is joined by 'and' to one of the same name above it."""
    if not 0 < index < len(attacks):
        return False
    return attacks[index].link == "and" and attacks[index].name == attacks[index - 1].name


def _weapon_count(attack: Attack, weapons: Weapons) -> int:
    """The number of weapons that an attack's name gives, as '2 claws' or 'Claw x2' does.

    It is 1 if the name gives none, or if the bonuses list each weapon's attack, as in '2 axes
    +6/+6'.
    """
    number = _COUNT_BEFORE.match(attack.name)
    if not number and attack.kind == "natural":
        number = _COUNT_AFTER.search(attack.name)
    if not number or not _are_bonuses_of_one_weapon(attack, weapons):
        return 1
    return _NUMBER_WORDS.get(number[1].lower()) or int(number[1])


def _are_bonuses_of_one_weapon(attack: Attack, weapons: Weapons) -> bool:
    """Whether the bonuses are one weapon's, as in '2 flails +12/+7' but not '2 axes +6/+6'."""
    later_attacks = len(attack.bonuses) - 1
    is_earned = attack.bab is None or attack.bab > later_attacks * weapons.iterative_step
    return not later_attacks or (is_earned and weapons.is_iterative(attack.bonuses))
