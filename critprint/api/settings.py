"""`critprint.toml`: a group's defaults for any option. No job reads it unasked.

A caller passes the settings to a job like this:

    options = settings_for(kit, read_settings(folder), given) | given
"""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from critprint.api import options, values
from critprint.api.job import options_of
from critprint.api.option_kinds import Option
from critprint.errors import Problem, refuse, suggest
from critprint.readers.files import read_toml_text
from critprint.systems import SYSTEMS
from critprint.tables.house import SETTINGS_FILE
from critprint.tables.toml_file import parse_toml


def read_settings(folder: Path = Path(), encoding: str | None = None) -> dict[str, Any]:
    """The settings in a folder's `critprint.toml`, if it has one, by the options' Python names.

    Relative paths in them are taken to start from that folder.
    """
    path = folder / SETTINGS_FILE
    if not path.exists():
        return {}
    return settings_in(read_toml_text(path, encoding), folder)


def settings_in(text: str, folder: Path) -> dict[str, Any]:
    """The settings in the text of a `critprint.toml`, by the options' Python names.

    Relative paths are taken to start from `folder`. An unknown key or a section is refused, but the
    values are not checked until a job reads them.
    """
    options_by_name = options.every_option()
    settings = {}
    problems = []
    for key, value in parse_toml(text, SETTINGS_FILE).items():
        name = option_name(key)
        if isinstance(value, dict):
            hint = "Put its keys at the top; each applies to every command that has it."
            problems.append(Problem(SETTINGS_FILE, f"[{key}] is a section", hint))
        elif name not in options_by_name:
            hint = suggest(name, sorted(options_by_name)).replace("_", "-")
            problems.append(Problem(SETTINGS_FILE, f"unknown key '{key}'", hint))
        elif options_by_name[name].is_path:
            settings[name] = _with_paths_from(value, options_by_name[name], folder)
        else:
            settings[name] = value
    refuse(problems)
    return settings


def option_name(key: str) -> str:
    """The Python name of the option that a key of the settings file stands for."""
    return key.lower().replace("-", "_")


def settings_for(
    job: Callable[..., object], settings: Mapping[str, Any], given: Mapping[str, Any]
) -> dict[str, Any]:
    """The stored settings to pass to a job, by parameter.

    `given` holds what the job is given already, with its positional arguments by name too, and wins
    over any setting. A stored level is marked as one that only fills a gap in a creature's file.
    """
    overridden = {*given, *_settings_to_ignore(job.__name__, settings, given)}
    applying = {
        parameter: settings[option.name]
        for parameter, option in options_of(job).items()
        if option.name in settings and parameter not in overridden
    }
    if "level" in applying:
        applying["level"] = values.Fallback(applying["level"])
    return applying


def _settings_to_ignore(
    job_name: str, settings: Mapping[str, Any], given: Mapping[str, Any]
) -> Iterator[str]:
    """The names of the stored settings that this run of a job must not be passed.

    Each was stored for another use, or would undo something in `given`, which holds the typed
    arguments and options.
    """
    if os.environ.get("CRITPRINT_DATA"):
        yield "data"
    if "pockets" in given:
        yield "panels"
    printed = {system.lower() for system in given.get("systems", ["all"])}
    if job_name == "kit" and printed.isdisjoint(["all", str(settings.get("system")).lower()]):
        yield "system"  # the handouts go with the screen and the cards
    if job_name == "kit" and given.get("changed", settings.get("changed")) is True:
        yield from options.HANDOUT_OPTIONS
    if job_name == "export":
        yield "party"  # it may list the foes, and the phone page is for players
        yield from options.unused_by_export(given["target"])
    if job_name == "draw":
        yield from options.DRAW_OPTIONS
    if job_name == "bestiary":
        yield "type"  # the setting is a type of damage, and not of creature
    if job_name in ("kit", "encounter") and "party" not in {*settings, *given}:
        yield "buff"
    if job_name == "odds":
        yield "output"  # it would ask for a plot
    if job_name in ("roll", "odds"):
        yield from _settings_to_ignore_for_an_attack(given)


def _settings_to_ignore_for_an_attack(given: Mapping[str, Any]) -> Iterator[str]:
    """The names of the settings that `roll` or `odds` must not be passed.

    They are for another system, or would undo something in `given`, which holds the typed arguments
    and options.
    """
    system = given["system"].lower()
    yield from options.options_of_other_systems(SYSTEMS if system == "all" else [system])
    if "target" in given:
        yield from ("ac", "target_size", "immune", "fortification")
    if "fortification" in given:
        yield "immune"
    if "precision" in given:
        yield "no_precision"
    if "no_precision" in given:
        yield "precision"


def _with_paths_from(value: object, option: Option[Any], folder: Path) -> object:
    """A setting with its ~ expanded, as no shell has done that, and its paths under `folder`.

    The name of a theme or a creature stays as it is, unless the folder has a file of that name.
    """
    if isinstance(value, list):
        return [_with_paths_from(item, option, folder) for item in value]
    if not isinstance(value, str):
        return value
    typed = os.path.expanduser(value)  # noqa: PTH111 (a Path would lose a final slash)
    is_name = option.name in ("theme", "party") and not Path(typed).suffix
    if folder == Path() or (is_name and not (folder / typed).is_file()):
        return typed
    return os.path.join(folder, typed)  # noqa: PTH118
