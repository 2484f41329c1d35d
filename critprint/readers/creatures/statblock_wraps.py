"""Joining the lines that a page's width broke, so that each field is in one piece."""

import re
from collections.abc import Iterable

from critprint import limits
from critprint.readers.creatures.statblock_lines import MANNER, ROLL_AND_DICE, FieldLine
from critprint.readers.notation.brackets import unclosed
from critprint.readers.notation.clauses import BONUSES

_ENDS_IN_ROLL = re.compile(rf"{BONUSES}{MANNER}{{0,2}}$", re.I)
_GOES_ON = re.compile(rf"[(,;/]|(?:or|and|plus|vs)\b|.*{ROLL_AND_DICE.pattern}", re.I)
_ONLY_MANNER = re.compile(rf"{MANNER}{{1,2}} ?(?:$|[(,]|(?:or|and)\b)", re.I)


def unwrapped(wrapped: Iterable[FieldLine]) -> list[FieldLine]:
    lines: list[FieldLine] = []
    for line in wrapped:
        # A paste may put a blank line after every line, wrapped ones too.
        last = len(lines) - (1 if lines and lines[-1].text else 2)
        if line.text and last >= 0 and _continues(lines[last], line):
            lines[last:] = [_joined(lines[last], line)]
        elif line.text or (lines and lines[-1].text):
            lines.append(line)
    return lines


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
