"""The Horowitz reference cards: one for each hit category, the grid, and the two tables."""

from collections.abc import Iterator

from critprint.model.words import listed, term
from critprint.press.theme import Role
from critprint.products.cards.reference import Reference
from critprint.products.widgets import core_notes
from critprint.products.widgets.icons import icon
from critprint.products.widgets.parts import Callout, Facts, Formula, Note, Part, Tiles
from critprint.systems.horowitz.model import CATEGORIES, CONFIRMATIONS, CategoryKey, Horowitz
from critprint.systems.horowitz.pages import notes

_NOTES_ON_A_CARD = 4
_ORDINARY = {
    "hit": Note("Also", "Any attack that hits outside the threat range. Make no second roll."),
    "miss": Note("Also", "Any attack that falls short of the AC, unless it is a natural 1."),
}


def cards(rules: Horowitz) -> list[Reference | None]:
    reading = notes.table_notes(rules, *rules.tables_in_play())[:_NOTES_ON_A_CARD]
    return [
        *(_category(rules, key) if key in rules.in_play() else None for key in CATEGORIES),
        _overview(rules),
        Reference("Effect Rolls", "reference", reading) if reading else None,
    ]


def _category(rules: Horowitz, key: CategoryKey) -> Reference:
    category = rules.categories[key]
    role: Role = "reference" if notes.TONES[key].role == "neutral" else notes.TONES[key].role
    parts: list[Part] = list(_ways_in(rules, key))
    if len(damage := notes.damage_by_multiplier(rules, key)) > 1:
        parts.append(Facts("Damage, by weapon", damage, 2.6, [notes.TONES[key]] * len(damage)))
    elif category.damage != "none" or not category.table:
        extra = [core_notes.EXTRA_DICE_ONCE] * (category.damage not in ("none", "normal"))
        remark = " ".join(extra + ["No effect roll."] * (not category.table))
        parts.append(Formula("Damage", damage[0][1], remark))
    if category.table:
        bonus = f" {term(category.bonus)}" if category.bonus else ""
        roll = f"d20 + attack bonus − AC{bonus}"
        weapons = ", ".join(" ".join(pair) for pair in notes.weapon_bonuses(rules))
        remark = (
            f"{weapons}." * bool(rules.multiplier_step)
            if category.table == "crit"
            else "Higher is better."
        )
        missed = "You miss. Make the" if category.damage == "none" else "Then make the"
        parts.append(Formula(f"{missed} {notes.ROLL_NAMES[category.table].lower()}", roll, remark))
    parts += map(Callout, _remarks(rules, key))
    picture = icon(key, "crit") if len(damage) == 1 else ""
    return Reference(category.name, role, parts, picture)


def _ways_in(rules: Horowitz, key: CategoryKey) -> Iterator[Tiles]:
    for attack, line in (("Threat", rules.grid.threat), ("Natural 1", rules.grid.natural_1)):
        if confirms := [notes.CONFIRMATION_NAMES[it] for it in CONFIRMATIONS if line[it] == key]:
            rolls = [("Attack roll", attack), ("Second roll", listed(confirms, "or"))]
            yield Tiles(notes.TONES[key], rolls, in_turn=True)


def _remarks(rules: Horowitz, key: CategoryKey) -> Iterator[Note]:
    if key in (rules.ricksecker.only_20_hits, rules.grid.threat["natural_20"]):
        yield from notes.only_20_hits(rules)
    if key in (rules.ricksecker.only_1_misses, rules.grid.natural_1["natural_1"]):
        yield from notes.only_1_misses(rules)
    if key in _ORDINARY:
        yield _ORDINARY[key]
    elif rules.categories[key].damage == "maximum":
        yield core_notes.MAXIMUM
    elif key == "stumble" and (safe := [row.ref for row in rules.fumble.rows if row.harmless]):
        yield Note("A near thing", f"A total of {listed(safe, 'or')} has no effect.")


def _overview(rules: Horowitz) -> Reference:
    halves = [
        Facts(
            f"{attack}, then a second roll",
            [
                (notes.CONFIRMATION_NAMES[it], rules.categories[line[it]].name)
                for it in CONFIRMATIONS
            ],
            key=5.6,
            tones=[notes.TONES[line[it]] for it in CONFIRMATIONS],
        )
        for attack, line in (("A threat", rules.grid.threat), ("A natural 1", rules.grid.natural_1))
    ]
    return Reference("Hit Categories", "reference", [*halves, Callout(notes.CONFIRM_BONUS)])
