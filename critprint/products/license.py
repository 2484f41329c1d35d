"""The Open Game License, as paragraphs for a web page and as the last pages of a PDF."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from critprint.press.layout import Flow, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.pen import Style
from critprint.press.text import Text
from critprint.products.page import Margins, Page, print_page

TITLE = "Open Game License"

_HEADING = re.compile(r"[A-Z0-9. ]+(Version 1\.0a)?")  # "OPEN GAME LICENSE Version 1.0a"
_NOTICES_HEADING = "15. COPYRIGHT NOTICE"
_BEFORE_UNINDENTED_LINE = re.compile(r"\n(?! )")
_SMALLEST_TYPE = 7.0  # pt
_LARGEST_TYPE = 9.0  # pt
_COLUMNS = 3
_GAP = 0.3  # ems between paragraphs


class Part(NamedTuple):
    """A heading of the license, with the paragraphs below it."""

    heading: str
    paragraphs: list[str]


def license_parts(text: str) -> list[Part]:
    """The license's headings, each with its paragraphs, which lose their line breaks."""
    parts: list[Part] = []
    for block in text.replace("\r\n", "\n").strip().split("\n\n"):
        if _HEADING.fullmatch(block):
            parts.append(Part(block, []))
            continue
        is_list = block.startswith("- ") or parts[-1].heading == _NOTICES_HEADING
        paragraphs = _BEFORE_UNINDENTED_LINE.split(block) if is_list else [block]
        parts[-1].paragraphs.extend(" ".join(paragraph.split()) for paragraph in paragraphs)
    return parts


def print_license(text: str, size: Size, style: Style) -> bytes:
    """The license as a PDF in small type."""
    sections = partial(_sections, license_parts(text))
    page = Page(TITLE, "reference", sections, _SMALLEST_TYPE, _LARGEST_TYPE)
    advice = "You need not print this page to play. Keep it with any copy that you pass on."
    pdf = print_page(TITLE, page, Margins("", advice, ""), size, style)
    return pdf.finish()


def _sections(parts: Sequence[Part], room: Size) -> list[Section]:
    items: list[Flow] = []
    for part in parts:
        first, *others = (Text(paragraph, leading=1.15) for paragraph in part.paragraphs)
        heading = Text(part.heading, face="bold", ink="accent")
        # As one item, a heading and its first paragraph are never parted by a column's end.
        items += [Stack([heading, first], gap=_GAP), *others]
    return [Section(items, columns=_COLUMNS, gap=_GAP, grow=0)]
