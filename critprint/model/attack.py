"""An attack, and the ways to make it."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from critprint.model.abilities import AbilityUse
from critprint.model.dice import Dice

DamageType = Literal["bludgeoning", "piercing", "slashing", "magic"]
Kind = Literal["melee", "ranged", "natural", "magic"]
# "two" is also a natural attack at 1.5 times Strength, and "off" a secondary one.
Hands = Literal["one", "two", "off"]
# How a line ties an attack to the one before it. A "variant" is another way to make that one.
Link = Literal["", "and", "or", "variant"]
Family = Literal["bow", "firearm"]
CreatureSize = Literal[
    "Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal"
]

DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
KINDS: tuple[Kind, ...] = get_args(Kind)
SIZES: tuple[CreatureSize, ...] = get_args(CreatureSize)

# This is notation, and no house rule: a stat block or a weapon's line with no critical means 20/×2.
ORDINARY_THREAT = 20
ORDINARY_MULTIPLIER = 2
ORDINARY_CRIT = (ORDINARY_THREAT, ORDINARY_MULTIPLIER)

# A pattern for the labels of precision damage: "sneak attack", "studied strike".
PRECISION = "precision|sneak|(?:precise|studied) strike"

# The bonus in "+1 longsword", but not the rating in "composite longbow (+2 Str)".
_ENHANCEMENT = re.compile(r"(?:^|[ (])\+([1-9])\b(?! ?Str)", re.IGNORECASE)


class Extra(Struct, frozen=True):
    """Dice beside the weapon's own, which its multiplier leaves alone: 'plus 1d6 fire'."""

    dice: Dice
    label: str = ""
    multiplier: int = 1  # its own, on a critical: a spell's, by spellstrike
    conditional: bool = False  # a stat block's sneak attack, which the target must be open to
    first_only: bool = False  # Manyshot's second arrow
    stance: str = ""  # the name of the stance that added these dice

    @property
    def precision(self) -> bool:
        """Whether the label makes these dice precision damage, as 'sneak attack' does."""
        return bool(re.search(PRECISION, self.label, re.IGNORECASE))

    @property
    def spellstrike(self) -> bool:
        """Whether the label says that these are a spell's dice, delivered through the weapon."""
        return "spellstrike" in self.label.lower()

    @property
    def is_once_only(self) -> bool:
        """Whether these dice are dealt only once by Manyshot, whose second arrow lacks them."""
        return self.precision or self.spellstrike


class Drain(Struct, frozen=True):
    """A rider that a critical multiplies: a spell's ability damage, or negative levels."""

    rider: str  # as it stands among the attack's riders
    dice: Dice
    label: str  # "Dex damage", "negative levels"
    multiplier: int


class CriticalEffect(Struct, frozen=True):
    """What a critical feat, a thundering weapon or a stance adds to a critical hit."""

    name: str
    effect: str
    save: str = ""  # "Fortitude", where one is allowed
    dc: int | None = None  # None also where the base attack bonus is unknown
    if_saved: str = ""  # empty where a save negates it
    feat: bool = True  # it is stopped with the critical, as a weapon's own effect is not
    of_stance: bool = False  # it comes with a stance, as Supreme Charge does

    @property
    def is_critical_feat(self) -> bool:
        """Whether it is among the feats of which one critical may use only so many."""
        return self.feat and not self.of_stance


