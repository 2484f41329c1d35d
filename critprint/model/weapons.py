"""The weapon table, which tells an attack's damage types, kind and usual critical from its name."""

import re
from collections.abc import Container
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from critprint import limits
from critprint.model.attack import DAMAGE_TYPES, Attack, DamageType, Kind

_MOST_WORDS = 5  # in a weapon's name
_WORD = re.compile(r"[^\W\d_]+")
_BOOK_MARK = re.compile(r"(?<=[a-z])[A-Z]{2,4}\b")  # a pasted superscript: bardicheAPG
_QUALIFIER = re.compile(r"[(\[]| of ", re.IGNORECASE)
_TYPE_NAMES = {name: each for each in DAMAGE_TYPES for name in (each, each[0])}


class WeaponGroup(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Kind
    types: tuple[DamageType, ...]
    names: tuple[str, ...]


class CriticalGroup(Struct, frozen=True, forbid_unknown_fields=True):
    names: tuple[str, ...]
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=2, le=limits.MULTIPLIER)] = 2


class Weapons(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    weapons: tuple[WeaponGroup, ...]
    criticals: tuple[CriticalGroup, ...]
    energy: tuple[str, ...] = ()

    def classify(self, attack: Attack) -> Attack:
        """`attack` with its damage types, if it had none, and with the kind its name implies."""
        group = self._groups.get(_find(attack.name, self._groups))
        types = attack.types or self._types(attack, group)
        return replace(attack, types=types, kind=_kind(attack, group))

    def usual_crit(self, name: str) -> tuple[int, int] | None:
        """The threat and multiplier of a weapon, or None if the table does not have it."""
        group = self._criticals.get(_find(name, self._criticals))
        return (group.threat, group.multiplier) if group else None

    def same_weapon(self, one: str, other: str) -> bool:
        """Whether both names are of one listed weapon: 'Rapier' and '+1 rapier (off-hand)'."""
        return _find(one, self._criticals) == _find(other, self._criticals) != ""

    def _types(self, attack: Attack, group: WeaponGroup | None) -> tuple[DamageType, ...]:
        label = _words(attack.damage_label)
        if written := tuple(_TYPE_NAMES[word] for word in label if word in _TYPE_NAMES):
            return written
        if group and group.types:
            return group.types
        return ("magic",) if set(label) & set(map(str.casefold, self.energy)) else ()

    @cached_property
    def _groups(self) -> dict[str, WeaponGroup]:
        return {_key(name): group for group in self.weapons for name in group.names}

    @cached_property
    def _criticals(self) -> dict[str, CriticalGroup]:
        """With every other weapon too, lest a sword cane be taken for a sword."""
        listed = {_key(name): group for group in self.criticals for name in group.names}
        return dict.fromkeys(self._groups, CriticalGroup(())) | listed


def _find(name: str, keys: Container[str]) -> str:
    """A 'staff of the ram' is a staff, so what stands before any qualifier is tried first."""
    name = _BOOK_MARK.sub("", name)
    head = _QUALIFIER.split(name, maxsplit=1)[0]
    uninverted = " ".join(reversed(head.split(",")))  # 'Sword, short'
    return _last_named(uninverted, keys) or _last_named(name, keys)


def _last_named(text: str, keys: Container[str]) -> str:
    words = _words(text)
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - _MOST_WORDS), end):
            phrase = "".join(words[start:end])
            for key in (phrase, phrase.removesuffix("s"), phrase.removesuffix("es")):
                if key in keys:
                    return key
    return ""


def _kind(attack: Attack, group: WeaponGroup | None) -> Kind:
    if attack.kind not in ("melee", "ranged"):
        return attack.kind
    if "thrown" in _words(attack.name):
        return "ranged"
    return group.kind if group and group.kind != "melee" else attack.kind


def _key(name: str) -> str:
    """Without spaces, as books write both 'short bow' and 'shortbow'."""
    return "".join(_words(name))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
