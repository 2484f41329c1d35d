"""A handout for each hero, on half a sheet where it fits."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial

from critprint.errors import CritprintError, refuse
from critprint.model.attack import Attack
from critprint.model.conditions import Conditions
from critprint.model.creature import Creature
from critprint.model.stances import Asked
from critprint.model.words import labelled
from critprint.press.layout import Flow, Stack
from critprint.press.pagination import Section
from critprint.press.paper import INCH, Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Stroke, Style
from critprint.press.text import Text
from critprint.press.theme import Tone, palette
from critprint.products import core_notes
from critprint.products.fight import aftermath, figures, weapons
from critprint.products.fight.briefing import Briefing
from critprint.products.fight.by_ac import Chances, ac_sections, chances_by_ac
from critprint.products.fight.figures import DamageLine
from critprint.products.fight.parts import (
    FLOOR,
    conditions_page,
    paragraph,
    paragraphs,
    rolls_grid,
    run_together,
    with_conditions,
)
from critprint.products.fight.stance_notes import stance_notes
from critprint.products.fight.weapon_table import WeaponTables
from critprint.products.page import Margins, Page, Side, fit_or_suggest_paper, lay_out
from critprint.products.proof import proof_party
from critprint.products.system_pages import pages_of
from critprint.products.widgets import (
    NARROW,
    Note,
    divider,
    unbreakable,
)
from critprint.rules.system import AnyRuleset

_LEAST_HALF = Size(7.5 * INCH, 5 * INCH)
_LARGEST = 11.75  # pt, on a whole sheet of Letter paper
_LARGEST_ON_A_HALF = 15  # as a page scales it down with its size
_LINES_AROUND_A_TABLE = 3  # for a weapon's title and heads, and for what +1 damage adds
_ROOMY = 9  # a handout of so few lines has room on a half for the player to write one more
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
    """A PDF for each hero in turn, and last the one that holds them all."""
    refuse(proof_party(party, style.fonts))
    conditions = conditions.in_system(ruleset.name)
    spare = conditions_page(conditions)
    together = _Sheets(f"Party handouts: {ruleset.title}", spare, size, style)
    for hero in party:
        laid = _Handout(hero, ruleset, conditions, style, buffs, acs).sides(size)
        sides = [with_conditions(side, conditions) for side in laid]
        alone = _Sheets(f"{hero.name}: {ruleset.title} handout", spare, size, style)
        alone.add(sides)
        yield alone.finish()
        together.add(sides)
    yield together.finish()


class _Sheets:
    """A PDF of handouts. Halves go two to a sheet, and an odd one shares with the `spare` page."""

    def __init__(self, title: str, spare: Page, size: Size, style: Style) -> None:
        self._pdf = Pdf(title, size, style)
        self._spare, self._size, self._fonts = spare, size, style.fonts
        self._waiting: Side | None = None  # a half, for another to share its sheet

    def add(self, handout: Sequence[Side]) -> None:
        first, *more = handout
        if first.size == self._size:
            first.print(self._pdf, bookmark=first.page.title)
            for side in more:
                side.print(self._pdf)
        elif upper := self._waiting:
            bookmark = f"{upper.page.title}, {first.page.title}"
            _print_halves(self._pdf, upper, first, bookmark=bookmark)
            self._waiting = None
        else:
            self._waiting = first

    def finish(self) -> bytes:
        if upper := self._waiting:
            [lower] = lay_out(self._spare, Margins("", "", ""), upper.size, self._fonts)
            _print_halves(self._pdf, upper, lower, bookmark=upper.page.title)
        return self._pdf.finish()


def _print_halves(pdf: Pdf, upper: Side, lower: Side, *, bookmark: str) -> None:
    """Prints two handouts on one sheet, with a line to cut along."""
    width, middle = upper.size
    with pdf.page(bookmark) as pen:
        with pen.moved(0, middle):
            upper.paint(pen)
        lower.paint(pen)
        dashes = Stroke(palette(pen.theme, Tone("neutral", 0)).muted, weight=0.5, dash=(4, 3))
        pen.lines([(INCH / 4, middle, width - INCH / 4, middle)], dashes)


@dataclass(frozen=True)
class _Handout:
    """One hero's handout, which works out its lines once and lays them out at any size."""

    hero: Creature  # with no buffs
    ruleset: AnyRuleset
    conditions: Conditions
    style: Style
    buffs: Sequence[Asked]
    acs: range | None

    def sides(self, paper: Size) -> list[Side]:
        """The handout on half of the paper if that will do, or on as many pages as it takes."""
        half = Size(paper.width, paper.height / 2)
        half_is_large = half.width >= _LEAST_HALF.width and half.height >= _LEAST_HALF.height
        if half_is_large and not self.acs:
            line_count = sum(len(lines) + _LINES_AROUND_A_TABLE for lines in self._lines)
            with suppress(CritprintError):
                sides = self._laid_out(half, _LARGEST_ON_A_HALF, blank_row=line_count <= _ROOMY)
                if len(sides) == 1:
                    return sides
        return fit_or_suggest_paper(
            paper, partial(self._laid_out, largest=_LARGEST, blank_row=True)
        )

    @cached_property
    def _briefing(self) -> Briefing:
        briefing = pages_of(self.ruleset).briefing()
        return briefing._replace(results=cache(briefing.results))  # each layout asks again

    @cached_property
    def _buffed(self) -> Creature:
        return self.ruleset.core.stances.changed(self.hero, self.buffs)

    @cached_property
    def _weapons(self) -> list[weapons.ListedWeapon]:
        return list(weapons.in_order(self._buffed))

    @cached_property
    def _lines(self) -> list[list[DamageLine]]:
        """The lines of damage for each weapon."""
        stances, results = self.ruleset.core.stances, self._briefing.results
        return [
            [
                *figures.damage_lines(attack, results(attack), stances),
                *figures.extra_lines(attack, results(attack)),
            ]
            for _, attack, _ in self._weapons
        ]

    @cached_property
    def _chances(self) -> list[Chances]:
        return chances_by_ac(self._buffed, self.ruleset, self.acs) if self.acs else []

    def _laid_out(self, size: Size, largest: float, blank_row: bool) -> list[Side]:
        sections = partial(self._sections, blank_row=blank_row)
        page = Page(self.hero.name, "critical", sections, floor=FLOOR, largest=largest)
        return lay_out(page, self._margins(), size, self.style.fonts)

    def _margins(self) -> Margins:
        """The small print, whose corner names the player and the buffs that the rows count."""
        hero, ruleset = self.hero, self.ruleset
        stances = ruleset.core.stances
        level = unbreakable(f"Level {hero.level}") if hero.level else ""
        corner = " · ".join(filter(None, [hero.player, level, self._buffed.size, ruleset.title]))
        corner += f"\nHandout {figures.hero_code(hero)}"
        counted = (
            buff for buff in self.buffs if stances.changed(hero, [buff]).attacks != hero.attacks
        )
        if buffs := figures.buff_names(counted, stances):
            corner += f" · every row counts {buffs}"
        return Margins(corner, ruleset.system.credit, ruleset.stamp.mark)

    def _sections(self, room: Size, blank_row: bool) -> list[Section]:
        """A table for each weapon, then the notes and rules, and then any tables by AC."""
        briefing = self._briefing
        narrow = room.width < NARROW
        all_lines = [line for lines in self._lines for line in lines]
        layout = WeaponTables(all_lines, self.style.fonts, narrow, blank_row)
        tables = [
            layout.table(weapon, lines, briefing.results(weapon.attack))
            for weapon, lines in zip(self._weapons, self._lines, strict=True)
        ]
        rules = _how_to_play(briefing, self._buffed, narrow=narrow)
        below = [*self._notes(), rules, *run_together(self._own_conditions())]
        below += map(paragraph, pages_of(self.ruleset).words.house_rules)
        if briefing.has_lasting_wounds:
            below.append(aftermath.wound_record())
        sections = [Section(tables, gap=0.4), Section(below, gap=0.2, grow=0)]
        if self._chances:
            sections += ac_sections(self._chances, briefing, room, self.style.fonts)
        return sections

    def _own_conditions(self) -> list[Note]:
        """The conditions that only this system has, which a player cannot find in a rulebook."""
        return [
            Note(condition.name, condition.text)
            for condition in self.conditions.conditions
            if condition.name in self._briefing.own_conditions
        ]

    def _notes(self) -> list[Text]:
        """The notes below the tables: stances that have no row, remarks, and critical feats."""
        hero, briefing, core = self._buffed, self._briefing, self.ruleset.core
        to_hit_only = partial(figures.to_hit_stances, stances=core.stances)
        remarks = figures.weapon_notes(
            hero, lambda attack: [*_riders(attack), *figures.misfire_notes(attack)]
        )
        if figures.can_deal_too_little(hero):
            remarks.append(core_notes.LEAST_DAMAGE)
        return run_together(
            [*weapons.full_attack_notes(hero), *stance_notes(hero, to_hit_only, core.stances)],
            [*remarks, *figures.left_out_notes(hero)],
            figures.critical_notes(hero, briefing, core),
        )


