"""A figure as people write one: '17', '+2+1', '38=26+12(Con)' or '21 (25 vs. trip)'.

The whole cell or field is accounted for. A text that gives no one figure is a ValueError, and
whatever stands beside a figure without explaining it is named in the figure's `doubt`.
"""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from critprint.errors import quote
from critprint.readers.notation.text import ANY_DICE, mask, parse_bonuses, tidy
from critprint.readers.patterns import pattern

# This only tells a written '+9 +4' from a sum. The rule is `iterative_step` in weapons.toml.
_WRITTEN_ITERATIVE_STEP = 5
_HIGHEST_RANK = 99  # of Hit Dice, and of a challenge rating

_CONDITION = r"\b(?:vs|versus|against|when|while|with|without|if|in|on|for|only|from)\b"
_WHOLE = r"[0-9]{1,4}(?:\.0+)?"
_ARITHMETIC = "or|to|plus|minus|times|dozen|hundred"  # such a word would change the figure

# These patterns read masked text, in which a bracket holds only underscores.
# The words and brackets that may follow a number: ' armor' or ' (size)'.
_EXPLANATION = rf"(?: ?\(_*\)?| (?!(?:{_ARITHMETIC})\b)[^\W\d][^\W\d.']*[.']?[a-z]?(?![0-9]))*"
# One term of a sum: ' + 4 armor'. Its groups are the sign and the number.
_TERM = pattern(rf" ?([+-]?) ?({_WHOLE})(?:st|nd|rd|th|hp)?{_EXPLANATION}", re.IGNORECASE)
# '+14/+9/+4'.
_SERIES = pattern(rf"[+-]? ?{_WHOLE}(?: ?/ ?[+-]? ?{_WHOLE})+{_EXPLANATION}", re.IGNORECASE)
_NUMBER = pattern(r"([+-]?) ?([0-9]+)(?:\.0+)?")
# Where a figure ends and a remark on it starts: '21; +2 vs. traps' or '30 fast healing 2'.
_REMARK_START = pattern(
    rf";|,(?![0-9])|\.(?= [A-Z]|$)| (?=[+-] ?[0-9]+ (?:[a-z]+ ){{0,2}}{_CONDITION})"
    r"| (?=fast healing|regeneration)|(?<=\))(?= ?[a-z])"
)
_BETWEEN_REMARKS = pattern(r";|,(?![0-9])")
# A remark may hold a number if it says when that applies, or if it is about healing.
_EXPLAINED = pattern(rf"{_CONDITION}|healing|regenerat|rejuvenat|temporary|^[^0-9]*$")
# '75%', or a spreadsheet's '0.75'.
_PERCENTAGE = pattern(r"([0-9]{1,3})(?:[.,]0+)? ?%?|0?[.,]([0-9]{1,2})0*")

# The '9 HD; ' of '9 HD; 4d8+5d10'.
_STATED_HIT_DICE = pattern(r"([0-9]{1,2}) ?HD[;,:]? ?(?=[0-9]+d)")
_COUNTED_DICE = pattern(r"\b([0-9]{1,2})d[0-9]+")
# What a stat block puts around a challenge rating: 'CR ', '/MR 2' or ', XP 1,600'.
_BESIDE_RATING = pattern(r"^CR:? ?|[ /,;]+(?:MR ?[0-9]+|XP:? [0-9,]+|[0-9,]+ ?XP)")
# '1/3' or '0.33'.
_FRACTION = pattern(r"1/[2-8](?![0-9])|0?[.,][1-5][0-9]*")

_LABELED_TERM = r"[0-9]+(?: ?\([a-z][^()]*\)| [a-z]+)?"
# A bonus with its working: '+9=7(BAB)+2(Str)'.
_WORKED_BONUS = pattern(
    rf"[+-]?[0-9]+(?: ?/ ?[+-]?[0-9]+)* ?= ?[+-]?{_LABELED_TERM}(?: ?[+-] ?{_LABELED_TERM})*"
)
_WORDED_BRACKET = pattern(r" ?\([^()]*[a-z]{2}[^()]*\)")  # ' (Str)', but not ' (2)'


