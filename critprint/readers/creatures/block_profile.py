"""The lines of one creature's stat block, and the profile that they give."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from critprint.errors import quote
from critprint.model.abilities import ABILITIES
from critprint.model.attack import Attack, Skipped
from critprint.readers.creatures.block_lines import (
    ATTACK_KINDS,
    BODY_KINDS,
    CHALLENGE,
    CHALLENGE_KINDS,
    SINGLE_KINDS,
    Line,
    fields_in,
    split_off_attacks,
)
from critprint.readers.creatures.field_list import LISTS
from critprint.readers.creatures.labels import SAVE_LABELS
from critprint.readers.creatures.leftovers import OFF_THE_ATTACK_LINES
from critprint.readers.creatures.profile import CLASSES, SIZE, Profile, is_nothing
from critprint.readers.creatures.scores import class_levels_in
from critprint.readers.creatures.states import without_state_after_label
from critprint.readers.grid.records import Record
from critprint.readers.notation.attacks import parse_attacks
from critprint.readers.patterns import pattern

NAME_LABEL = pattern(r"name: ")
# 'Male human' or 'Elf wizard 5'.
RACE_AND_CLASS = pattern(rf"(?:fe)?male |.* (?:{CLASSES})\b.* [0-9]+\b")
# 'Fighter 1' or 'Rogue (scout) 3/Bard 2', which may also be all the name that a guard has.
BARE_CLASS = pattern(rf"(?:{CLASSES})(?: \([^()]*\))? [0-9]{{1,2}}(?:$|[,/]| [(/])")
MOST_WORDS_IN_NAME = 4  # a longer line that reads as prose is no name

_ALL_AROUND_VISION = pattern(r"\ball.around vision(?=$|[,;])")
_ENDING_CHALLENGE = pattern(rf"{CHALLENGE}$")
_PROSE_HEADING = pattern(r"(?:special abilities|description):?")
_FIRST_FIGURE = pattern(r"-?[0-9][0-9/]*")
# 'Weapon: ', or the second word of 'Melee attack:'.
_WEAPON_LABEL = pattern(r"^weapons?: |(?<=^melee) attacks?(?=:)|(?<=^ranged) attacks?(?=:)")
_OTHER_SIZE = pattern(rf"\b(?!Medium)(?:{SIZE})\b")

_INSIDE = "stands inside this stat block, so it was not taken for a foe"
_AT_TIMES = "it seems to hold only at times"
_IF_A_CREATURE = "If it is another creature, put a title such as 'Grik CR 1' above it"


@dataclass
class Block:
    """The lines that seem to be one creature's stat block."""

    name: Line  # its number is 0 if no line names the creature
    above: list[Line]  # the lines of no kind since the block before
    outline: list[Line]  # the Markdown headings that it stands under, the outermost first
    lines: list[Line] = field(default_factory=list)  # only those that have a kind
    kinds: set[str] = field(default_factory=set)  # of those lines
    about: list[str] = field(default_factory=list)  # the lines by its name, such as its class
    doubts: list[str] = field(default_factory=list)  # of whether it is a creature of its own

    def add(self, lines: Sequence[Line]) -> None:
        self.lines += lines
        self.kinds |= {line.kind for line in lines}

    @property
    def start(self) -> int:
        """The number of the block's first line, or of its name if that stands above."""
        first_number = self.lines[0].first_number
        return min(self.name.number or first_number, first_number)

    @property
    def has_run_in_name(self) -> bool:
        """Whether the name starts the first line of figures, as in 'Goblin: AC 16, hp 6'."""
        name = self.name
        is_prose = name.is_sentence and len(name.text.split()) > MOST_WORDS_IN_NAME
        is_on_first_line = name.number == self.lines[0].first_number
        return is_on_first_line and not (name.kind or name.heading or is_prose)

    @property
    def is_sheet(self) -> bool:
        """Whether every figure has a bullet or a colon, as on a character sheet."""
        figure_kinds = (SINGLE_KINDS - {"title"}) | {"weapon"}
        figures = [line for line in self.lines if line.kind in figure_kinds]
        return all(
            line.bullet or line.has_label_and_colon or line.text.isalpha() for line in figures
        )

    @property
    def is_from_book(self) -> bool:
        """Whether the block has a book's form, in which every figure has its usual place.

        It needs lines of AC, hp and saves, and an attack or a name with its CR. Figures that are
        all listed as on a character sheet do not count.
        """
        has_title_or_attack = "title" in self.kinds or bool(self.kinds & ATTACK_KINDS)
        has_defenses = self.kinds >= {"ac", "hp", "saves"}
        return has_title_or_attack and has_defenses and not self.is_sheet

    @property
    def is_tight(self) -> bool:
        """Whether any two of the block's lines adjoin, so that its text is not double-spaced."""
        return any(below.number == above.number + 1 for above, below in pairwise(self.lines))


