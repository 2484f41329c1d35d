"""The lines of pasted stat blocks or of notes: unmarked, unwrapped, and each known by its kind."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import normalize

from critprint import limits
from critprint.model.abilities import ABILITIES
from critprint.model.attack import Attack
from critprint.readers.creatures import bestiary
from critprint.readers.creatures.labels import (
    ANY_ABBREVIATION,
    ANY_LABEL,
    ANY_PRINTED_LABEL,
    FIGURE_LABELS,
    PLAIN_FIGURE_LABELS,
    PLAIN_LIST_LABELS,
    SAVE_LABELS,
    is_read,
    label_of,
    printed,
    spelled,
)
from critprint.readers.creatures.profile import (
    A_CREATURE_TYPE,
    CLASSES,
    CREATURE_TYPE,
    SHORT_SIZES,
    SIZE,
)
from critprint.readers.creatures.states import (
    gives_figure_after_words,
    gives_figures_in_state,
    without_state_after_label,
)
from critprint.readers.markup import STAT_BLOCK_BULLET, STAT_BLOCK_MARKS, heading_level
from critprint.readers.notation.attacks import parse_attacks
from critprint.readers.notation.text import BONUSES, DICE, mask, tidy, unclosed_brackets
from critprint.readers.patterns import case_sensitive_pattern, pattern

CELL_BREAK = "\x1f"  # ends a field within a line, as a table's cell does
# A challenge rating with what may follow it: 'CR 1/2', '(CR 9/MR 3)', 'CR 3 (800 XP) each'.
CHALLENGE = (
    r"\(?\bCR:? ?(?:[0-9½⅓¼⅙⅛/]+|-+)(?: ?/? ?MR ?[0-9]+)?\)?"
    r"(?: \(?(?:XP [0-9,]+|[0-9,]+ XP)\)?)?(?: each)?"
)

_ALIGNMENT = "[LNC][GNE]|T?N"
_ALIGNMENT_IN_WORDS = "(?:lawful|chaotic|neutral|true)[ -](?:good|evil|neutral)|neutral"
_ALIGNMENT_WORD = f"{_ALIGNMENT}|any|alignment|always|usually|true|lawful|neutral|chaotic|good|evil"
_ANY_SIZE = "|".join([SIZE, *SHORT_SIZES])
# 'CE Large humanoid (giant)' or 'Small fey,'.
_SIZE_AND_TYPE = rf"(?:(?:{_ALIGNMENT}) )?(?:{SIZE}) (?-i:(?:{CREATURE_TYPE})(?:,| \([a-z]))"
_ABILITY = spelled(*ABILITIES)
_LATER_FIGURE = spelled("ref", "will", "touch", "flat-footed")  # seldom the first on its line
_ANY_FIGURE = spelled("cr", *FIGURE_LABELS)
_SAVE_WITH_CAPITAL = "|".join(label.title() for label in SAVE_LABELS)
_MANNER = r"(?: ?(?:melee|ranged|touch))"
# The start of an attack's figures: '+9/+4 melee (1d8'.
_ROLL_AND_DICE = pattern(rf"{BONUSES}{_MANNER}{{0,2}} \({DICE}")

# The kinds of line. The first pattern that fits the start of a line gives its `Line.kind`.
# A plain field needs no entry here, as "other" takes its label from the list of fields.
_LINE_STARTS = {
    "cr": rf"{CHALLENGE}$|{spelled('cr')}:? [0-9½⅓¼⅙⅛]",
    "title": rf"(?!{_SIZE_AND_TYPE}).{{0,80}} {CHALLENGE}$",
    # 'Melee attack bonus: +7', which names no weapon.
    "lone_bonus": (
        r"(?:melee|ranged)(?: touch)?(?: (?:attack|atk|to.hit|bonus|mod[a-z]*)){1,2}:? [+-]"
        r"[0-9 /+-]*(?:\((?![0-9]*d[0-9])[^()]*\))?$"
    ),
    "melee": r"melee\b",
    "ranged": r"ranged\b",
    "weapon": rf"weapons?: .+(?:\({DICE}|[^ ] {BONUSES}(?: touch)?(?:$|;| ?\())",
    "xp": r"xp:? [0-9]|[0-9,]+ xp$",
    # 'CE Large giant', 'Size: Small', 'Medium human fighter 3' or 'Large beast, neutral'.
    "size": (
        rf"(?:{_ALIGNMENT}|{_ALIGNMENT_IN_WORDS}),? (?:{_ANY_SIZE})\b"
        rf"|size(?: ?(?:/|&|and) ?type)?:? (?:{_ANY_SIZE})\b"
        rf"|(?:(?:{_ALIGNMENT_WORD}) ){{1,3}}(?:\([^()]*\) )?(?:{SIZE}) (?:{CREATURE_TYPE})\b"
        rf"|(?:{SIZE}) (?:(?-i:{CREATURE_TYPE})(?: \(|,|$)|(?-i:Humanoid)\b)"
        rf"|(?:{SIZE}),? (?:{_ALIGNMENT}|{_ALIGNMENT_IN_WORDS})(?:$|,| (?:{CREATURE_TYPE})\b)"
        rf"|(?:{SIZE}) (?:[a-z-]+ ){{1,2}}(?:{CLASSES}) [0-9]"
        rf"|(?:{SIZE}) [a-z -]+, (?:{_ALIGNMENT}|{_ALIGNMENT_IN_WORDS})(?:$|[,.;])"
    ),
    "type": rf"(?:creature )?type: (?:(?:{SIZE}) )?(?:{CREATURE_TYPE})\b",
    "init": r"init(?:iative)?:? [0-9+-]",
    "defense": r"defen[sc]es?:?$",
    "ac": rf"{spelled('ac')}:? -?[0-9]",
    "hp": rf"{spelled('hp')}:? [0-9]",
    "saves": rf"(?:{spelled('saves')}:? )?{spelled('fort')}:? [0-9+-]",
    # Any other line of the defenses: 'Immune fire', 'DR 5/magic' or 'Will +4' by itself.
    "protection": (
        rf"{printed('defensive abilities', 'immune', 'resist', 'weaknesses')}"
        rf"|{spelled('immune', 'resist', 'weaknesses', 'subtype')}:"
        rf"|{spelled('dr', 'sr')}:? [0-9]"
        rf"|{_LATER_FIGURE}:? [+-]?[0-9]+(?:$|[,;]| ?[=+])"
        rf"|(?!touch:){_LATER_FIGURE}: [+-]?[0-9]+ ?[(\[]"
    ),
    "offense": r"(?:offen[sc]e|attacks|weapons|combat):?$",
    "speed": r"spd\b|speed:? (?:(?:[a-z]+ )?[0-9]|-|(?-i:[a-z])|immobile|none)",
    "statistics": r"(?:tactics|statistics|ecology|special abilities|description):?$|str:? [0-9-]",
    "base_statistics": r"base statistics\b",
    "feats": printed("feats"),
    "special_attacks": printed("special attacks"),
    # A line of a character sheet: 'Dex 14 (+2)', 'chaotic good', 'HD 5' or 'Class: rogue'.
    "fact": (
        rf"(?:(?:ability scores|abilities|scores|stats):? )?(?:{_ABILITY}):? "
        rf"(?:[+-]?[0-9]{{1,2}}|-+)(?:$|[,;]| ?[(=]| [+-][0-9]+$| (?:{_ABILITY})\b)"
        r"|(?:lawful|chaotic|neutral|true) (?:good|evil|neutral)$"
        rf"|{spelled('hd')}:? [0-9]|{spelled('class')}: |level: (?:{CLASSES})\b|align(?:ment)?: "
    ),
    # Senses, skills, gear, spells and the like, which may stand anywhere in a block.
    "other": (
        rf"(?:{ANY_PRINTED_LABEL})\b|{spelled(*PLAIN_LIST_LABELS)}:"
        r"|(?:hero points|(?:before|during) combat|morale|traits|(?:combat|other) gear"
        r"|environment|organization)\b"
        # 'Treasure Hunter' and 'Gear Golem x2' are names.
        r"|(?:aura|gear|treasure)\b(?!(?-i: [A-Z][a-z]+)(?: [x×(]?[0-9]+\)?)?$)"
        rf"|(?:space|reach|{spelled(*PLAIN_FIGURE_LABELS)}):? [0-9+-]|{spelled('level')}: [0-9]"
        # A line of spells: '1st (3/day)-sleep' or 'At will-daze'.
        r"|(?:[0-9](?:st|nd|rd|th)?|at will|constant|[0-9]+/[a-z]+)(?: \([^()]*\))? ?-+ ?[a-z]"
        r"|(?:\w+ ){0,3}(?:spell-like abilities|(?:spells|extracts) (?:known|prepared))"
    ),
    # A figure's label, with nothing after it that the patterns above take for a figure.
    "lone_label": (
        rf"{_ANY_FIGURE}:|(?-i:{ANY_ABBREVIATION})(?: [^ ]+)?$|(?-i:{_SAVE_WITH_CAPITAL}) [+-][0-9]"
    ),
}
_GROUP_FOR_EACH_KIND = "|".join(f"(?P<{kind}>{start})" for kind, start in _LINE_STARTS.items())
_LINE_START = pattern(_GROUP_FOR_EACH_KIND, re.IGNORECASE)

# Groups of those kinds. There are two more. An "unlabeled_attack" has an attack's figures but no
# known start, and an "other_state" has figures that hold only at times, as 'Raging: AC 15' does.
HEADER_KINDS = {"title", "cr", "xp", "size", "type", "init"}
CHALLENGE_KINDS = {"title", "cr", "xp"}
ATTACK_KINDS = {"melee", "ranged"}
# A creature has each of these once, so a second one is another creature's.
SINGLE_KINDS = HEADER_KINDS | ATTACK_KINDS | {"ac", "hp", "saves", "speed"}
REPEATABLE_KINDS = {
    "protection",
    "feats",
    "weapon",
    "unlabeled_attack",
}  # these may come in any order
BODY_KINDS = (
    {"defense", "ac", "hp", "saves", "offense", "speed", "statistics"}
    | ATTACK_KINDS
    | REPEATABLE_KINDS
)
MINOR_KINDS = {
    "other",
    "fact",
    "special_attacks",
    "lone_bonus",
    "lone_label",
    "other_state",
}  # these never start a block

# A figure's label with no number after it: the ', Ref good,' of a line of saves.
_NO_FIGURE = pattern(rf"[,;] ({_ANY_FIGURE})(?::? [^ 0-9,;-]+|:)?(?:[,;]|$)")
# The size in 'LG sm gnome', where LG is an alignment and not short for Large.
_STATED_SIZE = pattern(rf"(?:(?:{_ALIGNMENT}),? )?.*?\b({_ANY_SIZE})\b")
_ONLY_SIZE_AND_TYPE = pattern(rf"(?:{SIZE}) (?:{CREATURE_TYPE})(?: ?\([^()]*\))?")
_HIT_POINTS_AFTER_DICE = pattern(r"[(=] ?([0-9]+) ?hp\b\)?")  # '3d8+6 (19 hp)'
_CHALLENGE = pattern(rf"{CHALLENGE}|(?<=^challenge rating):? .*")

# '**AC**:', '**AC:**' and Dataview's 'AC::'.
_COLON = case_sensitive_pattern(r"\*{0,3} ?:(?::|\*{1,3})?(?=\s|$)")
# 'AC:17' and 'Will: + 7' are spaced as 'AC: 17' and 'Will: +7' are.
_BEFORE_FIGURE = case_sensitive_pattern(r"(?<=[A-Za-z]): ?(?:([+-]) ?)?(?=[0-9])")
# A cell's end, a row of dots, or a bar before the next label: 'AC: 14 | Touch: 12'.
_CELL_END = case_sensitive_pattern(
    rf"{CELL_BREAK}|\.{{4,}}| [|·•/] (?=[*_]*[A-Z][\w -]{{1,20}}[*_]*:)"
)
# Where a field starts in the middle of a line, because the paste lost a line break.
_LOST_BREAK = case_sensitive_pattern(
    r"(?<=[0-9).;:]) ?(?=(?:Melee|Ranged):? (?!Touch)[^(;]{1,80}\()"
    r"|(?<![(\[]) (?=(?:Melee|Ranged):? (?!Touch)[^(;]{1,80}[0-9] \([0-9]*d[0-9])"
    rf"| (?=XP [0-9]|Init [+-]|Special Attacks|Space [0-9]|(?:{_ALIGNMENT}) (?:{SIZE}) )"
    r"| (?=DEFENSE|OFFENSE|TACTICS|STATISTICS|Base Atk [+0-9])|(?<=DEFENSE) |(?<=STATISTICS) "
    r"|(?<=DEFENSE:) |(?<=OFFENSE:) |(?<=STATISTICS:) | (?=Align(?:ment)?: )"
    r"|(?<=[a-z]:) (?=AC [0-9])|(?<=\)\.) (?=AC [0-9]+(?: \([+-]|, touch))"
    r"|(?<=[a-z]:) (?=(?:hp|HP) [0-9]+[,;]? (?:AC [0-9]|Melee|Ranged))"
    r"|(?<=[a-z)]) (?=(?:Spell-Like Abilities|Spells [KP][a-z]+) \()"
)
# The name in 'Goblin AC 16 hp 6' or 'Grik the Bold - hp 9, AC 17', where no colon sets it apart.
_NAME_WITHOUT_COLON = case_sensitive_pattern(
    rf"^([A-Z][a-z'’-]+(?: (?:the |of )?(?:[A-Z][a-z'’-]+|{CLASSES})){{0,3}})(?:,| [-–—])? "
    r"(?=AC [0-9]+[,;]? (?:hp|HP) [0-9]|(?:hp|HP) [0-9]+[,;]? AC [0-9])"
)
# A class and its level, in 'Human fighter 3, AC 17, hp 20'. The figures after it are no levels.
_CLASS_BEFORE_FIGURE = pattern(
    rf"^([^.:(]{{0,60}}\b(?:{CLASSES}) [0-9]{{1,2}})[,;]? "
    rf"(?!{spelled('cr', 'level')})(?=(?:{spelled(*FIGURE_LABELS)}|init|speed):? [+-]?[0-9])"
)
# The gap before the label in 'AC 15; Melee axe +7 (1d8)'.
_BEFORE_ATTACKS = case_sensitive_pattern(r"[,;]? (?=(?:Melee|Ranged):? (?!Touch)[^(;]{1,80}\()")
_MOST_WORDS_IN_FOE = 8  # each is looked up in the bestiary, which is slow
_LONGEST_START = 100  # so many characters show of which kind a phrase is
_SEMICOLON = case_sensitive_pattern(r" ?; ?")
_LONGEST_LABEL = 20
_LABEL_AND_COLON = pattern(rf"[a-z -]{{2,{_LONGEST_LABEL}}}: ")
# A name, its CR and one more word: 'Ghoul CR 1 Captain' or 'Ghoul CR 1 [edit]'.
_AFTER_CHALLENGE = case_sensitive_pattern(
    rf"((?:[A-Z][^ .:;]* ){{1,6}})({CHALLENGE}) ([A-Z][a-z]+|\([A-Za-z ]+\)|\[[A-Za-z ]+\])"
)
# 'Ghoul CR 1 x3'.
_COUNT_AFTER_CHALLENGE = pattern(rf"(.{{1,80}}) ({CHALLENGE}),? \(?[x×] ?([0-9]{{1,9}})\)?")
_TACTICS = pattern(r"(?:tactics|(?:before|during) combat|morale)\b")
_STATISTICS_ARE = pattern(r"\b(?:statistics|stats) are\b")
_LONGEST_SENTENCE = 60  # in lines, as they are after splitting
_BASE_STATISTICS_HEADING = pattern(r"base statistics:?")
_PAGE_BUTTON = pattern(r"\W?(?:edit|print|share)(?: source)?\W?")
# '† Two-handed' or '*Rage bonus'.
_FOOTNOTE = case_sensitive_pattern(r"\s*(?:[†‡]|\*\w[^*]*$)")
# A sign that a line has an attack's numbers: 'Melee +5', '5 (' or '(1d6'.
_ATTACK_FIGURE = case_sensitive_pattern(r"^\w+:? \+[0-9]|[0-9] ?[()]|\((?:[0-9]*d)?[0-9]")
# Words that a sentence has, and a stat block's line does not.
_SENTENCE = pattern(
    r"\b(?:the|an?|as|is|are|its?|that|this|when|cannot|attacks|weapons|tactics|your?)\b"
)

# An attack's figures after any other words: '+5 (', '(1d6' or 'melee bite +5'.
_ROLL_OR_DAMAGE = case_sensitive_pattern(rf"{BONUSES} ?\(|\({DICE}|^[^,.;)]*{BONUSES}")

_UNFINISHED = pattern(r"(?:[,;:]|\b(?:or|and|plus|to|with|melee|ranged))$")
_FEW_WORDS = r"[^\W\d][\w'’-]*(?: [^\W\d][\w'’-]*){0,4}"
_CAPITALIZED_WORDS = case_sensitive_pattern(rf"(?=[A-Z]){_FEW_WORDS}")
# A few words, perhaps counted: '3 ghouls', '1d4 rats' or 'ghoul x3 (in the pit)'.
_PERHAPS_COUNTED = case_sensitive_pattern(
    rf"(?P<before>[0-9]{{1,3}} ?[x×]? |[0-9]*d[0-9]+ )?(?P<words>{_FEW_WORDS})"
    r"(?P<after> [x×] ?[0-9]{1,3})?(?: \((?![^()]*(?:[0-9]d[0-9]|DC ))[^()]*\))?"
)
# A class and its level, after at most a few words: 'Fighter 1' or 'Female half-elf ranger 5'.
_CLASS_AND_LEVEL = pattern(rf"(?:[^\s0-9]+ ){{0,4}}(?:{CLASSES}) [0-9]{{1,2}}(?:$|[,/]| \()")
_COUNT_WITHIN = case_sensitive_pattern(" [x×][0-9]")
_MEASURE = pattern(r"(?:ft|feet|rounds?|minutes?|hours?|days?|points?|levels?|hp|hd|[gscp]p)\b")
_LONGEST_ROLL = 40  # in characters. Only so much of a line is searched for _ENDS_IN_ROLL
_ENDS_IN_ROLL = pattern(rf"{BONUSES}{_MANNER}{{0,2}}$")
# The start of a line that goes on with the attacks above: '(1d6+2)', 'or bite +4'.
_GOES_ON = pattern(rf"[(,;/]|(?:or|and|plus|vs)\b|.*{_ROLL_AND_DICE.pattern}")
# A whole sentence before any attack, as in a trap's description: 'It is deep. Spikes +9 (1d4)'.
_PROSE_BEFORE_ROLL = case_sensitive_pattern(r"[A-Z][^()+]*[a-z0-9][.;] [A-Z]")
_ONLY_MANNER = pattern(rf"{_MANNER}{{1,2}} ?(?:$|[(,]|(?:or|and)\b)")


class Line(NamedTuple):
    """A line as a book would print it, without its markup. One typed line may give several."""

    number: int
    text: str  # empty for a blank line
    kind: str = ""  # as `_kind_of` gives it, and so empty for a name or prose
    heading: int = 0  # its level in Markdown, if it is one
    bullet: int = 0  # if it has one, 1 more than its indent
    wrapped_from: int = 0  # if it was wrapped, the number of its first line

    @property
    def first_number(self) -> int:
        """The number of the typed line where this one starts. `number` is where it ends."""
        return self.wrapped_from or self.number

    @property
    def may_be_foe(self) -> bool:
        """Whether the line is only a few counted words ('3 griks'), or ends in a bestiary name.

        A heading, or a line that gives a field, is never a foe.
        """
        if self.kind or self.heading:
            return False
        match = _PERHAPS_COUNTED.fullmatch(self.text)
        if not match or _MEASURE.match(match["words"]):
            return False
        if match["before"] or match["after"] or _COUNT_WITHIN.search(self.text):
            return True
        if self.is_sentence:
            return False
        words = match["words"].split()  # the first of them may be templates
        return any(bestiary.named(" ".join(words[start:])) for start in range(len(words)))

    @property
    def label_without_figure(self) -> str:
        """A label that lacks its number, such as the Ref of 'Fort +3, Ref good, Will +1'."""
        if self.kind not in ("ac", "hp", "saves"):
            return ""
        match = _NO_FIGURE.search(mask(self.text))
        return match[1] if match else ""

    @property
    def gives_class(self) -> bool:
        """Whether the line starts as 'Fighter 1' or 'Female elf ranger 5' do, and is no prose."""
        return bool(_CLASS_AND_LEVEL.match(self.text)) and not self.is_sentence

    @property
    def has_label_and_colon(self) -> bool:
        return ": " in self.text[:_LONGEST_LABEL]

    @property
    def is_source(self) -> bool:
        """Whether the line starts with 'Source', as one that names the creature's book does."""
        return self.text.lower().startswith("source")

    @property
    def is_attack(self) -> bool:
        """Whether the line is labeled Melee or Ranged."""
        return self.kind in ATTACK_KINDS

    @property
    def hides_attack(self) -> bool:
        """Whether the line has an attack's figures, though it is no Melee or Ranged line."""
        return not self.is_attack and bool(_ROLL_AND_DICE.search(self.text))

    @property
    def is_sentence(self) -> bool:
        """Whether the line has a word of prose, such as 'the' or 'is', outside its brackets."""
        return bool(_SENTENCE.search(mask(self.text)))


