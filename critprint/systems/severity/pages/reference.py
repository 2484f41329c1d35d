"""The severity reference cards: the check, each tier, and how to use the two decks."""

from critprint.press.theme import Tone
from critprint.products.cards.reference import Reference
from critprint.products.widgets import core_notes
from critprint.products.widgets.icons import icon
from critprint.products.widgets.parts import (
    Callout,
    Facts,
    Formula,
    Note,
    Part,
    Tiles,
    damage_words,
)
from critprint.systems.severity.model import TIERS, Severity, TierKey, chart_die
from critprint.systems.severity.pages import notes
from critprint.systems.severity.pages.wound_card import TIER_DEPTH
from critprint.systems.severity.resolver import CRITICAL_DAMAGE

_DAMAGE = Formula("Damage", damage_words(CRITICAL_DAMAGE), core_notes.EXTRA_DICE_ONCE)


def cards(rules: Severity) -> list[Reference]:
    minor: list[Part] = [
        Tiles(
            Tone("critical", TIER_DEPTH["minor"]),
            [("Check", notes.check_ranges(rules)["minor"]), ("Wound", "None")],
        ),
        _DAMAGE,
        Callout(core_notes.MAXIMUM),
    ]
    return [
        _check(rules),
        Reference("Minor Critical", "critical", minor, icon("crit")),
        *(_tier(rules, tier) for tier in TIERS),
        _wound_deck(),
        _mishap_deck(rules),
    ]


def _check(rules: Severity) -> Reference:
    results = [(totals, result.title()) for result, totals in notes.check_ranges(rules).items()]
    parts: list[Part] = [
        Formula("On a threat that hits", "d20 + amount over AC", "Never less than 0 over. Add:"),
        Note("Weapon", f"{notes.by_weapon(notes.weapon_modifiers(rules))}."),
        Note("Size", notes.size_words(rules)),
        Facts("Result", results, key=4),
    ]
    return Reference("Severity Check", "reference", parts)


def _tier(rules: Severity, tier: TierKey) -> Reference:
    figures = [
        ("Check", notes.check_ranges(rules)[tier]),
        ("Save, Heal", f"DC {rules.tiers[tier].dc}"),
    ]
    parts: list[Part] = [
        Tiles(Tone("critical", TIER_DEPTH[tier]), figures),
        _DAMAGE,
        Note("The wound", f"Roll {notes.wound_die(rules)} or draw, and read its {tier} entry."),
        Facts("If it resists: bonus damage", notes.bonus_dice(rules)),
    ]
    return Reference(f"{tier.title()} Critical", "critical", parts)


def _wound_deck() -> Reference:
    piles = Note(
        "Four piles",
        "Sort the cards by damage type. Draw from the attack’s pile, read the tier, and shuffle "
        "the card back in.",
    )
    return Reference(
        "Wound Deck", "reference", [piles, notes.SAVING, notes.BONUS_DAMAGE, notes.HEALING]
    )


def _mishap_deck(rules: Severity) -> Reference:
    parts: list[Part] = [
        Tiles(Tone("mishap"), [("Attack roll", "Natural 1"), ("Save", f"DC {rules.mishap_dc}")]),
        Note(
            "The mishap",
            f"Draw a card or roll {chart_die(rules.mishaps)}, and read the panel for your kind of "
            "attack. It names the save.",
        ),
        Callout(Note("If you save", "The attack is a plain miss.")),
    ]
    return Reference("Mishap Deck", "mishap", parts, icon("mishaps"))
