"""One card: fitting its front to a size or saying why it will not fit, and the art of its back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from math import ceil, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from critprint.errors import CritprintError, Problem, option, quote
from critprint.press.fonts import FONT_TOO_WIDE, Fonts
from critprint.press.frame import Flourished, Frame, Spacing, frame
from critprint.press.icons import size_in_circle
from critprint.press.imposition import OVERRUN, Place
from critprint.press.layout import Art, Block, Flow, Metrics, Stack, fit, smallest, type_sizes
from critprint.press.ornaments import draw_corner_diamonds, draw_divider, draw_sunburst
from critprint.press.paper import CARD_SIZES, INCH, MM, Point, Rect, Size, card_name, larger_sizes
from critprint.press.paragraph import Runs, TooWideError
from critprint.press.pen import Pen, Stroke, disc, rectangle, rounded
from critprint.press.text import SMALL_PRINT, Text
from critprint.press.theme import Ink, Palette, Role, Theme, ground_palette

FLOOR = 7.5  # pt: the smallest body text on a card

_SAFE_MARGIN = INCH / 8 + 0.75  # a little more than print shops ask, so that no edge pixel strays
_TYPE_STEP = 0.5  # pt between the type sizes tried
_FRAME_EM = 8.0  # pt: the type size of the header and the footer, on a poker card
_CHARACTER_WIDTH = 0.46  # ems: the mean width of a character, with its share of a ragged edge
_THEME_TITLE = "the theme's title"  # as an error names it
_LEAST_HEIGHT_FOR_BORDER = 12 * MM  # a strip this tall has room for a border


class Front(NamedTuple):
    """What stands on a card's front, before it is fitted to a size."""

    role: Role  # of the body; the frame takes the back's
    header: Flow
    body: Flow
    footer: Flow
    largest: float  # the body's type size on a poker card, where there is room
    plain: Callable[[], Flow] | None = None  # the body with less ornament, for a crowded card
    short_footer: Flow | None = None  # for the most crowded
    alike_panels: int = 1  # so many panels repeat the same words, and one cut shortens them all


class Back(NamedTuple):
    """What stands on a card's back."""

    title: str
    subtitle: str
    icon: str
    role: Role
    deck: "Back | None" = None  # where this is one pile's back, that of the whole deck

    @property
    def of_deck(self) -> "Back":
        """The back of the whole deck, even where this one is a pile's."""
        return self.deck or self

    @property
    def name(self) -> str:
        return f"{self.title} {self.subtitle}".strip()


class Imprint(NamedTuple):
    """What a card's box says of it."""

    code: str  # of the tables that it was printed from
    credit: str = ""
    pitch: str = ""
    rules: tuple[tuple[Runs, ...], ...] = ()  # in brief: the paragraphs of each procedure


class CardArt(NamedTuple):
    """A card to print. Its front is made on demand, so a long deck holds one layout at a time."""

    ref: str
    where: str  # how an error names it
    front: Callable[[], Front]
    back: Back
    imprint: Imprint


