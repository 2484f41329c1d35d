"""A finishing blow slays a target that the hit leaves with few enough hit points.

Only a stat block's full hit points are known, so all that is worked out here is for an unhurt
target. DR is not subtracted, and nonlethal damage takes no hit points.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from critprint.model.dice import Dice
from critprint.model.effects import Effect
from critprint.rules.outcome import Outcome
from critprint.rules.situation import Situation

FINISHING_BLOW = "finishing_blow"  # the name of its stock phrase


def threshold(effects: Iterable[Effect], level: int | None) -> int | None:
    """The most hit points that a hit may leave, for a finishing blow in `effects` to slay.

    It is None if they have no finishing blow, or if the attacker's `level` is unknown.
    """
    blows = [effect for effect in effects if effect.kind == FINISHING_BLOW]
    return max((blow.at_level(level) or 0 for blow in blows), default=0) or None


def damage_needed(effects: Iterable[Effect], situation: Situation) -> int | None:
    """The damage after which a finishing blow in `effects` slays a target that was unhurt.

    It is None with no finishing blow, or if the level, the hit points or the damage is unknown.
    """
    most_left = threshold(effects, situation.level)
    hit_points = situation.target.defenses.hp
    if not (most_left and hit_points and situation.attack.damage):
        return None
    return max(0, hit_points - most_left)


def is_only_a_finishing_blow(effects: Iterable[Effect]) -> bool:
    """Whether these effects hold a finishing blow, and at most a multiple of damage beside it."""
    return {effect.kind for effect in effects} - {"multiple"} == {FINISHING_BLOW}


def chance_within(outcome: Outcome, situation: Situation) -> Fraction | None:
    """The chance that a hit deals enough damage for its finishing blow to slay an unhurt target.

    Only the first row or card counts. It is None where that has no finishing blow, or a figure is
    unknown.
    """
    if not (outcome.reached and outcome.damage):
        return None
    needed = damage_needed(outcome.reached[0].applying, situation)
    if needed is None:
        return None
    attack = outcome.as_it_lands(situation.attack)
    return _chance_of_at_least(needed, outcome.damage.lethal_dice(attack))


@lru_cache(maxsize=256)
def _chance_of_at_least(needed: int, dice: Dice) -> Fraction:
    ways = dice.ways
    enough = sum(count for total, count in ways.items() if max(0, total) >= needed)
    return Fraction(enough, sum(ways.values()))
