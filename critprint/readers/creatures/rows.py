"""A party from a table with a row for each weapon, or for each line of a stat block."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from critprint import limits
from critprint.errors import quote
from critprint.model.attack import (
    DAMAGE_TYPES,
    KINDS,
    SIZES,
    Attack,
    Creature,
    DamageType,
    Skipped,
)
from critprint.model.dice import ascii_dashes
from critprint.model.weapons import Weapons
from critprint.readers.grid.record import Record, agreed, whole_number
from critprint.readers.grid.records import Records
from critprint.readers.grid.worksheet import divided
from critprint.readers.notation.attacks import (
    parse_attacks,
    parse_bonuses,
    parse_crit,
    parse_damage,
)

Word = TypeVar("Word", bound=str)

_NEEDED = ("weapon", "bonus", "damage")
_WEAPON_COLUMNS = (*_NEEDED, "crit")
_ATTACK_COLUMNS = (*_WEAPON_COLUMNS, "attack", "type", "kind", "confirm bonus")
_TYPE_WORD = re.compile(r"\b(?!(?:and|or)\b)\w+", re.IGNORECASE)
_FRACTION = re.compile(r"[+-]?\d+([.,]\d+| \d+/\d+)")  # +9/+4 as 2.25 or 2 1/4

_HINTS = {
    "attack": "Write it as in a stat block: longsword +9/+4 (1d8+5/19-20).",
    "weapon": "Name the weapon.",
    "bonus": "Write the attack bonus like +9, or +9/+4 for a full attack.",
    "damage": "Write the damage like 1d8+3, or 2d4+7 plus 1d6 cold.",
    "crit": "Write it like 19-20, x3 or 19-20/x3, or leave it empty for 20/x2.",
    "type": f"Choose from: {', '.join(DAMAGE_TYPES)}. B, P, S and P/S will do too.",
    "kind": f"Choose from: {', '.join(KINDS)}.",
    "size": f"Choose from: {', '.join(SIZES)}.",
    "confirm bonus": "Write it like +4, or leave it empty.",
}


def read_party_table(table: Records, weapons: Weapons) -> list[Creature]:
    groups = _rows_by_character(table.rows)
    party = [_character(*who, rows, weapons) for who, rows in groups.items()]
    table.refuse_mistakes()
    return party


def _rows_by_character(rows: Sequence[Record]) -> dict[tuple[str, str], list[Record]]:
    characters: dict[tuple[str, str], list[Record]] = {}
    above = ("", "")
    for row in rows:
        name, player = row.label("name"), row.label("player")
        if name not in ("", above[0]) or player not in ("", above[1]):
            above = (name, player)
        if not above[0]:
            row.complain("name", "is empty, and the row continues no character", "Fill it in.")
        characters.setdefault(above, []).append(row)
    return characters


def _character(name: str, player: str, rows: Sequence[Record], weapons: Weapons) -> Creature:
    # A row with just a name may head the rows of its weapons, but cannot stand alone.
    armed = [row for row in rows if any(row[column] for column in _ATTACK_COLUMNS)] or rows[:1]
    found = [each for row in armed for each in _attacks(row, weapons)]
    size = agreed(rows, "size", partial(_choice, choices=SIZES), _HINTS["size"])
    return Creature.of(name, player, size or "Medium", found)


def _attacks(row: Record, weapons: Weapons) -> list[Attack | Skipped]:
    """What the row says about type, kind and confirmation overrules the weapon table."""
    given = {
        "types": row.parse("type", _types, _HINTS["type"]),
        "kind": row.parse("kind", partial(_choice, choices=KINDS), _HINTS["kind"]),
        "confirm_bonus": row.parse("confirm bonus", _modifier, _HINTS["confirm bonus"]),
    }
    in_notation = row["attack"] or ("attack" in row.cells and not set(_NEEDED) <= set(row.cells))
    details = {field: value for field, value in given.items() if value}
    return [
        replace(weapons.classify(each), **details) if isinstance(each, Attack) else each
        for each in (_from_notation(row) if in_notation else _from_columns(row))
    ]


def _from_notation(row: Record) -> list[Attack | Skipped]:
    if not row["attack"]:
        row.complain("attack", "is empty", _HINTS["attack"])
    elif others := [column for column in _WEAPON_COLUMNS if row[column]]:
        hint = (
            "Use either a whole attack, like longsword +9 (1d8+5/19-20), or the columns "
            "weapon, bonus and damage. If this column holds one of those, rename it."
        )
        row.complain("attack", f"is filled in as well as {', '.join(others)}", hint)
    return parse_attacks(row["attack"]) or [Skipped(row["attack"], "it names no attack")]


def _from_columns(row: Record) -> list[Attack | Skipped]:
    if _FRACTION.fullmatch(row.label("bonus")):
        row.complain("bonus", *divided(row["bonus"]))
    bonuses = row.parse("bonus", parse_bonuses, _HINTS["bonus"])
    crit = row.parse("crit", parse_crit, _HINTS["crit"])
    bare = Attack(row.label("weapon"), bonuses or ())
    bare = replace(bare, threat=crit[0], multiplier=crit[1]) if crit else bare
    attack = row.parse("damage", partial(parse_damage, attack=bare), _HINTS["damage"])
    if attack and crit and crit != (attack.threat, attack.multiplier):
        row.complain("crit", "differs from the critical in column damage", "Give it just once.")
    for column in _NEEDED:
        if not row[column]:
            row.complain(column, "is empty", _HINTS[column])
    return [attack] if attack else []


def _types(text: str) -> tuple[DamageType, ...]:
    words = _TYPE_WORD.findall(text) or [text]
    return tuple(dict.fromkeys(_choice(word, DAMAGE_TYPES) for word in words))


def _choice(text: str, choices: Sequence[Word]) -> Word:
    """Any unique start will do: S, Med., bludg."""
    found = [each for each in choices if each.lower().startswith(text.lower().removesuffix("."))]
    if len(found) != 1:
        raise ValueError(f"{quote(text)} is not one of the choices")
    return found[0]


def _modifier(text: str) -> int:
    return whole_number(ascii_dashes(text), -limits.MODIFIER, limits.MODIFIER)
