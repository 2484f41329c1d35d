"""Attacks as a stat block writes them: '+1 longsword +9/+4 (1d8+5/19-20 plus 1d6 fire)'.

No number is guessed. An attack with a doubtful figure is refused whole, with the reason.
"""

import re
from collections.abc import Callable

from msgspec.structs import replace

from critprint import limits
from critprint.errors import quote
from critprint.model.attack import PRECISION, Attack, Extra, Kind, Link, Skipped
from critprint.model.dice import Dice
from critprint.readers.notation.figures import parse_bonus_cell, without_working
from critprint.readers.notation.text import (
    AMOUNT,
    ANY_DICE,
    BONUSES,
    DICE,
    NUMBER,
    ON_CRIT,
    ROLL,
    THREAT_RANGE,
    TIMES,
    clauses,
    mask,
    parse_bonuses,
    parse_crit,
    split_outside,
    take_misfire,
    tidy,
    unclosed_brackets,
)
from critprint.readers.patterns import pattern

OTHER_END = "(other end)"  # ends the name of a double weapon's second attack

# The damage: what an attack's brackets hold

# Dice are added to the damage only under these words. Any others are shown as a rider.
_DAMAGE_WORD = (
    "acid|cold|electric(?:ity|al)?|(?:hell)?fire|sonic|force|negative|positive|energy|divine"
    "|(?:un)?holy|sacred|profane|good|evil|lawful|chaotic|axiomatic|anarchic|untyped|lightning"
    f"|flaming|frost|shock|corrosive|vicious|merciful|non-?lethal|{PRECISION}|attack"
    "|bludgeoning|piercing|slashing|points?|of|damage|or"
)
# Extra damage: 'plus 1d6 fire' or '+1d10 cold on a crit'.
_EXTRA = pattern(
    rf"(?:\+ ?|plus )?(?P<dice>{AMOUNT})"
    rf"(?P<label>(?: (?:{_DAMAGE_WORD}))*|(?: [a-z]+){{0,3}} \(?spellstrike\)?)"
    rf"(?P<on_crit>,? \(?{ON_CRIT}\)?)?"
)

# Extra damage in brackets at the end: '(+2d6 holy)'.
_ADDED_IN_BRACKETS = pattern(
    rf"[(\[]((?:\+ ?|plus ){DICE}(?: (?:{_DAMAGE_WORD}))*(?: {ON_CRIT})?)[)\]]$"
)
# '(+4 to confirm critical hits)'.
_TO_CONFIRM = pattern(r"[(\[]?(\+[0-9]{1,2}) to confirm(?: crit[a-z]*(?: hits?)?)?[)\]]?")
# Figures that would change the damage or the critical, had they been understood.
_UNREAD_FIGURE = pattern(
    rf"(?<![a-z]){TIMES}|[0-9][x×](?![a-z0-9])|[0-9] ?- ?20\b|/ ?[0-9]"  # part of a critical
    r"|\b(?:crit|threat)[a-z]*:? (?:[a-z]+ ){0,3}(?<!DC )(?:1[0-9]|20)\b|\btriple\b.* crit"
    rf"|[,;] ?{DICE}[0-9+-]*$"  # '1d8+3, 1d6+1': extra dice, or another weapon?
    rf"|\+ ?{DICE} ?[+-] ?{NUMBER}"  # '1d8+2+1d6+4': whose is the 4?
    r"|(?:\+|plus) ?(?:str|strength|level)(?: mod| bonus|$)|\+$"  # a modifier left to work out
)
_BARE_BONUS = pattern(rf"\(?{BONUSES}\)?")

ABILITY = (
    "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
)
_CONDITION = "vs|versus|against|if|when|while|unless|only|per|on"
_OTHER_MEASURE = "per|ability|bleed|sanity|levels?|rounds?|minutes?|hours?|days?|ft|feet"

