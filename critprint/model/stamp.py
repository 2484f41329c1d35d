"""The short code that shows whether paper and screen come from the same tables."""

import json
from hashlib import sha256
from typing import NamedTuple

import msgspec

from critprint.model.cards import Deck

_NOT_RULES = ("source", "image", "icon", "flavor")


class Stamp(NamedTuple):
    code: str
    house_ruled: bool = False

    def __str__(self) -> str:
        return f"{'house-ruled ' if self.house_ruled else ''}tables {self.code}"

    @property
    def mark(self) -> str:
        """As it is printed on a card or a page."""
        return f"house-ruled {self.code}" if self.house_ruled else self.code


def deck_stamp(deck: Deck) -> Stamp:
    """For a group's own deck, whatever its file is called."""
    return Stamp(tables_code(deck.cards))


def tables_code(value: object) -> str:
    """A hash of parsed data. Comments, spacing, decoration and sources do not move it."""
    content = json.loads(msgspec.json.encode(value), object_hook=_rules_only)
    return sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:6].upper()


def _rules_only(fields: dict[str, object]) -> dict[str, object]:
    if fields.pop("from_words", False):  # the text already says it
        fields["multiplier"] = None
    return {key: value for key, value in fields.items() if key not in _NOT_RULES}
