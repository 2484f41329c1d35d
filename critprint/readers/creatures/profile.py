"""What a source says of one creature, in the same form whichever source it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from critprint.model.attack import SIZES, Attack, Skipped
from critprint.model.dice import ascii_dashes
from critprint.readers.grid.record import Record
from critprint.readers.notation.figures import pattern

SIZE = "|".join(SIZES)
CREATURE_TYPE = (
    "aberration|animal|construct|dragon|fey|humanoid|magical beast|monstrous humanoid|ooze"
    "|outsider|plant|undead|vermin"
)
A_SIZE = pattern(rf"\b(?:{SIZE})\b")
A_TYPE = pattern(rf"\b(?:{CREATURE_TYPE})\b")

_NOTHING = re.compile(r"-*|null|none|no|n/a", re.IGNORECASE)


@dataclass
class Profile:
    name: str
    player: str = ""
    fields: dict[str, str] = field(default_factory=dict)  # labelled as the columns of a party are
    attacks: list[Attack | Skipped] = field(default_factory=list)
    rows: Sequence[Record] = ()  # with more attacks, which are read only if the creature is wanted
    doubts: list[str] = field(default_factory=list)
    source: str = ""  # the file's name

    def __getitem__(self, label: str) -> str:
        text = self.fields.get(label, "")
        return "" if not text or is_nothing(text) else " ".join(ascii_dashes(text).split())


def is_nothing(text: str) -> bool:
    """Whether a cell or a field only says that it is empty."""
    return bool(_NOTHING.fullmatch(ascii_dashes(text)))
