"""What is printed of a creature's attacks: lines of damage, and notes for what a line cannot show.

The resolver works out every figure. Nothing here is laid out.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from critprint.model.attack import Attack, Extra, Stance, critical_effects_of
from critprint.model.core import CoreRules, OnCritical
from critprint.model.creature import Creature
from critprint.model.dice import Dice
from critprint.model.stamp import tables_code
from critprint.model.stances import Asked, Stances
from critprint.model.words import (
    capitalized,
    counted,
    listed,
    misfire_faces,
    signed,
    threat_text,
    uncapitalized,
    with_minus_sign,
)
from critprint.products import core_notes
from critprint.products.fight.briefing import Briefing, Result
from critprint.products.fight.weapons import to_hit_text, with_weapons
from critprint.products.widgets import Note, unbreakable
from critprint.rules.outcome import LEAST_DAMAGE, Damage

_DASH = "—"
EACH_POINT_LABEL = "Each +1 damage adds"  # the label of the line of `bonus_cells`

_CODE_LENGTH = 4


class DamageLine(NamedTuple):
    """A row of a weapon's table."""

    label: str
    to_hit: str
    cells: Sequence[str]  # one for each result, or none where `words` stand for them
    words: str = ""
    detail: str = ""  # the stances of a routine

    def cell(self, result_index: int) -> str:
        """The damage in one result's column, or "" in a line that has words in place of damage."""
        return self.cells[result_index] if self.cells else ""


class _WayToAttack(NamedTuple):
    """A plain attack, a stance, a routine or several stances together."""

    label: str
    attack: Attack  # as it is made in this way
    detail: str = ""  # the stances of a routine


def hero_code(hero: Creature) -> str:
    """A four-character hash of a hero's level, size and attacks, to tell when a handout is stale.

    Pass the hero with no buffs.
    """
    printed = [hero.level, hero.size, hero.attacks, hero.full_attacks, hero.skipped]
    return tables_code(printed)[:_CODE_LENGTH]


def buff_names(buffs: Iterable[Asked], stances: Stances) -> str:
    """The buffs as a list in words, such as 'Haste and Inspire Courage +2'."""

    def name(buff: Asked) -> str:
        typed = "/".join(signed(bonus) for bonus in (buff.hit, buff.damage) if bonus is not None)
        return f"{stances.name_of(buff.name)} {typed}".strip()

    return listed([*dict.fromkeys(map(name, buffs))])


# Lines


def damage_lines(attack: Attack, results: Sequence[Result], stances: Stances) -> list[DamageLine]:
    """The rows of one weapon's table, each with its attack bonuses and its damage for each result.

    The plain attack comes first, and then each routine (a named sum of stances) and each stance
    that changes damage. Ways with the same figures share the first one's row, and a row that only
    repeats a damage says "Same damage as". Last, a stance that adds the same to every routine gets
    one row, such as "Favored Enemy adds".
    """
    lines: dict[object, DamageLine] = {}  # by their figures, so that equal ways share a line
    first_label_with: dict[tuple[str, ...], str] = {}  # by damage
    for label, changed_attack, detail in _ways_to_attack(attack, stances):
        to_hit = to_hit_text(changed_attack)
        cells = _damage_cells(changed_attack, results)
        words = _second_arrow_sentence(changed_attack)
        all_figures = (to_hit, changed_attack.threat, cells, words)
        if cells in first_label_with:
            words = f"Same damage as {first_label_with[cells]}. {words}".strip()
            cells = ()
        else:
            first_label_with[cells] = label
        if changed_attack.threat != attack.threat:
            label += f" ({unbreakable(threat_text(changed_attack.threat))})"
        lines.setdefault(all_figures, DamageLine(label, to_hit, cells, words, detail))
    added_lines = [
        _added_line(attack.net_change(stance), results)
        for stance in _stances_in_no_routine(attack, stances)
        if _adds_same_to_every_routine(stance, attack)
    ]
    return [*lines.values(), *added_lines]