class Stance(Struct, frozen=True):
    """A change such as Power Attack, worked out for one attack.

    `hit` and `damage` leave out what comes of its ability scores, since that depends on the other
    stances. `Attack.net_change` gives the whole. `stances.toml` explains the other fields.
    """

    name: str
    hit: int = 0
    damage: int = 0
    attacks: int = 0
    weapon_dice: int = 0
    second_arrow: bool = False
    precision: bool = False
    spares: str = ""
    type: str = ""
    rule_name: str = ""  # the known stance that it is, whatever its player calls it
    strength: int = 0  # added to the score
    dexterity: int = 0
    resized_dice: Dice | None = None  # in place of the weapon's own dice
    extra_dice: Extra | None = None
    multiples: int = 0  # further rolls of normal damage, as for a lance
    charge: bool = False
    single: bool = False  # only one attack is made
    full_attack: bool = False  # it does nothing when only one attack is made
    threat: int = ORDINARY_THREAT  # where the threat range starts, if the stance widens it
    critical_effects: tuple[CriticalEffect, ...] = ()

    @property
    def known_name(self) -> str:
        """The rulebook's name for the stance, or its player's name if it has no rule."""
        return self.rule_name or self.name

    @property
    def widens_threat(self) -> bool:
        return self.threat < ORDINARY_THREAT

    @property
    def allows_one_attack(self) -> bool:
        """Whether it leaves only a single attack, as a charge and Vital Strike do."""
        return self.single or self.weapon_dice > 0

    @property
    def needs_full_attack(self) -> bool:
        return self.full_attack or self.second_arrow

    @property
    def changes_damage(self) -> bool:
        """Whether it changes damage by itself, leaving out any change of Strength.

        To count Strength too, ask this of what `Attack.net_change` gives for the stance.
        """
        adds_dice = self.weapon_dice or self.second_arrow or self.extra_dice or self.multiples
        return bool(self.damage or adds_dice or self.resized_dice)


class Routine(Struct, frozen=True):
    """Stances that a player uses together under one name: 'Volley = Rapid Shot + Deadly Aim'."""

    name: str
    stances: tuple[str, ...]
    worked_out: tuple[Stance, ...] = ()  # those stances, for the attack that has the routine


class Figures(Struct, frozen=True):
    """The figures of an attack that stances change."""

    bonuses: tuple[int, ...]
    damage: Dice | None
    count: int
    threat: int


