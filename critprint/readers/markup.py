"""HTML and Markdown as plain text. The libraries are imported late, as few files need them."""

from typing import TYPE_CHECKING

from critprint import limits
from critprint.errors import CritprintError, Problem

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def html_to_text(html: str, source: str = "the HTML") -> str:
    """The words that a browser would show, with a line for each block."""
    check_markup(html, source)
    return _plain(html)


def markdown_to_text(text: str, source: str = "the Markdown") -> str:
    """The words without their marks. Lines stay lines."""
    check_markup(text, source)
    return _plain(markdown_parser().render(text))


def markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"breaks": True}).enable("table")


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
