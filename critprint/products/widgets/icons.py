"""Which icon, and which of a theme's colours, stands for what."""

import tomllib
from functools import cache
from importlib.resources import files

from critprint.model.conditions import Condition
from critprint.press.icons import known_icon
from critprint.press.theme import Role

_NAMES = tomllib.loads((files("critprint.data") / "art" / "icons.toml").read_text("utf-8"))
_ICONS: dict[str, str] = _NAMES["kinds"] | _NAMES["others"]


@cache
def icon(name: str, otherwise: str = "dice") -> str:
    """For a deck, an outcome, a damage type, an attack kind or a creature type."""
    return _ICONS.get(_key(name), _ICONS[otherwise])


@cache
def role_of(kind: str, otherwise: Role) -> Role:
    """A damage type or an attack kind has a colour of its own."""
    return _key(kind) if _key(kind) in _NAMES["kinds"] else otherwise


def condition_icon(condition: Condition) -> str:
    return known_icon(condition.icon, f"conditions.toml, {condition.name}") or icon("conditions")


def _key(name: str) -> str:
    same: dict[str, str] = _NAMES["same"]
    return same.get(name.lower(), name.lower())