def extra_lines(attack: Attack, results: Sequence[Result]) -> Iterator[DamageLine]:
    """A row for each set of dice beside the weapon's own, such as 'Add fire' or 'Add Dex damage'.

    Its cells are what those dice add to each result. Dice that come of a stance get no row.
    """
    # An attack that only drains has its first drain in its own line.
    drains = attack.drains if attack.damage else attack.drains[1:]
    for drain in drains:
        cells = [
            f"+{result.damage.of_drain(drain)}" if result.damage else _DASH for result in results
        ]
        yield DamageLine(f"Add {drain.label}", "", cells)
    labels = [_extra_label(extra) for extra in attack.extra]
    labels += [f"Add {burst.label} burst" for burst in attack.on_critical]
    for extra_index, extra in enumerate(attack.extra + attack.on_critical):
        if not extra.stance:
            cells = [_extra_cell(attack, extra_index, result.damage) for result in results]
            yield DamageLine(labels[extra_index], "", cells)


def _extra_cell(attack: Attack, extra_index: int, damage: Damage | None) -> str:
    """What one set of extra dice adds to a result with this damage: '+2d6', or a dash for nothing.

    The index counts through the attack's `extra` and then its `on_critical`.
    """
    if not damage:
        return _DASH
    extra, times = damage.extra_rolls(attack)[extra_index]
    return f"+{with_minus_sign(extra.dice * times)}" if times else _DASH


def bonus_cells(results: Sequence[Result], bonus: int = 1) -> list[str]:
    """What a bonus on the weapon's damage adds to each result: '+2' for +1 where it is doubled.

    A result that deals no damage gets a dash.
    """

    def added(damage: Damage) -> int:
        return damage.of(Dice(modifier=bonus)).modifier - damage.of(Dice()).modifier

    return [signed(added(result.damage)) if result.damage else _DASH for result in results]


def _added_line(net: Stance, results: Sequence[Result]) -> DamageLine:
    """The row of a stance that is added to any other row, such as 'Favored Enemy adds'.

    `net` is the stance as `Attack.net_change` gives it, with its ability scores worked in.
    """
    cells = bonus_cells(results, net.damage)
    if net.extra_dice:
        cells = [cell if cell == _DASH else f"+{net.extra_dice.dice}{cell}" for cell in cells]
    return DamageLine(f"{net.name} adds", signed(net.hit), cells)


def _adds_same_to_every_routine(stance: Stance, attack: Attack) -> bool:
    """Whether a stance adds the same to each of an attack's routines, as Favored Enemy does.

    A routine is a named sum of stances, and an attack with none gives False. So does a stance that
    adds no flat damage, resizes the weapon's dice, adds attacks, needs a full attack, or is a
    charge or a Vital Strike. So too does one whose worth depends on a stance that is active or in a
    routine: one that multiplies damage, also changes Strength, or gives the same type of bonus.
    """
    net = attack.net_change(stance)
    if not attack.routines or not net.damage:
        return False
    if net.resized_dice or _may_exclude_other_stances(net):
        return False
    in_routines = [used for routine in attack.routines for used in routine.worked_out]
    for other in [*attack.active, *in_routines]:
        both_change_strength = stance.strength and other.strength
        if other.multiples or both_change_strength or _do_not_stack(stance, other):
            return False
    return True


def _may_exclude_other_stances(stance: Stance) -> bool:
    """Whether a stance adds attacks, needs a full attack, or is a charge or a Vital Strike."""
    return bool(stance.attacks or stance.weapon_dice or stance.charge or stance.full_attack)


def _do_not_stack(stance: Stance, other: Stance) -> bool:
    """Whether two stances give the same type of bonus to the same thing, as two smites do.

    Only the better of them counts.
    """
    have_same_type = bool(stance.type) and stance.type == other.type
    return have_same_type and bool(stance.strength) == bool(other.strength)


