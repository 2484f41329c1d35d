"""Attacks, and the characters who make them."""

from collections.abc import Sequence
from typing import Literal, Self, get_args

from msgspec import Struct

from critprint.model.dice import Dice

DamageType = Literal["bludgeoning", "piercing", "slashing", "magic"]
Kind = Literal["melee", "ranged", "natural", "magic"]
CreatureSize = Literal[
    "Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal"
]

DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
KINDS: tuple[Kind, ...] = get_args(Kind)
SIZES: tuple[CreatureSize, ...] = get_args(CreatureSize)


class Extra(Struct, frozen=True):
    """Damage that is rolled once and never multiplied: 'plus 1d6 fire'."""

    dice: Dice
    label: str = ""


class Attack(Struct, frozen=True):
    name: str
    bonuses: tuple[int, ...]  # one for each attack of a full attack
    damage: Dice | None = None  # None where the attack deals no hit point damage, or names none
    threat: int = 20
    multiplier: int = 2
    extra: tuple[Extra, ...] = ()
    riders: tuple[str, ...] = ()  # shown, never added: "2d6 vs. undead", "1d4 Str", "grab"
    damage_label: str = ""  # what follows the weapon's dice: "acid", "nonlethal"
    types: tuple[DamageType, ...] = ()  # the usual one first; empty where unknown
    kind: Kind = "melee"
    touch: bool = False
    confirm_bonus: int = 0


class Skipped(Struct, frozen=True):
    """An attack that cannot crit or could not be read."""

    text: str
    why: str


class Creature(Struct, frozen=True):
    name: str
    player: str = ""
    size: CreatureSize = "Medium"
    attacks: tuple[Attack, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    @classmethod
    def of(
        cls, name: str, player: str, size: CreatureSize, found: Sequence[Attack | Skipped]
    ) -> Self:
        """From what a reader found, with the attacks sorted out from those it skipped."""
        attacks = tuple(each for each in found if isinstance(each, Attack))
        skipped = tuple(each for each in found if isinstance(each, Skipped))
        return cls(name, player, size, attacks, skipped)
