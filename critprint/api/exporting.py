"""The job that writes decks and tables for print shops and virtual tabletops."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from critprint.api import values
from critprint.api.inputs import named_file, open_cards, open_deck_or_table, stem_of
from critprint.api.jobs import ExportJob
from critprint.api.output import Written, folder_path, staged
from critprint.api.progress import progress
from critprint.api.web import write_web
from critprint.errors import CritprintError, OptionError, Problem, option, warn
from critprint.exports import foundry
from critprint.exports.drivethru import drivethru_pdf
from critprint.exports.images import image_files
from critprint.exports.tts import tts_files
from critprint.model.cards import Deck
from critprint.model.stamp import deck_stamp
from critprint.model.words import counted, listed
from critprint.products.cards.selection import select
from critprint.products.file_names import distinct_stems
from critprint.rules.system import ChartKind
from critprint.systems import owners

_NEXT = {
    "png": "Each is at trim size.",
    "mpc": "Upload them to MakePlayingCards as they are: the bleed is included.",
    "gamecrafter": "Upload them to The Game Crafter as they are: the bleed is included.",
    "drivethru": "Upload each to DriveThruCards as a deck: the bleed is included.",
    "tts": "Copy the .json into Tabletop Simulator's Saves/Saved Objects folder.",
    "foundry": "In Foundry, make a Rollable Table for each, right-click it and choose Import Data.",
}
_IMAGES = ("png", "mpc", "gamecrafter", "drivethru", "tts")
_TARGETS_OF = {  # the options that only some targets take
    "dpi": ("png",),
    "url_prefix": ("tts",),
    **dict.fromkeys(["only", "copies", "card_size", "font"], _IMAGES),
    "theme": (*_IMAGES, "web"),
}

Files = Iterator[tuple[str, bytes]]


def export(target: str, *names: str | Path, **options: Any) -> Written:
    job, target = ExportJob(options), values.chosen("target", target, [*_NEXT, "web"])
    for name in unused_options(target):
        if name in job.given:
            warn(f"{option(name)} was ignored: it is only for {listed(_TARGETS_OF[name])}.")
    if target == "web":
        return write_web(names, job)
    if not names:
        raise OptionError("names", "Name a deck, a table or a file.")
    folder, names = folder_path(job.output, target), tuple(dict.fromkeys(names))
    named = dict(zip(distinct_stems(map(stem_of, names)), names, strict=True))
    files = _roll_tables(named, job) if target == "foundry" else _images(target, named, folder, job)
    sources = {Path(name).resolve() for name in names}
    with staged(folder) as stage:
        for file in files:
            if (path := stage.write(*file)).resolve() in sources:
                what = "would be replaced by its own export, and was left alone"
                raise CritprintError(Problem(str(path), what, "Write to another folder."))
    if strays := [path for stem in named for path in stage.strays(f"{stem}-*")]:
        warn(f"{counted(len(strays), 'older file')} still there, such as {strays[0].name}.")
    host = f"host them, and export again with {option('url_prefix')}"
    return Written(
        stage.paths,
        f"{folder}: {counted(len(stage.paths), 'file')}. {_NEXT[target]}",
        f"Other players cannot see local images: {host}."
        * (target == "tts" and not job.url_prefix),
    )


def unused_options(target: str) -> list[str]:
    return [name for name, targets in _TARGETS_OF.items() if target.lower() not in targets]


def _images(target: str, named: Mapping[str, str | Path], folder: Path, job: ExportJob) -> Files:
    decks = select([open_cards(name, job) for name in named.values()], job.only, job.copies)
    size, prefix = job.card_size, job.url_prefix or folder.resolve().as_uri()
    with progress("Images", sum(map(len, decks))) as advance:
        for stem, cards in zip(named, decks, strict=True):
            if cards and target == "tts":
                yield from tts_files(stem, cards, size, prefix, job.style, advance)
            elif cards and target == "drivethru":
                yield f"{stem}.pdf", drivethru_pdf(cards, size, job.style, advance)
            elif cards:
                yield from image_files(target, stem, cards, size, job.dpi, job.style, advance)


def _roll_tables(named: Mapping[str, str | Path], job: ExportJob) -> Files:
    for stem, name in named.items():
        if path := named_file(name, owners()):
            if isinstance(found := open_deck_or_table(path, job), Deck):
                yield from foundry.deck_files(stem, found, deck_stamp(found))
            else:
                yield from foundry.table_files(stem, found)
            continue
        ruleset = job.tables.ruleset(owners()[table := stem_of(name)].name)
        if isinstance(kind := ruleset.system.tables[table], ChartKind):
            yield from foundry.chart_files(ruleset, kind)
        else:
            yield from foundry.deck_files(stem, ruleset.deck(table), ruleset.stamp)