def block_lines(text: str) -> Iterator[Line]:
    """The lines of a text, each with its kind, such as 'ac'.

    Wrapped ones are joined, and run-together ones split. Footnotes, and a book's sentence of Base
    Statistics, are dropped.
    """
    above = Line(0, "")
    for line in _unwrapped(_without_base_statistics([*_split_lines(text)])):
        # 'Huge Dragon' may be a name, but not right under another.
        is_under_name = above.text and not (above.kind or above.heading or above.is_sentence)
        if is_under_name and not line.kind and _ONLY_SIZE_AND_TYPE.fullmatch(line.text):
            yield line._replace(kind="size")
        elif _is_prose_like_attack(line):
            yield line._replace(kind="")
        elif _is_figure_in_unknown_state(line, above):
            line = line._replace(kind="other_state")
            yield line
        else:
            yield line
        above = line


def names_a_foe(name: str) -> bool:
    """Whether a name has a count or a creature of the bestiary in it, as 'Goblin boss' does.

    A text of more than a few words is no name.
    """
    words = name.split()
    if len(words) > _MOST_WORDS_IN_FOE:
        return False
    return Line(0, name).may_be_foe or any(map(bestiary.named, words))


def split_off_attacks(line: Line) -> tuple[Line, list[Line]]:
    """The part of a line before any 'Melee' or 'Ranged', and a line for each of those labels.

    'Raging: AC 15; Melee axe +7 (1d8)' gives 'Raging: AC 15' and ['Melee axe +7 (1d8)'].
    """
    before, *attacks = _BEFORE_ATTACKS.split(line.text)
    attack_lines = [line._replace(text=text, kind=_kind_of(text)) for text in attacks]
    return line._replace(text=before), attack_lines


