"""Rulings that hold in every system."""

from critprint.products.widgets.parts import Note
from critprint.rules.damage import LEAST

NATURALS = Note(
    "Natural 20 and 1",
    "A 20 always hits and threatens; a 1 always misses. A threat short of the AC is a miss.",
)
MAXIMUM = Note(
    "Maximum damage",
    "The weapon’s dice at their highest, plus the fixed modifier: 1d8+4 gives 12. "
    f"A total below {LEAST} is {LEAST} nonlethal.",
)
EXTRA_DICE = Note(
    "Extra dice",
    "Sneak attack, flaming and the like are rolled once and added, never maximized or multiplied.",
)
EXTRA_DICE_ONCE = "Roll extra dice once."
