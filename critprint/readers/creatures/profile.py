"""What a source says of one creature, labeled as the columns of a party's table are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from critprint.model.attack import SIZES, Attack, Skipped
from critprint.model.dice import ascii_dashes
from critprint.readers.patterns import pattern

if TYPE_CHECKING:
    from critprint.readers.grid.records import Record

CRIT_COLUMNS = ("crit", "threat", "multiplier")

# SIZE, CREATURE_TYPE and CLASSES are parts for patterns.
SIZE = "|".join(SIZES)
SHORT_SIZES = {
    "dim": "Diminutive",
    "sm": "Small",
    "med": "Medium",
    "lg": "Large",
    "grg": "Gargantuan",
    "garg": "Gargantuan",
    "col": "Colossal",
}
CREATURE_TYPE = (
    "aberration|animal|construct|dragon|fey|humanoid|magical beast|monstrous humanoid|ooze"
    "|outsider|plant|undead|vermin"
)
CLASSES = (
    "adept|alchemist|antipaladin|arcanist|aristocrat|barbarian|bard|bloodrager|brawler|cavalier"
    "|cleric|commoner|druid|expert|fighter|gunslinger|hunter|inquisitor|investigator|kineticist"
    "|magus|medium|mesmerist|monk|ninja|occultist|oracle|paladin|psychic|ranger|rogue|samurai"
    "|shaman|skald|slayer|sorcerer|spiritualist|summoner|swashbuckler|vigilante|warpriest|warrior"
    "|witch|wizard|abjurer|conjurer|diviner|enchanter|evoker|illusionist|necromancer|transmuter"
)
A_SIZE = pattern(rf"\b(?:{SIZE})\b")
A_CREATURE_TYPE = pattern(rf"\b(?:{CREATURE_TYPE})\b")
POUNCE = pattern(r"pounce\b")

_NOTHING = re.compile(r"-*|null|none|no|n/a", re.IGNORECASE)


@dataclass(eq=False)  # twins are two creatures
class Profile:
    """One creature as its source words it, before any figure is understood.

    `profile["ac"]` gives a field's text, tidied, and is empty if the source gives none.
    """

    name: str
    player: str = ""
    fields: dict[str, str] = field(default_factory=dict)  # labeled as the columns of a party are
    attacks: list[Attack | Skipped] = field(default_factory=list)
    rows: Sequence["Record"] = ()  # with more attacks, read only if the creature is wanted
    templates: tuple[str, ...] = ()  # the templates that are still to be applied to its figures
    doubts: list[str] = field(default_factory=list)  # warnings, given if the creature is wanted
    source: str = ""  # the file's name
    lines: range = range(0)  # the lines that its stat block takes up, from 1
    named_at: int = 0  # the line that gave it its name, which may stand above those
    marked: range = range(0)  # the lines from one mark to the other, if its block has marks
    marked_count: int = 0  # the count that the first mark gives
    places: dict[str, str] = field(default_factory=dict)  # by label: "party.csv, row 2"

    @property
    def first_line(self) -> int:
        """The line where the stat block starts, or its name if that stands above."""
        return min(self.named_at or self.lines.start, self.lines.start)

    def doubt(self, label: str, sentence: str) -> None:
        """Add a warning about the field with this label, with its row or line if that is known."""
        place = self.places.get(label.lower())
        self.doubts.append(f"{sentence} See {place}." if place else sentence)

    def __getitem__(self, label: str) -> str:
        """A field's text with plain spaces and dashes, or '' if it is missing or says 'none'."""
        return _tidied(self.fields.get(label, ""))


class Mention(NamedTuple):
    """A creature's name as it was typed, perhaps with a count."""

    text: str
    where: str
    line: int = 0  # of its file, from 1


class PossibleMention(Mention):
    """A line such as '2 griks', which is a foe if another file has one, and else a warning."""


def is_nothing(text: str) -> bool:
    """Whether a cell or a field is empty, or only says so, as '-', 'none', 'no' and 'n/a' do."""
    return bool(_NOTHING.fullmatch(ascii_dashes(text)))


@lru_cache  # a field is read many times over
def _tidied(text: str) -> str:
    """The text with single spaces and ASCII dashes, or '' if it is like '-' or 'none'."""
    return "" if is_nothing(text) else " ".join(ascii_dashes(text).split())
