"""The horowitz system on paper: its notes, inserts, reference cards and handout."""

from critprint.products.horowitz.handout import briefing, settings
from critprint.products.horowitz.inserts import screen
from critprint.products.horowitz.reference import cards

__all__ = ["briefing", "cards", "screen", "settings"]
