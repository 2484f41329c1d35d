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
    fields_in,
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
    """A creature for each block that shows itself to be one, or why one was not read."""
    check_size(len(text), limits.TEXT_BYTES, source)
    lines = list(block_lines(text))
    blocks = _split_into_blocks(lines)
    blocks = join_second_figures(blocks)
    blocks = _join_under_titles(blocks)
    blocks = _join_across_page_headers(blocks, source)
    starts = [block.start for block in blocks if _is_creature(block)]
    for block in blocks:
        needs_no_name = len(blocks) == 1 or block.kinds & (ATTACK_KINDS | {"size"})
        if not _is_creature(block):
            yield from _unread_lines(block, source)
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
    """Whether a block has an attack, an AC or hit points, and not by chance.

    A book's opening lines will do too.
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
    return line.hides_attack or any(label in ("ac", "hp") for label, _ in fields_in(line))


def _doubt_one_line_thing(block: Block) -> None:
    """Add a doubt to a block like 'Iron Door: AC 5, hp 60', which has no attack or foe's name."""
    is_one_line_without_attack = block.has_run_in_name and block.kinds <= {"ac", "hp"} | MINOR_KINDS
    if is_one_line_without_attack and not (block.doubts or names_a_foe(block.name.text)):
        block.doubts.append(
            f"line {block.name.number} was taken for a creature, though it has no attack. "
            "If it is a thing, such as a door, give its hardness on that line."
        )


def _is_thing(line: Line) -> bool:
    """Whether a line gives the AC or the hit points of a thing, such as a door."""
    return line.is_sentence or "hardness" in line.text.lower()


def _unread_lines(block: Block, source: str) -> Iterator[Problem]:
    """The attacks, AC and saves of a block that is no creature, though it may be meant for one."""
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
    return {label for label, _ in fields_in(line)}.issuperset(SAVE_LABELS)


def _lines_up_to_next(block: Block, starts: list[int], lines: list[Line]) -> list[Line]:
    """A creature's lines, and all below them until the next creature.

    The first creature has the lines above it too. `starts` holds each one's first line number.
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
        self._between: list[Line] = []  # waiting lines of no kind, which may hold a name
        self._minor: list[Line] = []  # waiting lines that belong to the name above them
        self._outline: list[Line] = []  # the headings in force, the outermost first

    def read(self, line: Line) -> None:
        if line.heading:
            self._enter_heading(line)
        if not line.kind:
            self._between.append(line)
        elif line.kind in MINOR_KINDS:
            self._minor.append(line)
            if not self._may_stand_under_name(line):
                self._between = []
        else:
            self._add_main_line(line)

    def finish(self) -> list[Block]:
        if self._blocks:
            self._blocks[-1].add(self._minor)
        return self._blocks

    def _enter_heading(self, heading: Line) -> None:
        self._outline = [outer for outer in self._outline if outer.heading < heading.heading]
        if heading.kind == "title" or _names_something(heading):
            self._outline.append(heading)

    def _may_stand_under_name(self, line: Line) -> bool:
        """Whether the lines above a minor line may still name the figures below it."""
        if line.bullet or line.kind in ("fact", "lone_label", "other_state") or line.is_source:
            return True
        above = self._between[-1] if self._between else None
        if above and above.number == line.first_number and above.gives_class:
            return True  # they were typed as one line, such as 'Human fighter 3, CMD 17'
        nearest = self._between[-1 - _LINES_BY_NAME :]
        return any(NAME_LABEL.match(above.text) for above in nearest)

    def _add_main_line(self, line: Line) -> None:
        last = self._blocks[-1] if self._blocks else None
        about = self._between
        if not last or _starts_new_block(line, self._between, self._outline, last):
            self._start_block(line, last)
            name = self._blocks[-1].name
            about = [] if line.kind == "title" else _lines_about(name, self._between)
        elif _is_name_under_summary(line, self._between, last):
            last.name = _name_line(line, self._between, None)
        block = self._blocks[-1]
        if not block.kinds & BODY_KINDS:
            block.about += [above.text for above in about]
        block.add([*self._minor, line])
        self._between = []
        self._minor = []

    def _start_block(self, first: Line, last: Block | None) -> None:
        """Start a block, and give the minor lines above its name to the `last` one."""
        has_own_heading = self._outline and (not last or self._outline != last.outline)
        heading = self._outline[-1] if has_own_heading else None
        name = _name_line(first, self._between, heading)
        self._blocks.append(Block(name, self._between, self._outline))
        if not (last or name.number):
            return  # a sheet with no name starts at the top of its text
        start = name.number or first.number
        if last:
            last.add([line for line in self._minor if line.number <= start])
        self._minor = [line for line in self._minor if line.number > start]


def _starts_new_block(line: Line, between: list[Line], outline: list[Line], block: Block) -> bool:
    """Whether a main line is the next creature's, and no part of the block above.

    `between` holds the lines of no kind since that block, and `outline` the headings that the
    line stands under.
    """
    if line.kind == "title":
        return True
    if line.kind == "statistics":  # several headings share this kind
        return False
    if outline and outline != block.outline:
        return True
    if _has_foe_before_it(line, between) and block.kinds & BODY_KINDS:
        return True
    if between and _heads_state(between[-1], line, block):
        return True  # the figures under 'Raging:' stay together, and are then set aside together
    is_sub_item = 0 < block.lines[-1].bullet < line.bullet
    if is_sub_item and not block.name.bullet:
        return False  # such as 'Bloodlust: AC 16', under the usual AC
    if block.outline and not block.name.bullet:  # then its bullets are facts, and name no one
        between = [above for above in between if not above.bullet or above.bullet < line.bullet]
    if line.kind in HEADER_KINDS:
        return _header_starts_new_block(line, between, block)
    if line.is_attack:
        return _attack_starts_new_block(line, between, block)
    has_attacks = bool(block.kinds & ATTACK_KINDS)
    if line.kind in REPEATABLE_KINDS:
        is_past_attacks = has_attacks and "statistics" not in block.kinds
        return is_past_attacks and _ends_with_name(between, needs_blank_above=True)
    return line.kind in block.kinds or _ends_with_name(between, needs_blank_above=not has_attacks)


def _heads_state(above: Line, line: Line, block: Block) -> bool:
    """Whether the line above is like 'Raging:', over a list or defenses amid a block's figures."""
    heads_list = 0 < above.bullet < line.bullet
    heads_defenses = above.text.endswith(":") and line.kind in ("ac", "hp", "saves")
    is_amid_figures = bool(block.kinds & BODY_KINDS)
    return (heads_list or heads_defenses) and is_amid_figures and may_be_state(above.text)


