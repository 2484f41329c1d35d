"""The checks that make rows a table: a die, with no gap and no overlap."""

from collections.abc import Iterator, Sequence
from math import inf

from critprint import limits
from critprint.errors import CritprintError, Problem, quote, refuse, warn
from critprint.model.dice import Dice
from critprint.model.listing import range_label
from critprint.model.roll_table import RollTable, TableResult

_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)


def checked_table(
    name: str, die: Dice | None, rows: Sequence[TableResult], source: str
) -> RollTable:
    """The table, unless some total has no result or two. With no die, the ranges imply one."""
    rows = sorted(rows, key=lambda row: -inf if row.low is None else row.low)
    table = RollTable(name, die or _implied_die(rows, source), tuple(rows))
    refuse([each for name in table.columns for each in _mistakes(table.column(name), table.die)])
    return table


def _implied_die(rows: Sequence[TableResult], source: str) -> Dice:
    low = 1 if rows[0].low is None else rows[0].low
    high = max(end for row in rows for end in (row.low, row.high, 1) if end is not None)
    if any(row.high is None for row in rows):
        high = next((sides for sides in _REAL_DICE if sides >= high), high)
    if high > limits.SIDES:
        what = f"runs to {high:,}, past the limit of {limits.SIDES:,} sides"
        raise CritprintError(Problem(source, what, "Look for a slip in the last range."))
    count = low if 1 < low <= 4 and high / low in _REAL_DICE else 1
    die = Dice(((1, high + 1),), -1) if low == 0 else Dice(((count, high // count),))
    if count > 1 or die.groups[0][1] not in _REAL_DICE:
        warn(f"{source} names no die, so {die} was taken from its ranges.")
    return die


def _mistakes(rows: Sequence[TableResult], die: Dice) -> Iterator[Problem]:
    # Past the die's own totals, an open end shows that a modifier is added to the roll.
    least = -inf if rows[0].low is None else die.minimum
    most = inf if rows[-1].high is None else die.maximum
    furthest = None  # the row so far that reaches highest
    for row in rows:
        if any(end is not None and not least <= end <= most for end in (row.low, row.high)):
            hint = (
                f"Mend the range or the die, or end the table with an open range: {die.maximum}+."
            )
            yield Problem(row.source, f"{row.span} goes outside {die}", hint)
        if furthest and _top(furthest) >= (-inf if row.low is None else row.low):
            what = f"{row.span} overlaps {furthest.span} in {furthest.source}"
            yield Problem(row.source, what, "Give each roll just one result.")
        elif row.low is not None:
            yield from _gap(int(_top(furthest)) + 1 if furthest else die.minimum, row.low - 1, row)
        furthest = max(furthest or row, row, key=_top)
    if furthest and furthest.high is not None:
        yield from _gap(furthest.high + 1, die.maximum, furthest)


def _top(row: TableResult) -> float:
    return inf if row.high is None else row.high


def _gap(low: int, high: int, beside: TableResult) -> Iterator[Problem]:
    if low <= high:
        column = f" under {quote(beside.type)}" if beside.type else ""
        what = (
            f"there is a gap beside {beside.span}: no result for {range_label(low, high)}{column}"
        )
        yield Problem(beside.source, what, "Widen a range, or fill in the missing result.")
