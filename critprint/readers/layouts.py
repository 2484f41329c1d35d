"""The ways that a sheet may be laid out, and which of them a file's headers show."""

import re
from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.dice import Dice, ascii_dashes
from critprint.model.table import Span
from critprint.readers.creatures.field_list import FIGURE_FIELDS, FIGURES, LIST_FIELDS, LISTS
from critprint.readers.creatures.profile import CRIT_COLUMNS
from critprint.readers.grid.columns import HEADER_SEARCH, Columns, FreeColumns, heading_words
from critprint.readers.grid.worksheet import Cell, SheetRow, Worksheet

# 'd20', '2d6 + 5', 'd8 + d12', 'd%', the German 'W20' and Fudge's '4dF'.
DIE = re.compile(
    r"(?<![^\s(\[:*`])[0-9]*(?:[dw] ?(?:[0-9]+|%)|(?<=[0-9])df)"
    r"(?: ?[-+–−] ?(?:[0-9]*d)?[0-9]+)*(?!\w)",
    re.IGNORECASE,
)

_DICE = r"(?:[0-9]*[dw] ?[0-9]+|[0-9]+df|1?d|%)(?: [0-9]+)?"  # in a heading's words, d% is d
# The words of a heading such as 'Roll', 'd20 roll', 'Roll 2d6' or 'd100 result'.
_ROLL_HEADING = re.compile(rf"(?:(?:die|dice|{_DICE}) )?rolls?(?: {_DICE})?|{_DICE}(?: result)?")
# 'Range', 'Die' or '2d6 total' head the rolls in the first column. Elsewhere they may not.
_FIRST_COLUMN_HEADING = re.compile(rf"(?:{_DICE} )?(?:(?:roll )?range|die|dice|total)(?: {_DICE})?")
_BONUS = re.compile(r"[+-][0-9]+(?:/[+-][0-9]+)*")  # '+9/+4'
_NUMBER_HEADINGS = ("#", "no", "number", "result")  # the roll, beside just one other column
_MIN_AND_MAX_HEADINGS = (("min", "max"), ("low", "high"), ("from", "to"))  # a range in two columns
_TITLE_HEADINGS = ("title", "name")
_WEIGHT_HEADINGS = ("weight", "weights", "frequency", "chance", "likelihood")
_RESULT_HEADINGS = ("result", "results", "outcome")  # a title if a text follows, and else the text
_TEXT_HEADINGS = ("text", "effect", "effects", "description", "details")


class ResultHeadings(NamedTuple):
    """The headings of a roll table, other than the roll's, by what their columns hold."""

    title: str  # empty if there is none
    texts: list[str]  # one for each column of results
    details: list[str]  # such as Duration, which are added to the text


def range_in(cell: Cell) -> Span | None:
    """The range of rolls in a cell, if that is all that the cell holds."""
    try:
        return Span.parse(cell) if isinstance(cell, str) else None
    except ValueError:
        return None


def parse_die(heading: str) -> Dice | None:
    """The dice that a heading names, such as 'd%', 'W20' or '4dF', or None if it names none.

    A ValueError says what is wrong with them.
    """
    match = DIE.search(heading)
    if not match:
        return None
    dice = ascii_dashes(match[0]).lower().replace(" ", "").replace("w", "d")
    dice = re.sub(r"(\d+)df", r"\1d3-\1-\1", dice)  # a Fudge die is a d3 less 2
    return Dice.parse(re.sub(r"d(?:%|00)", "d100", dice))


def fitting_die(title: str, spans: Sequence[Span]) -> Dice | None:
    """The dice that a table's title names, if they run from its lowest roll to its highest.

    `spans` are the rolls of its rows. Other dice give None, as a title such as 'Slips (2d6)' may
    speak of damage, and not of the table's own dice.
    """
    try:
        die = parse_die(title)
    except ValueError:
        return None
    low = min(span.bottom for span in spans)
    high = max(span.top for span in spans)
    if die and low in (die.minimum, -inf) and high in (die.maximum, inf):
        return die
    return None


def is_weight_heading(heading: Cell) -> bool:
    """Whether a heading, such as Weight or Chance, is over how likely each result is."""
    return heading_words(heading) in _WEIGHT_HEADINGS


def is_text_heading(heading: Cell) -> bool:
    """Whether a heading is a usual one for a result's words, such as Result, Text or Effect."""
    return heading_words(heading) in _RESULT_HEADINGS + _TEXT_HEADINGS


def is_roll_heading(heading: Cell) -> bool:
    """Whether a heading is over a table's rolls, as 'Roll', 'd%' and '2d6 result' are."""
    words = heading_words(heading)
    is_lone_letter = words == "d" and "%" not in heading
    if not words or is_lone_letter:
        return False
    return bool(_ROLL_HEADING.fullmatch(words) or DIE.fullmatch(str(heading)))


