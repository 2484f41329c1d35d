"""XLSX and ODS workbooks as sheets.

Calamine reads the values. It hides formulas and their errors, misses merges in ODS, and takes
memory for every empty cell before a stray one. So the workbook's own XML is surveyed first.
"""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from critprint import limits
from critprint.errors import CritprintError, Problem
from critprint.readers.files import checked_zip, parsing_archive, read_bytes
from critprint.readers.grid.worksheet import (
    Cell,
    Flaw,
    SheetRow,
    Worksheet,
    check_extent,
    eaten_date,
    formula_error,
    fraction_flaw,
)
from critprint.readers.notation.figures import are_iteratives

_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]+)")
# A formula that was meant as attack bonuses: '=+10/+5', or 'of:=+10/+5' in ODS.
_BONUSES = re.compile(r"(?:of:)?=?([+-]?\d{1,9}(?:/[+-]?\d{1,9})+)")
_UNSAVED = Flaw("holds a formula with no saved result", "Open it in a spreadsheet and save it.")

# Calamine's errors are matched by exact name: CalamineError is also the base of those that mean a
# wrong call, and the class for a panic in its Rust cannot be imported.
_CALAMINE_PARSE_FAILURES = (
    "CalamineError",
    "OverflowError",  # a duration too long for Python
    "PanicException",
    "PasswordError",
    "WorksheetNotFound",
    "XmlError",
    "ZipError",
)

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


class _MalformedError(Exception):
    """The workbook breaks the rules of its format."""


class _CalamineReading(NamedTuple):
    """One sheet as calamine reads it. A merged range is its first and last (row, column)."""

    name: str
    values: Sequence[Sequence[object]]
    merged_ranges: Sequence[tuple[tuple[int, int], tuple[int, int]]]


class _CellRun(NamedTuple):
    """A filled cell, or a rectangle of like ones. Everything counts from 0."""

    sheet: int
    rows: range
    columns: range
    stand_in: Cell | None  # where calamine's reading would be wrong
    merged_rows: int = 1


def read_workbook(path: Path) -> list[Worksheet]:
    """Every sheet of an XLSX or ODS file, with its cells as text.

    A spoiled cell, such as a date or a formula error, is a Flaw. A damaged or oversized file is
    refused.
    """
    data = read_bytes(path)
    with checked_zip(data, path) as archive, parsing_archive(path, _MalformedError):
        is_xlsx = "xl/workbook.xml" in archive.namelist()
        runs = _runs_to_correct(_xlsx_cells(archive) if is_xlsx else _ods_cells(archive), path.name)
        return [
            _corrected_sheet(reading, [run for run in runs if run.sheet == index])
            for index, reading in enumerate(_read_with_calamine(data, is_xlsx))
        ]


def _read_with_calamine(data: bytes, is_xlsx: bool) -> list[_CalamineReading]:
    """The name, values and merged ranges of every sheet. A bad file is a _MalformedError.

    Calamine finds merged cells only when asked, and refuses to be asked about ODS.
    """
    readings = []
    try:
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=is_xlsx)
                values = sheet.to_python(skip_empty_area=False)
                merged_ranges = sheet.merged_cell_ranges if is_xlsx else []
                readings.append(_CalamineReading(name, values, merged_ranges))
    except BaseException as error:  # a panic is no Exception
        if type(error).__name__ in _CALAMINE_PARSE_FAILURES:
            raise _MalformedError from error
        raise
    return readings


def _runs_to_correct(all_runs: Iterator[_CellRun], file_name: str) -> list[_CellRun]:
    """The runs of cells that calamine would misread, or that are merged over several rows.

    On the way, it refuses a workbook that is past the limits on rows, columns or cells.
    """
    runs = []
    sizes: dict[int, tuple[int, int]] = {}  # the height and width of each sheet so far
    cell_count = 0
    for run in all_runs:
        check_extent(f"{file_name}, sheet {run.sheet + 1}", run.rows[-1], run.columns[-1])
        height, width = sizes.get(run.sheet, (0, 0))
        new_height = max(height, run.rows.stop)
        new_width = max(width, run.columns.stop)
        sizes[run.sheet] = new_height, new_width
        cell_count += new_height * new_width - height * width
        if cell_count > limits.CELLS:
            what = f"is past the limit of {limits.CELLS:,} cells"
            hint = "Delete stray cells far from the table, or copy the table to a new workbook."
            raise CritprintError(Problem(file_name, what, hint))
        if run.stand_in or run.merged_rows > 1:
            runs.append(run)
    return runs


def _corrected_sheet(sheet: _CalamineReading, runs: Sequence[_CellRun]) -> Worksheet:
    """A sheet as calamine read it, with the misread cells mended and merged cells filled down."""
    rows = {index: list(map(_cell, values)) for index, values in enumerate(sheet.values)}
    for run in runs:
        if run.stand_in:
            for row in run.rows:
                _fill_columns(rows.setdefault(row, []), run.columns, run.stand_in)
    # Rows that merely belong to a tall merged row must stay empty, or they would repeat it.
    filled = {index: cells for index, cells in sorted(rows.items()) if any(cells)}
    merges = [(top, left, bottom) for (top, left), (bottom, _) in sheet.merged_ranges]
    merges += [(run.rows[0], run.columns[0], run.rows[0] + run.merged_rows - 1) for run in runs]
    for top, left, bottom in merges:
        top_cells = filled.get(top, [])
        if not 0 <= left < len(top_cells):
            continue
        for row in range(top + 1, min(bottom, limits.ROWS) + 1):
            if row in filled:
                _fill_columns(filled[row], range(left, left + 1), top_cells[left])
    return Worksheet(sheet.name, [SheetRow(index + 1, cells) for index, cells in filled.items()])


