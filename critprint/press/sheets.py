"""Cards on paper: sheets of fronts with their cut marks, and sheets of backs."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product

from msgspec.structs import replace

from critprint.press.card import (
    Back,
    CardArt,
    FrontPainter,
    paint_back,
    paint_back_ground,
    paint_front_ground,
)
from critprint.press.color import BLACK, WHITE, mix
from critprint.press.imposition import OVERRUN, CardSheet, Place, deal, spread
from critprint.press.paper import MM, Point, Rect, Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Pen, Stroke, Style
from critprint.press.theme import Theme

DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}

_CROSS_ARM = 1.5 * MM  # the length of each arm of the cross at a corner
_SlotBacks = tuple[tuple[int, Back], ...]  # the back of the card in each slot that is used


def print_sheets(
    title: str,
    cards: Sequence[CardArt],
    sheet: CardSheet,
    offset: Point,
    style: Style,
    advance: Callable[[int], None],
) -> list[bytes]:
    """The cards as one PDF; or with separate backs, as one of fronts and one of backs.

    The backs are moved by `offset`, to make up for a printer's drift, and `advance` is told how
    many cards each sheet took. Cards that do not fit are refused together.
    """
    fronts = Pdf(title, sheet.page, style, DUPLEX.get(sheet.backs, "Simplex"))
    backs = Pdf(f"{title}: backs", sheet.page, style) if sheet.backs == "separate" else fronts
    painter = FrontPainter(sheet.card)
    whole = Rect(0, 0, *sheet.page)
    for grid, dealt in sheets_of(cards, sheet, style.theme):
        batch = [cards[number] for number in dealt.values()]
        label = f"{batch[0].ref} to {batch[-1].ref}"
        slot_backs = tuple((slot, card.back) for slot, card in zip(dealt, batch, strict=True))
        with fronts.page(label) as pen:
            pen.stamp(
                ("grounds", grid, slot_backs),
                whole,
                partial(_paint_front_side, pen, slot_backs, grid),
            )
            for slot, card in zip(dealt, batch, strict=True):
                cut = grid.front(slot)
                painter.paint(pen, card, cut.x, cut.y)
            pen.stamp(("marks", grid, *dealt), whole, partial(_paint_cut_marks, pen, grid, dealt))
        if sheet.backs not in ("fold", "none"):
            with backs.page(f"Backs of {label}") as pen, pen.moved(*offset):
                _paint_backs(pen, slot_backs, grid)
        advance(len(batch))
    painter.finish(style.fonts)
    return [fronts.finish()] if backs is fronts else [fronts.finish(), backs.finish()]


def sheets_of(
    cards: Sequence[CardArt], sheet: CardSheet, theme: Theme
) -> list[tuple[CardSheet, dict[int, int]]]:
    """Each sheet's grid, and the index of the card in each of its slots.

    Cards whose edges differ in color are kept apart, so a sheet may have empty slots.
    """
    has_backs = sheet.backs != "none"
    if theme.back and has_backs:  # a picture's edges are unlike each other
        sheet = spread(sheet)
    color_reaches_edge = theme.textured or (theme.filled and has_backs)
    edge_colors = [theme.colors[card.back.role] if color_reaches_edge else WHITE for card in cards]
    return list(deal(edge_colors, sheet))


def print_singly(pdf: Pdf, faces: Iterable[Back | CardArt], size: Size, page: Size) -> bytes:
    """Adds a page to the PDF for each back or front, and gives the finished file.

    The card, of this `size`, is in the middle of its page, and its background runs out to the
    edges.
    """
    cut = Rect((page.width - size.width) / 2, (page.height - size.height) / 2, *size)
    painter = FrontPainter(size)
    whole = Rect(0, 0, *page).inset(-2)
    for face in faces:
        with pdf.page() as pen:
            if isinstance(face, Back):
                paint_back_ground(pen, face, Place(cut), max(cut.x, cut.y), whole)
                paint_back(pen, face, Place(cut))
            else:
                paint_front_ground(pen, face.back, whole)
                painter.paint(pen, face, cut.x, cut.y)
    painter.finish(pen.fonts)
    return pdf.finish()


def _paint_backs(pen: Pen, slot_backs: _SlotBacks, sheet: CardSheet) -> None:
    """Paints a sheet of backs. The backgrounds go first, so that none covers a neighbor's art."""
    for reach in _overruns_by_pass(sheet):
        for slot, back in slot_backs:
            place = sheet.back(slot)
            paint_back_ground(pen, back, place, sheet.bleed, _grown(place.cut, *reach))
    for slot, back in slot_backs:
        paint_back(pen, back, sheet.back(slot))


