"""Hidden folders in which files wait, on the same disk as the place where they belong."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ABANDONED_AFTER = 3600  # seconds since a scratch folder last changed


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A new hidden folder in `parent`, which is removed when the `with` block ends.

    Any such folder that a killed run left there is removed first, if it has not changed for an
    hour.
    """
    for leftover in parent.glob(".critprint-" + "[0-9a-f]" * 8):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(leftover)
    scratch = parent / f".critprint-{os.urandom(4).hex()}"
    scratch.mkdir()  # files from a private temporary folder would stay private on Windows
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
