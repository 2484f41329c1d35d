"""The tables and numbered lists of a web page, a Markdown note or plain text, as sheets.

Each becomes lines of text, in which a mark holds the place of every ruled table. One pass over
those lines then finds the lists, and names every table by what stands above it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from critprint import limits
from critprint.model.table import Span
from critprint.readers.grid.worksheet import Cell, Flaw, SheetRow, Worksheet, check_extent
from critprint.readers.layouts import DIE, fitting_die, range_in
from critprint.readers.markup import (
    BULLETS,
    TABLE_MARK,
    Rows,
    RuledTable,
    html_outline,
    is_block_id,
    is_heading,
    markdown_parts,
    typed_cell_count,
    without_heading_marks,
    without_marks,
    without_obsidian_marks,
)
from critprint.readers.names import words

_SPILL = Flaw("has more cells than the header", "Write a bar inside a cell as \\|.")
# A line that starts with a roll: '1. Rain', '- 2-3: Fog', '19+ Hail' or '4 or less – Calm'.
_ITEM = re.compile(
    rf"(?P<indent>\s*)(?:[{BULLETS}] +)?"
    r"(?P<roll>[<>≤≥]?\d{1,4}(?: ?(?:[-–—]|to) ?\d{1,4}|\+| or (?:less|more|lower|higher))?%?)"
    r"(?:(?P<mark> ?(?:\.\)|[.):])| [-–—=|]|[-–—](?= |[A-Z]))(?:\s+|(?=[^\W\d]))|\s+)"
    r"(?P<text>\S.*)"
)
# A line that is only a roll: '1-5' or '- 6.'.
_LONE_ROLL = re.compile(
    rf"\s*(?:[{BULLETS}] +)?"
    r"(?P<roll>\d{1,4}(?: ?(?:[-–—]|to) ?\d{1,4}|\+)?%?)[.):]?\s*"
)
# A second roll further along a line, after a tab or two spaces: '1. Rain    11. Fog'.
_FURTHER_ITEM = re.compile(r"(?:\t| {2})\s*(\d{1,3}(?:[-–]\d{1,3})?)[.):]?\s+")
_ROLL_IT = re.compile(r"\broll (?:an? )?$", re.IGNORECASE)  # the words before a die
_LIST_MARK = re.compile(rf"\s*(?:[{BULLETS}]|\d+[.)]) ")  # '- ' or '2. '
_JOINED = "\n"  # holds the place of a line that was moved up, so that the others keep their numbers
_LONGEST_TITLE = 60
_NEAR = 40  # lines above a list that are searched for its die
_FEWEST_BARE_NUMBERS = 4  # fewer in a row may be counts, as in '1 ogre' and '2 goblins'
_HIGHEST_FIRST_ROLL = 3  # of a list that names no die, as on 3d6


class _Item(NamedTuple):
    """A line that starts with a roll, and so may be a row of a list."""

    indent: int
    roll: str  # such as '7', '20-16' or '19+'
    mark: str  # between the roll and the text, such as '.' or ':'. Empty if there is only space
    text: str
    low: int  # 0 for '4 or less'
    high: int  # the most sides that a die may have, for '19+'

    @property
    def looks_like_row(self) -> bool:
        """Whether the line has a mark or a capital, unlike wrapped text such as '10 feet away.'"""
        return bool(self.mark) or not self.text[0].islower()


class _Title(NamedTuple):
    """What the lines above a table say of it."""

    name: str
    die_line: str  # the line that may name its die, or ''
    before: Sequence[str]  # the lines above those two, which may belong to the list before


class Outline(NamedTuple):
    """A text's ruled tables, and its lines with a TABLE_MARK in the place of each."""

    lines: list[str]
    tables: list[Rows]


class UnreadLine(NamedTuple):
    """A line that stands beside a table, but is in none of its rows."""

    number: int
    text: str
    is_below: bool  # if not, it is of the table's introduction
    is_note: bool  # it is the first below the table, where a footnote would stand

    @property
    def starts_with_roll(self) -> bool:
        """Whether it starts with a roll. Above a table, a bare number is none: '9 HP, claws'."""
        item = _item(self.text)
        if not item:
            return False
        return self.is_below or bool(item.mark) or item.low != item.high

    @property
    def is_ruled_row(self) -> bool:
        """Whether it is like '| 5 | Fog |', which a blank line has cut off from its table."""
        return self.text.startswith("|")


