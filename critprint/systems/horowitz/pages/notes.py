"""The Horowitz rules in words. Every name and number comes from the tables."""

from collections.abc import Iterator

from critprint.model.words import listed, minus, signed
from critprint.press.theme import Tone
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
    "smash": Tone("critical", 0.68),
    "critical_hit": Tone("critical", 0.2),
    "hit": Tone("neutral", 0.7),
    "miss": Tone("neutral", 0.7),
    "stumble": Tone("fumble", 0.3),
    "fumble": Tone("fumble", 0.62),
    "catastrophe": Tone("fumble"),
}

CONFIRM_BONUS = Note(
    "Bonus to confirm",
    "Critical Focus and the like add to confirming a threat, and to nothing else, not even the "
    "Ricksecker rules.",
)
PLAIN_TOTALS = Note("Plain totals", "A natural 20 or 1 is not special here.")
DAMAGE_ROLL = Note("A damage roll", "The attacker’s, without extra dice.")
UNTIL_HEALED = Note("Until healed", "By magic or a Heal check, as for bleed.")


def damage_by_multiplier(rules: Horowitz, key: CategoryKey) -> list[tuple[str, str]]:
    """A line for each multiplier, or a single one if they all agree."""
    lines = [(f"×{k}", damage_words(resolver.damage(rules, key, k))) for k in MULTIPLIERS]
    return lines if len({words for _, words in lines}) > 1 else [("Any", lines[0][1])]


def roll_words(category: Category) -> str:
    if category.table is None:
        return "No further roll"
    return ROLL_NAMES[category.table] + (f" {signed(category.bonus)}" if category.bonus else "")


def bonuses(rules: Horowitz, table: TableKey) -> list[tuple[str, str]]:
    """All that can be added to a roll on a table, and what each is for."""
    found = [(signed(it.bonus), it.name) for it in rules.categories.values() if it.table == table]
    return found + (weapon_bonuses(rules) if table == "crit" else [])


def weapon_bonuses(rules: Horowitz) -> list[tuple[str, str]]:
    steps = MULTIPLIERS[1:]
    return [(signed(resolver.weapon_bonus(rules, k)), f"for a ×{k} weapon") for k in steps]


def only_20_hits(rules: Horowitz) -> Iterator[Note]:
    if key := rules.ricksecker.only_20_hits:
        name, usual = (rules.categories[it].name for it in (key, rules.grid.threat["natural_20"]))
        yield Note(
            "Only a 20 hits?", f"A confirming 20 is a {name}, not a {usual} (Ricksecker rule)."
        )


def only_1_misses(rules: Horowitz) -> Iterator[Note]:
    if key := rules.ricksecker.only_1_misses:
        name, usual = (rules.categories[it].name for it in (key, rules.grid.natural_1["natural_1"]))
        yield Note("Only a 1 misses?", f"A second 1 is a {name}, not a {usual} (Ricksecker rule).")


def rolling_again(rules: Horowitz, *keys: TableKey) -> Iterator[Note]:
    fallbacks = [
        rows + f" ({ROLL_NAMES[key].lower()})" * (len(keys) > 1)
        for key in keys
        if (rows := _fallback_rows(rules.table(key)))
    ]
    if fallbacks:
        yield Note(
            "Rolling again",
            "Keep the modifier; repeats count, but reroll a roll-again. If every face gives one, "
            f"take in order {listed(fallbacks, 'or')}.",
        )


def _fallback_rows(table: EffectTable) -> str:
    if not (again := [row for row in table.rows if row.again]):
        return ""
    start = again[-1].low if again[-1].low is not None else again[-1].high or 0
    nearest = resolver.nearest_ordinary(table, start, max(row.again for row in again))
    return formula(", ".join(map(minus, nearest)))


def random_ability(rules: Horowitz) -> Note:
    faces = ", ".join(f"{face} {name}" for face, name in enumerate(rules.abilities, start=1))
    return Note("Random ability", f"On a d{len(rules.abilities)}, {faces}.")


def self_hits(rules: Horowitz) -> Iterator[Note]:
    keys = dict.fromkeys(row.self_hit for row in reversed(rules.fumble.rows) if row.self_hit)
    rolling = [rules.categories[key].name for key in keys if rules.categories[key].table]
    then = f" A {listed(rolling, 'or')} also takes its usual effect roll, against your own AC."
    if keys:
        yield Note(
            "Hitting yourself",
            "Take that category’s damage, extra dice too." + (then if rolling else ""),
        )


def table_notes(rules: Horowitz, key: TableKey) -> list[Note]:
    shared = [UNTIL_HEALED, DAMAGE_ROLL, PLAIN_TOTALS]
    if key == "fumble":
        return [*rolling_again(rules, key), *self_hits(rules), *shared]
    bleed = Note("Bleed", "Taken at the start of the victim’s turn; Con bleed is ability damage.")
    return [*rolling_again(rules, key), random_ability(rules), bleed, *shared]


def how_to_roll(rules: Horowitz, chart: str) -> str:
    """A table's rules as one paragraph, for a virtual tabletop."""
    key: TableKey = "crit" if chart == rules.crit.name else "fumble"
    added = ", ".join(" ".join(pair) for pair in bonuses(rules, key))
    return (
        f"Roll {TABLE_ROLL}, and add what applies: {added}. To add the modifier, "
        "change this table's formula before rolling, for example to 1d20 + 7. "
        + " ".join(note.text for note in table_notes(rules, key))
    )
