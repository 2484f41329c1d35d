"""The `critprint` command, and the one place where failures become messages."""

import os
import signal
import sys
import warnings
from importlib import import_module

import click

from critprint import __version__
from critprint.cli import console
from critprint.errors import ON_COMMAND_LINE, CritprintError, CritprintWarning, Problem, suggest

_MODULES = dict.fromkeys(["kit", "screen", "deck", "handouts", "calibrate"], "printing") | {
    name: name for name in ("export", "roll", "odds", "show", "init", "check")
}


class _LazyGroup(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _MODULES:
            ctx.fail(f"No such command {cmd_name!r}. {suggest(cmd_name, _MODULES)}")
        command: click.Command = getattr(
            import_module(f"critprint.cli.{_MODULES[cmd_name]}"), cmd_name
        )
        return command


@click.group(
    cls=_LazyGroup,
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
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that staged files are cleared
    console.prepare_streams()
    ON_COMMAND_LINE.set(True)
    warnings.simplefilter("default", CritprintWarning)
    warnings.showwarning = lambda message, *_, **__: console.warn(str(message))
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
        console.report([Problem(error.filename or "standard output", error.strerror or str(error))])
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python's last flush fails again
        sys.exit(1)
