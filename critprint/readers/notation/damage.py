"""What stands in an attack's brackets: '1d8+5/19-20 plus 1d6 fire and grab'.

damage  = figure ["/" figure] [label] {joint effect} [critical]  |  effects  |  critical
figure  = dice [critical]
effect  = extra dice | rider
"""

import re

from msgspec.structs import replace

from critprint.errors import quote
from critprint.model.attack import Attack, Extra
from critprint.model.dice import Dice
from critprint.readers.notation.brackets import mask, split_outside
from critprint.readers.notation.figures import DICE, THREAT_RANGE, TIMES, parse_crit, tidy

# Dice are added to the damage only under these words. Any others are shown as a rider.
_DAMAGE_WORD = (
    "acid|cold|electric(?:ity|al)?|(?:hell)?fire|sonic|force|negative|positive|energy|divine"
    "|(?:un)?holy|sacred|profane|good|evil|lawful|chaotic|axiomatic|anarchic|untyped|lightning"
    "|flaming|frost|shock|corrosive|vicious|merciful|non-?lethal|precision|sneak|attack"
    "|bludgeoning|piercing|slashing|points?|of|damage|or"
)
_ABILITY = (
    "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
)
_CONDITION = "vs|versus|against|if|when|while|unless|only|per|on"
_OTHER_MEASURE = "ability|bleed|sanity|levels?|rounds?|minutes?|hours?|days?|ft|feet"

_NUMBER = r"[0-9]+(?![0-9]|d[0-9])"
_AMOUNT = rf"(?:{DICE}(?: ?[+-] ?{_NUMBER})?|[0-9]+(?![0-9]| ?d(?![a-z])))"
_FURTHER_MODIFIER = r" ?\+ ?[0-9]+(?= ?(?:$|[/,;+]|plus))"
_MARKED_CRIT = rf"[ /,;]{{0,3}}(?:crit(?:ical)?:? ?)?(?:{THREAT_RANGE}|{TIMES}|20(?=/[x×]))"
_BARE_CRIT = r" ?/ ?[0-9]+(?= ?(?:$|[/,;x×]|plus|and))"
_CRIT_PART = f"(?:{_MARKED_CRIT}|{_BARE_CRIT})"


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


_FIGURE = _compile(rf"(?P<dice>{_AMOUNT}(?:{_FURTHER_MODIFIER})*)(?P<crit>{_CRIT_PART}{{0,2}})")
_OTHER_END = _compile(rf" ?/ ?(?={DICE})")
_LATE_CRIT = _compile(rf"(?:^|(?=[/,;])){_MARKED_CRIT}{_CRIT_PART}?")
_JOINT = _compile(
    rf"(?:(?<![a-z])(?:plus|and)(?![a-z])|[,;&])(?! ?(?:{_CONDITION})\b)"
    r"|(?<!plus )\+(?= ?[a-z]{4}| ?[0-9]*d[0-9])|^ ?\+| (?=or [0-9])"
)
_LABEL = _compile(r"(?P<label>(?: (?!DC\b)[^ 0-9(\[/+-][^ 0-9(\[]*)*) ?(?P<note>(?:[(\[]|DC\b).*)?")
_EXTRA = _compile(rf"(?P<dice>{_AMOUNT})(?P<label>(?: (?:{_DAMAGE_WORD}))*)")
_NO_HIT_POINTS = _compile(rf"\b(?:{_ABILITY}|{_OTHER_MEASURE}|{_CONDITION})\b")
_NO_DAMAGE = _compile(r"-*|none|n/a")
_LIKE_DICE = _compile(r"^[+-]? ?[0-9]|d[0-9]|\bd [0-9]")
# Figures that would change the damage or the critical, had they been understood.
_STRAY = _compile(
    rf"(?<![a-z]){TIMES}|[0-9] ?- ?20\b|/ ?[0-9]"  # part of a critical
    rf"|[,;] ?{DICE}[0-9+-]*$"  # '1d8+3, 1d6+1': extra dice, or another weapon?
    rf"|\+ ?{DICE} ?[+-] ?{_NUMBER}"  # '1d8+1d6+4': whose is the 4?
    r"|(?:\+|plus) ?(?:str|strength|level)(?: mod| bonus|$)|\+$"  # a modifier left to work out
)


def parse_damage(text: str, attack: Attack) -> Attack:
    """`attack` with the damage of a spreadsheet's cell. A ValueError says what is wrong."""
    plain = tidy(text)
    has_figure = _FIGURE.match(plain) and not _LATE_CRIT.match(plain)
    if not plain or not (has_figure or _NO_DAMAGE.fullmatch(plain)):
        raise ValueError(f"{quote(text)} is not dice such as 1d8+3")
    first, *others = read_damage(plain, attack)
    return with_riders(first, *(f"other end {other.damage}" for other in others))


