"""The numbers of an attack: its bonuses, its threat range and its multiplier."""

import re

from critprint import limits
from critprint.errors import quote
from critprint.model.dice import ascii_dashes

# Patterns that the rest of the notation is built from. All expect `tidy` text.
DICE = r"(?<![a-z0-9])[0-9]*d[0-9]+"
NUMBER = r"[0-9]+(?![0-9]|d[0-9])"
AMOUNT = rf"(?:{DICE}(?: ?[+-] ?{NUMBER})?|[0-9]+(?![0-9]| ?d(?![a-z])))"
LATER_BONUSES = r"(?: ?/ ?(?:[+-] ?)?[0-9]+)*"
THREAT_RANGE = r"(?:[0-9]{1,2} ?(?:-|to) ?20(?![0-9])|1[0-9]\+(?! ?[0-9]))"
TIMES = r"[x×*] ?[0-9]{1,9}(?![0-9]|d[0-9])"
ON_CRIT = r"on (?:an? )?(?:confirmed |successful )?crit(?:ical)?s?(?: hits?)?\b"

# A number with no dash or × is read only where real weapons leave no doubt which it is.
_BARE_MULTIPLIERS = range(2, 7)
_BARE_THREATS = range(15, 21)

# A star that joins two figures, as in 19-20/*3, is a times sign and no footnote.
_FOOTNOTE = re.compile(r"[†‡¹²³]|\*(?![0-9])|(?<![0-9/])\*")
_OTHER_SLASH = re.compile(r"(?<=[0-9]) ?[|\\⁄∕] ?(?=[+-][0-9])")
_MISFIRE = re.compile(
    r"[ ,;/]{0,3}(\()?\bmisfires?:? (?:on )?(?:1 ?- ?)?(?P<face>[1-9])\b(?(1)\))", re.IGNORECASE
)
_BONUSES = re.compile(rf"(?:[+-] ?)?[0-9]+{LATER_BONUSES}")
_CRIT_PART = rf"(?:({THREAT_RANGE})|({TIMES}|[0-9]{{1,9}}[x×](?! ?[0-9]))|([0-9]{{1,9}}(?![0-9])))"
_CRIT = re.compile(rf"{_CRIT_PART}(?:[ /,;]{{0,3}}{_CRIT_PART})?", re.IGNORECASE)


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


def tidy(text: str) -> str:
    """Plain dashes and slashes, single spaces and no footnote marks."""
    return " ".join(_OTHER_SLASH.sub("/", _FOOTNOTE.sub(" ", ascii_dashes(text))).split())


def take_misfire(text: str) -> tuple[int, str]:
    """The highest roll that misfires, or 0, and the text without it: 'x4, misfire 1-2'."""
    if found := _MISFIRE.search(text):
        return int(found["face"]), (text[: found.start()] + text[found.end() :]).strip()
    return 0, text


def parse_bonuses(text: str) -> tuple[int, ...]:
    """Read '+9/+4', '10' or '–1'. A ValueError says what is wrong."""
    plain = tidy(text)
    if not _BONUSES.fullmatch(plain):
        raise ValueError(f"{quote(text)} is not an attack bonus such as +9 or +9/+4")
    numbers = plain.replace(" ", "").split("/")
    if any(abs(float(number)) > limits.MODIFIER for number in numbers):  # int() has a length limit
        raise ValueError(f"{quote(text)} is past the limit of {limits.MODIFIER} for a bonus")
    return tuple(int(float(number)) for number in numbers)


def parse_crit(text: str) -> tuple[int, int]:
    """Read '19-20/x2', '×3' or '' as (threat, multiplier). A ValueError says what is wrong."""
    threats, multipliers = _crit_numbers(text)
    if len({*threats}) > 1 or len({*multipliers}) > 1:  # a double weapon has x2/x2
        raise ValueError(f"{quote(text)} gives more than one threat range or multiplier")
    threat, multiplier = next(iter(threats), 20), next(iter(multipliers), 2)
    if not 2 <= threat <= 20:
        raise ValueError(f"the threat range in {quote(text)} must start between 2 and 20")
    if not 2 <= multiplier <= limits.MULTIPLIER:
        raise ValueError(f"the multiplier in {quote(text)} must be x2 to x{limits.MULTIPLIER}")
    return threat, multiplier


def _crit_numbers(text: str) -> tuple[list[int], list[int]]:
    plain = tidy(text)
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
