"""The creatures of a table, which has a row for each weapon or for each monster."""

import re
from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from critprint import limits
from critprint.errors import Problem, quote, warn
from critprint.model.attack import (
    DAMAGE_TYPES,
    KINDS,
    ORDINARY_CRIT,
    SIZES,
    Attack,
    DamageType,
    Hands,
    Routine,
    Skipped,
)
from critprint.model.changes import MissingFigureError
from critprint.model.creature import Creature
from critprint.model.dice import ascii_dashes
from critprint.model.stances import Asked, Stances
from critprint.readers.creatures.field_list import FIGURES, LISTS
from critprint.readers.creatures.profile import A_CREATURE_TYPE, CRIT_COLUMNS, Profile, is_nothing
from critprint.readers.grid.records import Record, Records, Remark, agreed, whole_number
from critprint.readers.grid.worksheet import fraction_flaw
from critprint.readers.notation.attacks import (
    UsualCrit,
    parse_attacks,
    parse_damage,
    parse_roll,
    written_crit,
)
from critprint.readers.notation.figures import parse_figure
from critprint.readers.notation.stances import parse_routines, parse_stances
from critprint.readers.notation.text import parse_crit, take_misfire
from critprint.readers.patterns import pattern

Item = TypeVar("Item")
Word = TypeVar("Word", bound=str)

_NEEDED_COLUMNS = ("weapon", "bonus", "damage")
_WEAPON_COLUMNS = (*_NEEDED_COLUMNS, *CRIT_COLUMNS)
_FRACTION = re.compile(r"[+-]?\d+([.,]\d+| \d+/\d+)")  # +9/+4 as 2.25 or 2 1/4
_TYPE_WORD = re.compile(r"\b(?!(?:and|or)\b)\w+", re.IGNORECASE)  # any word but 'and' and 'or'
_SUMMARY = pattern(r"(?:grand |sub-?|party )?(?:totals?|sum|averages?|avg|mean|median)[.:]?")
# A line break before a word, unless the line above ends in a mark that carries it on.
_NEW_ITEM = re.compile(r"(?<![\s;,+=])\s*\n\s*(?=[^\W\d])")
_HANDS: dict[Hands, re.Pattern[str]] = {
    "one": pattern("1|one|main|primary|light"),
    "two": pattern("2|two|both"),
    "off": pattern("off|secondary"),
}
_HINTS = {
    "attack": "Write it as in a stat block: longsword +9/+4 (1d8+5/19-20).",
    "weapon": "Name the weapon.",
    "bonus": "Write the attack bonus like +9, or +9/+4 for a full attack.",
    "damage": "Write the damage like 1d8+3, or 2d4+7 plus 1d6 cold.",
    "crit": "Write it like 19-20, x3 or 19-20/x3, or leave it empty for the weapon's usual one.",
    "either": "Use either a whole attack, like longsword +9 (1d8+5/19-20), or the columns "
    "weapon, bonus and damage.",
    "type": f"Choose from: {', '.join(DAMAGE_TYPES)}. B, P, S and P/S will do too.",
    "kind": f"Choose from: {', '.join(KINDS)}.",
    "confirm bonus": "Write it like +4, or leave it empty.",
    "size": f"Choose from: {', '.join(SIZES)}.",
    "hands": "Write 1, 2 or off.",
    "stances": "Write them like Haste; Rage +2/+3: the change to hit, and then to damage.",
    "routines": "Write them like Volley = Rapid Shot + Deadly Aim; Aimed = Deadly Aim.",
}


class _RowsProfile(Profile):
    """A creature of a table, whose rows also keep the doubts about its fields."""

    def doubt(self, label: str, sentence: str) -> None:
        """Note a warning about a field, and put it on the first row too, for a form to show."""
        super().doubt(label, sentence)
        self.rows[0].remarks.append(Remark(label.lower(), self.doubts[-1]))


class _Owner(NamedTuple):
    """The creature that a row belongs to."""

    name: str
    player: str
    first_row: str = ""  # only for a monster, as a database may have two of one name


