"""The tables and numbered lists of a web page, a Markdown note or plain text, as sheets.

Each becomes lines of text, in which a TABLE_MARK holds the place of every ruled table. One pass
over those lines then finds the lists, and names every table by what stands above it.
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
_ROLL_LINE = re.compile(
    rf"(?P<indent>\s*)(?:[{BULLETS}] +)?"
    r"(?P<roll>[<>≤≥]?\d{1,4}(?: ?(?:[-–—]|to) ?\d{1,4}|\+| or (?:less|more|lower|higher))?%?)"
    r"(?:(?P<punctuation> ?(?:\.\)|[.):])| [-–—=|]|[-–—](?= |[A-Z]))"
    r"(?:\s+|(?=[^\W\d]))|\s+)"
    r"(?P<text>\S.*)"
)
# A line that is only a roll: '1-5' or '- 6.'.
_LONE_ROLL = re.compile(
    rf"\s*(?:[{BULLETS}] +)?"
    r"(?P<roll>\d{1,4}(?: ?(?:[-–—]|to) ?\d{1,4}|\+)?%?)[.):]?\s*"
)
# A second roll further along a line, after a tab or two spaces: '1. Rain    11. Fog'.
_FURTHER_ROLL = re.compile(r"(?:\t| {2})\s*(\d{1,3}(?:[-–]\d{1,3})?)[.):]?\s+")
_ENDS_IN_ROLL_A = re.compile(r"\broll (?:an? )?$", re.IGNORECASE)  # the words before a die
_LIST_MARK = re.compile(rf"\s*(?:[{BULLETS}]|\d+[.)]) ")  # '- ' or '2. '
_JOINED_TO_ROLL_ABOVE = "\n"  # holds a moved line's place, so that the others keep their numbers
_LONGEST_TITLE = 60
_NEARBY_LINES = 40  # lines above a list that are searched for its die
_FEWEST_BARE_NUMBERS = 4  # fewer in a row may be counts, as in '1 ogre' and '2 goblins'
_HIGHEST_FIRST_ROLL = 3  # of a list that names no die, as on 3d6


class _RollLine(NamedTuple):
    """A line that starts with a roll, and so may be a row of a list."""

    indent: int
    roll: str  # such as '7', '20-16' or '19+'
    punctuation: str  # between the roll and the text, such as '.' or ':'. Empty for a mere space
    text: str
    low: int  # 0 for '4 or less'
    high: int  # the most sides that a die may have, for '19+'

    @property
    def looks_like_row(self) -> bool:
        """Whether punctuation follows the roll, or the text starts with no small letter.

        '10. rain' and '10 Rain' look like rows, and wrapped text such as '10 feet away.' does not.
        """
        return bool(self.punctuation) or not self.text[0].islower()


class _Caption(NamedTuple):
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
        """Whether the line starts with a roll.

        Above the table, a bare number does not count, as in '9 HP, claws'.
        """
        item = _parse_roll_line(self.text)
        if not item:
            return False
        return self.is_below or bool(item.punctuation) or item.low != item.high

    @property
    def is_ruled_row(self) -> bool:
        """Whether the line is like '| 5 | Fog |', which a blank line has cut off from its table."""
        return self.text.startswith("|")


def page_outline(html: str, file_name: str) -> Outline:
    """A web page's tables, and its other lines as a person would type them."""
    text, tables = html_outline(html, file_name)
    return Outline(text.split("\n"), tables)


def note_outline(text: str, file_name: str) -> Outline:
    """The tables of Markdown or plain text, and its other lines without emphasis or links.

    Each line keeps its number. Lists are not given to the Markdown parser, which knows no item
    '2-3.'.
    """
    lines, tables = _take_tables(without_obsidian_marks(text), file_name)
    return Outline(_with_lone_rolls_joined([without_marks(line) for line in lines]), tables)


