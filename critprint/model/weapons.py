"""The weapon table, which tells what an attack is from its name."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from critprint import limits
from critprint.model.attack import (
    DAMAGE_TYPES,
    ORDINARY_MULTIPLIER,
    ORDINARY_THREAT,
    Attack,
    DamageType,
    Family,
    Hands,
    Kind,
)
from critprint.model.fields import Bonus, Count, Rule, Words

_MOST_WORDS = 5  # in a weapon's name
_WORD = re.compile(r"[^\W\d_]+")  # a run of letters, accented ones too
_BOOK_MARK = re.compile(r"(?<=[a-z])[A-Z]{2,4}\b")  # a pasted superscript: bardicheAPG
_QUALIFIER = re.compile(r"[(\[]| of ", re.IGNORECASE)  # 'kukri (off hand)', 'staff of the ram'
_FLURRY = re.compile("flurry of blows|brawler['’]s flurry", re.IGNORECASE)
_TYPE_NAMES = {  # each damage type by its name and by its initial
    name: damage_type for damage_type in DAMAGE_TYPES for name in (damage_type, damage_type[0])
}
_FILLERS = {"damage", "point", "points", "of", "or"}  # in a label such as 'points of fire damage'

# A "main" weapon or a primary attack is not off hand, but may be in one hand or in two.
Grip = Hands | Literal["main"]
GRIPS: dict[Grip, tuple[str, ...]] = {
    "off": ("off hand", "offhand", "secondary"),
    "two": ("two handed", "two hands", "both hands", "2h", "2 handed", "2 hands", "twohanded"),
    "one": ("one handed", "one hand", "1h", "1 handed", "1 hand", "main hand", "mainhand"),
    "main": ("primary", "primary hand"),
}

WeaponList = Literal[
    "two_handed",
    "bows",
    "firearms",
    "touch",
    "rays",
    "light",
    "finesse",
    "double",
    "nonlethal",
    "no_strength",
]


class WeaponGroup(Rule, frozen=True):
    kind: Kind
    types: tuple[DamageType, ...]
    names: tuple[str, ...]


class CriticalGroup(Rule, frozen=True):
    names: tuple[str, ...]
    threat: Annotated[int, Meta(ge=2, le=20)] = ORDINARY_THREAT
    multiplier: Annotated[int, Meta(ge=2, le=limits.MULTIPLIER)] = ORDINARY_MULTIPLIER


class QualityDice(Rule, frozen=True):
    d6: Count
    label: Words


class Weapons(Rule, frozen=True, dict=True):
    """The weapon table. `weapons.toml` explains each field."""

    weapons: tuple[WeaponGroup, ...]
    criticals: tuple[CriticalGroup, ...]
    energy: tuple[str, ...]
    two_handed: tuple[str, ...]
    bows: tuple[str, ...]
    firearms: tuple[str, ...]
    touch: tuple[str, ...]
    rays: tuple[str, ...]
    light: tuple[str, ...]
    finesse: tuple[str, ...]
    double: tuple[str, ...]
    nonlethal: tuple[str, ...]
    lethal: tuple[str, ...]
    no_strength: tuple[str, ...]
    touch_spells: tuple[Words, ...]
    iterative_step: Count
    monk_base_attack: Annotated[float, Meta(ge=0, le=1)]
    strength_shares: tuple[Annotated[float, Meta(ge=0, le=10)], ...]
    damage_feats: dict[Words, Bonus]
    quality_dice: dict[Words, QualityDice]

    def classify(self, attack: Attack) -> Attack:
        """The attack with all that its name implies. Damage types that it has are kept."""
        group = self._group_of(attack.name)
        lists = self._lists_of(attack.name)
        kind = _kind(attack, group)
        if kind == "natural" and self._is_named_weapon(attack):
            kind = attack.kind
        grip = named_grip(attack.name)
        usual_hands: Hands = "two" if "two_handed" in lists else "one"
        return replace(
            attack,
            types=attack.types or self._types(attack, group),
            kind=kind,
            touch=attack.touch or "touch" in lists or "rays" in lists,
            at_range="ranged" in (kind, attack.kind) or "rays" in lists,
            hands=usual_hands if grip in (None, "main") else grip,
            family=_family(lists),
            light="light" in lists and kind == "melee",
        )

    def knows(self, name: str) -> bool:
        return bool(_find_key(name, self._groups))

    def is_among(self, weapon_list: WeaponList, name: str) -> bool:
        return weapon_list in self._lists_of(name)

    def is_bomb(self, attack: Attack) -> bool:
        return attack.at_range and _find_key(attack.name, self._groups) == "bomb"

    def is_iterative(self, bonuses: Sequence[int]) -> bool:
        """Whether these are several bonuses that fall as one weapon's do: +11/+6/+1."""
        steps = {earlier - later for earlier, later in pairwise(bonuses)}
        return steps == {self.iterative_step}

    def is_hurled(self, attack: Attack) -> bool:
        """Whether an attack's name is that of a ranged weapon, but of no bow or gun."""
        is_ranged = _kind(attack, self._group_of(attack.name)) == "ranged"
        return is_ranged and not _family(self._lists_of(attack.name))

    def usual_crit(self, name: str) -> tuple[int, int] | None:
        """The threat and multiplier of a weapon, or None if the table does not have it."""
        group = self._criticals.get(_find_key(name, self._criticals))
        return (group.threat, group.multiplier) if group else None

    @cached_property
    def widest_threat(self) -> int:
        """Where the widest threat range of any listed weapon starts."""
        return min((group.threat for group in self.criticals), default=ORDINARY_THREAT)

    def same_weapon(self, name: str, other_name: str) -> bool:
        """Whether both names are of one listed weapon: 'Rapier' and '+1 rapier (off-hand)'."""
        listed_name = self._listed_name(name)
        return listed_name != "" and listed_name == self._listed_name(other_name)

    def _group_of(self, name: str) -> WeaponGroup | None:
        return self._groups.get(_find_key(name, self._groups))

    def _lists_of(self, name: str) -> tuple[str, ...]:
        return self._lists.get(_find_key(name, self._lists), ())

    def _listed_name(self, name: str) -> str:
        """The key that all the names of one weapon share, or an empty string if it is unknown."""
        key = _find_key(name, self._criticals).removeprefix("composite")
        return "unarmed" if key in ("unarmedstrike", "flurryofblows") else key

    def _is_named_weapon(self, attack: Attack) -> bool:
        """Whether an attack is a weapon with a proper name.

        'Thorn of Winter +17/+12' is no thorn, since no natural attack is iterative.
        """
        key = weapon_key(attack.name)
        is_plain_name = key in self._groups or key.removesuffix("s") in self._groups
        is_capitalized = attack.name.lstrip("+0123456789 ")[:1].isupper()
        return is_capitalized and not is_plain_name and self.is_iterative(attack.bonuses)

    def _types(self, attack: Attack, group: WeaponGroup | None) -> tuple[DamageType, ...]:
        """The damage types that an attack's label gives, or else those of its weapon."""
        label = _words(attack.damage_label)
        written = tuple(_TYPE_NAMES[word] for word in label if word in _TYPE_NAMES)
        if written:
            return written
        energy = set(label) & set(map(str.casefold, self.energy))
        is_all_energy = energy and energy >= set(label) - _FILLERS  # and not 'cold iron'
        if group and group.types and not is_all_energy:
            return group.types
        return ("magic",) if energy else ()

    @cached_property
    def _groups(self) -> dict[str, WeaponGroup]:
        return {weapon_key(name): group for group in self.weapons for name in group.names}

    @cached_property
    def _criticals(self) -> dict[str, CriticalGroup]:
        """The critical of each weapon.

        Those with the usual 20/×2 are here too, so that a sword cane is not taken for a sword.
        """
        listed = {weapon_key(name): group for group in self.criticals for name in group.names}
        return dict.fromkeys(self._groups, CriticalGroup(())) | listed

    @cached_property
    def _lists(self) -> dict[str, tuple[str, ...]]:
        """The lists that each weapon is in."""
        lists: dict[str, tuple[str, ...]] = dict.fromkeys(self._groups, ())
        for field in get_args(WeaponList):
            for key in map(weapon_key, getattr(self, field)):
                lists[key] = (*lists.get(key, ()), field)
        return lists


