"""A user's file: what kind it is, decided once, and its text or its sheets, read once."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from critprint import limits
from critprint.errors import CritprintError, Problem
from critprint.readers.files import check_size, read_text
from critprint.readers.grid.columns import stacked
from critprint.readers.grid.records import Records, no_header, records_in
from critprint.readers.grid.text_sheets import has_header, split_text
from critprint.readers.grid.worksheet import Worksheet
from critprint.readers.layouts import (
    DECK,
    LAYOUTS,
    PARTY,
    ROLL_TABLE,
    TABLE_HEADERS,
    UNHEADED,
    WEIGHTED,
    has_rolls,
    has_whole_header,
    layout_of,
    starts_repeated_columns,
)
from critprint.readers.markup import (
    html_body_text,
    html_to_text,
    looks_like_markdown,
    without_book_marks,
)
from critprint.readers.names import words
from critprint.readers.patterns import pattern
from critprint.readers.tables_in_sheets import FoundTable, tables_among

if TYPE_CHECKING:
    from critprint.readers.tables_in_text import Outline

Kind = Literal["portfolio", "party", "tables", "notes"]

_HERO_LAB = (".por", ".xml")
_WEB_PAGES = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown")
_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_FOUNDRY = (".json", ".db")
# The suffixes of the files that may hold decks or roll tables.
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", *_WORKBOOKS, *_MARKDOWN, *_WEB_PAGES, *_FOUNDRY)

_JSON = re.compile(r'\A\s*[\[{]|"results"')  # a table or a stat block may be misnamed .json
_STARTS_WITH_ROLL = pattern(r"^[^\w\n]{0,9}\d{1,4}\b", re.MULTILINE)
# The start of a bracket such as '(1d8+3)', but not of a duration such as '(1d4 rounds)'.
_DAMAGE = r"\((?:\d*d)?\d++(?!d| ?(?:round|minute|hour|day))"
# A line that only a stat block has: 'Melee bite +5 (1d6)', 'AC 15' or 'statblock: true'.
_STAT_BLOCK = pattern(
    rf"^[^\w|\n]{{0,9}}(?:melee|ranged|attacks?)\b[^\t\n]{{0,200}}?[+–−-]\d[^\t\n]{{0,40}}{_DAMAGE}"
    r"|^[^\w|\n]{0,9}(?:ac|hp|armou?r class|hit points)[*_: ]{1,6}\d|^```statblock|^statblock:"
    r"|^(?:melee|ranged) [^\t\n:,;]{0,60}\+\d"  # its damage may have wrapped to the next line
    # In a list or a cell: '| Melee | bite +5 (1d6) |'.
    rf"|\b(?:melee|ranged)[^\w\t,;]{{1,12}}[^\t,;|\n]{{1,80}}[+–−-]\d+ {_DAMAGE}",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass
class Source:
    """A file that a user named. Nothing is read until it is asked for."""

    path: Path
    encoding: str | None  # None if it is to be detected

    @cached_property
    def kind(self) -> Kind:
        """What the file holds: a Hero Lab portfolio, a party, decks or roll tables, or notes.

        Notes are any other text: stat blocks, a fight, or mere prose. A spreadsheet or JSON that is
        none of these is refused.
        """
        if self.suffix in _HERO_LAB:
            return "portfolio"
        if self.is_json:
            if '"results"' not in self.text:
                raise self._other_json_error()
            return "tables"
        if self._has_stat_block and not self._csv_sheets:
            return "notes"
        parties = [sheet for sheet in self._stacked_sheets if layout_of(sheet) is PARTY]
        if any(has_whole_header(sheet, PARTY) for sheet in parties):
            return "party"
        if parties and not any(table.is_sure for table in self.tables):
            # The party's reader says what a header lacks. A note's weapons need no names.
            has_names = any("name" in PARTY.names(sheet.lines[0].cells) for sheet in parties)
            return "party" if has_names or parties[0].form != "table" else "notes"
        if self.tables:
            return "tables"
        if self.is_spreadsheet:
            hint = f"{PARTY.hint}\n  {TABLE_HEADERS}"
            raise no_header(self.sheets, self.path.name, "party, a deck or a roll table", hint)
        return "notes"

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def is_spreadsheet(self) -> bool:
        return self.suffix in (".csv", ".tsv", *_WORKBOOKS)

    @property
    def is_web_page(self) -> bool:
        return self.suffix in _WEB_PAGES

    @property
    def is_markdown(self) -> bool:
        """Whether the file is Markdown, by its name, or by a link or a block of code."""
        has_links_or_code = looks_like_markdown(self.text)
        return self.suffix in _MARKDOWN or (has_links_or_code and not self.is_web_page)

    @property
    def is_json(self) -> bool:
        """Whether the file is named .json or .db, and its text looks like JSON too."""
        return self.suffix in _FOUNDRY and bool(_JSON.search(self.text))

    @cached_property
    def text(self) -> str:
        return read_text(self.path, self.encoding)

    @cached_property
    def prose(self) -> str:
        """The text without raised marks such as <sup>UE</sup>. Of a web page, just its words."""
        text = without_book_marks(self.text)
        return html_to_text(text, self.path.name) if self.is_web_page else text

    @cached_property
    def tables(self) -> list[FoundTable]:
        """The decks and roll tables in the file's sheets, of which Foundry's JSON has none.

        Among stat blocks, a list or a table counts only if its header says what it is.
        """
        tables = tables_among(self.sheets)
        return [table for table in tables if table.is_sure] if self._has_stat_block else tables

    def party(self) -> Records:
        """The rows of the file's table of creatures."""
        return records_in(self._stacked_sheets, PARTY, self.path.name)

    def wrong_kind(self, wanted: str, hint: str = "") -> CritprintError:
        """The error for a job that wants something else, such as a 'deck', than the file holds.

        If the file looks like an unreadable roll table, the error says that, with a hint of its
        own.
        """
        if self.kind == "notes" and not self._has_stat_block and self._has_numbered_lines:
            what = "looks like a roll table, but its rows could not be read"
            hint = "Put its die above it, such as d20, and start each row with its roll: 1-5 Rain."
        elif self.kind == "notes" and (wanted == "stat block" or not self._has_stat_block):
            what = f"has no {wanted} in it"
        else:
            article = "" if wanted.endswith("s") else "a "
            what = f"looks like {self._contents_in_words()}, not {article}{wanted}"
        return CritprintError(Problem(self.path.name, what, hint))

    def _contents_in_words(self) -> str:
        """What the file holds, in a message's words: 'a deck' or 'stat blocks'."""
        if self.kind == "tables":
            layout = ROLL_TABLE if self.is_json else self.tables[0].layout
            return f"a {layout.noun}"
        return "stat blocks" if self.kind == "notes" else "a party"

    @cached_property
    def sheets(self) -> list[Worksheet]:
        """The file's grids of cells: a workbook's sheets, a CSV, or the tables of a text."""
        if self.suffix in _HERO_LAB or self.is_json:
            return []
        if self.suffix in _WORKBOOKS:
            from critprint.readers.grid.workbook import read_workbook  # late: text needs none of it

            return read_workbook(self.path)
        if self.is_spreadsheet:
            return [split_text(self.text, self.path.name, *LAYOUTS, WEIGHTED, UNHEADED)]
        return self._sheets_in_text()

    def _sheets_in_text(self) -> list[Worksheet]:
        """The tables and lists of a text, or the whole text as one sheet if it is like a CSV."""
        is_like_csv = any(map(_is_usable_table, self._csv_sheets))
        if is_like_csv and self.suffix not in _MARKDOWN:
            return self._csv_sheets
        from critprint.readers.tables_in_text import sheets_in  # late, as a CSV needs none of it

        lists_and_tables = sheets_in(self.outline, self.path.name)
        if is_like_csv and all(sheet.form == "list" for sheet in lists_and_tables):
            return self._csv_sheets
        return lists_and_tables or self._csv_sheets  # whose reader will say what is wrong with it

    @cached_property
    def outline(self) -> "Outline":
        """The lines and the ruled tables of a text or a web page."""
        from critprint.readers.tables_in_text import note_outline, page_outline  # late, as above

        check_size(len(self.text), limits.TEXT_BYTES, self.path.name)
        read = page_outline if self.is_web_page else note_outline
        return read(self.text, self.path.name)

    def is_in_body(self, line: str) -> bool:
        """Whether a line of a web page is of its content, and not only in a menu or a heading."""
        return tuple(words(line)) in self._body_lines

    @cached_property
    def _body_lines(self) -> set[tuple[str, ...]]:
        body = html_body_text(without_book_marks(self.text), self.path.name)
        return {tuple(words(line)) for line in body.splitlines()}

    @cached_property
    def _stacked_sheets(self) -> list[Worksheet]:
        """The sheets, with any columns that repeat to the right moved below the first."""
        return [stacked(sheet, starts_repeated_columns) for sheet in self.sheets]

    @cached_property
    def _has_stat_block(self) -> bool:
        """Whether a text has a line that only a stat block has, such as 'AC 15'."""
        if self.is_spreadsheet or self.suffix in _HERO_LAB:
            return False
        return bool(_STAT_BLOCK.search(self.prose))

    @property
    def _has_numbered_lines(self) -> bool:
        """Whether several lines start with numbers, as the rows of a table do."""
        return len(_STARTS_WITH_ROLL.findall(self.prose)) > 1

    @cached_property
    def _csv_sheets(self) -> list[Worksheet]:
        """The text as a list of one sheet if it is a CSV or a TSV by another name, or else [].

        Excel saves "Unicode Text" as .txt, so only a header tells a sheet from prose.
        """
        if self.is_spreadsheet or self.suffix in (*_HERO_LAB, *_WEB_PAGES):
            return []
        layouts = (DECK, PARTY) if self._has_stat_block else (*LAYOUTS, WEIGHTED)
        if not has_header(self.text, *layouts):
            return []
        return [split_text(self.text, self.path.name, *layouts)]

    def _other_json_error(self) -> CritprintError:
        """The error for JSON that is no roll table."""
        if '"items"' in self.text and re.search(r'"(?:npc|character)"', self.text):
            what = "is a Foundry actor, which stores no finished attack bonuses or AC"
            hint = "Paste the creature's stat block into a .txt file."
        else:
            what = "is JSON, but no Foundry roll table"
            hint = "In Foundry, right-click a roll table and choose Export Data."
        return CritprintError(Problem(self.path.name, what, hint))


def _is_usable_table(sheet: Worksheet) -> bool:
    """Whether a sheet has a party's or a deck's whole header, or a roll table's and some rolls."""
    sheet = stacked(sheet, starts_repeated_columns)
    layout = layout_of(sheet)
    if layout is ROLL_TABLE:
        return has_rolls(sheet)
    return layout is not None and has_whole_header(sheet, layout)
