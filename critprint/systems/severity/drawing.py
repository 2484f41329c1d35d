"""A wound or a mishap, with no attack."""

from critprint.errors import OptionError
from critprint.rules.drawing import Draw, hand, panels
from critprint.rules.outcome import Outcome
from critprint.rules.sources import TableDice
from critprint.systems.severity.model import TIERS, Severity
from critprint.systems.severity.resolver import chart_effect, wound


def draw(rules: Severity, draw: Draw, dice: TableDice) -> Outcome:
    if draw.table == rules.wounds.name:
        return _wound(rules, draw, dice)
    return _mishap(rules, draw, dice)


def _wound(rules: Severity, draw: Draw, dice: TableDice) -> Outcome:
    if draw.rolls and not draw.column:
        raise OptionError("roll", "Name the damage type too, as each has a chart of its own.")
    [card] = hand(rules.chart(draw.column) if draw.column else rules.wounds, draw, dice)
    tiers = (tier for tier in TIERS if draw.tier in (None, tier))
    effects = (wound(rules, card, tier, draw.situation, dice)[1] for tier in tiers)
    return Outcome("", effects=tuple(effects))


def _mishap(rules: Severity, draw: Draw, dice: TableDice) -> Outcome:
    [card] = hand(rules.mishaps, draw, dice)
    effects = (
        chart_effect(rules.mishaps, card, panel, rules.mishap_dc, "attacker", draw.situation, dice)
        for panel in filter(None, panels(card, draw))
    )
    return Outcome("", effects=tuple(effects))