def bare_name(name: str) -> str:
    """A name without the label 'Name:' before it or a CR after it."""
    without_label = NAME_LABEL.sub("", name, count=1)
    return _ENDING_CHALLENGE.sub("", without_label).strip(" ,:-") or name


def profile_of(block: Block, source: str, all_lines: Sequence[Line]) -> Profile:
    """The profile of the creature in a block, with warnings for any doubtful lines.

    `source` is the file's name, and `all_lines` are those of the whole text.
    """
    profile = Profile(block.name.text, named_at=block.name.number, doubts=[*block.doubts])
    own_lines = [line for line in block.lines if not line.is_source]
    _doubt_foes_in_header(own_lines, all_lines, profile)
    _set_line_range(own_lines, all_lines, profile)
    _read_lines(block.lines, source, profile)
    _read_lines_by_name(block, profile)
    return profile


def _doubt(profile: Profile, line: Line, what: str) -> None:
    """Add a warning to the profile, which quotes the line and then says `what` of it."""
    profile.doubts.append(f"line {line.first_number}, {quote(line.text)}, {what}.")


# Which lines are the block's, where foes are listed around it


def _doubt_foes_in_header(
    own_lines: list[Line], all_lines: Sequence[Line], profile: Profile
) -> None:
    """Warn of a line like '2 ghouls' among a block's opening lines, as it is not read as a foe.

    It may instead be the creature that the block is based on. A book names that with a capital
    letter, and never above the race and class.
    """
    first = own_lines[0]
    header_start = _index_after(first.number, all_lines)
    header_end = _index_after(_end_of_header(own_lines), all_lines)
    for line, below in pairwise(all_lines[header_start : header_end + 1]):
        is_above_class = not below.kind and RACE_AND_CLASS.match(below.text)
        is_under_title = first.kind == "title" and line.number == first.number + 1
        is_typed_in = is_under_title and line.text[:1].islower()
        if (is_above_class or is_typed_in) and _is_stray_foe(line):
            _doubt(profile, line, _INSIDE)


def _set_line_range(own_lines: list[Line], all_lines: Sequence[Line], profile: Profile) -> None:
    """Set `profile.lines` to the range of line numbers that its block takes up.

    Below its last main figure, a block ends before a line that may be a foe, such as '2 ghouls'.
    Such a line amid its figures gets a warning instead.
    """
    figures = [line.number for line in own_lines if line.kind in SINGLE_KINDS] or _body_numbers(
        own_lines
    )
    start = _index_after(_end_of_header(own_lines), all_lines)
    stop = _index_after(own_lines[-1].number, all_lines)
    for foe in filter(_is_stray_foe, all_lines[start:stop]):
        if foe.number > figures[-1]:
            own_lines = [line for line in own_lines if line.number < foe.number] or own_lines
            break
        if not foe.bullet:
            _doubt(profile, foe, _INSIDE)
    profile.lines = range(own_lines[0].first_number, own_lines[-1].number + 1)


def _body_numbers(own_lines: list[Line]) -> list[int]:
    """The line numbers of a block's defenses, offense and statistics, or else of its last line."""
    return [line.number for line in own_lines if line.kind in BODY_KINDS] or [own_lines[-1].number]


def _end_of_header(own_lines: list[Line]) -> int:
    """The number of the line where a block's opening ends: its size, or else its first defense.

    Whichever is higher up counts. An attack or a statistic ends the opening as a defense does.
    """
    sizes = [line.number for line in own_lines if line.kind == "size"]
    return min([_body_numbers(own_lines)[0], *sizes])


