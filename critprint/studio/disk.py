"""Changing several files of a folder, so that all of them change or none does."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from critprint.api.scratch import scratch_folder
from critprint.errors import CritprintError, Problem
from critprint.readers.files import read_bytes

_FULL_DISK = (errno.ENOSPC, errno.EDQUOT)


class Transaction:
    """Each change reaches the disk at once, and is taken back if a later one fails."""

    def __init__(self, folder: Path, scratch: Path, take_back: ExitStack) -> None:
        self.before: dict[str, bytes | None] = {}  # by name; None for a file that was not there
        self._folder = folder
        self._scratch = scratch
        self._take_back = take_back

    def put(self, name: str, content: bytes | None) -> None:
        """Give a file this content now, or delete it for None, and record how to take that back."""
        path = path_inside(self._folder, name)
        old_content = content_of(path)
        if content == old_content:
            return
        with writing(name):
            if not path.parent.exists():
                path.parent.mkdir()
                self._take_back.callback(path.parent.rmdir)
            if old_content is not None:
                path.open("ab").close()  # a rename would go straight through a read-only file
            # Putting this copy back is only a rename, which works on a full disk too.
            copy = self._scratch / os.urandom(8).hex()
            if old_content is not None:
                shutil.copy2(path, copy)
            if content is None:
                path.unlink()
            else:
                replace_whole(path, content, self._scratch)
        if old_content is None:
            self._take_back.callback(path.unlink)
        else:
            self._take_back.callback(copy.replace, path)
        self.before.setdefault(name, old_content)


@contextmanager
def transaction(folder: Path) -> Iterator[Transaction]:
    """A transaction whose changes are all taken back if the block fails."""
    with scratch_in(folder) as scratch, ExitStack() as take_back:
        yield Transaction(folder, scratch, take_back)
        take_back.pop_all()


def replace_whole(path: Path, content: bytes, scratch: Path) -> None:
    """Write a file so that even a power cut leaves either its old content or its new.

    It is first written in the folder `scratch`, which must be on the same disk.
    """
    new_file = scratch / "new"
    with new_file.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, new_file)
    new_file.replace(path)


def content_of(path: Path) -> bytes | None:
    return read_bytes(path) if path.exists() else None


def path_inside(folder: Path, name: str) -> Path:
    """The real path of a folder's file. One that leads out of the folder is refused."""
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        hint = "The studio writes only inside its folder. Put the file itself there."
        raise CritprintError(Problem(name, "is a link to another folder", hint))
    return path


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A hidden folder inside `folder`, for the block only.

    Failing to make it is a CritprintError.
    """
    with ExitStack() as stack:
        with writing(str(folder)):
            scratch = stack.enter_context(scratch_folder(folder))
        yield scratch


@contextmanager
def writing(where: str) -> Iterator[None]:
    """Turn an OSError in the block into a CritprintError that says `where` cannot be written."""
    try:
        yield
    except OSError as error:
        hint = "Close it if another program has it open, or use a folder that you may write in."
        if error.errno in _FULL_DISK:
            hint = "Free some space on the disk, and try again."
        raise CritprintError(Problem(where, f"cannot be written: {error.strerror}", hint)) from None