def _has_foe_before_it(line: Line, between: list[Line]) -> bool:
    """Whether a line has the figures of a foe that is typed as 'Goblin: AC 16, hp 6'."""
    if line.kind not in ("ac", "hp") or not between:
        return False
    return between[-1].number == line.first_number and names_a_foe(bare_name(between[-1].text))


def _header_starts_new_block(line: Line, between: list[Line], block: Block) -> bool:
    """Whether a line such as the XP or the size is a second one, or comes late and under a name."""
    is_second_cr = line.kind == "cr" and "title" in block.kinds and block.kinds & BODY_KINDS
    if line.kind in block.kinds or is_second_cr:
        return True
    # A sheet may give its initiative among the defenses.
    later_kinds = ATTACK_KINDS | {"statistics"} if line.kind == "init" else BODY_KINDS
    return bool(block.kinds & later_kinds) and any(map(_names_something, between))


def _attack_starts_new_block(line: Line, between: list[Line], block: Block) -> bool:
    """Whether a Melee or Ranged line is the next creature's, as a name above it shows."""
    is_open = "statistics" not in block.kinds
    is_second = is_open and line.kind in block.kinds
    if is_second and any(could_be_name(above.text) for above in between):
        return True
    # Just under a title, a line such as 'Advanced dire wolf' describes the creature. And in a full
    # block, whatever stands among the attack lines is a note.
    is_under_title = block.kinds <= CHALLENGE_KINDS
    is_in_full_block = is_open and "ac" in block.kinds and bool(block.kinds & {"melee", "offense"})
    return _ends_with_name(between, needs_blank_above=is_under_title or is_in_full_block)


def _ends_with_name(between: list[Line], *, needs_blank_above: bool) -> bool:
    """Whether the last of the lines is a name, not counting a race and class or a blank line."""
    lines = [line for line in between if not RACE_AND_CLASS.match(line.text)]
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

    That is a title with a CR, a line labeled Name, the nearest likely line, or else the block's
    heading.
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
    """The best name among the lines above a block. A race and class will do, if nothing else."""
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


def _is_name_under_summary(line: Line, between: list[Line], block: Block) -> bool:
    """Whether a nameless block is so far only a summary, such as 'Init +2; HP 13; AC 17'.

    A forum's profile puts that above the name, which a class or a size then follows.
    """
    if block.name.number or block.kinds - MINOR_KINDS != {"init"}:
        return False
    has_class_or_size = line.kind == "size" or any(above.gives_class for above in between)
    return has_class_or_size and any(map(_names_something, between))


def _lines_about(name: Line, above: list[Line]) -> list[Line]:
    """The lines that describe a creature: those over its figures, and a class under its name."""
    nearest = above[-_LINES_BY_NAME:]
    if not name.number:
        return nearest
    further = above[:-_LINES_BY_NAME]
    under_name = [line for line in further if line.number > name.number][:_LINES_BY_NAME]
    return nearest + [line for line in under_name if line.gives_class]


