"""`init`: an editable copy of the tables, with a sample party and a sample deck."""

from pathlib import Path

import click

from critprint.cli import options
from critprint.cli.command import Command
from critprint.cli.console import say
from critprint.cli.output import staged
from critprint.model.words import counted
from critprint.tables.house import FILE_NAMES, built_in

_SAMPLES = {"party.csv": "sample-party.csv", "deck.csv": "sample-deck.csv"}


@click.command(cls=Command, epilog=options.example("init house"))
@click.argument("folder", type=options.PATH, metavar="DIR")
def init(folder: Path) -> None:
    """Write an editable copy of the tables.

    A sample party and deck come with it. A file that is already there is never overwritten.
    """
    sources = {name: name for name in FILE_NAMES} | _SAMPLES
    there = {path.name.lower() for path in folder.iterdir()} if folder.is_dir() else set()
    with staged(folder) as stage:
        for name, source in sources.items():
            if name not in there:
                stage.write(name, built_in(source))
    say(f"{folder}: wrote {counted(len(stage.paths), 'file')}.")
    if kept := [name for name in sources if name in there]:
        say(f"Already there, and left alone: {', '.join(kept)}.")
    say(f"Edit them, run `critprint check --data {folder}`, and give any command --data {folder}.")
