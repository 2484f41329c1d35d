"""XLSX and ODS workbooks as sheets."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from critprint import limits
from critprint.errors import CritprintError, Problem
from critprint.readers.files import checked_zip, damaged, read_bytes
from critprint.readers.grid.workbook_survey import CellRun, survey
from critprint.readers.grid.worksheet import Cell, SheetRow, Worksheet, check_extent, eaten_date


def read_workbook(path: Path) -> list[Worksheet]:
    data = read_bytes(path)
    try:
        with checked_zip(data, path) as archive:
            blocks = _corrections(archive, path.name)
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            return [
                _sheet(book.get_sheet_by_name(name), [b for b in blocks if b.sheet == index])
                for index, name in enumerate(book.sheet_names)
            ]
    except BaseException as error:
        # A panic in calamine's Rust is no Exception, and its class cannot be imported.
        broken = (CalamineError, ParseError, LookupError, ValueError, OverflowError)
        if isinstance(error, broken) or type(error).__name__ == "PanicException":
            raise damaged(path) from None
        raise


def _corrections(archive: ZipFile, source: str) -> list[CellRun]:
    """The blocks that calamine would misread, once the workbook is known to be within limits."""
    what = "is past the limit on a workbook's cells and text"
    hint = "Delete stray cells far from the table, or copy the table to a new workbook."
    too_large = CritprintError(Problem(source, what, hint))
    parts = (name for name in archive.namelist() if name.endswith(".xml"))
    if sum(archive.read(name).count(b"<") for name in parts) > limits.XML_TAGS:
        raise too_large
    blocks, sizes, cells, characters = [], dict[int, tuple[int, int]](), 0, 0
    for block in survey(archive):
        check_extent(f"{source}, sheet {block.sheet + 1}", block.rows[-1], block.columns[-1])
        height, width = sizes.get(block.sheet, (0, 0))
        size = sizes[block.sheet] = max(height, block.rows.stop), max(width, block.columns.stop)
        cells += size[0] * size[1] - height * width
        characters += block.length * len(block.rows) * len(block.columns)
        if cells > limits.CELLS or characters > limits.FILE_BYTES:
            raise too_large
        if block.stand_in or block.merged_rows > 1:
            blocks.append(block)
    return blocks


def _sheet(sheet: CalamineSheet, blocks: Sequence[CellRun]) -> Worksheet:
    rows = dict(enumerate(list(map(_cell, row)) for row in sheet.to_python(skip_empty_area=False)))
    for block in blocks:
        for row in block.rows if block.stand_in else ():
            _put(rows.setdefault(row, []), block.columns, block.stand_in or "")
    # Rows that merely belong to a tall merged row must stay empty, or they would repeat it.
    filled = {index: cells for index, cells in sorted(rows.items()) if any(cells)}
    merges = [(top, left, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()]
    merges += [(b.rows[0], b.columns[0], b.rows[0] + b.merged_rows - 1) for b in blocks]
    for top, left, bottom in merges:
        for value in filled.get(top, [])[left : left + 1]:
            for row in filter(filled.__contains__, range(top + 1, min(bottom, limits.ROWS) + 1)):
                _put(filled[row], range(left, left + 1), value)
    return Worksheet(sheet.name, [SheetRow(index + 1, cells) for index, cells in filled.items()])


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


def _put(cells: list[Cell], columns: range, cell: Cell) -> None:
    cells.extend([""] * (columns.stop - len(cells)))
    cells[columns.start : columns.stop] = [cell] * len(columns)
