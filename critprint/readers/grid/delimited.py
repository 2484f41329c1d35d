"""CSV and TSV text as a sheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice, tee

from critprint import limits
from critprint.errors import CritprintError, Problem
from critprint.readers.grid.columns import HEADER_SEARCH, Columns
from critprint.readers.grid.worksheet import Flaw, SheetRow, Worksheet, check_extent

_SEPARATORS = ",;\t"
_SAMPLE = 64_000  # characters; no header starts further in
_EXCEL_DIRECTIVE = re.compile(r'"?sep=([,;|\t])"?[,;\t ]*\n', re.IGNORECASE)

_BAD_QUOTE = Flaw(
    'has a quote (") that is not closed at the end of its cell',
    'Put the whole cell in quotes and double those inside it: """Ouch,"" he said".',
)
_RUNAWAY_QUOTE = Flaw(
    'has a quote (") that is not closed, and takes in the rows below it',
    "Close the quote at the end of its cell.",
)


def split_text(text: str, source: str, *layouts: Columns) -> list[Worksheet]:
    """The one sheet of a text file, or none if no separator reveals a header."""
    separators = _SEPARATORS
    if directive := _EXCEL_DIRECTIVE.match(text):  # Excel does not count it as a row
        separators, text = directive[1] + separators, text[directive.end() :]
    scores = {each: _header_score(text[:_SAMPLE], each, layouts) for each in separators}
    separator = max(scores, key=scores.__getitem__)
    if not scores[separator]:
        return []
    return [Worksheet("", list(_lines(_without_empty_end(text, separator), separator, source)))]


def _without_empty_end(text: str, separator: str) -> str:
    """Excel may save a million empty rows below a table, and old tools a Ctrl-Z."""
    text = text.removesuffix("\x1a") + "\n"
    return text[: text.index("\n", len(text.rstrip(f"{separator} \n")))]


def _header_score(sample: str, separator: str, layouts: Sequence[Columns]) -> int:
    """A title above the header, or commas in the text, would mislead `csv.Sniffer`."""
    filled = (line for line in sample.split("\n") if line.strip(f"{separator} "))
    rows = [line.split(separator)[: limits.COLUMNS] for line in islice(filled, HEADER_SEARCH)]
    return max(layout.best_score(rows) for layout in layouts)


def _lines(text: str, separator: str, source: str) -> Iterator[SheetRow]:
    for_reader, as_typed = tee(StringIO(text))
    reader = csv.reader(for_reader, delimiter=separator, skipinitialspace=True)
    number = lines_read = 0
    try:
        for number, cells in enumerate(reader, start=1):
            typed = "".join(islice(as_typed, reader.line_num - lines_read))
            lines_read = reader.line_num
            too_wide = any(islice(cells, limits.COLUMNS, None))
            check_extent(source, number - 1, limits.COLUMNS if too_wide else 0)
            if "".join(cells).strip():
                flaw = _quote_flaw(typed, cells, separator) if '"' in typed else None
                yield SheetRow(number, [cell.strip() for cell in cells[: limits.COLUMNS]], flaw)
    except csv.Error:
        what = 'has a cell far past the limit on length, or a quote (") that is not closed'
        raise CritprintError(Problem(f"{source}, row {number + 1}", what)) from None


def _quote_flaw(typed: str, cells: list[str], separator: str) -> Flaw | None:
    """The lenient reader forgives a space after a quote, but would also drop a stray quote."""
    tidy = re.sub(rf'"[ \xa0]+(?=[{separator}\n]|$)', '"', typed)
    try:
        next(csv.reader([tidy], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return _RUNAWAY_QUOTE if "\n" in typed.rstrip() else _BAD_QUOTE
    # A later quote may have closed it by chance. Prose, unlike a row, has spaces after its commas.
    inner = (line for cell in cells for line in cell.split("\n")[1:] if separator in line)
    separators = (line.count(separator) - line.count(f"{separator} ") for line in inner)
    return _RUNAWAY_QUOTE if max(separators, default=0) >= max(len(cells) - 1, 2) else None
