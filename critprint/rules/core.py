"""What the three systems share: the attack roll, saves, and the core critical they replace."""

from typing import Any, Literal

from msgspec import Struct

from critprint.model.attack import Attack, CreatureSize
from critprint.model.cards import Deck
from critprint.model.words import check_text
from critprint.rules.damage import Damage
from critprint.rules.outcome import Outcome, Save
from critprint.rules.sources import D20, Source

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
    save_bonus: int | None = None
    decks: tuple[Deck, ...] = ()  # a group's own, drawn from in place of the built-in ones
    options: dict[str, Any] = {}  # those that one system has registered

    @property
    def bonus(self) -> int:
        return self.attack.bonuses[self.iterative - 1]

    @property
    def confirm_bonus(self) -> int:
        return self.bonus + self.attack.confirm_bonus

    @property
    def types(self) -> tuple[str, ...]:
        return (self.damage_type,) if self.damage_type else self.attack.types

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

    def report_attack(self, source: Source, face: int) -> None:
        working = check_text(face, self.bonus)
        source.report("Attack", f"{working} against AC {self.ac}: {self.swing(face)}")


def succeeds(face: int, bonus: int, target: int) -> bool:
    """An attack, a confirmation or a save: a natural 20 always does and a natural 1 never."""
    return face == 20 or (face != 1 and face + bonus >= target)


def steps_above_double(multiplier: int) -> int:
    """Every system measures a weapon by how far its multiplier is above ×2."""
    return multiplier - 2


def confirm(bonus: int, ac: int, source: Source, total_matters: bool = False) -> tuple[bool, int]:
    """Roll a confirmation: whether it hits, and its total."""
    face = source.d20(lambda face: face if total_matters else succeeds(face, bonus, ac))
    hit = succeeds(face, bonus, ac)
    source.report("Confirm", f"{check_text(face, bonus)}: {'hit' if hit else 'miss'}")
    return hit, face + bonus


def roll_save(name: str, dc: int, bonus: int | None, source: Source) -> Save:
    """Without a bonus, the save is stated and left to the table."""
    if bonus is None:
        return Save(name, dc)
    face = source.d20(lambda face: succeeds(face, bonus, dc))
    saved = succeeds(face, bonus, dc)
    verdict = "saved" if saved else "failed"
    source.report("Save", f"{check_text(face, bonus)} against DC {dc}: {verdict}")
    return Save(name, dc, face + bonus, saved)


def ordinary(swing: Swing) -> Outcome:
    """A hit or a miss with nothing more to it."""
    return Outcome("hit", Damage(rolls=1)) if swing in ("threat", "hit") else Outcome("miss")


def resolve(rules: None, situation: Situation, source: Source) -> Outcome:
    """The core Pathfinder rule, which the odds set beside the three systems."""
    swing = situation.swing(source.d20(situation.swing))
    if swing == "threat" and confirm(situation.confirm_bonus, situation.ac, source)[0]:
        return Outcome("critical", Damage(rolls=situation.attack.multiplier))
    return ordinary(swing)