def _index_after(number: int, lines: Sequence[Line]) -> int:
    """The index of the first line below the one with this number."""
    return bisect(lines, number, key=lambda line: line.number)


def _is_stray_foe(line: Line) -> bool:
    """Whether a line may name a foe, as '2 ghouls' does, and is no race and class."""
    return not RACE_AND_CLASS.match(line.text) and line.may_be_foe


# What the lines say


def _read_lines(lines: Sequence[Line], source: str, profile: Profile) -> None:
    """Give the profile the attacks and the fields in a block's lines."""
    prose_headings = (line.number for line in lines if _PROSE_HEADING.fullmatch(line.text))
    prose_starts_after = next(prose_headings, lines[-1].number)
    weapons: list[Record] = []
    section = ""  # the last of "offense" and "statistics"
    for line in lines:
        if line.kind == "other_state":
            continue  # it is read last, so that the usual figures count wherever they stand
        if line.kind in ("offense", "statistics"):
            section = line.kind
        is_in_statistics = section == "statistics" and not line.bullet
        is_listed_weapon = line.kind == "unlabeled_attack" and line.bullet and section == "offense"
        if line.kind == "weapon" or is_listed_weapon:
            weapons.append(_weapon_row(line, source))
        elif line.is_attack and is_in_statistics and profile.attacks:
            profile.attacks.append(Skipped(line.text, "it is not clear whose attack it is"))
        else:
            profile.attacks += _attacks_in(line)
        if not (is_in_statistics and _is_wrapped_prose(line)):
            is_prose = line.number > prose_starts_after or (is_in_statistics and line.is_sentence)
            _add_fields(line, source, profile, is_prose=is_prose)
    names = tuple(attack.name.lower() for attack in profile.attacks if isinstance(attack, Attack))
    profile.rows = [row for row in weapons if not row["attack"].lower().startswith(names)]
    block_kinds = {line.kind for line in lines}
    for line in lines:
        is_prose = line.number > prose_starts_after and line.is_sentence
        if line.kind == "other_state" and not is_prose:
            _read_other_state(line, block_kinds, source, profile)


def _read_other_state(line: Line, block_kinds: set[str], source: str, profile: Profile) -> None:
    """Warn of a line such as 'Raging: AC 15', after the creature's usual lines have been read.

    If it gives the creature's only AC, hit points, set of saves, or melee or ranged attacks, then
    all that it gives and the creature lacks is used. Otherwise none of it is. `block_kinds` holds
    the kinds of line that the block has, such as "melee".
    """
    figures, attack_lines = split_off_attacks(line)
    stated = list(fields_in(figures._replace(text=without_state_after_label(figures.text))))
    new_fields = {label: text for label, text in stated if label not in profile.fields}
    usual_kinds = ATTACK_KINDS if profile.rows else block_kinds  # a Weapon line may be either
    new_attack_lines = [part for part in attack_lines if part.kind not in usual_kinds]
    gives_all_saves = new_fields.keys() >= set(SAVE_LABELS)
    first_label = stated[0][0] if stated else ""
    if new_attack_lines or gives_all_saves or new_fields.keys() & {"ac", "hp"}:
        for label, text in new_fields.items():
            profile.fields[label] = text
            profile.places[label] = f"{source}, line {line.first_number}"
        for part in attack_lines:
            is_new = part in new_attack_lines
            profile.attacks += _attacks_in(part) if is_new else [Skipped(part.text, _AT_TIMES)]
        used = ", ".join([*new_fields, *(part.kind for part in new_attack_lines)])
        what = f"seems to hold only at times. It was used for what no other line gives: {used}"
        _doubt(profile, line, what)
    elif line.hides_attack:
        profile.attacks.append(Skipped(line.text, _AT_TIMES))
    elif first_label in profile.fields and first_label not in LISTS:
        used = f"The usual one, {quote(profile.fields[first_label])}, was used"
        _doubt(profile, line, f"gives {first_label} a second time. {used}. {_IF_A_CREATURE}")
    else:
        _doubt(profile, line, f"seems to hold only at times, and was not read. {_IF_A_CREATURE}")


