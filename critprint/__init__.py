"""Printable critical-hit and fumble kits for Pathfinder 1e.

Each function takes what its command takes, with `_` for `-`: `deck("crit", card_size="tarot")`.
None prints or exits. Only the names in `__all__` are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from critprint.errors import CritprintError

__all__ = [
    "CritprintError",
    "__version__",
    "bestiary",
    "check",
    "deck",
    "draw",
    "encounter",
    "export",
    "handouts",
    "kit",
    "odds",
    "roll",
    "screen",
]
__version__ = "1.3.0"

if TYPE_CHECKING:
    from critprint.api.jobs.cards import deck
    from critprint.api.jobs.draw import draw
    from critprint.api.jobs.export import export
    from critprint.api.jobs.fight import encounter, handouts
    from critprint.api.jobs.house import check
    from critprint.api.jobs.kit import kit
    from critprint.api.jobs.lookup import bestiary
    from critprint.api.jobs.odds import odds
    from critprint.api.jobs.roll import roll
    from critprint.api.jobs.screen import screen
else:

    def __getattr__(name):
        """A job is imported when it is first used, so that importing critprint stays quick."""
        if name not in __all__:
            raise AttributeError(f"module 'critprint' has no attribute {name!r}")
        return import_module("critprint.api.jobs").load_job(name)

    def __dir__():
        return __all__
