"""A group's own roll table, from the rows of a sheet."""

import re
from collections.abc import Iterator, Sequence

from critprint import limits
from critprint.errors import CritprintError, Problem, quote, refuse, warn
from critprint.model.dice import Dice
from critprint.model.table import Entry, Span, Table
from critprint.readers.grid.records import Record, Records
from critprint.readers.layouts import (
    ResultHeadings,
    fitting_die,
    parse_die,
    result_headings,
    roll_headings,
)

_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_SHOWING_ZERO = (10, 100, 1000)  # these show their highest roll as 0, 00 or 000
_TYPE_HEADINGS = ("type", "damage type", "attack type", "weapon type")
_RANGE_HINT = "Write it like 7, 01-40, 20+ or 1 or less, in a column formatted as Text."


def table_from(records: Records, name: str, heading: str, where: str) -> Table:
    """The roll table that a sheet's rows make. Their mistakes are raised together.

    `heading` is what stood above the table, which may name its die. `where` names the table in a
    message.
    """
    roll_columns = roll_headings(records.layout.columns)
    headings = [
        column_name for column_name in records.layout.columns if column_name not in roll_columns
    ]
    rows = [row for row in records.rows if not _warn_if_note(row, roll_columns[0])]
    spans = [_span_of_row(row, roll_columns) for row in rows]
    # Where rolls repeat, a type says which column a row belongs to. Elsewhere it is a detail.
    do_rolls_repeat = len({span.low for span in spans}) < len(spans) and len(headings) > 1
    type_headings = [
        column_name for column_name in headings if column_name.lower() in _TYPE_HEADINGS
    ]
    type_heading = type_headings[0] if do_rolls_repeat and type_headings else ""
    roles = result_headings(
        [column_name for column_name in headings if column_name != type_heading]
    )
    results = [[*_results_of_row(row, roles)] for row in rows]
    records.refuse_mistakes()
    if not rows:
        raise CritprintError(Problem(where, "has no results below its header"))
    try:
        die = parse_die(roll_columns[0]) or fitting_die(heading, spans)
    except ValueError as error:
        raise CritprintError(Problem(f"{where}, header", str(error))) from None
    entries = []
    for row, row_spans, row_results in zip(
        rows, _spans_with_zero_as_highest(spans, die), results, strict=True
    ):
        for span in row_spans:
            for column, title, text in row_results:
                label = column or row.label(type_heading)
                entries.append(Entry(str(span), text, title, label, span=span, source=row.where))
    return checked_table(name, die, entries, where)


def checked_table(name: str, die: Dice | None, rows: Sequence[Entry], where: str) -> Table:
    """Make a table, and refuse it if some total has no result or two.

    If no die is given, the ranges imply one.
    """
    rows = sorted(rows, key=lambda row: row.span.bottom)
    if _is_d66([row.span for row in rows]):
        what = "is a d66 table, whose dice are read as tens and ones, but critprint adds dice up"
        hint = "Number its rows for one die instead, or give each a weight."
        raise CritprintError(Problem(where, what, hint))
    table = Table(name, tuple(rows), die or _implied_die(rows, where))
    refuse([*table.problems()])
    return table


def _is_d66(spans: Sequence[Span]) -> bool:
    """Whether the ranges are those of a d66, which runs from 11 to 66 but has no 17 or 20."""
    ends = [str(end) for span in spans for end in span]
    has_gaps = sum(span.top - span.bottom + 1 for span in set(spans)) < len(range(11, 67))
    is_digits = all(re.fullmatch("[1-6]{2}", end) for end in ends)
    return has_gaps and is_digits and (ends[0], ends[-1]) == ("11", "66")


