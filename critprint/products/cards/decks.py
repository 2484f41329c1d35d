"""The built-in decks, and a group's own, as cards ready for the press."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import count

from critprint.model.cards import Card, Deck
from critprint.model.conditions import Conditions
from critprint.model.stamp import deck_stamp
from critprint.press.back import Back
from critprint.press.card import CardArt, Front
from critprint.press.theme import Hue
from critprint.products.cards.conditions import condition_front
from critprint.products.cards.entries import DeckLook, entry_front
from critprint.products.cards.reference import Reference, reference_front
from critprint.products.system_pages import pages_of
from critprint.products.widgets.icons import icon
from critprint.rules.decks import holds_crits
from critprint.rules.system import DeckKind, Rulebook, Ruleset


def system_deck(ruleset: Ruleset, kind: DeckKind, conditions: Conditions) -> list[CardArt]:
    look = DeckLook(kind.title, kind.hue, kind.footnote(ruleset.rules), ruleset.stamp, conditions)
    special = pages_of(ruleset).fronts.get(kind.name)
    front = partial(special, ruleset.rules, look) if special else partial(entry_front, look=look)
    title, subtitle, hue = kind.back
    back = Back(title, subtitle, icon(kind.name), hue)
    return _cards(ruleset.deck(kind.name), f"{kind.name}.toml", front, back)


def own_deck(deck: Deck, source: str, conditions: Conditions) -> list[CardArt]:
    title = " ".join(deck.name.replace("_", " ").replace("-", " ").split()) or "Deck"
    hue: Hue = "red" if holds_crits(deck) else "yellow"
    look = DeckLook(title, hue, "", deck_stamp(deck), conditions, labels_as_typed=True)
    back = Back(title, "", icon("dice"), hue)
    return _cards(deck, source, partial(entry_front, look=look), back)


def conditions_deck(book: Rulebook) -> list[CardArt]:
    stamp, back = book.conditions_stamp, Back("Condition", "", icon("conditions"), "slate")
    return [
        CardArt(ref, f"conditions.toml, {it.name}", partial(condition_front, ref, it, stamp), back)
        for ref, it in book.conditions.by_ref()
    ]


def reference_deck(book: Rulebook, systems: Collection[str]) -> list[CardArt]:
    return [
        CardArt(
            ref,
            f"{ruleset.name}.toml, reference card {ref} ({card.title})",
            partial(reference_front, ref, card, ruleset.system.title, ruleset.stamp),
            Back("Quick", "Reference", icon("reference"), "teal"),
        )
        for ref, ruleset, card in references(book)
        if ruleset.name in systems
    ]


def references(book: Rulebook) -> Iterator[tuple[str, Ruleset, Reference]]:
    """Numbered across a book of all the systems, so that a card keeps its ref in any selection."""
    numbers = count(1)
    for ruleset in book.rulesets.values():
        for card in pages_of(ruleset).reference(ruleset.rules):
            yield f"R{next(numbers):02}", ruleset, card


def _cards(deck: Deck, source: str, front: Callable[[Card], Front], back: Back) -> list[CardArt]:
    return [
        art
        for card in deck.cards
        for art in [CardArt(card.ref, f"{source}, card {card.ref}", partial(front, card), back)]
        * card.copies
    ]
