"""Rolling what an outcome leaves as dice, and what a player should be told beside it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from critprint.errors import option
from critprint.model.attack import Attack, CriticalEffect
from critprint.model.dice import Dice
from critprint.model.effects import Effect
from critprint.model.table import Entry
from critprint.model.words import counted, labelled, listed, with_minus_sign
from critprint.rules import sentences
from critprint.rules.defenses import resolve_entries
from critprint.rules.finishing import threshold
from critprint.rules.nonlethal import is_nonlethal, is_nonlethal_extra
from critprint.rules.outcome import LEAST_DAMAGE, Damage, Outcome, Reached, Rolled, Save, Victim
from critprint.rules.situation import Defender, Situation, uses_natural_weapon
from critprint.rules.sources import TableDice, roll
from critprint.rules.system import SystemRules

BY_LEVEL = "level"  # stands for the dice of an amount that is worked out, not rolled
NATURAL_WEAPON = {  # our ruling, by the kind of effect that it changes
    "drop_weapon": "If you would drop or fling a natural weapon or a fist, you cannot attack "
    "with it until your next turn ends.",
    "damage_weapon": "If you would damage your natural weapon or fist, take that damage yourself.",
}


class RolledDamage(NamedTuple):
    total: int  # what the victim takes
    working: str
    nonlethal: int = 0  # how much of the total is nonlethal
    ignored: int = 0  # nonlethal damage that is not in the total, as the victim is immune


class _Part(NamedTuple):
    """One term in the sum of a hit's damage."""

    points: int
    source: str  # "1d8+3", "maximum"
    nonlethal: bool


class DamageDice:
    """One attack's damage dice. They are rolled once, so cards on offer compare fairly."""

    def __init__(self, attack: Attack, victim: Defender, random: Random) -> None:
        self._attack = attack
        self._victim = victim
        self._random = random
        self._weapon_rolls: list[int] = []
        # The rolls so far of each extra, in the order of `Damage.extra_rolls`.
        self._extra_rolls = [[roll(extra.dice, random)] for extra in attack.extra]
        self._extra_rolls += ([] for _ in attack.on_critical)

    def total(self, damage: Damage | None) -> RolledDamage | None:
        """The points that a damage formula comes to, or None if there is no formula or no dice.

        The weapon's and the extras' rolls from earlier calls are used again, but a formula's bonus
        dice are rolled afresh. A victim that is immune to nonlethal damage takes only the rest.
        """
        if damage is None or self._attack.damage is None:
            return None
        parts = self._parts(damage, self._attack.damage)
        working = " + ".join(f"{with_minus_sign(part.points)} ({part.source})" for part in parts)
        total = max(LEAST_DAMAGE, sum(part.points for part in parts))
        lethal = max(0, sum(part.points for part in parts if not part.nonlethal))
        nonlethal = max(0, total - lethal)
        if self._victim.takes_nonlethal:
            return RolledDamage(total, working, nonlethal)
        return RolledDamage(lethal, working, ignored=nonlethal)

    def _parts(self, damage: Damage, weapon: Dice) -> list[_Part]:
        """Each term of a hit's sum: the weapon's maximums and rolls, any bonus, and extra dice."""
        attack = self._attack
        nonlethal = is_nonlethal(attack)
        parts = [_Part(weapon.maximum, "maximum", nonlethal)] * damage.maximums
        for points in self._rolls(weapon, damage.rolls, self._weapon_rolls):
            parts.append(_Part(points, with_minus_sign(weapon), nonlethal))
        if damage.bonus != Dice():
            points = roll(damage.bonus, self._random)
            parts.append(_Part(points, f"{with_minus_sign(damage.bonus)} bonus", nonlethal))
        extras = damage.extra_rolls(attack)
        for (extra, times), earlier_rolls in zip(extras, self._extra_rolls, strict=True):
            source = labelled(extra.dice, extra.label)
            for points in self._rolls(extra.dice, times, earlier_rolls):
                parts.append(_Part(points, source, is_nonlethal_extra(attack, extra)))
        return parts

    def _rolls(self, dice: Dice, times: int, earlier_rolls: list[int]) -> list[int]:
        """So many rolls of the dice.

        Those in `earlier_rolls` are used first, and new ones are added to it.
        """
        earlier_rolls += (roll(dice, self._random) for _ in range(times - len(earlier_rolls)))
        return earlier_rolls[:times]


