"""What was understood of a party, or of its foes."""

from collections.abc import Iterator, Sequence

from critprint.answers.answer import Answer
from critprint.model.attack import Attack
from critprint.model.creature import CRITICALS, PRECISION_DAMAGE, SAVE_NAMES, Creature, Defenses
from critprint.model.words import SAVE_LABELS, attack_text, counted, listed, minus, signed


def party_answer(party: Sequence[Creature]) -> Answer:
    attacks = counted(sum(len(each.attacks) for each in party), "attack")
    total = f"{counted(len(party), 'character')}, {attacks}."
    return Answer(
        {"characters": [*map(_creature_fields, party)]},
        lambda: [*(line for each in party for line in _creature_lines(each)), total],
    )


def _creature_lines(creature: Creature) -> Iterator[str]:
    defenses = creature.defenses
    kind = " ".join(filter(None, [creature.size, defenses.type]))
    rating = defenses.cr and f"CR {defenses.cr}"
    yield ", ".join(filter(None, [creature.name, creature.player, kind, rating]))
    yield from (f"  {line}" for line in (_figures(defenses), _protections(defenses)) if line)
    for it in creature.attacks:
        types = listed(it.types, "or") or "damage type unknown"
        confirm = f", {signed(it.confirm_bonus)} to confirm" if it.confirm_bonus else ""
        yield f"  {attack_text(it)}: {', '.join(dict.fromkeys([it.kind, types]))}{confirm}"
        if stances := [f"{s.name} {signed(s.hit)}/{signed(s.damage)}" for s in it.stances]:
            yield f"    {'; '.join(stances)}"
    yield from (f"  skipped {it.text}: {it.why}" for it in creature.skipped)


def _figures(defenses: Defenses) -> str:
    figures = {"AC": defenses.ac, "touch": defenses.touch_ac, "hp": defenses.hp}
    known = [f"{label} {minus(it)}" for label, it in figures.items() if it is not None]
    saves = [f"{SAVE_LABELS[save]} {signed(it)}" for save, it in defenses.saves.items()]
    return ", ".join(known + saves)


def _protections(defenses: Defenses) -> str:
    flags = {CRITICALS: defenses.crit_immune, PRECISION_DAMAGE: defenses.precision_immune}
    immune = [*(name for name, holds in flags.items() if holds), *defenses.immunities]
    protections = [
        "incorporeal" if defenses.incorporeal else "",
        f"{defenses.fortification}% fortification" if defenses.fortification else "",
        f"immune: {', '.join(immune)}" if immune else "",
    ]
    return "; ".join(filter(None, protections))


def _creature_fields(creature: Creature) -> object:
    defenses = creature.defenses
    return {
        "name": creature.name,
        "player": creature.player,
        "size": creature.size,
        "ac": defenses.ac,
        "touch_ac": defenses.touch_ac,
        "hp": defenses.hp,
        "cr": defenses.cr,
        "type": defenses.type,
        "saves": {save: defenses.saves.get(save) for save in SAVE_NAMES},
        "crit_immune": defenses.crit_immune,
        "precision_immune": defenses.precision_immune,
        "incorporeal": defenses.incorporeal,
        "fortification": defenses.fortification,
        "immunities": defenses.immunities,
        "attacks": [*map(_attack_fields, creature.attacks)],
        "skipped": [{"text": each.text, "why": each.why} for each in creature.skipped],
    }


def _attack_fields(attack: Attack) -> object:
    return {
        "name": attack.name,
        "bonuses": attack.bonuses,
        "damage": None if attack.damage is None else str(attack.damage),
        "threat": attack.threat,
        "multiplier": attack.multiplier,
        "extra": [str(extra.dice) for extra in attack.extra],
        "on_critical": [str(extra.dice) for extra in attack.on_critical],
        "riders": attack.riders,
        "types": attack.types,
        "kind": attack.kind,
        "touch": attack.touch,
        "confirm_bonus": attack.confirm_bonus,
        "misfire": attack.misfire,
        "stances": [{"name": it.name, "hit": it.hit, "damage": it.damage} for it in attack.stances],
    }
