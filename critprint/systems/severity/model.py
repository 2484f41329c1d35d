"""The severity check, its wound charts and its mishap chart."""

from typing import Literal, get_args

from critprint.model.cards import Deck
from critprint.model.dice import Dice
from critprint.model.fields import Bonus, Notes, Rule

TierKey = Literal["light", "moderate", "severe"]
TIERS: tuple[TierKey, ...] = get_args(TierKey)


class Tier(Rule, frozen=True):
    threshold: Bonus
    dc: Bonus


class Severity(Rule, frozen=True):
    multiplier_step: Bonus
    size_step: Bonus
    bonus_damage: Dice
    mishap_dc: Bonus
    tiers: dict[TierKey, Tier]
    wounds: Deck  # a card for each wound, with a panel for each tier
    mishaps: Deck
    size_cap: Bonus | None = None
    notes: Notes = ()

    @property
    def spans(self) -> dict[str, tuple[int | None, int | None]]:
        """The totals of the check that give each result, from minor to severe."""
        starts = [self.tiers[tier].threshold for tier in TIERS]
        spans = zip([None, *starts], [*(start - 1 for start in starts), None], strict=True)
        return dict(zip(("minor", *TIERS), spans, strict=True))

    def chart(self, damage_type: str) -> Deck:
        """The wounds of one damage type, in the order of the die."""
        cards = (card for card in self.wounds.cards if card.panels[0].type == damage_type)
        return Deck(self.wounds.name, tuple(cards))


def chart_die(chart: Deck) -> str:
    """The die for a chart, which house rules may have made longer or shorter."""
    rows = len(chart.cards)
    sides = next(sides for sides in (4, 6, 8, 10, 12, 20, 100) if sides >= rows)
    return f"d{sides}" if sides == rows else f"d{sides} (reroll above {rows})"
