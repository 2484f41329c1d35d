"""HTML and Markdown as plain text. The libraries are imported late, as few files need them."""

import re
from functools import cache
from typing import TYPE_CHECKING

from critprint import limits
from critprint.errors import CritprintError, Problem
from critprint.readers.files import check_limit

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Each of these costs the Markdown parser far more than a letter does.
_MARKS = "\n[]*_`<>|&\\"
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]")
_BOOK_MARK = re.compile(r"<sup>[^<]{1,20}</sup>", re.IGNORECASE)
# A parser reopens these in every paragraph until they are closed, which can take gigabytes.
_FORMATTING = re.compile(
    r"(</?)(?:[abisu]|big|code|em|font|nobr|small|strike|strong|tt)(?=[\s/>])", re.IGNORECASE
)


def html_to_text(html: str, source: str = "the HTML") -> str:
    """The words that a browser would show, with a line for each block."""
    check_markup(html, source)
    return _plain(html)


def without_book_marks(markup: str) -> str:
    """A raised UE or 1 would run into the name or the number before it."""
    return _BOOK_MARK.sub("", markup)


def without_wiki_links(text: str) -> str:
    """Obsidian's [[Page|words]] as their words."""
    return _WIKI_LINK.sub(r"\1", text)


def markdown_tokens(text: str, source: str) -> list["Token"]:
    check_markup(text, source)
    check_limit(sum(map(text.count, _MARKS)), limits.MARKDOWN_MARKS, "lines and marks", source)
    tokens = markdown_parser().parse(without_wiki_links(text))
    if any(token.level >= limits.MARKDOWN_DEPTH for token in tokens):  # the parser drops the rest
        what = f"has lists or quotes nested past the limit of {limits.MARKDOWN_DEPTH} levels"
        raise CritprintError(Problem(source, what))
    return tokens


def token_words(token: "Token") -> str:
    """The words of a token in running text, with its line breaks."""
    if token.type == "html_block":
        return _plain(token.content)
    if token.type.endswith("break") or token.content.lower() in ("<br>", "<br/>", "<br />"):
        return "\n"
    if token.type in ("html_inline", "image"):
        return ""
    return "".join(map(token_words, token.children)) if token.children else token.content


@cache
def markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    options = {"maxNesting": limits.MARKDOWN_DEPTH + 1}
    return MarkdownIt("commonmark", options).enable("table")


def check_markup(text: str, source: str) -> None:
    check_limit(len(text), limits.MARKUP_CHARACTERS, "characters of markup", source)
    check_tags(text, source)


def check_tags(text: str, source: str) -> None:
    check_limit(text.count("<"), limits.HTML_TAGS, "HTML tags", source)


def _plain(html: str) -> str:
    if "<" not in html and "&" not in html:  # most cells of a table, which are spared the parser
        return re.sub(r"[ \t\n]+", " ", html).strip()
    from justhtml import CollapseWhitespace, Drop, JustHTML

    unseen = Drop("head, script, style, template, title")
    html = _FORMATTING.sub(r"\1span", html)
    page = JustHTML(html, sanitize=False, transforms=[unseen, CollapseWhitespace()])
    text = page.to_text(separator="\n", strip=False, separator_blocks_only=True)
    return "\n".join(filter(None, map(str.strip, text.splitlines())))
