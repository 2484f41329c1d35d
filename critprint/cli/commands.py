"""Each command: its arguments, its help, and the job that it calls.

A job is imported when it runs, so that `roll` never pays for ReportLab.
"""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click

import critprint
from critprint.api import jobs
from critprint.api.declare import Options
from critprint.api.options import WithTables
from critprint.api.situation import foreign_options
from critprint.cli.command import Command, Group
from critprint.cli.console import answer, say
from critprint.model.words import listed
from critprint.systems import SYSTEMS, deck_names, owners

_SYSTEMS, _DECKS, _TABLES = (listed([*it], "or") for it in (SYSTEMS, deck_names(), owners()))
_PATH = click.Path(path_type=Path, readable=False)  # the readers explain a bad path, with status 1
_systems = click.argument("systems", nargs=-1, metavar="[SYSTEM]...")
_names = click.argument("names", nargs=-1, required=True, metavar="NAME_OR_FILE...")


@click.group(
    cls=Group,
    help="Printable critical hits and fumbles for Pathfinder 1e, and a resolver that agrees.\n\n"
    f"The systems are {listed([*SYSTEMS])}. Defaults for any option can be kept in "
    "critprint.toml, in the working folder.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nExample:\n  critprint kit\n  critprint deck --help",
)
@click.version_option(critprint.__version__, prog_name="critprint")
def cli() -> None:
    pass


def _command(job: type[Options], *examples: str, **details: Any) -> Callable[..., Command]:
    """`names` fills the {} in the command's help."""
    return cli.command(cls=Command, job=job, examples=examples, **details)  # type: ignore[return-value]


def _api(name: str) -> Any:
    return resolve_name(f"critprint.api.{name}")


def _not_for_this_attack(arguments: dict[str, Any]) -> list[str]:
    """Other systems' options, and a stored AC where a target is named."""
    system = arguments["system"].lower()
    return [*foreign_options(SYSTEMS if system == "all" else [system])] + ["ac"] * bool(
        arguments["target"]
    )


@_command(jobs.KitJob, "kit", "kit horowitz --paper a4 --party party.csv", names=_SYSTEMS)
@_systems
def kit(systems: tuple[str, ...], **options: Any) -> None:
    """Print every insert and deck: the whole kit.

    SYSTEM is {}; the default is all of them.
    """
    say(critprint.kit(*systems, **options).report)


@_command(jobs.ScreenJob, "screen horowitz --pockets 4 --orientation portrait", names=_SYSTEMS)
@click.argument("systems", nargs=-1, metavar="[SYSTEM_OR_FILE]...")
def screen(systems: tuple[str, ...], **options: Any) -> None:
    """Print GM screen inserts, in one PDF.

    SYSTEM is {}; the default is all of them. FILE is a roll table of your own.
    """
    say(critprint.screen(*systems, **options).report)


@_command(jobs.GuideJob, "guide", "guide severity --party party.csv", names=_SYSTEMS)
@_systems
def guide(systems: tuple[str, ...], **options: Any) -> None:
    """Print one page for the first evening.

    It says how each system plays, how often its effects land, and which of `kit`'s files to
    print. SYSTEM is {}; the default is all of them.
    """
    say(_api("guide:guide")(*systems, **options).report)


@_command(
    jobs.DeckJob,
    "deck crit fumble --backs fold",
    "deck crit --only C01,C07-C09",
    "deck deck.csv",
    names=_DECKS,
)
@_names
def deck(names: tuple[str, ...], **options: Any) -> None:
    """Print decks of cards, which share sheets in one PDF.

    NAME is {}. FILE is your own deck, as CSV, TSV, XLSX or ODS.
    """
    say(critprint.deck(*names, **options).report)


@_command(
    jobs.BoxJob, "box crit", "box crit fumble --thickness 0.6 --card-size 66x91mm", names=_DECKS
)
@_names
def box(names: tuple[str, ...], **options: Any) -> None:
    """Print one tuck box that holds these decks.

    NAME is {}. FILE is your own deck.
    """
    say(_api("box:box")(*names, **options).report)


@_command(jobs.HandoutsJob, "handouts party.csv --system severity --ac 12-28")
@click.argument("file", type=_PATH)
def handouts(file: Path, **options: Any) -> None:
    """Print a handout for each character of a party.

    FILE is a spreadsheet (CSV, TSV, XLSX, ODS), pasted stat blocks (.txt) or a Hero Lab
    portfolio (.por).
    """
    say(critprint.handouts(file, **options).report)


