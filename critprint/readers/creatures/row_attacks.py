"""The attacks of one row: in notation, in columns, or as a monster's Melee and Ranged lines."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from critprint import limits
from critprint.errors import Problem, quote
from critprint.model.attack import DAMAGE_TYPES, KINDS, Attack, DamageType, Skipped, Stance
from critprint.model.dice import ascii_dashes
from critprint.readers.creatures.columns import CRIT_COLUMNS
from critprint.readers.creatures.profile import CREATURE_TYPE, is_nothing
from critprint.readers.grid.record import Record, whole_number
from critprint.readers.grid.worksheet import divided
from critprint.readers.notation.attacks import parse_attacks, parse_damage, parse_roll
from critprint.readers.notation.damage import gives_crit
from critprint.readers.notation.figures import parse_crit, pattern, take_misfire
from critprint.readers.notation.stances import parse_stances

Word = TypeVar("Word", bound=str)

_NEEDED = ("weapon", "bonus", "damage")
_WEAPON_COLUMNS = (*_NEEDED, *CRIT_COLUMNS)
_TYPE_WORD = re.compile(r"\b(?!(?:and|or)\b)\w+", re.IGNORECASE)
_FRACTION = re.compile(r"[+-]?\d+([.,]\d+| \d+/\d+)")  # +9/+4 as 2.25 or 2 1/4
_CREATURE_TYPE = pattern(rf"\b(?:{CREATURE_TYPE})\b")

_HINTS = {
    "attack": "Write it as in a stat block: longsword +9/+4 (1d8+5/19-20).",
    "weapon": "Name the weapon.",
    "bonus": "Write the attack bonus like +9, or +9/+4 for a full attack.",
    "damage": "Write the damage like 1d8+3, or 2d4+7 plus 1d6 cold.",
    "crit": "Write it like 19-20, x3 or 19-20/x3, or leave it empty for the weapon's usual one.",
    "type": f"Choose from: {', '.join(DAMAGE_TYPES)}. B, P, S and P/S will do too.",
    "kind": f"Choose from: {', '.join(KINDS)}.",
    "confirm bonus": "Write it like +4, or leave it empty.",
    "stances": "Write each with its change to hit and to damage: Rage +2/+3; Power Attack -3/+9.",
    "either": "Use either a whole attack, like longsword +9 (1d8+5/19-20), or the columns "
    "weapon, bonus and damage.",
}


def row_attacks(row: Record, usual_crit: Callable[[Attack], Attack]) -> list[Attack | Skipped]:
    """`usual_crit` completes a weapon that is named in columns and has no critical."""
    if has_lines(row):
        melee, ranged = ("" if is_nothing(row[it]) else row[it] for it in ("melee", "ranged"))
        return parse_attacks(melee) + parse_attacks(ranged, "ranged")
    if any(row[column] for column in _WEAPON_COLUMNS):
        return _from_columns(row, usual_crit)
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
        for column in _NEEDED if set(_NEEDED) <= set(first.cells) else ("attack",):
            first.complain(column, "is empty", _HINTS[column])


def has_lines(row: Record) -> bool:
    return not {"attack", *_NEEDED} & row.cells.keys()


def type_is_creatures(row: Record) -> bool:
    """Whether column `type` says undead, and not slashing."""
    return bool(row["type"]) and (has_lines(row) or bool(_CREATURE_TYPE.search(row["type"])))


def choice(text: str, choices: Sequence[Word]) -> Word:
    """Any unique start will do: S, Med., bludg."""
    found = [each for each in choices if each.lower().startswith(text.lower().removesuffix("."))]
    if len(found) != 1:
        raise ValueError(f"{quote(text)} is not one of the choices")
    return found[0]


def _from_columns(row: Record, usual_crit: Callable[[Attack], Attack]) -> list[Attack | Skipped]:
    if not (columns := _needed_columns(row)):
        return []
    weapon, bonus = columns["weapon"], columns["bonus"]
    if _FRACTION.fullmatch(row.label(bonus)):
        row.complain(bonus, *divided(row[bonus]))
    name = row.label(weapon)
    bare = row.parse(bonus, partial(parse_roll, name=name), _HINTS["bonus"]) or Attack(name, ())
    crit, misfire = _crit(row)
    bare = replace(bare, threat=crit[0], multiplier=crit[1]) if crit else bare
    bare = replace(bare, misfire=misfire)
    attack = row.parse("damage", partial(parse_damage, attack=bare), _HINTS["damage"])
    if attack and crit and crit != (attack.threat, attack.multiplier):
        row.complain("crit", "differs from the critical in column damage", "Give it just once.")
    for meaning, column in columns.items():
        if not row[column]:
            row.complain(column, "is empty", _HINTS[meaning])
    if not attack:
        return []
    return [attack if crit or gives_crit(row["damage"]) else usual_crit(attack)]


def _needed_columns(row: Record) -> dict[str, str]:
    """On a character sheet, `attack` heads the bonus or the weapon: whichever has no column."""
    columns = {each: each for each in _NEEDED}
    absent = [each for each in _NEEDED if each not in row.cells]
    if "attack" in row.cells and absent in (["weapon"], ["bonus"]):
        return columns | {absent[0]: "attack"}
    if absent:
        # With no row in it, the problem is the same for all, and is reported once.
        what = f"missing column {' and '.join(map(quote, absent))}"
        row.problems.append(Problem(row.where.rpartition(",")[0], what, _HINTS["either"]))
    elif row["attack"]:
        others = ", ".join(column for column in _WEAPON_COLUMNS if row[column])
        row.complain("attack", f"is filled in as well as {others}", _HINTS["either"])
    else:
        return columns
    return {}


def _crit(row: Record) -> tuple[tuple[int, int] | None, int]:
    """The critical that the row's columns give between them, and its misfire."""
    filled = [each for each in CRIT_COLUMNS if not is_nothing(row[each])]
    if not all(row.parse(each, _crit_cell, _HINTS["crit"]) for each in filled):
        return (20, 2), 0
    misfire, text = take_misfire("/".join(row.parse(each, str, "") or "" for each in filled))
    try:
        return parse_crit(text.strip("/")) if text else None, misfire
    except ValueError as error:
        row.complain(filled[-1], str(error), "Give it just once.")
        return (20, 2), 0


def _crit_cell(text: str) -> tuple[int, int]:
    return parse_crit(take_misfire(text)[1])


def _types(text: str) -> tuple[DamageType, ...]:
    words = _TYPE_WORD.findall(text) or [text]
    return tuple(dict.fromkeys(choice(word, DAMAGE_TYPES) for word in words))


def _stances(text: str) -> tuple[Stance, ...]:
    return () if is_nothing(text) else parse_stances(text)


def _modifier(text: str) -> int:
    return whole_number(ascii_dashes(text), -limits.MODIFIER, limits.MODIFIER)
