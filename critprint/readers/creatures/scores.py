"""A creature's ability scores, Hit Dice, class levels and natural armor, from its fields."""

import re
from collections import Counter
from itertools import pairwise

from critprint.errors import quote
from critprint.model.abilities import ABILITIES, Ability, modifier
from critprint.model.dice import ascii_dashes
from critprint.readers.creatures.profile import CLASSES, Profile, is_nothing
from critprint.readers.notation.figures import Figure, parse_figure, parse_hit_dice
from critprint.readers.patterns import pattern

_HIGHEST_SCORE = 99
_SCORE_AND_MODIFIER = pattern(r"([0-9]{1,2})[ /]+([+-][0-9]{1,2})")  # '18 +4' or '18/+4'
# A dash or 'none' in the place of a score, but not the dash of '- 1'.
_NO_SCORE = pattern(r"(?:-+|none|null)(?:$|[,;.]| (?![0-9]))")
# The start of the next score, where no comma comes before it: the ' Dex 1' of 'Str 17 Dex 12'.
_NEXT_SCORE = rf" (?:{'|'.join(ABILITIES)})[a-z]*:? ?[0-9+-]"
_LOWEST_USUAL_SCORE = 8  # nobody has three scores or more that are all below this

_STATED_HIT_DICE = pattern(r"\b([0-9]{1,2}) ?HD\b")
_DICE_COUNT = pattern(r"\b([0-9]{1,2})d[0-9]")
# '47 (5d10+20)' or '13 each (2 HD)'. Its group is what the brackets hold.
_ROLLED_HIT_POINTS = pattern(r"^[0-9]+(?: each)? ?\(([0-9]+ ?(?:HD|d[0-9])[^()]*)\)")

# '+5 natural' or 'natural armor +5'.
_NATURAL_BONUS = pattern(
    r"\+ ?([0-9]{1,2}) nat(?:ural)?\b"
    r"|\bnatural(?: armou?r)?:? (\+[0-9]{1,2}(?:[+-][0-9]{1,2})*)"
)
# '(+4 armor, +1 Dex)', but not a condition such as '(+4 dodge vs. giants)'.
_LIST_OF_BONUSES = pattern(
    r"\([+-][0-9]+ (?:armou?r|shield|dex|size|dodge|deflection|insight|luck|monk|wis|rage)\b"
    r"(?! vs| against| when| while)[^()]*\)"
)

_PRESTIGE_CLASSES = (
    "arcane archer|arcane trickster|assassin|dragon disciple|duelist|eldritch knight|loremaster"
    "|mystic theurge|pathfinder chronicler|shadowdancer"
)
_SPECIALIST_WIZARD = pattern(
    "abjurer|conjurer|diviner|enchanter|evoker|illusionist|necromancer|transmuter|universalist"
)
_KNOWN_CLASS = pattern(rf"\b(?:{_PRESTIGE_CLASSES}|{CLASSES}|universalist)\b")
_BRACKETS = pattern(r" ?\([^()]*\)| ?\[[^\[\]]*\]")
# The 'th' and the '-level' of '5th-level fighter'.
_LEVEL_WORD = pattern(r"(?<=[0-9])(?:st|nd|rd|th)\b|-?\b(?:level|lvl|lv)\b\.?")
# A mark or 'and' between two classes, or the second space of 'fighter 5 rogue 2'.
_BETWEEN_CLASSES = pattern(
    r"[/,;|&+]| and |(?:(?<=[a-z] [0-9])|(?<=[a-z] [0-9]{2})) (?=[a-z ]+ [0-9])"
)
# 'Rogue 3 Rogue 3', from a cell that has one line several times. Its group is the line.
_REPEATED_LINE = pattern(r"^(.+?)(?: \1)+$")
# 'fighter 5' or '5 fighter'.
_CLASS_AND_LEVEL = pattern(r"([^\W\d][^0-9]*?) ?([0-9]{1,2})|([0-9]{1,2}) ([^\W\d][^0-9]*)")


