"""HTML and Markdown as plain words and rows. No other module sees a tag or a token.

The libraries are imported late, as few files need them. The marks that people type by hand are
seldom valid Markdown, so the functions for single lines use patterns and no library.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from critprint import limits
from critprint.errors import Problem
from critprint.readers.files import check_size, parsing
from critprint.readers.grid.worksheet import SheetRow
from critprint.readers.patterns import case_sensitive_pattern, pattern

if TYPE_CHECKING:
    from justhtml import Node
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Rows = list[SheetRow]

BULLETS = "-*•"  # those of a list of rolls, where a plus would be a sign
TABLE_MARK = "\0"  # holds a table's place among lines of text. No text file has one

_HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary")
_PARAGRAPH_TAGS = ("p", "ul", "pre", "blockquote")
_LINE_TAGS = ("div", "tr", "td", "dt", "dd")
# CSS selectors, for what a browser does not show and for what a site puts around its content.
_UNSEEN = "head, script, style, template, title"
_MENUS = "nav, aside, header, footer, select, figure, li a, td a, div > a"
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# A raised mark for a source book or a footnote: '<sup>UE</sup>'.
_BOOK_MARK = pattern(r"<sup>[^<]{1,20}</sup>")

# Lines such as 'name: Ghoul' between two lines of '---', at the top of a note.
_FRONT_MATTER = case_sensitive_pattern(
    r"\s*---[ \t]*\n((?:[\w -]+:.*\n)(?:.*\n)*?)---[ \t]*(?:\n|\Z)"
)
# '[[Page]]', '[[Page|words]]' or '[[Page#^block]]'.
_WIKI_LINK = case_sensitive_pattern(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*?)(?:#?\^[\w-]+)?\]\]")
# '`dice: 1d4`' or '`dice-mod: 1d4|nodice`'.
_DICE_ROLLER = case_sensitive_pattern(
    r"`dice(?:-mod|[+-])?: *((?:\[\[[^]`]*\]\]|[^`|\\\n])*)[^`\n]*`"
)
_ANY_MARK = case_sensitive_pattern(r"[*_`\[]")
# '[words](address)'. The address must hold a '/', '.' or '#', so '[fire](DC15)' is no link.
_LINK = case_sensitive_pattern(r"\[([^\[\]\n]*)\]\([^()\s]*[/.#][^()\s]*\)")
# '**bold**', '_italic_' or '`code`'. Not the stars of 2*3*4, nor of footnotes: 'dazed* and prone*'.
_EMPHASIS = case_sensitive_pattern(
    r"(?<![\w*])(?:\*{2,3}(?![\s*])(.+?)\*{2,3}|([*_`]|__)(?=\w)([^*_`\n]+)(?<!\s)\2(?![\w*]))"
)
_LIST_MARK = r"[-*+•] (?:\[[ x]\] )?|[0-9]{1,2}[.)] "  # '- ', '- [x] ' or '1. '
_LEADING_MARKS = case_sensitive_pattern(rf"\s*(?:#+ |{_LIST_MARK})?\s*")
# A whole heading, a rule such as '---', the mark of a list, and any star or underscore.
_OUTLINE_MARKS = case_sensitive_pattern(rf"^#.*|^[-=_*]{{3,}}$|^(?:{_LIST_MARK})|[*_]")
_HEADING = case_sensitive_pattern(r"#+ ")
# '## Ghoul', or '> ## Ghoul' in a quotation.
_QUOTED_HEADING = case_sensitive_pattern(r"[> ]*(#{1,6}) ")
_BLOCK_ID = case_sensitive_pattern(r"\^[\w-]+")
_FENCE = case_sensitive_pattern(r"```\w*")
_CELL_BAR = case_sensitive_pattern(r"(?<!\\)\|")

# A bullet in a stat block, with its indent as group 1. The dash of '- 2 size' is a minus.
STAT_BLOCK_BULLET = case_sensitive_pattern(r"([\s>]*)(?:[•·▪◦●]|[-*+] (?=[A-Z*]))")
# What comes along with a pasted stat block, and is no part of its words.
STAT_BLOCK_MARKS = case_sensitive_pattern(
    r"\[/?(?:[biu]|size|color|spoiler)(?:=[^\]\[]*)?\]"  # a forum's tags: '[b]', '[size=4]'
    r"|^[#> ]+"  # the marks of a heading or a quotation
    r"|^h[1-6]\. "  # a heading on a wiki that uses Textile: 'h2. '
    r"|[-=_]{3,}"  # a rule between sections
    r"|==|\b__?|__?\b|[`\ufeff]"  # highlights, emphasis, code and byte order marks
    r"|\[![a-z-]+\][+-]?"  # a callout: '[!note]+'
    r"|(?<=[a-z])(?=CR [0-9])"  # the gap that a web page leaves out: 'GhoulCR 1'
    r"|(?<![0-9])\||\|(?![+-])"  # a table's bars, but not the bar of '+9|+4'
    r"|\x1b\[[0-9;]*m"  # a terminal's colors
)


# HTML


def html_to_text(html: str, source: str = "the HTML") -> str:
    """The words that a browser would show, with a line for each block.

    `source` names the HTML in an error.
    """
    if "<" not in html and "&" not in html:  # most cells of a table, which are spared the parser
        return re.sub(r"[ \t\n]+", " ", html).strip()
    return _shown_text(html, source, _UNSEEN)


def html_outline(html: str, source: str) -> tuple[str, list[Rows]]:
    """A web page's text with '# ' for headings and '- ' for bullets, and its tables' rows.

    A TABLE_MARK holds the place of each table in the text.
    """
    tables: list[Rows] = []
    with _parsed_page(html, source, _UNSEEN) as page:
        return _as_typed(page, tables), tables


def html_body_text(html: str, source: str) -> str:
    """The words of a web page without its menus and headings, with a line for each block."""
    return _shown_text(html, source, f"{_UNSEEN}, {_MENUS}, {', '.join(_HEADING_TAGS)}")


def _shown_text(html: str, source: str, dropped_selector: str) -> str:
    """A page's words, a line for each block, without the elements that a CSS selector finds."""
    with _parsed_page(html, source, dropped_selector) as page:
        text = page.to_text(separator="\n", strip=False, separator_blocks_only=True)
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


