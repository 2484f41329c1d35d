"""The jobs that print the kit: all of it, its screens, its decks, and the test sheet."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Any

from critprint.api.handouts import write_handouts
from critprint.api.inputs import open_cards, open_party, stem_of, system_names
from critprint.api.jobs import CalibrateJob, DeckJob, KitJob, ScreenJob
from critprint.api.output import Stage, Written, folder_path, pdf_path, staged
from critprint.api.progress import progress
from critprint.errors import OptionError, option, warn
from critprint.model.words import counted
from critprint.press.card import CardArt
from critprint.press.paper import MM, card_name, print_on
from critprint.press.sheets import print_sheets
from critprint.products.calibration import flip_edge, print_calibration
from critprint.products.cards.selection import select
from critprint.products.file_names import file_stem
from critprint.products.screen.inserts import print_screen
from critprint.systems import SYSTEMS

_HOW = {
    "long-edge": "two-sided, flipping on the long edge",
    "short-edge": "two-sided, flipping on the short edge",
    "separate": "fronts first; then turn each sheet over its long edge and print its back",
    "fold": "one-sided; cut out each pair, fold on the dashes and glue",
    "none": "one-sided",
}


def kit(*systems: str, **options: Any) -> Written:
    """Print every insert and deck of these systems, or of them all."""
    job, chosen = KitJob(options), system_names(systems)
    party = open_party(job.party, job, job.who)
    names = ["reference", "conditions", *(it.name for name in chosen for it in SYSTEMS[name].decks)]
    decks = select([open_cards(name, job, chosen) for name in names], job.only, job.copies)
    with staged(folder_path(job.output)) as stage:
        made = [_write_screen(stage, f"screen-{name}.pdf", [name], job) for name in chosen]
        for name, cards in zip(names, decks, strict=True):
            if cards:
                made.append(_write_cards(stage, f"deck-{name}.pdf", cards, job))
        if party:
            made.append(write_handouts(stage, "handouts/", party, job.system or chosen[0], job))
    the_rest = "Print the rest one-sided, at actual size too."
    return Written(stage.paths, *made, _how_to_print_cards(job), the_rest, job.ink_advice)


def screen(*systems: str, **options: Any) -> Written:
    """Print the GM screen inserts of these systems, or of them all, in one PDF."""
    job, chosen = ScreenJob(options), system_names(systems)
    path = pdf_path(job.output, "-".join(["screen", *dict.fromkeys(map(str.lower, systems))]))
    with staged(path.parent) as stage:
        made = _write_screen(stage, path.name, chosen, job)
    return Written(
        stage.paths, made, f"Print {print_on(job.insert_size)}, one-sided.", job.ink_advice
    )


def deck(*names: str | Path, **options: Any) -> Written:
    """Print built-in decks or a group's own, which share sheets in one PDF."""
    if not names:
        raise OptionError("names", "Name a deck or a file.")
    job = DeckJob(options)
    decks = select([open_cards(name, job) for name in names], job.only, job.copies)
    path = pdf_path(job.output, f"deck-{file_stem(' '.join(map(stem_of, names)))}")
    with staged(path.parent) as stage:
        made = _write_cards(stage, path.name, [card for cards in decks for card in cards], job)
    return Written(stage.paths, made, _how_to_print_cards(job), job.ink_advice)


def calibrate(**options: Any) -> Written:
    job = CalibrateJob(options)
    path = pdf_path(job.output, "calibrate")
    with staged(path.parent) as stage:
        stage.write(path.name, print_calibration(job.sheet, job.offset, job.style))
    how = f"{print_on(job.sheet.page)}, two-sided, flipping on the {flip_edge(job.sheet)} edge"
    return Written(stage.paths, f"{path}: 1 sheet", f"Print {how}. Then follow the steps on it.")


def _write_screen(stage: Stage, name: str, systems: Sequence[str], job: ScreenJob) -> str:
    pdf, panels = print_screen(job.tables.rulebook(systems), job.insert_size, job.style)
    return f"{stage.write(name, pdf)}: {counted(panels, 'panel')}"


def _write_cards(stage: Stage, name: str, cards: Sequence[CardArt], job: DeckJob) -> str:
    title = f"{', '.join(dict.fromkeys(card.back.whole.name for card in cards))} cards"
    with progress("Cards", len(cards)) as advance:
        pdfs = print_sheets(title, cards, job.sheet, job.offset, job.style, advance)
    names = [f"{Path(name).stem}-{it}.pdf" for it in ("fronts", "backs")] if pdfs[1:] else [name]
    paths = " and ".join(str(stage.write(*pair)) for pair in zip(names, pdfs, strict=True))
    sheets = counted(ceil(len(cards) / job.sheet.slots), "sheet")
    return f"{paths}: {counted(len(cards), f'{card_name(job.card_size)} card')} on {sheets}"


def _how_to_print_cards(job: DeckJob) -> str:
    sheet, offset = job.sheet, option("offset")
    if any(job.offset) and sheet.backs not in ("fold", "none"):
        if (lost := sheet.overhang(job.offset)) > 0:
            cure = option("margin", ceil(max(map(abs, job.offset)) / MM) + 4)
            warn(f"{offset} pushes backs {lost / MM:.1f} mm off the page. Give {cure}.")
        if sheet.page.landscape:
            warn(
                f"these sheets are landscape, so {offset} must come from `critprint calibrate` "
                "run with the same card size, bleed and margin."
            )
    return f"Print cards {print_on(sheet.page)}, {_HOW[sheet.backs]}."
