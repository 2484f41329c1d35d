"""Cards with a panel for each entry: criticals, fumbles, mishaps, and a group's own."""

from collections.abc import Sequence
from functools import cache
from math import inf
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from critprint.model.conditions import Conditions
from critprint.model.stamp import Stamp
from critprint.model.table import Card, Entry
from critprint.press.card import FLOOR, Front
from critprint.press.fonts import Typeface
from critprint.press.frame import Flourished
from critprint.press.icons import known_icon
from critprint.press.layout import Art, Block, Box, Ems, Flow, Metrics, Repeated, Row, Stack
from critprint.press.paper import Rect
from critprint.press.pen import Pen, Stroke
from critprint.press.pictures import Picture, find_picture
from critprint.press.text import Align, Ends, Text
from critprint.press.theme import Palette, Role, Theme, Tone, palette
from critprint.products.widgets import (
    SHIELD_WIDTH,
    divider,
    draw_medallion,
    draw_shield,
    emphasized,
    icon,
    in_middle,
    in_role,
    label,
    role_of,
    shield,
)

# In ems.
_MEDALLION = 2.45  # also the height of a shield
_PICTURE = 4.4
_ART_GAP = 0.5
_LINE_GAP = 0.08

_FEW_CHARACTERS = 20  # a lone panel with no more than this sets each text on one line
# A lone panel's few words are set large. Up to so many characters: the title's size, the text's.
_LONE_PANEL_SIZES = ((_FEW_CHARACTERS, 2.1, 1.9), (60, 1.6, 1.3), (inf, 1.3, 1))


class DeckLook(NamedTuple):
    """What all the cards of a deck share."""

    title: str
    role: Role
    footnote: str
    stamp: Stamp
    conditions: Conditions
    labels_as_typed: bool = False


def entry_front(card: Card, look: DeckLook) -> Front:
    """The front of a card, laid out to suit the number of its panels."""
    panels = card.panels
    pictured = any(panel.image for panel in panels)

    def plain() -> Flow:
        rows = [_plain_row(panel, look, alone=len(panels) == 1) for panel in panels]
        return Stack(rows, gap=0.55, divided=True)

    if len(panels) == 1:
        body = _lone_panel(panels[0], look)
        largest = 10.5
    elif len(panels) == 2:
        halves = [_half_panel(panel, look, pictured) for panel in panels]
        body = Stack(halves, gap=0.4, grow=[1, 1])
        largest = 9.5
    else:
        art_width = _PICTURE if pictured else _MEDALLION
        indented = pictured or not any(panel.title for panel in panels)
        rows = [_row_panel(panel, look, art_width, indented) for panel in panels]
        # The rows share any spare room, so only a crowded card has a gap this small.
        body = Stack(rows, gap=0.3, grow=[1] * len(rows), divided=True)
        # Four fill a card at the floor, so a whole deck of them has one size.
        largest = 9 if len(panels) == 3 else FLOOR
    footer = card_footer(look.footnote, look.stamp, card.ref)
    first_sentence, has_more, _ = look.footnote.partition(". ")
    short_footer = card_footer(first_sentence, look.stamp, card.ref) if has_more else None
    header = card_header(look.title)
    alike_panels = len(panels) if has_alike_panels(card) else 1
    return Front(look.role, header, body, footer, largest, plain, short_footer, alike_panels)


def has_alike_panels(card: Card) -> bool:
    """Whether a card has several panels that all say the same.

    This is false of a wound card, whose panels are tiers of one wound.
    """
    wordings = {(panel.title, panel.text, panel.flavor) for panel in card.panels}
    return len(card.panels) > 1 and len(wordings) == 1 and not card.panels[0].tier


@cache
def card_header(title: str) -> Flow:
    """A card's centered title between ornaments. All cards of that title share the one object."""
    name = Text(
        title,
        size=1.42,
        face="heading",
        align="center",
        leading=1.1,
        tracking=0.03,
        shrink=True,
        where=title,
    )
    return Repeated(Flourished(name))


