"""Reading creatures with the built-in tables."""

from pathlib import Path

from critprint.readers.creatures.party import read_party
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

TABLES = Tables(SYSTEMS)


def party_in(path, *who):
    return read_party([path], TABLES.weapons, TABLES.core, None, who)


def read_party_text(text, name="foes.txt"):
    Path(name).write_bytes(text.encode())
    return party_in(Path(name))
