"""The back of a card: a lattice in a frame, an emblem in a hexagon, and the deck's name."""

from hashlib import sha256
from typing import NamedTuple

from critprint.errors import Problem, option
from critprint.press.layout import Box, Stack, fit, smallest, type_sizes
from critprint.press.paper import INCH, Rect, Size
from critprint.press.pen import Pen, Point, Stroke, polygon
from critprint.press.text import SMALL_PRINT, Text, draw_icon
from critprint.press.theme import (
    CREAM,
    INK,
    WHITE,
    Colour,
    Hue,
    Palette,
    Tone,
    is_dark,
    mix,
    palette,
)


class Back(NamedTuple):
    title: str
    subtitle: str
    icon: str
    hue: Hue

    @property
    def name(self) -> str:
        return f"{self.title} {self.subtitle}".strip()


def paint_ground(pen: Pen, back: Back, area: Rect) -> None:
    if fill := palette(pen.theme, Tone(back.hue)).fill:
        pen.rect(area, fill)


def paint_back(pen: Pen, back: Back, cut: Rect, turned: bool = False) -> None:
    """The art, over a ground that the caller has run past the cut."""
    size = Size(cut.width, cut.height)
    name = "back" + sha256(repr(back).encode()).hexdigest()[:12]
    with pen.moved(*((cut.right, cut.top) if turned else (cut.x, cut.y)), turned):
        pen.stamp(name, size, lambda: _draw(pen, back, size))


def _draw(pen: Pen, back: Back, size: Size) -> None:
    colours = palette(pen.theme, Tone(back.hue))
    ground = colours.fill or WHITE
    line = colours.accent if not colours.fill else CREAM if is_dark(ground) else INK
    unit = min(size.width / 180, size.height / 200)
    frame = Rect(0, 0, *size).inset(max(INCH / 8 + 2, 13 * unit))
    field = frame.inset(3.5 * unit)
    if colours.fill:
        _lattice(pen, field, 13 * unit, Stroke(mix(ground, line, 0.16), 0.6 * unit))
    pen.rect(frame, None, Stroke(line, 1.1 * unit), radius=5 * unit)
    pen.rect(field, None, Stroke(line, 0.4 * unit), radius=2.5 * unit)
    emblem = (size.width / 2, field.y + field.height * 0.62)
    _emblem(pen, back.icon, emblem, 48 * unit, ground, line)
    height = min(50 * unit, field.height * 0.26)
    plate = Rect(field.x, field.y + field.height * 0.2 - height / 2, field.width, height)
    _plate(pen, back, plate, unit, Palette(ground, line, line, line))


def _lattice(pen: Pen, area: Rect, pitch: float, stroke: Stroke) -> None:
    """Diagonals both ways, cut to the area and symmetric about its middle."""
    (x, y), half_width, half_height = area.centre, area.width / 2, area.height / 2
    reach = int((half_width + half_height) / pitch)
    segments = []
    for step in range(-reach, reach + 1):
        shift = step * pitch
        left, right = max(-half_width, -half_height - shift), min(half_width, half_height - shift)
        for slope in (1, -1):
            segments.append(
                (x + slope * left, y + left + shift, x + slope * right, y + right + shift)
            )
    pen.lines(segments, stroke)


def _emblem(
    pen: Pen, icon: str, centre: Point, radius: float, ground: Colour, line: Colour
) -> None:
    pen.path(polygon(centre, radius, 6), ground, Stroke(line, radius / 28))
    pen.path(polygon(centre, radius * 0.9, 6), None, Stroke(line, radius / 110))
    draw_icon(pen, icon, centre, radius * 1.08, line)


def _plate(pen: Pen, back: Back, area: Rect, unit: float, colours: Palette) -> None:
    pen.rect(area, colours.fill, Stroke(colours.ink, 0.4 * unit))
    lines = [
        Text(text, size, "heading", align="centre", leading=1.1, tracking=0.04, where=back.title)
        for text, size in ((back.title, 1), (back.subtitle, 0.68))
        if text
    ]
    names = Box(Stack(lines), pad=(0.35, 0.25))
    if (block := fit(names, area, type_sizes(smallest(pen.fonts, SMALL_PRINT), 19 * unit))) is None:
        hint = f"Give the deck a shorter name, or choose a larger {option('card_size')}."
        pen.problems.append(Problem(back.title, "the name does not fit the card's back", hint))
        return
    block.paint(pen, area, colours)
    for y in (area.y, area.top):
        pen.path(polygon((area.centre[0], y), 3 * unit, 4), colours.ink)
