"""The panels that every system's screen has, and the flowcharts on them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from critprint.model.conditions import Condition, Conditions
from critprint.model.core import CoreRules, Traits
from critprint.model.creature import CRITICALS, PRECISION_DAMAGE
from critprint.model.words import listed
from critprint.press.layout import Box, Ems, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.text import Text
from critprint.press.theme import Tone
from critprint.products import core_notes
from critprint.products.page import Page
from critprint.products.widgets import (
    NARROW,
    WIDE,
    columns_across,
    condition_icon,
    footnotes,
    icon,
    in_role,
    medallion,
    screen_insert,
    striped,
    subheading,
    summary_insert,
    tag,
    tag_width,
    under_subheading,
)
from critprint.products.wording import Procedure, Step, Wording

_PLAYERS_FLOOR = 20.0  # pt, to be read across a table
_LEAST_FOR_COLUMNS = 300  # pt: with less width, a row of immunities takes two lines
_PROTEAN = "amorphous anatomy"  # a protean's ability, which on paper would be taken for "amorphous"


def side_by_side(procedures: Sequence[Procedure], room: Size, least: float) -> list[Section]:
    """Procedures, such as those for a threat and a fumble, as flowcharts in columns.

    They stand one below another if each cannot be `least` points wide.
    """
    heads = [_head(procedure) for procedure in procedures]
    rows = [_step_rows(procedure) for procedure in procedures]
    if room.width < least * len(procedures):
        return [Section([head, *steps], gap=0.22) for head, steps in zip(heads, rows, strict=True)]
    columns = Row([Stack(steps, gap=0.22) for steps in rows], gap=0.9)
    return [Section([Stack([Row(heads, gap=0.9), columns], gap=0.3, grow=[0, 1])])]


def across_the_page(
    procedure: Procedure, room: Size, exhibits: Mapping[str, Flow] = {}
) -> list[Section]:
    """A procedure as a flowchart at full width, with a row for each step.

    `exhibits` maps a step's title to a flow, such as a small table, that is shown in place of that
    step's detail.
    """

    def words(step: Step) -> Flow:
        body: Flow = Text(step.note.body, leading=1.14)
        if step.title in exhibits:
            body = Stack([Text(step.gist, leading=1.14), exhibits[step.title]], gap=0.25)
        if room.width < NARROW:
            return Stack([_step_title(step), body])
        return Row([_step_title(step), body], [Ems(5.4), 1], gap=0.4)

    rows = [_row(procedure, key, tone, words(step)) for key, tone, step in procedure.tagged()]
    return [Section([_head(procedure)], grow=0, leads=True), Section(rows, gap=0.25)]


def _head(procedure: Procedure) -> Flow:
    """The top of a procedure's flowchart: an icon, beside its title and its opening line."""
    role = procedure.role
    title = Text(procedure.title, size=1.2, face="bold", ink="accent", leading=1.1, shrink=True)
    words = Box(Stack([title, Text(procedure.lead, leading=1.12)]), pad=(0.45, 0.1))
    picture = medallion(icon("crit" if role == "critical" else "fumble"), role, size=2.6)
    return in_role(Row([picture, words], [_tags_width(procedure), 1]), role)


def _row(procedure: Procedure, number_or_roll: str, tone: Tone, words: Flow) -> Flow:
    """One step of a flowchart: its words on a tint, beside an arrow with its number or its roll."""
    inside = in_role(Box(words, pad=(0.45, 0.2)), procedure.role)
    cells = Row([tag(number_or_roll, tone), inside], [_tags_width(procedure), 1])
    ground = Tone(procedure.role, 0.2, wash=True)
    return Box(cells, ground, pad=(0, 0), radius=0, align="fill", bare="underline")


def _step_rows(procedure: Procedure) -> list[Flow]:
    """A row for each step of a procedure, with the step's title above its words."""
    rows = []
    for key, tone, step in procedure.tagged():
        words = Stack([_step_title(step), Text(step.note.body, leading=1.1)])
        rows.append(_row(procedure, key, tone, words))
    return rows


def _step_title(step: Step) -> Flow:
    return Text(step.title, size=1.05, face="heading", ink="accent", leading=1.1, shrink=True)


def _tags_width(procedure: Procedure) -> Ems:
    """The width of the column of arrows that hold a procedure's step numbers or rolls."""
    return tag_width([key for key, _, _ in procedure.tagged()])


def summary_panel(words: Wording[Any], conditions: Conditions) -> Page:
    """The panel of a system's procedures and its essential notes, for a screen of few pockets."""
    notes = words.essentials(conditions)

    def sections(room: Size) -> list[Section]:
        return [*side_by_side(words.procedures, room, least=250), footnotes(notes, room, size=0.85)]

    return summary_insert(f"{words.title} in Brief", sections)


def players_panel(words: Wording[Any], title: str) -> Page:
    """The panel that faces the players, with the gist of each step in large type."""

    def sections(room: Size) -> list[Section]:
        return side_by_side([procedure.brief for procedure in words.procedures], room, least=320)

    return Page(title or "Threats and Fumbles", "critical", sections, _PLAYERS_FLOOR, largest=22)


def reading_panel(words: Wording[Any], conditions: Conditions) -> Page:
    """The panel on how to read an entry of a chart or a card."""
    notes_by_heading = {
        f"Our rulings for every {words.entry}": words.reading,
        "When it does not fit the victim": words.odd_victims,
        "What the phrases mean": words.glossary(conditions),
    }

    def sections(room: Size) -> list[Section]:
        all_sections = []
        for heading, notes in notes_by_heading.items():
            all_sections += under_subheading(heading, notes, room, size=1)
        return all_sections

    return screen_insert(words.reading_title, "reference", sections, largest=17)


