"""What a system must work out for one weapon's part of a handout."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from critprint.model.attack import DAMAGE_TYPES, Attack
from critprint.model.words import faces_text, listed, minus
from critprint.press.theme import Tone
from critprint.products.parts import Note, formula
from critprint.rules.core import Situation
from critprint.rules.damage import LEAST, Damage
from critprint.rules.odds import Odds


class Tile(NamedTuple):
    """One outcome, as a player needs it before knowing the AC."""

    name: str
    figure: str
    then: str
    tone: Tone


class Column(NamedTuple):
    head: str
    cell: Callable[[Situation, Odds], str]


class Briefing(NamedTuple):
    tiles: Sequence[Tile]
    fumbles: Sequence[str]  # the lines of the last tile
    columns: Sequence[Column]
    remarks: Sequence[Note] = ()


def from_face(faces: Sequence[int]) -> str:
    """'9+' for the faces from 9 to 20."""
    return f"{faces[0]}+" if len(faces) > 1 else faces_text(faces)


HITS_ON = Column("Hits on", lambda situation, _: from_face(situation.faces("hit", "threat")))
THREAT_ON = Column("Threat on", lambda situation, _: faces_text(situation.faces("threat")))


def damage_figure(damage: Damage | None, attack: Attack) -> str:
    """Worked out for the weapon, with the maximum set apart from what is still to roll."""
    if damage is None or attack.damage is None:
        return "—"
    fixed = Damage(maximums=damage.maximums).of(attack.damage)
    rolled = Damage(rolls=damage.rolls, bonus=damage.bonus).of(attack.damage)
    if damage.maximums and rolled.groups:
        return formula(minus(f"{fixed} + {rolled}"))
    total = damage.of(attack.damage)
    return f"{LEAST} nonlethal" if total.maximum < LEAST and not attack.extra else minus(total)


def types_text(attack: Attack) -> str:
    """Where the damage type is not known, any of them may be the one."""
    return listed(attack.types or DAMAGE_TYPES, "or")
