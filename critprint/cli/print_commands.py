"""The commands that print or export: their arguments and their help."""

from typing import Any

from click import Argument

from critprint.api import jobs
from critprint.api.export_targets import TARGETS, unused_options
from critprint.cli.command import PATH, Command
from critprint.model.words import listed
from critprint.systems import SYSTEMS, deck_names, owners

_SYSTEMS, _DECKS = listed([*SYSTEMS], "or"), listed(deck_names(), "or")
_TABLES, _TARGETS = listed([*owners()], "or"), listed(TARGETS, "or")
_ANY_SYSTEMS = Argument(["systems"], nargs=-1, metavar="[SYSTEM]...")
_NAMES = Argument(["names"], nargs=-1, required=True, metavar="NAME_OR_FILE...")


def _stored_panels(arguments: dict[str, Any]) -> list[str]:
    """Typed pockets choose the panels, in place of any that are stored."""
    return ["panels"] if arguments["pockets"] else []


PRINT_COMMANDS = [
    Command(
        "kit",
        jobs.KitJob,
        "Print every insert and deck, and a guide to them.",
        f"SYSTEM is {_SYSTEMS}; the default is all of them.",
        examples=["kit", "kit horowitz --paper a4 --party party.csv"],
        arguments=[_ANY_SYSTEMS],
        typed_only=_stored_panels,
    ),
    Command(
        "screen",
        jobs.ScreenJob,
        "Print GM screen inserts, in one PDF.",
        f"SYSTEM is {_SYSTEMS}; the default is all of them. FILE is a roll table of your own.",
        examples=["screen horowitz --pockets 4 --orientation portrait"],
        arguments=[Argument(["systems"], nargs=-1, metavar="[SYSTEM_OR_FILE]...")],
        typed_only=_stored_panels,
    ),
    Command(
        "guide",
        jobs.GuideJob,
        "Print one page for the first evening.",
        "It says how each system plays, how often its effects land, and which of `kit`'s files "
        f"to print. SYSTEM is {_SYSTEMS}; the default is all of them.",
        examples=["guide", "guide severity --party party.csv"],
        arguments=[_ANY_SYSTEMS],
    ),
    Command(
        "deck",
        jobs.DeckJob,
        "Print decks of cards, which share sheets in one PDF.",
        f"NAME is {_DECKS}. FILE is your own deck or roll table.",
        examples=["deck crit fumble --backs fold", "deck crit --only C01,C07-C09", "deck deck.csv"],
        arguments=[_NAMES],
    ),
    Command(
        "box",
        jobs.BoxJob,
        "Print one tuck box that holds these decks.",
        f"NAME is {_DECKS}. FILE is your own deck.",
        examples=["box crit", "box crit fumble --thickness 0.6 --card-size 66x91mm"],
        arguments=[_NAMES],
    ),
    Command(
        "handouts",
        jobs.HandoutsJob,
        "Print a handout for each character of a party.",
        "FILE is a spreadsheet (CSV, TSV, XLSX, ODS), stat blocks (.txt, .md, .html) or a Hero "
        "Lab file (.por, .xml).",
        examples=["handouts party.csv --system severity --ac 12-28"],
        arguments=[Argument(["file"], type=PATH)],
    ),
    Command(
        "encounter",
        jobs.EncounterJob,
        "Print the GM's sheet for one fight.",
        "It has each foe's defences and damage, the party's ACs and saves, and how to play a "
        "threat or a fumble. FILE holds the foes, in any form that `handouts` reads.",
        examples=[
            'encounter foes.txt --party party.csv --title "The Flooded Mill"',
            "encounter bestiary.csv --who Troll,Wraith --system severity",
        ],
        arguments=[Argument(["files"], nargs=-1, required=True, type=PATH, metavar="FILE...")],
    ),
    Command(
        "calibrate",
        jobs.CalibrateJob,
        "Print a test sheet for your printer.",
        "It shows the print scale and the --offset to use. Give it the options that you will "
        "give `deck`, so that its page lies the same way.",
        examples=["calibrate --paper a4 --backs short-edge"],
    ),
    Command(
        "export",
        jobs.ExportJob,
        "Write for a print shop, a virtual tabletop or phones.",
        f"TARGET is {_TARGETS}. NAME_OR_FILE is as for `deck`; foundry takes a file, or "
        f"{_TABLES}; web takes systems and files, and by default every system.",
        examples=[
            "export gamecrafter crit fumble",
            "export foundry horowitz-crit wounds",
            "export web",
        ],
        arguments=[Argument(["target"]), Argument(["names"], nargs=-1, metavar="NAME_OR_FILE...")],
        typed_only=lambda arguments: unused_options(arguments["target"]),
    ),
]
