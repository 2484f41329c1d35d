"""The steps that Undo and Redo walk through, and the versions of files that those steps need.

They live in a hidden folder, so they outlast the studio: `steps.json` lists the steps, and each
version is a file named by its digest. A change that another program made is a step too.
"""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

from critprint import limits
from critprint.errors import CritprintError, Problem, first_few
from critprint.studio.disk import content_of, path_inside, replace_whole, scratch_in, writing

HISTORY_FOLDER = ".studio-history"
MOST_STEPS = 200
MOST_BYTES = 100 * limits.MIB

_STEPS_FILE = "steps.json"
_VERSION_DIGITS = 16

Versions = dict[str, str]  # by the file's name


def version_of(content: bytes | None) -> str:
    """A short name for a file's content. It is empty for a file that is not there."""
    return "" if content is None else sha256(content).hexdigest()[:_VERSION_DIGITS]


@dataclass
class UndoStep:
    """One action, as the versions that its files had before it and after it."""

    description: str  # 'Remove Ysolde'
    before: Versions
    after: Versions
    address: str = ""  # of the screen on which it was made
    is_from_outside: bool = False  # another program made it
    key: str = field(default_factory=lambda: os.urandom(4).hex())


class History:
    """The history as it is on the disk now. Changes to it last only once it is saved."""

    def __init__(self, folder: Path) -> None:
        self.done: list[UndoStep] = []  # the last is the next to undo
        self.undone: list[UndoStep] = []  # the last is the next to redo
        self.last_seen: Versions = {}
        self._folder = folder
        self._path = folder / HISTORY_FOLDER
        self._new_contents: dict[str, bytes] = {}
        # A history that is missing or damaged starts afresh, and never stops the work.
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads((self._path / _STEPS_FILE).read_bytes())
            done = [UndoStep(**step) for step in stored["done"]]
            undone = [UndoStep(**step) for step in stored["undone"]]
            last_seen = dict(stored["last_seen"])
            # Nothing is taken until all three have been read.
            self.done = done
            self.undone = undone
            self.last_seen = last_seen
        self._as_stored = self._as_json()

    def keep(self, content: bytes | None) -> str:
        """Hold a file's content for the next `save` to store, and give its version."""
        version = version_of(content)
        if content is not None:
            self._new_contents[version] = content
        return version

    def content(self, name: str, version: str) -> bytes | None:
        """The stored content of a version, or None for "", which is a file that was not there.

        `name` is only for the error that says that the version is gone.
        """
        content = content_of(self._path / version) if version else None
        if version_of(content) != version:
            what = f"cannot be brought back, as that version is gone from {HISTORY_FOLDER}"
            raise CritprintError(Problem(name, what))
        return content

    def add(self, step: UndoStep) -> None:
        """Record a new step as the next to undo. Nothing is left to redo."""
        self._clear_redo()
        self.done.append(step)
        self.last_seen |= step.after

    def catch_up(self, names: set[str]) -> None:
        """Add one step for the watched files that other programs changed, if there are any.

        The files with these `names` are watched from now on.
        """
        before: Versions = {}
        after: Versions = {}
        for name in sorted({*self.last_seen, *names}):
            try:
                content = content_of(path_inside(self._folder, name))
            except CritprintError:
                continue  # the screen that needs this file says why it cannot be read
            if name not in self.last_seen:
                if content is not None:
                    self.last_seen[name] = self.keep(content)
            elif version_of(content) != self.last_seen[name]:
                before[name] = self.last_seen[name]
                after[name] = self.keep(content)
        if after:
            description = f"Change to {first_few(list(after), most=3)} in another program"
            self.add(UndoStep(description, before, after, is_from_outside=True))

    def save(self) -> None:
        """Write the history if it has changed, and delete the versions that no step needs.

        The oldest steps are forgotten first, if there are too many.
        """
        if self._as_json() == self._as_stored:
            return
        self._forget_oldest_steps()
        needed = self._needed_versions()
        with scratch_in(self._folder) as scratch, writing("The history for Undo"):
            path_inside(self._folder, HISTORY_FOLDER).mkdir(exist_ok=True)
            for version, content in self._new_contents.items():
                if version in needed and not (self._path / version).exists():
                    replace_whole(self._path / version, content, scratch)
            replace_whole(self._path / _STEPS_FILE, self._as_json().encode(), scratch)
        self._as_stored = self._as_json()
        for path in self._path.glob("[0-9a-f]" * _VERSION_DIGITS):
            if path.name not in needed:
                with suppress(OSError):
                    path.unlink()

    def _clear_redo(self) -> None:
        """Empty the list of steps to redo, but keep another program's work within reach of Undo.

        Undone steps that hold such work count as done again, and then as taken back in one more
        step, which can itself be undone.
        """
        before: Versions = {}
        after: Versions = {}
        while any(step.is_from_outside for step in self.undone):
            step = self.undone.pop()
            self.done.append(step)
            before |= step.after
            after = step.before | after
        if before:
            description = f"Go back to an earlier {first_few(list(before), most=3)}"
            self.done.append(UndoStep(description, before, after))
        self.undone = []

    def _forget_oldest_steps(self) -> None:
        """Drop the oldest steps past the limits on number and bytes. The newest always stays."""
        del self.done[:-MOST_STEPS]
        sizes = {version: self._size(version) for version in self._needed_versions()}
        while len(self.done) > 1:
            if sum(sizes[version] for version in self._needed_versions()) <= MOST_BYTES:
                break
            del self.done[0]

    def _needed_versions(self) -> set[str]:
        versions = set(self.last_seen.values())
        for step in (*self.done, *self.undone):
            versions.update(step.before.values(), step.after.values())
        return versions - {""}

    def _size(self, version: str) -> int:
        path = self._path / version
        return path.stat().st_size if path.exists() else len(self._new_contents.get(version, b""))

    def _as_json(self) -> str:
        done = [asdict(step) for step in self.done]
        undone = [asdict(step) for step in self.undone]
        return json.dumps({"done": done, "undone": undone, "last_seen": self.last_seen})