def _attacks_in(line: Line) -> Sequence[Attack | Skipped]:
    """The attacks of a Melee or Ranged line. One on any other line comes back as a Skipped."""
    if line.is_attack:
        return parse_attacks(_WEAPON_LABEL.sub("", line.text))
    if line.kind == "lone_bonus":
        return [Skipped(line.text, "it names no weapon")]
    if line.hides_attack:
        return [Skipped(line.text, OFF_THE_ATTACK_LINES)]
    return []


def _is_wrapped_prose(line: Line) -> bool:
    """Whether a line only seems to have a label, as 'immune to...' does in a special ability."""
    is_mid_sentence = line.text[0].islower() and not line.has_label_and_colon
    return is_mid_sentence and line.kind in ("protection", "special_attacks")


def _weapon_row(line: Line, source: str) -> Record:
    """A line such as 'Weapon: mace +5 (1d8)' as a row of a party's table.

    When that row is read, the weapon table says whether it is melee or ranged, and gives any
    critical that it lacks. An attack on a Melee line gets neither from there.
    """
    attack, _, types = _WEAPON_LABEL.sub("", line.text).partition("; type ")
    row = Record(f"{source}, line {line.number}", (), lenient=["damage type"])
    row.cells = {"attack": attack, "damage type": types}
    return row


def _add_fields(line: Line, source: str, profile: Profile, *, is_prose: bool) -> None:
    """Add a line's fields to the profile, and warn of a label that has no figure.

    More items of a list, such as feats, are appended. Of two figures for one label the first
    counts, and a different second one gets a warning unless the line `is_prose`.
    """
    fields = profile.fields
    if line.kind == "lone_label" and not is_prose:
        typed = line.text.partition(":")[2].strip()
        says_none = typed and is_nothing(typed)  # 'SR: none'
        if not says_none:
            _doubt(profile, line, "gives no figure that can be read, and was ignored")
    if line.label_without_figure:
        _doubt(profile, line, f"gives no figure for {line.label_without_figure}")
    for label, text in fields_in(line):
        if label not in fields:
            fields[label] = text
            profile.places[label] = f"{source}, line {line.first_number}"
        elif label in LISTS:
            if label != "source":
                fields[label] += f", {text}"
        elif label in ABILITIES and text.startswith(("+", "-")):
            continue  # an adjustment, as in the wrapped end of 'belt of incredible dexterity +2'
        elif not is_prose and _give_different_figures(fields[label], text):
            first = quote(fields[label])
            _doubt(profile, line, f"gives {label} a second time. The first, {first}, was used")


def _give_different_figures(first: str, second: str) -> bool:
    """Whether two texts give different figures. 'AC 18' only repeats 'AC 18 (+4 armor)'."""
    return _leading_figure(first) != _leading_figure(second)


def _leading_figure(text: str) -> str:
    """The first number in a text or, if it has none, the text in lower case."""
    match = _FIRST_FIGURE.search(text)
    return match[0] if match else text.lower()


def _read_lines_by_name(block: Block, profile: Profile) -> None:
    """Read the unlabeled lines by a block's name, such as 'Male orc barbarian 2'.

    They may give its classes, the creature that it is based on, and all-around vision. A size that
    is only mentioned there gets a warning.
    """
    below_name = [text for text in block.about if text and bare_name(text) != block.name.text]
    if below_name and block.kinds & CHALLENGE_KINDS:
        profile.fields["base"] = below_name[0]
    if any(map(_ALL_AROUND_VISION.search, below_name)):  # the wrapped rest of its senses
        profile.fields["senses"] = f"{profile['senses']}, all-around vision"
    about = [*block.about, *(line.text for line in block.lines if line.kind == "size")]
    for text in about:
        is_bare_class = text in below_name and BARE_CLASS.match(text)
        if (is_bare_class or RACE_AND_CLASS.match(text)) and class_levels_in(text):
            profile.fields.setdefault("class", text)
    _doubt_unread_size(block, profile)


def _doubt_unread_size(block: Block, profile: Profile) -> None:
    """Warn if a creature has no size, though its name or a line by it mentions one: 'Tiny Tib'."""
    stated = next(filter(_OTHER_SIZE.search, [block.name.text, *block.about]), None)
    if stated and "size" not in profile.fields:
        profile.doubts.append(
            f"taken as Medium, though {quote(stated)} seems to give a size. "
            "Give it a line such as 'N Small humanoid'."
        )
