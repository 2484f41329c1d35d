"""One attack under the Horowitz rules: a hit category, then a roll on one of two tables."""

from msgspec.structs import replace

from critprint.model.words import check_text
from critprint.rules.core import Situation, succeeds
from critprint.rules.defenses import against_defenses
from critprint.rules.outcome import Outcome
from critprint.rules.sources import DiceSource
from critprint.systems.horowitz.effects import roll_table
from critprint.systems.horowitz.formulas import (
    CRITICAL_HITS,
    damage,
    modifier,
    only_1_misses,
    only_20_hits,
)
from critprint.systems.horowitz.model import CategoryKey, Confirmation, Horowitz


def resolve(rules: Horowitz, situation: Situation, source: DiceSource) -> Outcome:
    swing, dc = situation.swing(situation.roll_attack(source, situation.swing)), situation.ac
    if swing in ("hit", "miss"):
        key: CategoryKey = "hit" if swing == "hit" else "miss"
    else:
        key, total = _confirm(rules, situation, source, threat=swing == "threat")
        dc = total if swing == "threat" else dc
    category = rules.categories[key]
    dealt = damage(rules, key, situation.attack.multiplier)

    def outcome() -> Outcome:
        table, plus = category.table, modifier(rules, category, situation, situation.ac)
        rolled = roll_table(rules, table, plus, dc, situation, source) if table else Outcome(key)
        return replace(rolled, category=key, damage=dealt)

    above_normal = category.damage not in ("none", "normal") or category.table == "crit"
    if not (dealt or above_normal):
        return outcome()
    return against_defenses(situation, source, outcome, above_normal, key in CRITICAL_HITS)


def _confirm(
    rules: Horowitz, situation: Situation, source: DiceSource, threat: bool
) -> tuple[CategoryKey, int]:
    bonus = situation.confirm_bonus if threat else situation.bonus

    def confirmation(face: int) -> Confirmation:
        if face in (1, 20):
            return "natural_1" if face == 1 else "natural_20"
        return "hit" if succeeds(face, bonus, situation.ac) else "miss"

    sets_a_dc = threat and rules.crit.names_saves and situation.rolls_saves("target")
    face = source.d20(int if sets_a_dc else confirmation)
    verdict = confirmation(face)
    ricksecker = None
    if threat and verdict == "natural_20":
        ricksecker = only_20_hits(rules, situation)
    elif not threat and verdict == "natural_1":
        ricksecker = only_1_misses(rules, situation)
    remark = " (the Ricksecker rule applies)" if ricksecker else ""
    source.report("Confirm", f"{check_text(face, bonus)}: {verdict.replace('_', ' ')}{remark}")
    line = rules.grid.threat if threat else rules.grid.natural_1
    return ricksecker or line[verdict], face + bonus
