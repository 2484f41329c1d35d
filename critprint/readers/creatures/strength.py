"""How an attack uses its wielder's Strength and Dexterity, as its kind and its damage show."""

from critprint.model.abilities import AbilityUse, Aim, modifier
from critprint.model.attack import SIZES, Attack
from critprint.readers.notation.wielder import Wielder
from critprint.readers.patterns import pattern

# A bow's rating: '+3 Str' or 'Strength rating +3'.
_RATING = pattern(r"\+([0-9]{1,2}) ?str|\bstr[a-z]*(?: rating)? ?\+([0-9]{1,2})\b")
_FINESSE_FEATS = {"weapon finesse", "piranha strike"}  # the second requires the first


def ability_use(attack: Attack, wielder: Wielder, other_bonuses: int = 0) -> AbilityUse:
    """Which ability an attack's roll adds, and how much Strength or Dexterity its damage has.

    `other_bonuses` is damage that the wielder is known to add for some unlisted reason.
    """
    scores = wielder.creature.abilities
    return AbilityUse(
        strength=scores.get("str"),
        dexterity=scores.get("dex"),
        aim=_attack_roll_ability(attack, wielder),
        strength_share=_strength_share(attack, wielder, other_bonuses),
        strength_rating=_bow_strength_rating(attack, wielder),
        dexterity_share=_dexterity_share(attack, wielder),
    )


def damage_bonus(attack: Attack) -> int:
    """The 3 of 1d8+3, or 0 for an attack that has no damage."""
    return attack.damage.modifier if attack.damage else 0


def _strength_in_damage(attack: Attack, wielder: Wielder) -> int:
    """What is left of the damage bonus without the weapon's enhancement and the feats."""
    by_feats = sum(
        bonus
        for feat, bonus in wielder.weapons.damage_feats.items()
        if wielder.has_feat_for(feat, attack)
    )
    return damage_bonus(attack) - attack.enhancement - by_feats


def unexplained_damage(attack: Attack, wielder: Wielder) -> int:
    """The part of the damage bonus that Strength, enhancement and feats do not account for."""
    use = attack.ability_use
    by_strength = 0 if use.strength is None else use.strength_damage(use.strength)
    return _strength_in_damage(attack, wielder) - by_strength


def shows_share(attack: Attack, wielder: Wielder, share: float, other_bonuses: int = 0) -> bool:
    """Whether the damage bonus is just what a multiple of Strength, such as 1.5, would give.

    Enhancement, feats and `other_bonuses` are allowed for. It is False if Strength is unknown.
    """
    strength = wielder.creature.abilities.get("str")
    if strength is None or not attack.damage:
        return False
    expected = AbilityUse(strength_share=share).strength_damage(strength) + other_bonuses
    return _strength_in_damage(attack, wielder) == expected


def _attack_roll_ability(attack: Attack, wielder: Wielder) -> Aim:
    """The ability that the attack roll adds: 'str', 'dex', or 'finesse' for the better of them."""
    if attack.at_range or not wielder.creature.has_ability("str"):
        return "dex"
    if _has_feat_for_dexterity_damage(attack, wielder) or _has_swashbucklers_finesse(
        attack, wielder
    ):
        return "finesse"
    is_nimble = (
        attack.kind in ("natural", "magic")
        or wielder.weapons.is_among("light", attack.name)
        or wielder.weapons.is_among("finesse", attack.name)
        or not wielder.weapons.knows(attack.name)
    )
    has_finesse = bool(_FINESSE_FEATS & wielder.feats) or _bonus_shows_finesse(attack, wielder)
    return "finesse" if is_nimble and has_finesse else "str"


def _bonus_shows_finesse(attack: Attack, wielder: Wielder) -> bool:
    """Whether a hero's attack bonus is too high for Strength, so that it must come of Dexterity.

    It is False for a creature with a CR, and where a score or the base attack is unknown.
    """
    hero = wielder.creature
    strength, dexterity = hero.abilities.get("str"), hero.abilities.get("dex")
    if hero.defenses.cr or attack.bab is None or strength is None or dexterity is None:
        return False
    by_size = wielder.core.stances.sizes.modifiers[SIZES.index(hero.size)]
    by_weapon = wielder.core.stances.masterwork if attack.is_only_masterwork else attack.enhancement
    by_ability = attack.bonuses[0] - attack.bab - by_size - by_weapon
    # One point more than Strength gives may be Weapon Focus.
    return min(by_ability, modifier(dexterity)) > modifier(strength) + 1


def _has_swashbucklers_finesse(attack: Attack, wielder: Wielder) -> bool:
    """Whether a swashbuckler holds a light or one-handed piercing weapon."""
    is_suited = attack.kind == "melee" and "piercing" in attack.types and attack.hands != "two"
    return is_suited and "swashbuckler" in wielder.creature.class_levels


