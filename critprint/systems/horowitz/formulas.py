"""What a hit category deals and adds, for the resolver and the printed pages alike."""

from msgspec.structs import replace

from critprint.rules.core import Situation, steps_above_double
from critprint.rules.damage import Damage
from critprint.systems.horowitz.model import Category, CategoryKey, Horowitz

CRITICAL_HITS = ("smash", "critical_smash")  # as feats and items count them


def damage(rules: Horowitz, key: CategoryKey, multiplier: int) -> Damage | None:
    formula = {
        "none": None,
        "normal": Damage(rolls=1),
        "maximum": Damage(maximums=1),
        "maximum_plus_rolls": Damage(maximums=1, rolls=multiplier - 1),
        "multiplied_maximum": Damage(maximums=multiplier),
    }[rules.categories[key].damage]
    critical = key in CRITICAL_HITS
    return formula and replace(formula, critical=critical, spell=critical)


def weapon_bonus(rules: Horowitz, multiplier: int) -> int:
    return rules.multiplier_step * steps_above_double(multiplier)


def modifier(rules: Horowitz, category: Category, situation: Situation, ac: int) -> int:
    """What a category adds to the d20 on its table."""
    weapon = weapon_bonus(rules, situation.attack.multiplier) if category.table == "crit" else 0
    return situation.bonus - ac + category.bonus + weapon


def only_20_hits(rules: Horowitz, situation: Situation) -> CategoryKey | None:
    """What a confirming 20 becomes, where the Ricksecker rule applies."""
    return None if situation.hits(19) else rules.ricksecker.only_20_hits


def only_1_misses(rules: Horowitz, situation: Situation) -> CategoryKey | None:
    """What a second 1 becomes, where the Ricksecker rule applies."""
    return rules.ricksecker.only_1_misses if situation.hits(2) else None
