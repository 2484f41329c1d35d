"""XLSX and ODS workbooks as sheets."""

from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from critprint.readers.files import damaged, unpack_zip
from critprint.readers.grid.workbook_survey import Corrections
from critprint.readers.grid.workbook_xml import survey_workbook
from critprint.readers.grid.worksheet import Cell, SheetRow, Worksheet, eaten_date


def read_workbook(path: Path) -> list[Worksheet]:
    file = unpack_zip(path)
    try:
        with ZipFile(file) as archive:
            notes = survey_workbook(archive, path.name)
        file.seek(0)
        with CalamineWorkbook.from_filelike(file) as book:
            return [_sheet(book, name, notes[index]) for index, name in enumerate(book.sheet_names)]
    except (CalamineError, ParseError, LookupError, ValueError, OverflowError):
        raise damaged(path) from None
    except BaseException as error:
        # A panic in calamine's Rust is no Exception, and its class cannot be imported.
        if type(error).__name__ == "PanicException":
            raise damaged(path) from None
        raise


def _sheet(book: CalamineWorkbook, name: str, notes: Corrections) -> Worksheet:
    values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = {index: [_cell(value) for value in row] for index, row in enumerate(values)}
    for (row, column), cell in notes.cells.items():
        _put(rows.setdefault(row, []), column, cell)
    # Rows that merely belong to a tall merged row must stay empty, or they would repeat it.
    filled = {index: cells for index, cells in sorted(rows.items()) if any(cells)}
    for top, column, height in notes.merges:
        for value in filled.get(top, [])[column : column + 1]:
            for row in filter(filled.__contains__, range(top + 1, top + height)):
                _put(filled[row], column, value)
    return Worksheet(name, [SheetRow(index + 1, cells) for index, cells in filled.items()])


def _cell(value: object) -> Cell:
    match value:
        case str():
            return value.strip()
        case bool():
            return str(value).upper()
        case int() | float():
            return f"{value:.15g}"  # the digits that a spreadsheet shows: 1.0 is 1
        case _:
            return eaten_date(str(value))


def _put(cells: list[Cell], column: int, cell: Cell) -> None:
    cells.extend([""] * (column + 1 - len(cells)))
    cells[column] = cell