def card_footer(footnote: str, stamp: Stamp, ref: str) -> Flow:
    """The foot of a card: a footnote, the code of the tables, and the card's ref."""
    number = Text(
        ref,
        size=0.92,
        face="bold",
        align="right",
        leading=1.14,
        label=True,
        shrink=True,
        where=f"card {ref}",
    )
    return Ends(_small_print(footnote, stamp), number)


def flavor_line(entry: Entry, align: Align) -> Text:
    """The line to read aloud, set apart from the rule."""
    return Text(
        entry.flavor,
        size=0.88,
        ink="muted",
        align=align,
        leading=1.13,
        slanted=True,
        where=entry.source,
    )


@cache
def _small_print(footnote: str, stamp: Stamp) -> Flow:
    """The part of a footer that all the cards of a deck share."""
    code = Text(stamp.printed_code, size=0.75, ink="muted", align="right", label=True)
    return Repeated(
        Ends(Text(footnote, size=0.75, label=True), code, right_share=0.6 if footnote else 0.9)
    )


class _Emblem(Struct, frozen=True, cache_hash=True):
    """A panel's picture or medallion."""

    art: Picture | str  # or an icon's name
    role: Role

    @classmethod
    def of(cls, panel: Entry, look: DeckLook) -> "_Emblem":
        """A panel's own picture, or else its own icon, or else the icon of its type.

        A picture or an icon that does not exist gets a warning.
        """
        if not panel.icon and not panel.image:
            return _emblem_of_type(panel.type, look.role)
        name = known_icon(panel.icon, panel.source) or icon(panel.type)
        picture = find_picture(Path(panel.image), panel.source) if panel.image else None
        return cls(picture or name, role_of(panel.type, look.role))

    def draw(self, pen: Pen, area: Rect, diameter: float) -> Rect:
        """Draws the art in the middle of the area, and returns the rectangle that it takes.

        An icon's medallion is at most `diameter` wide, while a picture is as large as the area
        allows.
        """
        if isinstance(self.art, str):
            diameter = min(diameter, area.width, area.height)
            draw_medallion(pen, self.art, self.role, area.center, diameter)
            return Rect(*area.center, 0, 0).inset(-diameter / 2)
        place = self.art.within(area.inset(0.5))
        colors = pen.theme.colors
        pen.picture(self.art, place, colors["paper"])
        pen.rect(place, None, Stroke(colors["trim"], 1))
        return place


@cache
def _emblem_of_type(panel_type: str, deck_role: Role) -> _Emblem:
    """The medallion of a panel that names no art of its own."""
    return _Emblem(icon(panel_type), role_of(panel_type, deck_role))


