"""A table whose columns repeat across the sheet: Weapon 1, Bonus 1, Weapon 2, Bonus 2."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from critprint.readers.grid.worksheet import Cell, SheetRow, Worksheet

_NUMBER = re.compile(r"(?<=[^\W\d]{3}) ?#?[1-9]$")


def stacked(sheet: Worksheet, starts_block: Callable[[Cell], bool]) -> Worksheet:
    """The sheet with each further block of columns moved under the first, in a row of its own."""
    # Only the first wide row is tried, as a row of data may look like headings: 1d6, x2, 1d6, x2.
    wide = (line for line in sheet.lines if sum(map(bool, line.cells)) > 2)
    if not (header := next(wide, None)):
        return sheet
    headings = [_NUMBER.sub("", it) if isinstance(it, str) else it for it in header.cells]
    blocks = _blocks(headings, starts_block)
    # A lone 'Weapon 2' beside 'Weapon' is no second table, but 'Attack 1, Attack 2' are.
    if not blocks or header.cells[blocks[0]] == headings[blocks[0]][:1]:
        return sheet
    index = sheet.lines.index(header)
    top = next(_rows(header._replace(cells=headings), blocks))
    below = (row for line in sheet.lines[index + 1 :] for row in _rows(line, blocks))
    return Worksheet(sheet.name, [*sheet.lines[:index], top, *below])


def _blocks(headings: Sequence[Cell], starts_block: Callable[[Cell], bool]) -> list[slice]:
    """Two or more, which adjoin and have the same headings. Otherwise none."""
    first = next(filter(starts_block, headings), None)
    starts = [column for column, cell in enumerate(headings) if cell == first]
    if len(widths := {right - left for left, right in pairwise(starts)}) != 1:
        return []
    [width] = widths
    blocks = [slice(start, start + width) for start in starts]
    return blocks if len({tuple(filter(None, headings[each])) for each in blocks}) == 1 else []


def _rows(line: SheetRow, blocks: Sequence[slice]) -> Iterator[SheetRow]:
    first, *others = blocks
    cells = line.cells[: first.stop] + line.cells[blocks[-1].stop :]
    if any(cells) or line.flaw:
        yield line._replace(cells=cells)
    for block in others:
        if any(line.cells[block]):
            yield SheetRow(line.number, [*[""] * first.start, *line.cells[block]])
