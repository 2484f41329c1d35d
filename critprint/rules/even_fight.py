"""A party against a foe that matches it, to show what each system does to a full attack."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from critprint.model.attack import Attack
from critprint.model.creature import Creature
from critprint.model.dice import Dice
from critprint.rules.odds import ExactOdds, odds
from critprint.rules.situation import NOBODY, Situation
from critprint.rules.system import AnyRuleset

_SAMPLE_ATTACKS = {
    "Fighter": Attack("longsword", (12, 7), Dice.parse("1d8+7"), threat=19, types=("slashing",)),
    "Rogue": Attack("rapier", (9,), Dice.parse("1d6+2"), threat=18, types=("piercing",)),
    "Archer": Attack(
        "longbow",
        (10, 10, 5),
        Dice.parse("1d8+4"),
        multiplier=3,
        types=("piercing",),
        kind="ranged",
    ),
}
SAMPLE_PARTY = [Creature(name, attacks=(attack,)) for name, attack in _SAMPLE_ATTACKS.items()]

_EVEN_ROLL = 10  # the d20 that hits an evenly matched foe


class FullAttack(NamedTuple):
    mean_damage: Fraction
    fumble: Fraction  # the chance that the hero suffers the effect of at least one


class EvenFight(NamedTuple):
    """A fight in which each hero makes its first full attack, with every weapon in it."""

    heroes: Sequence[Creature]

    @property
    def ac(self) -> int:
        """The foe's AC, which the party's mean first attack bonus hits on a 10."""
        return self._mean_attack_bonus + _EVEN_ROLL

    @property
    def save(self) -> int:
        """The bonus that everyone in the fight has on saves: half the mean attack bonus."""
        return self._mean_attack_bonus // 2

    def full_attack(self, ruleset: AnyRuleset, hero: Creature) -> FullAttack:
        """A hero's mean damage and chance to fumble, over the full attack of its first weapon."""
        weapons = [hero.attacks[place] for place in hero.full_attack_with(0)]
        swings = [(weapon, number) for weapon in weapons for number in weapon.swings]
        attacks: list[ExactOdds] = []
        for weapon, number in swings:
            situation = Situation.between(
                hero, weapon, NOBODY, ruleset.core, ac=self.ac, iterative=number
            )
            situation = replace(situation, save_bonus=self.save, later=bool(attacks))
            attacks.append(odds(ruleset, situation))
        mean_damage = sum((attack.mean_damage or Fraction(0) for attack in attacks), Fraction(0))
        no_fumble = prod((1 - attack.effect_on_attacker for attack in attacks), start=Fraction(1))
        return FullAttack(mean_damage, fumble=1 - no_fumble)

    @property
    def _mean_attack_bonus(self) -> int:
        """The mean of the heroes' highest bonuses with their first weapons, rounded."""
        return round(mean(hero.attacks[0].bonuses[0] for hero in self.heroes))
