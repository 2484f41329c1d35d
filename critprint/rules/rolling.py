"""Rolling what an outcome leaves as dice: its damage, and the dice in its effects' text."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from critprint.errors import option
from critprint.model.attack import Attack
from critprint.model.dice import Dice
from critprint.model.entry_text import damage_rolls_in, dice_in, names_random_ability
from critprint.model.words import labelled, listed, minus
from critprint.rules.core import Situation
from critprint.rules.damage import LEAST, Damage
from critprint.rules.outcome import Effect, Outcome
from critprint.rules.sources import TableDice
from critprint.rules.system import Ruleset

ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_NONLETHAL = re.compile(r"non[- ]?lethal|subdual", re.IGNORECASE)


class Rolled(NamedTuple):
    dice: str
    total: int
    meaning: str = ""


class RolledDamage(NamedTuple):
    total: int
    working: str
    nonlethal: bool


def roll(dice: Dice, random: Random) -> int:
    faces = (random.randint(1, sides) for count, sides in dice.groups for _ in range(count))
    return sum(faces) + dice.modifier


class DamageDice:
    """One attack's damage dice. They are rolled once, so cards on offer compare fairly."""

    def __init__(self, attack: Attack, random: Random) -> None:
        self._attack = attack
        self._random = random
        self._weapon_rolls: list[int] = []
        self._extra_rolls = [roll(extra.dice, random) for extra in attack.extra]

    def total(self, damage: Damage | None) -> RolledDamage | None:
        if damage is None or (weapon := self._attack.damage) is None:
            return None
        while len(self._weapon_rolls) < damage.rolls:
            self._weapon_rolls.append(roll(weapon, self._random))
        parts = [(weapon.maximum, "maximum")] * damage.maximums
        parts += [(total, minus(weapon)) for total in self._weapon_rolls[: damage.rolls]]
        if damage.bonus != Dice():
            parts.append((roll(damage.bonus, self._random), f"{minus(damage.bonus)} bonus"))
        for total, extra in zip(self._extra_rolls, self._attack.extra, strict=True):
            parts.append((total, labelled(extra.dice, extra.label)))
        total = sum(value for value, _ in parts)
        working = " + ".join(f"{minus(value)} ({why})" for value, why in parts)
        nonlethal = total < LEAST or bool(_NONLETHAL.search(self._attack.damage_label))
        return RolledDamage(max(total, LEAST), working, nonlethal)


def roll_text(text: str, attack: Attack, abilities: Sequence[str], random: Random) -> list[Rolled]:
    """Everything that an entry's text asks to have rolled."""
    rolled = [Rolled(str(dice), roll(dice, random)) for dice in dice_in(text)[0]]
    if attack.damage is not None and (times := damage_rolls_in(text)):
        dice = attack.damage * times
        rolled.append(Rolled(str(dice), max(LEAST, roll(dice, random)), "damage"))
    if names_random_ability(text):
        face = random.randint(1, len(abilities))
        rolled.append(Rolled(f"1d{len(abilities)}", face, abilities[face - 1]))
    return rolled


class PlayedEffect(NamedTuple):
    effect: Effect
    rolled: list[Rolled]
    damage: RolledDamage | None
    self_damage: RolledDamage | None
    if_saved: RolledDamage | None


class Result(NamedTuple):
    outcome: Outcome
    name: str
    faces: list[int]
    working: list[tuple[str, str]]
    damage: RolledDamage | None
    effects: list[PlayedEffect]
    riders: tuple[str, ...]
    notes: list[str]


def play(ruleset: Ruleset, situation: Situation, dice: TableDice) -> Result:
    """Resolve an attack, and roll all that it leaves to roll."""
    outcome, attack = ruleset.resolve(situation, dice), situation.attack
    damage = DamageDice(attack, dice.random)
    abilities = getattr(ruleset.rules, "abilities", ABILITIES)  # a system may list its own
    dealt = damage.total(outcome.damage)
    effects = [
        PlayedEffect(
            effect,
            roll_text(effect.text, attack, abilities, dice.random),
            damage.total(effect.damage),
            DamageDice(attack, dice.random).total(effect.self_damage)
            if effect.self_damage
            else None,
            damage.total(effect.save.trade if effect.save else None),
        )
        for effect in outcome.effects
    ]
    riders = attack.riders if outcome.damage or any(it.damage for it in outcome.effects) else ()
    notes = [*outcome.notes, *_notes(outcome, situation, dice)]
    name = ruleset.categories[outcome.category]
    return Result(outcome, name, dice.faces, dice.working, dealt, effects, riders, notes)


def _notes(outcome: Outcome, situation: Situation, dice: TableDice) -> Iterator[str]:
    read = {it.panel.type.lower() for it in outcome.effects if it.panel and it.victim == "target"}
    others = [it for it in situation.types if it not in read]
    if others and read.intersection(situation.types):
        kinds = listed(others, "or")
        yield f"This weapon can also deal {kinds} damage: choose with {option('type')}."
    for effect in outcome.effects:
        yield from (f"Not rolled: {fault}." for fault in dice_in(effect.text)[1])
    for name, spare in (("d20", dice.spare_d20), ("card", dice.spare_cards)):
        if spare:
            yield f"Spare {option(name)} values were ignored: {', '.join(map(str, spare))}."
