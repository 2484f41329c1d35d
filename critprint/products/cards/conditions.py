"""A card for each condition, to lay beside whoever suffers it."""

from critprint.model.conditions import Condition
from critprint.model.stamp import Stamp
from critprint.press.card import Front
from critprint.press.layout import Art, Box, Flow, Metrics, Stack
from critprint.press.paper import Rect
from critprint.press.pen import Pen, Stroke
from critprint.press.text import Icon, Text, draw_label
from critprint.press.theme import Palette
from critprint.products.cards.frame import framed
from critprint.products.widgets.icons import icon
from critprint.products.widgets.parts import label, pale

_TRACK = 6


def condition_front(ref: str, condition: Condition, stamp: Stamp) -> Front:
    where = f"conditions.toml, {condition.name}"
    glyph = icon(condition.name, "conditions")
    picture = Box(Icon(glyph, 3, largest=7), pale("slate"), align="fill")
    rules = [Box(Text(rule, where=where), pad=(0.1, 0.28)) for rule in condition.rules]
    parts: list[Flow] = [picture, Stack(rules, grow=[1] * len(rules), ruled=True)]
    if condition.track:
        parts.append(Stack([label(condition.track), Art(2.3, _draw_track)], 0.2))
    body = Stack(parts, 0.4, grow=[5, 1, 0][: len(parts)])
    return framed(body, 10.5, "slate", condition.name, ref, "Condition", stamp)


def _draw_track(pen: Pen, area: Rect, colours: Palette, metrics: Metrics) -> None:
    """Numbered circles to move a token or a paper clip along."""
    radius = min(area.height / 2.3, area.width / _TRACK / 2.2)
    pitch = (area.width - 2 * radius - 1) / (_TRACK - 1)
    for step in range(_TRACK):
        centre = (area.x + 0.5 + radius + step * pitch, area.centre[1])
        pen.circle(centre, radius, None, Stroke(colours.accent, 0.7))
        draw_label(pen, str(step + 1), centre, metrics.em, colours.accent, face="bold")