# The '+2' of '1d8+3+2'.
_FURTHER_MODIFIER = r" ?\+ ?[0-9]+(?= ?(?:$|[/,;+]|plus))"
_CRIT_WORDS = r"(?:crit(?:ical)?s?|threat(?:ens)?)(?: range| on(?: an?)?)?:? ?"
# A part of a critical that can be nothing else: '/19-20', ', x3' or 'crit on 19'.
_MARKED_CRIT = (
    rf"[ /,;]{{0,3}}(?:(?:{_CRIT_WORDS})?(?:{THREAT_RANGE}|{TIMES}|20(?=/[x×]))"
    rf"|{_CRIT_WORDS}(?:1[5-9]|20)\b(?! ?-))(?: {ON_CRIT}| crit(?:ical)?$)?"
)
# A part of a critical that is only a number after a slash: the '/19' of '1d8+3/19'.
_BARE_CRIT = r" ?/ ?[0-9]+(?= ?(?:$|[/,;x×]|plus|and))"
_CRIT_PART = f"(?:{_MARKED_CRIT}|{_BARE_CRIT})"

_GRIP = pattern(r"^\(([a-z -]+)\) ?(?=[0-9])")  # PCGen's '(two handed) 2d6+7'
# A modifier that follows the kind of damage: '1d8 cold+4'.
_LATE_MODIFIER = pattern(rf"^({DICE})((?: (?:{_DAMAGE_WORD}))+) ?([+-] ?{NUMBER})(?! [a-z]+$)")
# In '1d8+1d6+5', the modifier is the weapon's, as the dice of a quality have none of their own.
_MODIFIER_AFTER_DICE = pattern(
    rf"^({DICE})((?: ?\+ ?{DICE})+) ?([+-] ?{NUMBER})( non-?lethal)?(?=$|[/,;]| plus| [x×])"
)
# The dice and the critical with which damage starts: '1d8+3/19-20/x3'.
_DICE_AND_CRIT = pattern(
    rf"(?P<dice>{AMOUNT}(?:{_FURTHER_MODIFIER})*)(?P<crit>{_CRIT_PART}{{0,2}})"
)
_SLASH_BETWEEN_ENDS = pattern(rf" ?/ ?(?={DICE})")  # a double weapon's '1d8+7/1d6+7'
_ANY_CRIT = pattern(_CRIT_PART)
_BESIDE_CRIT = re.compile(f"{ON_CRIT}|{_CRIT_WORDS}", re.IGNORECASE)
# A critical with no dice just before it, as in 'plus poison/19-20'.
_LATE_CRIT = pattern(rf"(?:^|(?=[/,;])){_MARKED_CRIT}{_CRIT_PART}?")
# What joins one effect of a hit to the next: 'plus', 'and', a comma or a plus sign.
_BETWEEN_EFFECTS = pattern(
    rf"(?:(?<![a-z])(?:plus|and)(?![a-z])|[,;&])(?! ?(?:{_CONDITION})\b)"
    r"|(?<!plus )\+(?= ?[a-z]{4}| ?[0-9]*d[0-9])|^ ?\+| (?=or [0-9])"
    rf"|(?<=[a-z])(?<!plus) \+(?= ?[0-9]+ (?:{_DAMAGE_WORD})\b)"
)
# The words after the dice, and any note that follows them: ' fire (DC 14 half)'.
_LABEL = pattern(
    rf"(?P<label>(?: (?!(?:DC|{_CONDITION})\b)[^ 0-9(\[/+-][^ 0-9(\[]*)*)"
    rf" ?(?P<note>(?:[(\[]|(?:DC|{_CONDITION})\b).*)?"
)
_NO_HIT_POINTS = pattern(rf"\b(?:{ABILITY}|{_OTHER_MEASURE})\b")
# Damage that says where its modifier comes from: '1d12+3 Str'.
WITH_ABILITY = pattern(
    rf"{DICE} ?[+-][ 0-9+]+\(?(?:str(?:ength)?|dex(?:terity)?)(?: mod| bonus)?\)? ?"
)
_AVERAGE = pattern(rf"^[0-9]+ ?\(({DICE}(?: ?[+-] ?{NUMBER})?)\)")  # '7 (1d8+3)'
_NO_DAMAGE = pattern(r"-*|none|n/a")
# What seems meant for dice, though it is none: '+3', 'ld6' or 'd 8'.
_LIKE_DICE = pattern(r"^[+-]? ?[0-9]|d[0-9]|\bd [0-9]")


