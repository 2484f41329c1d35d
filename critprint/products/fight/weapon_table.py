"""A weapon's table on a handout: a row for each way to attack, and a column for each result."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from critprint.model.words import crit_text
from critprint.press.fonts import Fonts, Typeface
from critprint.press.layout import Art, Box, Ems, Flow, LaidOnce, Row, Stack
from critprint.press.paragraph import Runs
from critprint.press.text import Text
from critprint.press.theme import Ink
from critprint.products.fight import figures
from critprint.products.fight.briefing import Result
from critprint.products.fight.figures import DamageLine
from critprint.products.fight.parts import column_head, widest, wrapped_bonuses
from critprint.products.fight.weapons import ListedWeapon
from critprint.products.widgets import (
    icon,
    in_middle,
    medallion,
    role_of,
    striped,
    tile,
    unbreakable,
    writing_box,
)

_GAP = 0.25  # ems between columns


class _WeaponColumn(NamedTuple):
    """A column's head, its width, and how to find a line's figure for it."""

    head: Flow
    width: float  # in `Ems`, or else a share of the width that is left
    figure: Callable[[DamageLine], str]
    is_damage: bool = False  # a line's words run across these columns


class WeaponFigures(NamedTuple):
    """What one weapon's table says."""

    weapon: ListedWeapon
    results: tuple[Result, ...]
    lines: Sequence[DamageLine]


class _Title(NamedTuple):
    """What stands at the top left of a weapon's table."""

    prefix: str  # "and " or "or ", for any weapon but the first
    name: str
    detail: str  # such as "Threat 19–20/×2 · slashing · melee"
    pictured: str  # the damage type, or the kind of attack such as "ranged", that gives the icon