class FrontPainter:
    """Paints fronts of one size. The cards that do not fit are refused together, at the end."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._unfit: dict[str, CardArt] = {}

    def paint(self, pen: Pen, card: CardArt, x: float, y: float) -> None:
        """Paints a card's front with its lower left corner at x, y.

        A card that does not fit is left blank, and is kept for `finish` to refuse.
        """
        front = card.front()
        fitted = fit_front(front, self._size, pen.fonts)
        if fitted is None:
            self._unfit[card.where] = card
            return
        card_frame, body = fitted
        with pen.moved(x, y):
            card_frame.paint(pen, card.back.role, body, front.role)

    def finish(self, fonts: Fonts) -> None:
        """Refuses the job if any card did not fit."""
        if self._unfit:
            raise CritprintError(*fit_problems(list(self._unfit.values()), self._size, fonts))


def paint_front_ground(pen: Pen, back: Back, area: Rect) -> None:
    """Paints the flat color that a front's texture fades to, which may run past the cut.

    The color is that of the card's `back`. A theme with no texture paints nothing.
    """
    pen.rect(area, ground_palette(pen.theme, back.role, pen.theme.textured).fill)


def fit_front(
    front: Front, size: Size, fonts: Fonts, largest: float | None = None
) -> tuple[Frame, Block] | None:
    """A front's frame, and its body in the largest type that fits; or None if none does.

    A crowded card loses its ornament, and then gets a slim frame. `largest` is a type size in
    points to start from, in place of the front's own.
    """
    for body, slim in _bodies_to_try(front):
        try:
            card_frame = _lay_frame(front, size, fonts, slim)
        except TooWideError:
            continue
        tries = type_sizes(
            _least_metrics(fonts), largest or front.largest * _type_scale(size), _TYPE_STEP
        )
        if block := fit(body, card_frame.room, tries):
            return card_frame, block
    return None


def fit_problems(cards: Sequence[CardArt], size: Size, fonts: Fonts) -> list[Problem]:
    """A problem for each card whose front cannot fit this size, with a hint on how to cure it.

    They follow any problems that `fonts` has noted, of characters that cannot be printed.
    """
    unfit = [card for card in cards if fit_front(card.front(), size, fonts, FLOOR) is None]
    size_advice = _advice_on_size(unfit, size, fonts) if unfit else ""

    def hint(card: CardArt) -> str:
        blames_font = fonts.themed and fit_front(card.front(), size, fonts.without_theme(), FLOOR)
        cure = FONT_TOO_WIDE if blames_font else "Shorten the text"
        return f"{cure}{size_advice}."

    problems = [Problem(*_describe_overflow(card, size, fonts), hint(card)) for card in unfit]
    return list(dict.fromkeys(fonts.problems + problems))


def _bodies_to_try(front: Front) -> Iterator[tuple[Flow, bool]]:
    """Each body to try, and whether in a slim frame. Ornament gives way before text is refused."""
    yield front.body, False
    if front.plain:
        yield front.plain(), False
    plainest = front.plain() if front.plain else front.body
    yield plainest, True


def _lay_frame(front: Front, size: Size, fonts: Fonts, slim: bool) -> Frame:
    """Lays out a card's header and footer. A slim frame is the last resort of a crowded card."""
    spacing, em = _frame_measures(size, slim)
    metrics = Metrics(fonts, em, FLOOR, SMALL_PRINT)
    footer = front.short_footer if slim and front.short_footer else front.footer
    return frame(front.header, footer, Rect(0, 0, *size), spacing, metrics)


@lru_cache
def _frame_measures(size: Size, slim: bool) -> tuple[Spacing, float]:
    """The spacing of a card's frame, and the type size of its header and footer."""
    scale = _type_scale(size)
    safe = _SAFE_MARGIN * max(1, scale)
    em = max(FLOOR, _FRAME_EM * scale)
    if slim:
        border = safe - 0.35 * em
        return Spacing(edge=safe, border=border, pad=(0.35 * em, 0.2 * em), notch=0.25 * em), em
    side = 0.43 if size.width < CARD_SIZES["poker"].width else 0.58  # ems
    return Spacing(edge=safe, border=safe, pad=(side * em, 0.5 * em), notch=0.7 * em), em


def _least_metrics(fonts: Fonts) -> Metrics:
    """The smallest type that a card may have: `FLOOR` for its body, and small print for labels."""
    return smallest(fonts, FLOOR, SMALL_PRINT)


@lru_cache
def _type_scale(size: Size) -> float:
    """How large a card is for the purpose of its type, where a poker card is 1."""
    poker = CARD_SIZES["poker"]
    by_area = sqrt(size.width * size.height / (poker.width * poker.height))
    by_short_side = min(size) / 150
    return min(by_area, by_short_side)


def _describe_overflow(card: CardArt, size: Size, fonts: Fonts) -> tuple[str, str]:
    """The `where` and the `what` of the problem with a card that does not fit.

    It names a word that is too wide, or else says by about how many lines the text is too long.
    """
    front = card.front()
    on_card = f"a {card_name(size)} card at {FLOOR:g} pt"
    try:
        body, slim = list(_bodies_to_try(front))[-1]
        room = _lay_frame(front, size, fonts, slim).room
        excess = body.lay(room.width, _least_metrics(fonts)).height - room.height
    except TooWideError as error:
        return error.where or card.where, f"{quote(error.word)} is too wide for {on_card}"
    lines = ceil(excess / (FLOOR * 1.15) / front.alike_panels)
    characters = lines * round(room.width / (FLOOR * _CHARACTER_WIDTH))
    noun = "line" if lines == 1 else "lines"
    amount = f"{lines} {noun} (about {characters:,} characters)"
    if front.alike_panels > 1:
        amount = f"each panel is {amount}"
    return card.where, f"{amount} too long for {on_card}"


def _advice_on_size(cards: Sequence[CardArt], size: Size, fonts: Fonts) -> str:
    """The end of a hint, naming a larger size that holds all these cards; or "" if none does.

    Named sizes, such as tarot, are tried first.
    """
    wider_named_sizes = [
        card_size for card_size in sorted(CARD_SIZES.values()) if card_size.width > size.width
    ]
    for larger in wider_named_sizes + larger_sizes(size):
        if all(fit_front(card.front(), larger, fonts, FLOOR) for card in cards):
            return f", or print with {option('card_size', card_name(larger))}, where it fits"
    return ""