def _riders(attack: Attack) -> Iterator[Note]:
    """Notes on what a hit brings besides the damage in the table, such as poison."""
    if attack.other_damage:
        yield Note("Other damage", f"{' '.join(attack.other_damage).removeprefix('or ')}.")
    if text := "; ".join(attack.unmultiplied_riders):
        has_dice = _DICE.search(text)
        yield Note("Also", f"{text}, never multiplied." if has_dice else f"{text}.")


def _how_to_play(briefing: Briefing, hero: Creature, *, narrow: bool) -> Flow:
    """The rules for a threat and a fumble, as far as this hero's weapons need them."""
    attacks = hero.attacks
    bursts = {
        labelled(burst.dice, burst.label) for attack in attacks for burst in attack.on_critical
    }
    negated = briefing.no_critical("your burst dice" if len(bursts) > 1 else "".join(bursts))
    if any(attack.has_precision for attack in attacks):
        negated += " Announce a sneak attack, as some foes are immune to it."
    how = briefing.for_player(attacks)
    if briefing.confirms:
        how = how.with_sentence(figures.confirm_sentence(hero))
    notes = paragraphs([*how.notes, Note("Does the GM say “no critical”?", negated)])
    return Stack([divider(0.5), rolls_grid(how, narrow=narrow), notes], gap=0.2)
