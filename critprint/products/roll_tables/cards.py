"""A card for each row of a roll table, headed by its range."""

from collections.abc import Sequence
from functools import partial

from critprint import limits
from critprint.errors import warn
from critprint.model.cards import Card, Panel
from critprint.model.conditions import Conditions
from critprint.model.roll_table import RollTable
from critprint.model.words import die_name, listed
from critprint.press.back import Back
from critprint.press.card import CardArt
from critprint.products.cards.entries import entry_front
from critprint.products.cards.panels import DeckLook
from critprint.products.file_names import title_of
from critprint.products.roll_tables.blocks import Band, side_by_side, table_role
from critprint.products.widgets.icons import icon


def table_cards(table: RollTable, source: str, conditions: Conditions) -> list[CardArt]:
    title, role, die = title_of(table.name), table_role(table), die_name(table.die)
    look = DeckLook(title, role, title, table.stamp, conditions, labels_as_typed=True)
    piles, whole = list(side_by_side(table, limits.PANELS)), Back(title, "", icon("dice"), role)
    ways = table.die.ways
    if not all(_equally_likely(bands, ways) for bands in piles):
        warn(
            f"{source}: its rows are not equally likely, so shuffling the cards loses the odds. "
            f"Keep them in order, and roll {die}."
        )
    cards: list[CardArt] = []
    for bands in piles:
        columns = listed([it.type for it in bands[0]])
        back = Back(title, columns, icon("dice"), role, whole) if piles[1:] else whole
        for band in bands:
            panels = tuple(Panel(it.type, it.title, it.text, source=it.source) for it in band)
            card = Card(f"T{len(cards) + 1:02}", panels)
            front = partial(entry_front, card, look._replace(title=f"{band[0].span} on {die}"))
            cards.append(CardArt(card.ref, band[0].source, front, back, ("", table.stamp.mark)))
    return cards


def _equally_likely(bands: Sequence[Band], ways: dict[int, int]) -> bool:
    entries = (band[0].entry for band in bands)
    chances = {sum(n for total, n in ways.items() if it.covers(total)) for it in entries}
    return len(chances) == 1