@_command(
    jobs.EncounterJob,
    'encounter foes.txt --party party.csv --title "The Sunken Barrow"',
    "encounter bestiary.csv --who Troll,Wraith --system severity",
)
@click.argument("files", nargs=-1, required=True, type=_PATH, metavar="FILE...")
def encounter(files: tuple[Path, ...], **options: Any) -> None:
    """Print the GM's sheet for one fight.

    It has each foe's defences and damage, the party's ACs and saves, and how to play a threat
    or a fumble. FILE holds the foes, in any form that `handouts` reads.
    """
    say(_api("encounter:encounter")(*files, **options).report)


@_command(jobs.CalibrateJob, "calibrate --paper a4 --backs short-edge")
def calibrate(**options: Any) -> None:
    """Print a test sheet for your printer.

    It shows the print scale and the --offset to use. Give it the options that you will give
    `deck`, so that its page lies the same way.
    """
    say(_api("printing:calibrate")(**options).report)


@_command(
    jobs.ExportJob,
    "export gamecrafter crit fumble",
    "export foundry horowitz-crit wounds",
    "export web",
    typed_only=lambda arguments: _api("exporting:unused_options")(arguments["target"]),
    names=_TABLES,
)
@click.argument("target")
@click.argument("names", nargs=-1, metavar="NAME_OR_FILE...")
def export(target: str, names: tuple[str, ...], **options: Any) -> None:
    """Write for a print shop, a virtual tabletop or phones.

    TARGET is png, mpc, gamecrafter, drivethru, tts, foundry or web. NAME_OR_FILE is as for `deck`;
    foundry takes a file, or {}; web takes systems and files, and by default every system.
    """
    say(_api("exporting:export")(target, *names, **options).report)


@_command(
    jobs.RollJob,
    'roll horowitz "longsword +9/+4 (1d8+5/19-20)" --ac 18 --d20 19,12,15',
    "roll critgen Ysolde/glaive --party party.csv --party foes.txt --target ogre --plus 2",
    json=True,
    typed_only=_not_for_this_attack,
    names=_SYSTEMS,
)
@click.argument("system")
@click.argument("attack")
def roll(system: str, attack: str, json: bool = False, **options: Any) -> None:
    """Resolve one attack, with the table's dice or its own.

    SYSTEM is {}. ATTACK is written as in a stat block; a bare +9 will do.
    """
    answer(critprint.roll(system, attack, **options), json)


@_command(
    jobs.DrawJob,
    "draw crit slashing --multiplier 3",
    "draw wounds piercing --tier light",
    "draw horowitz-crit --modifier -3",
    "draw mine.csv --roll 55",
    json=True,
    typed_only=lambda arguments: _api("draw:SOMETIMES_USED"),
    names=_TABLES,
)
@click.argument("table")
@click.argument("column", required=False)
def draw(table: str, column: str | None, json: bool = False, **options: Any) -> None:
    """Draw a card or roll on a table, with no attack.

    TABLE is your own file, or {}. COLUMN is a damage type or a kind of attack; without it, you
    get the whole card.
    """
    answer(critprint.draw(table, column, **options), json)


@_command(
    jobs.OddsJob,
    'odds all "scythe +11 (2d4+7/x4)" --ac 12-30 -o scythe.pdf',
    json=True,
    typed_only=lambda arguments: ["output", *_not_for_this_attack(arguments)],
    names=_SYSTEMS,
)
@click.argument("system")
@click.argument("attack")
def odds(system: str, attack: str, json: bool = False, **options: Any) -> None:
    """Work out the exact odds of one attack.

    SYSTEM is {}, or all to set them beside the core rule. ATTACK is written as in a stat block.
    """
    answer(critprint.odds(system, attack, **options), json)


@_command(WithTables, "show horowitz-crit 23", "show C17", "show stunned", json=True, names=_TABLES)
@click.argument("name", metavar="TABLE_OR_REF")
@click.argument("total", required=False)
def show(name: str, total: str | None, json: bool = False, **options: Any) -> None:
    """Print a table, one row of it, or one card.

    TABLE is conditions, {}; or a file with your own table or deck. TOTAL may be negative. REF is
    as printed on a card, or a condition's name.
    """
    answer(_api("show:show")(name, total, **options), json)


@_command(Options, "init house")
@click.argument("folder", type=_PATH, metavar="DIR")
def init(folder: Path) -> None:
    """Write an editable copy of the tables.

    A sample party and deck come with it. A file that is already there is never overwritten.
    """
    say(_api("init:init")(folder).report)


@_command(jobs.CheckJob, "check --data house", "check party.csv", json=True)
@click.argument("file", type=_PATH, required=False)
def check(file: Path | None, json: bool = False, **options: Any) -> None:
    """Validate the tables, a party, a deck or a roll table.

    It says what it understood. Without FILE it checks the tables, and that every entry fits its
    card and its insert.
    """
    answer(_api("check:check")(file, **options), json)
