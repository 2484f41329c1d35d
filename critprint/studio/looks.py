"""A fight's own theme and orientation, which leave the kit and the other fights as they are."""

import tomlkit

from critprint.api.options import every_option
from critprint.readers.files import read_toml_text
from critprint.studio.folder import Folder
from critprint.tables.toml_file import parse_toml

LOOKS_FILE = "fights/.looks.toml"
LOOK_SETTINGS = ("theme", "orientation")

Looks = dict[str, dict[str, str]]  # the settings of each fight, by the name of its file


def look_of(folder: Folder, fight: str) -> dict[str, str]:
    """The theme and orientation that are set for this fight's file alone, as a job's options."""
    return _read_looks(folder).get(fight, {})


def set_look(folder: Folder, fight: str, setting: str, value: str) -> None:
    """Store one fight's theme or orientation. An empty value goes back to the group's setting."""
    every_option()[setting].value_of(value or None)  # refuses a bad value
    looks = _read_looks(folder)
    looks.setdefault(fight, {})[setting] = value
    if not value:
        del looks[fight][setting]
    _write_looks(folder, looks)


def move_look(folder: Folder, fight: str, new_name: str | None) -> None:
    """Keep a fight's theme and orientation under its file's new name, or drop them for None."""
    looks = _read_looks(folder)
    if fight in looks:
        look = looks.pop(fight)
        if new_name:
            looks[new_name] = look
        _write_looks(folder, looks)


def _read_looks(folder: Folder) -> Looks:
    if not folder.exists(LOOKS_FILE):
        return {}
    stored = parse_toml(read_toml_text(folder.path_of(LOOKS_FILE), None), LOOKS_FILE)
    return {
        fight: {setting: str(look[setting]) for setting in LOOK_SETTINGS if setting in look}
        for fight, look in stored.items()
        if isinstance(look, dict)
    }


def _write_looks(folder: Folder, looks: Looks) -> None:
    """Store each fight's theme and orientation, or delete the file if no fight has any."""
    if kept := {fight: look for fight, look in looks.items() if look}:
        folder.write_text(LOOKS_FILE, tomlkit.dumps(kept))
    else:
        folder.delete(LOOKS_FILE)
