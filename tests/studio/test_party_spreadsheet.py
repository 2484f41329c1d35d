"""The studio's party.csv survives a spreadsheet. LibreOffice is tried here, and Excel is not."""

import csv
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from critprint.readers.grid.worksheet import with_text_mark, without_text_mark

FILE = Path("party.csv")
NAMES = [
    *("=1+1", "1/2", "@x", "-1", "007", "+7", "19-20", "1e5", "25%", "May 5", "true", "(3)"),
    *("'=1", "'Tis", "3 pm", "1,000", "Bo; Jo"),
]
# Commas, quotes, UTF-8, from row 1, US English. Quoted cells are not text, special numbers are
# detected, and the last option works out formulas.
OPENING = "CSV:44,34,76,1,,1033,false,true,false,false,false,0,true"


def saved_by_libreoffice(*files):
    if not shutil.which("soffice") and not os.environ.get("CRITPRINT_NEEDS_LIBREOFFICE"):
        pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={Path('profile').absolute().as_uri()}"
    saving = ["--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "--outdir", "saved"]
    command = ["soffice", profile, "--headless", f"--infilter={OPENING}", *saving, *files]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return [Path("saved", file) for file in files]


def cells(file):
    return list(csv.reader(file.read_text("utf-8-sig").splitlines()))


def test_libreoffice_changes_nothing(tab, cli):
    weapon = {"0.weapon": "sword", "0.bonus": "+10/+5", "0.damage": "1d8+3", "0.crit": "19-20"}
    for name in NAMES:
        tab("/party?hero=new").edit("/party", {"name": name, "will": "-1", "ac": "18"} | weapon)
    Path("bare.csv").write_text("=1+1,007,1/2\n")
    saved, bare = saved_by_libreoffice(FILE, Path("bare.csv"))
    assert not {"=1+1", "007", "1/2"} & {*cells(bare)[0]}  # so its detection is on
    assert cells(saved) == cells(FILE)
    saved.replace(FILE)
    assert [hero["name"] for hero in cli.json("check", FILE)["characters"]] == NAMES
    assert weapon.items() | {("name", "=1+1")} <= tab("/party").fields.items()


def test_a_file_that_becomes_the_party_is_marked_too(tab):
    other = Path("other.csv")
    other.write_text("name,weapon,bonus,damage,notes\nOda,axe,+10/+5,1d8,=A1\n")
    with other.open("rb") as file:
        tab("/party").post("/party/open", file=(file, other.name))
    assert FILE.read_text() == other.read_text().replace("+10", "'+10")


@given(st.text("'=+-@019/ .aeMy"))
def test_any_text_reads_back(text):
    assert without_text_mark(with_text_mark(text)) == text


@pytest.mark.parametrize("text", ["18", "0", "1d8+5", "19-20/x2", "Fighter 5", "'Tis", "'49er"])
def test_what_a_spreadsheet_leaves_alone_has_no_mark(text):
    assert with_text_mark(text) == without_text_mark(text) == text
