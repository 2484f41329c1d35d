"""The mechanics that an entry states in its own words, so that each is written once."""

import re
from functools import lru_cache
from typing import NamedTuple

from critprint.model.dice import Dice

# Wide enough to catch a slip such as "1d" or "2d0", which Dice.parse then refuses.
_DICE = re.compile(
    r"(?<![A-Za-z0-9])(?:[0-9]*[dD][0-9]+|[0-9]+d)"
    r"(?:(?:[+−–-]| [+−] )[0-9]+(?![0-9]*[dD][0-9]))?(?![A-Za-z0-9%])"
)
_DAMAGE_ROLLS = re.compile(r"\b([0-9]{1,2}) (?:extra )?damage rolls?\b", re.IGNORECASE)
_SAVE_WORD = (
    r"(?: (?:save|saving throw|saving|negates|resists|halves|half|partial)\b"
    r"(?: for half| to negate| at| against| vs\.?)?)"
)
_SAVE = re.compile(
    r"(?:\bDC (?P<before>[0-9]{1,3}) )?"
    r"\b(?P<name>Fortitude|Fort|Reflex|Will)"
    rf"(?=:|{_SAVE_WORD}| \(?DC ?[0-9]){_SAVE_WORD}*"
    r"(?:[ ,:(]+DC ?(?P<after>[0-9]{1,3})\b(?! Heal| \w+ check))?",
    re.IGNORECASE,
)
_BONUS_DAMAGE = re.compile(r"(?:^|[.;] )bonus damage\b", re.IGNORECASE)
_MULTIPLES = ("normal damage", "double damage", "triple damage", "quadruple damage")


class NamedSave(NamedTuple):
    name: str
    dc: int | None


def dice_in(text: str) -> tuple[list[Dice], list[str]]:
    """The dice to roll for an entry, and what is wrong with any that cannot be rolled."""
    dice, faults = [], []
    for found in _DICE.findall(text):
        try:
            dice.append(Dice.parse(found))
        except ValueError as error:
            faults.append(str(error))
    return dice, faults


def multiplier_in(text: str) -> int | None:
    """The multiple that a text starts with: 3 for 'Triple damage and 1d4 bleed'."""
    start = " ".join(text.lower().split())
    return next((n for n, words in enumerate(_MULTIPLES, 1) if start.startswith(words)), None)


def damage_rolls_in(text: str) -> int:
    """How many rolls of the weapon's dice an entry calls for: '2 extra damage rolls'."""
    return sum(map(int, _DAMAGE_ROLLS.findall(text)))


def names_random_ability(text: str) -> bool:
    return "random ability" in text.lower()


@lru_cache(maxsize=1024)  # the odds ask about each entry again and again
def save_in(text: str) -> NamedSave | None:
    if not (found := _SAVE.search(text)):
        return None
    name, dc = found["name"].title(), found["before"] or found["after"]
    return NamedSave("Fortitude" if name == "Fort" else name, int(dc) if dc else None)


def bonus_damage_in(text: str) -> int:
    """How many times a wound deals bonus damage with no save."""
    return len(_BONUS_DAMAGE.findall(text))


def save_negates(text: str) -> bool:
    """Whether a save escapes a wound outright, where most are traded for bonus damage."""
    return "negates" in text.lower()