class Attack(Struct, frozen=True):
    """One weapon, natural attack or spell, with all the figures of its line in a stat block."""

    name: str
    bonuses: tuple[int, ...]  # one for each attack of a full attack
    damage: Dice | None = None  # None where the attack deals no hit point damage, or names none
    threat: int = ORDINARY_THREAT
    multiplier: int = ORDINARY_MULTIPLIER
    extra: tuple[Extra, ...] = ()
    riders: tuple[str, ...] = ()  # shown, never added: "2d6 vs. undead", "1d4 Str", "grab"
    damage_label: str = ""  # what follows the weapon's dice: "acid", "nonlethal"
    types: tuple[DamageType, ...] = ()  # the usual one first; empty where unknown
    kind: Kind = "melee"
    touch: bool = False
    confirm_bonus: int = 0
    on_critical: tuple[Extra, ...] = ()  # added only to a critical hit, as by a burst weapon
    stances: tuple[Stance, ...] = ()  # those that its wielder may take
    misfire: int = 0  # a firearm misfires on this natural roll or less
    routines: tuple[Routine, ...] = ()
    active: tuple[Stance, ...] = ()  # those that its figures already count
    drains: tuple[Drain, ...] = ()
    critical_effects: tuple[CriticalEffect, ...] = ()
    feats_at_once: int = 1  # how many critical feats one critical may use
    hands: Hands = "one"
    family: Family | None = None
    at_range: bool = False  # true of a ray or a thrown spike too, whose kind is not "ranged"
    bab: int | None = None
    count: int = 1  # of weapons that each attack at all the bonuses, as in '2 claws'
    ability_use: AbilityUse = AbilityUse()
    light: bool = False  # a light weapon, or a double weapon's other end
    nonlethal: bool = False  # true of the weapon's own dice
    once_a_round: bool = False  # as a bomb is thrown, so Haste adds no attack with it
    unwidened_threat: int | None = None  # without keen or the like, where `threat` counts that
    link: Link = ""  # only while it is being read; then `Creature.full_attacks` tells
    plain: Figures | None = None  # its figures without the active stances, if there are any

    @property
    def repeats(self) -> bool:
        """Whether Haste and the like can add an attack with this weapon."""
        return self.kind != "magic" and not self.once_a_round

    @property
    def is_splash(self) -> bool:
        """Whether it is a thrown flask or bomb: a ranged touch attack by no bow or firearm."""
        return self.kind == "ranged" and self.touch and not self.family

    @property
    def is_lance(self) -> bool:
        """Whether the weapon deals more on a mounted charge. A hooked lance does not."""
        return self.has_quality("lance") and not self.has_quality("hooked lance")

    @property
    def enhancement(self) -> int:
        """The enhancement bonus in the attack's name: 1 for a '+1 longsword'."""
        found = _ENHANCEMENT.search(self.name)
        return int(found[1]) if found else 0

    @property
    def is_only_masterwork(self) -> bool:
        """Whether the name says masterwork, and gives no enhancement bonus such as +1."""
        return not self.enhancement and any(map(self.has_quality, ("mwk", "masterwork")))

    @property
    def swings(self) -> tuple[int, ...]:
        """For each attack roll that this makes in a full attack, which of its bonuses it uses.

        They count from 1, so 'longsword +9/+4' gives (1, 2). Hasted, '2 claws' give (1, 2, 2),
        since only one claw attacks twice.
        """
        places = tuple(range(1, len(self.bonuses) + 1))
        own_count = len(self.plain.bonuses) if self.plain else len(places)
        return places + places[-own_count:] * (self.count - 1)

    @property
    def all_stances(self) -> list[Stance]:
        """The stances that its figures count, those that it may take, and those of its routines."""
        in_routines = (stance for routine in self.routines for stance in routine.worked_out)
        return [*self.active, *self.stances, *in_routines]

    @property
    def ghost_touch(self) -> bool:
        return self.has_quality("ghost touch")

    @property
    def has_precision(self) -> bool:
        """Whether any of its extra dice are precision damage, such as a sneak attack's."""
        return any(extra.precision for extra in self.extra)

    @property
    def unmultiplied_riders(self) -> tuple[str, ...]:
        """The effects after the damage, such as 'grab', that a critical leaves alone.

        They are all of its riders but the drains and those such as 'or 2d6 fire'.
        """
        multiplied = {*self.other_damage, *(drain.rider for drain in self.drains)}
        return tuple(rider for rider in self.riders if rider not in multiplied)

    @property
    def other_damage(self) -> tuple[str, ...]:
        """The riders that may take the place of its damage: 'or 2d6 fire'."""
        return tuple(rider for rider in self.riders if re.match("or [0-9]", rider))

    def plus(self, hit: int, damage: int) -> "Attack":
        """The attack with a buff to every roll, and to the damage that a critical multiplies."""
        plain = self.without_stances()
        buffed = replace(
            plain,
            bonuses=tuple(bonus + hit for bonus in plain.bonuses),
            damage=None if plain.damage is None else plain.damage + Dice(modifier=damage),
        )
        return buffed.in_stances(self.active)

    def in_stances(self, stances: Iterable[Stance]) -> "Attack":
        """The attack with these stances worked into its figures, beside those already active.

        Each replaces an active stance of its name. One that the others rule out, as a charge does
        Vital Strike, is listed as active but changes nothing.
        """
        by_name = {stance.name: stance for stance in (*self.active, *stances)}
        if not by_name:
            return self
        plain = self.without_stances()
        counted = _without_ruled_out(by_name.values())
        is_single = any(stance.allows_one_attack for stance in counted)
        score_changes = _score_changes(counted)
        bonuses = _bonuses_in(counted, plain, self.ability_use.hit_change(*score_changes))
        damage = _damage_in(counted, plain, self.ability_use.damage_change(*score_changes))
        return replace(
            plain,
            bonuses=bonuses[:1] if is_single else bonuses,
            damage=damage,
            count=1 if is_single else plain.count,
            threat=min([plain.threat, *(stance.threat for stance in counted)]),
            critical_effects=(*plain.critical_effects, *critical_effects_of(counted)),
            extra=(*plain.extra, *_dice_added_by_stances(damage, plain.extra, counted)),
            active=tuple(by_name.values()),
            stances=tuple(stance for stance in self.stances if stance.name not in by_name),
            plain=Figures(plain.bonuses, plain.damage, plain.count, plain.threat),
        )

    def in_routine(self, routine: Routine) -> "Attack":
        """The attack with the stances of a routine, which is a named set of them, worked in.

        A stance that is already active keeps its figures.
        """
        active_names = {stance.name for stance in self.active}
        return self.in_stances(
            stance for stance in routine.worked_out if stance.name not in active_names
        )

    def without_stances(self) -> "Attack":
        """The attack with its active stances taken off, and the figures that it had before."""
        if self.plain is None:
            return self
        return replace(
            self,
            bonuses=self.plain.bonuses,
            damage=self.plain.damage,
            count=self.plain.count,
            threat=self.plain.threat,
            critical_effects=tuple(
                effect for effect in self.critical_effects if not effect.of_stance
            ),
            extra=tuple(extra for extra in self.extra if not extra.stance),
            active=(),
            plain=None,
        )

    def with_stances_made_permanent(self) -> "Attack":
        """The attack with its active stances made part of its own figures, as a template is."""
        return replace(
            self,
            extra=tuple(replace(extra, stance="") for extra in self.extra),
            ability_use=self.ability_use.changed(*_score_changes(self.active)),
            active=(),
            plain=None,
        )

    def net_change(self, stance: Stance) -> Stance:
        """A stance as it is shown, with its ability scores worked into `hit` and `damage`.

        Rage's +4 Strength becomes +2/+3 for a greataxe. For an attack that deals no damage, the
        stance adds none.
        """
        use = self.ability_use
        others = [active for active in self.active if active.name != stance.name]
        before = _score_changes(others)
        after = _score_changes([*others, stance])
        hit = stance.hit + use.hit_change(*after) - use.hit_change(*before)
        damage = stance.damage + use.damage_change(*after) - use.damage_change(*before)
        net = replace(stance, hit=hit, damage=damage, strength=0, dexterity=0)
        return net if self.damage else replace(net, damage=0, extra_dice=None, multiples=0)

    def stance_known_as(self, name: str) -> Stance | None:
        """The attack's stance, active or not, that its player or the rulebook calls by `name`."""
        for stance in self.active + self.stances:
            if stance_key(name) in (stance_key(stance.name), stance_key(stance.known_name)):
                return stance
        return None

    def one_attack(self, number: int = 1, *, precision: bool = False) -> "Attack":
        """The attack with only the extra dice that attack `number` of a full attack deals.

        They count from 1. Dice such as a stat block's sneak attack are kept only with `precision`,
        or in a stance that grants it. All the bonuses are kept, since a fumble may be confirmed
        with the highest.
        """
        deals_precision = precision or any(stance.precision for stance in self.active)
        dealt = []
        for extra in self.extra:
            if extra.first_only and number != 1:
                continue
            if deals_precision or not extra.conditional:
                dealt.append(replace(extra, conditional=False))
        return replace(self, extra=tuple(dealt))

    def without_precision(self) -> "Attack":
        return replace(self, extra=tuple(extra for extra in self.extra if not extra.precision))

    def has_quality(self, quality: str) -> bool:
        """Whether the attack's name has these whole words, whatever their case and hyphens.

        A 'Flaming-Burst axe' has 'flaming burst', and also 'axe'.
        """
        return _padded_words(quality) in _padded_words(self.name)


