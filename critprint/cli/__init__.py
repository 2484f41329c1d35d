"""The commands: options in, text and exit codes out.

Commands import what they need when they run, so that `roll` never pays for ReportLab.
"""

import sys
import warnings
from contextvars import copy_context


def main() -> None:
    try:
        from critprint.cli.app import run

        with warnings.catch_warnings():
            copy_context().run(run)
    except KeyboardInterrupt:
        print("\nInterrupted. Earlier output is as it was.", file=sys.stderr)
        sys.exit(130)
