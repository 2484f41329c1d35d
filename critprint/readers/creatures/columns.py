"""The columns of a party's table."""

from critprint.readers.grid.columns import Columns

PARTY = Columns(
    "party",
    forms=(("name", "weapon", "bonus", "damage"), ("name", "attack")),
    optional=("crit", "player", "type", "kind", "size", "confirm bonus"),
    synonyms={
        "name": "character, character name",
        "player": "player name",
        "attack": "attacks",
        "weapon": "weapon name",
        "bonus": "attack bonus, to hit",
        "damage": "dmg",
        # Ignoring any of these would print 20/x2 for a weapon that has better.
        "crit": "critical, crit range, critical range, threat, threat range, "
        "multiplier, crit mult, crit multiplier, critical multiplier",
        "type": "damage type",
        "confirm bonus": "confirm, confirmbonus",
    },
)
