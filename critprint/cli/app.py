"""The `critprint` command, and the one place where failures become messages."""

import os
import sys

import click

from critprint import __version__
from critprint.cli import console
from critprint.cli.check import check
from critprint.cli.export import export
from critprint.cli.init import init
from critprint.cli.odds import odds
from critprint.cli.printing import calibrate, deck, handouts, kit, screen
from critprint.cli.roll import roll
from critprint.cli.show import show
from critprint.errors import CritprintError, Problem


@click.group(
    commands=[kit, screen, deck, handouts, calibrate, export, roll, odds, show, init, check],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nExample:\n  critprint kit\n  critprint deck --help",
)
@click.version_option(__version__, prog_name="critprint")
def cli() -> None:
    """Printable critical hits and fumbles for Pathfinder 1e, and a resolver that agrees.

    The systems are horowitz, severity and critgen. Defaults for any option can be kept in
    critprint.toml, in the working folder.
    """


def run() -> None:
    console.survive_any_encoding()
    try:
        cli.main(prog_name="critprint", standalone_mode=False)
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except CritprintError as error:
        console.report(error.problems)
        sys.exit(1)
    except OSError as error:
        console.report([Problem(error.filename or "output", error.strerror or str(error))])
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python's last flush fails again
        sys.exit(1)
