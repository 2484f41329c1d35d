"""Stat blocks from a book, a web page or a GM's notes: where each starts, and whose it is."""

import re
from bisect import bisect, bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from critprint import limits
from critprint.errors import CritprintError, Problem, quote
from critprint.readers.creatures import bestiary
from critprint.readers.creatures.block_lines import (
    ATTACK_KINDS,
    BODY_KINDS,
    CHALLENGE_KINDS,
    HEADER_KINDS,
    MINOR_KINDS,
    REPEATABLE_KINDS,
    SINGLE_KINDS,
    Line,
    block_lines,
    labels_given_by,
    names_a_foe,
)
from critprint.readers.creatures.block_profile import (
    BARE_CLASS,
    MOST_WORDS_IN_NAME,
    NAME_LABEL,
    RACE_AND_CLASS,
    Block,
    bare_name,
    profile_of,
)
from critprint.readers.creatures.labels import SAVE_LABELS
from critprint.readers.creatures.leftovers import name_leftovers
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.second_figures import gives_whole_creature, join_second_figures
from critprint.readers.creatures.states import may_be_state
from critprint.readers.files import check_size
from critprint.readers.notation.text import BONUSES, DICE
from critprint.readers.patterns import pattern

UNNAMED = "Unnamed"

_EVIDENCE_KINDS = {"ac", "hp", "weapon"} | ATTACK_KINDS  # a creature needs one of these
_LINES_BY_NAME = 2  # so many lines may describe a creature, between its name and its figures

# Up to 80 characters with a letter among them, which do not start or end as prose does.
_NAME = re.compile(r"(?![(+-])(?=.*[^\W\d])[^;+]{1,80}(?<![.,!?])")
# A line of a character sheet that is short enough for a name: 'Race Dwarf'.
_SHEET_FACT = pattern(
    r"(?:race|gender|(?:patron )?deity|homeland|alignment|abilities|classes)\b"
    r"|(?:age|height|weight|player):|campaign$"
)
# Words that show a line to be a note on the figures: 'with mage armor', 'includes rage'.
_NOTE = pattern(
    r"\b(?:includ[a-z]+|assum[a-z]+|applied|active|already|while|when|if|only|notes?|see)\b"
    r"|^(?:with|without|using|after|before)\b|(?<!^name): [a-z0-9]|[0-9] ?(?:ft|feet|/day)"
)
# A heading made only of these words heads a part of a creature, and names none.
_SECTION = pattern(
    r"(?:(?:stats?|statistics|statblocks?|blocks?|sheet|numbers|mechanics|crunch|rules|game|combat"
    r"|fight(?:ing)?|battle|defen[sc]es?|offen[sc]es?|attacks|weapons|saves|saving throws|actions"
    r"|abilit(?:y|ies)|scores|attributes|vitals|basics?|base|core|quick|reference|summary|overview"
    r"|details|profile|info(?:rmation)?|character|appearance|personality|background|equipment"
    r"|history|about|figures|table|glance|pathfinder|pf1?e?|1e|a|and|at|for|in|the|who|what|how"
    r"|physical|description|traits|classes|levels"
    r"|he|she|they|his|her|their|is|are)\b[ :&/(),-]*)+"
)
# A heading with one of these stands over any number of creatures.
_COLLECTION = pattern(
    r"\b(?:notes?|foes|enemies|monsters|creatures|npcs|villains|bestiary|encounters?|party|prep"
    r"|campaign|adventure|session|tonight|(?:chapter|part|act|scene|room|area) [a-z]?[0-9]+)\b"
)
_ROLL_OR_DICE = pattern(rf"{BONUSES}|{DICE}")

_NO_NAME = "has no creature's name, so it was not read"
_NO_LABEL = "looks like an attack, but has no label that critprint knows, so it was not read"
_NO_CREATURE = "has no AC, hit points or attack beside it, so it was not read"
_ONLY_AN_AC = "may be a creature or a second AC, so it was not read"
_LABEL_IT = "Start each line with its label in English: AC 15, hp 20, Melee mace +8 (1d8+4)."
_PAGE_HEADER = "Delete any page header, and leave no blank line under a creature's name."


