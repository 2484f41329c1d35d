"""The three ways to lay out one foe on the encounter sheet, and its boxes for hit points."""

from collections.abc import Sequence

from critprint.model.creature import Creature
from critprint.press.layout import Art, Ems, Flow, Row, Stack
from critprint.press.paragraph import Runs
from critprint.press.text import Text
from critprint.products.fight.aftermath import box_grid
from critprint.products.fight.attack_table import AttackTable
from critprint.products.fight.creature_columns import figure_row, head_row
from critprint.products.fight.parts import FLOOR, Shortest, run_together
from critprint.products.widgets import (
    at_top,
    evenly_across,
    icon,
    in_middle,
    medallion,
    pill,
    unbreakable,
    writing_box,
)

PROFILE_WIDTH = 20.5  # ems for a foe's name and figures
PROFILE_GAP = 0.8  # ems between the profile and the attacks

_PILL_LETTER = 0.5  # ems for each letter of a warning
_PILLS_ON_A_LINE = 26  # ems, at most, for warnings side by side
_LEAST_TRACK_WIDTH = 130  # pt, for one creature's hit points and conditions
_TRACK_ROWS = 6  # the most rows in a block of tracks, which is kept on one page


def roomy_row(table: AttackTable, foe: Creature, tracks: Flow) -> Flow:
    """A foe in a fight of few: its name, figures and defenses at the left, and its attacks beside.

    `tracks` are the boxes for its hit points and conditions, which go below the attacks.
    """
    left: list[Flow] = [_profile(foe, table.warnings(foe)), *run_together(table.defenses(foe))]
    return _wide_row(left, table.attacks_of(foe, with_defenses=False), tracks)


def crowded_row(table: AttackTable, foe: Creature, tracks: Flow) -> Flow:
    """A foe in a fight of many, which shares the heads at the top of the page.

    Its warnings stand beside its `tracks`, the boxes for hit points and conditions. Its defenses go
    on whichever side takes less height.
    """
    profile = Stack([_name(foe), figure_row(foe, "encounter")], gap=0.12)
    tracks = _with_warnings(foe, table.warnings(foe), tracks)
    left: list[Flow] = [profile, *run_together(table.defenses(foe))]
    defenses_left = _wide_row(left, table.attacks_of(foe, with_defenses=False), tracks)
    defenses_right = _wide_row([profile], table.attacks_of(foe), tracks)
    return Shortest([defenses_left, defenses_right])


def stacked_row(table: AttackTable, foe: Creature, tracks: Flow) -> Flow:
    """A foe on a narrow page, with its attacks below its name and figures.

    `tracks` are the boxes for its hit points and conditions, which stand beside the name.
    """
    top = beside_profile(_profile(foe, table.warnings(foe)), tracks)
    heads = table.heads() if foe.attacks else Art(0)
    return Stack([top, heads, table.attacks_of(foe), Art(0)], gap=0.2, grow=[1, 0, 0, 0])


def beside_profile(profile: Flow, rest: Flow) -> Flow:
    """A row whose left column, of fixed width, is for a foe's name and figures."""
    return Row([profile, rest], [Ems(PROFILE_WIDTH), 1], gap=PROFILE_GAP)


def track_blocks(foe: Creature, width: float) -> list[Flow]:
    """Grids of tracks, with one for each of a group of foes: boxes for hit points and conditions.

    The first grid stands beside the foe's name and figures, and any others take the whole `width`,
    which is in points.
    """
    tracks = [_track(foe, number) for number in range(1, foe.count + 1)]
    most_beside = max(1, int((width - PROFILE_WIDTH * FLOOR) / _LEAST_TRACK_WIDTH))
    beside = tracks[: most_beside * _TRACK_ROWS]
    blocks = [box_grid(beside, evenly_across(len(beside), most_beside), gap=0.5)]
    across = max(1, int(width / _LEAST_TRACK_WIDTH))
    to_a_block = across * _TRACK_ROWS
    for start in range(len(beside), len(tracks), to_a_block):
        blocks.append(box_grid(tracks[start : start + to_a_block], across, gap=0.5))
    return blocks


def _track(foe: Creature, number: int) -> Flow:
    """The boxes for one foe's hit points and conditions. In a group, they bear its number."""
    hp = f"hp {foe.defenses.hp or ''}".strip()
    titles = (f"#{number}  {hp}", "Conditions") if foe.count > 1 else (hp, "Bleed, conditions")
    return Row([writing_box(height=1.45, title=title) for title in titles], [3, 2], gap=0.1)


def _with_warnings(foe: Creature, warnings: Sequence[str], tracks: Flow) -> Flow:
    """A foe's warnings, such as 'No criticals', to the left of its boxes for hit points.

    They are side by side if they are short and the foe is not a group, and are otherwise stacked.
    """
    if not warnings:
        return tracks
    pills = [pill(warning) for warning in warnings]
    widths = [Ems(_PILL_LETTER * len(warning) + 2) for warning in warnings]
    fit_on_a_line = foe.count == 1 and sum(widths) <= _PILLS_ON_A_LINE
    if len(pills) > 1 and fit_on_a_line:
        return Row([*map(in_middle, pills), tracks], [*widths, 1])
    return Row([in_middle(Stack(pills, gap=0.15)), tracks], [max(Ems(15), *widths), 1])


def _wide_row(left: Sequence[Flow], attacks: Flow, tracks: Flow) -> Flow:
    """A foe's row in two columns: `left`, and its attacks above its boxes for hit points."""
    right = Stack([attacks, tracks], gap=0.15, grow=[0, 1])
    return beside_profile(at_top(Stack(left, gap=0.15)), right)


def _profile(foe: Creature, warnings: Sequence[str]) -> Flow:
    """A foe's name, its figures under their heads, and its warnings."""
    parts = [_name(foe), head_row(), figure_row(foe, "encounter"), *map(pill, warnings)]
    return at_top(Stack(parts, gap=0.12))


def _name(foe: Creature) -> Flow:
    """A foe's icon and name, above a line such as 'Advanced · Large animal · CR 5'."""
    defenses = foe.defenses
    name: Runs = [(foe.name, "heading"), (f" ×{foe.count}" if foe.count > 1 else "", "bold")]
    incorporeal = "incorporeal" if defenses.incorporeal else ""
    size_and_type = " ".join(filter(None, [foe.size, incorporeal, defenses.type]))
    templates = [template for template in foe.templates if template not in foe.name.lower()]
    challenge = unbreakable(f"CR {defenses.cr}") if defenses.cr else ""
    facts = [", ".join(templates).capitalize(), size_and_type, challenge]
    words = [
        Text(name, size=1.1, leading=1.1, shrink=True, where=foe.name),
        Text(" · ".join(filter(None, facts)), size=0.9, ink="muted", leading=1.1, where=foe.name),
    ]
    picture = medallion(icon(defenses.type or "", "melee"), size=2.2)
    return Row([picture, in_middle(Stack(words))], [Ems(2.2), 1], gap=0.4)