class Figure(NamedTuple):
    """The number that a text gives, and anything in the text that casts doubt on it."""

    numbers: tuple[int, ...]  # several for a series such as +14/+9
    doubt: str = ""  # it follows the quoted text in a sentence: "adds up to 37, not 38"


@lru_cache(maxsize=1024)
def parse_figure(text: str) -> Figure:
    """Read '17', a sum such as '+2+1', a series such as '+14/+9', or a total such as '38=26+12'.

    What brackets hold is ignored. A wrong sum, or an unexplained number after the figure, is named
    in the result's `doubt`. A text with no figure is a ValueError.
    """
    plain = tidy(text)
    masked = mask(plain)
    remark = _REMARK_START.search(masked)
    end = remark.start() if remark else len(masked)
    figure = _checked_figure(masked[:end])
    if figure is None:
        raise ValueError(f"{quote(text)} is not a number")
    start = end
    for part in _BETWEEN_REMARKS.split(masked[end:]):
        if not figure.doubt and not _EXPLAINED.search(part):
            unread = plain[start : start + len(part)].strip(" .")
            return figure._replace(doubt=f"goes on with {quote(unread)}, which was not read")
        start += len(part) + 1
    return figure


def parse_percentage(text: str) -> int:
    """Read '75', '75.00%' or 0.75, which is how a spreadsheet keeps a percentage."""
    if match := _PERCENTAGE.fullmatch(tidy(text)):
        percent = int(match[1] or match[2].ljust(2, "0"))
        if percent <= 100:
            return percent
    raise ValueError(f"{quote(text)} is not a percentage")


def parse_hit_dice(text: str) -> Figure:
    """The number of Hit Dice, 9, in '9', '4+5', '4d8+5d10+18' or '9 HD; 4d8+5d10'.

    If a stated number differs from the dice, it counts, with a doubt. Any other text is a
    ValueError.
    """
    plain = re.sub(r"^\((.*)\)$", r"\1", tidy(text))
    if not _COUNTED_DICE.search(mask(plain)):
        return _one_number_in_range(re.sub(r"(?i)^HD:? ?|(?<=[0-9])HD\b", "", plain), lowest=1)
    prefix = _STATED_HIT_DICE.match(plain)
    # Temporary hit points follow a 'plus'. The dice may stand on either side of their total.
    dice_start = prefix.end() if prefix else 0
    rolled = mask(plain)[dice_start:].partition(" plus ")[0]
    parse_figure(_COUNTED_DICE.sub("0", rolled))  # but for its dice, it must be a sum
    count = sum(map(int, _COUNTED_DICE.findall(rolled)))
    stated = int(prefix[1]) if prefix else count
    if re.search("[,;/]", rolled) or not stated:
        raise ValueError(f"{quote(text)} is not one sum of dice")
    return Figure((stated,), "" if stated == count else f"lists {count} dice, not {stated}")


@lru_cache  # there are only a few dozen ratings
def parse_rating(text: str) -> tuple[Fraction, str]:
    """A challenge rating such as '5', '3+1', '1/3' or a database's 0.33, and any doubt about it."""
    plain = _BESIDE_RATING.sub("", tidy(text)).rstrip(" .,;")
    if "(" not in plain:
        plain = plain.removesuffix(")")
    if not (fraction := _FRACTION.match(plain)):
        figure = _one_number_in_range(plain, lowest=0)
        return Fraction(figure.numbers[0]), figure.doubt
    rating = Fraction(fraction[0].replace(",", ".")).limit_denominator(8)
    rest = parse_figure(f"0{plain[fraction.end() :]}")  # only an explanation may follow
    if rating.numerator != 1 or rest.numbers != (0,):
        raise ValueError(f"{quote(text)} is not a challenge rating")
    return rating, rest.doubt


