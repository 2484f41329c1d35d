"""One attack against one target, and the rolls that every system shares."""

from collections.abc import Callable, Hashable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from critprint.model.attack import SIZES, Attack, CreatureSize
from critprint.model.core import CoreRules
from critprint.model.creature import Creature, Defenses
from critprint.model.effects import Effect, NamedSave
from critprint.model.table import Table
from critprint.model.words import check_text
from critprint.rules.outcome import Victim
from critprint.rules.sources import D20, DiceSource

Swing = Literal["threat", "hit", "miss", "natural 1", "misfire"]


class Defender(Struct, frozen=True):
    """Whoever an effect falls on."""

    defenses: Defenses = Defenses()
    lacks: frozenset[str] = frozenset()  # what an effect may need of it, in lower case

    @classmethod
    def of(cls, creature: Creature, core: CoreRules) -> "Defender":
        """A creature's defenses, and what it lacks that an effect may need.

        An immunity counts as a lack, as of 'bleed'. One with only natural attacks lacks a weapon
        and armor.
        """
        defenses = creature.defenses
        immune = [*defenses.immunities, *defenses.energy_immunities]
        lacks = {*immune, *core.cancelled_by(immune)}
        if {attack.kind for attack in creature.attacks} == {"natural"}:
            lacks |= {"weapon", "armor"}
        return cls(defenses, frozenset(map(str.lower, lacks)))

    def lacking(self, *needs: str) -> "Defender":
        """This defender without these things too, such as "weapon", that an effect may need."""
        return Defender(self.defenses, self.lacks.union(needs))

    @property
    def takes_nonlethal(self) -> bool:
        return "nonlethal" not in self.lacks

    def ignores(self, effect: Effect) -> bool:
        """Whether a clause cannot apply to it, as it is immune or lacks what the clause needs."""
        return not self.lacks.isdisjoint(effect.needs)

    def save_bonus(self, name: str) -> int | None:
        """Its bonus on the save of this name, such as 'Will', or None if that is unknown."""
        for save, bonus in self.defenses.saves.items():
            if save == name.lower():
                return bonus
        return None

    def needs_no_save(self, save: NamedSave | None) -> bool:
        """Whether the defender is immune to all that allows this save.

        Undead and constructs ignore Fortitude effects, but for those that work on objects.
        """
        return bool(save and save.name.lower() in self.lacks and not save.objects_too)


NOBODY = Creature("")  # stands for a target of which only the AC is known


