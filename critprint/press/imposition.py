"""Where cards go on a sheet, and where each back goes so that it lands behind its front."""

from math import ceil
from typing import Literal, NamedTuple

from critprint.errors import CritprintError, Problem, option
from critprint.press.paper import INCH, MM, Rect, Size, card_name, paper_name

Backs = Literal["long-edge", "short-edge", "separate", "fold", "none"]


class Place(NamedTuple):
    cut: Rect
    turned: bool = False


class CardSheet(NamedTuple):
    """A grid of slots, centred on the page. To be folded, a slot holds a front and its back."""

    paper: Size
    page: Size  # the paper, turned if that holds more
    card: Size
    backs: Backs
    bleed: float
    columns: int
    rows: int

    @property
    def slots(self) -> int:
        return self.columns * self.rows

    def slot(self, index: int) -> Rect:
        """What is cut out, counting along the rows from the top left."""
        width, height = _slot_size(self.card, self.backs)
        row, column = divmod(index, self.columns)
        across = (column - (self.columns - 1) / 2) * (width + 2 * self.bleed)
        down = (row - (self.rows - 1) / 2) * (height + 2 * self.bleed)
        x, y = (self.page.width - width) / 2 + across, (self.page.height - height) / 2 - down
        return Rect(x, y, width, height)

    def front(self, index: int) -> Rect:
        return self._half(index, 0) if self.backs == "fold" else self.slot(index)

    def back(self, index: int) -> Place:
        if self.backs == "fold":
            return Place(self._half(index, 1))
        front = self.front(index)
        if self.flips_sideways:
            return Place(front._replace(x=self.page.width - front.right))
        # Flipped over its top edge, the sheet also stands the backs on their heads.
        return Place(front._replace(y=self.page.height - front.top), turned=True)

    @property
    def flips_sideways(self) -> bool:
        """Like a page of a book. A stack that is fed again by hand turns on its long edge."""
        return (self.backs == "short-edge") == self.page.landscape

    def overhang(self, offset: tuple[float, float]) -> float:
        """How far this offset pushes the outermost back past the edge of the page."""
        spare = self.slot(0).x, self.page.height - self.slot(0).top
        return max(abs(shift) - room for shift, room in zip(offset, spare, strict=True))

    def _half(self, index: int, side: int) -> Rect:
        # Every other column is mirrored, so colour meets colour and white meets white at a cut.
        slot, right = self.slot(index), (side + index % self.columns) % 2
        return Rect(slot.x + right * self.card.width, slot.y, *self.card)


def impose(paper: Size, card: Size, backs: Backs, bleed: float, margin: float) -> CardSheet:
    """The grid that holds the most, with the paper upright unless turning it holds more."""
    slot, edge = _slot_size(card, backs), max(margin, bleed)

    def count(page: float, side: float) -> int:
        return max(0, int((page - 2 * edge + 2 * bleed) / (side + 2 * bleed) + 1e-9))

    sheets = (
        CardSheet(paper, page, card, backs, bleed, *map(count, page, slot))
        for page in (paper, paper.turned())
    )
    best = max(sheets, key=lambda sheet: sheet.slots)
    if not best.slots:
        needed = Size(*(ceil((side + 2 * edge) / INCH * 4) * INCH / 4 for side in slot))
        what = f"no {card_name(card)} card fits inside a margin of {edge / MM:g} mm"
        hint = f"It would fit {option('paper', needed)}. Or choose a smaller card, margin or bleed."
        raise CritprintError(Problem(f"{paper_name(paper)} paper", what, hint))
    return best


def _slot_size(card: Size, backs: Backs) -> Size:
    return Size(card.width * 2, card.height) if backs == "fold" else card
