"""Reads all of a creature but its attacks from the fields of its profile.

A value that cannot be read is noted as a doubt, and is never an error.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from unicodedata import normalize

from critprint.errors import quote
from critprint.model.attack import SIZES, CreatureSize
from critprint.model.core import CoreRules
from critprint.model.creature import CRITICALS, PRECISION_DAMAGE, Creature, Defenses, SaveName
from critprint.readers.creatures import scores
from critprint.readers.creatures.archetypes import with_archetypes
from critprint.readers.creatures.energies import (
    AN_ENERGY,
    SPELL_RESISTANCE,
    read_resistances,
    read_weaknesses,
)
from critprint.readers.creatures.field_list import FIGURE_FIELDS
from critprint.readers.creatures.profile import (
    A_CREATURE_TYPE,
    A_SIZE,
    POUNCE,
    SHORT_SIZES,
    Profile,
)
from critprint.readers.grid.worksheet import date_in
from critprint.readers.notation.figures import (
    are_iteratives,
    parse_figure,
    parse_percentage,
    parse_rating,
)
from critprint.readers.notation.text import split_outside
from critprint.readers.patterns import pattern

_SAVE_LABELS: dict[SaveName, str] = {"fortitude": "fort", "reflex": "ref", "will": "will"}

_EXTRA_DAMAGE = (CRITICALS, PRECISION_DAMAGE)  # immunity to each has a field of its own

_HIGHEST_FIGURE = 999
_PLAIN_FIGURE = re.compile(r"[+-]?[0-9]{1,3}")  # as most are, which leaves nothing to doubt
_NO_FIGURE = pattern(r"-+ ?\([^()0-9]*\)")  # a swarm's "CMD - (can't be tripped)"
_PAGE = pattern(r",? (?:pg|p|page)\.? ?[0-9].*")  # the ' pg. 146' of a source
# The figures that `ac` or `saves` may hold, before or after their names: 'touch 12', '12 touch'.
_INNER_NAMES = {
    figure.label: figure.inner_pattern for figure in FIGURE_FIELDS if figure.inner_pattern
}

_COMMA = pattern(r"[,;]")
_BETWEEN_TYPES = pattern(r"[(),;/]")
# A comma, a semicolon, or the 'and' of 'cold and undead traits'.
_ITEM_END = pattern(r"[,;]| and (?=[a-z ]{1,30} traits)")
_AND = pattern(r" (?:and|or|&) |/")
# 'light fortification', or a percentage beside a word for criticals: '25% to negate crits'.
_FORTIFIED = pattern(r"\bfortification|(?:fortif|crit).{0,60}%|%.{0,60}crit")
# '25%', or a bare number that is the whole cell or follows the word fortification.
_PERCENT = pattern(
    r"[0-9.,]*[0-9] ?%|(?:^|(?<=fortification )|(?<=fortification \())[0-9.,]+(?=\)?$)"
)

# What leads up to an immunity: 'immune to ', 'Immunities: ' or a list's last 'and '.
_IMMUNE_TO = pattern(r"^immun(?:e|ity|ities)(?: to|:)? |^and ")
_FLANKING = pattern(r"\bflank(?:ing|ed)?\b")
_NEVER_FLANKED = pattern(r"unflankable|can(?:not|.t) be flanked")
_BRACKETED = pattern(r" ?[(\[][^()\[\]]*[)\]]")
_AT_TIMES = r"\b(?:while|when(?:ever)?|if|unless|until|during|only|in|as long as)\b"
_CONDITION = pattern(rf"{_AT_TIMES}|\b(?:from|against|vs|caused by|except|but)\b")
_SR_AT_TIMES = pattern(rf"[0-9]+ (?:\([^()]*)?(?:{_CONDITION.pattern})")  # '21 (in water only)'
# A condition on a whole list: 'while raging: fear, stunning', 'bleed, fear, and sleep if hasted'.
_ALL_AT_TIMES = pattern(rf"^\(?{_AT_TIMES}|, and [^,;()]+\(?{_AT_TIMES}[^,;]*$")
# Brackets that only explain: '(Ex)', '(see below)' or a list. Any others are taken for a condition.
_EXPLANATION = pattern(
    rf"[(\[](?:ex|su|sp|racial|(?:see|includ[a-z]+|such as|e\.g\.) [^()]*"
    rf"|(?![^()]*{_AT_TIMES})[^()]*,[^()]*)[)\]]"
)
# What follows the traits in 'undead traits (except mind-affecting)'.
_EXCEPTION = pattern(r"(?<=traits) \(?(?:except|but not) ([^()]*)\)?")


def read_creature(profile: Profile, core: CoreRules) -> Creature:
    """The creature without its attacks. Warnings are added to the profile's `doubts`."""
    defenses = _defenses(profile, core)
    stated_level = _stated_level(profile)
    class_levels = scores.class_levels(profile, stated_level)
    creature = Creature(
        profile.name,
        profile.player,
        _size(profile),
        defenses=defenses,
        count=_count_in_fight(profile),
        level=_level(stated_level, defenses.cr, class_levels),
        bab=_number(profile, "bab"),
        source=_PAGE.sub("", ", ".join(_list_items(profile["source"]))) or None,
        feats=_list_items(profile["feats"]),
        special_attacks=_special_attacks(profile),
        abilities=scores.ability_scores(profile),
        hit_dice=scores.hit_dice(profile),
        class_levels=class_levels,
    )
    return with_archetypes(creature, profile, core.stances) if class_levels else creature


