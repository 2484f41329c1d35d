"""The attacks of one row: in notation, in columns, or as a monster's Melee and Ranged lines."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from critprint import limits
from critprint.errors import quote
from critprint.model.attack import DAMAGE_TYPES, KINDS, Attack, DamageType, Skipped, Stance
from critprint.model.dice import ascii_dashes
from critprint.readers.creatures.profile import A_TYPE, is_nothing
from critprint.readers.creatures.row_weapon import HINTS, NEEDED, WEAPON_COLUMNS, weapon_in_columns
from critprint.readers.grid.record import Record, whole_number
from critprint.readers.notation.attacks import parse_attacks
from critprint.readers.notation.stances import parse_stances

Word = TypeVar("Word", bound=str)

_TYPE_WORD = re.compile(r"\b(?!(?:and|or)\b)\w+", re.IGNORECASE)

_HINTS = {
    "type": f"Choose from: {', '.join(DAMAGE_TYPES)}. B, P, S and P/S will do too.",
    "kind": f"Choose from: {', '.join(KINDS)}.",
    "confirm bonus": "Write it like +4, or leave it empty.",
    "stances": "Write each with its change to hit and to damage: Rage +2/+3; Power Attack -3/+9.",
}


def row_attacks(row: Record, usual_crit: Callable[[Attack], Attack]) -> list[Attack | Skipped]:
    """`usual_crit` completes a weapon that is named in columns and has no critical."""
    if has_lines(row):
        melee, ranged = ("" if is_nothing(row[it]) else row[it] for it in ("melee", "ranged"))
        return parse_attacks(melee) + parse_attacks(ranged, "ranged")
    if any(row[column] for column in WEAPON_COLUMNS):
        return [*weapon_in_columns(row, usual_crit)]
    if not row["attack"]:
        return []
    return parse_attacks(row["attack"]) or [Skipped(row["attack"], "it names no attack")]


def row_details(row: Record) -> dict[str, object]:
    """What the row says of its attacks, which overrules the weapon table and the feats."""
    types = "damage type" if row["damage type"] or type_is_creatures(row) else "type"
    given = {
        "types": row.parse(types, _types, _HINTS["type"]),
        "kind": row.parse("kind", partial(choice, choices=KINDS), _HINTS["kind"]),
        "confirm_bonus": row.parse("confirm bonus", _modifier, _HINTS["confirm bonus"]),
        "stances": row.parse("stances", _stances, _HINTS["stances"]),
    }
    return {field: value for field, value in given.items() if value is not None}


def complain_of_no_attack(rows: Sequence[Record]) -> None:
    first = rows[0]
    if has_lines(first):  # perhaps a heading among the monsters
        first.doubts.append(f"{first.where}: {quote(first['name'])} has no attack and no defence.")
    elif not any(row.problems for row in rows):  # or else another mistake explains it
        for column in NEEDED if set(NEEDED) <= set(first.cells) else ("attack",):
            first.complain(column, "is empty", HINTS[column])


def has_lines(row: Record) -> bool:
    return not {"attack", *NEEDED} & row.cells.keys()


def type_is_creatures(row: Record) -> bool:
    """Whether column `type` says undead, and not slashing."""
    return bool(row["type"]) and (has_lines(row) or bool(A_TYPE.search(row["type"])))


def choice(text: str, choices: Sequence[Word]) -> Word:
    """Any unique start will do: S, Med., bludg."""
    found = [each for each in choices if each.lower().startswith(text.lower().removesuffix("."))]
    if len(found) != 1:
        raise ValueError(f"{quote(text)} is not one of the choices")
    return found[0]


def _types(text: str) -> tuple[DamageType, ...]:
    words = _TYPE_WORD.findall(text) or [text]
    return tuple(dict.fromkeys(choice(word, DAMAGE_TYPES) for word in words))


def _stances(text: str) -> tuple[Stance, ...]:
    return () if is_nothing(text) else parse_stances(text)


def _modifier(text: str) -> int:
    return whole_number(ascii_dashes(text), -limits.MODIFIER, limits.MODIFIER)
