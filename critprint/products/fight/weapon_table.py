"""A weapon's table on a handout: a row for each way to attack, and a column for each result."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from critprint.model.attack import Attack
from critprint.model.words import crit_text
from critprint.press.fonts import Fonts, Typeface
from critprint.press.layout import Art, Box, Ems, Flow, Row, Stack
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


class WeaponTables(NamedTuple):
    """How the tables of one handout are set, so that their columns line up."""

    all_lines: Sequence[DamageLine]  # of every weapon
    fonts: Fonts
    narrow: bool
    blank_row: bool  # whether a table ends in a row for the player to fill in

    def table(
        self, weapon: ListedWeapon, lines: Sequence[DamageLine], results: Sequence[Result]
    ) -> Flow:
        """A weapon's title and heads, above a row for each of its lines."""
        columns = self._columns(weapon.attack, results)
        rows = [self._figure_row(line, columns) for line in lines]
        if weapon.attack.damage:
            each_point = DamageLine(figures.EACH_POINT, "", figures.bonus_cells(results))
            rows.append(self._figure_row(each_point, columns, face="text", ink="muted"))
        widths = [self._label_width, *(column.width for column in columns)]
        if self.blank_row:
            label = _label(DamageLine("Today’s buffs", "", ()))
            boxes = [writing_box(1.5) for _ in columns]
            rows.append(Box(Row([label, *boxes], widths, gap=_GAP), pad=(0, 0.08), align="fill"))
        stripes = [striped(row, number) for number, row in enumerate(rows)]
        body = Stack(stripes, grow=[1] * len(rows))

        heads = [column.head for column in columns]
        if self.narrow:  # the title needs a line of its own
            head_row = Row([Art(0), *heads], widths, gap=_GAP)
            return Stack([_title(weapon), head_row, body], gap=0.15, grow=[0, 0, 1])
        head_row = Row([_title(weapon), *heads], widths, gap=_GAP)
        return Stack([head_row, body], gap=0.15, grow=[0, 1])

    def _columns(self, attack: Attack, results: Sequence[Result]) -> list[_WeaponColumn]:
        """Every column to the right of the lines' labels, in order."""
        to_hit_head = column_head("To hit\ntouch AC" if attack.touch else "To hit")
        bonuses = [self._to_hit(line) for line in self.all_lines]
        to_hit_width = Ems(widest(["touch AC", *bonuses], self.fonts) + 0.5)
        return [
            _WeaponColumn(to_hit_head, to_hit_width, self._to_hit),
            *(self._damage_column(place, result) for place, result in enumerate(results)),
        ]

    def _to_hit(self, line: DamageLine) -> str:
        return wrapped_bonuses(line.to_hit, across=3 if self.narrow else 5)

    def _damage_column(self, place: int, result: Result) -> _WeaponColumn:
        face: Typeface = "bold" if self.narrow else "heading"
        name = Text(result.name, face=face, ink="accent", align="center", leading=1.1, shrink=True)
        then = Text(result.then, size=0.85, align="center", leading=1.1)
        head = tile(Stack([name, then]), result.tone, pad=(0.15, 0.12))
        letters = len(result.name)
        share = max(12, letters) if self.narrow else max(13, letters + 3)
        return _WeaponColumn(head, share, partial(DamageLine.cell, place=place), is_damage=True)

    @property
    def _label_width(self) -> float:
        return 21 if self.narrow else 38

    def _figure_row(
        self,
        line: DamageLine,
        columns: Sequence[_WeaponColumn],
        face: Typeface = "bold",
        ink: Ink = "ink",
    ) -> Flow:
        """One line's label and figures. Its words stand below its damage, or in place of it."""

        def cell(column: _WeaponColumn) -> Flow:
            figure = column.figure(line)
            return Text(figure, face=face, ink=ink, align="center", leading=1.1, where=line.label)

        parts = [_label(line, ink)]
        widths = [self._label_width]
        for is_damage, group in groupby(columns, key=lambda column: column.is_damage):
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
    parts = [damage] if line.cells else []
    if line.words:
        parts.append(Text(line.words, align="center", leading=1.1, where=line.label))
    return Stack(parts)


def _title(weapon: ListedWeapon) -> Flow:
    """A weapon's picture and name, above a line such as 'Threat 19–20/×2 · slashing · melee'."""
    attack = weapon.attack
    facts = [unbreakable(f"Threat {crit_text(attack)}"), "/".join(attack.types), attack.kind]
    facts += [figures.what_it_deals(attack), *map(unbreakable, weapon.marks)]
    runs: Runs = [(weapon.prefix, "text"), (attack.name or "Attack", "bold")]
    name = Text(runs, size=1.15, leading=1.1, where=attack.name)
    detail = "\N{NO-BREAK SPACE}· ".join(dict.fromkeys(filter(None, facts)))
    words = Stack([name, Text(detail, size=0.85, ink="muted", leading=1.1, where=attack.name)])
    kind = attack.types[0] if attack.types and attack.kind == "melee" else attack.kind
    picture = medallion(icon(kind), role_of(kind, "critical"), size=2.3)
    return Row([picture, in_middle(words)], [Ems(2.3), 1], gap=0.4)


def _label(line: DamageLine, ink: Ink = "ink") -> Flow:
    runs: Runs = [(line.label, "bold"), (f"  {line.detail}", "text")]
    text = Text(runs if line.detail else line.label, ink=ink, leading=1.1, where=line.label)
    return Box(text, pad=(0.35, 0.08))
