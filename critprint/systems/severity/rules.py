"""The severity check and its charts, as severity.toml, wounds.toml and mishaps.toml give them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, get_args

from critprint.errors import refuse
from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.dice import Dice
from critprint.model.fields import Bonus, Rule, Words
from critprint.model.table import Entry, Span, Table, ref_key
from critprint.rules.system import SystemRules
from critprint.tables.card_files import DeckFile, read_cards, with_any_filled_in
from critprint.tables.toml_file import TomlFile

TierKey = Literal["light", "moderate", "severe"]
TIERS: tuple[TierKey, ...] = get_args(TierKey)


class Tier(Rule, frozen=True):
    """How bad a wound is: the least total of the check that gives it, and its save's DC."""

    threshold: Bonus
    dc: Bonus


class Severity(SystemRules, frozen=True):
    multiplier_step: Bonus
    size_step: Bonus
    bonus_damage: Dice
    mishap_dc: Bonus
    tiers: dict[TierKey, Tier]
    wounds: Table  # a card for each wound, with a panel for each tier
    mishaps: Table
    size_cap: Bonus | None = None

    @property
    def spans(self) -> dict[str, Span]:
        """The totals of the check that give each result: minor (no wound), light and so on."""
        starts = [self.tiers[tier].threshold for tier in TIERS]
        lows = [None, *starts]
        highs = [*(start - 1 for start in starts), None]
        spans = map(Span, lows, highs)
        return dict(zip(("minor", *TIERS), spans, strict=True))


def chart_die(chart: Table) -> str:
    """The die to roll on a chart, such as 'd12', or 'd12 (reroll above 11)' for a shorter chart."""
    rows = len(chart.cards)
    sides = next(sides for sides in (4, 6, 8, 10, 12, 20, 100) if sides >= rows)
    return f"d{sides}" if sides == rows else f"d{sides} (reroll above {rows})"


_MOST_ROWS = 100  # A chart must stay within reach of a d100.


class _Wound(Rule, frozen=True):
    title: Words
    light: Words
    moderate: Words
    severe: Words
    flavor: str = ""


def read_severity(file: TomlFile, wounds: Table, mishaps: Table) -> Severity:
    """The rules in severity.toml, with the two charts. Any mistake in the file is raised."""
    file.check_each("tiers", TIERS, Tier)
    refuse(file.problems)
    try:
        bonus_damage = Dice.parse(str(file.content.get("bonus_damage", "")))
    except ValueError as error:
        file.complain("bonus_damage", f"bad dice: {error}", 'Write it like: bonus_damage = "1d6"')
        bonus_damage = Dice()
    rules = file.convert_all(Severity, bonus_damage=bonus_damage, wounds=wounds, mishaps=mishaps)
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


def read_mishaps(file: TomlFile) -> Table:
    """Reads the mishap chart: a card for each face of its die.

    A card has an entry for each kind of attack: melee, ranged, natural and magic.
    """
    cards = file.convert_all(DeckFile).cards
    _check_row_count(file, "mishaps", len(cards))
    return read_cards(file, cards, KINDS, on_a_die=True)


def read_wounds(file: TomlFile) -> Table:
    """Reads the wound charts, as one table with a column for each damage type.

    The letter of a wound's ref picks its chart, as S13 is slashing, and the order of the refs gives
    its face of the die.
    """
    cards = file.convert_all(DeckFile).cards
    file.check_distinct(cards, ref_key)
    columns_by_letter = {column[0]: column for column in DAMAGE_TYPES}
    charts: dict[str, dict[int, object]] = {column: {} for column in DAMAGE_TYPES}
    for ref, raw in cards.items():
        # A ref is a letter and a number, such as s13.
        match = re.fullmatch(r"(?P<letter>[a-z])(?P<number>[0-9]{1,3})", ref_key(ref))
        if match and match["letter"] in columns_by_letter:
            chart = charts[columns_by_letter[match["letter"]]]
            chart[int(match["number"])] = with_any_filled_in(raw, TIERS)
        else:
            hint = (
                "Start it with the first letter of its damage type and end it with a number: S13."
            )
            file.complain(ref, "this is not a wound's ref", hint)
    entries: list[Entry] = []
    for column, wounds in charts.items():
        _check_row_count(file, column, len(wounds))
        for face, number in enumerate(sorted(wounds), start=1):
            ref = f"{column[0].upper()}{number:02}"
            entries += map(file.checked, _wound_tiers(file, ref, column, face, wounds[number]))
    refuse(file.problems)
    return Table(file.stem, tuple(entries))


def _check_row_count(file: TomlFile, chart: str, rows: int) -> None:
    """Notes a fault in `file` if a chart is empty, or too long for a d100."""
    if not 1 <= rows <= _MOST_ROWS:
        file.complain(chart, f"the chart has {rows} rows", f"Give it from 1 to {_MOST_ROWS}.")


def _wound_tiers(file: TomlFile, ref: str, column: str, face: int, raw: object) -> Iterator[Entry]:
    """An entry for each tier of one wound, or none if the wound cannot be read."""
    if wound := file.convert(raw, _Wound, ref):
        for tier, text in zip(TIERS, (wound.light, wound.moderate, wound.severe), strict=True):
            source = file.where(f"{ref} {tier}")
            span = Span(face, face)
            yield Entry(
                ref, text, wound.title, column, tier, span, flavor=wound.flavor, source=source
            )