def fields_in(line: Line) -> Iterator[tuple[str, str]]:
    """The label and the text of each field on a line: ("ac", "17"), then ("hp", "20").

    Attacks are not fields, and fields that critprint does not read are left out.
    """
    yield from _unlabeled_fields(line)
    if line.kind in (
        "title",
        "melee",
        "ranged",
        "weapon",
        "unlabeled_attack",
        "speed",
        "lone_label",
    ):
        return
    labels = _labels_in(line)
    next_starts = [match.start() for match in labels[1:]]
    for match, end in zip_longest(labels, next_starts):
        label = label_of(match)
        text = line.text[match.end() : end]
        if label == "hd" and (hit_points := _HIT_POINTS_AFTER_DICE.search(text)):
            yield "hp", hit_points[1]
            text = _HIT_POINTS_AFTER_DICE.sub("", text)
        if is_read(label, among_notes=line.kind == "other"):
            yield label, text.strip(" ,;")


def labels_given_by(*lines: Line) -> set[str]:
    """The labels of the fields on these lines, such as "ac" and "hp"."""
    return {label for line in lines for label, _ in fields_in(line)}


def _unlabeled_fields(line: Line) -> Iterator[tuple[str, str]]:
    """The CR, the size and the type in a block's opening lines, which are known by their form."""
    if line.kind in CHALLENGE_KINDS or line.kind == "size":
        rating = _CHALLENGE.search(line.text)
        if rating:
            yield "cr", rating[0].strip("(): ")
    if line.kind in ("size", "type"):
        if size := _STATED_SIZE.match(line.text):
            yield "size", size[1]
        if creature_type := A_CREATURE_TYPE.search(line.text):
            yield "creature type", line.text[creature_type.start() :]


