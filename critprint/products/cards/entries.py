"""Cards with a panel for each entry: criticals, fumbles, mishaps, and a group's own."""

from critprint.model.cards import Card
from critprint.press.card import Front
from critprint.press.layout import Flow, Stack
from critprint.products.cards.frame import card_footer, card_header
from critprint.products.cards.panels import DeckLook, panel_feature, panel_row, plain_row

_LARGEST = {1: 10.5, 2: 9.5, 3: 9, 4: 8}  # pt, by the number of panels


def entry_front(card: Card, look: DeckLook) -> Front:
    count = len(card.panels)

    def plain() -> Flow:
        rows = [plain_row(it, look, count == 1) for it in card.panels]
        return Stack(rows, 0.55, divided=True)

    if count > 2:
        body = Stack([panel_row(it, look) for it in card.panels], 0.56)
    else:
        body = Stack([panel_feature(it, look, count == 1) for it in card.panels], 0.6, [1] * count)
    footer = card_footer(look.footnote, look.stamp, card.ref)
    return Front(look.role, card_header(look.title), body, footer, _LARGEST[count], plain)
