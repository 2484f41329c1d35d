"""A job never harms a user's files, and leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from pypdf import PdfWriter
from pypdf.annotations import Text
from reportlab.pdfgen.canvas import Canvas

from critprint.api.output import write_alone
from critprint.errors import CritprintError
from critprint.tables.toml_file import built_in_bytes

ONE_CARD = ("deck", "mishaps", "--only", "X01")


@pytest.mark.parametrize("name", ["notes.docx", "deck.xlsm", "README", "thesis.pdf"])
def test_a_file_of_another_kind_is_never_replaced(cli, write, name):
    assert "left alone" in cli.fails(1, *ONE_CARD, "-o", write(name, "mine"))
    assert Path(name).read_text() == "mine"


def test_an_export_replaces_no_file_of_another_kind(cli, write):
    write("mishaps-back.png", "mine")
    assert "left alone" in cli.fails(1, "export", "png", "mishaps", "--only", "X01", "-o", ".")


def write_foreign_file(name):
    """Write a file of the kind that its name says, as another program would. Return its bytes."""
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".pdf":
        canvas = Canvas(name)
        canvas.drawString(72, 72, "Made with critprint 1.1.0 in mind")
        canvas.save()
    elif path.suffix == ".png":
        Image.new("RGB", (9, 9)).save(path)
    else:
        path.write_text('{"name": "critprint"}' if ".json" in name else "<!DOCTYPE html>critprint")
    return path.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (("handouts", "p.csv"), "Ada.pdf"),
        (("kit", "horowitz", "--only", "R01", "--pockets", 1), "guide.pdf"),
        (ONE_CARD, "deck-mishaps.pdf"),
        (("odds", "horowitz", "+9", "--ac", 9), "odds.pdf"),
        (("export", "web", "horowitz"), "index.html"),
        (("export", "png", *ONE_CARD[1:], "--dpi", 30), "mishaps-back.png"),
        (("export", "tts", *ONE_CARD[1:]), "mishaps.json"),
        (("export", "drivethru", *ONE_CARD[1:]), "mishaps.pdf"),
        (("export", "foundry", "horowitz-crit"), "horowitz-crit.json"),
    ],
)
def test_a_file_that_was_not_named_is_replaced_only_if_critprint_wrote_it(
    cli, write, arguments, name
):
    write("p.csv", "name,attack\nAda,club +1 (1d6)")
    before = write_foreign_file(name)
    assert f"{name}: has no sign that critprint wrote it" in cli.fails(1, *arguments, "-o", ".")
    assert Path(name).read_bytes() == before
    assert {path.name for path in Path().iterdir()} == {"p.csv", name}
    Path(name).unlink()
    cli.ok(*arguments, "-o", ".")
    cli.ok(*arguments, "-o", ".")


def test_a_file_that_is_named_is_replaced(cli):
    before = write_foreign_file("mine.pdf")
    cli.ok(*ONE_CARD, "-o", "./mine.pdf")
    assert Path("mine.pdf").read_bytes() != before


def test_the_default_folder_is_as_safe_as_any_other(cli):
    before = write_foreign_file("output/deck-mishaps.pdf")
    assert "has no sign that critprint wrote it" in cli.fails(1, *ONE_CARD)
    assert Path("output/deck-mishaps.pdf").read_bytes() == before


@pytest.mark.parametrize("output", [(), ("-o", "output/deck-mishaps.pdf")])
def test_a_read_only_file_is_never_replaced(cli, output):
    cli.ok(*ONE_CARD)
    path = Path("output/deck-mishaps.pdf")
    before = path.read_bytes()
    path.chmod(0o444)
    another_card = ("deck", "mishaps", "--only", "X02", *output)
    assert "is read-only, and was left alone" in cli.fails(1, *another_card)
    assert path.read_bytes() == before
    path.chmod(0o644)
    cli.ok(*another_card)
    assert path.read_bytes() != before


def test_names_made_from_a_typed_one_were_not_typed(cli):
    write_foreign_file("x-fronts.pdf")
    write_foreign_file("x-backs.pdf")
    said = cli.fails(1, *ONE_CARD, "--backs", "separate", "-o", "x.pdf")
    assert "x-fronts.pdf" in said and "x-backs.pdf" in said


def annotate(path, incremental):
    saved = PdfWriter(path, incremental=True) if incremental else PdfWriter(clone_from=path)
    saved.add_annotation(0, Text(text="Mine", rect=(9, 9, 99, 99)))
    saved.write(path)


def turn_a_page_as_a_browser_would(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        document[0].set_rotation(90)
        document.save(path)


@pytest.mark.parametrize("folder", [".", "output"])
@pytest.mark.parametrize(
    "change",
    [
        partial(annotate, incremental=True),
        partial(annotate, incremental=False),
        turn_a_page_as_a_browser_would,
    ],
)
def test_a_print_that_someone_changed_is_theirs(cli, folder, change):
    arguments = (*ONE_CARD, "-o", folder) if folder == "." else ONE_CARD
    cli.ok(*arguments)
    path = Path(folder, "deck-mishaps.pdf")
    change(path)
    before = path.read_bytes()
    assert "has been changed since critprint wrote it" in cli.fails(1, *arguments)
    assert path.read_bytes() == before


def retouch(path):
    """Paint a dot, and keep the image's text, as some editors do."""
    kept = PngInfo()
    with Image.open(path) as image:
        for key, text in image.text.items():
            kept.add_text(key, text)
        image.putpixel((0, 0), (1, 2, 3))
        image.save(path, pnginfo=kept)


