"""Whoever an effect falls on: its saves, and the parts of an effect that it is immune to."""

import re
from collections.abc import Iterable

from msgspec import Struct

from critprint.model.conditions import Conditions
from critprint.model.core import CoreRules
from critprint.model.creature import Defenses
from critprint.model.entry_text import save_in

_CLAUSE_END = re.compile(r"[.;:] |,? (?:and|then|but) |, (?!nonlethal)")
_SAVE_CLAUSE = re.compile(r"(?:fortitude|reflex|will) \w+(?: \(DC \d+\))?\.?", re.IGNORECASE)
_FALLBACK = re.compile(r"\b(?:if|instead)\b", re.IGNORECASE)  # "or 3 damage if it cannot bleed"
# A clause with none of these, and no condition, only describes.
_MECHANICS = re.compile(
    r"\d|\b(?:can|cannot|must|may|no|half|next|free|until|(?:action|attack|drop|los|provok|gain|mov"
    r"|push|pull|speed|damage|spell|miss|reroll|flank|disarm|destroy|die)\w*)\b",
    re.IGNORECASE,
)


class Defender(Struct, frozen=True):
    defenses: Defenses = Defenses()
    immune_to: re.Pattern[str] | None = None  # finds such words in an entry
    conditions: re.Pattern[str] | None = None

    @classmethod
    def of(cls, defenses: Defenses, core: CoreRules, conditions: Conditions) -> "Defender":
        words = core.cancelled_by(defenses.immunities)
        return cls(defenses, _any_of(words) if words else None, conditions.pattern)

    def save_bonus(self, name: str) -> int | None:
        return next((it for key, it in self.defenses.saves.items() if key == name.lower()), None)

    def always_saves(self, name: str) -> bool:
        """Immunity to Fortitude effects counts as making that save."""
        return name.lower() in self.defenses.immunities

    def ignores(self, text: str) -> list[str]:
        found = self.immune_to.findall(text) if self.immune_to else []
        return list(dict.fromkeys(word.lower() for word in found))

    def ignores_all(self, text: str) -> bool:
        """Whether each clause of an entry is cancelled, names the save, or only describes."""
        if not (self.immune_to and self.conditions and self.immune_to.search(text)):
            return False
        if _FALLBACK.search(text) or self.conditions.search(self.immune_to.sub("", text)):
            return False
        return not any(
            _MECHANICS.search(clause)
            for clause in _CLAUSE_END.split(text)
            if not self.immune_to.search(clause) and not _SAVE_CLAUSE.fullmatch(clause)
        )

    def exposure(self, text: str) -> tuple[int, ...]:
        """Higher for an entry that is likelier to land, and equal only for equal chances."""
        if not (save := save_in(text)):
            return not self.ignores_all(text), 1, 1
        bonus = self.save_bonus(save.name)
        odds = (bonus is None, (save.dc or 0) - (bonus or 0), save.dc or 0)
        return not self.ignores_all(text), not self.always_saves(save.name), 0, *odds


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, words))})s?\b", re.IGNORECASE)
