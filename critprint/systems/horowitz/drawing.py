"""A roll on one of the two tables, with no attack."""

from critprint.errors import OptionError
from critprint.rules.drawing import Draw
from critprint.rules.outcome import Outcome
from critprint.rules.sources import D20, TableDice
from critprint.systems.horowitz.effects import roll_table
from critprint.systems.horowitz.formulas import weapon_bonus
from critprint.systems.horowitz.model import Horowitz


def draw(rules: Horowitz, draw: Draw, dice: TableDice) -> Outcome:
    if not set(draw.rolls) <= set(D20):
        raise OptionError("roll", "Give the d20 as it fell, and the rest as the modifier.")
    dice.spare_d20 += draw.rolls
    if draw.table == rules.fumble.name:
        return roll_table(rules, "fumble", draw.modifier, None, draw.situation, dice)
    plus = draw.modifier + weapon_bonus(rules, draw.multiplier)
    return roll_table(rules, "crit", plus, None, draw.situation, dice)
