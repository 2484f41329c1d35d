"""The short code that shows whether paper and screen come from the same tables."""

import json
from hashlib import sha256
from typing import NamedTuple

import msgspec

from critprint.model.cards import Deck


class Stamp(NamedTuple):
    code: str
    house_ruled: bool = False

    def __str__(self) -> str:
        return f"{'house-ruled ' if self.house_ruled else ''}tables {self.code}"


def deck_stamp(deck: Deck) -> Stamp:
    """For a group's own deck, whatever its file is called."""
    return Stamp(tables_code(deck.cards))


def tables_code(value: object) -> str:
    """A hash of parsed data. Comments, spacing and where an entry came from do not move it."""
    content = json.loads(msgspec.json.encode(value), object_hook=_without_source)
    return sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:6].upper()


def _without_source(fields: dict[str, object]) -> dict[str, object]:
    fields.pop("source", None)
    return fields
