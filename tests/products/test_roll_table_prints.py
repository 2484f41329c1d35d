"""A group's roll tables as inserts and as cards."""

import re
from collections import Counter
from itertools import product

import pdfplumber
import pdfs
import pytest

from critprint.model.dice import Dice

SENTENCE = "The blow lands hard and the target is shaken until it rests."


def table(rows, columns=1, sentences=0):
    """Each cell has a word of its own, such as r3c1."""
    heads = ["Effect"] if columns == 1 else [f"Kind{column}" for column in range(columns)]
    lines = [
        [str(row), *(f"r{row}c{column} hurts. {SENTENCE * sentences}" for column in range(columns))]
        for row in range(1, rows + 1)
    ]
    return "\n".join(
        ",".join(cells).replace(".The", ". The") for cells in [[f"d{rows}", *heads], *lines]
    )


@pytest.mark.parametrize(
    ("shape", "options", "panels"),
    [
        ((6, 1, 0), (), 1),
        ((100, 1, 0), (), 1),
        ((10, 1, 6), ("--orientation", "portrait", "--paper", "a4"), 1),
        ((100, 1, 2), (), 3),
        ((12, 7, 1), (), 2),
        ((12, 2, 1), ("--paper", "4x6in"), None),
    ],
)
@pdfs.skipping_art
def test_an_insert_loses_no_word_and_fills_its_panels(cli, write, shape, options, panels):
    rows, columns, sentences = shape
    cli.ok("screen", write("own.csv", table(*shape)), "--theme", "ink-saver", *options)
    with pdfplumber.open("output/screen-own.pdf") as pdf:
        assert panels in (None, len(pdf.pages))
        words = [page.extract_words(extra_attrs=["size"]) for page in pdf.pages]
        height = pdf.pages[0].height
    counts = Counter(word["text"] for page in words for word in page)
    assert all(
        counts[f"r{row + 1}c{column}"] == 1 for row, column in product(range(rows), range(columns))
    )
    assert counts["rests."] == rows * columns * sentences
    for page in words:
        assert f"d{rows}" in (word["text"] for word in page)
        body = [word for word in page if word["text"] in ("hurts.", "rests.")]
        assert min(word["size"] for word in body) >= 9.99
        assert max(word["bottom"] for word in body) > 0.7 * height


@pdfs.skipping_art
def test_a_few_rows_do_not_stretch_and_bring_their_conditions(cli, write):
    cli.ok("screen", write("own.csv", "d2,Effect\n1,Left prone.\n2,Left alone.\n"))
    with pdfplumber.open("output/screen-own.pdf") as pdf:
        words = pdf.pages[0].extract_words(extra_attrs=["size", "fontname"])
    first, second = (word for word in words if word["text"] == "Left")
    assert second["top"] - first["top"] < 3.5 * first["size"]
    in_the_row, in_the_note = (word for word in words if word["text"].lower().startswith("prone"))
    assert "Bold" in in_the_row["fontname"]
    assert "Bold" in in_the_note["fontname"]


def test_a_table_follows_a_systems_panels_with_its_own_code(cli, write):
    code = cli.json("check", write("Wild Magic.csv", table(6)))["tables"]
    assert "2 panels" in cli.ok("screen", "Wild Magic.csv", "critgen", "--pockets", "1")
    pages = pdfs.pages("output/screen-Wild-Magic-critgen.pdf")
    assert [code in page for page in pages] == [False, True]


def test_a_deck_is_no_insert(cli, write):
    assert "not a roll table" in cli.fails(1, "screen", write("own.csv", "title,text\nA,B.\n"))


def test_each_card_shows_its_range(cli, write):
    ran = cli("deck", write("own.csv", "d%,Melee,Ranged\n01-60,Trip.,Miss.\n61-00,Fall.,Snap.\n"))
    assert "changes the odds" in ran.err
    first, second = pdfs.cards("output/deck-own.pdf")
    assert re.search(r"1–60 on d100.*Trip.*Miss", first, re.S)
    assert re.search(r"61–100 on d100.*Fall.*Snap", second, re.S)


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("d100,Effect\n1-50,A.\n51-100,B.\n", False),
        ("3d6,Effect\n3-10,A.\n11-18,B.\n", False),
        ("2d4,Effect\n" + "".join(f"{face},A.\n" for face in range(2, 9)), True),
        ("d4,Effect\n2 or less,A.\n3-4,B.\n5+,C.\n", True),
    ],
)
def test_the_warning_follows_the_odds(cli, write, text, warned):
    ran = cli("deck", write("own.csv", text))
    assert (ran.status, "changes the odds" in ran.err) == (0, warned)


def test_more_columns_than_a_card_holds_make_more_piles(cli, write):
    assert "4 poker cards" in cli.ok("deck", write("own.csv", table(2, columns=5)))


def test_the_ways_to_roll_each_total():
    rolls = product(range(1, 5), range(1, 5), range(1, 7))
    assert Dice.parse("2d4+1d6-3").ways == Counter(sum(faces) - 3 for faces in rolls)
