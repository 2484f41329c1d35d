"""What one attack comes to. Damage stays a formula until it is rolled, averaged or printed."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from msgspec import Struct

from critprint.model.attack import Attack, Drain, Extra
from critprint.model.dice import Dice
from critprint.model.effects import Effect
from critprint.model.effects import Victim as Victim
from critprint.model.table import Entry
from critprint.rules.nonlethal import is_nonlethal, is_nonlethal_extra

Negation = Literal["immune", "fortification"]

LEAST_DAMAGE = 1  # a hit that totals less deals this much, as nonlethal damage


class Damage(Struct, frozen=True):
    """So many times the weapon's maximum, so many rolls of its dice, and any bonus damage."""

    maximums: int = 0
    rolls: int = 0
    bonus: Dice = Dice()
    critical: bool = False  # a critical hit for feats and items, so a burst's dice are added
    spell: bool = False  # a spell by spellstrike is multiplied, and so is a drain

    def of(self, weapon: Dice) -> Dice:
        """The dice that this damage comes to for a weapon, without the attack's extra dice."""
        return weapon * self.rolls + self.bonus + Dice(modifier=weapon.maximum * self.maximums)

    def of_drain(self, drain: Drain) -> Dice:
        """The dice of a spell's ability damage or of negative levels, with any multiple counted."""
        return drain.dice * (drain.multiplier if self.spell else 1)

    def mean(self, attack: Attack) -> Fraction | None:
        """The mean with this attack, extra dice included, or None if it has no damage dice.

        A roll that totals less than 1 counts as 1.
        """
        if attack.damage is None:
            return None
        extras = (extra.dice for extra in self.extras(attack))
        return _floored_mean(sum(extras, self.of(attack.damage)))

    def lethal_mean(self, attack: Attack) -> Fraction | None:
        """The mean against a target that is immune to nonlethal damage."""
        if attack.damage is None:
            return None
        return _floored_mean(self.lethal_dice(attack), least=0)

    def lethal_dice(self, attack: Attack) -> Dice:
        """The weapon's dice and the extra dice for this result, without any that are nonlethal."""
        lethal = Dice() if attack.damage is None or is_nonlethal(attack) else self.of(attack.damage)
        for extra, times in self.extra_rolls(attack):
            if times and not is_nonlethal_extra(attack, extra):
                lethal += extra.dice * times
        return lethal

    def extras(self, attack: Attack) -> list[Extra]:
        """The dice beside the weapon's own, as they are rolled for this result."""
        return [
            Extra(extra.dice * times, extra.label)
            for extra, times in self.extra_rolls(attack)
            if times
        ]

    def extra_rolls(self, attack: Attack) -> list[tuple[Extra, int]]:
        """Each of the attack's extra dice and bursts, with how often this result rolls it.

        That is 0 for a burst on a hit that is no critical.
        """
        always = [(extra, extra.multiplier if self.spell else 1) for extra in attack.extra]
        on_critical = [(extra, 1 if self.critical else 0) for extra in attack.on_critical]
        return always + on_critical


@lru_cache(maxsize=1024)
def _floored_mean(dice: Dice, least: int = LEAST_DAMAGE) -> Fraction:
    """The mean of max(total, least). Only the totals that fall short need counting."""
    shortfall = least - dice.minimum  # of the lowest total
    if shortfall <= 0:
        return dice.mean
    if dice.maximum <= least:
        return Fraction(least)
    ways = [1] + [0] * (shortfall - 1)  # the ways to roll 0, 1, 2... above the minimum
    all_ways = 1
    for count, sides in dice.groups:
        for _ in range(count):
            sums = [0, *accumulate(ways)]
            ways = [sums[above + 1] - sums[max(0, above + 1 - sides)] for above in range(shortfall)]
            all_ways *= sides
    points_added = sum((shortfall - above) * count for above, count in enumerate(ways))
    return dice.mean + Fraction(points_added, all_ways)


class Save(Struct, frozen=True):
    """A saving throw against a row, a card or a critical feat."""

    name: str
    dc: int | None  # None for a card drawn with no attack
    total: int | None = None  # None where no die was rolled
    saved: bool | None = None  # None where it is left to the table
    trade: Damage | None = None  # the hit's damage if a save left to the table succeeds
    escapes: bool = True  # False where a card gives a success some other meaning


class Rolled(NamedTuple):
    """An amount that an entry asked to have rolled or worked out."""

    dice: str
    total: int
    meaning: str = ""  # "damage", "Con"


class Reached(Struct, frozen=True):
    """A row or a card that the attack reached."""

    table: str
    entry: Entry
    victim: Victim
    total: int | None = None  # the total on the table, or None for a card
    multiplier: int | None = None
    damage: Damage | None = None  # to the target, if this card is chosen
    self_damage: Damage | None = None
    save: Save | None = None
    ignored: tuple[Effect, ...] = ()  # the parts that cannot apply to the victim
    void: bool = False  # no part can, so the system's fallback holds
    is_row: bool = False  # it is a row of a system's chart, so it has only a text

    @property
    def applying(self) -> list[Effect]:
        """The entry's clauses that the victim's immunities and the like leave, before any save."""
        return [effect for effect in self.entry.mechanics.effects if effect not in self.ignored]

    @property
    def lands(self) -> bool:
        """Whether the row or card takes effect. A save that was not rolled counts as failed."""
        return not (self.entry.harmless or self.void or (self.save and self.save.saved))


class Outcome(Struct, frozen=True):
    """What a system makes of one attack, before any damage is rolled."""

    category: str
    damage: Damage | None = None  # to the target; None on a miss
    reached: tuple[Reached, ...] = ()
    choose: bool = False  # the player keeps only one of the cards reached
    severity: int | None = None
    notes: tuple[str, ...] = ()
    negated: Negation | None = None  # what stopped the critical, or an ordinary sneak attack
    precision: bool = True  # whether precision dice get through
    misfire: bool = False

    @property
    def victim(self) -> Victim | None:
        """Who suffers the effect of the first row or card, or None if it does not take effect."""
        return self.reached[0].victim if self.reached and self.reached[0].lands else None

    def as_it_lands(self, attack: Attack) -> Attack:
        """The attack without its precision dice, if the target's defenses stopped them."""
        return attack if self.precision else attack.without_precision()