def stat_block_profiles(text: str, source: str) -> Iterator[Profile | Problem]:
    """A profile for each creature's stat block in a text, and a Problem for what was not read.

    `source` is the file's name, for messages. A text that is too long, or a name that may be a page
    header, raises an error instead.
    """
    check_size(len(text), limits.TEXT_BYTES, source)
    lines = list(block_lines(text))
    blocks = _split_into_blocks(lines)
    blocks = join_second_figures(blocks)
    blocks = _join_under_top_headings(blocks)
    blocks = _join_across_page_headers(blocks, source)
    starts = [block.start for block in blocks if _is_creature(block)]
    for block in blocks:
        needs_no_name = len(blocks) == 1 or block.kinds & (ATTACK_KINDS | {"size"})
        if not _is_creature(block):
            yield from _problems_of_unread_lines(block, source)
        elif block.name.number or needs_no_name:
            _refuse_doubtful_name(block, source)
            _doubt_one_line_thing(block)
            profile = profile_of(block, source, lines)
            if not block.is_from_book:
                name_leftovers(profile, _lines_up_to_next(block, starts, lines))
            yield profile
        else:
            yield _problem(block.lines[0], source, _NO_NAME, "Put its name above it.")


def could_be_name(text: str) -> bool:
    """Whether a line has the form of a name, and is no note such as 'with mage armor'."""
    return bool(_NAME.fullmatch(text)) and not _NOTE.search(text)


def _is_creature(block: Block) -> bool:
    """Whether a block gives a creature, and does not just mention an AC or an attack.

    An attack needs a roll, dice or a title (a name with its CR). An AC or hit points need a name or
    a line of another kind. A line of size with a CR, XP or initiative will do too.
    """
    lines_below_name = block.lines[0].number - block.name.number
    is_under_name = block.name.number and 0 < lines_below_name <= _LINES_BY_NAME
    is_one_line_foe = block.has_run_in_name and (
        gives_whole_creature(block) or names_a_foe(block.name.text)
    )
    has_name = (is_under_name or is_one_line_foe) and could_be_name(block.name.text)
    has_several_kinds = len(block.kinds & (HEADER_KINDS | BODY_KINDS)) > 1
    for line in block.lines:
        if line.kind == "other_state":
            if "title" in block.kinds and _gives_ac_hp_or_attack(line):
                return True
        elif line.is_attack or line.kind == "weapon":
            if "title" in block.kinds or _ROLL_OR_DICE.search(line.text):
                return True
        elif line.kind in ("ac", "hp"):
            is_named_creature = has_name and not _is_thing(line)
            if has_several_kinds or is_named_creature:
                return True
    return "size" in block.kinds and bool(block.kinds & (CHALLENGE_KINDS | {"init"}))


def _gives_ac_hp_or_attack(line: Line) -> bool:
    return line.hides_attack or bool(labels_given_by(line) & {"ac", "hp"})


def _doubt_one_line_thing(block: Block) -> None:
    """Add a warning to a block like 'Iron Door: AC 5, hp 60', which may be no creature.

    It has no attack, and no count or bestiary word in its name. A block that already has a warning
    gets no second one.
    """
    is_one_line_without_attack = block.has_run_in_name and block.kinds <= {"ac", "hp"} | MINOR_KINDS
    if is_one_line_without_attack and not (block.doubts or names_a_foe(block.name.text)):
        block.doubts.append(
            f"line {block.name.number} was taken for a creature, though it has no attack. "
            "If it is a thing, such as a door, give its hardness on that line."
        )


def _is_thing(line: Line) -> bool:
    """Whether a line of AC or hit points seems a thing's: it is prose, or gives a hardness."""
    return line.is_sentence or "hardness" in line.text.lower()


