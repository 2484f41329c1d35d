"""A group's own deck, from a table with a row for each panel."""

from collections.abc import Sequence
from pathlib import Path

from critprint import limits
from critprint.errors import CritprintError, Problem, quote
from critprint.model.cards import Card, Deck, Panel, ref_key
from critprint.readers.creatures.columns import PARTY
from critprint.readers.grid.columns import Columns
from critprint.readers.grid.record import Record, agreed, whole_number
from critprint.readers.grid.spreadsheet import find_table, likeliest_layout, read_sheets

DECK = Columns(
    "deck",
    forms=(("card", "type", "title", "text"),),
    optional=("multiplier", "copies"),
    synonyms={"card": "card number, card no, card id", "copies": "quantity, qty, count"},
)


def read_deck(path: Path, encoding: str | None) -> Deck:
    table = find_table(read_sheets(path, encoding, DECK, PARTY), DECK, path.name, PARTY)
    cards = tuple(_card(ref, rows) for ref, rows in _rows_by_card(table.rows).items())
    table.refuse_mistakes()
    if (count := sum(card.copies for card in cards)) > limits.CARDS:
        what = f"makes {count:,} cards, past the limit of {limits.CARDS:,}"
        raise CritprintError(Problem(path.name, what, "Ask for fewer copies, or split the deck."))
    return Deck(path.stem, cards)


def holds_deck(path: Path, encoding: str | None) -> bool:
    """Whether a file is meant as a deck, not a party. Warnings are left to its reader."""
    if path.suffix.lower() == ".por":
        return False
    return likeliest_layout(read_sheets(path, encoding, DECK, PARTY), PARTY, DECK) is DECK


def _rows_by_card(rows: Sequence[Record]) -> dict[str, list[Record]]:
    cards: dict[str, list[Record]] = {}
    spellings: dict[str, str] = {}
    ref = ""
    for row in rows:
        if not (ref := row.label("card") or ref):
            row.complain("card", "is empty, with no card above to continue", "Number the card.")
        cards.setdefault(spellings.setdefault(ref_key(ref), ref), []).append(row)
    return cards


def _card(ref: str, rows: Sequence[Record]) -> Card:
    if ref and len(rows) > limits.PANELS:
        what = f"card {quote(ref)} has {len(rows)} panels, and {limits.PANELS} is the most"
        rows[limits.PANELS].complain("card", what, "Start a new card with a number of its own.")
    copies = agreed(rows, "copies", _copies, "Type how many to print; 0 leaves the card out.")
    return Card(ref, tuple(map(_panel, rows)), 1 if copies is None else copies)


def _panel(row: Record) -> Panel:
    if not row["text"] and not row["title"]:
        row.complain("text", "is empty, and there is no title", "Fill it in, or delete the row.")
    multiplier = row.parse("multiplier", _multiplier, "Write it like 2 or x2, or leave it empty.")
    return Panel(row["type"], row["title"], row["text"], multiplier, source=row.where)


def _multiplier(text: str) -> int:
    return whole_number(text.strip("xX× ") or text, 1, limits.MULTIPLIER)


def _copies(text: str) -> int:
    return whole_number(text, 0, limits.COPIES)
