"""What a system must work out for one weapon's part of a handout."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from critprint.model.attack import DAMAGE_TYPES, Attack
from critprint.model.words import faces_text, listed, minus, signed
from critprint.press.theme import Tone
from critprint.products.widgets.parts import Note, formula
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
    remarks: Sequence[Note]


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


def later_attacks(attack: Attack, lowered: str = "") -> Iterator[Note]:
    """How to read the table for them. `lowered` names the tiles' rolls that share the penalty."""
    first = attack.bonuses[0]
    if later := [bonus for bonus in dict.fromkeys(attack.bonuses) if bonus != first]:
        bonuses = listed([signed(bonus) for bonus in later], "or")
        penalties = listed([minus(first - bonus) for bonus in later], "or")
        without_ac = f"; or take as much off {lowered}" if lowered else ""
        by_ac = f"at {bonuses}, read the row for an AC {penalties} higher"
        yield Note("Later attacks", f"{by_ac}{without_ac}.")


def types_text(attack: Attack) -> str:
    """Where the damage type is not known, any of them may be the one."""
    return listed(attack.types or DAMAGE_TYPES, "or")
