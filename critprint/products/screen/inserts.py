"""GM screen inserts: each system's panels, then the conditions."""

from collections.abc import Sequence
from typing import NamedTuple

from critprint.press.fonts import Fonts
from critprint.press.layout import Block
from critprint.press.paper import Size
from critprint.press.pdf import Pdf
from critprint.press.pen import Style
from critprint.products.page import Margins, Page, fit_or_suggest_paper, lay_out, print_sheet
from critprint.products.systems import PRINTED
from critprint.products.widgets.bands import conditions_insert
from critprint.tables.house import SystemName, Tables

_CREDIT = "Conditions after the Pathfinder 1e core rules and Josh Horowitz"


class Insert(NamedTuple):
    page: Page
    margins: Margins
    body: Block
    bookmark: str


def print_screen(
    tables: Tables, systems: Sequence[SystemName], size: Size, style: Style
) -> tuple[bytes, int]:
    """The PDF, and how many panels it has."""
    pdf = Pdf(f"GM screen: {', '.join(PRINTED[name].title for name in systems)}", size, style)
    for each in inserts(tables, systems, size, style.fonts):
        print_sheet(pdf, each.page, each.margins, each.body, size, each.bookmark)
    return pdf.finish(), pdf.pages


def inserts(
    tables: Tables, systems: Sequence[SystemName], size: Size, fonts: Fonts
) -> list[Insert]:
    return fit_or_suggest_paper(
        size, lambda size: [it for name in systems for it in _inserts(tables, name, size, fonts)]
    )


def _inserts(tables: Tables, system: SystemName, size: Size, fonts: Fonts) -> list[Insert]:
    printed, stamp = PRINTED[system], tables.stamp(system)
    name = printed.name(stamp)
    # Bodies are laid out before the panels can be counted, so leave room for the widest count.
    margins = Margins(f"{name} · panel 00 of 00", printed.credit, str(stamp))
    both_codes = f"conditions: {tables.stamp('conditions')} · {system}: {stamp}"
    pages = [(page, margins) for page in printed.inserts(tables.rules(system), tables.conditions)]
    pages.append(
        (conditions_insert(tables.conditions), Margins(margins.corner, _CREDIT, both_codes))
    )
    found = [
        Insert(page, margins, body, f"{printed.title}: {page.title}{' (continued)' * bool(part)}")
        for page, margins in pages
        for part, body in enumerate(lay_out(page, margins, size, fonts))
    ]
    return [
        each._replace(margins=each.margins._replace(corner=f"{name} · panel {n} of {len(found)}"))
        for n, each in enumerate(found, start=1)
    ]