def page_outline(html: str, source: str) -> Outline:
    text, tables = html_outline(html, source)
    return Outline(text.split("\n"), tables)


def note_outline(text: str, source: str) -> Outline:
    """The outline of Markdown or plain text, in which each line keeps its number.

    Lists are left as they are typed, because Markdown has no item '2-3.'.
    """
    lines, tables = _take_tables(without_obsidian_marks(text), source)
    return Outline(_with_lone_rolls_joined([without_marks(line) for line in lines]), tables)


def _take_tables(text: str, source: str) -> tuple[list[str], list[Rows]]:
    """A note's lines, with a mark and blank lines in the place of each table, and those tables."""
    lines = text.split("\n")
    tables: list[Rows] = []
    if "|" not in text and "<table" not in text:  # which spares it the parser
        return lines, tables
    for part in markdown_parts(text, source):
        start, end = part.lines.start, part.lines.stop
        typed = "\n".join(lines[start:end])
        if isinstance(part, RuledTable):
            found = [list(_ruled_rows(part, lines))]
        elif part.language == "html" and "<table" in typed:
            if "</table" not in typed:  # to Markdown, a blank line has ended it
                end = _end_of_html_table(lines, end)
            _, found = html_outline("\n".join(lines[start:end]), source)
        else:
            continue
        tables += found
        lines[start:end] = [TABLE_MARK * len(found)] + [""] * (end - start - 1)
    return lines, tables


def _end_of_html_table(lines: Sequence[str], start: int) -> int:
    """The index after the next line that closes a table, or `start` if no line does."""
    for index in range(start, len(lines)):
        if "</table" in lines[index]:
            return index + 1
    return start


def dropped_lines(text: str, sheets: Sequence[Worksheet]) -> Iterator[tuple[int, str]]:
    """The lines of a text that may have been meant for a table, but are in none of these sheets.

    They are those that start with a roll, and the first words below the last row of a list.
    """
    kept = _words_in(sheets)
    rows = {row.number for sheet in sheets for row in sheet.lines[1:]}
    last_rows = {sheet.lines[-1].number for sheet in sheets if sheet.form == "list"}
    is_below_list = False
    for number, typed in enumerate(without_obsidian_marks(text).split("\n"), start=1):
        line = without_marks(typed)
        if number in rows or is_heading(line):
            is_below_list = number in last_rows
        elif " ".join(words(line)) not in kept and not is_block_id(line.strip()):
            if _item(line) or (is_below_list and not _die_line(line)):
                yield number, line.strip()
            is_below_list = False


def lines_beside(outline: Outline, sheets: Sequence[Worksheet]) -> Iterator[UnreadLine]:
    """The lines that stand under the same heading as one of these sheets, but are in no row."""
    ruled = iter(outline.tables)
    read_rows = [sheet.lines for sheet in sheets]
    lists = [sheet for sheet in sheets if sheet.form == "list"]
    list_rows = {row.number for sheet in lists for row in sheet.lines[1:]}
    list_ends = {sheet.lines[-1].number for sheet in lists}
    kept = _words_in(sheets)
    for section in _sections(outline.lines):
        unread = []
        has_sheet = False
        is_after_sheet = False
        for number, line in section:
            if TABLE_MARK in line:
                tables = [next(ruled) for _ in range(line.count(TABLE_MARK))]
                is_after_sheet = any(table in read_rows for table in tables)
            elif number in list_rows:
                is_after_sheet = number in list_ends
            elif _has_words(line) and " ".join(words(line)) not in kept:
                is_note = is_after_sheet and not _die_line(line)
                unread.append(UnreadLine(number, line.strip(), is_below=has_sheet, is_note=is_note))
                is_after_sheet = False
            has_sheet = has_sheet or is_after_sheet
        if has_sheet:
            yield from unread


