"""Each command's arguments and help. Its options are those of the job of its name."""

from pathlib import Path

import click
from click import Argument

from critprint import limits
from critprint.api.options import EXPORT_TARGETS
from critprint.cli.command import Command, example_help
from critprint.cli.console import say
from critprint.model.words import listed
from critprint.systems import SYSTEMS, deck_names, owners

_SYSTEMS = listed([*SYSTEMS], "or")
_DECKS = listed(deck_names(), "or")
_TABLES = listed([*owners()], "or")
_TARGETS = listed(EXPORT_TARGETS, "or")
_ANY_SYSTEMS = Argument(["systems"], nargs=-1, metavar="[SYSTEM]...")
_NAMES = Argument(["names"], nargs=-1, required=True, metavar="NAME_OR_FILE...")


@click.command(epilog=example_help("studio", "studio thursday --port 8600 --no-browser"))
@click.argument("folder", default=".", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--port",
    type=click.IntRange(0, limits.PORT),
    metavar="N",
    help="The port to listen on. Without it, 8520 is tried first, and then any free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def studio(folder: Path, port: int | None, no_browser: bool) -> None:
    """Make the kit, handouts and fights in your browser.

    It saves your choices, your party and your fights in FOLDER, or in the working folder, as the
    files that the other commands read. Only this computer can reach it.
    """
    from critprint.studio.server import serve  # late, as no other command needs Flask

    serve(folder, port, browser=not no_browser, say=say)


COMMANDS: list[click.Command] = [
    studio,
    Command(
        "kit",
        "Print every screen panel and deck, and a guide to them.",
        f"SYSTEM is {_SYSTEMS}; the default is all of them.",
        examples=[
            "kit",
            "kit horowitz --paper a4 --party party.csv",
            "kit critgen --changed --data house",
        ],
        arguments=[_ANY_SYSTEMS],
    ),
    Command(
        "screen",
        "Print GM screen panels, in one PDF.",
        f"SYSTEM is {_SYSTEMS}; the default is all of them. FILE is a roll table of your own.",
        examples=["screen horowitz --pockets 4 --orientation portrait"],
        arguments=[Argument(["systems"], nargs=-1, metavar="[SYSTEM_OR_FILE]...")],
    ),
    Command(
        "guide",
        "Print one page for the first evening.",
        "It says how each system plays, how often its effects land, and which of `kit`'s files "
        f"to print. SYSTEM is {_SYSTEMS}; the default is all of them.",
        examples=["guide", "guide severity --party party.csv"],
        arguments=[_ANY_SYSTEMS],
    ),
    Command(
        "deck",
        "Print decks of cards, which share sheets in one PDF.",
        f"NAME is {_DECKS}. FILE is your own deck or roll table.",
        examples=["deck crit fumble --backs fold", "deck crit --only C01,C07-C09", "deck deck.csv"],
        arguments=[_NAMES],
    ),
    Command(
        "box",
        "Print one tuck box that holds these decks.",
        f"NAME is {_DECKS}. FILE is your own deck.",
        examples=["box crit", "box crit fumble --thickness 0.6 --card-size 66x91mm"],
        arguments=[_NAMES],
    ),
    Command(
        "handouts",
        "Print a handout for each character of a party.",
        "FILE is a spreadsheet (CSV, TSV, XLSX, ODS), stat blocks (.txt, .md, .html) or a Hero "
        "Lab file (.por, .xml). A character with no attack that can crit gets no handout.",
        examples=["handouts party.csv --system severity --ac 12-28"],
        arguments=[Argument(["file"])],
    ),
    Command(
        "encounter",
        "Print the GM's sheet for one fight.",
        "It has each foe's defenses and damage, the party's ACs and saves, and how to play a "
        "threat or a fumble. NAME is a creature that `bestiary` lists, with any count. FILE has a "
        "name on each line, or is in any form that `handouts` reads.",
        examples=[
            'encounter owlbear "3 ghouls" --party party.csv --buff Haste,Bless',
            'encounter foes.txt --party party.csv --title "The Flooded Mill"',
            "encounter monsters.csv --who Troll,Wraith --system severity",
        ],
        arguments=[_NAMES],
    ),
    Command(
        "calibrate",
        "Print a test sheet for your printer.",
        "It shows the print scale and the --offset to use. Give it the options that you will "
        "give `deck`, so that its page lies the same way.",
        examples=["calibrate --paper a4 --backs short-edge"],
    ),
    Command(
        "export",
        "Write for a print shop, a virtual tabletop or phones.",
        f"TARGET is {_TARGETS}. NAME_OR_FILE is as for `deck`; foundry takes a file, or "
        f"{_TABLES}; web takes systems and files, and by default every system.",
        examples=[
            "export gamecrafter crit fumble",
            "export foundry horowitz-crit wounds",
            "export web",
        ],
        arguments=[Argument(["target"]), Argument(["names"], nargs=-1, metavar="NAME_OR_FILE...")],
    ),
    Command(
        "roll",
        "Resolve one attack, with the table's dice or its own.",
        f"SYSTEM is {_SYSTEMS}. ATTACK is written as in a stat block; a bare +9 will do. "
        "Or it is NAME/WEAPON, of a built-in creature or one in --party.",
        examples=[
            'roll horowitz "longsword +9/+4 (1d8+5/19-20)" --ac 18 --d20 19,12,15',
            "roll severity owlbear/bite --target ghoul",
            "roll critgen Ysolde/glaive --party party.csv --target ogre --stance Haste",
        ],
        arguments=[Argument(["system"]), Argument(["attack"])],
        json=True,
    ),
    Command(
        "draw",
        "Draw a card or roll on a table, with no attack.",
        f"TABLE is your own file, or {_TABLES}. COLUMN is a damage type or a kind of attack; "
        "without it, you get the whole card.",
        examples=[
            "draw crit slashing --multiplier 3",
            "draw wounds piercing --tier light",
            "draw horowitz-crit --modifier -3",
            "draw mine.csv --roll 55",
        ],
        arguments=[Argument(["table"]), Argument(["column"], required=False)],
        json=True,
    ),
    Command(
        "odds",
        "Work out the exact odds of one attack.",
        f"SYSTEM is {_SYSTEMS}, or all to set them beside the core rule. ATTACK is as for `roll`.",
        examples=['odds all "scythe +11 (2d4+7/x4)" --ac 12-30 -o scythe.pdf'],
        arguments=[Argument(["system"]), Argument(["attack"])],
        json=True,
    ),
    Command(
        "show",
        "Print a table, one row of it, or one card.",
        f"TABLE is conditions, {_TABLES}; or a file with your own table or deck. TOTAL may be "
        "negative. REF is as printed on a card, or a condition's name.",
        examples=["show horowitz-crit 23", "show C17", "show stunned"],
        arguments=[Argument(["name"], metavar="TABLE_OR_REF"), Argument(["total"], required=False)],
        json=True,
    ),
    Command(
        "bestiary",
        "List the built-in creatures.",
        "Each WORD must be in a creature's name or book. Without any, all are listed. "
        "`check NAME` shows one creature's figures.",
        examples=["bestiary wolf", "bestiary --cr 1-5 --type undead"],
        arguments=[Argument(["words"], nargs=-1, metavar="[WORD]...")],
        json=True,
    ),
    Command(
        "init",
        "Start a folder of house rules, with samples.",
        "A sample party, foes, deck and theme come with it. No file is ever overwritten.",
        examples=["init house"],
        arguments=[
            Argument(["folder"], type=click.Path(path_type=Path, readable=False), metavar="DIR")
        ],
    ),
    Command(
        "check",
        "Check the tables, a party, a deck or a roll table.",
        "It says what it understood of FILE, or of the creature NAME. With neither, it checks that "
        "every entry of the tables fits its card and its panel, and lists what your house rules "
        "change and how to reprint it.",
        examples=["check --data house", "check party.csv", 'check "dire wolf"'],
        arguments=[Argument(["file"], required=False, metavar="[FILE_OR_NAME]")],
        json=True,
    ),
]
