"""A party's CSV as cells to change, at the places that its reader found.

Every cell and line end that is left alone is written back as it came.
"""

import re
from dataclasses import dataclass
from itertools import chain

from critprint.readers.grid.records import Records
from critprint.readers.grid.text_sheets import typed_rows
from critprint.readers.grid.worksheet import with_text_mark, without_text_mark

_LINE_END = re.compile(r"\r\n|\r|\n")
_NEEDS_QUOTES = re.compile(r'[",;|\t\n]')  # LibreOffice splits at several separators at once


def with_plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


@dataclass(eq=False)
class PartyRow:
    """One row of the party's file, which may be a header."""

    cells: list[str]  # as they read
    typed: list[str]  # as they stand in the file
    line_end: str
    # The indexes of each column's cells, shared with the header. The first block has 'name' and
    # 'weapon', the second has 'weapon 2', and so on.
    blocks: list[dict[str, list[int]]]
    header_above: "PartyRow | None" = None  # None for a header itself

    @property
    def header(self) -> "PartyRow":
        return self.header_above or self

    def __getitem__(self, index: int) -> str:
        """A cell's text, or "" past the row's end.

        An apostrophe that only stops a spreadsheet from changing the text is left out.
        """
        return without_text_mark(self.cells[index]) if index < len(self.cells) else ""

    def places(self, column: str, block: int = 0) -> list[int]:
        """The indexes of the cells under a column's heading. Block 1 is 'crit 2' for 'crit'."""
        return self.blocks[block].get(column, [])

    def under(self, column: str, block: int = 0) -> str:
        """The text under a column's heading. If several cells stand there, commas join them."""
        return ", ".join(filter(None, (self[index] for index in self.places(column, block))))

    def write(self, index: int, text: str) -> None:
        """Put text in a cell. A cell that already reads so stays as it was typed."""
        if text != self[index]:
            self.overwrite(index, text)

    def overwrite(self, index: int, text: str) -> None:
        """Put text in a cell, with any apostrophe or quotes that keep a spreadsheet off it."""
        padding = [""] * (index + 1 - len(self.cells))
        self.cells += padding
        self.typed += padding
        cell = with_text_mark(text)
        self.cells[index] = cell
        if _NEEDS_QUOTES.search(cell):
            cell = '"' + cell.replace('"', '""') + '"'
        self.typed[index] = cell


class Sheet:
    """The rows from the first header on. What stands above and below them is only kept."""

    def __init__(self, text: str, table: Records) -> None:
        """Split the file's `text` into rows, at the headers that the reader found in `table`."""
        line_ends = _LINE_END.findall(text)
        self._usual_line_end = line_ends[0] if line_ends else "\n"
        self._separator = table.separator
        unused_line_ends = iter(line_ends)

        def as_in_file(part: str) -> str:
            """The next part of the file, with its own line ends back in place of the plain ones."""
            return re.sub("\n", lambda _plain: next(unused_line_ends), part)

        above, rows, below = typed_rows(with_plain_line_ends(text), table.separator)
        self._above = as_in_file(above)
        self._first_number = table.headers[0].row
        headers = {header.row: header.blocks for header in table.headers}
        self.rows: list[PartyRow] = []
        for number, (cells, plain) in enumerate(rows, start=1):
            typed = [as_in_file(cell) for cell in plain]
            line_end = as_in_file("\n") if number < len(rows) else ""
            if number < self._first_number:
                self._above += self._separator.join(typed) + line_end
            elif number in headers:
                self.rows.append(PartyRow(cells, typed, line_end, headers[number]))
            else:
                header = self.rows[-1].header
                self.rows.append(PartyRow(cells, typed, line_end, header.blocks, header))
        self._below = as_in_file(below)  # it starts with the last row's line end

    def __str__(self) -> str:
        *rows, last = self.rows
        lines = [
            self._separator.join(row.typed) + (row.line_end or self._usual_line_end) for row in rows
        ]
        return "".join([self._above, *lines, self._separator.join(last.typed), self._below])

    def row(self, number: int) -> PartyRow:
        """The row with this number in the file as it was read.

        Adding or removing rows spoils it.
        """
        return self.rows[number - self._first_number]

    def add_row(self, after: PartyRow | None = None) -> PartyRow:
        """Insert an empty row below `after`, or else at the end, and give it."""
        after = after or self.rows[-1]
        empty = [""] * len(after.header.cells)
        row = PartyRow(empty, [*empty], self._usual_line_end, after.blocks, after.header)
        self.rows.insert(self.rows.index(after) + 1, row)
        return row

    def column(self, row: PartyRow, name: str, block: int = 0) -> int:
        """The index of a column under this row's header.

        A missing one is added at the far right. `block` is 0 for the first weapon's columns, 1 for
        those such as 'crit 2', and so on.
        """
        if not row.places(name, block):
            if block:  # the reader moves 'crit 2' under 'crit'
                self.column(row, name)
            index = max(len(other.cells) for other in self.rows)
            row.header.write(index, f"{name} {block + 1}" if block else name)
            row.blocks[block][name] = [index]
        return row.places(name, block)[0]

    def put(self, row: PartyRow, column: str, text: str, block: int = 0) -> None:
        """Write text under a column's heading. No column is added for an empty text."""
        if text or row.places(column, block):
            row.write(self.column(row, column, block), text)

    def mark_as_text(self) -> None:
        """Put an apostrophe before each cell that a spreadsheet would take for a formula or a date.

        Columns that critprint does not read are left alone.
        """
        for row in self.rows:
            columns = [indexes for block in row.blocks for indexes in block.values()]
            for index in chain.from_iterable(columns):
                text = row[index]
                if text and with_text_mark(text) != row.cells[index]:
                    row.overwrite(index, text)
