"""Which panels a job asks for, and what to say of those that it leaves out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from critprint.api.inputs import conditions_beside, open_deck_or_table
from critprint.api.jobs import ScreenJob
from critprint.errors import CritprintError, OptionError, Problem, option, quote, warn
from critprint.model.cards import Deck
from critprint.model.words import counted, listed
from critprint.products.roll_tables.insert import table_insert
from critprint.products.screen.inserts import ScreenPage, own_page
from critprint.products.screen.panels import Choice, all_panels, chosen_panels, omitted


def choice_of(job: ScreenJob, systems: Sequence[str]) -> Choice:
    book = job.tables.rulebook(systems)
    known = [*dict.fromkeys(name for it in book.rulesets.values() for name in all_panels(book, it))]
    names = tuple(dict.fromkeys(name.lower() for name in job.panels if systems))
    if unknown := [name for name in names if name not in known]:
        raise OptionError("panels", f"{quote(unknown[0])} is unknown. There are: {listed(known)}.")
    if job.pockets and len(names) > job.pockets:
        room = counted(job.pockets, "pocket")
        warn(f"{option('panels')} names {len(names)} panels for {room}. All are printed.")
    return Choice(job.pockets, names, job.style.theme.title)


def own_tables(named: Sequence[str | Path], job: ScreenJob) -> Iterator[ScreenPage]:
    for path in (it for it in named if isinstance(it, Path)):
        if isinstance(table := open_deck_or_table(path, job), Deck):
            hint = "Print it with `deck`, or give it a column of rolls, with a heading like d100."
            raise CritprintError(Problem(path.name, "this is a deck, not a roll table", hint))
        yield own_page(table_insert(table, conditions_beside(named, job)), table.stamp)


def systems_shown(job: ScreenJob, systems: Sequence[str], choice: Choice) -> list[str]:
    """Those that have any of the panels asked for."""
    book = job.tables.rulebook(systems)
    return [name for name, it in book.rulesets.items() if chosen_panels(book, it, choice)]


def what_is_left(job: ScreenJob, systems: Sequence[str], choice: Choice) -> Iterator[str]:
    book = job.tables.rulebook(systems if choice.pockets and not choice.names else [])
    for name, ruleset in book.rulesets.items():
        decks, panels = omitted(book, ruleset, choice)
        parts = [
            f"In the pockets for {name}: {', '.join(chosen_panels(book, ruleset, choice))}.",
            f"Left to the cards: {listed(decks)}." * bool(decks),
            f"For loose sheets, give {option('panels', ','.join(panels))}." * bool(panels),
        ]
        yield " ".join(filter(None, parts))
