"""Printable critical-hit and fumble kits for Pathfinder 1e.

Each function takes what its command takes, with `_` for `-`: `deck("crit", card_size="tarot")`.
None prints or exits. Only the names in `__all__` are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from critprint.errors import CritprintError

if TYPE_CHECKING:
    from critprint.api.deck import deck
    from critprint.api.draw import draw
    from critprint.api.handouts import handouts
    from critprint.api.kit import kit
    from critprint.api.odds import odds
    from critprint.api.roll import roll
    from critprint.api.screen import screen

__all__ = [
    "CritprintError",
    "__version__",
    "deck",
    "draw",
    "handouts",
    "kit",
    "odds",
    "roll",
    "screen",
]
__version__ = "1.1.0"


def __getattr__(name: str) -> object:
    """A job is imported when it is first used, so that importing critprint stays quick."""
    if name not in __all__:
        raise AttributeError(f"module 'critprint' has no attribute {name!r}")
    return getattr(import_module(f"critprint.api.{name}"), name)
