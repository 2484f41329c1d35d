"""The job that prints a screen: the panels asked for, and what to say of those left out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from critprint.api.inputs import (
    conditions_for_own_tables,
    flatten,
    open_tables,
    stem_of,
    systems_and_files,
    warn_if_table_option_ignored,
)
from critprint.api.job import Job, public
from critprint.api.options import Files, Options
from critprint.api.output import Made, Written, pdf_path, write_alone
from critprint.errors import CritprintError, OptionError, Problem, option, quote, warn
from critprint.model.table import Table
from critprint.model.words import counted, listed
from critprint.press.paper import print_on
from critprint.products.file_names import file_stem
from critprint.products.own_table import table_insert
from critprint.products.screen import (
    PanelChoice,
    ScreenPage,
    all_panels,
    chosen_panels,
    own_table_panel,
    print_screen,
    share_out,
)


@public
def screen(
    job: Job,
    *systems: Files,
    output: Options.Output = None,
    paper: Options.Paper = None,
    orientation: Options.Orientation = None,
    pockets: Options.Pockets = None,
    panels: Options.Panels = None,
    table: Options.Table = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Written:
    """Print a GM screen in one PDF, for these systems and these files of roll tables.

    With no argument, it has the panels of every system.
    """
    typed = flatten(systems)
    named = systems_and_files(typed)
    chosen = [name for name in named if isinstance(name, str)]
    warn_if_table_option_ignored(named, job)
    own_pages = list(_own_table_pages(named, job))
    stems = (stem_of(name, job) for name in typed)
    path = pdf_path(job.output, file_stem(" ".join(["screen", *dict.fromkeys(stems)])))
    choice = panel_choice(job, chosen)
    book = job.tables.rulebook(chosen)
    pdf, count = print_screen(book, job.insert_size, job.style, choice, own_pages)
    write_alone(path, pdf, job.output)
    if own_pages and job.pockets and count > job.pockets:
        warn(f"with your own tables, that is {count} panels for {counted(job.pockets, 'pocket')}.")
    made = Made([path], counted(count, "panel"))
    how = f"Print {print_on(job.insert_size)}, one-sided."
    return Written([path], made, *pocket_advice(job, chosen, choice), how, job.ink_advice)


def panel_choice(job: Job, systems: Sequence[str]) -> PanelChoice:
    """Which screen panels to print, as the options `pockets` and `panels` ask.

    A name that is no panel of these systems is refused. Naming more panels than there are pockets
    gets a warning.
    """
    book = job.tables.rulebook(systems)
    panels = (name for ruleset in book.rulesets.values() for name in all_panels(book, ruleset))
    panel_names = list(dict.fromkeys(panels))
    names = tuple(dict.fromkeys(name.lower() for name in job.panels)) if systems else ()
    unknown = [name for name in names if name not in panel_names]
    if unknown:
        what = f"{quote(unknown[0])} is unknown. There are: {listed(panel_names)}."
        raise OptionError("panels", what)
    if job.pockets and len(names) > job.pockets:
        room = counted(job.pockets, "pocket")
        warn(f"{option('panels')} names {len(names)} panels for {room}. All are printed.")
    return PanelChoice(
        job.pockets, names, title=job.style.theme.title, pocket=(job.insert_size, job.style.fonts)
    )


def systems_shown(job: Job, systems: Sequence[str], choice: PanelChoice) -> list[str]:
    """The systems that have any of the panels asked for."""
    book = job.tables.rulebook(systems)
    return [name for name, ruleset in book.rulesets.items() if chosen_panels(book, ruleset, choice)]


def pocket_advice(job: Job, systems: Sequence[str], choice: PanelChoice) -> Iterator[str]:
    """For each system, a line on which panels go in the screen's pockets and where the rest is.

    There are none unless a number of pockets was given and no panels were named.
    """
    if choice.names or not choice.pockets:
        return
    book = job.tables.rulebook(systems)
    for name, ruleset in book.rulesets.items():
        pockets, decks, loose = share_out(book, ruleset, choice)
        advice = f"In the pockets for {name}: {', '.join(pockets)}."
        if decks:
            advice += f" Left to the cards: {listed(decks)}."
        if loose:
            advice += f" For loose sheets, give {option('panels', ','.join(loose))}."
        if "rulings" in loose and ruleset.rules.notes:
            advice += " Your own notes are on the rulings panel."
        yield advice


def _own_table_pages(systems_and_paths: Sequence[str | Path], job: Job) -> Iterator[ScreenPage]:
    """A screen page for each roll table in the files. A file that has only decks is refused."""
    paths = [name for name in systems_and_paths if isinstance(name, Path)]
    for path in paths:
        tables = _roll_tables(path, job)
        if not tables:
            hint = "Print it with `deck`, or give it a column of rolls, with a heading like d100."
            raise CritprintError(Problem(path.name, "this is a deck, not a roll table", hint))
        for table in tables:
            conditions = conditions_for_own_tables(systems_and_paths, job)
            yield own_table_panel(table_insert(table, conditions), table.stamp)


def _roll_tables(path: Path, job: Job) -> list[Table]:
    """The roll tables in a file. Any decks beside them get a warning."""
    all_tables = open_tables(path, job)
    tables = [table for table in all_tables if not table.is_deck]
    decks = [quote(table.name) for table in all_tables if table.is_deck]
    if tables and decks:
        warn(f"{path.name}: a screen holds no decks, so print {listed(decks)} with `deck`.")
    return tables
