"""Stat blocks pasted from a book, a web page or Hero Lab.

Pastes differ in which lines they keep, so no one line marks the start of a block. A new one starts
where a field comes a second time or too late, or follows what looks like a name.
"""

import re
from dataclasses import dataclass, field

from critprint import limits
from critprint.errors import CritprintError, Problem
from critprint.model.attack import SIZES, Attack, Creature, CreatureSize, Skipped
from critprint.readers.creatures.statblock_lines import CHALLENGE, SIZE, FieldLine, stat_block_lines
from critprint.readers.notation.attacks import parse_attacks

_HEADER = {"title", "xp", "size", "init"}
_ATTACKS = {"melee", "ranged"}
_BODY = {"defense", "ac", "hp", "offense", "speed", "statistics"} | _ATTACKS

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


@dataclass
class _Block:
    name: str
    size: CreatureSize = "Medium"
    fields: set[str] = field(default_factory=set)
    results: list[Attack | Skipped] = field(default_factory=list)

    def character(self) -> Creature:
        return Creature.of(self.name, "", self.size, self.results)


def read_stat_blocks(text: str, source: str) -> list[Creature]:
    """A character for each stat block in `text`."""
    if len(text) > limits.STAT_BLOCK_CHARACTERS:
        what = f"is past the limit of {limits.STAT_BLOCK_CHARACTERS:,} characters for stat blocks"
        raise CritprintError(Problem(source, what, "Split it into several files."))
    blocks: list[_Block] = []
    between: list[FieldLine] = []  # the lines since the last field
    for line in stat_block_lines(text):
        if not line.field or _is_prose(line):
            between.append(line)
            if blocks and line.is_stray_attack:
                blocks[-1].results.append(Skipped(line.text, "it is on no Melee or Ranged line"))
            continue
        if line.field != "other" and (not blocks or _starts_block(line, between, blocks[-1])):
            blocks.append(_Block(_name(line, between)))
        if blocks:
            _add(line, blocks[-1])
        if not line.text.lower().startswith("source"):  # it may stand between name and XP
            between = []
    if characters := [block.character() for block in blocks if _is_creature(block)]:
        return characters
    hint = "Paste each creature with its name and its Melee or Ranged line."
    raise CritprintError(Problem(source, "has no stat block in it", hint))


def _is_prose(line: FieldLine) -> bool:
    """'Melee attacks cannot harm it.' starts like a field, but is a sentence."""
    if not line.is_attack or re.search(r"\((?:[0-9]*d)?[0-9]", line.text):
        return False
    reads = any(isinstance(each, Attack) for each in parse_attacks(line.text))
    return not reads and (line.text.endswith(".") or len(line.text.split()) > 5)


def _is_creature(block: _Block) -> bool:
    """One field alone may be chance, such as the heading 'The Crypt (CR 5)'."""
    telling = block.fields & (_HEADER | _BODY)
    return bool(block.results) or (len(telling) > 1 and bool(telling & (_HEADER | {"hp"})))


def _starts_block(line: FieldLine, between: list[FieldLine], block: _Block) -> bool:
    if line.field in _HEADER:
        too_late = _BODY if line.field != "init" else _ATTACKS | {"statistics"}
        return line.field == "title" or bool(block.fields & {line.field, *too_late})
    if line.is_attack:
        return _attack_starts_block(line, between, block)
    if line.field == "statistics":  # several headings share this field
        return False
    if line.field in block.fields:
        return True
    return _follows_name(between, set_off=not block.fields & _ATTACKS)


def _attack_starts_block(line: FieldLine, between: list[FieldLine], block: _Block) -> bool:
    repeated = line.field in block.fields and "statistics" not in block.fields
    if repeated and any(each.text for each in between):
        return True
    # Just under a title, a line such as 'Advanced dire wolf' describes the creature.
    return _follows_name(between, set_off=block.fields <= {"title", "xp"})


def _follows_name(between: list[FieldLine], *, set_off: bool) -> bool:
    """Whether the lines end with a name. One that is `set_off` has a blank line above it."""
    lines = [each for each in between if not _RACE_AND_CLASS.match(each.text)]
    if lines and not lines[-1].text:
        lines.pop()
    if not lines or not _NAME.fullmatch(lines[-1].text):
        return False
    has_blank_above = len(lines) > 1 and not lines[-2].text
    return has_blank_above or (not set_off and not lines[-1].text[0].islower())


def _name(line: FieldLine, between: list[FieldLine]) -> str:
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
    return name.rstrip(":")


def _add(line: FieldLine, block: _Block) -> None:
    if line.is_attack and block.results and "statistics" in block.fields:
        block.results.append(Skipped(line.text, "it is not clear whose attack it is"))
    elif line.is_attack:
        block.results += parse_attacks(line.text)
    elif line.field == "size":
        written = re.findall(SIZE, line.text.title())[0]
        block.size = next(size for size in SIZES if size == written)
    block.fields.add(line.field)
