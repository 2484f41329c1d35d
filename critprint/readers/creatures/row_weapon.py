"""A weapon that a row gives in columns, as a character sheet does."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from critprint.errors import Problem, quote
from critprint.model.attack import Attack, Skipped
from critprint.readers.creatures.columns import CRIT_COLUMNS
from critprint.readers.creatures.profile import is_nothing
from critprint.readers.grid.record import Record
from critprint.readers.grid.worksheet import divided
from critprint.readers.notation.attacks import parse_roll
from critprint.readers.notation.damage import gives_crit, parse_damage
from critprint.readers.notation.figures import parse_crit, take_misfire

NEEDED = ("weapon", "bonus", "damage")
WEAPON_COLUMNS = (*NEEDED, *CRIT_COLUMNS)
_FRACTION = re.compile(r"[+-]?\d+([.,]\d+| \d+/\d+)")  # +9/+4 as 2.25 or 2 1/4

HINTS = {
    "attack": "Write it as in a stat block: longsword +9/+4 (1d8+5/19-20).",
    "weapon": "Name the weapon.",
    "bonus": "Write the attack bonus like +9, or +9/+4 for a full attack.",
    "damage": "Write the damage like 1d8+3, or 2d4+7 plus 1d6 cold.",
    "crit": "Write it like 19-20, x3 or 19-20/x3, or leave it empty for the weapon's usual one.",
    "either": "Use either a whole attack, like longsword +9 (1d8+5/19-20), or the columns "
    "weapon, bonus and damage.",
}


def weapon_in_columns(
    row: Record, usual_crit: Callable[[Attack], Attack]
) -> list[Attack | Skipped]:
    if not (columns := _needed_columns(row)):
        return []
    weapon, bonus = columns["weapon"], columns["bonus"]
    if _FRACTION.fullmatch(row.label(bonus)):
        row.complain(bonus, *divided(row[bonus]))
    name = row.label(weapon)
    bare = row.parse(bonus, partial(parse_roll, name=name), HINTS["bonus"]) or Attack(name, ())
    crit, misfire = _crit(row)
    bare = replace(bare, threat=crit[0], multiplier=crit[1]) if crit else bare
    bare = replace(bare, misfire=misfire)
    attack = row.parse("damage", partial(parse_damage, attack=bare), HINTS["damage"])
    if attack and crit and crit != (attack.threat, attack.multiplier):
        row.complain("crit", "differs from the critical in column damage", "Give it just once.")
    for meaning, column in columns.items():
        if not row[column]:
            row.complain(column, "is empty", HINTS[meaning])
    if not attack:
        return []
    return [attack if crit or gives_crit(row["damage"]) else usual_crit(attack)]


def _needed_columns(row: Record) -> dict[str, str]:
    """On a character sheet, `attack` heads the bonus or the weapon: whichever has no column."""
    columns = {each: each for each in NEEDED}
    absent = [each for each in NEEDED if each not in row.cells]
    if "attack" in row.cells and absent in (["weapon"], ["bonus"]):
        return columns | {absent[0]: "attack"}
    if row.silenced.intersection(absent):  # the header's own problem says so
        return {}
    if absent:
        # With no row in it, the problem is the same for all, and is reported once.
        what = f"missing column {' and '.join(map(quote, absent))}"
        row.problems.append(Problem(row.where.rpartition(",")[0], what, HINTS["either"]))
    elif row["attack"]:
        others = ", ".join(column for column in WEAPON_COLUMNS if row[column])
        row.complain("attack", f"is filled in as well as {others}", HINTS["either"])
    else:
        return columns
    return {}


def _crit(row: Record) -> tuple[tuple[int, int] | None, int]:
    """The critical that the row's columns give between them, and its misfire."""
    filled = [each for each in CRIT_COLUMNS if not is_nothing(row[each])]
    if not all(row.parse(each, _crit_cell, HINTS["crit"]) for each in filled):
        return (20, 2), 0
    misfire, text = take_misfire("/".join(row.parse(each, str, "") or "" for each in filled))
    try:
        return parse_crit(text.strip("/")) if text else None, misfire
    except ValueError as error:
        row.complain(filled[-1], str(error), "Give it just once.")
        return (20, 2), 0


def _crit_cell(text: str) -> tuple[int, int]:
    return parse_crit(take_misfire(text)[1])
