"""A wound's card: one injury, at each of its three tiers."""

from critprint.model.cards import Card, Panel
from critprint.press.card import Front
from critprint.press.layout import Box, Ems, Flow, Row, Stack
from critprint.press.text import Icon, Text
from critprint.press.theme import Tone
from critprint.products.cards.entries import DeckLook
from critprint.products.cards.frame import framed
from critprint.products.widgets.icons import icon
from critprint.products.widgets.parts import entry_text, label
from critprint.systems.severity.model import TIERS, Severity

TIER_STRENGTH = {"minor": 0.08, "light": 0.2, "moderate": 0.78, "severe": 1.0}


def wound_front(rules: Severity, look: DeckLook, card: Card) -> Front:
    first = card.panels[0]
    name = Text(first.title, 1.45, "bold", shrink=True, where=first.source)
    heading = Row([Icon(icon(first.type), 2.2), name], [Ems(3), 1], gap=0.55)
    tiers = [
        Row(
            [_dc_tile(rules.tiers[tier].dc, tier), _tier_words(panel, tier, look)],
            [Ems(3), 1],
            gap=0.55,
        )
        for tier, panel in zip(TIERS, card.panels, strict=True)
    ]
    body = Stack([heading, Stack(tiers, 0.55, ruled=True)], 0.55, grow=[1, 6], ruled=True)
    return framed(body, 9.25, look.hue, first.type.title(), card.ref, look.footnote, look.stamp)


def _dc_tile(dc: int, tier: str) -> Flow:
    figure = Text(str(dc), 1.45, "bold", "accent", "centre", leading=1.05, shrink=True)
    return Box(Stack([label("DC", "centre"), figure]), Tone("red", TIER_STRENGTH[tier]), (0.1, 0.2))


def _tier_words(panel: Panel, tier: str, look: DeckLook) -> Flow:
    text = entry_text(panel.text, look.conditions, panel.source)
    return Box(Stack([label(tier), text], 0.1), pad=(0, 0))