def _special_attacks(profile: Profile) -> tuple[str, ...]:
    """The special attacks, with pounce among them whichever list the source has it in."""
    listed = _list_items(profile["special attacks"])
    others = _list_items(
        ", ".join(profile[label] for label in ("sq", "defensive abilities", "feats"))
    )
    is_misplaced = any(map(POUNCE.match, others)) and not any(map(POUNCE.match, listed))
    return (*listed, "pounce") if is_misplaced else listed


def _defenses(profile: Profile, core: CoreRules) -> Defenses:
    """All that protects a creature, with the immunities that its type and its traits grant."""
    creature_type = _creature_type(profile)
    protections = _Protections(profile, core)
    protections.read()
    traits = {name: core.traits[name] for name in core.traits if name.lower() in protections.traits}
    granted = {name: set(trait.immune) - protections.excepted for name, trait in traits.items()}
    # A ghost touch weapon gets past the first of these sets, but not the second.
    immune_as_incorporeal = granted.pop("incorporeal", set())
    immune_otherwise = protections.immune.union(*granted.values())
    immune = immune_as_incorporeal | immune_otherwise
    despite_ghost_touch = [name for name in _EXTRA_DAMAGE if name in immune_otherwise]
    resistances, other_resistances = read_resistances(_list_items(profile["resist"]))
    vulnerabilities, other_weaknesses = read_weaknesses(_list_items(profile["weaknesses"]))
    return Defenses(
        ac=_number(profile, "ac"),
        touch_ac=_number(profile, "touch"),
        flat_footed_ac=_number(profile, "flat-footed"),
        natural_armor=_natural_armor(profile),
        cmd=_number(profile, "cmd"),
        hp=_number(profile, "hp"),
        cr=_challenge_rating(profile),
        type=creature_type,
        saves=_saves(profile),
        crit_immune=CRITICALS in immune,
        precision_immune=PRECISION_DAMAGE in immune,
        incorporeal="incorporeal" in traits,
        unflankable=protections.unflankable or any(trait.unflankable for trait in traits.values()),
        fortification=max(
            [protections.fortification, *(trait.fortification for trait in traits.values())]
        ),
        immunities=tuple(sorted(immune.difference(_EXTRA_DAMAGE))),
        despite_ghost_touch=tuple(despite_ghost_touch) if immune_as_incorporeal else (),
        traits=tuple(traits),
        dr=_damage_reduction(profile),
        sr=protections.sr,
        energy_immunities=tuple(sorted(protections.energies)),
        resistances=resistances,
        vulnerabilities=vulnerabilities,
        other_immunities=tuple(dict.fromkeys(protections.others)),
        other_resistances=other_resistances,
        other_weaknesses=other_weaknesses,
        conditional_immunities=tuple(protections.conditional),
    )


