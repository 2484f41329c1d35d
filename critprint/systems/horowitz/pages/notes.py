"""The Horowitz rules in words. Every name and number comes from the tables."""

import re
from collections.abc import Callable, Iterator

from critprint.model.entry_text import damage_rolls_in, names_random_ability, save_in
from critprint.model.words import counted, listed, minus, signed
from critprint.press.theme import Tone
from critprint.products.widgets.ours import OURS, keyed
from critprint.products.widgets.parts import MULTIPLIERS, Note, damage_words, formula
from critprint.systems.horowitz import resolver
from critprint.systems.horowitz.model import (
    Category,
    CategoryKey,
    Confirmation,
    EffectTable,
    Horowitz,
    TableKey,
)

TABLE_ROLL = "d20 + attack bonus − target’s AC"

ROLL_NAMES: dict[TableKey, str] = {"crit": "Effect roll", "fumble": "Fumble roll"}
CONFIRMATION_NAMES: dict[Confirmation, str] = {
    "natural_20": "Natural 20",
    "hit": "Hit",
    "miss": "Miss",
    "natural_1": "Natural 1",
}
TONES = {
    "critical_smash": Tone("critical"),
    "smash": Tone("critical", 0.76),
    "critical_hit": Tone("critical", 0.2),
    "hit": Tone("neutral", 0.7),
    "miss": Tone("neutral", 0.7),
    "stumble": Tone("fumble", 0.3),
    "fumble": Tone("fumble", 0.62),
    "catastrophe": Tone("fumble"),
}

CALLED = Note("A total called from a handout", "Only take off the AC.")
PLAIN_TOTALS = Note(f"A natural 20 or 1{OURS}", "On this table, it is only a number.")
CONFIRM_BONUS = Note(f"Bonus to confirm{OURS}", "Add it only to the second roll after a threat.")

# What the rows say that the author's do not.
_ADDED_BY_US = re.compile("until healed|1–5 feet|extra damage roll|Attacker gets")
_GLOSSARY: list[tuple[Callable[[str], object], Note]] = [
    (
        save_in,
        Note(
            f"Saves{OURS}",
            "Unless the row gives a DC, use the second roll’s total, or on a fumble the AC.",
        ),
    ),
    (damage_rolls_in, Note(f"A damage roll{OURS}", "The weapon’s damage, without extra dice.")),
    (
        lambda text: "until healed" in text,
        Note(f"Until healed{OURS}", "A cure spell or a Heal check ends it, as for bleed."),
    ),
    (
        lambda text: "bleed" in text,
        Note("Bleed", "Take it at the start of each turn. Con bleed is ability damage."),
    ),
]


def marked(row_text: str) -> str:
    return row_text + OURS * bool(_ADDED_BY_US.search(row_text))


def damage_by_multiplier(rules: Horowitz, key: CategoryKey) -> list[tuple[str, str]]:
    """A line for each multiplier, or a single one if they all agree."""
    lines = [(f"×{k}", damage_words(resolver.damage(rules, key, k))) for k in MULTIPLIERS]
    return lines if len({words for _, words in lines}) > 1 else [("Any", lines[0][1])]


def in_brief(rules: Horowitz, key: CategoryKey) -> str:
    """A category's damage for any weapon, and the roll that follows it."""
    category = rules.categories[key]
    rolls = [getattr(resolver.damage(rules, key, k), "rolls", 0) for k in MULTIPLIERS]
    more = ", ".join(f"{n} for ×{k}" for k, n in zip(MULTIPLIERS[1:], rolls[1:], strict=True))
    damage = {
        "multiplied_maximum": "Maximum × the weapon’s multiplier",
        "maximum_plus_rolls": f"Maximum + {counted(rolls[0], 'roll')} ({more})",
    }.get(category.damage, damage_by_multiplier(rules, key)[0][1])
    if not category.table:
        return f"{damage}."
    return f"{damage}. " * (category.damage != "none") + f"{formula(roll_words(category))}."


def roll_words(category: Category) -> str:
    if category.table is None:
        return "No further roll"
    return ROLL_NAMES[category.table] + (f" {signed(category.bonus)}" if category.bonus else "")