def _outranks_heading(name: Line, first: Line) -> bool:
    """Whether a line right over a block's figures names it better than its heading does."""
    if name.heading or first.heading:
        return False
    return could_be_name(name.text) and not _is_fact(name, first)


def _names_something(line: Line) -> bool:
    """Whether a line has the form of a name, and is no heading such as 'Combat Stats'."""
    is_name = line.heading or (_NAME.fullmatch(line.text) and not _SHEET_FACT.match(line.text))
    return bool(is_name and not line.kind and not _SECTION.fullmatch(line.text))


def _is_fact(line: Line, first: Line) -> bool:
    """Whether a line is like 'Race: human', or is an item with no figures listed under it."""
    return ": " in line.text or line.bullet >= max(first.bullet, 1)


# Blocks that are parts of one creature


def _join_under_titles(blocks: list[Block]) -> list[Block]:
    """The blocks, with those under one title joined if they are parts of one creature."""
    joined = []
    for _, note in groupby(blocks, key=lambda block: block.outline[:1]):
        joined += _join_under_title(list(note))
    return joined


def _join_under_title(blocks: list[Block]) -> list[Block]:
    """The blocks under one title as a single block, if they are parts of one creature.

    A note may spread one creature's sheet under headings of any words. Its title names it.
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
    """Whether some blocks repeat no figure, and none is named for another creature."""
    single_kinds = [kind for part in parts for kind in part.kinds & SINGLE_KINDS]
    if len(single_kinds) > len(set(single_kinds)):
        return False
    # Under a part that gives only a CR or a size, 'Guard' heads the rest of the same creature.
    is_spread = not parts[0].kinds & _EVIDENCE_KINDS
    named_otherwise = [part for part in parts if part.name.number and part.name.text != name]
    return all(
        _is_section(part) and (is_spread or not bestiary.named(part.name.text))
        for part in named_otherwise
    )


def _is_section(block: Block) -> bool:
    """Whether the heading that names a block is more like 'In a brawl' than 'Dire Wolf'."""
    name = block.name
    if not name.heading or name.kind:
        return False
    is_phrase = name.text.split()[-1].islower()
    subheadings = [line for line in block.above if line.heading > 1]
    return block.is_sheet or (is_phrase and len(subheadings) > 1)


def _join_across_page_headers(blocks: list[Block], source: str) -> list[Block]:
    """Join the halves of a block that a page header has cut, or say that it cannot be told."""
    joined = blocks[:1]
    for block in blocks[1:]:
        last = joined[-1]
        if not _may_be_rest_of(last, block):
            joined.append(block)
            continue
        is_adrift = block.name in _names_adrift(block) and last.name not in _names_adrift(last)
        has_only_later_sections = (
            block.kinds & {"offense", "statistics"} and "ac" not in block.kinds
        )
        if has_only_later_sections or (is_adrift and not last.kinds & _EVIDENCE_KINDS):
            last.add(block.lines)
        elif is_adrift and last.is_tight and block.kinds & _EVIDENCE_KINDS:
            what = f"may be a new creature, or a page header within {quote(last.name.text)}"
            raise CritprintError(_problem(block.name, source, what, _PAGE_HEADER))
        else:
            joined.append(block)
    return joined


def _may_be_rest_of(last: Block, block: Block) -> bool:
    """Whether the `last` block stops short, and the next has nothing to show a fresh start."""
    repeats_a_kind = block.kinds & last.kinds & SINGLE_KINDS
    if block.name.heading or block.kinds & HEADER_KINDS or repeats_a_kind:
        return False
    return bool(last.kinds & SINGLE_KINDS) and "statistics" not in last.kinds


def _refuse_doubtful_name(block: Block, source: str) -> None:
    """Raise an error if a block's name could be a page header under its true name."""
    adrift = _names_adrift(block)
    if len(adrift) < 2 or adrift[-1] != block.name or not block.is_tight or block.is_sheet:
        return
    rival = adrift[-2].text
    if _COLLECTION.search(rival) or (bestiary.named(block.name.text) and not bestiary.named(rival)):
        return
    what = f"may name the stat block below, or be a page header under the name {quote(rival)}"
    raise CritprintError(_problem(block.name, source, what, _PAGE_HEADER))


def _names_adrift(block: Block) -> list[Line]:
    """The names above a block that have a blank line on either side, as a page header has."""
    without_page_numbers = [line for line in block.above if not line.text.isdigit()]
    lines = [Line(0, ""), *without_page_numbers]
    names = []
    for before, line, after in zip(lines, lines[1:], lines[2:], strict=False):
        is_adrift = not (before.text or after.text or line.heading)
        if is_adrift and _names_something(line) and could_be_name(line.text):
            names.append(line)
    return names
