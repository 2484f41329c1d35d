"""The critical hit of the core rules, which the odds set beside the systems."""

from critprint.model.stamp import Stamp
from critprint.rules.core import Situation, confirm
from critprint.rules.damage import Damage
from critprint.rules.defenses import against_defenses, ordinary
from critprint.rules.outcome import Outcome
from critprint.rules.sources import DiceSource
from critprint.rules.system import Ruleset, System, titled


def _resolve(rules: None, situation: Situation, source: DiceSource) -> Outcome:
    swing = situation.swing(source.d20(situation.swing))
    if swing == "threat" and confirm(situation.confirm_bonus, situation.ac, source)[0]:
        damage = Damage(rolls=situation.attack.multiplier, critical=True, spell=True)
        return against_defenses(situation, source, lambda: Outcome("critical", damage))
    return ordinary(swing, situation, source)


_CORE = System(
    name="core",
    title="Core",
    credit="",
    read=dict,
    resolve=_resolve,
    categories=titled("critical", "hit", "miss"),
    pages="",
)
CORE_RULE = Ruleset(_CORE, rules=None, stamp=Stamp(""))