def _ways_to_attack(attack: Attack, stances: Stances) -> Iterator[_WayToAttack]:
    """The plain attack, each routine (a named sum of stances), and each other stance with a row.

    A stance has one if it changes damage, unless it adds the same to every routine. An attack with
    no routines also gets its stances taken together, alone and with each charge that multiplies
    damage.
    """
    plain_label = capitalized(what_it_deals(attack)) if _only_drains(attack) else "Normal"
    yield _WayToAttack(plain_label, attack)
    for routine in attack.routines:
        detail = " + ".join(map(unbreakable, routine.stances))
        yield _WayToAttack(routine.name, attack.in_routine(routine), detail)
    for stance in _stances_in_no_routine(attack, stances):
        if attack.net_change(stance).changes_damage and not _adds_same_to_every_routine(
            stance, attack
        ):
            yield _WayToAttack(stance.name, attack.in_stances([stance]))
    together = [] if attack.routines else _combinable_stances(attack, stances)
    if together:
        charges = [[*together, stance] for stance in attack.stances if stance.multiples]
        for combined in [together, *charges]:
            label = listed([stance.name for stance in combined])
            yield _WayToAttack(label, attack.in_stances(combined))


def _combinable_stances(attack: Attack, stances: Stances) -> list[Stance]:
    """An attack's stances that add damage and can surely be taken together.

    Of two that do not stack, only the first is among them. The list is empty if some may be
    alternatives, as when two are not in the rulebook or two start with the same word.
    """
    chosen: list[Stance] = []
    for stance in attack.stances:
        net = attack.net_change(stance)
        adds_damage = net.damage or net.extra_dice or net.resized_dice
        has_rival = any(_do_not_stack(stance, other) for other in chosen)
        if adds_damage and not has_rival and not _may_exclude_other_stances(stance):
            chosen.append(stance)
    unknown = [stance for stance in chosen if stances.name_of(stance.name) not in stances.known]
    starts = {stance.name.split()[0].casefold() for stance in chosen}
    may_be_alternatives = len(unknown) > 1 or len(starts) < len(chosen)
    return [] if may_be_alternatives else chosen


def _stances_in_no_routine(attack: Attack, stances: Stances) -> list[Stance]:
    """An attack's stances that are in none of its routines, which are named sums of stances."""
    used = {stances.name_of(name) for routine in attack.routines for name in routine.stances}
    return [stance for stance in attack.stances if stances.name_of(stance.name) not in used]


def _damage_cells(attack: Attack, results: Sequence[Result]) -> tuple[str, ...]:
    """An attack's damage for each result, with any dice that a stance such as Vital Strike adds.

    An attack that only drains has its first drain in place of damage. A result with neither has a
    dash.
    """
    from_stances = [extra.dice for extra in attack.extra if extra.stance and not extra.first_only]
    added = sum(from_stances, Dice())

    def cell(damage: Damage | None) -> str:
        if damage and attack.damage:
            return with_minus_sign(damage.of(attack.damage) + added)
        if not (damage and attack.drains):
            return _DASH
        drain = with_minus_sign(damage.of_drain(attack.drains[0]))
        return f"{drain} and {with_minus_sign(damage.bonus)} hp" if damage.bonus.groups else drain

    return tuple(cell(result.damage) for result in results)


def _second_arrow_sentence(attack: Attack) -> str:
    """The sentence about Manyshot's second arrow, or nothing if the attack has none."""
    dice = " plus ".join(with_minus_sign(extra.dice) for extra in attack.extra if extra.first_only)
    if not dice:
        return ""
    return f"If the first attack hits, a second arrow adds {dice}, never multiplied or maximized."


def _extra_label(extra: Extra) -> str:
    """The label of a row of extra dice, such as 'Add fire' or 'If sneak attack applies, add'."""
    if extra.precision:
        return f"If {extra.label} applies, add"
    if extra.spellstrike:
        return "With a spellstrike, add"
    return f"Add {extra.label or 'extra dice'}"


# Notes


def to_hit_stances(attack: Attack, stances: Stances) -> list[Stance]:
    """An attack's stances that change no damage, and so get a note in place of a row.

    One that is part of a routine (a named sum of stances) is left out, as that routine's row counts
    it.
    """
    outside = _stances_in_no_routine(attack, stances)
    return [stance for stance in outside if not attack.net_change(stance).changes_damage]


def weapon_notes(creature: Creature, notes_of: Callable[[Attack], Iterable[Note]]) -> list[Note]:
    """The notes that `notes_of` gives for a creature's attacks, each said once.

    A note that holds for only some weapons names them in its title, as in 'Also (bite)'.
    """
    return [
        Note(f"{note.title} ({weapons})", note.body) if weapons else note
        for note, weapons in with_weapons(creature, notes_of).items()
    ]


