"""The group's house rules, as files of the studio's folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePosixPath

from critprint.api.house_rules import Edited, HouseRules, file_names
from critprint.errors import CritprintError, Problem
from critprint.studio.disk import content_of, writing
from critprint.studio.folder import Folder
from critprint.tables.house import SETTINGS_FILE

_USUAL_NAME = "house"

Files = dict[str, bytes]  # by the bare file name


class House:
    """The folder of house rules that the settings name. If they name none, it is `house`, and
    the first change adds that name to the settings.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        named = os.environ.get("CRITPRINT_DATA") or folder.settings().get("data")
        self.is_named = bool(named)
        path = Path(str(named or folder.path / _USUAL_NAME)).resolve()
        self.is_outside = not path.is_relative_to(folder.path.resolve())
        if not self.is_outside:
            path = path.relative_to(folder.path.resolve())
        self.name = path.as_posix()

    def files(self) -> Files:
        """The content of each TOML file of the house rules, with any draft's changes."""
        if self.is_outside:  # the folder is not asked, as Undo would then watch these files
            paths = sorted(Path(self.name).glob("*"))
        else:
            names = self._folder.names_in(self.name)
            paths = [self._folder.path_of(self.full_name(name)) for name in names]
        return {path.name: content_of(path) or b"" for path in paths if _is_table_file(path.name)}

    def rules(self, system: str) -> HouseRules:
        """One system's house rules as they stand now, to look at or to work out an edit."""
        wanted = file_names(system)
        files = tuple(
            (name, content) for name, content in self.files().items() if name.lower() in wanted
        )
        return _rules_in(system, files, self._folder.encoding)

    def files_after(self, edited: Edited) -> Files:
        """The house rules' files as they would be after an edit. Nothing is written."""
        return self.files() | {name: text.encode() for name, text in edited.texts.items()}

    def save(self, edited: Edited, description: str) -> None:
        """Write an edit, and name the folder in the settings, as one step for Undo.

        House rules that lie outside the studio's folder are refused.
        """
        if not edited.texts:
            return
        if self.is_outside:
            raise CritprintError(self.outside_problem)
        with self._folder.step(description):
            for name, content in edited.copies.items():
                self._folder.write(self.full_name(name), content)
            for name, text in edited.texts.items():
                self._folder.write_exact_text(self.full_name(name), text)
            self.name_in_settings()

    def name_in_settings(self) -> None:
        """Set `data` in critprint.toml to this folder, unless a folder is named already."""
        if not self.is_named:
            self._folder.set("data", self.name)
            self.is_named = True

    def full_name(self, file: str) -> str:
        """A file's name from the studio's folder: 'house/crit.toml'."""
        return str(PurePosixPath(self.name, file))

    @property
    def outside_problem(self) -> Problem:
        what = f"are in {self.name}, outside the studio's folder, so they cannot be changed here"
        hint = f"Move them into the studio's folder, and change `data` in {SETTINGS_FILE} to match."
        return Problem("Your house rules", what, hint)

    @contextmanager
    def as_folder(self, files: Files | None = None) -> Iterator[Path]:
        """A temporary folder of house rules for a job: `files`, or else the present ones."""
        with self._folder.scratch() as scratch:
            with writing(self.name):
                for name, content in (self.files() if files is None else files).items():
                    (scratch / name).write_bytes(content)
            yield scratch


def _is_table_file(name: str) -> bool:
    return name.lower().endswith(".toml") and name != SETTINGS_FILE and not name.startswith(".")


@lru_cache(maxsize=12)
def _rules_in(
    system: str, files: tuple[tuple[str, bytes], ...], encoding: str | None
) -> HouseRules:
    """A system's house rules in these files. They are cached, as each keystroke asks again."""
    return HouseRules(system, dict(files), encoding)