def critical(rules: Horowitz) -> str:
    """What counts as a critical hit for feats and items."""
    names = [it.name for key, it in rules.in_play().items() if key in resolver.CRITICAL_HITS]
    return f"a {listed(names[::-1], 'or')}" if names else "nothing"


def bonuses(rules: Horowitz, table: TableKey) -> list[tuple[str, str]]:
    """All that can be added to a roll on a table, and what each is for."""
    found = [(signed(it.bonus), it.name) for it in rules.in_play().values() if it.table == table]
    found += weapon_bonuses(rules) if table == "crit" else []
    return [pair for pair in found if pair[0] != signed(0)]


def weapon_bonuses(rules: Horowitz) -> list[tuple[str, str]]:
    steps = MULTIPLIERS[1:]
    return [(signed(resolver.weapon_bonus(rules, k)), f"for a ×{k} weapon") for k in steps]


def only_20_hits(rules: Horowitz) -> Iterator[Note]:
    key, usual = rules.ricksecker.only_20_hits, rules.grid.threat["natural_20"]
    if key and key != usual:
        name, instead = rules.categories[key].name, rules.categories[usual].name
        yield Note("Only a 20 hits?", f"Then a second 20 is a {name}, not a {instead}.")


def only_1_misses(rules: Horowitz) -> Iterator[Note]:
    key, usual = rules.ricksecker.only_1_misses, rules.grid.natural_1["natural_1"]
    if key and key != usual:
        name, instead = rules.categories[key].name, rules.categories[usual].name
        yield Note("Only a 1 misses?", f"Then a second 1 is a {name}, not a {instead}.")


def table_notes(rules: Horowitz, *keys: TableKey) -> list[Note]:
    """Those that the rows of these tables need."""
    text = "\n".join(row.text for key in keys for row in rules.table(key).rows).lower()
    faces = ", ".join(f"{face} {name}" for face, name in enumerate(rules.abilities, start=1))
    ability = Note(f"Random ability{OURS}", f"Roll d{len(rules.abilities)}: {faces}.")
    return [
        *_rolling_again(rules, *keys),
        *(_self_hits(rules) if "fumble" in keys else ()),
        *[ability] * names_random_ability(text),
        *(note for is_needed, note in _GLOSSARY if is_needed(text)),
    ]


def how_to_roll(rules: Horowitz, chart: str) -> str:
    """A table's rules as one paragraph, for a virtual tabletop."""
    key: TableKey = "crit" if chart == rules.crit.name else "fumble"
    added = ", ".join(" ".join(pair) for pair in bonuses(rules, key)) or "nothing"
    text = (
        f"Roll {TABLE_ROLL}, and add what applies: {added}. To add the modifier, "
        "change this table's formula before rolling, for example to 1d20 + 7. "
        + " ".join(note.text for note in table_notes(rules, key))
    )
    return keyed(text, text)


def _rolling_again(rules: Horowitz, *keys: TableKey) -> Iterator[Note]:
    fallbacks = [
        rows + f" ({ROLL_NAMES[key].lower()})" * (len(keys) > 1)
        for key in keys
        if (rows := _fallback_rows(rules.table(key)))
    ]
    if fallbacks:
        yield Note(
            f"Rolling again{OURS}",
            "Keep the modifier. If a new roll says to roll again, reroll it. "
            "If no d20 from 1 to 20 helps, "
            f"take rows {listed(fallbacks, 'or')}, in that order.",
        )


def _fallback_rows(table: EffectTable) -> str:
    if not (again := [row for row in table.rows if row.again]):
        return ""
    start = again[-1].low if again[-1].low is not None else again[-1].high or 0
    nearest = resolver.nearest_ordinary(table, start, max(row.again for row in again))
    return formula(", ".join(map(minus, nearest)))


def _self_hits(rules: Horowitz) -> Iterator[Note]:
    keys = dict.fromkeys(row.self_hit for row in reversed(rules.fumble.rows) if row.self_hit)
    rolling = [rules.categories[key].name for key in keys if rules.categories[key].table]
    then = f" For a {listed(rolling, 'or')}, also make its effect roll against your own AC."
    if keys:
        yield Note(
            f"Hitting yourself{OURS}",
            "Take that hit’s damage and extra dice. Nothing stops this critical."
            + then * bool(rolling),
        )
