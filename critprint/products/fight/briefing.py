"""What a system tells the handouts and the encounter sheet about itself."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from critprint.model.attack import Attack
from critprint.model.words import faces_text
from critprint.press.theme import Tone
from critprint.products.widgets import Note, sentences
from critprint.rules.odds import ExactOdds
from critprint.rules.outcome import Damage
from critprint.rules.situation import Situation

ANY_ATTACK = Attack("", (0,))  # for what is the same whatever the weapon, such as the heads
PLAIN = Tone("neutral", 0.7)  # a hit or a miss with nothing more to it


class Result(NamedTuple):
    """One result of an attack, such as a Smash, which gets a column of damage."""

    name: str
    damage: Damage | None
    tone: Tone
    then: str  # what a player does next, or needs to know


class Way(NamedTuple):
    """One way that a roll can go, which is printed as a tile."""

    when: str  # the head above the tile, such as "natural 20"
    name: str
    tone: Tone
    figure: str = ""  # at the tile's right, such as "+20" or "DC 25"


class Roll(NamedTuple):
    """A line of tiles: what led to a roll, such as "Threat", and each way that it can go."""

    cause: str
    ways: tuple[Way, ...]


class HowToPlay(NamedTuple):
    """How to play a threat or a fumble. It holds tuples, so that it can be a cache's key."""

    heading: str
    rolls: tuple[Roll, ...]  # each has as many ways
    notes: tuple[Note, ...]

    def with_sentence(self, sentence: str) -> "HowToPlay":
        """These rules with one more sentence at the end of their heading."""
        return self._replace(heading=sentences(self.heading, sentence))


class AcColumn(NamedTuple):
    """A column of a handout's table by AC: its head, and how to find a row's figure."""

    head: str
    cell: Callable[[Situation, ExactOdds], str]


class GmColumn(NamedTuple):
    """A system's own column on the encounter sheet: its head, and how to find a weapon's figure."""

    head: str
    figure: Callable[[Attack], str]
    key: str = ""  # what the GM does with the figure, where the head does not say


class Briefing(NamedTuple):
    """A system's columns and rules, as the handouts and the encounter sheet print them."""

    results: Callable[[Attack], Sequence[Result]]  # the same names for every attack, a hit first
    gm_columns: Sequence[GmColumn]
    for_player: Callable[[Sequence[Attack]], HowToPlay]
    for_gm: HowToPlay
    critical: str  # what counts as a critical hit, to start a sentence
    effect: str  # what a critical brings besides damage
    by_ac: Callable[[Attack], Sequence[AcColumn]]
    by_ac_notes: Sequence[Note]
    confirms: bool = True  # whether a bonus to confirm is of any use
    has_lasting_wounds: bool = False
    own_conditions: Sequence[str] = ()  # the names of those that the core rules lack

    def no_critical(self, burst: str) -> str:
        """The sentences on what to do where a defense, such as fortification, stops a critical.

        `burst` names any dice that are added all the same, such as '1d10 fire'.
        """
        still = f" {self.critical} still adds {burst}." if burst else ""
        return f"Use the Hit column, with no {self.effect}.{still}"


def from_face(faces: Sequence[int]) -> str:
    """A run of d20 faces that ends at 20, in brief: '9+' for 9 to 20, but '20' for that alone."""
    return f"{faces[0]}+" if len(faces) > 1 else faces_text(faces)


def _type_and_kind(attack: Attack) -> str:
    """An attack's damage types and its kind (melee, ranged, natural or magic): 'S/P, melee'.

    Some charts are read by these. An unknown type is 'any', and a spell is just 'magic'.
    """
    initials = [name if name == "magic" else name[0].upper() for name in attack.types]
    types = "/".join(initials) or "any"
    return types if types == attack.kind else f"{types}, {attack.kind}"


TYPE_COLUMN = GmColumn("Type", _type_and_kind)
