"""The columns of a party's table. They also label what any other source says of a creature."""

from critprint.readers.grid.columns import Columns

FIGURES = ("ac", "touch", "hp", "fort", "ref", "will", "saves", "cr", "fortification")
LISTS = ("creature type", "subtype", "immune", "defensive abilities", "feats", "intelligence", "sq")
CRIT_COLUMNS = ("crit", "threat", "multiplier")

PARTY = Columns(
    "party",
    forms=(
        ("name", "weapon", "bonus", "damage"),
        ("name", "attack"),
        ("name", "melee"),
        ("name", "ranged"),
        ("name", "ac"),
    ),
    optional=(*CRIT_COLUMNS, "player", "type", "damage type", "kind", "size", "confirm bonus"),
    lenient=(*FIGURES, *LISTS, "stances", "range"),  # a range is unused, but no slip for "ranged"
    lists=("subtype", "immune", "defensive abilities", "feats"),
    synonyms={
        "name": "character, character name",
        "player": "player name",
        "attack": "attacks",
        "weapon": "weapon name",
        "bonus": "attack bonus, to hit",
        "damage": "dmg",
        "crit": "critical",
        "threat": "threat range, crit range, critical range",
        "multiplier": "mult, crit mult, crit multiplier, critical multiplier",
        "confirm bonus": "confirm, confirmbonus",
        "ac": "armor class, armour class",
        "touch": "touch ac, ac touch",
        "hp": "hit points, max hp",
        "fort": "fortitude, fort save",
        "ref": "reflex, ref save, reflex save",
        "will": "will save",
        "saves": "saving throws",
        "cr": "challenge rating, monster cr",
        "intelligence": "int, ability scores, abilityscores, abilitiyscores",  # a database's slip
        "subtype": "subtypes, sub type, "
        + ", ".join(f"subtype{n}, subtype {n}" for n in range(1, 10)),
        "immune": "immunity, immunities",
        "defensive abilities": "defensiveabilities, defenses, defences",
        "sq": "special qualities",
        "stances": "stance",
    },
)
