"""Options that several commands take."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any, get_args

import click

from critprint import limits
from critprint.cli import values
from critprint.press.imposition import Backs
from critprint.press.theme import Theme
from critprint.readers.files import read_bytes
from critprint.tables.house import SYSTEMS, Tables

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

PATH = click.Path(path_type=Path, readable=False)  # the readers explain a bad path, with status 1
SYSTEM = values.one_of(SYSTEMS)


def bundle(name: str, build: Callable[..., object], *options: Decorator) -> Decorator:
    """Options that reach a command as one argument, made by `build` from their values."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def bundled(**given: Any) -> None:
            taken = {key: given.pop(key) for key in signature(build).parameters}
            command(**given, **{name: build(**taken)})

        decorated: Callable[..., None] = bundled
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def example(*lines: str) -> str:
    """A help epilog that Click leaves unwrapped."""
    return "\b\nExample:\n" + "\n".join(f"  critprint {line}" for line in lines)


def output(help_text: str) -> Decorator:
    return click.option("-o", "--output", type=PATH, help=help_text)


def _style(theme: Theme, font: Path | None) -> object:
    from critprint.press.fonts import Fonts, load_font
    from critprint.press.pen import Style

    extra = load_font(read_bytes(font, limits.FONT_BYTES), str(font)) if font else None
    return Style(theme, Fonts(extra))


tables = bundle(
    "tables",
    lambda data: Tables(data),
    click.option(
        "--data",
        type=PATH,
        metavar="DIR",
        envvar="CRITPRINT_DATA",
        show_envvar=True,
        help="House rules: a file there replaces the built-in one of that name.",
    ),
)
style = bundle(
    "style",
    _style,
    click.option(
        "--theme", type=values.one_of(get_args(Theme)), default="color", show_default=True
    ),
    click.option(
        "--font",
        type=PATH,
        metavar="FILE",
        help="An extra TrueType font, for characters that the bundled ones lack.",
    ),
)
encoding = click.option(
    "--encoding", help="For a text file that is neither Unicode nor Windows-1252, such as cp1251."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Answer in JSON, for programs.")
paper = click.option(
    "--paper",
    type=values.PAPER,
    default="letter",
    show_default=True,
    help="letter, a4, a5, legal, or WxH with in or mm (4x6in).",
)
orientation = click.option(
    "--orientation",
    type=values.one_of(["landscape", "portrait"]),
    help="Of the inserts.  [default: landscape; a WxH paper stays as typed]",
)
card_size = click.option(
    "--card-size",
    type=values.CARD_SIZE,
    default="poker",
    show_default=True,
    help="poker, bridge, tarot, index (3x5in), or WxH with in or mm.",
)
backs = click.option(
    "--backs",
    type=values.one_of(get_args(Backs)),
    default="long-edge",
    show_default=True,
    help="The duplex edge; or a file of backs; or each back beside its front; or none.",
)
offset = click.option(
    "--offset",
    type=values.OFFSET,
    default="0,0",
    help="Moves the backs, in mm, right and up as seen on the back page. See `calibrate`.",
)
bleed = click.option(
    "--bleed", type=values.LENGTH, default="0", show_default=True, help="Round each card."
)
margin = click.option(
    "--margin",
    type=values.LENGTH,
    default="6.35",
    show_default=True,
    help="The edge of the paper that no card enters.",
)
only = click.option("--only", metavar="REFS", help="Just these cards, such as C01,C07-C09.")
copies = click.option(
    "--copies",
    type=values.WholeNumber(1, limits.COPIES),
    default=1,
    metavar="N",
    help="How many sets.",
)
handout_acs = click.option(
    "--ac",
    "acs",
    type=values.AC_RANGE,
    help="The ACs on a handout.  [default: twenty that suit each weapon]",
)