def _sections(lines: Sequence[str]) -> list[list[tuple[int, str]]]:
    """The lines between one heading and the next, each with its number."""
    sections: list[list[tuple[int, str]]] = [[]]
    for number, line in enumerate(lines, start=1):
        if is_heading(line):
            sections.append([])
        else:
            sections[-1].append((number, line))
    return sections


def _words_in(sheets: Sequence[Worksheet]) -> str:
    """The words of the sheets' cells and names, in one text that can be searched."""
    cells = [str(cell) for sheet in sheets for row in sheet.lines for cell in row.cells]
    names = [sheet.name for sheet in sheets]
    return " ".join(words(" ".join([*cells, *names])))


def _ruled_rows(table: RuledTable, lines: Sequence[str]) -> Iterator[SheetRow]:
    """The filled rows of a Markdown table. `lines` are those of the whole note, as typed."""
    for index, cells in table.rows.items():
        # The parser drops whatever lies past the header's last column.
        spills = typed_cell_count(lines[index]) > len(cells)
        if cells == [""] and index == table.lines.start:
            yield SheetRow(index + 1, ["Text"])  # or the first result would pass for the heading
        elif any(cells) and not is_block_id("".join(cells)):
            yield SheetRow(index + 1, [*cells], _SPILL if spills else None)


def _with_lone_rolls_joined(lines: list[str]) -> list[str]:
    """Move the text below a roll that has a line to itself up beside that roll."""
    matches = map(_LONE_ROLL.fullmatch, lines)
    lone = {index: found for index, found in enumerate(matches) if found}
    rolls = [found["roll"] for found in lone.values()]
    has_range = not all(map(str.isdigit, rolls))
    is_counting = [roll.lstrip("0") for roll in rolls[:3]] == ["1", "2", "3"]
    if not (has_range or is_counting):  # they may be page numbers
        return lines
    for index, found in reversed(lone.items()):
        next_two = range(index + 1, min(index + 3, len(lines)))
        below = next((near for near in next_two if lines[near].strip()), None)
        if below and below not in lone and lines[below][0] not in ("#", TABLE_MARK):
            lines[index] = f"{found['roll']}: {lines[below].strip()}"
            lines[below] = _JOINED
    return lines


def _with_items_numbered(lines: list[str]) -> list[str]:
    """Number the items of a list that is typed '1.' throughout, or has a bullet for each roll."""
    unindented = [index for index, line in enumerate(lines) if line and not line[0].isspace()]
    above = ""
    for mark, group in groupby(unindented, key=lambda index: _mark_without_roll(lines[index])):
        items = list(group)
        has_bullet_for_each_roll = mark and fitting_die(_die_line(above), [Span(1, len(items))])
        if mark == "1." or has_bullet_for_each_roll:
            for number, index in enumerate(items, start=1):
                lines[index] = f"{number}.{lines[index].removeprefix(mark)}"
        above = lines[items[-1]]
    return lines


def _mark_without_roll(line: str) -> str:
    """The bullet of a list item that has no roll of its own, as in '- 3 wolves'.

    A Markdown list may repeat '1.' as its bullet. Any other line, such as '- 1-3: Rain', gives ''.
    """
    mark = line.partition(" ")[0]
    item = _item(line)
    is_bullet = mark in tuple(BULLETS) and not (item and item.looks_like_row)
    return mark if is_bullet or mark == "1." else ""


def sheets_in(outline: Outline, source: str) -> list[Worksheet]:
    """The lists and the ruled tables of a text, each named by what stands above it."""
    lines = _with_items_numbered(list(outline.lines))
    sheets: list[Worksheet] = []
    ruled = iter(outline.tables)
    current: _List | None = None
    above: list[str] = []  # the lines since the last row or table
    for number, line in enumerate(lines, start=1):
        if line == _JOINED:
            continue
        item = _item(line)
        near = above[-_NEAR:]
        if item and current and current.takes(item, near):
            current.continue_last(above, is_end=False)
            current.add(number, item)
            above = []
        elif TABLE_MARK in line or (
            item and _starts_list(item, near, lines[number : number + _NEAR], current)
        ):
            title = _title(above)
            if current:
                sheets += current.finished(title.before)
            for _ in range(line.count(TABLE_MARK)):
                sheets.append(Worksheet(title.name, next(ruled), "table"))
            current = None
            if item:
                current = _List(title, item, item)
                current.add(number, item)
            above = []
        else:
            above.append(line)
    if current:
        sheets += current.finished(above)
    check_extent(source, max((len(sheet.lines) - 1 for sheet in sheets), default=0), 0)
    return sheets


