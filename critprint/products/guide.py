"""The kit's first page: what it is, which system to choose, what each does, and what to print."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from critprint.model.words import bonuses_text, counted, listed, percent, signed
from critprint.press.layout import Box, Ems, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.paragraph import Runs
from critprint.press.pen import Style
from critprint.press.text import Ends, Text
from critprint.press.theme import Tone
from critprint.products.page import Margins, Page, print_page
from critprint.products.screen_panels import side_by_side
from critprint.products.system_pages import pages_of
from critprint.products.widgets import (
    DIVIDER,
    Note,
    at_top,
    bands,
    columns_across,
    footnotes,
    icon,
    medallion,
    pale,
    sentences,
    striped,
    tile,
    unbreakable,
)
from critprint.products.wording import Wording
from critprint.rules.even_fight import SAMPLE_PARTY, EvenFight
from critprint.rules.odds import core_rule
from critprint.rules.system import AnyRuleset

_FLOOR = 9.0  # pt
_ICONS_CREDIT = "Icons by Lorc, Delapouite and others at game-icons.net, recolored, under CC BY 3.0"
_INTRODUCTION = (
    "This critprint kit is for Pathfinder 1st edition. With it, a critical hit can stun, maim or "
    "disarm, and a natural 1 has a price."
)
_CODE_NOTE = Note(
    "The code in the corner",
    "Each panel and card bears a code for the rules that it was made from. If a system’s codes "
    "differ, reprint the older piece.",
)

SheetCounts = dict[str, int]  # each file with its number of sheets


class _FigureRow(NamedTuple):
    """A row of the table that compares the systems."""

    label: str
    cells: list[str]  # one for each system


class Guide(NamedTuple):
    """What the guide tells of a kit: its systems with their files, and the fight that it counts."""

    systems: Sequence[tuple[AnyRuleset, SheetCounts]]
    shared: SheetCounts  # the files that are of use with any system
    how_to_print: str
    fight: EvenFight
    license_place: str  # 'in OGL.txt', or 'on pages 20–22'

    @property
    def rulesets(self) -> list[AnyRuleset]:
        return [ruleset for ruleset, _ in self.systems]


def print_guide(guide: Guide, size: Size, style: Style) -> tuple[bytes, int]:
    """The PDF that opens a kit, on which system to choose and what to print, and its page count."""
    rulesets = guide.rulesets
    if len(rulesets) > 1:
        title = "Critical Hits and Fumbles"
        credit = _ICONS_CREDIT
    else:
        title = f"Playing {rulesets[0].system.title}"
        credit = f"{rulesets[0].system.credit} · {_ICONS_CREDIT}"
    sections = partial(_sections, guide, _figures(rulesets, guide.fight))
    codes = " · ".join(
        f"{ruleset.system.title} {ruleset.stamp.printed_code}" for ruleset in rulesets
    )
    page = Page(title, "reference", sections, _FLOOR, largest=15)
    pdf = print_page(f"Guide: {title}", page, Margins("", credit, codes), size, style)
    return pdf.finish(), pdf.pages


def _sections(guide: Guide, figures: list[_FigureRow], room: Size) -> list[Section]:
    """The guide's body, which compares the systems or, if there is only one, shows its steps."""
    systems = [(pages_of(ruleset).words, files) for ruleset, files in guide.systems]
    first, first_files = systems[0]
    if len(systems) > 1:
        needed = {}  # each system's column lists its own files
        advice = f"Choose one of the systems below. If in doubt, start with {first.title}."
        columns = [_system_column(words, files) for words, files in systems]
        body = [bands(columns, columns_across(room, 165, most=3), grow=0.3, gap=1.2)]
    else:
        needed = first_files
        advice = first.pitch
        body = side_by_side([procedure.brief for procedure in first.procedures], room, least=250)
    how = Note("How to print", f"Print a screen one-sided. {guide.how_to_print}")
    notes = [_to_print(guide, needed), how, _assumptions(guide.fight), _CODE_NOTE]
    return [
        Section([Text(sentences(_INTRODUCTION, advice), size=1.05, align="center")], grow=0),
        *body,
        _table(figures, [words.title for words, _ in systems]),
        DIVIDER,
        footnotes(notes, room, size=0.85),
    ]


