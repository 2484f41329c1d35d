"""A fight file's title and foes, each with the lines that it came from. Lines count from 1."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from critprint.errors import CritprintError
from critprint.model.templates import Templates
from critprint.model.words import capitalized
from critprint.readers.creatures.creature_files import entries_in
from critprint.readers.creatures.profile import Mention, PossibleMention, Profile
from critprint.readers.creatures.roster import counted_profiles, name_and_count_in
from critprint.readers.markup import leading_marks
from critprint.readers.names import split_count
from critprint.readers.patterns import pattern
from critprint.readers.source import Source

_TITLE = re.compile(r"\s*# +(\S.*)")  # '# The Ford'
# '3 ghouls', 'ghoul x3' and 'Ghouls (3)', in the order in which a reader looks for them.
_COUNTS = (
    pattern(r"^[*_\[]*([0-9]+)(?=[*_]*(?: ?[x×])?[*_]*\s)"),
    pattern(r"(?:\bx|×)\s*([0-9]+)"),
    pattern(r"\(([0-9]+)\)"),
)


class Title(NamedTuple):
    text: str
    line: int = 0  # 0 if the file's name gave it


@dataclass
class PlacedFoe:
    """One creature of a fight, however many lines name it."""

    name: str
    profile: Profile | None = None  # None if its line names no creature
    fault: str = ""  # why its line names none
    is_remark: bool = False  # its line may be only a note
    typed_name: str = ""  # as a line names it, such as 'cultist cr 2'
    block: range = range(0)  # the lines of its own stat block, with any marks
    heading_count: int = 0  # the count beside its stat block's name, if there is one
    shares: dict[int, int] = field(default_factory=dict)  # how many each line adds to the fight
    counted_lines: set[int] = field(default_factory=set)  # the lines in `shares` with a number

    def add_line(self, number: int, count: int | None, *, default: int) -> None:
        """Record that the line with this `number` names the foe, and adds `count` of it.

        If the line states no count, it adds the `default`.
        """
        self.shares[number] = count or default
        if count:
            self.counted_lines.add(number)

    @property
    def count(self) -> int:
        """How many there are: the sum of its lines, or else the count by its name, or else 1."""
        return sum(self.shares.values()) or self.heading_count or 1

    @property
    def lines(self) -> set[int]:
        """The number of every line that describes the foe or names it."""
        return {*self.block, *self.shares}


def fight_title(file: PurePath, text: str) -> Title:
    """A fight's title: the '# Heading' that starts a .txt file, or else the file's name.

    'the-ford.md' gives 'The Ford'.
    """
    if may_have_title(file):
        for number, line in enumerate(text.splitlines(), start=1):
            if heading := _TITLE.match(line):
                return Title(" ".join(heading[1].split()), number)
            if line.strip():
                break
    words = re.split(r"[\s_-]+", file.stem)
    return Title(" ".join(map(capitalized, words)).strip() or "Encounter")


def may_have_title(file: PurePath) -> bool:
    """Whether the file is a .txt, whose first heading titles the fight and names no creature."""
    return file.suffix.lower() == ".txt"


def has_only_comments(text: str) -> bool:
    """Whether every line is blank or starts with '#', which is true of an empty text too."""
    return all(line.lstrip().startswith("#") for line in text.splitlines() if line.strip())


def placed_foes(source: Source, known_templates: Templates) -> list[PlacedFoe]:
    """The foes of a fight file, in order, each with the lines that it came from.

    Lines that name one creature give one foe. A line that names no known creature gives a foe with
    a `fault` and no profile.
    """
    entries = entries_in(source, known_templates)
    blocks = counted_profiles(
        [entry for entry in entries if isinstance(entry, Profile)], known=known_templates
    )
    foe_by_block = {block: _foe_of_block(block) for block in blocks}
    foes: dict[object, PlacedFoe] = {}  # each under a key that is the same for all of its lines
    for entry in entries:
        if isinstance(entry, Profile):
            foes.setdefault(entry, foe_by_block[entry])
            continue
        certain = Mention(entry.text, entry.where, entry.line)  # so that it raises, and never warns
        try:
            profile = counted_profiles([certain, *blocks], known=known_templates)[0]
        except CritprintError as error:
            foes[entry] = _unknown_foe(entry, error.problems[0].what)
            continue
        has_block = profile in foe_by_block
        if has_block:
            foe = foes.setdefault(profile, foe_by_block[profile])
        else:
            identity = (profile.name, profile["cr"], profile.source)
            foe = foes.setdefault(identity, PlacedFoe(profile.name, profile))
        typed_name, count = name_and_count_in(entry.text, blocks, known_templates)
        foe.typed_name = typed_name
        foe.add_line(entry.line, count, default=0 if has_block else 1)
    return list(foes.values())


def with_count(line: str, count: int, *, states_count: bool) -> str:
    """A foe's line or a stat block's heading with another count, and all else as it was.

    `states_count` says that the line has a count to replace, as '3 ghouls' does. If not, one is put
    after any bullet: '- ghoul' becomes '- 2 x ghoul'.
    """
    marks = leading_marks(line)
    words = line.removeprefix(marks)
    if states_count:
        for form in _COUNTS:
            if stated := form.search(words):
                return f"{marks}{words[: stated.start(1)]}{count}{words[stated.end(1) :]}"
    return f"{marks}{count} x {words}"


def _unknown_foe(mention: Mention, fault: str) -> PlacedFoe:
    """A stand-in foe for a line that names no known creature. The `fault` says why it does not."""
    typed_name, count = split_count(mention.text)
    is_remark = isinstance(mention, PossibleMention)
    foe = PlacedFoe(mention.text, fault=fault, is_remark=is_remark, typed_name=typed_name)
    foe.add_line(mention.line, count, default=1)
    return foe


def _foe_of_block(block: Profile) -> PlacedFoe:
    """The foe that a stat block gives, with any count from its '===' line or beside its name."""
    lines = block.marked or range(block.first_line, block.lines.stop)
    foe = PlacedFoe(block.name, block, block=lines)
    if block.marked_count:
        foe.shares[block.marked.start] = block.marked_count
    elif block["count"].isdecimal():
        foe.heading_count = int(block["count"])
    return foe
