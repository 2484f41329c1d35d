"""What stands between a hit and its effect in every system: immunity, fortification and saves."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from critprint.model.effects import Effect
from critprint.model.table import Entry
from critprint.model.words import check_text
from critprint.rules.finishing import damage_needed, is_only_a_finishing_blow
from critprint.rules.outcome import Damage, Negation, Outcome, Reached, Save, Victim
from critprint.rules.situation import Situation, Swing, succeeds
from critprint.rules.sources import DiceSource

# The first figure of an entry's `exposure`.
_CANNOT_LAND = 0
_LANDS_WITH_ENOUGH_DAMAGE = 1
_CAN_LAND = 2
# The figure that follows it.
_HAS_A_SAVE = 1
_HAS_NO_SAVE = 2


def ordinary(attack_result: Swing, situation: Situation, source: DiceSource) -> Outcome:
    """The outcome of an attack roll that brings no critical and no fumble.

    A hit, or a threat that was not confirmed, deals normal damage, less any precision dice that the
    target's defenses stop. All else is a miss.
    """
    if attack_result not in ("threat", "hit"):
        return Outcome("miss", misfire=attack_result == "misfire")
    hit = Outcome("hit", Damage(rolls=1))
    return against_defenses(situation, source, lambda: hit, above_normal=False)


def against_defenses(
    situation: Situation,
    source: DiceSource,
    hit: Callable[[], Outcome],
    above_normal: bool = True,
    critical: bool = True,
) -> Outcome:
    """What immunity to criticals or to precision damage, and fortification, leave of a hit.

    `hit` works out the outcome, and `above_normal` says that this is more than a normal hit. If
    such a hit is stopped, `hit` is not called and the damage is normal. With `critical`, a burst
    weapon still adds its dice then.
    """
    attack = situation.attack
    target = situation.target.defenses
    stops_critical = above_normal and target.stops_criticals(attack)
    stops_precision = attack.has_precision and target.stops_precision(attack)

    # Fortification is rolled only if immunity has left it something to stop.
    critical_at_stake = above_normal and not stops_critical
    precision_at_stake = attack.has_precision and not stops_precision
    at_stake = critical_at_stake or precision_at_stake
    fortified = at_stake and _fortification_holds(target.fortification, source)

    negated: Negation | None = None
    if stops_critical or (stops_precision and not above_normal):
        negated = "immune"
    elif fortified:
        negated = "fortification"

    if above_normal and negated:
        outcome = Outcome("hit", Damage(rolls=1, critical=critical))
    else:
        outcome = hit()
    return replace(outcome, negated=negated, precision=not (stops_precision or fortified))


def ignored_effects(entry: Entry, victim: Victim, situation: Situation) -> tuple[Effect, ...]:
    """The clauses of a row or a panel that cannot apply, as 'bleed' cannot to a skeleton.

    A clause falls on `victim` unless it names the other side. None applies if the victim is immune
    to all that allows the entry's save.
    """
    mechanics = entry.mechanics
    if situation.defender(victim).needs_no_save(mechanics.save):
        return mechanics.effects
    return tuple(
        effect
        for effect in mechanics.effects
        if situation.defender(effect.bearer or victim).ignores(effect)
    )


def is_void(entry: Entry, victim: Victim, situation: Situation) -> bool:
    """Whether immunities or the like leave nothing of a row's or a panel's effect.

    A clause such as 'Double damage' is not counted as an effect. Each system says what happens
    instead.
    """
    if not (situation.target.lacks or situation.attacker.lacks):
        return False
    parts = entry.mechanics.effects
    skipped = ignored_effects(entry, victim, situation)
    return bool(skipped) and all(part in skipped or part.kind == "multiple" for part in parts)


def exposure(entry: Entry, victim: Victim, situation: Situation) -> tuple[int, ...]:
    """A key to sort rows or panels by, which is higher for one that is likelier to take effect.

    It weighs the victim's immunities, its save, and the damage that a finishing blow needs. Two
    keys are equal only for equal chances. An entry that does nothing unless the damage is high
    enough ranks below all the others that can take effect.
    """
    if entry.harmless or is_void(entry, victim, situation):
        return (_CANNOT_LAND,)
    against_save = _exposure_to_save(entry, victim, situation)
    if not (situation.target.defenses.hp and victim == "target"):
        return _CAN_LAND, *against_save
    skipped = ignored_effects(entry, victim, situation)
    applying = [effect for effect in entry.mechanics.effects if effect not in skipped]
    needed = damage_needed(applying, situation)
    if needed is None:
        return _CAN_LAND, *against_save
    if needed > 0 and is_only_a_finishing_blow(applying):
        return _LANDS_WITH_ENOUGH_DAMAGE, *against_save, -needed
    return _CAN_LAND, *against_save, -needed


def _exposure_to_save(entry: Entry, victim: Victim, situation: Situation) -> tuple[int, ...]:
    """A key to sort entries by: highest with no save, and otherwise higher for a harder save."""
    save = entry.mechanics.save
    if not save:
        return (_HAS_NO_SAVE,)
    bonus = situation.defender(victim).save_bonus(save.name)
    is_left_to_table = bonus is None
    dc = save.dc or 0
    return (_HAS_A_SAVE, is_left_to_table, dc - (bonus or 0), dc)


def stated_save(entry: Entry, dc: int | None) -> Save | None:
    """The save that an entry's text names, if any. Its DC is `dc`, unless the entry sets one."""
    named = entry.mechanics.save
    if named is None:
        return None
    return Save(named.name, named.dc or dc, escapes=named.negates)


