"""The creatures of a table, which has a row for each weapon or for each monster."""

from functools import partial

from critprint.errors import quote, warn
from critprint.model.attack import SIZES
from critprint.readers.creatures.columns import FIGURES, LISTS
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.row_attacks import choice, has_lines, type_is_creatures
from critprint.readers.grid.record import Record, agreed
from critprint.readers.grid.records import Records
from critprint.readers.notation.figures import pattern

_SUMMARY = pattern(r"(?:grand |sub-?|party )?(?:totals?|sum|averages?|avg|mean|median)[.:]?")
_SIZE_HINT = f"Choose from: {', '.join(SIZES)}."


def table_profiles(table: Records, source: str) -> list[Profile]:
    if any((row["melee"] or row["ranged"]) and not has_lines(row) for row in table.rows):
        warn(f"{source}: ignored column melee or ranged, as other columns give the attacks.")
    groups: dict[tuple[str, str, str], list[Record]] = {}
    above = ("", "", "")
    for row in table.rows:
        name, player = row.label("name"), row.label("player")
        if _is_summary(row):
            warn(f"{row.where}: ignored {quote(name)}, which sums up the rows above.")
            continue
        if name and has_lines(row) and (row["hp"] or row["cr"]):
            above = (name, player, row.where)  # a database may have two monsters of one name
        elif name not in ("", above[0]) or player not in ("", above[1]):
            above = (name, player, "")
        if not above[0]:
            row.complain("name", "is empty, and the row continues no character", "Fill it in.")
        groups.setdefault(above, []).append(row)
    if not groups:
        table.refuse_mistakes()
    for first, *_ in groups.values():  # a mistake in the header concerns whoever is picked
        first.problems[:0] = table.problems
    return [Profile(name, player, rows=group) for (name, player, _), group in groups.items()]


def _is_summary(row: Record) -> bool:
    has_attack = any(row[column] for column in ("attack", "weapon", "melee", "ranged"))
    return not has_attack and bool(_SUMMARY.fullmatch(row["name"]))


def read_fields(profile: Profile) -> None:
    """Fill in what the profile's rows say of the creature itself, on any of them."""
    fields = profile.fields
    for row in profile.rows:
        for label in LISTS:
            if text := row[label]:
                fields[label] = f"{fields[label]}, {text}" if label in fields else text
        for label in FIGURES:
            if (text := row.parse(label, str, "") or "") and fields.setdefault(label, text) != text:
                what = f"{quote(text)} differs from {quote(fields[label])} above"
                row.complain(label, what, "Make them agree, or fill in just one.")
        if type_is_creatures(row):
            fields.setdefault("creature type", row["type"])
    if size := agreed(profile.rows, "size", partial(choice, choices=SIZES), _SIZE_HINT):
        fields["size"] = size
