"""What a creature's stances do, in words, where its rows of damage do not show it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from critprint.model.attack import Attack, Stance
from critprint.model.creature import SAVE_NAMES, Creature, Defenses
from critprint.model.stances import Stances
from critprint.model.words import SAVE_LABELS, counted, listed, signed, threat_text, with_minus_sign
from critprint.products.fight.weapons import with_weapons
from critprint.products.widgets import Note, sentences, unbreakable


class _StanceEffect(NamedTuple):
    """One thing that a stance does to an attack."""

    stance_name: str
    words: str  # such as "−3 to hit"


def stance_notes(
    creature: Creature, stances_without_rows: Callable[[Attack], Iterable[Stance]], stances: Stances
) -> list[Note]:
    """A note on each stance that needs words: 'Power Attack: −3 to hit; +9 damage with bite.'

    `stances_without_rows` gives an attack's stances that have no row in the table of damage, whose
    figures are told here. For the others, a note has only what a row cannot show, such as a change
    to AC.
    """

    def effects(attack: Attack) -> Iterator[_StanceEffect]:
        in_words = list(stances_without_rows(attack))
        for stance in in_words:
            for words in _figures_in_words(stance, attack):
                yield _StanceEffect(stance.name, words)
        for stance in attack.all_stances:
            if stance in in_words or stance.multiples or stance.single:
                for words in _how_the_attack_is_made(stance, attack):
                    yield _StanceEffect(stance.name, words)

    return _note_for_each_stance(creature, with_weapons(creature, effects), stances)


def stance_defense_notes(creature: Creature, stances: Stances) -> list[Note]:
    """Notes on what a creature's stances do to its own size, AC and saves, and their remarks.

    The GM needs these of a hero, but not what the stances do to its attacks.
    """
    return _note_for_each_stance(creature, {}, stances)


def _note_for_each_stance(
    creature: Creature, weapons_by_effect: dict[_StanceEffect, str], stances: Stances
) -> list[Note]:
    """A note for each stance that has effects on attacks or on the creature, or a remark.

    `weapons_by_effect` has the effects on attacks. Each names the weapons that it holds for, or has
    an empty text if it holds for all.
    """
    effects: dict[str, dict[str, list[str]]] = {}  # by stance, then by weapons ("" for all)

    def add(name: str, effect: str, weapons: str = "") -> None:
        effects.setdefault(name, {}).setdefault(weapons, []).append(effect)

    for (name, effect), weapons in weapons_by_effect.items():
        add(name, effect, weapons)
    remarks = {}
    taken = {stance.name: stance for attack in creature.attacks for stance in attack.all_stances}
    for name, stance in taken.items():
        for effect in _size_and_defense_changes(stance, creature, stances):
            add(name, effect)
        rule = stances.rule_of(stance)
        if rule and rule.remark:
            remarks[name] = rule.remark
    notes = []
    for name in dict.fromkeys([*effects, *remarks]):
        title = unbreakable(name) if name in stances.known else name
        body = sentences(_effects_sentence(effects.get(name, {})), remarks.get(name, ""))
        notes.append(Note(title, body))
    return notes


def _effects_sentence(effects_by_weapons: dict[str, list[str]]) -> str:
    """A sentence such as '−3 to hit; +9 damage with bite.', or nothing if there are no effects."""
    clauses = [
        f"{listed(effects)} with {weapons}" if weapons else listed(effects)
        for weapons, effects in effects_by_weapons.items()
    ]
    return "; ".join(clauses) + "." if clauses else ""


def _figures_in_words(stance: Stance, attack: Attack) -> Iterator[str]:
    """The figures that a stance's row would show, in words such as '+9 damage'."""
    net = attack.net_change(stance)
    if net.hit:
        when = " in a full attack" if net.full_attack and not net.attacks else ""
        if any(active.spares == net.known_name for active in attack.active):
            when = " after the first attack"
        yield f"{signed(net.hit)} to hit{when}"
    if net.widens_threat:
        yield unbreakable(threat_text(net.threat))
    if net.damage:
        yield f"{signed(net.damage)} damage"
    if net.resized_dice:
        yield f"weapon dice of {with_minus_sign(net.resized_dice)}"
    if net.extra_dice:
        yield f"+{net.extra_dice.dice} that is never multiplied"
    if net.attacks:
        more = "one more attack" if net.attacks == 1 else counted(net.attacks, "more attack")
        yield f"{more} at the highest bonus"
    if net.weapon_dice:
        yield "a single attack whose extra dice are never multiplied"
        made = attack.in_stances([stance])
        yield from (f"+{extra.dice}" for extra in made.extra if extra.stance == stance.name)
    if net.second_arrow:
        yield "a second arrow’s normal damage if the first attack hits"


def _how_the_attack_is_made(stance: Stance, attack: Attack) -> Iterator[str]:
    """Phrases for what a stance does that no row of damage shows, such as 'a single attack'."""
    if stance.single:
        yield "a single attack"
    elif stance.charge:
        yield "a full attack by pouncing"
    if stance.multiples and attack.damage:
        rolls = f"{counted(stance.multiples, 'more roll')} of normal damage"
        yield f"{rolls} (so each +1 damage adds {stance.multiples} more)"
    if stance.precision and attack.has_precision:
        yield "allows sneak attack"
    if stance.spares and stance not in attack.active:
        yield f"no {stance.spares} penalty on the first attack"


def _size_and_defense_changes(
    stance: Stance, creature: Creature, stances: Stances
) -> Iterator[str]:
    """Phrases such as '−2 AC' for what a stance does to the creature's size, AC and saves.

    They give only what it adds to the stances that are already active.
    """
    rule = stances.rule_of(stance)
    if not rule:
        return
    if rule.every and stance.hit != rule.hit * rule.steps(creature, creature.bab):
        return  # it has figures of its own, so the rest is not known
    buffs = [active.known_name for attack in creature.attacks for active in attack.active]
    zeroes = Defenses(ac=0, saves=dict.fromkeys(SAVE_NAMES, 0), type=creature.defenses.type)
    body = replace(creature, attacks=(), full_attacks=(), defenses=zeroes)
    before = stances.changed(body, buffs)
    after = stances.changed(body, [*buffs, stance.known_name])
    if after.size != before.size:
        yield f"{after.size} size"
    changes = {"AC": (after.defenses.ac or 0) - (before.defenses.ac or 0)}
    for save in SAVE_NAMES:
        changes[SAVE_LABELS[save]] = after.defenses.saves[save] - before.defenses.saves[save]
    yield from (f"{signed(change)} {label}" for label, change in changes.items() if change)
