"""One card or one panel, for whoever is editing it."""

from pathlib import Path

import pdfs
import pytest

from critprint.api.jobs.proof import proof
from critprint.errors import CritprintError, OptionError

LONG = "It reels and sways. " * 60


def rules(name, text):
    Path("ours").mkdir()
    Path(f"ours/{name}.toml").write_text(f"format = 2\n{text}\n", encoding="utf-8")
    return "ours"


def slashing(title="Cut Down", text="Knocked prone."):
    return f'[cards.C03]\nslashing = {{ title = "{title}", multiplier = 2, text = "{text}" }}'


def test_a_card_is_printed_alone_under_the_house_rules():
    [page] = pdfs.pages(*proof("crit", "c3", data=rules("crit", slashing())))
    assert "Cut Down" in page and "C03" in page and "C04" not in page


@pytest.mark.parametrize("ref", ["5–6", "6"])
@pytest.mark.parametrize(("pockets", "title"), [(None, "Critical Effects"), (1, "in Brief")])
def test_a_row_is_shown_on_the_panel_that_the_screen_has(ref, pockets, title):
    data = rules("horowitz", 'crit = [{ low = 5, high = 6, text = "Sings a dirge" }]')
    [page] = pdfs.pages(*proof("horowitz-crit", ref, pockets=pockets, data=data))
    assert "Sings a dirge" in page and title in page


def test_a_wound_has_a_panel_too():
    [page] = pdfs.pages(*proof("wounds", "P02", panel=True))
    assert "Piercing Wounds" in page


@pytest.mark.parametrize(
    ("table", "ref", "written", "fields"),
    [
        ("crit", "C03", slashing(text=LONG), ["slashing.text"]),
        ("crit", "C03", slashing(title="W" * 60), ["slashing.title"]),
        ("crit", "C03", slashing("Ow 🦄", "Ow 🦄"), ["slashing.text", "slashing.title"]),
        ("crit", "C03", slashing(text=LONG).replace("slashing", "any"), ["any.text"]),
        ("wounds", "S02", f'[cards.S02]\nsevere = "{LONG}"', ["severe.text"]),
        ("wounds", "S02", '[cards.S02]\ntitle = "Ow 🦄"', ["title"]),
        ("horowitz-crit", "4", 'crit = [{ roll = 4, text = "Ow 🦄" }]', ["text"]),
        ("horowitz-crit", "5", 'crit = [{ roll = 4, text = "Ow 🦄" }]', [None]),
    ],
)
def test_what_cannot_be_printed_names_its_field(table, ref, written, fields):
    with pytest.raises(CritprintError) as refusal:
        proof(table, ref, data=rules(table.removesuffix("-crit"), written))
    assert [problem.column for problem in refusal.value.problems] == fields


def test_an_unknown_card_is_refused():
    with pytest.raises(OptionError, match="'C99' is not a card"):
        proof("crit", "C99")
