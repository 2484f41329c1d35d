"""One weapon on a handout: its outcomes as tiles, then a row for each AC."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from critprint.model.attack import Attack
from critprint.model.words import bonuses_text, crit_text, damage_text, extras_text, percent
from critprint.press.layout import Art, Box, Ems, Flow, Metrics, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Rect, Size
from critprint.press.pen import Pen, Stroke
from critprint.press.text import Ends, Text, draw_label
from critprint.press.theme import Palette, Tone
from critprint.products.handouts.briefing import Briefing, Tile
from critprint.products.widgets.bands import NARROW, bands, rule, run_on
from critprint.products.widgets.parts import Note, striped
from critprint.rules.core import Situation
from critprint.rules.damage import LEAST
from critprint.rules.odds import Odds

FLOOR = 9.0  # pt

_ROW_HEIGHT = 1.14  # ems


class Weapon(NamedTuple):
    briefing: Briefing
    rows: list[tuple[Situation, Odds]]

    @property
    def best_chance(self) -> Fraction:
        return max(max(it.effect_on_target, it.effect_on_attacker) for _, it in self.rows)

    def section(self, room: Size, longest_bar: Fraction) -> Section:
        """Kept whole on a page where it can be; otherwise its top repeats on the next."""
        narrow = room.width < NARROW
        head, *lines = self._table(narrow, longest_bar)
        name, tiles, *remarks = self._top(narrow)
        top = Stack([name, tiles, *remarks, head], 0.3, grow=[1, 4, *[1] * len(remarks), 1])
        if (len(lines) * _ROW_HEIGHT + 16) * FLOOR * (1.3 if narrow else 1) > room.height:
            return Section(lines, head=top)
        return Section([Stack([top, Stack(lines)], grow=[1, 4])])

    def _top(self, narrow: bool) -> Iterator[Flow]:
        attack = self.rows[0][0].attack
        to_hit = f"{bonuses_text(attack)} to hit"
        facts = " · ".join(filter(None, [to_hit, damage_text(attack), crit_text(attack)]))
        name = Text(attack.name or "Attack", 1.35, "bold", leading=1.1, where=attack.name)
        yield Ends(name, Text(facts, 1.1, ink="muted", align="right"))
        tiles = [*map(_tile, self.briefing.tiles)]
        if lines := self.briefing.fumbles:
            text = Text("\n".join(lines), align="centre", leading=1.14)
            tiles.append(Box(text, Tone("fumble", 0.5), (0.2, 0.25)))
        yield Stack(bands(tiles, 3 if narrow else 5, gap=0.35).items, 0.35)
        if remarks := [*_remarks(attack), *self.briefing.remarks]:
            yield run_on(remarks)

    def _table(self, narrow: bool, longest_bar: Fraction) -> Iterator[Flow]:
        columns = self.briefing.columns
        heads = ["AC", *(column.head for column in columns)]
        widths = [
            Ems(2.2),
            *(max(9, len(head)) for head in heads[1:]),
            Ems(7.5 if narrow else 12.5 + 3 * max(0, 7 - len(columns))),
        ]
        titles = [
            Text(text, face="bold", ink="muted", align="centre", leading=1.05) for text in heads
        ]
        apart = [Box(title, pad=(0 if narrow else 0.3, 0)) for title in titles]
        yield Stack([Row([*apart, Art(1.2, _draw_bar_heads)], widths), Art(0, rule)], grow=[1, 0])
        for number, (situation, chances) in enumerate(self.rows):
            cells = [_cell(column.cell(situation, chances)) for column in columns]
            bars = Art(_ROW_HEIGHT, partial(_draw_bars, chances, longest_bar))
            ac = replace(_cell(str(situation.ac)), face="bold")
            yield striped(Row([ac, *cells, bars], widths), number)


def _cell(text: str) -> Text:
    return Text(text, align="centre", leading=_ROW_HEIGHT)


def _tile(tile: Tile) -> Flow:
    lines = [
        Text(tile.name, face="bold", align="centre", leading=1.1),
        Text(tile.figure, 1.7, "bold", align="centre", leading=1.05, shrink=True),
        Text(tile.then, align="centre", leading=1.1),
    ]
    return Box(Stack(lines, 0.05), tile.tone, (0.3, 0.25))


def _remarks(attack: Attack) -> Iterator[Note]:
    if attack.extra:
        yield Note("Every hit", f"plus {extras_text(attack)}, rolled once.")
    if attack.riders:
        yield Note("Also (not added)", f"{'; '.join(attack.riders)}.")
    if attack.damage is not None and attack.damage.minimum < LEAST:
        yield Note(f"Below {LEAST}", f"{LEAST} nonlethal.")


def _draw_bar_heads(pen: Pen, area: Rect, colours: Palette, metrics: Metrics) -> None:
    x, y = area.centre
    draw_label(pen, "On you", (x - 3, y), metrics.em, colours.muted, "right", "bold")
    draw_label(pen, "On foe", (x + 3, y), metrics.em, colours.muted, "left", "bold")


def _draw_bars(
    chances: Odds, longest: Fraction, pen: Pen, area: Rect, colours: Palette, metrics: Metrics
) -> None:
    """Back to back from the middle: the attacker's to the left and the target's to the right."""
    (x, y), height = area.centre, 0.72 * metrics.em
    scale = (area.width / 2 - 3.1 * metrics.em) / float(longest or 1)
    for chance, colour, way in (
        (chances.effect_on_attacker, pen.theme.colours["fumble"], -1),
        (chances.effect_on_target, pen.theme.colours["critical"], 1),
    ):
        length = float(chance) * scale
        bar = Rect(x + way * 0.6 - length * (way < 0), y - height / 2, length, height)
        if length and pen.theme.filled:
            pen.rect(bar, colour)
        elif length:
            pen.rect(bar, None, Stroke(colours.muted, 0.4))
        at = (x + way * (length + 3), y)
        draw_label(
            pen, percent(chance), at, metrics.em, colours.muted, "left" if way > 0 else "right"
        )
