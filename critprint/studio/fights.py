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
    """Whether a file's name is that of an editor's or a system's litter, such as crypt.txt~."""
    return bool(_LEFTOVER.fullmatch(name))


def fight_files(folder: Folder) -> list[str]:
    """The bare names of the files in fights/, from A to Z, without backups and hidden files."""
    names = (name for name in folder.names_in(FIGHTS) if not is_leftover(name))
    return sorted(names, key=str.casefold)


def free_name(folder: Folder, title: str, suffix: str = ".txt", current_name: str = "") -> str:
    """A file name made from a title, which no fight has yet, apart from `current_name`."""
    taken = [PurePath(name).stem.casefold() for name in fight_files(folder) if name != current_name]
    [stem] = distinct_stems([re.sub("['’]", "", title).lower()], taken)
    return stem + suffix


def title_in(folder: Folder, name: str) -> str:
    """The title of the fight in this file: a .txt file's heading, or else the file's name."""
    try:
        text = folder.text(f"{FIGHTS}/{name}") if may_have_title(PurePath(name)) else ""
    except CritprintError:  # The fight's own page reports the error.
        text = ""
    return fight_title(PurePath(name), text).text


class Fight:
    """One file of fights/, as it was read and then as it is changed.

    Only `save` writes changes. A fight with no `name` has no file yet. Each change is read back
    before it is kept, and is refused if it would change another foe.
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
        """Whether the fight has no file yet, or a .txt file with only a title and comments."""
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
        """A foe's challenge rating, with any templates applied, or "" if it is not known."""
        if not foe.profile:
            return ""
        return templates.creature_without_attacks(foe.profile, self._core).defenses.cr or ""

    def rename(self, title: str) -> None:
        """Change the title in the text.

        An empty one is the usual title. `save` renames the file.
        """
        title = " ".join(title.split()) or USUAL_TITLE
        if title == self.title:
            return
        self._adopt_text(self._texts_with_title(title), _count_by_identity(self.foes.values()))
        self.title = title
        self._is_renamed = True

    def set_count(self, foe: PlacedFoe, count: int) -> None:
        """Change how many of a foe there are, in the lines that name it or at its stat block."""
        if count == foe.count:
            return
        _check_count(foe.name, count)
        expected = self._counts_without(foe) + Counter({_identity(foe): count})
        if any(foe.shares.values()):
            self._adopt_text([self._text_after(self._edits_to_recount(foe, count))], expected)
        else:
            self._adopt_text(self._texts_with_block_count(foe, count), expected)

    def add(self, name: str, count: int) -> None:
        """Add `count` of a creature by its name, or raise its count if it is here already.

        A stat block in this fight wins over the bestiary's creature of the same name.
        """
        _check_count(name, count)
        blocks = [foe for foe in self.foes.values() if foe.block]
        if with_block := next((foe for foe in blocks if is_same(foe.name, name)), None):
            self.set_count(with_block, with_block.count + count)
            return
        line = name if count == 1 else f"{count} x {name}"
        [profile] = counted_profiles([Mention(line, "the bestiary")], known=self._core.templates)
        added = PlacedFoe(profile.name, profile)
        if same := self._identical_foe(added):
            self.set_count(same, same.count + count)
        else:
            expected = _count_by_identity(self.foes.values()) + Counter({_identity(added): count})
            self._adopt_text([self._text_with_foe_line(line)], expected)

    def paste(self, text: str) -> None:
        """Add the foes of a pasted text: its stat blocks, with their notes, and the names in it.

        Each block is put between a start line and an end line, so that it cannot run into another.
        A creature that is here already only has its count raised.
        """
        text = text.replace("\0", "")  # pasted from a PDF, it would make the file unreadable
        pasted = [foe for foe in self._foes_in(text, _PASTED) if not foe.is_remark]
        _check_pasted(pasted)
        lines = text.splitlines()
        blocks = [foe for foe in pasted if foe.block]
        counting_lines = {number for foe in pasted for number in _naming_and_mark_lines(foe)}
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
        lines_of_others = {number for other in others for number in other.lines}
        removal = dict.fromkeys(foe.lines - lines_of_others, "")
        note_lines = set(range(1, len(self._lines) + 1)) - lines_of_others - foe.lines
        below = range(foe.block.stop, self._next_foe_line(foe.block.stop)) if foe.block else ()
        # Try with no note made a comment, then with the notes below the foe, and then with all.
        comments = [
            {},
            self._edits_to_comment_out(note_lines.intersection(below)),
            self._edits_to_comment_out(note_lines),
        ]
        candidates = (self._text_after(removal | commented) for commented in comments)
        self._adopt_text(candidates, self._counts_without(foe))

    def save(self) -> None:
        """Write any change. After a new title, the file is renamed, and keeps its own theme."""
        if self._text == self._saved_text:
            return
        name = free_name(self._folder, self.title, current_name=self.name)
        self.name = self.name or name
        self._folder.write_exact_text(self.file, self._text, self._version)
        if self._is_renamed and name != self.name.casefold():
            self._folder.rename(self.file, f"{FIGHTS}/{name}")
            looks.move_look(self._folder, self.name, name)
            self.name = name
        self._version = self._folder.version(self.file)
        self._saved_text = self._text

    def delete(self) -> None:
        """Delete the fight's file, and the theme and orientation that were set for it."""
        self._folder.delete(self.file, self._version)
        looks.move_look(self._folder, self.name, None)

    # Titles, counts and blocks

    def _texts_with_title(self, title: str) -> Iterator[str]:
        """The file's text with a new title, in one or two forms to try.

        The second puts start and end lines round the first stat block, so that a block with no
        clear name does not take the title for its name.
        """
        line = self._own_title_line()
        heading = "" if line else f"# {title}{self._newline * 2}"
        edits = {line: f"# {title}{self._line_end_of(line)}"} if line else {}
        yield heading + self._text_after(edits)
        if ends := [foe.block[-1] for foe in self.foes.values() if foe.block]:
            last = self._next_foe_line(min(ends) + 1) - 1
            yield heading + self._text_after(edits | self._edits_to_enclose(line + 1, last, 0))

    def _next_foe_line(self, start: int) -> int:
        """The number of the first line from `start` on that is a foe's, or one past the end."""
        taken = (number for foe in self.foes.values() for number in foe.lines if number >= start)
        return min(taken, default=len(self._lines) + 1)

    def _edits_to_enclose(self, first: int, last: int, count: int) -> LineEdits:
        """The edits that put a start line above line `first`, and an end line below `last`.

        Those two lines tell a reader where a stat block is. The start line states the `count`.
        """
        newline = self._newline
        edits = {first: start_mark(count) + newline + self._lines[first - 1]}
        last_line = edits.get(last, self._lines[last - 1])
        edits[last] = last_line + ("" if self._line_end_of(last) else newline) + END_MARK + newline
        return edits

    def _edits_to_comment_out(self, numbers: set[int]) -> LineEdits:
        """The edits that turn the lines with these numbers into comments."""
        return {
            number: f"# {line}"
            for number, line in enumerate(self._lines, start=1)
            if number in numbers and not has_only_comments(line)
        }

    def _edits_to_recount(self, foe: PlacedFoe, count: int) -> LineEdits:
        """The edits that give a new count to a foe that one or more lines count, as '2 x ghoul'.

        Each such line holds a share of the count. The last takes the difference. If its share falls
        to nothing, it is deleted, unless it starts a stat block, and the one above takes the rest.
        """
        edits: LineEdits = {}
        difference = count - foe.count
        for number, share in sorted(foe.shares.items(), reverse=True):
            if not (share and difference):
                continue
            is_mark = number == foe.block.start and _has_marked_block(foe)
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

    def _texts_with_block_count(self, foe: PlacedFoe, count: int) -> Iterator[str]:
        """The file's text with a count for a stat block that no line counts, in forms to try.

        The best comes first: on its start line, beside its name, on a new start line, or at the
        end.
        """
        first = foe.block[0]
        last = foe.block[-1]
        if _has_marked_block(foe):
            yield self._text_after({first: start_mark(count) + self._line_end_of(first)})
            return
        if foe.heading_count:
            heading = with_count(self._lines[first - 1], count, states_count=True)
            yield self._text_after({first: heading})
        if self._title().line != first:
            yield self._text_after(self._edits_to_enclose(first, last, count))
        yield self._text_with_foe_line(f"{count} x {foe.name}")

    def _add_block(self, foe: PlacedFoe, block: str) -> None:
        """Append a pasted stat block between a start line and an end line.

        If the very same creature is here already, only raise its count.
        """
        if same := self._identical_foe(foe):
            self.set_count(same, same.count + foe.count)
            return
        # The lines that already name this creature now count the block.
        unblocked = (other for other in self.foes.values() if not other.block)
        named = [other for other in unblocked if is_same(_bare_name(other), foe.name)]
        stated_count = sum(other.shares[line] for other in named for line in other.counted_lines)
        already_named = sum(other.count for other in named)
        pasted_count = foe.count if foe.count > 1 else 0  # A block with no count adds none to them.
        count = max(1, already_named + pasted_count)
        expected = self._counts_without(*named) + Counter({_identity(foe): count})
        lines = ["", start_mark(count - stated_count), *block.split("\n"), END_MARK]
        self._adopt_text([self._text_with_lines(lines)], expected)

    def _identical_foe(self, foe: PlacedFoe) -> PlacedFoe | None:
        """The foe in this fight that is the same creature as `foe`, whatever its count, if any."""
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
        """The number of the title's line, or 0 if there is none or it also names a stat block."""
        line = self._title().line
        return 0 if any(line in foe.block for foe in self.foes.values()) else line

    def _text_after(self, edits: LineEdits) -> str:
        """The file's text with each numbered line replaced by its edit. Nothing is stored."""
        lines = enumerate(self._lines or [""], start=1)
        return "".join(edits.get(number, line) for number, line in lines)

    def _text_with_lines(self, lines: Sequence[str]) -> str:
        """The text with these lines added at its end."""
        lacks_line_end = bool(self._text) and not self._line_end_of(len(self._lines))
        added = "".join(line + self._newline for line in lines)
        return self._text + (self._newline if lacks_line_end else "") + added

    def _text_with_foe_line(self, line: str) -> str:
        """The file's text with a line such as '3 x ghoul' added at its end.

        A blank line sets it off from anything but another such line.
        """
        last = len(self._lines)
        is_under_name = any(last in foe.shares for foe in self.foes.values())
        needs_gap = self.foes and not is_under_name and self._lines[-1].strip()
        return self._text_with_lines(["", line] if needs_gap else [line])

    def _adopt_text(self, candidates: Iterable[str], expected_counts: Counter[str]) -> None:
        """Make the fight's text the first candidate that reads as just the expected creatures.

        If none does, a CritprintError refuses the change.
        """
        for text in candidates:
            try:
                foes = self._foes_in(text, self.name or "fight.txt")
            except CritprintError:
                continue
            if _count_by_identity(foes) == expected_counts:
                self._text = text
                self.foes = _by_key(foes)
                return
        what = "would be misread after this change, so it was left as it is"
        hint = "Give each stat block a name of its own, and first remove any foe that builds on it."
        raise CritprintError(Problem(self.file if self.name else "This fight", what, hint))

    def _counts_without(self, *foes: PlacedFoe) -> Counter[str]:
        """How many of each creature the fight would have without these foes."""
        return _count_by_identity(self.foes.values()) - _count_by_identity(foes)

    def _foes_in(self, text: str, name: str) -> list[PlacedFoe]:
        """The foes that a file of this name would have if it held this text."""
        if has_only_comments(text):
            return []
        as_read = "".join(f"{line}\n" for line in text.splitlines())
        return placed_foes(self._folder.source(name, as_read), self._core.templates)


