"""The short code that shows whether paper and screen come from the same tables."""

import json
from hashlib import sha256
from typing import NamedTuple

import msgspec

_NOT_RULES = ("source", "image", "icon", "flavor")


class Stamp(NamedTuple):
    """The code of some tables, and whether house rules have changed them."""

    code: str
    house_ruled: bool = False

    def __str__(self) -> str:
        return f"{'house-ruled ' if self.house_ruled else ''}tables {self.code}"

    @property
    def printed_code(self) -> str:
        """The code as it is printed on a card or a page."""
        return f"house-ruled {self.code}" if self.house_ruled else self.code


def tables_code(value: object) -> str:
    """Six hex digits that change when parsed data does, such as '3DAF28'.

    Pictures, icons, flavor text and where an entry came from do not count.
    """
    content = json.loads(msgspec.json.encode(value), object_hook=_without_decoration)
    return sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:6].upper()


def _without_decoration(fields: dict[str, object]) -> dict[str, object]:
    """A JSON object's fields, from which those that hold no rule are removed in place."""
    for key in _NOT_RULES:
        fields.pop(key, None)
    return fields
