"""The files in fights/, each as a list of foes. A change rewrites only the lines of one foe."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import PurePath

from critprint import limits
from critprint.errors import CritprintError, Problem
from critprint.model.core import CoreRules
from critprint.products.file_names import distinct_stems
from critprint.readers.creatures import templates
from critprint.readers.creatures.fight_file import (
    PlacedFoe,
    Title,
    fight_title,
    has_only_comments,
    may_have_title,
    placed_foes,
    with_count,
)
from critprint.readers.creatures.marked_blocks import END_MARK, start_mark
from critprint.readers.creatures.profile import Mention
from critprint.readers.creatures.roster import counted_profiles
from critprint.readers.creatures.statblocks import UNNAMED
from critprint.readers.names import is_same
from critprint.readers.source import Source
from critprint.studio import looks
from critprint.studio.folder import Folder

FIGHTS = "fights"
USUAL_TITLE = "Tonight’s Fight"

_PASTED = "the pasted text"
# What editors and file managers leave beside a file: .crypt.txt.swp, crypt.txt~, crypt.bak,
# crypt.save.1 or Thumbs.db.
_LEFTOVER = re.compile(
    r"[.~#].*|.*(?:~|\.(?:bak|backup|old|orig|tmp|temp|sw[a-p]|save(?:\.[0-9]+)?))"
    r"|thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)

# By a line's number, from 1, the text that takes its place, with its line ends.
LineEdits = dict[int, str]


def is_leftover(name: str) -> bool:
    return bool(_LEFTOVER.fullmatch(name))


def fight_files(folder: Folder) -> list[str]:
    names = (name for name in folder.names_in(FIGHTS) if not is_leftover(name))
    return sorted(names, key=str.casefold)


def free_name(folder: Folder, title: str, suffix: str = ".txt", own: str = "") -> str:
    """A file name made from a title, which no fight has yet, apart from the one named `own`."""
    taken = [PurePath(name).stem.casefold() for name in fight_files(folder) if name != own]
    [stem] = distinct_stems([re.sub("['’]", "", title).lower()], taken)
    return stem + suffix


def title_in(folder: Folder, name: str) -> str:
    """The title of the fight in the file of this name."""
    try:
        text = folder.text(f"{FIGHTS}/{name}") if may_have_title(PurePath(name)) else ""
    except CritprintError:  # The fight's own page reports the error.
        text = ""
    return fight_title(PurePath(name), text).text


class Fight:
    """A file as it was read, and then as it is changed. With no `name`, there is none yet.

    Each change is read back before it is kept, and is refused if it would change another foe.
    """

    def __init__(self, folder: Folder, name: str, core: CoreRules) -> None:
        self._folder = folder
        self.name = name
        self._core = core
        self._version = folder.version(self.file) if name else ""
        self.title = title_in(folder, name) if name else USUAL_TITLE
        self.can_change = not name or may_have_title(PurePath(name))
        self.foes: dict[str, PlacedFoe] = {}  # by a key that outlasts changes to other foes
        self._text = f"# {USUAL_TITLE}\n"
        self._saved_text = self._text
        self._is_renamed = False

    @property
    def file(self) -> str:
        return f"{FIGHTS}/{self.name}"

    @property
    def is_empty(self) -> bool:
        if not self.name:
            return True
        return self.can_change and has_only_comments(self._folder.text(self.file))

    def read(self) -> None:
        """Find the foes in the file. Until then, the fight has only its name and its title."""
        if not self.can_change:
            source = Source(self._folder.path_of(self.file), self._folder.encoding)
            self.foes = _by_key(placed_foes(source, self._core.templates))
        elif self.name:
            self._text = self._folder.exact_text(self.file)
            self._saved_text = self._text
            self.foes = _by_key(self._foes_in(self._text, self.name))
            # A .txt file may hold a table, whose rows are not lines that can be edited here.
            self.can_change = all(foe.lines for foe in self.foes.values())

    def cr_of(self, foe: PlacedFoe) -> str:
        if not foe.profile:
            return ""
        return templates.creature_without_attacks(foe.profile, self._core).defenses.cr or ""

    def rename(self, title: str) -> None:
        title = " ".join(title.split()) or USUAL_TITLE
        if title == self.title:
            return
        self._change(self._ways_to_title(title), _tally(self.foes.values()))
        self.title = title
        self._is_renamed = True

    def set_count(self, foe: PlacedFoe, count: int) -> None:
        if count == foe.count:
            return
        _check_count(foe.name, count)
        expected = self._tally_without(foe) + Counter({_identity(foe): count})
        if any(foe.shares.values()):
            self._change([self._edited(self._count_edits(foe, count))], expected)
        else:
            self._change(self._ways_to_count_block(foe, count), expected)

    def add(self, name: str, count: int) -> None:
        """Add a creature by its name. A stat block of one's own wins over the bestiary's."""
        _check_count(name, count)
        blocks = [foe for foe in self.foes.values() if foe.block]
        if own := next((foe for foe in blocks if is_same(foe.name, name)), None):
            self.set_count(own, own.count + count)
            return
        line = name if count == 1 else f"{count} x {name}"
        [profile] = counted_profiles([Mention(line, "the bestiary")], known=self._core.templates)
        added = PlacedFoe(profile.name, profile)
        if same := self._same_creature(added):
            self.set_count(same, same.count + count)
        else:
            expected = _tally(self.foes.values()) + Counter({_identity(added): count})
            self._change([self._with_name(line)], expected)

    def paste(self, text: str) -> None:
        """Add each stat block between marks, with its notes, and each name on a line of its own."""
        text = text.replace("\0", "")  # pasted from a PDF, it would make the file unreadable
        pasted = [foe for foe in self._foes_in(text, _PASTED) if not foe.is_remark]
        _check_pasted(pasted)
        lines = text.splitlines()
        blocks = [foe for foe in pasted if foe.block]
        counting_lines = {number for foe in pasted for number in _counting_lines(foe)}
        blocks.sort(key=lambda foe: foe.block.start)
        # A block takes all the lines down to the next block. The first takes those above it too.
        starts = [1, *(foe.block.start for foe in blocks[1:]), len(lines) + 1]
        for foe, start, stop in zip(blocks, starts, starts[1:], strict=False):
            numbers = (number for number in range(start, stop) if number not in counting_lines)
            self._add_block(foe, "\n".join(lines[number - 1] for number in numbers).strip("\n"))
        for foe in pasted:
            if not foe.block:
                self.add(foe.typed_name, foe.count)

    def remove(self, foe: PlacedFoe) -> None:
        """Remove a foe. Its notes stay, and become comments only if they would be misread."""
        others = (other for other in self.foes.values() if other is not foe)
        taken = {number for other in others for number in other.lines}
        removal = dict.fromkeys(foe.lines - taken, "")
        unowned = set(range(1, len(self._lines) + 1)) - taken - foe.lines
        below = range(foe.block.stop, self._next_foe_from(foe.block.stop)) if foe.block else ()
        # Try with no note made a comment, then with the notes below the foe, and then with all.
        comments = [{}, self._as_comments(unowned.intersection(below)), self._as_comments(unowned)]
        ways = (self._edited(removal | commented) for commented in comments)
        self._change(ways, self._tally_without(foe))

    def save(self) -> None:
        """Write any change. The file's name follows a new title."""
        if self._text == self._saved_text:
            return
        name = free_name(self._folder, self.title, own=self.name)
        self.name = self.name or name
        self._folder.write_exact_text(self.file, self._text, self._version)
        if self._is_renamed and name != self.name.casefold():
            self._folder.rename(self.file, f"{FIGHTS}/{name}")
            looks.move_look(self._folder, self.name, name)
            self.name = name
        self._version = self._folder.version(self.file)
        self._saved_text = self._text

    def delete(self) -> None:
        self._folder.delete(self.file, self._version)
        looks.move_look(self._folder, self.name, None)

    # Titles, counts and blocks

    def _ways_to_title(self, title: str) -> Iterator[str]:
        """The texts to try for a new title.

        The second puts marks round the first stat block, so that a block with no clear name does
        not take the title for its name.
        """
        line = self._own_title_line()
        heading = "" if line else f"# {title}{self._newline * 2}"
        edits = {line: f"# {title}{self._line_end_of(line)}"} if line else {}
        yield heading + self._edited(edits)
        if ends := [foe.block[-1] for foe in self.foes.values() if foe.block]:
            last = self._next_foe_from(min(ends) + 1) - 1
            yield heading + self._edited(edits | self._marks_round(line + 1, last, 0))

    def _next_foe_from(self, start: int) -> int:
        """The first line of a foe at or below `start`, or else the one past the end."""
        taken = (number for foe in self.foes.values() for number in foe.lines if number >= start)
        return min(taken, default=len(self._lines) + 1)

    def _marks_round(self, first: int, last: int, count: int) -> LineEdits:
        """The edits that put a start mark, with a count, and an end mark round these lines."""
        newline = self._newline
        edits = {first: start_mark(count) + newline + self._lines[first - 1]}
        last_line = edits.get(last, self._lines[last - 1])
        edits[last] = last_line + ("" if self._line_end_of(last) else newline) + END_MARK + newline
        return edits

    def _as_comments(self, numbers: set[int]) -> LineEdits:
        """The edits that turn the lines with these numbers into comments."""
        return {
            number: f"# {line}"
            for number, line in enumerate(self._lines, start=1)
            if number in numbers and not has_only_comments(line)
        }

    def _count_edits(self, foe: PlacedFoe, count: int) -> LineEdits:
        """The edits that give a foe a new count.

        Each line that names the foe holds a share of its count. The last takes the difference, and
        is deleted if its share falls to nothing.
        """
        edits: LineEdits = {}
        difference = count - foe.count
        for number, share in sorted(foe.shares.items(), reverse=True):
            if not (share and difference):
                continue
            is_mark = number == foe.block.start and _is_marked(foe)
            new_share = max(0, share + difference)
            difference -= new_share - share
            if is_mark:
                edits[number] = start_mark(new_share) + self._line_end_of(number)
            elif new_share:
                line = self._lines[number - 1]
                states_count = number in foe.counted_lines
                edits[number] = with_count(line, new_share, states_count=states_count)
            else:
                edits[number] = ""
        return edits

    def _ways_to_count_block(self, foe: PlacedFoe, count: int) -> Iterator[str]:
        """The text with a count for a stat block that no line counts yet, the best way first."""
        first = foe.block[0]
        last = foe.block[-1]
        if _is_marked(foe):
            yield self._edited({first: start_mark(count) + self._line_end_of(first)})
            return
        if foe.heading_count:
            heading = with_count(self._lines[first - 1], count, states_count=True)
            yield self._edited({first: heading})
        if self._title().line != first:
            yield self._edited(self._marks_round(first, last, count))
        yield self._with_name(f"{count} x {foe.name}")

    def _add_block(self, foe: PlacedFoe, block: str) -> None:
        """Add a pasted stat block between marks, or raise the count of the same creature."""
        if same := self._same_creature(foe):
            self.set_count(same, same.count + foe.count)
            return
        # The lines that already name this creature now count the block.
        unblocked = (other for other in self.foes.values() if not other.block)
        named = [other for other in unblocked if is_same(_bare_name(other), foe.name)]
        stated_count = sum(other.shares[line] for other in named for line in other.counted_lines)
        already_named = sum(other.count for other in named)
        pasted_count = foe.count if foe.count > 1 else 0  # A block with no count adds none to them.
        count = max(1, already_named + pasted_count)
        expected = self._tally_without(*named) + Counter({_identity(foe): count})
        lines = ["", start_mark(count - stated_count), *block.split("\n"), END_MARK]
        self._change([self._with_lines(lines)], expected)

    def _same_creature(self, foe: PlacedFoe) -> PlacedFoe | None:
        alike = (other for other in self.foes.values() if _identity(other) == _identity(foe))
        return next(alike, None)

    # The text

    @property
    def _lines(self) -> list[str]:
        return self._text.splitlines(keepends=True)

    @property
    def _newline(self) -> str:
        return "\r\n" if "\r\n" in self._text else "\n"

    def _line_end_of(self, number: int) -> str:
        line = self._lines[number - 1]
        return line.removeprefix(line.splitlines()[0])

    def _title(self) -> Title:
        return fight_title(PurePath(self.name or "fight.txt"), self._text)

    def _own_title_line(self) -> int:
        """The title's line, or 0 if there is none or it is also a stat block's name."""
        line = self._title().line
        return 0 if any(line in foe.block for foe in self.foes.values()) else line

    def _edited(self, edits: LineEdits) -> str:
        lines = enumerate(self._lines or [""], start=1)
        return "".join(edits.get(number, line) for number, line in lines)

    def _with_lines(self, lines: Sequence[str]) -> str:
        """The text with these lines added at its end."""
        lacks_line_end = bool(self._text) and not self._line_end_of(len(self._lines))
        added = "".join(line + self._newline for line in lines)
        return self._text + (self._newline if lacks_line_end else "") + added

    def _with_name(self, line: str) -> str:
        """The text with a foe's name added. A blank line sets it off from anything but a name."""
        last = len(self._lines)
        is_under_name = any(last in foe.shares for foe in self.foes.values())
        needs_gap = self.foes and not is_under_name and self._lines[-1].strip()
        return self._with_lines(["", line] if needs_gap else [line])

    def _change(self, ways: Iterable[str], expected: Counter[str]) -> None:
        """Make the fight's text the first of these `ways` that reads as just the expected foes."""
        for text in ways:
            try:
                foes = self._foes_in(text, self.name or "fight.txt")
            except CritprintError:
                continue
            if _tally(foes) == expected:
                self._text = text
                self.foes = _by_key(foes)
                return
        what = "would be misread after this change, so it was left as it is"
        hint = "Give each stat block a name of its own, and first remove any foe that builds on it."
        raise CritprintError(Problem(self.file if self.name else "This fight", what, hint))

    def _tally_without(self, *foes: PlacedFoe) -> Counter[str]:
        return _tally(self.foes.values()) - _tally(foes)

    def _foes_in(self, text: str, name: str) -> list[PlacedFoe]:
        if has_only_comments(text):
            return []
        as_read = "".join(f"{line}\n" for line in text.splitlines())
        return placed_foes(self._folder.source(name, as_read), self._core.templates)


