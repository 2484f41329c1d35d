"""Print jobs: each stages its PDFs, and returns a line that says what it made."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from pathlib import Path

from critprint.cli.console import progress, warn
from critprint.cli.inputs import warn_of_skipped
from critprint.cli.output import Stage
from critprint.errors import CritprintError, Problem
from critprint.model.attack import Creature
from critprint.model.words import counted
from critprint.press.card import CardArt
from critprint.press.imposition import CardSheet
from critprint.press.paper import PAPERS, Size, card_name, paper_name
from critprint.press.pen import Point, Style
from critprint.press.sheets import print_sheets
from critprint.products.file_names import distinct_stems
from critprint.tables.house import SystemName, Tables

ACTUAL_SIZE = "at actual size (100%, not “fit to page”)"

_HOW = {
    "long-edge": "two-sided, flipping on the long edge",
    "short-edge": "two-sided, flipping on the short edge",
    "separate": "fronts first; then turn each sheet over its long edge and print its back",
    "fold": "one-sided; cut out each pair, fold on the dashes and glue",
    "none": "one-sided",
}


def insert_size(paper: Size, orientation: str | None) -> Size:
    """A named paper lies on its side by default. A pocket's size is taken as typed."""
    if orientation is None and paper not in PAPERS.values():
        return paper
    return paper if paper.landscape == (orientation != "portrait") else paper.turned()


def write_screen(
    stage: Stage, name: str, systems: Sequence[SystemName], size: Size, tables: Tables, style: Style
) -> str:
    from critprint.products.screen.inserts import print_screen

    pdf, panels = print_screen(tables, systems, size, style)
    return f"{stage.write(name, pdf)}: {counted(panels, 'panel')}"


def write_cards(
    stage: Stage, name: str, cards: Sequence[CardArt], sheet: CardSheet, offset: Point, style: Style
) -> str:
    titles = dict.fromkeys(card.back.name for card in cards)
    with progress("Cards", len(cards)) as advance:
        pdfs = print_sheets(f"{', '.join(titles)} cards", cards, sheet, offset, style, advance)
    names = (
        [f"{Path(name).stem}-{side}.pdf" for side in ("fronts", "backs")] if pdfs[1:] else [name]
    )
    paths = " and ".join(str(stage.write(*pair)) for pair in zip(names, pdfs, strict=True))
    sheets = counted(ceil(len(cards) / sheet.slots), "sheet")
    return f"{paths}: {counted(len(cards), f'{card_name(sheet.card)} card')} on {sheets}"


def how_to_print_cards(sheet: CardSheet, offset: Point) -> str:
    if any(offset) and sheet.page.landscape and sheet.backs not in ("fold", "none"):
        warn(
            "these sheets are landscape, so --offset must come from `critprint calibrate` run "
            "with the same card size, bleed and margin."
        )
    return f"Print cards on {paper_name(sheet.page)} {ACTUAL_SIZE}, {_HOW[sheet.backs]}."


def write_handouts(
    stage: Stage,
    folder: str,
    party: Sequence[Creature],
    system: SystemName,
    acs: range | None,
    paper: Size,
    tables: Tables,
    style: Style,
) -> str:
    from critprint.products.handouts.characters import print_handouts

    warn_of_skipped(party)
    for character in party:
        if not character.attacks:
            warn(f"{character.name} has no attack that can crit, and gets no handout.")
    if not (party := [character for character in party if character.attacks]):
        hint = "`critprint check FILE` shows what was understood."
        raise CritprintError(Problem("the party", "no one has an attack that can crit", hint))
    uses = Counter(each.name.casefold() for each in party)
    names = [f"{it.name} {it.player}" if uses[it.name.casefold()] > 1 else it.name for it in party]
    stems = [*distinct_stems(names, taken=["party"]), "party"]
    with progress("Handouts", len(stems)) as advance:
        pdfs = print_handouts(party, tables, system, acs, paper, style)
        for stem, pdf in zip(stems, pdfs, strict=True):
            stage.write(f"{folder}{stem}.pdf", pdf)
            advance(1)
    return (
        f"{stage.folder / folder}: {counted(len(party), f'{system} handout')}, and all in party.pdf"
    )
