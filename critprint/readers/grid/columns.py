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
_ASIDES = ("note", "notes", "comment", "comments", "remarks", "source", "author", "page")
_LABELS = ("card", "type", "title", "name", "image", "icon")  # these columns hold no rule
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
        return list(dict.fromkeys(chain(*self.forms, self.optional, self.lenient)))

    @cached_property
    def _by_heading(self) -> dict[str, str]:
        by_heading: dict[str, str] = {}
        for name, synonyms in self.synonyms.items():
            by_heading |= dict.fromkeys(synonyms.split(", "), name)
        return by_heading | {heading_words(name): name for name in self.columns}

    @cached_property
    def _never_needed(self) -> set[str]:
        return set(self.lenient).difference(*self.forms)

    @property
    def hint(self) -> str:
        forms = "; or ".join(", ".join(form) for form in self.forms)
        return f"A {self.noun} needs a header row with the columns {forms}."

    def missing(self, present: Collection[str]) -> list[str]:
        """The columns that the nearest form still needs."""
        lacks = {form: [name for name in form if name not in present] for form in self.forms}
        nearest_form = min(lacks, key=lambda form: len(lacks[form]) / max(len(form), 1))
        return lacks[nearest_form]

    def named(self, cell: Cell) -> str | None:
        """The column that a heading stands for, whatever its case, spacing and punctuation."""
        return self._by_heading.get(heading_words(cell))

    def is_users_own(self, cell: Cell) -> bool:
        """Whether a column is plainly not meant for us, as Notes is."""
        return heading_words(cell) in _ASIDES

    def lacks_text(self, cells: Mapping[str, str]) -> bool:
        """Whether a row of a deck or a table has at most a title, so its notes may be its text."""
        texts = (text for column, text in cells.items() if heading_words(column) not in _LABELS)
        return not any(map(_SPELLED_WORD.search, texts))

    def names(self, cells: Iterable[Cell]) -> set[str]:
        """The columns that the cells stand for, if they are taken as headings."""
        return {name for cell in cells if cell and (name := self.named(cell))}

    def misspelt(self, cells: Sequence[Cell], wanted: Iterable[str]) -> dict[int, str]:
        """By position, the wanted columns that unknown headings come close to."""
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
        """How many columns a header names. 0 for any other row."""
        exact = self.names(cells) - self._never_needed
        if not exact:
            return 0
        names = {*exact, *self.misspelt(cells, self.missing(exact)).values()}
        # Prose names columns too ("+1 on attack, damage, and saves"), but seldom the first one.
        several = len(exact.difference(self.lenient)) > 2
        convincing = several or (len(names) > 1 and self.columns[0] in names)
        return len(names) if convincing or not self.missing(exact) else 0

    def header(self, lines: Sequence[SheetRow]) -> SheetRow | None:
        """The first row that names all that is needed or, failing that, the most."""
        found = [line for line in lines[:HEADER_SEARCH] if self.score(line.cells)]
        whole = (line for line in found if self.is_complete(line))
        return next(whole, max(found, key=lambda line: self.score(line.cells), default=None))

    def is_complete(self, header: SheetRow) -> bool:
        """Whether a header names every needed column, even if it misspells some."""
        missing = self.missing(self.names(header.cells))
        return len(self.misspelt(header.cells, missing)) == len(missing)

    def fitted(self, header: SheetRow) -> "Columns":
        """The columns to read under a header."""
        return self


@dataclass(frozen=True)
class FreeColumns(Columns):
    """Columns that the user names, such as one for each damage type."""

    recognizes: Callable[[Sequence[str]], object] = any  # a header, by its filled cells

    def score(self, cells: Sequence[Cell]) -> int:
        headings = [str(cell) for cell in cells if heading_words(cell)]
        return 1 if self.recognizes(headings) else 0

    def fitted(self, header: SheetRow) -> Columns:
        """The columns to read under a header, which are the user's own headings as typed."""
        kept = [cell for cell in header.cells if heading_words(cell) not in _ASIDES]
        cells = kept if self.score(kept) else header.cells  # as in d6, Notes
        own = [cell for cell in cells if heading_words(cell) and not self.named(cell)]
        spellings = {heading_words(cell): " ".join(str(cell).split()) for cell in own}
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
    """The sheet with each further block of columns moved under the first, in a row of its own."""
    # Only the first wide row is tried, as a row of data may look like headings: 1d6, x2, 1d6, x2.
    wide = (line for line in sheet.lines if line.filled_count > 2)
    if not (header := next(wide, None)):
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
    top = header._replace(cells=_with_columns_emptied(headings, emptied))
    below = (row for line in sheet.lines[index + 1 :] for row in _rows_by_block(line, repeats))
    return sheet._replace(lines=[*sheet.lines[:index], top, *below], repeats=tuple(repeats))


def _adjoining_repeats(
    typed: Sequence[Cell], headings: Sequence[Cell], starts: list[int]
) -> list[Repeat]:
    """The further blocks of columns that adjoin the first and have the same headings."""
    starts = [column for column in starts if headings[column] == headings[starts[0]]]
    widths = {right - left for left, right in pairwise(starts)}
    if len(widths) != 1:
        return []
    [width] = widths
    first = starts[0]
    blocks = {tuple(filter(None, headings[start : start + width])) for start in starts}
    # A lone 'Weapon 2' beside 'Weapon' is no second table, but 'Attack 1, Attack 2' are.
    if len(blocks) > 1 or (width == 1 and typed[first] == headings[first]):
        return []
    first_columns = range(first, first + width)
    return [dict(enumerate(first_columns, start)) for start in starts[1:]]


def _numbered_repeats(
    typed: Sequence[Cell], headings: Sequence[Cell], starts: list[int]
) -> list[Repeat]:
    """The further blocks whose headings share a number from 2 up, wherever their columns stand."""
    words = [*map(heading_words, headings)]
    repeats: dict[str, Repeat] = {}
    for column, cell in enumerate(typed):
        if (number := _HEADING_NUMBER.search(str(cell))) and number[1] != "1":
            repeats.setdefault(number[1], {})[column] = words.index(words[column])
    found = [repeat for repeat in repeats.values() if repeat.keys() & starts[1:]]
    return found if any(len(repeat) > 1 for repeat in found) else []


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