def _labels_in(line: Line) -> list[re.Match[str]]:
    """The labels of the fields in a line.

    An ability's name labels a score only among scores, and not in '+2 Dex +3 natural'. 'Int'
    counts anywhere, as it is no term of a sum.
    """
    labels = [
        label for label in ANY_LABEL.finditer(mask(line.text)) if not _is_last_word_of_item(label)
    ]
    others = [label for label in labels if label_of(label) not in ABILITIES]
    ability_count = len(labels) - len(others)
    if line.kind in ("statistics", "fact") or ability_count > 2:
        return labels
    return [label for label in labels if label in others or label_of(label) == "int"]


def _is_last_word_of_item(label: re.Match[str]) -> bool:
    """Whether a label is only an item's last word, as in 'Weaknesses vampire weaknesses'."""
    is_last_word = label.string[label.end() :][:1] in ("", ",", ";")
    return is_last_word and label.start() > 0 and label[0].islower() and ":" not in label[0]


def _split_lines(text: str) -> Iterator[Line]:
    """The lines of a text, each with its kind, such as 'ac'. Footnotes are dropped.

    Fields that were run together are split, but wrapped lines are not yet joined.
    """
    for number, typed in enumerate(normalize("NFC", text).splitlines(), start=1):
        if not typed.strip():
            yield Line(number, "")
            continue
        bullet = STAT_BLOCK_BULLET.match(typed)
        parts = _split_typed_line(typed[bullet.end() :] if bullet else typed)
        if _FOOTNOTE.match(typed) and not _kind_of(parts[0]):
            continue
        level = heading_level(typed)
        indent = len(bullet[1]) + 1 if bullet else 0
        for part in filter(None, parts):  # a rule between sections is no blank line
            yield Line(number, part, _kind_of(part), level, indent)
            level = 0  # only the first part is the heading