def _cell(value: object) -> Cell:
    """A value from calamine as a cell's text. A date or a time becomes a Flaw."""
    match value:
        case str():
            return value.strip()
        case bool():
            return str(value).upper()
        case int() | float():
            return f"{value:.15g}"  # the digits that a spreadsheet shows: 1.0 is 1
        case _:
            return eaten_date(str(value))


def _fill_columns(cells: list[Cell], columns: range, cell: Cell) -> None:
    """Put a cell in some columns of a row, and lengthen the row if it is too short."""
    cells.extend([""] * (columns.stop - len(cells)))
    cells[columns.start : columns.stop] = [cell] * len(columns)


def _xlsx_sheet_members(archive: ZipFile) -> list[str]:
    """The name in the archive of each sheet's XML, in the order of the sheets."""
    targets = {
        link.get("Id"): re.sub("^/?(xl/)?", "xl/", link.get("Target", ""))
        for link in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    members = []
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        link_id = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        if link_id not in targets:
            raise _MalformedError(f"no link to the sheet {sheet.get('name')}")
        members.append(targets[link_id])
    return members


def _xlsx_cells(archive: ZipFile) -> Iterator[_CellRun]:
    """Where each filled cell of an XLSX stands, with a stand-in if calamine would misread it."""
    for sheet, member in enumerate(_xlsx_sheet_members(archive)):
        row = -1
        for element in _elements(archive, member, "row"):
            # A row or a cell that does not state its place follows the one before it.
            row = _integer(element.attrib["r"]) - 1 if "r" in element.attrib else row + 1
            column = -1
            for cell in element:
                row, column = (
                    _row_and_column(cell.attrib["r"]) if cell.get("r") else (row, column + 1)
                )
                if len(cell) > 0:  # it holds a value or a formula
                    cell_type = cell.get("t")
                    value = cell.findtext("v", "")
                    stand_in = _formula_stand_in(
                        cell.findtext("f", ""), bool(value) or cell_type == "str"
                    )
                    stand_in = formula_error(value) if cell_type == "e" else stand_in
                    yield _CellRun(sheet, range(row, row + 1), range(column, column + 1), stand_in)


def _row_and_column(reference: str) -> tuple[int, int]:
    """The row and column of a reference, from 0: 'B3' is row 2, column 1."""
    match = _REFERENCE.search(reference.upper())
    if not match:
        raise _MalformedError(f"{reference} names no cell")
    letters, digits = match.groups()
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return _integer(digits) - 1, column - 1


def _integer(attribute: str | int) -> int:
    """The number in an XML attribute. Anything else means that the workbook is malformed."""
    try:
        return int(attribute)
    except ValueError as error:
        raise _MalformedError from error


def _ods_cells(archive: ZipFile) -> Iterator[_CellRun]:
    """Where each run of filled cells of an ODS stands, with a stand-in if calamine misreads it."""
    sheet, rows = 0, range(0)
    for element in _elements(archive, "content.xml", "table-row", "table"):
        if element.tag == "table":
            sheet, rows = sheet + 1, range(0)
            continue
        rows, columns = _covered_range(rows, element, "rows"), range(0)
        for cell in element:
            columns = _covered_range(columns, cell, "columns")
            if (stand_in := _ods_stand_in(cell)) or f"{_OFFICE}value-type" in cell.attrib:
                merged_rows = _integer(cell.get(f"{_TABLE}number-rows-spanned", 1))
                yield _CellRun(sheet, rows, columns, stand_in, merged_rows)


def _covered_range(previous: range, element: Element, axis: str) -> range:
    """The rows or columns that an element of ODS covers, given those of the element before it."""
    repeats = _integer(element.get(f"{_TABLE}number-{axis}-repeated", 1))
    return range(previous.stop, previous.stop + max(repeats, 1))


def _ods_stand_in(cell: Element) -> Cell | None:
    """What to take in place of calamine's reading of a cell, or None if that is right."""
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in cell.findall("p")).strip()
    if cell.get(f"{_CALC}value-type") == "error":
        return formula_error(shown)
    has_type = f"{_OFFICE}value-type" in cell.attrib
    flaw = _formula_stand_in(
        cell.get(f"{_TABLE}formula", ""), has_type or cell.find("p") is not None
    )
    return flaw or (None if has_type else shown)  # calamine drops the text of a cell with no type


def _formula_stand_in(formula: str, has_result: bool) -> Cell | None:
    """What to take in place of a formula's result, or None if the result will do.

    '=+10/+5' gives the attack bonuses that were typed. Another division of whole numbers, or a
    formula with no saved result, gives a Flaw.
    """
    # Only the formula shows that a harmless-looking 2 was typed as +10/+5.
    if bonuses := _BONUSES.fullmatch(formula):
        typed = bonuses[1]
        is_full_attack = "/+" in typed or are_iteratives(tuple(map(int, typed.split("/"))))
        return typed if is_full_attack else fraction_flaw(typed)
    return _UNSAVED if formula and not has_result else None


def _elements(archive: ZipFile, member: str, *tags: str) -> Iterator[Element]:
    """Each XML element with one of those tags in a file of the archive, without its namespace.

    It is emptied once the next is asked for, to keep memory flat.
    """
    for element in _parse_xml(archive, member):
        element.tag = element.tag.rpartition("}")[2]  # namespaces differ between writers
        if element.tag in tags:
            yield element
            element.clear()


def _parse_xml(archive: ZipFile, member: str) -> Iterator[Element]:
    """Every XML element of a file in the archive, each as it closes, so children come first."""
    try:
        with archive.open(member) as xml:
            for _, element in iterparse(xml):
                yield element
    except (ParseError, LookupError, ValueError) as error:  # also no such member or encoding
        raise _MalformedError from error
