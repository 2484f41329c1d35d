"""Each system as one thing to call: its rules bound to its function."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from critprint.model.cards import Deck
from critprint.rules import core
from critprint.rules.core import Options, Situation
from critprint.rules.outcome import Outcome
from critprint.rules.sources import Source
from critprint.systems.critgen import resolver as critgen
from critprint.systems.critgen.model import Critgen
from critprint.systems.horowitz import resolver as horowitz
from critprint.systems.horowitz.model import CATEGORIES, Horowitz
from critprint.systems.severity import resolver as severity
from critprint.systems.severity.model import Severity


class System(NamedTuple):
    name: str
    categories: dict[str, str]  # key to printed name, the best for the attacker first
    resolve: Callable[[Situation, Source], Outcome]
    abilities: tuple[str, ...] = ()  # for an entry that names a random one


def _titled(keys: tuple[str, ...]) -> dict[str, str]:
    return {key: key.title() for key in keys}


CORE = System("core", _titled(core.CATEGORIES), core.resolve)


def system_of(rules: Horowitz | Severity | Critgen) -> System:
    match rules:
        case Horowitz():
            names: dict[str, str] = {key: rules.categories[key].name for key in CATEGORIES}
            return System("horowitz", names, partial(horowitz.resolve, rules), rules.abilities)
        case Severity():
            categories = _titled(severity.CATEGORIES)
            return System("severity", categories, partial(severity.resolve, rules))
        case Critgen():
            return System("critgen", _titled(critgen.CATEGORIES), partial(critgen.resolve, rules))


def decks_drawn_from(rules: Horowitz | Severity | Critgen, options: Options) -> tuple[Deck, ...]:
    match rules:
        case Horowitz():
            return ()
        case Severity():
            return rules.wounds, rules.mishaps
        case Critgen():
            return critgen.decks_in_play(rules, options)
