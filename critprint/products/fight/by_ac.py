"""A weapon's rows by AC, for a group that plays with the AC in the open."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from critprint.model.attack import Attack
from critprint.model.creature import Creature
from critprint.model.words import faces_text, percent
from critprint.press.fonts import Fonts
from critprint.press.layout import Art, Box, Ems, Flow, Metrics, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Rect, Size
from critprint.press.pen import Pen, Stroke
from critprint.press.text import Align, Text, draw_label
from critprint.press.theme import Palette
from critprint.products.fight.briefing import AcColumn, Briefing, from_face
from critprint.products.fight.parts import FLOOR, paragraphs, widest
from critprint.products.widgets import NARROW, Note, draw_top_line, striped
from critprint.rules.odds import ExactOdds, odds
from critprint.rules.situation import NOBODY, Situation
from critprint.rules.system import AnyRuleset

Chances = Sequence[tuple[Situation, ExactOdds]]

_ROW_HEIGHT = 1.14  # ems
_HEAD_AND_NOTES = 12  # ems, roughly, that these add to a table's height
_CLEAR = 0.3  # ems on each side of a heading
_FIRST_COLUMNS = [
    AcColumn("Hits on", lambda situation, _: from_face(situation.faces("hit", "threat"))),
    AcColumn("Threat on", lambda situation, _: faces_text(situation.faces("threat"))),
]
_NOTES = [
    Note("Another attack bonus?", "For each point less, read the row for an AC 1 higher."),
    Note("Bars", "The chance that one attack puts an effect on you, or on the foe."),
]


def chances_by_ac(character: Creature, ruleset: AnyRuleset, acs: range) -> list[Chances]:
    """For each of a character's weapons, its odds against every AC."""

    def against(attack: Attack, ac: int) -> tuple[Situation, ExactOdds]:
        situation = Situation.between(character, attack, NOBODY, ruleset.core, ac=ac)
        return situation, odds(ruleset, situation)

    return [[against(attack, ac) for ac in acs] for attack in character.attacks]


def ac_sections(
    weapons: Sequence[Chances], briefing: Briefing, room: Size, fonts: Fonts
) -> Iterator[Section]:
    """A table for each weapon. All their bars are on one scale, so that they compare."""
    all_odds = [chances for rows in weapons for _, chances in rows]
    longest = max(max(chances.effect_on_target, chances.effect_on_attacker) for chances in all_odds)
    for rows in weapons:
        yield _table(rows, briefing, longest, room, fonts)
    yield Section([paragraphs(_NOTES)], grow=0)


class _PrintedColumn(NamedTuple):
    """A column's head, its width, and how to make its cell for one AC."""

    head: Flow
    width: float
    cell: Callable[[Situation, ExactOdds], Flow]


def _table(
    rows: Chances, briefing: Briefing, longest: Fraction, room: Size, fonts: Fonts
) -> Section:
    """One weapon's table. If a page cannot hold it whole, its head and notes repeat on the next."""
    first_situation, _ = rows[0]
    attack = first_situation.attack
    in_words = [*_FIRST_COLUMNS, *briefing.by_ac(attack)]
    bars_width = Ems(8.6 if room.width < NARROW else 12.5 + 3 * max(0, 7 - len(in_words)))
    columns = [
        _PrintedColumn(_head("AC"), Ems(2), _ac_cell),
        *(_measured(column, rows, fonts) for column in in_words),
        _PrintedColumn(Art(1.2, _draw_bar_heads), bars_width, partial(_bars_cell, longest)),
    ]
    widths = [column.width for column in columns]
    name = Text(f"{attack.name or 'Attack'}, by AC", size=1.15, face="bold", where=attack.name)
    head = Stack([name, Row([column.head for column in columns], widths), Art(0, draw_top_line)])
    lines = []
    for number, (situation, chances) in enumerate(rows):
        cells = [column.cell(situation, chances) for column in columns]
        lines.append(striped(Row(cells, widths), number))
    notes = Box(paragraphs(briefing.by_ac_notes), pad=(0, 0.2))
    least_height = (len(lines) * _ROW_HEIGHT + _HEAD_AND_NOTES) * FLOOR
    if least_height > room.height:
        return Section(lines, head=head, foot=notes)
    return Section([Stack([head, Stack(lines), notes], grow=[0, 1, 0])], grow=0.5)


def _measured(column: AcColumn, rows: Chances, fonts: Fonts) -> _PrintedColumn:
    """A column of words, made wide enough for its head and for its figure in every row."""

    def cell(situation: Situation, chances: ExactOdds) -> Flow:
        return Text(column.cell(situation, chances), align="center", leading=_ROW_HEIGHT)

    texts = [column.head.replace(" ", "\n"), *(column.cell(*row) for row in rows)]
    return _PrintedColumn(_head(column.head), widest(texts, fonts) + 2 * _CLEAR, cell)


def _head(text: str) -> Flow:
    return Box(Text(text, face="bold", ink="muted", align="center", leading=1.05), pad=(_CLEAR, 0))


def _ac_cell(situation: Situation, chances: ExactOdds) -> Flow:
    return Text(str(situation.ac), face="bold", align="center", leading=_ROW_HEIGHT)


def _bars_cell(longest: Fraction, situation: Situation, chances: ExactOdds) -> Flow:
    return Art(_ROW_HEIGHT, partial(_draw_bars, chances, longest))


def _draw_bar_heads(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
    x, y = area.center
    clear = 0.5 * metrics.em
    draw = partial(draw_label, pen, size=metrics.em, color=colors.muted, face="bold")
    draw("On you", (x - clear, y), align="right")
    draw("On foe", (x + clear, y), align="left")


def _draw_bars(
    chances: ExactOdds, longest: Fraction, pen: Pen, area: Rect, colors: Palette, metrics: Metrics
) -> None:
    """Draws two bars from the middle: the attacker's to the left, and the target's to the right."""
    x, y = area.center
    height = 0.72 * metrics.em
    scale = (area.width / 2 - 3.1 * metrics.em) / float(longest or 1)
    for chance, color, goes_left in (
        (chances.effect_on_attacker, pen.theme.colors["fumble"], True),
        (chances.effect_on_target, pen.theme.colors["critical"], False),
    ):
        length = float(chance) * scale
        bar_x = x - 0.6 - length if goes_left else x + 0.6
        bar = Rect(bar_x, y - height / 2, length, height)
        if length and pen.theme.filled:
            pen.rect(bar, color)
        elif length:
            pen.rect(bar, None, Stroke(colors.muted, weight=0.4))
        reach = length + 3
        label_x = x - reach if goes_left else x + reach
        align: Align = "right" if goes_left else "left"
        draw_label(
            pen, percent(chance), (label_x, y), size=metrics.em, color=colors.muted, align=align
        )
