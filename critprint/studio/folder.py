"""The studio's only state: the plain files of one folder, and the settings among them."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any, Literal

import tomlkit

from critprint.api.options import every_option
from critprint.api.settings import option_name, settings_in
from critprint.errors import CritprintError, Problem, quote
from critprint.readers.files import BYTE_ORDER_MARK, Decoded, decode, read_text, read_toml_text
from critprint.readers.source import Source
from critprint.studio.disk import (
    Transaction,
    content_of,
    path_inside,
    scratch_in,
    transaction,
    writing,
)
from critprint.studio.history import History, UndoStep, version_of
from critprint.tables.house import SETTINGS_FILE
from critprint.tables.toml_file import parse_toml

Draft = dict[str, bytes | None]  # files as an unsaved edit would leave them; None if deleted


class ChangedError(CritprintError):
    """Something is no longer as the screen that would change it last saw it."""

    @classmethod
    def of_file(cls, name: str) -> "ChangedError":
        what = "was changed in another tab or program, so your last change was not saved"
        return cls(Problem(name, what))


class Folder:
    """The studio's folder. Its files are named from it, as in 'fights/crypt.txt'."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.address = ""  # of the screen that is at work, to which Undo comes back
        self._files_read: set[str] = set()  # which the history watches for outside changes
        self._transaction: Transaction | None = None
        self._draft: Draft = {}
        self._draft_folder: Path | None = None
        with writing(str(path)):
            path.mkdir(parents=True, exist_ok=True)
        with self.scratch():  # fails now, and not after the first hero is typed
            pass

    # Reading

    def exists(self, name: str) -> bool:
        return self.path_of(name).exists()

    def names_in(self, subfolder: str) -> list[str]:
        """The bare names of the files in a subfolder, with any that a draft adds or deletes."""
        names = {path.name for path in (self.path / subfolder).glob("*")}
        in_subfolder = PurePosixPath(subfolder)
        drafted = map(PurePosixPath, self._draft)
        names.update(path.name for path in drafted if path.parent == in_subfolder)
        return sorted(name for name in names if self.path_of(str(in_subfolder / name)).is_file())

    def path_of(self, name: str) -> Path:
        """Where a reader or a job finds a file: in the folder, unless a draft has changed it.

        From now on, the history also watches a real file for changes by other programs.
        """
        if self._draft_folder and name in self._draft:
            return self._draft_folder / name
        self._files_read.add(name)
        return self.path / name

    def version(self, name: str) -> str:
        """A digest of a file's content, or "" for a file that is empty or not there."""
        return version_of(self._content(name) or None)

    def expect(self, name: str, version: str | None) -> None:
        """Raise a ChangedError if a version is given and the file no longer has it."""
        if version is not None and self.version(name) != version:
            raise ChangedError.of_file(name)

    def text(self, name: str) -> str:
        """A file's text, with '\\n' for every line end, or "" if there is no such file."""
        path = self.path_of(name)
        return read_text(path, self.encoding, allow_empty=True) if path.exists() else ""

    def exact_text(self, name: str) -> str:
        """A file's text, with its line ends as they are, or "" if there is no such file."""
        return self._decoded(name).text.removeprefix(BYTE_ORDER_MARK)

    def source(self, name: str, text: str) -> Source:
        """A source for a reader, which is the named file as it would be with this text in it."""
        source = Source(self.path / name, self.encoding)
        source.text = text
        return source

    # Writing

    @contextmanager
    def step(self, description: str) -> Iterator[None]:
        """Make all the writes in the block, or none, as one step for Undo.

        A step inside another is part of that one. In a draft, no step is recorded.
        """
        if self._transaction or self._draft_folder:
            yield
            return
        history = self._caught_up_history()
        with transaction(self.path) as changes:
            self._transaction = changes
            try:
                yield
            finally:
                self._transaction = None
            before = {name: history.keep(content) for name, content in changes.before.items()}
            after = {name: history.keep(content_of(self.path / name)) for name in before}
            if after != before:
                history.add(UndoStep(description, before, after, self.address))
            history.save()

    @contextmanager
    def drafting(self, draft: Draft) -> Iterator[None]:
        """In the block, the folder reads as the draft has it, and writes change only the draft."""
        with self.scratch() as scratch:
            self._draft = draft
            self._draft_folder = scratch
            try:
                for name, content in draft.items():
                    self._write_or_delete(name, content)
                yield
            finally:
                self._draft = {}
                self._draft_folder = None

    def write_text(self, name: str, text: str) -> None:
        """Write text that has '\\n' for its line ends, with the line ends that the file had."""
        old_text = self.exact_text(name)
        line_ends = old_text.count("\n")
        had_windows_line_ends = line_ends > 0 and old_text.count("\r\n") == line_ends
        if had_windows_line_ends and "\r" not in text:
            text = text.replace("\n", "\r\n")
        self.write_exact_text(name, text)

    def write_exact_text(self, name: str, text: str, version: str | None = None) -> None:
        """Write text with its line ends as they are, in the file's encoding if that can hold it."""
        text = text.replace("\0", "")  # pasted from a PDF, it would make the file unreadable
        self.write(name, self._encoded(name, text), version)

    def write(self, name: str, content: bytes, version: str | None = None) -> None:
        """Write a file.

        If a `version` is given and the file has another, raise a ChangedError. The version ""
        allows only a file that is new or empty.
        """
        self.expect(name, version)
        self._write_or_delete(name, content)

    def rename(self, name: str, new_name: str) -> None:
        with self.step(f"Rename {name}"):
            self.write(new_name, self._content(name), version="")  # never over another file
            self.delete(name)

    def delete(self, name: str, version: str | None = None) -> None:
        self.expect(name, version)
        self._write_or_delete(name, None)

    def scratch(self) -> AbstractContextManager[Path]:
        """A hidden folder inside this one, which is deleted when the block ends."""
        return scratch_in(self.path)

    # Undo and Redo

    def history(self) -> History:
        """The history, with whatever other programs have changed since it was last looked at."""
        history = self._caught_up_history()
        with suppress(CritprintError):  # a full disk must not stop anyone from looking
            history.save()
        return history

    def undo_or_redo(self, direction: Literal["undo", "redo"], key: str) -> None:
        """Undo or redo the next step.

        It is refused unless its `key` is the one that was offered.
        """
        history = self._caught_up_history()
        history.save()
        is_undo = direction == "undo"
        steps = history.done if is_undo else history.undone
        opposite_steps = history.undone if is_undo else history.done
        if not steps or steps[-1].key != key:
            what = "was changed in another tab or program, so nothing was done"
            hint = "Look at what Undo and Redo offer now."
            raise CritprintError(Problem("Your work", what, hint))
        step = steps.pop()
        versions = step.before if is_undo else step.after
        with transaction(self.path) as changes:
            for name, version in versions.items():
                changes.put(name, history.content(name, version))
            opposite_steps.append(step)
            history.last_seen |= versions
            history.save()

    # The settings

    def settings(self) -> dict[str, Any]:
        """The settings, as the commands read them."""
        return settings_in(self._settings_text(), self.path)

    def typed_settings(self) -> dict[str, Any]:
        """The values in critprint.toml, unchecked, by their options' names.

        Unlike `settings`, this accepts a key that the commands would refuse.
        """
        stored = parse_toml(self._settings_text(), SETTINGS_FILE)
        return {option_name(key): value for key, value in stored.items()}

    def set(self, name: str, typed: str) -> None:
        """Store one setting, or drop it if `typed` is empty. An OptionError refuses a bad value."""
        value = every_option()[name].value_of(typed or None)
        self.typed_settings()  # says what is wrong with a file that is not TOML
        document = tomlkit.parse(self._settings_text())
        spellings = [key for key in document if option_name(key) == name]
        key = spellings[0] if spellings else name.replace("_", "-")
        if typed:
            document[key] = value if isinstance(value, int) else typed
        elif key in document:
            remark = tomlkit.item(document.item(key)).trivia.comment
            del document[key]
            if remark:
                document.add(tomlkit.comment(remark.lstrip("# ")))
        else:
            return
        self.write_text(SETTINGS_FILE, document.as_string())

    @property
    def encoding(self) -> str | None:
        """The encoding that the settings name for the group's files, if any."""
        return str(self.typed_settings().get("encoding", "")) or None

    def _settings_text(self) -> str:
        path = self.path_of(SETTINGS_FILE)
        return read_toml_text(path, None) if path.exists() else ""

    def _caught_up_history(self) -> History:
        """The stored history, with an unsaved step for whatever other programs have changed."""
        history = History(self.path)
        history.catch_up(self._files_read)
        return history

    def _write_or_delete(self, name: str, content: bytes | None) -> None:
        """Write a file, or delete it if the content is None, in the draft or else on the disk."""
        if self._draft_folder:
            self._draft[name] = content
            path = path_inside(self._draft_folder, name)
            with writing(name):
                path.parent.mkdir(parents=True, exist_ok=True)
                if content is None:
                    path.unlink(missing_ok=True)
                else:
                    path.write_bytes(content)
        elif self._transaction:
            self._transaction.put(name, content)
        else:
            with self.step(f"Change {name}"):
                self._write_or_delete(name, content)

    def _content(self, name: str) -> bytes:
        return content_of(self.path_of(name)) or b""

    def _named_encoding(self, name: str) -> str | None:
        """The encoding that the settings name for a file. They name none for TOML."""
        return None if name.endswith(".toml") else self.encoding

    def _decoded(self, name: str) -> Decoded:
        return decode(self._content(name), name, self._named_encoding(name))

    def _encoded(self, name: str, text: str) -> bytes:
        """Encode text as its file is encoded now, or as UTF-8 if that encoding cannot hold it.

        If the settings name the encoding, a character that it lacks is refused instead.
        """
        try:
            old = self._decoded(name)
        except CritprintError:  # a file that is not text is being replaced
            old = Decoded("", self._named_encoding(name) or "ascii")
        mark = BYTE_ORDER_MARK if old.text.startswith(BYTE_ORDER_MARK) else ""
        try:
            return (mark + text).encode(old.encoding)
        except UnicodeEncodeError as error:
            if self._named_encoding(name):
                what = f"{old.encoding}, its encoding, has no {quote(error.object[error.start])}"
                raise CritprintError(Problem(name, what)) from None
        # Excel needs the mark to know a CSV for UTF-8.
        return text.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")
