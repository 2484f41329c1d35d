"""Which files in a folder of house rules are tables."""

from collections.abc import Collection
from pathlib import Path

from critprint.errors import CritprintError, Problem, option, refuse, suggest
from critprint.tables.themes import holds_theme

SETTINGS_FILE = "critprint.toml"


def find_house_files(folder: Path, known: Collection[str]) -> dict[str, Path]:
    """A misspelt file is refused: ignoring it would print the rules that it meant to change."""
    if not folder.is_dir():
        hint = f"{option('data')} names a folder of tables. `critprint init DIR` makes one."
        raise CritprintError(Problem(str(folder), "is not a folder", hint))
    found, problems = {}, []
    for path in sorted(folder.iterdir()):
        name = path.name.lower()
        if name in found:
            problems.append(Problem(str(path), f"{name} is here twice", "Keep one of the two."))
        elif name in known:
            found[name] = path
        elif name != SETTINGS_FILE and _meant_as_table(name, known) and not holds_theme(path):
            what = "critprint has no table file of this name"
            problems.append(Problem(str(path), what, suggest(name, known)))
    refuse(problems)
    return found


def _meant_as_table(name: str, known: Collection[str]) -> bool:
    stem, _, suffix = name.partition(".")
    slips = ("toml.txt", "txt", "tml", "tom", "toml.toml", "tmol")
    return bool(stem) and (name.endswith(".toml") or (f"{stem}.toml" in known and suffix in slips))
