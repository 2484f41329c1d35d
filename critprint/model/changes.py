"""Changes to a creature. A stance, a buff and a template are all the same kind of data.

`apply_changes` takes a creature and some changes, and gives a creature. Everything else, from a
handout's rows to the odds, is worked out from that one.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, field
from msgspec.structs import replace

from critprint import limits
from critprint.model.abilities import ABILITIES, Ability, changed_score, modifier, modifier_change
from critprint.model.attack import (
    Attack,
    CriticalEffect,
    Extra,
    Hands,
    Stance,
    stacked,
    widened_threat,
)
from critprint.model.creature import Creature, Defenses, SaveName
from critprint.model.dice import Dice
from critprint.model.fields import Bonus, Count, Rule, Words
from critprint.model.sizes import SizeRules, resized

Use = Literal[
    "melee", "ranged", "weapon", "bow", "two-handed", "light", "manufactured", "free hand"
]
Few = Annotated[int, Meta(ge=0, le=10)]
Level = Annotated[int, Meta(ge=1, le=100)]


class MissingFigureError(ValueError):
    """A change is unknown, or cannot be worked out from what is known of the creature."""

    def __init__(self, what: str, hint: str) -> None:
        super().__init__(f"{what}. {hint}")
        self.what = what
        self.hint = hint


class ChargeFeature(Rule, frozen=True):
    """A class feature that adds to a mounted charge. `stances.toml` explains each field."""

    class_name: Words = field(name="class")
    archetype: str = ""
    level: Level = 1
    hit: Bonus = 0
    ac: Bonus = 0
    threat_factor: Count = 1
    multiples: Few = 0
    least_multiples: Few = 0
    least_lance_multiples: Few = 0
    on_critical: str = ""
    save: Literal["", "Fortitude", "Reflex", "Will"] = ""
    dc_above_bab: Bonus = 0
    if_saved: str = ""

    def is_earned_by(self, creature: Creature) -> bool:
        """Whether a creature has the class and the level, and any archetype that it is only for."""
        class_name = self.class_name.lower()
        if creature.class_levels.get(class_name, 0) < self.level:
            return False
        archetypes = creature.archetypes.get(class_name, ())
        return not self.archetype or self.archetype.lower() in archetypes

    def critical_effect(self, name: str, bab: int | None) -> CriticalEffect:
        """What the feature adds to the critical hit of a creature with this base attack bonus."""
        dc = self.dc_above_bab + bab if self.save and bab is not None else None
        return CriticalEffect(name, self.on_critical, self.save, dc, self.if_saved, of_stance=True)


class Archetype(Rule, frozen=True):
    """A variant of a class, with the names of the charge features that it gives up."""

    class_name: Words = field(name="class")
    replaces: tuple[Words, ...] = ()


class ChangeRule(Rule, frozen=True):
    """A stance or a template as the data gives it. `stances.toml` explains each field."""

    hit: Bonus = 0
    damage: Bonus = 0
    abilities: dict[Ability, Bonus] = field(default_factory=dict)
    size: Annotated[int, Meta(ge=-8, le=8)] = 0
    melee_dice_only: bool = False
    extra_d6: Annotated[int, Meta(ge=0, le=limits.MULTIPLIER)] = 0

    every: Count | None = None
    levels: tuple[Level, ...] = ()
    dice_levels: tuple[Level, ...] = ()
    damage_per_level: Few = 0
    classes: tuple[Words, ...] = ()
    level_without_class: Level | None = None
    other_classes_level: Level | None = None
    mounted: bool = False
    hit_ability: Ability | None = None

    by_hands: bool = False
    halved_off_hand: bool = False
    heavy_off_hand: Bonus = 0
    enhancement: bool = False
    most_enhancement: Count | None = None
    no_spell_damage: bool = False

    attacks: Few = 0
    first_weapon: bool = False
    not_with: str = ""
    full_attack: bool = False
    charge: bool = False
    pounce: bool = False
    multiples: Few = 0
    lance_multiples: Few = 0
    weapon_dice: Few = 0
    second_arrow: bool = False
    precision: bool = False
    flanks: bool = False
    spares: str = ""

    ac: Bonus = 0
    dodge: Bonus = 0
    natural_armor: Bonus = 0
    cmd: Bonus = 0
    fortitude: Bonus = 0
    reflex: Bonus = 0
    will: Bonus = 0
    immunities: tuple[Words, ...] = ()

    type: str = ""
    use: tuple[Use, ...] = ()
    creature_types: tuple[Words, ...] = ()
    no_touch: bool = False
    feat: bool = False
    trained: bool = False
    also: tuple[Words, ...] = ()
    remark: str = ""

    def suits(self, creature: Creature) -> bool:
        """Whether the change works on this creature's type. It does where the type is unknown."""
        creature_type = creature.defenses.type
        return not self.creature_types or not creature_type or creature_type in self.creature_types

    def fits(self, attack: Attack) -> bool:
        """Whether this attack is all that the rule asks for, such as melee and two-handed."""
        if self.no_touch and attack.touch and attack.family != "firearm":
            return False
        is_spell = attack.kind == "magic"
        is_used = {
            "melee": not attack.at_range,
            "ranged": attack.at_range,
            "weapon": not is_spell,
            "bow": attack.family == "bow",
            "two-handed": attack.hands == "two" and attack.kind == "melee",
            "light": attack.light or attack.kind == "natural",
            "manufactured": attack.kind in ("melee", "ranged"),
            "free hand": is_spell or (attack.hands != "two" and not attack.at_range),
        }
        return all(is_used[use] for use in self.use)

    def level_of(self, creature: Creature) -> int | None:
        """The level that the stance grows with: the creature's highest in one of its `classes`.

        With none of those, it is the level that the rule sets for such a creature, or else the
        creature's own level, which may be unknown.
        """
        class_levels = [creature.class_levels.get(name.lower(), 0) for name in self.classes]
        if any(class_levels):
            return max(class_levels)
        if creature.class_levels and self.other_classes_level:
            return self.other_classes_level
        return self.level_without_class or creature.level

    def steps(self, creature: Creature, bab: int | None) -> int:
        """How many times the rule's figures count, by base attack bonus or else by level.

        Power Attack's −1/+2 counts twice at a `bab` of 4. A rule that does not grow counts once.
        """
        if self.every:
            return 1 + max(0, bab or 0) // self.every
        return _levels_reached(self.levels, self.level_of(creature))


