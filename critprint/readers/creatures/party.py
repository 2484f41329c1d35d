"""Characters and monsters from any of the files that a group already has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from critprint.errors import refuse, warn_of_many
from critprint.model.attack import Attack
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.weapons import Weapons
from critprint.readers.creatures.building import build_creature
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.search import pick_attack, pick_attacker, pick_named, pick_target
from critprint.readers.creatures.sources import profiles_in
from critprint.readers.source import Source


def read_profiles(paths: Iterable[Path], encoding: str | None) -> list[Profile]:
    return [each for path in paths for each in profiles_in(Source(path, encoding))]


@dataclass(frozen=True)
class Roster:
    """Everyone in some files. Only those asked for are built, and only their faults reported."""

    profiles: Sequence[Profile]
    weapons: Weapons
    core: CoreRules

    def creatures(self, who: Sequence[str] = ()) -> list[Creature]:
        return self._built(pick_named(self.profiles, who) if who else self.profiles)

    def target(self, name: str) -> Creature:
        return self._built([pick_target(self.profiles, name)])[0]

    def attack(self, query: str) -> tuple[Creature, Attack]:
        """The attack that NAME/WEAPON stands for. WEAPON may be left out if there is only one."""
        profile, weapon = pick_attacker(self.profiles, query)
        [creature] = self._built([profile])
        return creature, pick_attack(creature, weapon)

    def _built(self, profiles: Sequence[Profile]) -> list[Creature]:
        creatures = [build_creature(each, self.weapons, self.core) for each in profiles]
        rows = [row for each in profiles for row in each.rows]
        refuse([problem for row in rows for problem in row.problems])
        doubts = [f"{each.source}, {each.name}: {it}" for each in profiles for it in each.doubts]
        warn_of_many([*doubts, *(doubt for row in rows for doubt in row.doubts)])
        return creatures
