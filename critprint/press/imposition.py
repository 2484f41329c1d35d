"""Where cards go on a sheet, and where each back goes so that it lands behind its front."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from math import ceil
from typing import Literal, NamedTuple

from msgspec.structs import replace

from critprint.errors import CritprintError, Problem, option
from critprint.press.paper import INCH, MM, Rect, Size, card_name, paper_name

Backs = Literal["long-edge", "short-edge", "separate", "fold", "none"]

OVERRUN = 2 * MM  # of a ground past its cut, so that a cut 1 mm off shows no white

_LEAST_GUTTER = 3 * MM  # between cards of unlike colors


class Place(NamedTuple):
    """Where a back lies on its page."""

    cut: Rect
    turned: bool = False  # upside down


class CardSheet(NamedTuple):
    """A grid of slots, centered on the page. To be folded, a slot holds a front and its back."""

    page: Size  # the paper, turned if that holds more
    card: Size
    backs: Backs
    bleed: float
    margin: float
    columns: int
    rows: int
    gutters: tuple[float, float]  # between columns, and between rows

    @property
    def slots(self) -> int:
        """How many cards the sheet holds."""
        return self.columns * self.rows

    def slot(self, index: int) -> Rect:
        """The area that is cut out for a slot. Slots count along the rows from the top left."""
        width, height = _slot_size(self.card, self.backs)
        row, column = divmod(index, self.columns)
        across = (column - (self.columns - 1) / 2) * (width + self.gutters[0])
        down = (row - (self.rows - 1) / 2) * (height + self.gutters[1])
        x = (self.page.width - width) / 2 + across
        y = (self.page.height - height) / 2 - down
        return Rect(x, y, width, height)

    def front(self, index: int) -> Rect:
        """Where the front of the card in a slot lies. Of a slot that is folded, it is one half."""
        return self._half(index, 0) if self.backs == "fold" else self.slot(index)

    def back(self, index: int) -> Place:
        """Where the back of the card in a slot is printed, so that it lands behind its front.

        That is beside the front if the card is folded, and otherwise mirrored on the other side of
        the sheet.
        """
        if self.backs == "fold":
            return Place(self._half(index, 1))
        front = self.front(index)
        if self.flips_sideways:
            return Place(replace(front, x=self.page.width - front.right))
        # Flipped over its top edge, the sheet also stands the backs on their heads.
        return Place(replace(front, y=self.page.height - front.top), turned=True)

    @property
    def flips_sideways(self) -> bool:
        """Whether the sheet turns over like a page of a book, and not over its top edge.

        A stack that is fed again by hand turns on its long edge.
        """
        if self.backs == "short-edge":
            return self.page.landscape
        return not self.page.landscape

    def overhang(self, offset: tuple[float, float]) -> float:
        """How far the outermost back passes the page's edge, when the backs move by this offset.

        It is in points, and is negative if they all stay on the page.
        """
        spare = self.slot(0).x, self.page.height - self.slot(0).top
        return max(abs(shift) - room for shift, room in zip(offset, spare, strict=True))

    def _half(self, index: int, side: int) -> Rect:
        """The half of a folded slot that holds the front (side 0) or the back (side 1)."""
        # Every other column is mirrored, so color meets color and white meets white at a cut.
        slot = self.slot(index)
        column = index % self.columns
        is_right_half = (side + column) % 2 == 1
        x = slot.x + self.card.width if is_right_half else slot.x
        return Rect(x, slot.y, *self.card)


def impose(paper: Size, card: Size, backs: Backs, bleed: float, margin: float) -> CardSheet:
    """The grid that holds the most cards, with the paper upright unless turning it holds more.

    Paper that holds no card is refused, with a size that would.
    """
    slot = _slot_size(card, backs)
    edge = max(margin, bleed)

    def slots_along(page_side: float, slot_side: float) -> int:
        room = page_side - 2 * edge + 2 * bleed
        return max(0, int(room / (slot_side + 2 * bleed) + 1e-9))

    def grid(page: Size) -> CardSheet:
        columns = slots_along(page.width, slot.width)
        rows = slots_along(page.height, slot.height)
        return CardSheet(page, card, backs, bleed, margin, columns, rows, (2 * bleed, 2 * bleed))

    best = max(grid(paper), grid(paper.turned()), key=lambda sheet: sheet.slots)
    if not best.slots:
        quarter_inches = [ceil((side + 2 * edge) / INCH * 4) for side in slot]
        needed = Size(*(quarters * INCH / 4 for quarters in quarter_inches))
        what = f"no {card_name(card)} card fits inside a margin of {edge / MM:g} mm"
        hint = f"It would fit {option('paper', needed)}. Or choose a smaller card, margin or bleed."
        raise CritprintError(Problem(f"{paper_name(paper)} paper", what, hint))
    return best


def deal(
    colors: Sequence[Hashable], sheet: CardSheet
) -> Iterator[tuple[CardSheet, dict[int, int]]]:
    """Deals cards onto sheets, and yields each one's grid with the index of the card in each slot.

    `colors` has the color of each card's edge. Cards of one color share their cuts. Unlike ones
    would show the least drift, so unless they have a bleed they are parted: by a gutter where the
    page has room for one, and otherwise by an empty slot.
    """
    dealt = 0
    while dealt < len(colors):
        batch = colors[dealt : dealt + sheet.slots]
        if sheet.bleed or len(set(batch)) == 1:
            grid = sheet
            slots = list(range(len(batch)))
        else:
            grid = spread(sheet)
            slots = _slots_apart(batch, grid)
        yield grid, {slot: card for card, slot in enumerate(slots, start=dealt)}
        dealt += len(slots)


def spread(sheet: CardSheet) -> CardSheet:
    """The same grid, with gaps between its columns and its rows where the page has room for them.

    A grid with a bleed has gaps already, and is returned unchanged.
    """

    def gutter(page_side: float, slot_side: float, count: int) -> float:
        room = (page_side - 2 * sheet.margin - count * slot_side) / max(1, count - 1)
        return min(room, 2 * OVERRUN) if room >= _LEAST_GUTTER else 0

    if sheet.bleed:
        return sheet
    slot = _slot_size(sheet.card, sheet.backs)
    across = gutter(sheet.page.width, slot.width, sheet.columns)
    down = gutter(sheet.page.height, slot.height, sheet.rows)
    return sheet._replace(gutters=(across, down))


def _slots_apart(colors: Sequence[Hashable], sheet: CardSheet) -> list[int]:
    """A slot for each card in turn, such that none touches a card of another color.

    `colors` has the color of each card. The list is shorter than that if the sheet fills up.
    """
    # A card touches those one cell away, unless a gutter lies between.
    across, down = (0 if gutter else 1 for gutter in sheet.gutters)
    cells = list(product(range(sheet.rows), range(sheet.columns)))
    if down > across:  # only the columns are apart, so fill one column at a time
        cells.sort(key=lambda cell: (cell[1], cell[0]))
    placed: dict[tuple[int, int], Hashable] = {}
    for row, column in cells:
        if len(placed) == len(colors):
            break
        color = colors[len(placed)]
        near_rows = range(row - down, row + down + 1)
        near_columns = range(column - across, column + across + 1)
        if all(placed.get(cell, color) == color for cell in product(near_rows, near_columns)):
            placed[row, column] = color
    return [row * sheet.columns + column for row, column in placed]


def _slot_size(card: Size, backs: Backs) -> Size:
    """The size that is cut out for a card, which is twice as wide if its back is folded over."""
    return Size(card.width * 2, card.height) if backs == "fold" else card
