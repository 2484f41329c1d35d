"""A small line plot, whose series differ by marker and dash as well as by color."""

from collections.abc import Mapping, Sequence
from itertools import chain
from math import ceil, floor, log10
from typing import NamedTuple

from critprint.press.layout import Art, Metrics
from critprint.press.paper import Point, Rect
from critprint.press.pen import Pen, Stroke, polygon
from critprint.press.text import draw_label
from critprint.press.theme import Palette, Role, Tone, palette


class Key(NamedTuple):
    """How one series is drawn."""

    role: Role
    corners: int  # of its marker
    dash: tuple[float, ...] = ()

    def draw(self, pen: Pen, points: Sequence[Point], marked: Sequence[Point]) -> None:
        """Draws the line through `points`, and a marker at each of `marked`."""
        weight = 1.5 if pen.theme.filled else 0.7
        color = palette(pen.theme, Tone(self.role, 0)).accent
        pen.path(points, None, Stroke(color, weight, self.dash), closed=False)
        for point in marked:
            pen.path(polygon(point, 2 + weight, self.corners), color)

    def sample(self) -> Art:
        """A short stretch of the line with one marker, for a legend."""

        def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
            y = area.center[1]
            self.draw(pen, [(area.x, y), (area.right, y)], [area.center])

        return Art(1, draw)


def plot(xs: range, x_name: str, series: Mapping[Key, Sequence[float]], unit: str = "") -> Art:
    """A plot with a line for each series, which has a value for each of `xs`.

    A series' `Key` says how its line looks. `unit`, such as "%", follows each figure on the upright
    axis.
    """
    ticks = _ticks(list(chain.from_iterable(series.values())))
    label_step = ceil(len(xs) / 10)

    def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        em = metrics.em
        size = metrics.floor
        field = Rect(
            area.x + 3 * em, area.y + 2.6 * em, area.width - 3.8 * em, area.height - 3.2 * em
        )

        def x_at(x: int) -> float:
            return field.x + field.width * (x - xs[0]) / (len(xs) - 1)

        def y_at(y: float) -> float:
            return field.y + field.height * (y - ticks[0]) / (ticks[-1] - ticks[0])

        for tick in ticks:
            stroke = Stroke(colors.hairline if tick else colors.muted, 0.5)
            pen.lines([(field.x, y_at(tick), field.right, y_at(tick))], stroke)
            figure = f"{tick:g}{unit}".replace("-", "−")
            draw_label(
                pen,
                figure,
                (field.x - em / 2, y_at(tick)),
                size=size,
                color=colors.muted,
                align="right",
            )
        for x in xs[::label_step]:
            draw_label(pen, str(x), (x_at(x), field.y - em), size=size, color=colors.muted)
        draw_label(pen, x_name, (field.center[0], area.y + em / 2), size=size, color=colors.muted)
        for key, values in series.items():
            points = [(x_at(x), y_at(y)) for x, y in zip(xs, values, strict=True)]
            key.draw(pen, points, points[::label_step])

    return Art(13, draw)


def _ticks(values: Sequence[float]) -> list[float]:
    """About five round numbers that span the values and zero."""
    low, high = min(0, *values), max(0, *values)
    rough_step = (high - low or 1) / 5
    power = 10 ** floor(log10(rough_step))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough_step)
    first = floor(low / step)
    last = max(first + 1, ceil(high / step))
    return [round(multiple * step, 9) for multiple in range(first, last + 1)]
