"""The foes, the party and the rules. Where they fit, every page has the last two."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import ceil

from critprint.errors import CritprintError, refuse
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.press.layout import Art, Block, Flow, Metrics, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import INCH, Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.products.encounter.attacks import AttackTable
from critprint.products.encounter.defenses import defense_notes, hero_profile
from critprint.products.encounter.foes import foe_rows, line_width
from critprint.products.fight.briefing import HowToPlay
from critprint.products.fight.parts import FLOOR, margins_of, paragraphs, rolls_grid, tracker
from critprint.products.larger_paper import fit_or_suggest_paper
from critprint.products.page import Page, Side, lay_out
from critprint.products.proof import proof_party
from critprint.products.system_pages import pages_of
from critprint.products.widgets.bands import NARROW, WIDE, across, bands
from critprint.products.widgets.parts import Note
from critprint.products.widgets.shapes import at_top, divider
from critprint.rules.system import Ruleset

_FEW = 3  # foes
_SMALL = 7 * 10 * INCH**2  # paper of less area has no room to repeat the party and the rules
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
    margins = margins_of(ruleset, "Encounter")
    few = len(foes) <= _FEW  # too few to take the spare room in their own boxes
    spare = tracker() if few else Art(0)

    def shared(room: Size) -> list[Flow]:
        return [*_party(party, room), _rules(briefing.for_gm, defenses, room)]

    def of_foes(room: Size, below: Sequence[Flow] = ()) -> list[Section]:
        head, *rows = foe_rows(foes, table, room)
        foot = Stack([spare, *below], 0.3, grow=[1] + [0] * len(below))
        return [Section(rows, head=head, foot=foot, gap=0.8, grow=0.1 if few else 20, divided=True)]

    def of_party(room: Size) -> list[Section]:
        return [Section(shared(room), gap=0.5, grow=0, foot=tracker())]

    def laid_out(size: Size) -> list[Side]:
        def sides(sections: Callable[[Size], list[Section]], largest: float) -> list[Side]:
            page = Page(title, "encounter", sections, FLOOR, min(_LARGEST, largest))
            return lay_out(page, margins, size, style.fonts)

        largest = 0.92 * size.width / line_width(table)
        with suppress(CritprintError):
            together = sides(lambda room: of_foes(room, shared(room)), largest)
            if len(together) == 1 or size.width * size.height > _SMALL:
                return together
        return sides(of_foes, largest) + sides(of_party, _LARGEST)

    sides = fit_or_suggest_paper(size, laid_out)
    pdf = Pdf(f"{title}: {ruleset.title} encounter", size, style)
    for number, side in enumerate(sides, start=1):
        count = f"{number} of {len(sides)}" if len(sides) > 1 else ""
        side.with_margins(corner=margins_of(ruleset, "Encounter", count).corner).print(pdf)
    return pdf.finish(), pdf.pages


def _party(party: Sequence[Creature], room: Size) -> list[Flow]:
    if not party:
        return []
    columns = ceil(len(party) / ceil(len(party) / across(room, 112, most=6)))
    blanks = [Art(0)] * (-len(party) % columns)  # so that the rows line up
    heroes = bands([*map(hero_profile, party), *blanks], columns, gap=0.7)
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
