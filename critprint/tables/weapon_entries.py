"""The weapon table in its two shapes.

The built-in file groups the weapons that are alike, which is short and quick to read. House
rules give each weapon a line of its own, so that one can be changed without the others.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, to_builtins

from critprint import limits
from critprint.errors import if_offered, refuse
from critprint.model.attack import ORDINARY_MULTIPLIER, ORDINARY_THREAT, DamageType, Kind
from critprint.model.fields import Rule
from critprint.model.weapons import CriticalGroup, WeaponGroup, weapon_key
from critprint.tables.toml_file import TomlFile

# Each list of names in the grouped shape, with the key that says the same on a weapon's line.
_FLAGS = {
    "two_handed": "two_handed",
    "bows": "bow",
    "firearms": "firearm",
    "touch": "touch",
    "rays": "ray",
    "light": "light",
    "finesse": "finesse",
    "double": "double",
    "nonlethal": "nonlethal",
    "no_strength": "no_strength",
}
# Each section of the grouped shape, with the keys of a weapon's line that it gives.
_KEYS_BY_SECTION = {
    "weapons": ("kind", "types"),
    "criticals": ("threat", "multiplier"),
    **{section: (flag,) for section, flag in _FLAGS.items()},
}


class _WeaponLine(Rule, frozen=True, omit_defaults=True):
    kind: Kind | None = None
    types: tuple[DamageType, ...] = ()
    threat: Annotated[int, Meta(ge=2, le=20)] = ORDINARY_THREAT
    multiplier: Annotated[int, Meta(ge=2, le=limits.MULTIPLIER)] = ORDINARY_MULTIPLIER
    two_handed: bool = False
    bow: bool = False
    firearm: bool = False
    touch: bool = False
    ray: bool = False
    light: bool = False
    finesse: bool = False
    double: bool = False
    nonlethal: bool = False
    no_strength: bool = False


def is_grouped(content: Mapping[str, Any]) -> bool:
    """Whether a parsed weapon file lists names in groups, as the built-in one does.

    The other shape has a table for each weapon under `weapons`. A file with no such table counts as
    grouped.
    """
    return not isinstance(content.get("weapons"), dict)


def by_weapon(content: Mapping[str, Any], file: TomlFile) -> dict[str, Any]:
    """A parsed weapon file of either shape, with one checked table for each weapon under `weapons`.

    The other shape lists the names of weapons that are alike in groups. Any mistake is refused.
    """
    if is_grouped(content):
        lines = _lines_from_groups(content, file)
        settings = {key: value for key, value in content.items() if key not in _KEYS_BY_SECTION}
    else:
        lines = content["weapons"]
        settings = dict(content)
        for section in ["criticals", *_FLAGS]:
            if section not in content:
                continue
            example = if_offered("init", ", as `critprint init` shows")
            hint = f"Say it on each weapon's own line{example}."
            file.complain(section, "a list of names cannot stand beside single weapons", hint)
    weapons = {name: file.convert(line, _WeaponLine, name) for name, line in lines.items()}
    for name, weapon in weapons.items():
        if weapon and weapon.types and not weapon.kind:
            file.require({}, ["kind"], name)
    refuse(file.problems)
    return settings | {"weapons": to_builtins(weapons)}


def in_groups(content: Mapping[str, Any]) -> dict[str, Any]:
    """A weapon file that has a table for each weapon, put into the shape of the built-in file."""
    sections: dict[str, list[Any]] = {section: [] for section in _KEYS_BY_SECTION}
    for name, line in content.get("weapons", {}).items():
        if "kind" in line:
            group = {"kind": line["kind"], "types": line.get("types", ()), "names": [name]}
            sections["weapons"].append(group)
        critical = {key: line[key] for key in _KEYS_BY_SECTION["criticals"] if key in line}
        if critical:
            sections["criticals"].append(critical | {"names": [name]})
        for section, flag in _FLAGS.items():
            if line.get(flag):
                sections[section].append(name)
    return {**content, **sections}


def with_built_in_figures(
    line: Mapping[str, Any], built_in_line: Mapping[str, Any], content: Mapping[str, Any]
) -> dict[str, Any]:
    """A weapon's figures, `line`, with the built-in ones for the sections that its file lacks.

    `content` is that file, which lists weapons in groups. A file from 1.0 has no criticals at all,
    for example, so it cannot mean that they are all ×2.
    """
    unsaid = [section for section in _KEYS_BY_SECTION if section not in content]
    if "kind" not in line:
        unsaid.append("weapons")
    keys = [key for section in unsaid for key in _KEYS_BY_SECTION[section]]
    return {key: built_in_line[key] for key in keys if key in built_in_line} | dict(line)


def _lines_from_groups(content: Mapping[str, Any], file: TomlFile) -> dict[str, dict[str, Any]]:
    """Each weapon's figures by its name, gathered from a file that lists the names in groups.

    If two groups give a weapon the same figure, the later one wins.
    """
    lines: dict[str, dict[str, Any]] = {}
    first_spellings: dict[str, str] = {}

    def note(names: tuple[str, ...], **figures: object) -> None:
        for name in names:
            spelling = first_spellings.setdefault(weapon_key(name), name)
            lines.setdefault(spelling, {}).update(figures)

    groups = file.convert(content.get("weapons", []), list[WeaponGroup], "weapons")
    for group in groups or ():
        note(group.names, kind=group.kind, types=group.types)
    criticals = file.convert(content.get("criticals", []), list[CriticalGroup], "criticals")
    for critical in criticals or ():
        note(critical.names, threat=critical.threat, multiplier=critical.multiplier)
    for section, flag in _FLAGS.items():
        names = file.convert(content.get(section, []), tuple[str, ...], section)
        note(names or (), **{flag: True})
    return dict(sorted(lines.items()))
