"""Cards with a panel for each entry: criticals, fumbles, mishaps, and a group's own."""

from functools import cache
from typing import NamedTuple

from critprint.model.cards import Card, Panel
from critprint.model.conditions import Conditions
from critprint.model.stamp import Stamp
from critprint.press.card import Front
from critprint.press.layout import Art, Box, Ems, Flow, Repeated, Row, Stack
from critprint.press.text import Icon, Text
from critprint.press.theme import Hue, Tone
from critprint.products.cards.frame import framed
from critprint.products.widgets.icons import icon
from critprint.products.widgets.parts import entry_text, label, pale

_LARGEST = {1: 11.5, 2: 10.5, 3: 9.5, 4: 8.25}  # pt, by the number of panels


class DeckLook(NamedTuple):
    title: str
    hue: Hue
    footnote: str
    stamp: Stamp
    conditions: Conditions
    labels_as_typed: bool = False


def entry_front(card: Card, look: DeckLook) -> Front:
    if len(card.panels) == 1:
        [panel] = card.panels
        picture = Box(Icon(icon(panel.type), 1.6, largest=6), pale(look.hue), align="fill")
        body = Stack([picture, _words(panel, look), Art(0)], 0.6, grow=[3, 0, 1])
    else:
        body = Stack([_panel(panel, look) for panel in card.panels], 0.55, ruled=True)
    largest = _LARGEST[len(card.panels)]
    return framed(body, largest, look.hue, look.title, card.ref, look.footnote, look.stamp)


def _panel(panel: Panel, look: DeckLook) -> Flow:
    words = Box(_words(panel, look), pad=(0, 0), align="top")
    return Row([_picture(icon(panel.type), look.hue), words], [Ems(2.5), 1], gap=0.5)


def _words(panel: Panel, look: DeckLook) -> Flow:
    lines: list[Flow] = []
    if look.labels_as_typed and panel.type:
        lines.append(Text(panel.type, 0.85, "bold", "accent", leading=1.1, where=panel.source))
    elif panel.type:
        lines.append(label(panel.type))
    if panel.title:
        lines.append(Text(panel.title, 1.14, "bold", leading=1.12, where=panel.source))
    if panel.multiplier is not None:
        lines = [Row([Stack(lines), _badge(panel.multiplier, look.hue)], [1, Ems(2.4)], gap=0.2)]
    if panel.text:
        lines.append(entry_text(panel.text, look.conditions, panel.source))
    return Stack(lines, 0.06)


@cache
def _picture(glyph: str, hue: Hue) -> Flow:
    return Repeated(Box(Icon(glyph, 1.75), pale(hue), pad=(0, 0)))


@cache
def _badge(multiplier: int, hue: Hue) -> Flow:
    figure = Text(f"×{multiplier}", 1.05, "bold", "accent", "centre", shrink=True)
    return Repeated(Box(Box(figure, Tone(hue), (0.1, 0.1), radius=0.72), pad=(0, 0)))