def ability_scores(profile: Profile) -> dict[Ability, int]:
    """The ability scores that a profile gives.

    One that cannot be read, or looks like a modifier such as +4, is left out with a warning.
    """
    written: dict[Ability, str] = {}
    for ability in ABILITIES:
        if text := _written_score(profile, ability):
            written[ability] = text
    figures = {ability: _score(text) for ability, text in written.items()}
    numbers = [abs(figure.numbers[0]) for figure in figures.values() if figure]
    # A spreadsheet drops the plus of +4, so only the whole row shows that it holds modifiers.
    are_all_modifiers = len(numbers) >= 3 and max(numbers) < _LOWEST_USUAL_SCORE
    scores: dict[Ability, int] = {}
    for ability, text in written.items():
        figure = figures[ability]
        cell = f"{ability.title()} {quote(text)}"
        if not figure:
            if not (is_nothing(text) or _NO_SCORE.match(text)):
                profile.doubt(ability, f"{cell} is not a score such as 18, and was ignored.")
        elif text.startswith(("+", "-")) or are_all_modifiers:
            advice = "Give the score, such as 18 for +4."
            profile.doubt(ability, f"{cell} looks like a modifier, and was ignored. {advice}")
        elif score := figure.numbers[0]:
            scores[ability] = score
            if figure.doubt:
                profile.doubt(ability, f"{cell} {figure.doubt}. It was taken as {score}.")
    return scores


def _score(text: str) -> Figure | None:
    """The score in a text, if any. '18 +4' is a score with its modifier, and '16+2' is a sum."""
    pair = _SCORE_AND_MODIFIER.fullmatch(text)
    if pair and int(pair[2]) == modifier(int(pair[1])):
        text = pair[1]
    try:
        figure = parse_figure(text)
    except ValueError:
        return None
    is_a_score = len(figure.numbers) == 1 and figure.numbers[0] <= _HIGHEST_SCORE
    return figure if is_a_score else None


def is_mindless(profile: Profile) -> bool:
    """Whether a creature's Intelligence is written as a dash or 'none'.

    If its Wisdom is too, the dashes only fill empty cells, and it is not mindless.
    """
    lacks_intelligence = _NO_SCORE.match(_written_score(profile, "int"))
    return bool(lacks_intelligence and not _NO_SCORE.match(_written_score(profile, "wis")))


def _written_score(profile: Profile, ability: Ability) -> str:
    """The text of the ability's own field, or of its part of 'Str 17, Dex 12, Con -'."""
    if in_own_field := profile.fields.get(ability, "").strip():
        return ascii_dashes(in_own_field)
    if not (all_scores := profile["ability scores"]):
        return ""
    listed = re.search(rf"(?i)\b{ability}[a-z]*:? ?([^,;]+?)(?=$|[,;]|{_NEXT_SCORE})", all_scores)
    return listed[1].strip() if listed else ""


def hit_dice(profile: Profile) -> int | None:
    """The number of Hit Dice, from 'hp 47 (5d10+20)' or else from the field hd.

    An hd that cannot be read, or that differs from the hit points' dice, gives a warning.
    """
    rolled = _ROLLED_HIT_POINTS.match(profile["hp"])
    in_hit_points = count_hit_dice(rolled[1]) if rolled else 0
    if not (text := profile["hd"]):
        return in_hit_points or None
    try:
        figure = parse_hit_dice(text)
    except ValueError:
        profile.doubt("hd", f"HD {quote(text)} is not like 5 or 5d10+20, and was ignored.")
        return in_hit_points or None
    count = in_hit_points or figure.numbers[0]
    doubt = figure.doubt if count == figure.numbers[0] else "differs from the dice of its hp"
    if doubt:
        profile.doubt("hd", f"HD {quote(text)} {doubt}. It was taken as {count}.")
    return count


def count_hit_dice(text: str) -> int:
    """The Hit Dice in the brackets after hit points: 9 in '9 HD; 4d8+5d10' and '4d8+5d10+18'."""
    if stated := _STATED_HIT_DICE.search(text):
        return int(stated[1])
    without_temporary = text.partition(" plus ")[0]
    return sum(map(int, _DICE_COUNT.findall(without_temporary)))


def natural_armor_in(armor_class: str) -> int | None:
    """The natural armor bonus in an AC's brackets: 5 in '16 (+1 Dex, +5 natural)'.

    It is 0 if they list only other bonuses, and None if there is no such list.
    """
    if bonuses := _NATURAL_BONUS.findall(armor_class):
        return sum(parse_figure(before or after).numbers[0] for before, after in bonuses)
    return 0 if _LIST_OF_BONUSES.search(armor_class) else None


