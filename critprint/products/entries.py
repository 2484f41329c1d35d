"""Every row and card as plain text: what `show` prints and virtual tabletops are given."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from critprint.model.cards import Card
from critprint.model.stamp import Stamp
from critprint.tables.house import SystemName, Tables

TABLES: dict[str, SystemName | None] = {
    "horowitz-crit": "horowitz",
    "horowitz-fumble": "horowitz",
    "crit": "critgen",
    "fumble": "critgen",
    "wounds": "severity",
    "mishaps": "severity",
    "conditions": None,
}


class Entry(Struct, frozen=True):
    ref: str
    text: str
    span: tuple[int | None, int | None] | None = None  # the totals or the die face that reach it
    type: str | None = None
    tier: str | None = None
    title: str | None = None
    multiplier: int | None = None

    def covers(self, total: int) -> bool:
        low, high = self.span or (total + 1, None)
        return (low is None or low <= total) and (high is None or total <= high)


def entries(tables: Tables, name: str) -> list[Entry]:
    """In the order in which they are printed."""
    if name == "conditions":
        return [Entry(ref, it.text, title=it.name) for ref, it in tables.conditions.by_ref()]
    if TABLES[name] == "horowitz":
        table = tables.horowitz.crit if name == "horowitz-crit" else tables.horowitz.fumble
        return [Entry(row.ref, row.text, (row.low, row.high)) for row in reversed(table.rows)]
    return list(card_entries(tables.deck(name).cards, on_a_die=TABLES[name] == "severity"))


def card_entries(cards: Iterable[Card], on_a_die: bool = False) -> Iterator[Entry]:
    for card in cards:
        face = int(card.ref[1:]) if on_a_die else None
        for it in card.panels:
            span = (face, face) if face else None
            yield Entry(card.ref, it.text, span, it.type, it.tier, it.title, it.multiplier)


def stamp_of(tables: Tables, name: str) -> Stamp:
    return tables.stamp(TABLES[name] or "conditions")
