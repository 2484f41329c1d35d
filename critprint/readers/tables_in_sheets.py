"""The decks and roll tables among a file's sheets, each as plain rows under one header."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from math import gcd
from typing import NamedTuple

from critprint import limits
from critprint.errors import quote
from critprint.model.table import Span
from critprint.readers.grid.columns import Columns, heading_words, stacked
from critprint.readers.grid.worksheet import Cell, Flaw, SheetRow, Worksheet
from critprint.readers.layouts import (
    DIE,
    PARTY,
    ROLL_TABLE,
    fitting_die,
    has_rolls,
    has_whole_header,
    is_roll_heading,
    is_text_heading,
    is_weight_heading,
    layout_of,
    range_in,
    starts_repeated_columns,
)
from critprint.readers.markup import without_marks

# A cell that means "as above": '"', '-"-' or 'ditto'.
_DITTO = re.compile(r"""[-–— ]*(?:["“”„″〃]{1,2}|''|ditto\.?)[-–— ]*""", re.IGNORECASE)
# '3', '3.0' or '30%'.
_WEIGHT = re.compile(r"(\d{1,9})(?:[.,]0+)? ?%?")


class FoundTable(NamedTuple):
    layout: Columns
    sheet: Worksheet
    is_sure: bool  # its header says what it is, so it is no cover sheet or list in the prose
    origins: tuple[Worksheet, ...]

    @property
    def name(self) -> str:
        """The heading above the table, or else that of its lone column of results: d6, Weather."""
        header = self.layout.header(self.sheet.lines)
        own_headings = (
            [cell for cell in header.cells if cell and not is_roll_heading(cell)] if header else []
        )
        is_telling = len(own_headings) == 1 and not is_text_heading(own_headings[0])
        heading = re.sub(rf" \({DIE.pattern}\)$", "", self.sheet.name)
        return heading or (str(own_headings[0]) if is_telling else "")


def tables_among(sheets: Sequence[Worksheet]) -> list[FoundTable]:
    """The tables that are surely tables or, if there is none, those that may be."""
    tables: list[FoundTable] = []
    for table in chain.from_iterable(map(_tables_in, sheets)):
        if tables and _continues(tables[-1], table):
            last = tables.pop()
            sheet = last.sheet._replace(lines=last.sheet.lines + table.sheet.lines)
            table = last._replace(sheet=sheet, origins=last.origins + table.origins)
        tables.append(table)
    return [table for table in tables if table.is_sure] or tables


def _tables_in(sheet: Worksheet) -> list[FoundTable]:
    origins = (sheet,)
    is_weighted = any(is_weight_heading(cell) for line in sheet.lines[:3] for cell in line.cells)
    if is_weighted and "total" in map(heading_words, sheet.lines[-1].cells):
        sheet = sheet._replace(lines=sheet.lines[:-1])
    layout = layout_of(sheet)
    if not sheet.lines or (layout is PARTY and has_whole_header(sheet, PARTY)):
        return []
    plain = _with_plain_cells(sheet, layout.header(sheet.lines) if layout else None)
    if layout is ROLL_TABLE:
        is_sure = sheet.form != "list" or sheet.lines[0].cells[0] != "Roll"
        return [
            FoundTable(layout, piece, is_sure and has_rolls(piece), origins)
            for piece in _split_at_headers(plain)
        ]
    if layout and has_whole_header(sheet, layout):
        return [FoundTable(layout, plain, True, origins)]
    if rolled := _with_rolls(plain):
        # Without a die, numbers down the side may as well be levels or days.
        is_sure = rolled.lines[0].cells[0] != "Roll" or is_weighted or not has_rolls(sheet)
        return [FoundTable(ROLL_TABLE, rolled, is_sure, origins)]
    return [FoundTable(layout, plain, False, origins)] if layout and layout is not PARTY else []


def _with_plain_cells(sheet: Worksheet, header: SheetRow | None) -> Worksheet:
    """The sheet without Markdown in its cells, and with each ditto mark as the cell above it."""
    lines = []
    above: dict[int, Cell] = {}  # the last filled cell of each column
    for line in sheet.lines:
        cells = [
            without_marks(cell).strip() if isinstance(cell, str) else cell for cell in line.cells
        ]
        for column, cell in enumerate(cells):
            if isinstance(cell, str) and _DITTO.fullmatch(cell):
                cells[column] = above.get(column, cell)
            elif cell:
                above[column] = cell
        lines.append(line if cells == line.cells else line._replace(cells=cells))
        if line is header:
            above.clear()
    return sheet._replace(lines=lines)


def _split_at_headers(sheet: Worksheet) -> Iterator[Worksheet]:
    """A sheet cut at each header of a roll table, below the first or beside it."""
    lines = sheet.lines
    headers = [
        index
        for index, line in enumerate(lines)
        if not _first_range(line) and ROLL_TABLE.score(line.cells)
    ]
    headers = headers or [0]
    starts = [0]
    for header in headers[1:]:
        has_title = _is_title(lines[header - 1], lines[header])
        starts.append(header - 1 if has_title else header)
    for header, (start, end) in zip(headers, pairwise([*starts, len(lines)]), strict=True):
        blocks = _side_by_side_columns(lines[header], lines[header + 1 : end])
        is_only_table = len(headers) == 1 and len(blocks) == 1
        for block in blocks:
            above = _cut_to_columns(lines[start:header], block)
            rows = _cut_to_columns(lines[header:end], block)
            cells_above = [cell for cell in above[-1].cells if cell] if above else []
            title = ""
            if len(cells_above) == 1:
                title = str(cells_above[0])
                if not above[-1].flaw:
                    above.pop()
            name = (sheet.name or title) if is_only_table else (title or sheet.name)
            yield stacked(Worksheet(name, above + rows, sheet.form), starts_repeated_columns)


def _is_title(line: SheetRow, header: SheetRow) -> bool:
    """Whether the line above a header holds titles: no rolls, and at most a cell for each table."""
    roll_headings = [cell for cell in header.cells if is_roll_heading(cell)]
    tables = max(len(roll_headings), 1)
    return not _first_range(line) and 0 < line.filled_count <= tables


def _side_by_side_columns(header: SheetRow, rows: Sequence[SheetRow]) -> list[range]:
    """The columns of each table that stands side by side under one header."""
    cells = header.cells
    rolls = [column for column, cell in enumerate(cells) if is_roll_heading(cell)]
    further = [
        column
        for before, column in pairwise(rolls)
        if any(cells[before + 1 : column])
        and any(cells[column + 1 :])
        and any(range_in(_cell(row, column)) for row in rows)
    ]
    return [range(*ends) for ends in pairwise([0, *further, limits.COLUMNS])]


def _cut_to_columns(lines: Sequence[SheetRow], columns: range) -> list[SheetRow]:
    """The lines cut down to some columns. Cells stay in place, so messages name them rightly."""
    blank: list[Cell] = [""] * columns.start
    cut = (line._replace(cells=blank + line.cells[columns.start : columns.stop]) for line in lines)
    return [line for line in cut if any(line.cells) or line.flaw]


def _first_range(line: SheetRow) -> Span | None:
    return next(filter(None, map(range_in, line.cells)), None)


def _continues(last: FoundTable, table: FoundTable) -> bool:
    """Whether a table is the rest of the one before it: the same headings, and further rolls."""
    if not all(part.layout is ROLL_TABLE and part.is_sure for part in (last, table)):
        return False
    if _headings(last.sheet) != _headings(table.sheet):
        return False
    before = _lowest_rolls(last.sheet)
    after = _lowest_rolls(table.sheet)
    if not before or not after:
        return True
    starts_afresh = after[0] in (before[0], min(before))
    return not starts_afresh


def _lowest_rolls(sheet: Worksheet) -> list[float]:
    """The lowest roll of each row that has rolls."""
    return [span.bottom for span in map(_first_range, sheet.lines) if span]


def _headings(sheet: Worksheet) -> set[str]:
    header = ROLL_TABLE.header(sheet.lines)
    return {heading_words(cell) for cell in header.cells if cell} if header else set()


def _with_rolls(sheet: Worksheet) -> Worksheet | None:
    """Give a column of rolls to a table whose header names none.

    The rolls are counted, worked out from weights, or found under another heading.
    """
    wide = (index for index, line in enumerate(sheet.lines) if line.filled_count > 1)
    start = next(wide, _lone_header(sheet))
    if start is None or start + 1 >= len(sheet.lines):
        return None
    header, *rows = sheet.lines[start:]
    filled = [index for index, cell in enumerate(header.cells) if cell]
    weights = [index for index in filled if is_weight_heading(header.cells[index])]
    if len(filled) == 1:
        die = fitting_die(str(header.cells[filled[0]]), [Span(1, len(rows))])
        lines = _with_rolls_in_front(
            header, rows, None, str(die or ""), _ranges_of_weights(["1"] * len(rows))
        )
    elif weights and any(_WEIGHT.fullmatch(str(_cell(row, weights[0]))) for row in rows):
        rolls = _ranges_of_weights([_cell(row, weights[0]) for row in rows])
        lines = _with_rolls_in_front(header, rows, weights[0], "", rolls)
    else:
        lines = _under_any_heading(header, rows, filled)
    title = "".join(map(str, sheet.lines[start - 1].cells)) if start > 0 else ""
    return Worksheet(sheet.name or title, lines, sheet.form) if lines else None


def _under_any_heading(header: SheetRow, rows: list[SheetRow], filled: list[int]) -> list[SheetRow]:
    """The rows of a table whose rolls stand under a heading such as Score, or under none."""
    if range_in(header.cells[filled[0]]):
        if len(filled) > 2:  # nothing says what its columns are
            return []
        headings: list[Cell] = [*[""] * filled[1], "Text"]
        header, rows = SheetRow(header.number - 1, headings), [header, *rows]
    column = min(_first_filled_column(row, default=filled[0]) for row in rows)
    rolls = [_cell(row, column) for row in rows]
    ranges = [roll for roll in rolls if range_in(roll)]
    if len(ranges) < max(2, len(rows) * 0.8):
        return []
    die = DIE.search(str(_cell(header, column)))
    return _with_rolls_in_front(header, rows, column, die[0] if die else "", rolls)


def _first_filled_column(row: SheetRow, default: int) -> int:
    return next((column for column, cell in enumerate(row.cells) if cell), default)


def _with_rolls_in_front(
    header: SheetRow,
    rows: Sequence[SheetRow],
    replaced_column: int | None,
    die: str,
    rolls: Sequence[Cell | None],
) -> list[SheetRow]:
    """The header and the rows with their rolls in front. A row that has none is left out."""
    lines = []
    for roll, line in zip([die or "Roll", *rolls], [header, *rows], strict=True):
        if roll is not None:
            kept = [cell for column, cell in enumerate(line.cells) if column != replaced_column]
            lines.append(line._replace(cells=[roll, *kept]))
    return lines


def _lone_header(sheet: Worksheet) -> int | None:
    """The index of the header in a sheet of one column, if it has one."""
    if sheet.form == "table":
        return 0
    # In a spreadsheet, only its words tell a heading from the first result.
    for index, line in enumerate(sheet.lines):
        if any(map(is_text_heading, line.cells)):
            return index
    return None


def _ranges_of_weights(cells: Sequence[Cell]) -> list[Cell | None]:
    """The range of each weight, on the smallest die that keeps the odds. None for a weight of 0."""
    matches = [_WEIGHT.fullmatch(str(cell) or "1") for cell in cells]
    weights = [int(match[1]) if match else 1 for match in matches]
    fills_real_die = sum(weights) in (4, 6, 8, 10, 12, 20, 100)
    unit = 1 if fills_real_die else max(gcd(*weights), 1)
    ends = pairwise(accumulate((weight // unit for weight in weights), initial=0))
    ranges: list[Cell | None] = [f"{low + 1}-{high}" if high > low else None for low, high in ends]
    hint = "Type a whole number, such as 3 for three times as likely as 1."
    return [
        rolls if match else Flaw(f"{quote(str(cell))} is no weight", hint)
        for cell, match, rolls in zip(cells, matches, ranges, strict=True)
    ]


def _cell(row: SheetRow, column: int) -> Cell:
    return row.cells[column] if column < len(row.cells) else ""
