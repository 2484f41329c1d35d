"""What was understood of a creature, and lists of the built-in ones."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from critprint.answers.answer import ABSENT, Answer, Named, text_table
from critprint.errors import first_few, quote
from critprint.model import attack as model
from critprint.model.abilities import ABILITIES
from critprint.model.attack import Attack
from critprint.model.creature import CRITICALS, PRECISION_DAMAGE, SAVE_NAMES, Creature, Defenses
from critprint.model.words import (
    SAVE_LABELS,
    attack_text,
    bonuses_text,
    counted,
    critical_effect_text,
    listed,
    routine_text,
    signed,
    stance_text,
    with_minus_sign,
)

if TYPE_CHECKING:
    from critprint.readers.creatures.bestiary import Listing

_HANDS = {"one": "one hand", "two": "two hands", "off": "off hand"}


class AttackStance(Answer):
    name: str
    hit: int
    damage: int
    attacks: int | None  # that it adds


class AttackRoutine(Answer):
    """A named set of stances, with the attack's figures while they are in use."""

    name: str
    stances: tuple[str, ...]
    bonuses: tuple[int, ...]
    damage: str | None


class AttackDrain(Answer):
    dice: str
    label: str
    multiplier: int


class CriticalFeat(Answer):
    """What a critical feat, or a thundering weapon, adds to a critical hit."""

    name: str
    effect: str
    save: str | None
    dc: int | None
    if_saved: str | None


class CharacterAttack(Answer):
    name: str
    bonuses: tuple[int, ...]
    damage: str | None
    threat: int
    multiplier: int
    extra: tuple[str, ...]
    conditional: tuple[str, ...]  # those of `extra` that need `precision`
    on_critical: tuple[str, ...]
    riders: tuple[str, ...]
    types: tuple[str, ...]
    kind: str
    touch: bool
    confirm_bonus: int
    misfire: int
    hands: str
    count: int  # of weapons that each attack at all the bonuses, as in '2 claws'
    nonlethal: bool
    stances: tuple[AttackStance, ...]
    routines: tuple[AttackRoutine, ...]
    drains: tuple[AttackDrain, ...]
    critical_effects: tuple[CriticalFeat, ...]


class SkippedAttack(Answer):
    text: str
    why: str


class Character(Answer):
    name: str
    player: str
    count: int
    level: int | None
    bab: int | None
    source: str | None
    size: str
    abilities: Named[int | None]
    hit_dice: int | None
    class_levels: Named[int]
    templates: tuple[str, ...]
    ac: int | None
    touch_ac: int | None
    flat_footed_ac: int | None
    cmd: int | None
    dr: str | None
    sr: int | None
    hp: int | None
    cr: str | None
    type: str | None
    saves: Named[int | None]
    crit_immune: bool
    precision_immune: bool
    incorporeal: bool
    fortification: int
    immunities: tuple[str, ...]
    energy_immunities: tuple[str, ...]
    conditional_immunities: tuple[str, ...]
    resistances: Named[int]
    vulnerabilities: tuple[str, ...]
    other_immunities: tuple[str, ...]
    other_resistances: tuple[str, ...]
    other_weaknesses: tuple[str, ...]
    attacks: tuple[CharacterAttack, ...]
    full_attacks: tuple[tuple[int, ...], ...]  # each as places in `attacks`, from 0
    skipped: tuple[SkippedAttack, ...]


class Listed(Answer):
    name: str
    cr: str | None
    size: str
    type: str
    source: str


class Bestiary(Answer):
    creatures: tuple[Listed, ...]


def bestiary_answer(found: Sequence["Listing"], near: Sequence["Listing"]) -> Bestiary:
    """The answer of `bestiary`: the creatures that a search found.

    Its text also offers those that are `near`, which the caller gives only if none was found.
    """

    def lines() -> Iterator[str]:
        if found:
            rows = [
                (listing.name, listing.cr or "—", listing.size, listing.type, listing.source)
                for listing in found
            ]
            yield text_table(["Name", "CR", "Size", "Type", "Source"], rows)
        yield f"{counted(len(found), 'creature')}." if found else "No creature fits."
        if near:
            yield f"The nearest: {first_few([quote(listing.name_to_type) for listing in near])}."

    creatures = tuple(
        Listed(
            name=listing.name,
            cr=listing.cr or None,
            size=listing.size,
            type=listing.type,
            source=listing.source,
        )
        for listing in found
    )
    return Bestiary(creatures=creatures).worded(lines)


