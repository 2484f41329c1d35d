"""What a job's arguments name: systems, parties and decks. Each reader is imported when needed."""

import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from critprint import limits
from critprint.api import values
from critprint.api.job import Job
from critprint.errors import (
    CritprintError,
    OptionError,
    Problem,
    option,
    quote,
    suggest,
    warn,
    warn_of_many,
)
from critprint.model.attack import Attack
from critprint.model.conditions import Conditions
from critprint.model.creature import Creature
from critprint.model.stances import Asked
from critprint.model.table import Table
from critprint.products.file_names import file_stem
from critprint.systems import SYSTEMS, deck_names, owners


def flatten(arguments: Iterable[object]) -> list[Any]:
    """The arguments as one list. From Python, names may come one by one or in a list."""
    flat: list[Any] = []
    for argument in arguments:
        flat += argument if isinstance(argument, list | tuple) else [argument]
    return flat


def system_names(typed: Iterable[str]) -> list[str]:
    """The systems that were typed, each once and in order.

    No name, or 'all', means every system.
    """
    names = [values.read_choice("systems", name, [*SYSTEMS, "all"]) for name in typed]
    if not names or "all" in names:
        return list(SYSTEMS)
    return list(dict.fromkeys(names))


def systems_and_files(typed: Sequence[str | Path]) -> list[str | Path]:
    """The arguments, each once and in order: a system as its name, and a file as a Path.

    No argument, or 'all', stands for every system.
    """
    found: list[str | Path] = []
    for name in typed or ["all"]:
        path = named_file(name, [*SYSTEMS, "all"])
        found += [path] if path else system_names([str(name)])
    return list(dict.fromkeys(found))


def conditions_for_own_tables(systems_and_paths: Sequence[str | Path], job: Job) -> Conditions:
    """The rules of the conditions, such as stunned, to show with a group's own tables.

    If the job names exactly one system beside its files, they are that system's versions.
    """
    systems = [name for name in systems_and_paths if isinstance(name, str)]
    conditions = job.tables.conditions
    return conditions.in_system(systems[0]) if len(systems) == 1 else conditions


def system_for_own_decks() -> str:
    """The name of the system whose rules a group's own deck is played by."""
    return next(system.name for system in SYSTEMS.values() if system.decks_in_play)


def warn_of_skipped(party: Iterable[Creature]) -> None:
    """Warn of each part of these creatures' files that could not be read."""
    warn_of_many(
        f"{creature.name}: skipped {quote(skipped.text)}: {skipped.why}"
        for creature in party
        for skipped in creature.skipped
    )


def armed_heroes(party: Sequence[Creature], consequence: str) -> list[Creature]:
    """The heroes who have an attack that can crit.

    Each of the others gets a warning, which ends in `consequence`, such as 'gets no handout'. Any
    part of a hero's file that could not be read gets a warning too.
    """
    warn_of_skipped(party)
    unarmed = (hero.name for hero in party if not hero.attacks)
    warn_of_many(f"{name} has no attack that can crit, and {consequence}." for name in unarmed)
    return [hero for hero in party if hero.attacks]


def refuse_a_crowd(who: str, count: int, limit: int, product: str, hint: str) -> None:
    """Refuse a `count` of creatures that is past the `limit` of a product, such as 'one encounter'.

    `who` is what the message calls them, such as 'the foes'.
    """
    if count > limit:
        what = f"{count:,} creatures are past the limit of {limit} for {product}"
        raise CritprintError(Problem(who, what, hint))


def refuse_a_large_party(heroes: Sequence[Creature], product: str) -> None:
    """Refuse more than `limits.HEROES` heroes. `product` is what they are for: 'one encounter'."""
    hint = "Give a file of only the heroes."
    refuse_a_crowd("the party", len(heroes), limits.HEROES, product, hint)


def read_stances(
    option_name: str, typed: Iterable[str], attacks: Collection[Attack], job: Job
) -> list[Asked]:
    """Read the stances that were typed for an option, such as Haste or 'Rage +2/+3'.

    The start of a name will do for a stance that one of the `attacks` lists, or for its routine,
    which is a named set of stances. An unknown stance is refused unless it comes with figures.
    """
    from critprint.readers.notation.stances import parse_stances

    own_names = [stance.name for attack in attacks for stance in attack.stances]
    own_names += [routine.name for attack in attacks for routine in attack.routines]
    try:
        asked = [stance for text in typed for stance in parse_stances(text)]
    except ValueError as error:
        raise OptionError(option_name, f"{error}. Write it like Haste or 'Rage +2/+3'.") from None
    asked = [stance._replace(name=values.complete_name(stance.name, own_names)) for stance in asked]
    try:
        job.tables.core.stances.check(asked, attacks)
    except ValueError as error:
        raise OptionError(option_name, str(error)) from None
    return asked


def open_table(path: Path, job: Job, *, only_deck: bool = False) -> Table:
    """The deck or roll table in a file. If the file has several, the option `table` must name one.

    With `only_deck`, roll tables are passed over. A deck whose every card has 0 copies is refused.
    """
    from critprint.readers.source import Source
    from critprint.readers.tables import read_table

    table = read_table(Source(path, job.encoding), job.table, only_deck=only_deck)
    return require_cards(table, path)


def open_tables(path: Path, job: Job) -> list[Table]:
    """All the decks and roll tables in a file, or just the one that the option `table` names."""
    from critprint.readers.source import Source
    from critprint.readers.tables import read_tables

    tables = read_tables(Source(path, job.encoding), job.table)
    return [require_cards(table, path) for table in tables]


def require_cards(deck: Table, path: Path) -> Table:
    """Return a deck as it is, or refuse it if every card has 0 copies."""
    if not any(card.copies for card in deck.cards):
        raise CritprintError(Problem(path.name, "every card has 0 copies", "Give one at least 1."))
    return deck


def warn_if_table_option_ignored(names: Iterable[str | Path], job: Job) -> None:
    """Warn if the option `table` was given, but none of `names` is a file to pick a table from."""
    if job.table and not any(map(os.path.isfile, names)):
        warn(f"{option('table')} was ignored: it picks one of the tables in a file of your own.")


def named_file(name: str | Path, built_in_names: Collection[str]) -> Path | None:
    """The path that an argument names, or None if it is one of the built-in names.

    A path with a suffix need not exist. One with none must, or it is refused as a misspelled name.
    """
    if isinstance(name, str) and name.lower() in built_in_names:
        return None
    path = Path(name)
    if not path.suffix and not path.is_file():
        what = f"{quote(str(name))} is neither a file nor a name here."
        raise OptionError("names", f"{what} {suggest(str(name), built_in_names)}")
    return path


def stem_of(name: str | Path, job: Job) -> str:
    """What a system, a deck or a group's file is called in the names of the files that we write.

    A built-in name is put in lower case. A file gives its stem, followed by the option `table` if
    that was given.
    """
    if isinstance(name, str) and name.lower() in [*SYSTEMS, "all", *deck_names(), *owners()]:
        return name.lower()
    return f"{Path(name).stem} {job.table or ''}".strip()


def joined_stem(names: Iterable[str | Path], job: Job) -> str:
    """The part of a file's name that stands for all these systems, decks or tables."""
    return file_stem(" ".join(stem_of(name, job) for name in names))
