"""Full pages: a title, sections that fill the frame, a footer, and advice if they do not fit."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import sqrt
from typing import NamedTuple, TypeVar

from critprint.errors import CritprintError, Problem, option, quote
from critprint.press.fonts import FONT_TOO_WIDE, Fonts
from critprint.press.frame import Flourished, Frame, Spacing, frame
from critprint.press.layout import Block, Flow, Metrics, smallest
from critprint.press.pagination import Section, TooTallError, paginate
from critprint.press.paper import INCH, PAPERS, Rect, Size, larger_sizes, paper_name
from critprint.press.paragraph import TooWideError
from critprint.press.pdf import Pdf
from critprint.press.pen import Pen, Style
from critprint.press.text import SMALL_PRINT, Align, Ends, Text, texts_in
from critprint.press.theme import Role

T = TypeVar("T")

_LETTER_PAPER = PAPERS["letter"]
_UNPRINTABLE = INCH / 4  # round the edge of the paper
_LEAST_SCALE = 0.75  # on however small a paper, the largest type shrinks no further


def fit_or_suggest_paper(size: Size, lay: Callable[[Size], T]) -> T:
    """What `lay` makes at this size.

    If it raises a refusal that has no hint, that is raised again with one, which names the least
    larger paper that fits.
    """

    def fits(larger: Size) -> bool:
        try:
            lay(larger)
        except CritprintError:
            return False
        return True

    try:
        return lay(size)
    except CritprintError as error:
        if any(problem.hint for problem in error.problems):
            raise
        sizes = larger_sizes(size)
        first_to_fit = bisect_left(sizes, True, key=fits)
        if first_to_fit < len(sizes):
            hint = f"It would fit {option('paper', sizes[first_to_fit])}."
        else:
            hint = "Shorten it."
        raise CritprintError(*(problem._replace(hint=hint) for problem in error.problems)) from None


class Page(NamedTuple):
    """A title and the sections below it, which take as many sheets as they need."""

    title: str
    role: Role
    sections: Callable[[Size], Sequence[Section]]  # for the room inside the frame
    floor: float  # the least type size, in points
    largest: float  # the type size on Letter paper, where there is room


class Margins(NamedTuple):
    """The small print round a page."""

    corner: str  # top right; with none, the title is centered
    credit: str  # bottom left
    code: str  # bottom right


class Side(NamedTuple):
    """One sheet's share of a page, ready to paint."""

    page: Page
    margins: Margins
    size: Size
    fonts: Fonts
    slim: bool  # the frame gives way, as the body needs the room
    frame: Frame
    body: Block

    def with_margins(self, **small_print: str) -> "Side":
        """This side with another `corner`, `credit` or `code` in its small print.

        The frame is laid out again, but the body is not.
        """
        margins = self.margins._replace(**small_print)
        new_frame = _frame(self.page, margins, self.size, self.fonts, self.slim)
        return self._replace(margins=margins, frame=new_frame)

    def print(self, pdf: Pdf, bookmark: str = "") -> None:
        """Adds this side to the PDF as a new page."""
        with pdf.page(bookmark) as pen:
            self.paint(pen)

    def paint(self, pen: Pen) -> None:
        """Paints the side at the pen's origin, so that it may take just a part of the paper."""
        self.frame.paint(pen, self.page.role, self.body, self.page.role)


def lay_out(page: Page, margins: Margins, size: Size, fonts: Fonts) -> list[Side]:
    """A page laid out as one `Side` for each sheet that it takes.

    It has the full frame, unless a slim one saves a sheet or a refusal. What fits neither is
    refused.
    """
    try:
        sides = _sides(page, margins, size, fonts, slim=False)
    except CritprintError:
        return _slim_or_refused(page, margins, size, fonts)
    if len(sides) > 1:
        with suppress(CritprintError):
            return min(sides, _sides(page, margins, size, fonts, slim=True), key=len)
    return sides


