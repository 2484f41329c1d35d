"""A character or a monster: its attacks, and what protects it from those of others."""

import re
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from critprint.model.abilities import Ability
from critprint.model.attack import Attack, CreatureSize, Skipped

SaveName = Literal["fortitude", "reflex", "will"]
SAVE_NAMES: tuple[SaveName, ...] = get_args(SaveName)

# The two immunities that change damage. The rest only cancel part of an effect.
CRITICALS = "critical hits"
PRECISION_DAMAGE = "precision damage"


class Defenses(Struct, frozen=True):
    """What protects a creature. A figure that its source does not give is None or absent."""

    ac: int | None = None
    touch_ac: int | None = None
    flat_footed_ac: int | None = None
    natural_armor: int | None = None  # the part of its AC that the young template can take away
    cmd: int | None = None
    hp: int | None = None
    cr: str | None = None
    type: str | None = None
    saves: dict[SaveName, int] = {}
    crit_immune: bool = False
    precision_immune: bool = False
    incorporeal: bool = False
    unflankable: bool = False
    fortification: int = 0  # percent
    immunities: tuple[str, ...] = ()  # as `core.toml` names them: "bleed", "stunned"
    # Of CRITICALS and PRECISION_DAMAGE, those that an incorporeal creature has for another reason.
    despite_ghost_touch: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # those in `core.toml` that grant any of the above: "undead"
    # The rest is printed for the GM, and never resolved.
    dr: str | None = None  # "5/magic"
    sr: int | None = None
    energy_immunities: tuple[str, ...] = ()  # "fire"
    resistances: dict[str, int] = {}  # "cold": 10
    vulnerabilities: tuple[str, ...] = ()  # to energy: "cold"
    conditional_immunities: tuple[str, ...] = ()  # "fear while raging"
    # These have no rule here, and are kept as they were typed.
    other_immunities: tuple[str, ...] = ()  # "magic"
    other_resistances: tuple[str, ...] = ()  # "negative energy 10"
    other_weaknesses: tuple[str, ...] = ()  # "light sensitivity"

    @property
    def resisted(self) -> list[str]:
        """All resistances in words, such as 'cold 10'.

        One that was typed with a remark is given once, as it was typed.
        """
        typed = " ".join(self.other_resistances).lower()
        plain = [f"{energy} {points}" for energy, points in self.resistances.items()]
        return [*(text for text in plain if text not in typed), *self.other_resistances]

    def stops_criticals(self, attack: Attack) -> bool:
        return self.crit_immune and self._immunity_holds(CRITICALS, attack)

    def stops_precision(self, attack: Attack) -> bool:
        return self.precision_immune and self._immunity_holds(PRECISION_DAMAGE, attack)

    def _immunity_holds(self, immunity: str, attack: Attack) -> bool:
        """Whether an immunity holds. Ghost touch beats those that come of being incorporeal."""
        return immunity in self.despite_ghost_touch or not (self.incorporeal and attack.ghost_touch)


class Creature(Struct, frozen=True):
    name: str
    player: str = ""
    size: CreatureSize = "Medium"
    attacks: tuple[Attack, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    defenses: Defenses = Defenses()
    count: int = 1  # how many of it are in the fight
    level: int | None = None  # a hero's level or a monster's CR, and at least 1
    bab: int | None = None
    source: str | None = None  # the book that it is from
    feats: tuple[str, ...] = ()  # as written: "Improved Critical (bite)"
    mythic_feats: tuple[str, ...] = ()  # by their ordinary names, in lower case
    special_attacks: tuple[str, ...] = ()  # as written: "sneak attack +2d6"
    abilities: dict[Ability, int] = {}  # the scores that it has, and that its source gives
    hit_dice: int | None = None
    class_levels: dict[str, int] = {}  # by the name of the class, in lower case
    # By class, in lower case. They are read only for a class whose charge they may change.
    archetypes: dict[str, tuple[str, ...]] = {}
    templates: tuple[str, ...] = ()  # those that its figures count, in lower case
    # Each way to make a full attack, as the places in `attacks` of those that are made together.
    full_attacks: tuple[tuple[int, ...], ...] = ()

    @property
    def can_pounce(self) -> bool:
        return any(re.match(r"pounce\b", text, re.IGNORECASE) for text in self.special_attacks)

    @property
    def known_hit_dice(self) -> int | None:
        """The Hit Dice as given or else, for a creature with no CR, the level.

        It is None for a monster that gives none, as its level is only its CR.
        """
        return self.hit_dice or (None if self.defenses.cr else self.level)

    @property
    def vigor_ability(self) -> Ability:
        """The ability behind hit points and Fortitude. An undead creature uses its Charisma."""
        return "cha" if self.defenses.type == "undead" else "con"

    def class_with_archetypes(self, class_name: str) -> str:
        """One of its classes as a user would type it: 'Cavalier (emissary)' for 'cavalier'."""
        archetypes = ", ".join(self.archetypes.get(class_name, ()))
        return f"{class_name.title()} ({archetypes})" if archetypes else class_name.title()

    def has_ability(self, ability: Ability) -> bool:
        """Whether the creature has this score at all, even if its source does not give it."""
        if ability in self.abilities:
            return True
        if ability == "con":
            return self.defenses.type not in ("undead", "construct")
        return not (ability == "str" and self.defenses.incorporeal)

    def full_attack_with(self, attack_index: int) -> tuple[int, ...]:
        """The indexes in `attacks` of the first full attack that has this one in it.

        An attack that is in no full attack stands alone.
        """
        return next(
            (places for places in self.full_attacks if attack_index in places), (attack_index,)
        )

    def with_attack(self, attack_index: int, attack: Attack) -> "Creature":
        """The creature with `attack` in place of the one at this index."""
        return replace(
            self, attacks=(*self.attacks[:attack_index], attack, *self.attacks[attack_index + 1 :])
        )
