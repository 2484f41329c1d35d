"""Quick-reference cards: a few parts under a title."""

from collections.abc import Sequence
from typing import NamedTuple

from critprint.model.stamp import Stamp
from critprint.press.card import Front
from critprint.press.layout import Box, Flow, Stack
from critprint.press.text import Icon
from critprint.press.theme import Hue
from critprint.products.cards.frame import framed
from critprint.products.widgets.parts import Note, Part, Tiles


class Reference(NamedTuple):
    title: str
    hue: Hue
    parts: Sequence[Part]
    icon: str = ""  # shown on a card with little to say

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts).replace("\N{NO-BREAK SPACE}", " ")


def reference_front(ref: str, card: Reference, system: str, stamp: Stamp) -> Front:
    flows: list[Flow] = [part.flow() for part in card.parts]
    grow = [0 if isinstance(part, Tiles) else 1 for part in card.parts]
    if card.icon:
        flows.insert(1, Box(Icon(card.icon, 2, largest=5.5), pad=(0, 0), align="fill"))
        grow.insert(1, 12)
    ruled = all(isinstance(part, Note) for part in card.parts)
    body = Box(Stack(flows, 0.55, grow, ruled), pad=(0, 0.25 * ruled), align="fill")
    return framed(body, 10, card.hue, card.title, ref, system, stamp)