def parse_damage(text: str, attack: Attack) -> Attack:
    """The attack with the damage of a spreadsheet's cell. A ValueError says what is wrong.

    A critical or an effect in the cell is read too. Of '1d8+7/1d6+7', the second end becomes a
    note.
    """
    plain = tidy(text)
    has_figure = _DICE_AND_CRIT.match(plain) and not _LATE_CRIT.match(plain)
    if not plain or not (has_figure or _NO_DAMAGE.fullmatch(plain)):
        raise ValueError(f"{quote(text)} is not dice such as 1d8+3")
    first, *other_ends = read_damage(plain, attack)
    return _with_riders(first, *(f"other end {end.damage}" for end in other_ends))


def read_damage(text: str, attack: Attack) -> list[Attack]:
    """The attack with all that a text such as '1d8+3/19-20 plus 1d6 fire and grab' gives it.

    The list has one attack, or one for each end of a double weapon. A ValueError says what is
    wrong.
    """
    text = tidy(text)
    if grip := _GRIP.match(text):
        ends = read_damage(text[grip.end() :], attack)
        if "hand" not in grip[1].lower():
            return ends
        return [_with_riders(end, grip[1]) for end in ends]
    misfire, text = take_misfire(text)
    if misfire:
        attack = replace(attack, misfire=misfire)
    text = _in_usual_order(text)
    if _NO_DAMAGE.fullmatch(text):
        return [attack]
    if _is_crit(text):
        return [_with_crit(attack, text)]
    if not (dice_and_crit := _DICE_AND_CRIT.match(text)):
        return [_with_only_effects(text, attack)]
    if slash := _SLASH_BETWEEN_ENDS.match(text, dice_and_crit.end()):
        return _both_ends(dice_and_crit[0], text[slash.end() :], attack)
    return [_with_dice_and_effects(dice_and_crit, attack)]


def _in_usual_order(damage: str) -> str:
    """Damage with its dice first and its modifier straight after them, as the books write it.

    '7 (1d8+3)' becomes '1d8+3', '1d8 cold+4' becomes '1d8+4 cold', and '1d8+1d6+5' becomes
    '1d8+5+1d6'.
    """
    if match := _AVERAGE.match(damage):
        damage = match[1] + damage[match.end() :]
    if match := _LATE_MODIFIER.match(damage):
        dice, label, modifier = match.groups()
        damage = dice + modifier + label + damage[match.end() :]
    if match := _MODIFIER_AFTER_DICE.match(damage):
        dice, more_dice, modifier, label = match.groups(default="")
        damage = dice + modifier + label + more_dice + damage[match.end() :]
    return damage


def _is_crit(text: str) -> bool:
    """Whether a text is a critical and nothing else, such as '19-20/x3'."""
    return bool(_LATE_CRIT.fullmatch(text))


def written_crit(damage: str) -> str:
    """The critical as it is written in the damage: '/19-20' in '1d8+3/19-20', or '' if none."""
    return "".join(_ANY_CRIT.findall(mask(tidy(damage))))


def _with_effects(attack: Attack, *effects: str) -> Attack:
    """The attack with more effects of a hit. A bare number is a ValueError.

    '1d6 fire' becomes extra damage. Any other, such as 'grab', becomes a rider, which is kept as
    words.
    """
    parts = [part.strip() for effect in effects for part in _ADDED_IN_BRACKETS.split(effect)]
    for effect in filter(None, parts):
        if effect.removeprefix("+").isdecimal():
            raise ValueError(f"it is not clear whether {quote(effect)} is multiplied on a critical")
        if extra_damage := _EXTRA.fullmatch(effect):
            extra = Extra(Dice.parse(extra_damage["dice"]), extra_damage["label"].strip())
            if extra_damage["on_crit"]:
                attack = replace(attack, on_critical=(*attack.on_critical, extra))
            else:
                attack = replace(attack, extra=(*attack.extra, extra))
        else:
            attack = _with_riders(attack, effect)
    return attack


