"""Quick-reference cards: a few parts under a title."""

from collections.abc import Sequence
from typing import NamedTuple

from critprint.model.stamp import Stamp
from critprint.press.card import Front
from critprint.press.layout import Flow, Stack
from critprint.press.theme import Role
from critprint.products.cards.frame import card_footer, card_header
from critprint.products.widgets.parts import Note, Part, Tiles
from critprint.products.widgets.shapes import medallion


class Reference(NamedTuple):
    title: str
    role: Role
    parts: Sequence[Part]
    icon: str = ""  # shown on a card with little to say

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts).replace("\N{NO-BREAK SPACE}", " ")


def reference_front(ref: str, card: Reference, system: str, stamp: Stamp) -> Front:
    def body(plain: bool) -> Flow:
        flows: list[Flow] = [part.flow() for part in card.parts]
        grow = [0 if isinstance(part, Tiles) else 1 for part in card.parts]
        if card.icon and not plain:
            flows.insert(1, medallion(card.icon, size=3, largest=5.6))
            grow.insert(1, 8)
        notes = all(isinstance(part, Note) for part in card.parts)
        return Stack(flows, 0.9 if notes and not plain else 0.55, grow, divided=notes)

    header, footer = card_header(card.title), card_footer(system, stamp, ref)
    return Front(card.role, header, body(False), footer, 9.5, lambda: body(True))
