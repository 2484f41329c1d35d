"""The columns that a reader asks for, and how to know a row that names them, once or repeated."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, pairwise

from critprint.readers.grid.worksheet import Cell, SheetRow, Worksheet

HEADER_SEARCH = 100  # filled rows, from the top

_WORD = re.compile(r"[^\W_]+")
_LONGEST_HEADING = 80
_NOTE_HEADINGS = ("note", "notes", "comment", "comments", "remarks", "source", "author", "page")
_LABEL_COLUMNS = ("card", "type", "title", "name", "image", "icon")  # these columns hold no rule
_SPELLED_WORD = re.compile(r"[^\W\d]{2}")


@dataclass(frozen=True)
class Columns:
    """The columns that one kind of table has, and the headings that may stand for them."""

    noun: str
    forms: tuple[tuple[str, ...], ...] = ((),)  # a table needs every column of one form
    optional: tuple[str, ...] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)  # "name": "character, hero"
    lenient: tuple[str, ...] = ()  # optional too, and a mistake in one is only a warning
    lists: tuple[str, ...] = ()  # several columns may give one of these, and are joined
    has_prose: bool = False  # its cells may well hold several lines
    has_text_marks: bool = False  # the studio writes it, with an apostrophe to keep a cell text

    @cached_property
    def columns(self) -> list[str]:
        """Every column's name, once each: the needed ones first, and then the optional ones."""
        return list(dict.fromkeys(chain(*self.forms, self.optional, self.lenient)))

    @cached_property
    def _column_by_heading(self) -> dict[str, str]:
        by_heading: dict[str, str] = {}
        for name, synonyms in self.synonyms.items():
            by_heading |= dict.fromkeys(synonyms.split(", "), name)
        return by_heading | {heading_words(name): name for name in self.columns}

    @cached_property
    def _never_needed(self) -> set[str]:
        """The optional columns that are too slight to count when a header is looked for."""
        return set(self.lenient).difference(*self.forms)

    @property
    def hint(self) -> str:
        forms = "; or ".join(", ".join(form) for form in self.forms)
        return f"A {self.noun} needs a header row with the columns {forms}."

    def missing(self, present: Collection[str]) -> list[str]:
        """The needed columns that are not `present`.

        Each of `forms` is a set of columns that would do, and the most nearly complete one counts.
        """
        lacking_by_form = {
            form: [name for name in form if name not in present] for form in self.forms
        }
        nearest_form = min(
            lacking_by_form, key=lambda form: len(lacking_by_form[form]) / max(len(form), 1)
        )
        return lacking_by_form[nearest_form]

    def named(self, cell: Cell) -> str | None:
        """The column that a heading stands for, whatever its case, spacing and punctuation."""
        return self._column_by_heading.get(heading_words(cell))

    def is_users_own(self, cell: Cell) -> bool:
        """Whether a column is plainly not meant for us, as Notes is."""
        return heading_words(cell) in _NOTE_HEADINGS

    def lacks_text(self, cells: Mapping[str, str]) -> bool:
        """Whether a row has no words but in columns such as title and type.

        Its column of notes may then have been meant as its text, so that is not ignored in silence.
        """
        texts = (
            text for column, text in cells.items() if heading_words(column) not in _LABEL_COLUMNS
        )
        return not any(map(_SPELLED_WORD.search, texts))

    def names(self, cells: Iterable[Cell]) -> set[str]:
        """The columns that the cells stand for, if they are taken as headings."""
        return {name for cell in cells if cell and (name := self.named(cell))}

    def misspelt(self, cells: Sequence[Cell], wanted: Iterable[str]) -> dict[int, str]:
        """The `wanted` columns that unknown headings seem to misspell, by their positions."""
        from difflib import get_close_matches  # late, as a creature by name needs none of it

        unknown = {
            heading_words(cell): index for index, cell in enumerate(cells) if not self.named(cell)
        }
        near_misses = {}
        for name in wanted:
            if closest := get_close_matches(name, unknown, n=1, cutoff=0.75):
                near_misses[unknown[closest[0]]] = name
        return near_misses

    def score(self, cells: Sequence[Cell]) -> int:
        """How many columns a row names, even misspelled, or 0 if it is not convincing as a header.

        It must name three, or two with the layout's first, or all that are needed.
        """
        exact = self.names(cells) - self._never_needed
        if not exact:
            return 0
        names = {*exact, *self.misspelt(cells, self.missing(exact)).values()}
        # Prose names columns too ("+1 on attack, damage, and saves"), but seldom the first one.
        names_several = len(exact.difference(self.lenient)) > 2
        convincing = names_several or (len(names) > 1 and self.columns[0] in names)
        return len(names) if convincing or not self.missing(exact) else 0

    def header(self, lines: Sequence[SheetRow]) -> SheetRow | None:
        """The first row near the top that names every needed column or, failing that, the most.

        It is None if no row is like a header.
        """
        candidates = [line for line in lines[:HEADER_SEARCH] if self.score(line.cells)]
        whole = (line for line in candidates if self.is_complete(line))
        return next(whole, max(candidates, key=lambda line: self.score(line.cells), default=None))

    def is_complete(self, header: SheetRow) -> bool:
        """Whether a header names every needed column, even if it misspells some."""
        missing = self.missing(self.names(header.cells))
        return len(self.misspelt(header.cells, missing)) == len(missing)

    def fitted(self, header: SheetRow) -> "Columns":
        """The layout to read under this header, which is this one unless users name its columns."""
        return self


