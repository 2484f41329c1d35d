"""One weapon under the severity rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from critprint.model.words import d20_plus, percent, signed
from critprint.press.theme import Tone
from critprint.products.handouts.briefing import (
    HITS_ON,
    THREAT_ON,
    Briefing,
    Column,
    Tile,
    damage_figure,
    later_attacks,
    types_text,
)
from critprint.products.widgets.parts import Note
from critprint.rules.core import Situation
from critprint.rules.damage import Damage
from critprint.systems.severity import resolver
from critprint.systems.severity.model import TIERS, Severity, TierKey, chart_die
from critprint.systems.severity.pages import notes
from critprint.systems.severity.resolver import CRITICAL_DAMAGE


def briefing(rules: Severity, situation: Situation) -> Briefing:
    attack = situation.attack
    parts = resolver.modifiers(rules, situation, face=20)
    check = d20_plus(parts["weapon"] + parts["size"])
    resisted = replace(CRITICAL_DAMAGE, bonus=resolver.bonus_damage(rules, attack.multiplier))
    tiles = [
        Tile("Hit", damage_figure(Damage(rolls=1), attack), "no check", Tone("neutral", 0.7)),
        Tile(
            "Critical", damage_figure(CRITICAL_DAMAGE, attack), "any threat", Tone("critical", 0.2)
        ),
        Tile("Severity check", check, "+ amount over AC", Tone("critical", 0.78)),
        Tile(
            "Wound resisted", damage_figure(resisted, attack), "with bonus damage", Tone("critical")
        ),
    ]
    mishap = f"{chart_die(rules.mishaps)}, {attack.kind} mishap"
    columns = [HITS_ON, THREAT_ON]
    columns += [_check_column(rules, face) for face in sorted({attack.threat, 20})]
    return Briefing(
        tiles,
        ["Natural 1", mishap, f"then save, DC {rules.mishap_dc}"],
        [*columns, *map(_chance_column, TIERS)],
        [Note("Wounds", f"{types_text(attack)}."), *later_attacks(attack)],
    )


def settings(rules: Severity) -> Iterator[Note]:
    ranges = notes.check_ranges(rules)
    tiers = ", ".join(f"{ranges[key]} {key} (DC {rules.tiers[key].dc})" for key in TIERS)
    yield Note(
        "Threat?", "Deal the critical, roll the check, and call it out with your attack total."
    )
    yield Note("Wounds", f"{tiers}; roll {notes.wound_die(rules)} or draw.")
    cap = "" if rules.size_cap is None else f" Size gives at most {rules.size_cap} either way."
    yield Note(
        "Size",
        f"Your own is included. The check takes {signed(rules.size_step)} for each size the foe is "
        f"below Medium, {signed(-rules.size_step)} for each above.{cap}",
    )
    yield Note("Other threats", "Each point more on the attack die adds 1 to the check.")


def _check_column(rules: Severity, face: int) -> Column:
    def cell(situation: Situation, _: object) -> str:
        modifier = sum(resolver.modifiers(rules, situation, face).values())
        return d20_plus(modifier) if situation.swing(face) == "threat" else "—"

    return Column(f"Check on {face}", cell)


def _chance_column(tier: TierKey) -> Column:
    return Column(tier.title(), lambda _, odds: percent(odds.categories[tier]))
