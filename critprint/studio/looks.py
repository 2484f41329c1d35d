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
    """The options that print this fight in its own look. The group's settings give the rest."""
    return _read(folder).get(fight, {})


def set_look(folder: Folder, fight: str, setting: str, value: str) -> None:
    """Store one setting of a fight. An empty value goes back to the group's."""
    every_option()[setting].value_of(value or None)  # refuses a bad value
    looks = _read(folder)
    looks.setdefault(fight, {})[setting] = value
    if not value:
        del looks[fight][setting]
    _write(folder, looks)


def move_look(folder: Folder, fight: str, new_name: str | None) -> None:
    """Let a look follow its fight to a new name, or go with it if the fight is deleted."""
    looks = _read(folder)
    if fight in looks:
        look = looks.pop(fight)
        if new_name:
            looks[new_name] = look
        _write(folder, looks)


def _read(folder: Folder) -> Looks:
    if not folder.exists(LOOKS_FILE):
        return {}
    stored = parse_toml(read_toml_text(folder.path_of(LOOKS_FILE), None), LOOKS_FILE)
    return {
        fight: {setting: str(look[setting]) for setting in LOOK_SETTINGS if setting in look}
        for fight, look in stored.items()
        if isinstance(look, dict)
    }


def _write(folder: Folder, looks: Looks) -> None:
    if kept := {fight: look for fight, look in looks.items() if look}:
        folder.write_text(LOOKS_FILE, tomlkit.dumps(kept))
    else:
        folder.delete(LOOKS_FILE)
