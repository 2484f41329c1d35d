"""The GM's sheet for one fight: the foes, the party and the rules."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from critprint.errors import CritprintError, refuse
from critprint.model.conditions import Conditions
from critprint.model.creature import Creature
from critprint.model.stances import Asked
from critprint.press.fonts import Fonts
from critprint.press.layout import Art, Flow, Stack
from critprint.press.pagination import Section
from critprint.press.paper import INCH, Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.products import core_notes
from critprint.products.fight import aftermath, creature_columns, figures, foe_rows, protections
from critprint.products.fight.attack_table import AttackTable
from critprint.products.fight.briefing import Briefing
from critprint.products.fight.common_conditions import CommonConditions
from critprint.products.fight.parts import (
    FLOOR,
    BalancedColumns,
    paragraph,
    rolls_grid,
    run_together,
)
from critprint.products.fight.stance_notes import stance_defense_notes
from critprint.products.page import Margins, Page, Side, fit_or_suggest_paper, lay_out
from critprint.products.preflight import proof_party
from critprint.products.system_pages import pages_of
from critprint.products.widgets import NARROW, WIDE, Note
from critprint.rules.system import AnyRuleset

_LARGEST_TYPE = 11.5  # pt
_LARGEST_ALONE = 15  # pt, for the party and the rules on a page of their own; small paper has less
_SHARE_INSIDE_FRAME = 0.92  # of the paper's width, at most
_SMALL_PAPER = 7 * 10 * INCH**2  # paper of less area has no room to repeat the party and the rules

_NAMES_WIDTH = 12  # ems that the attacks' names need at least
_FEW_FOES = 4  # with no more foes than this, each has its own heads above its figures
_VERY_FEW_FOES = 2  # with no more foes than this, the general rules may fit too
_USUAL_PARTY = 4  # how many heroes get a turn, when the party is not given
_MOST_TURNS = 20


def print_encounter_sheet(
    title: str,
    foes: Sequence[Creature],
    party: Sequence[Creature],
    ruleset: AnyRuleset,
    conditions: Conditions,
    size: Size,
    style: Style,
    *,
    buffs: Sequence[Asked] = (),
) -> tuple[bytes, int]:
    """The GM's sheet for one fight as a PDF, and how many pages it has.

    The buffs apply to the party alone. A name that cannot be printed is refused, as is a sheet that
    cannot fit the paper.
    """
    refuse(proof_party([*foes, *party], style.fonts))
    sheet = _Sheet(title, foes, party, buffs, ruleset, style.fonts)
    sides = fit_or_suggest_paper(size, sheet.sides)
    pdf = Pdf(f"{title}: {ruleset.title} encounter", size, style)
    common_conditions = CommonConditions(conditions.in_system(ruleset.name))
    for number, side in enumerate(sides, start=1):
        count = f" · {number} of {len(sides)}" if len(sides) > 1 else ""
        numbered = side.with_margins(corner=side.margins.corner + count)
        common_conditions.below(numbered).print(pdf)
    return pdf.finish(), pdf.pages


@dataclass(frozen=True)
class _Sheet:
    """One fight, and the choice of what goes on which page of its sheet."""

    title: str
    foes: Sequence[Creature]
    party: Sequence[Creature]  # with no buffs
    buffs: Sequence[Asked]
    ruleset: AnyRuleset
    fonts: Fonts

    def sides(self, size: Size) -> list[Side]:
        """The sheet's pages, in the fullest of three layouts that the paper has room for.

        The fullest is one page that has the general rules too. The next has the party and
        tonight's rules at the foot of each page. The last gives those a page of their own.
        """
        margins = Margins(
            f"Encounter · {self.ruleset.title}",
            self.ruleset.system.credit,
            self.ruleset.stamp.printed_code,
        )

        def laid_out(sections: Callable[[Size], list[Section]], largest: float) -> list[Side]:
            page = Page(self.title, "encounter", sections, floor=FLOOR, largest=largest)
            return lay_out(page, margins, size, self.fonts)

        largest = self._largest_type(size)

        def with_general_rules(room: Size) -> list[Section]:
            return [self._foes_section(room, self._foot(room, self._general_rules(room)))]

        if len(self.foes) <= _VERY_FEW_FOES:
            with suppress(CritprintError):
                in_full = laid_out(with_general_rules, largest)
                if len(in_full) == 1:
                    return in_full
        with suppress(CritprintError):
            together = laid_out(lambda room: [self._foes_section(room, self._foot(room))], largest)
            if len(together) == 1 or size.width * size.height > _SMALL_PAPER:
                return together
        foes = laid_out(lambda room: [self._foes_section(room)], largest)
        return foes + laid_out(self._party_and_rules, _LARGEST_ALONE)

    @cached_property
    def _briefing(self) -> Briefing:
        return pages_of(self.ruleset).briefing()

    @cached_property
    def _buffed_party(self) -> list[Creature]:
        return [self.ruleset.core.stances.changed(hero, self.buffs) for hero in self.party]

    @cached_property
    def _table(self) -> AttackTable:
        return AttackTable(self.foes, self._briefing, self.ruleset.core, self.fonts)

    @property
    def _foe_row_width(self) -> float:
        """The width in ems of a foe's name and figures with its attacks beside them."""
        before_figures = foe_rows.PROFILE_WIDTH + foe_rows.PROFILE_GAP + _NAMES_WIDTH
        return before_figures + self._table.figures_width

    def _largest_type(self, paper: Size) -> float:
        """The largest type, in points, at which the table of attacks fits across the paper."""
        width = _SHARE_INSIDE_FRAME * paper.width
        ems_across = self._foe_row_width
        if width < ems_across * FLOOR:  # the attacks will stand below the profile
            ems_across -= foe_rows.PROFILE_WIDTH
        return min(_LARGEST_TYPE, width / ems_across)

    def _foes_section(self, room: Size, foot: Flow | None = None) -> Section:
        """A row for each foe, with its attacks beside its name and AC if they fit, or else below.

        Each has boxes for hit points. `foot` is repeated below the rows on every page.
        """
        table = self._table
        if room.width >= self._foe_row_width * FLOOR:
            crowded = len(self.foes) > _FEW_FOES
            heads = Stack([table.heads(with_key=True), table.each_point_row()], gap=0.1)
            profile_heads = creature_columns.head_row() if crowded else Art(0)
            head = foe_rows.beside_profile(profile_heads, heads)
            foe_row = foe_rows.crowded_row if crowded else foe_rows.roomy_row
        else:
            head = table.each_point_in_words()
            foe_row = foe_rows.stacked_row
        rows: list[Flow] = []
        for foe in self.foes:
            tracks, *more_tracks = foe_rows.track_blocks(foe, room.width)
            rows += [foe_row(table, foe, tracks), *more_tracks]
        # The spare height goes to the tracks, and none to the foot.
        return Section(rows, head=head, foot=foot, gap=0.42, grow=1000, divided=True)

    def _foot(self, room: Size, general_rules: Sequence[Flow] = ()) -> Flow:
        """What stands below the foes on each page: the party, the turns and the rules."""
        rules = [*general_rules, *self._rules_for_tonight()]
        parts = [*self._party_table_and_notes(room), self._turns_and_rounds(room)]
        if rules:
            across = 2 if room.width > WIDE else 1
            parts += [Art(0.1), BalancedColumns(rules, across, gap=0.2)]
        return Stack(parts, gap=0.15)

    def _party_and_rules(self, room: Size) -> list[Section]:
        """The party, the boxes for turns and this fight's rules, for a page of their own."""
        parts = [
            *self._party_table_and_notes(room),
            self._turns_and_rounds(room),
            *self._rules_for_tonight(),
        ]
        return [Section(parts, gap=0.25, grow=0.1)]

    def _turns_and_rounds(self, room: Size) -> Flow:
        """The boxes for the order of turns. Foes that share a row take their turns together."""
        heroes = len(self.party) or _USUAL_PARTY
        return aftermath.turns_and_rounds(min(len(self.foes) + heroes, _MOST_TURNS), room.width)

    def _general_rules(self, room: Size) -> list[Flow]:
        """The system's tiles and notes on how to play a threat or a fumble.

        The screen has these too, so the sheet prints them only where it has room to spare.
        """
        how = self._briefing.for_gm
        attacks = (attack for foe in self.foes for attack in foe.attacks)
        if self._briefing.confirms and any(attack.confirm_bonus for attack in attacks):
            how = how.with_sentence(core_notes.CONFIRM_BONUS)
        grid = rolls_grid(how, narrow=room.width < NARROW, face="bold")
        return [grid, *map(paragraph, how.notes)]

    def _rules_for_tonight(self) -> list[Flow]:
        """The rules that someone in this fight calls for, and the group's house rules."""
        words = pages_of(self.ruleset).words
        notes = protections.rules_for(self.foes, self._buffed_party, self._briefing, words)
        return [*map(paragraph, [*notes, *words.house_rules])]

    def _party_table_and_notes(self, room: Size) -> list[Flow]:
        """The table of heroes and the notes on their defenses, if a party was given."""
        if not self.party:
            return []
        core = self.ruleset.core
        notes = []
        if self.buffs:
            buffs = figures.buff_names(self.buffs, core.stances)
            notes.append(Note("Buffs", f"The party’s figures count {buffs}."))
        for hero in self._buffed_party:
            notes += protections.defenses_in_one_note(hero, core)
        for hero in self._buffed_party:  # a handout has these, but it is the GM who needs them
            for note in stance_defense_notes(hero, core.stances):
                notes.append(Note(f"{hero.name} with {note.title}", note.body))
        table = creature_columns.hero_table(self.party, self._buffed_party, room.width)
        return [table, *run_together(notes)]