class PlayedEntry(NamedTuple):
    """A row or a card, with all its dice rolled."""

    reached: Reached
    rolled: list[Rolled]
    damage: RolledDamage | None
    self_damage: RolledDamage | None
    if_saved: RolledDamage | None


class PlayedFeat(NamedTuple):
    """A critical feat, or thundering."""

    feat: CriticalEffect
    save: Save | None
    text: str  # what befalls the target, unless a save is still to be rolled; empty for nothing
    rolled: list[Rolled]


class Played(NamedTuple):
    """An outcome with all its dice rolled, and the notes that go with it."""

    outcome: Outcome
    dice: TableDice
    damage: RolledDamage | None
    entries: list[PlayedEntry]
    feats: list[PlayedFeat]
    drains: list[Rolled]  # the riders that a critical multiplies
    riders: tuple[str, ...]
    notes: list[str]


def play(outcome: Outcome, situation: Situation, dice: TableDice, rules: SystemRules) -> Played:
    """Roll an outcome's damage, its cards' or rows' dice and its critical feats, and add notes."""
    attack = situation.attack
    damage_dice = DamageDice(outcome.as_it_lands(attack), situation.target, dice.random)
    dealt = damage_dice.total(outcome.damage)
    entries = [
        _play_entry(reached, damage_dice, situation, rules.abilities, dice.random)
        for reached in outcome.reached
    ]
    hit = outcome.damage
    if hit is None and outcome.reached:  # the damage may depend on the card that is kept
        hit = outcome.reached[0].damage
    feats = _play_feats(outcome, situation, dice) if hit and hit.critical else []
    drains = [*_roll_drains(attack, outcome.damage, dice.random)] if outcome.damage else []
    notes = [
        *outcome.notes,
        *_negation_notes(outcome, situation),
        *_nonlethal_notes(dealt, entries),
        *(note for entry in entries for note in _exception_notes(entry, situation)),
        *(note for entry in entries for note in _finishing_blow_notes(entry, dealt, situation)),
        *_choose_feats_notes(feats, attack),
        *_drain_notes(outcome, situation),
        *_unused_input_notes(outcome, situation, dice),
    ]
    return Played(outcome, dice, dealt, entries, feats, drains, attack.riders if hit else (), notes)


def _play_entry(
    reached: Reached,
    damage_dice: DamageDice,
    situation: Situation,
    ability_names: Sequence[str],
    random: Random,
) -> PlayedEntry:
    """Roll a row's or a card's amounts, and the damage that goes with it."""
    rolled = [*_roll_entry(reached, situation, ability_names, random)]
    on_target = damage_dice.total(reached.damage)
    on_attacker = None
    if reached.self_damage:
        own_dice = DamageDice(situation.attack, situation.attacker, random)
        on_attacker = own_dice.total(reached.self_damage)
    if_saved = damage_dice.total(reached.save.trade) if reached.save else None
    return PlayedEntry(reached, rolled, on_target, on_attacker, if_saved)


def _roll_entry(
    reached: Reached, situation: Situation, ability_names: Sequence[str], random: Random
) -> Iterator[Rolled]:
    """Each amount in the clauses of a row or a card that can apply.

    Those are its dice, rolls of the weapon's damage, a random one of `ability_names`, and amounts
    by level.
    """
    weapon = situation.attack.damage
    for effect in reached.applying:
        if effect.kind == "drop_weapon" and _befalls_natural_weapon(effect, reached, situation):
            continue
        yield from (Rolled(str(dice), roll(dice, random)) for dice in effect.dice)
        if weapon is not None and effect.damage_rolls:
            dice = weapon * effect.damage_rolls
            yield Rolled(str(dice), max(LEAST_DAMAGE, roll(dice, random)), "damage")
        if effect.random_ability:
            face = random.randint(1, len(ability_names))
            yield Rolled(f"1d{len(ability_names)}", face, ability_names[face - 1])
        if amount := effect.at_level(situation.level):
            yield Rolled(BY_LEVEL, amount, effect.unit)


