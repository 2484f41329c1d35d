"""Users' parties and decks, as the commands open them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from critprint.cli.console import warn
from critprint.errors import CritprintError, OptionError, Problem, quote, suggest
from critprint.model.attack import Creature
from critprint.model.cards import Deck
from critprint.tables.house import Tables

if TYPE_CHECKING:
    from critprint.press.card import CardArt


def open_party(path: Path, tables: Tables, encoding: str | None) -> list[Creature]:
    from critprint.readers.creatures.party import read_party

    return read_party(path, tables.weapons, encoding)


def warn_of_skipped(party: Iterable[Creature]) -> None:
    for character in party:
        for each in character.skipped:
            warn(f"{character.name}: skipped {quote(each.text)}: {each.why}")


def open_deck(path: Path, encoding: str | None) -> Deck:
    from critprint.readers.deck import read_deck

    deck = read_deck(path, encoding)
    if not any(card.copies for card in deck.cards):
        raise CritprintError(Problem(path.name, "every card has 0 copies", "Give one at least 1."))
    return deck


def deck_file(name: str, built_in: Iterable[str]) -> Path | None:
    """The file that an argument names, or None where it names something built in."""
    known, path = list(built_in), Path(name)
    if name.lower() in known:
        return None
    if not path.suffix and not path.is_file():
        raise OptionError(
            "argument", f"{quote(name)} is neither a file nor a name here. {suggest(name, known)}"
        )
    return path


def open_cards(name: str, tables: Tables, encoding: str | None) -> tuple[str, "list[CardArt]"]:
    """A deck's name and its cards, from a built-in name or a file."""
    from critprint.products.cards.decks import BACKS, built_in_deck, own_deck

    if (path := deck_file(name, BACKS)) is None:
        return name.lower(), built_in_deck(tables, name.lower())
    return path.stem, own_deck(open_deck(path, encoding), path.name, tables.conditions)
