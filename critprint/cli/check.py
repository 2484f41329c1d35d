"""`check`: validate the tables, a party or a deck, and say what was understood."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from critprint.cli import options
from critprint.cli.command import Command
from critprint.cli.console import say, say_json, warn
from critprint.cli.inputs import open_deck, open_party, warn_of_skipped
from critprint.errors import refuse
from critprint.model.attack import Attack, Creature
from critprint.model.cards import Card
from critprint.model.entry_text import dice_in
from critprint.model.stamp import Stamp, deck_stamp
from critprint.model.words import attack_text, counted, listed
from critprint.press.paper import Size, card_name, paper_name
from critprint.tables.house import SYSTEMS, Tables

if TYPE_CHECKING:
    from critprint.press.pen import Style


@click.command(cls=Command, epilog=options.example("check --data house", "check party.csv"))
@click.argument("file", type=options.PATH, required=False)
@options.card_size
@options.paper
@options.orientation
@options.style
@options.tables
@options.encoding
@options.as_json
def check(
    file: Path | None,
    card_size: Size,
    paper: Size,
    orientation: str | None,
    style: "Style",
    tables: Tables,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Validate the tables, a party or a deck.

    It says what it understood. Without FILE it checks the tables, and that every entry fits its
    card and its insert.
    """
    from critprint.cli.jobs import insert_size
    from critprint.readers.deck import holds_deck

    if file and (file.is_dir() or (file.suffix.lower() == ".toml" and file.exists())):
        tables, file = Tables(file if file.is_dir() else file.parent), None
    if file is None:
        found, lines = _tables(tables, card_size, insert_size(paper, orientation), style)
    elif holds_deck(file, encoding):
        found, lines = _deck(file, encoding, card_size, tables, style)
    else:
        found, lines = _party(open_party(file, tables, encoding), style)
    if as_json:
        say_json(found)
    else:
        say("\n".join(lines))


def _tables(tables: Tables, card: Size, panel: Size, style: "Style") -> tuple[object, list[str]]:
    from critprint.products.proof import proof_tables

    tables.validate()
    refuse(proof_tables(tables, card, panel, style.fonts))
    stamps: dict[str, Stamp] = {name: tables.stamp(name) for name in SYSTEMS}
    stamps["conditions"] = tables.stamp("conditions")
    found = {
        "tables": {name: stamp.code for name, stamp in stamps.items()},
        "house_ruled": [name for name, stamp in stamps.items() if stamp.house_ruled],
        "files": list(tables.house_files),
    }
    lines = [f"{name:<11}{stamp}" for name, stamp in stamps.items()]
    lines.append(f"House files read: {', '.join(tables.house_files) or 'none'}.")
    lines.append(f"All is valid, and fits {card_name(card)} cards and {paper_name(panel)} inserts.")
    return found, lines


def _deck(
    file: Path, encoding: str | None, size: Size, tables: Tables, style: "Style"
) -> tuple[object, list[str]]:
    from critprint.press.card import fit_problems
    from critprint.products.cards.decks import own_deck

    deck = open_deck(file, encoding)
    cards = own_deck(deck, file.name, tables.conditions)
    refuse(fit_problems(list(dict.fromkeys(cards)), size, style.fonts))
    for panel in (panel for card in deck.cards for panel in card.panels):
        for fault in dice_in(panel.text)[1]:
            warn(f"{panel.source}: {fault}, so `roll` will leave it to you.")
    found = {"tables": deck_stamp(deck).code, "cards": [_card_json(card) for card in deck.cards]}
    total = f"{counted(len(cards), 'card')} to print, {deck_stamp(deck)}."
    return found, [*map(_card_line, deck.cards), f"{total} All fit {card_name(size)} size."]


def _card_line(card: Card) -> str:
    panels = (f"{it.title} ({it.type or 'any type'})".strip() for it in card.panels)
    copies = "" if card.copies == 1 else f", {card.copies} copies"
    return f"{card.ref}: {' / '.join(panels)}{copies}"


def _card_json(card: Card) -> object:
    panels = [
        {"type": it.type, "title": it.title, "text": it.text, "multiplier": it.multiplier}
        for it in card.panels
    ]
    return {"ref": card.ref, "copies": card.copies, "panels": panels}


def _party(party: list[Creature], style: "Style") -> tuple[object, list[str]]:
    from critprint.products.proof import proof_party

    warn_of_skipped(party)
    for problem in proof_party(party, style.fonts):
        warn(f"{problem.where}: {problem.what}, so handouts cannot print it. {problem.hint}")
    lines = []
    for character in party:
        lines.append(", ".join(filter(None, [character.name, character.player, character.size])))
        lines += [
            f"  {attack_text(it)}: {it.kind}, {listed(it.types, 'or') or 'damage type unknown'}"
            for it in character.attacks
        ]
        lines += [f"  skipped {it.text}: {it.why}" for it in character.skipped]
    attacks = counted(sum(len(character.attacks) for character in party), "attack")
    lines.append(f"{counted(len(party), 'character')}, {attacks}.")
    return {"characters": [_character_json(character) for character in party]}, lines


def _character_json(character: Creature) -> object:
    return {
        "name": character.name,
        "player": character.player,
        "size": character.size,
        "attacks": [_attack_json(attack) for attack in character.attacks],
        "skipped": [{"text": each.text, "why": each.why} for each in character.skipped],
    }


def _attack_json(attack: Attack) -> object:
    return {
        "name": attack.name,
        "bonuses": attack.bonuses,
        "damage": None if attack.damage is None else str(attack.damage),
        "threat": attack.threat,
        "multiplier": attack.multiplier,
        "extra": [str(extra.dice) for extra in attack.extra],
        "riders": attack.riders,
        "types": attack.types,
        "kind": attack.kind,
        "touch": attack.touch,
        "confirm_bonus": attack.confirm_bonus,
    }
