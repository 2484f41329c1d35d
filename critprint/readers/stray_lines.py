"""Warnings for the foes, rows and notes beside the tables of a text, which alone are read."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile

from critprint.errors import quote, warn_of_many
from critprint.readers.creatures import bestiary
from critprint.readers.grid.worksheet import Worksheet
from critprint.readers.layouts import PARTY, layout_of
from critprint.readers.markup import BULLETS, is_heading_or_table_row
from critprint.readers.names import split_count, split_number, words
from critprint.readers.source import Source

_LONGEST_NAME = 6  # in words, with its count
_MOST_LINES = 200  # looking a name up is slow, and so much prose is no list of foes


def warn_of_stray_lines(source: Source, used_texts: Iterable[str]) -> None:
    """Warn of the lines of a text that were left out when its tables were read.

    They are those that only name a built-in creature, and those that seem to be a table's rows or
    notes. `used_texts` are the names and cells that were read, so a creature among them gets no
    warning.
    """
    if source.is_spreadsheet or source.is_json:
        return
    foes = _stray_foes(source, used_texts)
    hint = "" if source.is_web_page else " If it is a title, start its line with #."
    warn_of_many(
        f"{_where(source, number)}: {quote(line)} names a creature, but is in no row, so it was "
        f"left out.{hint}"
        for number, line in foes.items()
    )
    warn_of_many(
        f"{_where(source, number)}: {quote(line)} is in no row, so it was left out."
        for number, line in _stray_rows(source).items()
        if number not in foes
    )


def _where(source: Source, line_number: int) -> str:
    """'foes.md, line 3', or only the file's name for a web page, which shows no line numbers."""
    return source.path.name if source.is_web_page else f"{source.path.name}, line {line_number}"


def _stray_foes(source: Source, used_texts: Iterable[str]) -> dict[int, str]:
    """The lines that are only a built-in creature's name and count, by their numbers.

    A line whose words are in `used_texts` was read after all, and is not among them.
    """
    used_words = " ".join(words(" ".join(used_texts)))
    padded_words = f" {used_words} "  # so that only whole words are found in it
    lines = source.outline.lines if source.is_web_page else source.text.split("\n")
    unused = []
    for number, line in enumerate(lines, start=1):
        line_words = words(line)
        if not 0 < len(line_words) <= _LONGEST_NAME or is_heading_or_table_row(line):
            continue
        after_roll = " ".join(dropwhile(str.isdecimal, line_words))
        if f" {after_roll} " not in padded_words:
            unused.append((number, line.strip()))
    return {
        number: line
        for number, line in unused[:_MOST_LINES]
        if _names_creature(line) and (not source.is_web_page or source.is_in_body(line))
    }


def _stray_rows(source: Source) -> dict[int, str]:
    """The lines that seem meant for a table or a list but are in none, by their numbers."""
    if source.kind == "party":
        sheets = [sheet for sheet in source.sheets if layout_of(sheet) is PARTY]
    else:
        sheets = [sheet for table in source.tables for sheet in table.origins]
    forms = {sheet.form for sheet in sheets}
    has_typed_list = "list" in forms and not source.is_web_page
    has_table = "table" in forms or source.is_web_page
    if not (has_typed_list or has_table):
        return {}
    from critprint.readers.tables_in_text import dropped_lines  # late, as in Source

    strays = dict(dropped_lines(source.text, sheets)) if has_typed_list else {}
    if has_table:
        strays = _stray_lines_beside(sheets, source) | strays
    return dict(sorted(strays.items()))


def _stray_lines_beside(sheets: Sequence[Worksheet], source: Source) -> dict[int, str]:
    """The lines beside ruled tables or a web page's lists that seem to be their rows or notes."""
    from critprint.readers.tables_in_text import lines_beside

    strays = {}
    for line in lines_beside(source.outline, sheets):
        if source.kind == "party":
            is_meant = line.is_ruled_row
        elif source.is_web_page:  # where 'Back to the top' is no note
            is_sentence = line.is_note and line.text.endswith((".", "!", "?"))
            is_meant = (line.starts_with_roll or is_sentence) and source.is_in_body(line.text)
        else:
            is_meant = line.is_ruled_row or line.starts_with_roll or line.is_note
        if is_meant:
            strays[line.number] = line.text
    return strays


def _names_creature(line: str) -> bool:
    """Whether a line is a built-in creature's whole name, but for a bullet and a count."""
    name, _ = split_count(line.lstrip(f"{BULLETS} "))
    name, _ = split_number(name)
    return bool(bestiary.named(name))
