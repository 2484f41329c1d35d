"""The profiles in a file, by the reader for its kind."""

from critprint.errors import CritprintError, Problem
from critprint.readers.creatures.columns import PARTY
from critprint.readers.creatures.notes import note_profiles
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.rows import table_profiles
from critprint.readers.creatures.statblocks import stat_block_profiles
from critprint.readers.markup import html_to_text, without_book_marks
from critprint.readers.source import HERO_LAB, MARKDOWN, WEB_PAGES, Source

_HINT = (
    "Paste each creature with its name and its Melee or Ranged line. "
    "A table or a deck goes in a spreadsheet, under a header row."
)


def profiles_in(source: Source) -> list[Profile]:
    name = source.path.name
    if source.suffix in HERO_LAB:
        from critprint.readers.creatures.portfolio import portfolio_profiles  # late: zip and XML

        profiles = portfolio_profiles(source.path)
    elif source.is_spreadsheet or source.layout is PARTY:
        profiles = table_profiles(source.table(PARTY), name)
    elif source.is_json:
        raise CritprintError(Problem(name, "is JSON, not stat blocks", _HINT))
    elif not (profiles := _text_profiles(source.text, source.suffix, name)):
        what = f"looks like a {source.layout.noun}, not a party" if source.layout else ""
        raise CritprintError(Problem(name, what or "has no stat block in it", _HINT))
    for profile in profiles:
        profile.source = name
    return profiles


def _text_profiles(text: str, suffix: str, name: str) -> list[Profile]:
    if suffix in WEB_PAGES:
        return stat_block_profiles(html_to_text(without_book_marks(text), name), name)
    if suffix in MARKDOWN or any(mark in text for mark in ("](", "[[", "```")):
        return note_profiles(without_book_marks(text), name)
    return stat_block_profiles(text, name)
