"""A file of unknown kind: a deck, a roll table, or creatures."""

import re
from collections.abc import Sequence
from pathlib import Path

from critprint.errors import CritprintError, Problem
from critprint.model.cards import Deck
from critprint.model.roll_table import RollTable
from critprint.readers.creatures.columns import PARTY
from critprint.readers.deck import deck_from
from critprint.readers.files import read_text
from critprint.readers.grid.spreadsheet import TABLE_SUFFIXES, find_table, read_sheets, text_sheets
from critprint.readers.grid.worksheet import Worksheet
from critprint.readers.layouts import DECK, LAYOUTS, ROLL_TABLE, layout_of
from critprint.readers.roll_tables.foundry import read_foundry_table
from critprint.readers.roll_tables.sheets import table_from

_ONLY_CREATURES = (".por", ".xml", ".html", ".htm", ".xhtml")
_STAT_BLOCK = re.compile(
    r"^[^\w|\n]{0,9}(?:melee|ranged)\b[^\t\n]{0,200}?[+–−-]\d|^```statblock", re.I | re.M
)
_HEADERS_HINT = (
    "A roll table needs a column of rolls, headed like d100 or Roll, and one of results. "
    "A deck needs the columns title and text, or one for each damage type."
)


def read_deck_or_table(path: Path, encoding: str | None) -> Deck | RollTable:
    if path.suffix.lower() == ".json":
        return read_foundry_table(path, encoding)
    return _deck_or_table(read_sheets(path, encoding, *LAYOUTS), path)


def read_unless_creatures(path: Path, encoding: str | None) -> Deck | RollTable | None:
    """None for a file that is meant as creatures, which their own reader then takes."""
    suffix = path.suffix.lower()
    if suffix == ".json":
        return read_foundry_table(path, encoding)
    if suffix in _ONLY_CREATURES:
        return None
    if suffix in TABLE_SUFFIXES:
        sheets = read_sheets(path, encoding, *LAYOUTS)
        if not (layout := layout_of(sheets)):
            what = "no row names the columns of a party, a deck or a roll table"
            raise CritprintError(Problem(path.name, what, f"{PARTY.hint} {_HEADERS_HINT}"))
        return None if layout is PARTY else _deck_or_table(sheets, path)
    text = read_text(path, encoding)
    # Notes that hold stat blocks may hold a table too. Only a whole deck header outweighs them.
    layouts = (DECK,) if _STAT_BLOCK.search(text) else LAYOUTS
    sheets = text_sheets(text, path, *layouts)
    layout = layout_of(sheets)
    return _deck_or_table(sheets, path) if layout in layouts and layout is not PARTY else None


def _deck_or_table(sheets: Sequence[Worksheet], path: Path) -> Deck | RollTable:
    layout = layout_of(sheets)
    if layout is None or layout is PARTY:
        what = "looks like a party, not" if layout else "no row names the columns of"
        raise CritprintError(Problem(path.name, f"{what} a deck or a roll table", _HEADERS_HINT))
    records = find_table(sheets, layout, path.name)
    return table_from(records, path) if layout is ROLL_TABLE else deck_from(records, path)
