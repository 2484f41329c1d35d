"""Telling a creature's name from the other loose lines above its stat block."""

import re

from critprint.readers.creatures.statblock_lines import CHALLENGE, FieldLine
from critprint.readers.notation.figures import pattern

_CLASSES = (
    "adept|alchemist|antipaladin|arcanist|aristocrat|barbarian|bard|bloodrager|brawler|cavalier"
    "|cleric|commoner|druid|expert|fighter|gunslinger|hunter|inquisitor|investigator|kineticist"
    "|magus|medium|mesmerist|monk|ninja|occultist|oracle|paladin|psychic|ranger|rogue|samurai"
    "|shaman|skald|slayer|sorcerer|spiritualist|summoner|swashbuckler|vigilante|warpriest|warrior"
    "|witch|wizard|abjurer|conjurer|diviner|enchanter|evoker|illusionist|necromancer|transmuter"
)
_RACE_AND_CLASS = re.compile(rf"(?:fe)?male |.* (?:{_CLASSES})\b.* [0-9]+\b", re.IGNORECASE)
_NAME = re.compile(r"(?![(+-])[^;+]{1,80}(?<![.,!?])")
_CHALLENGE = re.compile(rf"{CHALLENGE}$", re.IGNORECASE)
_NOTE = pattern(
    r"\b(?:includ[a-z]+|assum[a-z]+|applied|active|already|while|when|if|only|notes?|see)\b"
    r"|^(?:with|without|using|after|before)\b|(?<!^name): [a-z0-9]|[0-9] ?(?:ft|feet|/day)"
)


def could_be_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not _NOTE.search(text)


def follows_name(between: list[FieldLine], *, set_off: bool) -> bool:
    """Whether the lines end with a name. One that is `set_off` has a blank line above it."""
    lines = [each for each in between if not _RACE_AND_CLASS.match(each.text)]
    if lines and not lines[-1].text:
        lines.pop()
    if not lines or not could_be_name(name := lines[-1].text):
        return False
    has_blank_above = len(lines) > 1 and not lines[-2].text
    return has_blank_above or (not set_off and not name[0].islower())


def block_name(line: FieldLine, between: list[FieldLine]) -> str:
    """The title without its CR, or else the nearest line above that is not prose or a class."""
    if line.field == "title" and (title := _CHALLENGE.sub("", line.text).strip(" ,:-")):
        return title
    texts = [each.text for each in between if each.text]
    plain = [text for text in texts if not _RACE_AND_CLASS.match(text)]
    # A line that runs on in lower case is the start of a sentence.
    names = [
        text
        for text, below in zip(plain, [*plain[1:], "."], strict=False)
        if _NAME.fullmatch(text) and not (below[0].islower() and len(text.split()) > 4)
    ]
    classes = [text for text in texts if _RACE_AND_CLASS.match(text)]
    name = names[-1] if names else classes[0] if classes else f"Unnamed (line {line.number})"
    return re.sub("(?i)^name: ", "", name).rstrip(":")