class Situation(Struct, frozen=True):
    """All that a system needs to know to resolve one attack."""

    attack: Attack
    ac: int
    iterative: int = 1
    damage_type: str | None = None  # chosen outright; otherwise the attack's own
    size: CreatureSize = "Medium"
    target_size: CreatureSize = "Medium"
    level: int | None = None  # the attacker's
    own_ac: int | None = None
    save_bonus: int | None = None  # for any save, in place of the victim's own
    decks: tuple[Table, ...] = ()  # a group's own, drawn from in place of the built-in ones
    options: Mapping[str, int] = {}  # the values of a system's own options
    target: Defender = Defender()
    attacker: Defender = Defender()
    later: bool = False  # another weapon has already attacked this turn
    can_fumble: bool = True
    lost_flanking: tuple[str, ...] = ()  # stances left out, as the target cannot be flanked

    @classmethod
    def between(
        cls,
        attacker: Creature,
        attack: Attack,
        target: Creature,
        core: CoreRules,
        *,
        ac: int,
        iterative: int = 1,
        precision: bool = False,
    ) -> "Situation":
        """The situation of one creature's attack on another, with stances already worked in.

        `iterative` picks the attack of a full attack, from 1, and `precision` adds a stat block's
        sneak attack. Flanking is taken off if the target cannot be flanked. A target with no name
        is a bare AC, and then the attacker's saves are left for the players to roll.
        """
        if not target.name:
            attacker = replace(attacker, defenses=replace(attacker.defenses, saves={}))
        lost = _flanking_stances(attack, core) if target.defenses.unflankable else ()
        if lost:
            kept = [stance for stance in attack.active if stance.name not in lost]
            attack = attack.without_stances().in_stances(kept)
        return cls(
            attack.one_attack(iterative, precision=precision),
            ac,
            iterative=iterative,
            size=attacker.size,
            target_size=target.size,
            level=attacker.level,
            own_ac=attacker.defenses.ac,
            target=Defender.of(target, core),
            attacker=Defender.of(attacker, core),
            lost_flanking=lost,
        )

    @property
    def flanking_notes(self) -> list[str]:
        return [
            f"The target cannot be flanked, so {name} does nothing." for name in self.lost_flanking
        ]

    @property
    def bonus(self) -> int:
        """The attack bonus for this attack of the full attack."""
        return self.attack.bonuses[self.iterative - 1]

    @property
    def confirm_bonus(self) -> int:
        """The whole bonus on the roll to confirm a critical, with Critical Focus or the like."""
        return self.bonus + self.attack.confirm_bonus

    @property
    def types(self) -> tuple[str, ...]:
        """The damage type that was chosen, or else all of the attack's, the usual one first."""
        return (self.damage_type,) if self.damage_type else self.attack.types

    @property
    def sizes_larger(self) -> int:
        """How many size categories the attacker is above the target."""
        return SIZES.index(self.size) - SIZES.index(self.target_size)

    def defender(self, victim: Victim) -> Defender:
        """The defenses of the side that an effect falls on: the target or the attacker."""
        return self.target if victim == "target" else self.attacker

    def rolls_saves(self, victim: Victim) -> bool:
        """Whether a bonus is known for this side's saves, so that we roll them for the players."""
        return self.save_bonus is not None or bool(self.defender(victim).defenses.saves)

    def hits(self, face: int) -> bool:
        return self.swing(face) in ("threat", "hit")

    def swing(self, face: int) -> Swing:
        """What the attack roll comes to when its d20 shows this face."""
        if face <= self.attack.misfire:
            return "misfire"
        if face == 1 and self.can_fumble:
            return "natural 1"
        if not succeeds(face, self.bonus, self.ac):
            return "miss"
        return "threat" if face >= self.attack.threat else "hit"

    def faces(self, *swings: Swing) -> list[int]:
        """The faces of the d20 that give the attack roll one of these results, such as 'hit'."""
        return [face for face in D20 if self.swing(face) in swings]

    def roll_attack(self, source: DiceSource, outcome: Callable[[int], Hashable]) -> int:
        """Roll the attack, note it in the working, and give the d20's face.

        `outcome` gives equal values for faces that the system treats alike, so that the odds need
        try only one of them.
        """
        face = source.d20(outcome)
        working = check_text(face, self.bonus)
        source.report("Attack", f"{working} against AC {self.ac}: {self.swing(face)}")
        return face


def _flanking_stances(attack: Attack, core: CoreRules) -> tuple[str, ...]:
    """The names of an attack's active stances that need a target that can be flanked."""
    rules = {stance.name: core.stances.rule_of(stance) for stance in attack.active}
    return tuple(name for name, rule in rules.items() if rule and rule.flanks)


def uses_weapon(attack: Attack) -> bool:
    """Whether an attack is made with something that can be dropped."""
    return attack.kind in ("melee", "ranged") and not attack.has_quality("unarmed")


def uses_natural_weapon(attack: Attack) -> bool:
    """Whether an attack is made with a natural weapon or a fist."""
    return attack.kind != "magic" and not uses_weapon(attack)


def succeeds(face: int, bonus: int, ac_or_dc: int) -> bool:
    """Whether an attack, a confirmation or a save succeeds.

    A natural 20 always does, and a natural 1 never.
    """
    return face == 20 or (face != 1 and face + bonus >= ac_or_dc)


def steps_above_double(multiplier: int) -> int:
    """How far a multiplier is above ×2, which is how every system measures a weapon."""
    return multiplier - 2


class Confirmation(NamedTuple):
    hits: bool
    total: int


def confirm(bonus: int, ac: int, source: DiceSource, total_matters: bool = False) -> Confirmation:
    """Roll a d20 to confirm a critical or a fumble, and note it in the working.

    Give `total_matters` if the total is used too, as it is for a DC. The odds then try every face.
    """
    face = source.d20(lambda face: face if total_matters else succeeds(face, bonus, ac))
    hit = succeeds(face, bonus, ac)
    source.report("Confirm", f"{check_text(face, bonus)}: {'hit' if hit else 'miss'}")
    return Confirmation(hit, face + bonus)
