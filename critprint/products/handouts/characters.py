"""A handout for each character: every weapon worked out, for every AC that it will meet."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from critprint.errors import refuse
from critprint.model.attack import Attack
from critprint.model.creature import Creature
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.products.handouts.weapon import FLOOR, Weapon
from critprint.products.page import Body, Margins, Page, fit_or_suggest_paper, lay_out, print_sheet
from critprint.products.proof import proof_party
from critprint.products.system_pages import pages_of
from critprint.products.widgets.bands import footnotes
from critprint.products.widgets.parts import Note
from critprint.rules.core import Situation
from critprint.rules.odds import odds
from critprint.rules.system import Ruleset

_ROWS = 20
_FEWER_ROWS = (16, 12)  # only to keep two weapons on one side
_LOWEST_AC = 5
_NOTES = [
    Note("Bars", "The chance, for each attack, of an effect on you or the foe."),
    Note("Off the table", "Use the figures at the top, which need no AC."),
]


def ac_range(attack: Attack) -> range:
    """From where only a 1 misses to where only a 20 hits, leaving out ACs that no foe has."""
    low = max(_LOWEST_AC, attack.bonuses[0] + 1)
    return range(low, low + _ROWS)


def print_handouts(
    party: Sequence[Creature],
    ruleset: Ruleset,
    acs: range | None,
    size: Size,
    style: Style,
) -> Iterator[bytes]:
    """A PDF for each character in turn, and last the one that holds them all."""
    refuse(proof_party(party, style.fonts))
    name = ruleset.title
    everyone = Pdf(f"Party handouts: {name}", size, style)
    for character in party:
        corner = " · ".join(filter(None, [character.player, character.size, name]))
        margins = Margins(corner, ruleset.system.credit, ruleset.stamp.mark)
        page, bodies = _best_layout(_pages(character, ruleset, acs), margins, size, style)
        own = Pdf(f"{character.name}: {name} handout", size, style)
        for number, body in enumerate(bodies):
            for pdf in (own, everyone):
                print_sheet(pdf, page, margins, body, size, "" if number else character.name)
        yield own.finish()
    yield everyone.finish()


def _best_layout(
    pages: Iterable[Page], margins: Margins, size: Size, style: Style
) -> tuple[Page, list[Body]]:
    """The first that takes a single side, or else the fullest."""
    tried = []
    for page in pages:
        tried.append(
            (page, fit_or_suggest_paper(size, partial(lay_out, page, margins, fonts=style.fonts)))
        )
        if len(tried[-1][1]) == 1:
            return tried[-1]
    return tried[0]


def _pages(character: Creature, ruleset: Ruleset, acs: range | None) -> Iterator[Page]:
    """The handout, and then ever shorter forms of it where those may be worth having."""
    pages, rules = pages_of(ruleset), ruleset.rules
    skipped = [Note("Left out", f"{each.text}: {each.why}.") for each in character.skipped]
    notes = [*pages.settings(rules), *_NOTES, *skipped]

    def weapon(attack: Attack) -> Weapon:
        situations = [Situation(attack, ac, size=character.size) for ac in acs or ac_range(attack)]
        chances = [(each, odds(ruleset, each)) for each in situations]
        return Weapon(pages.briefing(rules, situations[0]), chances)

    def sections(weapons: list[Weapon], room: Size) -> list[Section]:
        longest_bar = max(each.best_chance for each in weapons)  # one scale, so weapons compare
        return [*(each.section(room, longest_bar) for each in weapons), footnotes(notes, room)]

    whole = [weapon(attack) for attack in character.attacks]
    forms = [whole]
    if not acs and len(whole) <= 2:
        forms += ([each._replace(rows=each.rows[:rows]) for each in whole] for rows in _FEWER_ROWS)
    for weapons in forms:
        yield Page(character.name, "critical", partial(sections, weapons), FLOOR, largest=11.5)
