"""A party from any of the files that a group already has."""

from pathlib import Path

from msgspec.structs import replace

from critprint.model.attack import Creature
from critprint.model.weapons import Weapons
from critprint.readers.creatures.columns import PARTY
from critprint.readers.creatures.rows import read_party_table
from critprint.readers.creatures.search import find_attack
from critprint.readers.creatures.statblocks import read_stat_blocks
from critprint.readers.deck import DECK
from critprint.readers.files import open_zip, read_text
from critprint.readers.grid.delimited import split_text
from critprint.readers.grid.spreadsheet import TABLE_SUFFIXES, find_table, read_sheets

__all__ = ["find_attack", "read_party"]


def read_party(path: Path, weapons: Weapons, encoding: str | None) -> list[Creature]:
    suffix = path.suffix.lower()
    if suffix == ".por":
        return _classified(_read_portfolio(path), weapons)
    if suffix in TABLE_SUFFIXES:
        sheets = read_sheets(path, encoding, PARTY, DECK)
    else:
        text = read_text(path, encoding)
        # Excel saves "Unicode Text" as .txt, so only the content tells a table from stat blocks.
        if not (sheets := split_text(text, path.name, PARTY, DECK)):
            return _classified(read_stat_blocks(text, path.name), weapons)
    return read_party_table(find_table(sheets, PARTY, path.name, DECK), weapons)


def _read_portfolio(path: Path) -> list[Creature]:
    from critprint.readers.creatures.portfolio import (
        read_portfolio,  # late, as it needs zip and XML
    )

    with open_zip(path) as archive:
        return read_portfolio(archive, path.name)


def _classified(party: list[Creature], weapons: Weapons) -> list[Creature]:
    return [replace(each, attacks=tuple(map(weapons.classify, each.attacks))) for each in party]