def _problems_of_unread_lines(block: Block, source: str) -> Iterator[Problem]:
    """Problems for the lines of a block that is no creature, but may be meant for one.

    Those are its unlabeled attacks, an AC after a name ('Grik: AC 12'), and a line of saves.
    """
    for line in block.lines:
        if line.kind == "unlabeled_attack" and line.text.endswith(")"):
            yield _problem(line, source, _NO_LABEL, _LABEL_IT)
    first = block.lines[0]
    if block.has_run_in_name and first.kind == "ac" and not _is_thing(first):
        typed = first._replace(text=f"{block.name.text}: {first.text}")
        yield _problem(typed, source, _ONLY_AN_AC, "If it is a creature, add its hit points.")
    saves = next(filter(_lists_saves, block.lines), None)
    if saves:
        yield _problem(saves, source, _NO_CREATURE, _LABEL_IT)


def _lists_saves(line: Line) -> bool:
    """Whether a line has all three saves, as a creature does and no trap or poison."""
    return labels_given_by(line).issuperset(SAVE_LABELS)


def _lines_up_to_next(block: Block, starts: list[int], lines: list[Line]) -> list[Line]:
    """A creature's lines, and all below them until the next creature.

    The first creature has the lines above it too. `starts` holds the number of each creature's
    first line, and `lines` is the whole text.
    """
    following = bisect(starts, block.start)
    first_number = starts[following - 1] if following > 1 else 0
    start = bisect_left(lines, first_number, key=lambda line: line.number)
    if following == len(starts):
        return lines[start:]
    stop = bisect_left(lines, starts[following], key=lambda line: line.number)
    return lines[start:stop]


def _problem(line: Line, source: str, what: str, hint: str) -> Problem:
    return Problem(f"{source}, line {line.number}", f"{quote(line.text)} {what}", hint)


# Where each block starts


def _split_into_blocks(lines: Iterable[Line]) -> list[Block]:
    splitter = _Splitter()
    for line in lines:
        splitter.read(line)
    return splitter.finish()


class _Splitter:
    """Sorts a text's lines into blocks, one line at a time.

    Some lines wait until the next main line, such as AC or Melee, shows which block they are in.
    """

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._prose_above: list[Line] = []  # waiting lines of no kind, which may hold a name
        self._minor_lines: list[Line] = []  # waiting lines that belong to the name above them
        self._outline: list[Line] = []  # the headings in force, the outermost first

    def read(self, line: Line) -> None:
        """Take the text's next line. Prose and minor lines, such as senses, wait for a main one."""
        if line.heading:
            self._enter_heading(line)
        if not line.kind:
            self._prose_above.append(line)
        elif line.kind in MINOR_KINDS:
            self._minor_lines.append(line)
            if not self._may_stand_under_name(line):
                self._prose_above = []
        else:
            self._add_main_line(line)

    def finish(self) -> list[Block]:
        """The blocks, once the last of them has been given the minor lines that still wait."""
        if self._blocks:
            self._blocks[-1].add(self._minor_lines)
        return self._blocks

    def _enter_heading(self, heading: Line) -> None:
        """End the Markdown headings at this level or deeper, and keep this one if it is a name."""
        self._outline = [outer for outer in self._outline if outer.heading < heading.heading]
        if heading.kind == "title" or _names_something(heading):
            self._outline.append(heading)

    def _may_stand_under_name(self, line: Line) -> bool:
        """Whether a minor line, such as a source, may stand between a name and its figures.

        If not, the lines that wait above it can no longer name a block.
        """
        if line.bullet or line.kind in ("fact", "lone_label", "other_state") or line.is_source:
            return True
        above = self._prose_above[-1] if self._prose_above else None
        if above and above.number == line.first_number and above.gives_class:
            return True  # they were typed as one line, such as 'Human fighter 3, CMD 17'
        nearest = self._prose_above[-1 - _LINES_BY_NAME :]
        return any(NAME_LABEL.match(above.text) for above in nearest)

    def _add_main_line(self, line: Line) -> None:
        """Put a line such as AC or Melee in the last block or a new one, with those that wait."""
        previous = self._blocks[-1] if self._blocks else None
        about = self._prose_above
        if not previous or _starts_new_block(line, self._prose_above, self._outline, previous):
            self._start_block(line, previous)
            name = self._blocks[-1].name
            about = [] if line.kind == "title" else _lines_about(name, self._prose_above)
        elif _is_name_under_summary(line, self._prose_above, previous):
            previous.name = _name_line(line, self._prose_above, None)
        block = self._blocks[-1]
        if not block.kinds & BODY_KINDS:
            block.about += [above.text for above in about]
        block.add([*self._minor_lines, line])
        self._prose_above = []
        self._minor_lines = []

    def _start_block(self, first: Line, previous: Block | None) -> None:
        """Start an empty block, named by the `first` main line or by a line above it.

        Minor lines that wait above its name go to the block before.
        """
        has_own_heading = self._outline and (not previous or self._outline != previous.outline)
        heading = self._outline[-1] if has_own_heading else None
        name = _name_line(first, self._prose_above, heading)
        self._blocks.append(Block(name, self._prose_above, self._outline))
        if not (previous or name.number):
            return  # a sheet with no name starts at the top of its text
        start = name.number or first.number
        if previous:
            previous.add([line for line in self._minor_lines if line.number <= start])
        self._minor_lines = [line for line in self._minor_lines if line.number > start]