@dataclass
class _List:
    """Lines that start with rolls, while they are being gathered."""

    title: _Title
    first: _Item
    last: _Item
    rows: Rows = field(default_factory=list)
    has_paragraphs: bool = False  # some row's text goes on after a blank line

    def takes(self, item: _Item, between: Sequence[str]) -> bool:
        """Whether a line is the list's next row, and no wrapped text such as '10 feet away.'"""
        if self.is_within_row(item):
            return False
        if len(self.rows) == 1 and not self.first.mark and _title(between).die_line:
            return False  # '2 ogres', above a table's die, was no row
        is_alike = item.mark == self.first.mark
        is_ten_as_zero = self.last.high == 9 and item.roll == "0"  # as a d10 shows it
        if item.low == self.last.high + 1 or is_ten_as_zero:
            return is_alike or item.looks_like_row
        if any(map(is_heading, between)):
            return False
        if self._falls_to(item):
            return is_alike or item.looks_like_row
        # A row out of order is taken too, so that the slip is reported.
        return is_alike and item.low > self.first.low and item.looks_like_row

    def _falls_to(self, item: _Item) -> bool:
        """Whether the list runs from high rolls to low ones, and the line's roll is lower still."""
        if len(self.rows) == 1:
            return item.high == self.last.low - 1
        return item.low < self.last.low < self.first.low

    def is_within_row(self, item: _Item) -> bool:
        """Whether a line is indented, and so belongs to a list within one of the rows."""
        return item.indent > self.first.indent + 1

    def add(self, number: int, item: _Item) -> None:
        self.rows.append(SheetRow(number, [item.roll, item.text]))
        self.last = item

    def continue_last(self, lines: Sequence[str], *, is_end: bool) -> None:
        """Add the lines below the last row to its text.

        Wrapped text always goes on with its row. So does a paragraph, unless the list ends above
        it.
        """
        text = str(self.rows[-1].cells[1])
        is_after_blank = False
        for line in lines:
            if is_heading(line):
                break
            if not _has_words(line):
                is_after_blank = True
                continue
            starts_paragraph = is_after_blank and not line[0].isspace()
            if starts_paragraph:
                if is_end and not self.has_paragraphs:
                    break
                self.has_paragraphs = True
            gap = "\n" if is_after_blank or _LIST_MARK.match(line) else " "
            text += gap + line.strip()
            is_after_blank = False
        self.rows[-1].cells[1] = text

    def finished(self, below: Sequence[str]) -> list[Worksheet]:
        """The list as one sheet, or no sheet if it is no table after all."""
        self.continue_last(below, is_end=True)
        rows = _with_one_roll_each(self.rows)
        spans = [range_in(row.cells[0]) or Span(0, 0) for row in rows]
        die = self._die(spans)
        has_range = any(span.low != span.high for span in spans)
        is_in_order = {span.low for span in spans} == set(range(1, len(spans) + 1))
        is_counting = is_in_order and len(spans) >= _FEWEST_BARE_NUMBERS
        if len(rows) < 2 or not (die or self.first.mark or has_range or is_counting):
            return []
        header: list[Cell] = [die or "Roll", "Text"]
        lines = [SheetRow(self.rows[0].number - 1, header), *rows]
        return [Worksheet(self.title.name, lines, "list")]

    def _die(self, spans: Sequence[Span]) -> str:
        """The die named above the list, if it starts its line or gives just the list's rolls."""
        named = DIE.search(self.title.die_line)
        if named and (named.start() == 0 or fitting_die(self.title.die_line, spans)):
            return named[0]
        return ""