class _PanelRow(Struct, frozen=True):
    """A panel as a row: art, type over title, and shield; and below them the rule and flavor."""

    emblem: _Emblem
    multiplier: int | None
    type_label: Repeated  # such as "Slashing"
    title: Flow
    words: Sequence[Flow]
    art_width: float  # in ems
    indented: bool  # the words stand beside the art, not under it

    def lay(self, width: float, metrics: Metrics) -> Block:
        """Lays out the row.

        All but its title and words is stored once, for the cards that share it.
        """
        em = metrics.em
        art_width = self.art_width * em
        gap = _LINE_GAP * em
        shield_height = 0 if self.multiplier is None else _MEDALLION * em
        indent = art_width + _ART_GAP * em
        title_width = width - indent - shield_height
        words_left = indent if self.indented else 0
        words_width = width - words_left

        type_label = self.type_label.lay(title_width, metrics)
        title = self.title.lay(title_width, metrics)
        head_height = max(
            type_label.height + title.height, shield_height if self.indented else art_width
        )
        above_title = (head_height + type_label.height - title.height) / 2
        paragraphs = [flow.lay(words_width, metrics) for flow in self.words]
        height = head_height + sum([paragraph.height + gap for paragraph in paragraphs])

        def paint(pen: Pen, area: Rect, _: Palette) -> None:
            colors = _colors_on_paper(pen.theme, self.emblem.role)
            x = area.x
            top = area.y + (area.height + height) / 2
            place = area if self.indented else Rect(x, top - head_height, width, head_height)
            head_top = round(top - place.y, 2)  # within that place

            def draw_all_but_words(stamp_area: Rect) -> None:
                self.emblem.draw(pen, replace(stamp_area, width=art_width), art_width)
                label_area = Rect(indent, head_top - above_title, title_width, type_label.height)
                type_label.paint(pen, label_area, colors)
                if self.multiplier is not None:
                    center = (width - shield_height * SHIELD_WIDTH / 2, head_top - head_height / 2)
                    draw_shield(pen, self.multiplier, center, shield_height, metrics.floor)

            key = (
                self.emblem,
                self.multiplier,
                self.type_label,
                em,
                head_height,
                above_title,
                head_top,
            )
            pen.stamp(key, place, draw_all_but_words)
            y = top - above_title - title.height
            title.paint(pen, Rect(x + indent, y, title_width, title.height), colors)
            y = top - head_height
            for paragraph in paragraphs:
                y -= paragraph.height + gap
                paragraph.paint(pen, Rect(x + words_left, y, words_width, paragraph.height), colors)

        return Block(max(height, 0.85 * _MEDALLION * em), paint)


@cache
def _colors_on_paper(theme: Theme, role: Role) -> Palette:
    return palette(theme, Tone(role, 0))


def _row_panel(panel: Entry, look: DeckLook, art_width: float, indented: bool) -> Flow:
    """One panel of a card that has three or four, as a row with its art at the left.

    `art_width` is in ems. If `indented`, the words stand beside the art, and not under it.
    """
    type_label = _type_label(panel, look, "left")
    titles = _title(panel, size=1.18, align="left", shrink=True)
    title = titles[0] if titles else Art(0)
    emblem = _Emblem.of(panel, look)
    words = _words(panel, look, "left")
    return _PanelRow(emblem, panel.multiplier, type_label, title, words, art_width, indented)


def _half_panel(panel: Entry, look: DeckLook, pictured: bool) -> Flow:
    """One panel of a card that has two: its type, its art and its words, one below another.

    `pictured` says that some panel of the card has a picture, so that both leave room for one.
    """
    emblem = _Emblem.of(panel, look)
    head = _type_label(panel, look, "center") if panel.type else divider(0.8)
    art = _art_and_shield(emblem, panel.multiplier, height=4.2 if pictured else 2.8, shield_ems=2.6)
    lines = _title(panel, size=1.15, align="center") + _words(panel, look, "center")
    words = Box(Stack(lines, gap=0.1), pad=(0.2, 0.1), align="top")
    return in_role(Stack([head, art, words], gap=0.25, grow=[0, 5, 1]), emblem.role)


def _lone_panel(panel: Entry, look: DeckLook) -> Flow:
    """The only panel of its card. Few words are set large, and its art takes the spare room."""
    length = len(panel.title + panel.text + panel.flavor)
    _, title_size, text_size = next(sizes for sizes in _LONE_PANEL_SIZES if length <= sizes[0])
    if panel.title:
        text_size = min(text_size, 1.3)
    one_line = length <= _FEW_CHARACTERS
    lines = _title(panel, size=title_size, align="center", shrink=one_line)
    lines += _words(panel, look, "center", size=text_size, shrink=one_line)
    if panel.flavor and len(lines) > 1:
        lines.insert(-1, divider())  # above the flavor
    emblem = _Emblem.of(panel, look)
    head = _type_label(panel, look, "center")
    art = _art_and_shield(
        emblem, panel.multiplier, height=7.5 if panel.image else 5, shield_ems=2.7
    )
    parts = [head, art, Box(Stack(lines, gap=0.35), pad=(0.2, 0.1))]
    return in_role(Stack(parts, gap=0.4, grow=[0, 5 if panel.image else 1.2, 1]), emblem.role)


