"""Reading and checking severity.toml, wounds.toml and mishaps.toml."""

from itertools import pairwise
from typing import Annotated, Any

from msgspec import Meta

from critprint.errors import refuse
from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.cards import Card, Deck, Panel
from critprint.model.dice import Dice
from critprint.model.fields import Rule, Words
from critprint.systems.severity.model import TIERS, Severity, Tier
from critprint.tables.card_files import read_cards
from critprint.tables.toml_file import TomlFile

# A chart must stay within reach of a d100.
_Chart = Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=100)]


class _Wound(Rule, frozen=True):
    title: Words
    light: Words
    moderate: Words
    severe: Words


class _MishapsFile(Rule, frozen=True):
    mishaps: _Chart


class _WoundsFile(Rule, frozen=True):
    bludgeoning: _Chart
    piercing: _Chart
    slashing: _Chart
    magic: _Chart


def read_severity(file: TomlFile, wounds: Deck, mishaps: Deck) -> Severity:
    file.check_each("tiers", TIERS, Tier)
    refuse(file.problems)
    try:
        bonus_damage = Dice.parse(str(file.content.get("bonus_damage", "")))
    except ValueError as error:
        file.complain("bonus_damage", f"bad dice: {error}", 'Write it like: bonus_damage = "1d6"')
        bonus_damage = Dice()
    rules = file.whole(Severity, bonus_damage=bonus_damage, wounds=wounds, mishaps=mishaps)
    file.require(rules.tiers, TIERS, "tiers")
    refuse(file.problems)
    for lower, higher in pairwise(TIERS):
        if rules.tiers[higher].threshold <= rules.tiers[lower].threshold:
            what = f"it overlaps {lower}: thresholds must rise from light to severe"
            file.complain(f"tiers.{higher}", what, f"Raise it, or lower that of {lower}.")
    if rules.size_cap is not None and rules.size_cap < 0:
        file.complain("size_cap", "it is below 0", "The cap works both ways; leave out the sign.")
    refuse(file.problems)
    return rules


def read_mishaps(file: TomlFile) -> Deck:
    rows = enumerate(file.whole(_MishapsFile).mishaps, start=1)
    return read_cards(file, {f"X{face:02}": row for face, row in rows}, KINDS)


def read_wounds(file: TomlFile) -> Deck:
    charts = file.whole(_WoundsFile)
    cards = []
    for column in DAMAGE_TYPES:
        for face, raw in enumerate(getattr(charts, column), start=1):
            ref = f"{column[0].upper()}{face:02}"
            if wound := file.part(raw, _Wound, ref):
                cards.append(_wound_card(file, ref, column, wound))
    refuse(file.problems)
    return Deck(file.stem, tuple(cards))


def _wound_card(file: TomlFile, ref: str, column: str, wound: _Wound) -> Card:
    panels = []
    for tier in TIERS:
        text, place = getattr(wound, tier), f"{ref} {tier}"
        file.check_dice(text, place)
        panels.append(Panel(column, wound.title, text, tier=tier, source=file.where(place)))
    return Card(ref, tuple(panels))