def _with_one_roll_each(rows: Rows) -> Rows:
    """A row for each roll, where a list copied from two columns has two rolls on most lines."""
    split_rows = []
    folded_count = 0
    for row in rows:
        roll, text = row.cells
        cells = [roll, *_FURTHER_ITEM.split(str(text))]  # a roll and its text, by turns
        if len(cells) > 2:
            folded_count += 1
        for start in range(0, len(cells), 2):
            split_rows.append(row._replace(cells=cells[start : start + 2]))
    return split_rows if folded_count > len(rows) / 2 else rows


def _item(line: str) -> _Item | None:
    """The parts of a line that starts with a roll. None for any other line."""
    found = _ITEM.fullmatch(line.rstrip())
    if not found:
        return None
    roll = _without_spare_sign(found["roll"])
    span = range_in(roll)
    if not span:
        return None
    low = span.low or 0
    high = limits.SIDES if span.high is None else span.high
    return _Item(len(found["indent"]), roll, found["mark"] or "", found["text"], low, high)


def _without_spare_sign(roll: str) -> str:
    """A roll without a sign that stands before a whole range, as in '≥18-20'."""
    ends = re.findall(r"\d+", roll)
    return "-".join(ends) if len(ends) == 2 and not range_in(roll) else roll


def _starts_list(
    item: _Item, above: Sequence[str], below: Sequence[str], current: _List | None
) -> bool:
    """Whether a line is the first row of a new list.

    Under a die, any roll may be the first. Elsewhere it is 1, the 2 or 3 of several dice, or the
    top of a list that falls.
    """
    has_die = bool(_title(above).die_line)
    if not current or any(map(is_heading, above)):
        return has_die or item.low <= _HIGHEST_FIRST_ROLL or _starts_falling(item, below)
    if current.is_within_row(item):
        return False
    lacks_mark = current.first.mark and not item.mark
    is_set_off = bool(above) and not above[-1].strip()
    starts_afresh = item.low <= 1 and not lacks_mark and (item.looks_like_row or is_set_off)
    return has_die or starts_afresh or _starts_falling(item, below)


def _starts_falling(item: _Item, below: Sequence[str]) -> bool:
    """Whether the next line with a roll takes up just below this line's roll."""
    following = next(filter(None, map(_item, below)), None)
    if not following or not (item.looks_like_row and following.looks_like_row):
        return False
    return following.high == item.low - 1


def _title(above: Sequence[str]) -> _Title:
    """The name and the die that stand above a table.

    The name is the nearest heading or, failing that, a short line just above the table or its die.
    """
    worded = [index for index, line in enumerate(above) if _has_words(line)]
    headings = [index for index in worded if is_heading(above[index])]
    die_lines: dict[int, str] = {}
    for index in headings[-1:] + worded[-1:]:  # the nearest heading and the nearest line
        if die_line := _die_line(above[index]):
            die_lines[index] = die_line
    nearest = worded[-1 - len(die_lines) :]
    titles = [index for index in nearest if _is_title(above[index])]
    titles_without_die = [index for index in titles if index not in die_lines]
    candidates = headings or titles_without_die or titles
    used = list(die_lines)
    name = ""
    if candidates:
        name = without_heading_marks(above[candidates[-1]])
        used.append(candidates[-1])
    first_die_line = next(iter(die_lines.values()), "")
    return _Title(name, first_die_line, above[: min(used, default=len(above))])


def _has_words(line: str) -> bool:
    return bool(re.search(r"\w", line)) and not is_block_id(line.strip())


def _die_line(line: str) -> str:
    """The line, if it may name a die: 'd4 Slip', 'Slips (2d6)' or 'Each night, roll a d20:'."""
    line = without_heading_marks(line)
    found = DIE.search(line)
    if not found:
        return ""
    before = line[: found.start()]
    is_title = _is_title(line.removesuffix("...")) and not re.search(r"[\d,]", before)
    return line if is_title or _ROLL_IT.search(before) else ""


def _is_title(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and not line.rstrip().endswith((".", ",", "!", "`"))