@dataclass(frozen=True)
class FreeColumns(Columns):
    """Columns that the user names, such as one for each damage type."""

    recognizes: Callable[[Sequence[str]], object] = any  # a header, by its filled cells

    def score(self, cells: Sequence[Cell]) -> int:
        """1 if a row is a header of this layout, and else 0."""
        headings = [str(cell) for cell in cells if heading_words(cell)]
        return 1 if self.recognizes(headings) else 0

    def fitted(self, header: SheetRow) -> Columns:
        """A layout whose needed columns are the user's own headings, as typed.

        A column such as Notes is left out, unless the header would be none without it.
        """
        kept = [cell for cell in header.cells if heading_words(cell) not in _NOTE_HEADINGS]
        cells = kept if self.score(kept) else header.cells  # as in d6, Notes
        users_headings = [cell for cell in cells if heading_words(cell) and not self.named(cell)]
        spellings = {heading_words(cell): " ".join(str(cell).split()) for cell in users_headings}
        forms = (tuple(spellings.values()),)
        return Columns(self.noun, forms, self.optional, self.synonyms, self.lenient, has_prose=True)


@lru_cache(maxsize=4096)  # each layout asks about each cell in the search for a header
def heading_words(cell: Cell) -> str:
    """A heading in lower case and without punctuation.

    It is empty if the cell can be no heading.
    """
    if not isinstance(cell, str) or len(cell) > _LONGEST_HEADING:
        return ""
    return " ".join(_WORD.findall(cell.casefold())) or cell.strip()


# The number that ends a heading such as 'Weapon 2' or 'Attack #3'.
_HEADING_NUMBER = re.compile(r"(?<=[^\W\d]{3}) ?#?([1-9])$")

Repeat = dict[int, int]  # each of a further block's columns, and the column that it goes under


