"""Writing files, so that a run leaves all of them or none, and replaces nothing of a user's."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from critprint.api import marks
from critprint.api.scratch import scratch_folder
from critprint.errors import CritprintError, OptionError, Problem, option, quote, refuse, warn

DEFAULT_FOLDER = Path("output")

_INPUT_SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".ods", ".por", ".toml", ".ttf"}
_OBJECTIONS: dict[marks.Origin, str] = {
    "changed": "has been changed since critprint wrote it",
    "unknown": "has no sign that critprint wrote it",
}
_HINTS = {
    errno.ENOSPC: "Free some space, or write elsewhere.",
    errno.EACCES: "Close the file if a viewer has it open, or write where you have permission.",
    errno.EBUSY: "Close the file if a viewer has it open, or write elsewhere.",
}


class Made(NamedTuple):
    """One line of a job's report: some files that belong together, and what they hold."""

    paths: Sequence[Path]
    summary: str  # '41 poker cards on 5 sheets'
    sheets: int | None = None  # of paper, where that is not one for each page

    def __str__(self) -> str:
        return f"{' and '.join(map(str, self.paths))}: {self.summary}"


class Written(list[Path]):
    """The files that a job wrote. `report` says what they are, and how to print them.

    `made` and `advice` hold the same as values.
    """

    def __init__(self, paths: Iterable[Path], *lines: Made | str) -> None:
        """Each of the report's `lines` is a `Made` or some advice. Empty ones are dropped."""
        super().__init__(paths)
        self.made = [line for line in lines if isinstance(line, Made)]
        self.advice = [line for line in lines if isinstance(line, str) and line]
        self.report = "\n".join(str(line) for line in lines if line)


class Stage:
    """Files wait in a hidden folder on the same disk until every one is written."""

    def __init__(self, folder: Path, scratch: Path, typed_output: Path | None) -> None:
        """The files wait in `scratch`, and belong in `folder`.

        `typed_output` is the option `output`. A file at just that path may be replaced even if
        critprint did not write it.
        """
        self.folder = folder
        self.paths: list[Path] = []
        self._scratch = scratch
        self._typed_output = typed_output
        self._in_the_way: list[Problem] = []

    def write(self, name: str, content: bytes) -> Path:
        """Write a file to the hidden folder, and return the path that `commit` will move it to.

        It gains a checksum if its kind can hold one. If a file at that path must not be replaced,
        the problem is noted for `commit` to raise.
        """
        path = self.folder / name
        with _explaining_failures(path):
            os.fsencode(path)  # fails now, not halfway through the commit
            if path.exists() and not path.is_file():
                raise OSError(errno.EEXIST, "something that is not a file has this name")
            if path.exists() and (objection := self._objection(path, content)):
                hint = f"Rename, move or delete it, or write elsewhere with {option('output')}."
                what = f"{objection}, and was left alone"
                self._in_the_way.append(Problem(str(path), what, hint))
            waiting = self._scratch / str(len(self.paths))
            waiting.write_bytes(marks.with_checksum_if_possible(content))
        self.paths.append(path)
        return path

    def strays(self, pattern: str) -> list[Path]:
        """The files in the destination folder that match a glob pattern, less those of this run."""
        return sorted(set(self.folder.glob(pattern)) - set(self.paths))

    def commit(self) -> None:
        """Move every waiting file into its place. If one cannot be moved, put everything back.

        If any of them would replace a file that must be kept, none is moved.
        """
        refuse(self._in_the_way)
        with ExitStack() as undo:
            for number, path in enumerate(self.paths):
                with _explaining_failures(path):
                    for parent in reversed(path.parents):
                        if not parent.exists():
                            parent.mkdir()
                            undo.callback(parent.rmdir)
                    if path.exists():
                        kept = self._scratch / f"{number}.old"
                        undo.callback(_restore, kept, path)
                        path.replace(kept)
                    else:
                        undo.callback(path.unlink, missing_ok=True)
                    (self._scratch / str(number)).replace(path)
            undo.pop_all()

    def _objection(self, path: Path, content: bytes) -> str | None:
        """Why the file at `path` must not be replaced with `content`, or None if it may be.

        A file that the user named as the output need only be writable and of the same kind. Any
        other must also be just as critprint wrote it.
        """
        if _is_read_only(path):
            return "is read-only"
        old_content = path.read_bytes()
        if not marks.is_same_kind(old_content, content):
            return "is another kind of file"
        if path == self._typed_output:
            return None
        return _OBJECTIONS.get(marks.origin_of(old_content))


@contextmanager
def staged(folder: Path, output: str | None = None) -> Iterator[Stage]:
    """A stage whose files go into `folder` when the `with` block ends without an error.

    `output` is the option as it was typed. If it names a file, the user means that file to be
    replaced.
    """
    with ExitStack() as stack:
        with _explaining_failures(folder):
            existing = [path for path in (folder, *folder.absolute().parents) if path.exists()]
            if not existing:
                raise OSError(errno.ENODEV, "there is no such drive")
            scratch = stack.enter_context(scratch_folder(existing[0]))
        stage = Stage(folder, scratch, Path(output) if output else None)
        yield stage
        stage.commit()


def write_alone(path: Path, content: bytes, output: str | None) -> None:
    """Write a job's only file, whole or not at all, and refuse to replace a file of the user's.

    `output` is the option as it was typed. If it names this very file, a writable file of the same
    kind is replaced, whoever wrote it.
    """
    with staged(path.parent, output) as stage:
        stage.write(path.name, content)


def folder_path(output: str | None, default: str = "") -> Path:
    """The folder for a job's files: the one that was typed, or else `default` under output/."""
    if output and Path(output).suffix.lower() == ".pdf":
        warn(f"{output} is taken as a folder, and the files go inside it.")
    return DEFAULT_FOLDER / default if output is None else Path(output)


def pdf_path(output: str | None, stem: str) -> Path:
    """Where a job's one PDF goes: to the file that `output` names, or to STEM.pdf in a folder.

    The folder is output/ by default, and a new name with no suffix is taken for one. A suffix of
    the files that we read, such as .csv, is refused.
    """
    path = Path(output or "")
    ends_in_slash = (output or "").endswith(("/", os.sep))
    is_new_folder = not path.suffix and not path.exists()
    if ends_in_slash or path.is_dir() or is_new_folder:
        return folder_path(output) / f"{stem}.pdf"
    if path.suffix.lower() in _INPUT_SUFFIXES:
        what = f"{quote(path.name)} would be a PDF in a {path.suffix} file. End it in .pdf."
        raise OptionError("output", what)
    return path


def _is_read_only(path: Path) -> bool:
    """Whether a file is protected. Its mode counts too, as an administrator may write any file."""
    return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def _restore(backup: Path, path: Path) -> None:
    """Move a replaced file back to its path, if it got as far as being moved away."""
    if backup.exists():
        backup.replace(path)


@contextmanager
def _explaining_failures(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a message with a cure."""
    try:
        yield
    except UnicodeEncodeError:
        what = "cannot be written: this system's file names lack some of its letters"
        raise CritprintError(Problem(str(path), what, "Set PYTHONUTF8=1.")) from None
    except OSError as error:
        hint = _HINTS.get(error.errno or 0, "Write elsewhere.")
        what = f"cannot be written: {error.strerror}"
        raise CritprintError(Problem(str(path), what, hint)) from None
