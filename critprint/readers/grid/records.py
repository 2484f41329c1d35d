"""The rows under a header, with all the mistakes in them gathered for one report."""

from itertools import islice

from critprint.errors import Problem, first_few, quote, refuse, warn, warn_of_many
from critprint.readers.grid.columns import Columns
from critprint.readers.grid.record import Record
from critprint.readers.grid.worksheet import Flaw, SheetRow, Worksheet, column_letters

_SPILL = Flaw(
    "has more cells than the header",
    'Put quotes around a cell that holds a comma or semicolon: "this, that". '
    "If it is a further column, give it a heading.",
)


class Records:
    """Built from a sheet that starts with a header. A later header governs the rows below it."""

    def __init__(self, source: str, layout: Columns, sheet: Worksheet) -> None:
        self.rows: list[Record] = []
        self._source = source
        self.layout = layout
        self._is_text = not sheet.name
        self.problems: list[Problem] = []
        self._ignored: dict[str, None] = {}
        self._read_header(sheet.lines[0])
        for line in sheet.lines[1:]:
            if self._is_header(line):
                self._read_header(line)
            else:
                self._read_row(line)
        if self._ignored and not self.problems:
            guessed_first = sorted(self._ignored, key=lambda name: not name.endswith("?)"))
            warn(f"{source}: ignored column {first_few(guessed_first)}.")
        if not self.rows:
            self.problems.append(Problem(source, "has no rows below its header"))

    def refuse_mistakes(self) -> None:
        refuse(self.problems + [problem for row in self.rows for problem in row.problems])
        warn_of_many(doubt for row in self.rows for doubt in row.doubts)

    def _is_header(self, line: SheetRow) -> bool:
        """Stricter than for the first header, since a row of data must never be taken for one."""
        starts_like_one = self.layout.names(islice(filter(None, line.cells), 3))
        return line.cells == self._headings or bool(
            starts_like_one and not self.layout.missing(self.layout.names(line.cells))
        )

    def _read_header(self, line: SheetRow) -> None:
        where, layout = f"{self._source}, row {line.number}", self.layout
        self._headings = [cell if isinstance(cell, str) else "?" for cell in line.cells]
        self._width = max(index for index, text in enumerate(self._headings) if text) + 1
        self._columns = self._name_columns(where)
        absent = [name for name in layout.columns if name not in self._columns.values()]
        self._near_misses = layout.misspelt(self._headings, absent)
        self._seen_unknown: set[int] = set()
        self._missing = layout.missing(self._columns.values())
        for name in self._missing:
            self.problems.append(Problem(where, f"missing column '{name}'", layout.hint))

    def _name_columns(self, where: str) -> dict[int, str]:
        """A needed column that is misspelt is still read, to find the mistakes in it too."""
        columns: dict[int, str] = {}
        layout = self.layout
        guesses = layout.misspelt(self._headings, layout.missing(layout.names(self._headings)))
        for index, text in enumerate(self._headings):
            place = f"{where}, column {column_letters(index)}"
            name = layout.named(text) or guesses.get(index)
            if index in guesses:
                hint = f"Did you mean '{name}'?"
                self.problems.append(Problem(place, f"unknown column {quote(text)}", hint))
            if name and (name not in columns.values() or name in layout.lists):
                columns[index] = name
            elif name and name not in layout.lenient:
                what = f"{quote(text)} is a second '{name}' column"
                self.problems.append(Problem(place, what, "Join the two, or delete one."))
        return columns

    def _read_row(self, line: SheetRow) -> None:
        where = f"{self._source}, row {line.number}"
        row = Record(where, self._columns.values(), self.layout.lenient)
        row.silence(self._missing)
        if flaw := line.flaw or (_SPILL if self._spills(line) else None):
            row.problems.append(Problem(where, *flaw))
            row.silence([*self.layout.columns, *row.cells])
        for index, cell in enumerate(line.cells):
            if cell and index in self._columns:
                row.fill(self._columns[index], cell)
            elif cell and not flaw and index not in self._seen_unknown:
                self._ignore(index)
        if flaw or any(row.cells.values()):
            self.rows.append(row)

    def _spills(self, line: SheetRow) -> bool:
        """Whether an unquoted separator has pushed cells to the right."""
        if not self._is_text or len(line.cells) <= self._width:
            return False
        # What spills over may be an empty last cell, and the rest of the text sit in "notes".
        in_ignored = self._width - 1 not in self._columns and len(line.cells) > len(self._headings)
        return any(line.cells[self._width - in_ignored :])

    def _ignore(self, index: int) -> None:
        self._seen_unknown.add(index)
        heading = self._headings[index] if index < self._width else ""
        name = quote(heading) if heading else f"{column_letters(index)} (no heading)"
        near = self._near_misses.get(index)
        self._ignored[f"{name} (did you mean '{near}'?)" if near else name] = None
