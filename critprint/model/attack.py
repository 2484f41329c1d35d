"""An attack, and the ways to make it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from critprint.model.dice import Dice

DamageType = Literal["bludgeoning", "piercing", "slashing", "magic"]
Kind = Literal["melee", "ranged", "natural", "magic"]
CreatureSize = Literal[
    "Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal"
]

DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
KINDS: tuple[Kind, ...] = get_args(Kind)
SIZES: tuple[CreatureSize, ...] = get_args(CreatureSize)

PRECISION = "precision|sneak|(?:precise|studied) strike"


class Extra(Struct, frozen=True):
    """Dice beside the weapon's own, which its multiplier leaves alone: 'plus 1d6 fire'."""

    dice: Dice
    label: str = ""
    multiplier: int = 1  # its own, on a critical: a spell's, by spellstrike

    @property
    def precision(self) -> bool:
        return bool(re.search(PRECISION, self.label, re.IGNORECASE))

    @property
    def spellstrike(self) -> bool:
        return "spellstrike" in self.label.lower()


class Stance(Struct, frozen=True):
    """A choice such as Power Attack, and what it adds to the attack roll and to the damage."""

    name: str
    hit: int
    damage: int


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
    on_critical: tuple[Extra, ...] = ()  # added only to a critical hit, as by a burst weapon
    stances: tuple[Stance, ...] = ()
    misfire: int = 0  # a firearm misfires on this natural roll or less; shown, never resolved

    @property
    def ghost_touch(self) -> bool:
        return self.has_quality("ghost touch")

    @property
    def has_precision(self) -> bool:
        return any(it.precision for it in self.extra)

    def plus(self, hit: int, damage: int) -> "Attack":
        """With a buff to every attack roll, and to the damage that a critical multiplies."""
        dice = self.damage and self.damage + Dice(modifier=damage)
        return replace(self, bonuses=tuple(bonus + hit for bonus in self.bonuses), damage=dice)

    def in_stances(self, stances: Sequence[Stance]) -> "Attack":
        return self.plus(sum(it.hit for it in stances), sum(it.damage for it in stances))

    def without_precision(self) -> "Attack":
        return replace(self, extra=tuple(it for it in self.extra if not it.precision))

    def has_quality(self, quality: str) -> bool:
        """Whether the name has these words, however they are joined: 'Flaming-Burst axe'."""
        return _spaced(quality) in _spaced(self.name)


class Skipped(Struct, frozen=True):
    """An attack that cannot crit or could not be read."""

    text: str
    why: str


@lru_cache
def _spaced(text: str) -> str:
    return f" {' '.join(re.findall(r'[^ ,()/-]+', text.lower()))} "
