"""Everything that reaches the terminal passes through here, and arrives as plain text."""

import codecs
import io
import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import click

from critprint.answers.answer import Answer, escape_controls
from critprint.api.job import Advance
from critprint.errors import CritprintError

_ASCII = {"−": "-", "–": "-", "—": "-", "×": "x", "≤": "<=", "’": "'", "“": '"', "”": '"', "·": "|"}


def prepare_streams() -> None:
    """Make standard output and standard error safe to write any text to.

    A stream that is not UTF-8 gets the nearest ASCII or an escape, and a closed one gets nothing.
    """
    codecs.register_error("critprint", _nearest_ascii)
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="critprint")


def say(text: str = "", err: bool = False) -> None:
    """Print a line with its control characters spelled out, to standard error if `err`."""
    click.echo(escape_controls(text), file=sys.stderr if err else sys.stdout)


def say_answer(answer: Answer, as_json: bool) -> None:
    def for_json(part: object) -> object:
        """What JSON takes in place of a value that it cannot write.

        A nested answer becomes a dict, and anything else a string, such as '1/20' for a Fraction.
        """
        return dict(part) if isinstance(part, Mapping) else str(part)

    say(json.dumps(answer, indent=2, default=for_json) if as_json else str(answer))


def show_warning(message: object, *_place: object, **_details: object) -> None:
    """Stand in for `warnings.showwarning`, which would name a line of our code."""
    say(f"Warning: {message}", err=True)


def say_error(error: CritprintError) -> None:
    for message in error.messages:
        say(f"Error: {message}", err=True)


@contextmanager
def progress(doing: str, total: int) -> Iterator[Advance]:
    """Show a progress bar labelled `doing` if standard error is a terminal, and nothing otherwise.

    The `with` block gets a function that advances the bar by some of its `total` steps.
    """
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    from rich.console import Console  # late, as only a terminal needs it
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda steps: bar.advance(task, steps)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """Replace the characters that a stream cannot write with look-alikes, or else escapes."""
    assert isinstance(error, UnicodeEncodeError)
    unwritable = error.object[error.start : error.end]
    nearest = (_ASCII.get(character) or ascii(character).strip("'") for character in unwritable)
    return "".join(nearest), error.end
