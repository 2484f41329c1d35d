"""One entry on a card: in a row beside its medallion, or centred under a larger picture."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from critprint.model.cards import Panel
from critprint.model.conditions import Conditions
from critprint.model.stamp import Stamp
from critprint.press.fonts import Typeface
from critprint.press.frame import Flourished
from critprint.press.icons import known_icon
from critprint.press.layout import Art, Box, Ems, Flow, Metrics, Repeated, Row, Stack
from critprint.press.paper import Rect
from critprint.press.pen import Pen
from critprint.press.pictures import Picture, find_picture
from critprint.press.text import Align, Text
from critprint.press.theme import Palette, Role, Tone
from critprint.products.cards.rows import Ornaments, PanelRow, draw_hung_medallion, draw_picture
from critprint.products.widgets.icons import icon, role_of
from critprint.products.widgets.parts import emphasised, label
from critprint.products.widgets.shapes import (
    divider,
    draw_medallion,
    draw_shield,
    in_role,
    shield,
)


class DeckLook(NamedTuple):
    title: str
    role: Role
    footnote: str
    stamp: Stamp
    conditions: Conditions
    labels_as_typed: bool = False


def panel_row(panel: Panel, look: DeckLook) -> Flow:
    """Under its type, which stands between flourishes and so divides it from the one above."""
    role, picture, name = role_of(panel.type, look.role), _picture(panel), _icon(panel)
    ornaments = Ornaments(_head(panel, look), role, "" if picture else name)
    title = next(iter(_title(panel, 1.14, "heading", "left")), None)
    return PanelRow(ornaments, picture, title, panel.multiplier, _body(panel, look, "left"))


def plain_row(panel: Panel, look: DeckLook, alone: bool) -> Flow:
    """In the least room."""
    role = role_of(panel.type, look.role)
    kind: list[Flow] = [_label(panel.type, look.labels_as_typed, panel.source, "left")]
    lines = kind * bool(panel.type) + _title(panel, 1.12, "bold", "left")
    if panel.multiplier is not None:
        badge = shield(f"×{panel.multiplier}", Tone(role), 1.45, largest=2)
        lines = [Row([Stack(lines), badge], [1, Ems(1.8)], gap=0.2)]
    words = Box(Stack(lines + _body(panel, look, "left"), 0.06), pad=(0, 0))
    return in_role(words if alone and not panel.image else _beside(panel, role, words), role)


def panel_feature(panel: Panel, look: DeckLook, alone: bool) -> Flow:
    """For a card of one or two panels, where the picture takes the spare room."""
    role, picture, name = role_of(panel.type, look.role), _picture(panel), _icon(panel)

    def draw(pen: Pen, area: Rect, colours: Palette, metrics: Metrics) -> None:
        if picture:
            art = draw_picture(pen, picture, area)
        else:
            across = min(area.height * 0.96, area.width * 0.56)
            draw_medallion(pen, name, role, area.centre, across)
            art = Rect(*area.centre, 0, 0).inset(-across / 2)
        if panel.multiplier is not None:  # beside the art, or else over its corner
            height = 2.1 * metrics.em
            x = min(art.right + 0.62 * height, area.right - 0.55 * height)
            y = art.y + 0.62 * height if alone else art.centre[1]
            draw_shield(pen, f"×{panel.multiplier}", Tone(role), (x, y), height, metrics.floor)

    text, *flavor = _body(panel, look, "centre") or [Art(0)]
    lines = [*_title(panel, 1.3 if alone else 1.15, "heading", "centre"), text]
    lines += [divider()] * (alone and bool(flavor)) + flavor
    words = Box(Stack(lines, 0.35 if alone else 0.1), pad=(0.2, 0.1), align="top")
    head = _head(panel, look) if panel.type or not alone else Art(0)
    art = Art((5 if alone else 2.8) * (1.5 if picture else 1), draw)
    return in_role(Stack([head, art, words], 0.4 if alone else 0.25, [0, 5, 1]), role)


def _beside(panel: Panel, role: Role, words: Flow) -> Flow:
    """The words, with the panel's picture or medallion at their left."""
    picture, name = _picture(panel), _icon(panel)

    def draw(pen: Pen, area: Rect, colours: Palette, metrics: Metrics) -> None:
        if picture:
            draw_picture(pen, picture, area)
        else:
            draw_hung_medallion(pen, name, role, area, metrics.em)

    return Row([Art(1.728, draw), words], [Ems(3.6 if picture else 2.4), 1], 0.5)


def _head(panel: Panel, look: DeckLook) -> Flow:
    where = "" if panel.type.isascii() else panel.source  # only an error needs it
    return _flourished(panel.type, look.labels_as_typed, where)


def _title(panel: Panel, size: float, face: Typeface, align: Align) -> list[Flow]:
    shrink = face == "heading" and align == "left"
    title = Text(panel.title, size, face, "ink", align, 1.12, shrink=shrink, where=panel.source)
    return [title] * bool(panel.title)


def _body(panel: Panel, look: DeckLook, align: Align) -> list[Flow]:
    where, lines = panel.source, list[Flow]()
    if panel.text:
        runs, leading = emphasised(panel.text, look.conditions), 1.16 if align == "left" else 1.22
        lines.append(Text(runs, align=align, leading=leading, where=where))
    if panel.flavor:
        lines.append(Text(panel.flavor, 0.88, ink="muted", align=align, leading=1.16, where=where))
    return lines


def _icon(panel: Panel) -> str:
    return known_icon(panel.icon, panel.source) or icon(panel.type)


def _picture(panel: Panel) -> Picture | None:
    return find_picture(Path(panel.image), panel.source) if panel.image else None


def _label(text: str, as_typed: bool, where: str, align: Align) -> Text:
    return (
        Text(text, 0.85, "bold", "accent", align, 1.1, where=where)
        if as_typed
        else label(text, align)
    )


@cache
def _flourished(text: str, as_typed: bool, where: str) -> Flow:
    if not text:
        return divider(0.8)
    return Repeated(Flourished(_label(text, as_typed, where, "centre"), 1.5))
