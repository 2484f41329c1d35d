"""Pages that are filled edge to edge, and that continue on further ones when they must."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from critprint.press.layout import Block, Flow, Metrics, Stack, type_sizes
from critprint.press.paper import Rect
from critprint.press.paragraph import TooWideError
from critprint.press.pen import Pen
from critprint.press.theme import Palette

_Option = TypeVar("_Option")

_GAP = 0.7  # ems between sections
_GUTTER = 1.2  # ems between columns


class Section(NamedTuple):
    """Items that run down each column in turn. A page may end after any of them."""

    items: Sequence[Flow]
    columns: int = 1
    head: Flow | None = None  # repeated above each column
    gap: float = 0
    grow: float = 1  # its share of a page's spare height
    ruled: bool = False
    divided: bool = False
    leads: bool = False  # a heading, which no page may end with
    foot: Flow | None = None  # repeated below each column; it grows as an item of `grow` 1 would


class TooTallError(Exception):
    """An item is too tall for a page of its own."""

    def __init__(self, item: Flow) -> None:
        self.item = item


class _LaidSection(NamedTuple):
    """A section's items at one type size."""

    section: Section
    width: float
    gap: float
    head: Block | None
    items: list[Block]
    foot: Block | None


class _PlacedItem(NamedTuple):
    """An item that has been laid out, and the index of its section."""

    section_index: int
    block: Block


class _AlreadyLaid(NamedTuple):
    """A block that stands where a flow is wanted."""

    block: Block

    def lay(self, width: float, metrics: Metrics) -> Block:
        return self.block


def paginate(
    sections: Sequence[Section], area: Rect, smallest_type: Metrics, largest: float
) -> list[Block]:
    """The sections as a block for each page, on as few pages as the smallest type would need.

    They are set in the largest type, up to `largest` points, that needs no more, and are spread
    evenly. It raises `TooTallError` or `TooWideError` if something cannot fit even in the smallest
    type.
    """

    @cache
    def laid(metrics: Metrics) -> list[_LaidSection]:
        return [_lay_section(section, area.width, metrics) for section in sections]

    fewest = len(_cut_into_pages(laid(smallest_type), area.height, smallest_type))

    def needs_no_more_pages(metrics: Metrics, height: float = area.height) -> bool:
        try:
            return len(_cut_into_pages(laid(metrics), height, metrics)) <= fewest
        except (TooWideError, TooTallError):
            return False

    metrics = _first_that_works(list(type_sizes(smallest_type, largest)), needs_no_more_pages)
    # The lowest page that holds as much spreads the items most evenly over several.
    lower_heights = [area.height * share / 20 for share in range(8, 20)] if fewest > 1 else []
    height = _first_that_works([*lower_heights, area.height], partial(needs_no_more_pages, metrics))
    return _cut_into_pages(laid(metrics), height, metrics)


def _first_that_works(options: Sequence[_Option], works: Callable[[_Option], bool]) -> _Option:
    """The first option that works, given that all after it do, and that the last does."""
    return options[bisect_left(options, True, hi=len(options) - 1, key=works)]


def _lay_section(section: Section, width: float, metrics: Metrics) -> _LaidSection:
    """A section's head, items and foot, each laid out at the width of one of its columns."""
    width = (width - _GUTTER * metrics.em * (section.columns - 1)) / section.columns
    head = section.head.lay(width, metrics) if section.head else None
    items = [item.lay(width, metrics) for item in section.items]
    foot = section.foot.lay(width, metrics) if section.foot else None
    return _LaidSection(section, width, section.gap * metrics.em, head, items, foot)


def _cut_into_pages(sections: list[_LaidSection], height: float, metrics: Metrics) -> list[Block]:
    """The sections cut into pages, each holding as many items as fit in the height.

    An item moves to the next page if it is a heading, or if that page would hold only notes. One
    that fits no page raises `TooTallError`.
    """
    items: list[_PlacedItem] = []
    flows: list[Flow] = []
    for index, laid in enumerate(sections):
        items += [_PlacedItem(index, block) for block in laid.items]
        flows += laid.section.items

    def page(start: int, stop: int) -> Block:
        parts = [
            sections[index]._replace(items=[item.block for item in run])
            for index, run in groupby(items[start:stop], key=lambda item: item.section_index)
        ]
        ready = [_AlreadyLaid(_in_columns(part, metrics)) for part in parts]
        grow = [part.section.grow + 1e-6 for part in parts]  # something must fill the page
        return Stack(ready, gap=_GAP, grow=grow).lay(0, metrics)

    def section_of(item: _PlacedItem) -> Section:
        return sections[item.section_index].section

    pages = []
    start = 0
    while start < len(items):
        stops = range(start + 1, len(items) + 1)
        fitting = bisect_left(stops, True, key=lambda stop: page(start, stop).height > height)
        if not fitting:
            raise TooTallError(flows[start])
        # Notes that do not grow cannot fill a last page, so they take the item before them along.
        rest = items[start + fitting :]
        leaves_only_notes = bool(rest) and not any(section_of(item).grow for item in rest)
        if fitting > 1 and leaves_only_notes:
            last_page = page(start + fitting - 1, len(items))
            if last_page.height <= height:
                fitting -= 1
        ends_with_heading = section_of(items[start + fitting - 1]).leads
        if fitting > 1 and ends_with_heading:
            fitting -= 1
        pages.append(page(start, start + fitting))
        start += fitting
    return pages


def _in_columns(laid: _LaidSection, metrics: Metrics) -> Block:
    """A section's items in even columns, each under the section's head and above its foot."""
    cuts = balanced_cuts([item.height + laid.gap for item in laid.items], laid.section.columns)
    head = [_AlreadyLaid(laid.head)] if laid.head else []
    foot = [_AlreadyLaid(laid.foot)] if laid.foot else []
    columns = _leveled([laid.items[start:stop] for start, stop in pairwise(cuts)])
    stacks = [
        Stack(
            head + [_AlreadyLaid(item) for item in items] + foot,
            gap=laid.section.gap,
            grow=[0] * len(head) + [laid.section.grow] * len(items) + [1] * len(foot),
            ruled=laid.section.ruled,
            divided=laid.section.divided,
        ).lay(laid.width, metrics)
        for items in columns
    ]

    def paint(pen: Pen, area: Rect, colors: Palette) -> None:
        for number, stack in enumerate(stacks):
            x = area.x + number * (laid.width + _GUTTER * metrics.em)
            stack.paint(pen, replace(area, x=x, width=laid.width), colors)

    return Block(max(stack.height for stack in stacks), paint)


def _leveled(columns: list[list[Block]]) -> list[list[Block]]:
    """The columns, with blanks added to the short ones so that all the rows line up across.

    They are unchanged unless every item has the same height.
    """
    heights = {round(item.height, 2) for items in columns for item in items}
    if len(heights) > 1:
        return columns
    blank = Block(heights.pop(), lambda *_: None)
    row_count = max(map(len, columns))
    return [items + [blank] * (row_count - len(items)) for items in columns]


def balanced_cuts(heights: Sequence[float], columns: int) -> list[int]:
    """The indexes at which to cut items of these heights into columns that are nearly even.

    They include both ends, so four equal heights in two columns give [0, 2, 4].
    """
    ends = [0.0, *accumulate(heights)]
    cuts = {0, len(heights)}
    for column in range(1, columns):
        ideal_end = ends[-1] * (column / columns + 1e-9)  # a tie goes to the earlier column
        distances = [abs(end - ideal_end) for end in ends]
        cuts.add(distances.index(min(distances)))
    return sorted(cuts)
