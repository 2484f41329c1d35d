"""GM screen inserts: each system's panels, then the conditions."""

from typing import NamedTuple

from critprint.press.fonts import Fonts
from critprint.press.paper import Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.products.page import Body, Margins, Page, fit_or_suggest_paper, lay_out, print_sheet
from critprint.products.system_pages import pages_of
from critprint.products.widgets.bands import conditions_insert
from critprint.rules.system import Rulebook, Ruleset

_CREDIT = "Conditions after the Pathfinder 1e core rules and Josh Horowitz"
_UNCOUNTED = "00 of 00"


class Insert(NamedTuple):
    page: Page
    margins: Margins
    body: Body
    bookmark: str


def print_screen(book: Rulebook, size: Size, style: Style) -> tuple[bytes, int]:
    """The PDF, and how many panels it has."""
    titles = ", ".join(each.system.title for each in book.rulesets.values())
    pdf = Pdf(f"GM screen: {titles}", size, style)
    for each in inserts(book, size, style.fonts):
        print_sheet(pdf, each.page, each.margins, each.body, size, each.bookmark)
    return pdf.finish(), pdf.pages


def inserts(book: Rulebook, size: Size, fonts: Fonts) -> list[Insert]:
    return fit_or_suggest_paper(
        size,
        lambda size: [
            it for each in book.rulesets.values() for it in _inserts(book, each, size, fonts)
        ],
    )


def _inserts(book: Rulebook, ruleset: Ruleset, size: Size, fonts: Fonts) -> list[Insert]:
    system, stamp = ruleset.system, ruleset.stamp
    # Bodies are laid out before the panels can be counted, so leave room for the widest count.
    margins = Margins("", system.credit, f"{system.title} {_UNCOUNTED} · {stamp.mark}")
    both_codes = f"{margins.code} · conditions {book.conditions_stamp.mark}"
    pages = [(page, margins) for page in pages_of(ruleset).inserts(ruleset.rules, book.conditions)]
    pages.append((conditions_insert(book.conditions), Margins("", _CREDIT, both_codes)))
    found = [
        Insert(page, margins, body, f"{system.title}: {page.title}{' (continued)' * bool(part)}")
        for page, margins in pages
        for part, body in enumerate(lay_out(page, margins, size, fonts))
    ]
    return [_numbered(each, f"{n} of {len(found)}") for n, each in enumerate(found, start=1)]


def _numbered(insert: Insert, number: str) -> Insert:
    code = insert.margins.code.replace(_UNCOUNTED, number)
    return insert._replace(margins=insert.margins._replace(code=code))
