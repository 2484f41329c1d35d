"""A Hero Lab portfolio: a zip with an XML stat block for each character."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring
from msgspec.structs import replace

from critprint.errors import CritprintError, Problem
from critprint.model.attack import SIZES, Attack, Creature, CreatureSize, DamageType, Kind, Skipped
from critprint.readers.notation.attacks import parse_attack, parse_crit
from critprint.readers.notation.damage import read_damage

_MEMBER = re.compile(r"statblocks_xml[/\\].+\.xml", re.IGNORECASE)
_TYPES: dict[str, DamageType] = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_SAVE_AGAIN = "Open the portfolio in Hero Lab and save it again."


def read_portfolio(archive: zipfile.ZipFile, source: str) -> list[Creature]:
    """Every character in the order of the portfolio, each followed by its minions."""
    members = sorted(filter(_MEMBER.fullmatch, archive.namelist()), key=_natural_order)
    characters: list[Creature] = []
    for member in members:
        root = _parse(archive.read(member), f"{source}, {member}")
        characters += map(_character, root.iter("character"))
    if not characters:
        raise CritprintError(Problem(source, "has no Hero Lab characters in it", _SAVE_AGAIN))
    return characters


def _natural_order(member: str) -> str:
    """2_Ada sorts before 10_Bram."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), member)


def _parse(xml: bytes, where: str) -> Element:
    try:
        return fromstring(xml)
    except (ParseError, ValueError, LookupError) as error:  # also entities and unknown encodings
        raise CritprintError(Problem(where, f"not valid XML: {error}", _SAVE_AGAIN)) from None


def _character(character: Element) -> Creature:
    return Creature.of(
        name=_text(character, "name") or "Unnamed",
        player=_text(character, "playername"),
        size=_size(character),
        found=list(dict.fromkeys(_attacks(character))),
    )


def _size(character: Element) -> CreatureSize:
    written = {_text(size, "name").title() for size in character.iterfind("size")}
    return next((size for size in SIZES if size in written), "Medium")


def _attacks(character: Element) -> Iterator[Attack | Skipped]:
    """Hero Lab lists a weapon that can be thrown under both melee and ranged."""
    held, thrown = set(), set()
    for weapon in character.iterfind("melee/weapon"):
        name = _text(weapon, "name")
        held.add(name)
        yield from _read_weapon(weapon, name, _text(weapon, "attack"), "melee")
        if bonuses := _ranged_bonuses(weapon):
            thrown.add(name)
            yield from _read_weapon(weapon, f"thrown {name}", bonuses, "ranged")
    for weapon in character.iterfind("ranged/weapon"):
        if (name := _text(weapon, "name")) not in thrown:
            bonuses = _ranged_bonuses(weapon) or _text(weapon, "attack")
            yield from _read_weapon(
                weapon, f"thrown {name}" if name in held else name, bonuses, "ranged"
            )


def _ranged_bonuses(weapon: Element) -> str:
    ranged = weapon.find("rangedattack")
    return "" if ranged is None else _text(ranged, "attack")


def _read_weapon(
    weapon: Element, name: str, bonuses: str, kind: Kind
) -> Iterator[Attack | Skipped]:
    damage, crit = _text(weapon, "damage"), _text(weapon, "crit")
    try:
        threat, multiplier = parse_crit(crit)
        attack = replace(
            parse_attack(bonuses),
            name=name,
            kind=kind,
            types=_types(weapon),
            threat=threat,
            multiplier=multiplier,
        )
        yield from read_damage(damage, attack)
    except ValueError as error:
        figures = "/".join(filter(None, (damage, crit)))
        yield Skipped(" ".join(filter(None, (name, bonuses, f"({figures})"))), str(error))


def _types(weapon: Element) -> tuple[DamageType, ...]:
    letters = re.findall(r"\b[BPS]\b", _text(weapon, "typetext"))
    return tuple(_TYPES[letter] for letter in dict.fromkeys(letters))


def _text(element: Element, attribute: str) -> str:
    return " ".join(element.get(attribute, "").split())
