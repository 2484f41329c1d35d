"""A handout for each hero, on half a sheet where it fits."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial

from critprint.errors import CritprintError, refuse
from critprint.model.attack import Attack
from critprint.model.conditions import Conditions
from critprint.model.creature import Creature
from critprint.model.stances import Asked
from critprint.model.words import labelled
from critprint.press.fonts import Fonts
from critprint.press.layout import Flow, LaidOnce, Stack
from critprint.press.pagination import Section
from critprint.press.paper import INCH, Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Stroke, Style
from critprint.press.text import Text
from critprint.press.theme import Tone, palette
from critprint.products import core_notes
from critprint.products.fight import aftermath, figures, weapons
from critprint.products.fight.briefing import HowToPlay
from critprint.products.fight.by_ac import AcTables
from critprint.products.fight.common_conditions import CommonConditions
from critprint.products.fight.parts import (
    FLOOR,
    paragraph,
    paragraphs,
    rolls_grid,
    run_together,
)
from critprint.products.fight.stance_notes import stance_notes
from critprint.products.fight.weapon_table import WeaponFigures, WeaponTables
from critprint.products.page import Margins, Page, Side, fit_or_suggest_paper, lay_out
from critprint.products.preflight import proof_party
from critprint.products.system_pages import pages_of
from critprint.products.widgets import NARROW, Note, divider, unbreakable
from critprint.rules.system import AnyRuleset

_LEAST_HALF = Size(7.5 * INCH, 5 * INCH)
_LARGEST_ON_A_SHEET = 11.75  # pt, on a whole sheet of Letter paper
_LARGEST_ON_A_HALF = 15  # pt; this is larger because a page scales it down with its size
_LINES_AROUND_A_TABLE = 3  # for a weapon's title and heads, and for what +1 damage adds
_MOST_LINES_WITH_BLANK_ROW = 9  # on half a sheet, more leave no room for a row to write in
_DICE = re.compile("[0-9]d[0-9]")  # as in "plus 1d6 fire"


def print_handouts(
    party: Sequence[Creature],
    ruleset: AnyRuleset,
    conditions: Conditions,
    size: Size,
    style: Style,
    *,
    buffs: Sequence[Asked] = (),
    acs: range | None = None,
) -> Iterator[bytes]:
    """Yields a PDF for each hero in turn, and last the one that holds them all.

    Every hero has the buffs. With `acs`, each weapon also gets a table with a row for each of those
    ACs.
    """
    refuse(proof_party(party, style.fonts))
    shared = _SharedParts(ruleset, conditions.in_system(ruleset.name), acs, style.fonts)
    together = _Sheets(f"Party handouts: {ruleset.title}", shared, size, style)
    for hero in party:
        bare_sides = _Handout(hero, buffs, shared).sides(size)
        sides = [shared.common_conditions.below(side) for side in bare_sides]
        alone = _Sheets(f"{hero.name}: {ruleset.title} handout", shared, size, style)
        alone.add(sides)
        yield alone.finish()
        together.add(sides)
    yield together.finish()


class _SharedParts:
    """What is alike on a party's handouts, and so is worded and laid out only once."""

    def __init__(
        self, ruleset: AnyRuleset, conditions: Conditions, acs: range | None, fonts: Fonts
    ) -> None:
        pages = pages_of(ruleset)
        self.ruleset = ruleset
        self.fonts = fonts
        self.briefing = pages.briefing()
        self.weapon_tables = WeaponTables(fonts)
        self.ac_tables = AcTables(ruleset, self.briefing, acs, fonts) if acs else None
        self.common_conditions = CommonConditions(conditions)
        self.rules_block = cache(_rules_block)
        self.spare_half = cache(self._spare_half)

        # A player cannot find a system's own conditions in a rulebook.
        own_conditions = [
            Note(condition.name, condition.text)
            for condition in conditions.conditions
            if condition.name in self.briefing.own_conditions
        ]
        last_parts: list[Flow] = [*run_together(own_conditions)]
        last_parts += map(paragraph, pages.words.house_rules)
        if self.briefing.has_lasting_wounds:
            last_parts.append(aftermath.wound_record())
        self.below_the_rules = [LaidOnce(part) for part in last_parts]

    def _spare_half(self, size: Size) -> Side:
        """The commonest conditions, for the lower half of a sheet that has only one handout."""
        [side] = lay_out(self.common_conditions.page(), Margins("", "", ""), size, self.fonts)
        return side


