"""Styled text, measured once and then broken into lines at any width.

Nothing here reads markup, so a user's text can only ever be text.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from critprint.press.fonts import Fonts, Typeface

Runs = Sequence[tuple[str, Typeface]]

# Spaces, but not inside a formula, after a figure, or before a long text's last short word.
_BREAK = re.compile(r"(?<![ 0-9])(?<! [+−×=])(?<!\bDC) ++(?![+−×=] |(?<=.{24})\S{1,8}$)")
_CJK = (
    range(0x2E80, 0xA000),
    range(0xF900, 0xFB00),
    range(0xFF00, 0xFFF0),
    range(0x20000, 0x40000),
)
_NEVER_LAST = " \u00a0（「『("
_NEVER_FIRST = " \u00a0、。，．！？：；）」』ー.,;:!?)"
_INVISIBLE = dict.fromkeys("\r\u00ad\u200b\u200e\u2060\ufe0e\ufe0f\ufeff")
_PLAIN = str.maketrans(_INVISIBLE | {"\t": " ", "\u2011": "-", "\u202f": "\u00a0"})


class TooWideError(Exception):
    """A word is wider than its column."""

    def __init__(self, word: str, where: str) -> None:
        self.word, self.where = word, where


class TextLine(Struct, frozen=True):
    width: float  # at size 1
    spans: list[tuple[str, str]]  # text and font name


class Paragraph:
    def __init__(self, runs: Runs, fonts: Fonts, where: str, tracking: float = 0) -> None:
        self.where = where
        self.text = ""
        self._spans: list[tuple[int, int, str, str]] = []  # start, end, text and font name
        widths: list[float] = []
        for run, face in runs:
            if not run.isascii() or not run.isprintable():
                run = unicodedata.normalize("NFC", run).translate(_PLAIN)
            for part, font in fonts.split(run.replace("\n", " "), face, where):
                self._spans.append((len(widths), len(widths) + len(part), part, font.name))
                widths += map(font.widths.__getitem__, part)
            self.text += run
        self._edges = [0.0, *accumulate((w + tracking for w in widths) if tracking else widths)]

    @property
    def width(self) -> float:
        """On one line, at size 1."""
        return self._edges[-1]

    def wrap(self, width: float) -> list[tuple[int, int]]:
        """Where each line starts and ends."""
        lines, start, edges = [], 0, self._edges
        for part in self.text.split("\n"):
            stop = start + len(part)
            while edges[stop] > (margin := edges[start] + width + 1e-6):
                end, resume = self._last_break(start, bisect_right(edges, margin) - 1)
                lines.append((start, end))
                start = resume
            lines.append((start, stop))
            start = stop + 1
        return lines

    def balanced(self, width: float) -> list[tuple[int, int]]:
        """As few lines as `wrap` gives, but of lengths as even as they can be."""
        best = self.wrap(width)
        for share in range(95, 50, -5) if 1 < len(best) < 6 else ():
            try:
                lines = self.wrap(width * share / 100)
            except TooWideError:
                break
            if len(lines) > len(best) or not all(self._may_end(end) for _, end in lines[:-1]):
                break
            best = lines
        return best

    def line(self, start: int, end: int) -> TextLine:
        spans = [
            (part[start - first if start > first else 0 : end - first], font)
            for first, last, part, font in self._spans
            if first < end and last > start
        ]
        return TextLine(self._edges[end] - self._edges[start], spans)

    def _may_end(self, end: int) -> bool:
        return self.text[end] != " " or bool(_BREAK.match(self.text, end))

    def _last_break(self, start: int, reach: int) -> tuple[int, int]:
        text = self.text
        may_be_cjk = not text.isascii() and ord(max(text[start : reach + 1])) >= _CJK[0].start
        for position in range(reach, start, -1):
            if text[position] == " ":
                if found := _BREAK.match(text, position):
                    return found.span()
            elif may_be_cjk and _breaks_between(text[position - 1], text[position]):
                return position, position
        if (space := self.text.rfind(" ", start + 1, reach + 1)) > 0:  # a formula over a line long
            return space, space + 1
        word = re.split("[ \n]", self.text[start:].lstrip(), maxsplit=1)[0]
        raise TooWideError(word, self.where)


def _breaks_between(before: str, after: str) -> bool:
    """Chinese and Japanese have no spaces, and break between any two characters but a few."""
    cjk = any(ord(before) in block or ord(after) in block for block in _CJK)
    return cjk and before not in _NEVER_LAST and after not in _NEVER_FIRST
