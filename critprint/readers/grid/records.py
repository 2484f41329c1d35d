"""The table in a file's sheets: its rows by column name, and all the mistakes found in them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from critprint.errors import CritprintError, Problem, first_few, quote, refuse, warn, warn_of_many
from critprint.readers.grid.worksheet import (
    Cell,
    Flaw,
    SheetRow,
    Worksheet,
    column_letters,
    date_in,
    flaw_in,
    without_text_mark,
)

if TYPE_CHECKING:  # a built-in creature is read as a Record, and has no header to find
    from critprint.readers.grid.columns import Columns

T = TypeVar("T")

_INTEGER = re.compile(r"[+-]?[0-9]{1,9}")
_WHOLE_NUMBER = re.compile(r"([+-]?\d+)[.,]00?")
# East Asian keyboards type ＋７. NFKC would mend that, but also turn 1d6² into 1d62.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


class Header(NamedTuple):
    """A header's row, and where its columns stand. 'weapon 2' and 'bonus 2' are a second block."""

    row: int
    blocks: list[dict[str, list[int]]]  # from 0. Several columns may give one list, such as feats


class Remark(NamedTuple):
    """What is said of one cell, for a form to show beside it."""

    column: str
    text: str


class Record:
    """One row of a table: its cells by column name, and the mistakes found in them."""

    def __init__(self, where: str, columns: Iterable[str], lenient: Collection[str] = ()) -> None:
        self.where = where
        self.row = 0  # as the spreadsheet shows it, if it came from one
        self.block = 0  # which of its header's blocks it was read from
        self.remarks: list[Remark] = []  # its doubts, by column
        self.implied: dict[str, list[str]] = {}  # by column: the list that an empty cell stands for
        self.cells = dict.fromkeys(columns, "")
        self.problems: list[Problem] = []
        self.doubts: list[str] = []  # the mistakes in lenient columns
        self._lenient = lenient
        self.already_reported: set[str] = set()  # the columns of which no more is to be said

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def fill(self, column: str, cell: Cell) -> None:
        """Put a cell in its column. A second cell for the same column is joined to the first.

        A spoiled cell, such as a formula error, is noted as a mistake.
        """
        if flaw := flaw_in(cell):
            self.complain(column, *flaw)
            # A spoilt cell still counts as filled, or its row would be taken to continue another.
            cell = "" if column in self._lenient else f"({self.where})"
        text = str(cell)
        if not (text.isascii() and text.isprintable()):
            text = with_plain_spaces(unicodedata.normalize("NFC", "\n".join(text.splitlines())))
        before = self.cells.get(column)
        self.cells[column] = f"{before}, {text}" if before else text

    def label(self, column: str) -> str:
        """A cell's text on one line, and with 1.0 as the 1 that was typed. '' if it is absent."""
        if not (cell := self.cells.get(column)):
            return ""
        text = " ".join(cell.split())
        return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text

    def parse(self, column: str, parser: Callable[[str], T], hint: str) -> T | None:
        """A cell as `parser` reads it, or None if it is empty.

        If the parser raises a ValueError, that is noted as the cell's mistake, with `hint`, and the
        result is None too.
        """
        if not (text := self.label(column)):
            return None
        try:
            return parser(text if text.isascii() else text.translate(_FULL_WIDTH))
        except ValueError as error:
            self.complain(column, *(date_in(text) or (str(error), hint)))
            return None

    def complain(self, column: str, what: str, hint: str) -> None:
        """Note a cell's first mistake, to be raised later. A further one would only follow from it.

        In a lenient column, which a job can do without, it becomes a warning.
        """
        if column in self.already_reported:
            return
        self.already_reported.add(column)
        if column in self._lenient:
            self.doubt(column, f"{what}, and was ignored. {hint}")
        else:
            where = f"{self.where}, column {column}"
            self.problems.append(Problem(where, what, hint, row=self.row or None, column=column))

    def doubt(self, column: str, text: str) -> None:
        """Note a warning about a cell, to be shown later. It does not stop the job."""
        self.doubts.append(f"{self.where}, column {column}: {text}")
        self.remarks.append(Remark(column, text))

    def silence(self, columns: Iterable[str]) -> None:
        """Note no more mistakes in these cells, as the cause has been reported elsewhere."""
        self.already_reported.update(columns)


