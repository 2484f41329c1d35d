"""The table files that hold cards: a panel for each damage type, or each kind of attack."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from critprint.errors import refuse, suggest
from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.cards import Card, Deck, Panel, ref_key
from critprint.model.fields import Count, Rule, Words
from critprint.tables.toml_file import TomlFile


class _Entry(Rule, frozen=True):
    title: Words
    text: Words


class _CritEntry(_Entry, frozen=True):
    multiplier: Count


class _DeckFile(Rule, frozen=True):
    cards: Annotated[dict[str, dict[str, Any]], Meta(min_length=1)]


def read_criticals(file: TomlFile) -> Deck:
    return read_cards(file, file.whole(_DeckFile).cards, DAMAGE_TYPES, _CritEntry)


def read_fumbles(file: TomlFile) -> Deck:
    return read_cards(file, file.whole(_DeckFile).cards, KINDS)


def read_cards(
    file: TomlFile,
    raw_cards: dict[str, dict[str, Any]],
    columns: Sequence[str],
    shape: type[_Entry] = _Entry,
) -> Deck:
    file.check_distinct(raw_cards, ref_key)
    cards = []
    for ref, raw in raw_cards.items():
        unknown = [key for key in raw if key not in columns]
        for key in unknown:
            file.complain(ref, f"unknown key '{key}'", suggest(key, columns))
        if not unknown:
            file.require(raw, columns, ref)
        panels = (_panel(file, ref, key, raw[key], shape) for key in columns if key in raw)
        cards.append(Card(ref, tuple(filter(None, panels))))
    refuse(file.problems)
    return Deck(file.stem, tuple(cards))


def _panel(file: TomlFile, ref: str, column: str, raw: object, shape: type[_Entry]) -> Panel | None:
    place = f"{ref} {column}"
    if (entry := file.part(raw, shape, place)) is None:
        return None
    file.check_dice(entry.text, place)
    multiplier = entry.multiplier if isinstance(entry, _CritEntry) else None
    return Panel(column, entry.title, entry.text, multiplier, source=file.where(place))