def roll_headings(headings: Sequence[str]) -> tuple[str, ...]:
    """The heading of the column of rolls, or two such as Min and Max that hold its ends.

    The tuple is empty if these are not the headings of a roll table.
    """
    by_words = {heading_words(heading): heading for heading in headings}
    rolls = [words for words, heading in by_words.items() if is_roll_heading(heading)]
    first_heading = next(iter(by_words), "")
    if first_heading not in rolls and any(_BONUS.fullmatch(str(heading)) for heading in headings):
        rolls = [words for words in rolls if "roll" in words]  # 'Mace, +4, 1d8' is a weapon
    is_pair = len(by_words) == 2 and not rolls and not any(map(is_weight_heading, headings))
    if _FIRST_COLUMN_HEADING.fullmatch(first_heading) or (
        is_pair and first_heading in _NUMBER_HEADINGS
    ):
        rolls.insert(0, first_heading)
    single_columns = [(words,) for words in rolls]
    for columns in (*_MIN_AND_MAX_HEADINGS, *single_columns):
        if set(columns) < set(by_words):  # another column must be left for the results
            return tuple(by_words[words] for words in columns)
    return ()


def result_headings(headings: Sequence[str]) -> ResultHeadings:
    """Sort a roll table's headings, given without the roll's, into a title, texts and details.

    Injury, Effect and Duration are one of each. Where no heading says that it is the text, each
    unknown one is a column of results, as Melee and Ranged are.
    """
    titles = [heading for heading in headings if heading_words(heading) in _TITLE_HEADINGS]
    results = [heading for heading in headings if heading_words(heading) in _RESULT_HEADINGS]
    texts = [heading for heading in headings if heading_words(heading) in _TEXT_HEADINGS]
    others = [heading for heading in headings if heading not in titles + results + texts]
    if texts:
        texts = texts[:1]
    elif results and (titles or not others):
        texts = results[:1]
    else:
        texts = others or titles[:1]
    before_text = headings[: headings.index(texts[0])]  # as in d100, Injury, Effect
    candidates = [*titles, *results, *before_text]
    title = next((heading for heading in candidates if heading not in texts), "")
    details = [heading for heading in headings if heading != title and heading not in texts]
    return ResultHeadings(title, texts, details)


_CARD_EXTRAS = ("image", "icon", "flavor", "weight")
_CARD_SYNONYMS = {
    "card": "card number, card no, card id",
    "copies": "quantity, qty, count",
    "flavor": "flavour, flavor text, flavour text",
}
_TYPE_HEADINGS = {*DAMAGE_TYPES, *KINDS, "fire", "cold", "acid", "electricity", "sonic"}


def _is_header_of_damage_types(headings: Sequence[str]) -> bool:
    """Whether headings are those of a deck with a column for each damage type.

    They name two types or more, and start with a type or the card. 'Immune cold, fire, acid' does
    not.
    """
    types = [heading for heading in headings if heading_words(heading) in _TYPE_HEADINGS]
    return len(types) > 1 and (headings[0] in types or bool(WIDE_DECK.named(headings[0])))


def _is_header_with_weights(headings: Sequence[str]) -> bool:
    """Whether a header has several columns, and one is for how likely each result is."""
    return len(headings) > 1 and any(map(is_weight_heading, headings))


def _starts_with_rolls(cells: Sequence[str]) -> bool:
    """Whether a row has several cells, and the first is a roll such as '7' or '1-5'."""
    return len(cells) > 1 and bool(range_in(cells[0]))


# The other headings of the columns that name a creature or describe an attack.
_PARTY_SYNONYMS = {
    "name": "character, character name",
    "player": "player name",
    "attack": "attacks, atk",
    "weapon": "weapon name",
    "bonus": "attack bonus, atk bonus, to hit",
    "damage": "dmg, dam",
    "crit": "critical",
    "threat": "threat range, crit range, critical range",
    "multiplier": "mult, crit mult, crit multiplier, critical multiplier",
    "confirm bonus": "confirm, confirmbonus",
    "routines": "routine",
    "stances": "stance",
}
_FIELD_SYNONYMS = {
    field.label: field.spellings for field in FIGURE_FIELDS + LIST_FIELDS if field.spellings
}
# A heading with one of these words is over what a GM keeps beside a creature's figures.
_USERS_OWN_HEADING = re.compile(
    r"\b(?:notes?|comments?|remarks?|descriptions?|xp|experience|treasure|loot|gold|gear|equipment"
    r"|inventory|tactics|morale|background|appearance|personality|location|page|alignment|race"
    r"|gender|deity|languages|skills|init|initiative|speed|perception|space|reach|cmb)\b"
)


