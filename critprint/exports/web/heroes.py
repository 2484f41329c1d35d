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
    """A hero as JSON for the phone page: its attacks, full attacks and the stances on offer.

    It holds only what the page uses, as anyone can read the page.
    """
    offered = [
        core.stances.offered(hero, attack_index) for attack_index in range(len(hero.attacks))
    ]
    listed_by_hero = [stance for attack in hero.attacks for stance in attack.stances]
    # One choice turns on a stance for every weapon, even if their rows spell it differently.
    first_by_key: dict[str, Stance] = {}
    all_offered = [stance for stances in offered for stance in stances]
    for stance in (*listed_by_hero, *all_offered):
        first_by_key.setdefault(_choice_key(stance.known_name, core.stances), stance)
    choice_names = {key: stance.name for key, stance in first_by_key.items()}
    return {
        "size": hero.size,
        "level": hero.level,
        "ac": hero.defenses.ac,
        "lacks": sorted(Defender.of(hero, core).lacks - {"weapon"}),
        "attacks": [
            attack_data(attack) | _stances_and_routines(attack, stances, choice_names, core.stances)
            for attack, stances in zip(hero.attacks, offered, strict=True)
        ],
        "full_attacks": _full_attacks(hero),
        "choices": [
            _choice_data(stance, stance in listed_by_hero, hero, core.stances)
            for stance in first_by_key.values()
        ],
    }


def typed_weapon_data(core: CoreRules) -> Json:
    """The stances, as JSON, for a weapon that a player types into the phone page.

    They are listed by kind of attack: melee, ranged, natural or magic.
    """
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


def _suits_any_weapon(rule: ChangeRule, attack_kind: str) -> bool:
    """Whether a stance can be worked out for a typed weapon, such as a 'melee' or 'ranged' one.

    It cannot if it needs more about the hero, such as a level, or about the weapon, such as whether
    it is a lance.
    """
    needs_the_hero = rule.levels or rule.every or rule.classes or rule.hit_ability or rule.size
    needs_the_weapon = rule.enhancement or rule.lance_multiples or rule.heavy_off_hand
    needs_a_bows_rating = rule.abilities and attack_kind not in ("melee", "natural")
    return not (needs_the_hero or needs_the_weapon or needs_a_bows_rating or rule.spares)


def attack_data(attack: Attack) -> Json:
    """An attack as JSON for the phone page, with its figures before any stance.

    The stances that it already counts are under "active", and the script adds them back with those
    that the player chooses.
    """
    plain = attack.without_stances()
    drained = {drain.rider for drain in attack.drains}
    is_labelled_nonlethal = is_nonlethal(replace(attack, nonlethal=False))
    nonlethal_word = "nonlethal" if attack.nonlethal and not is_labelled_nonlethal else ""
    return handled_fields(plain) | {
        "name": attack.name.removeprefix(f"{attack.count} "),
        "nonlethal": is_nonlethal(attack),
        "damage_label": f"{nonlethal_word} {attack.damage_label}".strip(),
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
    """Those fields of an attack, a stance or the like that the phone page reads, by name."""
    return {field: getattr(record, field) for field in HANDLED_FIELDS[type(record)]}


def _fields_that_differ(blank: Struct, record: Struct) -> Json:
    """The fields that the phone page reads, but for those that are the same in `blank`.

    Leaving out the defaults keeps the many stances small.
    """
    blank_fields = handled_fields(blank)
    fields = handled_fields(record)
    return {name: value for name, value in fields.items() if value != blank_fields[name]}


def _extra_data(extra: Extra, attack: Attack) -> Json:
    """Some of an attack's extra dice, such as '1d6 fire', as JSON for the phone page."""
    return handled_fields(extra) | {
        "precision": extra.precision,
        "is_once_only": extra.is_once_only,
        "nonlethal": is_nonlethal_extra(attack, extra),
    }


def _critical_effect_data(effect: CriticalEffect) -> Json:
    text = critical_effect_text(effect)
    return {"name": effect.name, "text": text, "feat": effect.is_critical_feat}


def _stance_data(stance: Stance, attack: Attack) -> Json:
    """A stance of this attack as JSON for the phone page, without the fields left at default."""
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


def _stances_and_routines(
    attack: Attack, offered: Iterable[Stance], choice_names: Mapping[str, str], stances: Stances
) -> Json:
    """The stances on offer for an attack, and its named sets of stances, as JSON.

    A choice is one button of the phone page, which turns a stance on for every weapon.
    `choice_names` has each button's name by its `_choice_key`.
    """
    by_choice: dict[str, Stance] = {}
    for stance in offered:
        by_choice.setdefault(choice_names[_choice_key(stance.known_name, stances)], stance)

    def choices_in(names: Iterable[str]) -> list[str]:
        keys = (_choice_key(name, stances) for name in names)
        return [choice_names[key] for key in keys if key in choice_names]

    def option(choice: str, stance: Stance) -> Json:
        fields = _stance_data(stance, attack)
        fields["figures"] = _button_figures(attack.net_change(stance))
        if choice != stance.name:
            fields["choice"] = choice
        return fields

    return {
        "stances": [option(choice, stance) for choice, stance in by_choice.items()],
        "routines": [(routine.name, choices_in(routine.stances)) for routine in attack.routines],
    }


def _button_figures(net_change: Stance) -> str:
    """What follows a stance's name on its button: ' +2/+2 and 2d6'."""
    figures = stance_text(net_change).removeprefix(net_change.name)
    return f"{figures} and {net_change.extra_dice.dice}" if net_change.extra_dice else figures


def _choice_data(stance: Stance, is_listed_by_hero: bool, hero: Creature, stances: Stances) -> Json:
    """A stance's button on the phone page, with what it does to the hero's AC and size."""
    rule = stances.rule_of(stance)
    choice: Json = {"name": stance.name, "group": _choice_group(rule, is_listed_by_hero)}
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


def _choice_group(rule: ChangeRule | None, is_listed_by_hero: bool) -> Group:
    """Which of the phone page's lists has a stance's button.

    The hero's own are in "own". Of the rest, feats and class features are in "features", and all
    others in "buffs".
    """
    if is_listed_by_hero or rule is None:
        return "own"
    return "features" if rule.feat or rule.trained else "buffs"


def _full_attacks(hero: Creature) -> list[Json]:
    """A hero's full attacks as JSON, each with a name and the indexes of its attacks.

    They are in the order of their weapons. A lone attack counts as a full attack.
    """
    one_for_each_attack = [hero.full_attack_with(index) for index in range(len(hero.attacks))]
    full_attacks: list[Json] = []
    for indexes in dict.fromkeys([*one_for_each_attack, *hero.full_attacks]):
        names = [hero.attacks[index].name or "attack" for index in indexes]
        full_attacks.append({"name": listed(names), "places": indexes})
    return full_attacks
