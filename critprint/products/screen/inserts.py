"""GM screen inserts: each system's panels, then any pages of a group's own."""

from collections.abc import Sequence
from typing import NamedTuple

from critprint.errors import CritprintError, Problem
from critprint.model.stamp import Stamp
from critprint.press.fonts import Fonts
from critprint.press.paper import Size, paper_name
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.products.larger_paper import fit_or_suggest_paper
from critprint.products.page import Margins, Page, Side, lay_out
from critprint.products.screen.panels import PanelChoice, chosen_panels
from critprint.rules.system import Rulebook, Ruleset

_CREDIT = "Conditions after the Pathfinder 1e core rules and Josh Horowitz"
_UNCOUNTED = "00 of 00"
_USUAL = PanelChoice()


class ScreenPage(NamedTuple):
    """A panel before it is laid out, when it may prove to need more than one sheet."""

    name: str  # its bookmark
    page: Page
    margins: Margins
    whole: bool = False  # it has one pocket, and may not go on


class Insert(NamedTuple):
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
    titles = [each.system.title for each in book.rulesets.values()] + [it.name for it in extras]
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
    groups = [*(_pages(book, each, choice) for each in book.rulesets.values()), extras]
    return fit_or_suggest_paper(
        size, lambda size: [it for pages in groups for it in _laid_out(pages, size, fonts)]
    )


def own_page(page: Page, stamp: Stamp) -> ScreenPage:
    return ScreenPage(page.title, page, Margins("", "", f"{_UNCOUNTED} · {stamp.mark}"))


def _pages(book: Rulebook, ruleset: Ruleset, choice: PanelChoice) -> list[ScreenPage]:
    system, stamp = ruleset.system, ruleset.stamp
    # Bodies are laid out before the panels can be counted, so leave room for the widest count.
    margins = Margins("", system.credit, f"{system.title} {_UNCOUNTED} · {stamp.mark}")
    both_codes = f"{margins.code} · conditions {book.conditions_stamp.mark}"
    special = {"conditions": Margins("", _CREDIT, both_codes)}
    whole = bool(choice.pockets)
    return [
        ScreenPage(f"{system.title}: {page.title}", page, special.get(name, margins), whole)
        for name, page in chosen_panels(book, ruleset, choice).items()
    ]


def _laid_out(pages: Sequence[ScreenPage], size: Size, fonts: Fonts) -> list[Insert]:
    found = []
    for name, page, margins, whole in pages:
        first, *rest = lay_out(page, margins, size, fonts)
        if rest and whole:
            what = f"too long for one pocket of {paper_name(size)} at {page.floor:g} pt"
            raise CritprintError(Problem(name, what))
        found += [(first, name), *((side, f"{name} (continued)") for side in rest)]
    numbered = []
    for number, (side, bookmark) in enumerate(found, start=1):
        code = side.margins.code.replace(_UNCOUNTED, f"{number} of {len(found)}")
        numbered.append(Insert(side.with_margins(code=code), bookmark))
    return numbered
