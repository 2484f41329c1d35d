"""A creature from its profile: its attacks are completed and grouped, and then given stances."""

from collections.abc import Iterator
from copy import deepcopy

from msgspec.structs import replace

from critprint.errors import option, quote
from critprint.model.attack import Attack, Skipped
from critprint.model.core import CoreRules
from critprint.model.creature import Creature, Defenses
from critprint.model.weapons import Weapons
from critprint.model.words import attack_text
from critprint.readers.creatures import rows
from critprint.readers.creatures.arming import armed_creature
from critprint.readers.creatures.creature_fields import read_creature
from critprint.readers.creatures.own_stances import with_own_stances
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.templates import with_templates
from critprint.readers.grid.records import Record
from critprint.readers.notation.attacks import WITH_ABILITY
from critprint.readers.notation.wielder import Wielder
from critprint.readers.patterns import pattern

_SHOT_OR_THROWN = pattern(r"bows?\b|\bthrown\b")


def build_creature(profile: Profile, weapons: Weapons, core: CoreRules) -> Creature:
    """The creature that a profile describes, with its attacks, templates and stances.

    Nothing is raised for a row's mistakes, which are noted on that row. Warnings are added to the
    profile's `doubts`.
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
        _armed_from_rows(wielder, attacks, attack_rows),
        skipped=tuple(skipped),
        mythic_feats=tuple(sorted(wielder.mythic_feats)),
    )
    _doubt_unchosen_weapon(profile, wielder, attacks, attack_rows)
    creature = with_templates(creature, profile, core)
    return with_own_stances(creature, attack_rows, wielder, profile)


def at_level(profile: Profile, level: int, weapons: Weapons, core: CoreRules) -> Profile:
    """A copy of the profile with another level, and with its classes changed to add up to that.

    Its highest class gains or loses the difference, and then the next if that runs out. No other
    figure changes.
    """
    creature = build_creature(deepcopy(profile), weapons, core)
    class_levels = dict(creature.class_levels)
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
    classes = "/".join(
        f"{creature.class_with_archetypes(name)} {left}"
        for name, left in class_levels.items()
        if left
    )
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


def _armed_from_rows(
    wielder: Wielder, attacks: list[Attack], attack_rows: list[Record | None]
) -> Creature:
    """The wielder's creature with these attacks, each of which has its spreadsheet row or None."""
    have_hands_cells = [row is not None and rows.has_hands(row) for row in attack_rows]
    are_stat_block_lines = [row is None or rows.has_stat_block_lines(row) for row in attack_rows]
    return armed_creature(wielder, attacks, have_hands_cells, are_stat_block_lines)


def _attacks_with_rows(
    profile: Profile, wielder: Wielder
) -> Iterator[tuple[Attack | Skipped, Record | None]]:
    """Each attack of a profile, completed from the weapon table, with its spreadsheet row.

    The row is None for an attack of a stat block.
    """
    for attack in profile.attacks:
        yield _completed_or_skipped(attack, wielder, {}, is_stat_block_line=True), None
    for row in profile.rows:
        for attack in _row_attacks(row, wielder, profile):
            yield attack, row


def _row_attacks(row: Record, wielder: Wielder, profile: Profile) -> Iterator[Attack | Skipped]:
    """The attacks in one spreadsheet row, completed from its columns and the weapon table.

    Unless they are from a stat block, a flaming weapon or the like gains its dice. A bonus that may
    have been divided by the spreadsheet gives a warning.
    """
    details = rows.row_details(row)
    is_stat_block_line = rows.has_stat_block_lines(row)
    is_from_stat_block = is_stat_block_line or bool(profile.lines)
    for written in rows.row_attacks(row, wielder.usual_crit):
        attack = _completed_or_skipped(
            written, wielder, details, is_stat_block_line=is_stat_block_line
        )
        if isinstance(attack, Attack):
            if not is_from_stat_block:  # whose damage would list a flaming weapon's dice
                attack = wielder.with_quality_dice(attack)
            if attack.kind in ("melee", "ranged") and not attack.touch:
                rows.doubt_divided_bonus(row, wielder.creature.bab, wielder.weapons.iterative_step)
        yield attack


def _completed_or_skipped(
    attack: Attack | Skipped,
    wielder: Wielder,
    stated_fields: dict[str, object],
    *,
    is_stat_block_line: bool,
) -> Attack | Skipped:
    """The attack with what the weapon table and the feats add, or why it is skipped.

    `stated_fields` are fields of Attack that overrule those. `is_stat_block_line` says that the
    attack is from a Melee or a Ranged line.
    """
    if isinstance(attack, Skipped):
        return attack
    if is_stat_block_line and _is_thrown_weapon_in_melee(attack, wielder.weapons):
        stated_fields = {"kind": "melee"} | stated_fields
    try:
        attack = wielder.complete(attack, **stated_fields)
    except ValueError as error:  # in the dice of a sneak attack or a drain
        return Skipped(attack_text(attack), str(error))
    # A ray or a claw may deal 1d4+1 Str. On an axe, Str more likely explains the 1.
    first_rider = "" if attack.damage or attack.touch else "".join(attack.riders[:1])
    if attack.kind in ("melee", "ranged") and WITH_ABILITY.fullmatch(first_rider):
        why = f"it is not clear whether {quote(first_rider)} is ability damage"
        return Skipped(attack_text(attack), why)
    return attack


def _is_thrown_weapon_in_melee(attack: Attack, weapons: Weapons) -> bool:
    """Whether an attack on a Melee line is with a weapon that is usually thrown, like a javelin.

    It is then used in melee. A bow, a gun or a name with 'thrown' is only on the wrong line.
    """
    if attack.kind != "melee" or not weapons.is_hurled(attack):
        return False
    return not _SHOT_OR_THROWN.search(attack.name)
