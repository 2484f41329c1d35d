"""The heroes as the page's script is told of them: their weapons, full attacks and stances."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from critprint.model.abilities import AbilityUse
from critprint.model.attack import KINDS, SIZES, Attack, CriticalEffect, Extra, Stance, stance_key
from critprint.model.changes import ChangeRule
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.dice import Dice
from critprint.model.stances import Stances
from critprint.model.words import critical_effect_text, listed, stance_text
from critprint.rules.nonlethal import is_nonlethal, is_nonlethal_extra
from critprint.rules.situation import Defender, uses_natural_weapon

Json = dict[str, object]
Group = Literal["own", "buffs", "features"]

# The script is sent only these fields. A test checks that it reads each one, and that every other
# field of the model is in IGNORED_FIELDS.
# fmt: off
HANDLED_FIELDS: dict[type[Struct], tuple[str, ...]] = {
    Attack: (
        "name", "bonuses", "count", "damage", "damage_label", "threat", "multiplier", "extra",
        "on_critical", "riders", "drains", "types", "kind", "touch", "misfire", "confirm_bonus",
        "critical_effects", "feats_at_once", "ability_use", "stances", "active", "routines",
        "nonlethal",
    ),
    Stance: (
        "name", "rule_name", "type", "hit", "damage", "strength", "dexterity", "attacks", "spares",
        "weapon_dice", "resized_dice", "extra_dice", "second_arrow", "multiples", "precision",
        "charge", "single", "full_attack", "threat", "critical_effects",
    ),
    Extra: ("dice", "label", "multiplier", "conditional", "first_only"),
    AbilityUse: (
        "strength", "dexterity", "aim", "strength_share", "strength_rating", "dexterity_share",
    ),
}
# fmt: on
_FOR_FITTING_STANCES = "It decides what a stance comes to, which Python works out."
IGNORED_FIELDS: dict[type[Struct], dict[str, str]] = {
    Attack: {
        **dict.fromkeys(
            ("hands", "family", "at_range", "bab", "light", "once_a_round", "unwidened_threat"),
            _FOR_FITTING_STANCES,
        ),
        "link": "The script is sent the full attacks that were made from it.",
        "plain": "The script is sent the figures without any stance.",
    },
    Stance: {},
    Extra: {"stance": "The script is sent no dice that a stance has already added."},
    AbilityUse: {},
}


def hero_data(hero: Creature, core: CoreRules) -> Json:
    """A hero for the script. It holds only what the page uses, as anyone can read the page."""
    offered = [core.stances.offered(hero, place) for place in range(len(hero.attacks))]
    own = [stance for attack in hero.attacks for stance in attack.stances]
    # One choice turns on a stance for every weapon, even if their rows spell it differently.
    first_by_key: dict[str, Stance] = {}
    all_offered = [stance for stances in offered for stance in stances]
    for stance in (*own, *all_offered):
        first_by_key.setdefault(_choice_key(stance.known_name, core.stances), stance)
    choice_names = {key: stance.name for key, stance in first_by_key.items()}
    return {
        "size": hero.size,
        "level": hero.level,
        "ac": hero.defenses.ac,
        "lacks": sorted(Defender.of(hero, core).lacks - {"weapon"}),
        "attacks": [
            attack_data(attack) | _options_of(attack, stances, choice_names, core.stances)
            for attack, stances in zip(hero.attacks, offered, strict=True)
        ],
        "full_attacks": _full_attacks(hero),
        "choices": [
            _choice_data(stance, stance in own, hero, core.stances)
            for stance in first_by_key.values()
        ],
    }


def typed_weapon_data(core: CoreRules) -> Json:
    """The stances for a weapon that a player types in, by its kind of attack."""
    stances_by_kind: dict[str, object] = {}
    choices: dict[str, Json] = {}
    for kind in KINDS:
        weapon = Attack("", (0,), Dice.parse("1d8"), kind=kind)
        wielder = Creature("", attacks=(weapon,))
        offered = [
            stance
            for stance in core.stances.offered(wielder, 0)
            if _suits_any_weapon(core.stances.known[stance.known_name], kind)
        ]
        stances_by_kind[kind] = [_stance_data(stance, weapon) for stance in offered]
        for stance in offered:
            choices[stance.name] = _choice_data(stance, False, wielder, core.stances)
    return {
        "stances": stances_by_kind,
        "choices": [*choices.values()],
        "strength_shares": core.stances.hands,
    }


def _suits_any_weapon(rule: ChangeRule, kind: str) -> bool:
    """Whether a stance needs none of what a typed weapon lacks, such as a class or a family."""
    needs_the_hero = rule.levels or rule.every or rule.classes or rule.hit_ability or rule.size
    needs_the_weapon = rule.enhancement or rule.lance_multiples or rule.heavy_off_hand
    needs_a_bows_rating = rule.abilities and kind not in ("melee", "natural")
    return not (needs_the_hero or needs_the_weapon or needs_a_bows_rating or rule.spares)


def attack_data(attack: Attack) -> Json:
    """An attack without its stances. The script adds the active ones back, with those chosen."""
    plain = attack.without_stances()
    drained = {drain.rider for drain in attack.drains}
    is_labelled_nonlethal = is_nonlethal(replace(attack, nonlethal=False))
    sort = "nonlethal" if attack.nonlethal and not is_labelled_nonlethal else ""
    return handled_fields(plain) | {
        "name": attack.name.removeprefix(f"{attack.count} "),
        "nonlethal": is_nonlethal(attack),
        "damage_label": f"{sort} {attack.damage_label}".strip(),
        "extra": [_extra_data(extra, attack) for extra in plain.extra],
        "on_critical": [_extra_data(extra, attack) for extra in plain.on_critical],
        "ability_use": _fields_that_differ(AbilityUse(), attack.ability_use),
        "active": [_stance_data(stance, attack) for stance in attack.active],
        "stances": [],
        "routines": [],
        "riders": [rider for rider in attack.riders if rider not in drained],
        "critical_effects": [_critical_effect_data(effect) for effect in plain.critical_effects],
        "natural": uses_natural_weapon(attack),
    }


def handled_fields(record: Struct) -> Json:
    """A record's fields that the script reads, by name."""
    return {field: getattr(record, field) for field in HANDLED_FIELDS[type(record)]}


