"""Styled text, measured once and then broken into lines at any width.

Nothing here reads markup, so a user's text can only ever be text.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from critprint.press.fonts import Font, Fonts, Typeface

Runs = Sequence[tuple[str, Typeface]]  # a text in stretches, each with its typeface

# A space at which a line may end: not one inside "1d8 + 4", "DC 15" or "natural 20".
_SPACE = re.compile(r"(?<! )(?<! [+−×=])(?<!\bDC)(?<!\bnatural(?= [0-9])) ++(?![+−×=] )")
# A space at which a line ends well: not after a figure ("2 rounds"), nor before a short last word.
_GOOD_SPACE = re.compile(rf"(?<![0-9]){_SPACE.pattern}(?!(?<=.{{24}})\S{{1,8}}$)")
# The place after a hyphen, dash or slash with two letters on each side, as in "flat-footed".
_HYPHEN = re.compile(r"(?<=[^\W\d]{2}[-–/])(?=[^\W\d]{2})")
_LEAST_LINE_FILL = 0.55  # a line is left no emptier than this to keep words together
_CJK = (
    range(0x2E80, 0xA000),
    range(0xF900, 0xFB00),
    range(0xFF00, 0xFFF0),
    range(0x20000, 0x40000),
)
_NEVER_LAST = " \u00a0（「『("
_NEVER_FIRST = " \u00a0、。，．！？：；）」』ー.,;:!?)"
_INVISIBLE = dict.fromkeys("\r\u00ad\u200b\u200e\u2060\ufe0e\ufe0f\ufeff")
_TO_PLAIN_CHARACTERS = str.maketrans(_INVISIBLE | {"\t": " ", "\u2011": "-", "\u202f": "\u00a0"})


class TooWideError(Exception):
    """A word is wider than its column."""

    def __init__(self, word: str, where: str) -> None:
        self.word, self.where = word, where


class TextLine(Struct, frozen=True):
    """One line of a paragraph, in stretches of one font each."""

    width: float  # at size 1
    spans: list[tuple[str, Font]]


class Paragraph:
    """A text whose characters have their fonts and widths. Every width is at type size 1."""

    def __init__(self, runs: Runs, fonts: Fonts, where: str, tracking: float = 0) -> None:
        """Measures the runs, which are texts that each have a typeface.

        `tracking` is added to each character's width. A character that cannot be printed adds a
        problem at `where` to the fonts' problems.
        """
        self.where = where
        self.text = ""
        self._spans: list[tuple[int, int, str, Font]] = []  # start, end, text and font
        # The distance from the start of the text to each character, and to its end.
        edges = self._edges = [0.0]
        start = 0
        for run, face in runs:
            on_one_line = run
            if not (run.isascii() and run.isprintable()):
                run = unicodedata.normalize("NFC", run).translate(_TO_PLAIN_CHARACTERS)
                on_one_line = run.replace("\n", " ")
            for part, font in fonts.split(on_one_line, face, where):
                end = start + len(part)
                self._spans.append((start, end, part, font))
                widths = map(font.widths.__getitem__, part)
                advances = [width + tracking for width in widths] if tracking else widths
                edges[-1:] = accumulate(advances, initial=edges[-1])
                start = end
            self.text += run
        self.width = self._edges[-1]  # on one line

    def wrap(self, width: float) -> list[tuple[int, int]]:
        """Breaks the text into lines that fit the width, and gives where each starts and ends.

        The width is in ems. A word that is wider than that raises `TooWideError`.
        """
        if self.width <= width and "\n" not in self.text:
            return [(0, len(self.text))]
        edges = self._edges
        lines = []
        start = 0
        for part in self.text.split("\n"):
            stop = start + len(part)
            while edges[stop] > edges[start] + width + 1e-6:
                end, resume = self._last_break(start, width)
                lines.append((start, end))
                start = resume
            lines.append((start, stop))
            start = stop + 1
        return lines

    def balanced(self, width: float) -> list[tuple[int, int]]:
        """The lines that `wrap` gives, each as its start and end, but with more even lengths.

        Only a text of two to five lines is evened, and never by adding a line.
        """
        best = self.wrap(width)
        if not 2 <= len(best) <= 5:
            return best
        for percent in range(95, 50, -5):
            try:
                lines = self.wrap(width * percent / 100)
            except TooWideError:
                break
            breaks_well = all(self._is_good_break(end) for _, end in lines[:-1])
            if len(lines) > len(best) or not breaks_well:
                break
            best = lines
        return best

    def line(self, start: int, end: int) -> TextLine:
        """The characters from `start` up to `end`, in stretches of one font each."""
        spans = []
        for span_start, span_end, text, font in self._spans:
            if span_start < end and span_end > start:
                skipped = start - span_start if start > span_start else 0
                spans.append((text[skipped : end - span_start], font))
        return TextLine(self._edges[end] - self._edges[start], spans)

    def _is_good_break(self, end: int) -> bool:
        """Whether a line that ends here splits neither a word nor words that belong together."""
        if self.text[end] == " ":
            return bool(_GOOD_SPACE.match(self.text, end))
        return not _HYPHEN.match(self.text, end)

    def _last_break(self, start: int, width: float) -> tuple[int, int]:
        """The index at which the line from `start` ends, and that at which the next begins.

        It breaks at the last space that fits, but avoids one inside a phrase such as "2 rounds".
        """
        text, edges = self.text, self._edges
        poor_space = None  # the last on the line, which serves if no good one is near the end
        last_fitting = bisect_right(edges, edges[start] + width + 1e-6) - 1
        may_be_cjk = not text.isascii() and _may_hold_cjk(text[start : last_fitting + 1])
        for position in range(last_fitting, start, -1):
            if poor_space and edges[position] - edges[start] < _LEAST_LINE_FILL * width:
                break
            if text[position] == " ":
                if good_space := _GOOD_SPACE.match(text, position):
                    return good_space.span()
                poor_space = poor_space or _SPACE.match(text, position)
            elif may_be_cjk and _breaks_between(text[position - 1], text[position]):
                return position, position
        return poor_space.span() if poor_space else self._forced_break(start, last_fitting)

    def _forced_break(self, start: int, last_fitting: int) -> tuple[int, int]:
        """Where a line ends and the next begins, when it has no proper place to break.

        It breaks at any space, as inside "1d8 + 4", or else after a hyphen. With neither, it raises
        `TooWideError`.
        """
        space = self.text.rfind(" ", start + 1, last_fitting + 1)
        if space > 0:
            return space, space + 1
        if hyphens := list(_HYPHEN.finditer(self.text, start + 1, last_fitting + 2)):
            return hyphens[-1].span()
        word = re.split("[ \n]", self.text[start:].lstrip(), maxsplit=1)[0]
        raise TooWideError(word, self.where)


def _may_hold_cjk(text: str) -> bool:
    """A quick test that rules out Chinese and Japanese for most texts."""
    return ord(max(text)) >= _CJK[0].start


def _breaks_between(before: str, after: str) -> bool:
    """Whether a line may end between two characters, as Chinese and Japanese allow for most."""
    cjk = any(ord(before) in block or ord(after) in block for block in _CJK)
    return cjk and before not in _NEVER_LAST and after not in _NEVER_FIRST