def _plain_row(panel: Entry, look: DeckLook, alone: bool) -> Flow:
    """A panel of a crowded card, with little ornament so that it takes the least room.

    A panel that is `alone` on its card loses its icon too, but never a picture.
    """
    emblem = _Emblem.of(panel, look)

    def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        emblem.draw(pen, area, area.width)

    lines: list[Flow] = [_type_label(panel, look, "left", size=0.72)] if panel.type else []
    lines += _title(panel, size=1.12, align="left", face="bold")
    if panel.multiplier is not None:
        badge = shield(panel.multiplier, size=1.45, largest=2)
        lines = [Row([Stack(lines), badge], [1, Ems(1.8)], gap=0.2)]
    row = in_middle(Stack(lines + _words(panel, look, "left", plain=True), gap=0.06))
    if panel.image or not alone:
        row = Row([Art(1.7, draw), row], [Ems(3.6 if panel.image else 2.4), 1], gap=_ART_GAP)
    return in_role(row, emblem.role)


def _art_and_shield(
    emblem: _Emblem, multiplier: int | None, height: float, shield_ems: float
) -> Flow:
    """A panel's art, at least `height` ems tall, with any multiplier on a shield at its right.

    The shield is `shield_ems` tall.
    """

    def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        shield_height = shield_ems * metrics.em
        side = 0 if multiplier is None else shield_height
        room = replace(area, x=area.x + side, width=area.width - 2 * side)
        art = emblem.draw(pen, room, area.width * 0.58)
        if multiplier is not None:
            center = (art.right + shield_height * (1 - SHIELD_WIDTH / 2), art.center[1])
            draw_shield(pen, multiplier, center, shield_height, metrics.floor)

    return Art(height, draw)


def _type_label(panel: Entry, look: DeckLook, align: Align, size: float = 0.92) -> Repeated:
    """The label that names a panel's type, such as Slashing."""
    where = "" if panel.type.isascii() else panel.source  # only an error needs it
    return _shared_label(panel.type, look.labels_as_typed, align, size, where)


@cache
def _shared_label(text: str, as_typed: bool, align: Align, size: float, where: str) -> Repeated:
    """A label that is one object on every card, and so is laid out and stored only once.

    It is in capitals unless `as_typed`, and has ornaments if it is centered.
    """
    if not text:
        return Repeated(Art(0))
    if as_typed:
        words = Text(text, size=size, face="bold", ink="accent", align=align, where=where)
    else:
        words = label(text, align=align, size=size)
    words.leading = 1.1
    return Repeated(Flourished(words, weight=1.3) if align == "center" else words)


def _title(
    panel: Entry, *, size: float, align: Align, face: Typeface = "heading", shrink: bool = False
) -> list[Flow]:
    """A list of just a panel's title, or an empty list if it has none."""
    title = Text(
        panel.title,
        size=size,
        face=face,
        align=align,
        leading=1.12,
        shrink=shrink,
        where=panel.source,
    )
    return [title] if panel.title else []


def _words(
    panel: Entry,
    look: DeckLook,
    align: Align,
    *,
    size: float = 1,
    shrink: bool = False,
    plain: bool = False,
) -> list[Flow]:
    """A panel's rule and its line to read aloud, leaving out either that it lacks.

    If `plain`, only conditions are in bold, and not key words or saves.
    """
    lines: list[Flow] = []
    if panel.text:
        runs = emphasized(panel.text if plain else panel, look.conditions)
        leading = 1.13 if align == "left" else 1.22
        lines.append(
            Text(runs, size=size, align=align, leading=leading, shrink=shrink, where=panel.source)
        )
    if panel.flavor:
        lines.append(flavor_line(panel, align))
    return lines