class Skipped(Struct, frozen=True):
    """An attack that cannot crit or could not be read."""

    text: str
    why: str


def stacked(figures: Iterable[tuple[str, int]]) -> int:
    """The sum of some bonuses and penalties, each paired with its type, such as 'morale'.

    Of each type, only the best bonus and the worst penalty count. Those whose type is empty all
    count.
    """
    by_type: dict[str, list[int]] = {}
    for bonus_type, figure in figures:
        by_type.setdefault(bonus_type, []).append(figure)
    total = sum(by_type.pop("", ()))  # untyped figures all stack
    for of_one_type in by_type.values():
        best_bonus = max(0, *of_one_type)
        worst_penalty = min(0, *of_one_type)
        total += best_bonus + worst_penalty
    return total


def widened_threat(threat: int, factor: int) -> int:
    """The lowest face that threatens once a range is `factor` times as wide: 19 doubles to 17.

    A natural 1 is never in the range.
    """
    faces = 21 - threat
    return max(2, 21 - faces * factor)


def critical_effects_of(stances: Iterable[Stance]) -> list[CriticalEffect]:
    """What these stances add to a critical hit. An effect that several bring counts once."""
    by_name = {effect.name: effect for stance in stances for effect in stance.critical_effects}
    return list(by_name.values())


@lru_cache
def stance_key(name: str) -> str:
    """A stance's name without its case, spaces and hyphens, which do not matter."""
    return re.sub(r"[\s-]", "", name.casefold())


