"""A panel as a row of its card: words beside a medallion or a picture, under its type.

Most of a deck is these. As nested rows and stacks they take twice as long to print.
"""

from collections.abc import Sequence

from msgspec import Struct

from critprint.press.layout import Block, Flow, Metrics, Repeated
from critprint.press.paper import Rect
from critprint.press.pen import Pen, Stroke
from critprint.press.pictures import Picture
from critprint.press.theme import Palette, Role, Tone, palette
from critprint.products.widgets.shapes import draw_medallion, draw_shield

# In ems.
_MEDALLION, _PICTURE = 2.9, 4.4
_SHIELD, _DROP, _JUT = 2.35, 1.75, 0.5  # its height, and how far it passes the art: below, right
_HEAD_GAP, _ART_GAP, _LINE_GAP = 0.1, 0.6, 0.08


class Emblem(Struct, frozen=True):
    """A panel's picture or medallion, with its multiple on a shield."""

    art: Picture | str  # or an icon's name
    role: Role
    multiplier: int | None

    def draw_art(self, pen: Pen, area: Rect, across: float) -> Rect:
        """In the middle of the area. A medallion is at most `across` wide. Gives its place."""
        if isinstance(self.art, str):
            across = min(across, area.width, area.height)
            draw_medallion(pen, self.art, self.role, area.centre, across)
            return Rect(*area.centre, 0, 0).inset(-across / 2)
        place, colours = self.art.within(area.inset(0.5)), pen.theme.colours
        pen.picture(self.art, place, colours["paper"])
        pen.rect(place, None, Stroke(colours["trim"], 1))
        return place

    def draw_shield(self, pen: Pen, x: float, y: float, height: float, metrics: Metrics) -> None:
        if self.multiplier is not None:
            draw_shield(pen, f"×{self.multiplier}", Tone(self.role), (x, y), height, metrics.floor)


class PanelRow(Struct, frozen=True):
    head: Repeated
    emblem: Emblem
    words: Sequence[Flow]
    pictured: bool  # some row of the card has a picture, so all leave room for one

    def lay(self, width: float, metrics: Metrics) -> Block:
        em, emblem = metrics.em, self.emblem
        drop, jut = (0, 0) if emblem.multiplier is None else (_DROP * em, _JUT * em)
        across = (_PICTURE if self.pictured else _MEDALLION) * em
        room, gap = width - across - jut - _ART_GAP * em, _LINE_GAP * em
        head, lines = self.head.lay(width, metrics), [it.lay(room, metrics) for it in self.words]
        above = head.height + _HEAD_GAP * em
        words = sum([line.height for line in lines]) + gap * (len(lines) - 1)

        def paint(pen: Pen, area: Rect, _: Palette) -> None:
            colours, under = palette(pen.theme, Tone(emblem.role, 0)), area.height - above

            def ornaments(own: Rect) -> None:
                head.paint(pen, Rect(0, own.top - head.height, width, head.height), colours)
                art = emblem.draw_art(pen, Rect(0, drop, across, under - drop), across)
                shield = _SHIELD * em
                x, y = art.right + jut - 0.43 * shield, art.y - drop + shield / 2
                emblem.draw_shield(pen, x, y, shield, metrics)

            pen.stamp((self.head, emblem, across, em), area, ornaments)
            x, top = area.right - room, area.y + (under + words) / 2
            for line in lines:
                line.paint(pen, Rect(x, top - line.height, room, line.height), colours)
                top -= line.height + gap

        return Block(above + max(words, 0.85 * _MEDALLION * em + drop), paint)
