"""The decks by name, and a group's own, as cards ready for the press."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from critprint.model.cards import Card, Deck
from critprint.model.conditions import Conditions
from critprint.model.stamp import deck_stamp
from critprint.press.back import Back
from critprint.press.card import CardArt, Front
from critprint.press.theme import Hue
from critprint.products.cards.conditions import condition_front
from critprint.products.cards.entries import DeckLook, entry_front, wound_front
from critprint.products.cards.reference import Reference, reference_front
from critprint.products.systems import PRINTED
from critprint.products.widgets.icons import icon
from critprint.systems.critgen.resolver import holds_crits
from critprint.tables.house import SYSTEMS, SystemName, Tables

BACKS = {
    "reference": Back("Quick", "Reference", icon("reference"), "teal"),
    "conditions": Back("Condition", "", icon("conditions"), "slate"),
    "crit": Back("Critical", "Hit", icon("crit"), "red"),
    "fumble": Back("Critical", "Fumble", icon("fumble"), "yellow"),
    "wounds": Back("Wound", "", icon("wounds"), "wine"),
    "mishaps": Back("Mishap", "", icon("mishaps"), "amber"),
}


def kit_decks(systems: Sequence[SystemName]) -> list[str]:
    return ["reference", "conditions", *(name for it in systems for name in PRINTED[it].decks)]


def built_in_deck(
    tables: Tables, name: str, systems: Sequence[SystemName] = SYSTEMS
) -> list[CardArt]:
    """`systems` narrows the reference deck."""
    if name == "reference":
        return _reference_deck(tables, systems)
    if name == "conditions":
        return _conditions_deck(tables)
    deck, front = _entry_deck(tables, name)
    return _cards(deck, f"{name}.toml", front, BACKS[name])


def own_deck(deck: Deck, source: str, conditions: Conditions) -> list[CardArt]:
    title = " ".join(deck.name.replace("_", " ").replace("-", " ").split()) or "Deck"
    hue: Hue = "red" if holds_crits(deck) else "yellow"
    look = DeckLook(title, hue, "", deck_stamp(deck), conditions, labels_as_typed=True)
    back = Back(title, "", icon("dice"), hue)
    return _cards(deck, source, partial(entry_front, look=look), back)


def references(tables: Tables) -> Iterator[tuple[str, SystemName, Reference]]:
    """Numbered across all the systems, so that a card keeps its ref in any selection."""
    numbers = count(1)
    for system, printed in PRINTED.items():
        for card in printed.reference(tables.rules(system)):
            yield f"R{next(numbers):02}", system, card


def _entry_deck(tables: Tables, name: str) -> tuple[Deck, Callable[[Card], Front]]:
    def look(title: str, hue: Hue, footnote: str, system: SystemName) -> DeckLook:
        return DeckLook(title, hue, footnote, tables.stamp(system), tables.conditions)

    if name == "wounds":
        wounds = look("Wound", "red", "Resisted: bonus damage", "severity")
        return tables.severity.wounds, partial(wound_front, rules=tables.severity, look=wounds)
    if name == "mishaps":
        deck, footnote = tables.severity.mishaps, f"Save DC {tables.severity.mishap_dc}"
        chosen = look("Mishap", "yellow", footnote, "severity")
    elif name == "crit":
        deck, chosen = (
            tables.critgen.crit,
            look("Critical Hit", "red", "Save DC = confirmation total", "critgen"),
        )
    else:
        deck, chosen = (
            tables.critgen.fumble,
            look("Fumble", "yellow", "Save DC = the target’s AC", "critgen"),
        )
    return deck, partial(entry_front, look=chosen)


def _cards(deck: Deck, source: str, front: Callable[[Card], Front], back: Back) -> list[CardArt]:
    return [
        art
        for card in deck.cards
        for art in [CardArt(card.ref, f"{source}, card {card.ref}", partial(front, card), back)]
        * card.copies
    ]


def _conditions_deck(tables: Tables) -> list[CardArt]:
    stamp, back = tables.stamp("conditions"), BACKS["conditions"]
    return [
        CardArt(ref, f"conditions.toml, {it.name}", partial(condition_front, ref, it, stamp), back)
        for ref, it in tables.conditions.by_ref()
    ]


def _reference_deck(tables: Tables, systems: Sequence[SystemName]) -> list[CardArt]:
    return [
        CardArt(
            ref,
            f"{system}.toml, reference card {ref} ({card.title})",
            partial(reference_front, ref, card, PRINTED[system].title, tables.stamp(system)),
            BACKS["reference"],
        )
        for ref, system, card in references(tables)
        if system in systems
    ]
