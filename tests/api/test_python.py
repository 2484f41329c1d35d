"""The public Python names."""

import inspect
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import pdfs
import pytest

import critprint
from critprint.api import values
from critprint.api.job import Job, public
from critprint.api.jobs import cards
from critprint.api.option_kinds import Option
from critprint.api.options import Options, SystemOptions, every_option, system_options
from critprint.api.settings import read_settings, settings_for

SWORD = "longsword +9 (1d8+5/19-20)"


def test_the_public_names():
    jobs = {"deck", "draw", "handouts", "kit", "odds", "roll", "screen"}
    jobs |= {"bestiary", "check", "encounter", "export"}
    assert set(critprint.__all__) == {"CritprintError", "__version__", *jobs}
    assert all(callable(getattr(critprint, name)) for name in jobs)


def test_importing_it_loads_no_library():
    script = "import critprint, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"click", "msgspec", "reportlab"} & set(loaded)


def test_a_roll_is_frozen_and_is_its_json(cli, capsys):
    rolled = critprint.roll("horowitz", SWORD, ac=18, d20=[19, 12, 15], seed=1)
    assert capsys.readouterr() == ("", "")
    assert (rolled.category, rolled.severity, rolled.effects[0].ref) == ("smash", None, "6")
    typed = ("roll", "horowitz", SWORD, "--ac", 18, "--d20", "19,12,15", "--seed", 1)
    assert json.loads(json.dumps(rolled, default=dict)) == cli.json(*typed)
    assert f"{rolled}\n" == cli.ok(*typed)
    copy = pickle.loads(pickle.dumps(rolled))
    assert (copy, str(copy)) == (rolled, str(rolled))
    with pytest.raises(AttributeError):
        rolled.category = "miss"


def test_odds_are_fractions():
    results = critprint.odds("horowitz", SWORD, ac=range(18, 20)).results
    assert [result.ac for result in results] == [18, 19]
    assert results[0].categories["smash"] == results[0].categories.smash == Fraction(11, 200)


def test_a_job_returns_the_paths_that_it_wrote(capsys):
    written = critprint.deck("mishaps", paper="a4", only=["X01", "X02"], output=Path("x.pdf"))
    assert written == [Path("x.pdf")]
    assert pdfs.sizes("x.pdf")[0] == (595.3, 841.9)
    assert capsys.readouterr() == ("", "")


def test_errors_and_warnings_speak_of_parameters(write):
    with pytest.raises(critprint.CritprintError, match="paper: 'a44' is not a size"):
        critprint.screen(paper="a44")
    with pytest.raises(critprint.CritprintError, match="Did you mean 'paper'"):
        critprint.screen(papr="a4")
    with pytest.raises(critprint.CritprintError, match="It would fit paper='"):
        critprint.deck("mishaps", paper="1x1in")
    with pytest.warns(UserWarning, match="skipped"):
        critprint.handouts(write("p.csv", 'name,attack\nAda,"club +1 (1d6), swarm (1d6)"'))


def test_names_may_come_in_a_list():
    assert critprint.deck(["crit", "fumble"], only="C01,F01") == [
        Path("output/deck-crit-fumble.pdf")
    ]
    assert critprint.screen(["critgen"], pockets=1) == [Path("output/screen-critgen.pdf")]


def test_the_newer_jobs():
    [wolf] = critprint.check("dire wolf").characters
    assert (wolf.cr, wolf.attacks[0].bonuses, wolf.saves.will) == ("3", (7,), 2)
    assert critprint.bestiary("wolf", cr=3).creatures[0].name == "Dire Wolf"
    assert critprint.encounter(["wolf", "2 ghouls"]) == [Path("output/encounter-wolf-ghoul.pdf")]
    assert critprint.export("foundry", "horowitz-crit")[0].name == "horowitz-crit.json"


@pytest.mark.parametrize(
    ("typed", "native"),
    [
        ({"ac": "12-14"}, {"ac": range(12, 15)}),
        ({"ac": "18", "plus": ["2/0", "1"]}, {"ac": 18, "plus": (2, 1)}),
        ({"ac": 9, "fortification": "25%"}, {"ac": 9, "fortification": 25, "size": None}),
    ],
)
def test_a_value_may_be_given_as_it_is_typed(typed, native):
    assert critprint.odds("horowitz", SWORD, **typed) == critprint.odds("horowitz", SWORD, **native)


