"""Gives a creature its attacks, with their hands and their full attacks.

An attack that is typed in a command needs only this, and none of the readers of files.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from critprint.model.attack import Attack
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.weapons import Weapons
from critprint.readers.creatures.full_attacks import full_attacks, with_counts, with_ends_apart
from critprint.readers.creatures.hands import take_grip, with_hands
from critprint.readers.notation.attacks import parse_attack
from critprint.readers.notation.wielder import Wielder


def typed_attack(text: str, weapons: Weapons, core: CoreRules, **stated_fields: Any) -> Attack:
    """An attack typed on its own, such as 'longsword +9 (1d8+5)', completed as a party's is.

    `stated_fields` are fields of Attack, such as `kind`, that overrule the weapon table. A
    ValueError says what is wrong.
    """
    wielder = Wielder(Creature(""), weapons, core)
    attack = wielder.complete(parse_attack(text, wielder.usual_crit), **stated_fields)
    creature = armed_creature(
        wielder, [attack], have_hands_cells=[False], are_stat_block_lines=[True]
    )
    return creature.attacks[0]


def armed_creature(
    wielder: Wielder,
    attacks: list[Attack],
    have_hands_cells: Sequence[bool],
    are_stat_block_lines: list[bool],
) -> Creature:
    """The wielder's creature with these attacks, given their hands and grouped in full attacks.

    The last two lists say of each attack whether a spreadsheet's cell states its hands, and whether
    it is written as in a stat block. Notes such as 'off hand' are taken out of the items of
    `attacks` in place.
    """
    grips = []
    for index, in_column in enumerate(have_hands_cells):
        attacks[index], grip = take_grip(attacks[index], in_column=in_column)
        grips.append(grip)
    attacks = with_ends_apart(attacks, wielder.weapons)
    attacks = with_counts(attacks, are_stat_block_lines, wielder.weapons)
    full_attack_indexes = full_attacks(attacks, grips)
    attacks = with_hands(attacks, grips, full_attack_indexes, wielder)
    return replace(
        wielder.creature,
        attacks=tuple(replace(attack, link="") for attack in attacks),
        full_attacks=full_attack_indexes,
    )
