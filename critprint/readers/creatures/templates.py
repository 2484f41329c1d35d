"""A creature under its profile's templates, and with a short block's own figures."""

from contextlib import suppress
from dataclasses import replace

from critprint.errors import CritprintError, Problem
from critprint.model.changes import MissingFigureError
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.templates import with_cr, with_hp
from critprint.readers.creatures.creature_fields import read_creature
from critprint.readers.creatures.profile import Profile

# Where a completed short block keeps the figures that it gave itself.
OWN_CR, OWN_HP = "own cr", "own hp"
_ROLLED_SPREAD = 1 / 3  # how far from the average rolled hit points are likely to fall


def with_templates(creature: Creature, profile: Profile, core: CoreRules) -> Creature:
    """The creature with its profile's templates applied, such as advanced.

    If the profile was a short block, which gave only a name, a CR and hit points, those two are
    then put in.
    """
    if profile.templates:
        try:
            creature = core.templates.apply(creature, profile.templates, core.stances)
        except MissingFigureError as error:
            raise CritprintError(Problem(profile.name, error.what, error.hint)) from None
    return _with_stated_cr_and_hp(creature, profile, core) if OWN_HP in profile.fields else creature


def creature_without_attacks(profile: Profile, core: CoreRules) -> Creature:
    """A profile's creature with its templates but no attacks, for a list of CRs and sizes."""
    profile = replace(profile, doubts=[])
    return with_templates(read_creature(profile, core), profile, core)


def _with_stated_cr_and_hp(creature: Creature, profile: Profile, core: CoreRules) -> Creature:
    """The creature with the CR and hit points that an adventure's short block stated for it.

    The profile gets a warning if the CR is not the creature's usual one, or the hit points are far
    from its average.
    """
    stated = Profile("", fields={"cr": profile[OWN_CR], "hp": profile[OWN_HP]})
    stated_defenses = read_creature(stated, core).defenses
    usual = creature.defenses
    profile.doubts += stated.doubts
    cr = stated_defenses.cr or usual.cr
    hp = stated_defenses.hp or usual.hp
    could_be_rolled = not (hp and usual.hp) or abs(hp - usual.hp) <= usual.hp * _ROLLED_SPREAD
    if cr != usual.cr or not could_be_rolled:
        doubt = (
            f"it has CR {cr} and {hp} hp, but the {profile['base']} has CR {usual.cr} and "
            f"{usual.hp} hp. Its other figures are the {profile['base']}'s."
        )
        if template := _template_giving(cr, hp, creature, core):
            doubt += f" If it has the {template} template, put that before the creature's name."
        profile.doubts.append(doubt)
    creature = with_cr(creature, cr) if cr else creature
    return with_hp(creature, hp)


def _template_giving(
    cr: str | None, hp: int | None, creature: Creature, core: CoreRules
) -> str | None:
    """The first template, if any, that would give the creature just this CR and hit points.

    A template that is only for certain creatures is never offered.
    """
    for name, rule in core.templates.templates.items():
        with suppress(MissingFigureError):
            defenses = core.templates.apply(creature, [name], core.stances).defenses
            if (defenses.cr, defenses.hp) == (cr, hp) and not rule.only_for:
                return name
    return None