def _take_tables(text: str, file_name: str) -> tuple[list[str], list[Rows]]:
    """A note's lines without its Markdown and HTML tables, and the rows of those tables.

    A TABLE_MARK and blank lines take each table's place, so the other lines keep their numbers.
    """
    lines = text.split("\n")
    tables: list[Rows] = []
    if "|" not in text and "<table" not in text:  # which spares it the parser
        return lines, tables
    for part in markdown_parts(text, file_name):
        start, end = part.lines.start, part.lines.stop
        typed = "\n".join(lines[start:end])
        if isinstance(part, RuledTable):
            part_tables = [list(_ruled_rows(part, lines))]
        elif part.language == "html" and "<table" in typed:
            if "</table" not in typed:  # to Markdown, a blank line has ended it
                end = _end_of_html_table(lines, end)
            _, part_tables = html_outline("\n".join(lines[start:end]), file_name)
        else:
            continue
        tables += part_tables
        lines[start:end] = [TABLE_MARK * len(part_tables)] + [""] * (end - start - 1)
    return lines, tables


def _end_of_html_table(lines: Sequence[str], start: int) -> int:
    """The index after the next line that closes a table, or `start` if no line does."""
    for index in range(start, len(lines)):
        if "</table" in lines[index]:
            return index + 1
    return start


def dropped_lines(text: str, sheets: Sequence[Worksheet]) -> Iterator[tuple[int, str]]:
    """The number and text of each line that seems meant for a table, but is in no sheet.

    They are those that start with a roll, and the first words below the last row of a list.
    """
    words_read = _words_in(sheets)
    row_numbers = {row.number for sheet in sheets for row in sheet.lines[1:]}
    last_row_numbers = {sheet.lines[-1].number for sheet in sheets if sheet.form == "list"}
    is_below_list = False
    for number, typed in enumerate(without_obsidian_marks(text).split("\n"), start=1):
        line = without_marks(typed)
        if number in row_numbers or is_heading(line):
            is_below_list = number in last_row_numbers
        elif " ".join(words(line)) not in words_read and not is_block_id(line.strip()):
            if _parse_roll_line(line) or (is_below_list and not _line_naming_die(line)):
                yield number, line.strip()
            is_below_list = False


def lines_beside(outline: Outline, sheets: Sequence[Worksheet]) -> Iterator[UnreadLine]:
    """The lines that stand under the same heading as one of these sheets, but are in no row."""
    ruled_tables = iter(outline.tables)
    read_rows = [sheet.lines for sheet in sheets]
    lists = [sheet for sheet in sheets if sheet.form == "list"]
    list_rows = {row.number for sheet in lists for row in sheet.lines[1:]}
    list_ends = {sheet.lines[-1].number for sheet in lists}
    words_read = _words_in(sheets)
    for section in _sections(outline.lines):
        unread = []
        has_sheet = False
        is_after_sheet = False
        for number, line in section:
            if TABLE_MARK in line:
                tables = [next(ruled_tables) for _ in range(line.count(TABLE_MARK))]
                is_after_sheet = any(table in read_rows for table in tables)
            elif number in list_rows:
                is_after_sheet = number in list_ends
            elif _has_words(line) and " ".join(words(line)) not in words_read:
                is_note = is_after_sheet and not _line_naming_die(line)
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
    """The filled rows of a Markdown table. `lines` are those of the whole note, as typed.

    A row with more cells than the header carries a flaw. A lone, empty heading becomes Text.
    """
    for index, cells in table.rows.items():
        # The parser drops whatever lies past the header's last column.
        spills = typed_cell_count(lines[index]) > len(cells)
        if cells == [""] and index == table.lines.start:
            yield SheetRow(index + 1, ["Text"])  # or the first result would pass for the heading
        elif any(cells) and not is_block_id("".join(cells)):
            yield SheetRow(index + 1, [*cells], _SPILL if spills else None)


