"""The jobs that print cards, a box for them, and a test sheet for the printer."""

from collections.abc import Collection, Sequence
from math import ceil
from pathlib import Path

from critprint.api.inputs import (
    flatten,
    joined_stem,
    named_file,
    open_table,
    warn_if_table_option_ignored,
)
from critprint.api.job import Job, progress, public
from critprint.api.options import File, Files, Options
from critprint.api.output import Made, Stage, Written, pdf_path, staged, write_alone
from critprint.errors import OptionError, option, warn
from critprint.model.words import counted
from critprint.press.card import CardArt
from critprint.press.paper import CARD_SIZES, MM, card_name, print_on
from critprint.press.sheets import print_sheets, sheets_of
from critprint.products.box import STEPS, print_box, shape_for
from critprint.products.calibration import flip_edge, print_calibration
from critprint.products.cards.decks import own_deck, select
from critprint.systems import SYSTEMS, deck_names, owners
from critprint.tables.house import Tables

_HOW_TO_PRINT = {
    "long-edge": "two-sided, flipping on the long edge",
    "short-edge": "two-sided, flipping on the short edge",
    "separate": "fronts first; then turn each sheet over its long edge and print its back",
    "fold": "one-sided; cut out each pair, fold on the dashes and glue",
    "none": "one-sided",
}
_SLEEVED_THICKNESS = 0.5 * MM  # a card this thick may well be in a sleeve