def _split_typed_line(typed: str) -> list[str]:
    """The parts of one typed line that would each have a line in a book, without markup."""
    evenly_spaced = _BEFORE_FIGURE.sub(r": \1", _COLON.sub(":", typed))
    whole = tidy(STAT_BLOCK_MARKS.sub(" ", evenly_spaced.replace(CELL_BREAK, " ")))
    if _state_covers_all(whole):
        return [whole]
    if not _kind_of(whole):
        evenly_spaced = _NAME_WITHOUT_COLON.sub(r"\1: ", evenly_spaced)
    evenly_spaced = _CLASS_BEFORE_FIGURE.sub(rf"\1{CELL_BREAK}", evenly_spaced)
    parts: list[str] = []
    for cell in _CELL_END.split(evenly_spaced):
        for phrase in _split_at_semicolons(tidy(STAT_BLOCK_MARKS.sub(" ", cell))):
            if _state_covers_all(phrase):
                parts.append(phrase)
            else:
                parts += map(_with_cr_last, _LOST_BREAK.split(phrase))
    return parts


def _split_at_semicolons(text: str) -> list[str]:
    """The fields of a line that runs them together: 'Thug; CR: 3; AC: 17; HP: 38'.

    It splits only before a label with a colon, and from a CR onward. So 'AC 17; hp 20' stays whole.
    """
    phrases = []
    start = 0
    is_header = False  # after a CR, every semicolon ends a field
    for semicolon in _SEMICOLON.finditer(mask(text)):
        following = text[semicolon.end() : semicolon.end() + _LONGEST_START].partition(";")[0]
        kind = _kind_of(following)
        is_labeled = kind and _LABEL_AND_COLON.match(following)
        if is_header or is_labeled or kind == "cr" or not following:
            phrases.append(text[start : semicolon.start()])
            start = semicolon.end()
            is_header = is_header or kind == "cr"
    return [*phrases, text[start:]]