def edit_a_formula(path):
    path.write_bytes(path.read_bytes().replace(b"1d20", b"1d20 + 7"))


def reformat(path):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"name": "Mine"}, indent=4))


def edit_a_title(path):
    path.write_bytes(path.read_bytes().replace(b"<title>", b"<title>Our "))


@pytest.mark.parametrize(
    ("arguments", "name", "change"),
    [
        (("png", *ONE_CARD[1:], "--dpi", 30), "png/mishaps-back.png", retouch),
        (("foundry", "horowitz-crit"), "foundry/horowitz-crit.json", edit_a_formula),
        (("foundry", "horowitz-crit"), "foundry/horowitz-crit.json", reformat),
        (("web", "horowitz"), "web/index.html", edit_a_title),
    ],
)
def test_an_export_that_someone_edited_is_theirs(cli, arguments, name, change):
    cli.ok("export", *arguments)
    cli.ok("export", *arguments)
    path = Path("output", name)
    change(path)
    before = path.read_bytes()
    assert "has been changed since critprint wrote it" in cli.fails(1, "export", *arguments)
    assert path.read_bytes() == before


def test_an_export_from_before_checksums_is_replaced(cli, write):
    path = Path(write("horowitz-crit.json", '{\n  "generator": "critprint"\n}'))
    cli.ok("export", "foundry", "horowitz-crit", "-o", ".")
    assert json.loads(path.read_bytes())["results"]


def test_our_copy_of_the_license_is_replaced_but_no_other_text(tmp_path):
    path, text = tmp_path / "OGL.txt", built_in_bytes("OGL.txt")
    path.write_bytes(text.splitlines()[0] + b"\n\nAs an older release worded it.")
    write_alone(path, text, None)
    assert path.read_bytes() == text
    path.write_text("OPEN GAME LICENSE, for an adventure of my own")
    with pytest.raises(CritprintError, match="left alone"):
        write_alone(path, text, None)


def test_a_drive_that_is_absent_is_named(cli, monkeypatch):
    monkeypatch.setattr(Path, "exists", lambda path: False)
    assert "there is no such drive" in cli.fails(1, "calibrate", "-o", "Q/c.pdf")


@pytest.mark.parametrize("name", ["out.v2/", "out.pdf/"])
def test_a_trailing_slash_makes_a_folder(cli, name):
    ran = cli(*ONE_CARD, "-o", name)
    assert (Path(name) / "deck-mishaps.pdf").is_file()
    assert ("taken as a folder" in ran.err) == (".pdf" in name)


def test_handouts_of_an_earlier_party_are_pointed_out(cli, write):
    cli.ok(*ONE_CARD, "-o", "out.pdf/")
    first = cli("handouts", write("a.csv", "name,attack\nZoë,club +1 (1d6)"), "-o", "out.pdf")
    second = cli("handouts", write("b.csv", "name,attack\nBo,club +1 (1d6)"), "-o", "out.pdf")
    assert "taken as a folder" in first.err
    assert second.err.endswith("still holds 1 handout from an earlier run: Zoë.pdf\n")


def test_an_abandoned_scratch_folder_is_cleared_but_not_a_busy_one(cli):
    old, busy = Path(".critprint-aaaaaaaa"), Path(".critprint-bbbbbbbb")
    old.mkdir()
    busy.mkdir()
    os.utime(old, (0, 0))
    cli.ok(*ONE_CARD)
    assert list(Path().glob(".critprint-*")) == [busy]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and modes")
def test_a_closed_terminal_leaves_nothing_and_the_scratch_folder_is_not_private():
    command = [sys.executable, "-m", "critprint", "deck", "crit", "--copies", "300"]

    def as_in_a_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    with subprocess.Popen(command, umask=0o022, preexec_fn=as_in_a_terminal) as process:
        while not (scratch := list(Path().iterdir())) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.05)
        assert scratch[0].stat().st_mode & 0o777 == 0o755
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, list(Path().iterdir())) == (130, [])


@pytest.mark.parametrize(("offset", "warned"), [("8,8", True), ("0,-7", True), ("8,2", False)])
def test_an_offset_that_leaves_the_page_is_warned_of(cli, offset, warned):
    assert ("off the page" in cli(*ONE_CARD, "--offset", offset).err) == warned


def test_an_export_never_replaces_the_file_that_it_reads(cli, write):
    table = '{"formula": "1d2", "results": [{"text": "Ow.", "range": [1, 2]}]}'
    assert "left alone" in cli.fails(1, "export", "foundry", write("mine.json", table), "-o", ".")
    assert Path("mine.json").read_text() == table
