"""Markdown notes, with stat blocks as text or as the YAML of Obsidian's Fantasy Statblocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import TYPE_CHECKING

from critprint.readers.creatures.columns import FIGURES, PARTY
from critprint.readers.creatures.obsidian import yaml_profiles
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.statblocks import stat_block_profiles
from critprint.readers.markup import check_markup, markdown_tokens, token_words, without_wiki_links

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"---\n((?:[\w -]+:.*\n)(?:.*\n)*?)---\n")
_IS_STAT_BLOCK = re.compile(r"""^statblock: *["']?true""", re.MULTILINE)


def note_profiles(text: str, source: str) -> list[Profile]:
    check_markup(text, source)
    profiles, lines = [], list[str]()
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
        if _IS_STAT_BLOCK.search(front[1]):
            profiles += yaml_profiles(without_wiki_links(front[1]), source, 1)
    for token, words in _worded(markdown_tokens(text, source)):
        start = token.map[0] if token.map else 0
        if token.info.strip() == "statblock":
            profiles += yaml_profiles(words, source, start + 1)
        else:  # blank lines are kept, as they tell a name from a note
            lines += [""] * (start - len(lines)) + words.splitlines()
    return profiles + stat_block_profiles("\n".join(lines), source)


def _worded(tokens: Sequence["Token"]) -> Iterator[tuple["Token", str]]:
    """In a table headed 'AC | HP | Fort', each figure takes its heading: 'AC 16'."""
    headings: list[str] = []
    for index, token in enumerate(tokens):
        if token.type == "thead_open":  # a row's tokens come in threes, with the words second
            cells = takewhile(lambda n: tokens[n - 1].type == "th_open", count(index + 3, 3))
            headings = [token_words(tokens[n]) for n in cells]
            headings = headings if sum(PARTY.named(it) in FIGURES for it in headings) > 1 else []
        elif headings and tokens[index - 1].type == "td_open":
            yield token, f"{headings.pop(0)} {token_words(token)}"
        elif token.content and not (headings and tokens[index - 1].type == "th_open"):
            yield token, token_words(token)
