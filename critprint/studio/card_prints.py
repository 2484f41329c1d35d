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
    """Print a card with `files` as the house rules, to raise any error before they are saved.

    The result is kept, so that `print_card` need not print it again.
    """
    made = _proof(house, table, ref, files)
    current_app.config["LAST_TRIED"] = (_proof_inputs(table, ref, files), made)


def try_out_screen(house: House, system: str, files: Files) -> None:
    """Print a system's GM screen with `files` as the house rules, only to raise any error."""
    with house.as_folder(files) as data:
        desk.printer().run(screen, system, data=data, panels=None)


def print_card(house: House, table: str, ref: str) -> Print:
    """Print one card, or the screen's panel that holds a chart's row, for the page to show.

    What `try_out_card` last printed is reused, if nothing has changed since.
    """
    files = house.files()
    tried: tuple[object, Print] | None = current_app.config.pop("LAST_TRIED", None)
    if tried:
        inputs, made = tried
        if inputs == _proof_inputs(table, ref, files):
            return made
    return _proof(house, table, ref, files)


def has_changes(house: House) -> bool:
    """Whether the house rules differ from the built-in rules in anything."""
    with house.as_folder() as data:
        return any(changes_in(Tables(SYSTEMS, data, desk.folder().encoding)))


def print_changes(house: House, picked: Sequence[str] = ()) -> Print:
    """Print the cards that were picked, or else the changed cards and panels of every system."""
    only = {"only": list(picked), "panels": None} if picked else {}
    with house.as_folder() as data:
        return desk.printer().run(kit, "all", changed=True, data=data, **only)


def print_own_table(own: OwnTable) -> Print:
    """Print one of the group's own tables: a deck as cards, and a roll table as a screen insert."""
    job = deck if own.table.is_deck else screen
    return desk.printer().run(job, desk.folder().path_of(own.file), table=own.option)


def _proof(house: House, table: str, ref: str, files: Files) -> Print:
    """Run the job `proof`, which prints one card or panel, with `files` as the house rules."""
    with house.as_folder(files) as data:
        return desk.printer().run(proof, table, ref, data=data)


def _proof_inputs(table: str, ref: str, files: Files) -> object:
    """All that a proof depends on. The folder's name is left out, as `files` stand for it."""
    return table, ref, files, desk.folder().settings() | {"data": None}
