"""The severity rules in words. Every number comes from the tables."""

from critprint.model.listing import range_label
from critprint.model.words import listed, minus, signed
from critprint.products.widgets.parts import MULTIPLIERS, Facts, Note
from critprint.systems.severity import resolver
from critprint.systems.severity.model import TIERS, Severity, chart_die

CHECK = "d20 + amount over AC + weapon + size"

NO_CONFIRMATION = Note(
    "On a threat",
    "No confirmation. Deal maximum damage, not multiplied; roll any extra dice once. Then check:",
)
OVER_AC = Note(
    "Amount over AC",
    "The attack total less the AC, never below 0. A bonus to confirm does not count. A natural "
    "20 or 1 on the check is not special.",
)
SAVING = Note(
    "Saving",
    "A target that resists takes bonus damage instead of the wound. A natural 20 always saves, "
    "and a 1 never.",
)
BONUS_DAMAGE = Note(
    "Bonus damage",
    "An entry’s own is dealt, save or no save, and stacks with that for resisting.",
)
HEALING = Note(
    "Healing",
    "Magic, or a Heal check at the wound’s DC, ends it and its bleed. Bleed is taken at the "
    "start of the victim’s turn.",
)


def check_ranges(rules: Severity) -> dict[str, str]:
    """The totals that give each result, from minor to severe."""
    lows = [None, *(rules.tiers[tier].threshold for tier in TIERS)]
    highs = [*(rules.tiers[tier].threshold - 1 for tier in TIERS), None]
    return dict(zip(("minor", *TIERS), map(range_label, lows, highs), strict=True))


def weapon_modifiers(rules: Severity) -> list[tuple[str, str]]:
    return [(f"×{k}", signed(resolver.weapon_bonus(rules, k))) for k in MULTIPLIERS]


def bonus_dice(rules: Severity) -> list[tuple[str, str]]:
    return [(f"×{k}", minus(resolver.bonus_damage(rules, k))) for k in MULTIPLIERS]


def size_words(rules: Severity) -> str:
    cap = "" if rules.size_cap is None else f", at most {rules.size_cap} either way"
    return (
        f"{signed(rules.size_step)} for each size category the attacker is larger, "
        f"{signed(-rules.size_step)} for each smaller{cap}."
    )


def size_modifiers(rules: Severity) -> Facts:
    rows = [
        ("Larger", f"{signed(rules.size_step)} a size"),
        ("Smaller", f"{signed(-rules.size_step)} a size"),
        ("Same", "+0") if rules.size_cap is None else ("At most", f"±{rules.size_cap}"),
    ]
    return Facts("Add if the attacker is", rows, key=4.5)


def wound_die(rules: Severity) -> str:
    types = dict.fromkeys(card.panels[0].type for card in rules.wounds.cards)
    dice = list(dict.fromkeys(chart_die(rules.chart(each)) for each in types))
    return dice[0] if len(dice) == 1 else "the chart’s die"


def wounds(rules: Severity) -> Note:
    return Note(
        "The wound",
        f"Roll {wound_die(rules)} on the damage type’s chart, or draw, and read the tier. With "
        "two types, the attacker chooses.",
    )


def fumbles(rules: Severity) -> Note:
    return Note(
        "Fumble",
        f"On a natural 1, roll {chart_die(rules.mishaps)} for a mishap or draw one, then save at "
        f"DC {rules.mishap_dc}. Success is a plain miss.",
    )


def by_weapon(pairs: list[tuple[str, str]]) -> str:
    return listed([f"{value} for {weapon}" for weapon, value in pairs])
