"""One attack under the Horowitz rules: a hit category, then a roll on one of two tables."""

from collections.abc import Iterator

from msgspec.structs import replace

from critprint.errors import OptionError, option
from critprint.model.table import Table
from critprint.model.words import check_text, d20_plus, with_minus_sign
from critprint.rules.defenses import (
    against_defenses,
    exposure,
    ordinary,
    resolve_entries,
    stated_save,
)
from critprint.rules.drawing import Draw
from critprint.rules.outcome import Damage, Outcome, Reached, Victim
from critprint.rules.situation import Situation, steps_above_double, succeeds
from critprint.rules.sources import D20, DiceSource, TableDice
from critprint.systems.horowitz.rules import (
    Category,
    CategoryKey,
    Confirmation,
    Horowitz,
    TableKey,
    self_hit,
)

# The categories that count as a critical hit for feats and items.
CRITICAL_HITS = ("smash", "critical_smash")
# How `roll` and the phone page start to ask for an effect roll against an AC that they lack.
ROLL_ON_YOURSELF = "{category} on yourself: roll {roll} − your own AC"


def resolve(rules: Horowitz, situation: Situation, source: DiceSource) -> Outcome:
    """Rolls one attack, finds its hit category, and makes any roll on that category's table."""
    swing = situation.swing(situation.roll_attack(source, situation.swing))
    if swing == "misfire":
        return ordinary(swing, situation, source)

    dc = situation.ac  # A save is against the AC, or after a threat against the second roll.
    key: CategoryKey
    if swing == "hit":
        key = "hit"
    elif swing == "miss":
        key = "miss"
    elif swing == "threat":
        key, dc = _second_roll(rules, situation, source, is_threat=True)
    else:
        key, _ = _second_roll(rules, situation, source, is_threat=False)
    category = rules.categories[key]
    dealt = damage(rules, key, situation.attack.multiplier)

    def outcome() -> Outcome:
        if category.table is None:
            return Outcome(key, damage=dealt)
        plus = modifier(rules, category, situation, situation.ac)
        rolled = _roll_table(rules, category.table, plus, dc, situation, source)
        return replace(rolled, category=key, damage=dealt)

    above_normal = category.damage not in ("none", "normal") or category.table == "crit"
    if dealt or above_normal:
        is_critical = key in CRITICAL_HITS
        return against_defenses(situation, source, outcome, above_normal, is_critical)
    return outcome()


def _second_roll(
    rules: Horowitz, situation: Situation, source: DiceSource, is_threat: bool
) -> tuple[CategoryKey, int]:
    """Rolls again after a threat or a natural 1. Returns the hit category and the roll's total."""
    bonus = situation.confirm_bonus if is_threat else situation.bonus

    def confirmation(face: int) -> Confirmation:
        """Which of the grid's four columns a face of the second roll falls in."""
        if face == 1:
            return "natural_1"
        if face == 20:
            return "natural_20"
        return "hit" if succeeds(face, bonus, situation.ac) else "miss"

    def face_itself(face: int) -> int:
        """Where the total becomes a save's DC, the odds must follow every face apart."""
        return face

    rolls_saves = is_threat and situation.rolls_saves("target")
    sets_a_dc = rolls_saves and any(row.mechanics.save for row in rules.crit.entries)
    face = source.d20(face_itself if sets_a_dc else confirmation)
    verdict = confirmation(face)
    ricksecker = None
    if is_threat and verdict == "natural_20":
        ricksecker = only_20_hits(rules, situation)
    elif not is_threat and verdict == "natural_1":
        ricksecker = only_1_misses(rules, situation)
    remark = " (the Ricksecker rule applies)" if ricksecker else ""
    source.report("Confirm", f"{check_text(face, bonus)}: {verdict.replace('_', ' ')}{remark}")
    grid_line = rules.grid.threat if is_threat else rules.grid.natural_1
    return ricksecker or grid_line[verdict], face + bonus


def damage(rules: Horowitz, key: CategoryKey, multiplier: int) -> Damage | None:
    """The damage of a hit category with a weapon of this multiplier, or None if it deals none."""
    formula = {
        "none": None,
        "normal": Damage(rolls=1),
        "maximum": Damage(maximums=1),
        "maximum_plus_rolls": Damage(maximums=1, rolls=multiplier - 1),
        "multiplied_maximum": Damage(maximums=multiplier),
    }[rules.categories[key].damage]
    if formula is None:
        return None
    is_critical = key in CRITICAL_HITS
    return replace(formula, critical=is_critical, spell=is_critical)


def weapon_bonus(rules: Horowitz, multiplier: int) -> int:
    """What a weapon with this multiplier adds to the effect roll."""
    return rules.multiplier_step * steps_above_double(multiplier)


def table_bonus(rules: Horowitz, category: Category, multiplier: int) -> int:
    """What a category and a weapon add to the roll on the category's table."""
    weapon = weapon_bonus(rules, multiplier) if category.table == "crit" else 0
    return category.bonus + weapon


def modifier(rules: Horowitz, category: Category, situation: Situation, ac: int) -> int:
    """What is added to the d20 on a category's table: the attack bonus − `ac` + the table bonus."""
    return situation.bonus - ac + table_bonus(rules, category, situation.attack.multiplier)


def only_20_hits(rules: Horowitz, situation: Situation) -> CategoryKey | None:
    """The lesser category that two natural 20s give if a 19 would miss (a Ricksecker rule).

    It is None if a 19 would hit, or if the rule is off.
    """
    return None if situation.hits(19) else rules.ricksecker.only_20_hits


