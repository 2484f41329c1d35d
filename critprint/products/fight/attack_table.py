"""The encounter sheet's table of the foes' attacks."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import dropwhile
from typing import NamedTuple

from msgspec.structs import replace

from critprint.model.attack import Attack, Stance
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.words import capitalized, crit_text, labelled, listed, signed
from critprint.press.fonts import Fonts
from critprint.press.layout import Art, Box, Ems, Flow, Row, Stack
from critprint.press.paragraph import Runs
from critprint.press.text import Text
from critprint.press.theme import Tone
from critprint.products.fight import figures, protections, weapons
from critprint.products.fight.briefing import ANY_ATTACK, Briefing, GmColumn
from critprint.products.fight.figures import DamageLine
from critprint.products.fight.parts import (
    column_head,
    figure_cell,
    paragraph,
    run_together,
    widest,
    wrapped_bonuses,
)
from critprint.products.fight.stance_notes import stance_notes
from critprint.products.widgets import STRIPE, Note, tile, unbreakable

_BETWEEN_CHOICES = 0.1  # ems more above a row that starts another full attack
_MOST_STANCE_ROWS = 2  # a foe whose stances would take more rows has them in words


class _AttackRow(NamedTuple):
    """What one row is about: a weapon, or a stance or an extra that is listed below one."""

    line: DamageLine
    weapon: weapons.ListedWeapon | None = None  # only in the weapon's own row


class _AttackColumn(NamedTuple):
    """A column's head, and how to find a row's figure for it. Its width is measured from both."""

    head: str
    figure: Callable[[_AttackRow], str]
    head_wraps: bool = True  # the head may take a line for each word
    tone: Tone | None = None  # of the tile that the head stands on, if any
    each_point: str = ""  # what each +1 damage adds to the figure
    key: str = ""  # what the GM does with the figure
    width: float = 0

    def measured(self, rows: Sequence[_AttackRow], fonts: Fonts) -> "_AttackColumn":
        """This column, made wide enough for its head and for its figure in every row."""
        head = self.head.replace(" ", "\n") if self.head_wraps else self.head
        texts = [head, self.each_point, *(self.figure(row) for row in rows)]
        return self._replace(width=Ems(widest(texts, fonts) + 0.9))

    def head_cell(self) -> Flow:
        """The column's head: on a colored tile if it has a tone, and otherwise as plain words."""
        if self.tone is None:
            return column_head(self.head)
        on_tile = tile(figure_cell(self.head, "bold", "accent"), self.tone, pad=(0, 0.1))
        return Box(on_tile, pad=(0.1, 0), align="fill")


def _columns(briefing: Briefing, attacks: Sequence[Attack]) -> list[_AttackColumn]:
    """Every column to the right of the attacks' names, in order."""
    results = zip(briefing.results(ANY_ATTACK), _each_point_adds(briefing, attacks), strict=True)
    damage_columns = [
        _AttackColumn(
            result.name, partial(_damage, result_index), tone=result.tone, each_point=added
        )
        for result_index, (result, added) in enumerate(results)
    ]
    system_columns = [
        _AttackColumn(column.head, partial(_system_figure, column), key=column.key)
        for column in briefing.gm_columns
    ]
    return [
        _AttackColumn("To hit", _to_hit, head_wraps=False),
        _AttackColumn("Threat", _threat),
        *damage_columns,
        *system_columns,
    ]


def _to_hit(row: _AttackRow) -> str:
    """A row's attack bonuses, four to a line. A touch attack's own row adds the word 'touch'."""
    bonuses = wrapped_bonuses(row.line.to_hit, across=4)
    return f"{bonuses} touch" if row.weapon and row.weapon.attack.touch else bonuses


def _threat(row: _AttackRow) -> str:
    """A weapon's threat range and multiplier, such as '19–20/×2'. A row below a weapon has none."""
    return crit_text(row.weapon.attack) if row.weapon else ""


def _damage(result_index: int, row: _AttackRow) -> str:
    """A row's damage for one of the system's results, such as a hit or a Smash."""
    return row.line.cell(result_index)


def _system_figure(column: GmColumn, row: _AttackRow) -> str:
    """A weapon's figure in a column that only one system has. A row below a weapon has none."""
    return column.figure(row.weapon.attack) if row.weapon else ""


