"""Finding the one table among a file's sheets, past any cover sheet or title."""

from collections.abc import Sequence

from critprint.errors import CritprintError, Problem, quote, warn
from critprint.readers.grid.columns import Columns
from critprint.readers.grid.records import Records
from critprint.readers.grid.worksheet import SheetRow, Worksheet


def find_table(sheets: Sequence[Worksheet], layout: Columns, source: str) -> Records:
    sheet, header = _choose_sheet(sheets, layout, source)
    for other in sheets:
        if other is not sheet and any(map(_looks_like_data, other.lines)):
            warn(f"{source}: read sheet {quote(sheet.name)} and ignored {quote(other.name)}.")
    start = sheet.lines.index(header)
    if above := [str(line.number) for line in sheet.lines[:start] if _looks_like_data(line)]:
        warn(f"{source}: ignored what stands above the header, in row {', '.join(above)}.")
    return Records(source, layout.fitted(header), Worksheet(sheet.name, sheet.lines[start:]))


def _choose_sheet(
    sheets: Sequence[Worksheet], layout: Columns, source: str
) -> tuple[Worksheet, SheetRow]:
    headed = [(sheet, header) for sheet in sheets if (header := layout.header(sheet.lines))]
    complete = [(sheet, header) for sheet, header in headed if layout.is_complete(header)]
    if len(complete) > 1:
        names = ", ".join(quote(sheet.name) for sheet, _ in complete)
        hint = "Give each a file of its own. In a workbook, hidden sheets count too."
        raise CritprintError(Problem(source, f"several sheets hold a {layout.noun}: {names}", hint))
    if complete:
        return complete[0]
    if not headed:
        raise CritprintError(_no_header(sheets, layout, source))
    return max(headed, key=lambda each: layout.score(each[1].cells))


def _no_header(sheets: Sequence[Worksheet], layout: Columns, source: str) -> Problem:
    for sheet in sheets:
        for line in sheet.lines:
            if line.flaw:  # an open quote in the title has taken in the header
                return Problem(f"{source}, row {line.number}", *line.flaw)
    return Problem(source, f"no row names the columns of a {layout.noun}", layout.hint)


def _looks_like_data(line: SheetRow) -> bool:
    """A title or a note takes a single cell, and is passed over without a word."""
    return sum(map(bool, line.cells)) > 1
