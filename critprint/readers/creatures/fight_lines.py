"""The lines of a text that name foes. Each line is judged by itself, wherever it stands."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from critprint.model.templates import Templates
from critprint.readers.creatures import bestiary
from critprint.readers.creatures.block_lines import block_lines
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.statblocks import could_be_name
from critprint.readers.creatures.template_names import names_built_in_creature, split_templates
from critprint.readers.markup import (
    split_front_matter,
    starts_with_outline_mark,
    without_obsidian_marks,
    without_outline_marks,
)
from critprint.readers.names import is_same, split_aside, split_count, split_number, words
from critprint.readers.patterns import pattern

_ONLY_WORDS = pattern(r"[a-z' -]{3,40}")
# The count of '3 ghouls', '2-4 ghouls', '1d4 ghouls' or 'three ghouls'.
_COUNT_FIRST = pattern(
    r"(?:[x×]?[0-9]{1,9}(?:[-–d][0-9]{1,2})?(?: ?[x×])?"
    r"|two|three|four|five|six|seven|eight|nine|ten) (?=[^\W\d])"
)
# The count of 'ghoul x3', 'ghoul, (×3)' or 'ghouls (3)'.
_COUNT_LAST = pattern(r"(?:(?:,? \(?x|,? ?\(?×) ?[0-9]{1,9}\)?| ?\([0-9]{1,9}\))$")
# The number of 'ghoul: 3' or 'ghoul - 3x', but not of 'ghoul cr 3'.
_BARE_NUMBER_LAST = pattern(r"(?<!\bcr)[ :,=–-]+[0-9]{1,2}x?$")
# Numbers that count no foes: '30 feet', '4 or less', a row with dice, or an attack's '+5 (1d6'.
_MEASURE = pattern(
    r"^\S+ (?:ft|feet|foot|miles?|rounds?|minutes?|hours?|days?|points?|hp|xp|[cgps]p|lbs?)\b"
    r"|^\S+ or (?:less|more)\b|\|.*\| ?[0-9]*d[0-9]"
    r"|[+–−-][0-9]+[a-z ]* \([0-9]*d[0-9]"
)
# The end of a line that must go on below.
_OPEN_END = pattern(r"(?:[,;(]|\b(?:and|or|plus|with|of))$")
_SENTENCE_END = pattern(r"[.!?:][\"'”’)]?$")
_SENTENCE_WORD = pattern(r"\b(?:is|are|was|were|has|have|they|you|if|when)\b")
_FEW_WORDS = 6  # a counted line with more is prose, unless it starts with its count
_LONGEST_NAME = 4  # in words
_LONGEST_LINE = 200  # a longer one is prose
_FULL_LINE = 40  # a line that was wrapped has at least so many characters
_MOST_NEAR_NAME_SEARCHES = 40  # the search for a misspelled name is slow


class Verdict(Enum):
    """How sure it is that a line names a foe."""

    FOE = auto()  # it must name a creature, or the reading stops
    COUNTED = auto()  # a count and some words: a foe if it names one, and else a warning
    SHORT = auto()  # a few words: the same, but only in a text that names foes
    OTHER = auto()  # a sentence, a heading, or a stat block's own line


class PageLine(NamedTuple):
    """A whole line of the text, without its bullet or emphasis."""

    number: int
    text: str

    @property
    def name(self) -> str:
        """The text without its count."""
        without_count, _ = split_count(self.text)
        name, _ = split_number(without_count)
        return name

    @property
    def has_count(self) -> bool:
        return self.name != self.text


class FightText:
    """Judges which lines of a text name foes, given the stat blocks that were found in it."""

    def __init__(
        self,
        text: str,
        blocks: Sequence[Profile],
        known_templates: Templates,
        marked: Sequence[Profile] = (),
    ) -> None:
        """`blocks` are the stat blocks that were found in the text.

        The `marked` ones stood between '===' lines and were taken out of it, but its lines may
        still name them.
        """
        _, body = split_front_matter(text)
        self._lines = without_obsidian_marks(body).splitlines()
        self._blocks = blocks
        self._own_creatures = [*blocks, *marked]
        self._known_templates = known_templates
        self._block_names = {form for block in blocks for form in _name_forms(block.name)}
        self._block_at = {number: block for block in blocks for number in _extent(block)}
        self._name_lines = {block.named_at for block in blocks}
        self._near_name_searches = 0

    def verdicts(self) -> dict[PageLine, Verdict]:
        """Each line that names a foe, or may, with how sure that is.

        A few uncounted words count only if another line surely names a foe. A text with no such
        line and no stat block gives nothing.
        """
        lines = map(self._line, range(1, len(self._lines) + 1))
        verdicts = {line: self._verdict(line) for line in lines}
        names_foes = Verdict.FOE in verdicts.values()
        if not (names_foes or self._own_creatures):
            return {}
        left_alone = {Verdict.OTHER} if names_foes else {Verdict.OTHER, Verdict.SHORT}
        return {line: verdict for line, verdict in verdicts.items() if verdict not in left_alone}

    def doubtful_heads(self, foes: Sequence[PageLine]) -> Iterator[PageLine]:
        """The lines that could as well name a foe as be the name of the stat block below them.

        `foes` are the lines that were judged to name foes.
        """
        for block in self._blocks:
            if 0 < block.named_at < block.lines.start:
                yield from self._doubtful_names(block, foes)
            elif foes:
                yield from self._doubtful_title(block, foes)

    def heads_write_up(self, line: PageLine) -> bool:
        """Whether a line heads a paragraph below a whole stat block, as a variant's name does."""
        below = self._neighbor(line, +1)
        heads_paragraph = len(below.text) >= _FULL_LINE and not _kind_of(below)
        blocks_above = [block for block in self._blocks if block.lines.start < line.number]
        return heads_paragraph and bool(blocks_above) and "bab" in blocks_above[-1].fields

    def _doubtful_title(self, block: Profile, foes: Sequence[PageLine]) -> Iterator[PageLine]:
        """A block's first line, if it may be a foe like 'cultist cr 2' above the block's name."""
        title = self._line(block.lines.start)
        below = self._neighbor(title, +1)
        has_name_below = _ONLY_WORDS.fullmatch(below.name) and not below.text.isupper()
        if has_name_below and below not in foes:
            yield title

    def _doubtful_names(self, block: Profile, foes: Sequence[PageLine]) -> Iterator[PageLine]:
        """The line that names a block, if it may instead be one of the `foes` listed above it.

        The foe above that line is given too, if it may be the block's true name.
        """
        head = self._line(block.named_at)
        has_blank_below = not self._line(head.number + 1).text
        has_text_above = bool(self._line(head.number - 1).text)
        may_be_in_list = foes and (has_blank_below or has_text_above)
        cuts_a_block = head.number - 1 in self._block_at and "ac" not in block.fields
        if may_be_in_list or (cuts_a_block and head.has_count):
            yield head
        # The head may be a page's header, and the block's true name the line above.
        above = self._neighbor(head, -1)
        is_only_foe = has_text_above and len(foes) == 1
        if above in foes and not above.has_count and (has_blank_below or is_only_foe):
            yield above

    def _verdict(self, line: PageLine) -> Verdict:
        """How sure it is that a line names a foe, judged by its words and its neighbors."""
        if not words(line.text) or len(line.text) > _LONGEST_LINE or self._is_of_a_block(line):
            return Verdict.OTHER
        without_aside, _ = split_aside(line.text)
        plain = line._replace(text=without_aside.rstrip(".,;"))
        is_counted = _COUNT_FIRST.match(plain.text) or _COUNT_LAST.search(plain.text)
        is_wrapped = self._is_wrapped(line)
        closes_bracket = line.text.count(")") > line.text.count("(")
        if is_wrapped and (closes_bracket or line.text.endswith((".", ",", ";"))):
            return Verdict.OTHER
        if not is_counted and self._heads_prose(line):
            return Verdict.OTHER
        if self._is_creature(line.name) or (is_counted and self._is_creature(plain.name)):
            return Verdict.FOE
        if is_wrapped or _MEASURE.search(line.text):
            return Verdict.OTHER
        if is_counted:
            return self._verdict_on_count(plain)
        if self._is_creature(_BARE_NUMBER_LAST.sub("", plain.text)):
            return Verdict.FOE
        return self._verdict_on_words(line)

    def _verdict_on_count(self, line: PageLine) -> Verdict:
        """Judge a line that has a count, but is not just that and a creature's name."""
        name = _COUNT_LAST.sub("", _COUNT_FIRST.sub("", line.text, count=1))
        is_few = len(name.split()) <= _FEW_WORDS
        if not (is_few or _COUNT_FIRST.match(line.text)):  # a sentence may end in ×4
            return Verdict.OTHER
        if self._contains_creature_name(name):
            return Verdict.FOE if is_few else Verdict.COUNTED
        if is_few and self._is_near_a_name(name):
            return Verdict.FOE
        return Verdict.COUNTED if is_few else Verdict.OTHER

    def _verdict_on_words(self, line: PageLine) -> Verdict:
        """Judge a line that has no count, and is no creature's name."""
        is_sentence = _SENTENCE_END.search(line.text) or _SENTENCE_WORD.search(line.text)
        if is_sentence or _OPEN_END.search(line.text):
            return Verdict.OTHER
        if line.number in self._block_at or line.text.isupper():
            return Verdict.OTHER
        if self._blocks and not could_be_name(line.text):
            return Verdict.OTHER
        is_short = len(line.text.split()) <= _LONGEST_NAME
        may_be_heading = bool(self._blocks) and line.text[0].isupper()
        if is_short and not may_be_heading and self._is_near_a_name(line.name):
            return Verdict.FOE
        return (
            Verdict.SHORT if is_short or self._contains_creature_name(line.text) else Verdict.OTHER
        )

    def _is_of_a_block(self, line: PageLine) -> bool:
        """Whether the line is a block's name, its base creature, a field or the rest of one."""
        repeats_a_name = not self._block_names.isdisjoint(_name_forms(line.text))
        if repeats_a_name or line.number in self._name_lines:
            return True
        block = self._block_at.get(line.number)
        if block:
            is_base = not line.has_count and words(line.text) == words(block["base"])
            is_rest_of_list = _OPEN_END.search(self._neighbor(line, -1).text)
            if is_base or is_rest_of_list:
                return True
        return bool(self._blocks) and _kind_of(line) not in ("", "title")

    def _is_wrapped(self, line: PageLine) -> bool:
        """Whether the line goes on with a sentence or a field that filled the line above."""
        above = self._line(line.number - 1).text
        has_bullet = starts_with_outline_mark(self._lines[line.number - 1])
        is_full = len(above) >= _FULL_LINE and not above.endswith(tuple(".!?:)"))
        return not has_bullet and bool(is_full or _OPEN_END.search(above))

    def _heads_prose(self, line: PageLine) -> bool:
        """Whether the line is a book's heading: in capitals, and right above a full line."""
        below = self._line(line.number + 1)
        is_prose = len(below.text) >= _FULL_LINE and not below.text.isupper()
        return line.text.isupper() and is_prose and not _kind_of(below)

    def _is_creature(self, name: str) -> bool:
        """Whether a name, after any templates, is that of a block here or a built-in creature."""
        _, base_name = split_templates(name, self._known_templates)
        is_own = any(is_same(base_name, block.name) for block in self._own_creatures)
        return is_own or names_built_in_creature(base_name, self._known_templates)

    def _contains_creature_name(self, text: str) -> bool:
        """Whether some of the words in a row are a creature's whole name."""
        typed = words(text)
        return any(
            self._is_creature(" ".join(typed[start : start + length]))
            for length in range(1, _LONGEST_NAME)
            for start in range(len(typed) - length + 1)
        )

    def _is_near_a_name(self, name: str) -> bool:
        """Whether a name is close to one in the bestiary: misspelled, or short of a word.

        That search is slow, so after `_MOST_NEAR_NAME_SEARCHES` calls the answer is always no.
        """
        self._near_name_searches += 1
        _, base_name = split_templates(name, self._known_templates)
        return self._near_name_searches <= _MOST_NEAR_NAME_SEARCHES and bestiary.resembles(
            base_name
        )

    def _line(self, number: int) -> PageLine:
        """The line with this number. Above and below the text, every line is blank."""
        text = self._lines[number - 1] if 0 < number <= len(self._lines) else ""
        return PageLine(number, " ".join(without_outline_marks(text).split()))

    def _neighbor(self, line: PageLine, step: int) -> PageLine:
        """The next line up (a `step` of -1) or down (+1), past one that is blank."""
        beside = self._line(line.number + step)
        return beside if beside.text else self._line(beside.number + step)


def _name_forms(name: str) -> set[frozenset[str]]:
    """The sets of words by which a name is known: all of them, and those after its comma.

    So a page's 'Demon, Balor' is also the 'Balor'.
    """
    _, _, after_comma = name.partition(",")
    forms = (words(name), words(after_comma))
    return {frozenset(form) for form in forms if form}


def _extent(block: Profile) -> range:
    """A block's line numbers, from its name if just one line parts that from its figures."""
    is_described = block.named_at > 0 and block.named_at == block.lines.start - 2
    return range(block.named_at, block.lines.stop) if is_described else block.lines


def _kind_of(line: PageLine) -> str:
    """The kind of stat block line that a line is, such as "ac", or '' if it is none."""
    return next((part.kind for part in block_lines(line.text)), "")
