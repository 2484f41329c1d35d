"""Text for a terminal."""

import re
import sys
from collections.abc import Iterable, Sequence

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """With control characters spelt out, so that a user's file cannot steer the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0]).strip("'"), text)


def text_table(heads: Sequence[str], rows: Iterable[Sequence[str]], figures: bool = False) -> str:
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
    terminal = Console(width=None if sys.stdout.isatty() else 200)
    with terminal.capture() as captured:
        terminal.print(table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())