@dataclass
class _Protections:
    """What a creature's lists say that it is safe from, always or only at times."""

    profile: Profile
    core: CoreRules
    immune: set[str] = field(default_factory=set)
    energies: set[str] = field(default_factory=set)
    traits: set[str] = field(default_factory=set)  # with any words that name no trait
    excepted: set[str] = field(default_factory=set)  # 'undead traits (except mind-affecting)'
    unflankable: bool = False
    fortification: int = 0
    sr: int | None = None
    conditional: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # the immunities that have no rule here

    def read(self) -> None:
        """Gather the protections from every field that may list one."""
        self._read_types()
        if fortification := self.profile["fortification"]:
            self._read_fortification(fortification)
        self._read_spell_resistance()
        self._read_lists()

    def _read_types(self) -> None:
        """Note the creature's type and subtypes as traits, and whether it is mindless."""
        text = f"{self.profile['creature type']},{self.profile['subtype']}".lower()
        types = _BETWEEN_TYPES.split(text)
        self.traits.update(map(str.strip, types))
        if main_type := A_CREATURE_TYPE.search(types[0]):  # the undead of 'CE Medium undead'
            self.traits.add(main_type[0])
        if scores.is_mindless(self.profile):
            self.traits.add("mindless")

    def _read_spell_resistance(self) -> None:
        """Note the highest spell resistance, of those in its own field and among resistances."""
        profile = self.profile
        values = [int(listed) for listed in SPELL_RESISTANCE.findall(profile["resist"])]
        if _SR_AT_TIMES.match(profile["sr"]):
            self.conditional.append(f"SR {profile['sr']}")
        elif own := _number(profile, "sr"):
            values.append(own)
        self.sr = max(values, default=None)

    def _read_lists(self) -> None:
        """Note the protections among the immunities, defensive abilities, SQ and senses.

        A list of immunities with one condition on all of it is kept whole, as conditional.
        """
        profile = self.profile
        if _ALL_AT_TIMES.search(profile["immune"]):
            self.conditional.append(profile["immune"])
        else:
            for item in _list_items(profile["immune"], _ITEM_END):
                self._read_item(item, is_immunity=True)
        for item in _list_items(profile["defensive abilities"], _ITEM_END):
            self._read_item(item, is_immunity="immun" in item.lower())
        for item in _list_items(profile["sq"], _ITEM_END):
            self._read_item(item, is_immunity=bool(_IMMUNE_TO.match(item)))
        for item in _list_items(profile["senses"]):
            self._read_item(item, is_immunity=False)

    def _read_item(self, item: str, *, is_immunity: bool) -> None:
        """Note what one item of a list grants, such as 'bleed' or 'undead traits'.

        `is_immunity` says that it follows 'Immune'. An item with a condition, such as 'fear while
        raging', grants nothing and is only kept to be printed.
        """
        item = _IMMUNE_TO.sub("", item).rstrip(".")
        if _FORTIFIED.search(item):
            self._read_fortification(item)
            return
        if exception := _EXCEPTION.search(item):
            self.excepted |= self.core.immunities_in(exception[1])
        subject, always = _name_and_permanence(item)
        # Only a whole item names a trait: 'undead traits' does, and 'incorporeal step' does not.
        trait = subject.removesuffix(" traits").replace("all around", "all-around")
        immune = self.core.immunities_in(subject) if is_immunity else set()
        energies = AN_ENERGY.findall(subject) if is_immunity else []
        flanking = _FLANKING if is_immunity else _NEVER_FLANKED
        unflankable = bool(flanking.search(subject))
        if always:
            self.unflankable |= unflankable
            self.traits.add(trait)
            self.immune |= immune
            self.energies.update(energies)
            if is_immunity and not self._is_trait(trait):
                self.others += self._parts_without_rule(item)
        elif is_immunity or unflankable or self._is_trait(trait):
            self.conditional.append(item)

    def _is_trait(self, name: str) -> bool:
        """Whether `core.toml` grants defenses for this lower-case name, such as 'undead'."""
        return name in self.core.trait_names

    def _parts_without_rule(self, item: str) -> list[str]:
        """The parts of an immunity that no rule here covers: the magic of 'fire and magic'.

        An item with no rule for any part is kept whole.
        """
        parts = split_outside(_AND, item)
        unknown = [part for part in parts if not self._has_rule(part)]
        if item and unknown == parts:
            return [item]
        return [part for part in unknown if part]

    def _has_rule(self, immunity: str) -> bool:
        """Whether an immunity names an energy, flanking, or one that `core.toml` lists."""
        is_energy_or_flanking = AN_ENERGY.search(immunity) or _FLANKING.search(immunity)
        return bool(is_energy_or_flanking or self.core.immunities_in(immunity))

    def _read_fortification(self, text: str) -> None:
        """Note a text's fortification. Of several, the highest counts.

        One with a condition, such as 'while raging', is only kept to be printed.
        """
        if re.search(_AT_TIMES, text.lower()):
            self.conditional.append(text)
        else:
            self.fortification = max(self.fortification, self._fortification_percent(text))

    def _fortification_percent(self, text: str) -> int:
        """The fortification that a text gives, as a percentage or as a grade such as light.

        It is 0, with a warning, if the text gives neither.
        """
        percentages = _PERCENT.findall(text)
        if len(percentages) == 1:
            with suppress(ValueError):
                return parse_percentage(percentages[0])
        for grade, percent in self.core.fortification.items():
            if grade.lower() in text.lower():
                return percent
        grades = ", ".join(self.core.fortification)
        _doubt_ignored(self.profile, "fortification", text, f"a percentage or one of {grades}")
        return 0


