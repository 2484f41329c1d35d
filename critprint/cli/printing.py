"""The commands that print: `kit`, `screen`, `deck`, `handouts` and `calibrate`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from critprint.cli import options
from critprint.cli.command import Command
from critprint.cli.console import say
from critprint.cli.inputs import open_cards, open_party
from critprint.cli.options import example
from critprint.cli.output import DEFAULT_FOLDER, pdf_path, staged
from critprint.press.imposition import CardSheet, impose
from critprint.press.paper import Size, paper_name
from critprint.tables.house import SYSTEMS, SystemName, Tables

if TYPE_CHECKING:
    from critprint.press.pen import Point, Style

_systems = click.argument("systems", nargs=-1, type=options.SYSTEM, metavar="[SYSTEM]...")
_sheet = options.bundle(
    "sheet",
    lambda paper, card_size, backs, bleed, margin: impose(paper, card_size, backs, bleed, margin),
    options.paper,
    options.card_size,
    options.backs,
    options.bleed,
    options.margin,
)


@click.command(cls=Command, epilog=example("kit", "kit horowitz --paper a4 --party party.csv"))
@_systems
@options.output("The folder.  [default: output]")
@click.option("--party", type=options.PATH, metavar="FILE", help="Add handouts for this party.")
@click.option("--system", type=options.SYSTEM, help="For the handouts.  [default: the first]")
@options.handout_acs
@options.orientation
@_sheet
@options.offset
@options.only
@options.copies
@options.style
@options.tables
@options.encoding
def kit(
    systems: tuple[SystemName, ...],
    output: Path | None,
    party: Path | None,
    system: SystemName | None,
    acs: range | None,
    orientation: str | None,
    sheet: CardSheet,
    offset: "Point",
    only: str | None,
    copies: int,
    style: "Style",
    tables: Tables,
    encoding: str | None,
) -> None:
    """Print every insert and deck: the whole kit.

    SYSTEM is horowitz, severity or critgen; the default is all three.
    """
    from critprint.cli import jobs
    from critprint.products.cards.decks import built_in_deck, kit_decks
    from critprint.products.cards.selection import select

    systems = tuple(dict.fromkeys(systems or SYSTEMS))
    characters = open_party(party, tables, encoding) if party else None
    names = kit_decks(systems)
    decks = select([built_in_deck(tables, name, systems) for name in names], only, copies)
    size = jobs.insert_size(sheet.paper, orientation)
    with staged(output or DEFAULT_FOLDER) as stage:
        made = [
            jobs.write_screen(stage, f"screen-{each}.pdf", [each], size, tables, style)
            for each in systems
        ]
        for name, cards in zip(names, decks, strict=True):
            if cards:
                made.append(
                    jobs.write_cards(stage, f"deck-{name}.pdf", cards, sheet, offset, style)
                )
        if characters is not None:
            system = system or systems[0]
            made.append(
                jobs.write_handouts(
                    stage, "handouts/", characters, system, acs, sheet.paper, tables, style
                )
            )
    say("\n".join(made))
    say(f"{jobs.how_to_print_cards(sheet, offset)}\nPrint the rest one-sided, at actual size too.")


@click.command(cls=Command, epilog=example("screen horowitz --orientation portrait"))
@_systems
@options.output("The PDF.  [default: output/screen-SYSTEM.pdf]")
@options.paper
@options.orientation
@options.style
@options.tables
def screen(
    systems: tuple[SystemName, ...],
    output: Path | None,
    paper: Size,
    orientation: str | None,
    style: "Style",
    tables: Tables,
) -> None:
    """Print GM screen inserts, in one PDF.

    SYSTEM is horowitz, severity or critgen; the default is all three.
    """
    from critprint.cli import jobs

    systems = tuple(dict.fromkeys(systems))
    path, size = (
        pdf_path(output, "-".join(["screen", *systems])),
        jobs.insert_size(paper, orientation),
    )
    with staged(path.parent) as stage:
        made = jobs.write_screen(stage, path.name, systems or SYSTEMS, size, tables, style)
    say(f"{made}\nPrint on {paper_name(size)} {jobs.ACTUAL_SIZE}, one-sided.")


@click.command(
    cls=Command,
    epilog=example(
        "deck crit fumble --backs fold", "deck crit --only C01,C07-C09", "deck deck.csv"
    ),
)
@click.argument("names", nargs=-1, required=True, metavar="NAME_OR_FILE...")
@options.output("The PDF.  [default: output/deck-NAME.pdf]")
@_sheet
@options.offset
@options.only
@options.copies
@options.style
@options.tables
@options.encoding
def deck(
    names: tuple[str, ...],
    output: Path | None,
    sheet: CardSheet,
    offset: "Point",
    only: str | None,
    copies: int,
    style: "Style",
    tables: Tables,
    encoding: str | None,
) -> None:
    """Print decks of cards, which share sheets in one PDF.

    NAME is reference, conditions, crit, fumble, wounds or mishaps. FILE is your own deck, as
    CSV, TSV, XLSX or ODS.
    """
    from critprint.cli import jobs
    from critprint.products.cards.selection import select
    from critprint.products.file_names import file_stem

    titles, decks = zip(*(open_cards(name, tables, encoding) for name in names), strict=True)
    cards = [card for chosen in select(decks, only, copies) for card in chosen]
    path = pdf_path(output, f"deck-{file_stem(' '.join(titles))}")
    with staged(path.parent) as stage:
        made = jobs.write_cards(stage, path.name, cards, sheet, offset, style)
    say(f"{made}\n{jobs.how_to_print_cards(sheet, offset)}")


@click.command(cls=Command, epilog=example("handouts party.csv --system severity --ac 12-28"))
@click.argument("file", type=options.PATH)
@options.output("The folder.  [default: output/handouts]")
@click.option("--system", type=options.SYSTEM, default="horowitz", show_default=True)
@options.handout_acs
@options.paper
@options.style
@options.tables
@options.encoding
def handouts(
    file: Path,
    output: Path | None,
    system: SystemName,
    acs: range | None,
    paper: Size,
    style: "Style",
    tables: Tables,
    encoding: str | None,
) -> None:
    """Print a handout for each character of a party.

    FILE is a spreadsheet (CSV, TSV, XLSX, ODS), pasted stat blocks (.txt) or a Hero Lab
    portfolio (.por).
    """
    from critprint.cli import jobs

    party = open_party(file, tables, encoding)
    with staged(output or DEFAULT_FOLDER / "handouts") as stage:
        made = jobs.write_handouts(stage, "", party, system, acs, paper, tables, style)
    say(f"{made}\nPrint on {paper_name(paper)} {jobs.ACTUAL_SIZE}.")


@click.command(cls=Command, epilog=example("calibrate --paper a4 --backs short-edge"))
@options.output("The PDF.  [default: output/calibrate.pdf]")
@_sheet
@options.offset
@options.style
def calibrate(output: Path | None, sheet: CardSheet, offset: "Point", style: "Style") -> None:
    """Print a test sheet for your printer.

    It shows the print scale and the --offset to use.
    Give it the options that you will give `deck`, so that its page lies the same way.
    """
    from critprint.cli import jobs
    from critprint.products.calibration import flip_edge, print_calibration

    path = pdf_path(output, "calibrate")
    with staged(path.parent) as stage:
        stage.write(path.name, print_calibration(sheet, offset, style))
    say(f"{path}: 1 sheet")
    say(
        f"Print on {paper_name(sheet.page)} {jobs.ACTUAL_SIZE}, two-sided, flipping on the "
        f"{flip_edge(sheet)} edge. Then follow the steps on it."
    )
