"""CSV, TSV, XLSX and ODS files as rows under a header."""

from collections.abc import Sequence
from pathlib import Path

from critprint.errors import CritprintError, Problem, quote, warn
from critprint.readers.files import read_text
from critprint.readers.grid.columns import HEADER_SEARCH, Columns
from critprint.readers.grid.delimited import split_text
from critprint.readers.grid.markdown import markdown_sheets
from critprint.readers.grid.records import Records
from critprint.readers.grid.worksheet import SheetRow, Worksheet

_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_MARKDOWN = (".md", ".markdown")
TABLE_SUFFIXES = (".csv", ".tsv", *_WORKBOOKS)


def read_sheets(path: Path, encoding: str | None, *layouts: Columns) -> list[Worksheet]:
    if path.suffix.lower() in _WORKBOOKS:
        from critprint.readers.grid.workbook import read_workbook  # late: text needs none of it

        return read_workbook(path)
    return text_sheets(read_text(path, encoding), path, *layouts)


def text_sheets(text: str, path: Path, *layouts: Columns) -> list[Worksheet]:
    tables = markdown_sheets(text, path.name) if path.suffix.lower() in _MARKDOWN else []
    return tables or split_text(text, path.name, *layouts)


def likeliest_layout(sheets: Sequence[Worksheet], *layouts: Columns) -> Columns | None:
    """The layout that the headers name, even with a column missing or misspelt."""
    rows = [line.cells for sheet in sheets for line in sheet.lines[:HEADER_SEARCH]]
    best = max(layouts, key=lambda layout: layout.best_score(rows))
    return best if best.best_score(rows) else None


def find_table(
    sheets: Sequence[Worksheet], layout: Columns, source: str, *rivals: Columns
) -> Records:
    """The one table of this layout, past any cover sheet or title."""
    sheet, header = _choose_sheet(sheets, layout, source, *rivals)
    for other in sheets:
        if other is not sheet and any(map(_looks_like_data, other.lines)):
            warn(f"{source}: read sheet {quote(sheet.name)} and ignored {quote(other.name)}.")
    start = sheet.lines.index(header)
    if above := [str(line.number) for line in sheet.lines[:start] if _looks_like_data(line)]:
        warn(f"{source}: ignored what stands above the header, in row {', '.join(above)}.")
    return Records(source, layout.fitted(header), Worksheet(sheet.name, sheet.lines[start:]))


def _choose_sheet(
    sheets: Sequence[Worksheet], layout: Columns, source: str, *rivals: Columns
) -> tuple[Worksheet, SheetRow]:
    headed = [(sheet, header) for sheet in sheets if (header := layout.header(sheet.lines))]
    complete = [(sheet, header) for sheet, header in headed if layout.is_complete(header)]
    if len(complete) > 1:
        names = ", ".join(quote(sheet.name) for sheet, _ in complete)
        hint = "Keep one (hidden sheets count too), or save the one you want as CSV."
        raise CritprintError(Problem(source, f"several sheets hold a {layout.noun}: {names}", hint))
    if complete:
        return complete[0]
    if (likeliest := likeliest_layout(sheets, layout, *rivals)) and likeliest is not layout:
        what = f"looks like a {likeliest.noun}, not a {layout.noun}"
        raise CritprintError(Problem(source, what, layout.hint))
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