def class_levels_in(text: str) -> dict[str, int]:
    """The levels in 'Fighter 5/Rogue 2' or 'Male human paladin (divine hunter) 7', by class.

    'Fighter 3/Rogue 2/Fighter 2' has five levels of fighter. But a class that comes again after a
    comma counts once, as each row of a table may repeat it. So does 'Rogue 3 Rogue 3'.
    """
    levels: dict[str, int] = {}
    for listing in _class_listings(text):
        levels |= _summed_by_class(listing)
    return levels


def _class_listings(text: str) -> list[list[tuple[str, int]]]:
    """Each part of a text between its commas, as the classes that it gives with their levels."""
    listings = []
    for listing_text in re.split("[,;]", _BRACKETS.sub("", text)):
        listing = []
        parts = _class_parts(_REPEATED_LINE.sub(r"\1", listing_text.strip()))
        for found in filter(None, map(_CLASS_AND_LEVEL.fullmatch, parts)):
            if level := int(found[2] or found[3]):
                listing.append((_class_name(found[1] or found[4]), level))
        listings.append(listing)
    return listings


def _summed_by_class(listing: list[tuple[str, int]]) -> Counter[str]:
    levels = Counter[str]()
    for name, level in listing:
        levels[name] += level
    return levels


def _doubt_repeated_class(profile: Profile, label: str) -> None:
    """Warn of a class in a field whose levels may or may not be meant to add up.

    Examples are 'Monk 5, Monk 6' and 'Monk 5/Monk 5'.
    """
    levels = class_levels_in(profile[label])
    for listing in _class_listings(profile[label]):
        names = [name for name, _level in listing]
        twice_running = [name for name, next_name in pairwise(names) if name == next_name]
        for name, level in _summed_by_class(listing).items():
            if level != levels[name] or name in twice_running:
                what = f"{label} {quote(profile[label])} gives {name} more than one level"
                profile.doubt(label, f"{what}. It was taken as {levels[name]}.")
                return


def beside_class_levels(text: str) -> list[str]:
    """The parts of a list of classes that lack a level or a name: 'rogue' in 'Monk 5/Rogue'."""
    return [part for part in _class_parts(text) if part and not _CLASS_AND_LEVEL.fullmatch(part)]


def _class_parts(text: str) -> list[str]:
    """A list of classes cut apart, in lower case and without brackets or the word 'level'.

    '5th-level Fighter (archer)/Rogue 2' gives '5 fighter' and 'rogue 2'.
    """
    bare = _LEVEL_WORD.sub("", _BRACKETS.sub("", text)).lower()
    return [" ".join(part.split()).rstrip(".") for part in _BETWEEN_CLASSES.split(bare)]


def class_levels(profile: Profile, stated_level: int | None) -> dict[str, int]:
    """The levels in each class, from the field class or else from the field level.

    A lone class with no number has all of `stated_level`. Classes that do not add up to it give a
    warning, unless the creature has a CR.
    """
    if not profile["class"] and not profile["level"]:  # as for most monsters
        return {}
    for label in ("class", "level"):
        _doubt_repeated_class(profile, label)
    levels = class_levels_in(profile["class"]) or _classes_in_level(profile["level"])
    if levels:
        if stated_level and stated_level != sum(levels.values()) and not profile["cr"]:
            classes = quote(profile["class"])
            profile.doubts.append(f"class {classes} does not add up to level {stated_level}.")
        return levels
    parts = _BETWEEN_CLASSES.split(_BRACKETS.sub("", profile["class"]).lower())
    names = {_class_name(part) for part in parts if part.strip()}
    return {names.pop(): stated_level} if stated_level and len(names) == 1 else {}


def has_known_class(text: str) -> bool:
    return bool(_KNOWN_CLASS.search(text))


def _classes_in_level(text: str) -> dict[str, int]:
    """The levels by class in the text of the field level, if it names a known class.

    So 'Paladin 7' has one, and 'about 7' has none.
    """
    return class_levels_in(text) if has_known_class(text) else {}


def _class_name(words: str) -> str:
    """The class in 'female elf cleric of the sun'. One that is unknown keeps all its words."""
    known = _KNOWN_CLASS.findall(words.partition(" of ")[0]) or _KNOWN_CLASS.findall(words)
    name: str = known[-1] if known else words.strip(" :-")
    return "wizard" if _SPECIALIST_WIZARD.fullmatch(name) else name