def _with_lone_rolls_joined(lines: list[str]) -> list[str]:
    """Join a line that is only a roll to the text below it: '1-5' and 'Rain' give '1-5: Rain'.

    The list is changed in place and keeps its length. Nothing is joined unless some such roll is a
    range, or they start with 1, 2 and 3.
    """
    matches = map(_LONE_ROLL.fullmatch, lines)
    lone_rolls = {index: match for index, match in enumerate(matches) if match}
    rolls = [match["roll"] for match in lone_rolls.values()]
    has_range = not all(map(str.isdigit, rolls))
    is_counting = [roll.lstrip("0") for roll in rolls[:3]] == ["1", "2", "3"]
    if not (has_range or is_counting):  # they may be page numbers
        return lines
    for index, match in reversed(lone_rolls.items()):
        next_two = range(index + 1, min(index + 3, len(lines)))
        below = next((near for near in next_two if lines[near].strip()), None)
        if below and below not in lone_rolls and lines[below][0] not in ("#", TABLE_MARK):
            lines[index] = f"{match['roll']}: {lines[below].strip()}"
            lines[below] = _JOINED_TO_ROLL_ABOVE
    return lines


def _with_items_numbered(lines: list[str]) -> list[str]:
    """Number, in place, the items of a list that is typed '1.' throughout.

    A list with bullets is numbered too if the die above it has a side for each item, as four under
    'd4' do.
    """
    unindented = [index for index, line in enumerate(lines) if line and not line[0].isspace()]
    line_above = ""
    for bullet, group in groupby(unindented, key=lambda index: _bullet_without_roll(lines[index])):
        items = list(group)
        die_line = _line_naming_die(line_above) if bullet else ""
        has_bullet_for_each_roll = bullet and fitting_die(die_line, [Span(1, len(items))])
        if bullet == "1." or has_bullet_for_each_roll:
            for number, index in enumerate(items, start=1):
                lines[index] = f"{number}.{lines[index].removeprefix(bullet)}"
        line_above = lines[items[-1]]
    return lines


def _bullet_without_roll(line: str) -> str:
    """The bullet of a list item that has no roll of its own, as in '- 3 wolves'.

    A Markdown list may repeat '1.' as its bullet. Any other line, such as '- 1-3: Rain', gives ''.
    """
    first_word = line.partition(" ")[0]
    item = _parse_roll_line(line)
    is_bullet = first_word in tuple(BULLETS) and not (item and item.looks_like_row)
    return first_word if is_bullet or first_word == "1." else ""


def sheets_in(outline: Outline, file_name: str) -> list[Worksheet]:
    """A sheet for each list of rolls and each ruled table, named by what stands above it.

    A list of one row, or a few bare numbers with no die, is no roll table and gives no sheet.
    """
    lines = _with_items_numbered(list(outline.lines))
    sheets: list[Worksheet] = []
    ruled_tables = iter(outline.tables)
    open_list: _RollList | None = None
    lines_above: list[str] = []  # the lines since the last row or table
    for number, line in enumerate(lines, start=1):
        if line == _JOINED_TO_ROLL_ABOVE:  # `note_outline` leaves these, to keep the line numbers
            continue
        item = _parse_roll_line(line)
        nearest_above = lines_above[-_NEARBY_LINES:]
        if item and open_list and open_list.is_next_row(item, nearest_above):
            open_list.extend_last_row(lines_above, is_end_of_list=False)
            open_list.add(number, item)
            lines_above = []
        elif TABLE_MARK in line or (
            item
            and _starts_list(item, nearest_above, lines[number : number + _NEARBY_LINES], open_list)
        ):
            caption = _caption_in(lines_above)
            if open_list:
                sheets += open_list.sheet_if_roll_table(caption.before)
            for _ in range(line.count(TABLE_MARK)):
                sheets.append(Worksheet(caption.name, next(ruled_tables), "table"))
            open_list = None
            if item:
                open_list = _RollList(caption, first=item, last=item)
                open_list.add(number, item)
            lines_above = []
        else:
            lines_above.append(line)
    if open_list:
        sheets += open_list.sheet_if_roll_table(lines_above)
    check_extent(file_name, max((len(sheet.lines) - 1 for sheet in sheets), default=0), 0)
    return sheets


