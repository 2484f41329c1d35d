"""The decks and roll tables that a group keeps in a folder, among its other files."""

import warnings
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from critprint.errors import CritprintError, CritprintWarning, Problem
from critprint.model.table import Table
from critprint.readers.source import Source
from critprint.readers.tables import read_tables

_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
_TEXTS = (".txt", ".md", ".markdown", ".html", ".htm", ".xhtml", ".json", ".db")
_HIDDEN = (".", "~$")  # office programs start the names of their lock files so


class OwnTable(NamedTuple):
    """A deck or a roll table in one of the group's files."""

    file: str  # its name in the folder
    table: Table
    option: str | None  # the value of a job's `table`, which a file of several tables needs


class _Reading(NamedTuple):
    """What one file held: its tables, or else what is wrong with them."""

    tables: tuple[OwnTable, ...] = ()
    problems: tuple[Problem, ...] = ()


def own_tables(folder: Path, encoding: str | None = None) -> list[OwnTable]:
    """The tables of the files that lie directly in a folder, in the order of the files' names."""
    return [table for reading in _readings(folder, encoding) for table in reading.tables]


def own_table_problems(folder: Path, encoding: str | None = None) -> list[Problem]:
    """The mistakes that keep a file of tables out of `own_tables`, such as a gap in its rolls."""
    return [problem for reading in _readings(folder, encoding) for problem in reading.problems]


def _readings(folder: Path, encoding: str | None) -> list[_Reading]:
    readings = []
    for path in sorted(folder.iterdir(), key=lambda path: path.name.casefold()):
        may_hold_tables = path.suffix.lower() in (*_SHEETS, *_TEXTS)
        if may_hold_tables and not path.name.startswith(_HIDDEN) and path.is_file():
            status = path.stat()
            readings.append(_read_file(path, encoding, (status.st_mtime_ns, status.st_size)))
    return readings


@lru_cache(maxsize=256)
def _read_file(path: Path, encoding: str | None, version: tuple[int, int]) -> _Reading:
    """Read a file once for each `version` of it. Its warnings wait until a job prints it."""
    source = Source(path, encoding)
    with warnings.catch_warnings(action="ignore", category=CritprintWarning):
        if not _holds_tables(source):
            return _Reading()
        try:
            tables = read_tables(source)
        except CritprintError as error:
            return _Reading(problems=error.problems)
    has_several = len(tables) > 1
    found = [OwnTable(path.name, table, table.name if has_several else None) for table in tables]
    return _Reading(tuple(found))


def _holds_tables(source: Source) -> bool:
    """Whether a file holds tables. A mere numbered list is none, as any note may have one."""
    try:
        if source.kind != "tables":
            return False
        is_prose = not (source.is_spreadsheet or source.is_json)
        return not is_prose or any(table.is_sure for table in source.tables)
    except CritprintError:
        return False
