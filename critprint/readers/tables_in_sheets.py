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
    """A deck or a roll table whose layout is known, but whose rows are not yet read."""

    layout: Columns
    sheet: Worksheet
    is_sure: bool  # its header says what it is, so it is no cover sheet or list in the prose
    origins: tuple[Worksheet, ...]  # the sheets that it was cut or joined from

    @property
    def name(self) -> str:
        """The name of the table's sheet, or the heading above it, less a die such as ' (d6)'.

        Failing that, a header such as 'd6, Weather' names it Weather, but 'd6, Result' gives ''.
        """
        header = self.layout.header(self.sheet.lines)
        own_headings = (
            [cell for cell in header.cells if cell and not is_roll_heading(cell)] if header else []
        )
        names_the_table = len(own_headings) == 1 and not is_text_heading(own_headings[0])
        heading = re.sub(rf" \({DIE.pattern}\)$", "", self.sheet.name)
        return heading or (str(own_headings[0]) if names_the_table else "")


def tables_among(sheets: Sequence[Worksheet]) -> list[FoundTable]:
    """The decks and roll tables in some sheets. A roll table that is in pieces is joined.

    Those that only may be tables, such as a numbered list with no die, are given only if no header
    surely shows one.
    """
    tables: list[FoundTable] = []
    for table in chain.from_iterable(map(_tables_in, sheets)):
        if tables and _is_continued_by(tables[-1], table):
            previous = tables.pop()
            sheet = previous.sheet._replace(lines=previous.sheet.lines + table.sheet.lines)
            table = previous._replace(sheet=sheet, origins=previous.origins + table.origins)
        tables.append(table)
    return [table for table in tables if table.is_sure] or tables


def _tables_in(sheet: Worksheet) -> list[FoundTable]:
    """The deck or the roll tables in one sheet. A party has none.

    A table whose header names no rolls is given a column of them, and a Total below a column of
    weights is dropped.
    """
    origins = (sheet,)
    is_weighted = any(is_weight_heading(cell) for line in sheet.lines[:3] for cell in line.cells)
    if is_weighted and "total" in map(heading_words, sheet.lines[-1].cells):
        sheet = sheet._replace(lines=sheet.lines[:-1])
    layout = layout_of(sheet)
    if not sheet.lines or (layout is PARTY and has_whole_header(sheet, PARTY)):
        return []
    plain_sheet = _with_plain_cells(sheet, layout.header(sheet.lines) if layout else None)
    if layout is ROLL_TABLE:
        is_sure = sheet.form != "list" or sheet.lines[0].cells[0] != "Roll"
        return [
            FoundTable(layout, piece, is_sure and has_rolls(piece), origins)
            for piece in _split_at_headers(plain_sheet)
        ]
    if layout and has_whole_header(sheet, layout):
        return [FoundTable(layout, plain_sheet, True, origins)]
    if sheet_with_rolls := _with_roll_column(plain_sheet):
        # Without a die, numbers down the side may as well be levels or days.
        is_sure = (
            sheet_with_rolls.lines[0].cells[0] != "Roll" or is_weighted or not has_rolls(sheet)
        )
        return [FoundTable(ROLL_TABLE, sheet_with_rolls, is_sure, origins)]
    return (
        [FoundTable(layout, plain_sheet, False, origins)] if layout and layout is not PARTY else []
    )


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
    """Each roll table of a sheet, as a sheet of its own. They may be below or beside each other.

    A lone cell above a header is taken as that table's name.
    """
    lines = sheet.lines
    headers = [
        index
        for index, line in enumerate(lines)
        if not _first_range(line) and ROLL_TABLE.score(line.cells)
    ]
    headers = headers or [0]
    starts = [0]
    for header in headers[1:]:
        has_title = _holds_titles(lines[header - 1], lines[header])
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


def _holds_titles(line: SheetRow, header: SheetRow) -> bool:
    """Whether the line above a header holds titles: no rolls, and at most a cell for each table."""
    roll_headings = [cell for cell in header.cells if is_roll_heading(cell)]
    table_count = max(len(roll_headings), 1)
    return not _first_range(line) and 0 < line.filled_count <= table_count


def _side_by_side_columns(header: SheetRow, rows: Sequence[SheetRow]) -> list[range]:
    """The columns of each table that stands side by side under one header."""
    cells = header.cells
    roll_columns = [column for column, cell in enumerate(cells) if is_roll_heading(cell)]
    later_starts = [
        column
        for before, column in pairwise(roll_columns)
        if any(cells[before + 1 : column])
        and any(cells[column + 1 :])
        and any(range_in(_cell_at(row, column)) for row in rows)
    ]
    return [range(*ends) for ends in pairwise([0, *later_starts, limits.COLUMNS])]


def _cut_to_columns(lines: Sequence[SheetRow], columns: range) -> list[SheetRow]:
    """The lines cut down to some columns. Cells stay in place, so messages name them rightly."""
    blank: list[Cell] = [""] * columns.start
    cut = (line._replace(cells=blank + line.cells[columns.start : columns.stop]) for line in lines)
    return [line for line in cut if any(line.cells) or line.flaw]


