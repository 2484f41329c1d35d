"""Each system's printed matter, behind one set of names."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from critprint.model.conditions import Conditions
from critprint.model.stamp import Stamp
from critprint.products.cards.reference import Reference
from critprint.products.handouts.briefing import Briefing
from critprint.products.page import Page
from critprint.products.widgets.parts import Note
from critprint.rules.core import Situation
from critprint.systems.critgen import pages as critgen
from critprint.systems.horowitz import pages as horowitz
from critprint.systems.severity import pages as severity
from critprint.tables.house import SystemName


class Printed(NamedTuple):
    """Each function takes the rules of its own system first."""

    title: str
    credit: str
    decks: tuple[str, ...]
    inserts: Callable[[Any, Conditions], list[Page]]
    reference: Callable[[Any], list[Reference]]
    briefing: Callable[[Any, Situation], Briefing]
    settings: Callable[[Any], Iterable[Note]]

    def name(self, stamp: Stamp) -> str:
        return f"{self.title}, house-ruled" if stamp.house_ruled else self.title


PRINTED: dict[SystemName, Printed] = {
    "horowitz": Printed(
        "Horowitz",
        "Rules by Josh Horowitz",
        (),
        horowitz.screen,
        horowitz.cards,
        horowitz.briefing,
        horowitz.settings,
    ),
    "severity": Printed(
        "Severity",
        "Mechanics after Laying Waste, by Total Party Kill Games",
        ("wounds", "mishaps"),
        severity.screen,
        severity.cards,
        severity.briefing,
        severity.settings,
    ),
    "critgen": Printed(
        "CritGen",
        "Rules after the CritGen page",
        ("crit", "fumble"),
        critgen.screen,
        critgen.cards,
        critgen.briefing,
        critgen.settings,
    ),
}
