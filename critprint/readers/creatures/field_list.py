"""The fields of a creature, each listed once, with how every kind of file finds it.

A spreadsheet's columns, a stat block's labels, a note's YAML keys and Hero Lab's elements all
come from FIELDS. A plain field needs only its label and other spellings, such as
`FigureField("hero points", "hero pts")` or `ListField("deity", "god")`. `creature_fields.py` then
reads it into the model.
"""

from typing import Literal, NamedTuple

from critprint.model.abilities import ABILITIES


class InBlock(NamedTuple):
    """Where a field's label counts in a stat block."""

    mid_line: bool = True  # if not, it is an ordinary word anywhere but at the start of a line
    among_notes: bool = True  # it counts on a line of senses, skills or gear too


ANYWHERE = InBlock()
OUTSIDE_NOTES = InBlock(among_notes=False)
AT_LINE_START = InBlock(mid_line=False)
AT_LINE_START_OUTSIDE_NOTES = InBlock(mid_line=False, among_notes=False)


class FigureField(NamedTuple):
    """A number, such as AC, which a creature is given once."""

    label: str  # the heading of its column, and its key in a Profile
    spellings: str = ""  # its other labels, in lower case and with commas between them
    in_block: InBlock | None = ANYWHERE  # None if no label in a stat block gives it
    # A warning names any line of a home-made sheet that seems to give the figure but was not read.
    # This says if a plus sign may stand there: 'AC +2' is no armor class. None gives no warning.
    warn_if_unread: Literal["signed", "unsigned"] | None = "signed"
    part_of: str = ""  # the field whose text may hold it, as 'AC 17, touch 12' does
    inner_pattern: str = ""  # its name there, if it may stand before or after its number
    hero_lab: tuple[str, str] | None = None  # the path of its elements, and their attribute
    is_read: bool = True  # if not, its label only ends the field before it in a stat block
    printed: str = ""  # a pattern for a book's label, which marks its line even with no number
    # A pattern in which capitals count. With it, a line such as 'CMD ??' gets a warning.
    abbreviation: str = ""


class ListField(NamedTuple):
    """Items, such as feats, which may go on in another row or on another line.

    Its label needs a colon in a stat block, except as `printed` or `without_colon` spell it.
    The attributes with no comment mean the same as in FigureField.
    """

    label: str
    spellings: str = ""
    in_block: InBlock | None = ANYWHERE
    printed: str = ""  # a pattern for a book's labels. A line that starts with one is a block's
    # A pattern for labels that count only in a line already known to be a block's, as prose may
    # start with them too: 'Immunity to Magic (Ex)'.
    without_colon: str = ""
    in_several_columns: bool = False  # a spreadsheet may spread it over columns, which are joined
    hero_lab: tuple[str, str] | None = None
    is_read: bool = True


def _ability(label: str, name: str) -> FigureField:
    """The field for an ability score, such as the `label` 'str' with the `name` 'strength'."""
    spellings = f"{name}, {label} score, {name} score"
    return FigureField(label, spellings, OUTSIDE_NOTES, "unsigned", part_of="ability scores")


def _save(label: str, spellings: str, inner_pattern: str) -> FigureField:
    """The field for one saving throw. `inner_pattern` finds its name within a text of all three."""
    return FigureField(
        label,
        spellings,
        OUTSIDE_NOTES,
        part_of="saves",
        inner_pattern=inner_pattern,
        hero_lab=(f"saves/save[@abbr='{label.title()}']", "save"),
    )


_ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_NUMBERED_SUBTYPES = ", ".join(f"subtype{number}, subtype {number}" for number in range(1, 10))

