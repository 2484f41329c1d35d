"""What the systems share: the attack roll, and its confirmation."""

from collections.abc import Callable, Hashable
from typing import Any, Literal

from msgspec import Struct

from critprint.model.attack import Attack, CreatureSize
from critprint.model.cards import Deck
from critprint.model.words import check_text
from critprint.rules.defender import Defender
from critprint.rules.outcome import Victim
from critprint.rules.sources import D20, DiceSource

Swing = Literal["threat", "hit", "miss", "natural 1"]


class Situation(Struct, frozen=True):
    """One attack against one target."""

    attack: Attack
    ac: int
    iterative: int = 1
    damage_type: str | None = None  # chosen outright; otherwise the attack's own
    size: CreatureSize = "Medium"
    target_size: CreatureSize = "Medium"
    own_ac: int | None = None
    save_bonus: int | None = None  # for any save, in place of the victim's own
    decks: tuple[Deck, ...] = ()  # a group's own, drawn from in place of the built-in ones
    options: dict[str, Any] = {}  # those that one system has registered
    target: Defender = Defender()
    attacker: Defender = Defender()

    @property
    def bonus(self) -> int:
        return self.attack.bonuses[self.iterative - 1]

    @property
    def confirm_bonus(self) -> int:
        return self.bonus + self.attack.confirm_bonus

    @property
    def types(self) -> tuple[str, ...]:
        return (self.damage_type,) if self.damage_type else self.attack.types

    def defender(self, victim: Victim) -> Defender:
        return self.target if victim == "target" else self.attacker

    def rolls_saves(self, victim: Victim) -> bool:
        return self.save_bonus is not None or bool(self.defender(victim).defenses.saves)

    def hits(self, face: int) -> bool:
        return succeeds(face, self.bonus, self.ac)

    def swing(self, face: int) -> Swing:
        if face == 1:
            return "natural 1"
        if not self.hits(face):
            return "miss"
        return "threat" if face >= self.attack.threat else "hit"

    def faces(self, *swings: Swing) -> list[int]:
        return [face for face in D20 if self.swing(face) in swings]

    def roll_attack(self, source: DiceSource, outcome: Callable[[int], Hashable]) -> int:
        """The d20's face. `outcome` tells apart the faces that matter to the system."""
        face = source.d20(outcome)
        working = check_text(face, self.bonus)
        source.report("Attack", f"{working} against AC {self.ac}: {self.swing(face)}")
        return face


def succeeds(face: int, bonus: int, target: int) -> bool:
    """An attack, a confirmation or a save: a natural 20 always does and a natural 1 never."""
    return face == 20 or (face != 1 and face + bonus >= target)


def steps_above_double(multiplier: int) -> int:
    """Every system measures a weapon by how far its multiplier is above ×2."""
    return multiplier - 2


def confirm(
    bonus: int, ac: int, source: DiceSource, total_matters: bool = False
) -> tuple[bool, int]:
    """Roll a confirmation: whether it hits, and its total."""
    face = source.d20(lambda face: face if total_matters else succeeds(face, bonus, ac))
    hit = succeeds(face, bonus, ac)
    source.report("Confirm", f"{check_text(face, bonus)}: {'hit' if hit else 'miss'}")
    return hit, face + bonus
