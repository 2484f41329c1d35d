"""The front of a wound's card, and the save that its three tiers share."""

from msgspec.structs import replace

from critprint.model.table import Card, Entry
from critprint.press.card import Front
from critprint.press.layout import Box, Ems, Flow, Row, Stack
from critprint.press.text import Ends, Text
from critprint.products.cards.panels import (
    DeckLook,
    card_footer,
    card_header,
    flavor_line,
)
from critprint.products.widgets import (
    STRIPE,
    emphasized,
    icon,
    in_middle,
    in_role,
    label,
    medallion,
    save_runs,
    sentences,
    tag,
)
from critprint.systems.severity.rules import TIERS, Severity, TierKey
from critprint.systems.severity.words import IF_IT_SAVES, SeverityWords, tone

_CARD_TYPE_SIZE = 8  # The largest size, in points, at which every built-in wound fits its card.


def wound_front(words: SeverityWords, look: DeckLook, card: Card) -> Front:
    """The front of a wound's card: its name, its three tiers and its save."""
    first = card.panels[0]
    rules = words.rules
    save = shared_save(card)
    flavor = [flavor_line(first, "left")] if first.flavor else []

    def tiers(tag_width: Ems) -> list[Flow]:
        return [
            _tier_line(rules, tier, without_save(panel, save), look, tag_width)
            for tier, panel in zip(TIERS, card.panels, strict=True)
        ]

    def plain() -> Flow:
        """The card without its ornaments, for words that need the room."""
        name = Text([(f"{first.title} ", "bold"), *save_runs(save)], where=first.source)
        reminder = Text(look.footnote, size=0.8, ink="muted", leading=1, label=True)
        return Stack([name, *flavor, *tiers(Ems(3)), reminder], gap=0.3)

    parts = [
        in_middle(Stack([_card_heading(first), *flavor], gap=0.15)),
        *tiers(Ems(3.6)),
        _save_box(words, save),
    ]
    body = Stack(parts, gap=0.4, grow=[1, 2, 2, 2, 0])
    header = card_header(first.type.title())
    footer = card_footer(words.title, look.stamp, card.ref)
    return Front(first.type, header, body, footer, _CARD_TYPE_SIZE, plain)


def shared_save(card: Card) -> str:
    """The words, such as 'Fortitude save', of a last sentence that all of a wound's tiers share.

    It is "" unless every tier ends in the same save.
    """
    save = card.panels[0].mechanics.save
    if save and all(panel.text.endswith(f". {save.text}.") for panel in card.panels):
        return save.text
    return ""


def without_save(entry: Entry, save: str) -> Entry:
    """A wound's tier without the last sentence `save`. With an empty `save`, it is unchanged."""
    return replace(entry, text=entry.text.removesuffix(f" {save}.")) if save else entry


def _card_heading(wound: Entry) -> Flow:
    name = Text(
        wound.title, size=1.35, face="heading", leading=1.1, shrink=True, where=wound.source
    )
    picture = medallion(icon(wound.type), size=2.2, largest=2.6)
    return Row([picture, name], [Ems(2.6), 1], gap=0.45)


def _tier_line(
    rules: Severity, tier: TierKey, wound: Entry, look: DeckLook, tag_width: Ems
) -> Flow:
    """One tier on a wound's card: the check totals that lead to it, its name, DC and rule."""
    totals = Text(str(rules.spans[tier]), face="bold", ink="accent", align="center", shrink=True)
    caption = Text("CHECK", size=0.75, ink="accent", align="center", leading=1.1, label=True)
    dc = Text(f"DC {rules.tiers[tier].dc}", face="save", align="right", leading=1.1)
    name = label(tier, size=0.88)
    name.leading = 1.1
    rule = Text(emphasized(wound, look.conditions), leading=1.13, where=wound.source)
    words = in_role(in_middle(Stack([Ends(name, dc), rule])), "critical")
    return Row([tag(Stack([caption, totals]), tone(tier)), words], [tag_width, 1], gap=0.45)


def _save_box(words: SeverityWords, save: str) -> Flow:
    """Which save the target rolls, and what a success is worth."""
    rule = sentences(IF_IT_SAVES, words.bonus_damage)
    text = Text(
        [*save_runs(save or words.save.title), (f": {rule}", "text")], size=0.9, leading=1.1
    )
    return Box(text, STRIPE, pad=(0.4, 0.25), radius=0.3)