def _each_point_adds(briefing: Briefing, attacks: Sequence[Attack]) -> list[str]:
    """What +1 damage adds to each of the system's results, such as a hit or a Smash.

    That is '+2', or '+2/+3' where these attacks' multipliers differ.
    """
    by_multiplier = {attack.multiplier: attack for attack in attacks}
    added = [
        figures.bonus_cells(briefing.results(by_multiplier[multiplier]))
        for multiplier in sorted(by_multiplier)
    ]
    return ["/".join(dict.fromkeys(column)) for column in zip(*added, strict=True)]


class AttackTable:
    """The attacks of a fight's foes, in one set of columns that serves them all."""

    def __init__(
        self, foes: Sequence[Creature], briefing: Briefing, core: CoreRules, fonts: Fonts
    ) -> None:
        self._briefing = briefing
        self._core = core
        self._attacks = [attack for foe in foes for attack in foe.attacks] or [ANY_ATTACK]
        rows = [row for foe in foes for row in self._rows(foe)]
        self._columns = [
            column.measured(rows, fonts) for column in _columns(briefing, self._attacks)
        ]

    @property
    def figures_width(self) -> float:
        """The width in ems of every column but the attacks' names."""
        return sum(column.width for column in self._columns)

    def heads(self, *, with_key: bool = False) -> Flow:
        """The row of column heads.

        `with_key` adds a note at its left for each head that needs one.
        """
        explained = [column for column in self._columns if with_key and column.key]
        keys = [paragraph(Note(column.head, column.key)) for column in explained]
        corner = Box(Stack(keys), pad=(0.2, 0)) if keys else Art(0)
        return _table_row(corner, self._columns, _AttackColumn.head_cell)

    def each_point_row(self) -> Flow:
        """What each +1 damage adds, as a row whose label runs up to the first column of damage."""
        label = Text(self._each_point_label(), size=0.9, ink="muted", leading=1.1)
        columns = list(dropwhile(lambda column: not column.each_point, self._columns))
        return _table_row(
            Box(label, pad=(0.2, 0)),
            columns,
            lambda column: figure_cell(column.each_point, ink="muted"),
        )

    def each_point_in_words(self) -> Flow:
        """What each +1 damage adds, as a sentence for a page that has no heads at its top."""
        added = [
            unbreakable(f"{column.each_point} to {column.head}")
            for column in self._columns
            if column.each_point
        ]
        sentence = f"{self._each_point_label()} {listed(added)}."
        return Text(sentence, size=0.9, ink="muted", leading=1.1)

    def warnings(self, foe: Creature) -> list[str]:
        """Short warnings of a foe's defenses, such as 'No criticals' or 'Fortification 25%'."""
        return list(protections.warnings(foe, self._core))

    def defenses(self, foe: Creature) -> list[Note]:
        """A note for each of a foe's DR, immunities, resistances and the like."""
        return list(protections.defense_notes(foe.defenses, self._core))

    def attacks_of(self, foe: Creature, *, with_defenses: bool = True) -> Flow:
        """A foe's rows of the table, with its notes below them."""
        flows: list[Flow] = []
        for row in self._rows(foe):
            if row.weapon and row.weapon.joiner == "or":
                flows.append(Art(_BETWEEN_CHOICES))
            flows.append(self._printed_row(row))
            if row.line.words:
                flows.append(Text(row.line.words, align="right", leading=1.1, where=foe.name))
        if not (foe.attacks or foe.skipped):
            flows.append(Text("It has no attack that can score a critical.", ink="muted"))
        flows += run_together(
            self.defenses(foe) if with_defenses else [],
            self._offense_notes(foe),
            figures.critical_notes(foe, self._briefing, self._core),
        )
        return Stack(flows, gap=0.08)

    def _each_point_label(self) -> str:
        """'Each +1 damage adds', and then '(with a ×2/×3 weapon)' where multipliers matter."""
        label = figures.EACH_POINT_LABEL
        if not any("/" in column.each_point for column in self._columns):
            return label
        multipliers = sorted({attack.multiplier for attack in self._attacks})
        weapon = "/".join(f"×{multiplier}" for multiplier in multipliers)
        return f"{label} (with a {weapon} weapon)"

    def _offense_notes(self, foe: Creature) -> list[Note]:
        """Notes on what a foe's rows do not show: stances, remarks and attacks left out."""
        stances = self._core.stances
        has_stance_rows = _has_stance_rows(foe)

        def stances_without_rows(attack: Attack) -> Sequence[Stance]:
            return figures.to_hit_stances(attack, stances) if has_stance_rows else attack.stances

        return [
            *stance_notes(foe, stances_without_rows, stances),
            *figures.weapon_notes(foe, self._weapon_notes),
            *figures.left_out_notes(foe),
        ]

    def _weapon_notes(self, attack: Attack) -> Iterator[Note]:
        """Notes on a weapon's dice that apply only at times, its bonus to confirm and misfire."""
        for extra in attack.extra:
            if extra.conditional:
                yield Note(capitalized(extra.label), f"Add {extra.dice} when it applies.")
        if attack.confirm_bonus and self._briefing.confirms:
            yield Note("To confirm a threat", f"Add {signed(attack.confirm_bonus)}.")
        yield from figures.misfire_notes(attack)

    def _rows(self, foe: Creature) -> Iterator[_AttackRow]:
        """A row for each of a foe's weapons, followed by any rows that belong below it.

        Those are for its stances, unless they are told in words, and for the added dice that a
        critical changes, such as a drain or a burst.
        """
        has_stance_rows = _has_stance_rows(foe)
        for weapon in weapons.in_order(foe):
            attack = weapon.attack
            results = self._briefing.results(attack)
            shown = attack if has_stance_rows else replace(attack, stances=())
            own_line, *more_lines = figures.damage_lines(shown, results, self._core.stances)
            multiplied = tuple(extra for extra in attack.extra if extra.multiplier > 1)
            more_lines += figures.extra_lines(replace(attack, extra=multiplied), results)
            yield _AttackRow(own_line, weapon)
            for line in more_lines:
                yield _AttackRow(line)

    def _printed_row(self, row: _AttackRow) -> Flow:
        """Lays out a row: bold on a stripe for a weapon, or plain and indented below one."""
        if row.weapon is None:
            label = Box(Text(row.line.label, leading=1.1, where=row.line.label), pad=(0.9, 0))
            return _table_row(label, self._columns, lambda column: figure_cell(column.figure(row)))
        name = Text(_attack_name(row.weapon), leading=1.1, where=row.weapon.attack.name)
        cells = _table_row(
            Box(name, pad=(0.2, 0)),
            self._columns,
            lambda column: figure_cell(column.figure(row), "bold"),
        )
        return Box(cells, STRIPE, pad=(0, 0.03), radius=0.15, bare="none")