class _PartyColumns(Columns):
    """A party's columns, beside which a GM keeps many of their own."""

    def is_users_own(self, cell: Cell) -> bool:
        """Whether a heading has a word such as Notes, XP or Gear, and so is ignored in silence."""
        return bool(_USERS_OWN_HEADING.search(heading_words(cell)))

    def lacks_text(self, cells: Mapping[str, str]) -> bool:
        return False  # a hero has no text for which notes could stand


PARTY = _PartyColumns(
    "party",
    forms=(
        ("name", "weapon", "bonus", "damage"),
        ("name", "attack"),
        ("name", "melee"),
        ("name", "ranged"),
        ("name", "ac"),
    ),
    optional=(*CRIT_COLUMNS, "player", "type", "damage type", "kind", "size", "confirm bonus"),
    # A range is unused, but is no slip for "ranged".
    lenient=(*FIGURES, *LISTS, "stances", "routines", "hands", "range"),
    lists=tuple(field.label for field in LIST_FIELDS if field.in_several_columns),
    synonyms=_PARTY_SYNONYMS | _FIELD_SYNONYMS,
    has_text_marks=True,
)
DECK = Columns(
    "deck",
    forms=(("card", "type", "title", "text"),),
    optional=("multiplier", "copies"),
    synonyms=_CARD_SYNONYMS,
    lenient=_CARD_EXTRAS,
    has_prose=True,
)
PLAIN_DECK = Columns(
    "deck",
    forms=(("title", "text"),),
    optional=("card", "type", "multiplier", "copies"),
    synonyms=_CARD_SYNONYMS | {"title": "name, card name", "text": "effect, description"},
    lenient=_CARD_EXTRAS,
    has_prose=True,
)
WIDE_DECK = FreeColumns(
    "deck",
    optional=("card", "multiplier", "copies"),
    synonyms=_CARD_SYNONYMS | {"card": "card number, card no, card id, number, no, id, #, name"},
    lenient=_CARD_EXTRAS,
    recognizes=_is_header_of_damage_types,
)
ROLL_TABLE = FreeColumns("roll table", recognizes=roll_headings)

# These two only reveal a file's separator. Its rows are then given a column of rolls.
WEIGHTED = FreeColumns("roll table", recognizes=_is_header_with_weights)
UNHEADED = FreeColumns("roll table", recognizes=_starts_with_rolls)

LAYOUTS = (PARTY, ROLL_TABLE, DECK, WIDE_DECK, PLAIN_DECK)
TABLE_HEADERS = (
    "A roll table needs a column of rolls, headed like d100 or Roll, and one of results.\n"
    "  A numbered list will do too, or a single column headed Result.\n"
    "  A deck needs the columns title and text, or one for each damage type."
)


def starts_repeated_columns(heading: Cell) -> bool:
    """Whether a heading is Weapon, Attack or a roll's, whose columns may repeat to the right."""
    return PARTY.named(heading) in ("weapon", "attack") or is_roll_heading(heading)


def layout_of(sheet: Worksheet) -> Columns | None:
    """Which of the layouts of a party, a roll table or a deck a sheet's header shows, if any.

    A whole header of a deck or a party decides. Failing that, the first row that is like any header
    does.
    """
    lines = sheet.lines[:HEADER_SEARCH]
    if any(DECK.score(line.cells) and DECK.is_complete(line) for line in lines):
        return DECK
    if any(map(_is_party_header, lines)):
        return PARTY
    for line in lines:
        closest = max(PLAIN_DECK, PARTY, DECK, key=lambda layout: layout.score(line.cells))
        for layout in (ROLL_TABLE, WIDE_DECK, closest):
            if layout.score(line.cells):
                return layout
    return None


def has_rolls(sheet: Worksheet) -> bool:
    """Whether any cell holds a range of rolls.

    A sentence such as 'Roll d6, then read on' looks like a header, but no rolls follow it.
    """
    return any(range_in(cell) for line in sheet.lines for cell in line.cells)


def has_whole_header(sheet: Worksheet, layout: Columns) -> bool:
    """Whether the sheet's header has every column that the layout needs, even if misspelled."""
    header = layout.header(sheet.lines)
    return header is not None and layout.is_complete(header)


def _is_party_header(line: SheetRow) -> bool:
    """Whether a row is the whole header of a party, and of nothing else.

    Name, Melee and Ranged head a roll table beside d100, and a deck beside Natural and Magic.
    """
    if not (PARTY.score(line.cells) and PARTY.is_complete(line)):
        return False
    party_columns = PARTY.names(line.cells)
    words = set(map(heading_words, line.cells))
    if party_columns <= {"name", "melee", "ranged"} and {"natural", "magic"} <= words:
        return False
    return bool({"attack", "weapon"} & party_columns) or not ROLL_TABLE.score(line.cells)
