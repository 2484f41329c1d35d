"""Writing files so that a run leaves either all of them or none."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from critprint.errors import CritprintError, OptionError, Problem

DEFAULT_FOLDER = Path("output")

_INPUT_SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".ods", ".por", ".toml", ".ttf"}
_HINTS = {
    errno.ENOSPC: "Free some space, or write elsewhere.",
    errno.EACCES: "Close the file if a viewer has it open, or write where you have permission.",
    errno.EBUSY: "Close the file if a viewer has it open, or write elsewhere.",
}


class Stage:
    """Files wait in a hidden folder on the same disk until every one is written."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self.paths: list[Path] = []
        self._scratch = scratch

    def write(self, name: str, content: bytes) -> Path:
        path = self.folder / name
        with _explained(path):
            os.fsencode(path)  # fails now, not halfway through the commit
            if path.exists() and not path.is_file():
                raise OSError(errno.EEXIST, "something that is not a file has this name")
            (self._scratch / str(len(self.paths))).write_bytes(content)
        self.paths.append(path)
        return path

    def strays(self, pattern: str) -> list[Path]:
        """Files like these, left in the folder by an earlier run."""
        return sorted(set(self.folder.glob(pattern)) - set(self.paths))

    def commit(self) -> None:
        with ExitStack() as undo:
            for number, path in enumerate(self.paths):
                with _explained(path):
                    for parent in reversed(path.parents):
                        if not parent.exists():
                            parent.mkdir()
                            undo.callback(parent.rmdir)
                    if path.exists():
                        undo.callback(_restore, kept := self._scratch / f"{number}.old", path)
                        path.replace(kept)
                    else:
                        undo.callback(path.unlink, missing_ok=True)
                    (self._scratch / str(number)).replace(path)
            undo.pop_all()


@contextmanager
def staged(folder: Path) -> Iterator[Stage]:
    with _explained(folder):
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        scratch = Path(tempfile.mkdtemp(prefix=".critprint-", dir=existing))
    try:
        stage = Stage(folder, scratch)
        yield stage
        stage.commit()
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def pdf_path(chosen: Path | None, stem: str) -> Path:
    """Where a single PDF goes. A new name with no suffix is a folder, as it is for `kit`."""
    if chosen is None or chosen.is_dir() or not (chosen.suffix or chosen.exists()):
        return (chosen or DEFAULT_FOLDER) / f"{stem}.pdf"
    if chosen.suffix.lower() in _INPUT_SUFFIXES:
        raise OptionError(
            "argument", f"-o {chosen} would put a PDF in a {chosen.suffix} file. End it in .pdf."
        )
    return chosen


def _restore(kept: Path, path: Path) -> None:
    if kept.exists():
        kept.replace(path)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        what = "cannot be written: this system's file names lack some of its letters"
        raise CritprintError(Problem(str(path), what, "Set PYTHONUTF8=1.")) from None
    except OSError as error:
        hint = _HINTS.get(error.errno or 0, "Write elsewhere.")
        what = f"cannot be written: {error.strerror}"
        raise CritprintError(Problem(str(path), what, hint)) from None