def character(creature: Creature) -> Character:
    """A creature as the JSON of `check` has it. Its `str()` is the text that `check` prints."""
    defenses = creature.defenses
    return Character(
        name=creature.name,
        player=creature.player,
        count=creature.count,
        level=creature.level,
        bab=creature.bab,
        source=creature.source,
        size=creature.size,
        abilities=Named({ability: creature.abilities.get(ability) for ability in ABILITIES}),
        hit_dice=creature.hit_dice,
        class_levels=Named(creature.class_levels),
        templates=creature.templates,
        ac=defenses.ac,
        touch_ac=defenses.touch_ac,
        flat_footed_ac=defenses.flat_footed_ac,
        cmd=defenses.cmd,
        dr=defenses.dr,
        sr=defenses.sr,
        hp=defenses.hp,
        cr=defenses.cr,
        type=defenses.type,
        saves=Named({save: defenses.saves.get(save) for save in SAVE_NAMES}),
        crit_immune=defenses.crit_immune,
        precision_immune=defenses.precision_immune,
        incorporeal=defenses.incorporeal,
        fortification=defenses.fortification,
        immunities=defenses.immunities,
        energy_immunities=defenses.energy_immunities,
        conditional_immunities=defenses.conditional_immunities,
        resistances=Named(defenses.resistances),
        vulnerabilities=defenses.vulnerabilities,
        other_immunities=defenses.other_immunities,
        other_resistances=defenses.other_resistances,
        other_weaknesses=defenses.other_weaknesses,
        attacks=tuple(_attack_json(attack) for attack in creature.attacks),
        full_attacks=creature.full_attacks,
        skipped=tuple(
            SkippedAttack(text=skipped.text, why=skipped.why) for skipped in creature.skipped
        ),
    ).worded(lambda: creature_lines(creature))


def _attack_json(attack: Attack) -> CharacterAttack:
    return CharacterAttack(
        name=attack.name,
        bonuses=attack.bonuses,
        damage=None if attack.damage is None else str(attack.damage),
        threat=attack.threat,
        multiplier=attack.multiplier,
        extra=tuple(str(extra.dice) for extra in attack.extra),
        conditional=tuple(str(extra.dice) for extra in attack.extra if extra.conditional),
        on_critical=tuple(str(extra.dice) for extra in attack.on_critical),
        riders=attack.riders,
        types=attack.types,
        kind=attack.kind,
        touch=attack.touch,
        confirm_bonus=attack.confirm_bonus,
        misfire=attack.misfire,
        hands=attack.hands,
        count=attack.count,
        nonlethal=attack.nonlethal,
        stances=tuple(_stance_json(attack.net_change(stance)) for stance in attack.stances),
        routines=tuple(_routine_json(routine, attack) for routine in attack.routines),
        drains=tuple(map(_drain_json, attack.drains)),
        critical_effects=tuple(map(_critical_feat_json, attack.critical_effects)),
    )


def _stance_json(stance: model.Stance) -> AttackStance:
    return AttackStance(
        name=stance.name, hit=stance.hit, damage=stance.damage, attacks=stance.attacks or ABSENT
    )


def _drain_json(drain: model.Drain) -> AttackDrain:
    """Ability damage or negative levels that a critical hit multiplies, as the JSON has them."""
    return AttackDrain(dice=str(drain.dice), label=drain.label, multiplier=drain.multiplier)


def _critical_feat_json(feat: model.CriticalEffect) -> CriticalFeat:
    """What a feat, a weapon or a stance adds to a critical hit, as the JSON has it."""
    return CriticalFeat(
        name=feat.name,
        effect=feat.effect,
        save=feat.save or None,
        dc=feat.dc,
        if_saved=feat.if_saved or None,
    )


def _routine_json(routine: model.Routine, attack: Attack) -> AttackRoutine:
    """A named set of stances as the JSON has it, with the attack's figures under them."""
    in_routine = attack.in_routine(routine)
    damage = None if in_routine.damage is None else str(in_routine.damage)
    return AttackRoutine(
        name=routine.name, stances=routine.stances, bonuses=in_routine.bonuses, damage=damage
    )


def _heading(creature: Creature) -> str:
    """A creature's first line: 'Ghoul ×3, Medium undead, CR 1, Bestiary'."""
    defenses = creature.defenses
    name = creature.name if creature.count == 1 else f"{creature.name} ×{creature.count}"
    kind = " ".join(filter(None, [creature.size, defenses.type]))
    if defenses.cr:
        rating = f"CR {defenses.cr}"
    elif creature.level:
        rating = f"level {creature.level}"
    else:
        rating = ""
    return ", ".join(filter(None, [name, creature.player, kind, rating, creature.source]))


def creature_lines(creature: Creature) -> Iterator[str]:
    """A creature as `check` prints it."""
    yield _heading(creature)
    summary = (_figures(creature), _scores_and_levels(creature), _protections(creature.defenses))
    yield from (f"  {line}" for line in summary if line)
    for attack in creature.attacks:
        yield from _attack_lines(attack)
    yield from _full_attack_lines(creature)
    yield from (f"  skipped {skipped.text}: {skipped.why}" for skipped in creature.skipped)


