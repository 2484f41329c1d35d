"""A creature from its profile: its attacks are completed and grouped, and then given stances."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from critprint.errors import option, quote
from critprint.model.attack import Attack, Skipped
from critprint.model.core import CoreRules
from critprint.model.creature import Creature, Defenses
from critprint.model.weapons import Weapons
from critprint.model.words import attack_text
from critprint.readers.creatures import rows
from critprint.readers.creatures.creature_fields import read_creature
from critprint.readers.creatures.full_attacks import full_attacks, with_counts, with_ends_apart
from critprint.readers.creatures.hands import take_grip, with_hands
from critprint.readers.creatures.own_stances import with_own_stances
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.templates import with_templates
from critprint.readers.grid.records import Record
from critprint.readers.notation.attacks import WITH_ABILITY, parse_attack
from critprint.readers.notation.wielder import Wielder
from critprint.readers.patterns import pattern

_SHOT_OR_THROWN = pattern(r"bows?\b|\bthrown\b")


def build_creature(profile: Profile, weapons: Weapons, core: CoreRules) -> Creature:
    """The creature that a profile describes, with its attacks, templates and stances.

    What is doubtful is added to the profile's doubts, and a row's mistakes to that row.
    """
    rows.read_fields(profile)
    has_one_weapon = not profile.attacks and rows.attack_count(profile.rows) == 1
    wielder = Wielder(read_creature(profile, core), weapons, core, has_one_weapon)

    attacks: list[Attack] = []
    attack_rows: list[Record | None] = []  # the row of each attack, or None in a stat block
    skipped: list[Skipped] = []
    for attack, row in _attacks_with_rows(profile, wielder):
        if isinstance(attack, Skipped):
            skipped.append(attack)
        else:
            attacks.append(attack)
            attack_rows.append(row)
    # A row with just a name may head the rows of its weapons, but cannot stand alone.
    if profile.rows and not (attacks or skipped) and wielder.creature.defenses == Defenses():
        rows.complain_of_no_attack(profile.rows)

    creature = replace(
        _with_attacks(wielder, attacks, attack_rows),
        skipped=tuple(skipped),
        mythic_feats=tuple(sorted(wielder.mythic_feats)),
    )
    _doubt_unchosen_weapon(profile, wielder, attacks, attack_rows)
    creature = with_templates(creature, profile, core)
    return with_own_stances(creature, attack_rows, wielder, profile)


def typed_attack(text: str, weapons: Weapons, core: CoreRules, **given: Any) -> Attack:
    """One attack of no creature, completed as a party's is. A ValueError says what is wrong."""
    wielder = Wielder(Creature(""), weapons, core)
    attack = wielder.complete(parse_attack(text, wielder.usual_crit), **given)
    return _with_attacks(wielder, [attack], [None]).attacks[0]


def at_level(profile: Profile, level: int, weapons: Weapons, core: CoreRules) -> Profile:
    """A copy of the profile at this level. Its highest class gains or loses the difference."""
    class_levels = dict(build_creature(deepcopy(profile), weapons, core).class_levels)
    changed = deepcopy(profile)
    _overrule_field(changed, "level", str(level))
    if not class_levels:
        return changed

    difference = level - sum(class_levels.values())
    highest_first = sorted(class_levels, key=lambda name: -class_levels[name])
    for name in highest_first:
        step = max(difference, -class_levels[name])  # a class cannot lose more than it has
        class_levels[name] += step
        difference -= step
    classes = "/".join(f"{name.title()} {left}" for name, left in class_levels.items() if left)
    _overrule_field(changed, "class", classes)
    if len(class_levels) > 1:
        changed.doubts.append(f"{option('level')} was taken to mean {classes}.")
    return changed


def _overrule_field(profile: Profile, label: str, text: str) -> None:
    """Set a field, and take it out of the profile's rows, which would otherwise disagree."""
    for row in profile.rows:
        row.cells.pop(label, None)
    profile.fields[label] = text


