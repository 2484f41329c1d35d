"""The job that writes for print shops, virtual tabletops and phones."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from critprint.api import values
from critprint.api.inputs import named_file, open_tables, stem_of, warn_if_table_option_ignored
from critprint.api.job import Job, progress, public
from critprint.api.jobs.cards import chosen_cards
from critprint.api.jobs.web import write_page
from critprint.api.license import write_license
from critprint.api.options import EXPORT_OPTIONS, EXPORT_TARGETS, File, Options, unused_by_export
from critprint.api.output import Written, folder_path, staged
from critprint.errors import CritprintError, OptionError, Problem, option, warn
from critprint.exports import Files
from critprint.exports.drivethru import drivethru_pdf
from critprint.exports.foundry import foundry_files
from critprint.exports.images import image_files
from critprint.exports.tts import tts_files
from critprint.model.table import Table
from critprint.model.words import counted, listed
from critprint.products.file_names import distinct_stems
from critprint.products.system_pages import pages_of
from critprint.rules.system import ChartKind
from critprint.systems import SYSTEMS, owners

_NEXT_STEP = {
    "png": "Each is at trim size.",
    "mpc": "Upload them to MakePlayingCards as they are: the bleed is included.",
    "gamecrafter": "Upload them to The Game Crafter as they are: the bleed is included.",
    "drivethru": "For DriveThruCards, one PDF is one deck, and the bleed is included.",
    "tts": "Copy the .json into Tabletop Simulator's Saves/Saved Objects folder.",
    "foundry": "In Foundry, make a Rollable Table for each, right-click it and choose Import Data.",
}


@public
def export(
    job: Job,
    target: str,
    *names: File,
    output: Options.Output = None,
    card_size: Options.CardSize = None,
    only: Options.Only = None,
    copies: Options.Copies = None,
    table: Options.Table = None,
    dpi: Options.Dpi = None,
    url_prefix: Options.UrlPrefix = None,
    party: Options.WebParty = None,
    deck: Options.Deck = None,
    serve: Options.Serve = False,
    port: Options.Port = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Written:
    """Write decks and tables for a print shop, a virtual tabletop or phones.

    `target` says which, such as 'mpc', 'foundry' or 'web'. `names` are decks, tables or files; for
    'web' they are systems or files, and may be left out.
    """
    target = values.read_choice("target", target, EXPORT_TARGETS)
    for name in unused_by_export(target):
        if name in job.given:
            warn(f"{option(name)} was ignored: it is only for {listed(EXPORT_OPTIONS[name])}.")
    if target == "web":
        return write_page(names, job)
    if not names:
        raise OptionError("names", "Name a deck, a table or a file.")
    folder = folder_path(job.output, target)
    names = tuple(dict.fromkeys(names))
    stems = distinct_stems(stem_of(name, job) for name in names)
    named = dict(zip(stems, names, strict=True))
    if target == "foundry":
        files = _foundry_tables(named, job)
    else:
        files = _images(target, named, folder, job)
    sources = {Path(name).resolve() for name in names}
    with staged(folder) as stage:
        for file_name, content in files:
            path = stage.write(file_name, content)
            if path.resolve() in sources:
                what = "would be replaced by its own export, and was left alone"
                raise CritprintError(Problem(str(path), what, "Write to another folder."))
        exported = counted(len(stage.paths), "file")
        license_line = write_license(stage)
    strays = [path for stem in named for path in stage.strays(f"{stem}-*")]
    if strays:
        warn(f"{counted(len(strays), 'older file')} still there, such as {strays[0].name}.")
    summary = f"{folder}: {exported}. {_NEXT_STEP[target]}"
    return Written(stage.paths, summary, _caveat(target, list(named), job), license_line)


def _caveat(target: str, stems: Sequence[str], job: Job) -> str:
    """A sentence on what the target cannot do with these files, or '' if there is no such thing.

    `stems` are the exported tables' names as they stand in the files' names.
    """
    charts = {chart.name for system in SYSTEMS.values() for chart in system.charts}
    with_modifiers = [stem for stem in stems if stem in charts]
    if target == "foundry" and with_modifiers:
        return (
            f"Foundry cannot ask for a modifier. Before you roll on {listed(with_modifiers)}, add "
            "it to the table's formula, as in 1d20 + 7, or half of the rows cannot come up."
        )
    if target == "tts" and not job.url_prefix:
        cure = f"host them, and export again with {option('url_prefix')}"
        return f"Other players cannot see local images: {cure}."
    return ""


def _images(target: str, decks_by_stem: Mapping[str, str | Path], folder: Path, job: Job) -> Files:
    """The name and bytes of each file of card images for a target, such as 'png' or 'tts'.

    DriveThruCards gets one PDF for each deck. `folder` is where Tabletop Simulator will look for
    the images, unless the option `url_prefix` says otherwise.
    """
    decks = chosen_cards(decks_by_stem.values(), job)
    size = job.card_size
    prefix = job.url_prefix or folder.resolve().as_uri()
    with progress("Images", sum(map(len, decks))) as advance:
        for stem, cards in zip(decks_by_stem, decks, strict=True):
            if not cards:
                continue
            if target == "tts":
                yield from tts_files(stem, cards, size, prefix, job.style, advance)
            elif target == "drivethru":
                yield f"{stem}.pdf", drivethru_pdf(cards, size, job.style, advance)
            else:
                yield from image_files(target, stem, cards, size, job.dpi, job.style, advance)


def _foundry_tables(tables_by_stem: Mapping[str, str | Path], job: Job) -> Files:
    """The name and bytes of each file for Foundry, from built-in tables or a group's files."""
    warn_if_table_option_ignored(tables_by_stem.values(), job)
    for stem, name in tables_by_stem.items():
        if path := named_file(name, owners()):
            yield from _own_foundry_tables(stem, open_tables(path, job))
            continue
        table_name = stem_of(name, job)
        ruleset = job.tables.ruleset(owners()[table_name].name)
        table = ruleset.table(table_name)
        kind = ruleset.system.tables[table_name]
        how_to_roll = ""
        if isinstance(kind, ChartKind):
            table = replace(table, name=kind.title)
            how_to_roll = pages_of(ruleset).how_to_roll(table_name)
        yield from foundry_files(stem, table, ruleset.stamp, how_to_roll)


def _own_foundry_tables(stem: str, tables: Sequence[Table]) -> Files:
    """The Foundry files of the tables in one file. Of several, each adds its name to the stem."""
    if len(tables) > 1:
        stems = [f"{stem}-{ending}" for ending in distinct_stems(table.name for table in tables)]
    else:
        stems = [stem]
    for name, table in zip(stems, tables, strict=True):
        yield from foundry_files(name, table, table.stamp)
