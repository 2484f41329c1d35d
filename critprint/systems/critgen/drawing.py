"""Critical or fumble cards, with no attack: CritGen's red and yellow buttons."""

from msgspec.structs import replace

from critprint.rules.decks import holds_crits
from critprint.rules.drawing import Draw, draw_cards
from critprint.rules.outcome import Outcome
from critprint.rules.sources import TableDice
from critprint.systems.critgen.model import Critgen
from critprint.systems.critgen.resolver import cards_drawn, fumbles_drawn, with_damage


def draw(rules: Critgen, draw: Draw, dice: TableDice) -> Outcome:
    deck = draw.own_deck or (rules.crit if draw.table == rules.crit.name else rules.fumble)
    if not holds_crits(deck):
        return draw_cards(deck, draw, dice, fumbles_drawn(rules, draw.focus))
    drawn = draw_cards(deck, draw, dice, cards_drawn(rules, draw.multiplier))
    effects = (
        with_damage(rules, it, draw.multiplier) if it.panel and it.panel.multiplier else it
        for it in drawn.effects
    )
    return replace(drawn, effects=tuple(effects))