def _has_feat_for_dexterity_damage(attack: Attack, wielder: Wielder) -> bool:
    """Whether a feat puts Dexterity in the place of Strength in this weapon's damage."""
    return attack.kind == "melee" and (
        ("dervish dance" in wielder.feats and attack.has_quality("scimitar"))
        or ("fencing grace" in wielder.feats and attack.has_quality("rapier"))
        or wielder.has_feat_for("Slashing Grace", attack)
    )


def _has_finesse_training(attack: Attack, wielder: Wielder) -> bool:
    """Whether the damage shows the Dexterity that an unchained rogue adds to a finesse weapon."""
    rogue = wielder.creature
    strength, dexterity = rogue.abilities.get("str"), rogue.abilities.get("dex")
    if "rogue" not in rogue.class_levels or strength is None or dexterity is None:
        return False
    if _attack_roll_ability(attack, wielder) != "finesse":
        return False
    share = wielder.core.stances.share(attack.hands)
    use = AbilityUse(strength_share=share)
    shown = _strength_in_damage(attack, wielder)
    by_dexterity = use.strength_damage(dexterity)
    return shown == by_dexterity and by_dexterity > use.strength_damage(strength)


def _has_gun_training(attack: Attack, wielder: Wielder) -> bool:
    """Whether a firearm's damage shows the Dexterity that a gunslinger adds."""
    gunslinger = wielder.creature
    if attack.family != "firearm" or "gunslinger" not in gunslinger.class_levels:
        return False
    dexterity = gunslinger.abilities.get("dex")
    if dexterity is None or modifier(dexterity) <= 0:
        return False
    return _strength_in_damage(attack, wielder) >= modifier(dexterity)


def _dexterity_share(attack: Attack, wielder: Wielder) -> float:
    """The multiple of the Dexterity bonus that a feat, a class or the weapon adds to the damage."""
    share = wielder.core.stances.share(attack.hands)
    if attack.damage is None:
        return 0
    if _has_finesse_training(attack, wielder):
        return share
    if attack.has_quality("agile"):
        return min(1, share)
    return (
        1
        if _has_feat_for_dexterity_damage(attack, wielder) or _has_gun_training(attack, wielder)
        else 0
    )


def _strength_share(attack: Attack, wielder: Wielder, other_bonuses: int) -> float:
    """The multiple of the Strength bonus that is in an attack's damage, such as 0.5, 1 or 1.5.

    It is the usual one for the attack's hands, unless the damage bonus shows another.
    `other_bonuses` is damage that the wielder adds for some unlisted reason.
    """
    if _adds_no_strength(attack, wielder):
        return 0
    stances = wielder.core.stances
    if attack.family == "bow" or attack.has_quality("flurry"):
        return stances.share("one")
    if attack.touch:
        usual = 0.0
    elif attack.at_range and attack.hands == "two":
        usual = stances.share("one")  # a spear is thrown with one hand
    else:
        usual = stances.share(attack.hands)
    is_strength_known = "str" in wielder.creature.abilities
    if not is_strength_known or shows_share(attack, wielder, usual, other_bonuses):
        return usual
    is_body_or_rock = attack.kind == "natural" or attack.has_quality("rock")
    if is_body_or_rock or not wielder.weapons.knows(attack.name):
        shares = [usual, *wielder.weapons.strength_shares]
    else:
        # Any other difference in a weapon's damage has another cause, such as weapon training.
        shares = [usual, stances.share("one")]
    return next((share for share in shares if shows_share(attack, wielder, share)), usual)


def _adds_no_strength(attack: Attack, wielder: Wielder) -> bool:
    """Whether Strength adds nothing to an attack's damage."""
    return (
        attack.kind == "magic"
        or attack.is_splash
        or attack.family == "firearm"
        or attack.has_quality("agile")
        or _has_feat_for_dexterity_damage(attack, wielder)
        or _has_finesse_training(attack, wielder)
        or (attack.at_range and wielder.weapons.is_among("no_strength", attack.name))
        or not wielder.creature.has_ability("str")
    )


def _bow_strength_rating(attack: Attack, wielder: Wielder) -> int | None:
    """The most Strength bonus that a bow adds: that in its name, or else that in its damage.

    It is None for an adaptive bow and for any other weapon, which have no such limit.
    """
    if attack.family != "bow" or attack.has_quality("adaptive"):
        return None
    if named := _RATING.search(attack.name):
        return int(named[1] or named[2])
    shown = max(0, _strength_in_damage(attack, wielder))
    strength = wielder.creature.abilities.get("str")
    if strength is None:
        return shown if attack.has_quality("composite") else 0
    return min(shown, max(0, modifier(strength)))
