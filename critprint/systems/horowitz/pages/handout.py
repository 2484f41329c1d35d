"""One weapon under the Horowitz rules."""

from collections.abc import Iterator

from critprint.model.words import d20_plus, listed, signed
from critprint.products.handouts.briefing import (
    HITS_ON,
    THREAT_ON,
    Briefing,
    Column,
    Tile,
    damage_figure,
    later_attacks,
)
from critprint.products.widgets.parts import Note, formula
from critprint.rules.core import Situation
from critprint.rules.odds import Odds
from critprint.systems.horowitz import resolver
from critprint.systems.horowitz.model import CATEGORIES, CONFIRMATIONS, CategoryKey, Horowitz
from critprint.systems.horowitz.pages import notes

_MARK = "†"


def briefing(rules: Horowitz, situation: Situation) -> Briefing:
    attack, tiles, fumbles = situation.attack, [], []
    for key in ("hit", "critical_hit", "smash", "critical_smash", *CATEGORIES[4:]):
        category = rules.categories[key]
        damage = resolver.damage(rules, key, attack.multiplier)
        roll = d20_plus(resolver.modifier(rules, category, situation, ac=0))
        if damage or category.table == "crit":
            then = f"call out {roll}" if category.table else "no effect roll"
            tiles.append(Tile(category.name, damage_figure(damage, attack), then, notes.TONES[key]))
        elif category.table:
            fumbles.append(f"{category.name} {roll}")
    rolling = [
        key for key in ("smash", "critical_smash", *CATEGORIES[2:]) if rules.categories[key].table
    ]
    columns = [HITS_ON, THREAT_ON, *(_column(rules, key) for key in rolling)]
    remarks = [*later_attacks(attack, "each d20 above")]
    if attack.confirm_bonus:
        remarks.append(Note("To confirm a threat", f"{signed(attack.confirm_bonus)}."))
    return Briefing(tiles, fumbles, columns, remarks)


def settings(rules: Horowitz) -> Iterator[Note]:
    for attack, line in (("Threat?", rules.grid.threat), ("Natural 1?", rules.grid.natural_1)):
        results = [
            formula(f"{notes.CONFIRMATION_NAMES[it].lower()} → ") + rules.categories[line[it]].name
            for it in CONFIRMATIONS
        ]
        yield Note(attack, f"Roll again: {', '.join(results)}.")
    weapons = listed([" ".join(pair) for pair in notes.weapon_bonuses(rules)])
    yield Note(
        "Calling out", f"The GM takes the AC off your total. Effect rolls include {weapons}."
    )
    for note in (*notes.only_20_hits(rules), *notes.only_1_misses(rules)):
        yield Note(f"{_MARK} {note.title}", note.body)


def _column(rules: Horowitz, key: CategoryKey) -> Column:
    def cell(situation: Situation, odds: Odds) -> str:
        instead = None
        if key == rules.grid.threat["natural_20"]:
            instead = resolver.only_20_hits(rules, situation)
        elif key == rules.grid.natural_1["natural_1"]:
            instead = resolver.only_1_misses(rules, situation)
        if instead and not odds.categories[key]:
            return f"{rules.categories[instead].name} {_MARK}"
        roll = d20_plus(resolver.modifier(rules, rules.categories[key], situation, situation.ac))
        return f"{roll} {_MARK}" if instead else roll

    return Column(rules.categories[key].name, cell)
