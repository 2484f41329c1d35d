"""Running a command: the one place where failures become messages and exit codes."""

import os
import signal
import sys
import warnings

import click

from critprint import __version__
from critprint.api.job import DISPLAY, Display
from critprint.cli import console
from critprint.cli.command import Group, example_help
from critprint.cli.commands import COMMANDS
from critprint.errors import OPTION_WORDING, CritprintError, CritprintWarning, Problem, typed_option
from critprint.model.words import listed
from critprint.systems import SYSTEMS


@click.group(
    cls=Group,
    commands=COMMANDS,
    help="Printable critical hits and fumbles for Pathfinder 1e, and dice that agree with them.\n\n"
    f"The systems are {listed([*SYSTEMS])}. Defaults for any option can be kept in "
    "critprint.toml, in the working folder.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=example_help("kit", "deck --help"),
)
@click.version_option(__version__, prog_name="critprint")
def cli() -> None:
    pass


def run() -> None:
    """Run the command in `sys.argv`, and turn an expected failure into a message and a status.

    It first sets up the terminal, and how warnings, progress and options' names are shown there.
    """
    _interrupt_on_signals()
    console.prepare_streams()
    OPTION_WORDING.set(typed_option)
    DISPLAY.set(Display(console.progress, lambda text: console.say(text, err=True)))
    warnings.simplefilter("default", CritprintWarning)
    warnings.showwarning = console.show_warning
    try:
        cli.main(prog_name="critprint", standalone_mode=False)
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except CritprintError as error:
        console.say_error(error)
        sys.exit(1)
    except OSError as error:
        where = error.filename or "standard output"
        console.say_error(CritprintError(Problem(where, error.strerror or str(error))))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python's last flush fails again
        sys.exit(1)


def _interrupt_on_signals() -> None:
    """Make each signal that asks us to stop act as Ctrl-C, so that staged files are cleared."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)  # no platform has all three
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