def _doubt_unchosen_weapon(
    profile: Profile, wielder: Wielder, attacks: list[Attack], attack_rows: list[Record | None]
) -> None:
    """Warn if Improved Critical names none of several weapons, and no row gives a critical."""
    names_no_weapon = "improved critical" in map(str.lower, wielder.creature.feats)
    if not names_no_weapon or len(attacks) < 2:
        return
    no_row_gives_crit = all(
        row and not rows.has_stat_block_lines(row) and not rows.has_crit(row) for row in attack_rows
    )
    if no_row_gives_crit:
        profile.doubts.append(
            "Improved Critical names no weapon, and was ignored. "
            f"Write it like Improved Critical ({attacks[0].name})."
        )


def _with_attacks(
    wielder: Wielder, attacks: list[Attack], attack_rows: list[Record | None]
) -> Creature:
    """The wielder's creature with these attacks, each counted, in its hand and in a full attack."""
    grips = []
    for place, row in enumerate(attack_rows):
        in_column = row is not None and rows.has_hands(row)
        attacks[place], grip = take_grip(attacks[place], in_column=in_column)
        grips.append(grip)
    is_printed = [row is None or rows.has_stat_block_lines(row) for row in attack_rows]
    attacks = with_ends_apart(attacks, wielder.weapons)
    attacks = with_counts(attacks, is_printed, wielder.weapons)
    together = full_attacks(attacks, grips)
    attacks = with_hands(attacks, grips, together, wielder)
    return replace(
        wielder.creature,
        attacks=tuple(replace(attack, link="") for attack in attacks),
        full_attacks=together,
    )


def _attacks_with_rows(
    profile: Profile, wielder: Wielder
) -> Iterator[tuple[Attack | Skipped, Record | None]]:
    """Each attack of a profile, completed, with the row that it is from, if any."""
    for attack in profile.attacks:
        yield _complete(attack, wielder, {}, is_printed=True), None
    for row in profile.rows:
        for attack in _row_attacks(row, wielder, profile):
            yield attack, row


def _row_attacks(row: Record, wielder: Wielder, profile: Profile) -> Iterator[Attack | Skipped]:
    details = rows.row_details(row)
    is_printed = rows.has_stat_block_lines(row)
    is_from_stat_block = is_printed or bool(profile.lines)
    for written in rows.row_attacks(row, wielder.usual_crit):
        attack = _complete(written, wielder, details, is_printed=is_printed)
        if isinstance(attack, Attack):
            if not is_from_stat_block:  # whose damage would list a flaming weapon's dice
                attack = wielder.with_quality_dice(attack)
            if attack.kind in ("melee", "ranged") and not attack.touch:
                rows.doubt_divided_bonus(row, wielder.creature.bab, wielder.weapons.iterative_step)
        yield attack


def _complete(
    attack: Attack | Skipped, wielder: Wielder, given: dict[str, object], *, is_printed: bool
) -> Attack | Skipped:
    """The attack with what the weapon table and the feats add, or why it is skipped.

    `is_printed` says that the attack is from a stat block's Melee or Ranged line.
    """
    if isinstance(attack, Skipped):
        return attack
    if is_printed and _is_swung(attack, wielder.weapons):
        given = {"kind": "melee"} | given
    try:
        attack = wielder.complete(attack, **given)
    except ValueError as error:  # in the dice of a sneak attack or a drain
        return Skipped(attack_text(attack), str(error))
    # A ray or a claw may deal 1d4+1 Str. On an axe, Str more likely explains the 1.
    first_rider = "" if attack.damage or attack.touch else "".join(attack.riders[:1])
    if attack.kind in ("melee", "ranged") and WITH_ABILITY.fullmatch(first_rider):
        why = f"it is not clear whether {quote(first_rider)} is ability damage"
        return Skipped(attack_text(attack), why)
    return attack


def _is_swung(attack: Attack, weapons: Weapons) -> bool:
    """Whether a thrown weapon on a Melee line is swung. A bow or a gun is only misplaced."""
    if attack.kind != "melee" or not weapons.is_hurled(attack):
        return False
    return not _SHOT_OR_THROWN.search(attack.name)
