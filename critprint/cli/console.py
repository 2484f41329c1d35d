"""Everything that reaches the terminal passes through here, and arrives as plain text."""

import codecs
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from critprint.errors import Problem

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ASCII = {"−": "-", "–": "-", "—": "-", "×": "x", "≤": "<=", "’": "'", "“": '"', "”": '"', "·": "|"}


def prepare_streams() -> None:
    """A stream that is not UTF-8 gets the nearest ASCII or an escape; a closed one, nothing."""
    codecs.register_error("critprint", _nearest_ascii)
    sys.stdout, sys.stderr = (it or io.StringIO() for it in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="critprint")


def plain(text: str) -> str:
    """With control characters spelt out, so that a user's file cannot steer the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0]).strip("'"), text)


def say(text: str = "", err: bool = False) -> None:
    click.echo(plain(text), file=sys.stderr if err else sys.stdout)


def say_json(value: object) -> None:
    say(json.dumps(value, indent=2))


def warn(text: str) -> None:
    say(f"Warning: {text}", err=True)


def report(problems: Sequence[Problem]) -> None:
    for problem in problems:
        say(f"Error: {problem.where}: {problem.what}", err=True)
        if problem.hint:
            say(f"  {problem.hint}", err=True)


def say_table(
    heads: Sequence[str], rows: Iterable[Sequence[str]], title: str = "", figures: bool = False
) -> None:
    """Long cells wrap, and are never cut short."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, head in enumerate(heads):
        table.add_column(
            Text(plain(head)), justify="right" if figures and number else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    if title:
        say(title)
    terminal = Console(width=None if sys.stdout.isatty() else 200)
    with terminal.capture() as captured:
        terminal.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()), file=sys.stdout)


@contextmanager
def progress(doing: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and nothing elsewhere. Call what it gives with the steps done."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda steps: bar.advance(task, steps)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    unwritable = error.object[error.start : error.end]
    return "".join(_ASCII.get(each) or ascii(each)[1:-1] for each in unwritable), error.end