@public
def deck(
    job: Job,
    *names: Files,
    output: Options.Output = None,
    paper: Options.Paper = None,
    card_size: Options.CardSize = None,
    backs: Options.Backs = None,
    bleed: Options.Bleed = None,
    margin: Options.Margin = None,
    offset: Options.Offset = None,
    only: Options.Only = None,
    copies: Options.Copies = None,
    table: Options.Table = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Written:
    """Print built-in decks, or a group's own decks and roll tables, as cards that share sheets.

    They go in one PDF, or in two if the backs are printed separately.
    """
    if not (named := flatten(names)):
        raise OptionError("names", "Name a deck or a file.")
    cards = [card for deck_cards in chosen_cards(named, job) for card in deck_cards]
    path = pdf_path(job.output, f"deck-{joined_stem(named, job)}")
    with staged(path.parent, job.output) as stage:
        made = write_cards(stage, path.name, cards, job)
    warn_of_offset(job)
    return Written(stage.paths, made, how_to_print_cards(job), job.ink_advice)


@public
def box(
    job: Job,
    *names: File,
    output: Options.Output = None,
    paper: Options.Paper = None,
    card_size: Options.CardSize = None,
    thickness: Options.Thickness = None,
    margin: Options.Margin = None,
    only: Options.Only = None,
    copies: Options.Copies = None,
    table: Options.Table = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Written:
    """Print one tuck box that holds these decks."""
    decks = [cards for cards in chosen_cards(names, job) if cards]
    if job.thickness >= _SLEEVED_THICKNESS and job.card_size in CARD_SIZES.values():
        example = option("card_size", "66x91mm")
        warn(f"sleeves are larger than cards. If you use them, give their size, as in {example}.")
    count = sum(map(len, decks))
    shape = shape_for(count, job.card_size, job.thickness)
    pdf, sheets = print_box(decks, shape, job.paper, job.margin, job.style)
    path = pdf_path(job.output, f"box-{joined_stem(names, job)}")
    write_alone(path, pdf, job.output)
    how_many = counted(count, f"{card_name(job.card_size)} card")
    size = " x ".join(f"{side / MM:.1f}" for side in shape)
    return Written(
        [path],
        Made([path], f"a box for {how_many}, {size} mm, on {counted(sheets, 'sheet')}"),
        f"Print {print_on(job.paper)}, one-sided, on card stock.",
        *(f"{number}. {step}" for number, step in enumerate(STEPS, start=1)),
        job.ink_advice,
    )


@public
def calibrate(
    job: Job,
    *,
    output: Options.Output = None,
    paper: Options.Paper = None,
    card_size: Options.CardSize = None,
    backs: Options.Backs = None,
    bleed: Options.Bleed = None,
    margin: Options.Margin = None,
    offset: Options.Offset = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
) -> Written:
    """Print a test sheet, which shows a printer's scale and offset."""
    path = pdf_path(job.output, "calibrate")
    write_alone(path, print_calibration(job.sheet, job.offset, job.style), job.output)
    how = f"{print_on(job.sheet.page)}, two-sided, flipping on the {flip_edge(job.sheet)} edge"
    return Written(
        [path], Made([path], "1 sheet", sheets=1), f"Print {how}. Then follow the steps on it."
    )


def chosen_cards(
    names: Collection[str | Path], job: Job, systems: Collection[str] = SYSTEMS
) -> list[list[CardArt]]:
    """The cards of each named deck or file, after the options `only` and `copies`.

    A deck may be left empty. `systems` limits what the reference and conditions decks hold, and has
    no effect on any other.
    """
    warn_if_table_option_ignored(names, job)
    return select([open_cards(name, job, systems) for name in names], job.only, job.copies)


def open_cards(name: str | Path, job: Job, systems: Collection[str] = SYSTEMS) -> list[CardArt]:
    """The cards of a built-in deck, or of the deck or roll table in a file.

    `systems` limits what the reference and conditions decks hold, and has no effect on any other.
    """
    tables = job.tables
    if path := named_file(name, deck_names()):
        own_table = open_table(path, job)
        if not own_table.is_deck:
            from critprint.products.own_table import table_cards  # late, as few need it

            return table_cards(own_table, path.name, tables.conditions)
        return own_deck(own_table, path.name, tables.conditions)
    return _built_in_cards(str(name).lower(), tables, systems)


def _built_in_cards(name: str, tables: Tables, systems: Collection[str]) -> list[CardArt]:
    """The cards of the built-in deck with this name, as the house rules leave them.

    The reference deck holds only the cards of `systems`, and the conditions deck only their
    versions of a condition that differs by system.
    """
    from critprint.products.cards import built_in_decks  # late, as it needs the systems' pages

    if name == "reference":
        return built_in_decks.reference_deck(tables.rulebook(SYSTEMS), systems)
    if name == "conditions":
        return built_in_decks.conditions_deck(tables.rulebook([]), [*systems])
    system = owners()[name]
    [kind] = (kind for kind in system.decks if kind.name == name)
    return built_in_decks.system_deck(tables.ruleset(system.name), kind, tables.conditions)


def write_cards(stage: Stage, name: str, cards: Sequence[CardArt], job: Job) -> Made:
    """Print cards on sheets, stage the PDF as `name`, and return its line of the job's report.

    If the backs are printed separately, there are two PDFs, whose names end in -fronts and -backs.
    """
    title = f"{', '.join(dict.fromkeys(card.back.of_deck.name for card in cards))} cards"
    with progress("Cards", len(cards)) as advance:
        pdfs = print_sheets(title, cards, job.sheet, job.offset, job.style, advance)
    files = zip(file_names(name, job), pdfs, strict=True)
    paths = [stage.write(file_name, pdf) for file_name, pdf in files]
    sheets = sheets_for(cards, job)
    how_many = counted(len(cards), f"{card_name(job.card_size)} card")
    return Made(paths, f"{how_many} on {counted(sheets, 'sheet')}", sheets)


def file_names(name: str, job: Job) -> list[str]:
    """The names of a deck's PDFs: two if its backs are printed separately, and otherwise one."""
    halves = [f"{Path(name).stem}-{side}.pdf" for side in ("fronts", "backs")]
    return halves if job.backs == "separate" else [name]


def sheets_for(cards: Sequence[CardArt], job: Job) -> int:
    """How many sheets of paper these cards take."""
    return len(sheets_of(cards, job.sheet, job.style.theme))


def how_to_print_cards(job: Job) -> str:
    """A sentence on which paper to print the cards on, and how to print their backs."""
    return f"Print cards {print_on(job.sheet.page)}, {_HOW_TO_PRINT[job.backs]}."


def warn_of_offset(job: Job) -> None:
    """Warn if the option `offset`, which shifts the cards' backs, pushes them off the page.

    On landscape sheets it warns too that the offset must come from a test sheet that lay the same
    way.
    """
    sheet, offset = job.sheet, option("offset")
    if not any(job.offset) or sheet.backs in ("fold", "none"):
        return
    lost = sheet.overhang(job.offset)
    if lost > 0:
        largest_shift = max(abs(shift) for shift in job.offset)
        cure = option("margin", ceil(largest_shift / MM) + 4)
        warn(f"{offset} pushes backs {lost / MM:.1f} mm off the page. Give {cure}.")
    if sheet.page.landscape:
        warn(
            f"these sheets are landscape, so {offset} must come from `critprint calibrate` "
            "run with the same card size, bleed and margin."
        )