class Change(NamedTuple):
    """A rule under its name, with any figures that were typed in place of its own."""

    name: str
    rule: ChangeRule | None  # None for a stance of a player's own, which has only its figures
    hit: int | None = None
    damage: int | None = None


class ChangeTables(Rule, frozen=True, dict=True):
    """The numbers that all changes share."""

    hands: dict[Hands, Annotated[float, Meta(ge=0, le=10)]]
    sizes: SizeRules
    masterwork: Bonus
    charge_features: dict[Words, ChargeFeature]
    archetypes: dict[Words, Archetype]

    def features_for(self, rule: ChangeRule, creature: Creature) -> dict[str, ChargeFeature]:
        """A creature's class features that add to this stance, by name.

        Only a mounted charge has any, such as a cavalier's Mighty Charge.
        """
        return self.charge_features_of(creature) if rule.mounted else {}

    def charge_features_of(self, creature: Creature) -> dict[str, ChargeFeature]:
        """The charge features, by name, that a creature has earned and its archetypes leave it."""
        replaced: set[str] = set()
        for class_name, archetypes in creature.archetypes.items():
            for name, archetype in self.archetypes_of(class_name).items():
                if name in archetypes:
                    replaced.update(archetype.replaces)
        return {
            name: feature
            for name, feature in self.charge_features.items()
            if feature.is_earned_by(creature) and name not in replaced
        }

    def archetypes_of(self, class_name: str) -> dict[str, Archetype]:
        """The known archetypes of a class by name. The class and the names are in lower case."""
        return {
            name.lower(): archetype
            for name, archetype in self.archetypes.items()
            if archetype.class_name.lower() == class_name
        }

    def share(self, hands: Hands) -> float:
        """What Strength and Power Attack are multiplied by for the hands in use."""
        return self.hands.get(hands, 1)