def without_book_marks(markup: str) -> str:
    """The text without any short <sup>UE</sup> or <sup>1</sup>, which would run into a word."""
    return _BOOK_MARK.sub("", markup)


@contextmanager
def _parsed_page(html: str, source: str, dropped_selector: str) -> Iterator["Node"]:
    """Parse a page, and give its root without the elements that a CSS selector finds."""
    from justhtml import CollapseWhitespace, Drop, JustHTML

    drop = Drop(dropped_selector)
    with _parser_guard(html, source):
        yield JustHTML(html, sanitize=False, transforms=[drop, CollapseWhitespace()]).root


def _as_typed(node: "Node", tables: list[Rows]) -> str:
    """An HTML element as plain text, with '# ' for a heading and '- ' or '1. ' for an item.

    Each table in it becomes a TABLE_MARK, and its rows are added to `tables`.
    """
    if node.name == "#text":
        return str(node.data)
    if node.name == "br":
        return "\n"
    if node.name == "table" and not node.query("table"):  # an outer table only lays out the page
        tables.append(list(_html_rows(node)))
        captions = "".join(_as_typed(caption, []) for caption in node.query("caption"))
        return f"{captions}\n{TABLE_MARK}\n"
    if node.name == "ol":
        return _numbered_list(node, tables)
    words = "".join(_as_typed(child, tables) for child in node.children or ())
    if node.name in _HEADING_TAGS:
        return f"\n# {' '.join(words.split())}\n"
    if node.name == "sup":  # or 50 with a footnote would be 501
        return words.translate(_SUPERSCRIPTS)
    if node.name == "li":
        return "\n- " + _without_spare_space(words).replace("\n", "\n    ")
    if node.name in _PARAGRAPH_TAGS:
        return f"\n\n{words}\n\n"
    if node.name in _LINE_TAGS:
        return f"\n{words}\n"
    return words


