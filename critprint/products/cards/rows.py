"""A panel as a row of its card: words beside a medallion or a picture, under its type.

Most of a deck is these. As nested rows and stacks they take twice as long to print.
"""

from collections.abc import Sequence

from msgspec import Struct

from critprint.press.layout import Art, Block, Flow, Metrics
from critprint.press.paper import Rect
from critprint.press.pen import Pen, Stroke
from critprint.press.pictures import Picture
from critprint.press.theme import Palette, Role, Tone, palette
from critprint.products.widgets.shapes import draw_medallion, draw_shield

# In ems.
_MEDALLION = 2.9
_SHIELD = 1.9
_TITLE = 1.25  # its least height beside a shield
_HEAD_GAP, _ART_GAP, _LINE_GAP = 0.22, 0.5, 0.08
_SINK = 0.35  # of a medallion below the top of its words, where there is room


class Ornaments(Struct, frozen=True):
    """What rows have in common, and so is stored once."""

    head: Flow
    role: Role
    icon: str  # none beside a picture

    def paint(self, pen: Pen, area: Rect, head: Block, metrics: Metrics, colours: Palette) -> None:
        em = metrics.em
        under = area.height - head.height - _HEAD_GAP * em
        head.paint(pen, Rect(0, area.top - head.height, area.width, head.height), colours)
        if self.icon:
            draw_hung_medallion(pen, self.icon, self.role, Rect(0, 0, _MEDALLION * em, under), em)


class PanelRow(Struct, frozen=True):
    ornaments: Ornaments
    picture: Picture | None
    title: Flow | None
    multiplier: int | None
    body: Sequence[Flow]

    def lay(self, width: float, metrics: Metrics) -> Block:
        em, ornaments = metrics.em, self.ornaments
        across = _MEDALLION * (1.5 if self.picture else 1) * em
        room = width - across - _ART_GAP * em
        head, lines = ornaments.head.lay(width, metrics), self._lines(room, metrics)
        above = head.height + _HEAD_GAP * em
        words = sum([line.height for line in lines]) + _LINE_GAP * em * (len(lines) - 1)

        def paint(pen: Pen, area: Rect, _: Palette) -> None:
            colours, top = palette(pen.theme, Tone(ornaments.role, 0)), area.top
            tall = min(area.height, above + (_MEDALLION + 2 * _SINK) * em)
            pen.stamp(
                (ornaments, em),
                Rect(area.x, top - tall, width, tall),
                lambda own: ornaments.paint(pen, own, head, metrics, colours),
            )
            if self.picture:
                draw_picture(pen, self.picture, Rect(area.x, area.y, across, area.height - above))
            x, top = area.right - room, top - above
            for line in lines:
                line.paint(pen, Rect(x, top - line.height, room, line.height), colours)
                top -= line.height + _LINE_GAP * em

        return Block(above + max(words, 0.72 * _MEDALLION * em), paint)

    def _lines(self, width: float, metrics: Metrics) -> list[Block]:
        body = [text.lay(width, metrics) for text in self.body]
        if self.multiplier is None:
            return [self.title.lay(width, metrics), *body] if self.title else body
        em, figure, tone = metrics.em, f"×{self.multiplier}", Tone(self.ornaments.role)
        title = (self.title or Art(0)).lay(width - _SHIELD * em, metrics)

        def paint(pen: Pen, area: Rect, colours: Palette) -> None:
            title.paint(pen, area, colours)
            at = (area.right - 0.85 * em, area.top - 0.27 * em)  # it hangs from the line above
            draw_shield(pen, figure, tone, at, _SHIELD * em, metrics.floor)

        return [Block(max(title.height, _TITLE * em), paint), *body]


def draw_hung_medallion(pen: Pen, icon: str, role: Role, area: Rect, em: float) -> None:
    size = min(area.width, area.height)
    top = area.top - min(_SINK * em, (area.height - size) / 2)
    draw_medallion(pen, icon, role, (area.centre[0], top - size / 2), size)


def draw_picture(pen: Pen, picture: Picture, area: Rect) -> Rect:
    place, colours = picture.within(area.inset(0.5)), pen.theme.colours
    pen.picture(picture, place, colours["paper"])
    pen.rect(place, None, Stroke(colours["trim"], 1))
    return place
