"""Every row and card as plain text: what `show` prints and virtual tabletops are given."""

from collections.abc import Iterable

from msgspec import Struct

from critprint.model.cards import Card
from critprint.model.words import minus


class Entry(Struct, frozen=True):
    ref: str
    text: str
    span: tuple[int | None, int | None] | None = None  # the totals or the die face that reach it
    type: str | None = None
    tier: str | None = None
    title: str | None = None
    multiplier: int | None = None

    def covers(self, total: int) -> bool:
        if self.span is None:
            return False
        low, high = self.span
        return (low is None or low <= total) and (high is None or total <= high)


def card_entries(cards: Iterable[Card], on_a_die: bool = False) -> list[Entry]:
    def span(card: Card) -> tuple[int, int] | None:
        return (int(card.ref[1:]), int(card.ref[1:])) if on_a_die else None

    return [
        Entry(card.ref, it.text, span(card), it.type, it.tier, it.title, it.multiplier)
        for card in cards
        for it in card.panels
    ]


def range_label(low: int | None, high: int | None) -> str:
    """'7', '5–7', '40+' or '≤0'."""
    if low is None:
        label = "any" if high is None else f"≤{high}"
    elif high is None:
        label = f"{low}+"
    elif low == high:
        label = str(low)
    else:
        label = f"{low}–{high}" if low >= 0 else f"{low} to {high}"
    return minus(label)