def apply_changes(creature: Creature, changes: Sequence[Change], tables: ChangeTables) -> Creature:
    """The creature with these stances or templates in its attacks, size, scores and defenses.

    Give them all at once, so that bonuses of one type are not stacked.
    """
    attacks = []
    for attack_index, attack in enumerate(creature.attacks):
        stances = (stance_for(change, creature, attack_index, tables) for change in changes)
        attacks.append(attack.in_stances(filter(None, stances)))
    rules = [rule for rule in _distinct_rules(changes) if rule.suits(creature)]
    score_changes = {
        ability: stacked((rule.type, rule.abilities.get(ability, 0)) for rule in rules)
        for ability in ABILITIES
        if creature.has_ability(ability)
    }
    size_steps = stacked((rule.type, rule.size) for rule in rules)
    size_modifier = tables.sizes.modifier_change(creature.size, size_steps)
    defense_changes = _DefenseChanges(creature, rules, score_changes, size_modifier, tables)
    return replace(
        creature,
        attacks=tuple(attacks),
        size=resized(creature.size, size_steps),
        abilities={
            ability: changed_score(score, score_changes.get(ability, 0))
            for ability, score in creature.abilities.items()
        },
        defenses=defense_changes.new_defenses(),
    )


# What a change does to one attack


def stance_for(
    change: Change, creature: Creature, attack_index: int, tables: ChangeTables
) -> Stance | None:
    """A stance or template with its figures for one of a creature's attacks.

    It is None if it cannot apply to that attack. A stance that the attack already lists under that
    name keeps its figures, unless others are typed. A MissingFigureError names the column that the
    change cannot do without.
    """
    attack = creature.attacks[attack_index]
    rule = change.rule
    listed = attack.stance_known_as(change.name)
    if listed and change.hit is None:
        return listed
    if rule and rule.suits(creature) and rule.fits(attack):
        stance = _stance_from_rule(change, rule, creature, attack_index, tables)
        works_by_scores = bool(rule.abilities) and change.hit is None
        if works_by_scores and not _can_affect(stance, attack):
            return None
    elif change.hit is not None and (listed or not rule):
        stance = Stance(change.name, change.hit, change.damage or 0)
    else:
        return None
    return replace(stance, name=listed.name if listed else change.name)


def _can_affect(stance: Stance, attack: Attack) -> bool:
    """Whether a stance can change an attack's roll or damage, as Rage cannot a crossbow's."""
    use = attack.ability_use
    strength_adds_to_hit = use.aim != "dex"
    strength_adds_to_damage = use.strength_share and use.strength_rating is None
    if stance.strength and (strength_adds_to_hit or strength_adds_to_damage):
        return True
    net = attack.net_change(stance)
    return bool(net.hit or net.attacks or net.changes_damage)


def _stance_from_rule(
    change: Change, rule: ChangeRule, creature: Creature, attack_index: int, tables: ChangeTables
) -> Stance:
    """The stance that a rule comes to for one of a creature's attacks, which the rule fits."""
    stance = _stance_without_figures(change.name, rule, creature, attack_index, tables)
    attack = creature.attacks[attack_index]
    if attack.kind != "magic":  # a spell gains only a feature's bonus to hit
        for name, feature in tables.features_for(rule, creature).items():
            stance = _with_charge_feature(stance, name, feature, attack)
    if change.hit is not None:
        return _with_typed_figures(stance, change.hit, change.damage, rule, attack, tables)
    _require_figures(change.name, rule, creature, attack)
    steps = rule.steps(creature, attack.bab)
    if rule.most_enhancement:
        steps = max(0, min(steps, rule.most_enhancement - attack.enhancement))
    damage = int(rule.damage * steps * _share_by_hands(rule, attack, tables))
    damage += rule.damage_per_level * (rule.level_of(creature) or 0)
    return replace(
        stance,
        hit=rule.hit * steps + _indirect_hit_change(rule, creature, attack_index, tables),
        damage=0 if rule.no_spell_damage and attack.kind == "magic" else damage,
        strength=rule.abilities.get("str", 0) if creature.has_ability("str") else 0,
        dexterity=rule.abilities.get("dex", 0),
    )