def table_profiles(table: Records, file_name: str) -> list[Profile]:
    """A profile for each creature of a table. A row with no name continues the one above.

    A profile only holds its rows, whose cells are read, and mistakes raised, if the creature is
    wanted. A row such as Total is left out with a warning.
    """
    if any((row["melee"] or row["ranged"]) and not has_stat_block_lines(row) for row in table.rows):
        warn(f"{file_name}: ignored column melee or ranged, as other columns give the attacks.")
    groups: dict[_Owner, list[Record]] = {}
    owner = _Owner("", "")
    for row in table.rows:
        if _is_summary(row):
            warn(f"{row.where}: ignored {quote(row.label('name'))}, which sums up the rows above.")
            continue
        owner = _owner_of(row, above=owner)
        if not owner.name:
            row.complain("name", "is empty, and the row continues no character", "Fill it in.")
        groups.setdefault(owner, []).append(row)
    if not groups:
        table.refuse_mistakes()
    for group in groups.values():  # a mistake in the header concerns whoever is picked
        group[0].problems[:0] = table.problems
    return [_RowsProfile(owner.name, owner.player, rows=group) for owner, group in groups.items()]


def _owner_of(row: Record, above: _Owner) -> _Owner:
    """The creature that a row belongs to, given that of the row above.

    An empty or repeated name continues that one, but a monster's row with hit points or a CR always
    stands alone.
    """
    name = row.label("name")
    player = row.label("player")
    if name and has_stat_block_lines(row) and (row["hp"] or row["cr"]):
        return _Owner(name, player, row.where)
    continues_above = name in ("", above.name) and player in ("", above.player)
    return above if continues_above else _Owner(name, player)


def read_fields(profile: Profile) -> None:
    """Copy into `profile.fields` what any of its rows says of the creature itself, such as AC.

    Lists, such as feats, are joined. A figure on which two rows differ is noted as a mistake.
    """
    fields = profile.fields
    for row in profile.rows:
        for label in filter(row.cells.get, LISTS):
            fields[label] = f"{fields[label]}, {row[label]}" if label in fields else row[label]
        for label in filter(row.cells.get, FIGURES):
            profile.places.setdefault(label, row.where)
            text = row.parse(label, str, "") or ""
            if text and fields.setdefault(label, text) != text:
                what = f"{quote(text)} differs from {quote(fields[label])} above"
                row.complain(label, what, "Make them agree, or fill in just one.")
        if _has_creature_type_in_type(row):
            fields.setdefault("creature type", row["type"])
    if size := agreed(profile.rows, "size", partial(_parse_choice, choices=SIZES), _HINTS["size"]):
        fields["size"] = size


def has_stat_block_lines(row: Record) -> bool:
    """Whether a row's table has none of the columns attack, weapon, bonus and damage.

    Its attacks, if it has any, are then a stat block's lines, in the columns melee and ranged.
    """
    return not {"attack", *_NEEDED_COLUMNS} & row.cells.keys()


def has_hands(row: Record) -> bool:
    """Whether a row's column `hands` is filled in, with more than a dash or 'none'."""
    return not is_nothing(row["hands"])


def has_crit(row: Record) -> bool:
    """Whether a row gives a critical in its own columns or beside the damage.

    In the column `attack`, only a threat range such as 19-20 is looked for.
    """
    in_columns = not all(is_nothing(row[column]) for column in CRIT_COLUMNS)
    return in_columns or bool(written_crit(row["damage"])) or "-20" in ascii_dashes(row["attack"])


def attack_count(rows: Sequence[Record]) -> int:
    """How many attacks the rows give: one for a filled `damage`, or else all those in `attack`."""
    count = 0
    for row in rows:
        if row["damage"]:
            count += 1
        elif row["attack"]:
            count += len(parse_attacks(row["attack"]))
    return count


def doubt_divided_bonus(row: Record, base_attack: int | None, iterative_step: int) -> None:
    """Warn of a lone bonus that a spreadsheet may have made by dividing several.

    A spreadsheet saves +10/+5 as 2 and +6/+1 as 6, and may round +8/+3 to 3. The warning is noted
    on the row, and only if the base attack bonus earns a second attack.
    """
    typed = row.label("bonus")
    if not re.fullmatch("[0-9]", typed) or (base_attack or 0) <= iterative_step:
        return
    could_be_quotient = int(typed) == iterative_step + 1 or int(typed) < iterative_step
    if could_be_quotient:
        row.doubt(
            "bonus",
            f"{quote(typed)} is one attack, but base attack "
            f"+{base_attack} gives more. A spreadsheet may have divided bonuses such as +10/+5 or "
            "+6/+1. Format the column as Text, then type the cell again with its plus sign.",
        )


