"""A system's panels by name, and which of them go in a screen's pockets."""

from typing import NamedTuple

from critprint.products.page import Page
from critprint.products.screen.conditions import conditions_insert
from critprint.products.screen.procedures import players_insert
from critprint.products.screen.rulings import rulings_insert
from critprint.products.system_pages import pages_of
from critprint.rules.system import Rulebook, Ruleset

_ON_REQUEST = ("summary", "players")


class Choice(NamedTuple):
    """Which panels to print. With neither pockets nor names, all but those on request."""

    pockets: int | None = None
    names: tuple[str, ...] = ()
    title: str = ""  # of the players' panel


class Omitted(NamedTuple):
    decks: list[str]  # that stand in for charts
    panels: list[str]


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


def chosen_panels(book: Rulebook, ruleset: Ruleset, choice: Choice) -> dict[str, Page]:
    panels = all_panels(book, ruleset, choice.title)
    orders = [[it for it in order if it in panels] for order in pages_of(ruleset).screen.pockets]
    if choice.names:
        names = [it for it in choice.names if it in panels]
    elif choice.pockets:
        names = max((order for order in orders if len(order) <= choice.pockets), key=len)
    else:
        names = [it for it in panels if it not in _ON_REQUEST]
    return {name: panels[name] for name in names}


def omitted(book: Rulebook, ruleset: Ruleset, choice: Choice) -> Omitted:
    """What a choice leaves to the decks, and what to loose sheets."""
    chosen, decks = chosen_panels(book, ruleset, choice), pages_of(ruleset).screen.decks
    left = [it for it in chosen_panels(book, ruleset, Choice()) if it not in chosen]
    loose = [it for it in left if it not in decks]
    if "summary" in chosen:  # which holds every chart that no deck does
        loose = [it for it in loose if it in ("rulings", "conditions")]
    return Omitted([*dict.fromkeys(decks[it] for it in left if it in decks)], loose)