def _without_ruled_out(stances: Iterable[Stance]) -> list[Stance]:
    """The stances that count when these are taken together.

    A charge rules out Vital Strike. A single attack rules out what needs a full attack, so Rapid
    Shot then costs nothing, while Haste keeps its bonus.
    """
    counted = list(stances)
    if any(stance.charge for stance in counted):
        counted = [stance for stance in counted if not stance.weapon_dice]
    if any(stance.allows_one_attack for stance in counted):
        counted = [stance for stance in counted if not stance.needs_full_attack]
    return counted


def _score_changes(stances: Collection[Stance]) -> tuple[int, int]:
    """What these stances add to Strength, and to Dexterity."""
    return (
        stacked((stance.type, stance.strength) for stance in stances),
        stacked((stance.type, stance.dexterity) for stance in stances),
    )


def _bonuses_in(
    stances: Collection[Stance], plain: Attack, hit_from_scores: int
) -> tuple[int, ...]:
    """The bonuses of `plain`, an attack with no stances, once it takes these stances.

    Added attacks, such as Haste's, follow the first. `hit_from_scores` is what the stances' changes
    to Strength and Dexterity add to each roll.
    """
    hit = stacked((stance.type, stance.hit) for stance in stances) + hit_from_scores
    first, *later = (bonus + hit for bonus in plain.bonuses)
    added_attacks = [first] * stacked((stance.type, stance.attacks) for stance in stances)
    # Furious Focus spares the very first attack the penalty of Power Attack.
    spared_names = {stance.spares for stance in stances if stance.spares}
    spared_penalty = sum(stance.hit for stance in stances if stance.known_name in spared_names)
    return (first - spared_penalty, *added_attacks, *later)


def _damage_in(stances: Collection[Stance], plain: Attack, damage_from_scores: int) -> Dice | None:
    """The weapon damage of `plain`, an attack with no stances, once it takes these stances.

    `damage_from_scores` is what the stances' changes to Strength and Dexterity add.
    """
    if plain.damage is None:
        return None
    bonus = stacked((stance.type, stance.damage) for stance in stances) + damage_from_scores
    resized = [stance.resized_dice for stance in stances if stance.resized_dice]
    largest = max(resized, key=lambda dice: dice.mean, default=plain.damage)
    return Dice(largest.groups, plain.damage.modifier + bonus)


def _dice_added_by_stances(
    damage: Dice | None, own_extras: Iterable[Extra], stances: Collection[Stance]
) -> list[Extra]:
    """The dice that stances add beside the weapon's `damage`. A critical multiplies none."""
    if damage is None or not stances:
        return []
    added = _best_extra_dice(stances)

    manyshot = next((stance for stance in stances if stance.second_arrow), None)
    if manyshot:
        added += _second_arrow_dice(manyshot.name, damage, [*own_extras, *added])

    vital_strike = max(stances, key=lambda stance: stance.weapon_dice)
    if vital_strike.weapon_dice and damage.groups:
        dice = Dice(damage.groups) * vital_strike.weapon_dice
        added.append(Extra(dice, vital_strike.name, stance=vital_strike.name))

    charge = max(stances, key=lambda stance: stance.multiples)
    if charge.multiples:
        added.append(Extra(damage * charge.multiples, charge.name, stance=charge.name))
    return added


def _best_extra_dice(stances: Iterable[Stance]) -> list[Extra]:
    """The stances' own extra dice, such as Bane's. Of one bonus type, only the best count."""
    best_by_type: dict[str, Extra] = {}
    for stance in stances:
        extra = stance.extra_dice
        if extra is None:
            continue
        bonus_type = stance.type or stance.name
        best = best_by_type.get(bonus_type)
        if best is None or extra.dice.mean > best.dice.mean:
            best_by_type[bonus_type] = extra
    return list(best_by_type.values())


def _second_arrow_dice(stance_name: str, damage: Dice, extras: Iterable[Extra]) -> list[Extra]:
    """The dice of Manyshot's second arrow, given the damage and the extra dice of the first."""
    arrow = [Extra(damage, stance_name, first_only=True, stance=stance_name)]
    for extra in extras:
        if not extra.is_once_only:
            label = f"{extra.label} ({stance_name})".strip()
            arrow.append(Extra(extra.dice, label, first_only=True, stance=stance_name))
    return arrow


@lru_cache
def _padded_words(text: str) -> str:
    """A text's words in lower case, with one space around each: ' flaming burst axe '."""
    words = re.findall(r"[^ ,()/-]+", text.lower())
    return f" {' '.join(words)} "