def _numbered_list(node: "Node", tables: list[Rows]) -> str:
    """An <ol> element as a person would type it, with a number in the place of each bullet."""
    items = [_as_typed(child, tables) for child in node.children or () if child.name == "li"]
    numbered = enumerate(items, start=_positive_attribute(node, "start"))
    return "".join(item.replace("-", f"{number}.", 1) for number, item in numbered) + "\n\n"


def _html_rows(table: "Node") -> Iterator[SheetRow]:
    """The filled rows of an HTML table. A single column with no heading is given one, Text.

    A merged cell fills each row that it covers. It fills each column too, unless it is a heading or
    starts its row.
    """
    merged: dict[int, tuple[str, int]] = {}  # by column, a cell's text and its last row
    is_bare_column = not table.query("th, td + td")
    if is_bare_column:
        yield SheetRow(0, ["Text"])  # or the first result would be taken for the heading
    for number, row in enumerate(table.query("tr"), start=1):
        cells = {column: text for column, (text, last) in merged.items() if last >= number}
        for cell in row.query("th, td"):
            text = _without_spare_space(_as_typed(cell, []))
            start = next(column for column in count() if column not in cells)
            width = min(_positive_attribute(cell, "colspan"), limits.COLUMNS)
            last_row = number + _positive_attribute(cell, "rowspan") - 1
            is_repeated = start > 0 and cell.name == "td"
            for column in range(start, start + width):
                cells[column] = text if column == start or is_repeated else ""
                merged[column] = (cells[column], last_row)
        if any(cells.values()):
            yield SheetRow(number, [cells.get(column, "") for column in range(max(cells) + 1)])


def _positive_attribute(node: "Node", attribute: str) -> int:
    """The number in an attribute such as colspan, or 1 if it holds none above 0."""
    typed = (node.attrs or {}).get(attribute) or ""
    return max(int(typed), 1) if re.fullmatch("[0-9]{1,9}", typed) else 1


def _without_spare_space(text: str) -> str:
    """The text with single spaces, and with no blank lines."""
    return "\n".join(" ".join(line.split()) for line in text.split("\n") if line.strip())


# Markdown


class Passage(NamedTuple):
    """A heading, a paragraph, an item of a list, or a block of code or of HTML."""

    lines: range  # from 0
    words: str
    mark: str  # '## ' for a heading, and an indented bullet for an item
    language: str  # of a block of code, or "html"


class RuledTable(NamedTuple):
    """A Markdown table, with bars between its cells."""

    lines: range  # from 0
    rows: dict[int, list[str]]  # by line, starting with the header


def markdown_parts(text: str, source: str) -> list[Passage | RuledTable]:
    """The passages and tables of a Markdown text, in order."""
    with _parser_guard(text, source):
        tokens = _markdown_parser().parse(text)
    parts: list[Passage | RuledTable] = []
    prefix = ""  # for the next passage
    rows: dict[int, list[str]] = {}  # of the table that is being read
    for index, token in enumerate(tokens):
        lines = range(*token.map) if token.map else range(0)
        if token.type == "heading_open":
            prefix = "#" * int(token.tag[1]) + " "
        elif token.type == "list_item_open":
            prefix = " " * token.level + "• "
        elif token.type == "table_open":
            rows = {}
            parts.append(RuledTable(lines, rows))
        elif tokens[index - 1].type in ("th_open", "td_open"):
            rows.setdefault(lines.start, []).append(_without_spare_space(_token_text(token)))
        elif token.content:
            language = "html" if token.type == "html_block" else token.info.strip().lower()
            parts.append(Passage(lines, _token_text(token), prefix, language))
            prefix = ""
    return parts


def markdown_words(line: str) -> str:
    """One line of Markdown, valid or not, as its words."""
    if re.search(r"[<\[&\\]", line):
        line = _token_text(_markdown_parser().parseInline(line)[0])
    return " ".join(without_marks(line).split())


