"""The severity system on paper: its notes, inserts, reference cards and handout."""

from critprint.systems.severity.pages.handout import briefing, settings
from critprint.systems.severity.pages.inserts import screen
from critprint.systems.severity.pages.reference import cards

__all__ = ["briefing", "cards", "screen", "settings"]
