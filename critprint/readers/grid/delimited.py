"""CSV and TSV text as a sheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import count, islice

from critprint import limits
from critprint.readers.grid.columns import HEADER_SEARCH, Columns
from critprint.readers.grid.worksheet import TOO_LONG, Flaw, SheetRow, Worksheet, check_extent

_SAMPLE = 64_000  # characters; no header starts further in
_EXCEL_DIRECTIVE = re.compile(r'"?sep=([,;|\t])"?[,;\t ]*\n', re.IGNORECASE)
_FENCE = re.compile(r"```\w*")  # left around a table that was copied from a chat
_BAD_QUOTE = Flaw(
    'has a quote (") that is not closed at the end of its cell',
    'Put the whole cell in quotes and double those inside it: """Ouch,"" he said".',
)


def split_text(text: str, source: str, *layouts: Columns) -> list[Worksheet]:
    """The one sheet of a text file, or none if no separator reveals a header of those layouts."""
    separators = ",;\t"
    if directive := _EXCEL_DIRECTIVE.match(text):  # Excel does not count it as a row
        separators, text = directive[1] + separators, text[directive.end() :]
    scores = {each: _header_score(text[:_SAMPLE], each, layouts) for each in separators}
    separator = max(scores, key=scores.__getitem__)
    return [Worksheet("", list(_lines(text, separator, source)))] if scores[separator][0] else []


def _header_score(sample: str, separator: str, layouts: Sequence[Columns]) -> tuple[int, int]:
    """A title above the header, or commas in the text, would mislead `csv.Sniffer`."""
    filled = (line for line in sample.split("\n") if line.strip(f"{separator} "))
    rows = [line.split(separator)[: limits.COLUMNS] for line in islice(filled, HEADER_SEARCH)]
    scores = ((layout.score(row), -index) for index, row in enumerate(rows) for layout in layouts)
    return max(scores, default=(0, 0))  # of equals, the earliest


def _lines(text: str, separator: str, source: str) -> Iterator[SheetRow]:
    # Excel may save a million empty rows below a table, and old tools a Ctrl-Z.
    text = text.removesuffix("\x1a") + "\n"
    text = text[: text.index("\n", len(text.rstrip(f"{separator} \n")))]
    # Only a strict reader notices a stray quote, but it allows no space after a quoted cell.
    if any(gap in text for gap in (' "', '" ', '"\xa0')):  # the search is slow in a large file
        text = re.sub(rf'(?<![^{separator}\n]) *+("(?:[^"]++|"")*+")[ \xa0]*', r"\1", text)
    reader = csv.reader(StringIO(text), delimiter=separator, strict=True)
    for number in count(1):
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            cells = []
            yield SheetRow(number, [], TOO_LONG if "limit" in str(error) else _BAD_QUOTE)
        check_extent(source, number - 1, limits.COLUMNS if any(cells[limits.COLUMNS :]) else 0)
        if any(cells) and not (len(cells) == 1 and _FENCE.fullmatch(cells[0])):
            yield SheetRow(number, [*cells[: limits.COLUMNS]])