def _play_feats(outcome: Outcome, situation: Situation, dice: TableDice) -> list[PlayedFeat]:
    """Roll the saves and dice of all that an attack adds to a critical hit.

    That is its critical feats, qualities such as thundering, and a stance's effect.
    """
    effects = situation.attack.critical_effects
    if outcome.negated:
        # Like a burst, thundering works on a foe that is immune to the critical. Feats do not.
        effects = tuple(effect for effect in effects if not effect.feat)
    return [_play_feat(effect, situation, dice) for effect in effects]


def _play_feat(feat: CriticalEffect, situation: Situation, dice: TableDice) -> PlayedFeat:
    """Roll the target's save against one effect of a critical, and the dice of what it suffers.

    The text is empty if the target is immune, or if its save negates the effect.
    """
    target = situation.target
    save = None
    if feat.save and feat.save.lower() in target.lacks:
        return PlayedFeat(feat, Save(feat.save, feat.dc, saved=True), "", [])
    if feat.save:
        asked = Save(feat.save, feat.dc, escapes=not feat.if_saved)
        # The save is rolled as a card's is, for an entry with no text.
        [blank] = resolve_entries("", [(Entry(feat.name, ""), asked)], "target", situation, dice)
        save = blank.save
    entry = Entry(feat.name, feat.if_saved if save and save.saved else feat.effect)
    if any(map(target.ignores, entry.mechanics.effects)):
        return PlayedFeat(feat, save, "", [])
    rolled = _roll_entry(Reached("", entry, "target"), situation, (), dice.random)
    return PlayedFeat(feat, save, entry.text, [*rolled])


def _roll_drains(attack: Attack, damage: Damage, random: Random) -> Iterator[Rolled]:
    """Roll the attack's ability damage and negative levels, which a critical may multiply."""
    for drain in attack.drains:
        dice = damage.of_drain(drain)
        total = roll(dice, random)
        label = drain.label.removesuffix("s") if total == 1 else drain.label
        yield Rolled(str(dice), total, label)


def _befalls_natural_weapon(effect: Effect, reached: Reached, situation: Situation) -> bool:
    """Whether the effect is on an attacker who strikes with a natural weapon or a fist."""
    is_on_attacker = (effect.bearer or reached.victim) == "attacker"
    return is_on_attacker and uses_natural_weapon(situation.attack)


def _negation_notes(outcome: Outcome, situation: Situation) -> Iterator[str]:
    """The notes on what a misfire, an immunity or fortification took from the attack."""
    attack = situation.attack
    target = situation.target.defenses
    if outcome.misfire:
        yield "A misfire: the attack misses, and the firearm is broken. It is not a fumble."
    if outcome.negated == "fortification":
        yield "Fortification holds: normal damage, and no effect."
    elif outcome.negated and target.stops_criticals(attack):
        yield "The target is immune to critical hits: normal damage, and no effect."
    if attack.has_precision:
        if not outcome.precision:
            yield "Sneak attack and the like do not get through, and were left out."
        elif outcome.negated:
            yield f"Sneak attack was added. To leave it out, give {option('no_precision')}."


def _nonlethal_notes(dealt: RolledDamage | None, entries: Sequence[PlayedEntry]) -> Iterator[str]:
    """A note for each side that was spared nonlethal damage by being immune to it."""
    rolled_by_victim = {
        "target": [dealt, *(entry.damage for entry in entries)],
        "attacker": [entry.self_damage for entry in entries],
    }
    for victim, rolled in rolled_by_victim.items():
        if any(damage and damage.ignored for damage in rolled):
            yield sentences.immune_to_nonlethal(f"The {victim} is", "takes")


def _exception_notes(played: PlayedEntry, situation: Situation) -> Iterator[str]:
    """The notes on where a row or a card does not play out as it is printed.

    The victim may be immune to all or part of it, or have a natural weapon that cannot be dropped.
    """
    reached = played.reached
    victim = reached.victim
    ref = reached.entry.ref
    save = reached.save
    effects = reached.entry.mechanics.effects
    if save and save.saved:
        if save.total is None:
            immune = sentences.immune_to_save(f"the {victim} is", save.name)
            yield f"{ref}: {immune}"
        return

    skipped = [(effect.text, effect.bearer or victim) for effect in reached.ignored]
    for ability_damage, bearer in _random_ability_damage(played):
        if ability_damage.lower() in situation.defender(bearer).lacks:
            skipped.append((ability_damage, bearer))
    for text, bearer in skipped:
        cannot_apply = sentences.cannot_apply(text, f"this {bearer}")
        yield f"{ref}: {cannot_apply}, so ignore it."
    if reached.void and victim == "attacker" and not reached.self_damage:
        yield f"{ref}: {sentences.PLAIN_MISS}"
        return

    kinds = {
        effect.kind for effect in effects if _befalls_natural_weapon(effect, reached, situation)
    }
    for kind, ruling in NATURAL_WEAPON.items():
        if kind in kinds:
            yield f"{ref}: {ruling}"


