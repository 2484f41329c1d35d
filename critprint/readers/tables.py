"""The decks and roll tables of a group's file: all of them, or one by its name."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from critprint.errors import (
    CritprintError,
    OptionError,
    Problem,
    option,
    quote,
    refuse,
)
from critprint.model.table import Table
from critprint.readers.deck import deck_from
from critprint.readers.foundry import foundry_exports, foundry_table
from critprint.readers.grid.records import records_in, warn_of_unread
from critprint.readers.layouts import ROLL_TABLE, TABLE_HEADERS
from critprint.readers.names import Choices, is_same
from critprint.readers.roll_table import table_from
from critprint.readers.source import Source
from critprint.readers.tables_in_sheets import FoundTable

_Reader = Callable[[str, str], Table]  # given the table's name, and what messages call it


def read_tables(source: Source, name: str | None = None) -> list[Table]:
    """Every table of the file, or just the one named. The mistakes of all are reported together."""
    readers = _readers_by_name(source)
    names = [_picked_name(name, readers, source)] if name else list(readers)
    tables = []
    problems: list[Problem] = []
    for table_name in names:
        try:
            tables.append(_read_named(table_name, readers, source))
        except CritprintError as error:
            problems += error.problems
    refuse(problems)
    return tables


def read_table(source: Source, name: str | None = None, *, only_deck: bool = False) -> Table:
    """The one deck or roll table of a file. If the file has several, `name` must pick it.

    With `only_deck`, roll tables are passed over.
    """
    readers = _readers_by_name(source, only_deck)
    return _read_named(_picked_name(name, readers, source), readers, source)


def _readers_by_name(source: Source, only_deck: bool = False) -> dict[str, _Reader]:
    """For each table of a file, by its name, a function that will read it.

    A table that is not asked for is never read, so its mistakes stop nothing. A file with no table
    is refused, and whatever stands outside the tables gets a warning.
    """
    if source.is_json and source.kind == "tables" and not only_deck:
        exports = foundry_exports(source.text, source.path.name)
        names = _distinct_names(export.table_name for export in exports)
        return dict(zip(names, (partial(foundry_table, export) for export in exports), strict=True))
    wanted_tables = [
        table for table in source.tables if not (only_deck and table.layout is ROLL_TABLE)
    ]
    if not wanted_tables:
        hint = TABLE_HEADERS if source.kind == "notes" else ""
        raise source.wrong_kind("deck" if only_deck else "deck or roll table", hint)
    used_sheet_ids = {id(origin) for table in source.tables for origin in table.origins}
    warn_of_unread(
        [sheet for sheet in source.sheets if id(sheet) not in used_sheet_ids], source.path.name
    )
    _warn_of_text_outside_tables(source)
    names = _distinct_names(table.name for table in wanted_tables)
    return dict(
        zip(
            names,
            (partial(_read_deck_or_roll_table, table, source) for table in wanted_tables),
            strict=True,
        )
    )


def _warn_of_text_outside_tables(source: Source) -> None:
    """Warn of the creatures' names, rows and notes that stand outside the tables of a text."""
    if source.is_spreadsheet:
        return
    from critprint.readers.stray_lines import warn_of_stray_lines  # late, as a sheet needs none

    # A lone table is called after its file, so the line above it is not used as its name.
    names = [table.name for table in source.tables] if len(source.tables) > 1 else []
    rows = [row for table in source.tables for row in table.sheet.lines]
    warn_of_stray_lines(source, [*names, *(str(cell) for row in rows for cell in row.cells)])


def _read_named(name: str, readers: dict[str, _Reader], source: Source) -> Table:
    """Read one table. A lone table is called after its file, unless Foundry has named it."""
    if len(readers) == 1:
        is_named = source.is_json and name != "Table 1"
        return readers[name](name if is_named else source.path.stem, source.path.name)
    return readers[name](name, f"{source.path.name}, {quote(name)}")


def _read_deck_or_roll_table(table: FoundTable, source: Source, name: str, where: str) -> Table:
    records = records_in([table.sheet], table.layout, where)
    if table.layout is ROLL_TABLE:
        return table_from(records, name, table.sheet.name, where)
    return deck_from(records, name, source.path.parent, where)


def _distinct_names(names: Iterable[str]) -> list[str]:
    """The names made distinct by numbers: Loot, Loot 2. Empty ones become Table 1, Table 2."""
    distinct: list[str] = []
    uses = Counter[str]()
    for number, typed in enumerate(names, start=1):
        name = stem = " ".join(typed.split()) or f"Table {number}"
        while uses[name.casefold()]:
            uses[stem.casefold()] += 1
            name = f"{stem} {uses[stem.casefold()]}"
        uses[name.casefold()] += 1
        distinct.append(name)
    return distinct


def _picked_name(typed: str | None, readers: dict[str, _Reader], source: Source) -> str:
    """The name of the table that the user means by `typed`, or an OptionError that lists them.

    A lone table needs no name, and may also be asked for by the name of its file.
    """
    names = Choices((name, name, "") for name in readers)
    file = source.path.name
    if len(readers) == 1 and (not typed or is_same(typed, source.path.stem)):
        return next(iter(readers))
    if not typed:
        what = f"{file} holds {len(readers)} tables. Pick one with {option('table', 'NAME')}"
        raise OptionError("table", f"{what}: {names.listing()}.")
    return names.pick(typed, f"table in {file}", "table")
