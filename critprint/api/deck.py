"""The job that prints cards on sheets: their files, and how to print them."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Any

from critprint.api.cards import chosen_cards
from critprint.api.inputs import flattened, joined_stem
from critprint.api.jobs import DeckJob
from critprint.api.output import Stage, Written, pdf_path, staged
from critprint.api.progress import progress
from critprint.errors import OptionError, option, warn
from critprint.model.words import counted
from critprint.press.card import CardArt
from critprint.press.paper import MM, card_name, print_on
from critprint.press.sheets import print_sheets

_HOW = {
    "long-edge": "two-sided, flipping on the long edge",
    "short-edge": "two-sided, flipping on the short edge",
    "separate": "fronts first; then turn each sheet over its long edge and print its back",
    "fold": "one-sided; cut out each pair, fold on the dashes and glue",
    "none": "one-sided",
}


def deck(*names: str | Path | Sequence[str | Path], **options: Any) -> Written:
    """Print built-in decks or a group's own, which share sheets in one PDF."""
    if not (named := flattened(names)):
        raise OptionError("names", "Name a deck or a file.")
    job = DeckJob(options)
    cards = [card for each in chosen_cards(named, job) for card in each]
    path = pdf_path(job.output, f"deck-{joined_stem(named)}")
    with staged(path.parent) as stage:
        made = write_cards(stage, path.name, cards, job)
    warn_of_offset(job)
    return Written(stage.paths, made, how_to_print_cards(job), job.ink_advice)


def write_cards(stage: Stage, name: str, cards: Sequence[CardArt], job: DeckJob) -> str:
    title = f"{', '.join(dict.fromkeys(card.back.whole.name for card in cards))} cards"
    with progress("Cards", len(cards)) as advance:
        pdfs = print_sheets(title, cards, job.sheet, job.offset, job.style, advance)
    files = zip(file_names(name, job), pdfs, strict=True)
    paths = " and ".join(str(stage.write(*pair)) for pair in files)
    sheets = counted(sheets_for(cards, job), "sheet")
    return f"{paths}: {counted(len(cards), f'{card_name(job.card_size)} card')} on {sheets}"


def file_names(name: str, job: DeckJob) -> list[str]:
    halves = [f"{Path(name).stem}-{side}.pdf" for side in ("fronts", "backs")]
    return halves if job.backs == "separate" else [name]


def sheets_for(cards: Sequence[CardArt], job: DeckJob) -> int:
    return ceil(len(cards) / job.sheet.slots)


def how_to_print_cards(job: DeckJob) -> str:
    return f"Print cards {print_on(job.sheet.page)}, {_HOW[job.backs]}."


def warn_of_offset(job: DeckJob) -> None:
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