def _with_cr_last(text: str) -> str:
    """The text with its CR last, if it is a name and a CR with one more word or count after it.

    'Ghoul CR 1 x3' becomes 'Ghoul x3 CR 1'. A web page's button, such as '[edit]', is dropped, and
    any other text is unchanged.
    """
    counted = _COUNT_AFTER_CHALLENGE.fullmatch(text)
    if counted and not _kind_of(text):
        name, rating, count = counted.groups()
        return f"{name} x{count} {rating}"
    match = _AFTER_CHALLENGE.fullmatch(text)
    if not match or _kind_of(text) or _SENTENCE.search(match[1].split()[-1]):
        return text
    name, rating, word = match.groups()
    return name + rating if _PAGE_BUTTON.fullmatch(word) else f"{name}{word} {rating}"


def _kind_of(text: str) -> str:
    """The kind of stat block line that a text is, such as 'ac', or '' for a name or prose."""
    if _is_in_other_state(text):
        return "other_state"
    if match := _LINE_START.match(text):
        return str(match.lastgroup)
    return "unlabeled_attack" if _ROLL_AND_DICE.search(text) else ""


def _is_in_other_state(text: str) -> bool:
    """Whether a line gives figures that hold only at times, as 'Raging: AC 15' does.

    A book's tactics, and its wrapped prose, do not count.
    """
    if not gives_figures_in_state(text) or _TACTICS.match(text):
        return False
    is_mid_sentence = text[0].islower() and ":" not in text and text.endswith((".", ",", ";"))
    return not is_mid_sentence


