"""The GM screen: which panels go into the pockets, and their PDF."""

from collections.abc import Sequence
from typing import NamedTuple

from critprint.errors import CritprintError, Problem
from critprint.model.stamp import Stamp
from critprint.press.fonts import Fonts
from critprint.press.paper import Size, paper_name
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.products.page import Margins, Page, Side, fit_or_suggest_paper, lay_out
from critprint.products.screen_panels import (
    conditions_panel,
    feats_panel,
    players_panel,
    reading_panel,
    rulings_panel,
)
from critprint.products.system_pages import pages_of
from critprint.rules.system import AnyRuleset, Rulebook

_BESIDE_CHARTS = ("reading", "rulings", "feats", "conditions")  # the panels that hold no chart
_CREDIT = "Conditions after the Pathfinder 1e core rules and Josh Horowitz"
_UNCOUNTED = "00 of 00"  # holds the place of a sheet's number, until the sheets are counted


class PanelChoice(NamedTuple):
    """Which panels to print. With no pockets or names, it is all but the summaries and players'."""

    pockets: int | None = None
    names: tuple[str, ...] = ()
    title: str = ""  # of the players' panel
    pocket: tuple[Size, Fonts] | None = None  # a pocket's size and the fonts, to tell what fits one


_USUAL = PanelChoice()


class PocketPlan(NamedTuple):
    """Where a system's panels go, on a screen of a few pockets."""

    pockets: list[str]
    decks: list[str]  # the decks that stand in for charts
    loose: list[str]  # the panels that are left to lie on the table


def all_panels(book: Rulebook, ruleset: AnyRuleset, title: str = "") -> dict[str, Page]:
    """A system's panels by name, without any that the house rules leave empty."""
    pages = pages_of(ruleset)
    conditions = book.conditions.in_system(ruleset.name)
    words = pages.words
    panels = pages.summaries(conditions) | pages.charts(conditions)
    panels["reading"] = reading_panel(words, conditions)
    panels["rulings"] = rulings_panel(words)
    panels["feats"] = feats_panel(words)
    named = conditions.needed_for(words.entries)
    if named:
        panels["conditions"] = conditions_panel(named)
    return panels | {"players": players_panel(words, title)}


def chosen_panels(book: Rulebook, ruleset: AnyRuleset, choice: PanelChoice) -> dict[str, Page]:
    """The panels that were named, or else those for the screen's pockets, or else the usual."""
    panels = all_panels(book, ruleset, choice.title)
    pages = pages_of(ruleset)
    if choice.names:
        names = [name for name in choice.names if name in panels]
    elif choice.pockets:
        names = _names_for_pockets(pages.pockets(), panels, choice.pockets, choice)
    else:
        on_request = [*pages.summaries(book.conditions), "players"]
        names = [name for name in panels if name not in on_request]
    return {name: panels[name] for name in names}


def _names_for_pockets(
    lineups: list[list[str]], panels: dict[str, Page], pockets: int, choice: PanelChoice
) -> list[str]:
    """Of the lineups that fill the most pockets, the first whose panels all fit, or the last."""

    def without_missing(lineup: list[str]) -> list[str]:
        return [name for name in lineup if name in panels]

    lineups = [without_missing(lineup) for lineup in lineups]
    most = max(len(lineup) for lineup in lineups if len(lineup) <= pockets)
    *preferred, last_resort = [lineup for lineup in lineups if len(lineup) == most]
    for lineup in preferred:
        if all(_fits_a_pocket(panels[name], choice) for name in lineup):
            return lineup
    return last_resort


def share_out(book: Rulebook, ruleset: AnyRuleset, choice: PanelChoice) -> PocketPlan:
    """Which panels go in the pockets, which lie loose, and which decks stand in for charts."""
    chosen = list(chosen_panels(book, ruleset, choice))
    on_cards = pages_of(ruleset).on_cards
    charted = {on_cards[name] for name in chosen if name in on_cards}
    decks = [deck for deck in dict.fromkeys(on_cards.values()) if deck not in charted]
    usual = chosen_panels(book, ruleset, _USUAL)
    loose = [name for name in usual if name not in chosen and name not in on_cards]
    if "summary" in chosen:  # it holds every chart that no deck does
        loose = [name for name in loose if name in _BESIDE_CHARTS]
    return PocketPlan(chosen, decks, loose)


