"""What one attack comes to, before any damage or effect dice are rolled."""

from typing import Literal, NamedTuple

from msgspec import Struct

from critprint.model.cards import Panel
from critprint.rules.damage import Damage

Victim = Literal["target", "attacker"]
Negation = Literal["immune", "fortification"]


class Save(Struct, frozen=True):
    name: str
    dc: int | None  # None for a card drawn with no attack
    total: int | None = None  # None where no die was rolled
    saved: bool | None = None  # None where it is left to the table
    trade: Damage | None = None  # the hit's damage if a save left to the table succeeds
    escapes: bool = True  # False where a card gives a success some other meaning


class Rolled(NamedTuple):
    dice: str
    total: int
    meaning: str = ""


class Effect(Struct, frozen=True):
    """A row or a card that the attack reached."""

    table: str
    ref: str
    text: str
    victim: Victim
    total: int | None = None
    panel: Panel | None = None
    multiplier: int | None = None
    damage: Damage | None = None  # to the target, if this card is chosen
    self_damage: Damage | None = None
    save: Save | None = None
    harmless: bool = False

    @property
    def lands(self) -> bool:
        return not self.harmless and not (self.save and self.save.saved)


class Outcome(Struct, frozen=True):
    category: str
    damage: Damage | None = None  # to the target; None on a miss
    effects: tuple[Effect, ...] = ()
    choose: bool = False  # the player keeps only one of the effects
    severity: int | None = None
    notes: tuple[str, ...] = ()
    negated: Negation | None = None  # what stopped the critical, or an ordinary sneak attack
    precision: bool = True  # whether precision dice get through

    @property
    def victim(self) -> Victim | None:
        """Who suffers an effect, if anyone. The first row or card decides."""
        return self.effects[0].victim if self.effects and self.effects[0].lands else None