def resolve_entries(
    table_name: str,
    drawn: Sequence[tuple[Entry, Save | None]],
    victim: Victim,
    situation: Situation,
    source: DiceSource,
) -> list[Reached]:
    """What these rows or panels do to the victim, after its immunities and its saves.

    `drawn` pairs each with its save, if it has one. A save is rolled only if its DC and the
    victim's bonus are known. One d20 serves them all, as only one card is kept.
    """
    results = [
        _after_immunities(table_name, entry, save, victim, situation) for entry, save in drawn
    ]

    def saves_on(face: int) -> list[Save | None]:
        return [_save_with_face(face, reached, situation) for reached in results]

    def verdicts_on(face: int) -> tuple[bool | None, ...]:
        return tuple(save.saved if save else None for save in saves_on(face))

    needs_a_die = any(save and save.total is not None for save in saves_on(20))  # any face would do
    if not needs_a_die:
        return results
    face = source.d20(verdicts_on)
    saves = saves_on(face)
    for save in dict.fromkeys(saves):
        if save and save.total is not None:
            working = f"{check_text(face, save.total - face)} against DC {save.dc}"
            source.report("Save", f"{working}: {'saved' if save.saved else 'failed'}")
    return [replace(reached, save=save) for reached, save in zip(results, saves, strict=True)]


def _save_with_face(face: int, reached: Reached, situation: Situation) -> Save | None:
    """The save against a row or a panel, with its result when the d20 shows this face.

    It is unchanged if it has succeeded already, or if its DC or the bonus is unknown.
    """
    save = reached.save
    if save is None or save.dc is None or save.saved:
        return save
    bonus = situation.save_bonus
    if bonus is None:
        bonus = situation.defender(reached.victim).save_bonus(save.name)
    if bonus is None:
        return save  # the table rolls it
    return replace(save, total=face + bonus, saved=succeeds(face, bonus, save.dc))


def _after_immunities(
    table_name: str, entry: Entry, save: Save | None, victim: Victim, situation: Situation
) -> Reached:
    """A row or a panel with the clauses that cannot apply noted, before any save is rolled.

    Its save succeeds outright if the victim is immune to all that allows it. Otherwise the save is
    dropped if no clause can apply.
    """
    void = is_void(entry, victim, situation)
    if save and situation.defender(victim).needs_no_save(entry.mechanics.save):
        save = replace(save, saved=True)
    elif void:
        save = None
    skipped = ignored_effects(entry, victim, situation)
    return Reached(table_name, entry, victim, save=save, ignored=skipped, void=void)


def _fortification_holds(percent: int, source: DiceSource) -> bool:
    """Roll the d100 for fortification, note the roll, and tell whether it stops the extra harm.

    At 0 percent, nothing is rolled.
    """
    if not percent:
        return False
    face = source.d100(percent)
    verdict = "holds" if face <= percent else "fails"
    source.report("Fortified", f"{face} on the d100 against {percent}%: it {verdict}")
    return face <= percent