def _fields_that_differ(blank: Struct, record: Struct) -> Json:
    """The fields that differ from a blank record's. That keeps the many stances small."""
    blank_fields = handled_fields(blank)
    fields = handled_fields(record)
    return {name: value for name, value in fields.items() if value != blank_fields[name]}


def _extra_data(extra: Extra, attack: Attack) -> Json:
    return handled_fields(extra) | {
        "precision": extra.precision,
        "is_once_only": extra.is_once_only,
        "nonlethal": is_nonlethal_extra(attack, extra),
    }


def _critical_effect_data(effect: CriticalEffect) -> Json:
    text = critical_effect_text(effect)
    return {"name": effect.name, "text": text, "feat": effect.is_critical_feat}


def _stance_data(stance: Stance, attack: Attack) -> Json:
    fields = _fields_that_differ(Stance(""), stance)
    if stance.rule_name == stance.name:
        del fields["rule_name"]
    if stance.extra_dice:
        fields["extra_dice"] = _extra_data(stance.extra_dice, attack)
    if stance.critical_effects:
        fields["critical_effects"] = list(map(_critical_effect_data, stance.critical_effects))
    return fields


def _choice_key(name: str, stances: Stances) -> str:
    """The key that all the spellings of a stance's name share."""
    return stance_key(stances.name_of(name))


def _options_of(
    attack: Attack, offered: Iterable[Stance], choice_names: Mapping[str, str], stances: Stances
) -> Json:
    """An attack's stances and routines, in terms of the hero's choices."""
    by_choice: dict[str, Stance] = {}
    for stance in offered:
        by_choice.setdefault(choice_names[_choice_key(stance.known_name, stances)], stance)

    def choices_in(names: Iterable[str]) -> list[str]:
        keys = (_choice_key(name, stances) for name in names)
        return [choice_names[key] for key in keys if key in choice_names]

    def option(choice: str, stance: Stance) -> Json:
        fields = _stance_data(stance, attack)
        fields["figures"] = _figures(attack.net_change(stance))
        if choice != stance.name:
            fields["choice"] = choice
        return fields

    return {
        "stances": [option(choice, stance) for choice, stance in by_choice.items()],
        "routines": [(routine.name, choices_in(routine.stances)) for routine in attack.routines],
    }


def _figures(net: Stance) -> str:
    """What follows a stance's name on its button: ' +2/+2 and 2d6'."""
    figures = stance_text(net).removeprefix(net.name)
    return f"{figures} and {net.extra_dice.dice}" if net.extra_dice else figures


def _choice_data(stance: Stance, is_own: bool, hero: Creature, stances: Stances) -> Json:
    """A stance as a player turns it on, with what it does to the hero's AC and size."""
    rule = stances.rule_of(stance)
    choice: Json = {"name": stance.name, "group": _group(rule, is_own)}
    if rule is None:
        return choice
    # Without attacks, no other weapon's missing figure can stand in the way.
    changed = stances.changed(replace(hero, attacks=(), full_attacks=()), [stance.known_name])
    effects = {
        "ac": (changed.defenses.ac or 0) - (hero.defenses.ac or 0),
        "size": SIZES.index(changed.size) - SIZES.index(hero.size),
    }
    if any(effects.values()):
        choice |= effects | {"type": rule.type}
    if rule.remark:
        choice["remark"] = rule.remark
    return choice


def _group(rule: ChangeRule | None, is_own: bool) -> Group:
    """Where a stance is listed. Feats and class features that a hero does not list come last."""
    if is_own or rule is None:
        return "own"
    return "features" if rule.feat or rule.trained else "buffs"


def _full_attacks(hero: Creature) -> list[Json]:
    """A hero's full attacks, in the order of their weapons. A lone attack counts as one."""
    one_for_each_attack = [hero.full_attack_with(place) for place in range(len(hero.attacks))]
    full_attacks: list[Json] = []
    for places in dict.fromkeys([*one_for_each_attack, *hero.full_attacks]):
        names = [hero.attacks[place].name or "attack" for place in places]
        full_attacks.append({"name": listed(names), "places": places})
    return full_attacks
