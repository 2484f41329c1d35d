"""`export`: decks and tables for print shops and virtual tabletops."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from critprint import limits
from critprint.cli import options, values
from critprint.cli.command import Command, given
from critprint.cli.console import progress, say, warn
from critprint.cli.inputs import deck_file, open_cards, open_deck
from critprint.cli.output import DEFAULT_FOLDER, staged
from critprint.model.words import counted, listed
from critprint.press.paper import Size
from critprint.tables.house import Tables

if TYPE_CHECKING:
    from critprint.press.pen import Style

_NEXT = {
    "png": "Each is at trim size.",
    "mpc": "Upload them to MakePlayingCards as they are: the bleed is included.",
    "gamecrafter": "Upload them to The Game Crafter as they are: the bleed is included.",
    "tts": "Copy the .json into Tabletop Simulator's Saves/Saved Objects folder.",
    "foundry": "In Foundry, make a Rollable Table for each, right-click it and choose Import Data.",
}
_IMAGES = ("png", "mpc", "gamecrafter", "tts")
_TARGETS_OF = {  # the options that only some targets take
    "dpi": ("png",),
    "url-prefix": ("tts",),
    **dict.fromkeys(["only", "copies", "card-size", "theme", "font"], _IMAGES),
}


@click.command(
    cls=Command,
    epilog=options.example("export gamecrafter crit fumble", "export foundry horowitz-crit wounds"),
)
@click.argument("target", type=values.one_of(_NEXT), metavar="TARGET")
@click.argument("names", nargs=-1, required=True, metavar="NAME_OR_FILE...")
@options.output("The folder.  [default: output/TARGET]")
@click.option(
    "--dpi",
    metavar="N",
    type=values.WholeNumber(18, limits.DPI),
    default=300,
    show_default=True,
    help="For png.",
)
@click.option("--url-prefix", metavar="URL", help="For tts: where you will host the images.")
@options.card_size
@options.only
@options.copies
@options.style
@options.tables
@options.encoding
def export(
    target: str,
    names: tuple[str, ...],
    output: Path | None,
    dpi: int,
    url_prefix: str | None,
    card_size: Size,
    only: str | None,
    copies: int,
    style: "Style",
    tables: Tables,
    encoding: str | None,
) -> None:
    """Write decks for a print shop or a virtual tabletop.

    TARGET is png, mpc, gamecrafter, tts or foundry. NAME_OR_FILE is as for `deck`; foundry takes
    horowitz-crit, horowitz-fumble, crit, fumble, wounds, mishaps or a file.
    """
    from critprint.exports.images import image_files
    from critprint.exports.tts import tts_files
    from critprint.products.cards.selection import select
    from critprint.products.file_names import distinct_stems

    for name in given():
        if target not in _TARGETS_OF.get(name, _NEXT):
            warn(f"--{name} was ignored: it is only for {listed(_TARGETS_OF[name])}.")
    folder, names = output or DEFAULT_FOLDER / target, tuple(dict.fromkeys(names))
    stems = distinct_stems(Path(name).stem for name in names)
    with staged(folder) as stage:
        if target == "foundry":
            for file in _roll_tables(names, stems, tables, encoding):
                stage.write(*file)
        else:
            decks = select([open_cards(name, tables, encoding)[1] for name in names], only, copies)
            prefix = url_prefix or folder.resolve().as_uri()
            with progress("Images", sum(map(len, decks))) as advance:
                for stem, cards in zip(stems, decks, strict=True):
                    if not cards:
                        continue
                    if target == "tts":
                        files = tts_files(stem, cards, card_size, prefix, style, advance)
                    else:
                        files = image_files(target, stem, cards, card_size, dpi, style, advance)
                    for file in files:
                        stage.write(*file)
    say(f"{folder}: {counted(len(stage.paths), 'file')}. {_NEXT[target]}")
    if target == "tts" and not url_prefix:
        say("Other players cannot see local images: host them, and export again with --url-prefix.")
    if strays := [path for stem in stems for path in stage.strays(f"{stem}-*")]:
        warn(f"{counted(len(strays), 'older file')} still there, such as {strays[0].name}.")


def _roll_tables(
    names: Sequence[str], stems: Sequence[str], tables: Tables, encoding: str | None
) -> Iterator[tuple[str, bytes]]:
    from critprint.exports import foundry
    from critprint.model.stamp import deck_stamp
    from critprint.products.entries import TABLES, stamp_of

    for name, stem in zip(names, stems, strict=True):
        if path := deck_file(name, (table for table, system in TABLES.items() if system)):
            deck = open_deck(path, encoding)
            yield from foundry.deck_files(stem, deck, deck_stamp(deck))
        elif TABLES[name := name.lower()] == "horowitz":
            yield from foundry.horowitz_files(tables, name)
        else:
            yield from foundry.deck_files(stem, tables.deck(name), stamp_of(tables, name))