def with_plain_spaces(text: str) -> str:
    """The text without no-break spaces, which come unseen with a paste and must change no rule."""
    return text.replace("\xa0", " ").replace("\u202f", " ")


def agreed(rows: Iterable[Record], column: str, parser: Callable[[str], T], hint: str) -> T | None:
    """The value that the rows of a card or a character give in a column, or None if none does.

    The first value counts, and a row that gives another has that noted as its mistake.
    """
    parsed = ((row, row.parse(column, parser, hint)) for row in rows if row.cells.get(column))
    rows_with_value = [(row, value) for row, value in parsed if value is not None]
    if not rows_with_value:
        return None
    first_row, expected = rows_with_value[0]
    for row, value in rows_with_value:
        if value != expected:
            what = f"says {value}, but {first_row.where} says {expected}"
            row.complain(column, what, "Make them agree, or fill in just one.")
    return expected


def whole_number(text: str, low: int, high: int) -> int:
    """The whole number in a text. It is a ValueError unless it is from `low` to `high`."""
    if not _INTEGER.fullmatch(text) or not low <= int(text) <= high:
        raise ValueError(f"{quote(text)} is not a whole number from {low:,} to {high:,}")
    return int(text)


_SPILL = Flaw(
    "has more cells than the header",
    'Put quotes around a cell that holds a comma or semicolon: "this, that". '
    "If it is a further column, give it a heading.",
)
_STRAY_QUOTE = Flaw(
    'has a quote (") that seems to take in the rows below it',
    'Delete the quote, or put the whole cell in quotes and double the one inside: """Red".',
)


