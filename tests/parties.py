"""Reading creatures with the built-in tables."""

from pathlib import Path

from critprint.readers.creatures.party import read_creatures
from critprint.tables.house import Tables

TABLES = Tables()


def party_in(path, *who):
    return read_creatures([path], TABLES.weapons, TABLES.core, None, who)


def read_party_text(text, name="foes.txt"):
    Path(name).write_bytes(text.encode())
    return party_in(Path(name))