FIELDS: tuple[FigureField | ListField, ...] = (
    FigureField(
        "ac",
        "armor class, armour class",
        OUTSIDE_NOTES,
        "unsigned",
        hero_lab=("armorclass", "ac"),
        abbreviation="AC",
    ),
    FigureField(
        "touch",
        "touch ac, ac touch, tac",
        OUTSIDE_NOTES,
        "unsigned",
        part_of="ac",
        inner_pattern="touch(?: ac)?",
        hero_lab=("armorclass", "touch"),
    ),
    FigureField(
        "flat-footed",
        "flatfooted, flat footed ac, ac flat footed, ff, ff ac, ffac",
        OUTSIDE_NOTES,
        "unsigned",
        part_of="ac",
        inner_pattern="(?:flat[ -]?footed|ff)(?: ac)?",
        hero_lab=("armorclass", "flatfooted"),
    ),
    FigureField(
        "hp",
        "hit points, max hp, total hp, total hit points",
        OUTSIDE_NOTES,
        "unsigned",
        hero_lab=("health", "hitpoints"),
        abbreviation="HP|hp",
    ),
    FigureField(
        "cmd", warn_if_unread="unsigned", hero_lab=("maneuvers", "cmd"), abbreviation="CMD"
    ),
    FigureField("cmb", is_read=False),
    FigureField(
        "bab",
        "base attack, base attack bonus, base atk, baseatk",
        hero_lab=("attack", "baseattack"),
        printed="base atk",
        abbreviation="BAB",
    ),
    _save("fort", "fortitude, fort save, fortitude save", "fort(?:itude)?"),
    _save("ref", "reflex, ref save, reflex save", "ref(?:lex)?"),
    _save("will", "will save", "will"),
    FigureField("saves", "saving throws", in_block=None, warn_if_unread=None),
    FigureField(
        "cr",
        "challenge rating, monster cr",
        in_block=None,
        warn_if_unread=None,
        hero_lab=("challengerating", "text"),
    ),
    FigureField("level", "lvl, character level", AT_LINE_START, warn_if_unread=None),
    FigureField("count", "quantity, qty", in_block=None, warn_if_unread=None),
    FigureField("fortification", in_block=None, warn_if_unread=None),
    FigureField("sr", "spell resistance", OUTSIDE_NOTES, warn_if_unread=None),
    FigureField(
        "hd",
        "hit dice, hitdice",
        AT_LINE_START_OUTSIDE_NOTES,
        warn_if_unread=None,
        hero_lab=("health", "hitdice"),
    ),
    FigureField(
        "natural armor",
        "natural armour, natural armor bonus, natural ac",
        in_block=None,
        warn_if_unread=None,
        part_of="ac",
    ),
    *(_ability(label, name) for label, name in zip(ABILITIES, _ABILITY_NAMES, strict=True)),
    ListField("creature type", in_block=None),
    ListField(
        "subtype",
        f"subtypes, sub type, {_NUMBERED_SUBTYPES}",
        AT_LINE_START_OUTSIDE_NOTES,
        in_several_columns=True,
        hero_lab=("subtypes/subtype", "name"),
    ),
    ListField(
        "immune",
        "immunity, immunities, damage immunities, condition immunities",
        OUTSIDE_NOTES,
        printed="immune|immunities",
        without_colon="^immunity",
        in_several_columns=True,
        hero_lab=("immunities/special", "name"),
    ),
    ListField(
        "resist",
        "resistance, resistances, energy resistance, damage resistances",
        OUTSIDE_NOTES,
        printed="resist",
        without_colon="^resistances?",
        hero_lab=("resistances/special", "name"),
    ),
    ListField(
        "dr",
        "damage reduction",
        OUTSIDE_NOTES,
        without_colon="dr|^damage reduction",
        hero_lab=("damagereduction/special", "shortname"),
    ),
    ListField(
        "defensive abilities",
        "defensiveabilities, defenses, defences",
        OUTSIDE_NOTES,
        printed="defensive abilities",
        in_several_columns=True,
        hero_lab=("defensive/special", "name"),
    ),
    ListField("sq", "special qualities", printed="sq|special qualities"),
    # The second spelling is a slip in a well-known database.
    ListField("ability scores", "abilityscores, abilitiyscores", in_block=None),
    ListField(
        "class", "classes, class level, class levels, class and level", AT_LINE_START_OUTSIDE_NOTES
    ),
    ListField("senses", printed="senses", hero_lab=("senses/special", "name")),
    ListField(
        "feats",
        in_block=OUTSIDE_NOTES,
        printed="feats",
        in_several_columns=True,
        hero_lab=("feats/feat", "name"),
    ),
    ListField(
        "special attacks",
        "special attack, specialattacks, special atk",
        AT_LINE_START_OUTSIDE_NOTES,
        printed="special (?:attacks?|atk)",
        hero_lab=("attack/special", "name"),
    ),
    ListField("source", in_block=AT_LINE_START, printed="source"),
    ListField(
        "weaknesses",
        "weak, weakness, vulnerable, vulnerability, vulnerabilities, damage vulnerabilities",
        OUTSIDE_NOTES,
        printed="weakness(?:es)?",
        without_colon="vulnerable",
        hero_lab=("weaknesses/special", "name"),
    ),
    ListField("skills", in_block=OUTSIDE_NOTES, printed="skills", is_read=False),
    ListField("languages", in_block=OUTSIDE_NOTES, printed="languages", is_read=False),
)

FIELD_BY_LABEL = {field.label: field for field in FIELDS}
FIGURE_FIELDS = [field for field in FIELDS if isinstance(field, FigureField) and field.is_read]
LIST_FIELDS = [field for field in FIELDS if isinstance(field, ListField) and field.is_read]
FIGURES = tuple(field.label for field in FIGURE_FIELDS)
LISTS = tuple(field.label for field in LIST_FIELDS)
