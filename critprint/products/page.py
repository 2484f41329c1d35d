"""Full pages: a heading, sections that fill the sheet, and a footer."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple, TypeVar

from critprint.errors import CritprintError, Problem, option, quote
from critprint.press.fonts import Fonts
from critprint.press.layout import Art, Block, Flow, Metrics, Stack, frame, smallest
from critprint.press.pagination import Section, TooTallError, paginate
from critprint.press.paper import INCH, PAPERS, Rect, Size, larger_sizes, paper_name
from critprint.press.paragraph import TooWideError
from critprint.press.pdf import Pdf
from critprint.press.pen import Pen, Stroke
from critprint.press.text import SMALL_PRINT, Ends, Text, texts_in
from critprint.press.theme import SOLID, Hue, Palette, Tone, palette

T = TypeVar("T")

_LETTER = PAPERS["letter"]


class Page(NamedTuple):
    """What a heading covers. It takes as many sheets as it needs."""

    title: str
    hue: Hue
    sections: Callable[[Size], Sequence[Section]]  # for the room inside the margins
    floor: float
    largest: float  # the type size on Letter paper, where there is room


class Margins(NamedTuple):
    """The small print round a page."""

    corner: str  # top right
    credit: str  # bottom left
    code: str  # bottom right


def lay_out(page: Page, margins: Margins, size: Size, fonts: Fonts) -> list[Block]:
    """The body of each sheet."""
    try:
        _, room = _frame(page, margins, size, fonts)
        sections = page.sections(Size(room.width, room.height))
        largest = page.largest * max(0.75, _scale(size))
        return paginate(sections, room, smallest(fonts, page.floor), largest)
    except TooWideError as error:
        raise _refusal(page, size, error.where, f"{quote(error.word)} is too wide for") from None
    except TooTallError as error:
        longest = max(texts_in(error.item), key=lambda text: text.paragraph(fonts).width)
        raise _refusal(page, size, longest.where, "too long for one panel of") from None


def fit_or_suggest_paper(size: Size, lay: Callable[[Size], T]) -> T:
    """`lay` at this size, or its refusal with the least larger paper that would do."""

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
        roomier = sizes[bisect_left(sizes, True, key=fits) :][:1]
        hint = f"It would fit {option('paper', roomier[0])}." if roomier else "Shorten it."
        raise CritprintError(*(it._replace(hint=hint) for it in error.problems)) from None


def print_sheet(
    pdf: Pdf, page: Page, margins: Margins, body: Block, size: Size, bookmark: str
) -> None:
    with pdf.page(bookmark) as pen:
        ends, room = _frame(page, margins, size, pen.fonts)
        for block, area in (*ends, (body, room)):
            block.paint(pen, area, palette(pen.theme, Tone(page.hue, 0)))


def _scale(size: Size) -> float:
    return sqrt(size.width * size.height / (_LETTER.width * _LETTER.height))


def _inside(size: Size) -> Rect:
    return Rect(0, 0, *size).inset(max(INCH / 4 + 1, 0.36 * INCH * _scale(size)))


def _frame(
    page: Page, margins: Margins, size: Size, fonts: Fonts
) -> tuple[list[tuple[Block, Rect]], Rect]:
    metrics = Metrics(fonts, max(7, 10 * _scale(size)), page.floor, SMALL_PRINT)
    return frame(*_header_and_footer(page, margins), _inside(size), metrics)


def _header_and_footer(page: Page, margins: Margins) -> tuple[Flow, Flow]:
    def underline(pen: Pen, area: Rect, colours: Palette, metrics: Metrics) -> None:
        stroke = (
            Stroke(SOLID[page.hue], 1.6) if pen.theme == "color" else Stroke(colours.accent, 0.6)
        )
        pen.lines([(area.x, area.top - 1, area.right, area.top - 1)], stroke)

    title = Text(page.title, 2.4, "heading", "accent", leading=1.15, shrink=True, where=page.title)
    corner = Text(margins.corner, 1.05, ink="muted", align="right", where=page.title)
    credit = Text(margins.credit, 0.7, ink="muted", label=True)
    code = Text(margins.code, 0.7, ink="muted", align="right", label=True)
    header = Stack([Ends(title, corner, most=0.4), Art(0.8, underline)])
    return header, Stack([Art(0.75), Ends(credit, code)])


def _refusal(page: Page, size: Size, where: str, what: str) -> CritprintError:
    return CritprintError(
        Problem(where or page.title, f"{what} {paper_name(size)} at {page.floor:g} pt")
    )
