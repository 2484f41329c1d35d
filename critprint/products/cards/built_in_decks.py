"""The cards of each system's decks, and the condition and reference cards."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import count, cycle
from typing import Any

from critprint.model.conditions import Condition, Conditions
from critprint.press.card import Back, CardArt, Imprint
from critprint.products.cards.decks import cards_of
from critprint.products.cards.panels import DeckLook, entry_front
from critprint.products.cards.rule_cards import Reference, condition_front, reference_front
from critprint.products.system_pages import pages_of
from critprint.products.widgets import icon
from critprint.products.wording import Procedure
from critprint.rules.system import AnyRuleset, DeckKind, Rulebook

_REFERENCE_ROLES = ("reference", "reference2", "reference3")  # one for each system


def system_deck(
    ruleset: AnyRuleset, deck_kind: DeckKind[Any], conditions: Conditions
) -> list[CardArt]:
    """The cards of one of a system's decks, such as its criticals or its fumbles."""
    look = DeckLook(
        deck_kind.title,
        deck_kind.role,
        deck_kind.footnote(ruleset.rules),
        ruleset.stamp,
        conditions,
    )
    pages = pages_of(ruleset)
    if special_front := pages.fronts.get(deck_kind.name):
        front = partial(special_front, pages.words, look)
    else:
        front = partial(entry_front, look=look)
    back = Back(deck_kind.title, "", icon(deck_kind.name), deck_kind.role)
    threat, *fumbles = pages.words.procedures
    own_procedures = [procedure for procedure in fumbles if procedure.role == deck_kind.role]
    imprint = _imprint(ruleset, own_procedures or [threat])
    deck = ruleset.table(deck_kind.name)
    return cards_of(
        deck, f"{deck_kind.name}.toml", front, back, imprint, in_piles=deck_kind.in_piles
    )


def conditions_deck(book: Rulebook, systems: Sequence[str]) -> list[CardArt]:
    """The condition cards. A condition that differs by system has one for each, under one ref."""
    stamp = book.conditions_stamp
    back = Back("Condition", "", icon("conditions"), "condition")
    cards = []
    for ref, condition in book.conditions.by_ref():
        for title, version in _versions(condition, systems).items():
            front = partial(condition_front, ref, version, book.conditions, stamp, title)
            where = f"conditions.toml, {condition.name}"
            cards.append(CardArt(ref, where, front, back, Imprint(stamp.printed_code)))
    return cards


def _versions(condition: Condition, systems: Sequence[str]) -> dict[str, Condition]:
    """The versions of a condition that need a card, by the card's title.

    One that differs by system has a version for each of `systems`, titled as in 'Bleed (Severity)'.
    """
    if not condition.systems or not systems:
        return {condition.name: condition}
    system_titles = {title.lower(): title for title in condition.systems}
    versions = {}
    for system in systems:
        system_title = system_titles.get(system, system.title())
        versions[f"{condition.name} ({system_title})"] = condition.in_system(system)
    return versions


def reference_deck(book: Rulebook, systems: Collection[str]) -> list[CardArt]:
    """The reference cards of these systems. Each system's are a pile, with a back of its own."""
    whole = Back("Quick Reference", "", icon("reference"), "reference")
    piles = {}
    for ruleset, role in zip(book.rulesets.values(), cycle(_REFERENCE_ROLES)):
        words = pages_of(ruleset).words
        back = Back(whole.title, words.title, icon(words.icon), role, whole)
        piles[ruleset.name] = back, _imprint(ruleset, words.procedures)
    cards = []
    for ref, ruleset, card in references(book):
        if ruleset.name in systems:
            where = f"{ruleset.name}.toml, reference card {ref} ({card.title})"
            front = partial(reference_front, ref, card, ruleset.system.title, ruleset.stamp)
            back, imprint = piles[ruleset.name]
            cards.append(CardArt(ref, where, front, back, imprint))
    return cards


def references(book: Rulebook) -> Iterator[tuple[str, AnyRuleset, Reference]]:
    """Each reference card's ref, such as 'R07', with its system's rules and what the card says.

    The book holds all the systems, so that a card keeps its ref whichever of them are printed.
    """
    numbers = count(1)
    for ruleset in book.rulesets.values():
        for card in pages_of(ruleset).reference_cards(book.conditions):
            yield f"R{next(numbers):02}", ruleset, card


def _imprint(ruleset: AnyRuleset, procedures: Sequence[Procedure]) -> Imprint:
    """What the box of a system's cards says, with these procedures in brief."""
    rules = []
    for procedure in procedures:
        paragraphs = [tuple(note.runs()) for note in procedure.brief.notes]
        rules.append(tuple(paragraphs))
    pitch = f"{ruleset.system.title}: {pages_of(ruleset).words.pitch}"
    return Imprint(ruleset.stamp.printed_code, ruleset.system.credit, pitch, tuple(rules))
