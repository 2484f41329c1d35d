"""A user's file as bytes, as text or as a zip, within the limits."""

from pathlib import Path

from critprint import limits
from critprint.errors import CritprintError, Problem


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """The whole file, unless it cannot be read or is longer than `limit` bytes."""
    where = str(path)
    try:
        if path.is_dir():
            raise CritprintError(Problem(where, "is a folder", "Name a file inside it."))
        with path.open("rb") as file:
            data = file.read(limit + 1)  # a pipe has no size to ask for beforehand
    except FileNotFoundError:
        raise CritprintError(Problem(where, "does not exist", "Check its name.")) from None
    except OSError as error:
        raise CritprintError(Problem(where, f"cannot be read: {error.strerror}")) from None
    if len(data) > limit:
        raise CritprintError(Problem(where, f"is past the limit of {limit / limits.MIB:g} MiB"))
    return data
