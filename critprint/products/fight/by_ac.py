"""A weapon's rows by AC, for a group that plays with the AC in the open."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from critprint.model.attack import Attack
from critprint.model.creature import Creature
from critprint.model.words import faces_text, percent
from critprint.press.fonts import Fonts, Typeface
from critprint.press.layout import Art, Box, Ems, Flow, LaidOnce, Metrics, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Rect, Size
from critprint.press.pen import Pen, Stroke
from critprint.press.text import Align, Text, draw_label
from critprint.press.theme import Palette, Role
from critprint.products.fight.briefing import AcColumn, Briefing, from_face
from critprint.products.fight.parts import FLOOR, paragraphs, widest
from critprint.products.widgets import NARROW, Note, draw_top_line, striped
from critprint.rules.odds import ExactOdds, odds
from critprint.rules.situation import NOBODY, Situation
from critprint.rules.system import AnyRuleset

_ROW_HEIGHT = 1.14  # ems
_HEAD_AND_NOTES = 12  # ems, roughly, that these add to a table's height
_HEAD_PADDING = 0.3  # ems on each side of a heading
_MOST_COLUMNS = 8  # of words, the AC among them; the bars take the room of any that are lacking
_FIRST_COLUMNS = [
    AcColumn("Hits on", lambda situation, odds: from_face(situation.faces("hit", "threat"))),
    AcColumn("Threat on", lambda situation, odds: faces_text(situation.faces("threat"))),
]
_NOTES = [
    Note("Another attack bonus?", "For each point less, read the row for an AC 1 higher."),
    Note("Bars", "The chance that one attack puts an effect on you, or on the foe."),
]


class _AtOneAc(NamedTuple):
    """One attack against one AC, which gets a row."""

    situation: Situation
    chances: ExactOdds


class _PrintedColumn(NamedTuple):
    """A column's head, its width, and its cell in each row."""

    head: Flow
    width: float
    cells: Sequence[Flow]


class _WeaponByAc(NamedTuple):
    """What one weapon's table says, which is the same whatever room it has."""

    name: str
    in_words: Sequence[_PrintedColumn]  # the AC first
    bars: Sequence[Flow]  # for each row


