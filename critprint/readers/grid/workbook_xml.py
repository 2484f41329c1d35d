"""Where XLSX and ODS keep what a survey needs: the place, length and formula of each cell."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from critprint.readers.grid.workbook_survey import Corrections, Survey
from critprint.readers.grid.worksheet import Cell, Flaw, divided, formula_error

_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]+)")
_BONUSES = re.compile(r"(?:of:)?=?([+-]?\d+(?:/[+-]?\d+)+)")
_UNSAVED = Flaw("holds a formula with no saved result", "Open it in a spreadsheet and save it.")

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def survey_workbook(archive: ZipFile, source: str) -> defaultdict[int, Corrections]:
    survey = Survey(archive, source)
    if "xl/workbook.xml" in archive.namelist():
        _survey_xlsx(survey)
    else:
        _survey_ods(survey)
    return survey.sheets


def _formula_flaw(formula: str, has_result: bool) -> Flaw | None:
    # Only the formula shows that a harmless-looking 2 was typed as +10/+5.
    if bonuses := _BONUSES.fullmatch(formula):
        return divided(bonuses[1])
    return _UNSAVED if formula and not has_result else None


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _survey_xlsx(survey: Survey) -> None:
    lengths = [
        _length(string)
        for member in survey.archive.namelist()
        if member.lower() == "xl/sharedstrings.xml"
        for string in survey.elements(member, "si")
    ]
    for sheet, member in enumerate(_sheet_members(survey)):
        survey.count_rows(member, b"</c></row>")
        row = -1
        for element in survey.elements(member, "row", "mergeCell"):
            if element.tag == "row":
                row = int(element.get("r", row + 2)) - 1
                _xlsx_row(survey, sheet, row, element, lengths)
            else:
                corners = element.attrib["ref"].split(":")
                (top, column), (bottom, _) = _place(corners[0]), _place(corners[-1])
                survey.merge(sheet, top, column, bottom - top + 1)


def _sheet_members(survey: Survey) -> list[str]:
    links = survey.elements("xl/_rels/workbook.xml.rels", "Relationship")
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    return [
        "xl/" + targets[value].removeprefix("/").removeprefix("xl/")
        for sheet in survey.elements("xl/workbook.xml", "sheet")
        for name, value in sheet.items()
        if name.endswith("}id")
    ]


def _xlsx_row(survey: Survey, sheet: int, row: int, cells: Element, lengths: list[int]) -> None:
    column = -1
    for cell in cells:
        reference, kind, value = cell.get("r"), cell.get("t"), cell.findtext("v", "")
        row, column = _place(reference) if reference else (row, column + 1)
        if len(cell):
            length = lengths[int(value)] if kind == "s" and value else _length(cell)
            flaw = _formula_flaw(cell.findtext("f", ""), bool(value) or kind == "str")
            flaw = formula_error(value) if kind == "e" else flaw
            survey.fill(sheet, range(row, row + 1), range(column, column + 1), length, flaw)


def _place(reference: str) -> tuple[int, int]:
    """'B3' is row 2, column 1."""
    letters, digits = _REFERENCE.findall(reference.upper())[0]
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(digits) - 1, column - 1


def _survey_ods(survey: Survey) -> None:
    survey.count_rows("content.xml", b"</table:table-row>")
    sheet, rows = 0, range(0)
    for element in survey.elements("content.xml", "table-row", "table"):
        if element.tag == "table":
            sheet, rows = sheet + 1, range(0)
            continue
        rows = range(rows.stop, rows.stop + _count(element, f"{_TABLE}number-rows-repeated"))
        columns = range(0)
        for cell in element:
            repeats = _count(cell, f"{_TABLE}number-columns-repeated")
            columns = range(columns.stop, columns.stop + repeats)
            _ods_cell(survey, sheet, rows, columns, cell)


def _ods_cell(survey: Survey, sheet: int, rows: range, columns: range, cell: Element) -> None:
    stand_in = _ods_stand_in(cell)
    if stand_in or f"{_OFFICE}value-type" in cell.attrib:
        spaces = sum(_count(run, f"{_TEXT}c") for run in cell.iter("s"))
        length = _length(cell) + spaces + len(cell.get(f"{_OFFICE}string-value", ""))
        survey.fill(sheet, rows, columns, length, stand_in)
        survey.merge(sheet, rows[0], columns[0], _count(cell, f"{_TABLE}number-rows-spanned"))


def _ods_stand_in(cell: Element) -> Cell | None:
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in cell.findall("p")).strip()
    if cell.get(f"{_CALC}value-type") == "error":
        return formula_error(shown)
    typed = f"{_OFFICE}value-type" in cell.attrib
    flaw = _formula_flaw(cell.get(f"{_TABLE}formula", ""), typed or cell.find("p") is not None)
    return flaw or (None if typed else shown)  # calamine drops the text of a cell with no type


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get(attribute, 1)), 1)
