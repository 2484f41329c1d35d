"""A pasted stat block's lines, unwrapped and labelled with the field that each one starts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from critprint import limits
from critprint.model.attack import SIZES
from critprint.readers.notation.brackets import unclosed
from critprint.readers.notation.clauses import BONUSES
from critprint.readers.notation.figures import DICE, tidy

SIZE = "|".join(SIZES)
CHALLENGE = r"\(?\bCR:? ?(?:[0-9½⅓¼⅙⅛/]+|-+)(?: ?/? ?MR ?[0-9]+)?\)?(?: \(?XP [0-9,]+\)?)?"

_ALIGNMENT = "[LNC][GNE]|T?N"
_ALIGNMENT_WORD = f"{_ALIGNMENT}|any|alignment|always|usually|true|lawful|neutral|chaotic|good|evil"
_CREATURE_TYPE = (
    "aberration|animal|construct|dragon|fey|humanoid|magical beast|monstrous humanoid|ooze"
    "|outsider|plant|undead|vermin"
)
# The first that fits the start of a line names its field.
_FIELDS = {
    "title": rf"(?:.{{0,80}} )?{CHALLENGE}$",
    "melee": r"melee\b",
    "ranged": r"ranged\b",
    "xp": r"xp:? [0-9]|[0-9,]+ xp$",
    "size": (
        rf"(?:{_ALIGNMENT}) (?:{SIZE})\b"
        rf"|(?:(?:{_ALIGNMENT_WORD}) ){{1,3}}(?:{SIZE}) (?:{_CREATURE_TYPE})\b"
        rf"|(?:{SIZE}) (?-i:{_CREATURE_TYPE})(?: \(|$)"
    ),
    "init": r"init(?:iative)?:? [+-]",
    "defense": r"defen[sc]es?:?$",
    "ac": r"ac:? [0-9]",
    "hp": r"hp:? [0-9]",
    "offense": r"(?:offen[sc]e|attacks|combat):?$",
    "speed": r"(?:speed|spd):? (?:[a-z]+ )?[0-9]",
    "statistics": r"(?:tactics|statistics|ecology|special abilities|description):?$|str:? [0-9-]",
    "base_statistics": r"base statistics\b",
    "other": (
        r"(?:source|senses|hero points|defensive abilities|immune|resist|weakness(?:es)?"
        r"|special (?:attacks?|atk|qualities)|(?:before|during) combat|morale|base atk|feats|traits"
        r"|skills|languages|sq|(?:combat|other) gear|environment|organization)\b"
        r"|(?:aura|gear|treasure)\b(?!(?-i: [A-Z][a-z]+)$)"  # 'Treasure Hunter' is a name
        r"|(?:fort|dr|sr|space|reach|cmb|cmd):? [0-9+-]"
        r"|(?:\w+ ){0,3}(?:spell-like abilities|(?:spells|extracts) (?:known|prepared))"
    ),
}
_FIELD = re.compile("|".join(f"(?P<{key}>{start})" for key, start in _FIELDS.items()), re.I)

# Forum tags, Markdown, bullets, rules between sections, byte order marks and terminal colours.
_MARKUP = re.compile(
    r"\[/?(?:[biu]|size|color|spoiler)(?:=[^\]\[]*)?\]|^[#> ]+|[-=_]{3,}|\b__?|__?\b|[|\ufeff]"
    r"|^\s*[•·▪◦●]|^\s*[-*+](?= [A-Z*])|\x1b\[[0-9;]*m"
)
# Where a field starts in the middle of a line, because the paste lost a line break.
_LOST_BREAK = re.compile(
    r"(?<=[0-9).;:]) ?(?=(?:Melee|Ranged):? (?!Touch)[^(;]{1,80}\()"
    rf"| (?=XP [0-9]|Init [+-]|Special Attacks|Space [0-9]|(?:{_ALIGNMENT}) (?:{SIZE}) )"
    r"| (?=DEFENSE|OFFENSE|TACTICS|STATISTICS)"
)
_MANNER = r"(?: ?(?:melee|ranged|touch))"
_ENDS_IN_ROLL = re.compile(rf"{BONUSES}{_MANNER}{{0,2}}$", re.I)
_ROLL_AND_DICE = re.compile(rf"{BONUSES}{_MANNER}{{0,2}} \({DICE}", re.I)
_GOES_ON = re.compile(rf"[(,;/]|(?:or|and|plus|vs)\b|.*{_ROLL_AND_DICE.pattern}", re.I)
_ONLY_MANNER = re.compile(rf"{_MANNER}{{1,2}} ?(?:$|[(,]|(?:or|and)\b)", re.I)


class FieldLine(NamedTuple):
    number: int
    text: str  # empty for a blank line
    field: str  # empty for a name, prose or the wrapped end of another field

    @property
    def is_attack(self) -> bool:
        return self.field in ("melee", "ranged")

    @property
    def is_stray_attack(self) -> bool:
        return not self.field and bool(_ROLL_AND_DICE.search(self.text))


def stat_block_lines(text: str) -> list[FieldLine]:
    """The lines of `text`, with each Melee or Ranged line in one piece."""
    lines: list[FieldLine] = []
    for line in _without_base_statistics(_labelled(text)):
        # A paste may put a blank line after every line, wrapped ones too.
        last = len(lines) - (1 if lines and lines[-1].text else 2)
        if line.text and last >= 0 and lines[last].is_attack and _continues(lines[last].text, line):
            lines[last:] = [_joined(lines[last], line)]
        elif line.text or (lines and lines[-1].text):
            lines.append(line)
    return lines


def _labelled(text: str) -> Iterator[FieldLine]:
    for number, raw in enumerate(text.splitlines(), start=1):
        plain = tidy(_MARKUP.sub(" ", raw))
        if raw.strip() and not plain:  # a rule between sections is no blank line
            continue
        for part in _LOST_BREAK.split(plain):
            yield FieldLine(number, part, _field(part))


def _field(text: str) -> str:
    found = _FIELD.match(text)
    return str(found.lastgroup) if found else ""


def _without_base_statistics(lines: Iterator[FieldLine]) -> Iterator[FieldLine]:
    """Drop the sentence that repeats a raging or buffed character's fields with other numbers."""
    inside = False
    for line in lines:
        if line.field in ("title", "xp") or (line.field == "statistics" and line.text.isalpha()):
            inside = False
        inside = inside or line.field == "base_statistics"
        if not inside:
            yield line
        elif line.text.endswith(".") and not line.text.endswith("ft."):
            inside = False


def _continues(attacks: str, line: FieldLine) -> bool:
    """Whether `line` is the wrapped rest of a Melee or Ranged line."""
    if len(attacks) > limits.CELL_CHARACTERS:
        return False
    ends_in_roll = bool(_ENDS_IN_ROLL.search(attacks[-40:]))
    if unclosed(attacks) > 0 > unclosed(line.text):
        return True
    if line.field:  # 'tongue +10' may wrap onto 'melee touch (paralysis)'
        return ends_in_roll and bool(_ONLY_MANNER.match(line.text))
    if _GOES_ON.match(line.text):
        return True
    if line.text[0].isupper() and not re.search(rf"[()]|{BONUSES}", line.text):
        return False  # it may be the next creature's name
    if ends_in_roll and not unclosed(attacks):
        return line.text[0].islower()
    return unclosed(attacks) > 0 or not attacks.endswith((")", "."))


def _joined(first: FieldLine, second: FieldLine) -> FieldLine:
    space = "" if first.text.endswith("-") else " "
    return first._replace(text=first.text + space + second.text)
