"""Cutting a Melee or Ranged line into clauses, one for each attack.

line    = {[heading] clause separator}
clause  = [name] roll ["(" damage ")"] [note]
roll    = bonus {"/" bonus} {"melee" | "ranged" | "touch" | ...}
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from critprint.model.attack import Kind
from critprint.readers.notation.brackets import mask
from critprint.readers.notation.figures import DICE, LATER_BONUSES, THREAT_RANGE, TIMES, tidy

# A sign after a digit is a damage modifier, and a dash after a letter is a hyphen.
BONUSES = rf"(?<![0-9/])(?<!/ )(?:\+ ?|(?<![a-z])-)[0-9]+{LATER_BONUSES}"
# The +1 of '+1 longsword' is no roll, as a name follows it.
ROLL = re.compile(
    rf"(?P<bonuses>{BONUSES})"
    r"(?P<manner>(?: (?:melee|ranged|incorporeal|touch|attack|each|to hit|[x×][0-9])){0,4})"
    rf"(?:[,:]? ?(?=\()|[,:]? (?={DICE})|\.?$)",
    re.IGNORECASE,
)

# A paste that has lost its line breaks runs on into the next heading.
_HEADING = re.compile(
    r"^(?i:melee|ranged)\b(?: ?:)?"
    r"|(?<=[).,;]) ?(?:(?:Melee|Ranged|MELEE|RANGED)\b:?|(?=Special Attacks|Space [0-9]))"
)
_SEPARATOR = re.compile(
    rf"(?: ?(?:;|,(?! ?(?:\(|\+?{DICE}|{THREAT_RANGE}|{TIMES}|vs\b|crit|threat|misfire))"
    r"|(?<![^ ),;])(?:and/or|or|and)(?![a-z-]))){1,3} ?",
    re.IGNORECASE,
)
_DAMAGE_BRACKET = re.compile(r"[(\[] ?(?:\([a-z -]+\) ?)?d?[0-9]")
_BRACKETED_ROLL = re.compile(rf" ?\(({BONUSES})\) ?(?=\({DICE})")  # 'rapier +1 (+9) (1d6+5)'


def clauses(line: str, kind: Kind) -> Iterator[tuple[str, Kind]]:
    """Each attack's text, with the kind that its heading gives, or else `kind`."""
    line, start = _BRACKETED_ROLL.sub(r" \1 ", tidy(line)), 0
    for heading in _HEADING.finditer(mask(line)):
        yield from ((clause, kind) for clause in _section(line[start : heading.start()]))
        if word := heading[0].strip(" :").lower():
            kind = "ranged" if word == "ranged" else "melee"
        start = heading.end()
    yield from ((clause, kind) for clause in _section(line[start:]))


def _section(text: str) -> Iterator[str]:
    for part in _separated(text.strip()):
        for clause in _run_together(part):
            if clause := clause.strip(" ,;"):
                yield clause


def _separated(text: str) -> Iterator[str]:
    """Cut at commas, 'or' and 'and', but not inside a name: 'cold iron or silver dagger +2'."""
    masked = mask(text)
    separators = [found.span() for found in _SEPARATOR.finditer(masked)]
    start = after_last = 0
    for (begin, end), (next_begin, _) in pairwise([*separators, (len(text), len(text))]):
        before, after = masked[after_last:begin], masked[end:next_begin]
        if not before or not after or _ends_attack(before, after):
            yield text[start:begin]
            start = end
        after_last = end
    yield text[start:]


def _ends_attack(before: str, after: str) -> bool:
    if roll := ROLL.search(before):
        return roll.end() < len(before) or not ROLL.match(after)  # '+9, +4 (1d8)' is one attack
    return before.rstrip(".").endswith(")")


def _run_together(text: str) -> Iterator[str]:
    """Cut 'bite +5 (1d6) 2 claws +5 (1d4)', which lacks its comma."""
    masked, start = mask(text), 0
    for roll, _ in pairwise(ROLL.finditer(masked)):
        if masked.startswith("(", roll.end()) and (
            roll["manner"] or _DAMAGE_BRACKET.match(text, roll.end())
        ):
            end = masked.index(")", roll.end()) + 1
            yield text[start:end]
            start = end
    yield text[start:]
