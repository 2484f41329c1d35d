"""The jobs that look after a group's own files: one starts them off, and one checks them."""

from pathlib import Path

from critprint.answers.check import (
    Checked,
    deck_answer,
    parts_answer,
    party_answer,
    roll_table_answer,
    tables_answer,
)
from critprint.api.house_changes import changes_in
from critprint.api.inputs import require_cards, warn_of_skipped
from critprint.api.job import Job, public
from critprint.api.jobs.cards import open_cards
from critprint.api.jobs.reprint import reprint_commands
from critprint.api.license import LICENSE_FILE
from critprint.api.options import File, Options
from critprint.api.output import Written, staged
from critprint.errors import option, refuse, warn, warn_of_many
from critprint.model.table import Table
from critprint.model.words import counted, listed
from critprint.press.card import fit_problems
from critprint.products.cards.decks import own_deck
from critprint.products.preflight import printable, proof_inserts, proof_party, proof_table
from critprint.readers.creatures.roster import Roster, is_file, profiles_in
from critprint.readers.source import Source
from critprint.readers.tables import read_tables
from critprint.systems import SYSTEMS, deck_names
from critprint.tables.house import Tables
from critprint.tables.starter_files import starter_file
from critprint.tables.themes import holds_theme
from critprint.tables.toml_file import built_in_bytes

_SAMPLES = ("party.csv", "foes.txt", "deck.csv", "theme.toml")


def init(folder: Path) -> Written:
    """Write a folder of house rules that change nothing yet, with sample files and the license.

    A file that is already there is left alone.
    """
    files = {
        name: starter_file(name, built_in_bytes(name, package).decode()).encode()
        for name, package in Tables(SYSTEMS).packages.items()
    }
    files |= {name: built_in_bytes(f"sample-{name}") for name in _SAMPLES}
    files[LICENSE_FILE] = built_in_bytes(LICENSE_FILE)  # it must go with some of the tables
    present = {path.name.lower() for path in folder.iterdir()} if folder.is_dir() else set()
    with staged(folder) as stage:
        for name, content in files.items():
            if name.lower() not in present:
                stage.write(name, content)
    kept = ", ".join(name for name in files if name.lower() in present)
    data = option("data", folder)
    return Written(
        stage.paths,
        f"{folder}: wrote {counted(len(stage.paths), 'file')}. The samples are {listed(_SAMPLES)}.",
        f"Already there, and left alone: {kept}." if kept else "",
        "To change an entry, delete the # before its line and edit it.",
        f"Then run `critprint check {data}`, and give any command {data}.",
    )


@public
def check(
    job: Job,
    file: File | None = None,
    *,
    who: Options.Who = None,
    table: Options.Table = None,
    paper: Options.Paper = None,
    orientation: Options.Orientation = None,
    card_size: Options.CardSize = None,
    theme: Options.Theme = None,
    font: Options.Font = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Checked:
    """Check the tables, a group's own file or a creature's name, and say what was understood.

    With no `file`, it checks the tables in force. For a theme it checks them in that theme, and for
    a folder or any other TOML file it checks that whole folder of house rules.
    """
    if not file:
        return _check_rules(job)
    path = Path(file)
    if not is_file(path):
        return _check_party(job.roster_of([str(file)]), job)
    if holds_theme(path):
        job.theme = str(path)
        return _check_rules(job)
    if path.is_dir():
        job.data = path
        return _check_rules(job)
    if path.suffix.lower() == ".toml" and path.exists():
        job.data = path.parent
        return _check_rules(job)
    return _check_own_file(path, job)


def _check_own_file(path: Path, job: Job) -> Checked:
    """Check a file of creatures, or of decks and roll tables."""
    source = Source(path, job.encoding)
    if source.kind != "tables":
        profiles = profiles_in(source, job.tables.templates)
        return _check_party(Roster(profiles, job.tables.weapons, job.tables.core), job)
    tables = read_tables(source, job.table)
    parts = [_check_own_table(require_cards(table, path), path, job) for table in tables]
    return parts_answer(parts) if len(parts) > 1 else parts[0]


def _check_rules(job: Job) -> Checked:
    """Check that every entry fits its card and its panel, and list what house rules change."""
    job.tables.validate()
    book = job.tables.rulebook(SYSTEMS)
    fonts = job.style.fonts
    cards = [card for name in deck_names() for card in open_cards(name, job)]
    unfit = proof_inserts(book, job.insert_size, fonts)
    refuse(fit_problems(cards, job.card_size, fonts) + unfit)
    files = list(job.tables.house_files)
    changes = list(changes_in(job.tables))
    reprint = list(reprint_commands(job)) if changes else []
    return tables_answer(book, job.data, files, job.card_size, job.insert_size, changes, reprint)


def _check_own_table(table: Table, path: Path, job: Job) -> Checked:
    """Check one deck or roll table from the file at `path`, and say what was understood of it.

    It is refused if it does not fit its cards or a screen panel. Dice that cannot be rolled get a
    warning.
    """
    conditions = job.tables.conditions
    fonts = job.style.fonts
    if table.is_deck:
        distinct_cards = list(dict.fromkeys(own_deck(table, path.name, conditions)))
        refuse(fit_problems(distinct_cards, job.card_size, fonts))
    else:
        refuse(proof_table(table, conditions, job.insert_size, fonts))
    for entry in table.entries:
        for fault in entry.mechanics.faults:
            warn(f"{entry.source}: {fault}, so `roll` will leave it to you.")
    return deck_answer(table, job.card_size) if table.is_deck else roll_table_answer(table)


def _check_party(roster: Roster, job: Job) -> Checked:
    """Say what was understood of the roster's creatures, or of those that the option `who` names.

    Anything that could not be read, or that a handout could not print, gets a warning.
    """
    party = roster.creatures(job.who)
    warn_of_skipped(party)
    warn_of_many(
        f"{problem.where}: {problem.what}, so handouts cannot print it. {problem.hint}"
        for problem in proof_party(printable(party, job.style.fonts), job.style.fonts)
    )
    return party_answer(party)