class Records:
    """The rows of a sheet that starts with a header. A later header governs the rows below it."""

    def __init__(self, file_name: str, layout: "Columns", sheet: Worksheet) -> None:
        """Read every row. Mistakes are kept for `refuse_mistakes`; unread columns get a warning."""
        self.rows: list[Record] = []
        self.headers: list[Header] = []
        self.separator = sheet.separator
        self._repeats = sheet.repeats
        self._source = file_name
        self.layout = layout
        self._is_csv = sheet.form == "csv"
        self.problems: list[Problem] = []
        self._ignored: dict[str, None] = {}
        self._read_header(sheet.lines[0])
        for line in sheet.lines[1:]:
            if self._is_further_header(line):
                self._read_header(line)
            else:
                self._read_row(line)
        if self._ignored and not self.problems:
            guessed_first = sorted(self._ignored, key=lambda name: not name.endswith("?)"))
            warn(f"{file_name}: ignored column {first_few(guessed_first)}.")
        if not self.rows:
            self.problems.append(Problem(file_name, "has no rows below its header"))

    def refuse_mistakes(self) -> None:
        """Raise all the mistakes of the table and its rows. If there are none, give warnings."""
        refuse(self.problems + [problem for row in self.rows for problem in row.problems])
        warn_of_many(doubt for row in self.rows for doubt in row.doubts)

    def _is_further_header(self, line: SheetRow) -> bool:
        """Whether a line is a further header.

        The test is stricter than for the first, since a row of data must never be taken for one.
        """
        if line.cells == self._headings:
            return True
        first_cells = islice(filter(None, line.cells), 3)
        if not self.layout.names(first_cells):
            return False
        return not self.layout.missing(self.layout.names(line.cells))

    def _read_header(self, line: SheetRow) -> None:
        """Take a row as the header of those below it, and note any column that it lacks."""
        where = f"{self._source}, row {line.number}"
        layout = self.layout
        self._headings = [cell if isinstance(cell, str) else "?" for cell in line.cells]
        self._width = max(index for index, text in enumerate(self._headings) if text) + 1
        self._columns = self._name_columns(where)
        absent = [name for name in layout.columns if name not in self._columns.values()]
        self._near_misses = layout.misspelt(self._headings, absent)
        self._noted_as_ignored: set[int] = set()
        self._users_own_columns = {
            index for index, heading in enumerate(self._headings) if layout.is_users_own(heading)
        }
        self._missing = layout.missing(self._columns.values())
        for name in self._missing:
            self.problems.append(Problem(where, f"missing column '{name}'", layout.hint))
        self.headers.append(Header(line.number, self._blocks()))

    def _blocks(self) -> list[dict[str, list[int]]]:
        """For each block of the header, the positions of each of its columns.

        There is one block, unless columns repeat, as 'weapon 2' and 'bonus 2' do.
        """
        in_further_blocks = {index for repeat in self._repeats for index in repeat}
        first_block = {index: index for index in self._columns if index not in in_further_blocks}
        blocks = []
        for repeat in (first_block, *self._repeats):
            positions: dict[str, list[int]] = {}
            for index, under in repeat.items():
                if under in self._columns:
                    positions.setdefault(self._columns[under], []).append(index)
            blocks.append(positions)
        return blocks

    def _name_columns(self, where: str) -> dict[int, str]:
        """The column that each heading stands for, by position.

        A misspelled or doubled heading is noted as a mistake. A needed column that is misspelled is
        still read, to find the mistakes in it too.
        """
        columns: dict[int, str] = {}
        layout = self.layout
        guesses = layout.misspelt(self._headings, layout.missing(layout.names(self._headings)))
        for index, text in enumerate(self._headings):
            heading_where = f"{where}, column {column_letters(index)}"
            name = layout.named(text) or guesses.get(index)
            if index in guesses:
                hint = f"Did you mean '{name}'?"
                self.problems.append(Problem(heading_where, f"unknown column {quote(text)}", hint))
            if name and (name not in columns.values() or name in layout.lists):
                columns[index] = name
            elif name and name not in layout.lenient:
                what = f"{quote(text)} is a second '{name}' column"
                self.problems.append(Problem(heading_where, what, "Join the two, or delete one."))
        return columns

    def _read_row(self, line: SheetRow) -> None:
        """Add a line to `rows` as a Record, unless it has nothing in a column that is read.

        A flaw of the whole line, such as a stray quote, is noted as that row's only mistake.
        """
        where = f"{self._source}, row {line.number}"
        row = Record(where, self._columns.values(), self.layout.lenient)
        row.row, row.block = line.number, line.block
        row.silence(self._missing)
        flaw = line.flaw or (_SPILL if self._spills(line) else None)
        if line.swallower is not None and self.layout.has_prose and not flaw:
            column = self._columns.get(line.swallower, column_letters(line.swallower))
            row.doubt(column, f"{_STRAY_QUOTE.what}. {_STRAY_QUOTE.hint}")
        elif line.swallower is not None:
            flaw = _STRAY_QUOTE
        if flaw:
            row.problems.append(Problem(where, flaw.what, flaw.hint, row=line.number))
            row.silence([*self.layout.columns, *row.cells])
        has_text_marks = self.layout.has_text_marks
        unread = []
        for index, cell in enumerate(line.cells):
            if cell and index in self._columns:
                row.fill(
                    self._columns[index],
                    _without_guarding_apostrophe(cell) if has_text_marks else cell,
                )
            elif cell and index not in self._noted_as_ignored:
                unread.append(index)
        if unread and not flaw:
            self._note_ignored_columns(unread, row)
        if flaw or any(row.cells.values()):
            self.rows.append(row)

    def _spills(self, line: SheetRow) -> bool:
        """Whether a CSV's row runs past its header, as an unquoted separator would make it."""
        if not self._is_csv or len(line.cells) <= self._width:
            return False
        # What spills over may be an empty last cell, and the rest of the text sit in "notes".
        in_ignored = self._width - 1 not in self._columns and len(line.cells) > len(self._headings)
        first_spilled = self._width - 1 if in_ignored else self._width
        return any(line.cells[first_spilled:])

    def _note_ignored_columns(self, unread: list[int], row: Record) -> None:
        """Note, for one warning, the positions of a row's filled cells that are not read.

        A column that is plainly the user's own, such as Notes, is spared unless the row has no
        other text.
        """
        if not self.layout.lacks_text(row.cells):
            unread = [index for index in unread if index not in self._users_own_columns]
        for index in unread:
            self._noted_as_ignored.add(index)
            heading = self._headings[index] if index < self._width else ""
            name = quote(heading) if heading else f"{column_letters(index)} (no heading)"
            near = self._near_misses.get(index)
            self._ignored[f"{name} (did you mean '{near}'?)" if near else name] = None