class AcTables:
    """Sets a party's tables by AC. Their heads, figures and notes recur, so each is made once."""

    def __init__(self, ruleset: AnyRuleset, briefing: Briefing, acs: range, fonts: Fonts) -> None:
        self._ruleset = ruleset
        self._briefing = briefing
        self._acs = acs
        self._cell = cache(_cell)
        self._head = cache(_head)
        self._width_of = cache(lambda text: widest([text], fonts))
        self._notes_under_each_table = LaidOnce(Box(paragraphs(briefing.by_ac_notes), pad=(0, 0.2)))
        self._notes_after_all_tables = LaidOnce(paragraphs(_NOTES))

    def of_one_hero(self, hero: Creature) -> Callable[[Size], list[Section]]:
        """Works out a hero's odds, and gives a function that lays out their tables in a given room.

        Each weapon has a table with a row for each AC. The bars of all the tables are on one scale,
        so that they compare.
        """
        rows_by_weapon = [self._odds_by_ac(hero, attack) for attack in hero.attacks]
        highest_chance = max(
            max(row.chances.effect_on_target, row.chances.effect_on_attacker)
            for row in chain.from_iterable(rows_by_weapon)
        )
        weapons = [self._columns_and_bars(rows, highest_chance) for rows in rows_by_weapon]

        def sections(room: Size) -> list[Section]:
            tables = [self._table(weapon, room) for weapon in weapons]
            return [*tables, Section([self._notes_after_all_tables], grow=0)]

        return sections

    def _odds_by_ac(self, hero: Creature, attack: Attack) -> list[_AtOneAc]:
        """One attack's exact odds at each AC, against a target that has no other defenses."""
        rows = []
        for ac in self._acs:
            situation = Situation.between(hero, attack, NOBODY, self._ruleset.core, ac=ac)
            rows.append(_AtOneAc(situation, odds(self._ruleset, situation)))
        return rows

    def _columns_and_bars(self, rows: Sequence[_AtOneAc], highest_chance: Fraction) -> _WeaponByAc:
        """One weapon's columns of figures and its bars.

        A bar of `highest_chance` is of full length.
        """
        attack = rows[0].situation.attack
        acs = [self._cell(str(ac), "bold") for ac in self._acs]
        in_words = [_PrintedColumn(self._head("AC"), Ems(2), acs)]
        for column in (*_FIRST_COLUMNS, *self._briefing.by_ac(attack)):
            in_words.append(self._measured(column, rows))
        bars = [Art(_ROW_HEIGHT, partial(_draw_bars, row.chances, highest_chance)) for row in rows]
        return _WeaponByAc(attack.name, in_words, bars)

    def _measured(self, column: AcColumn, rows: Sequence[_AtOneAc]) -> _PrintedColumn:
        """A column of words, made wide enough for its head and for its figure in every row."""
        figures = [column.cell(row.situation, row.chances) for row in rows]
        width = max(map(self._width_of, [column.head.replace(" ", "\n"), *figures]))
        cells = [self._cell(figure, "text") for figure in figures]
        return _PrintedColumn(self._head(column.head), width + 2 * _HEAD_PADDING, cells)

    def _table(self, weapon: _WeaponByAc, room: Size) -> Section:
        """One weapon's table. If no page can hold it whole, its head and notes repeat on each."""
        columns_to_spare = max(0, _MOST_COLUMNS - len(weapon.in_words))
        bars_width = Ems(8.6 if room.width < NARROW else 12.5 + 3 * columns_to_spare)
        bars = _PrintedColumn(Art(1.2, _draw_bar_heads), bars_width, weapon.bars)
        columns = [*weapon.in_words, bars]
        widths = [column.width for column in columns]

        name = Text(f"{weapon.name or 'Attack'}, by AC", size=1.15, face="bold", where=weapon.name)
        heads = Row([column.head for column in columns], widths)
        head = Stack([name, heads, Art(0, draw_top_line)])
        cells_by_row = zip(*(column.cells for column in columns), strict=True)
        lines = [striped(Row(cells, widths), number) for number, cells in enumerate(cells_by_row)]

        least_height = (len(lines) * _ROW_HEIGHT + _HEAD_AND_NOTES) * FLOOR
        if least_height > room.height:
            return Section(lines, head=head, foot=self._notes_under_each_table)
        return Section(
            [Stack([head, Stack(lines), self._notes_under_each_table], grow=[0, 1, 0])], grow=0.5
        )


def _head(text: str) -> Flow:
    """A column's head, which is laid out once for all the tables that have it."""
    words = Text(text, face="bold", ink="muted", align="center", leading=1.05)
    return LaidOnce(Box(words, pad=(_HEAD_PADDING, 0)))


def _cell(text: str, face: Typeface) -> Flow:
    """A centered figure, which is laid out once for all the rows that have it."""
    return LaidOnce(Text(text, face=face, align="center", leading=_ROW_HEIGHT))


def _draw_bar_heads(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
    x, y = area.center
    clear = 0.5 * metrics.em
    draw = partial(draw_label, pen, size=metrics.em, color=colors.muted, face="bold")
    draw("On you", (x - clear, y), align="right")
    draw("On foe", (x + clear, y), align="left")


def _draw_bars(
    chances: ExactOdds,
    highest_chance: Fraction,
    pen: Pen,
    area: Rect,
    colors: Palette,
    metrics: Metrics,
) -> None:
    """Draws the chance of an effect on the attacker and on the target, as bars with percentages.

    They run from the middle, the attacker's to the left. A bar of `highest_chance` is of full
    length.
    """
    x, y = area.center
    height = 0.72 * metrics.em
    scale = (area.width / 2 - 3.1 * metrics.em) / float(highest_chance or 1)

    def draw_bar(chance: Fraction, role: Role, goes_left: bool) -> None:
        length = float(chance) * scale
        bar_x = x - 0.6 - length if goes_left else x + 0.6
        bar = Rect(bar_x, y - height / 2, length, height)
        if length and pen.theme.filled:
            pen.rect(bar, pen.theme.colors[role])
        elif length:
            pen.rect(bar, None, Stroke(colors.muted, weight=0.4))
        reach = length + 3
        label_at = (x - reach if goes_left else x + reach, y)
        align: Align = "right" if goes_left else "left"
        draw_label(pen, percent(chance), label_at, size=metrics.em, color=colors.muted, align=align)

    draw_bar(chances.effect_on_attacker, "fumble", goes_left=True)
    draw_bar(chances.effect_on_target, "critical", goes_left=False)