def _starts_new_block(
    line: Line, prose_above: list[Line], outline: list[Line], block: Block
) -> bool:
    """Whether a main line, such as AC or Melee, is the next creature's, and not the `block`'s.

    `prose_above` holds the names, prose and blank lines since that block, and `outline` the
    Markdown headings that the line stands under.
    """
    if line.kind == "title":
        return True
    if line.kind == "statistics":  # several headings share this kind
        return False
    if outline and outline != block.outline:
        return True
    if _has_foe_before_it(line, prose_above) and block.kinds & BODY_KINDS:
        return True
    if prose_above and _is_state_heading(prose_above[-1], line, block):
        return True  # the figures under 'Raging:' stay together, and are then set aside together
    is_sub_item = 0 < block.lines[-1].bullet < line.bullet
    if is_sub_item and not block.name.bullet:
        return False  # such as 'Bloodlust: AC 16', under the usual AC
    if block.outline and not block.name.bullet:  # then its bullets are facts, and name no one
        prose_above = [
            above for above in prose_above if not above.bullet or above.bullet < line.bullet
        ]
    if line.kind in HEADER_KINDS:
        return _header_starts_new_block(line, prose_above, block)
    if line.is_attack:
        return _attack_starts_new_block(line, prose_above, block)
    has_attacks = bool(block.kinds & ATTACK_KINDS)
    if line.kind in REPEATABLE_KINDS:
        is_past_attacks = has_attacks and "statistics" not in block.kinds
        return is_past_attacks and _ends_with_name(prose_above, needs_blank_above=True)
    return line.kind in block.kinds or _ends_with_name(
        prose_above, needs_blank_above=not has_attacks
    )


def _is_state_heading(above: Line, line: Line, block: Block) -> bool:
    """Whether `above` is like 'Raging:', and heads a list or a line of AC, hp or saves.

    It counts only if the `block` before it already has some figures.
    """
    heads_list = 0 < above.bullet < line.bullet
    heads_defenses = above.text.endswith(":") and line.kind in ("ac", "hp", "saves")
    is_amid_figures = bool(block.kinds & BODY_KINDS)
    return (heads_list or heads_defenses) and is_amid_figures and may_be_state(above.text)


