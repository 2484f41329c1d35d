"""A tuck box laid flat: its faces, and where to cut and fold.

The walls stand in a row: rear, spine, front, spine. The lid hangs on the front and the bottom on
the rear, so each half of the row is only one end taller than a wall, and can have its own sheet.
"""

from collections.abc import Sequence
from math import cos, pi, sin
from typing import Literal, NamedTuple

from critprint.press.outlines import Point
from critprint.press.paper import MM, Rect, Size

Wall = Literal["rear", "front"]
Line = tuple[float, float, float, float]

NOTCH = 6 * MM  # how far the thumb notch dips into the rear

_SLACK = 2 * MM  # each way; the box's own stock and flaps take some of it
_THINNEST = 6 * MM  # card stock will not fold neatly round less
_FLAP = 15 * MM
_CLEAR = 0.6 * MM  # between a tuck flap and each spine


class Shape(NamedTuple):
    """Of the folded box, from fold to fold."""

    width: float
    height: float
    depth: float

    @property
    def flap(self) -> float:
        return min(_FLAP, self.width / 3, self.height / 3)


class Net(NamedTuple):
    """One piece to cut out. The origin is the bottom left of its first wall."""

    outline: list[Point]
    folds: list[Line]
    faces: list[tuple[Wall | Literal["spine", "end"], Rect]]
    glue: Rect

    @property
    def bounds(self) -> Rect:
        xs, ys = zip(*self.outline, strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def shape_for(cards: int, size: Size, thickness: float) -> Shape:
    depth = max(_THINNEST, cards * thickness + _SLACK)
    return Shape(size.width + _SLACK, size.height + _SLACK, depth)


def unfold(shape: Shape, walls: Sequence[Wall]) -> Net:
    """These walls, each with its end and the spine to its right; then a glue flap."""
    width, height, depth = shape
    net = Net([], [], [], Rect(len(walls) * (width + depth), 0, shape.flap * 0.7, height))
    upper: list[Point] = []
    lower: list[Point] = []
    for number, wall in enumerate(walls):
        x = number * (width + depth)
        spine, rear = Rect(x + width, 0, depth, height), wall == "rear"
        over, under = (_notch(shape), _end(shape)) if rear else (_end(shape), [(0, 0)])
        upper += [(x + along, height + out) for along, out in over + _dust_flap(shape)]
        lower += [(x + along, -out) for along, out in under + _dust_flap(shape)]
        end = Rect(x, -depth if rear else height, width, depth)
        net.faces.extend([(wall, Rect(x, 0, width, height)), ("spine", spine), ("end", end)])
        net.folds.extend((it.x, y, it.right, y) for it in (spine, end) for y in (it.y, it.top))
        net.folds.extend((side, 0, side, height) for side in (spine.x, spine.right))
    glue = net.glue
    tip = [(glue.right, height - glue.width / 2), (glue.right, glue.width / 2)]
    return net._replace(outline=upper + tip + lower[::-1])


# Each of these is an edge from left to right: how far along the wall, and how far out from it.


def _end(shape: Shape) -> list[Point]:
    """A lid or a bottom, and its tuck flap with rounded corners."""
    radius = shape.flap * 0.7
    centre = (_CLEAR + radius, shape.depth + shape.flap - radius)
    corner = _arc(centre, radius, radius, pi, pi / 2)
    left = [(0, 0), (0, shape.depth), (_CLEAR, shape.depth), *corner]
    return left + [(shape.width - along, out) for along, out in reversed(left)]


def _notch(shape: Shape) -> list[Point]:
    return [(0, 0), *_arc((shape.width / 2, 0), shape.flap * 0.7, NOTCH, pi, 2 * pi)]


def _dust_flap(shape: Shape) -> list[Point]:
    """It tapers, to fold in clear of the walls and the tuck flap."""
    left, right, taper = shape.width, shape.width + shape.depth, min(shape.depth / 4, 4 * MM)
    return [(left, 0), (left + taper, shape.flap), (right - taper, shape.flap), (right, 0)]


def _arc(centre: Point, across: float, up: float, start: float, end: float) -> list[Point]:
    angles = (start + (end - start) * step / 24 for step in range(25))
    return [(centre[0] + across * cos(it), centre[1] + up * sin(it)) for it in angles]
