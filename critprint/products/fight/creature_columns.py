"""The encounter sheet's columns of defenses, for the foes and for the heroes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from critprint.model.creature import SAVE_NAMES, Creature
from critprint.model.words import SAVE_LABELS, signed, with_minus_sign
from critprint.press.layout import Art, Box, Ems, Flow, Row, Stack
from critprint.press.text import Text
from critprint.press.theme import Role, Tone
from critprint.products.fight import aftermath, figures
from critprint.products.fight.parts import column_head, figure_cell
from critprint.products.widgets import in_middle, striped, tile, writing_box

_HERO_NAME_WIDTH = 15  # ems
_LEAST_WIDTH_FOR_ONE_LINE = 500  # pt, for a hero's figures and boxes side by side


class CreatureColumn(NamedTuple):
    """A column's head, and how to find a creature's figure for it."""

    head: str
    figure: Callable[[Creature], str]  # empty where the figure is not known
    on_tile: bool = False  # the figure stands out, and the column is never left out

    @property
    def width(self) -> float:
        """The column's share of its row, which is about its width in ems."""
        return max(2.5, 0.5 * len(self.head) + 0.6)


def _number(figure: int | None) -> str:
    return "" if figure is None else with_minus_sign(figure)


def _save_bonus(save: str, creature: Creature) -> str:
    """A creature's bonus on the named save, such as '+5', or "" if it is not known."""
    bonuses = {str(name): bonus for name, bonus in creature.defenses.saves.items()}
    return signed(bonuses[save]) if save in bonuses else ""


CREATURE_COLUMNS = (
    CreatureColumn("AC", lambda creature: _number(creature.defenses.ac), on_tile=True),
    CreatureColumn("Touch", lambda creature: _number(creature.defenses.touch_ac)),
    CreatureColumn("Flat", lambda creature: _number(creature.defenses.flat_footed_ac)),
    CreatureColumn("CMD", lambda creature: _number(creature.defenses.cmd)),
    *(CreatureColumn(SAVE_LABELS[save], partial(_save_bonus, save)) for save in SAVE_NAMES),
    CreatureColumn("Level", lambda creature: str(creature.level or "")),
)


def head_row(columns: Sequence[CreatureColumn] = CREATURE_COLUMNS) -> Flow:
    """The heads above a creature's AC, saves and other figures."""
    heads = [column_head(column.head) for column in columns]
    return Row(heads, [column.width for column in columns])


def figure_row(
    creature: Creature, role: Role, columns: Sequence[CreatureColumn] = CREATURE_COLUMNS
) -> Flow:
    """A creature's AC, saves and other figures, side by side. `role` colors the tile of its AC."""
    cells = [_cell(column, creature, role) for column in columns]
    return Row(cells, [column.width for column in columns])


def _cell(column: CreatureColumn, creature: Creature, role: Role) -> Flow:
    """A creature's figure in one column. One that is not known leaves room for a pencil."""
    figure = column.figure(creature)
    if not figure:
        return writing_box(height=1.3) if column.on_tile else figure_cell("__")
    if not column.on_tile:
        return figure_cell(figure, "bold")
    text = Text(figure, size=1.1, face="bold", ink="accent", align="center", leading=1.1)
    return tile(text, Tone(role), pad=(0, 0.01))


def hero_table(party: Sequence[Creature], buffed_party: Sequence[Creature], width: float) -> Flow:
    """A row for each hero: the name, the figures with any buffs, and boxes to write in.

    A column other than AC is left out if no hero has a figure for it. `party` is the same heroes
    without buffs, for the codes of their handouts, and `width` is in points.
    """

    def handout_code(buffed_hero: Creature) -> str:
        hero = party[buffed_party.index(buffed_hero)]
        return figures.hero_code(hero) if hero.attacks else ""

    columns = [
        column
        for column in (*CREATURE_COLUMNS, CreatureColumn("Handout", handout_code))
        if column.on_tile or any(column.figure(hero) for hero in buffed_party)
    ]
    figures_width = sum(column.width for column in columns)

    def table_row(name: Flow, cells: Flow, boxes: Flow) -> Flow:
        if width > _LEAST_WIDTH_FOR_ONE_LINE:
            return Row(
                [name, cells, boxes], [Ems(_HERO_NAME_WIDTH), Ems(figures_width), 1], gap=0.3
            )
        return Stack([Row([name, cells], [_HERO_NAME_WIDTH, figures_width]), boxes], gap=0.1)

    rows = [table_row(Art(0), head_row(columns), Art(0))]
    for number, hero in enumerate(buffed_party):
        cells = in_middle(figure_row(hero, "critical", columns))
        rows.append(striped(table_row(_hero_name(hero), cells, aftermath.hero_boxes()), number))
    return Stack(rows, gap=0.05)


def _hero_name(hero: Creature) -> Flow:
    """A hero's name, with their size in brackets unless it is Medium."""
    size = "" if hero.size == "Medium" else f" ({hero.size})"
    name = Text([(hero.name, "heading"), (size, "text")], leading=1.1, shrink=True, where=hero.name)
    return Box(name, pad=(0.2, 0))
