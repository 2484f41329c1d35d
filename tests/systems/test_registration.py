"""A system is registered in one place, and every command then knows it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pdfs

HERE = Path(__file__).parent
WITH_TOY = """
import toy, critprint.systems, critprint.cli
critprint.systems.SYSTEMS["toy"] = toy.TOY
critprint.cli.main()
"""


def run(*args):
    environment = os.environ | {"PYTHONPATH": str(HERE), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", WITH_TOY, *args]
    return subprocess.check_output(command, env=environment, encoding="utf-8")


def test_a_fourth_system_rolls():
    attack = ("toy", "club +0 (1d1+1)", "--ac", "11", "--json")
    rolled = json.loads(run("roll", *attack, "--d20", "20"))
    assert (rolled["category"], rolled["damage"]) == ("lucky", 10)
    assert rolled["effects"][0]["ref"] == "Z01"
    assert json.loads(run("roll", *attack, "--d20", "20", "--jinxed"))["category"] == "hit"
    [odds] = json.loads(run("odds", *attack))["results"]
    assert odds["categories"] == {"lucky": "1/20", "hit": "9/20", "miss": "1/2"}


def test_a_fourth_system_prints():
    run("screen", "toy")
    run("deck", "boons")
    assert "deals 5 times" in pdfs.text("output/screen-toy.pdf")
    assert "You find a clover." in pdfs.cards("output/deck-boons.pdf")[0]


def test_a_fourth_system_has_a_summary_and_a_place_in_the_guide():
    run("screen", "toy", "--pockets", "4")
    run("guide")
    assert "deals 5 times" in pdfs.pages("output/screen-toy.pdf")[0]
    assert "deck-boons.pdf 1 sheet" in pdfs.text("output/guide.pdf")


def test_a_fourth_system_is_shown_and_listed():
    assert "Four Leaves" in run("show", "z1")
    assert "toy" in run("--help")
    assert "--jinxed" in run("roll", "--help")
    assert "boons" in run("deck", "--help")


def test_a_fourth_system_is_on_the_web_page():
    run("export", "web")
    page = Path("output/web/index.html").read_text("utf-8")
    assert all(words in page for words in ("You find a clover.", "deals 5 times"))


def test_a_fourth_system_has_handouts_an_encounter_sheet_and_reference_cards():
    Path("ada.csv").write_text("name,attack\nAda,club +3 (1d6+1)\n", encoding="utf-8")
    run("handouts", "ada.csv", "--system", "toy", "-o", "handouts")
    run("encounter", "ada.csv", "--system", "toy", "-o", "fight.pdf")
    run("kit", "toy")
    for path in ("handouts/Ada.pdf", "fight.pdf"):
        assert all(words in pdfs.text(path) for words in ("Lucky", "5d6+5", "Draw a boon."))
    assert "deals 5 times" in pdfs.cards("output/deck-reference.pdf")[0]
    for path in ("handouts/Ada.pdf", "fight.pdf", "output/screen-toy.pdf", "output/guide.pdf"):
        assert not re.search(
            "Horowitz|Smash|Severity|CritGen", pdfs.text(path).replace("Josh Horowitz", "")
        )
