"""The commands that play from the tables or look after them: their arguments and their help."""

from typing import Any

from click import Argument

from critprint.api import jobs
from critprint.api.declare import Options
from critprint.api.options import WithTables
from critprint.api.situation import foreign_options
from critprint.cli.command import PATH, Command
from critprint.model.words import listed
from critprint.systems import SYSTEMS, owners

_SYSTEMS, _TABLES = listed([*SYSTEMS], "or"), listed([*owners()], "or")


def _not_for_this_attack(arguments: dict[str, Any]) -> list[str]:
    """Other systems' options, and a stored AC where a target is named."""
    system = arguments["system"].lower()
    foreign = [*foreign_options(SYSTEMS if system == "all" else [system])]
    return [*foreign, "ac"] if arguments["target"] else foreign


TABLE_COMMANDS = [
    Command(
        "roll",
        jobs.RollJob,
        "Resolve one attack, with the table's dice or its own.",
        f"SYSTEM is {_SYSTEMS}. ATTACK is written as in a stat block; a bare +9 will do. "
        "With --party, it may be NAME/WEAPON.",
        examples=[
            'roll horowitz "longsword +9/+4 (1d8+5/19-20)" --ac 18 --d20 19,12,15',
            "roll critgen Ysolde/glaive --party party.csv --party foes.txt --target ogre --plus 2",
        ],
        arguments=[Argument(["system"]), Argument(["attack"])],
        json=True,
        typed_only=_not_for_this_attack,
    ),
    Command(
        "draw",
        jobs.DrawJob,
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
        typed_only=lambda arguments: jobs.DrawJob.BY_TABLE,
    ),
    Command(
        "odds",
        jobs.OddsJob,
        "Work out the exact odds of one attack.",
        f"SYSTEM is {_SYSTEMS}, or all to set them beside the core rule. ATTACK is written as in "
        "a stat block.",
        examples=['odds all "scythe +11 (2d4+7/x4)" --ac 12-30 -o scythe.pdf'],
        arguments=[Argument(["system"]), Argument(["attack"])],
        json=True,
        typed_only=lambda arguments: ["output", *_not_for_this_attack(arguments)],
    ),
    Command(
        "show",
        WithTables,
        "Print a table, one row of it, or one card.",
        f"TABLE is conditions, {_TABLES}; or a file with your own table or deck. TOTAL may be "
        "negative. REF is as printed on a card, or a condition's name.",
        examples=["show horowitz-crit 23", "show C17", "show stunned"],
        arguments=[Argument(["name"], metavar="TABLE_OR_REF"), Argument(["total"], required=False)],
        json=True,
    ),
    Command(
        "init",
        Options,
        "Write an editable copy of the tables.",
        "A sample party, foes, deck and theme come with it. No file is ever overwritten.",
        examples=["init house"],
        arguments=[Argument(["folder"], type=PATH, metavar="DIR")],
    ),
    Command(
        "check",
        jobs.CheckJob,
        "Validate the tables, a party, a deck or a roll table.",
        "It says what it understood. Without FILE it checks the tables, and that every entry "
        "fits its card and its insert.",
        examples=["check --data house", "check party.csv"],
        arguments=[Argument(["file"], type=PATH, required=False)],
        json=True,
    ),
]