def split_front_matter(text: str) -> tuple[str, str]:
    """The YAML at the top of a note, or '', and the note with blank lines in its place."""
    if front := _FRONT_MATTER.match(text):
        return front[1], "\n" * front[0].count("\n") + text[front.end() :]
    return "", text


def without_obsidian_marks(text: str) -> str:
    """The text with each [[Page|words]] as its words, and each `dice: 1d4` as its dice."""
    return _WIKI_LINK.sub(r"\1", _DICE_ROLLER.sub(r"\1", text))


def without_marks(text: str) -> str:
    """A line or a cell without Markdown's emphasis and links: '**Rain**' becomes 'Rain'.

    Obsidian's links and dice become their words too. Bullets, '#' and the stars of 2*3 are kept.
    """
    if not _ANY_MARK.search(text):
        return text
    text = _LINK.sub(r"\1", without_obsidian_marks(text))
    return _EMPHASIS.sub(lambda found: without_marks(found[1] or found[3]), text)


def looks_like_markdown(text: str) -> bool:
    """Whether a text has a Markdown link, a [[wiki link]] or a fenced block of code."""
    return any(mark in text for mark in ("](", "[[", "```"))


def leading_marks(line: str) -> str:
    """What stands before a line's words: its indent, and any '## ', '- ', '- [x] ' or '1. '."""
    marks = _LEADING_MARKS.match(line)
    return marks[0] if marks else ""


def without_outline_marks(line: str) -> str:
    """A line without its bullet, number or emphasis. Nothing is left of a heading or a rule."""
    return _OUTLINE_MARKS.sub("", line.strip())


def starts_with_outline_mark(line: str) -> bool:
    """Whether a line starts with the mark of a heading, a rule, a list or emphasis."""
    return bool(_OUTLINE_MARKS.match(line.strip()))


def is_heading(line: str) -> bool:
    """Whether a line starts with '# ', '## ' and so on, with nothing before that."""
    return bool(_HEADING.match(line))


def is_heading_or_table_row(line: str) -> bool:
    return line.startswith(("#", "|"))


def heading_level(line: str) -> int:
    """The level of a heading, which may be indented or quoted: 2 for '> ## Ghoul'. 0 if none."""
    heading = _QUOTED_HEADING.match(line)
    return len(heading[1]) if heading else 0


def without_heading_marks(line: str) -> str:
    """The words of a title such as '## Weather' or 'Weather:'."""
    return line.strip("#: \t")


def is_block_id(text: str) -> bool:
    """Whether a text is only an id such as '^weather', by which Obsidian links to a table."""
    return bool(_BLOCK_ID.fullmatch(text))


def is_fence(text: str) -> bool:
    """Whether a text is only the ``` or ```csv that opens or closes a block of code."""
    return bool(_FENCE.fullmatch(text))


def typed_cell_count(line: str) -> int:
    """How many cells are typed in a line of a table, even if its header has fewer."""
    return len(_CELL_BAR.findall(line.strip("| \t>"))) + 1


def _token_text(token: "Token") -> str:
    """The words that a piece of parsed Markdown shows."""
    if token.type == "html_block":
        return html_to_text(token.content)
    if token.type.endswith("break") or token.content.lower() in ("<br>", "<br/>", "<br />"):
        return "\n"
    if token.type in ("html_inline", "image"):
        return ""
    return "".join(map(_token_text, token.children)) if token.children else token.content


@cache
def _markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Past its own limit on nesting, the parser would drop text in silence.
    return MarkdownIt("commonmark", {"maxNesting": sys.maxsize}).enable("table")


def _parser_guard(markup: str, source: str) -> AbstractContextManager[None]:
    """Refuse HTML or Markdown that is too large, and give a context in which to parse it.

    The context reports too deep a nesting. Nothing else can be wrong, as any text is valid in both.
    """
    check_size(len(markup), limits.TEXT_BYTES, source)
    hint = "Copy the part that you need into a .txt file."
    return parsing(Problem(source, "has markup that cannot be read", hint), RecursionError)
