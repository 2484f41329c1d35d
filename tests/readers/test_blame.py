"""A damaged file gets a clear message, and a fault of the program's is never put down to a file."""

from datetime import timedelta

import pytest
from python_calamine import MergedCellsNotSupported
from sheets import edit_zip, problems_of, write_table, write_text, write_zip

from critprint.readers.creatures.hero_lab import portfolio_profiles
from critprint.readers.creatures.notes import _yaml_block
from critprint.readers.grid.workbook import read_workbook
from critprint.readers.markup import html_outline, markdown_parts

ROWS = [["name", "attack"], ["Ada", 7]]
SHEET = "xl/worksheets/sheet1.xml"
NO_NUMBER = b'table:number-rows-repeated="x"'


def failing_with(error):
    def fail(*arguments, **options):
        raise error

    return fail


@pytest.mark.parametrize(
    ("name", "member", "old", "new"),
    [
        ("a.xlsx", SHEET, b"</sheetData>", b""),
        ("a.xlsx", SHEET, b'<row r="2"', b'<row r="two"'),
        ("a.xlsx", SHEET, b'r="B2"', b'r="B"'),
        ("a.xlsx", SHEET, b"<v>7</v>", b"<v>seven</v>"),
        ("a.xlsx", "xl/workbook.xml", b"rId1", b"rId9"),
        ("a.xlsx", "xl/_rels/workbook.xml.rels", b"sheet1.xml", b"gone.xml"),
        ("a.ods", "content.xml", b"UTF-8", b"klingon"),
        ("a.ods", "content.xml", b"<table:table-row", b"<table:table-row " + NO_NUMBER),
        ("a.ods", "content.xml", b'office:value="7"', b'office:value="seven"'),
        ("a.ods", "mimetype", b"spreadsheet", b"text"),
    ],
)
def test_a_damaged_workbook_is_called_damaged(tmp_path, name, member, old, new):
    path = edit_zip(write_table(tmp_path / name, ROWS), member, old, new)
    [problem] = problems_of(read_workbook, path)
    assert problem.where == name
    assert problem.what.startswith("is damaged")


def test_an_impossible_duration_is_called_damaged(tmp_path):
    path = write_table(tmp_path / "a.xlsx", [[timedelta(days=7)]])
    [problem] = problems_of(read_workbook, edit_zip(path, SHEET, b"<v>7<", b"<v>99999999999<"))
    assert problem.what.startswith("is damaged")


def test_a_damaged_portfolio_is_called_damaged(tmp_path):
    [problem] = problems_of(portfolio_profiles, write_text(tmp_path / "a.por", "PK and no more"))
    assert problem.what.startswith("is damaged")


def test_a_page_nested_too_deeply_is_refused():
    [problem] = problems_of(html_outline, "<div>" * 5_000 + "deep", "a.html")
    assert problem.what == "has markup that cannot be read"


@pytest.mark.parametrize(
    "text",
    ['{"name": "Ada"', "{a: " * 5_000, r'{a: "\U99999999"}', r'{a: "\U00110000"}'],
    ids=["unclosed", "deep", "huge escape", "bad escape"],
)
def test_a_broken_statblock_is_refused(text):
    [problem] = problems_of(_yaml_block, text, "a.md", range(1, 2))
    assert problem.what == "the statblock is not valid YAML"


@pytest.mark.parametrize("name", ["a.xlsx", "a.ods"])
@pytest.mark.parametrize(
    ("function", "error"),
    [
        ("_cell", ValueError),
        ("check_extent", KeyError),
        ("CalamineWorkbook.from_filelike", TypeError),
        ("CalamineWorkbook.from_filelike", MergedCellsNotSupported),
    ],
)
def test_our_fault_is_not_blamed_on_a_workbook(tmp_path, monkeypatch, name, function, error):
    monkeypatch.setattr(f"critprint.readers.grid.workbook.{function}", failing_with(error))
    with pytest.raises(error):
        read_workbook(write_table(tmp_path / name, ROWS))


def test_our_fault_is_not_blamed_on_a_portfolio(tmp_path, monkeypatch):
    path = write_zip(tmp_path / "a.por", {"statblocks_xml/1_Ada.xml": "<document/>"})
    sort_key = "critprint.readers.creatures.hero_lab._natural_order"
    monkeypatch.setattr(sort_key, failing_with(ValueError))
    with pytest.raises(ValueError):
        portfolio_profiles(path)


@pytest.mark.parametrize(
    ("function", "read"),
    [
        ("critprint.readers.markup._as_typed", lambda: html_outline("<p>Ada", "a.html")),
        ("critprint.readers.markup._markdown_parser", lambda: markdown_parts("Ada", "a.md")),
        ("yaml.dump", lambda: _yaml_block('{"name": "Ada"}', "a.md", range(1, 2))),
    ],
    ids=["html", "markdown", "yaml"],
)
def test_our_fault_is_not_blamed_on_a_note(monkeypatch, function, read):
    monkeypatch.setattr(function, failing_with(TypeError))
    with pytest.raises(TypeError):
        read()
