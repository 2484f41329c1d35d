"""The horowitz system on paper: its notes, inserts, reference cards and handout."""

from critprint.systems.horowitz.pages.handout import briefing, settings
from critprint.systems.horowitz.pages.inserts import screen
from critprint.systems.horowitz.pages.reference import cards

__all__ = ["briefing", "cards", "screen", "settings"]