def only_1_misses(rules: Horowitz, situation: Situation) -> CategoryKey | None:
    """The milder category that two natural 1s give if a 2 would hit (a Ricksecker rule).

    It is None if a 2 would not hit, or if the rule is off.
    """
    return rules.ricksecker.only_1_misses if situation.hits(2) else None


def _roll_table(
    rules: Horowitz,
    key: TableKey,
    plus: int,
    dc: int | None,
    situation: Situation,
    source: DiceSource,
) -> Outcome:
    """Rolls d20 + `plus` on a table, and then every roll that the row calls for.

    `dc` is the DC of a save whose row states none.
    """
    victim: Victim = "target" if key == "crit" else "attacker"
    rows = tuple(_rows_reached(rules, rules.table(key), plus, dc, victim, situation, source))
    notes = [note for row in rows for note in _self_hit_notes(rules, situation, row)]
    distinct_notes = tuple(dict.fromkeys(notes))
    return Outcome(key, reached=rows, notes=distinct_notes)


def _rows_reached(
    rules: Horowitz,
    table: Table,
    plus: int,
    dc: int | None,
    victim: Victim,
    situation: Situation,
    source: DiceSource,
) -> Iterator[Reached]:
    """Rolls d20 + `plus` on a table, and gives each row that it leads to, with its save.

    A row by which the attacker hits themselves adds that damage. If their own AC is known, it may
    add rows of the crit table too.
    """
    for total in _rolled_totals(table, plus, victim, situation, source):
        row = table.at(total)
        [reached] = resolve_entries(
            table.name, [(row, stated_save(row, dc))], victim, situation, source
        )
        reached = replace(reached, total=total, is_row=True)
        key = self_hit(row)
        has_escaped = reached.save and reached.save.saved and reached.save.escapes
        if key is None or has_escaped:
            yield reached
            continue
        yield replace(reached, self_damage=damage(rules, key, situation.attack.multiplier))
        hit = rules.categories[key]
        if hit.table and situation.own_ac is not None:
            on_self = modifier(rules, hit, situation, situation.own_ac)
            yield from _rows_reached(rules, rules.crit, on_self, dc, "attacker", situation, source)


def _rolled_totals(
    table: Table, plus: int, victim: Victim, situation: Situation, source: DiceSource
) -> Iterator[int]:
    """Rolls d20 + `plus` on a table.

    Gives that total, and those of any rolls that its row asks for. Those further rolls never land
    on a row that rolls again. If every face would, the nearest other rows are taken.
    """

    def report_total(label: str, face: int) -> int:
        source.report(label, f"{check_text(face, plus)} on {table.name}")
        return face + plus

    def odds_group(face: int) -> object:
        """Faces whose rows are equally likely to land count as one outcome in the odds."""
        return exposure(table.at(face + plus), victim, situation)

    roll_name = "Fumble" if table.name.endswith("fumble") else "Effect"
    first = report_total(roll_name, source.d20(odds_group))
    yield first
    again = table.at(first).again
    if not again:
        return
    faces = _follow_up_faces(table, plus)
    if faces:
        for _ in range(again):
            yield report_total("Follow-up", source.d20_among(faces))
    else:
        totals = _nearest_final_totals(table, first, again)
        taken = ", ".join(map(with_minus_sign, totals))
        source.report("Follow-up", f"no face can end it, so take {taken}")
        yield from totals


def _follow_up_faces(table: Table, plus: int) -> list[int]:
    """The faces of the d20 that lead to a row that does not roll again."""
    return [face for face in D20 if not table.at(face + plus).again]


def _nearest_final_totals(table: Table, total: int, count: int) -> list[int]:
    """A total on each of the `count` nearest rows that do not roll again."""
    totals = (row.span.nearest(total) for row in table.entries if not row.again)
    return sorted(totals, key=lambda near: abs(near - total))[:count]


def _self_hit_notes(rules: Horowitz, situation: Situation, reached: Reached) -> Iterator[str]:
    """Tells the player to make the effect roll of a hit on themselves, where we cannot.

    That roll needs the attacker's own AC. A draw with no attack lacks the attack bonus too.
    """
    key = self_hit(reached.entry)
    if key is None or not reached.lands:
        return
    hit = rules.categories[key]
    if hit.table is None or situation.own_ac is not None:
        return
    table = rules.crit.name
    if situation.attack.bonuses:
        roll = d20_plus(modifier(rules, hit, situation, ac=0))
        request = ROLL_ON_YOURSELF.format(category=hit.name, roll=roll)
        yield f"{request} on {table}, or give {option('own_ac')}."
    else:
        yield f"{hit.name} on yourself: make its effect roll too, against your own AC on {table}."


def draw(rules: Horowitz, draw: Draw, dice: TableDice) -> Outcome:
    """Rolls on the crit table or the fumble table, with no attack roll."""
    if any(roll not in D20 for roll in draw.rolls):
        raise OptionError("roll", "Give the d20 as it fell, and the rest as the modifier.")
    dice.spare_d20 += draw.rolls
    if draw.table is rules.fumble:
        return _roll_table(rules, "fumble", draw.modifier, None, draw.situation, dice)
    plus = draw.modifier + weapon_bonus(rules, draw.multiplier)
    return _roll_table(rules, "crit", plus, None, draw.situation, dice)
