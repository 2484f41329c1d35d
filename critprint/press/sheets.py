"""Cards on paper: sheets of fronts with cut marks, and sheets of backs."""

from collections.abc import Callable, Sequence

from critprint.press.back import paint_back, paint_ground
from critprint.press.card import CardArt, FrontPainter
from critprint.press.imposition import CardSheet
from critprint.press.paper import MM, Rect
from critprint.press.pdf import Pdf
from critprint.press.pen import Pen, Point, Stroke, Style
from critprint.press.theme import INK, MUTED, WHITE

DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}

_OVERRUN = 2 * MM  # of a back's ground past its cut, so that a cut 1 mm off shows no white
_CROSS = 1.5 * MM


def print_sheets(
    title: str,
    cards: Sequence[CardArt],
    sheet: CardSheet,
    offset: Point,
    style: Style,
    advance: Callable[[int], None],
) -> list[bytes]:
    """One PDF; or with separate backs, the fronts and then the backs."""
    fronts = Pdf(title, sheet.page, style, DUPLEX.get(sheet.backs, "Simplex"))
    backs = Pdf(f"{title}: backs", sheet.page, style) if sheet.backs == "separate" else fronts
    painter = FrontPainter(sheet.card)
    for start in range(0, len(cards), sheet.slots):
        batch = cards[start : start + sheet.slots]
        label = f"{batch[0].ref} to {batch[-1].ref}"
        with fronts.page(label) as pen:
            if sheet.backs == "fold":
                _paint_folded_backs(pen, batch, sheet)
            for index, card in enumerate(batch):
                painter.paint(pen, card, *sheet.front(index)[:2])
            _paint_marks(pen, sheet, len(batch))
        if sheet.backs not in ("fold", "none"):
            with backs.page(f"Backs of {label}") as pen, pen.moved(*offset):
                _paint_backs(pen, batch, sheet)
        advance(len(batch))
    painter.finish(style.fonts)
    return [fronts.finish()] if backs is fronts else [fronts.finish(), backs.finish()]


def _paint_backs(pen: Pen, cards: Sequence[CardArt], sheet: CardSheet) -> None:
    places = [(card.back, sheet.back(index)) for index, card in enumerate(cards)]
    # Two passes, so that where decks meet, no ground runs over its neighbour's.
    for reach in dict.fromkeys((max(_OVERRUN, sheet.bleed), sheet.bleed)):
        for back, place in places:
            paint_ground(pen, back, place.cut.inset(-reach))
    for back, place in places:
        paint_back(pen, back, *place)


def _paint_folded_backs(pen: Pen, cards: Sequence[CardArt], sheet: CardSheet) -> None:
    _paint_backs(pen, cards, sheet)
    reach = max(_OVERRUN, sheet.bleed) + 0.5
    for index in range(len(cards)):  # the ground stops at the fold
        x, y, width, height = sheet.front(index)
        pen.rect(Rect(x, y - reach, width, height + 2 * reach), WHITE)


def _paint_marks(pen: Pen, sheet: CardSheet, count: int) -> None:
    """Ticks in the margins, and a cross at each corner that outlasts the first cut."""
    slots = [sheet.slot(index) for index in range(count)]
    corners = {(round(x, 3), round(y, 3)) for it in slots for x, y in _corners(it)}
    xs, ys = (sorted(set(values)) for values in zip(*corners, strict=True))
    near = max(sheet.bleed, _OVERRUN if sheet.backs == "fold" else 0) + 1 * MM
    far = near + 5 * MM

    def ticks(lines: Sequence[float], ends: Sequence[float]) -> list[tuple[float, float, float]]:
        reaches = ((ends[0] - near, ends[0] - far), (ends[-1] + near, ends[-1] + far))
        return [(line, *reach) for line in lines for reach in reaches]

    upright = [(x, a, x, b) for x, a, b in ticks(xs, ys)]
    level = [(a, y, b, y) for y, a, b in ticks(ys, xs)]
    pen.lines(upright + level, Stroke(INK, 0.4))
    arms = ((_CROSS, 0), (0, _CROSS))
    crosses = [(x - dx, y - dy, x + dx, y + dy) for x, y in sorted(corners) for dx, dy in arms]
    pen.lines(crosses, Stroke(MUTED, 0.3))
    if sheet.backs == "fold":
        folds = [(it.centre[0], it.y, it.centre[0], it.top) for it in slots]
        pen.lines(folds, Stroke(MUTED, 0.3, dash=(2, 3)))


def _corners(rect: Rect) -> list[Point]:
    return [(x, y) for x in (rect.x, rect.right) for y in (rect.y, rect.top)]
