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
        """The attack with what the weapon table tells from its name.

        That is its kind (melee, ranged, natural or magic), its hands, and whether it is a touch
        attack, light, a bow or a firearm. It also gets damage types, unless it has some.
        """
        group = self._group_of(attack.name)
        lists = self._lists_of(attack.name)
        kind = _attack_kind(attack, group)
        if kind == "natural" and self._has_proper_name(attack):
            kind = attack.kind
        grip = named_grip(attack.name)
        usual_hands: Hands = "two" if "two_handed" in lists else "one"
        return replace(
            attack,
            types=attack.types or self._damage_types(attack, group),
            kind=kind,
            touch=attack.touch or "touch" in lists or "rays" in lists,
            at_range="ranged" in (kind, attack.kind) or "rays" in lists,
            hands=usual_hands if grip in (None, "main") else grip,
            family=_family(lists),
            light="light" in lists and kind == "melee",
        )

    def knows(self, name: str) -> bool:
        """Whether a listed weapon stands anywhere in this name, as in '+1 keen longsword'."""
        return bool(_find_key(name, self._groups_by_key))

    def is_among(self, weapon_list: WeaponList, name: str) -> bool:
        """Whether the weapon in an attack's name is on a list of the table, such as 'light'."""
        return weapon_list in self._lists_of(name)

    def is_bomb(self, attack: Attack) -> bool:
        return attack.at_range and _find_key(attack.name, self._groups_by_key) == "bomb"

    def is_iterative(self, bonuses: Sequence[int]) -> bool:
        """Whether these are several bonuses that fall as one weapon's do: +11/+6/+1."""
        steps = {earlier - later for earlier, later in pairwise(bonuses)}
        return steps == {self.iterative_step}

    def is_hurled(self, attack: Attack) -> bool:
        """Whether an attack is ranged, as given or by its weapon, but with no bow or firearm."""
        is_ranged = _attack_kind(attack, self._group_of(attack.name)) == "ranged"
        return is_ranged and not _family(self._lists_of(attack.name))

    def usual_crit(self, name: str) -> tuple[int, int] | None:
        """The threat and multiplier of a weapon, or None if the table does not have it."""
        group = self._criticals_by_key.get(_find_key(name, self._criticals_by_key))
        return (group.threat, group.multiplier) if group else None

    @cached_property
    def widest_threat(self) -> int:
        """Where the widest threat range of any listed weapon starts."""
        return min((group.threat for group in self.criticals), default=ORDINARY_THREAT)

    def same_weapon(self, name: str, other_name: str) -> bool:
        """Whether both names are of one listed weapon: 'Rapier' and '+1 rapier (off-hand)'."""
        key = self._shared_key(name)
        return key != "" and key == self._shared_key(other_name)

    def _group_of(self, name: str) -> WeaponGroup | None:
        """The table's entry for the weapon in a name, with its kind and damage types, if any."""
        return self._groups_by_key.get(_find_key(name, self._groups_by_key))

    def _lists_of(self, name: str) -> tuple[str, ...]:
        """The table's lists, such as 'light' and 'finesse', that hold the weapon in a name."""
        return self._lists_by_key.get(_find_key(name, self._lists_by_key), ())

    def _shared_key(self, name: str) -> str:
        """The key that all the names of one weapon share, or an empty string if it is unknown."""
        key = _find_key(name, self._criticals_by_key).removeprefix("composite")
        return "unarmed" if key in ("unarmedstrike", "flurryofblows") else key

    def _has_proper_name(self, attack: Attack) -> bool:
        """Whether an attack that reads like a natural one is really a weapon with a proper name.

        'Thorn of Winter +17/+12' is no thorn, since no natural attack is iterative.
        """
        key = weapon_key(attack.name)
        is_plain_name = key in self._groups_by_key or key.removesuffix("s") in self._groups_by_key
        is_capitalized = attack.name.lstrip("+0123456789 ")[:1].isupper()
        return is_capitalized and not is_plain_name and self.is_iterative(attack.bonuses)

    def _damage_types(self, attack: Attack, group: WeaponGroup | None) -> tuple[DamageType, ...]:
        """The damage types in the words after an attack's dice, or else those of its weapon.

        Energy alone, as in '2d6 fire', is the type 'magic'. `group` is the weapon's entry in the
        table.
        """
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
    def _groups_by_key(self) -> dict[str, WeaponGroup]:
        """Each weapon's entry, with its kind and damage types, by its `weapon_key`."""
        return {weapon_key(name): group for group in self.weapons for name in group.names}

    @cached_property
    def _criticals_by_key(self) -> dict[str, CriticalGroup]:
        """The critical of each weapon.

        Those with the usual 20/×2 are here too, so that a sword cane is not taken for a sword.
        """
        listed = {weapon_key(name): group for group in self.criticals for name in group.names}
        return dict.fromkeys(self._groups_by_key, CriticalGroup(())) | listed

    @cached_property
    def _lists_by_key(self) -> dict[str, tuple[str, ...]]:
        """The lists that each weapon is on, such as 'light', by its `weapon_key`."""
        lists: dict[str, tuple[str, ...]] = dict.fromkeys(self._groups_by_key, ())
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
    """Each run of a text's words, joined without spaces, and then without a plural ending.

    Runs that end later come first, and of those the longest: 'short swords' gives 'shortswords',
    'shortsword', and later 'swords' and 'short'.
    """
    words = _words(text)
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - _MOST_WORDS), end):
            phrase = "".join(words[start:end])
            yield from (phrase, phrase.removesuffix("s"), phrase.removesuffix("es"))


def _attack_kind(attack: Attack, group: WeaponGroup | None) -> Kind:
    """Whether an attack is melee, ranged, natural or magic.

    One that was given as natural or magic stays so. Otherwise the word 'thrown' makes it ranged, or
    else `group`, its entry in the weapon table, decides unless that says melee.
    """
    if attack.kind not in ("melee", "ranged"):
        return attack.kind
    if "thrown" in _words(attack.name):
        return "ranged"
    return group.kind if group and group.kind != "melee" else attack.kind


def _family(lists: Container[str]) -> Family | None:
    """Whether a weapon that is on these lists of the weapon table is a firearm or a bow."""
    if "firearms" in lists:
        return "firearm"
    return "bow" if "bows" in lists else None


@lru_cache  # most creatures bite, claw or slam
def named_grip(name: str) -> Grip | None:
    """The hand that an attack's name gives it, if any: 'off' for 'kukri (off hand)'."""
    attack = Attack(name, bonuses=())
    for grip, wordings in GRIPS.items():
        if any(map(attack.has_quality, wordings)):
            return grip
    return None


def weapon_key(name: str) -> str:
    """Only the letters of a name, in lower case, as books write 'short bow' and 'Shortbow'."""
    return "".join(_words(name))


def _words(text: str) -> list[str]:
    """The runs of letters in a text, in lower case."""
    return _WORD.findall(text.casefold())
