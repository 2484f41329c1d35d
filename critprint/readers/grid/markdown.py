"""The tables in a Markdown file as sheets, with rows numbered by their lines."""

import re
from itertools import count, takewhile

from critprint import limits
from critprint.readers.files import check_limit
from critprint.readers.grid.worksheet import Cell, Flaw, SheetRow, Worksheet
from critprint.readers.markup import markdown_tokens, token_words, without_wiki_links

_BAR = re.compile(r"(?<!\\)\|")
_SPACES = re.compile(r"[^\S\n]+")
_SPILL = Flaw("has more cells than the header", "Write a bar inside a cell as \\|.")


def markdown_sheets(text: str, source: str) -> list[Worksheet]:
    if "|" not in text:
        return []
    tokens = markdown_tokens(text, source)
    size = sum(token.type in ("th_open", "td_open") for token in tokens)
    check_limit(size, limits.MARKUP_CELLS, "cells in Markdown", source)
    lines = without_wiki_links(text).split("\n")
    sheets: list[Worksheet] = []
    for index, token in enumerate(tokens):
        if token.type == "table_open":
            sheets.append(Worksheet(f"table {len(sheets) + 1}", []))
        elif token.type == "tr_open" and token.map:
            # A row's tokens come in threes: a cell's start, its content and its end.
            following = (tokens[n : n + 3] for n in count(index + 1, 3))
            cells = takewhile(lambda three: three[0].type != "tr_close", following)
            texts: list[Cell] = [
                _SPACES.sub(" ", token_words(content)).strip() for _, content, _ in cells
            ]
            # The parser drops whatever lies past the header's last column.
            spills = len(_BAR.findall(lines[token.map[0]].strip("| \t>"))) >= len(texts)
            if any(texts):
                sheets[-1].lines.append(
                    SheetRow(token.map[0] + 1, texts, _SPILL if spills else None)
                )
    return sheets