def _has_foe_before_it(line: Line, prose_above: list[Line]) -> bool:
    """Whether AC or hit points follow a foe's name on one typed line: 'Goblin: AC 16, hp 6'.

    That name has been split off, and is the last of `prose_above`.
    """
    if line.kind not in ("ac", "hp") or not prose_above:
        return False
    return prose_above[-1].number == line.first_number and names_a_foe(
        bare_name(prose_above[-1].text)
    )


def _header_starts_new_block(line: Line, prose_above: list[Line], block: Block) -> bool:
    """Whether an opening line, such as the XP, size or initiative, is the next creature's.

    It is if the `block` so far has such a line already. It also is if that block is past its
    opening, and `prose_above`, the lines with no figures since then, holds a name.
    """
    is_second_cr = line.kind == "cr" and "title" in block.kinds and block.kinds & BODY_KINDS
    if line.kind in block.kinds or is_second_cr:
        return True
    # A sheet may give its initiative among the defenses.
    later_kinds = ATTACK_KINDS | {"statistics"} if line.kind == "init" else BODY_KINDS
    return bool(block.kinds & later_kinds) and any(map(_names_something, prose_above))


def _attack_starts_new_block(line: Line, prose_above: list[Line], block: Block) -> bool:
    """Whether a Melee or Ranged line is the next creature's, and not the `block`'s.

    A name shows that, in `prose_above`: the lines with no figures since that block.
    """
    is_open = "statistics" not in block.kinds
    is_second = is_open and line.kind in block.kinds
    if is_second and any(could_be_name(above.text) for above in prose_above):
        return True
    # Just under a title, a line such as 'Advanced dire wolf' describes the creature. And in a full
    # block, whatever stands among the attack lines is a note.
    is_under_title = block.kinds <= CHALLENGE_KINDS
    is_in_full_block = is_open and "ac" in block.kinds and bool(block.kinds & {"melee", "offense"})
    return _ends_with_name(prose_above, needs_blank_above=is_under_title or is_in_full_block)


def _ends_with_name(prose_above: list[Line], *, needs_blank_above: bool) -> bool:
    """Whether the last of the lines is a name, not counting a race and class or a blank line.

    A name in lower case needs a blank line above it. With `needs_blank_above`, any name does.
    """
    lines = [line for line in prose_above if not RACE_AND_CLASS.match(line.text)]
    if lines and not lines[-1].text:
        lines.pop()
    if not lines:
        return False
    name = lines[-1].text
    if not could_be_name(name) or _SECTION.fullmatch(name):
        return False
    has_blank_above = len(lines) > 1 and not lines[-2].text
    return has_blank_above or not (needs_blank_above or name[0].islower())


# Whose it is


def _name_line(first: Line, above: list[Line], heading: Line | None) -> Line:
    """The line that names the block which starts at `first`, with only the name as its text.

    That is a title (a name with its CR), a line labeled Name, the nearest likely line `above`, or
    the block's heading. Failing those, it is a line numbered 0, such as 'Unnamed (line 5)'.
    """
    if first.kind == "title":
        return first._replace(text=bare_name(first.text))
    lines = [line for line in above if line.text]
    labeled = [line for line in lines if NAME_LABEL.match(line.text)]
    if labeled:
        return labeled[-1]._replace(text=bare_name(labeled[-1].text), kind="title")
    name = _likeliest_name(first, lines, heading)
    if name:
        return name._replace(text=bare_name(name.text))
    return Line(0, f"{UNNAMED} (line {first.number})")


def _likeliest_name(first: Line, above: list[Line], heading: Line | None) -> Line | None:
    """The best name for the block that starts at `first`: a line `above` it, or its `heading`.

    A race and class will do, if nothing else.
    """
    lines = [line for line in above if line.heading or not RACE_AND_CLASS.match(line.text)]
    names = _possible_names(lines)
    if len(names) > 1 and _is_class_under_name(names[-1], names[-2]):
        lines.remove(names.pop())
    if heading and not _COLLECTION.search(heading.text):
        is_name_nearest = names and names[-1] == lines[-1]
        return names[-1] if is_name_nearest and _outranks_heading(names[-1], first) else heading
    for name in reversed(names):
        if not (_is_fact(name, first) or _COLLECTION.search(name.text)):
            return name
    if names:
        return names[-1]
    classes = (line for line in above if RACE_AND_CLASS.match(line.text))
    return next(classes, heading)