def _with_riders(attack: Attack, *riders: str) -> Attack:
    """The attack with more riders, which are effects that are kept as words, such as 'grab'.

    '+4 to confirm' sets the bonus to confirm instead. A rider that hides a figure which should be
    read, such as 'x3', is a ValueError.
    """
    for rider in filter(None, riders):
        _refuse_unread_figure(rider)
        if _BARE_BONUS.fullmatch(rider):
            raise ValueError(f"it is not clear whether {quote(rider)} is an attack bonus")
        if confirm := _TO_CONFIRM.fullmatch(rider):
            attack = replace(attack, confirm_bonus=int(confirm[1]))
        else:
            attack = replace(attack, riders=(*attack.riders, rider))
    return attack


def _refuse_unread_figure(text: str) -> None:
    """Raise a ValueError if leftover text has a figure that would change the damage or critical."""
    if _UNREAD_FIGURE.search(text):
        raise ValueError(f"it is not clear what {quote(text.strip())} means")


def _both_ends(first_damage: str, second_damage: str, attack: Attack) -> list[Attack]:
    """An attack for each end of a double weapon, from the texts on either side of the slash.

    What follows the second figure holds for both, as in '1d8+7/1d6+7/×3'.
    """
    if re.search(rf"/ ?{DICE}", second_damage, re.IGNORECASE):
        raise ValueError("it has more than two damage figures")
    [other] = read_damage(second_damage, attack)
    if other.extra or other.damage is None:
        raise ValueError(f"it is not clear which end deals {quote(second_damage)}")
    [main] = read_damage(first_damage, other)
    name = f"{attack.name} {OTHER_END}".strip()
    return [replace(main, damage_label=other.damage_label), replace(other, name=name)]


def _with_dice_and_effects(figure: re.Match[str], attack: Attack) -> Attack:
    """The attack with damage that starts with an amount, and with all that follows the amount.

    `figure` matched the '1d8+3/19-20' of '1d8+3/19-20 plus grab'. An amount that takes no hit
    points, such as '1d4 Str', is only kept as words.
    """
    crit = figure["crit"]
    rest = figure.string[figure.end() :]
    if not rest:  # as for most attacks, which are spared the patterns below
        return replace(_with_crit(attack, crit), damage=Dice.parse(figure["dice"]), damage_label="")
    if not crit:
        crit, rest = _take_crit(rest)
    _refuse_unread_figure(rest)
    words, *effects = split_outside(_BETWEEN_EFFECTS, rest)
    # Only a weapon has a critical, so '1d12+3 Str/x3' says where the 3 comes from.
    if crit and not attack.touch and WITH_ABILITY.fullmatch(figure["dice"] + words):
        words = ""
    attack = _with_crit(attack, crit)
    if not (parts := _LABEL.fullmatch(words.rstrip())):
        raise ValueError(f"{quote(figure.string)} is not damage such as 1d8+3/19-20 plus 1d6 fire")
    if not _deals_hit_points(figure["dice"], words):
        return _with_riders(attack, *map(str.strip, [figure["dice"] + words, *effects]))
    attack = replace(attack, damage=Dice.parse(figure["dice"]), damage_label=parts["label"].strip())
    return _with_effects(attack, parts["note"] or "", *effects)


