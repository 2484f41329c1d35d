"""What holds for every printed page."""

import re
from pathlib import Path

import pdfplumber
import pdfs
import pytest
from pdfs import assert_no_text_collides, assert_page_is_sound

from critprint.systems import SYSTEMS

DECKS = ["reference", "conditions", "crit", "fumble", "wounds", "mishaps"]
PANELS = {"horowitz": 7, "severity": 11, "critgen": 6}
LAYOUTS = [
    (),
    ("--paper", "a4", "--orientation", "portrait"),
    ("--paper", "a4", "--theme", "ink-saver", "--card-size", "bridge"),
    ("--orientation", "portrait"),
]


def test_the_kit_is_these_files(kit):
    names = {f"screen-{system}.pdf" for system in SYSTEMS} | {f"deck-{deck}.pdf" for deck in DECKS}
    assert {path.name for path in kit().iterdir()} == {*names, "guide.pdf", "OGL.txt"}


def test_a_kit_for_one_system_has_only_its_decks_and_reference_cards(kit):
    names = {path.stem for path in kit("critgen").glob("*.pdf")}
    assert names == {
        "guide",
        "screen-critgen",
        "deck-reference",
        "deck-conditions",
        "deck-crit",
        "deck-fumble",
    }
    assert all("CritGen" in card for card in pdfs.cards(kit("critgen") / "deck-reference.pdf"))


@pytest.mark.parametrize("options", LAYOUTS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_inserts_are_whole_full_and_readable(kit, tables, system, options):
    path = kit(*options) / f"screen-{system}.pdf"
    pages = pdfs.characters(path)
    assert len(pages) == PANELS[system]
    assert all(tables.ruleset(system).stamp.code in page for page in pdfs.pages(path))
    for page, characters in pages:
        assert (page[0] < page[1]) == ("portrait" in options)
        assert_page_is_sound(page, characters, floor=10)
    assert max(pdfs.widest_gaps(path)) < 1 / 5


@pytest.mark.parametrize("paper", ["4x6in", "a5"])
def test_small_inserts_continue_and_lose_nothing(cli, tables, paper):
    cli.ok("screen", "horowitz", "severity", "--paper", paper, "-o", "s.pdf")
    text = pdfs.text("s.pdf")
    for table in ("horowitz-crit", "horowitz-fumble", "wounds", "mishaps"):
        entries = [entry["text"] for entry in cli.json("show", table)["entries"]]
        rules = [text.rpartition(". ")[0] for text in entries] if table == "wounds" else entries
        assert [rule for rule in rules if rule not in text] == []
    for system, table in (("horowitz", "horowitz-crit"), ("severity", "wounds")):
        entries = tables.ruleset(system).table(table).entries
        named = tables.conditions.in_system(system).named_by(entries)
        assert len(named) > 20
        assert [condition.name for condition in named if condition.text not in text] == []
    for page, characters in pdfs.characters("s.pdf", slice(14)):
        assert_page_is_sound(page, characters, floor=10)
    wound_charts = [
        page for page in pdfs.pages("s.pdf") if "Wounds" in page and "Bonus damage is" in page
    ]
    assert [bool(re.search("[BPSM]12", page)) for page in wound_charts] == [True] * 4


@pytest.mark.parametrize(("options", "card"), [(LAYOUTS[0], (180, 252)), (LAYOUTS[2], (162, 252))])
@pytest.mark.parametrize("deck", DECKS)
def test_card_text_stays_inside_the_cut_and_above_its_floor(kit, deck, options, card):
    if deck == "wounds" and "ink-saver" not in options:  # then its piles need no gutters
        options = (*options, "--theme", "ink-saver")
    fronts = slice(0, None, 2)
    for page, characters in pdfs.characters(kit(*options) / f"deck-{deck}.pdf", fronts):
        placed = 0
        for left, bottom, right, top in pdfs.grid(page, card):
            mine = [
                letter
                for letter in characters
                if left < letter["x0"] < right and bottom < letter["y0"] < top
            ]
            placed += len(mine)
            for letter in mine:
                at_the_sides = min(letter["x0"] - left, right - letter["x1"])
                at_the_ends = min(letter["y0"] - bottom, top - letter["y1"])
                assert min(at_the_sides, at_the_ends) >= 9
                is_small_print = letter["y0"] < bottom + 16 or not letter["text"].islower()
                assert letter["size"] >= (6 if is_small_print else 7.5) - 0.01
        assert placed == len(characters)
        assert_no_text_collides(characters)


def test_a_larger_card_gets_larger_type(cli):
    def body_size(size):
        cli.ok("deck", "crit", "--only", "C01", "--card-size", size, "-o", "c.pdf")
        upright = (letter for letter in pdfs.characters("c.pdf")[0][1] if not letter["matrix"][2])
        sizes = [round(letter["size"], 1) for letter in upright if letter["text"].islower()]
        return max(sizes, key=sizes.count)

    assert body_size("poker") + 1 < body_size("tarot") < body_size("index")


@pytest.mark.parametrize(
    ("command", "option"), [(["deck", "crit"], "--card-size"), (["screen"], "--paper")]
)
def test_what_cannot_fit_is_refused_with_a_size_that_would(cli, command, option):
    message = cli.fails(1, *command, option, "2x2in")
    assert not Path("output").exists()
    cli.ok(*command, option, re.search(rf"{option} ([\w.]+\w)", message)[1])


def test_every_pdf_is_self_contained_and_set_up_for_printing(kit):
    for path in kit().glob("*.pdf"):
        content = path.read_bytes()
        assert content.count(b"/BaseFont") > 0
        assert content.count(b"/FontFile2") == content.count(b"/BaseFont")
        assert b"/PrintScaling /None" in content
        assert (b"/DuplexFlipLongEdge" in content) == path.name.startswith("deck")
        with pdfplumber.open(path) as pdf:
            assert pdf.metadata["Title"]
            assert pdf.doc.catalog["Lang"] == b"en-US"
            assert len(list(pdf.doc.get_outlines())) == len(pdf.pages)


def test_ink_saver_takes_at_most_half_the_ink(kit):
    folders = kit(), kit("--theme", "ink-saver")
    color, saver = (sum(map(pdfs.ink, folder.glob("*.pdf"))) for folder in folders)
    assert saver <= color / 2