def _implied_die(rows: Sequence[Entry], where: str) -> Dice:
    """The dice that roll from a table's lowest total to its highest: 2d6 for 2 to 12.

    The rows are in order of rolls. Several dice, or an unusual one such as a d7, get a warning.
    """
    low = 1 if rows[0].span.low is None else rows[0].span.low
    high = max(end for row in rows for end in (*row.span, 1) if end is not None)
    if any(row.span.high is None for row in rows):
        high = next((sides for sides in _REAL_DICE if sides >= high), high)
    if high > limits.SIDES:
        what = f"runs to {high:,}, past the limit of {limits.SIDES:,} sides"
        raise CritprintError(Problem(where, what, "Look for a slip in the last range."))
    is_several_dice = 1 < low <= 4 and high / low in _REAL_DICE
    if low == 0:  # as 1d10-1 gives 0 to 9
        count, sides, modifier = 1, high + 1, -1
    elif is_several_dice:
        count, sides, modifier = low, high // low, 0
    else:
        count, sides, modifier = 1, high, 0
    die = Dice(((count, sides),), modifier)
    if is_several_dice or sides not in _REAL_DICE:
        warn(f"{where} names no die, so {die} was taken from its ranges.")
    return die


def _spans_with_zero_as_highest(spans: Sequence[Span], die: Dice | None) -> list[list[Span]]:
    """For each row, the ranges that it covers once a typed 0 is read as the die's highest roll.

    On a d100, 00-09 becomes 1-9 and 100, and no other row shifts. Only a d10, a d100 and a d1000
    show a 0, so on a d20, 0-5 is just 1-5. If no row starts at 0, each keeps its one range.
    """
    top = max(span.top for span in spans)
    if die:
        sides = die.maximum if die.minimum == 1 else 0
    elif top in (99, 100):  # a spreadsheet keeps no more of a last 00 than 0
        sides = 100
    elif top == 9 and spans[-1] == (0, 0):
        sides = 10
    else:
        sides = 0
    if not sides or min(span.bottom for span in spans) != 0:
        return [[span] for span in spans]
    zero_stands_for = [Span(sides, sides)] if sides in _SHOWING_ZERO and top < sides else []
    has_own_row = Span(0, 0) in spans

    def covered(span: Span) -> list[Span]:
        if span.low != 0:
            return [span]
        if span.high == 0:
            return zero_stands_for or [span]
        return [Span(1, span.high)] + ([] if has_own_row else zero_stands_for)

    return [*map(covered, spans)]


def _warn_if_note(row: Record, roll_column: str) -> bool:
    """Whether a row is a heading or a footnote, which has only words in the column of rolls.

    If it is, a warning that it was ignored is added to the row.
    """
    filled_cells = [cell for cell in row.cells.values() if cell]
    if filled_cells != [row[roll_column]] or row.problems:
        return False
    first_character = row[roll_column][0]
    if not first_character.isalpha() and first_character not in "*†^(¹²³⁴":
        return False
    row.doubts.append(f"{row.where}: ignored {quote(row.label(roll_column))}, which is no roll.")
    return True


def _span_of_row(row: Record, roll_columns: Sequence[str]) -> Span:
    """The rolls of a row, from one column or from a min and a max. An empty max repeats the min.

    A mistake is noted on the row, and not raised.
    """
    if not row[roll_columns[0]]:
        row.complain(roll_columns[0], "is empty", _RANGE_HINT)
    parsed = [row.parse(column, Span.parse, _RANGE_HINT) for column in roll_columns]
    ends = [end for end in parsed if end]
    span = Span(ends[0].low, ends[-1].high) if ends else Span(None, None)
    if span.bottom > span.top:
        if span.high == 0:  # as in a min of 91 and a max of 00
            return Span(span.low, 100)
        if span.low == 100 and not row[roll_columns[0]].strip("0"):
            return Span(0, span.high)
        row.complain(roll_columns[-1], f"is less than {roll_columns[0]}", "Swap the two.")
    return span


def _results_of_row(row: Record, roles: ResultHeadings) -> Iterator[tuple[str, str, str]]:
    """The column, title and text of each result in a row. Details are added below the text.

    The column is '' unless the table has several of results. A row with none is noted as a mistake.
    """
    title = row.label(roles.title)
    details = [f"{heading}: {row[heading]}" for heading in roles.details if row[heading]]
    has_several_texts = len(roles.texts) > 1
    filled = [heading for heading in roles.texts if row[heading] or title]
    if not filled:
        row.complain(roles.texts[0], "is empty", "Say what happens, even if it is nothing.")
    for heading in filled:
        column = heading if has_several_texts else ""
        yield column, title, "\n".join(filter(None, [row[heading], *details]))
