"""The small parts of an attack line: its brackets, its numbers and its clauses."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from critprint import limits
from critprint.errors import quote
from critprint.model.attack import ORDINARY_MULTIPLIER, ORDINARY_THREAT, Kind, Link
from critprint.model.dice import ascii_dashes
from critprint.readers.patterns import pattern

_BRACKET = re.compile(r"[(\[]|[)\]]")

# The rest of the notation is built from the next seven patterns. All expect `tidy` text.

# '2d6' or 'd8'.
DICE = r"(?<![a-z0-9])[0-9]*d[0-9]+"
# A whole number that is not the count of some dice.
NUMBER = r"[0-9]+(?![0-9]|d[0-9])"
# '2d6+3', or a plain '5'.
AMOUNT = rf"(?:{DICE}(?: ?[+-] ?{NUMBER})?|[0-9]+(?![0-9]| ?d(?![a-z])))"
# The '/+4/-1' of '+9/+4/-1'.
LATER_BONUSES = r"(?: ?/ ?(?:[+-] ?)?[0-9]+)*"
# '19-20', '18 to 20' or '19+'.
THREAT_RANGE = r"(?:[0-9]{1,2} ?(?:-|to) ?20(?![0-9])|1[0-9]\+(?! ?[0-9]))"
# 'x3' or '×3'.
TIMES = r"[x×*] ?[0-9]{1,9}(?![0-9]|d[0-9])"
# 'on a crit' or 'on confirmed critical hits'.
ON_CRIT = r"on (?:an? )?(?:confirmed |successful )?crit(?:ical)?s?(?: hits?)?\b"

ANY_DICE = pattern(DICE)

# A number with no dash or × is read only where real weapons leave no doubt which it is.
_BARE_MULTIPLIERS = range(2, 7)
_BARE_THREATS = range(15, 21)

# A star that joins two figures, as in 19-20/*3, is a times sign and no footnote.
_FOOTNOTE = re.compile(r"[†‡¹²³]|\*(?![0-9])|(?<![0-9/])\*")
# A mark typed in place of the slash between bonuses: '+9|+4'.
_OTHER_SLASH = re.compile(r"(?<=[0-9]) ?[|\\⁄∕] ?(?=[+-][0-9])")
# ', misfire 1-2' or '(misfires on 1)'.
_MISFIRE = re.compile(
    r"[ ,;/]{0,3}(\()?\bmisfires?:? (?:on )?(?:1 ?- ?)?(?P<face>[1-9])\b(?(1)\))", re.IGNORECASE
)
_BONUSES = re.compile(rf"(?:[+-] ?)?[0-9]+{LATER_BONUSES}")
_BRACKETED_TIMES = re.compile(rf"(?<![^0-9]) ?[(\[]({TIMES})[)\]]$", re.IGNORECASE)  # '20 (x3)'
# One part of a critical. Its groups are a threat range, a multiplier and a bare number.
_CRIT_PART = rf"(?:({THREAT_RANGE})|({TIMES}|[0-9]{{1,9}}[x×](?! ?[0-9]))|([0-9]{{1,9}}(?![0-9])))"
_CRIT = re.compile(rf"{_CRIT_PART}(?:[ /,;]{{0,3}}{_CRIT_PART})?", re.IGNORECASE)

# A sign after a digit is a damage modifier, and a dash after a letter is a hyphen.
BONUSES = rf"(?<![0-9/])(?<!/ )(?:\+ ?|(?<![a-z])-)[0-9]+{LATER_BONUSES}"
# An attack roll: '+9/+4 melee touch'. The +1 of '+1 longsword' is no roll, as a name follows it.
ROLL = re.compile(
    rf"(?P<bonuses>{BONUSES})"
    r"(?P<manner>(?: (?:melee|ranged|incorporeal|touch|attack|each|to hit|[x×][0-9])){0,4})"
    rf"(?:[,:]? ?(?=\()|[,:]? (?={DICE})|\.?$)",
    re.IGNORECASE,
)

# 'Melee' or 'Ranged', also in the middle of a paste that has lost its line breaks.
_HEADING = re.compile(
    r"^(?i:melee|ranged)\b(?: ?:)?"
    r"|(?<=[).,;]) ?(?:(?:Melee|Ranged|MELEE|RANGED)\b:?|(?=Special Attacks|Space [0-9]))"
)
# What stands between two attacks: ';', ',', 'and' or 'or'. A comma before dice or a critical
# belongs to its attack.
_SEPARATOR = re.compile(
    rf"(?: ?(?:;|,(?! ?(?:\(|\+?{DICE}|{THREAT_RANGE}|{TIMES}|vs\b|crit|threat|misfire))"
    r"|(?<![^ ),;])(?:and/or|or|and)(?![a-z-]))){1,3} ?",
    re.IGNORECASE,
)
# A bracket that starts with damage: '(1d8' or '((two handed) 2d6'.
_DAMAGE_BRACKET = re.compile(r"[(\[] ?(?:\([a-z -]+\) ?)?d?[0-9]")
_BRACKETED_ROLL = re.compile(rf" ?\(({BONUSES})\) ?(?=\({DICE})")  # 'rapier +1 (+9) (1d6+5)'


class Clause(NamedTuple):
    """The text of one attack, its kind, and the word that joins it to the attack before."""

    text: str
    kind: Kind
    link: Link


def clauses(line: str, kind: Kind) -> Iterator[Clause]:
    """Split a line such as 'bite +5 (1d6), 2 claws +5 (1d4)' into the text of each attack.

    Each is melee or ranged as the word Melee or Ranged before it says, or else as `kind` does.
    """
    if not line:
        return
    line = _BRACKETED_ROLL.sub(r" \1 ", tidy(line))
    start = 0
    for heading in _HEADING.finditer(mask(line)):
        yield from _clauses_of_section(line[start : heading.start()], kind)
        if word := heading[0].strip(" :").lower():
            kind = "ranged" if word == "ranged" else "melee"
        start = heading.end()
    yield from _clauses_of_section(line[start:], kind)


@lru_cache
def parse_bonuses(text: str) -> tuple[int, ...]:
    """Read '+9/+4', '10' or '–1'. A ValueError says what is wrong."""
    plain = tidy(text)
    if not _BONUSES.fullmatch(plain):
        raise ValueError(f"{quote(text)} is not an attack bonus such as +9 or +9/+4")
    numbers = plain.replace(" ", "").split("/")
    if any(abs(float(number)) > limits.MODIFIER for number in numbers):  # int() has a length limit
        raise ValueError(f"{quote(text)} is past the limit of {limits.MODIFIER} for a bonus")
    return tuple(int(float(number)) for number in numbers)


@lru_cache
def parse_crit(text: str) -> tuple[int, int]:
    """Read a critical as its lowest threatening roll and its multiplier: '19-20/x3' is (19, 3).

    What is left out is 20 or x2, so '' is (20, 2). A ValueError says what is wrong.
    """
    threats, multipliers = _crit_numbers(text)
    if len({*threats}) > 1 or len({*multipliers}) > 1:  # a double weapon has x2/x2
        raise ValueError(f"{quote(text)} gives more than one threat range or multiplier")
    threat = threats[0] if threats else ORDINARY_THREAT
    multiplier = multipliers[0] if multipliers else ORDINARY_MULTIPLIER
    if not 2 <= threat <= 20:
        raise ValueError(f"the threat range in {quote(text)} must start between 2 and 20")
    if not 2 <= multiplier <= limits.MULTIPLIER:
        raise ValueError(f"the multiplier in {quote(text)} must be x2 to x{limits.MULTIPLIER}")
    return threat, multiplier


def take_misfire(text: str) -> tuple[int, str]:
    """The highest roll that misfires, or 0, and the text without it.

    'x4, misfire 1-2' gives 2 and 'x4'.
    """
    misfire = _MISFIRE.search(text) if "misfire" in text.lower() else None  # the pattern is slow
    if not misfire:
        return 0, text
    return int(misfire["face"]), (text[: misfire.start()] + text[misfire.end() :]).strip()


@lru_cache  # each part of the notation tidies what it is given
def tidy(text: str) -> str:
    """The text with plain dashes and slashes, single spaces and no footnote marks."""
    return " ".join(_OTHER_SLASH.sub("/", _FOOTNOTE.sub(" ", ascii_dashes(text))).split())


@lru_cache  # an attack is searched many times over
def mask(text: str) -> str:
    """The text with what its brackets hold blanked out: 'a [b (c)] d' becomes 'a (_____) d'.

    The length is kept, so a match in the mask is at the same place in the text.
    """
    parts = []
    depth = 0
    done = 0  # how much of the text is in `parts`
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            if depth == 0:
                parts.append(text[done : bracket.start()] + "(")
                done = bracket.end()
            depth += 1
        elif depth:
            depth -= 1
            if depth == 0:
                parts.append("_" * (bracket.start() - done) + ")")
                done = bracket.end()
    rest = text[done:]
    return "".join(parts) + ("_" * len(rest) if depth else rest)


def split_outside(separator: re.Pattern[str], text: str) -> list[str]:
    """The parts of `text` between the separators that are not in brackets."""
    parts = []
    start = 0
    for match in separator.finditer(mask(text)):
        parts.append(text[start : match.start()])
        start = match.end()
    return [*parts, text[start:]]


def unclosed_brackets(text: str) -> int:
    """How many more brackets open than close. It is negative if more close."""
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def _crit_numbers(text: str) -> tuple[list[int], list[int]]:
    """The lowest threatening rolls and the multipliers that a critical gives."""
    plain = _BRACKETED_TIMES.sub(r" \1", tidy(text)).strip()
    if plain and not _CRIT.fullmatch(plain):
        raise ValueError(f"{quote(text)} is not a critical such as 19-20, x3 or 19-20/x3")
    threats, multipliers = [], []
    for threat_range, times, bare in re.findall(_CRIT_PART, plain, re.IGNORECASE):
        number = int(re.findall("[0-9]+", threat_range or times or bare)[0])
        if threat_range or (bare and number in _BARE_THREATS):
            threats.append(number)
        elif times or number in _BARE_MULTIPLIERS:
            multipliers.append(number)
        else:
            raise ValueError(f"{quote(text)} could be a threat range or a multiplier")
    return threats, multipliers


def _clauses_of_section(text: str, kind: Kind) -> Iterator[Clause]:
    """The text of each attack under one heading, Melee or Ranged, with how it joins the last."""
    for separator, part in _split_at_separators(text.strip()):
        link = _link_of(separator.lower())
        for clause in _split_run_together(part):
            if attack_text := clause.strip(" ,;"):
                yield Clause(attack_text, kind, link)
                link = "and"


def _link_of(separator: str) -> Link:
    """How a separator joins two attacks: 'and' if they are made together, 'or' if not.

    A comma means 'and'. A semicolon alone does not tell, and gives ''.
    """
    if "and" in separator:
        return "and"
    if "or" in separator:
        return "or"
    return "and" if "," in separator else ""


def _split_at_separators(text: str) -> Iterator[tuple[str, str]]:
    """Each attack of a line, as a pair of the comma, 'or' or 'and' before it, and its text.

    A name is never cut: 'cold iron or silver dagger +2'.
    """
    separator = ""
    masked = mask(text)
    spans = [match.span() for match in _SEPARATOR.finditer(masked)]
    spans.append((len(text), len(text)))  # so that the last separator has one to follow it
    start = 0  # of the part that is being gathered
    after_last = 0  # the end of the last separator, whether it ended a part or not
    for (begin, end), (next_begin, _next_end) in pairwise(spans):
        before = masked[after_last:begin]
        after = masked[end:next_begin]
        if not before or not after or _ends_attack(before, after):
            yield separator, text[start:begin]
            separator = text[begin:end]
            start = end
        after_last = end
    yield separator, text[start:]


def _ends_attack(before: str, after: str) -> bool:
    """Whether a comma, 'or' or 'and' between two texts ends an attack, and is not within one.

    It does after a closing bracket or an attack bonus.
    """
    if before.rstrip(".").endswith(")"):
        return True
    if roll := ROLL.search(before):
        return roll.end() < len(before) or not ROLL.match(after)  # '+9, +4 (1d8)' is one attack
    return False


def _split_run_together(text: str) -> Iterator[str]:
    """Each attack in a text that lacks its commas, such as 'bite +5 (1d6) 2 claws +5 (1d4)'."""
    masked = mask(text)
    goes_on_after_bracket = ")" in masked[:-1]
    rolls = list(ROLL.finditer(masked)) if goes_on_after_bracket else []
    start = 0
    for roll in rolls[:-1]:
        has_bracket = masked.startswith("(", roll.end())
        if has_bracket and (roll["manner"] or _DAMAGE_BRACKET.match(text, roll.end())):
            end = masked.index(")", roll.end()) + 1
            yield text[start:end]
            start = end
    yield text[start:]
