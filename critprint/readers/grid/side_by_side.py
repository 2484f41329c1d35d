"""A table whose columns repeat across the sheet: Weapon 1, Bonus 1, Weapon 2, Bonus 2."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from critprint.readers.grid.columns import heading_words
from critprint.readers.grid.worksheet import Cell, SheetRow, Worksheet

_NUMBER = re.compile(r"(?<=[^\W\d]{3}) ?#?([1-9])$")

Repeat = dict[int, int]  # each of a further block's columns, and the column that it goes under


def stacked(sheet: Worksheet, starts_block: Callable[[Cell], bool]) -> Worksheet:
    """The sheet with each further block of columns moved under the first, in a row of its own."""
    # Only the first wide row is tried, as a row of data may look like headings: 1d6, x2, 1d6, x2.
    wide = (line for line in sheet.lines if sum(map(bool, line.cells)) > 2)
    if not (header := next(wide, None)):
        return sheet
    headings = [_NUMBER.sub("", it) if isinstance(it, str) else it for it in header.cells]
    starts = [column for column, cell in enumerate(headings) if starts_block(cell)]
    repeats = _numbered(header.cells, headings, starts) or _alike(header.cells, headings, starts)
    if not repeats:
        return sheet
    index = sheet.lines.index(header)
    emptied = {column for each in repeats for column, under in each.items() if column != under}
    top = header._replace(cells=_without(headings, emptied))
    below = (row for line in sheet.lines[index + 1 :] for row in _rows(line, repeats))
    return Worksheet(sheet.name, [*sheet.lines[:index], top, *below])


def _alike(typed: Sequence[Cell], headings: Sequence[Cell], starts: list[int]) -> list[Repeat]:
    """Blocks that adjoin and have the same headings."""
    starts = [column for column in starts if headings[column] == headings[starts[0]]]
    if len(widths := {right - left for left, right in pairwise(starts)}) != 1:
        return []
    [width], first = widths, starts[0]
    alike = len({tuple(filter(None, headings[start : start + width])) for start in starts}) == 1
    # A lone 'Weapon 2' beside 'Weapon' is no second table, but 'Attack 1, Attack 2' are.
    if not alike or (width == 1 and typed[first] == headings[first]):
        return []
    return [{start + n: first + n for n in range(width)} for start in starts[1:]]


def _numbered(typed: Sequence[Cell], headings: Sequence[Cell], starts: list[int]) -> list[Repeat]:
    """Columns that share a number from 2 up, wherever they stand and whichever they leave out."""
    words = [*map(heading_words, headings)]
    repeats: dict[str, Repeat] = {}
    for column, cell in enumerate(typed):
        if (number := _NUMBER.search(str(cell))) and number[1] != "1":
            repeats.setdefault(number[1], {})[column] = words.index(words[column])
    found = [it for it in repeats.values() if it.keys() & starts[1:]]
    return found if any(len(it) > 1 for it in found) else []


def _rows(line: SheetRow, repeats: Sequence[Repeat]) -> Iterator[SheetRow]:
    cells = _without(line.cells, set().union(*repeats))
    if any(cells) or line.flaw:
        yield line._replace(cells=cells)
    for each in repeats:
        moved = {under: line.cells[at] for at, under in each.items() if at < len(line.cells)}
        if any(moved.values()):
            yield SheetRow(line.number, [moved.get(at, "") for at in range(max(moved) + 1)])


def _without(cells: Sequence[Cell], columns: set[int]) -> list[Cell]:
    return ["" if column in columns else cell for column, cell in enumerate(cells)]