def _check_count(name: str, count: int) -> None:
    if not 1 <= count <= limits.FOES:
        raise CritprintError(Problem(name, f"needs a count from 1 to {limits.FOES}"))


def _check_pasted(pasted: Sequence[PlacedFoe]) -> None:
    """Refuse a pasted text that has no foe, names an unknown creature, or is a table."""
    if not pasted:
        raise CritprintError(Problem(_PASTED, "has no stat block in it"))
    for foe in pasted:
        if foe.fault:
            raise CritprintError(Problem(_PASTED, foe.fault))
        if not foe.lines:
            hint = "Save it as a file, and choose Open a file."
            raise CritprintError(Problem(_PASTED, "is a table of creatures", hint))


def _has_marked_block(foe: PlacedFoe) -> bool:
    """Whether a foe's stat block stands between a start line and an end line, its two marks."""
    return bool(foe.profile and foe.profile.marked)


def _naming_and_mark_lines(foe: PlacedFoe) -> set[int]:
    """The numbers of the lines that name a foe, and of any start and end line round its block."""
    marks = [foe.block[0], foe.block[-1]] if _has_marked_block(foe) else []
    return {*foe.shares, *marks}


def _bare_name(foe: PlacedFoe) -> str:
    """A foe's name without a count: the creature's own or, for an unknown one, as it was typed."""
    return foe.name if foe.profile else foe.typed_name


def _identity(foe: PlacedFoe) -> str:
    """A text that is equal only for the same creature, whatever its count and wherever it stands.

    It is made of a stat block's name and figures, or of a bestiary creature's name and CR.
    """
    if not foe.profile:
        return foe.name
    if not foe.block:
        return repr((foe.name, foe.profile["cr"]))
    figures = {label: text for label, text in foe.profile.fields.items() if label != "count"}
    weapons = [row.cells for row in foe.profile.rows]
    name = UNNAMED if foe.name.startswith(UNNAMED) else foe.name  # without its line's number
    return repr((name, sorted(figures.items()), foe.profile.attacks, weapons))


def _count_by_identity(foes: Iterable[PlacedFoe]) -> Counter[str]:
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