class ScreenPage(NamedTuple):
    """A panel before it is laid out, when it may prove to need more than one sheet."""

    name: str  # its bookmark
    page: Page
    margins: Margins
    whole: bool = False  # it has one pocket, and may not go on


class Insert(NamedTuple):
    """One sheet of the screen, laid out and numbered."""

    side: Side
    bookmark: str


def print_screen(
    book: Rulebook,
    size: Size,
    style: Style,
    choice: PanelChoice = _USUAL,
    extras: Sequence[ScreenPage] = (),
) -> tuple[bytes, int]:
    """The PDF, and how many panels it has. With a book of no systems, `extras` stand alone."""
    titles = [ruleset.system.title for ruleset in book.rulesets.values()]
    titles += [extra.name for extra in extras]
    pdf = Pdf(f"GM screen: {', '.join(titles)}", size, style)
    for side, bookmark in inserts(book, size, style.fonts, choice, extras):
        side.print(pdf, bookmark)
    return pdf.finish(), pdf.pages


def inserts(
    book: Rulebook,
    size: Size,
    fonts: Fonts,
    choice: PanelChoice = _USUAL,
    extras: Sequence[ScreenPage] = (),
) -> list[Insert]:
    """Every sheet of the screen, laid out. Each system's are numbered apart, as are the extras."""
    groups = [*(_pages(book, ruleset, choice) for ruleset in book.rulesets.values()), extras]

    def on_paper(paper: Size) -> list[Insert]:
        return [sheet for pages in groups for sheet in _laid_out(pages, paper, fonts)]

    return fit_or_suggest_paper(size, on_paper)


def own_table_panel(page: Page, stamp: Stamp) -> ScreenPage:
    """A panel of a group's own table, with that table's code in its corner."""
    return ScreenPage(page.title, page, Margins("", "", f"{_UNCOUNTED} · {stamp.printed_code}"))


def _pages(book: Rulebook, ruleset: AnyRuleset, choice: PanelChoice) -> list[ScreenPage]:
    """A system's chosen panels, each with its bookmark and its small print."""
    system = ruleset.system
    # Bodies are laid out before the panels can be counted, so leave room for the widest count.
    margins = Margins(
        "", system.credit, f"{system.title} {_UNCOUNTED} · {ruleset.stamp.printed_code}"
    )
    both_codes = f"{margins.code} · conditions {book.conditions_stamp.printed_code}"
    special = {"conditions": Margins("", _CREDIT, both_codes)}
    whole = bool(choice.pockets)
    return [
        ScreenPage(f"{system.title}: {page.title}", page, special.get(name, margins), whole)
        for name, page in chosen_panels(book, ruleset, choice).items()
    ]


def _fits_a_pocket(page: Page, choice: PanelChoice) -> bool:
    """Whether a panel fits one pocket. Any panel does, if the pocket's size is not given."""
    if choice.pocket is None:
        return True
    size, fonts = choice.pocket
    try:
        return len(lay_out(page, Margins("", "", ""), size, fonts)) == 1
    except CritprintError:
        return False


def _laid_out(pages: Sequence[ScreenPage], size: Size, fonts: Fonts) -> list[Insert]:
    """The sheets that these panels take, each with its number, such as '2 of 7', in its corner."""
    sheets = []
    for name, page, margins, whole in pages:
        first, *rest = lay_out(page, margins, size, fonts)
        if rest and whole:
            what = f"too long for one pocket of {paper_name(size)} at {page.floor:g} pt"
            raise CritprintError(Problem(name, what))
        sheets.append(Insert(first, name))
        sheets += [Insert(side, f"{name} (continued)") for side in rest]
    numbered = []
    for number, (side, bookmark) in enumerate(sheets, start=1):
        code = side.margins.code.replace(_UNCOUNTED, f"{number} of {len(sheets)}")
        numbered.append(Insert(side.with_margins(code=code), bookmark))
    return numbered