def _paint_front_side(pen: Pen, slot_backs: _SlotBacks, sheet: CardSheet, _: Rect) -> None:
    """Paints the fronts' backgrounds, and beside them any backs that are to be folded over."""
    folded = sheet.backs == "fold"
    for reach in _overruns_by_pass(sheet):
        for slot, back in slot_backs:
            front = sheet.front(slot)
            whole = _grown(sheet.slot(slot), *reach)
            paint_front_ground(pen, back, _half_holding(whole, front) if folded else whole)
            if folded:
                place = sheet.back(slot)
                paint_back_ground(pen, back, place, sheet.bleed, _half_holding(whole, place.cut))
    if folded:
        for slot, back in slot_backs:
            paint_back(pen, back, sheet.back(slot))


def _overruns_by_pass(sheet: CardSheet) -> list[Point]:
    """How far backgrounds run past the cuts, sideways and upright, in each pass of painting.

    The first pass runs well past each cut, and the second to the middle of each gutter.
    """
    outer = max(OVERRUN, sheet.bleed)
    across, down = sheet.gutters
    return list(dict.fromkeys([(outer, outer), (across / 2, down / 2)]))


def _grown(cut: Rect, across: float, down: float) -> Rect:
    return Rect(cut.x - across, cut.y - down, cut.width + 2 * across, cut.height + 2 * down)


def _half_holding(slot: Rect, cut: Rect) -> Rect:
    """The left or right half of a folded slot, whichever holds the card that is cut at `cut`."""
    middle = slot.center[0]
    return replace(slot, x=slot.x if cut.center[0] < middle else middle, width=slot.width / 2)


def _paint_cut_marks(pen: Pen, sheet: CardSheet, used_slots: Iterable[int], _: Rect) -> None:
    """Paints ticks in the margins, and a cross at each corner that outlasts the first cut."""
    slots = [sheet.slot(index) for index in used_slots]
    corners: set[Point] = set()
    for slot in slots:
        corners.update(_corners(slot))
    _paint_ticks(pen, sheet, corners)

    crosses = []
    for x, y in sorted(corners):
        crosses += [(x - _CROSS_ARM, y, x + _CROSS_ARM, y), (x, y - _CROSS_ARM, x, y + _CROSS_ARM)]
    # In the trim color on a dark ground, so that what the cut leaves of them looks meant.
    color = pen.theme.colors["trim"] if pen.theme.textured else mix(BLACK, WHITE, 0.35)
    pen.lines(crosses, Stroke(color, 0.3))
    if sheet.backs == "fold":
        folds = [(slot.center[0], slot.y, slot.center[0], slot.top) for slot in slots]
        pen.lines(folds, Stroke(color, 0.3, dash=(2, 3)))


def _paint_ticks(pen: Pen, sheet: CardSheet, corners: set[Point]) -> None:
    """Paints a tick at both ends of each cut, clear of the cards and their grounds."""
    xs = sorted({x for x, _ in corners})
    ys = sorted({y for _, y in corners})
    has_ground = sheet.backs == "fold" or pen.theme.textured
    near = max(sheet.bleed + 1 * MM, OVERRUN if has_ground else 0)
    far = near + 5 * MM
    ticks = []
    for x in xs:
        ticks += [(x, ys[0] - near, x, ys[0] - far), (x, ys[-1] + near, x, ys[-1] + far)]
    for y in ys:
        ticks += [(xs[0] - near, y, xs[0] - far, y), (xs[-1] + near, y, xs[-1] + far, y)]
    pen.lines(ticks, Stroke(BLACK, 0.4))


def _corners(rect: Rect) -> list[Point]:
    """A rectangle's corners, rounded so that those which neighbors share are equal."""
    corners = product((rect.x, rect.right), (rect.y, rect.top))
    return [(round(x, 3), round(y, 3)) for x, y in corners]