def _with_only_effects(text: str, attack: Attack) -> Attack:
    """The attack with a damage text that starts with no amount, and so has only effects.

    'grab' and 'stun 1d4 rounds' are kept as words, but 'ld6+2' is damage gone wrong, and a
    ValueError.
    """
    crit, rest = _take_crit(text)
    first, *others = map(str.strip, split_outside(_BETWEEN_EFFECTS, rest))
    if not first or (_LIKE_DICE.search(mask(first)) and not _NO_HIT_POINTS.search(first)):
        raise ValueError(f"{quote(text)} is not dice such as 1d8+3")
    return _with_riders(_with_crit(attack, crit), first.strip("-"), *others)


def _deals_hit_points(amount: str, words: str) -> bool:
    """Whether an amount is damage to hit points, by the words after it. '1d4 Str' is not."""
    if amount.isdecimal():  # a plain number may count anything: '2 targets'
        return bool(_EXTRA.fullmatch(amount + re.split(r"[(\[]", words)[0].rstrip()))
    own_words = re.split("[0-9]", words)[0]  # a later figure has words of its own
    return not _NO_HIT_POINTS.search(own_words)


def _take_crit(text: str) -> tuple[str, str]:
    """A critical that follows other words, as in 'plus poison/19-20', and the text without it."""
    if crit := _LATE_CRIT.search(mask(text)):
        return crit[0], text[: crit.start()] + text[crit.end() :]
    return "", text


def _with_crit(attack: Attack, text: str) -> Attack:
    """The attack with the threat range and multiplier in a text such as '/19-20/x3', if any."""
    if not text:
        return attack
    threat, multiplier = parse_crit(_BESIDE_CRIT.sub("", text).strip(" /,;"))
    return replace(attack, threat=threat, multiplier=multiplier)


# The attack line: names, bonuses and brackets

# Completes an attack, given the critical that was written for it.
UsualCrit = Callable[[Attack, str], Attack]

# These only tell the +1 in a weapon's written name from an attack bonus, and cap nothing.
_ENHANCEMENTS = range(1, 6)

_ROLLED_NUMBER = pattern(rf"^{DICE}(?:\+[0-9])? (?=[a-z -]+s$)")  # '1d4 rays +11'
# A bonus at the end of a name: the '+1' of 'longsword +1'.
_LAST_BONUS = pattern(rf"({BONUSES})[^a-z0-9()\[\]]*(?:or|and)?$")
_INNER_BONUS = pattern(rf"(?<=[a-z] ){BONUSES}")
_THREAT = pattern(rf"\b{THREAT_RANGE}")
_MULTIPLIER = pattern(r"(?<![a-z])[x×] ?[3-9]\b")
# A name that means the weapon before: none at all, 'with Power Attack' or 'two-handed'.
_SAME_WEAPON = pattern(
    r"|(?:with|within|when|while|using|against|vs\.?) .*|power attack|deadly aim|two-handed"
)
# In a name, what marks another way to make the same attack, and not a further attack.
_OTHER_WAY_TO_ATTACK = pattern(
    r"\((?:with|within|when|while|using|against|vs)\b|\(two-handed\)"
    r"|power attack|deadly aim|vital strike|rapid shot|flurry"
)
_TOUCH = pattern(r"\btouch(?:es)?(?: attack)?$")
# The words after the bonuses in a cell: the ' ranged touch' of '+11 ranged touch'.
_MANNER = pattern(r"(?: ?\(?\b(?:melee|ranged|touch|attack)\b\)?){0,3}$")
# Damage that goes on after its bracket: 'plus poison', '+1d6' or '+2 fire'.
_MORE_DICE = pattern(rf"plus |\+ ?{DICE}|\+ ?[0-9]+ (?:{_DAMAGE_WORD})\b")
_BARE_DICE = pattern(AMOUNT)
# These two read masked text, in which a bracket holds only underscores.
_BRACKETS = re.compile(r"\((_*)\)")
_LEADING_BRACKETS = re.compile(r"(?:\(_*\) ?)*")


