"""The command line: options in; text and exit codes out. The work is done in `api/`."""

import atexit
import gc
import sys
import warnings
from contextlib import suppress
from contextvars import copy_context

_INTERRUPTED = 130  # the exit status that shells give to Ctrl-C


def main() -> None:
    """The `critprint` program: run the command that was typed, and end with one line on Ctrl-C."""
    # A job makes millions of small objects and few cycles. Looking for those as often as Python
    # does by default, and once more on the way out, takes a sixth of its time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        from critprint.cli.run import run  # here, so that Ctrl-C while importing is quiet too

        with warnings.catch_warnings():
            copy_context().run(run)
    except KeyboardInterrupt:
        with suppress(OSError):  # the terminal may be gone
            print("\nInterrupted. Earlier output is as it was.", file=sys.stderr)
        sys.exit(_INTERRUPTED)
