"""`roll`: resolve one attack."""

from collections.abc import Sequence
from pathlib import Path

import click

from critprint.cli import options, values
from critprint.cli.command import Command
from critprint.cli.console import say, say_json
from critprint.cli.inputs import open_deck
from critprint.cli.roll_report import as_json as report_json
from critprint.cli.roll_report import as_lines
from critprint.cli.situation import Described, described, refuse_critgen_options
from critprint.errors import OptionError, quote
from critprint.model.cards import Deck, ref_key
from critprint.model.stamp import deck_stamp
from critprint.model.words import attack_text
from critprint.rules.rolling import play
from critprint.rules.sources import TableDice
from critprint.rules.systems import decks_drawn_from, system_of
from critprint.tables.house import SystemName, Tables


@click.command(
    cls=Command,
    epilog=options.example(
        'roll horowitz "longsword +9/+4 (1d8+5/19-20)" --ac 18 --d20 19,12,15',
        "roll critgen Ysolde/glaive --party party.csv --ac 18 --seed 7",
    ),
)
@click.argument("system", type=options.SYSTEM, metavar="SYSTEM")
@click.option("--ac", type=values.MODIFIER, metavar="N", required=True, help="The target's AC.")
@click.option(
    "--d20",
    "faces",
    type=values.FACES,
    default="",
    help="The d20s rolled at the table, in order: 19,12,15. Any left out are rolled.",
)
@click.option("--card", "refs", metavar="REFS", default="", help="The cards drawn: C17,C03.")
@click.option("--seed", type=int, metavar="N", help="Makes the rolls repeatable.")
@click.option(
    "--deck",
    "deck_files",
    type=options.PATH,
    metavar="FILE",
    multiple=True,
    help="critgen: draw from your own deck. Give it twice for crits and fumbles.",
)
@described
@options.tables
@options.as_json
def roll(
    system: SystemName,
    ac: int,
    faces: tuple[int, ...],
    refs: str,
    seed: int | None,
    deck_files: tuple[Path, ...],
    described: Described,
    tables: Tables,
    as_json: bool,
) -> None:
    """Resolve one attack, with the table's dice or its own.

    SYSTEM is horowitz, severity or critgen. ATTACK is written as in a stat block; a bare +9
    will do.
    """
    refuse_critgen_options(system)
    rules, stamp = tables.rules(system), tables.stamp(system)
    own = tuple(open_deck(path, described.encoding) for path in deck_files if system == "critgen")
    situation = described.situation(ac, tables, own)
    dice = TableDice(faces, _known(refs, decks_drawn_from(rules, situation.options)), seed)
    result = play(system_of(rules), situation, dice)
    if as_json:
        codes = {"decks": {deck.name: deck_stamp(deck).code for deck in own}} if own else {}
        say_json({"system": system, "tables": stamp.code} | codes | report_json(result))
    else:
        say(f"{attack_text(situation.attack)} · {system}, {stamp}")
        for deck in own:
            say(f"Deck {deck.name}, {deck_stamp(deck)}")
        say("\n".join(as_lines(result)))


def _known(refs: str, decks: Sequence[Deck]) -> list[str]:
    """The refs as the decks spell them."""
    known = {ref_key(it.ref): it.ref for deck in decks for it in deck.cards if it.copies}
    left_out = {ref_key(it.ref) for deck in decks for it in deck.cards} - known.keys()
    typed = [ref for ref in refs.split(",") if ref.strip()]
    if typed and not decks:
        raise OptionError("argument", "This system draws no cards. Give its dice with --d20.")
    for ref in typed:
        if ref_key(ref) in left_out:
            raise OptionError(
                "argument", f"--card {quote(ref)} has 0 copies, so it cannot be drawn."
            )
        if ref_key(ref) not in known:
            spans = " and ".join(f"{deck.cards[0].ref} to {deck.cards[-1].ref}" for deck in decks)
            raise OptionError(
                "argument", f"--card {quote(ref)} is not in this system's decks: {spans}."
            )
    if len(set(map(ref_key, typed))) < len(typed):
        raise OptionError(
            "argument", "--card names a card twice, but the cards drawn are all different."
        )
    return [known[ref_key(ref)] for ref in typed]