@lru_cache  # many creatures share an item
def _name_and_permanence(item: str) -> tuple[str, bool]:
    """An item of a list of defenses without its remarks, paired with whether it always holds.

    'Fear while raging' gives ('fear', False), and 'Bleed (Ex)' gives ('bleed', True).
    """
    words = _EXPLANATION.sub("", _EXCEPTION.sub("", item)).lower()
    always = not (_BRACKETED.search(words) or _CONDITION.search(words))
    return _CONDITION.split(_BRACKETED.sub("", words))[0].strip(), always


def _size(profile: Profile) -> CreatureSize:
    """The creature's size, or Medium if none is given. An unknown one also gives a warning."""
    text = profile["size"] or "Medium"
    found = A_SIZE.search(text)
    word = (found[0] if found else text.removesuffix(".")).lower()
    for size in SIZES:  # a size may be cut short, as 'L' or 'Med.'
        if size == SHORT_SIZES.get(word) or (word and size.lower().startswith(word)):
            return size
    profile.doubts.append(f"size {quote(text)} is unknown, so it is taken as Medium.")
    return "Medium"


def _creature_type(profile: Profile) -> str | None:
    """The creature's type in lower case, such as 'undead'. An unknown one gives a warning."""
    text = profile["creature type"]
    if found := A_CREATURE_TYPE.search(text):
        return found[0].lower()
    if text:
        _doubt_ignored(profile, "type", text, "a creature type such as undead")
    return None


def _count_in_fight(profile: Profile) -> int:
    """How many of the creature there are, which is 1 unless its field count says more."""
    count = _number(profile, "count")
    if count is not None and count < 1:
        _doubt_ignored(profile, "count", profile["count"], "1 or more")
    return max(1, count or 1)


def _stated_level(profile: Profile) -> int | None:
    """The level in its own field: a number, or the sum of 'Fighter 5/Rogue 2'."""
    text = profile["level"]
    if not text:
        return None
    if not (levels := scores.class_levels_in(text)):
        return _number(profile, "level")
    total = sum(levels.values())
    if unread := scores.beside_class_levels(text):
        what = f"level {quote(text)} has {quote(unread[0])}, which is not a class with its level"
        profile.doubt("level", f"{what}. It was taken as {total}.")
    elif not scores.has_known_class(text):
        what = f"level {quote(text)} names no class that critprint knows"
        profile.doubt("level", f"{what}. It was taken as {total}.")
    return total


def _level(
    stated_level: int | None, challenge_rating: str | None, class_levels: dict[str, int]
) -> int | None:
    """The stated level or, without one, a monster's CR or the sum of a hero's classes.

    It is at least 1, or None if none of those is known.
    """
    if stated_level is not None:
        return max(1, stated_level)
    if challenge_rating:
        return 1 if "/" in challenge_rating else max(1, int(challenge_rating))
    return sum(class_levels.values()) or None


def _natural_armor(profile: Profile) -> int | None:
    """The natural armor bonus, from its own field or else from the brackets after the AC.

    If the two differ, the field holds, with a warning.
    """
    # A stat block's brackets follow the last of its three armor classes.
    listed = scores.natural_armor_in(f"{profile['ac']} {profile['touch']} {profile['flat-footed']}")
    stated = _number(profile, "natural armor")
    if stated is None:
        return listed
    if listed and listed != stated:
        what = f"natural armor is {stated}, but its AC lists {listed}"
        profile.doubt("natural armor", f"{what}. It was taken as {stated}.")
    return stated


def _challenge_rating(profile: Profile) -> str | None:
    """The challenge rating as a book prints it, so a database's 0.33 is '1/3'.

    It is None if there is none and, with a warning, if it cannot be read.
    """
    text = normalize("NFKC", profile["cr"]).replace("⁄", "/")
    with suppress(ValueError):
        rating, doubt = parse_rating(text)
        if doubt:
            profile.doubt("cr", f"CR {quote(text)} {doubt}. It was taken as {rating}.")
        return str(rating)
    if flaw := date_in(text):
        profile.doubt("cr", f"CR {flaw.what}, and was ignored. Format the column as Text.")
    elif text.strip("CR -"):
        _doubt_ignored(profile, "CR", text, "a challenge rating such as 5 or 1/2")
    return None


