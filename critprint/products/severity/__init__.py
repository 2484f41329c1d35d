"""The severity system on paper: its notes, inserts, reference cards and handout."""

from critprint.products.severity.handout import briefing, settings
from critprint.products.severity.inserts import screen
from critprint.products.severity.reference import cards

__all__ = ["briefing", "cards", "screen", "settings"]
