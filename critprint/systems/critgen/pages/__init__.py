"""The critgen system on paper: its notes, inserts, reference cards and handout."""

from critprint.systems.critgen.pages.handout import briefing, settings
from critprint.systems.critgen.pages.inserts import screen
from critprint.systems.critgen.pages.reference import cards

__all__ = ["briefing", "cards", "screen", "settings"]