class _Sheets:
    """A PDF of handouts. Halves go two to a sheet, and an odd one shares with the conditions."""

    def __init__(self, title: str, shared: _SharedParts, size: Size, style: Style) -> None:
        self._pdf = Pdf(title, size, style)
        self._shared = shared
        self._size = size
        self._upper: Side | None = None  # a half that waits for another to share its sheet

    def add(self, handout: Sequence[Side]) -> None:
        """Prints one hero's handout.

        One that takes half a sheet waits for the next such to share it.
        """
        first, *more = handout
        takes_whole_sheets = first.size == self._size
        if takes_whole_sheets:
            first.print(self._pdf, bookmark=first.page.title)
            for side in more:
                side.print(self._pdf)
        elif self._upper:
            bookmark = f"{self._upper.page.title}, {first.page.title}"
            _print_halves(self._pdf, self._upper, first, bookmark=bookmark)
            self._upper = None
        else:
            self._upper = first

    def finish(self) -> bytes:
        """The whole PDF. A half that still waits is printed first, with the conditions below it."""
        if self._upper:
            lower = self._shared.spare_half(self._upper.size)
            _print_halves(self._pdf, self._upper, lower, bookmark=self._upper.page.title)
        return self._pdf.finish()


def _print_halves(pdf: Pdf, upper: Side, lower: Side, *, bookmark: str) -> None:
    """Prints two half pages on one sheet, one above the other, with a line to cut along."""
    width, middle = upper.size
    with pdf.page(bookmark) as pen:
        with pen.moved(0, middle):
            upper.paint(pen)
        lower.paint(pen)
        dashes = Stroke(palette(pen.theme, Tone("neutral", 0)).muted, weight=0.5, dash=(4, 3))
        pen.lines([(INCH / 4, middle, width - INCH / 4, middle)], dashes)


