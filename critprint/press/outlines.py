"""Shapes as PDF path operators, for the pen to fill, stroke or clip to."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, pi, sin

from critprint.press.paper import Rect

Point = tuple[float, float]

_KAPPA = 0.5523  # of the radius, from an end of a quarter circle to its control point


def box(rect: Rect) -> str:
    return f"{rect.x:.3f} {rect.y:.3f} {rect.width:.3f} {rect.height:.3f} re"


def through(points: Iterable[Point], closed: bool = True) -> str:
    steps = [f"{x:.2f} {y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points)]
    return " ".join(steps) + " h" * closed


def polygon(centre: Point, radius: float, sides: int) -> list[Point]:
    angles = (2 * pi * corner / sides for corner in range(sides))
    return [(centre[0] + radius * sin(angle), centre[1] + radius * cos(angle)) for angle in angles]


@lru_cache(maxsize=512)
def rounded(rect: Rect, radius: float, notched: bool = False) -> str:
    """A rectangle whose corners are quarter circles: rounded off, or else bitten out."""
    r = min(radius, rect.width / 2, rect.height / 2)
    k = r * _KAPPA
    # Anticlockwise: each corner, and the way in which the edge arrives at it.
    corners = (
        (rect.right, rect.y, 1, 0),
        (rect.right, rect.top, 0, 1),
        (rect.x, rect.top, -1, 0),
        (rect.x, rect.y, 0, -1),
    )
    steps: list[Sequence[float]] = []
    for x, y, dx, dy in corners:
        (x0, y0), (x1, y1) = (x - r * dx, y - r * dy), (x - r * dy, y + r * dx)
        if notched:
            controls = (x0 - k * dy, y0 + k * dx, x1 - k * dx, y1 - k * dy)
        else:
            controls = (x0 + k * dx, y0 + k * dy, x1 + k * dy, y1 - k * dx)
        steps += [(x0, y0), (*controls, x1, y1)]
    return _curves(steps)


def disc(centre: Point, radius: float) -> str:
    return rounded(Rect(*centre, 0, 0).inset(-radius), radius)


def heater(rect: Rect) -> str:
    """A knight's shield."""
    (x, _), waist, low = rect.centre, rect.y + rect.height * 0.55, rect.y + rect.height * 0.26
    toe, reach = rect.y + rect.height * 0.09, rect.width * 0.22
    return _curves(
        [
            (rect.x, rect.top),
            (rect.x, waist),
            (rect.x, low, x - reach, toe, x, rect.y),
            (x + reach, toe, rect.right, low, rect.right, waist),
            (rect.right, rect.top),
        ]
    )


def _curves(steps: Sequence[Sequence[float]]) -> str:
    """A closed path. Each step is the end of a line, or two control points and a curve's end."""
    verbs = ["m", *("l" if len(step) == 2 else "c" for step in steps[1:])]
    pairs = zip(steps, verbs, strict=True)
    return " ".join(f"{' '.join([f'{n:.2f}' for n in at])} {verb}" for at, verb in pairs) + " h"
