"""What a box shows: the back's art in front, its name on the edges, and its contents behind."""

from collections.abc import Iterator, Sequence

from critprint.errors import Problem, option
from critprint.model.words import counted, listed
from critprint.press.back import Back, paint_back, paint_back_ground
from critprint.press.card import CardArt
from critprint.press.frame import Flourished
from critprint.press.icons import ICON_CREDIT
from critprint.press.imposition import Place
from critprint.press.layout import Block, Ems, Flow, Row, Stack, fit, smallest, type_sizes
from critprint.press.ornaments import draw_corner_diamonds
from critprint.press.outlines import rounded
from critprint.press.paper import MM, Rect
from critprint.press.pen import Pen, Stroke
from critprint.press.text import SMALL_PRINT, Text
from critprint.press.theme import Ink, Tone, ground_palette, palette
from critprint.products.box.net import NOTCH
from critprint.products.widgets.shapes import divider, medallion

Decks = Sequence[Sequence[CardArt]]

_BROAD = 40 * MM  # an edge this deep has room for the back's art
_BORDERED = 12 * MM  # and this, for a line round the name
_BRIEF_CREDIT = "Icons made by Lorc, Delapouite and others. From game-icons.net, under CC BY 3.0."


def cover_of(decks: Decks) -> Back:
    """The first deck's back, which names the others too."""
    first, *others = (deck[0].back.whole for deck in decks)
    more = counted(len(others), "more deck") if others[1:] else "".join(it.name for it in others)
    return first._replace(subtitle=f"and {more}") if others else first


def paint_front(pen: Pen, cover: Back, area: Rect) -> None:
    paint_back_ground(pen, cover, Place(area), 0, area)
    paint_back(pen, cover, Place(area))


def paint_spine(pen: Pen, cover: Back, area: Rect) -> None:
    if area.width >= _BROAD:
        paint_front(pen, cover, area)
    else:
        with pen.sideways(area) as strip:
            paint_end(pen, cover, strip)


def paint_end(pen: Pen, cover: Back, area: Rect) -> None:
    if area.height >= _BROAD:
        paint_front(pen, cover, area)
        return
    theme, room = pen.theme, area.inset(1.5)
    colours = ground_palette(theme, cover.role, theme.filled)
    _paint_ground(pen, cover, area)
    if area.height >= _BORDERED:
        border = area.inset(min(area.height / 7, 11.5))
        pen.shape(rounded(border, 4, notched=True), None, Stroke(colours.trim, 0.7))
        draw_corner_diamonds(pen, border.inset(0.4), 1.4, colours.trim)
        room = border.inset(2)
    room = room._replace(x=room.x + 6, width=room.width - 12)
    name = Flourished(_heading(cover.name, 1, "ink"))
    titled = theme.title and theme.title.casefold() != cover.name.casefold()
    flows: list[Flow] = [Stack([_heading(theme.title, 0.55, "accent"), name])] if titled else []
    # An edge that is too thin for the name goes without: the front has it.
    if block := _first_fit(pen, [*flows, name], room, min(16, area.height * 0.55)):
        block.paint(
            pen, room._replace(y=room.centre[1] - block.height / 2, height=block.height), colours
        )


def paint_rear(pen: Pen, decks: Decks, area: Rect) -> None:
    cover, theme = cover_of(decks), pen.theme
    trim, field = ground_palette(theme, cover.role, theme.filled).trim, area.inset(area.width / 16)
    field = field._replace(height=area.top - NOTCH - 2 * MM - field.y)
    outline, room = rounded(field, 6, notched=True), field.inset(7)
    _paint_ground(pen, cover, area)
    pen.shape(outline, theme.colours["paper"])
    if theme.textured:
        with pen.clipped(outline):
            pen.texture("paper", field, theme.paper_shades)
    pen.shape(outline, None, Stroke(trim, 1))
    draw_corner_diamonds(pen, field.inset(0.5), 2.1, trim)
    if block := _first_fit(pen, list(_rears(decks)), room, area.width / 19):
        block.paint(pen, room, palette(theme, Tone(cover.role, 0)))
    else:
        hint = f"Box fewer decks together, or choose a larger {option('card_size')}."
        pen.problems.append(Problem(cover.name, "the contents do not fit the box's rear", hint))


def _rears(decks: Decks) -> Iterator[Flow]:
    """Ever plainer, for a small box or a long list."""
    imprints = [card.imprint for deck in decks for card in deck]
    credits, codes = ([*filter(None, dict.fromkeys(it))] for it in zip(*imprints, strict=True))
    source = "".join(f"{it}. " for it in credits) + f"Tables: {listed(codes)}."
    names = [f"{deck[0].back.whole.name}: {counted(len(deck), 'card')}" for deck in decks]
    plain = Text(" · ".join(names), 1, "bold", align="centre", where=names[0])
    rich = Stack([_listing(it) for it in decks], 0.3) if decks[1:] else _showcase(decks[0])
    for contents, icons in ((rich, ICON_CREDIT), (plain, ICON_CREDIT), (plain, _BRIEF_CREDIT)):
        small = (Text(it, 0.6, ink="muted", align="centre", leading=1.12) for it in (source, icons))
        yield Stack([contents, divider(), *small], 0.3, grow=[1, 0, 0, 0])


def _showcase(deck: Sequence[CardArt]) -> Flow:
    back = deck[0].back.whole
    piles = dict.fromkeys(card.back for card in deck if card.back.deck) or [back]
    emblems = Row([medallion(it.icon, it.role, size=2.6, largest=6) for it in piles], gap=0.5)
    count = Text(counted(len(deck), "card"), 1.2, "bold", align="centre")
    purpose = Text("for Pathfinder 1e", 0.9, align="centre")
    title = Flourished(_heading(back.name, 1.5, "accent"))
    return Stack([title, emblems, Stack([count, purpose])], 0.4, grow=[0, 1, 0])


def _listing(deck: Sequence[CardArt]) -> Flow:
    back = deck[0].back.whole
    name = Text(back.name, 1.1, "heading", shrink=True, where=back.name)
    count = Text(counted(len(deck), "card"), 1, "bold", align="right")
    emblem = medallion(back.icon, back.role, size=1.8, largest=3)
    return Row([emblem, name, count], [Ems(3), 1, Ems(4.4)], gap=0.4)


def _paint_ground(pen: Pen, cover: Back, area: Rect) -> None:
    if pen.theme.textured:
        pen.texture("ground", area, pen.theme.ground_shades(cover.role))


def _heading(text: str, size: float, ink: Ink) -> Text:
    return Text(
        text, size, "heading", ink, "centre", leading=1.1, tracking=0.04, shrink=True, where=text
    )


def _first_fit(pen: Pen, flows: Sequence[Flow], area: Rect, largest: float) -> Block | None:
    least = smallest(pen.fonts, SMALL_PRINT)
    return next(filter(None, (fit(it, area, type_sizes(least, largest)) for it in flows)), None)
