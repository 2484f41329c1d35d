"""The frame of a card or a page: a title and a footer on the ground, round a field of paper."""

from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from critprint.press.layout import Block, Flow, Metrics
from critprint.press.ornaments import draw_corner_diamonds, draw_diamond, draw_taper
from critprint.press.paper import Rect
from critprint.press.pen import Pen, Stroke, rounded
from critprint.press.text import Text
from critprint.press.theme import Palette, Role, Tone, ground_palette, palette

_HEADROOM = 1 / 3  # above the title, as a share of the notch


class Spacing(NamedTuple):
    """The distances within a frame, in points."""

    edge: float  # from the ground's edge to the header and the footer
    border: float  # from the ground's edge to the field, at the sides
    pad: tuple[float, float]  # within the field: sideways; above and below
    notch: float  # the radius of the bite out of each corner


class Frame(NamedTuple):
    """A frame that has been laid out, and waits for its body."""

    ground: Rect  # the whole card or page
    field: Rect  # the paper
    room: Rect  # for the body, within the field
    notch: float
    header: tuple[Block, Rect]
    footer: tuple[Block, Rect]

    def paint(self, pen: Pen, role: Role, body: Block, body_role: Role) -> None:
        """Paints the frame in the colors of `role`, and the body in those of `body_role`."""
        theme = pen.theme
        header, header_area = self.header
        footer, footer_area = self.footer
        key = (role, self.field, self.notch, header_area.top)
        whole = Rect(0, 0, self.ground.right, self.ground.top)
        pen.stamp(key, whole, lambda _: self._draw_ground_and_field(pen, role))
        header.paint(pen, header_area, ground_palette(theme, role, theme.filled))
        body.paint(pen, self.room, palette(theme, Tone(body_role, 0)))
        footer.paint(pen, footer_area, ground_palette(theme, role, theme.textured))

    def _draw_ground_and_field(self, pen: Pen, role: Role) -> None:
        """Draws the frame without its words: the background, and the notched panel for the body."""
        theme, field = pen.theme, self.field
        outline = rounded(field, self.notch, notched=True)
        weight = 0.55 + self.notch / 12
        trim = ground_palette(theme, role, theme.textured).trim
        if theme.textured:
            pen.texture("ground", self.ground, theme.ground_shades(role))
            with pen.clipped(outline):
                pen.texture("paper", field, theme.paper_shades)
            pen.shape(outline, None, Stroke(trim, weight))
        elif theme.filled:
            _, header_area = self.header
            top = header_area.top + self.notch * _HEADROOM
            banner = replace(field, y=field.top - self.notch, height=top - field.top + self.notch)
            edge = Stroke(theme.colors[role], weight * 0.8)
            pen.rect(banner, edge.color, edge)
            pen.shape(outline, theme.colors["paper"], edge)
        else:
            pen.shape(outline, theme.colors["paper"], Stroke(trim, weight * 0.6))
        if self.notch:
            inset, radius = (0.08, 0.36) if theme.textured else (0.3, 0.26)
            draw_corner_diamonds(pen, field.inset(self.notch * inset), self.notch * radius, trim)


def frame(header: Flow, footer: Flow, ground: Rect, spacing: Spacing, metrics: Metrics) -> Frame:
    """Lays out a header and a footer on a card or page, and gives the body what lies between.

    `ground` is the area of the whole card or page.
    """
    side_pad, _ = spacing.pad
    width = ground.width - 2 * (spacing.border + side_pad)
    header_block = header.lay(width, metrics)
    footer_block = footer.lay(width, metrics)
    header_area, footer_area, field, room = _areas(
        ground, spacing, width, metrics.em, header_block.height, footer_block.height
    )
    return Frame(
        ground, field, room, spacing.notch, (header_block, header_area), (footer_block, footer_area)
    )


@lru_cache(maxsize=16)  # the cards of a deck nearly all share them
def _areas(
    ground: Rect,
    spacing: Spacing,
    width: float,
    em: float,
    header_height: float,
    footer_height: float,
) -> tuple[Rect, Rect, Rect, Rect]:
    """The areas of the header, the footer, the field (the panel of paper) and the body in it.

    `ground` is the whole card or page, and `width` is that of the body, the header and the footer.
    """
    side_pad, end_pad = spacing.pad
    inside = ground.inset(spacing.edge)
    x = ground.x + (spacing.border + side_pad)
    header_y = inside.top - spacing.notch * _HEADROOM - header_height
    header_area = Rect(x, header_y, width, header_height)
    footer_area = Rect(x, inside.y, width, footer_height)

    gap = 0.16 * em + spacing.notch / 6
    bottom = footer_area.top + gap
    top = header_area.y - gap
    field = Rect(ground.x + spacing.border, bottom, ground.width - 2 * spacing.border, top - bottom)
    room = Rect(x, bottom + end_pad, width, field.height - 2 * end_pad)
    return header_area, footer_area, field, room


@dataclass(frozen=True, slots=True)
class Flourished:
    """A centered title, with a diamond and a tapering line at each side where there is room."""

    title: Text
    _: KW_ONLY
    weight: float = 1  # of the ornament, for a title in small type

    def lay(self, width: float, metrics: Metrics) -> Block:
        block = self.title.lay(width, metrics)
        type_size = self.title.points(metrics)
        title_width = self.title.paragraph(metrics.fonts).width * type_size
        size = type_size * self.weight
        to_diamond = title_width / 2 + 0.55 * size  # from the center
        spare = width / 2 - to_diamond

        def paint(pen: Pen, area: Rect, colors: Palette) -> None:
            block.paint(pen, area, colors)
            if spare <= 0.15 * size:
                return
            x, y = area.center
            for side in (-1, 1):
                diamond = (x + side * to_diamond, y - 0.04 * size)
                draw_diamond(pen, diamond, 0.15 * size, colors.trim)
                if spare > 0.8 * size:
                    length = side * min(spare, 11 * size)
                    draw_taper(pen, diamond, length, 0.085 * size, colors.trim)

        return Block(block.height, paint)
