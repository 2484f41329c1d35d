"""Which parts of an attack's damage are nonlethal."""

import re

from critprint.model.attack import Attack, Extra

_NONLETHAL = re.compile(r"non[- ]?lethal|subdual", re.IGNORECASE)


def is_nonlethal(attack: Attack) -> bool:
    """Whether the weapon's own dice are nonlethal, and so its multiples and any bonus damage."""
    return attack.nonlethal or bool(_NONLETHAL.search(attack.damage_label))


def is_nonlethal_extra(attack: Attack, extra: Extra) -> bool:
    """Whether some of an attack's extra dice are nonlethal.

    They are if their label says so. With a nonlethal weapon, so are precision dice and more of the
    weapon's own, as from Vital Strike. Energy is lethal unless the weapon is merciful, and a
    spellstrike is lethal even then.
    """
    if _NONLETHAL.search(extra.label):
        return True
    if not is_nonlethal(attack) or extra.spellstrike:
        return False
    stance_names = [stance.name for stance in attack.active]
    first_arrows_label = extra.label.removesuffix(f" ({extra.stance})")
    is_like_the_weapon = extra.precision or first_arrows_label in ("", extra.stance, *stance_names)
    return is_like_the_weapon or attack.has_quality("merciful")
