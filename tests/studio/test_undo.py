"""Undo and Redo, and files that stay whole and keep their encoding."""

import errno
import os
from pathlib import Path

import pytest

from critprint.errors import CritprintError
from critprint.studio import history
from critprint.studio.folder import Folder
from critprint.studio.history import HISTORY_FOLDER

SETTINGS = Path("critprint.toml")


def undo(folder):
    folder.undo_or_redo("undo", folder.history().done[-1].key)


def test_a_change_is_undone_and_redone_by_name(tab):
    page = tab("/kit").edit("/settings", {"paper": "a4"})
    assert (page.offer("undo"), page.offer("redo")) == ("Set the paper to a4", None)
    page.undo()
    assert not SETTINGS.exists()
    assert (page.offer("undo"), page.offer("redo")) == (None, "Set the paper to a4")
    page.redo()
    assert SETTINGS.read_text() == 'paper = "a4"\n'


def test_undo_does_only_what_it_offered(tab):
    page = tab("/kit").edit("/settings", {"paper": "a4"})
    SETTINGS.write_text("pockets = 3\n")
    assert "nothing was done" in page.undo(status=422)
    assert SETTINGS.read_text() == "pockets = 3\n"
    assert page.open("/kit").offer("undo") == "Change to critprint.toml in another program"


def test_a_file_that_another_program_broke_can_be_had_back(tab):
    SETTINGS.write_text("pockets = 3\n")
    page = tab("/kit")
    SETTINGS.write_text("pockets = = 3\n")
    page.open("/kit").undo()
    assert SETTINGS.read_text() == "pockets = 3\n"


def test_an_undone_change_from_outside_outlives_new_work():
    folder, notes = Folder(Path()), Path("notes.txt")
    folder.write_text("notes.txt", "ours")
    notes.write_text("theirs")
    undo(folder)
    folder.write_text("notes.txt", "newer")
    versions = []
    while folder.history().done:
        undo(folder)
        versions.append(notes.exists() and notes.read_text())
    assert versions == ["ours", "theirs", "ours", False]


@pytest.mark.parametrize("writes_that_fit", range(6))
def test_a_step_on_a_full_disk_changes_nothing(monkeypatch, writes_that_fit):
    def fill_up(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    def change_three_files():
        with folder.step("Change three files"):
            folder.write_text("changed.txt", "new")
            folder.delete("deleted.txt")
            folder.write_text("fights/made.txt", "made")

    Path("changed.txt").write_text("old")
    Path("deleted.txt").write_text("here")
    folder, room = Folder(Path()), iter(range(writes_that_fit))
    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(CritprintError, match="Free some space"):
        change_three_files()
    files = {path.name: path.read_text() for path in Path().glob("[!.]*")}
    assert (files, folder.history().done) == ({"changed.txt": "old", "deleted.txt": "here"}, [])


@pytest.mark.parametrize(("bound", "most"), [("MOST_STEPS", 3), ("MOST_BYTES", 40)])
def test_the_history_is_bounded(monkeypatch, bound, most):
    monkeypatch.setattr(history, bound, most)
    folder = Folder(Path())
    for digit in "123456":
        folder.write_text("notes.txt", digit * 10)
    versions = {path.read_text()[0] for path in Path(HISTORY_FOLDER).glob("?" * 16)}
    assert (len(folder.history().done), versions) == (3, set("3456"))


def test_a_job_clears_old_scratch_folders_and_leaves_the_history(cli):
    Folder(Path()).write_text("notes.txt", "ours")
    Path(".critprint-0123abcd").mkdir()
    for hidden in Path().glob(".*"):
        os.utime(hidden, (0, 0))
    cli.ok("calibrate")
    assert [path.name for path in Path().glob(".*")] == [HISTORY_FOLDER]


def test_a_damaged_history_starts_afresh(tab):
    page = tab("/kit").edit("/settings", {"paper": "a4"})
    Path(HISTORY_FOLDER, "steps.json").write_text('{"done": [')
    assert page.open("/kit").offer("undo") is None
    assert page.edit("/settings", {"pockets": "3"}).offer("undo") == "Set the pockets to 3"


@pytest.mark.filterwarnings("ignore::critprint.errors.CritprintWarning")
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("utf-8", ""),
        ("utf-8", "\ufeff"),
        ("cp1252", ""),
        ("utf-16-le", "\ufeff"),
        ("utf-16-be", "\ufeff"),
    ],
)
def test_a_file_is_written_in_the_encoding_that_it_was_read_in(encoding, mark):
    text = f"{mark}name,ac\r\nChloé,15\r\n"
    Path("party.csv").write_bytes(text.encode(encoding))
    folder = Folder(Path())
    folder.write_text("party.csv", folder.text("party.csv").replace("15", "16"))
    assert Path("party.csv").read_bytes() == text.replace("15", "16").encode(encoding)