def print_page(title: str, page: Page, margins: Margins, size: Size, style: Style) -> Pdf:
    """A PDF of just this page, on as many sheets as it takes. The caller has yet to `finish` it."""
    pdf = Pdf(title, size, style)
    for side in fit_or_suggest_paper(size, partial(lay_out, page, margins, fonts=style.fonts)):
        side.print(pdf, page.title)
    return pdf


def _slim_or_refused(page: Page, margins: Margins, size: Size, fonts: Fonts) -> list[Side]:
    """A page's sides in the slim frame. A refusal blames the theme's font, if that is at fault."""
    try:
        return _sides(page, margins, size, fonts, slim=True)
    except CritprintError as error:
        if not fonts.themed:
            raise
        # If the page does not fit in the built-in fonts either, this raises that refusal.
        _sides(page, margins, size, fonts.without_theme(), slim=True)
        raise CritprintError(error.problems[0]._replace(hint=f"{FONT_TOO_WIDE}.")) from None


def _sides(page: Page, margins: Margins, size: Size, fonts: Fonts, slim: bool) -> list[Side]:
    """A page laid out as one `Side` for each sheet, in the slim frame or the full one.

    What cannot fit is refused.
    """
    try:
        page_frame = _frame(page, margins, size, fonts, slim)
        room = page_frame.room
        sections = page.sections(Size(room.width, room.height))
        pages = partial(paginate, sections, room, smallest(fonts, page.floor))
        blocks = pages(page.largest * max(_LEAST_SCALE, _scale(size)))
        if len(blocks) > 1 and _scale(size) < 1:  # small type would only leave them half empty
            blocks = pages(page.largest)
    except TooWideError as error:
        raise _refusal(page, size, error.where, f"{quote(error.word)} is too wide for") from None
    except TooTallError as error:
        texts = sorted(texts_in(error.item), key=lambda text: text.paragraph(fonts).width)
        where = texts[-1].where if texts else ""  # the longest text takes the blame
        raise _refusal(page, size, where, "too long for one panel of") from None
    return [Side(page, margins, size, fonts, slim, page_frame, block) for block in blocks]


def _scale(size: Size) -> float:
    """How many times as large as Letter a paper is, by length and not by area."""
    return sqrt(size.width * size.height / (_LETTER_PAPER.width * _LETTER_PAPER.height))


def _frame(page: Page, margins: Margins, size: Size, fonts: Fonts, slim: bool) -> Frame:
    """Lays out a page's title and footer, and the room between. A slim frame leaves more room."""
    em = max(7, 10 * _scale(size))
    margin = _UNPRINTABLE
    spacing = Spacing(0.55 * em, 1.15 * em, (1.35 * em, 0.95 * em), 1.05 * em)
    if slim:
        inset = max(_UNPRINTABLE + 1, 0.36 * INCH * _scale(size))
        edge = max(4.5, inset - margin)
        margin = inset - edge
        spacing = Spacing(edge, edge / 2.5, (edge * 0.6, 0.42 * em), 0.3 * em)
    metrics = Metrics(fonts, em, page.floor, SMALL_PRINT)
    credit = Text(margins.credit, size=0.7, label=True)
    code = Text(margins.code, size=0.7, ink="muted", align="right", label=True)
    footer = Ends(credit, code, right_share=0.6, gap=1)
    return frame(_header(page, margins), footer, Rect(0, 0, *size).inset(margin), spacing, metrics)


def _header(page: Page, margins: Margins) -> Flow:
    """A page's title: centered between ornaments, or at the left if the corner has small print."""
    align: Align = "left" if margins.corner else "center"
    title = Text(
        page.title,
        size=2.4,
        face="heading",
        align=align,
        leading=1.15,
        tracking=0.02,
        shrink=True,
        where=page.title,
    )
    if not margins.corner:
        return Flourished(title)
    corner = Text(margins.corner, size=1.05, align="right", where=page.title)
    return Ends(title, corner, right_share=0.4, gap=2)


def _refusal(page: Page, size: Size, where: str, what: str) -> CritprintError:
    """The error for what does not fit a page.

    `what` starts it, as in 'too long for one panel of'.
    """
    return CritprintError(
        Problem(where or page.title, f"{what} {paper_name(size)} at {page.floor:g} pt")
    )
