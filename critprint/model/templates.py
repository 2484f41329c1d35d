"""Templates: changes that become part of a creature, and the variants that are made with them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from critprint.errors import quote, suggest
from critprint.model.abilities import Ability, modifier
from critprint.model.attack import SIZES, Attack, Extra
from critprint.model.changes import (
    Change,
    ChangeRule,
    ChangeTables,
    Few,
    Level,
    MissingFigureError,
    apply_changes,
)
from critprint.model.creature import Creature, Defenses
from critprint.model.dice import Dice
from critprint.model.fields import Bonus, Rule, Words
from critprint.model.sizes import PlainDice

_LowRating = Annotated[str, Meta(pattern=r"^1/[2-8]$")]
_ONE_POINT = ((1, 1),)  # the lowest place on the chart of dice


class HitDiceBand(Rule, frozen=True):
    """The defenses that a template gives from so many Hit Dice."""

    hd: Level
    resist: Bonus = 0
    dr: Annotated[str, Meta(pattern=r"^([0-9]{1,3}/.+)?$")] = ""


class TemplateRule(ChangeRule, frozen=True):
    """A template as the data gives it. `templates.toml` explains each field."""

    cr: Bonus = 0
    cr_from_hd: Level | None = None
    spares_int: Few = 0
    scores: dict[Ability, Level] = field(default_factory=dict)
    resists: tuple[Words, ...] = ()
    by_hd: tuple[HitDiceBand, ...] = ()
    sr_above_cr: Bonus | None = None
    smite: str = ""
    melee_dice: dict[Words, PlainDice] = field(default_factory=dict)
    natural_rider: str = ""
    one_more: str = ""
    immune: tuple[Words, ...] = ()
    not_immune: tuple[Words, ...] = ()
    vulnerable: tuple[Words, ...] = ()
    loses_dr: bool = False
    only_for: tuple[Words, ...] = ()
    not_for: tuple[Words, ...] = ()

    @property
    def comes_last(self) -> bool:
        """Whether the template counts the CR or the Charisma that the other templates leave."""
        return bool(self.smite) or self.sr_above_cr is not None


class Variant(Rule, frozen=True):
    """A creature that the books describe without a stat block, as in `templates.toml`."""

    base: Words
    templates: tuple[Words, ...] = ()
    figures: dict[Words, str] = field(default_factory=dict)
    also: tuple[Words, ...] = ()


class Templates(Rule, frozen=True):
    """The templates and the variants that are known by name, from `templates.toml`."""

    low_crs: tuple[_LowRating, ...]
    construct_hp: Annotated[tuple[Bonus, ...], Meta(min_length=len(SIZES), max_length=len(SIZES))]
    templates: dict[Words, TemplateRule]
    variants: dict[Words, Variant]

    def rule(self, name: str) -> TemplateRule:
        """The template of this name, in any letter case, or else a MissingFigureError."""
        for known_name, rule in self.templates.items():
            if known_name.lower() == name.lower():
                return rule
        hint = suggest(name, self.templates)
        raise MissingFigureError(f"{quote(name)} is not a known template", hint)

    def apply(self, creature: Creature, names: Sequence[str], tables: ChangeTables) -> Creature:
        """The creature rebuilt with these templates. A MissingFigureError says why it cannot be."""
        for name in sorted(names, key=lambda name: self.rule(name).comes_last):
            creature = self._with_template(creature, name.lower(), tables)
        return replace(creature, templates=(*map(str.lower, names), *creature.templates))

    def stepped_cr(self, cr: str, steps: int) -> str:
        """The CR so many steps higher.

        Below CR 1, a step is to the next fraction, and the lowest fraction has none below it.
        """
        fractions = sorted(map(Fraction, self.low_crs))
        rating = Fraction(cr)
        if rating >= 1:
            place = len(fractions) + int(rating) - 1
        else:
            place = len([fraction for fraction in fractions if fraction < rating])
        place = max(0, place + steps)
        if place < len(fractions):
            return str(fractions[place])
        return str(place - len(fractions) + 1)

    def _with_template(self, base: Creature, name: str, tables: ChangeTables) -> Creature:
        """The creature with one template in its scores, attacks, defenses and CR for good."""
        rule = _fitted_to_scores(self.rule(name), base)
        _require_suitable(base, name, rule)
        ready = replace(base, attacks=tuple(map(_in_changeable_form, base.attacks)))
        creature = apply_changes(ready, [Change(name, rule)], tables)
        creature = self._with_construct_hp(creature, base)
        creature = self._with_new_cr(creature, rule)
        attacks = []
        for changed, original in zip(creature.attacks, base.attacks, strict=True):
            attack = _as_in_stat_block(changed.with_stances_made_permanent(), original)
            attacks.append(_with_template_extras(attack, rule))
        return replace(
            creature,
            attacks=tuple(attacks),
            defenses=_gained_defenses(creature, rule),
            special_attacks=(*creature.special_attacks, *_smite_attacks(creature, rule)),
        )

    def _with_construct_hp(self, creature: Creature, base: Creature) -> Creature:
        """A construct with the bonus hit points of its new size, in place of those of `base`.

        `base` is the creature before the template. Any other creature is unchanged.
        """
        hp = creature.defenses.hp
        if creature.defenses.type != "construct" or hp is None:
            return creature
        hp += self.construct_hp[SIZES.index(creature.size)]
        hp -= self.construct_hp[SIZES.index(base.size)]
        return with_hp(creature, max(1, hp))

    def _with_new_cr(self, creature: Creature, rule: TemplateRule) -> Creature:
        """The creature with the template's change to its CR, if it has a CR and enough Hit Dice."""
        cr = creature.defenses.cr
        if not cr or not rule.cr or (creature.known_hit_dice or 0) < (rule.cr_from_hd or 0):
            return creature
        return with_cr(creature, self.stepped_cr(cr, rule.cr))