def _check_count(name: str, count: int) -> None:
    if not 1 <= count <= limits.FOES:
        raise CritprintError(Problem(name, f"needs a count from 1 to {limits.FOES}"))


def _check_pasted(pasted: Sequence[PlacedFoe]) -> None:
    if not pasted:
        raise CritprintError(Problem(_PASTED, "has no stat block in it"))
    for foe in pasted:
        if foe.fault:
            raise CritprintError(Problem(_PASTED, foe.fault))
        if not foe.lines:
            hint = "Save it as a file, and choose Open a file."
            raise CritprintError(Problem(_PASTED, "is a table of creatures", hint))


def _is_marked(foe: PlacedFoe) -> bool:
    """Whether a foe's stat block stands between a start mark and an end mark."""
    return bool(foe.profile and foe.profile.marked)


def _counting_lines(foe: PlacedFoe) -> set[int]:
    """The lines that name a foe, and its block's marks."""
    marks = [foe.block[0], foe.block[-1]] if _is_marked(foe) else []
    return {*foe.shares, *marks}


def _bare_name(foe: PlacedFoe) -> str:
    return foe.name if foe.profile else foe.typed_name


def _identity(foe: PlacedFoe) -> str:
    """What tells one creature from another, whatever its count and wherever it stands."""
    if not foe.profile:
        return foe.name
    if not foe.block:
        return repr((foe.name, foe.profile["cr"]))
    figures = {label: text for label, text in foe.profile.fields.items() if label != "count"}
    weapons = [row.cells for row in foe.profile.rows]
    name = UNNAMED if foe.name.startswith(UNNAMED) else foe.name  # without its line's number
    return repr((name, sorted(figures.items()), foe.profile.attacks, weapons))


def _tally(foes: Iterable[PlacedFoe]) -> Counter[str]:
    """How many there are of each creature. A line that may be only a note is left out."""
    tally = Counter[str]()
    for foe in foes:
        if not foe.is_remark:
            tally[_identity(foe)] += foe.count
    return tally


def _by_key(foes: Iterable[PlacedFoe]) -> dict[str, PlacedFoe]:
    """The foes by a short key, which stays the same when other foes come, go or change."""
    by_key = {}
    seen = Counter[str]()
    for foe in foes:
        identity = _identity(foe)
        seen[identity] += 1
        key = sha256(f"{identity} {seen[identity]}".encode()).hexdigest()[:12]
        by_key[key] = foe
    return by_key
