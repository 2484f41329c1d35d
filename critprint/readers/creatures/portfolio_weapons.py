"""The attacks of a Hero Lab character."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from critprint.model.attack import Attack, DamageType, Kind, Skipped
from critprint.model.dice import Dice
from critprint.readers.creatures.profile import is_nothing
from critprint.readers.notation.attacks import parse_attack
from critprint.readers.notation.damage import read_damage
from critprint.readers.notation.figures import parse_crit, pattern, take_misfire

_TYPES: dict[str, DamageType] = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_HANDS = {"mainhand": "main hand", "offhand": "off hand", "bothhands": "both hands"}
# Hero Lab gives these a bonus, though none is rolled. A bomb has no crit either, but is thrown.
_NO_ROLL = pattern(r"(?:trample|constrict|rend|swarm|troop|swallow whole|engulf|crush)\b")
_FLAT_WITH_PENALTY = pattern(r"[0-9]{1,2}-[0-9]{1,2}\b")


def weapon_attacks(character: Element) -> list[Attack | Skipped]:
    found = (each for use in _uses(character) for each in _read_weapon(*use))
    return list(dict.fromkeys(found))


def attribute(element: Element, name: str) -> str:
    return " ".join(element.get(name, "").split())


def _uses(character: Element) -> Iterator[tuple[Element, str, str, Kind]]:
    """Hero Lab lists a weapon that can be thrown under both melee and ranged."""
    held, thrown = set(), set()
    for weapon, label in _labelled(character.findall("melee/weapon")):
        held.add(name := attribute(weapon, "name"))
        yield weapon, label, attribute(weapon, "attack"), "melee"
        if flurry := attribute(weapon, "flurryattack"):
            yield weapon, f"{label} (flurry)", flurry, "melee"
        if bonuses := _ranged(weapon, "attack"):
            thrown.add(name)
            yield weapon, f"thrown {label}", bonuses, "ranged"
    for weapon, label in _labelled(character.findall("ranged/weapon")):
        if (name := attribute(weapon, "name")) not in thrown:
            label = f"thrown {label}" if name in held else label
            yield weapon, label, _ranged(weapon, "attack") or attribute(weapon, "attack"), "ranged"
            if flurry := _ranged(weapon, "flurryattack") or attribute(weapon, "flurryattack"):
                yield weapon, f"{label} (flurry)", flurry, "ranged"


def _labelled(weapons: list[Element]) -> Iterator[tuple[Element, str]]:
    """Weapons of one name are told apart by the hand that holds them."""
    count = Counter(attribute(weapon, "name") for weapon in weapons)
    for weapon in weapons:
        name, hand = attribute(weapon, "name"), _HANDS.get(attribute(weapon, "equipped"))
        yield weapon, f"{name} ({hand})" if hand and count[name] > 1 else name


def _ranged(weapon: Element, name: str) -> str:
    ranged = weapon.find("rangedattack")
    return "" if ranged is None else attribute(ranged, name)


def _read_weapon(weapon: Element, name: str, bonuses: str, kind: Kind) -> list[Attack | Skipped]:
    damage, crit = attribute(weapon, "damage"), attribute(weapon, "crit")
    try:
        if not crit and _NO_ROLL.match(name):
            raise ValueError("it has no attack roll")
        misfire, figures = take_misfire("" if is_nothing(crit) else crit)
        threat, multiplier = parse_crit(figures)
        attack = replace(parse_attack(bonuses), name=name, kind=kind, types=_types(weapon))
        attack = replace(attack, threat=threat, multiplier=multiplier, misfire=misfire)
        return list(_with_damage(damage, attack))
    except ValueError as error:
        figures = "/".join(filter(None, (damage, crit)))
        return [Skipped(" ".join(filter(None, (name, bonuses, f"({figures})"))), str(error))]


def _with_damage(text: str, attack: Attack) -> list[Attack]:
    """Here '1-1' is 1 point and a penalty. Typed by a person, it might be a range."""
    if flat := _FLAT_WITH_PENALTY.match(text):
        ends = read_damage(f"1{text[flat.end() :]}", attack)
        return [replace(end, damage=Dice.parse(flat[0])) for end in ends]
    return read_damage(text, attack)


def _types(weapon: Element) -> tuple[DamageType, ...]:
    written = "".join(re.findall(r"\b[BPS]{1,3}\b", attribute(weapon, "typetext")))
    named = [each.text or "" for each in weapon.iterfind("weptype")]
    letters = [*written, *(name[:1].upper() for name in named if name.lower() in _TYPES.values())]
    return tuple(_TYPES[letter] for letter in dict.fromkeys(letters))
