"""The cards and panels that print differently under a group's rules than under the built-in ones.

Any rule may show on any of them, so each is drawn both ways, under one code, and compared.
"""

from collections.abc import Sequence

from critprint.errors import CritprintError
from critprint.press.card import CardArt, FrontPainter
from critprint.press.paper import Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.products.cards.built_in_decks import (
    conditions_deck,
    reference_deck,
    references,
    system_deck,
)
from critprint.products.screen import Insert, PanelChoice, inserts
from critprint.rules.system import Rulebook


def changed_cards(
    ours: Rulebook, usual: Rulebook, systems: Sequence[str], size: Size, style: Style
) -> list[CardArt]:
    """The cards of these systems that a group's house rules add or change, conditions among them.

    `ours` has the group's rules, and `usual` the built-in ones. Both hold every system.
    """
    usual = _under_codes_of(ours, usual)
    changed: list[CardArt] = []
    for system in systems:
        if _is_unchanged(system, ours, usual):
            continue
        for kind in ours.rulesets[system].system.decks:
            our_deck = system_deck(ours.rulesets[system], kind, ours.conditions)
            usual_deck = system_deck(usual.rulesets[system], kind, usual.conditions)
            changed += _cards_unlike(our_deck, usual_deck, size, style)
    changed += _changed_reference_cards(ours, usual, systems)
    if ours.conditions != usual.conditions:
        our_deck = conditions_deck(ours, systems)
        usual_deck = conditions_deck(usual, systems)
        changed += _cards_unlike(our_deck, usual_deck, size, style)
    return changed


def changed_inserts(
    ours: Rulebook, usual: Rulebook, system: str, choice: PanelChoice, size: Size, style: Style
) -> list[Insert]:
    """The sheets of a system's screen that a group's house rules change, numbered as in the whole.

    `ours` has the group's rules, and `usual` the built-in ones. If those do not fit the paper,
    every sheet counts as changed.
    """
    usual = _under_codes_of(ours, usual)
    if _is_unchanged(system, ours, usual):
        return []
    scratch = Pdf("", size, style)

    def screen_of(book: Rulebook) -> list[Insert]:
        alone = book._replace(rulesets={system: book.rulesets[system]})
        return inserts(alone, size, style.fonts, choice)

    def drawing_of(insert: Insert) -> bytes:
        insert.side.with_margins(code="").print(scratch)  # a new number alone is no change
        return scratch.last_drawing

    our_screen = screen_of(ours)
    try:
        usual_drawings = {drawing_of(insert) for insert in screen_of(usual)}
    except CritprintError:  # the built-in tables do not fit this paper, so were never printed
        return our_screen
    return [insert for insert in our_screen if drawing_of(insert) not in usual_drawings]


def _under_codes_of(ours: Rulebook, usual: Rulebook) -> Rulebook:
    """The built-in rules, `usual`, bearing the codes that the group's rules print in each corner.

    A code alone then makes no difference between two drawings.
    """
    rulesets = {
        name: ruleset._replace(stamp=ours.rulesets[name].stamp)
        for name, ruleset in usual.rulesets.items()
    }
    return usual._replace(rulesets=rulesets, conditions_stamp=ours.conditions_stamp)


def _is_unchanged(system: str, ours: Rulebook, usual: Rulebook) -> bool:
    """Whether the group's rules for a system, and its conditions, equal the built-in ones."""
    return ours.rulesets[system] == usual.rulesets[system] and ours.conditions == usual.conditions


def _cards_unlike(
    ours: Sequence[CardArt], usual: Sequence[CardArt], size: Size, style: Style
) -> list[CardArt]:
    """Those of our cards whose fronts are drawn unlike that of any built-in card in `usual`.

    Any of ours that does not fit the size is refused.
    """
    scratch = Pdf("", size, style)

    def drawing_of(card: CardArt, painter: FrontPainter) -> bytes:
        with scratch.page() as pen:
            painter.paint(pen, card, 0, 0)
        return scratch.last_drawing

    usual_painter = FrontPainter(size)
    our_painter = FrontPainter(size)
    usual_drawings = {drawing_of(card, usual_painter) for card in usual}
    changed = [card for card in ours if drawing_of(card, our_painter) not in usual_drawings]
    our_painter.finish(style.fonts)  # only our own cards have to fit
    return changed


def _changed_reference_cards(
    ours: Rulebook, usual: Rulebook, systems: Sequence[str]
) -> list[CardArt]:
    """The reference cards whose words differ. Drawings would not do, as a new card renumbers."""
    usual_words = [(ruleset.name, card.title, card.text) for _, ruleset, card in references(usual)]
    changed_refs = {
        ref
        for ref, ruleset, card in references(ours)
        if (ruleset.name, card.title, card.text) not in usual_words
    }
    return [card for card in reference_deck(ours, systems) if card.ref in changed_refs]
