"""Characters and monsters from any of the files that a group already has."""

from collections.abc import Sequence
from pathlib import Path

from critprint.errors import CritprintError, Problem, refuse, warn_of_many
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.weapons import Weapons
from critprint.readers.creatures.building import build_creature
from critprint.readers.creatures.columns import PARTY
from critprint.readers.creatures.notes import note_profiles
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.rows import table_profiles
from critprint.readers.creatures.search import find_attack, pick_named
from critprint.readers.creatures.statblocks import stat_block_profiles
from critprint.readers.files import read_text
from critprint.readers.grid.delimited import split_text
from critprint.readers.grid.spreadsheet import TABLE_SUFFIXES, find_table, read_sheets
from critprint.readers.layouts import DECK
from critprint.readers.markup import html_to_text

__all__ = ["find_attack", "read_party"]

_HERO_LAB = (".por", ".xml")
_WEB_PAGES = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown")


def read_party(
    paths: Sequence[Path],
    weapons: Weapons,
    core: CoreRules,
    encoding: str | None,
    who: Sequence[str] = (),
) -> list[Creature]:
    """Everyone in the files, or those in `who`. Only their mistakes and doubts are reported."""
    found = [(path.name, each) for path in paths for each in _profiles(path, encoding)]
    if who:
        found = [found[index] for index in pick_named([each for _, each in found], who)]
    creatures = [build_creature(each, weapons, core) for _, each in found]
    rows = [row for _, each in found for row in each.rows]
    refuse([problem for row in rows for problem in row.problems])
    doubts = [f"{source}, {each.name}: {it}" for source, each in found for it in each.doubts]
    warn_of_many([*doubts, *(doubt for row in rows for doubt in row.doubts)])
    return creatures


def _profiles(path: Path, encoding: str | None) -> list[Profile]:
    suffix = path.suffix.lower()
    if suffix in _HERO_LAB:
        from critprint.readers.creatures.portfolio import portfolio_profiles  # late: zip and XML

        return portfolio_profiles(path)
    if suffix in TABLE_SUFFIXES:
        sheets = read_sheets(path, encoding, PARTY, DECK)
    else:
        text = read_text(path, encoding)
        # Excel saves "Unicode Text" as .txt, so only the content tells a table from stat blocks.
        if suffix in _WEB_PAGES or not (sheets := split_text(text, path.name, PARTY, DECK)):
            return _text_profiles(text, suffix, path.name)
    return table_profiles(find_table(sheets, PARTY, path.name, DECK), path.name)


def _text_profiles(text: str, suffix: str, source: str) -> list[Profile]:
    if suffix in _WEB_PAGES:
        profiles = stat_block_profiles(html_to_text(text, source), source)
    elif suffix in _MARKDOWN or any(mark in text for mark in ("](", "[[", "```")):
        profiles = note_profiles(text, source)
    else:
        profiles = stat_block_profiles(text, source)
    if not profiles:
        hint = "Paste each creature with its name and its Melee or Ranged line."
        what = "is JSON, not stat blocks" if suffix == ".json" else "has no stat block in it"
        raise CritprintError(Problem(source, what, hint))
    return profiles