@dataclass
class _RollList:
    """Lines that start with rolls, while they are being gathered."""

    caption: _Caption
    first: _RollLine
    last: _RollLine
    rows: Rows = field(default_factory=list)
    has_paragraphs: bool = False  # some row's text goes on after a blank line

    def is_next_row(self, item: _RollLine, lines_between: Sequence[str]) -> bool:
        """Whether a line is the list's next row, and no wrapped text such as '10 feet away.'

        `lines_between` stand between the list's last row and this line.
        """
        if self.is_within_row(item):
            return False
        has_one_bare_row = len(self.rows) == 1 and not self.first.punctuation
        if has_one_bare_row and _caption_in(lines_between).die_line:
            return False  # '2 ogres', above a table's die, was no row
        is_punctuated_alike = item.punctuation == self.first.punctuation
        is_ten_as_zero = self.last.high == 9 and item.roll == "0"  # as a d10 shows it
        if item.low == self.last.high + 1 or is_ten_as_zero:
            return is_punctuated_alike or item.looks_like_row
        if any(map(is_heading, lines_between)):
            return False
        if self._counts_down_to(item):
            return is_punctuated_alike or item.looks_like_row
        # A row out of order is taken too, so that the slip is reported.
        return is_punctuated_alike and item.low > self.first.low and item.looks_like_row

    def _counts_down_to(self, item: _RollLine) -> bool:
        """Whether the list runs from high rolls to low ones, and the line's roll is lower still."""
        if len(self.rows) == 1:
            return item.high == self.last.low - 1
        return item.low < self.last.low < self.first.low

    def is_within_row(self, item: _RollLine) -> bool:
        """Whether a line is indented, and so belongs to a list within one of the rows."""
        return item.indent > self.first.indent + 1

    def add(self, line_number: int, item: _RollLine) -> None:
        self.rows.append(SheetRow(line_number, [item.roll, item.text]))
        self.last = item

    def extend_last_row(self, lines: Sequence[str], *, is_end_of_list: bool) -> None:
        """Add the lines below the last row to its text, as far as the next heading.

        Wrapped text always goes on with its row. So does a new paragraph, except at the end of a
        list in which no row has had one.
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
                if is_end_of_list and not self.has_paragraphs:
                    break
                self.has_paragraphs = True
            gap = "\n" if is_after_blank or _LIST_MARK.match(line) else " "
            text += gap + line.strip()
            is_after_blank = False
        self.rows[-1].cells[1] = text

    def sheet_if_roll_table(self, lines_below: Sequence[str]) -> list[Worksheet]:
        """The list as one sheet with a header, or no sheet if it is no roll table after all.

        A table has two rows or more, and a die, punctuation, a range, or enough rolls that count
        from 1. Wrapped text in `lines_below` is added to the last row.
        """
        self.extend_last_row(lines_below, is_end_of_list=True)
        rows = _with_one_roll_each(self.rows)
        spans = [range_in(row.cells[0]) or Span(0, 0) for row in rows]
        die = self._die(spans)
        has_range = any(span.low != span.high for span in spans)
        is_in_order = {span.low for span in spans} == set(range(1, len(spans) + 1))
        is_counting = is_in_order and len(spans) >= _FEWEST_BARE_NUMBERS
        if len(rows) < 2 or not (die or self.first.punctuation or has_range or is_counting):
            return []
        header: list[Cell] = [die or "Roll", "Text"]
        lines = [SheetRow(self.rows[0].number - 1, header), *rows]
        return [Worksheet(self.caption.name, lines, "list")]

    def _die(self, spans: Sequence[Span]) -> str:
        """The die named above the list, if it starts its line or gives just the list's rolls."""
        named = DIE.search(self.caption.die_line)
        if named and (named.start() == 0 or fitting_die(self.caption.die_line, spans)):
            return named[0]
        return ""


def _with_one_roll_each(rows: Rows) -> Rows:
    """The rows of a list that was copied from two columns, split into one for each roll.

    '1. Rain    11. Fog' becomes two rows. Nothing is split unless most rows are like that.
    """
    split_rows = []
    rows_with_several = 0
    for row in rows:
        roll, text = row.cells
        cells = [roll, *_FURTHER_ROLL.split(str(text))]  # a roll and its text, by turns
        if len(cells) > 2:
            rows_with_several += 1
        for start in range(0, len(cells), 2):
            split_rows.append(row._replace(cells=cells[start : start + 2]))
    return split_rows if rows_with_several > len(rows) / 2 else rows