def paint_back_ground(pen: Pen, back: Back, place: Place, bleed: float, area: Rect) -> None:
    """Paints what lies under a back's art: the theme's picture, or else its flat color.

    `place` is the card as it is cut out, and `area` is what is painted, which may run past the cut.
    """
    if picture := pen.theme.back:
        with pen.clipped(rectangle(area)), _upright(pen, place) as card:
            covering = picture.over(card.inset(-max(bleed, OVERRUN)))
            pen.picture(picture, covering, pen.theme.colors[back.role])
    else:
        pen.rect(area, ground_palette(pen.theme, back.role, pen.theme.filled).fill)


def paint_back(pen: Pen, back: Back, place: Place) -> None:
    """Paints the art of a back, over the ground that `paint_back_ground` has painted.

    Over a theme's own picture, that is only a plate with the deck's name.
    """
    draw = _draw_nameplate if pen.theme.back else _draw_back
    with _upright(pen, place) as card:
        pen.stamp(back, card, partial(draw, pen, back))


def paint_strip(pen: Pen, back: Back, area: Rect) -> None:
    """Paints a back's name on a strip, such as a box's edge, below the theme's title if both fit.

    A strip that is too thin for any words gets none.
    """
    theme = pen.theme
    room = area.inset(1.5)
    colors = ground_palette(theme, back.role, theme.filled)
    if theme.textured:
        pen.texture("ground", area, theme.ground_shades(back.role))
    if area.height >= _LEAST_HEIGHT_FOR_BORDER:
        border = area.inset(min(area.height / 7, 11.5))
        _draw_border(pen, border, 0.55, colors)
        room = border.inset(3)
    room = replace(room, x=room.x + 6, width=room.width - 12)
    name = Flourished(_heading(back.name, where=back.name, shrink=True))
    group = _heading(theme.title, where=_THEME_TITLE, size=0.55, ink="accent", shrink=True)
    fullest_first: list[Flow] = [name]
    if _shows_theme_title(theme, back):
        fullest_first.insert(0, Stack([group, name]))
    for flow in fullest_first:
        if block := _fit_words(pen, flow, room, min(16, area.height * 0.55)):
            _paint_words(pen, block, room, colors, back.name)
            return


def _draw_emblem(pen: Pen, icon: str, center: Point, outer_radius: float, colors: Palette) -> None:
    """Draws the theme's emblem, or else the icon, in a ring with rays round it.

    The rays end `outer_radius` points from the center.
    """
    emblem = pen.theme.emblem or icon
    ring = outer_radius * 0.66
    if isinstance(emblem, str):
        pen.icon(emblem, center, size_in_circle(emblem, ring * 1.56), colors.ink)
    else:
        ground = colors.fill or pen.theme.colors["paper"]
        radius = ring * 0.92
        square = Rect(*center, 0, 0).inset(-radius)
        # A photograph fills the ring; a badge on a clear ground is kept whole within it.
        if emblem.transparent:
            place = emblem.within(square.inset(radius * 0.29))
        else:
            place = emblem.over(square)
        with pen.clipped(disc(center, radius)):
            pen.rect(square, ground)
            pen.picture(emblem, place, ground)
    draw_sunburst(pen, center, ring, outer_radius, colors.trim)


@contextmanager
def _upright(pen: Pen, place: Place) -> Iterator[Rect]:
    """Moves the origin to a card's lower left corner, as its holder sees it, and gives its area."""
    cut, turned = place
    x, y = (cut.right, cut.top) if turned else (cut.x, cut.y)
    with pen.moved(x, y, turned):
        yield Rect(0, 0, cut.width, cut.height)


def _draw_back(pen: Pen, back: Back, card: Rect) -> None:
    """Draws the usual back: a border, the theme's title if any, an emblem and the deck's name."""
    theme = pen.theme
    unit = _back_unit(card)
    colors = ground_palette(theme, back.role, theme.filled)
    if theme.textured:
        pen.texture("ground", card, theme.ground_shades(back.role))
    border = card.inset(max(INCH / 8 + 2, 11.5 * unit))
    _draw_border(pen, border, unit, colors)
    inside = border.inset(6 * unit)
    names = replace(inside, y=inside.y + 6 * unit, height=min(54 * unit, inside.height * 0.3))
    crown = replace(inside, y=inside.top - 24 * unit, height=20 * unit)
    if _shows_theme_title(theme, back):
        group = _heading(theme.title, where=_THEME_TITLE, ink="accent")
        _paint_words(pen, _fit_words(pen, group, crown, 9.5 * unit), crown, colors, _THEME_TITLE)
        emblem_top = crown.y
    else:
        emblem_top = inside.top - 10 * unit
    reach = min(inside.width - 4 * unit, emblem_top - names.top) / 2
    center = (card.center[0], (emblem_top + names.top) / 2 - 2 * unit)
    _draw_emblem(pen, back.icon, center, reach, colors)
    block = _fit_words(pen, _title_and_subtitle(back), names, 17 * unit)
    _paint_words(pen, block, names, colors, back.title)


