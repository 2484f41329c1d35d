"""CSV and TSV text as a sheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import count, islice
from typing import NamedTuple

from critprint import limits
from critprint.readers.grid.columns import HEADER_SEARCH, Columns
from critprint.readers.grid.worksheet import TOO_LONG, Flaw, SheetRow, Worksheet, check_extent
from critprint.readers.markup import is_fence

_SEPARATORS = ",;\t"
_HEADER_SEARCH_CHARACTERS = 64_000  # characters; no header starts further in
# A first line such as 'sep=;', which tells Excel the separator.
_EXCEL_DIRECTIVE = re.compile(r'"?sep=([,;|\t])"?[,;\t ]*\n', re.IGNORECASE)
_COLUMN_NUMBER = re.compile(r"(?<=[a-z]{3}) ?#?[0-9]$", re.IGNORECASE)
_BAD_QUOTE = Flaw(
    'has a quote (") that is not closed at the end of its cell',
    'Put the whole cell in quotes and double those inside it: """Ouch,"" he said".',
)


def split_text(text: str, file_name: str, *layouts: Columns) -> Worksheet:
    """A CSV's text as a sheet, split at the separator that best shows a header of those layouts."""
    separators = _SEPARATORS
    if directive := _EXCEL_DIRECTIVE.match(text):
        separators = directive[1] + separators
        text = text[directive.end() :]  # Excel does not count it as a row
    default_separator = separators[0]
    candidates = [
        candidate for candidate in separators if candidate == default_separator or candidate in text
    ]
    scores = {candidate: _header_score(text, candidate, layouts) for candidate in candidates}
    separator = max(scores, key=scores.__getitem__)
    return Worksheet("", list(_sheet_rows(text, separator, file_name)), "csv", separator)


class TypedRow(NamedTuple):
    """A row's cells as they read, and as they stand in the text with their quotes and spaces."""

    cells: list[str]
    typed: list[str]


def typed_rows(text: str, separator: str) -> tuple[str, list[TypedRow], str]:
    """A CSV in three parts, so that it can be edited and keep its quotes and spaces.

    They are any 'sep=;' line, the rows, and the empty rows at the end. The typed cells give the
    text back, when they are joined by the separator and by line breaks. The CSV must have no bad
    quote.
    """
    start = directive.end() if (directive := _EXCEL_DIRECTIVE.match(text)) else 0
    end = start + len(_without_empty_end(text[start:], separator))
    lines = iter(text[start:end].split("\n"))
    rows = []
    for parsed in _csv_reader(text[start:end], separator):
        # A quoted cell takes up one more line, or piece, for each break or separator inside it.
        line_count = "".join(parsed).count("\n") + 1
        pieces = iter("\n".join(islice(lines, line_count)).split(separator))
        cells = parsed or [""]
        typed = [separator.join(islice(pieces, cell.count(separator) + 1)) for cell in cells]
        rows.append(TypedRow([cell.strip() for cell in cells], typed))
    return text[:start], rows, text[end:]


def has_header(text: str, *layouts: Columns) -> bool:
    """Whether a text that may be prose has a CSV's header of those layouts, or a 'sep=;' line."""
    directive = _EXCEL_DIRECTIVE.match(text)
    return bool(directive) or any(
        _header_score(text, separator, layouts)[0] for separator in _SEPARATORS
    )


def _header_score(text: str, separator: str, layouts: Sequence[Columns]) -> tuple[int, int]:
    """How well a separator reveals a header: the columns named, then how early they stand.

    This takes the place of `csv.Sniffer`, which a title above the header or commas in the text
    would mislead.
    """
    filled = (
        line for line in text[:_HEADER_SEARCH_CHARACTERS].split("\n") if line.strip(f"{separator} ")
    )
    rows = [line.split(separator)[: limits.COLUMNS] for line in islice(filled, HEADER_SEARCH)]
    best = (0, 0)
    for index, row in enumerate(rows):
        spellings = {tuple(row), tuple(_unnumbered(row))}
        named = max(layout.score(cells) for cells in spellings for layout in layouts)
        best = max(best, (named, -index))  # of equals, the earliest
    return best


def _unnumbered(cells: Sequence[str]) -> list[str]:
    """Headings such as 'weapon 1' and 'weapon 2' without their numbers."""
    return [_COLUMN_NUMBER.sub("", cell) for cell in cells]


def _without_empty_end(text: str, separator: str) -> str:
    """The text without the empty rows that Excel may save below a table, or a final Ctrl-Z."""
    text = text.removesuffix("\x1a") + "\n"
    return text[: text.index("\n", len(text.rstrip(f"{separator} \n")))]


def _csv_reader(text: str, separator: str) -> Iterator[list[str]]:
    """A CSV reader that raises csv.Error for a stray quote, but allows spaces around a cell."""
    # Only a strict reader notices a stray quote, but it allows no space after a quoted cell.
    if any(gap in text for gap in (' "', '" ', '"\xa0')):  # the search is slow in a large file
        # Take away the spaces around each quoted cell: 'a, "b" ,c' becomes 'a,"b",c'.
        text = re.sub(rf'(?<![^{separator}\n]) *+("(?:[^"]++|"")*+")[ \xa0]*', r"\1", text)
    return csv.reader(StringIO(text), delimiter=separator, strict=True)


def _sheet_rows(text: str, separator: str, file_name: str) -> Iterator[SheetRow]:
    """The filled rows of a CSV, with their cells stripped.

    A row that cannot be parsed has no cells, and a flaw that says why. A cell past the limits on
    rows and columns is refused.
    """
    reader = _csv_reader(_without_empty_end(text, separator), separator)
    has_space_after_separator = (
        False  # whether this file's writer types a space after each separator
    )
    for number in count(1):
        try:
            typed = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield SheetRow(number, [], TOO_LONG if "limit" in str(error) else _BAD_QUOTE)
            continue
        cells = [cell.strip() for cell in typed]
        if not any(cells):
            continue
        check_extent(file_name, number - 1, limits.COLUMNS if any(cells[limits.COLUMNS :]) else 0)
        if len(cells) > 1 or not is_fence(cells[0]):  # left around a table copied from a chat
            swallower = (
                _swallowing_column(typed, separator, has_space_after_separator)
                if "\n" in "".join(typed)
                else None
            )
            yield SheetRow(number, [*cells[: limits.COLUMNS]], swallower=swallower)
        has_space_after_separator = len(typed) > 1 and typed[1].startswith(" ")


def _swallowing_column(
    cells: Sequence[str], separator: str, has_space_after_separator: bool
) -> int | None:
    """The column of a cell that seems to have taken in further rows, if there is one.

    Two stray quotes are valid CSV: all the rows between them become the lines of one cell.
    """
    for column, cell in enumerate(cells):
        for line in cell.split("\n")[1:]:
            # Prose has a space after each comma, except between digits.
            bare_separator = rf"[{separator}](?![ \d])|\D[{separator}]\d"
            is_prose = not has_space_after_separator and not re.search(bare_separator, line)
            if line.count(separator) >= max(column, 1) and not is_prose:
                return column
    return None
