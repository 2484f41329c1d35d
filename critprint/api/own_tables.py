"""The decks and roll tables that a group keeps in a folder, among its other files."""

import warnings
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from critprint.errors import CritprintError, CritprintWarning, Problem
from critprint.model.table import Table
from critprint.readers.foundry import foundry_exports
from critprint.readers.source import TABLE_SUFFIXES, Source
from critprint.readers.tables import read_tables

_HIDDEN = (".", "~$")  # office programs start the names of their lock files so


class OwnTable(NamedTuple):
    """A deck or a roll table in one of the group's files."""

    file: str  # its name in the folder
    table: Table
    option: str | None  # the value of a job's `table`, which a file of several tables needs


class _Reading(NamedTuple):
    """What one file held: its tables, or else their first mistake, or neither."""

    tables: tuple[OwnTable, ...] = ()
    problem: Problem | None = None


def own_tables(folder: Path, encoding: str | None = None) -> list[OwnTable]:
    """The tables of the files that lie directly in a folder, in the order of the files' names.

    A file that has a mistake in any of its tables is left out whole.
    """
    return [table for reading in _readings(folder, encoding) for table in reading.tables]


def own_table_problems(folder: Path, encoding: str | None = None) -> list[Problem]:
    """The first mistake of each file that `own_tables` cannot list, such as a gap in its rolls.

    Only files that surely hold a table count. A sheet of sessions 1, 2 and 4 has no gap.
    """
    return [reading.problem for reading in _readings(folder, encoding) if reading.problem]


def _readings(folder: Path, encoding: str | None) -> list[_Reading]:
    """What each sheet or text file directly in a folder holds. Hidden files are passed over."""
    readings = []
    for path in sorted(folder.iterdir(), key=lambda path: path.name.casefold()):
        may_hold_tables = path.suffix.lower() in TABLE_SUFFIXES
        if may_hold_tables and not path.name.startswith(_HIDDEN) and path.is_file():
            status = path.stat()
            readings.append(_read_file(path, encoding, (status.st_mtime_ns, status.st_size)))
    return readings


@lru_cache(maxsize=256)
def _read_file(path: Path, encoding: str | None, version: tuple[int, int]) -> _Reading:
    """Read a file's tables, without the warnings, which wait until a job prints it.

    `version` is the file's time and size. It serves only to have a changed file read again.
    """
    source = Source(path, encoding)
    with warnings.catch_warnings(action="ignore", category=CritprintWarning):
        if not _is_worth_reading(source):
            return _Reading()
        try:
            tables = read_tables(source)
        except CritprintError as error:
            return _Reading(problem=error.problems[0] if _surely_holds_tables(source) else None)
    has_several = len(tables) > 1
    found = [OwnTable(path.name, table, table.name if has_several else None) for table in tables]
    return _Reading(tuple(found))


def _is_worth_reading(source: Source) -> bool:
    """Whether a file may hold tables. A note must surely do so, as any may have a numbered list."""
    try:
        if source.kind != "tables":
            return False
    except CritprintError:
        return False
    return source.is_spreadsheet or _surely_holds_tables(source)


def _surely_holds_tables(source: Source) -> bool:
    """Whether a file has the header of a deck or a roll table, or is an export from Foundry."""
    try:
        if source.is_json:
            return bool(foundry_exports(source.text, source.path.name))
        return any(table.is_sure for table in source.tables)
    except CritprintError:
        return False
