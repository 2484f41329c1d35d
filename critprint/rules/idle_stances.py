"""Why a stance that someone asked for does nothing for an attack."""

from collections.abc import Iterator, Sequence

from critprint.model.attack import Attack, Stance
from critprint.model.changes import ChangeRule, Use
from critprint.model.creature import Creature
from critprint.model.stances import Asked, Stances
from critprint.model.words import listed

_NEEDS: dict[Use, str] = {
    "melee": "a melee attack",
    "ranged": "a ranged attack",
    "weapon": "a weapon",
    "bow": "a bow",
    "two-handed": "a weapon in two hands",
    "light": "a light weapon",
    "manufactured": "a manufactured weapon",
    "free hand": "a free hand",
}


def idle_stances(
    creature: Creature, attack_index: int, asked: Sequence[Asked], stances: Stances
) -> Iterator[str]:
    """A sentence for each stance in `asked` that does nothing for one attack, which says why.

    An example is 'Bless does nothing for this attack: it does not stack with Heroism.' Nothing is
    said of a stance that has no rule, or that was never meant for attacks.
    """
    with_all = stances.changed(creature, asked).attacks[attack_index]
    kept = list(asked)
    for candidate in reversed(asked):  # of two that do the same, only the later is idle
        name = stances.name_of(candidate.name)
        if name not in stances.known:
            continue
        others = [other for other in kept if other is not candidate]
        without = stances.changed(creature, others).attacks[attack_index]
        if _changeable_figures(without) != _changeable_figures(with_all):
            continue
        kept = others
        rule = stances.known[name]
        stance = stances.stance_for(candidate, creature, attack_index)
        if stance:
            cause = _why_it_adds_nothing(stance, rule, without)
        else:
            cause = _why_it_does_not_fit(rule, creature, creature.attacks[attack_index])
        if cause:
            yield f"{name} does nothing for this attack: {cause}."


def _changeable_figures(attack: Attack) -> tuple[object, ...]:
    """All that a stance can change in an attack, to compare it with and without the stance."""
    on_a_threat = (attack.threat, attack.critical_effects)
    return attack.bonuses, attack.count, attack.damage, attack.one_attack().extra, on_a_threat


def _why_it_does_not_fit(rule: ChangeRule, creature: Creature, attack: Attack) -> str:
    """Why a stance cannot be used with an attack at all: 'it needs a melee attack'."""
    if not rule.suits(creature):
        types = listed(rule.creature_types, "or")
        return f"it works on the {types} type, and {creature.name} is {creature.defenses.type}"
    unmet_needs = [_NEEDS[use] for use in rule.use if not ChangeRule(use=(use,)).fits(attack)]
    if unmet_needs:
        return f"it needs {listed(unmet_needs)}"
    if not rule.fits(attack):
        return "it does not work with a touch attack"
    return "the attack does not use the ability scores that it changes"


def _why_it_adds_nothing(stance: Stance, rule: ChangeRule, attack: Attack) -> str:
    """Why a stance adds nothing to an attack that is already in the other stances.

    The answer is empty for a stance that was never meant for attacks.
    """
    for other in attack.active:
        if other.known_name == stance.known_name:
            return "it is counted already"
        if stance.weapon_dice and other.charge:
            return f"it cannot be used with {other.name}"
        if stance.needs_full_attack and other.allows_one_attack:
            return f"it needs a full attack, and {other.name} is a single attack"
        if stance.type and stance.type == other.type:
            return f"it does not stack with {other.name}"
    if stance.spares:
        return f"it needs {stance.spares}"
    if rule.most_enhancement:
        return f"an enhancement bonus cannot pass +{rule.most_enhancement}"
    return ""