def _system_column(words: Wording[Any], files: SheetCounts) -> Flow:
    """A system's name, how it plays, whom it suits and what to print for it."""
    title = Text(words.title, size=1.5, face="heading", ink="accent", leading=1.1, shrink=True)
    head = Row([medallion(icon(words.icon), "critical", size=2.4), title], [Ems(2.4), 1], gap=0.6)
    advice: Runs = [("Choose it ", "bold"), (words.suits, "text")]
    suits = Text(advice if words.suits else "", leading=1.15)
    description = at_top(Stack([Text(words.pitch, leading=1.15), suits], gap=0.35))
    sheets = [
        Ends(
            Text(name, size=0.9, shrink=True),
            Text(counted(number, "sheet"), size=0.9, face="bold", align="right"),
        )
        for name, number in files.items()
    ]
    to_print = Box(Stack(sheets), pale("reference"), pad=(0.5, 0.3))
    return Stack([tile(head, Tone("critical")), description, to_print], gap=0.35, grow=[0, 1, 0])


def _figures(rulesets: Sequence[AnyRuleset], fight: EvenFight) -> list[_FigureRow]:
    """The rows that compare the systems in a full attack, each with a figure for every system.

    The first is the party's damage against the core rule's, if it deals any. Each other is a hero's
    chance of a fumble.
    """
    core = core_rule(rulesets[0].core)
    core_damage = sum(fight.full_attack(core, hero).mean_damage for hero in fight.heroes)
    by_system = []
    for ruleset in rulesets:
        by_system.append([fight.full_attack(ruleset, hero) for hero in fight.heroes])

    rows = []
    if core_damage:
        percents = []
        for full_attacks in by_system:
            damage = sum(full_attack.mean_damage for full_attack in full_attacks)
            percents.append(f"{signed(round(100 * (damage / core_damage - 1)))}%")
        rows.append(_FigureRow("The party’s damage, compared with the core rule", percents))
    for number, hero in enumerate(fight.heroes):
        first, *more = (hero.attacks[place] for place in hero.full_attack_with(0))
        weapon = f"{first.name} {bonuses_text(first)}{' and more' if more else ''}"
        chances = [percent(full_attacks[number].fumble) for full_attacks in by_system]
        rows.append(_FigureRow(f"{hero.name} ({weapon}) suffers a fumble", chances))
    return rows


def _table(figures: list[_FigureRow], system_titles: list[str]) -> Section:
    """The striped table that compares the systems, with a column for each."""

    def row(first: Flow, cells: Sequence[str]) -> Flow:
        columns = [Text(cell, face="bold", align="center", shrink=True) for cell in cells]
        return Row([Box(first, pad=(0.5, 0.1)), *columns], [3.6, *[1] * len(cells)])

    rows = [striped(row(Text(label), cells), index) for index, (label, cells) in enumerate(figures)]
    head = row(Text("In a full attack", face="bold"), system_titles)
    return Section(rows, head=Box(head, Tone("reference"), pad=(0, 0.05), radius=0.2))


def _assumptions(fight: EvenFight) -> Note:
    """The note on what party, AC and saves the guide's figures assume."""
    party = "a sample party" if fight.heroes[0] in SAMPLE_PARTY else "each hero’s first full attack"
    return Note(
        "The figures",
        f"They are exact, for {party} against a Medium foe with {unbreakable(f'AC {fight.ac}')}. "
        f"Everyone saves at {signed(fight.save)}. The damage leaves out effects, such as bleed.",
    )


def _to_print(guide: Guide, needed: SheetCounts) -> Note:
    """The note on what to print: the files in `needed`, and then any that suit every system."""

    def named(files: SheetCounts) -> str:
        return listed([f"{name} ({counted(sheets, 'sheet')})" for name, sheets in files.items()])

    either_will_do = [
        f"{ruleset.system.title}’s decks repeat its charts, so either will do."
        for ruleset in guide.rulesets
        if pages_of(ruleset).on_cards
    ]
    body = sentences(
        f"Print {named(needed)}." if needed else "",
        *either_will_do,
        f"You may also like {named(guide.shared)}." if guide.shared else "",
        f"You need not print the license {guide.license_place}.",
    )
    return Note("What to print", body)
