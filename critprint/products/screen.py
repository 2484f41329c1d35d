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
_CONDITIONS_CREDIT = "Conditions after the Pathfinder 1e core rules and Josh Horowitz"
_UNCOUNTED = "00 of 00"  # holds the place of a sheet's number, until the sheets are counted


class PanelChoice(NamedTuple):
    """Which panels to print. With no pockets or names, it is all but the summaries and players'."""

    pockets: int | None = None
    names: tuple[str, ...] = ()
    title: str = ""  # of the players' panel
    pocket: tuple[Size, Fonts] | None = None  # a pocket's size and the fonts, to tell what fits one


_USUAL_CHOICE = PanelChoice()


class PocketPlan(NamedTuple):
    """Where a system's panels go, on a screen of a few pockets."""

    pockets: list[str]
    decks: list[str]  # the decks that stand in for charts
    loose: list[str]  # the panels that are left to lie on the table


def all_panels(book: Rulebook, ruleset: AnyRuleset, title: str = "") -> dict[str, Page]:
    """A system's panels by name, without that of conditions if its entries name none.

    `title` is for the panel that faces the players.
    """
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
    """The panels to print, by name: those that were named, or else those for the screen's pockets.

    With neither, it is all but the summaries and the players' panel. A name that this system lacks
    is passed over.
    """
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
    """The names of the panels for a screen of so many pockets.

    Each lineup is a list of names. Of the longest lineups that are not too long, it is the first
    whose panels each fit one pocket, or else the last.
    """

    def without_missing(lineup: list[str]) -> list[str]:
        return [name for name in lineup if name in panels]

    lineups = [without_missing(lineup) for lineup in lineups]
    longest = max(len(lineup) for lineup in lineups if len(lineup) <= pockets)
    *preferred, last_resort = [lineup for lineup in lineups if len(lineup) == longest]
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
    usual = chosen_panels(book, ruleset, _USUAL_CHOICE)
    loose = [name for name in usual if name not in chosen and name not in on_cards]
    if "summary" in chosen:  # it holds every chart that no deck does
        loose = [name for name in loose if name in _BESIDE_CHARTS]
    return PocketPlan(chosen, decks, loose)


class ScreenPage(NamedTuple):
    """A panel before it is laid out, when it may prove to need more than one sheet."""

    name: str  # its bookmark
    page: Page
    margins: Margins
    one_sheet_only: bool = False  # it has one pocket, and may not go on


class Insert(NamedTuple):
    """One sheet of the screen, laid out and numbered."""

    side: Side
    bookmark: str


def print_screen(
    book: Rulebook,
    size: Size,
    style: Style,
    choice: PanelChoice = _USUAL_CHOICE,
    extras: Sequence[ScreenPage] = (),
) -> tuple[bytes, int]:
    """The GM screen as a PDF, and how many sheets it has.

    `extras` are the panels of a group's own tables, which follow those of the book's systems, if it
    has any.
    """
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
    choice: PanelChoice = _USUAL_CHOICE,
    extras: Sequence[ScreenPage] = (),
) -> list[Insert]:
    """Every sheet of the screen, laid out, for each of the book's systems and then for `extras`.

    Those are the panels of a group's own tables. Each system's sheets are numbered apart, as are
    theirs.
    """
    groups = [
        *(_system_screen_pages(book, ruleset, choice) for ruleset in book.rulesets.values()),
        extras,
    ]

    def on_paper(paper: Size) -> list[Insert]:
        return [sheet for pages in groups for sheet in _laid_out(pages, paper, fonts)]

    return fit_or_suggest_paper(size, on_paper)


def own_table_panel(page: Page, stamp: Stamp) -> ScreenPage:
    """A panel of a group's own table, whose footer has its number and that table's code."""
    return ScreenPage(page.title, page, Margins("", "", f"{_UNCOUNTED} · {stamp.printed_code}"))


def _system_screen_pages(
    book: Rulebook, ruleset: AnyRuleset, choice: PanelChoice
) -> list[ScreenPage]:
    """A system's chosen panels, each with its bookmark and its small print."""
    system = ruleset.system
    # Bodies are laid out before the panels can be counted, so leave room for the widest count.
    margins = Margins(
        "", system.credit, f"{system.title} {_UNCOUNTED} · {ruleset.stamp.printed_code}"
    )
    both_codes = f"{margins.code} · conditions {book.conditions_stamp.printed_code}"
    special = {"conditions": Margins("", _CONDITIONS_CREDIT, both_codes)}
    one_sheet_only = bool(choice.pockets)
    return [
        ScreenPage(
            f"{system.title}: {page.title}", page, special.get(name, margins), one_sheet_only
        )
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
    """The sheets that these panels take, each with its number, such as '2 of 7', in its corner.

    A panel that must keep to one pocket is refused if it takes more.
    """
    sheets = []
    for name, page, margins, one_sheet_only in pages:
        first, *rest = lay_out(page, margins, size, fonts)
        if rest and one_sheet_only:
            what = f"too long for one pocket of {paper_name(size)} at {page.floor:g} pt"
            raise CritprintError(Problem(name, what))
        sheets.append(Insert(first, name))
        sheets += [Insert(side, f"{name} (continued)") for side in rest]
    numbered = []
    for number, (side, bookmark) in enumerate(sheets, start=1):
        code = side.margins.code.replace(_UNCOUNTED, f"{number} of {len(sheets)}")
        numbered.append(Insert(side.with_margins(code=code), bookmark))
    return numbered