def _random_ability_damage(played: PlayedEntry) -> list[tuple[str, Victim]]:
    """What damage to a random ability turned out to be, and whose: [('Con damage', 'target')]."""
    reached = played.reached
    for effect in reached.applying:
        if effect.random_ability and effect.kind.endswith("damage"):
            bearer = effect.bearer or reached.victim
            abilities = [rolled.meaning for rolled in played.rolled if rolled.meaning]
            return [(f"{ability} damage", bearer) for ability in abilities]
    return []


def _finishing_blow_notes(
    played: PlayedEntry, dealt: RolledDamage | None, situation: Situation
) -> Iterator[str]:
    """A note on whether a card's finishing blow slays the target, if it has one that applies.

    Such a blow slays a target that is left with few enough hit points. `dealt` is the hit's damage,
    for a card that has none of its own.
    """
    reached = played.reached
    damage = played.damage or dealt
    most_left = threshold(reached.applying, situation.level)
    if not (most_left and damage and reached.lands):
        return
    ref = reached.entry.ref
    target = situation.target.defenses
    taken = damage.total - damage.nonlethal
    save_is_open = reached.save and reached.save.saved is None
    slain = "slain unless it saves" if save_is_open else "slain"
    before_dr = " That is before its DR." if target.dr else ""
    most_before = counted(most_left + taken, "hit point")
    wounded = f"It is {slain} if it had {most_before} or fewer before this hit.{before_dr}"
    if not target.hp:
        yield f"{ref}: {wounded}"
        return
    left = target.hp - taken
    fall = f"from {target.hp} hit points to {with_minus_sign(left)}"
    unhurt = f"{ref}: this hit takes an unhurt target {fall}"
    if left <= most_left:
        yield f"{unhurt}, so it is {slain}.{before_dr}"
    else:
        yield f"{unhurt}, which is too many. {wounded}"


def _choose_feats_notes(feats: list[PlayedFeat], attack: Attack) -> Iterator[str]:
    """A note that asks the player to choose, if more critical feats apply than may be used."""
    true_feats = [played for played in feats if played.feat.is_critical_feat]
    if len(true_feats) > attack.feats_at_once:
        yield f"{sentences.choose_feats(attack.feats_at_once)} for this hit."


def _drain_notes(outcome: Outcome, situation: Situation) -> Iterator[str]:
    """The notes on an attack's ability damage and negative levels.

    They say if the target is immune, and how much each card on offer would deal.
    """
    if not (outcome.damage or outcome.choose):
        return
    cards_on_offer = outcome.reached if outcome.choose else ()
    for drain in situation.attack.drains:
        if drain.label.lower().removesuffix("s") in situation.target.lacks:
            yield f"The target is immune to {drain.label}."
        for card in cards_on_offer:
            if card.damage:
                yield f"With {card.entry.ref}, add {card.damage.of_drain(drain)} {drain.label}."


def _unused_input_notes(outcome: Outcome, situation: Situation, dice: TableDice) -> Iterator[str]:
    """The notes on what went unused: other damage types, faulty dice and spare rolls."""
    read = {reached.entry.type.lower() for reached in outcome.reached if reached.victim == "target"}
    others = [damage_type for damage_type in situation.types if damage_type not in read]
    if others and read.intersection(situation.types):
        kinds = listed(others, "or")
        yield f"This weapon can also deal {kinds} damage: choose with {option('type')}."
    for reached in outcome.reached:
        yield from (f"Not rolled: {fault}." for fault in reached.entry.mechanics.faults)
    spares: dict[str, Sequence[object]] = {
        "d20": dice.spare_d20,
        "card": dice.spare_cards,
        "d100": dice.spare_d100,
    }
    for name, spare in spares.items():
        if spare:
            yield f"Spare {option(name)} values were ignored: {', '.join(map(str, spare))}."