def _parse_roll_line(line: str) -> _RollLine | None:
    """The parts of a line that starts with a roll. None for any other line."""
    match = _ROLL_LINE.fullmatch(line.rstrip())
    if not match:
        return None
    roll = _without_spare_sign(match["roll"])
    span = range_in(roll)
    if not span:
        return None
    low = span.low or 0
    high = limits.SIDES if span.high is None else span.high
    return _RollLine(
        len(match["indent"]), roll, match["punctuation"] or "", match["text"], low, high
    )


def _without_spare_sign(roll: str) -> str:
    """A roll without a sign that stands before a whole range: '≥18-20' becomes '18-20'."""
    ends = re.findall(r"\d+", roll)
    return "-".join(ends) if len(ends) == 2 and not range_in(roll) else roll


def _starts_list(
    item: _RollLine,
    lines_above: Sequence[str],
    lines_below: Sequence[str],
    open_list: _RollList | None,
) -> bool:
    """Whether a line is the first row of a new list. `open_list` is the one being read, if any.

    Under a die, any roll may be the first. Elsewhere it is 1, the 2 or 3 of several dice, or the
    top of a list that counts down.
    """
    has_die = bool(_caption_in(lines_above).die_line)
    if not open_list or any(map(is_heading, lines_above)):
        return has_die or item.low <= _HIGHEST_FIRST_ROLL or _starts_countdown(item, lines_below)
    if open_list.is_within_row(item):
        return False
    lacks_punctuation = open_list.first.punctuation and not item.punctuation
    is_set_off = bool(lines_above) and not lines_above[-1].strip()
    starts_afresh = item.low <= 1 and not lacks_punctuation and (item.looks_like_row or is_set_off)
    return has_die or starts_afresh or _starts_countdown(item, lines_below)


def _starts_countdown(item: _RollLine, lines_below: Sequence[str]) -> bool:
    """Whether the next line with a roll counts down from this one, as '15-19' does from '20'."""
    following = next(filter(None, map(_parse_roll_line, lines_below)), None)
    if not following or not (item.looks_like_row and following.looks_like_row):
        return False
    return following.high == item.low - 1


def _caption_in(lines_above: Sequence[str]) -> _Caption:
    """The name of a table and the line that names its die, from the lines above it.

    The name is the nearest heading or, failing that, a short line just above the table or its die.
    """
    worded = [index for index, line in enumerate(lines_above) if _has_words(line)]
    headings = [index for index in worded if is_heading(lines_above[index])]
    die_lines: dict[int, str] = {}
    for index in headings[-1:] + worded[-1:]:  # the nearest heading and the nearest line
        if die_line := _line_naming_die(lines_above[index]):
            die_lines[index] = die_line
    nearest = worded[-1 - len(die_lines) :]
    titles = [index for index in nearest if _could_be_title(lines_above[index])]
    titles_without_die = [index for index in titles if index not in die_lines]
    candidates = headings or titles_without_die or titles
    used = list(die_lines)
    name = ""
    if candidates:
        name = without_heading_marks(lines_above[candidates[-1]])
        used.append(candidates[-1])
    first_die_line = next(iter(die_lines.values()), "")
    return _Caption(name, first_die_line, lines_above[: min(used, default=len(lines_above))])


def _has_words(line: str) -> bool:
    """Whether a line has a letter or a digit, and is more than an Obsidian id like '^weather'."""
    return bool(re.search(r"\w", line)) and not is_block_id(line.strip())


def _line_naming_die(line: str) -> str:
    """The line without its heading marks if it may name a table's die, and else ''.

    'd4 Slip', 'Slips (2d6)' and 'Each night, roll a d20:' may.
    """
    line = without_heading_marks(line)
    die = DIE.search(line)
    if not die:
        return ""
    before = line[: die.start()]
    is_title = _could_be_title(line.removesuffix("...")) and not re.search(r"[\d,]", before)
    return line if is_title or _ENDS_IN_ROLL_A.search(before) else ""


def _could_be_title(line: str) -> bool:
    """Whether a line is short, and does not end as a sentence or a piece of code does."""
    return len(line) <= _LONGEST_TITLE and not line.rstrip().endswith((".", ",", "!", "`"))
