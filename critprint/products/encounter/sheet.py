"""The foes, the party and the rules. Every page has the last two, so that it can be used alone."""

from collections.abc import Sequence
from functools import partial

from critprint.errors import refuse
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.press.layout import Art, Block, Ems, Flow, Metrics, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.press.text import Text
from critprint.products.encounter.attacks import AttackTable
from critprint.products.encounter.defenses import SHIELD, defense_notes, foe_profile, hero_profile
from critprint.products.fight.briefing import HowToPlay
from critprint.products.fight.parts import FLOOR, margins_of, paragraphs, rolls_grid, tracker
from critprint.products.larger_paper import fit_or_suggest_paper
from critprint.products.page import Page, lay_out
from critprint.products.proof import proof_party
from critprint.products.system_pages import pages_of
from critprint.products.widgets.bands import NARROW, WIDE, across, bands
from critprint.products.widgets.parts import Note
from critprint.products.widgets.shapes import at_top, divider, writing_box
from critprint.rules.system import Ruleset

_PROFILE, _NAMES, _BOX = 20, 10, 6.5  # ems that a line needs for each, besides its figures
_FEW = 3  # foes
_GAP = 0.7  # ems
_LARGEST = 11.5  # pt


def print_encounter(
    title: str,
    foes: Sequence[Creature],
    party: Sequence[Creature],
    ruleset: Ruleset,
    core: CoreRules,
    size: Size,
    style: Style,
) -> tuple[bytes, int]:
    """The PDF, and how many pages it has."""
    refuse(proof_party([*foes, *party], style.fonts))
    briefing = pages_of(ruleset).briefing(ruleset.rules)
    table = AttackTable(foes, briefing, style.fonts)
    defenses = [*defense_notes([*foes, *party], briefing, core)]
    line = _PROFILE + _NAMES + _BOX + 2 * _GAP + table.figures_width

    def sections(room: Size) -> list[Section]:
        arrange = _side_by_side if room.width >= 0.97 * line * FLOOR else _stacked
        head, *rows = arrange(foes, table)
        # Spare room goes to the foes' own boxes, unless they are too few to take it.
        few = len(foes) <= _FEW
        below = [
            tracker() if few else Art(0),
            *_party(party, room),
            _rules(briefing.for_gm, defenses, room),
        ]
        foot = Stack(below, 0.3, grow=[1] + [0] * (len(below) - 1))
        return [Section(rows, head=head, foot=foot, gap=0.8, grow=0.1 if few else 20, divided=True)]

    page = Page(title, "encounter", sections, FLOOR, min(_LARGEST, 0.92 * size.width / line))
    margins = margins_of(ruleset, "Encounter")
    sides = fit_or_suggest_paper(size, partial(lay_out, page, margins, fonts=style.fonts))
    pdf = Pdf(f"{title}: {ruleset.title} encounter", size, style)
    for number, side in enumerate(sides, start=1):
        count = f"{number} of {len(sides)}" if len(sides) > 1 else ""
        side.with_margins(corner=margins_of(ruleset, "Encounter", count).corner).print(pdf)
    return pdf.finish(), pdf.pages


def _side_by_side(foes: Sequence[Creature], table: AttackTable) -> list[Flow]:
    def line(profile: Flow, attacks: Flow, box: Flow) -> Flow:
        return Row([profile, attacks, box], [_PROFILE, _NAMES + table.figures_width, _BOX], _GAP)

    def level(head: Flow) -> Flow:
        """With the table's heads, which have a second line."""
        return Stack([head, Art(1.3)], grow=[1, 0])

    head = line(level(_shield_heads()), table.head(), level(_head("Bleed, effects")))
    rows = (line(at_top(foe_profile(it)), at_top(table.of(it)), writing_box()) for it in foes)
    return [head, *rows]


def _stacked(foes: Sequence[Creature], table: AttackTable) -> list[Flow]:
    """For a narrow page: each foe's attacks go beneath it."""

    def top(profile: Flow, box: Flow) -> Flow:
        return Row([profile, box], [Ems(_PROFILE + 4), 1], _GAP)

    head = Stack([top(_shield_heads(), _head("Bleed, effects")), table.head()], 0.2)
    rows = ([top(at_top(foe_profile(it)), writing_box()), table.of(it)] for it in foes)
    return [head, *(Stack(it, 0.3, grow=[1, 0]) for it in rows)]


def _shield_heads() -> Flow:
    wide = Ems(SHIELD + 0.2)
    return Row([Art(0), _head("AC"), _head("Touch")], [1, wide, wide])


def _head(text: str) -> Text:
    return Text(text, 1, "bold", "muted", "centre", shrink=True)


def _party(party: Sequence[Creature], room: Size) -> list[Flow]:
    if not party:
        return []
    heroes = bands([*map(hero_profile, party)], across(room, 112, most=6), gap=0.4)
    return [*heroes.items, divider()]


def _rules(how: HowToPlay, defenses: Sequence[Note], room: Size) -> Flow:
    parts = [rolls_grid(how, room.width < NARROW, "bold")]
    parts += (paragraphs([it]) for it in (*how.notes, *defenses))
    return (Stack if room.width < WIDE else _TwoColumns)(parts, 0.2)


class _TwoColumns(Stack, frozen=True):
    """Its children run down one column and then another, cut where that takes least height."""

    def lay(self, width: float, metrics: Metrics) -> Block:
        def cut(at: int) -> Block:
            halves = (self.children[:at], self.children[at:])
            columns = [at_top(Stack(it, self.gap)) for it in halves]
            return Row(columns, [1.1, 1], gap=1.2).lay(width, metrics)

        return min(map(cut, range(1, len(self.children))), key=lambda it: it.height)