def _without_guarding_apostrophe(cell: Cell) -> Cell:
    """A cell without the apostrophe by which the studio keeps '+9/+4 from becoming a formula."""
    return without_text_mark(cell) if isinstance(cell, str) else cell


def records_in(sheets: Sequence[Worksheet], layout: "Columns", file_name: str) -> Records:
    """The rows of the one sheet that has a header of this layout.

    No such sheet, or several, is an error. Data on other sheets or above the header gets a warning.
    """
    sheet, header = _choose_sheet(sheets, layout, file_name)
    warn_of_unread([other for other in sheets if other is not sheet], file_name)
    start = sheet.lines.index(header)
    if above := [str(line.number) for line in sheet.lines[:start] if _looks_like_data(line)]:
        warn(f"{file_name}: ignored what stands above the header, in row {', '.join(above)}.")
    return Records(file_name, layout.fitted(header), sheet._replace(lines=sheet.lines[start:]))


def warn_of_unread(sheets: Iterable[Worksheet], file_name: str) -> None:
    """Warn that these sheets were ignored.

    An unnamed list is not mentioned, nor a sheet that has no row of several cells, as a cover has
    none.
    """
    names = []
    for sheet in sheets:
        if not any(map(_looks_like_data, sheet.lines)):
            continue
        if sheet.name:
            names.append(quote(sheet.name))
        elif sheet.form != "list":
            names.append(f"the table at row {sheet.lines[0].number}")
    if names:
        warn(f"{file_name}: ignored {first_few(names)}.")


def _choose_sheet(
    sheets: Sequence[Worksheet], layout: "Columns", file_name: str
) -> tuple[Worksheet, SheetRow]:
    """The sheet with this layout's whole header or, failing that, the most of it, and that header.

    Several whole headers are an error, and so is no header at all.
    """
    headers = [(sheet, layout.header(sheet.lines)) for sheet in sheets]
    headed = [(sheet, header) for sheet, header in headers if header]
    complete = [(sheet, header) for sheet, header in headed if layout.is_complete(header)]
    if len(complete) > 1:
        names = ", ".join(quote(sheet.name) for sheet, _ in complete)
        hint = "Give each a file of its own. In a workbook, hidden sheets count too."
        raise CritprintError(
            Problem(file_name, f"several sheets hold a {layout.noun}: {names}", hint)
        )
    if complete:
        return complete[0]
    if not headed:
        raise no_header(sheets, file_name, layout.noun, layout.hint)
    return max(headed, key=lambda sheet_and_header: layout.score(sheet_and_header[1].cells))


def no_header(
    sheets: Sequence[Worksheet], file_name: str, wanted: str, hint: str
) -> CritprintError:
    """The error for a file in which no sheet has the header that is wanted."""
    first_lines = [sheet.lines[0] for sheet in sheets if sheet.lines]
    for line in first_lines:
        if line.flaw:  # an open quote in the title has taken in the header
            return CritprintError(
                Problem(f"{file_name}, row {line.number}", line.flaw.what, line.flaw.hint)
            )
    return CritprintError(Problem(file_name, f"no row names the columns of a {wanted}", hint))


def _looks_like_data(line: SheetRow) -> bool:
    """Whether a line has several cells. A title or a note takes only one."""
    return line.filled_count > 1