def row_attacks(row: Record, usual_crit: UsualCrit) -> list[Attack | Skipped]:
    """The attacks of a row, from its columns weapon, bonus and damage, or `attack`.

    `usual_crit` fills in what their criticals leave out. The columns melee and ranged are taken
    just as a stat block prints them.
    """
    if has_stat_block_lines(row):
        melee = "" if is_nothing(row["melee"]) else row["melee"]
        ranged = "" if is_nothing(row["ranged"]) else row["ranged"]
        return parse_attacks(melee) + parse_attacks(ranged, "ranged")
    if any(row[column] for column in _WEAPON_COLUMNS):
        return _weapon_in_columns(row, usual_crit)
    if not row["attack"]:
        return []
    attacks = parse_attacks(row["attack"], usual=usual_crit)
    return attacks or [Skipped(row["attack"], "it names no attack")]


def row_details(row: Record) -> dict[str, object]:
    """The fields of an Attack that a row states: damage types, kind, bonus to confirm and hands.

    The kind is melee, ranged, natural or magic. These overrule the weapon table and the feats.
    """
    types_column = (
        "damage type" if row["damage type"] or _has_creature_type_in_type(row) else "type"
    )
    stated = {
        "types": row.parse(types_column, _parse_damage_types, _HINTS["type"]),
        "kind": row.parse("kind", partial(_parse_choice, choices=KINDS), _HINTS["kind"]),
        "confirm_bonus": row.parse("confirm bonus", _parse_modifier, _HINTS["confirm bonus"]),
        "hands": row.parse("hands", _parse_hands, _HINTS["hands"]) if has_hands(row) else None,
    }
    return {field: value for field, value in stated.items() if value is not None}


def with_stances(
    creature: Creature,
    attack_index: int,
    row: Record,
    stance_rules: Stances,
    needing_figures: Container[str],
) -> Attack:
    """One of the creature's attacks, with its row's stances and routines (named sums of stances).

    A mistake costs only the stance or the routine that it is in. A stance in `needing_figures`,
    such as a mythic feat, is left out unless the row gives its change to hit, and so is a routine
    that has it.
    """
    stances = {stance.known_name: stance for stance in creature.attacks[attack_index].stances}
    for asked in asked_stances(row):
        if asked.hit is None and stance_rules.name_of(asked.name) in needing_figures:
            continue
        try:
            stance_rules.check([asked], [creature.attacks[attack_index]])
            if stance := stance_rules.listed_in_row(asked, creature, attack_index):
                stances[stance.known_name] = stance
        except MissingFigureError as error:
            row.complain("stances", error.what, error.hint)
    attack = replace(creature.attacks[attack_index], stances=tuple(stances.values()))
    creature = creature.with_attack(attack_index, attack)
    return replace(
        attack,
        routines=_routines_of_row(creature, attack_index, row, stance_rules, needing_figures),
    )


def _routines_of_row(
    creature: Creature,
    attack_index: int,
    row: Record,
    stance_rules: Stances,
    needing_figures: Container[str],
) -> tuple[Routine, ...]:
    """A row's routines, which are named sums of stances, worked out for one attack.

    That attack has the row's stances already. A stance that does not suit it is dropped. A routine
    is left out if it then has none, or if it has one of `needing_figures` that the row does not
    list.
    """
    attack = creature.attacks[attack_index]
    listed = {stance.known_name for stance in attack.stances}
    routines = []
    for routine in _parse_list_cell(row, "routines", parse_routines):
        unlisted = [
            name for name in map(stance_rules.name_of, routine.stances) if name not in listed
        ]
        if any(name in needing_figures for name in unlisted):
            continue
        try:
            stance_rules.check(routine.stances, [attack])
            fitted = [
                stance_rules.stance_for(Asked(name), creature, attack_index)
                for name in routine.stances
            ]
        except MissingFigureError as error:
            row.complain("routines", f"{quote(routine.name)} fails, as {error.what}", error.hint)
            continue
        by_name = {stance.name: stance for stance in fitted if stance}
        if by_name:
            routines.append(Routine(routine.name, tuple(by_name), tuple(by_name.values())))
    return tuple(routines)