def stacked(sheet: Worksheet, starts_block: Callable[[Cell], bool]) -> Worksheet:
    """The sheet with each further block of columns moved under the first, in a row of its own.

    A row under 'Weapon 1, Bonus 1, Weapon 2, Bonus 2' becomes two under 'Weapon, Bonus'.
    `starts_block` says whether a heading may start a block. With no repeats, the sheet is
    unchanged.
    """
    # Only the first wide row is tried, as a row of data may look like headings: 1d6, x2, 1d6, x2.
    wide_rows = (line for line in sheet.lines if line.filled_count > 2)
    if not (header := next(wide_rows, None)):
        return sheet
    headings = [
        _HEADING_NUMBER.sub("", cell) if isinstance(cell, str) else cell for cell in header.cells
    ]
    starts = [column for column, cell in enumerate(headings) if starts_block(cell)]
    repeats = _numbered_repeats(header.cells, headings, starts) or _adjoining_repeats(
        header.cells, headings, starts
    )
    if not repeats:
        return sheet
    index = sheet.lines.index(header)
    emptied = {column for repeat in repeats for column, under in repeat.items() if column != under}
    new_header = header._replace(cells=_with_columns_emptied(headings, emptied))
    new_rows = (row for line in sheet.lines[index + 1 :] for row in _rows_by_block(line, repeats))
    return sheet._replace(
        lines=[*sheet.lines[:index], new_header, *new_rows], repeats=tuple(repeats)
    )


def _adjoining_repeats(
    typed_headings: Sequence[Cell], unnumbered: Sequence[Cell], block_starts: list[int]
) -> list[Repeat]:
    """The blocks of columns that adjoin the first and have the same headings.

    Each maps its columns to the first block's: 'd6, Text, d6, Text' gives [{2: 0, 3: 1}].
    `unnumbered` has 'Weapon' where 'Weapon 2' was typed.
    """
    block_starts = [
        column for column in block_starts if unnumbered[column] == unnumbered[block_starts[0]]
    ]
    widths = {right - left for left, right in pairwise(block_starts)}
    if len(widths) != 1:
        return []
    [width] = widths
    first = block_starts[0]
    blocks = {tuple(filter(None, unnumbered[start : start + width])) for start in block_starts}
    # A lone 'Weapon 2' beside 'Weapon' is no second table, but 'Attack 1, Attack 2' are.
    if len(blocks) > 1 or (width == 1 and typed_headings[first] == unnumbered[first]):
        return []
    first_columns = range(first, first + width)
    return [dict(enumerate(first_columns, start)) for start in block_starts[1:]]


def _numbered_repeats(
    typed_headings: Sequence[Cell], unnumbered: Sequence[Cell], block_starts: list[int]
) -> list[Repeat]:
    """The blocks of columns whose headings share a number from 2 up, wherever they stand.

    Each maps its columns to the first block's: 'Weapon 1, Weapon 2, Bonus 1, Bonus 2' gives [{1: 0,
    3: 2}]. `unnumbered` are the headings without those numbers.
    """
    words = [*map(heading_words, unnumbered)]
    repeats: dict[str, Repeat] = {}
    for column, cell in enumerate(typed_headings):
        if (number := _HEADING_NUMBER.search(str(cell))) and number[1] != "1":
            repeats.setdefault(number[1], {})[column] = words.index(words[column])
    blocks = [repeat for repeat in repeats.values() if repeat.keys() & block_starts[1:]]
    return blocks if any(len(repeat) > 1 for repeat in blocks) else []


def _rows_by_block(line: SheetRow, repeats: Sequence[Repeat]) -> Iterator[SheetRow]:
    """One line as a row for its first block of columns, and a row for each further block."""
    cells = _with_columns_emptied(line.cells, set().union(*repeats))
    if any(cells) or line.flaw:
        yield line._replace(cells=cells)
    for block, repeat in enumerate(repeats, start=1):
        moved = {
            under: line.cells[column]
            for column, under in repeat.items()
            if column < len(line.cells)
        }
        if any(moved.values()):
            cells = [moved.get(column, "") for column in range(max(moved) + 1)]
            yield SheetRow(line.number, cells, block=block)


def _with_columns_emptied(cells: Sequence[Cell], columns: set[int]) -> list[Cell]:
    return ["" if column in columns else cell for column, cell in enumerate(cells)]