def _saves(profile: Profile) -> dict[SaveName, int]:
    """The bonus on each save that the profile gives, in its own field or in the field saves."""
    figures = {save: _number(profile, label) for save, label in _SAVE_LABELS.items()}
    saves = {save: figure for save, figure in figures.items() if figure is not None}
    if profile["saves"] and not saves:
        _doubt_ignored(profile, "saves", profile["saves"], "like Fort +6, Ref +4, Will +2")
    return saves


def _damage_reduction(profile: Profile) -> str | None:
    """The damage reduction as a book prints it, without its label: '5/magic' or '3/—'."""
    if not profile["dr"]:
        return None
    text = ", ".join(_list_items(re.sub(r"(?i)\bDR:? ?", "", profile["dr"])))
    return None if text in ("", "0") else re.sub("/ ?-+", "/—", text)


def _number(profile: Profile, label: str) -> int | None:
    """The number in the field with this label, such as 'hp', or None if it is empty.

    Touch AC and the like may stand inside the AC's or the saves' text. A field that cannot be read
    gives a warning, and None.
    """
    text = profile[label] or inner_figure(profile, label)
    if not text or _NO_FIGURE.fullmatch(text):
        return None
    if _PLAIN_FIGURE.fullmatch(text):
        return int(text)
    # A cell may repeat its heading, as in 'Level 7', and a count may be 'x3'.
    bare = re.sub(rf"(?i)^(?:{label}:? ?|[x×] ?)(?=[0-9+-])", "", text)
    try:
        figure = parse_figure(_without_inner_figures(bare) if label == "ac" else bare)
    except ValueError:
        _doubt_ignored(profile, label, text, "a number")
        return None
    first = figure.numbers[0]
    # Base attack may list its iteratives, and hit points may be '38/38'.
    is_base_attack_series = label == "bab" and are_iteratives(figure.numbers)
    is_one_number = len(set(figure.numbers)) == 1 or is_base_attack_series
    if not is_one_number or abs(first) > _HIGHEST_FIGURE:
        _doubt_ignored(profile, label, text, "a number" if is_one_number else "one number")
        return None
    if figure.doubt:
        profile.doubt(label, f"{label} {quote(text)} {figure.doubt}. It was taken as {first}.")
    return first


@lru_cache
def _inner_pattern(name_pattern: str) -> re.Pattern[str]:
    """A pattern for a figure after or before its name: 'touch 12' or '12 touch'."""
    figure = r"[+-]? ?[0-9]+(?:[+=/-][0-9]+)*"
    return re.compile(
        rf"\b{name_pattern}:? ?({figure})|([+-]?[0-9]+) {name_pattern}\b(?!:? ?[+-]? ?[0-9])"
    )


@lru_cache
def _inner_pattern_with_gap(name_pattern: str) -> re.Pattern[str]:
    """A pattern for a figure such as 'Touch 12', with any spaces or slash before it."""
    return re.compile(f"[ /]*(?:{_inner_pattern(name_pattern).pattern})", re.IGNORECASE)


def inner_figure(profile: Profile, label: str) -> str:
    """The text of a figure that stands inside the AC or the saves, or else nothing.

    For the label 'touch', an AC of '16, touch 12' gives '12'.
    """
    if not (name := _INNER_NAMES.get(label)):
        return ""
    found = _inner_pattern(name).search(f"{profile['ac']}; {profile['saves']}".lower())
    return (found[1] or found[2]).strip() if found else ""


def _without_inner_figures(armor_class: str) -> str:
    """An AC's text without the touch and flat-footed figures that it may hold."""
    for name in _INNER_NAMES.values():
        armor_class = _inner_pattern_with_gap(name).sub(";", armor_class)
    return armor_class


@lru_cache  # some lists are read twice, and creatures of one kind share many
def _list_items(text: str, separator: re.Pattern[str] = _COMMA) -> tuple[str, ...]:
    """The items of a list, each once. A separator inside brackets splits nothing."""
    if not text:
        return ()
    return tuple(dict.fromkeys(filter(None, map(str.strip, split_outside(separator, text)))))


def _doubt_ignored(profile: Profile, label: str, text: str, expected: str) -> None:
    """Add a warning to the profile that a field's text is not as expected, and was ignored."""
    profile.doubt(label, f"{label} {quote(text)} is not {expected}, and was ignored.")