def _state_covers_all(text: str) -> bool:
    """Whether a line starts with a state that holds for all of it: 'Raging: AC 15; hp 28'.

    The state in 'AC (raging) 15' holds for one figure only. A line with AC, hp and an attack does
    not count either, as it may be a whole creature.
    """
    if not _is_in_other_state(text) or without_state_after_label(text) != text:
        return False
    figures, attacks = split_off_attacks(Line(0, text))
    return not (attacks and labels_given_by(figures) >= {"ac", "hp"})


def _is_figure_in_unknown_state(line: Line, above: Line) -> bool:
    """Whether a line is like 'Bloodlust: hp 28', right under a creature's other figures."""
    is_under_figures = above.kind in SINGLE_KINDS or above.kind == "other_state"
    if line.kind or line.heading or not is_under_figures:
        return False
    return gives_figure_after_words(line.text) and not line.is_sentence


def _without_base_statistics(lines: list[Line]) -> Iterator[Line]:
    """The lines, without a book's 'Base Statistics' sentence, which gives unbuffed figures.

    A GM's own Base Statistics line is kept, as a heading or as figures that hold only at times.
    """
    is_in_tactics = False
    next_kept = 0  # the index of the line after the last such sentence
    for index, line in enumerate(lines):
        if line.kind in CHALLENGE_KINDS or _is_later_section_heading(line):
            is_in_tactics = False
        if _TACTICS.match(line.text):
            is_in_tactics = True
        may_start_sentence = is_in_tactics or _STATISTICS_ARE.search(line.text)
        if line.text.lower().startswith("base statistics") and may_start_sentence:
            next_kept = index + _sentence_length(lines[index : index + _LONGEST_SENTENCE])
        if index < next_kept:
            continue
        if line.kind == "base_statistics":
            is_heading = _BASE_STATISTICS_HEADING.fullmatch(line.text)
            yield line._replace(kind="" if is_heading else "other_state")
        else:
            yield line


def _sentence_length(lines: list[Line]) -> int:
    """How many of these lines the sentence that starts on the first of them takes.

    A period or a section's heading ends it. It is 0 if neither comes before the next creature.
    """
    for index, line in enumerate(lines):
        if _is_later_section_heading(line):
            return index
        is_under_blank = index > 0 and not lines[index - 1].text
        is_name = is_under_blank and not line.kind and _CAPITALIZED_WORDS.fullmatch(line.text)
        if line.kind in CHALLENGE_KINDS or is_name:
            return 0
        if line.text.endswith(".") and not line.text.endswith("ft."):
            return index + 1
    return 0


def _is_later_section_heading(line: Line) -> bool:
    """Whether a line heads a later part of a book's block, such as TACTICS or STATISTICS."""
    return line.kind == "statistics" and line.text.isalpha()


def _is_prose_like_attack(line: Line) -> bool:
    """Whether a line starts like an attack but is a sentence: 'Melee attacks cannot harm it.'"""
    if not line.is_attack:
        return False
    is_mid_sentence = line.text[0].islower() and (line.text.endswith(".") or line.is_sentence)
    if is_mid_sentence and not _ROLL_OR_DAMAGE.search(line.text):
        return True
    if _ATTACK_FIGURE.search(line.text):
        return False
    has_attack = any(isinstance(attack, Attack) for attack in parse_attacks(line.text))
    return not has_attack and line.is_sentence


