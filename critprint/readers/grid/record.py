"""One row of a table: its cells by column name, and the mistakes found in them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from critprint.errors import Problem, quote
from critprint.readers.grid.worksheet import Cell, date_in, flaw_in

T = TypeVar("T")

_WHOLE_NUMBER = re.compile(r"([+-]?\d+)[.,]00?")
# East Asian keyboards type ＋７. NFKC would mend that, but also turn 1d6² into 1d62.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


class Record:
    def __init__(self, where: str, columns: Iterable[str], lenient: Collection[str] = ()) -> None:
        self.where = where
        self.cells = dict.fromkeys(columns, "")
        self.problems: list[Problem] = []
        self.doubts: list[str] = []  # the mistakes in lenient columns
        self._lenient = lenient
        self.silenced: set[str] = set()

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def fill(self, column: str, cell: Cell) -> None:
        if flaw := flaw_in(cell):
            self.complain(column, *flaw)
            # A spoilt cell still counts as filled, or its row would be taken to continue another.
            cell = "" if column in self._lenient else f"({self.where})"
        text = unicodedata.normalize("NFC", "\n".join(str(cell).splitlines()))
        self.cells[column] = f"{self[column]}, {text}" if self[column] else text

    def label(self, column: str) -> str:
        """A cell on one line, and with 1.0 as the 1 that was typed."""
        text = " ".join(self[column].split())
        return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text

    def parse(self, column: str, parser: Callable[[str], T], hint: str) -> T | None:
        """A cell's value, or None if it is empty. A ValueError is noted, and gives None too."""
        if not (text := self.label(column)):
            return None
        try:
            return parser(text.translate(_FULL_WIDTH))
        except ValueError as error:
            self.complain(column, *(date_in(text) or (str(error), hint)))
            return None

    def complain(self, column: str, what: str, hint: str) -> None:
        """Note a cell's first mistake. Any further one would only follow from it."""
        if column in self.silenced:
            return
        self.silenced.add(column)
        where = f"{self.where}, column {column}"
        if column in self._lenient:
            self.doubts.append(f"{where}: {what}, and was ignored. {hint}")
        else:
            self.problems.append(Problem(where, what, hint))

    def silence(self, columns: Iterable[str]) -> None:
        """Say nothing about these cells, as the cause has been reported elsewhere."""
        self.silenced.update(columns)


def agreed(rows: Iterable[Record], column: str, parser: Callable[[str], T], hint: str) -> T | None:
    """The one value that the rows of a card or a character give, on any of them."""
    given = [(row, value) for row in rows if (value := row.parse(column, parser, hint)) is not None]
    if not given:
        return None
    first, expected = given[0]
    for row, value in given:
        if value != expected:
            what = f"says {value}, but {first.where} says {expected}"
            row.complain(column, what, "Make them agree, or fill in just one.")
    return expected


def whole_number(text: str, low: int, high: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not low <= int(text) <= high:
        raise ValueError(f"{quote(text)} is not a whole number from {low:,} to {high:,}")
    return int(text)