def _one_number_in_range(text: str, lowest: int) -> Figure:
    """The figure in a text. It is a ValueError unless it is one number from `lowest` to 99."""
    figure = parse_figure(text)
    if len(figure.numbers) > 1 or not lowest <= figure.numbers[0] <= _HIGHEST_RANK:
        raise ValueError(f"{quote(text)} is not one number from {lowest} to {_HIGHEST_RANK}")
    return figure


def parse_bonus_cell(text: str) -> tuple[int, ...]:
    """The attack bonuses in '+9/+4', '+5+2' or '14/9=7(BAB)+7(Str)'.

    A sum that does not add up is a ValueError, as is any text that gives no bonuses.
    """
    bare = _WORDED_BRACKET.sub("", tidy(text))
    if "=" not in bare and not _is_sum(bare):
        return parse_bonuses(bare or text)
    figure = parse_figure(text)
    if figure.doubt:
        raise ValueError(f"{quote(text)} {figure.doubt}")
    return parse_bonuses("/".join(map(str, figure.numbers)))


def _is_sum(bonus: str) -> bool:
    """Whether a bonus is a sum such as '+5+2'. '+9 +4' is none, as it may have lost its slash."""
    if not re.fullmatch(r"[0-9 +-]{1,80}", bonus):
        return False
    terms = _signed_numbers(bonus)
    return len(terms) > 1 and not are_iteratives(terms)


def without_working(attack: str) -> str:
    """An attack without the sum behind its bonus: 'axe +9=7(BAB)+2(Str)' becomes 'axe +9'.

    A sum that does not add up is a ValueError.
    """
    if "=" not in attack:
        return attack

    def total(worked_bonus: re.Match[str]) -> str:
        return "/".join(f"{bonus:+}" for bonus in parse_bonus_cell(worked_bonus[0]))

    return _WORKED_BONUS.sub(total, attack)


def are_iteratives(numbers: tuple[int, ...]) -> bool:
    """Whether each bonus is 5 below the one before it, as in +11/+6/+1. A lone bonus passes."""
    return all(first - second == _WRITTEN_ITERATIVE_STEP for first, second in pairwise(numbers))


def _checked_figure(masked: str) -> Figure | None:
    """The figure in '2+1', '+14/+9' or '38=26+12', or None if the text is none of those.

    The total may stand on either side of the equals sign, and a wrong sum gives the figure a doubt.
    `masked` is text whose brackets `mask` has blanked out.
    """
    total, equals, working = (side.strip() for side in masked.partition("="))
    if equals and (ANY_DICE.search(total) or len(_terms(total)) > 1):
        total, working = working, total
    if _SERIES.fullmatch(total):
        numbers = _signed_numbers(total)
    elif terms := _terms(total):
        numbers = (sum(terms),)
    else:
        return None
    if not equals or ANY_DICE.search(working):  # rolled hit points cannot be checked
        return Figure(numbers)
    if not (terms := _terms(working)):
        return Figure(numbers, "has working that is not a sum")
    if sum(terms) != numbers[0]:
        return Figure(numbers, f"has working that adds up to {sum(terms)}, not {numbers[0]}")
    return Figure(numbers)


def _terms(masked: str) -> tuple[int, ...]:
    """The terms of a sum, (10, 4, -1) for '10 + 4 armor - 1 (____)', or () if it is no sum.

    `masked` is text whose brackets `mask` has blanked out.
    """
    terms: list[int] = []
    position = 0
    while position < len(masked):
        term = _TERM.match(masked, position)
        if not term or (terms and not term[1]):
            return ()
        terms.append(int(float(term[1] + term[2])))
        position = term.end()
    is_range = len(terms) == 2 and re.match(r"[0-9]+-", masked) and sum(terms) < 0  # as in 2-5
    return () if is_range else tuple(terms)


def _signed_numbers(text: str) -> tuple[int, ...]:
    return tuple(int(sign + digits) for sign, digits in _NUMBER.findall(text))