def _table_row(
    label: Flow, columns: Sequence[_AttackColumn], cell_in: Callable[[_AttackColumn], Flow]
) -> Flow:
    """A label in the width that the columns leave, and then one cell in each column."""
    cells = [cell_in(column) for column in columns]
    return Row([label, *cells], [1, *(column.width for column in columns)])


def _has_stance_rows(foe: Creature) -> bool:
    """Whether a foe's stances that change damage get rows of their own, and are not told in words.

    They do if they take few rows, or if the foe has a routine, which is a named sum of stances.
    """
    changes = [attack.net_change(stance) for attack in foe.attacks for stance in attack.stances]
    needing_rows = [change for change in changes if change.changes_damage]
    return len(needing_rows) <= _MOST_STANCE_ROWS or any(attack.routines for attack in foe.attacks)


def _attack_name(weapon: weapons.ListedWeapon) -> Runs:
    """A weapon as a stat block names it, with what every hit adds: 'bite plus 1d6 fire'."""
    attack = weapon.attack
    deals = " ".join([figures.what_it_deals(attack), *attack.other_damage]).strip()
    remarks = ", ".join(filter(None, [*map(unbreakable, weapon.qualifiers), deals]))
    added = [
        labelled(extra.dice, extra.label)
        for extra in attack.extra
        if extra.multiplier == 1 and not (extra.stance or extra.conditional)
    ]
    added += attack.unmultiplied_riders
    plus = f" plus {listed(added)}" if added else ""
    return [
        ("OR  ", "heading") if weapon.joiner == "or" else (weapon.prefix, "text"),
        (attack.name or "attack", "bold"),
        (f" ({remarks}){plus}" if remarks else plus, "text"),
    ]