def _draw_nameplate(pen: Pen, back: Back, card: Rect) -> None:
    """Draws a plate with the deck's name at the foot of a back that is the theme's own picture.

    Without it, the decks could not be told apart.
    """
    unit = _back_unit(card)
    colors = ground_palette(pen.theme, back.role, True)
    inside = card.inset(max(INCH / 8 + 2, 18 * unit))
    room = replace(inside.inset(5 * unit), height=max(35 * unit, inside.height / 4))
    group = _caption(pen.theme.title, where=_THEME_TITLE, size=0.62)
    names = [_heading(back.title, where=back.title)]
    names += _caption(back.subtitle, where=back.title, size=0.62)
    block = _fit_words(pen, Stack(group + names, gap=0.1), room, 13 * unit)
    plate = replace(inside, height=(block.height if block else 0) + 12 * unit)
    pen.shape(rounded(plate, 5 * unit, notched=True), colors.fill, Stroke(colors.trim, unit))
    names_fit_alone = _fit_words(pen, Stack(names, gap=0.1), room, SMALL_PRINT)
    blamed = _THEME_TITLE if names_fit_alone else back.title
    _paint_words(pen, block, plate.inset(5 * unit), colors, blamed)


def _draw_border(pen: Pen, area: Rect, unit: float, colors: Palette) -> None:
    """Draws a double line with notched corners. `unit` scales it, and is 1 on a poker card."""
    for inset, notch, weight in ((0, 8, 1.1), (3.2, 7.4, 0.4)):
        outline = rounded(area.inset(inset * unit), notch * unit, notched=True)
        pen.shape(outline, None, Stroke(colors.trim, weight * unit))
    draw_corner_diamonds(pen, area.inset(unit), 2.7 * unit, colors.trim)


def _shows_theme_title(theme: Theme, back: Back) -> bool:
    """Whether the theme has a title to print, other than the back's own."""
    return theme.title.casefold() not in ("", back.title.casefold())


def _back_unit(card: Rect) -> float:
    """The length that a back is measured in, which is one point on a poker card."""
    return min(card.width / 180, card.height / 200)


def _title_and_subtitle(back: Back) -> Flow:
    def divider(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        line = replace(area, x=area.x + area.width * 0.12, width=area.width * 0.76)
        draw_divider(pen, line, metrics.em * 0.7, colors.trim)

    subtitle = _caption(back.subtitle, where=back.title, size=0.56)
    return Stack([_heading(back.title, where=back.title), Art(0.6, divider), *subtitle])


def _heading(
    text: str, *, where: str, size: float = 1, ink: Ink = "ink", shrink: bool = False
) -> Text:
    """A centered text in the heading typeface, for a back. An error names it as `where`."""
    return Text(
        text,
        size=size,
        face="heading",
        ink=ink,
        align="center",
        leading=1.12,
        tracking=0.03 if ink == "ink" else 0.08,
        shrink=shrink,
        where=where,
    )


def _caption(text: str, *, where: str, size: float) -> list[Text]:
    """A list of one small heading in the accent color, or an empty list if there is no text."""
    return [_heading(text, where=where, size=size, ink="accent")] if text else []


def _fit_words(pen: Pen, flow: Flow, area: Rect, largest: float) -> Block | None:
    """The flow in the largest type that fits the area, from `largest` points down; or None."""
    return fit(flow, area, type_sizes(smallest(pen.fonts, SMALL_PRINT), largest))


def _paint_words(pen: Pen, block: Block | None, area: Rect, colors: Palette, where: str) -> None:
    """Paints laid-out words halfway up the area.

    A block of None means that they did not fit, so the pen notes a problem at `where`.
    """
    if block:
        middle = replace(area, y=area.center[1] - block.height / 2, height=block.height)
        block.paint(pen, middle, colors)
    else:
        hint = f"Shorten it, or choose a larger {option('card_size')}."
        pen.problems.append(Problem(where, "the name does not fit the card's back", hint))
