"""Finding what would not print, without printing it."""

from collections.abc import Iterable

from critprint.errors import CritprintError, Problem
from critprint.model.attack import Creature
from critprint.model.words import attack_text
from critprint.press.card import fit_problems
from critprint.press.fonts import Fonts
from critprint.press.paper import Size
from critprint.press.paragraph import Paragraph
from critprint.products.cards.decks import BACKS, built_in_deck
from critprint.products.screen.inserts import inserts
from critprint.tables.house import SYSTEMS, Tables


def proof_tables(tables: Tables, card: Size, panel: Size, fonts: Fonts) -> list[Problem]:
    problems: list[Problem] = []
    for system in SYSTEMS:
        try:
            inserts(tables, [system], panel, fonts)
        except CritprintError as error:
            problems += error.problems
    cards = [card for name in BACKS for card in built_in_deck(tables, name)]
    return fit_problems(cards, card, fonts) + problems


def proof_party(party: Iterable[Creature], fonts: Fonts) -> list[Problem]:
    """The characters of names and attacks that no font has."""
    for each in party:
        skipped = (it.text + it.why for it in each.skipped)
        for text in (each.name, each.player, *map(attack_text, each.attacks), *skipped):
            Paragraph([(text, "text")], fonts, each.name)
    return list(dict.fromkeys(fonts.problems))
