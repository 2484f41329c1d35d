"""HTML and Markdown as plain text. The libraries are imported late, as few files need them."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from critprint import limits
from critprint.errors import CritprintError, Problem

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


def html_to_text(html: str, source: str = "the HTML") -> str:
    """The words that a browser would show, with a line for each block."""
    check_markup(html, source)
    return _plain(html)


def markdown_to_text(text: str, source: str = "the Markdown") -> str:
    """The words without their marks. Lines stay lines."""
    return tokens_to_text(markdown_tokens(text, source))


def markdown_tokens(text: str, source: str) -> list["Token"]:
    check_markup(text, source)
    tokens = markdown_parser().parse(text)
    if any(token.level >= limits.MARKDOWN_DEPTH for token in tokens):  # the parser drops the rest
        what = f"has lists or quotes nested past the limit of {limits.MARKDOWN_DEPTH} levels"
        raise CritprintError(Problem(source, what))
    return tokens


def tokens_to_text(tokens: Sequence["Token"]) -> str:
    return _plain(markdown_parser().renderer.render(tokens, markdown_parser().options, {}))


@cache
def markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    options = {"breaks": True, "maxNesting": limits.MARKDOWN_DEPTH + 1}
    return MarkdownIt("commonmark", options).enable("table")


def check_markup(text: str, source: str) -> None:
    if len(text) > limits.MARKUP_CHARACTERS:
        what = f"is past the limit of {limits.MARKUP_CHARACTERS:,} characters of markup"
        raise CritprintError(Problem(source, what, "Keep only the part that you need."))


def _plain(html: str) -> str:
    from justhtml import CollapseWhitespace, Drop, JustHTML

    unseen = Drop("head, script, style, template, title")
    page = JustHTML(html, sanitize=False, transforms=[unseen, CollapseWhitespace()])
    text = page.to_text(separator="\n", strip=False, separator_blocks_only=True)
    return "\n".join(filter(None, map(str.strip, text.splitlines())))
