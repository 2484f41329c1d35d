"""A stat block between two marks, which say where it starts and ends and how many there are.

=== stat block, count 3 ===
Drowned Sexton CR 3
AC 15
=== end of stat block ===
"""

from collections.abc import Sequence
from dataclasses import dataclass

from critprint import limits
from critprint.errors import CritprintError, Problem, quote
from critprint.readers.patterns import pattern

END_MARK = "=== end of stat block ==="

_START = pattern(r"={3,} ?stat ?block\b(?P<rest>[^=]*)={3,}")
_END = pattern(r"={3,} ?end of stat ?block ?={3,}")
_COUNT = pattern(r"count:? ?([0-9]{1,9})")
_MOST_BLOCKS = 200  # each is read by itself, which takes time


@dataclass(frozen=True)
class MarkedBlock:
    """The place of a marked stat block in its text."""

    lines: range  # from 1, with both marks
    count: int  # 0 if the first mark gives none

    def text_in(self, lines: Sequence[str]) -> str:
        """The block's text without its two '===' lines, out of the file's `lines`.

        Blank lines are put above it, so that each line keeps its number.
        """
        between_marks = [lines[number - 1] for number in self.lines[1:-1]]
        return "\n" * self.lines.start + "\n".join(between_marks)


def start_mark(count: int) -> str:
    """The line that opens a marked stat block. A `count` of 0 is left out."""
    return f"=== stat block, count {count} ===" if count else "=== stat block ==="


def marked_blocks(lines: Sequence[str], file: str) -> list[MarkedBlock]:
    """Where a text has stat blocks between '=== stat block ===' and its closing line.

    It is an error if either line lacks its partner, a count is wrong, or there are too many.
    """
    blocks: list[MarkedBlock] = []
    start = 0  # the line of the open block's first mark, or 0 outside a block
    count = 0
    for number, typed in enumerate(lines, start=1):
        line = " ".join(typed.split())
        if mark := _START.fullmatch(line):
            if start:
                break  # the open block has no end
            start = number
            count = _count_in(mark["rest"].strip(" ,"), file, number)
        elif _END.fullmatch(line):
            if not start:
                hint = f"Put {quote(start_mark(1))} above the block, or delete this line."
                raise _error(file, number, "ends a stat block, but none has started", hint)
            blocks.append(MarkedBlock(range(start, number + 1), count))
            start = 0
    if start:
        hint = f"Put {quote(END_MARK)} below the block."
        raise _error(file, start, "starts a stat block that has no end", hint)
    if len(blocks) > _MOST_BLOCKS:
        what = f"is past the limit of {_MOST_BLOCKS} marked stat blocks"
        raise CritprintError(Problem(file, what, "Split it."))
    return blocks


def _count_in(words: str, file: str, number: int) -> int:
    """The count in the `words` of '=== stat block, count 3 ===', or 0 if there are no words.

    Any other words are an error, which names the file and the line's `number`.
    """
    if not words:
        return 0
    stated = _COUNT.fullmatch(words)
    if not stated or not 1 <= int(stated[1]) <= limits.MODIFIER:
        what = f"{quote(words)} is no count from 1 to {limits.MODIFIER}"
        raise _error(file, number, what, f"Write it as {quote(start_mark(3))}.")
    return int(stated[1])


def _error(file: str, number: int, what: str, hint: str) -> CritprintError:
    return CritprintError(Problem(f"{file}, line {number}", what, hint, line=number))