def _first_range(line: SheetRow) -> Span | None:
    """The first roll or range of rolls, such as 7 or 1-5, in any of a row's cells."""
    return next(filter(None, map(range_in, line.cells)), None)


def _is_continued_by(previous: FoundTable, table: FoundTable) -> bool:
    """Whether a table is the rest of the one before it: the same headings, and further rolls."""
    if not all(part.layout is ROLL_TABLE and part.is_sure for part in (previous, table)):
        return False
    if _header_words(previous.sheet) != _header_words(table.sheet):
        return False
    before = _lowest_rolls(previous.sheet)
    after = _lowest_rolls(table.sheet)
    if not before or not after:
        return True
    starts_afresh = after[0] in (before[0], min(before))
    return not starts_afresh


def _lowest_rolls(sheet: Worksheet) -> list[float]:
    """The lowest roll of each row that has rolls."""
    return [span.bottom for span in map(_first_range, sheet.lines) if span]


def _header_words(sheet: Worksheet) -> set[str]:
    """The headings of a roll table, in lower case and without punctuation."""
    header = ROLL_TABLE.header(sheet.lines)
    return {heading_words(cell) for cell in header.cells if cell} if header else set()


def _with_roll_column(sheet: Worksheet) -> Worksheet | None:
    """The sheet with a column of rolls in front, for a table whose header names none.

    The rolls are counted, worked out from weights, or found under another heading. If none of those
    can be done, the result is None.
    """
    wide_rows = (index for index, line in enumerate(sheet.lines) if line.filled_count > 1)
    start = next(wide_rows, _lone_header_index(sheet))
    if start is None or start + 1 >= len(sheet.lines):
        return None
    header, *rows = sheet.lines[start:]
    filled_columns = [index for index, cell in enumerate(header.cells) if cell]
    weight_columns = [index for index in filled_columns if is_weight_heading(header.cells[index])]
    if len(filled_columns) == 1:
        die = fitting_die(str(header.cells[filled_columns[0]]), [Span(1, len(rows))])
        lines = _with_rolls_in_front(
            header, rows, None, str(die or ""), _ranges_of_weights(["1"] * len(rows))
        )
    elif weight_columns and any(
        _WEIGHT.fullmatch(str(_cell_at(row, weight_columns[0]))) for row in rows
    ):
        rolls = _ranges_of_weights([_cell_at(row, weight_columns[0]) for row in rows])
        lines = _with_rolls_in_front(header, rows, weight_columns[0], "", rolls)
    else:
        lines = _with_found_rolls_in_front(header, rows, filled_columns)
    title = "".join(map(str, sheet.lines[start - 1].cells)) if start > 0 else ""
    return Worksheet(sheet.name or title, lines, sheet.form) if lines else None


def _with_found_rolls_in_front(
    header: SheetRow, rows: list[SheetRow], filled_columns: list[int]
) -> list[SheetRow]:
    """The header and rows of a table whose rolls are under a heading such as Score, or none.

    The first filled column is headed Roll, or by its die. The list is empty unless most of that
    column is rolls. `filled_columns` are those in which the header has a cell.
    """
    if range_in(header.cells[filled_columns[0]]):
        if len(filled_columns) > 2:  # nothing says what its columns are
            return []
        headings: list[Cell] = [*[""] * filled_columns[1], "Text"]
        header, rows = SheetRow(header.number - 1, headings), [header, *rows]
    column = min(_first_filled_column(row, default=filled_columns[0]) for row in rows)
    rolls = [_cell_at(row, column) for row in rows]
    ranges = [roll for roll in rolls if range_in(roll)]
    if len(ranges) < max(2, len(rows) * 0.8):
        return []
    die = DIE.search(str(_cell_at(header, column)))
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
    """The header with `die` or else 'Roll' in front, and each row with its roll in front.

    `replaced_column` is taken out of them all. A row whose roll is None is left out.
    """
    lines = []
    for roll, line in zip([die or "Roll", *rolls], [header, *rows], strict=True):
        if roll is not None:
            kept = [cell for column, cell in enumerate(line.cells) if column != replaced_column]
            lines.append(line._replace(cells=[roll, *kept]))
    return lines


def _lone_header_index(sheet: Worksheet) -> int | None:
    """The index of the header in a sheet of one column, if it has one."""
    if sheet.form == "table":
        return 0
    # In a spreadsheet, only its words tell a heading from the first result.
    for index, line in enumerate(sheet.lines):
        if any(map(is_text_heading, line.cells)):
            return index
    return None


def _ranges_of_weights(cells: Sequence[Cell]) -> list[Cell | None]:
    """A range of rolls for each weight: 3 and 1 give '1-3' and '4-4'. An empty cell counts as 1.

    Weights that add up to no real die are first divided by their common factor. A weight of 0 gives
    None, and a cell that is no weight a Flaw.
    """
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


def _cell_at(row: SheetRow, column: int) -> Cell:
    """A row's cell in a column, or '' if the row is too short to have one."""
    return row.cells[column] if column < len(row.cells) else ""