def parse_attacks(
    line: str, kind: Kind = "melee", usual: UsualCrit | None = None
) -> list[Attack | Skipped]:
    """Every attack of a line, in order, each either read or skipped with the reason.

    They are of this `kind`, melee or ranged, unless the line says otherwise. `usual` fills in what
    an attack's written critical leaves out, such as a longsword's 19-20.
    """
    results: list[Attack | Skipped] = []
    previous = None  # the attack before this one, unless that was skipped
    link: Link = ""
    for clause in clauses(line, kind):
        # What is joined to a skipped attack takes that one's place.
        if previous or clause.link != "and":
            link = clause.link
        try:
            first, *other_ends = _read_clause(clause.text, clause.kind, previous, usual)
        except ValueError as error:
            results.append(Skipped(clause.text, str(error)))
            previous = None
        else:
            is_variant = link == "and" and _OTHER_WAY_TO_ATTACK.search(first.name) is not None
            results.append(replace(first, link="variant" if is_variant else link))
            results += [replace(end, link="variant") for end in other_ends]
            previous = first
    return results


def parse_attack(text: str, usual_crit: UsualCrit | None = None) -> Attack:
    """Exactly one attack; of a double weapon, the first end. A ValueError says what is wrong."""
    attacks = [
        _read_clause(clause.text, clause.kind, None, usual_crit)[0]
        for clause in clauses(text, "melee")
    ]
    if not attacks:
        raise ValueError("it has no attack roll")
    if len(attacks) > 1:
        raise ValueError(f"it has {len(attacks)} attacks, and only one is wanted")
    return attacks[0]


def parse_roll(text: str, name: str) -> Attack:
    """An attack with no damage yet, from a spreadsheet's '+9/+4' or '+11 ranged touch'.

    `name` is the weapon's. A ValueError says what is wrong.
    """
    plain = tidy(text)
    bonuses = _MANNER.sub("", plain)
    manner = plain[len(bonuses) :]
    return _attack_without_damage(name, parse_bonus_cell(bonuses or text), manner, "melee")


def _read_clause(
    clause: str, kind: Kind, previous: Attack | None, usual_crit: UsualCrit | None
) -> list[Attack]:
    """The attack in a text such as 'bite +5 (1d6)', or one for each end of a double weapon.

    One with no name has the `previous` attack's weapon: '2 daggers +7 (1d4+2) and +7 (1d4+1)'. A
    ValueError says what is wrong.
    """
    clause = without_working(clause)
    roll = _find_roll(clause)
    bonuses = parse_bonuses(roll["bonuses"])
    name = _checked_name(clause[: roll.start()], bonuses[0])
    attack = _attack_without_damage(name, bonuses, roll["manner"], kind)
    if previous and _SAME_WEAPON.fullmatch(name):
        attack = _with_weapon_of(previous, attack)
        usual_crit = None  # the last attack's critical is complete already
    misfire, rest = take_misfire(clause[roll.end() :])
    damage, notes = _damage_and_notes(rest)
    # Hero Lab counts attacks on both sides of the bonus: 'Claw x4 +5 x4'.
    times = _MULTIPLIER.findall(clause[: roll.end()])
    if len(times) == 1 and not written_crit(damage):
        raise ValueError(f"it is not clear whether {quote(times[0])} is a multiplier")
    ends = read_damage(damage, replace(attack, misfire=misfire or attack.misfire))
    if usual_crit:
        ends = [usual_crit(end, written_crit(damage)) for end in ends]
    if any(notes):
        ends = [_with_effects(end, *notes) for end in ends]
    return ends


def _with_weapon_of(previous: Attack, attack: Attack) -> Attack:
    """An attack that names no weapon, with the name and critical of the one before it.

    After an axe, 'with Power Attack' becomes 'axe (with power attack)'.
    """
    manner = re.sub(r"\bft$", "ft.", attack.name.lower())  # a name has lost its full stop
    return replace(
        attack,
        name=f"{previous.name} ({manner})" if manner else previous.name,
        threat=previous.threat,
        multiplier=previous.multiplier,
        misfire=previous.misfire,
        touch=attack.touch or previous.touch,
    )


