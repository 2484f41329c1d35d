"""A pasted stat block's lines, labelled with the field that each one starts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from critprint.readers.creatures.profile import CREATURE_TYPE, SIZE
from critprint.readers.notation.clauses import BONUSES
from critprint.readers.notation.figures import DICE, tidy

CHALLENGE = (
    r"\(?\bCR:? ?(?:[0-9½⅓¼⅙⅛/]+|-+)(?: ?/? ?MR ?[0-9]+)?\)?"
    r"(?: \(?(?:XP [0-9,]+|[0-9,]+ XP)\)?)?(?: each)?"
)

_ALIGNMENT = "[LNC][GNE]|T?N"
_ALIGNMENT_WORD = f"{_ALIGNMENT}|any|alignment|always|usually|true|lawful|neutral|chaotic|good|evil"
_SIZE_AND_TYPE = rf"(?:(?:{_ALIGNMENT}) )?(?:{SIZE}) (?-i:(?:{CREATURE_TYPE})(?:,| \([a-z]))"
# The first that fits the start of a line names its field.
_FIELDS = {
    "title": rf"(?!{_SIZE_AND_TYPE})(?:.{{0,80}} )?{CHALLENGE}$",
    "melee": r"melee\b",
    "ranged": r"ranged\b",
    "xp": r"xp:? [0-9]|[0-9,]+ xp$|cr:? [0-9]",
    "size": (
        rf"(?:{_ALIGNMENT}|(?:lawful|chaotic|neutral|true)[ -](?:good|evil|neutral)|neutral)"
        rf" (?:{SIZE})\b|size(?:/type)?:? (?:{SIZE})\b"
        rf"|(?:(?:{_ALIGNMENT_WORD}) ){{1,3}}(?:{SIZE}) (?:{CREATURE_TYPE})\b"
        rf"|(?:{SIZE}) (?:(?-i:{CREATURE_TYPE})(?: \(|,|$)|(?-i:Humanoid)\b)"
    ),
    "init": r"init(?:iative)?:? [0-9+-]",
    "defense": r"defen[sc]es?:?$",
    "ac": r"(?:ac|armou?r class):? -?[0-9]",
    "hp": r"(?:hp|hit points):? [0-9]",
    "saves": r"(?:saves:? |saving throws:? )?fort(?:itude)?:? [0-9+-]",
    "immune": (
        r"(?:defensive abilities|immune|immunities|resist|weakness(?:es)?)\b|(?:dr|sr):? [0-9]"
        r"|(?:ref(?:lex)?|will|touch(?: ac)?):? [+-]?[0-9]+(?:$|[,;])"
    ),
    "offense": r"(?:offen[sc]e|attacks|combat):?$",
    "speed": r"spd\b|speed:? (?:(?:[a-z]+ )?[0-9]|-|(?-i:[a-z])|immobile|none)",
    "statistics": r"(?:tactics|statistics|ecology|special abilities|description):?$|str:? [0-9-]",
    "base_statistics": r"base statistics\b",
    "feats": r"feats\b",
    "other": (
        r"(?:source|senses|hero points|special (?:attacks?|atk|qualities)|(?:before|during) combat"
        r"|morale|base atk|traits|skills|languages|sq|(?:combat|other) gear|environment"
        r"|organization)\b"
        r"|(?:aura|gear|treasure)\b(?!(?-i: [A-Z][a-z]+)$)"  # 'Treasure Hunter' is a name
        r"|(?:space|reach|cmb|cmd):? [0-9+-]"
        r"|(?:\w+ ){0,3}(?:spell-like abilities|(?:spells|extracts) (?:known|prepared))"
    ),
}
_FIELD = re.compile("|".join(f"(?P<{key}>{start})" for key, start in _FIELDS.items()), re.I)

# Forum tags, Markdown, callouts, bullets, rules between sections, byte order marks and terminal
# colours; also the gap that a web page leaves between a name and its CR.
_MARKUP = re.compile(
    r"\[/?(?:[biu]|size|color|spoiler)(?:=[^\]\[]*)?\]|^[#> ]+|[-=_]{3,}|\b__?|__?\b|\ufeff"
    r"|\[![a-z-]+\][+-]?|(?<=[a-z])(?=CR [0-9])"
    r"|(?<![0-9])\||\|(?![+-])|^\s*[•·▪◦●]|^\s*[-*+](?= [A-Z*])|\x1b\[[0-9;]*m"
)
# Where a field starts in the middle of a line, because the paste lost a line break.
_LOST_BREAK = re.compile(
    r"(?<=[0-9).;:]) ?(?=(?:Melee|Ranged):? (?!Touch)[^(;]{1,80}\()"
    r"|(?<![(\[]) (?=(?:Melee|Ranged):? (?!Touch)[^(;]{1,80}[0-9] \([0-9]*d[0-9])"
    rf"| (?=XP [0-9]|Init [+-]|Special Attacks|Space [0-9]|(?:{_ALIGNMENT}) (?:{SIZE}) )"
    r"| (?=DEFENSE|OFFENSE|TACTICS|STATISTICS)|(?<=DEFENSE) |(?<=STATISTICS) "
    r"|(?<=[a-z]:) (?=AC [0-9])"
)
_FOOTNOTE = re.compile(r"\s*(?:[†‡]|\*\w[^*]*$)")
MANNER = r"(?: ?(?:melee|ranged|touch))"
ROLL_AND_DICE = re.compile(rf"{BONUSES}{MANNER}{{0,2}} \({DICE}", re.I)


class FieldLine(NamedTuple):
    number: int
    text: str  # empty for a blank line
    field: str  # empty for a name or prose; "stray" for an attack that is under no heading

    @property
    def is_attack(self) -> bool:
        return self.field in ("melee", "ranged")

    @property
    def hides_attack(self) -> bool:
        return not self.is_attack and bool(ROLL_AND_DICE.search(self.text))


def stat_block_lines(text: str) -> Iterator[FieldLine]:
    return _without_base_statistics(_labelled(text))


def _labelled(text: str) -> Iterator[FieldLine]:
    for number, raw in enumerate(text.splitlines(), start=1):
        plain = tidy(_MARKUP.sub(" ", raw))
        if raw.strip() and not plain:  # a rule between sections is no blank line
            continue
        if _FOOTNOTE.match(raw) and not _field(plain):
            continue
        for part in _LOST_BREAK.split(plain):
            yield FieldLine(number, part, _field(part))


def _field(text: str) -> str:
    found = _FIELD.match(text)
    if found:
        return str(found.lastgroup)
    return "stray" if ROLL_AND_DICE.search(text) else ""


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
