"""The critgen system on paper: its notes, inserts, reference cards and handout."""

from critprint.products.critgen.handout import briefing, settings
from critprint.products.critgen.inserts import screen
from critprint.products.critgen.reference import cards

__all__ = ["briefing", "cards", "screen", "settings"]