def rulings_panel(words: Wording[Any]) -> Page:
    """The panel on who is immune, what else comes up, and a group's own rules."""
    where = f"{words.ruleset.name}.toml, notes"
    rule_boxes = [
        Box(Text(house_rule, where=where), pad=(0.5, 0.15)) for house_rule in words.rules.notes
    ]
    rows = [striped(note, index) for index, note in enumerate(rule_boxes)]
    house_rules = [subheading("House rules"), Section(rows, grow=0.3)] if rows else []

    def sections(room: Size) -> list[Section]:
        return [
            _immunities(words.core, room),
            footnotes(words.defenses, room, size=1, gap=0.45),
            *under_subheading("At the table", [*words.options, *words.at_the_table], room, size=1),
            *house_rules,
        ]

    return screen_insert(f"{words.title} Rulings", "reference", sections, largest=12)


def feats_panel(words: Wording[Any]) -> Page:
    """The panel on feats and items, with a row for each critical feat and weapon quality."""
    feats = words.core.critical_feats | words.core.critical_qualities

    def row(index: int, name: str) -> Flow:
        note = core_notes.on_critical(name, feats[name])
        title = name if name in words.core.critical_feats else f"{name} weapon"
        cells = [Text(title, face="bold"), Text(note.body, leading=1.12, where="core.toml")]
        return striped(Row([Box(cell, pad=(0.4, 0.12)) for cell in cells], [Ems(9.5), 1]), index)

    def sections(room: Size) -> list[Section]:
        return [
            footnotes(words.feats_and_items, room, size=1, gap=0.45),
            subheading("Critical feats and weapons"),
            Section([Text(core_notes.critical_feats(words.core, words.critical_hit).body)], grow=0),
            Section([row(index, name) for index, name in enumerate(feats)]),
        ]

    return screen_insert(f"{words.title} Feats and Items", "reference", sections, largest=13)


def conditions_panel(conditions: Sequence[Condition]) -> Page:
    """The panel that gives the rules of these conditions from A to Z, each with its icon."""

    def entry(condition: Condition) -> Flow:
        name = condition.name
        words = Text([(name, "bold"), (f"  {condition.text}", "text")], leading=1.1, where=name)
        picture = medallion(condition_icon(condition), size=1.6, largest=1.9)
        return Box(Row([picture, words], [Ems(1.9), 1], gap=0.4), pad=(0, 0.2))

    def sections(room: Size) -> list[Section]:
        a_to_z = sorted(conditions, key=lambda condition: condition.name.casefold())
        entries = [entry(condition) for condition in a_to_z]
        return [Section(entries, columns_across(room, 230, most=3), ruled=True)]

    return screen_insert("Conditions", "condition", sections, largest=12.5)


def _immunities(core: CoreRules, room: Size) -> Section:
    """The table of immunities, with a row for each trait or for several that grant the same."""

    def row(cells: Sequence[Flow]) -> Flow:
        boxes = [Box(cell, pad=(0.4, 0.08)) for cell in cells]
        if room.width < _LEAST_FOR_COLUMNS:
            *first_line, other_immunities = boxes
            return Stack([Row(first_line, [1.4, 1, 1]), other_immunities])
        return Row(boxes, [Ems(12 if room.width > WIDE else 7), Ems(6.9), Ems(6.9), 1])

    names_by_traits = defaultdict(list)
    for name, traits in core.traits.items():
        names_by_traits[traits].append(name)
    rows = [
        striped(row(_immunity_cells(traits, names)), index)
        for index, (traits, names) in enumerate(names_by_traits.items())
    ]
    middle = [Text(head, face="bold", align="center") for head in ("Criticals", "Sneak attack")]
    heads = [Text("Creature", face="bold"), *middle, Text("Also immune to", face="bold")]
    return Section(rows, head=Box(row(heads), Tone("reference"), pad=(0, 0.05), radius=0.2))


def _immunity_cells(traits: Traits, names: list[str]) -> list[Flow]:
    """The four cells of a row of immunities: who, criticals, sneak attack, and what else.

    `names` are the creature types and traits that all have these immunities.
    """

    def defense(immunity: str) -> Flow:
        if immunity in traits.immune:
            return _badge("Immune", depth=1)
        if traits.fortification:
            return _badge(f"Fortified {traits.fortification}%", depth=0.25)
        return Text("Normal", ink="muted", align="center")

    have_columns = (CRITICALS, PRECISION_DAMAGE)
    others = core_notes.immunities_in_words(
        [name for name in traits.immune if name not in have_columns]
    )
    where = "core.toml, traits"
    if "protean" in names:
        names = [name for name in names if name != _PROTEAN]
    return [
        Text(listed(names, "or").capitalize(), face="bold", leading=1.12, where=where),
        defense(CRITICALS),
        defense(PRECISION_DAMAGE),
        Text(", ".join(others), leading=1.12, where=where),
    ]


def _badge(text: str, depth: float) -> Flow:
    """A word on a small tile of the critical color, whose `depth` runs from 0 for paper to 1."""
    words = Text(text, size=0.9, face="bold", align="center", leading=1.1)
    return Box(words, Tone("critical", depth), pad=(0.2, 0.02), radius=0.4)