def _unwrapped(wrapped: Iterable[Line]) -> list[Line]:
    """The lines, with each wrapped rest joined to the line above, and no two blanks in a row."""
    lines: list[Line] = []
    for line in wrapped:
        # A paste may put a blank line after every line, wrapped ones too.
        is_under_text = bool(lines and lines[-1].text)
        above_index = len(lines) - 1 if is_under_text else len(lines) - 2
        if line.text and above_index >= 0 and _continues(lines[above_index], line):
            lines[above_index:] = [_joined(lines[above_index], line)]
        elif line.text or is_under_text:  # a run of blank lines becomes one
            lines.append(line)
    return lines


def _joined(above: Line, rest: Line) -> Line:
    """One line made of `above` and its wrapped `rest`, or of it and an item listed under it."""
    if rest.bullet and not above.text.endswith((":", ",")) and not above.heading:
        gap = ", "
    elif above.text.endswith("-"):
        gap = ""
    else:
        gap = " "
    text = above.text + gap + rest.text
    kind = _kind_of(text) if above.kind == "lone_label" else above.kind
    return above._replace(number=rest.number, text=text, kind=kind, wrapped_from=above.first_number)


def _closes_bracket(above: str, below: str) -> bool:
    """Whether the lower text closes a bracket that the upper one left open."""
    return unclosed_brackets(above) > 0 and unclosed_brackets(below) < 0


def _continues(above: Line, line: Line) -> bool:
    """Whether `line` is the wrapped rest of the one above, or an item in the list under it."""
    if line.heading or len(above.text) > limits.CELL_CHARACTERS:
        return False
    is_unfinished = unclosed_brackets(above.text) > 0 or bool(_UNFINISHED.search(above.text))
    must_go_on = is_unfinished and line.number == above.number + 1
    # The bestiary is slow to load, so it is asked last.
    return _fits_field(above, line, must_go_on=must_go_on) and (must_go_on or not line.may_be_foe)


def _fits_field(above: Line, line: Line, *, must_go_on: bool) -> bool:
    """Whether a line reads as more of the field above it.

    `must_go_on` says that the line above stops short, and that this one comes right after it.
    """
    if above.is_attack:
        return _continues_attacks(above.text, line)
    if above.kind == "lone_label":  # a label on a line of its own, with its figure below
        return above.text.endswith(":") and not line.kind and line.text[0] in "+-0123456789"
    if above.kind == "other" and must_go_on and not (line.kind or line.bullet):
        return True
    if above.kind == "other_state":
        return must_go_on and not line.bullet
    if above.kind in ("ac", "hp"):
        return not line.kind and _closes_bracket(above.text, line.text)
    if above.kind in ("size", "saves", "protection", "feats", "special_attacks"):
        return _continues_list(above, line)
    return False


def _continues_list(above: Line, line: Line) -> bool:
    """Whether a line goes on with a line of items, such as feats, immunities or subtypes."""
    if _closes_bracket(above.text, line.text):
        return True
    if line.bullet:
        takes_items = above.kind in ("protection", "feats", "special_attacks")
        return takes_items and not line.kind and 0 < above.bullet < line.bullet
    # 'Improved Critical' always has its weapon after it.
    if unclosed_brackets(above.text) > 0 or above.text.endswith((",", "Critical")):
        return not line.kind or (
            above.kind == "special_attacks" and line.kind == "unlabeled_attack"
        )
    if above.kind == "size" or line.number != above.number + 1:
        return False
    if above.kind == "feats" and line.text.startswith("("):  # 'Weapon Focus', then '(spear)'
        return not line.kind
    if above.kind == "special_attacks":
        return not line.kind and (line.text[0].islower() or line.text[0] in "+(")
    if line.text[0].islower():
        return line.kind in ("", "other")
    return not line.kind and ("," in line.text or ";" in line.text)


def _continues_attacks(attacks: str, line: Line) -> bool:
    """Whether a line goes on with the text of a Melee or Ranged line."""
    ends_in_roll = bool(_ENDS_IN_ROLL.search(attacks[-_LONGEST_ROLL:]))
    if _closes_bracket(attacks, line.text):
        return True
    if line.kind not in (
        "",
        "unlabeled_attack",
    ):  # 'tongue +10' may wrap onto 'melee touch (paralysis)'
        return ends_in_roll and bool(_ONLY_MANNER.match(line.text))
    if _GOES_ON.match(line.text):
        return not _PROSE_BEFORE_ROLL.match(line.text)
    if line.text[0].isupper() and not re.search(rf"[()]|{BONUSES}", line.text):
        return False  # it may be the next creature's name
    if ends_in_roll and not unclosed_brackets(attacks):
        return line.text[0].islower()
    return unclosed_brackets(attacks) > 0 or not attacks.endswith((")", "."))