def on_one_line(cell: str) -> str:
    """A cell that lists one item on each line, such as stances, as a list with semicolons.

    A line that ends in a comma, a plus or an equals sign goes on in the next, so that break is
    kept.
    """
    return _NEW_ITEM.sub("; ", cell.strip())


def asked_stances(row: Record) -> tuple[Asked, ...]:
    """The stances that a row lists, as typed. A mistake is noted on the row, and gives none."""
    return _parse_list_cell(row, "stances", parse_stances)


def complain_of_no_attack(rows: Sequence[Record]) -> None:
    """Note that a creature's rows give neither an attack nor a defense.

    It is a mistake in the first row's empty cells, but only a warning in a table of monsters.
    """
    first = rows[0]
    if has_stat_block_lines(first):  # perhaps a heading among the monsters
        what = f"{quote(first['name'])} has no attack and no defense."
        first.doubts.append(f"{first.where}: {what}")
        first.remarks.append(Remark("melee", what))
    elif not any(row.problems for row in rows):  # or else another mistake explains it
        has_weapon_columns = all(column in first.cells for column in _NEEDED_COLUMNS)
        empty_columns = _NEEDED_COLUMNS if has_weapon_columns else ("attack",)
        for column in empty_columns:
            first.complain(column, "is empty", _HINTS[column])


def _is_summary(row: Record) -> bool:
    """Whether a row only sums up those above it, as one named Total or Average does."""
    has_attack = any(row[column] for column in ("attack", "weapon", "melee", "ranged"))
    return not has_attack and bool(_SUMMARY.fullmatch(row["name"]))


def _has_creature_type_in_type(row: Record) -> bool:
    """Whether a row's column `type` is a creature's, such as undead, and not a damage type."""
    return bool(row["type"]) and (
        has_stat_block_lines(row) or bool(A_CREATURE_TYPE.search(row["type"]))
    )


def _weapon_in_columns(row: Record, usual_crit: UsualCrit) -> list[Attack | Skipped]:
    """The attack of a row that gives its weapon, bonus and damage in separate columns.

    Mistakes are noted on the row. The list has that one attack, or none if there is no damage to
    read.
    """
    if not (columns := _needed_columns(row)):
        return []
    roll = _attack_roll(row, columns["bonus"], name=row.label(columns["weapon"]))
    crit, misfire = _crit_and_misfire(row)
    threat, multiplier = crit or ORDINARY_CRIT
    roll = replace(roll, threat=threat, multiplier=multiplier, misfire=misfire)
    attack = row.parse("damage", partial(parse_damage, attack=roll), _HINTS["damage"])
    if attack and crit and crit != (attack.threat, attack.multiplier):
        row.complain("crit", "differs from the critical in column damage", "Give it just once.")
    for meaning, column in columns.items():
        if not row[column]:
            row.complain(column, "is empty", _HINTS[meaning])
    if not attack:
        return []
    in_columns = "".join(take_misfire(row[column])[1] for column in CRIT_COLUMNS) if crit else ""
    return [usual_crit(attack, in_columns + written_crit(row["damage"]))]


def _attack_roll(row: Record, bonus_column: str, name: str) -> Attack:
    """An attack with a row's bonuses, and no damage yet.

    After a mistake its bonus is +0, so that the row's other cells can still be checked.
    """
    if _FRACTION.fullmatch(row.label(bonus_column)):
        row.complain(bonus_column, *fraction_flaw(row[bonus_column]))
    _keep_total_of_wrong_sum(row, bonus_column)
    roll = row.parse(bonus_column, partial(parse_roll, name=name), _HINTS["bonus"])
    return roll or Attack(name, (0,))


