"""A group's own deck, from a sheet with a row for each panel or for each card."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from critprint import limits
from critprint.errors import CritprintError, Problem, quote
from critprint.model.effects import multiplier_in
from critprint.model.table import NO_ROLL, Entry, Span, Table, ref_key
from critprint.readers.grid.records import Record, Records, agreed, whole_number
from critprint.readers.layouts import DECK, PLAIN_DECK

# 'Title: text', 'Title - Double damage' or a title on a line of its own.
# A sentence before a colon is no title.
_TITLED = re.compile(r"([^:.,;\n]{1,40})(?::\s+|\n| [-–—] (?=\w+ damage))(.+)", re.DOTALL)


def deck_from(table: Records, name: str, folder: Path, where: str) -> Table:
    """The deck that a sheet's rows make. The pictures that they name are looked for in `folder`.

    The rows' mistakes are raised together. `where` names the sheet in a message.
    """
    type_columns = () if table.layout in (DECK, PLAIN_DECK) else table.layout.forms[0]
    cards = _rows_by_card(table.rows)
    spans = _rolls_by_card([*cards])
    entries = [
        entry
        for ref, rows in cards.items()
        for entry in _card_entries(ref, rows, spans.get(ref, NO_ROLL), type_columns, folder)
    ]
    table.refuse_mistakes()
    deck = Table(name, tuple(entries))
    if (count := sum(card.copies for card in deck.cards)) > limits.CARDS:
        what = f"makes {count:,} cards, past the limit of {limits.CARDS:,}"
        raise CritprintError(Problem(where, what, "Ask for fewer copies, or split the deck."))
    return deck


def _rolls_by_card(card_numbers: Sequence[str]) -> dict[str, Span]:
    """The rolls of each card, if the cards are numbered by ranges such as 01-90 and 91-00.

    The ranges must run from 1 with no gap. Cards that are simply numbered 1, 2 and 3 give {}.
    """
    try:
        spans = {ref: Span.parse(ref) for ref in card_numbers}
    except ValueError:
        return {}
    ordered = [Span(0, 0), *sorted(spans.values(), key=lambda span: span.bottom)]
    has_no_gaps = all(above.bottom == below.top + 1 for below, above in pairwise(ordered))
    has_more_rolls_than_cards = ordered[-1].high is not None and ordered[-1].top > len(card_numbers)
    return spans if has_no_gaps and has_more_rolls_than_cards else {}


def _rows_by_card(rows: Sequence[Record]) -> dict[str, list[Record]]:
    """The rows of each card, by what the column `card` calls it, such as '7'.

    If the sheet has no such column, each row is a card, numbered from 1.
    """
    cards: dict[str, list[Record]] = {}
    spellings: dict[str, str] = {}
    ref = ""
    for number, row in enumerate(rows, start=1):
        if "card" not in row.cells:
            ref = str(number)
        elif typed_ref := row.label("card"):  # an empty cell continues the card above
            ref = typed_ref
        if not ref:
            row.complain("card", "is empty, with no card above to continue", "Number the card.")
        first_spelling = spellings.setdefault(ref_key(ref), ref)
        cards.setdefault(first_spelling, []).append(row)
    return cards


def _card_entries(
    ref: str, rows: Sequence[Record], span: Span, type_columns: Sequence[str], folder: Path
) -> list[Entry]:
    """An entry for each panel of one card, with the card's number (`ref`), rolls and copies.

    A panel is one effect on the card, such as that for slashing. Mistakes are noted on the rows.
    """
    copies = agreed(rows, "copies", _parse_copies, "Type how many to print; 0 leaves the card out.")
    panels = [(row, panel) for row in rows for panel in _panels_in_row(row, type_columns, folder)]
    if ref and len(panels) > limits.PANELS:
        what = f"card {quote(ref)} has {len(panels)} panels, and {limits.PANELS} is the most"
        panels[limits.PANELS][0].complain(
            "card", what, "Start a new card with a number of its own."
        )
    if copies is None:  # only copies keep a weight's odds in a shuffled deck
        weight = agreed(rows, "weight", _parse_copies, "Type a whole number, such as 3.")
        copies = 1 if weight is None else weight
    return [replace(panel, ref=ref, span=span, copies=copies) for _, panel in panels]


def _panels_in_row(row: Record, type_columns: Sequence[str], folder: Path) -> list[Entry]:
    """An entry for each effect in one row. The row's picture, icon and flavor go on the first.

    `type_columns` is empty unless the deck has a column for each damage type.
    """
    multiplier = row.parse(
        "multiplier", _parse_multiplier, "Write it like 2 or x2, or leave it empty."
    )
    panels = [
        Entry(
            "", text, title, label, multiplier=multiplier or multiplier_in(text), source=row.where
        )
        for label, title, text in _panel_words(row, type_columns)
    ]
    if not (row["image"] or row["icon"] or row["flavor"]):
        return panels
    image_path = row["image"].replace("\\", "/")  # it may have been typed on Windows
    image = str(folder / image_path) if image_path else ""
    art = {"image": image, "icon": row.label("icon"), "flavor": row["flavor"]}
    return [replace(first, **art) for first in panels[:1]] + panels[1:]


def _panel_words(row: Record, type_columns: Sequence[str]) -> list[tuple[str, str, str]]:
    """The damage type, title and text of each effect in a row. An empty row is noted as a mistake.

    The row has one effect, or else one in each of its filled `type_columns`.
    """
    if not any(map(row.cells.get, type_columns or ("title", "text"))):
        what = (
            "is empty, as are the other types"
            if type_columns
            else "is empty, and there is no title"
        )
        row.complain(
            type_columns[0] if type_columns else "text", what, "Fill it in, or delete the row."
        )
    if not type_columns:
        return [(row["type"], row["title"], row["text"])]
    return [(column, *_title_and_text(row[column])) for column in type_columns if row[column]]


def _title_and_text(cell: str) -> tuple[str, str]:
    """Split 'Gash: bleed 2' into a title and a text. The title is '' if the cell has none.

    A cell that starts with a multiplier, such as 'Double damage', has none.
    """
    titled = None if multiplier_in(cell) else _TITLED.fullmatch(cell)
    return (titled[1].strip(), titled[2].strip()) if titled else ("", cell)


@lru_cache(maxsize=16)  # a deck has only a few
def _parse_multiplier(text: str) -> int:
    return whole_number(text.strip("xX× ") or text, 1, limits.MULTIPLIER)


def _parse_copies(text: str) -> int:
    return whole_number(text, 0, limits.COPIES)
