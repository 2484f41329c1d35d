"""One two-sided sheet that shows a printer's scale, and how far its backs miss its fronts."""

from msgspec.structs import replace

from critprint.errors import CritprintError, Problem, option
from critprint.model.words import signed
from critprint.press.color import BLACK
from critprint.press.imposition import CardSheet
from critprint.press.layout import Stack, fit, smallest, type_sizes
from critprint.press.paper import INCH, MM, Rect, Size, paper_name
from critprint.press.pdf import Pdf
from critprint.press.pen import Pen, Stroke, Style
from critprint.press.sheets import DUPLEX
from critprint.press.text import Text, draw_label
from critprint.press.theme import ground_palette
from critprint.products.widgets import Note

_SCALE_MM = 10  # the scale reads this far each way
_SMALLEST = Size(5.5 * INCH, 5.5 * INCH)
_FINE = Stroke(BLACK, 0.3)
_BOLD = Stroke(BLACK, 0.7)
_ARM = 24 * MM  # from the middle of the page to each scale


def print_calibration(sheet: CardSheet, offset: tuple[float, float], style: Style) -> bytes:
    """A two-sided sheet, as a PDF, that shows a printer's scale and how far its backs drift.

    The front has rulers and a cross, and the back has scales that are moved by `offset`. The cross
    and the scales stand at the middle of the page, which is the one point that no flip moves.
    """
    if min(sheet.page) < min(_SMALLEST):
        where = f"{paper_name(sheet.page)} paper"
        hint = f"It would fit {option('paper', _SMALLEST)}."
        raise CritprintError(Problem(where, "too small for the calibration sheet", hint))
    page = Rect(0, 0, *sheet.page)
    pdf = Pdf("Printer calibration", sheet.page, style, DUPLEX.get(sheet.backs, "Simplex"))
    with pdf.page("Front: scale") as pen:
        _draw_instructions(pen, page, "Calibration: Front", _front_notes(sheet))
        _draw_rulers(pen, page)
        with pen.moved(*page.center):
            reach = _ARM + _SCALE_MM * MM
            pen.lines([(-reach, 0, reach, 0), (0, -reach, 0, reach)], _BOLD)
    with pdf.page("Back: offset") as pen:
        _draw_instructions(pen, page, "Calibration: Back", _back_notes(offset))
        with pen.moved(page.center[0] + offset[0], page.center[1] + offset[1]):
            _draw_scales(pen)
    return pdf.finish()


def flip_edge(sheet: CardSheet) -> str:
    """The edge on which the printer turns the sheet over: "short" or "long"."""
    return "short" if sheet.backs == "short-edge" else "long"


def _front_notes(sheet: CardSheet) -> list[Note]:
    edge = flip_edge(sheet)
    return [
        Note("1. Print", f"Both sides of one sheet, at actual size, flipping on the {edge} edge."),
        Note(
            "2. Measure",
            "Lay a real ruler on the two below. If they differ, turn off “fit to page” and "
            "print again. Then turn the sheet over.",
        ),
    ]


def _back_notes(offset: tuple[float, float]) -> list[Note]:
    """The steps on how to read the drift. They name the offset that is in use already, if any."""
    x, y = (f"{value / MM:g}" for value in offset)
    added = f" This sheet has {option('offset', f'{x},{y}')} already: add your readings to it."
    return [
        Note(
            "3. Look", "Hold the sheet up to a light, this side toward you and this text upright."
        ),
        Note(
            "4. Read",
            "The cross shows through. Read X where it cuts the top scale and Y where it cuts the "
            "right one, with their signs. For X = −1.5 and Y = +2, print your decks with "
            f"{option('offset', '-1.5,2')} from now on.{added if any(offset) else ''}",
        ),
    ]


def _draw_instructions(pen: Pen, page: Rect, title: str, notes: list[Note]) -> None:
    """Draws a title and notes at the top of the page, in type that clears the scales."""
    inside = page.inset(0.35 * INCH)
    bottom = page.center[1] + _ARM + 12 * MM
    area = replace(inside, y=bottom, height=inside.top - bottom)
    flow = Stack([Text(title, size=1.6, face="heading"), *(note.flow() for note in notes)], gap=0.4)
    block = fit(flow, area, type_sizes(smallest(pen.fonts, 7.5), 13))
    assert block, "the notes fit the smallest page"
    place = replace(area, y=area.top - block.height, height=block.height)
    colors = ground_palette(pen.theme, "reference", filled=False)
    block.paint(pen, place, colors._replace(ink=BLACK))


def _draw_rulers(pen: Pen, page: Rect) -> None:
    """Draws inches above a line and millimeters below it, from the same zero."""
    inches = int(page.width / INCH - 1.2)
    millimeters = int(inches * INCH / MM)
    with pen.moved((page.width - inches * INCH) / 2, INCH):
        pen.lines([(0, 0, inches * INCH, 0)], _FINE)
        _draw_ticks(pen, inches * 8, pitch=INCH / 8, group=8, up=1)
        _draw_ticks(pen, millimeters, pitch=MM, group=10, up=-1)
        for inch in range(inches + 1):
            figure = str(inch) if inch else "0 in"
            draw_label(pen, figure, (inch * INCH, 7 * MM), size=9, color=BLACK)
        for mm in range(0, millimeters + 1, 10):
            figure = str(mm) if mm else "0 mm"
            draw_label(pen, figure, (mm * MM, -7 * MM), size=9, color=BLACK)


def _draw_ticks(pen: Pen, ticks: int, pitch: float, group: int, up: int) -> None:
    """Draws a ruler's ticks from the origin, `pitch` apart, with a long one to each `group`.

    `up` is 1, or -1 for ticks that point down.
    """

    def length(tick: int) -> float:
        if tick % group == 0:
            return 4.5 * MM
        is_halfway = tick % (group // 2) == 0
        return 3.2 * MM if is_halfway else 2 * MM

    lines = [(tick * pitch, 0, tick * pitch, up * length(tick)) for tick in range(ticks + 1)]
    pen.lines(lines, _FINE)


def _draw_scales(pen: Pen) -> None:
    """Draws two scales of millimeters from the middle. Right and up are plus, as in an offset."""
    for half_mm in range(-2 * _SCALE_MM, 2 * _SCALE_MM + 1):
        at = half_mm * MM / 2
        is_numbered = half_mm % 10 == 0
        if is_numbered:
            length = 4 * MM
        elif half_mm % 2 == 0:
            length = 2.6 * MM
        else:
            length = 1.4 * MM
        pen.lines([(at, _ARM, at, _ARM - length), (_ARM, at, _ARM - length, at)], _FINE)
        if is_numbered:
            figure = signed(half_mm // 2) if half_mm else "0"
            draw_label(pen, figure, (at, _ARM + 2 * MM), size=7.5, color=BLACK)
            draw_label(pen, figure, (_ARM + 1.2 * MM, at), size=7.5, color=BLACK, align="left")
    draw_label(pen, "X, in mm", (0, _ARM + 7 * MM), size=10, color=BLACK, face="bold")
    draw_label(pen, "Y, in mm", (_ARM + 9 * MM, 0), size=10, color=BLACK, align="left", face="bold")
    pen.circle((0, 0), 3 * MM, None, Stroke(BLACK, 0.4))