def with_cr(creature: Creature, cr: str) -> Creature:
    """The creature at another CR. Its level changes too if that was only taken from its CR."""
    old_cr = creature.defenses.cr
    level = creature.level
    if old_cr and level == max(1, int(Fraction(old_cr))) and not creature.class_levels:
        level = max(1, int(Fraction(cr)))
    return replace(creature, level=level, defenses=replace(creature.defenses, cr=cr))


def with_hp(creature: Creature, hp: int | None) -> Creature:
    return replace(creature, defenses=replace(creature.defenses, hp=hp))


def _fitted_to_scores(rule: TemplateRule, creature: Creature) -> TemplateRule:
    """The template with its changes to ability scores worked out for this creature.

    A score that the template sets outright becomes a change. Intelligence is left alone if it is
    unknown, or at most the rule's `spares_int`, as an animal's is.
    """
    changes = dict(rule.abilities)
    if creature.abilities.get("int", 0) <= rule.spares_int:
        changes.pop("int", None)
    for ability, score in rule.scores.items():
        if ability in creature.abilities:
            changes[ability] = score - creature.abilities[ability]
    return replace(rule, abilities=changes)


def _require_suitable(creature: Creature, name: str, rule: TemplateRule) -> None:
    """Raise a MissingFigureError if a creature cannot take the template, or lacks a figure."""
    subject = f"the {name} template"
    if not 0 <= SIZES.index(creature.size) + rule.size < len(SIZES):
        what = f"{subject} is not for a {creature.size} creature"
        raise MissingFigureError(what, "Leave the template out.")
    if not rule.suits(creature):
        what = f"{subject} is not for a creature of the {creature.defenses.type} type"
        raise MissingFigureError(what, "Leave the template out.")
    _require_figures(creature, subject, rule)


def _require_figures(creature: Creature, template_in_words: str, rule: TemplateRule) -> None:
    """Raise a MissingFigureError if the template needs a figure that the creature lacks."""
    defenses = creature.defenses
    vigor = creature.vigor_ability
    changes_hp = defenses.hp and rule.abilities.get(vigor) and creature.has_ability(vigor)
    needs_hit_dice = changes_hp or rule.by_hd or rule.smite or rule.cr_from_hd
    loses_natural_armor = rule.natural_armor < 0 and defenses.ac and not defenses.incorporeal
    needed_scores: list[Ability] = [*rule.scores, "cha"] if rule.smite else [*rule.scores]
    unknown_scores = [ability for ability in needed_scores if ability not in creature.abilities]
    if needs_hit_dice and not creature.known_hit_dice:
        figure, column = "Hit Dice", "hd"
    elif unknown_scores:
        figure, column = f"{unknown_scores[0].title()} score", unknown_scores[0]
    elif loses_natural_armor and defenses.natural_armor is None:
        figure, column = "natural armor", "natural armor"
    else:
        return
    hint = f"Fill in the {column} column, or give it in the stat block."
    raise MissingFigureError(f"{template_in_words} needs the {figure}", hint)


# Attacks