def _attack_lines(attack: Attack) -> Iterator[str]:
    """The lines that `check` prints for one attack, with its figures and how it is made.

    Under it come the stances that it can take, its routines (named sets of stances), and what it
    adds to a critical hit.
    """
    facts = [
        attack.kind,
        listed(attack.types, "or") or "damage type unknown",
        "nonlethal" if attack.nonlethal and "nonlethal" not in attack_text(attack) else "",
        f"{signed(attack.confirm_bonus)} to confirm" if attack.confirm_bonus else "",
        _grip_words(attack),
    ]
    yield f"  {attack_text(attack)}: {', '.join(dict.fromkeys(filter(None, facts)))}"
    if attack.stances:
        yield f"    {'; '.join(_stance_summary(stance, attack) for stance in attack.stances)}"
    for routine in attack.routines:
        in_routine = replace(attack.in_routine(routine), name="")
        yield f"    {routine_text(routine)}: {attack_text(in_routine)}"
    for effect in attack.critical_effects:
        yield f"    {effect.name}: {critical_effect_text(effect)}"


def _stance_summary(stance: model.Stance, attack: Attack) -> str:
    """A stance's figures, and what it does to the dice: 'Bane +2/+2 (plus 2d6)'."""
    changed = attack.in_stances([stance])
    dice = [f"plus {extra.dice}" for extra in changed.extra if extra.stance == stance.name]
    if changed.damage and attack.damage and changed.damage.groups != attack.damage.groups:
        dice.insert(0, f"becomes {changed.damage}")
    figures = stance_text(attack.net_change(stance))
    return f"{figures} ({' '.join(dice)})" if dice else figures


def _grip_words(attack: Attack) -> str:
    """How a weapon is held, such as 'two hands', or 'secondary' for a secondary natural attack.

    It is '' for a primary natural attack, and for a ranged, magic or touch attack that is not in
    the off hand.
    """
    if attack.kind == "natural":
        return "secondary" if attack.hands == "off" else ""
    is_held = attack.kind == "melee" and not attack.touch
    return _HANDS[attack.hands] if is_held or attack.hands == "off" else ""


def _full_attack_lines(creature: Creature) -> Iterator[str]:
    """A line for each full attack that has several weapons. Any other weapon is used alone."""
    for indexes in creature.full_attacks:
        if len(indexes) > 1:
            attacks = [creature.attacks[index] for index in indexes]
            names = [f"{attack.name} {bonuses_text(attack)}" for attack in attacks]
            yield f"  made together: {listed(names, 'and')}"


def _scores_and_levels(creature: Creature) -> str:
    """A creature's ability scores, Hit Dice, classes and templates, as far as they are known."""
    parts = [
        ", ".join(f"{ability.title()} {score}" for ability, score in creature.abilities.items()),
        f"{creature.hit_dice} HD" if creature.hit_dice else "",
        "/".join(f"{name} {level}" for name, level in creature.class_levels.items()),
        f"templates: {', '.join(creature.templates)}" if creature.templates else "",
    ]
    return "; ".join(filter(None, parts))


def _figures(creature: Creature) -> str:
    """A line with a creature's ACs, hit points, CMD, saves and base attack, where known."""
    defenses = creature.defenses
    figures = {
        "AC": defenses.ac,
        "touch": defenses.touch_ac,
        "flat-footed": defenses.flat_footed_ac,
        "hp": defenses.hp,
        "CMD": defenses.cmd,
    }
    known = [
        f"{label} {with_minus_sign(figure)}"
        for label, figure in figures.items()
        if figure is not None
    ]
    saves = [f"{SAVE_LABELS[save]} {signed(figure)}" for save, figure in defenses.saves.items()]
    bab = [] if creature.bab is None else [f"base attack {signed(creature.bab)}"]
    return ", ".join(known + saves + bab)


def _protections(defenses: Defenses) -> str:
    """A line with a creature's special defenses and weaknesses: 'DR 5/magic; immune: fire'."""
    flags = {CRITICALS: defenses.crit_immune, PRECISION_DAMAGE: defenses.precision_immune}
    immune = [name for name, holds in flags.items() if holds]
    immune += (*defenses.immunities, *defenses.energy_immunities, *defenses.other_immunities)
    resisted = defenses.resisted
    weaknesses = defenses.other_weaknesses
    sometimes = defenses.conditional_immunities
    protections = [
        "incorporeal" if defenses.incorporeal else "",
        "cannot be flanked" if defenses.unflankable else "",
        f"DR {defenses.dr}" if defenses.dr else "",
        f"SR {defenses.sr}" if defenses.sr else "",
        f"{defenses.fortification}% fortification" if defenses.fortification else "",
        f"immune: {', '.join(immune)}" if immune else "",
        f"immune at times: {', '.join(sometimes)}" if sometimes else "",
        f"resists: {', '.join(resisted)}" if resisted else "",
        f"vulnerable: {', '.join(defenses.vulnerabilities)}" if defenses.vulnerabilities else "",
        f"weaknesses: {', '.join(weaknesses)}" if weaknesses else "",
    ]
    return "; ".join(filter(None, protections))
