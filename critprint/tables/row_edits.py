"""Changing a chart's rows, where one row's range bears on its neighbors."""

from collections.abc import Iterable

from critprint.errors import CritprintError, Problem, first_few, quote
from critprint.model.table import Span
from critprint.tables.addresses import Entries, row_ref, row_span
from critprint.tables.house_file import Fields, HouseFile, effect_of, tidy_row
from critprint.tables.overlay import uncovered_rows


def overlap(first: Span, second: Span) -> bool:
    return first.bottom <= second.top and second.bottom <= first.top


def usual_rows_under(file: HouseFile, chart: str, span: Span) -> list[Fields]:
    """The built-in rows of a chart that share a total with `span`."""
    return [row for row in file.rows(chart, usual=True).values() if overlap(row_span(row), span)]


def lowest_first(rows: Iterable[Fields]) -> list[Fields]:
    return sorted(rows, key=lambda row: row_span(row).bottom)


def is_as_built_in(file: HouseFile, chart: str, row: Fields) -> bool:
    """Whether this row lies within a single row of the built-in chart, and says the same as it."""
    usual_rows = usual_rows_under(file, chart, row_span(row))
    return [effect_of(usual) for usual in usual_rows] == [effect_of(row)]


def with_row(file: HouseFile, chart: str, old_ref: str, row: Fields, take_over: bool) -> HouseFile:
    """The file with a row in the place of the one at `old_ref`, which is empty for a new row.

    An overlap with another of the group's rows is refused, unless `take_over` lets this row cut
    into it. A row that only repeats the built-in chart is not written, unless the file replaces the
    built-in one.
    """
    span = row_span(row)
    needs_writing = file.is_whole or not is_as_built_in(file, chart, row)
    yet_to_write = [row] if needs_writing else []
    rows: list[Fields] = []
    for own_row in file.own_rows(chart):
        if row_ref(own_row) == old_ref:
            rows += yet_to_write
            yet_to_write = []
        elif not overlap(row_span(own_row), span):
            rows.append(own_row)
        elif take_over or is_as_built_in(file, chart, own_row):
            rows += _parts_beside(own_row, row, chart)
        else:
            what = f"an overlap: your row {row_span(own_row)} already covers some of {span}"
            hint = "Choose other totals, or change that row first."
            raise CritprintError(
                Problem(f"{file.name}, {chart} row {span}", what, hint, column="range")
            )
    return file.with_own_rows(chart, rows + yet_to_write)


def without_row(file: HouseFile, chart: str, ref: str) -> HouseFile:
    """The file without one of the group's rows, so that the built-in rows show there again."""
    rows = [own_row for own_row in file.own_rows(chart) if row_ref(own_row) != ref]
    if file.is_whole:  # no built-in row shows through such a file, so they are written in
        span = row_span(file.rows(chart)[ref])
        others: Entries = {(chart, row_ref(own_row)): own_row for own_row in rows}
        for usual in usual_rows_under(file, chart, span):
            rows += map(tidy_row, uncovered_rows(chart, usual, others).values())
    return file.with_own_rows(chart, rows)


def range_remarks(
    before: HouseFile, after: HouseFile, chart: str, old_ref: str, span: Span
) -> list[str]:
    """Sentences that tell the user what an edit of a row's range did to the rest of the chart.

    They name the rows that its new `span` covers, and the totals of its old range, `old_ref`, at
    which the built-in rows apply again.
    """
    remarks = []
    old_rows = before.rows(chart)
    swallowed = []
    for row in lowest_first(old_rows.values()):
        covered = row_span(row)
        if row_ref(row) != old_ref and overlap(covered, span):
            is_all = span.bottom <= covered.bottom and covered.top <= span.top
            totals = row_ref(row) if is_all else f"part of {row_ref(row)}"
            swallowed.append(f"{totals} ({quote(row_words(row))})")
    if swallowed:
        remarks.append(f"Row {span} takes the place of {first_few(swallowed)}.")
    if old_ref and not after.is_whole:
        given_back = _parts_beside(old_rows[old_ref], span._asdict(), chart)
        if given_back:
            totals = " and ".join(map(row_ref, given_back))
            remarks.append(f"The built-in chart applies at {totals}.")
    return remarks


def row_words(row: Fields) -> str:
    """A row's text, or 'Roll again' for a row that has none."""
    return str(row.get("text") or "Roll again")


def _parts_beside(row: Fields, covering: Fields, chart: str) -> list[Fields]:
    """What is left of a row on either side of another that covers some of its totals."""
    return [tidy_row(part) for part in uncovered_rows(chart, row, {(chart,): covering}).values()]