def _in_changeable_form(attack: Attack) -> Attack:
    """An attack in the form that a template can change.

    A bare 1 of damage is the smallest die, and hides any Strength penalty. A composite bow is made
    for its owner, so its rating does not hold the new Strength back.
    """
    use = attack.ability_use
    if attack.damage == Dice(modifier=1):
        penalty = min(0, use.strength_damage(use.strength)) if use.strength else 0
        attack = replace(attack, damage=Dice(_ONE_POINT, penalty))
    if attack.has_quality("composite"):
        attack = replace(attack, ability_use=replace(use, strength_rating=None))
    return attack


def _as_in_stat_block(attack: Attack, base: Attack) -> Attack:
    """An attack that a template has changed, as a stat block would have it.

    This undoes `_in_changeable_form`: 1d1 becomes a bare number, and a composite bow is rated for
    the new Strength. `base` is the attack before the template.
    """
    use = attack.ability_use
    if attack.damage and attack.damage.groups == _ONE_POINT:
        attack = replace(attack, damage=Dice(modifier=max(1, attack.damage.maximum)))
    if attack.has_quality("composite") and base.ability_use.strength_rating is not None:
        rating = max(0, modifier(use.strength)) if use.strength else None
        attack = replace(attack, ability_use=replace(use, strength_rating=rating))
    return attack


def _with_template_extras(attack: Attack, rule: TemplateRule) -> Attack:
    """The attack with the dice, the rider or the further limb that a template gives it."""
    if attack.damage and not attack.at_range:
        dice = (Extra(Dice.parse(text), energy) for energy, text in rule.melee_dice.items())
        attack = replace(attack, extra=(*attack.extra, *dice))
    if attack.kind == "natural" and rule.natural_rider:
        attack = replace(attack, riders=(*attack.riders, rule.natural_rider))
    if rule.one_more and any(map(attack.has_quality, (rule.one_more, f"{rule.one_more}s"))):
        count = attack.count + 1
        attack = replace(attack, name=f"{count} {rule.one_more}s", count=count)
    return attack


def _smite_attacks(creature: Creature, rule: TemplateRule) -> list[str]:
    """The smite that a template such as fiendish grants, as a stat block words it, if any."""
    if not rule.smite:
        return []
    hit = max(0, modifier(creature.abilities["cha"]))
    return [f"smite {rule.smite} 1/day (+{hit} attack, +{creature.known_hit_dice} damage)"]


# Defenses


def _gained_defenses(creature: Creature, rule: TemplateRule) -> Defenses:
    """The creature's defenses with a template's DR, SR and changes against energy worked in."""
    defenses = creature.defenses
    reached = [band for band in rule.by_hd if band.hd <= (creature.known_hit_dice or 0)]
    band = max(reached, key=lambda band: band.hd, default=HitDiceBand(1))
    immunities = {*defenses.energy_immunities, *rule.immune} - set(rule.not_immune)
    resistances = dict(defenses.resistances)
    for energy in rule.resists:
        if band.resist and energy not in immunities:
            resistances[energy] = max(band.resist, resistances.get(energy, 0))
    sr = defenses.sr
    if rule.sr_above_cr is not None:
        # A creature with no CR, such as an animal companion, counts its Hit Dice.
        rating = int(Fraction(defenses.cr or creature.known_hit_dice or 0))
        sr = max(sr or 0, rating + rule.sr_above_cr)
    return replace(
        defenses,
        dr=_joined_dr(None if rule.loses_dr else defenses.dr, band.dr),
        sr=sr,
        resistances=resistances,
        energy_immunities=tuple(sorted(immunities)),
        vulnerabilities=tuple(sorted({*defenses.vulnerabilities, *rule.vulnerable})),
    )


def _joined_dr(own_dr: str | None, gained_dr: str) -> str | None:
    """A creature's damage reduction with a template's added: '10/evil, 5/magic'.

    Of two that the same thing overcomes, only the better is kept.
    """
    if not own_dr or not gained_dr:
        return own_dr or gained_dr or None
    amount, _, overcome_by = gained_dr.partition("/")
    # For "5/evil", this finds the 10/evil in "10/evil, 5/magic", but not in "10/evil and magic".
    alike = re.search(rf"\b([0-9]+)/{re.escape(overcome_by)}(?=$|[,;])", own_dr)
    if not alike:
        return f"{own_dr}, {gained_dr}"
    return own_dr if int(alike[1]) >= int(amount) else own_dr.replace(alike[0], gained_dr)