def _attack_without_damage(name: str, bonuses: tuple[int, ...], manner: str, kind: Kind) -> Attack:
    """An attack that has no damage yet. A manner such as 'ranged touch' overrules `kind`."""
    manner = manner.lower()
    if "ranged" in manner:
        kind = "ranged"
    elif "melee" in manner:
        kind = "melee"
    return Attack(name, bonuses, kind=kind, touch="touch" in manner or bool(_TOUCH.search(name)))


def _find_roll(clause: str) -> re.Match[str]:
    """The match for the bonuses of an attack, such as '+9/+4 melee touch', or a ValueError.

    It is the last one, as the name may look like another: 'longbow +1 (+3 Str) +9 (1d8+4)'.
    """
    if len(clause) > limits.CELL_CHARACTERS:
        raise ValueError(f"it is past the limit of {limits.CELL_CHARACTERS:,} characters")
    if unclosed_brackets(clause):
        raise ValueError("its brackets do not pair up")
    masked = mask(clause)
    if rolls := list(ROLL.finditer(masked)):
        return rolls[-1]
    if re.search("[0-9]", masked):
        raise ValueError("it has no attack bonus such as +9 between the name and the damage")
    raise ValueError("it has no attack roll")


def _checked_name(text: str, first_bonus: int) -> str:
    """The weapon's name in the text before the attack bonuses, of which `first_bonus` is the first.

    Dice, a threat range or a bonus that is no enhancement in the name is a ValueError.
    """
    name = text.strip(" ,.:/-").removeprefix("plus ")
    if name.replace(" ", "").isalpha():  # as most names are
        return name
    if ANY_DICE.search(_ROLLED_NUMBER.sub("", name)):
        raise ValueError("it has dice before its attack bonus")
    if "=" in mask(name):
        raise ValueError("it has a sum where the weapon's name should be")
    if threat := _THREAT.search(name):
        raise ValueError(f"it has {quote(threat[0])} before its attack bonus")
    # 'longsword +1 +9' is a magic sword, but 'longsword +9 +4' has lost a slash.
    if last_bonus := _LAST_BONUS.search(name):
        bonus, *more = parse_bonuses(last_bonus[1])
        is_enhancement = not more and bonus in _ENHANCEMENTS and bonus < first_bonus
        if not is_enhancement or last_bonus.end(1) < len(name):
            raise ValueError(f"it is not clear whether {quote(last_bonus[1])} is an attack bonus")
    for inner in _INNER_BONUS.findall(mask(name)):
        if any(bonus not in _ENHANCEMENTS for bonus in parse_bonuses(inner)):
            raise ValueError(f"it is not clear whether {quote(inner)} is an attack bonus")
    return name


def _damage_and_notes(text: str) -> tuple[str, list[str]]:
    """Split what follows an attack's bonuses into its damage and a list of the other notes.

    '(15 ft. reach) (1d3+1) vs. humans' gives '1d3+1', with '15 ft. reach' and 'vs. humans'. A
    critical or more dice after the brackets are moved into the damage.
    """
    masked = mask(text)
    leading = _LEADING_BRACKETS.match(masked)
    end = leading.end() if leading else 0
    brackets = [
        text[found.start(1) : found.end(1)].strip() for found in _BRACKETS.finditer(masked, 0, end)
    ]
    rest = text[end:].strip(" ,.")
    if not brackets:
        return rest, []
    damage = next(filter(ANY_DICE.match, brackets), brackets[0])
    brackets.remove(damage)
    # Dice with no word beside them are the damage of another grip: '(1d8+5) (1d10+7)'.
    notes = [f"or {note}" if _BARE_DICE.fullmatch(note) else note for note in (*brackets, rest)]
    crit = next(filter(_is_crit, notes), None)
    if crit and not written_crit(damage):
        notes.remove(crit)
        damage += f", {crit}"
    if _MORE_DICE.match(rest):
        more_dice = notes.pop().removeprefix("plus ").lstrip("+ ")
        damage += f" plus {more_dice}"
    return damage, notes