def _stance_without_figures(
    name: str, rule: ChangeRule, creature: Creature, attack_index: int, tables: ChangeTables
) -> Stance:
    """The stance that a rule makes for one attack, with hit, damage and scores left at 0.

    The caller fills those in, from the rule or from figures that a player typed.
    """
    attack = creature.attacks[attack_index]
    trades_hit_for_attacks = rule.attacks > 0 and rule.hit < 0  # as Rapid Shot does
    return Stance(
        name,
        rule_name=name,
        attacks=rule.attacks if rule.attacks and _adds_attacks(rule, creature, attack_index) else 0,
        weapon_dice=rule.weapon_dice,
        second_arrow=rule.second_arrow,
        precision=rule.precision,
        spares=rule.spares,
        type=rule.type,
        extra_dice=_extra_dice(name, rule, creature),
        full_attack=rule.full_attack or trades_hit_for_attacks,
        charge=rule.charge,
        single=rule.charge and not (rule.pounce and creature.can_pounce),
        multiples=rule.lance_multiples if attack.is_lance else rule.multiples,
        resized_dice=_resized_dice(rule, creature, attack, tables.sizes),
    )


def _with_charge_feature(
    stance: Stance, name: str, feature: ChargeFeature, attack: Attack
) -> Stance:
    """A mounted charge with a class feature's damage, threat range and critical effect added.

    The feature's bonus to hit is left to the caller, since a player may type their own.
    """
    least_multiples = feature.least_lance_multiples if attack.is_lance else feature.least_multiples
    stance = replace(stance, multiples=max(stance.multiples + feature.multiples, least_multiples))
    plain_threat = attack.without_stances().threat
    threat = widened_threat(attack.unwidened_threat or plain_threat, feature.threat_factor)
    if threat < min(plain_threat, stance.threat):
        stance = replace(stance, threat=threat)
    if feature.on_critical:
        effect = feature.critical_effect(name, attack.bab)
        stance = replace(stance, critical_effects=(*stance.critical_effects, effect))
    return stance


def _with_typed_figures(
    stance: Stance,
    hit: int,
    damage: int | None,
    rule: ChangeRule,
    attack: Attack,
    tables: ChangeTables,
) -> Stance:
    """A stance with the figures that a player typed in place of its rule's: 'Rage +2/+3'.

    With no `damage` typed, `hit` is a Strength bonus if the rule raises Strength and not Dexterity.
    Otherwise it is the damage too, if the rule adds the same to both, as in 'Inspire Courage +2'.
    """
    is_by_strength_alone = "str" in rule.abilities and "dex" not in rule.abilities
    if damage is None and is_by_strength_alone:
        return replace(stance, strength=2 * hit)  # 'Rage +4' is a score 8 higher
    if damage is None:
        damage_equals_hit = rule.hit != 0 and rule.damage == rule.hit
        damage = int(hit * _share_by_hands(rule, attack, tables)) if damage_equals_hit else 0
        if rule.no_spell_damage and attack.kind == "magic":
            damage = 0
    # Figures that stand for a higher score stack with a bonus of the same type on the roll itself.
    bonus_type = f"{rule.type} to ability scores" if rule.abilities and rule.type else rule.type
    return replace(stance, hit=hit, damage=damage, type=bonus_type)


def _require_figures(name: str, rule: ChangeRule, creature: Creature, attack: Attack) -> None:
    """Raise a MissingFigureError if the stance `name` cannot be worked out for this creature.

    It may lack a base attack bonus, a level or a score, or have the feat in its mythic form.
    """
    if name.lower() in creature.mythic_feats:  # the ordinary feat's figures would be false
        hint = "Type its change to hit and to damage after its name."
        raise MissingFigureError(
            f"{creature.name} has Mythic {name}, which needs its figures", hint
        )
    if rule.every and attack.bab is None:
        figure, column = "base attack bonus", "bab"
    elif (rule.levels or rule.damage_per_level) and rule.level_of(creature) is None:
        figure, column = "level", "level"
    elif rule.hit_ability and rule.hit_ability not in creature.abilities:
        figure, column = f"{rule.hit_ability.title()} score", rule.hit_ability
    else:
        return
    example = f"{name} {rule.hit or 3:+}/{rule.damage or 7:+}"
    hint = f"Fill in the {column} column, or give the figures: {example}."
    raise MissingFigureError(f"{name} needs the {figure}", hint)


