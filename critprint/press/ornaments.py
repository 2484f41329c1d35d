"""Small ornaments. They taper instead of fading, since a stored form can hold no gradient."""

from math import cos, pi, sin

from critprint.press.color import Color
from critprint.press.paper import Point, Rect
from critprint.press.pen import Pen, Stroke, polygon

_RAYS = 48
_RAY_LENGTHS = (1, 0.42, 0.68, 0.42)  # in turn, as shares of the longest


def draw_diamond(pen: Pen, center: Point, radius: float, color: Color) -> None:
    pen.path(polygon(center, radius, 4), color)


def draw_taper(pen: Pen, start: Point, length: float, weight: float, color: Color) -> None:
    """Draws a level line that thins to a point. A negative length runs to the left."""
    x, y = start
    pen.path([(x, y + weight / 2), (x + length, y), (x, y - weight / 2)], color)


def draw_divider(pen: Pen, area: Rect, em: float, color: Color) -> None:
    """Draws a diamond between two tapers, across the middle of the area."""

    def draw(line: Rect) -> None:
        x = line.width / 2
        radius = min(0.24 * em, 1.2 + 0.1 * em)
        draw_diamond(pen, (x, 0), radius, color)
        for side in (-1, 1):
            start = x + side * 1.9 * radius
            draw_taper(pen, (start, 0), side * (x - 1.9 * radius), 0.4 * radius, color)

    middle = Rect(area.x, area.center[1], area.width, 0) if area.height else area
    pen.stamp(("divider", em, color), middle, draw)


def draw_corner_diamonds(pen: Pen, area: Rect, radius: float, color: Color) -> None:
    for x in (area.x, area.right):
        for y in (area.y, area.top):
            draw_diamond(pen, (x, y), radius, color)


def draw_sunburst(
    pen: Pen, center: Point, ring_radius: float, outer_radius: float, color: Color
) -> None:
    """Draws a double ring, with rays of three lengths round it.

    The longest end at `outer_radius`.
    """

    def point(ray: float, radius: float) -> Point:
        angle = 2 * pi * ray / _RAYS
        return center[0] + radius * sin(angle), center[1] + radius * cos(angle)

    for ray in range(_RAYS):
        length = _RAY_LENGTHS[ray % len(_RAY_LENGTHS)] * (outer_radius - ring_radius)
        tip = point(ray, ring_radius + length)
        pen.path([point(ray - 0.2, ring_radius), tip, point(ray + 0.2, ring_radius)], color)
    pen.circle(center, ring_radius, None, Stroke(color, ring_radius / 28))
    pen.circle(center, ring_radius * 0.92, None, Stroke(color, ring_radius / 100))