def _find_key(name: str, keys: Container[str]) -> str:
    """The likeliest of a table's keys for a weapon's name, or an empty string if none fits."""
    for key in _possible_keys(name):
        if key in keys:
            return key
    return ""


@lru_cache  # a name is looked up in several tables
def _possible_keys(name: str) -> tuple[str, ...]:
    """The keys that a name may stand for, the likeliest first.

    A 'staff of the ram' is a staff, so what stands before any qualifier is tried first.
    """
    name = _BOOK_MARK.sub("", name)
    if _FLURRY.search(name):  # 'kama flurry of blows' is a kama
        return (*_possible_keys(_FLURRY.sub("", name)), "flurryofblows")
    head = _QUALIFIER.split(name, maxsplit=1)[0]
    uninverted = " ".join(reversed(head.split(",")))  # 'Sword, short'
    return (*_phrases_from_last(uninverted), *_phrases_from_last(name))


def _phrases_from_last(text: str) -> Iterator[str]:
    """Each run of a text's words as a key, with its singulars. The last words come first."""
    words = _words(text)
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - _MOST_WORDS), end):
            phrase = "".join(words[start:end])
            yield from (phrase, phrase.removesuffix("s"), phrase.removesuffix("es"))


def _kind(attack: Attack, group: WeaponGroup | None) -> Kind:
    """An attack's kind. Its weapon's name decides only if it was given as melee or ranged."""
    if attack.kind not in ("melee", "ranged"):
        return attack.kind
    if "thrown" in _words(attack.name):
        return "ranged"
    return group.kind if group and group.kind != "melee" else attack.kind


def _family(lists: Container[str]) -> Family | None:
    if "firearms" in lists:
        return "firearm"
    return "bow" if "bows" in lists else None


@lru_cache  # most creatures bite, claw or slam
def named_grip(name: str) -> Grip | None:
    """The hand that an attack's name gives it: 'kukri (off hand)'."""
    attack = Attack(name, bonuses=())
    for grip, wordings in GRIPS.items():
        if any(map(attack.has_quality, wordings)):
            return grip
    return None


def weapon_key(name: str) -> str:
    """A weapon's name without spaces, as books write both 'short bow' and 'shortbow'."""
    return "".join(_words(name))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
