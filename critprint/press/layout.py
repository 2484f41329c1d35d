"""Boxes in rows and stacks, measured in ems so that one design serves every size.

A flow is laid out at a width, which gives a block of some least height. The block can then be
painted at that height or taller, and the parts that grow share the spare room.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from critprint.press.color import mix
from critprint.press.fonts import Fonts
from critprint.press.ornaments import draw_divider
from critprint.press.paper import Rect
from critprint.press.paragraph import TooWideError
from critprint.press.pen import Pen, Stroke
from critprint.press.theme import Palette, Tone, palette

Paint = Callable[[Pen, Rect, Palette], None]

_HAIRLINE = 0.5  # pt


class Metrics(NamedTuple):
    """The fonts and the type sizes, in points, at which a flow is laid out."""

    fonts: Fonts
    em: float  # the size of body text
    floor: float  # no body text is smaller
    label_floor: float  # no label is smaller


class Block(Struct, frozen=True):
    """A flow that has been laid out: its least height, and the function that paints it."""

    height: float
    paint: Paint


class Flow(Protocol):
    """Anything that can be laid out at a width, such as a text, a row or a stack."""

    def lay(self, width: float, metrics: Metrics) -> Block: ...


class Ems(float):
    """A fixed column width, among widths that are otherwise shares of what is left."""


def smallest(fonts: Fonts, floor: float, label_floor: float | None = None) -> Metrics:
    """The metrics of the smallest type that is allowed, where body text is `floor` points.

    Labels may be as small as `label_floor`, if that is given.
    """
    return Metrics(fonts, floor, floor, label_floor or floor)


def type_sizes(least: Metrics, largest: float, step: float = 0.25) -> Iterator[Metrics]:
    """The metrics to try, from at most `largest` points down to `least`, about `step` apart."""
    step = max(step, largest / 64)
    most_steps = max(0, int((largest - least.em) / step))
    for steps in range(most_steps, -1, -1):
        yield Metrics(least.fonts, least.em + steps * step, least.floor, least.label_floor)


def fit(flow: Flow, area: Rect, metrics_to_try: Iterator[Metrics]) -> Block | None:
    """The flow laid out with the first of the metrics at which it fits the area, or else None.

    `type_sizes` gives them, with the largest type first.
    """
    for metrics in metrics_to_try:
        try:
            block = flow.lay(area.width, metrics)
        except TooWideError:
            continue
        if block.height <= area.height:
            return block
    return None


class Art(Struct, frozen=True):
    """Free drawing, at least `height` ems tall."""

    height: float
    draw: Callable[[Pen, Rect, Palette, Metrics], None] | None = None

    def lay(self, width: float, metrics: Metrics) -> Block:
        def paint(pen: Pen, area: Rect, colors: Palette) -> None:
            if self.draw:
                self.draw(pen, area, colors, metrics)

        return Block(self.height * metrics.em, paint)


@dataclass(frozen=True, slots=True)
class Box:
    """A flow with padding and a ground. Where the theme fills no ground, `bare` is drawn."""

    child: Flow
    tone: Tone | None = None
    _: KW_ONLY
    pad: tuple[float, float] = (0.6, 0.35)  # sideways; above and below
    radius: float = 0.35
    align: Literal["top", "middle", "fill"] = "middle"
    bare: Literal["outline", "underline", "none"] = "outline"

    def lay(self, width: float, metrics: Metrics) -> Block:
        side = self.pad[0] * metrics.em
        end = self.pad[1] * metrics.em
        child = self.child.lay(width - 2 * side, metrics)

        def paint(pen: Pen, area: Rect, colors: Palette) -> None:
            if self.tone:
                colors = palette(pen.theme, self.tone)
                self._paint_ground(pen, area, colors, self.tone.depth, self.radius * metrics.em)
            room = area.height - 2 * end
            height = room if self.align == "fill" else child.height
            below = (room - height) * (0.5 if self.align == "middle" else 1)
            inner = Rect(area.x + side, area.y + end + below, width - 2 * side, height)
            child.paint(pen, inner, colors)

        return Block(child.height + 2 * end, paint)

    def _paint_ground(
        self, pen: Pen, area: Rect, colors: Palette, depth: float, radius: float
    ) -> None:
        """Fills the box with its color.

        If the theme gives it none, draws the line that `bare` names. `depth` is the strength of the
        box's tone, from 0 for bare paper, which gets no outline, to 1.
        """
        if colors.fill:
            pen.rect(area, colors.fill, radius=radius)
        elif not pen.theme.filled and self.bare == "underline":
            pen.lines([(area.x, area.y, area.right, area.y)], Stroke(colors.hairline, _HAIRLINE))
        elif depth and self.bare == "outline":
            line = Stroke(mix(colors.hairline, colors.accent, depth), 0.5 + depth / 4)
            pen.rect(area.inset(line.weight / 2), None, line, radius)


@dataclass(frozen=True, slots=True)
class Stack:
    """Flows from top to bottom. Spare height goes to them by `grow`, or else to the shortest."""

    children: Sequence[Flow]
    _: KW_ONLY
    gap: float = 0
    grow: Sequence[float] | None = None
    ruled: bool = False  # a hairline in each gap
    divided: bool = False  # an ornamental divider in each gap

    def lay(self, width: float, metrics: Metrics) -> Block:
        """Lays the children out at the full width.

        The block is as tall as they and their gaps are.
        """
        blocks = [child.lay(width, metrics) for child in self.children]
        gap = self.gap * metrics.em
        least_heights = [block.height for block in blocks]
        height = sum(least_heights) + gap * max(0, len(blocks) - 1)

        def paint(pen: Pen, area: Rect, colors: Palette) -> None:
            heights = self._stretched(least_heights, area.height - height)
            top = area.top
            gap_middles = []
            for block, block_height in zip(blocks, heights, strict=True):
                block.paint(pen, Rect(area.x, top - block_height, area.width, block_height), colors)
                top -= block_height + gap
                gap_middles.append(top + gap / 2)
            between_blocks = gap_middles[:-1]
            if self.ruled and between_blocks:
                rules = [(area.x, y, area.right, y) for y in between_blocks]
                pen.lines(rules, Stroke(colors.hairline, _HAIRLINE))
            if self.divided:
                for y in between_blocks:
                    draw_divider(pen, Rect(area.x, y, area.width, 0), metrics.em, colors.trim)

        return Block(height, paint)

    def _stretched(self, heights: list[float], spare: float) -> list[float]:
        """The children's heights once the spare height is shared among them.

        It is shared in the proportions of `grow`, or else goes to the shortest.
        """
        if spare < 1e-6 or not heights:
            return heights
        if self.grow:
            share = spare / (sum(self.grow) or 1)
            weighted = zip(heights, self.grow, strict=True)
            return [height + share * weight for height, weight in weighted]
        # The spare height fills the shortest children up to one level, as water would.
        totals_of_shortest = enumerate(accumulate(sorted(heights)), start=1)
        level = min((total + spare) / count for count, total in totals_of_shortest)
        return [max(height, level) for height in heights]


@dataclass(frozen=True, slots=True)
class Row:
    """Flows side by side, all as tall as the tallest."""

    children: Sequence[Flow]
    widths: Sequence[float] | None = None
    _: KW_ONLY
    gap: float = 0

    def lay(self, width: float, metrics: Metrics) -> Block:
        """Lays each child out in its column.

        A width in `Ems` is fixed, and the others share the rest.
        """
        em = metrics.em
        wanted = self.widths or [1] * len(self.children)
        fixed_ems = sum([amount for amount in wanted if isinstance(amount, Ems)])
        shares = sum(wanted) - fixed_ems
        width_to_share = width - (fixed_ems + self.gap * (len(wanted) - 1)) * em
        share = width_to_share / (shares or 1)
        widths = [amount * (em if isinstance(amount, Ems) else share) for amount in wanted]
        blocks = [
            child.lay(child_width, metrics)
            for child, child_width in zip(self.children, widths, strict=True)
        ]

        def paint(pen: Pen, area: Rect, colors: Palette) -> None:
            x = area.x
            for block, block_width in zip(blocks, widths, strict=True):
                block.paint(pen, Rect(x, area.y, block_width, area.height), colors)
                x += block_width + self.gap * em

        return Block(max([block.height for block in blocks]), paint)


@dataclass(frozen=True, slots=True)
class LaidOnce:
    """A flow that many PDFs share, and that is laid out only once at each width and size."""

    child: Flow
    _blocks: dict[tuple[float, Metrics], Block] = field(default_factory=dict, init=False)

    def lay(self, width: float, metrics: Metrics) -> Block:
        block = self._blocks.get((width, metrics))
        if block is None:
            block = self._blocks[width, metrics] = self.child.lay(width, metrics)
        return block


class Repeated:
    """A flow that recurs from card to card, and so is laid out and stored once for each size."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._lay_once = lru_cache(maxsize=32)(self._lay_as_stamp)

    def lay(self, width: float, metrics: Metrics) -> Block:
        return self._lay_once(width, metrics)

    def _lay_as_stamp(self, width: float, metrics: Metrics) -> Block:
        """The flow as a block whose drawing the PDF stores once, however often it is painted."""
        block = self._flow.lay(width, metrics)

        def paint(pen: Pen, area: Rect, colors: Palette) -> None:
            key = (self, metrics.em, colors)
            pen.stamp(key, area, lambda own: block.paint(pen, own, colors))

        return Block(block.height, paint)
