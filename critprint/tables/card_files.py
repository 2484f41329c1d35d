"""The table files that hold cards: the two decks and the two d12 charts."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from critprint.errors import refuse, suggest
from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.cards import Card, Deck, Panel, ref_key
from critprint.model.fields import Count, Rule, Words
from critprint.systems.severity.model import TIERS
from critprint.tables.toml_file import TomlFile

_LETTERS = {"crit": "c", "fumble": "f", "mishaps": "x"}

# A chart must stay within reach of a d100.
_Chart = Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=100)]


class _Entry(Rule, frozen=True):
    title: Words
    text: Words


class _CritEntry(_Entry, frozen=True):
    multiplier: Count


class _Wound(Rule, frozen=True):
    title: Words
    light: Words
    moderate: Words
    severe: Words


class _DeckFile(Rule, frozen=True):
    cards: Annotated[dict[str, dict[str, Any]], Meta(min_length=1)]


class _MishapsFile(Rule, frozen=True):
    mishaps: _Chart


class _WoundsFile(Rule, frozen=True):
    bludgeoning: _Chart
    piercing: _Chart
    slashing: _Chart
    magic: _Chart


def read_crit(file: TomlFile) -> Deck:
    return _read_cards(file, "crit", file.whole(_DeckFile).cards, DAMAGE_TYPES, _CritEntry)


def read_fumble(file: TomlFile) -> Deck:
    return _read_cards(file, "fumble", file.whole(_DeckFile).cards, KINDS, _Entry)


def read_mishaps(file: TomlFile) -> Deck:
    rows = enumerate(file.whole(_MishapsFile).mishaps, start=1)
    return _read_cards(file, "mishaps", {f"X{face:02}": row for face, row in rows}, KINDS, _Entry)


def read_wounds(file: TomlFile) -> Deck:
    charts = file.whole(_WoundsFile)
    cards = []
    for column in DAMAGE_TYPES:
        for face, raw in enumerate(getattr(charts, column), start=1):
            ref = f"{column[0].upper()}{face:02}"
            if wound := file.part(raw, _Wound, ref):
                cards.append(_wound_card(file, ref, column, wound))
    refuse(file.problems)
    return Deck("wounds", tuple(cards))


def _wound_card(file: TomlFile, ref: str, column: str, wound: _Wound) -> Card:
    panels = []
    for tier in TIERS:
        text, place = getattr(wound, tier), f"{ref} {tier}"
        file.check_dice(text, place)
        panels.append(Panel(column, wound.title, text, tier=tier, source=file.where(place)))
    return Card(ref, tuple(panels))


def _read_cards(
    file: TomlFile,
    name: str,
    raw_cards: dict[str, dict[str, Any]],
    columns: Sequence[str],
    shape: type[_Entry],
) -> Deck:
    file.check_distinct(raw_cards, ref_key)
    cards = []
    for ref, raw in raw_cards.items():
        if re.fullmatch(rf"(?!{_LETTERS[name]})[bcfmnprsx][0-9]+", ref_key(ref)):
            hint = f"Start it with {_LETTERS[name].upper()}, or give it a name."
            file.complain(ref, "refs with this letter belong to another deck", hint)
        unknown = [key for key in raw if key not in columns]
        for key in unknown:
            file.complain(ref, f"unknown key '{key}'", suggest(key, columns))
        if not unknown:
            file.require(raw, columns, ref)
        panels = (_panel(file, ref, key, raw[key], shape) for key in columns if key in raw)
        cards.append(Card(ref, tuple(filter(None, panels))))
    refuse(file.problems)
    return Deck(name, tuple(cards))


def _panel(file: TomlFile, ref: str, column: str, raw: object, shape: type[_Entry]) -> Panel | None:
    place = f"{ref} {column}"
    if (entry := file.part(raw, shape, place)) is None:
        return None
    file.check_dice(entry.text, place)
    multiplier = entry.multiplier if isinstance(entry, _CritEntry) else None
    return Panel(column, entry.title, entry.text, multiplier, source=file.where(place))