def _possible_names(lines: list[Line]) -> list[Line]:
    """The lines that have the form of a name, and do not start a sentence that runs on below."""
    names = []
    for line, below in zip_longest(lines, lines[1:]):
        runs_on = below and below.text[0].islower()
        starts_sentence = runs_on and len(line.text.split()) > MOST_WORDS_IN_NAME
        if _names_something(line) and not starts_sentence:
            names.append(line)
    return names


def _is_class_under_name(line: Line, above: Line) -> bool:
    """Whether a line such as 'Fighter 1' is the class of the one named right above it."""
    if line.heading or not BARE_CLASS.match(line.text) or line.number != above.number + 1:
        return False
    return could_be_name(above.text) and not (_COLLECTION.search(above.text) or above.may_be_foe)


def _is_name_under_summary(line: Line, prose_above: list[Line], block: Block) -> bool:
    """Whether a nameless block is so far only a summary, such as 'Init +2; HP 13; AC 17'.

    A forum's profile puts that above the name, which a class or a size then follows.
    """
    if block.name.number or block.kinds - MINOR_KINDS != {"init"}:
        return False
    has_class_or_size = line.kind == "size" or any(above.gives_class for above in prose_above)
    return has_class_or_size and any(map(_names_something, prose_above))


def _lines_about(name: Line, above: list[Line]) -> list[Line]:
    """The lines that may describe a creature, out of those `above` its figures.

    They are the nearest two, and any class that stands just under its `name`.
    """
    nearest = above[-_LINES_BY_NAME:]
    if not name.number:
        return nearest
    further = above[:-_LINES_BY_NAME]
    under_name = [line for line in further if line.number > name.number][:_LINES_BY_NAME]
    return nearest + [line for line in under_name if line.gives_class]


def _outranks_heading(name: Line, first: Line) -> bool:
    """Whether `name`, right over a block's `first` figures, names it better than a heading does."""
    if name.heading or first.heading:
        return False
    return could_be_name(name.text) and not _is_fact(name, first)


def _names_something(line: Line) -> bool:
    """Whether a line with no figures is a heading or is shaped as a name.

    'Combat Stats' and 'Race Dwarf' name nothing.
    """
    is_name = line.heading or (_NAME.fullmatch(line.text) and not _SHEET_FACT.match(line.text))
    return bool(is_name and not line.kind and not _SECTION.fullmatch(line.text))


def _is_fact(line: Line, first: Line) -> bool:
    """Whether a line only states a fact, and so is a poor name for the figures at `first`.

    It is like 'Race: human', or is a list's item that those figures are not indented under.
    """
    return ": " in line.text or line.bullet >= max(first.bullet, 1)


# Blocks that are parts of one creature


def _join_under_top_headings(blocks: list[Block]) -> list[Block]:
    """The blocks, with those under one '# Heading' joined if they are parts of one creature."""
    joined = []
    for _, note in groupby(blocks, key=lambda block: block.outline[:1]):
        joined += _join_under_top_heading(list(note))
    return joined


def _join_under_top_heading(blocks: list[Block]) -> list[Block]:
    """The blocks under one '# Heading' as one block, if they are parts of one creature.

    A note may spread a creature's sheet under subheadings of any words, and then the top heading
    names it. Any other blocks come back as they are.
    """
    parts = [block for block in blocks if block.kinds & (SINGLE_KINDS | REPEATABLE_KINDS)]
    if not (parts and parts[0].outline):
        return blocks
    title = parts[0].outline[0]
    name = bare_name(title.text)
    if title.heading != 1 or _COLLECTION.search(title.text) or not _are_one_creature(parts, name):
        return blocks
    whole = Block(title._replace(text=name), above=[], outline=[title], about=parts[0].about)
    for block in blocks:
        whole.add(block.lines)
    return [whole]


