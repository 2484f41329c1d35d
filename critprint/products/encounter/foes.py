"""Each foe's share of the sheet: its profile, its attacks and a box to write in."""

from collections.abc import Sequence

from critprint.model.creature import Creature
from critprint.press.layout import Art, Ems, Flow, Row, Stack
from critprint.press.paper import Size
from critprint.press.text import Text
from critprint.products.encounter.attacks import AttackTable
from critprint.products.encounter.defenses import SHIELD, foe_profile
from critprint.products.fight.parts import FLOOR
from critprint.products.widgets.shapes import at_top, writing_box

_PROFILE, _NAMES, _BOX = 20, 10, 6.5  # ems that a line needs for each, besides its figures
_GAP = 0.7  # ems
_BOX_TITLE = "Bleed, effects"


def line_width(table: AttackTable) -> float:
    """In ems, with all of a foe side by side."""
    return _PROFILE + _NAMES + _BOX + 2 * _GAP + table.figures_width


def foe_rows(foes: Sequence[Creature], table: AttackTable, room: Size) -> list[Flow]:
    """The head of the page, and then each foe."""
    if room.width >= 0.97 * line_width(table) * FLOOR:
        return _side_by_side(foes, table)
    return _stacked(foes, table, narrow=room.width < (_PROFILE + table.figures_width) * FLOOR)


def _side_by_side(foes: Sequence[Creature], table: AttackTable) -> list[Flow]:
    def line(profile: Flow, attacks: Flow, box: Flow) -> Flow:
        return Row([profile, attacks, box], [_PROFILE, _NAMES + table.figures_width, _BOX], _GAP)

    def level(head: Flow) -> Flow:
        """With the table's heads, which have a second line."""
        return Stack([head, Art(1.3)], grow=[1, 0])

    head = line(level(_shield_heads()), table.head(), level(_head(_BOX_TITLE)))
    rows = (line(at_top(foe_profile(it)), at_top(table.of(it)), writing_box()) for it in foes)
    return [head, *rows]


def _stacked(foes: Sequence[Creature], table: AttackTable, narrow: bool) -> list[Flow]:
    """Each foe's attacks go beneath it, under their own heads."""
    figures, box = Ems(table.figures_width), writing_box(1.5, _BOX_TITLE)
    widths = [Ems(_PROFILE + 2), 1] if narrow else [1, figures]

    def top(foe: Creature) -> Flow:
        profile, heads = at_top(foe_profile(foe)), [table.figure_heads()] if foe.attacks else []
        if narrow:
            below = (Row([Art(0), it], [1, figures]) for it in heads)
            return _first_grows(Row([profile, box], widths, _GAP), *below)
        return Row([profile, _first_grows(box, *heads)], widths, _GAP)

    head = Row([_shield_heads(), table.buffs_in_words()], widths, _GAP)
    return [head, *(_first_grows(top(it), table.of(it)) for it in foes)]


def _first_grows(first: Flow, *others: Flow) -> Flow:
    return Stack([first, *others], 0.2, grow=[1] + [0] * len(others))


def _shield_heads() -> Flow:
    wide = Ems(SHIELD + 0.2)
    return Row([Art(0), _head("AC"), _head("Touch")], [1, wide, wide])


def _head(text: str) -> Text:
    return Text(text, 1, "bold", "muted", "centre", shrink=True)
