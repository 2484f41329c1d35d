"""A roll table from the rows of a spreadsheet or of a Markdown table."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from critprint.errors import CritprintError, Problem, quote
from critprint.model.dice import Dice, ascii_dashes
from critprint.model.ranges import parse_range
from critprint.model.roll_table import RollTable, TableResult
from critprint.readers.grid.record import Record
from critprint.readers.grid.records import Records
from critprint.readers.roll_tables.checks import checked_table
from critprint.readers.roll_tables.headings import (
    DIE,
    ResultHeadings,
    result_headings,
    roll_headings,
)

_TYPES = ("type", "damage type", "attack type", "weapon type")
_RANGE_HINT = "Write it like 7, 01-40, 20+ or 1 or less, in a column formatted as Text."


def table_from(records: Records, path: Path) -> RollTable:
    rolls = roll_headings(records.layout.columns)
    headings = [each for each in records.layout.columns if each not in rolls]
    filled = [row for row in records.rows if not _is_note(row, rolls[0])]
    ranges = [_range(row, rolls) for row in filled]
    # A d10 shows 10 as 0, and a spreadsheet keeps no more of 00 than 0.
    if ranges[-1:] == [(0, 0)] and (top := max(high or 0 for _, high in ranges)) in (9, 99):
        ranges[-1] = (top + 1, top + 1)
    # Where rolls repeat, a type says which column a row belongs to. Elsewhere it is a detail.
    repeats = len({low for low, _ in ranges}) < len(ranges) and len(headings) > 1
    type_heading = next((each for each in headings if repeats and each.lower() in _TYPES), "")
    roles = result_headings([each for each in headings if each != type_heading])
    rows = [
        TableResult(low, high, column or row.label(type_heading), title, text, row.where)
        for row, (low, high) in zip(filled, ranges, strict=True)
        for column, title, text in _results(row, roles)
    ]
    records.refuse_mistakes()
    if not rows:
        raise CritprintError(Problem(path.name, "has no results below its header"))
    return checked_table(path.stem, _die(rolls[0], path.name), rows, path.name)


def _is_note(row: Record, roll: str) -> bool:
    """A heading or a footnote has words alone in the column of rolls. No total is lost with it."""
    alone = [*filter(None, row.cells.values())] == [row[roll]]
    if not alone or row.problems or not (row[roll][0].isalpha() or row[roll][0] in "*†^("):
        return False
    if not row[roll].startswith("^"):  # Obsidian's mark for a link to the table
        row.doubts.append(f"{row.where}: ignored {quote(row.label(roll))}, which is no roll.")
    return True


def _range(row: Record, rolls: Sequence[str]) -> tuple[int | None, int | None]:
    """Of a min and a max, an empty max repeats the min."""
    if not row[rolls[0]]:
        row.complain(rolls[0], "is empty", _RANGE_HINT)
    ends = [end for each in rolls if (end := row.parse(each, parse_range, _RANGE_HINT))]
    low, high = (ends[0][0], ends[-1][1]) if ends else (None, None)
    if low is not None and high is not None and low > high:
        if high == 0:  # 00 again
            return low, 100
        row.complain(rolls[-1], f"is less than {rolls[0]}", "Swap the two.")
    return low, high


def _results(row: Record, roles: ResultHeadings) -> Iterator[tuple[str, str, str]]:
    """The column, title and text of each result in a row."""
    title = row.label(roles.title)
    details = [f"{each}: {row[each]}" for each in roles.details if row[each]]
    several = len(roles.texts) > 1
    filled = [each for each in roles.texts if row[each] or title]
    if not filled:
        row.complain(roles.texts[0], "is empty", "Say what happens, even if it is nothing.")
    for each in filled:
        yield each if several else "", title, "\n".join(filter(None, [row[each], *details]))


def _die(heading: str, source: str) -> Dice | None:
    if not (found := DIE.search(ascii_dashes(heading))):
        return None
    sides = "100" if found[2] in ("%", "00") else found[2]
    try:
        return Dice.parse(f"{found[1]}d{sides}{found[3] or ''}")
    except ValueError as error:
        raise CritprintError(Problem(f"{source}, header", str(error))) from None
