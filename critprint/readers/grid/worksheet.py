"""A grid of cells, whichever kind of file it came from, and the ways a spreadsheet spoils one."""

import re
from string import ascii_uppercase
from typing import Literal, NamedTuple

from critprint import limits
from critprint.errors import CritprintError, Problem, quote
from critprint.readers.patterns import case_sensitive_pattern, pattern

_RETYPE = "Format the column as Text, then type the cell again."

# In English, German, French, Spanish, Portuguese, Italian, Dutch, Polish, Russian and the Nordics.
_FORMULA_ERROR = case_sensitive_pattern(
    r"#¿?(NAME|NOM|NOMBRE|NOME|NAAM|NAZWA|ИМЯ|NAMN|NAVN|NIMI)\s?\?"
    r"|#¡?(VALUE|WERT|VALEUR|VALORE?|WAARDE|ARG|ЗНАЧ|VÄRDEFEL|VÆRDI|VERDI|ARVO"
    r"|R[EÉI]F|BEZUG|VERW|ADR|ССЫЛКА|REFERENS|REFERENCE|VIITTAUS"
    r"|N[UÚ]M|ZAHL|NOMBRE|GETAL|LICZBA|ЧИСЛО|NULL?O?|LEEG|ПУСТО|SPILL|CALC|ERROR"
    r"|(DIV|DEEL|DZIEL|ДЕЛ|DIVISION|JAKO)/0)\s?!"
    r"|#(N/[ABDV]|NV|Н/Д|I/T)!?|Err:\d{3}"
)
_MONTH = r"[^\W\d]{3,9}\.?"
_DATE = case_sensitive_pattern(
    rf"\d\d?[-./ ]+{_MONTH}([-/ ]\d+)?|{_MONTH}[-/ ]\d\d?"  # 20-Dec, Dec-20
    r"|(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4})([ T][\d:]+)?"
    r"|[3-5]\d{4}"  # a date's serial number
)


class Flaw(NamedTuple):
    """Stands in for a cell or a row that no longer says what its writer typed."""

    what: str
    hint: str = _RETYPE


Cell = str | Flaw

TOO_LONG = Flaw(
    f"is past the limit of {limits.CELL_CHARACTERS:,} characters in a cell",
    'Shorten it, or look for a quote (") that is not closed.',
)


class SheetRow(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[Cell]
    flaw: Flaw | None = None
    swallower: int | None = None  # the column of a quoted cell that seems to hold further rows
    block: int = 0  # 1 for the cells that were moved here from 'weapon 2' and 'bonus 2'

    @property
    def filled_count(self) -> int:
        """How many of the row's cells are not empty."""
        return len([cell for cell in self.cells if cell])


class Worksheet(NamedTuple):
    name: str  # the sheet's own, or the heading above the table; it may be empty
    lines: list[SheetRow]  # without the empty ones
    form: Literal["workbook", "csv", "table", "list"] = "workbook"  # the last two are from a page
    separator: str = ""  # that of a CSV
    # For each further block of columns: where each of them stands, and the one that it went under.
    repeats: tuple[dict[int, int], ...] = ()


def formula_error(text: str) -> Flaw:
    hint = f"Mend the formula. If it was meant as text that starts with + or -: {_RETYPE}"
    return Flaw(f"holds the formula error {quote(text)}", hint)


def eaten_date(text: str) -> Flaw:
    """The flaw of a cell that a spreadsheet has turned into a date, as it does with 19-20."""
    hint = f"A spreadsheet has probably turned a range such as 19-20 into a date. {_RETYPE}"
    return Flaw(f"{quote(text)} is a date or a time", hint)


def fraction_flaw(text: str) -> Flaw:
    """The flaw of a cell that a spreadsheet has worked out as a division, as it does with +9/+4."""
    hint = f"A spreadsheet has probably worked out bonuses such as +9/+4 as a division. {_RETYPE}"
    return Flaw(f"{quote(text)} is a fraction", hint)


def flaw_in(cell: Cell) -> Flaw | None:
    """The flaw that makes a cell useless in any column, such as a formula error, or None."""
    if isinstance(cell, Flaw):
        return cell
    if len(cell) > limits.CELL_CHARACTERS:
        return TOO_LONG
    return formula_error(cell) if _FORMULA_ERROR.fullmatch(cell) else None


def date_in(text: str) -> Flaw | None:
    """The flaw of a text that looks like a date.

    Ask only about a text that makes no sense in its column: as a title, 'May 12' is fine.
    """
    return eaten_date(text) if _DATE.fullmatch(text) else None


def check_extent(where: str, row: int, column: int) -> None:
    """Refuse a filled cell past the limits. Both count from 0, which leaves a row for a header."""
    if row > limits.ROWS or column >= limits.COLUMNS:
        limit = f"{limits.ROWS:,} rows and {limits.COLUMNS} columns"
        hint = "Delete any stray cells far from the table, or split the file."
        raise CritprintError(
            Problem(f"{where}, row {row + 1}", f"is past the limit of {limit}", hint)
        )


def column_letters(index: int) -> str:
    """The letters that a spreadsheet shows for a column: 0 is A, and 26 is AA."""
    rest, last = divmod(index, 26)
    return (column_letters(rest - 1) if rest else "") + ascii_uppercase[last]


_FORMULA_OR_TRUTH = pattern(r"[=+\-−@]|(?:true|false)$", re.IGNORECASE)
_PLAIN_NUMBER = case_sensitive_pattern(r"0|[1-9][0-9]{0,8}")  # a spreadsheet saves it as it came
_WORD = case_sensitive_pattern(r"[^\W\d_]+")
# The letters in what a spreadsheet takes for a number, a time or a date: '1e3', '5 pm', 'May 12'.
_WORD_IN_NUMBER_OR_DATE = pattern(
    r"[aept]|[ap]m|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?",
    re.IGNORECASE,
)


def with_text_mark(text: str) -> str:
    """The text with an apostrophe before it, if a spreadsheet would read a formula or a date.

    So +9/+4 and 19-20 get one, and Ada and 12 do not.
    """
    return f"'{text}" if _needs_apostrophe(text) else text


def without_text_mark(cell: str) -> str:
    """A cell without the apostrophe that `with_text_mark` adds. Any other stays, as in 'Tis."""
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell) else cell


def _needs_apostrophe(text: str) -> bool:
    """Whether a spreadsheet would change a text, by taking it for a formula, a number or a date.

    Apostrophes at its start are not counted, so such a text gets one more and reads back whole.
    """
    bare = text.lstrip("'")
    if _FORMULA_OR_TRUTH.match(bare):
        return True
    if _PLAIN_NUMBER.fullmatch(bare) or not any(map(str.isdigit, bare)):
        return False
    return all(map(_WORD_IN_NUMBER_OR_DATE.fullmatch, _WORD.findall(bare)))
