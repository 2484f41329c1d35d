"""Hero Lab's XML: alone, or in a portfolio, which is a zip with a file for each character."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring
from msgspec.structs import replace

from critprint.errors import CritprintError, Problem
from critprint.model.abilities import ABILITIES
from critprint.model.attack import Attack, DamageType, Kind, Skipped
from critprint.model.dice import Dice
from critprint.readers.creatures.field_list import FIELDS
from critprint.readers.creatures.profile import POUNCE, Profile, is_nothing
from critprint.readers.files import checked_zip, read_bytes
from critprint.readers.notation.attacks import parse_attack, read_damage
from critprint.readers.notation.text import parse_crit, take_misfire
from critprint.readers.patterns import pattern

_CHARACTER_FILE = re.compile(r"statblocks_xml[/\\].+\.xml", re.IGNORECASE)
_XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*<")  # '<', after any byte order mark
_SAVE_AGAIN = "Open the portfolio in Hero Lab and save it again."

# Each field's elements and attribute. The paths are short, so a minion's are not its master's.
_FIELDS = {"size": ("size", "name")}
_FIELDS |= {field.label: field.hero_lab for field in FIELDS if field.hero_lab}

_TYPES: dict[str, DamageType] = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_HANDS = {"mainhand": "main hand", "offhand": "off hand", "bothhands": "both hands"}
# Hero Lab gives these a bonus, though none is rolled. A bomb has no crit either, but is thrown.
_NO_ROLL = pattern(r"(?:trample|constrict|rend|swarm|troop|swallow whole|engulf|crush)\b")
_FLAT_WITH_PENALTY = pattern(r"[0-9]{1,2}-[0-9]{1,2}\b")  # '1-1'


class _WeaponUse(NamedTuple):
    """One way to use a weapon: in melee, in a flurry, or at range."""

    weapon: Element
    name: str  # as it is shown: 'thrown dagger' or 'kama (flurry)'
    bonuses: str
    kind: Kind


def portfolio_profiles(path: Path) -> list[Profile]:
    """A profile for each character of a Hero Lab file, in order, each followed by its minions.

    A file with none, or in Hero Lab's old format, is refused.
    """
    profiles: list[Profile] = []
    for xml, where in list(_documents(path)):  # so that the zip is closed before any error
        root = _parse_xml(xml, where)
        if root.find("portfolio/hero") is not None:
            what = "is a portfolio in Hero Lab's old format"
            raise CritprintError(Problem(where, what, _SAVE_AGAIN))
        profiles += map(_profile, root.iter("character"))
    if not profiles:
        hint = f"{_SAVE_AGAIN} From any other program, paste the stat block into a .txt file."
        raise CritprintError(Problem(path.name, "has no Hero Lab characters in it", hint))
    return profiles


def _documents(path: Path) -> Iterator[tuple[bytes, str]]:
    """A lone XML file, or each character's XML in a portfolio's zip, with a name for messages."""
    data = read_bytes(path)
    if _XML_START.match(data) or path.suffix.lower() == ".xml":
        yield data, path.name
        return
    with checked_zip(data, path) as archive:
        for member in sorted(
            filter(_CHARACTER_FILE.fullmatch, archive.namelist()), key=_natural_order
        ):
            yield archive.read(member), f"{path.name}, {member}"


def _natural_order(member: str) -> str:
    """A key by which 2_Ada sorts before 10_Bram."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), member)


def _parse_xml(xml: bytes, where: str) -> Element:
    try:
        return fromstring(xml)
    except (ParseError, ValueError, LookupError) as error:  # also entities and unknown encodings
        raise CritprintError(Problem(where, f"not valid XML: {error}", _SAVE_AGAIN)) from None


def _profile(character: Element) -> Profile:
    """The profile of a <character> element. Of its special qualities, only pounce is kept."""
    fields = {}
    for label, (path, name) in _FIELDS.items():
        fields[label] = ", ".join(_attribute(element, name) for element in character.iterfind(path))
    types = character.findall("types/type[@active='yes']") or character.findall("types/type")
    fields["creature type"] = _attribute(types[0], "name") if types else ""
    # Hero Lab rates a hero too, but only a foe's level is its CR.
    classes = character.find("classes")
    if classes is not None and (character.get("role") == "pc" or not fields["cr"]):
        fields["level"] = _attribute(classes, "level")
    fields |= _scores(character) | _natural_armor(character)
    fields["class"] = "/".join(
        f"{_attribute(class_element, 'name')} {_attribute(class_element, 'level')}"
        for class_element in character.iterfind("classes/class")
    )
    qualities = (_attribute(quality, "name") for quality in character.iterfind("otherspecials/*"))
    fields["sq"] = ", ".join(filter(POUNCE.match, qualities))
    return Profile(
        _attribute(character, "name") or "Unnamed",
        _attribute(character, "playername"),
        fields,
        _attacks(character),
    )


def _scores(character: Element) -> dict[str, str]:
    """The ability scores as text, by 'str', 'dex' and so on.

    Where gear has raised one, as in '16/18', the second is taken, as Hero Lab's totals count that.
    """
    scores: dict[str, str] = {}
    for attribute in character.iterfind("attributes/attribute"):
        ability = _attribute(attribute, "name")[:3].lower()
        score = attribute.find("attrvalue")
        if ability in ABILITIES and score is not None:
            scores[ability] = _attribute(score, "text").rpartition("/")[2]
    return scores


def _natural_armor(character: Element) -> dict[str, str]:
    """The field 'natural armor', or {} if the XML lacks it. An empty attribute means 0."""
    armor_class = character.find("armorclass[@fromnatural]")
    if armor_class is None:
        return {}
    return {"natural armor": _attribute(armor_class, "fromnatural") or "0"}


