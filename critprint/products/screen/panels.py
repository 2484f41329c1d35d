"""A system's panels by name, and which of them go in a screen's pockets."""

from collections.abc import Collection
from typing import NamedTuple

from critprint.products.page import Page
from critprint.products.screen.conditions import conditions_insert
from critprint.products.screen.plan import Screen
from critprint.products.screen.procedures import players_insert
from critprint.products.screen.rulings import rulings_insert
from critprint.products.system_pages import pages_of
from critprint.rules.system import Rulebook, Ruleset

_ON_REQUEST = ("summary", "players")


class PanelChoice(NamedTuple):
    """Which panels to print. With neither pockets nor names, all but those on request."""

    pockets: int | None = None
    names: tuple[str, ...] = ()
    title: str = ""  # of the players' panel


class Shares(NamedTuple):
    """Where a system's panels go, on a screen of a few pockets."""

    pockets: list[str]
    decks: list[str]  # that stand in for charts
    loose: list[str]


def all_panels(book: Rulebook, ruleset: Ruleset, title: str = "") -> dict[str, Page]:
    """Without those that the house rules leave empty."""
    screen, rules, conditions = pages_of(ruleset).screen, ruleset.rules, book.conditions
    charts = screen.charts(rules, conditions)
    first = next(iter(charts.values()))
    panels = {"summary": screen.summary(rules, conditions, book.core) if screen.summary else first}
    panels |= charts
    rulings = screen.rulings(rules, book.core)
    panels["rulings"] = rulings_insert(rulings, book.core, f"{ruleset.name}.toml")
    entries = (it.text for table in ruleset.system.tables for it in ruleset.entries(table))
    if named := conditions.in_system(ruleset.name).named_in("\n".join(entries)):
        panels["conditions"] = conditions_insert(named)
    if procedures := screen.procedures(rules):
        panels["players"] = players_insert(title, procedures)
    return panels


def chosen_panels(book: Rulebook, ruleset: Ruleset, choice: PanelChoice) -> dict[str, Page]:
    panels = all_panels(book, ruleset, choice.title)
    return {name: panels[name] for name in _chosen(panels, pages_of(ruleset).screen, choice)}


def share_out(book: Rulebook, ruleset: Ruleset, choice: PanelChoice) -> Shares:
    panels, screen = all_panels(book, ruleset), pages_of(ruleset).screen
    chosen = _chosen(panels, screen, choice)
    left = [it for it in panels if it not in (*chosen, *_ON_REQUEST)]
    decks = dict.fromkeys(screen.decks[it] for it in left if it in screen.decks)
    loose = [it for it in left if it not in screen.decks]
    if "summary" in chosen:  # which holds every chart that no deck does
        loose = [it for it in loose if it in ("rulings", "conditions")]
    return Shares(chosen, [*decks], loose)


def _chosen(panels: Collection[str], screen: Screen, choice: PanelChoice) -> list[str]:
    if choice.names:
        return [it for it in choice.names if it in panels]
    if choice.pockets:
        orders = ([it for it in order if it in panels] for order in screen.pockets)
        return max((order for order in orders if len(order) <= choice.pockets), key=len)
    return [it for it in panels if it not in _ON_REQUEST]
