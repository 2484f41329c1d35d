"""A pasted stat block's lines, unwrapped and labelled with the field that each one starts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from critprint import limits
from critprint.readers.creatures.profile import CREATURE_TYPE, SIZE
from critprint.readers.notation.brackets import unclosed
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
_MANNER = r"(?: ?(?:melee|ranged|touch))"
_ENDS_IN_ROLL = re.compile(rf"{BONUSES}{_MANNER}{{0,2}}$", re.I)
_ROLL_AND_DICE = re.compile(rf"{BONUSES}{_MANNER}{{0,2}} \({DICE}", re.I)
_GOES_ON = re.compile(rf"[(,;/]|(?:or|and|plus|vs)\b|.*{_ROLL_AND_DICE.pattern}", re.I)
_ONLY_MANNER = re.compile(rf"{_MANNER}{{1,2}} ?(?:$|[(,]|(?:or|and)\b)", re.I)


class FieldLine(NamedTuple):
    number: int
    text: str  # empty for a blank line
    field: str  # empty for a name or prose; "stray" for an attack that is under no heading

    @property
    def is_attack(self) -> bool:
        return self.field in ("melee", "ranged")

    @property
    def hides_attack(self) -> bool:
        return not self.is_attack and bool(_ROLL_AND_DICE.search(self.text))


def stat_block_lines(text: str) -> list[FieldLine]:
    """The lines of `text`, with each attack line and each list in one piece."""
    lines: list[FieldLine] = []
    for line in _without_base_statistics(_labelled(text)):
        # A paste may put a blank line after every line, wrapped ones too.
        last = len(lines) - (1 if lines and lines[-1].text else 2)
        if line.text and last >= 0 and _continues(lines[last], line):
            lines[last:] = [_joined(lines[last], line)]
        elif line.text or (lines and lines[-1].text):
            lines.append(line)
    return lines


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
    return "stray" if _ROLL_AND_DICE.search(text) else ""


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


def _continues(above: FieldLine, line: FieldLine) -> bool:
    """Whether `line` is the wrapped rest of the one above."""
    if len(above.text) > limits.CELL_CHARACTERS:
        return False
    if above.is_attack:
        return _continues_attacks(above.text, line)
    if above.field not in ("size", "saves", "immune", "feats") or line.field not in ("", "other"):
        return False
    if unclosed(above.text) > 0 or above.text.endswith((",", "Critical")):
        return not line.field
    wraps = line.text[0].islower() or (not line.field and bool(re.search("[,;]", line.text)))
    return wraps and above.field != "size" and line.number == above.number + 1


def _continues_attacks(attacks: str, line: FieldLine) -> bool:
    ends_in_roll = bool(_ENDS_IN_ROLL.search(attacks[-40:]))
    if unclosed(attacks) > 0 > unclosed(line.text):
        return True
    if line.field not in ("", "stray"):  # 'tongue +10' may wrap onto 'melee touch (paralysis)'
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
    return FieldLine(second.number, first.text + space + second.text, first.field)
