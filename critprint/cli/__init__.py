"""The command line: options in; text and exit codes out. The work is done in `api/`."""

import sys
import warnings
from contextlib import suppress
from contextvars import copy_context


def main() -> None:
    try:
        from critprint.cli.run import run  # here, so that Ctrl-C while importing is quiet too

        with warnings.catch_warnings():
            copy_context().run(run)
    except KeyboardInterrupt:
        with suppress(OSError):  # the terminal may be gone
            print("\nInterrupted. Earlier output is as it was.", file=sys.stderr)
        sys.exit(130)