def _share_by_hands(rule: ChangeRule, attack: Attack, tables: ChangeTables) -> float:
    """What a rule's damage is multiplied by for the hands in use: 1.5 for two hands."""
    if rule.by_hands and attack.kind == "magic":
        return 0  # a spell's damage owes nothing to Strength
    if rule.by_hands or (rule.halved_off_hand and attack.hands == "off"):
        return tables.share(attack.hands)
    return 1


def _indirect_hit_change(
    rule: ChangeRule, creature: Creature, attack_index: int, tables: ChangeTables
) -> int:
    """What a rule adds to one attack's roll beside its own `hit`.

    That comes of a new size, a class feature, an ability bonus as for a smite, a masterwork bonus
    that is replaced, or a heavy off-hand weapon.
    """
    hit = tables.sizes.modifier_change(creature.size, rule.size)
    hit += sum(feature.hit for feature in tables.features_for(rule, creature).values())
    if rule.hit_ability:
        hit += max(0, modifier(creature.abilities[rule.hit_ability]))
    if rule.enhancement and creature.attacks[attack_index].is_only_masterwork:
        hit -= tables.masterwork  # that is an enhancement bonus too, so it is replaced
    together = [creature.attacks[other] for other in creature.full_attack_with(attack_index)]
    off_hand = [weapon for weapon in together if weapon.hands == "off" and weapon.kind != "natural"]
    if any(not weapon.light for weapon in off_hand):
        hit += rule.heavy_off_hand
    return hit


def _adds_attacks(rule: ChangeRule, creature: Creature, attack_index: int) -> bool:
    """Whether this attack is one that gains a rule's added attacks, such as Haste's.

    Of the weapons in a full attack, Haste goes only to the first that can attack again, and to none
    beside a speed weapon.
    """
    together = {other: creature.attacks[other] for other in creature.full_attack_with(attack_index)}
    if rule.not_with and any(weapon.has_quality(rule.not_with) for weapon in together.values()):
        return False
    able_to_repeat = [
        other for other, weapon in together.items() if weapon.repeats and rule.fits(weapon)
    ]
    return attack_index in (able_to_repeat[:1] if rule.first_weapon else able_to_repeat)


def _extra_dice(name: str, rule: ChangeRule, creature: Creature) -> Extra | None:
    """The d6s that a stance such as Bane adds at the creature's level, if it adds any."""
    count = rule.extra_d6 * _levels_reached(rule.dice_levels, rule.level_of(creature))
    return Extra(Dice(((count, 6),)), name, stance=name) if count else None


def _resized_dice(
    rule: ChangeRule, creature: Creature, attack: Attack, sizes: SizeRules
) -> Dice | None:
    """The weapon's dice at its wielder's new size, or None if they stay as they are.

    A spell or a flask is no larger in a giant's hand, but a wraith's touch grows with it.
    """
    damage = attack.without_stances().damage
    is_spell = attack.kind == "magic" and not attack.has_quality("incorporeal touch")
    keeps_its_size = is_spell or attack.is_splash
    if not rule.size or not damage or keeps_its_size or (rule.melee_dice_only and attack.at_range):
        return None
    return Dice(sizes.resized_dice(damage.groups, creature.size, rule.size))


def _levels_reached(levels: Sequence[int], level: int | None) -> int:
    """How many of `levels` are at or below `level`, but at least 1, even if there are none."""
    reached = [threshold for threshold in levels if threshold <= (level or 1)]
    return max(1, len(reached))


# What changes do to a creature's defenses


def _distinct_rules(changes: Sequence[Change]) -> list[ChangeRule]:
    """The rule of each change once. Of two with one name, the later holds."""
    rules_by_name = {change.name: change.rule for change in changes if change.rule}
    return list(rules_by_name.values())


