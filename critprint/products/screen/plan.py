"""What a system gives for its GM screen and for the guide."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from critprint.model.conditions import Conditions
from critprint.model.core import CoreRules
from critprint.products.page import Page
from critprint.products.screen.procedures import Procedure
from critprint.products.widgets.parts import Note


class Rulings(NamedTuple):
    """How the core rules meet one system."""

    critical: str = "a critical hit"  # what counts as one for feats and items
    effect: str = "effect"  # what an immune target is spared
    feats: Sequence[Note] = ()
    fumbles: bool = False
    notes: Sequence[str] = ()  # a group's own


class Pitch(NamedTuple):
    """For a group that is choosing a system."""

    icon: str = "dice"
    plays: str = ""
    dice: Sequence[tuple[str, str]] = ()  # after a critical's attack roll: each die, and its use


class Screen(NamedTuple):
    """Each function takes the rules of its own system first."""

    charts: Callable[[Any, Conditions], dict[str, Page]]  # by the names that users type
    summary: Callable[[Any, Conditions, CoreRules], Page] | None = None  # else the first chart
    rulings: Callable[[Any, CoreRules], Rulings] = lambda rules, core: Rulings()
    procedures: Callable[[Any], list[Procedure]] = lambda rules: []  # for the players' panel
    pitch: Callable[[Any], Pitch] = lambda rules: Pitch()
    pockets: Sequence[Sequence[str]] = (  # the panels for ever more pockets
        ["summary"],
        ["summary", "conditions"],
        ["summary", "conditions", "rulings"],
        ["summary", "conditions", "rulings", "players"],
    )
    decks: Mapping[str, str] = {}  # the charts that a deck can stand in for