def _are_one_creature(parts: list[Block], name: str) -> bool:
    """Whether some blocks repeat no figure, and none is named for a creature other than `name`."""
    single_kinds = [kind for part in parts for kind in part.kinds & SINGLE_KINDS]
    if len(single_kinds) > len(set(single_kinds)):
        return False
    # Under a part that gives only a CR or a size, 'Guard' heads the rest of the same creature.
    is_spread = not parts[0].kinds & _EVIDENCE_KINDS
    named_otherwise = [part for part in parts if part.name.number and part.name.text != name]
    return all(
        _is_named_by_section_heading(part) and (is_spread or not bestiary.named(part.name.text))
        for part in named_otherwise
    )


def _is_named_by_section_heading(block: Block) -> bool:
    """Whether the heading that names a block is more like 'In a brawl' than 'Dire Wolf'."""
    name = block.name
    if not name.heading or name.kind:
        return False
    is_phrase = name.text.split()[-1].islower()
    subheadings = [line for line in block.above if line.heading > 1]
    return block.is_sheet or (is_phrase and len(subheadings) > 1)


def _join_across_page_headers(blocks: list[Block], source: str) -> list[Block]:
    """The blocks, with the halves joined of any that a pasted page header has cut in two.

    An error is raised if a line could as well be a page header as a new creature's name.
    """
    joined = blocks[:1]
    for block in blocks[1:]:
        previous = joined[-1]
        if not _may_be_rest_of(previous, block):
            joined.append(block)
            continue
        is_adrift = block.name in _names_between_blanks(
            block
        ) and previous.name not in _names_between_blanks(previous)
        has_only_later_sections = (
            block.kinds & {"offense", "statistics"} and "ac" not in block.kinds
        )
        if has_only_later_sections or (is_adrift and not previous.kinds & _EVIDENCE_KINDS):
            previous.add(block.lines)
        elif is_adrift and previous.is_tight and block.kinds & _EVIDENCE_KINDS:
            what = f"may be a new creature, or a page header within {quote(previous.name.text)}"
            raise CritprintError(_problem(block.name, source, what, _PAGE_HEADER))
        else:
            joined.append(block)
    return joined


def _may_be_rest_of(previous: Block, block: Block) -> bool:
    """Whether `block` may be the rest of the one before: it repeats no figure and has no opening.

    The block before must have some figures, and must not have reached its Statistics.
    """
    repeats_a_kind = block.kinds & previous.kinds & SINGLE_KINDS
    if block.name.heading or block.kinds & HEADER_KINDS or repeats_a_kind:
        return False
    return bool(previous.kinds & SINGLE_KINDS) and "statistics" not in previous.kinds


def _refuse_doubtful_name(block: Block, source: str) -> None:
    """Raise an error if a block's name could be a page header under its true name."""
    adrift = _names_between_blanks(block)
    if len(adrift) < 2 or adrift[-1] != block.name or not block.is_tight or block.is_sheet:
        return
    rival = adrift[-2].text
    if _COLLECTION.search(rival) or (bestiary.named(block.name.text) and not bestiary.named(rival)):
        return
    what = f"may name the stat block below, or be a page header under the name {quote(rival)}"
    raise CritprintError(_problem(block.name, source, what, _PAGE_HEADER))


def _names_between_blanks(block: Block) -> list[Line]:
    """The names above a block that have a blank line on either side, as a page header has."""
    without_page_numbers = [line for line in block.above if not line.text.isdigit()]
    lines = [Line(0, ""), *without_page_numbers]
    names = []
    for before, line, after in zip(lines, lines[1:], lines[2:], strict=False):
        is_adrift = not (before.text or after.text or line.heading)
        if is_adrift and _names_something(line) and could_be_name(line.text):
            names.append(line)
    return names
