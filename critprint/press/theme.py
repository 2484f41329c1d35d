"""Products name a role and a depth; the theme decides which colors those take."""

from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct

from critprint.press.color import (
    BLACK,
    LEGIBLE,
    WHITE,
    Color,
    contrast,
    is_dark,
    mix,
    readable,
    shaded,
)

if TYPE_CHECKING:
    from critprint.press.pictures import Picture

Role = str  # a key of a theme's colors
Ink = Literal["ink", "accent", "muted"]

_LINE_CONTRAST = 1.9  # the least contrast at which a line still shows


class Theme(Struct, frozen=True, eq=False):
    """The colors and the art that everything in a run is printed with."""

    colors: dict[Role, Color]  # with "paper", "ink" and "trim" among them
    filled: bool  # tiles, titles and backs are solid color, not outlines
    textured: bool  # a dark ground lies all round a field of mottled paper
    title: str = ""
    emblem: "str | Picture" = ""  # an icon's name, or a picture
    back: "Picture | None" = None
    muting: float = 0.36  # how far quiet type fades from the ink

    @property
    def paper_shades(self) -> tuple[Color, Color]:
        """The color of the paper at its edge, and at its clearest."""
        paper = self.colors["paper"]
        if not self.textured:
            return paper, paper
        if is_dark(paper):
            return mix(paper, self.colors["trim"], 0.15), shaded(paper, 0.85)
        return mix(paper, self.colors["trim"], 0.44), mix(paper, WHITE, 0.5)

    def ground_shades(self, role: Role) -> tuple[Color, Color]:
        """The color of a role's background at its edge, and at its lightest.

        The two are the same unless the theme is textured.
        """
        color = self.colors[role]
        if not self.textured:
            return color, color
        if is_dark(color):
            return shaded(color, 0.7), readable(shaded(color, 1.14), WHITE)
        return readable(shaded(color, 0.85), BLACK), color


class Tone(NamedTuple):
    """How an area is to be colored, in terms that suit any theme."""

    role: Role
    depth: float = 1.0  # 0 is bare paper; from there to 1 runs a ladder, such as of wounds
    wash: bool = False  # a tint of the paper in any theme, not a rung of the ladder


class Palette(NamedTuple):
    """The colors of one area: its ground, and the type and lines that stand on it."""

    role: Role
    fill: Color | None
    ink: Color
    accent: Color
    muted: Color
    trim: Color
    hairline: Color
    save: Color | None = None  # where there is none, a save is only bold


@cache
def palette(theme: Theme, tone: Tone) -> Palette:
    """The fill, type and line colors of an area that lies on the paper and has this tone.

    It has no fill if the tone's depth is 0, or if the theme saves ink by filling nothing.
    """
    paper = theme.colors["paper"]
    color = theme.colors[tone.role]
    if not theme.filled or not tone.depth:
        return _palette_on(theme, tone.role, None, theme.paper_shades[0])
    if tone.wash:
        tint = mix(color, theme.colors["trim"], 0.68) if theme.textured else color
        fill = mix(paper, tint, tone.depth)
        return _palette_on(theme, tone.role, fill, fill)
    if theme.textured:  # tints look faded on parchment, so the ladder starts from bronze
        red, _, blue = color
        start = theme.colors["trim"] if red > blue else shaded(color, 3)  # bronze muddies a blue
        fill = readable(mix(start, color, 0.3 + 0.7 * tone.depth), WHITE)
    else:
        fill = mix(paper, color, tone.depth)
        if tone.depth > 0.6 and is_dark(color):  # dark type is muddy on a deep tint
            fill = readable(fill, WHITE)
    if contrast(fill, WHITE) < LEGIBLE:
        light = _palette_on(theme, tone.role, fill, fill)
        return light._replace(accent=light.ink)
    return Palette(tone.role, fill, WHITE, WHITE, WHITE, theme.colors["trim"], WHITE)


@cache
def ground_palette(theme: Theme, role: Role, filled: bool) -> Palette:
    """The colors of titles, footers and backs: on the role's ground if `filled`, or on white."""
    edge, lightest = theme.ground_shades(role) if filled else (WHITE, WHITE)
    trim = theme.colors["trim"]
    color = theme.colors[role]
    if filled and is_dark(color):
        ground = lightest
        ink = mix(trim, WHITE, 0.66)
    elif filled:
        ground = edge
        ink = trim = shaded(color, 0.25)
    else:
        ground = WHITE
        ink = color
    quiet = mix(ink, ground, 0.3) if filled else mix(BLACK, WHITE, 0.4)
    ink = readable(ink, ground)
    accent = readable(trim, ground)
    muted = readable(quiet, ground)
    line = readable(trim, ground, _LINE_CONTRAST)
    return Palette(role, edge if filled else None, ink, accent, muted, line, line)


def _palette_on(theme: Theme, role: Role, fill: Color | None, ground: Color) -> Palette:
    """A palette with this fill, whose type and lines are made readable on the color `ground`."""
    ink = readable(theme.colors["ink"], ground)
    trim = theme.colors["trim"]
    accent = readable(theme.colors[role], ground)
    muted = readable(mix(ink, mix(trim, ground, 0.4), theme.muting), ground)
    hairline = mix(ground, trim, 0.7 if theme.textured else 0.5)
    line = readable(trim, ground, _LINE_CONTRAST)
    save = readable(theme.colors["save"], ground)
    return Palette(role, fill, ink, accent, muted, line, hairline, save)
