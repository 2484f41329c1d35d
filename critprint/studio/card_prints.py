"""What the Cards screen prints: one card or panel, all that changed, and the group's own tables."""

from collections.abc import Sequence

from flask import current_app

from critprint.api.house_changes import changes_in
from critprint.api.jobs.cards import deck
from critprint.api.jobs.kit import kit
from critprint.api.jobs.proof import proof
from critprint.api.jobs.screen import screen
from critprint.api.own_tables import OwnTable
from critprint.studio import desk
from critprint.studio.house import Files, House
from critprint.studio.prints import Print
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables


def try_out_card(house: House, table: str, ref: str, files: Files) -> None:
    """Print a card as these files would have it. The picture that is asked for next reuses it."""
    made = _proof(house, table, ref, files)
    current_app.config["LAST_TRIED"] = (_proof_inputs(table, ref, files), made)


def try_out_screen(house: House, system: str, files: Files) -> None:
    """Print a system's GM screen, which shows its notes, as these files would have it."""
    with house.as_folder(files) as data:
        desk.printer().run(screen, system, data=data, panels=None)


def one_card(house: House, table: str, ref: str) -> Print:
    """Print a card alone, or the panel that holds a row."""
    files = house.files()
    tried: tuple[object, Print] | None = current_app.config.pop("LAST_TRIED", None)
    if tried:
        inputs, made = tried
        if inputs == _proof_inputs(table, ref, files):
            return made
    return _proof(house, table, ref, files)


def has_changes(house: House) -> bool:
    with house.as_folder() as data:
        return any(changes_in(Tables(SYSTEMS, data, desk.folder().encoding)))


def changes(house: House, picked: Sequence[str] = ()) -> Print:
    """Print the cards that were picked, or else the changed cards and panels of every system."""
    only = {"only": list(picked), "panels": None} if picked else {}
    with house.as_folder() as data:
        return desk.printer().run(kit, "all", changed=True, data=data, **only)


def own_table(own: OwnTable) -> Print:
    job = deck if own.table.is_deck else screen
    return desk.printer().run(job, desk.folder().path_of(own.file), table=own.option)


def _proof(house: House, table: str, ref: str, files: Files) -> Print:
    with house.as_folder(files) as data:
        return desk.printer().run(proof, table, ref, data=data)


def _proof_inputs(table: str, ref: str, files: Files) -> object:
    """All that a proof depends on. The folder's name is left out, as `files` stand for it."""
    return table, ref, files, desk.folder().settings() | {"data": None}
