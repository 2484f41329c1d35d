"""Cards with a panel for each entry: criticals, fumbles, mishaps, and a group's own."""

from critprint.model.cards import Card
from critprint.press.card import FLOOR, Front
from critprint.press.layout import Flow, Stack
from critprint.products.cards.frame import card_footer, card_header
from critprint.products.cards.panels import (
    DeckLook,
    panel_feature,
    panel_half,
    panel_row,
    plain_row,
)

# By the number of panels: how each is laid out, and the largest type in points. Four fill a card
# at the floor, so every card of a full deck has one size, and is laid out once.
_LAYOUTS = {
    1: (panel_feature, 10.5),
    2: (panel_half, 9.5),
    3: (panel_row, 9),
    4: (panel_row, FLOOR),
}


def entry_front(card: Card, look: DeckLook) -> Front:
    count, pictured = len(card.panels), any(it.image for it in card.panels)
    laid_out, largest = _LAYOUTS[count]

    def plain() -> Flow:
        rows = [plain_row(it, look, count == 1) for it in card.panels]
        return Stack(rows, 0.55, divided=True)

    panels = [laid_out(it, look, pictured) for it in card.panels]
    body = Stack(panels, 0.4, [1, 1] if count == 2 else None)
    footer = card_footer(look.footnote, look.stamp, card.ref)
    return Front(look.role, card_header(look.title), body, footer, largest, plain)