def test_help_shows_each_option():
    parameters = inspect.signature(critprint.roll).parameters
    assert (parameters["iterative"].default, parameters["bank"].default) == (1, False)
    assert "ac: The target's AC." in critprint.roll.__doc__


def test_the_types_list_just_the_options_that_are_declared():
    assert SystemOptions.__annotations__.keys() == system_options().keys()
    job_with_no_options = Job(lambda: None, {})
    for name in every_option().keys() - system_options().keys():
        assert getattr(job_with_no_options, name) == every_option()[name].value_of(None)


def test_a_new_option_for_one_job_breaks_no_other(monkeypatch):
    corners = Option("How round.", "N", values.whole_number(0, 9), default=3)
    corners.__set_name__(Options, "corners")
    monkeypatch.setattr(Options, "corners", corners, raising=False)
    seen = []

    def sheets_for(deck, job):  # `deck` and `kit` share this helper
        seen.append(job.corners)
        return 1

    monkeypatch.setattr(cards, "sheets_for", sheets_for)

    @public
    def round_deck(job: Job, *, corners: Annotated[int | str | None, corners] = None):
        """A job that takes the new option."""
        cards.sheets_for([], job)

    round_deck(corners="5")
    critprint.kit("critgen", only="C01", pockets=1)
    assert seen == [5, 3]
    assert "corners: How round.  [default: 3]" in round_deck.__doc__
    with pytest.raises(critprint.CritprintError, match="no such option"):
        critprint.kit(corners=5)


SCRIPT = """
from fractions import Fraction
from pathlib import Path
import critprint

rolled = critprint.roll("critgen", "+9", ac=18, d20=[20, 12], stance="Haste", bank=True)
ref: str = rolled.effects[0].ref
chance: Fraction = critprint.odds("all", "+9", ac="12-30").results[0].categories["hit"]
paths: list[Path] = critprint.deck("crit", Path("mine.csv"), offset=(1, -0.5), output="x.pdf")
names: list[str] = [wolf.name for wolf in critprint.bestiary("wolf", cr="1-5").creatures]
critprint.roll("horowitz", "+9", acc=18)  # wrong
critprint.kit(copies=[2])  # wrong
damage: str = rolled.damage  # wrong
rolled.categroy  # wrong
rolled.category = "miss"  # wrong
critprint.rol  # wrong
"""


def test_mypy_accepts_right_uses_and_rejects_wrong_ones(write):
    root = Path(critprint.__file__).parent.parent
    cache = f"--cache-dir={root / '.mypy_cache/api'}"
    # The public types are our own, and reading the libraries' too would take ten seconds.
    options = ["--strict", "--follow-imports=silent", "--no-site-packages", cache]
    command = [sys.executable, "-m", "mypy", *options, write("script.py", SCRIPT)]
    env = os.environ | {"MYPYPATH": str(root)}
    said = subprocess.run(command, env=env, capture_output=True, text=True, check=False).stdout
    faulted = {int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line}
    lines = enumerate(SCRIPT.splitlines(), start=1)
    assert faulted == {number for number, line in lines if "# wrong" in line}
    assert 'Unexpected keyword argument "acc"' in said


def test_a_thread_with_another_folders_settings_prints_as_the_command_does(
    cli, tmp_path, monkeypatch
):
    cli.ok("init", folder := tmp_path / "group")
    settings = 'data = "."\ntheme = "theme.toml"\nparty = ["party.csv"]\npaper = "a4"\nseed = 1'
    (folder / "critprint.toml").write_text(settings)
    given = {"output": tmp_path / "thread.pdf"}
    options = settings_for(critprint.encounter, read_settings(folder), given) | given
    with ThreadPoolExecutor() as pool:
        [written] = pool.submit(critprint.encounter, "ghoul", **options).result()
    monkeypatch.chdir(folder)
    cli.ok("encounter", "ghoul", "-o", "command.pdf")
    assert written.read_bytes() == Path("command.pdf").read_bytes()


def test_a_job_s_names_are_no_option():
    with pytest.raises(critprint.CritprintError, match="no such option"):
        critprint.kit(systems=["horowitz"])