def _keep_total_of_wrong_sum(row: Record, column: str) -> None:
    """Replace a cell such as '+9 = 5+3', whose sum is wrong, by its total, and note a warning.

    People often leave a term out, so the total is the more likely to be right.
    """
    typed = row.label(column)
    try:
        figure = parse_figure(typed)
    except ValueError:  # the reader of the bonus will say what is wrong
        return
    if "=" in typed and figure.doubt:
        total = "/".join(f"{bonus:+}" for bonus in figure.numbers)
        row.cells[column] = total
        what = f"{quote(typed)} {figure.doubt}. It was taken as {total}."
        row.doubt(column, what)


def _needed_columns(row: Record) -> dict[str, str]:
    """Which column holds each of 'weapon', 'bonus' and 'damage', or {} after a noted mistake.

    On a character sheet, `attack` heads the bonus or the weapon: whichever has no column.
    """
    columns = {column: column for column in _NEEDED_COLUMNS}
    absent = [column for column in _NEEDED_COLUMNS if column not in row.cells]
    if "attack" in row.cells and absent in (["weapon"], ["bonus"]):
        return columns | {absent[0]: "attack"}
    if row.already_reported.intersection(absent):  # the header's own problem says so
        return {}
    if absent:
        # The problem's place names no row, so that it is the same for all and is reported once.
        file = row.where.rpartition(",")[0]
        what = f"missing column {' and '.join(map(quote, absent))}"
        row.problems.append(Problem(file, what, _HINTS["either"]))
    elif row["attack"]:
        others = ", ".join(column for column in _WEAPON_COLUMNS if row[column])
        row.complain("attack", f"is filled in as well as {others}", _HINTS["either"])
    else:
        return columns
    return {}


def _crit_and_misfire(row: Record) -> tuple[tuple[int, int] | None, int]:
    """The (threat, multiplier) in a row's columns, or None, and its highest misfire roll, or 0.

    The columns are crit, threat and multiplier. A mistake is noted on the row, and gives 20/x2.
    """
    filled = [column for column in CRIT_COLUMNS if not is_nothing(row[column])]
    if not all(row.parse(column, _parse_crit_cell, _HINTS["crit"]) for column in filled):
        return ORDINARY_CRIT, 0
    misfire, text = take_misfire("/".join(row.parse(column, str, "") or "" for column in filled))
    try:
        crit = parse_crit(text.strip("/")) if text else None
        return crit, misfire
    except ValueError as error:
        row.complain(filled[-1], str(error), "Give it just once.")
        return ORDINARY_CRIT, 0


def _parse_crit_cell(text: str) -> tuple[int, int]:
    """The lowest threatening roll and the multiplier in one cell, whose misfire is passed over."""
    return parse_crit(take_misfire(text)[1])


def _parse_choice(text: str, choices: Sequence[Word]) -> Word:
    """The one choice that starts with a text such as S, Med. or bludg., or a ValueError."""
    matching = [
        choice for choice in choices if choice.lower().startswith(text.lower().removesuffix("."))
    ]
    if len(matching) != 1:
        raise ValueError(f"{quote(text)} is not one of the choices")
    return matching[0]


def _parse_damage_types(text: str) -> tuple[DamageType, ...]:
    """The damage types in a text such as 'P/S' or 'bludgeoning and piercing'."""
    words = _TYPE_WORD.findall(text) or [text]
    return tuple(dict.fromkeys(_parse_choice(word, DAMAGE_TYPES) for word in words))


def _parse_hands(text: str) -> Hands:
    for hands, spelling in _HANDS.items():
        if spelling.match(text):
            return hands
    raise ValueError(f"{quote(text)} is not a number of hands")


def _parse_list_cell(
    row: Record, column: str, parser: Callable[[str], tuple[Item, ...]]
) -> tuple[Item, ...]:
    """The items that `parser` finds in a row's cell, which is first rewritten on one line.

    A mistake is noted on the row, and gives no items.
    """
    if is_nothing(row[column]):
        return ()
    row.cells[column] = on_one_line(row[column])
    return row.parse(column, parser, _HINTS[column]) or ()


def _parse_modifier(text: str) -> int:
    return whole_number(ascii_dashes(text), -limits.MODIFIER, limits.MODIFIER)
