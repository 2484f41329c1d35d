"""The job that draws a card or rolls on a table, with no attack."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from critprint.answers.roll import Drawn, draw_answer
from critprint.api import values
from critprint.api.inputs import (
    named_file,
    open_table,
    system_for_own_decks,
    warn_if_table_option_ignored,
)
from critprint.api.job import Job, public
from critprint.api.jobs.lookup import shared_deck
from critprint.api.options import DRAW_OPTIONS, File, Options
from critprint.errors import OptionError, option, warn
from critprint.model.stamp import Stamp
from critprint.model.table import ANY_TYPE, Table
from critprint.rules.drawing import Draw, draw_from
from critprint.rules.outcome import Outcome
from critprint.rules.rolling import play
from critprint.rules.sources import TableDice
from critprint.rules.system import SystemRules
from critprint.systems import deck_names, owners


@public
def draw(
    job: Job,
    table: File,
    column: str | None = None,
    *,
    multiplier: Options.Multiplier = None,
    focus: Options.Focus = None,
    tier: Options.Tier = None,
    modifier: Options.Modifier = None,
    level: Options.Level = None,
    roll: Options.Roll = None,
    seed: Options.Seed = None,
    table_name: Options.Table = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Drawn:
    """Draw from a deck, or roll on a table: a built-in one by name, or a group's own file.

    `column` picks a damage type or a kind of attack, such as 'slashing' or 'melee'. Without it, the
    answer has the whole card.
    """
    path = named_file(table, dict.fromkeys([*owners(), *deck_names()]))
    warn_if_table_option_ignored([table], job)
    drawable = _own_drawable(path, job) if path else _built_in_drawable(str(table).lower(), job)
    for name in job.given:
        if name in DRAW_OPTIONS and name not in drawable.options:
            warn(f"{option(name)} was ignored: {drawable.table.name} has no use for it.")
    request = Draw(
        drawable.table,
        column=_column_named(column, drawable.table) if column else column,
        multiplier=job.multiplier,
        focus=job.focus or 0,
        tier=_tier_named(job.tier, drawable.table) if job.tier else None,
        modifier=job.modifier,
        rolls=job.roll,
        level=job.level,
    )
    dice = TableDice(seed=job.seed)
    result = play(drawable.draw(request, dice), request.situation, dice, drawable.rules)
    return draw_answer(drawable.table.name, drawable.stamp, result)


class _Drawable(NamedTuple):
    """A table to draw from, with the options that it has a use for and the way to draw."""

    table: Table
    stamp: Stamp
    options: Collection[str]
    draw: Callable[[Draw, TableDice], Outcome]
    rules: SystemRules = SystemRules()


def _built_in_drawable(name: str, job: Job) -> _Drawable:
    """How to draw from a system's deck or chart, or else from the conditions or reference deck."""
    if system := owners().get(name):
        ruleset = job.tables.ruleset(system.name)
        options = system.tables[name].draw_options
        return _Drawable(ruleset.table(name), ruleset.stamp, options, ruleset.draw, ruleset.rules)
    stamps, entries = zip(*shared_deck(job.tables, name), strict=True)
    return _Drawable(Table(name, entries), stamps[0], (), draw_from)


def _own_drawable(path: Path, job: Job) -> _Drawable:
    """How to draw from the table in a group's file.

    A roll table is simply rolled on. A deck is drawn from by the rules of the system that plays
    groups' own decks.
    """
    table = open_table(path, job)
    if not table.is_deck:
        return _Drawable(table, table.stamp, ["modifier"], draw_from)
    ruleset = job.tables.ruleset(system_for_own_decks())
    options = ["multiplier"] if table.holds_crits else ["focus"]
    return _Drawable(table, table.stamp, options, ruleset.draw)


def _tier_named(typed: str, table: Table) -> str | None:
    """The tier of a wound, such as 'light', that was typed in full or by a unique start.

    It is None if the table has no tiers.
    """
    tiers = dict.fromkeys(entry.tier for entry in table.entries if entry.tier)
    return values.read_choice("tier", typed, tiers, or_start=True) if tiers else None


def _column_named(typed: str, table: Table) -> str | None:
    """The table's column, such as 'slashing', that was typed in full or by a unique start.

    Any other word is refused, unless the table is a deck with panels for any type. Those serve
    every column, so the word is then returned as it was typed.
    """
    labels = dict.fromkeys(entry.type or "" for entry in table.entries)
    named = [label for label in labels if label.lower() not in ANY_TYPE or not table.is_deck]
    try:
        if not any(named):
            raise OptionError("column", f"{table.name} has no columns. Leave it out.")
        return values.read_choice("column", typed, named, or_start=True)
    except OptionError:
        has_any_panels = len(named) < len(labels)
        if not has_any_panels:
            raise
        return typed
