"""What a deck is for, which panel of a card applies, and what that comes to."""

from collections.abc import Sequence
from typing import Literal

from critprint.errors import OptionError, option
from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.cards import Card, Deck, Panel
from critprint.rules.core import Situation
from critprint.rules.defenses import roll_saves, stated_save
from critprint.rules.outcome import Effect, Victim
from critprint.rules.sources import DiceSource

ANY_TYPE = ("", "any", "all")


def panel_for(card: Card, types: Sequence[str]) -> Panel | None:
    """The panel that applies to an attack of these types, the likeliest type first."""
    by_type = {panel.type.lower(): panel for panel in reversed(card.panels)}
    if not types and by_type.keys() - ANY_TYPE:
        choices = "|".join(dict.fromkeys(panel.type.lower() for panel in card.panels if panel.type))
        what = f"Card {card.ref} depends on the damage: give {option('type', choices)}."
        raise OptionError("type", what)
    return next((by_type[label] for label in (*types, *ANY_TYPE) if label in by_type), None)


def card_effects(
    deck: Deck,
    drawn: Sequence[tuple[Card, Panel | None]],
    dc: int | None,
    victim: Victim,
    situation: Situation,
    source: DiceSource,
) -> tuple[Effect, ...]:
    """Each card with the panel that applies, if any. `dc` is for a save that gives none."""
    texts = [panel.text if panel else "" for _, panel in drawn]
    saves = roll_saves([stated_save(text, dc) for text in texts], victim, situation, source)
    ignored = situation.defender(victim).ignores_all
    return tuple(
        Effect(
            deck.name, card.ref, text, victim, panel=it, save=save, harmless=not it or ignored(text)
        )
        for (card, it), text, save in zip(drawn, texts, saves, strict=True)
    )


def use_of(deck: Deck) -> Literal["critical", "fumble"]:
    return "critical" if holds_crits(deck) else "fumble"


def holds_fumbles(deck: Deck) -> bool:
    return not _labels(deck).isdisjoint(KINDS)


def holds_crits(deck: Deck) -> bool:
    return not _labels(deck).isdisjoint(DAMAGE_TYPES) or not holds_fumbles(deck)


def _labels(deck: Deck) -> set[str]:
    """Those that tell a deck's use; both uses have a magic panel."""
    return {panel.type.lower() for card in deck.cards for panel in card.panels} - {"magic"}