def _attacks(character: Element) -> list[Attack | Skipped]:
    """A character's attacks, without repeats. A held melee weapon has its hand noted."""
    attacks: list[Attack | Skipped] = []
    hand_above = ""
    for use in _weapon_uses(character):
        is_held = use.kind == "melee" and not use.name.endswith("(flurry)")
        hand = _hand_of(use.weapon) if is_held else ""
        for attack in _read_use(use):
            if hand and isinstance(attack, Attack):
                attacks.append(_with_hand_noted(attack, hand, hand_above))
            else:
                attacks.append(attack)
        hand_above = hand
    return list(dict.fromkeys(attacks))


def _with_hand_noted(attack: Attack, hand: str, hand_above: str) -> Attack:
    """The attack with its hand, such as 'off hand', noted as a stat block would after the damage.

    `hand_above` is that of the weapon listed before. An off-hand weapon attacks together with it
    only if that is in the main hand, since Hero Lab lists sheathed weapons too.
    """
    attack = replace(attack, riders=(*attack.riders, hand))
    stands_alone = hand == _HANDS["offhand"] and hand_above != _HANDS["mainhand"]
    return replace(attack, link="or") if stands_alone else attack


def _weapon_uses(character: Element) -> Iterator[_WeaponUse]:
    """Each way to use each weapon of a character: in melee, in a flurry, thrown or shot.

    Hero Lab lists a weapon that can be thrown under both melee and ranged, but it is thrown only
    once here.
    """
    melee_names = set()
    thrown_names = set()
    for weapon, label in _with_shown_names(character.findall("melee/weapon")):
        name = _attribute(weapon, "name")
        melee_names.add(name)
        yield _WeaponUse(weapon, label, _attribute(weapon, "attack"), "melee")
        if flurry := _attribute(weapon, "flurryattack"):
            yield _WeaponUse(weapon, f"{label} (flurry)", flurry, "melee")
        if bonuses := _ranged_attribute(weapon, "attack"):
            thrown_names.add(name)
            yield _WeaponUse(weapon, f"thrown {label}", bonuses, "ranged")

    for weapon, label in _with_shown_names(character.findall("ranged/weapon")):
        name = _attribute(weapon, "name")
        if name in thrown_names:
            continue
        shown = f"thrown {label}" if name in melee_names else label
        bonuses = _ranged_attribute(weapon, "attack") or _attribute(weapon, "attack")
        yield _WeaponUse(weapon, shown, bonuses, "ranged")
        flurry = _ranged_attribute(weapon, "flurryattack") or _attribute(weapon, "flurryattack")
        if flurry:
            yield _WeaponUse(weapon, f"{shown} (flurry)", flurry, "ranged")


def _with_shown_names(weapons: list[Element]) -> Iterator[tuple[Element, str]]:
    """Each weapon with its name, to which its hand is added if another has the same."""
    count = Counter(_attribute(weapon, "name") for weapon in weapons)
    for weapon in weapons:
        name = _attribute(weapon, "name")
        hand = _hand_of(weapon)
        yield weapon, f"{name} ({hand})" if hand and count[name] > 1 else name


def _hand_of(weapon: Element) -> str:
    """The hand that holds a weapon, such as 'off hand', or an empty text if it is put away."""
    return _HANDS.get(_attribute(weapon, "equipped"), "")


def _ranged_attribute(weapon: Element, name: str) -> str:
    """An attribute of a weapon's <rangedattack> element, or '' if it has none."""
    ranged = weapon.find("rangedattack")
    return "" if ranged is None else _attribute(ranged, name)


def _read_use(use: _WeaponUse) -> list[Attack | Skipped]:
    """The attack of a weapon's use, one for each end of a double weapon, or why it is skipped."""
    damage = _attribute(use.weapon, "damage")
    crit = _attribute(use.weapon, "crit")
    try:
        if not crit and _NO_ROLL.match(use.name):
            raise ValueError("it has no attack roll")
        misfire, crit_alone = take_misfire("" if is_nothing(crit) else crit)
        threat, multiplier = parse_crit(crit_alone)
        attack = replace(
            parse_attack(use.bonuses),
            name=use.name,
            kind=use.kind,
            types=_damage_types(use.weapon),
            threat=threat,
            multiplier=multiplier,
            misfire=misfire,
        )
        return list(_with_damage(damage, attack))
    except ValueError as error:
        figures = "/".join(filter(None, (damage, crit)))
        text = " ".join(filter(None, (use.name, use.bonuses, f"({figures})")))
        return [Skipped(text, str(error))]


def _with_damage(text: str, attack: Attack) -> list[Attack]:
    """The attack with its damage, or one attack for each end of a double weapon.

    In Hero Lab, '1-1' is 1 point and a penalty, and no range.
    """
    if flat := _FLAT_WITH_PENALTY.match(text):
        ends = read_damage(f"1{text[flat.end() :]}", attack)
        return [replace(end, damage=Dice.parse(flat[0])) for end in ends]
    return read_damage(text, attack)


def _damage_types(weapon: Element) -> tuple[DamageType, ...]:
    """A weapon's types of damage, from letters such as 'P/S' and from its elements for them."""
    written = "".join(re.findall(r"\b[BPS]{1,3}\b", _attribute(weapon, "typetext")))
    named = [element.text or "" for element in weapon.iterfind("weptype")]
    letters = [*written, *(name[:1].upper() for name in named if name.lower() in _TYPES.values())]
    return tuple(_TYPES[letter] for letter in dict.fromkeys(letters))


def _attribute(element: Element, name: str) -> str:
    """An XML attribute's text with single spaces, or '' if the element lacks it."""
    return " ".join(element.get(name, "").split())
