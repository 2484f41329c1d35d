"""The weapon table, which tells an attack's damage types and kind from its name."""

import re
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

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


class Weapons(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    weapons: tuple[WeaponGroup, ...]
    energy: tuple[str, ...] = ()

    def classify(self, attack: Attack) -> Attack:
        """`attack` with its damage types, if it had none, and with the kind its name implies."""
        group = self._find(attack.name)
        types = attack.types or self._types(attack, group)
        return replace(attack, types=types, kind=_kind(attack, group))

    def _types(self, attack: Attack, group: WeaponGroup | None) -> tuple[DamageType, ...]:
        label = _words(attack.damage_label)
        if written := tuple(_TYPE_NAMES[word] for word in label if word in _TYPE_NAMES):
            return written
        if group and group.types:
            return group.types
        return ("magic",) if set(label) & set(map(str.casefold, self.energy)) else ()

    def _find(self, name: str) -> WeaponGroup | None:
        """A 'staff of the ram' is a staff, so what stands before any qualifier is tried first."""
        name = _BOOK_MARK.sub("", name)
        head = _QUALIFIER.split(name, maxsplit=1)[0]
        uninverted = " ".join(reversed(head.split(",")))  # 'Sword, short'
        return self._last_named(uninverted) or self._last_named(name)

    def _last_named(self, text: str) -> WeaponGroup | None:
        words = _words(text)
        for end in range(len(words), 0, -1):
            for start in range(max(0, end - _MOST_WORDS), end):
                phrase = "".join(words[start:end])
                for key in (phrase, phrase.removesuffix("s"), phrase.removesuffix("es")):
                    if key in self._by_name:
                        return self._by_name[key]
        return None

    @cached_property
    def _by_name(self) -> dict[str, WeaponGroup]:
        """Keyed without spaces, as books write both 'short bow' and 'shortbow'."""
        return {"".join(_words(name)): group for group in self.weapons for name in group.names}


def _kind(attack: Attack, group: WeaponGroup | None) -> Kind:
    if attack.kind not in ("melee", "ranged"):
        return attack.kind
    if "thrown" in _words(attack.name):
        return "ranged"
    return group.kind if group and group.kind != "melee" else attack.kind


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