class _Handout:
    """One hero's handout, which works out its figures once and lays them out at any size."""

    def __init__(self, hero: Creature, buffs: Sequence[Asked], shared: _SharedParts) -> None:
        self._hero = hero  # with no buffs
        self._buffs = buffs
        self._shared = shared
        self._briefing = shared.briefing
        self._core = shared.ruleset.core
        self._buffed = self._core.stances.changed(hero, buffs)
        self._weapons = [self._figures_of(weapon) for weapon in weapons.in_order(self._buffed)]
        self._ac_sections: Callable[[Size], list[Section]] | None = None
        if shared.ac_tables and self._weapons:
            self._ac_sections = shared.ac_tables.of_one_hero(self._buffed)

    def sides(self, paper: Size) -> list[Side]:
        """The handout on half of the paper if that will do, or on as many pages as it takes."""
        half = Size(paper.width, paper.height / 2)
        half_is_large = half.width >= _LEAST_HALF.width and half.height >= _LEAST_HALF.height
        if half_is_large and not self._shared.ac_tables:
            line_count = sum(len(weapon.lines) + _LINES_AROUND_A_TABLE for weapon in self._weapons)
            with suppress(CritprintError):
                sides = self._laid_out(
                    half, _LARGEST_ON_A_HALF, blank_row=line_count <= _MOST_LINES_WITH_BLANK_ROW
                )
                if len(sides) == 1:
                    return sides
        on_whole_sheets = partial(self._laid_out, largest=_LARGEST_ON_A_SHEET, blank_row=True)
        return fit_or_suggest_paper(paper, on_whole_sheets)

    def _figures_of(self, weapon: weapons.ListedWeapon) -> WeaponFigures:
        """What one weapon's table says: its columns, and its rows for stances and extra dice."""
        results = tuple(self._briefing.results(weapon.attack))
        lines = figures.damage_lines(weapon.attack, results, self._core.stances)
        lines += figures.extra_lines(weapon.attack, results)
        return WeaponFigures(weapon, results, lines)

    def _laid_out(self, size: Size, largest: float, blank_row: bool) -> list[Side]:
        """The handout's pages at this size, in type of at most `largest` points.

        With `blank_row`, each weapon's table ends in a row for the player to fill in.
        """
        sections = partial(self._sections, blank_row=blank_row)
        page = Page(self._hero.name, "critical", sections, floor=FLOOR, largest=largest)
        return lay_out(page, self._margins(), size, self._shared.fonts)

    def _margins(self) -> Margins:
        """The small print round the page.

        Its corner gives the player, level, size, system and the handout's code, and any buffs that
        change the hero's attacks.
        """
        hero = self._hero
        ruleset = self._shared.ruleset
        stances = self._core.stances
        level = unbreakable(f"Level {hero.level}") if hero.level else ""
        corner = " · ".join(filter(None, [hero.player, level, self._buffed.size, ruleset.title]))
        corner += f"\nHandout {figures.hero_code(hero)}"
        counted = [
            buff for buff in self._buffs if stances.changed(hero, [buff]).attacks != hero.attacks
        ]
        if counted:
            corner += f" · every row counts {figures.buff_names(counted, stances)}"
        return Margins(corner, ruleset.system.credit, ruleset.stamp.printed_code)

    def _sections(self, room: Size, blank_row: bool) -> list[Section]:
        """A table for each weapon, then the notes and rules, and then any tables by AC."""
        shared = self._shared
        narrow = room.width < NARROW
        tables = shared.weapon_tables.of_one_hero(self._weapons, narrow=narrow, blank_row=blank_row)
        rules = shared.rules_block(self._how_to_play(), narrow)
        below = [*self._notes(), rules, *shared.below_the_rules]
        sections = [Section(tables, gap=0.4), Section(below, gap=0.2, grow=0)]
        if self._ac_sections:
            sections += self._ac_sections(room)
        return sections

    def _notes(self) -> list[Text]:
        """The notes below the tables: stances that have no row, remarks, and critical feats."""
        hero = self._buffed
        stances = self._core.stances
        to_hit_only = partial(figures.to_hit_stances, stances=stances)
        remarks = figures.weapon_notes(hero, _remarks_on)
        if figures.can_deal_too_little(hero):
            remarks.append(core_notes.TOO_LITTLE_DAMAGE)
        return run_together(
            [*weapons.full_attack_notes(hero), *stance_notes(hero, to_hit_only, stances)],
            [*remarks, *figures.left_out_notes(hero)],
            figures.critical_notes(hero, self._briefing, self._core),
        )

    def _how_to_play(self) -> HowToPlay:
        """The rules for a threat and a fumble, as far as this hero's weapons need them."""
        attacks = self._buffed.attacks
        how = self._briefing.for_player(attacks)
        if self._briefing.confirms:
            how = how.with_sentence(figures.confirm_sentence(self._buffed))
        answer = self._briefing.no_critical(_bursts_in_words(attacks))
        if any(attack.has_precision for attack in attacks):
            answer += " Announce a sneak attack, as some foes are immune to it."
        return how._replace(notes=(*how.notes, Note("Does the GM say “no critical”?", answer)))


def _remarks_on(attack: Attack) -> Iterator[Note]:
    """Notes on what a weapon's table does not show, such as poison or a misfire."""
    if attack.other_damage:
        yield Note("Other damage", f"{' '.join(attack.other_damage).removeprefix('or ')}.")
    if attack.unmultiplied_riders:
        text = "; ".join(attack.unmultiplied_riders)
        has_dice = _DICE.search(text)
        yield Note("Also", f"{text}, never multiplied." if has_dice else f"{text}.")
    yield from figures.misfire_notes(attack)


def _bursts_in_words(attacks: Sequence[Attack]) -> str:
    """The dice that these weapons add on a critical: '1d10 fire', 'your burst dice' or nothing."""
    bursts = {
        labelled(burst.dice, burst.label) for attack in attacks for burst in attack.on_critical
    }
    if len(bursts) > 1:
        return "your burst dice"
    return bursts.pop() if bursts else ""


def _rules_block(how: HowToPlay, narrow: bool) -> Flow:
    """How to play a threat or a fumble, as tiles and notes below a divider."""
    parts = [divider(0.5), rolls_grid(how, narrow=narrow), paragraphs(how.notes)]
    return LaidOnce(Stack(parts, gap=0.2))