def read_damage(text: str, attack: Attack) -> list[Attack]:
    """`attack` with its damage, or one attack for each end of a double weapon."""
    text = tidy(text)
    if _NO_DAMAGE.fullmatch(text):
        return [attack]
    if _LATE_CRIT.fullmatch(text):
        return [_with_crit(attack, text)]
    if not (first := _FIGURE.match(text)):
        return [_without_figure(text, attack)]
    if slash := _OTHER_END.match(text, first.end()):
        return _both_ends(first[0], text[slash.end() :], attack)
    return [_with_figure(first, attack)]


def with_riders(attack: Attack, *riders: str) -> Attack:
    """`attack` with more to show, unless that hides a figure which should have been read."""
    for rider in riders:
        _refuse_strays(rider)
    return replace(attack, riders=attack.riders + tuple(filter(None, riders)))


def _both_ends(first: str, second: str, attack: Attack) -> list[Attack]:
    """What follows the second figure holds for both, as in '1d8+7/1d6+7/×3'."""
    if re.search(rf"/ ?{DICE}", second, re.IGNORECASE):
        raise ValueError("it has more than two damage figures")
    [other] = read_damage(second, attack)
    if other.extra or other.damage is None:
        raise ValueError(f"it is not clear which end deals {quote(second)}")
    [main] = read_damage(first, other)
    name = f"{attack.name} (other end)".strip()
    return [replace(main, damage_label=other.damage_label), replace(other, name=name)]


def _with_figure(figure: re.Match[str], attack: Attack) -> Attack:
    crit, rest = figure["crit"], figure.string[figure.end() :]
    if not crit:
        crit, rest = _take_crit(rest)
    _refuse_strays(rest)
    words, *effects = split_outside(_JOINT, rest)
    if not (parts := _LABEL.fullmatch(words.rstrip())):
        raise ValueError(f"{quote(figure.string)} is not damage such as 1d8+3/19-20 plus 1d6 fire")
    attack = _with_crit(attack, crit)
    if not _deals_hit_points(figure["dice"], words):
        return with_riders(attack, *map(str.strip, [figure["dice"] + words, *effects]))
    attack = replace(attack, damage=Dice.parse(figure["dice"]), damage_label=parts["label"].strip())
    return _with_effects(attack, [parts["note"] or "", *effects])


def _without_figure(text: str, attack: Attack) -> Attack:
    """'grab' and 'stun 1d4 rounds' are riders, but 'ld6+2' is damage gone wrong."""
    crit, rest = _take_crit(text)
    first, *others = map(str.strip, split_outside(_JOINT, rest))
    if not first or (_LIKE_DICE.search(mask(first)) and not _NO_HIT_POINTS.search(first)):
        raise ValueError(f"{quote(text)} is not dice such as 1d8+3")
    return with_riders(_with_crit(attack, crit), first.strip("-"), *others)


def _deals_hit_points(amount: str, words: str) -> bool:
    if amount.isdecimal():  # a plain number may count anything: '2 targets'
        return bool(_EXTRA.fullmatch(amount + re.split(r"[(\[]", words)[0].rstrip()))
    own_words = re.split("[0-9]", words)[0]  # a later figure has words of its own
    return not _NO_HIT_POINTS.search(own_words)


def _with_effects(attack: Attack, effects: list[str]) -> Attack:
    extra, riders = [], []
    for effect in map(str.strip, effects):
        if effect.removeprefix("+").isdecimal():
            raise ValueError(f"it is not clear whether {quote(effect)} is multiplied on a critical")
        if found := _EXTRA.fullmatch(effect.removeprefix("+")):
            extra.append(Extra(Dice.parse(found["dice"]), found["label"].strip()))
        else:
            riders.append(effect)
    return with_riders(replace(attack, extra=attack.extra + tuple(extra)), *riders)


def _take_crit(text: str) -> tuple[str, str]:
    """A critical that follows other words, as in 'plus poison/19-20', and the text without it."""
    if found := _LATE_CRIT.search(mask(text)):
        return found[0], text[: found.start()] + text[found.end() :]
    return "", text


def _with_crit(attack: Attack, text: str) -> Attack:
    if not text:
        return attack
    threat, multiplier = parse_crit(re.sub(r"(?i)crit(?:ical)?:?", "", text).strip(" /,;"))
    return replace(attack, threat=threat, multiplier=multiplier)


def _refuse_strays(text: str) -> None:
    if _STRAY.search(text):
        raise ValueError(f"it is not clear what {quote(text.strip())} means")