class WeaponTables:
    """Sets the weapons' tables of a party. Weapons that have the same columns share a `_Grid`."""

    def __init__(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._grid = cache(_Grid)

    def of_one_hero(
        self, weapons: Sequence[WeaponFigures], *, narrow: bool, blank_row: bool
    ) -> list[Flow]:
        """A table for each of a hero's weapons, with columns that line up.

        With `blank_row`, each table ends in a row for the player to fill in.
        """
        bonuses = [_to_hit(narrow, line) for weapon in weapons for line in weapon.lines]
        to_hit_width = Ems(widest(["touch AC", *bonuses], self._fonts) + 0.5)
        tables = []
        for weapon, results, lines in weapons:
            grid = self._grid(results, weapon.attack.touch, to_hit_width, narrow)
            tables.append(grid.table(weapon, lines, blank_row))
        return tables


def _columns(
    results: Sequence[Result], is_touch: bool, to_hit_width: float, narrow: bool
) -> list[_WeaponColumn]:
    """Every column to the right of the lines' labels, in order."""
    to_hit_head = column_head("To hit\ntouch AC" if is_touch else "To hit")
    return [
        _WeaponColumn(to_hit_head, to_hit_width, partial(_to_hit, narrow)),
        *(
            _damage_column(result_index, result, narrow)
            for result_index, result in enumerate(results)
        ),
    ]


def _to_hit(narrow: bool, line: DamageLine) -> str:
    """A line's attack bonuses, wrapped at five to a line, or at three on a narrow page."""
    return wrapped_bonuses(line.to_hit, across=3 if narrow else 5)


def _damage_column(result_index: int, result: Result, narrow: bool) -> _WeaponColumn:
    """The column of damage for a result such as Smash, headed by its name and what to do next."""
    face: Typeface = "bold" if narrow else "heading"
    name = Text(result.name, face=face, ink="accent", align="center", leading=1.1, shrink=True)
    then = Text(result.then, size=0.85, align="center", leading=1.1)
    head = tile(Stack([name, then]), result.tone, pad=(0.15, 0.12))
    letters = len(result.name)
    share = max(12, letters) if narrow else max(13, letters + 3)
    return _WeaponColumn(
        head, share, partial(DamageLine.cell, result_index=result_index), is_damage=True
    )


class _Grid:
    """The columns of a weapon's table, and the rows that are the same for any weapon in them."""

    def __init__(
        self, results: Sequence[Result], is_touch: bool, to_hit_width: float, narrow: bool
    ) -> None:
        self._narrow = narrow
        self._columns = _columns(results, is_touch, to_hit_width, narrow)
        self._label_width: float = 21 if narrow else 38  # a share, as the damage columns have
        self._widths = [self._label_width, *(column.width for column in self._columns)]

        self._title_flow = cache(_title_flow)
        self._heads = [LaidOnce(column.head) for column in self._columns]
        each_point = DamageLine(figures.EACH_POINT_LABEL, "", figures.bonus_cells(results))
        self._each_point_row = LaidOnce(self._figure_row(each_point, face="text", ink="muted"))
        self._blank_row = LaidOnce(self._row_of_boxes())

    def table(self, weapon: ListedWeapon, lines: Sequence[DamageLine], blank_row: bool) -> Flow:
        """A weapon's title and heads, above a row for each line and one for what +1 damage adds.

        With `blank_row`, it ends in a row for the player to fill in.
        """
        rows = [self._figure_row(line) for line in lines]
        if weapon.attack.damage:
            rows.append(self._each_point_row)
        if blank_row:
            rows.append(self._blank_row)
        stripes = [striped(row, number) for number, row in enumerate(rows)]
        body = Stack(stripes, grow=[1] * len(rows))

        title = self._title_flow(_title(weapon))
        if self._narrow:  # the title needs a line of its own
            head_row = Row([Art(0), *self._heads], self._widths, gap=_GAP)
            return Stack([title, head_row, body], gap=0.15, grow=[0, 0, 1])
        head_row = Row([title, *self._heads], self._widths, gap=_GAP)
        return Stack([head_row, body], gap=0.15, grow=[0, 1])

    def _row_of_boxes(self) -> Flow:
        """The blank row, in which a player writes the figures with today's buffs."""
        label = _label(DamageLine("Today’s buffs", "", ()))
        boxes = [writing_box(1.5)] * len(self._columns)
        return Box(Row([label, *boxes], self._widths, gap=_GAP), pad=(0, 0.08), align="fill")

    def _figure_row(self, line: DamageLine, face: Typeface = "bold", ink: Ink = "ink") -> Flow:
        """One line's label and figures. Its words stand below its damage, or in place of it."""

        def cell(column: _WeaponColumn) -> Flow:
            figure = column.figure(line)
            return Text(figure, face=face, ink=ink, align="center", leading=1.1, where=line.label)

        parts = [_label(line, ink)]
        widths = [self._label_width]
        for is_damage, group in groupby(self._columns, key=lambda column: column.is_damage):
            neighbors = list(group)
            cells = [cell(column) for column in neighbors]
            cell_widths = [column.width for column in neighbors]
            if is_damage:
                parts.append(_damage_and_words(line, Row(cells, cell_widths, gap=_GAP)))
                widths.append(sum(cell_widths))
            else:
                parts += cells
                widths += cell_widths
        return Row(parts, widths, gap=_GAP)


def _damage_and_words(line: DamageLine, damage: Flow) -> Flow:
    """A line's cells of damage above its sentence, leaving out either that it lacks."""
    parts = [damage] if line.cells else []
    if line.words:
        parts.append(Text(line.words, align="center", leading=1.1, where=line.label))
    return Stack(parts)


def _title(weapon: ListedWeapon) -> _Title:
    """The words and the icon that head a weapon's table.

    The icon is that of a melee weapon's damage type, and otherwise that of ranged, natural or
    magic.
    """
    attack = weapon.attack
    facts = [unbreakable(f"Threat {crit_text(attack)}"), "/".join(attack.types), attack.kind]
    facts += [figures.what_it_deals(attack), *map(unbreakable, weapon.qualifiers)]
    detail = "\N{NO-BREAK SPACE}· ".join(dict.fromkeys(filter(None, facts)))
    pictured = attack.types[0] if attack.types and attack.kind == "melee" else attack.kind
    return _Title(weapon.prefix, attack.name, detail, pictured)


def _title_flow(title: _Title) -> Flow:
    """A weapon's picture, beside its name above its detail."""
    runs: Runs = [(title.prefix, "text"), (title.name or "Attack", "bold")]
    name = Text(runs, size=1.15, leading=1.1, where=title.name)
    detail = Text(title.detail, size=0.85, ink="muted", leading=1.1, where=title.name)
    picture = medallion(icon(title.pictured), role_of(title.pictured, "critical"), size=2.3)
    return LaidOnce(Row([picture, in_middle(Stack([name, detail]))], [Ems(2.3), 1], gap=0.4))


def _label(line: DamageLine, ink: Ink = "ink") -> Flow:
    """A row's label.

    That of a routine, a named sum of stances, is bold and is followed by those.
    """
    runs: Runs = [(line.label, "bold"), (f"  {line.detail}", "text")]
    text = Text(runs if line.detail else line.label, ink=ink, leading=1.1, where=line.label)
    return Box(text, pad=(0.35, 0.08))
