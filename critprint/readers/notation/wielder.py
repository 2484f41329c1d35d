"""What an attack's line leaves unsaid, from the weapon table, the core rules and the feats."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from critprint.model.attack import ORDINARY_CRIT, ORDINARY_THREAT, Attack, Drain, Extra
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.dice import Dice
from critprint.model.weapons import Weapons
from critprint.readers.notation.attacks import ABILITY
from critprint.readers.notation.text import AMOUNT, ANY_DICE, DICE
from critprint.readers.patterns import pattern

# What was chosen for a feat: the 'longsword' of 'Improved Critical (longsword)'.
_FEAT_CHOICE = pattern(r"[(\[:]([^()\[\];]*)")
# The mark of a mythic feat: the word, or a raised M that was pasted as in 'Power AttackM'.
_MYTHIC = pattern(r"\bmythic\b|(?-i:(?<=[a-z])B?MB?\b|[ (\[]M\b)")
_MYTHIC_PREFIX = pattern("^mythic ")
_NONLETHAL = pattern(r"non[- ]?lethal|subdual")
_LEADING_DICE = pattern(rf"(?:\+ ?|plus )?({AMOUNT}) (.+)")  # '7d6 shocking grasp'
# What follows a feat's name: a raised mark as in 'Power AttackB', a footnote, or what was chosen.
_AFTER_FEAT_NAME = pattern(r"(?-i:(?<=[a-z])[A-Z]{1,4}\b| M$)| ?[(\[*:].*")
# 'sneak attack +2d6' or '+2d6 sneak attack'.
_SNEAK_ATTACK = pattern(rf"^sneak attack:? \(?\+? ?({DICE})|^\+?({DICE}) sneak attack")
# '1d4 Str' or '2 points of Constitution drain'.
_ABILITY_LOSS = pattern(rf"({AMOUNT})(?: points? of)? ({ABILITY})(?: (damage|drain))?(?= ?[(\[]|$)")
# '2 negative levels'.
_LEVELS = pattern(rf"({AMOUNT}) (?:temporary )?(?:negative )?levels?\b")
_ENERGY_DRAIN = pattern(r"energy drain\b")


@dataclass(frozen=True)
class Wielder:
    """Completes the attacks of one creature."""

    creature: Creature
    weapons: Weapons
    core: CoreRules
    has_one_weapon: bool = False  # then a feat need not name the weapon that it was chosen for

    @cached_property
    def feats(self) -> set[str]:
        """The names of the creature's feats, in lower case and without what was chosen for them."""
        return set(map(_feat_name, self.creature.feats))

    @cached_property
    def mythic_feats(self) -> set[str]:
        """The ordinary names of the feats that the creature has in their mythic form."""
        return {_feat_name(feat) for feat in self.creature.feats if _MYTHIC.search(feat)}

    def has_feat_for(self, feat_name: str, attack: Attack) -> bool:
        """Whether the creature has a feat such as Improved Critical, and for this weapon.

        A feat that names no weapon counts only if the creature has just one.
        """
        if feat_name.lower() not in self.feats:
            return False
        feats = [feat for feat in self.creature.feats if _feat_name(feat) == feat_name.lower()]
        chosen = ",".join(_FEAT_CHOICE.findall(";".join(feats)))
        if not chosen:
            return self.has_one_weapon
        names = [name.strip() for name in chosen.split(",") if name.strip()]
        if self.weapons.usual_crit(attack.name):
            return any(self.weapons.same_weapon(name, attack.name) for name in names)
        return any(map(attack.has_quality, names))

    def usual_crit(self, attack: Attack, written_crit: str) -> Attack:
        """The attack with whatever its written critical leaves out, from the weapon table.

        With '' written, a longsword gets 19-20/x2, and a keen one 17-20. A written threat range is
        always kept, and so is the 20 that a bare 'x3' implies, unless the weapon is keen.
        """
        if attack.threat < 20 or "20" in written_crit:
            return attack
        threat, multiplier = self.weapons.usual_crit(attack.name) or ORDINARY_CRIT
        if self._is_keen(attack):
            threat = self.core.keen_threat(threat)
        elif written_crit:  # a bare x3 is the rulebook's way to write 20/x3
            return attack
        if written_crit:
            multiplier = attack.multiplier
        return replace(attack, threat=threat, multiplier=multiplier)

    def complete(self, attack: Attack, **stated_fields: Any) -> Attack:
        """The attack with what the weapon table, the core rules and the feats add to it.

        That includes its damage types, sneak attack and effects on a critical, but not its usual
        threat range or the dice of a quality such as flaming. `stated_fields` overrule the weapon
        table and the feats.
        """
        if "critical focus" in self.feats and not attack.confirm_bonus:
            attack = replace(attack, confirm_bonus=self.core.critical_focus)
        attack = replace(self.weapons.classify(attack), bab=self.creature.bab, **stated_fields)
        if attack.kind in ("melee", "ranged"):
            attack = replace(attack, at_range=attack.kind == "ranged")
        attack = self._with_spellstrike(self._with_bomb_rules(attack))
        attack = replace(
            attack,
            nonlethal=self._is_nonlethal(attack),
            unwidened_threat=self._unwidened_threat(attack),
        )
        attack = self.core.with_critical_dice(attack)
        attack = self.core.with_critical_effects(attack, self.feats)
        if attack.has_quality("flurry"):
            attack = replace(attack, bab=self._flurry_base_attack())
        extra = (*attack.extra, *self._sneak_attack(attack))
        return replace(attack, extra=extra, drains=tuple(self._drains(attack)))

    def with_quality_dice(self, attack: Attack) -> Attack:
        """The attack with the dice of its qualities, such as the 1d6 of a '+1 flaming longsword'.

        Nothing is added to a spell, or if the attack has extra dice that may be these already.
        """
        has_extra_dice = any(not extra.is_once_only for extra in attack.extra)
        has_dice_in_rider = any(map(ANY_DICE.search, attack.riders))
        is_weapon = attack.damage and attack.kind != "magic" and "magic" not in attack.types
        if has_extra_dice or has_dice_in_rider or not is_weapon:
            return attack
        # The sword of a frost giant is no frost weapon.
        added = dict.fromkeys(
            Extra(Dice(((dice.d6, 6),)), dice.label)
            for quality, dice in self.weapons.quality_dice.items()
            if attack.has_quality(quality) and not attack.has_quality(f"{quality} giant")
        )
        return replace(attack, extra=(*added, *attack.extra))

    def _is_keen(self, attack: Attack) -> bool:
        """Whether the keen quality or Improved Critical widens the attack's threat range."""
        return attack.has_quality("keen") or self.has_feat_for("Improved Critical", attack)

    def _unwidened_threat(self, attack: Attack) -> int | None:
        """Where the weapon's own threat range starts, if the attack has a wider one, or else None.

        A longsword at 17-20 gives 19. An unknown weapon's own is taken as 20 if it is keen, or if
        its range is wider than any listed weapon's.
        """
        if attack.threat == ORDINARY_THREAT:
            return None
        usual = self.weapons.usual_crit(attack.name)
        if usual:
            usual_threat, _multiplier = usual
            return usual_threat if attack.threat < usual_threat else None
        is_widened = self._is_keen(attack) or attack.threat < self.weapons.widest_threat
        return ORDINARY_THREAT if is_widened else None

    def _with_bomb_rules(self, attack: Attack) -> Attack:
        """An alchemist's bomb with all its dice but the first as extra dice. Others are unchanged.

        A critical multiplies only a bomb's first die and its modifier. A bomb with one attack bonus
        is also thrown only once a round. Neither holds for what an alchemical golem throws.
        """
        if self.creature.defenses.type == "construct" or not self.weapons.is_bomb(attack):
            return attack
        attack = replace(attack, once_a_round=len(attack.bonuses) == 1)
        if not attack.damage or len(attack.damage.groups) != 1:
            return attack
        [(count, sides)] = attack.damage.groups
        if count <= 1:
            return attack
        other_dice = Extra(Dice(((count - 1, sides),)), attack.damage_label)
        first_die = Dice(((1, sides),), attack.damage.modifier)
        return replace(attack, damage=first_die, extra=(other_dice, *attack.extra))

    def _with_spellstrike(self, attack: Attack) -> Attack:
        """A weapon's attack with a note such as '7d6 shocking grasp' made spellstrike dice."""
        if attack.kind == "magic" or not attack.damage or not attack.riders:
            return attack
        riders = []
        spells = []
        for rider in attack.riders:
            dice_and_words = _LEADING_DICE.fullmatch(rider)
            if dice_and_words and any(
                spell in dice_and_words[2].lower() for spell in self.weapons.touch_spells
            ):
                dice, label = dice_and_words.groups()
                if "spellstrike" not in label.lower():
                    label += " spellstrike"
                spells.append(Extra(Dice.parse(dice), label))
            else:
                riders.append(rider)
        return replace(attack, riders=tuple(riders), extra=(*attack.extra, *spells))

    def _is_nonlethal(self, attack: Attack) -> bool:
        if _NONLETHAL.search(attack.damage_label) or attack.has_quality("merciful"):
            return True
        if not attack.damage or not self.weapons.is_among("nonlethal", attack.name):
            return False
        is_made_lethal = (
            "lethal" in attack.damage_label.lower()
            or any(map(attack.has_quality, ("lethal", *self.weapons.lethal)))
            or ("whip mastery" in self.feats and attack.has_quality("whip"))
        )
        return not is_made_lethal

    def _flurry_base_attack(self) -> int | None:
        """The base attack bonus in a flurry of blows, where each monk level counts in full.

        If no class is given, all the Hit Dice are taken as monk levels.
        """
        creature = self.creature
        if not creature.class_levels or creature.bab is None:
            return creature.class_levels.get("monk") or creature.known_hit_dice or creature.bab
        monk_level = creature.class_levels.get("monk", 0)
        raised = creature.bab + monk_level - int(monk_level * self.weapons.monk_base_attack)
        highest = creature.hit_dice or sum(creature.class_levels.values())
        return max(creature.bab, min(raised, highest))

    def _sneak_attack(self, attack: Attack) -> Iterator[Extra]:
        """The dice of the creature's sneak attack, unless the attack has its own or takes none."""
        if attack.damage and not attack.has_precision and not attack.is_splash:
            for dice in filter(None, map(_SNEAK_ATTACK.search, self.creature.special_attacks)):
                yield Extra(Dice.parse(dice[1] or dice[2]), "sneak attack", conditional=True)

    def _drains(self, attack: Attack) -> Iterator[Drain]:
        """The negative levels, and a spell's ability damage or drain, among the attack's effects.

        A poison's ability damage, or a claw's, is left out, as it is never multiplied.
        """
        is_spell = attack.kind == "magic" or (attack.touch and set(attack.types) <= {"magic"})
        for rider in attack.riders:
            if is_spell and (loss := _ABILITY_LOSS.match(rider)):
                amount, ability, harm = loss.groups(default="damage")
                label = f"{ability[:3].title()} {harm.lower()}"
            elif levels := self._negative_levels(rider):
                amount, label = levels, "negative levels"
            else:
                continue
            yield Drain(rider, Dice.parse(amount), label, self.core.drain_multiplier)

    def _negative_levels(self, rider: str) -> str | None:
        """How many negative levels a hit's effect bestows, as text such as '2' or '1d4', or None.

        An energy drain bestows one, unless it or the creature's special attack says more: 'energy
        drain (2 levels, DC 16)'.
        """
        if not _ENERGY_DRAIN.match(rider):
            levels = _LEVELS.match(rider)
            return levels[1] if levels else None
        descriptions = [rider, *filter(_ENERGY_DRAIN.match, self.creature.special_attacks)]
        for description in descriptions:
            if levels := _LEVELS.search(description):
                return levels[1]
        return "1"


@lru_cache  # a feat is read for each weapon, and most creatures share the common ones
def _feat_name(feat: str) -> str:
    """A feat's bare name in lower case: 'Mythic Weapon FocusB (axe)' gives 'weapon focus'."""
    name = _AFTER_FEAT_NAME.sub("", _MYTHIC_PREFIX.sub("", feat))
    return name.lower().strip(" .")
