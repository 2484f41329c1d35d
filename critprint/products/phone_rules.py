"""What a system tells the phone page: its numbers, its switches and its script."""

from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple, TypeVar

from critprint import limits
from critprint.press.theme import Role
from critprint.products.widgets import Note

T = TypeVar("T")


class Banner(NamedTuple):
    """How a category is announced."""

    role: Role
    icon: str
    title: str = "{}"  # the category's name goes in the braces


class Switch(NamedTuple):
    """One value of a system's option, for a player to turn on and off."""

    label: str
    option: str
    value: int = 1
    several: str = ""  # for an option that is a count, its label when that is more than one


class Hand(NamedTuple):
    """What one weapon draws from a crit deck."""

    cards: int
    raised_by: int  # how much the weapon adds to each card's multiplier


class WebRules(NamedTuple):
    """What a system adds to its tab. With none of it, a tab still shows rules and draws entries."""

    script: str = ""  # adds the system to RESOLVERS in exports/web/rules.js
    numbers: Mapping[str, object] = {}  # for that script
    banners: Mapping[str, Banner] = {}  # by category
    switches: Sequence[Switch] = ()
    hands: Mapping[int, Hand] = {}  # by multiplier
    tiers: Mapping[str, str] = {}  # the label of each tier of a card
    notes: Sequence[Note] = ()  # besides those that every system has


def by_multiplier(figure: Callable[[int], T]) -> dict[int, T]:
    """A figure for every multiplier that a weapon can have, for the page's script to look up."""
    return {multiplier: figure(multiplier) for multiplier in range(1, limits.MULTIPLIER + 1)}


def script_in(package: str) -> str:
    """The text of `web.js` in a system's package, which settles its attacks on the phone page."""
    return (files(package) / "web.js").read_text("utf-8")
