"""The marks that show where to cut a sheet of cards, and where to fold it."""

from collections.abc import Sequence

from critprint.press.back import OVERRUN
from critprint.press.colour import BLACK, WHITE, mix
from critprint.press.imposition import CardSheet
from critprint.press.outlines import Point
from critprint.press.paper import MM, Rect
from critprint.press.pen import Pen, Stroke

_CROSS = 1.5 * MM


def paint_cut_marks(pen: Pen, sheet: CardSheet, count: int, _: Rect) -> None:
    """Ticks in the margins, and a cross at each corner that outlasts the first cut."""
    slots = [sheet.slot(index) for index in range(count)]
    corners = {(round(x, 3), round(y, 3)) for it in slots for x, y in _corners(it)}
    xs, ys = (sorted(set(values)) for values in zip(*corners, strict=True))
    grounded = sheet.backs == "fold" or pen.theme.textured
    near = max(sheet.bleed + 1 * MM, OVERRUN * grounded)
    far = near + 5 * MM

    def ticks(lines: Sequence[float], ends: Sequence[float]) -> list[tuple[float, float, float]]:
        reaches = ((ends[0] - near, ends[0] - far), (ends[-1] + near, ends[-1] + far))
        return [(line, *reach) for line in lines for reach in reaches]

    upright = [(x, a, x, b) for x, a, b in ticks(xs, ys)]
    level = [(a, y, b, y) for y, a, b in ticks(ys, xs)]
    pen.lines(upright + level, Stroke(BLACK, 0.4))
    arms = ((_CROSS, 0), (0, _CROSS))
    crosses = [(x - dx, y - dy, x + dx, y + dy) for x, y in sorted(corners) for dx, dy in arms]
    # In the trim colour on a dark ground, so that what the cut leaves of them looks meant.
    colour = pen.theme.colours["trim"] if pen.theme.textured else mix(BLACK, WHITE, 0.35)
    pen.lines(crosses, Stroke(colour, 0.3))
    if sheet.backs == "fold":
        folds = [(it.centre[0], it.y, it.centre[0], it.top) for it in slots]
        pen.lines(folds, Stroke(colour, 0.3, dash=(2, 3)))


def _corners(rect: Rect) -> list[Point]:
    return [(x, y) for x in (rect.x, rect.right) for y in (rect.y, rect.top)]