def confirm_sentence(hero: Creature) -> str:
    """A sentence on a hero's bonus to confirm: 'For a threat, add +4 to that roll.' Or else ""."""

    def confirm_bonus(attack: Attack) -> list[int]:
        return [attack.confirm_bonus] if attack.confirm_bonus else []

    added = [
        f"{signed(bonus)} with {weapons}" if weapons else f"{signed(bonus)} to that roll"
        for bonus, weapons in with_weapons(hero, confirm_bonus).items()
    ]
    return f"For a threat, add {listed(added, 'or')}." if added else ""


def misfire_notes(attack: Attack) -> Iterator[Note]:
    """One note on when a firearm misfires and what follows, or none for any other attack."""
    if attack.misfire:
        yield Note(f"Misfire on {misfire_faces(attack)}", core_notes.MISFIRE.body)


def critical_notes(creature: Creature, briefing: Briefing, core: CoreRules) -> list[Note]:
    """Notes on what a creature's feats, weapons and charges add to a critical hit."""
    return [
        *_feat_and_quality_notes(creature, briefing, core),
        *_charge_feature_notes(creature, briefing, core.stances),
    ]


def _charge_feature_notes(creature: Creature, briefing: Briefing, stances: Stances) -> list[Note]:
    """Notes on what a class feature such as Supreme Charge adds to a critical hit."""
    taken = [stance for attack in creature.attacks for stance in attack.all_stances]
    notes = []
    for effect in critical_effects_of(taken):
        feature = stances.charge_features[effect.name]
        rule = OnCritical(effect.effect, feature.save, effect.dc, effect.if_saved)
        lead = f"On a mounted charge, {uncapitalized(briefing.critical)} adds this effect."
        body = f"{lead} {core_notes.on_critical(effect.name, rule).body}"
        if effect.save and effect.dc is None:
            body += f" Its DC is {feature.dc_above_bab} + base attack bonus."
        notes.append(Note(effect.name, body))
    return notes


def _feat_and_quality_notes(creature: Creature, briefing: Briefing, core: CoreRules) -> list[Note]:
    """Notes on a creature's critical feats, and on weapon qualities such as thundering."""

    def effect_notes(attack: Attack) -> Iterator[Note]:
        for effect in attack.critical_effects:
            if effect.of_stance:
                continue
            rules = core.critical_feats if effect.feat else core.critical_qualities
            rule = replace(rules[effect.name], dc=effect.dc, types=())
            note = core_notes.on_critical(effect.name, rule)
            always = f"{briefing.critical} does this even if the critical is stopped."
            yield note if effect.feat else Note(note.title, f"{note.body} {always}")

    notes = weapon_notes(creature, effect_notes)
    effects = [effect for attack in creature.attacks for effect in attack.critical_effects]
    feats = {effect for effect in effects if effect.is_critical_feat}
    if not feats:
        return notes
    at_once = creature.attacks[0].feats_at_once
    if len(feats) == 1:
        added = "this effect"
    elif len(feats) > at_once:
        added = f"your choice of {counted(at_once, 'feat')}"
    else:
        added = "these effects"
    lead = f"{briefing.critical} adds {added}."
    if any(feat.save and feat.dc is None for feat in feats):
        lead += f" A save’s DC is {core.critical_feat_dc} + base attack bonus."
    return [Note("Critical feats", lead), *notes]


def left_out_notes(creature: Creature) -> list[Note]:
    """A note for each attack that cannot crit or could not be read, on why it has no row."""
    return [Note("Left out", f"{skipped.text}: {skipped.why}.") for skipped in creature.skipped]


def can_deal_too_little(creature: Creature) -> bool:
    """Whether any of a creature's attacks can roll less than the least damage, as 1d3−2 can."""
    return any(
        attack.damage and attack.damage.minimum < LEAST_DAMAGE for attack in creature.attacks
    )


def what_it_deals(attack: Attack) -> str:
    """What an attack's figures count, such as 'fire' or 'negative levels'; "" for plain damage."""
    return attack.drains[0].label if _only_drains(attack) else attack.damage_label


def _only_drains(attack: Attack) -> bool:
    return bool(attack.drains) and not attack.damage