class _DefenseChanges(NamedTuple):
    """What some rules do to one creature's defenses."""

    creature: Creature
    rules: Sequence[ChangeRule]
    score_changes: Mapping[Ability, int]
    size_modifier: int  # what the change of size adds to AC
    tables: ChangeTables

    def new_defenses(self) -> Defenses:
        """The creature's armor classes, CMD, hit points, saves and immunities under the rules."""
        defenses = self.creature.defenses
        natural_armor = self._natural_armor_change()
        bonus = self._stacked_bonus("ac")
        if defenses.incorporeal:  # its Charisma deflects blows
            bonus += _deflection_change(self.creature, self.score_changes.get("cha", 0))
        always = bonus + self.size_modifier
        aware = self._stacked_bonus("dodge") + self._modifier_change("dex")
        flat_footed = _dexterity_penalty_change(self.creature, self.score_changes.get("dex", 0))
        # Size counts the other way round for CMD.
        cmd = (
            bonus
            - self.size_modifier
            + aware
            + self._modifier_change("str")
            + self._stacked_bonus("cmd")
        )
        granted = {immunity for rule in self.rules for immunity in rule.immunities}
        return replace(
            defenses,
            ac=_plus_if_known(defenses.ac, always + aware + natural_armor),
            touch_ac=_plus_if_known(defenses.touch_ac, always + aware),
            flat_footed_ac=_plus_if_known(
                defenses.flat_footed_ac, always + flat_footed + natural_armor
            ),
            natural_armor=_plus_if_known(defenses.natural_armor, natural_armor),
            cmd=_plus_if_known(defenses.cmd, cmd),
            hp=self._new_hp(),
            saves=self._new_saves(),
            immunities=(*defenses.immunities, *sorted(granted - set(defenses.immunities))),
        )

    def _natural_armor_change(self) -> int:
        """The change to natural armor. No creature loses more of it than it has."""
        defenses = self.creature.defenses
        if defenses.incorporeal:
            return 0
        change = self._stacked_bonus("natural_armor")
        if defenses.natural_armor is None:
            return change
        return max(change, -max(0, defenses.natural_armor))

    def _new_hp(self) -> int | None:
        """The hit points after a change to Constitution, or to an undead creature's Charisma."""
        hp = self.creature.defenses.hp
        if not hp:
            return hp
        hit_dice = self.creature.known_hit_dice or 0
        least_hp = min(hp, hit_dice)  # a penalty leaves one hit point for each Hit Die
        return max(hp + self._modifier_change(self.creature.vigor_ability) * hit_dice, least_hp)

    def _new_saves(self) -> dict[SaveName, int]:
        abilities: dict[SaveName, Ability] = {
            "fortitude": self.creature.vigor_ability,
            "reflex": "dex",
            "will": "wis",
        }
        return {
            save: bonus + self._stacked_bonus(save) + self._modifier_change(abilities[save])
            for save, bonus in self.creature.defenses.saves.items()
        }

    def _stacked_bonus(self, defense: str) -> int:
        """What the rules add to one defense, with bonuses of one type not stacking.

        `defense` is the name of a field of ChangeRule, such as 'dodge' or 'will'.
        """
        figures = []
        for rule in self.rules:
            figure = getattr(rule, defense) * rule.steps(self.creature, self.creature.bab)
            if defense == "ac":
                features = self.tables.features_for(rule, self.creature)
                figure += sum(feature.ac for feature in features.values())
            figures.append((rule.type, figure))
        return stacked(figures)

    def _modifier_change(self, ability: Ability) -> int:
        score = self.creature.abilities.get(ability)
        return modifier_change(score, self.score_changes.get(ability, 0))


def _dexterity_penalty_change(creature: Creature, change: int) -> int:
    """How far a change of Dexterity moves flat-footed AC, which counts only a penalty."""
    score = creature.abilities.get("dex")
    if score is None:
        return 0
    return min(0, modifier(changed_score(score, change))) - min(0, modifier(score))


def _deflection_change(creature: Creature, change: int) -> int:
    """How far a change of Charisma moves an incorporeal creature's deflection bonus.

    That bonus is its Charisma bonus, and at least +1.
    """
    score = creature.abilities.get("cha")
    if score is None:
        return modifier_change(None, change)
    return max(1, modifier(changed_score(score, change))) - max(1, modifier(score))


def _plus_if_known(figure: int | None, change: int) -> int | None:
    """A figure with a change added. An unknown figure stays unknown."""
    return None if figure is None else figure + change
