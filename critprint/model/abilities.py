"""Ability scores, and how Strength and Dexterity reach an attack."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)

# What the attack roll adds. With "finesse" it is the better of Strength and Dexterity.
Aim = Literal["str", "dex", "finesse"]

# An unknown score is taken to be this one. Only its being even and well above 10 matters.
ASSUMED_SCORE = 30


def modifier(score: int) -> int:
    """An ability score's modifier: +4 for 18."""
    return (score - 10) // 2


def changed_score(score: int, change: int) -> int:
    """An ability score after a bonus or a penalty. No penalty takes it below 1."""
    return max(1, score + change)


def modifier_change(score: int | None, change: int) -> int:
    """How far an ability's modifier moves when its score changes by `change`.

    An unknown score, which is None, is taken to be even and high.
    """
    before = ASSUMED_SCORE if score is None else score
    return modifier(changed_score(before, change)) - modifier(before)


class AbilityUse(Struct, frozen=True):
    """The scores that an attack's figures count, and how it counts them."""

    strength: int | None = None  # None where it is unknown
    dexterity: int | None = None
    aim: Aim = "str"
    strength_share: float = 1.0  # of the Strength bonus, in the damage: 1.5 for a greataxe
    strength_rating: int | None = None  # the highest bonus that a bow adds to its damage
    dexterity_share: float = 0.0  # of the Dexterity bonus, in the damage, as with Fencing Grace

    def hit_change(self, strength_change: int, dexterity_change: int) -> int:
        """What the attack roll gains when the two scores change by so much."""
        by_strength = modifier_change(self.strength, strength_change)
        by_dexterity = modifier_change(self.dexterity, dexterity_change)
        if self.aim == "str":
            return by_strength
        if self.aim == "dex" or self.strength is None or self.dexterity is None:
            return by_dexterity
        strength, dexterity = modifier(self.strength), modifier(self.dexterity)
        return max(strength + by_strength, dexterity + by_dexterity) - max(strength, dexterity)

    def damage_change(self, strength_change: int, dexterity_change: int) -> int:
        """What the damage gains when the two scores change by so much.

        A share, such as 1.5 for two hands, is taken of the whole bonus and rounded once.
        """
        strength = ASSUMED_SCORE if self.strength is None else self.strength
        dexterity = ASSUMED_SCORE if self.dexterity is None else self.dexterity
        new_strength = changed_score(strength, strength_change)
        new_dexterity = changed_score(dexterity, dexterity_change)
        return self._damage_from_scores(new_strength, new_dexterity) - self._damage_from_scores(
            strength, dexterity
        )

    def _damage_from_scores(self, strength: int, dexterity: int) -> int:
        """What these two scores add to the damage."""
        return self.strength_damage(strength) + int(modifier(dexterity) * self.dexterity_share)

    def strength_damage(self, score: int) -> int:
        """What this Strength score adds to the damage, by the attack's share and a bow's rating.

        Where Strength counts at all, a penalty is neither halved nor multiplied.
        """
        bonus = modifier(score)
        if self.strength_rating is not None:
            bonus = min(bonus, self.strength_rating)
        if bonus < 0 and self.strength_share:
            return bonus
        return int(bonus * self.strength_share)

    def changed(self, strength_change: int, dexterity_change: int) -> "AbilityUse":
        """The same use, with each known score changed by so much."""
        return replace(
            self,
            strength=_changed_if_known(self.strength, strength_change),
            dexterity=_changed_if_known(self.dexterity, dexterity_change),
        )


def _changed_if_known(score: int | None, change: int) -> int | None:
    return changed_score(score, change) if score else score
