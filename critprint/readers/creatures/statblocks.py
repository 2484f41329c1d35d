"""Stat blocks pasted from a book, a web page or Hero Lab.

Pastes differ in which lines they keep, so no one line marks the start of a block. A new one starts
where a field comes a second time or too late, or follows what looks like a name.
"""

import re
from dataclasses import dataclass, field

from critprint import limits
from critprint.errors import quote
from critprint.model.attack import Attack, Skipped
from critprint.readers.creatures.profile import SIZE, Profile
from critprint.readers.creatures.statblock_fields import add_fields
from critprint.readers.creatures.statblock_lines import FieldLine, stat_block_lines
from critprint.readers.creatures.statblock_names import block_name, could_be_name, follows_name
from critprint.readers.creatures.statblock_wraps import unwrapped
from critprint.readers.files import check_limit
from critprint.readers.notation.attacks import parse_attacks
from critprint.readers.notation.figures import pattern

_HEADER = {"title", "xp", "size", "init"}
_ATTACKS = {"melee", "ranged"}
_ANYWHERE = {"immune", "feats", "stray"}  # these may come twice, and in any order
_BODY = {"defense", "ac", "hp", "saves", "offense", "speed", "statistics"} | _ATTACKS | _ANYWHERE

_SENTENCE = pattern(r"\b(?:the|an?|as|is|are|its?|that|this|when|cannot|attacks|weapons|tactics)\b")
_OTHER_SIZE = pattern(rf"\b(?!Medium)(?:{SIZE})\b")


@dataclass
class _Block:
    profile: Profile
    heading: list[str]  # the lines by its name that are no field, and may yet state a size
    fields: set[str] = field(default_factory=set)


def stat_block_profiles(text: str, source: str) -> list[Profile]:
    check_limit(len(text), limits.STAT_BLOCK_CHARACTERS, "characters for stat blocks", source)
    check_limit(text.count("\n"), limits.STAT_BLOCK_LINES, "lines for stat blocks", source)
    blocks: list[_Block] = []
    between: list[FieldLine] = []  # the lines since the last field
    for line in unwrapped(stat_block_lines(text)):
        if not line.field or _is_prose(line):
            between.append(line)
            continue
        if line.field != "other" and (not blocks or _starts_block(line, between, blocks[-1])):
            name = block_name(line, between)
            blocks.append(_Block(Profile(name), [name]))
            check_limit(len(blocks), limits.STAT_BLOCKS, "stat blocks", source)
            between = between[-2:] if line.field != "title" else []
        if blocks:
            _add(line, between, blocks[-1])
        if not line.text.lower().startswith("source"):  # it may stand between name and XP
            between = []
    return [_finished(block) for block in blocks if _is_creature(block)]


def _is_prose(line: FieldLine) -> bool:
    """'Melee attacks cannot harm it.' starts like a field, but is a sentence."""
    if not line.is_attack or re.search(r"[0-9] ?\(|\((?:[0-9]*d)?[0-9]", line.text):
        return False
    reads = any(isinstance(each, Attack) for each in parse_attacks(line.text))
    return not reads and bool(_SENTENCE.search(line.text))


def _is_creature(block: _Block) -> bool:
    """One field alone may be chance, and an encounter's heading has a CR and XP too."""
    telling = block.fields & (_HEADER | _BODY)
    has_figures = bool(telling & {"size", "init", "ac", "hp"})
    return bool(block.profile.attacks) or (len(telling) > 1 and has_figures)


def _starts_block(line: FieldLine, between: list[FieldLine], block: _Block) -> bool:
    if line.field in _HEADER:
        too_late = _BODY if line.field != "init" else _ATTACKS | {"statistics"}
        return line.field == "title" or bool(block.fields & {line.field, *too_late})
    if line.is_attack:
        return _attack_starts_block(line, between, block)
    if line.field == "statistics":  # several headings share this field
        return False
    if line.field in _ANYWHERE:
        after_attacks = bool(block.fields & _ATTACKS) and "statistics" not in block.fields
        return after_attacks and follows_name(between, set_off=True)
    if line.field in block.fields:
        return True
    return follows_name(between, set_off=not block.fields & _ATTACKS)


def _attack_starts_block(line: FieldLine, between: list[FieldLine], block: _Block) -> bool:
    repeated = line.field in block.fields and "statistics" not in block.fields
    if repeated and any(could_be_name(it.text) for it in between):
        return True
    # Just under a title, a line such as 'Advanced dire wolf' describes the creature. And in a full
    # block, whatever stands between Melee and Ranged is a note.
    in_full_block = {"melee", "ac"} <= block.fields and "statistics" not in block.fields
    return follows_name(between, set_off=in_full_block or block.fields <= {"title", "xp"})


def _add(line: FieldLine, between: list[FieldLine], block: _Block) -> None:
    attacks = block.profile.attacks
    if not block.fields & _BODY:
        block.heading += [each.text for each in between]
    if line.is_attack and attacks and "statistics" in block.fields:
        attacks.append(Skipped(line.text, "it is not clear whose attack it is"))
    elif line.is_attack:
        attacks += parse_attacks(line.text)
    elif line.hides_attack:
        attacks.append(Skipped(line.text, "it is on no Melee or Ranged line"))
    # Below the statistics, 'immune to...' is the wrapped middle of a special ability.
    if line.field != "immune" or "statistics" not in block.fields or line.text[0].isupper():
        add_fields(line, block.profile.fields)
    block.fields.add(line.field)


def _finished(block: _Block) -> Profile:
    stated = next(filter(_OTHER_SIZE.search, block.heading), None)
    if stated and "size" not in block.profile.fields:
        block.profile.doubts.append(
            f"taken as Medium, though {quote(stated)} seems to give a size. "
            "Give it a line such as 'N Small humanoid'."
        )
    return block.profile
