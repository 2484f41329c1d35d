"""How cards of one to four panels use their room."""

import re
from itertools import combinations
from math import dist

import pdfplumber
import pdfs
import pytest
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader

from critprint.api.style import open_style
from critprint.press.icons import size_in_circle
from critprint.press.paper import Size
from critprint.press.pdf import Pdf
from critprint.products.cards.built_in_decks import reference_deck
from critprint.products.file_names import title_of
from critprint.products.widgets import draw_shield
from critprint.systems import SYSTEMS

HEADER = "card,type,title,text,multiplier,image\n"


def letters(path, wanted):
    return [letter for letter in pdfs.characters(path)[0][1] if letter["text"] in wanted]


@pytest.mark.parametrize("size", ["poker", "bridge"])
@pytest.mark.parametrize("deck", ["crit", "fumble", "mishaps", "wounds", "conditions"])
def test_a_deck_has_one_size_of_text_and_no_card_loses_its_ornament(cli, deck, size):
    cli.ok("deck", deck, "--card-size", size, "--backs", "none", "-o", "d.pdf")
    used = set()
    for page in PdfReader("d.pdf").pages:  # from the operators, as reading each letter is slow
        fonts = page["/Resources"]["/Font"]
        for name, points in re.findall(r"(/\S+) (\S+) Tf", page.get_contents().get_data().decode()):
            used.add((fonts[name]["/BaseFont"].split("-")[-1], float(points)))
    sizes = {points for face, points in used if face == "Regular"}
    assert len(sizes - {6, 7.5}) <= (deck in ("wounds", "conditions"))  # beside small print
    assert ("SemiBold", 8.4) not in used, "a plain title"


def test_a_save_has_a_color_of_its_own_and_the_line_to_read_aloud_leans(cli, write):
    deck = write(
        "d.csv", "card,type,title,text,flavor\n1,,,Knocked prone. Reflex negates.,Quite a bump."
    )
    cli.ok("deck", deck, "-o", "d.pdf")
    plain, key, save, line = (letters("d.pdf", letter)[0] for letter in "KpxQ")
    assert "SemiBold" not in plain["fontname"]
    assert "SemiBold" in key["fontname"]
    assert "SemiBold" in save["fontname"]
    assert key["non_stroking_color"] == plain["non_stroking_color"]
    assert save["non_stroking_color"] != plain["non_stroking_color"]
    slant = 2  # its place in a letter's matrix
    assert plain["matrix"][slant] == 0
    assert line["matrix"][slant] > 0


def test_a_wound_card_has_all_that_settles_a_wound(kit, tables):
    cards = {card.split()[-1]: card for card in pdfs.cards(kit() / "deck-wounds.pdf")}
    for wound in tables.ruleset("severity").rules.wounds.cards:
        text, first = cards[wound.ref], wound.panels[0]
        assert re.findall(r"CHECK (\S+) \w+ DC (\d+)", text) == [
            ("20–29", "20"),
            ("30–39", "25"),
            ("40+", "30"),
        ]
        assert text.count(first.mechanics.save.text) == 1
        assert first.flavor in text and "2d6 for a ×2 weapon" in text


def test_each_system_has_its_own_bleed_card(kit):
    cards = [card for card in pdfs.cards(kit() / "deck-conditions.pdf") if card.startswith("Bleed")]
    assert [
        re.search(r"^Bleed \((\w+)\) .* at the (\w+) of .* N03$", card).groups() for card in cards
    ] == [
        ("Horowitz", "start"),
        ("Severity", "start"),
        ("CritGen", "end"),
    ]


@pytest.mark.parametrize(("refs", "says"), [(("01-90", "91-00"), True), (("1-3", "4-6"), False)])
def test_cards_of_uneven_ranges_say_which_die_to_roll(cli, write, refs, says):
    cli.ok("deck", write("d.csv", HEADER + "".join(f"{ref},,,Ow.,,\n" for ref in refs)))
    note = "Roll d100. A shuffle alters the odds."
    assert [note in card for card in pdfs.cards("output/deck-d.pdf")] == [says] * 2


def test_three_panels_share_a_column_though_only_one_has_a_picture(cli, write):
    Image.new("RGB", (600, 400)).save("p.png")
    cli.ok("deck", write("d.csv", f"{HEADER}1,@,,q,2,\n1,@,,q,2,p.png\n1,@,,q,2,"), "-o", "d.pdf")
    heads, texts = letters("d.pdf", "@"), letters("d.pdf", "q")
    assert len({round(letter["x0"], 1) for letter in heads + texts}) == 1


def test_the_multiple_is_larger_than_the_text_and_clear_of_the_icon(cli, write):
    cli.ok("deck", write("d.csv", HEADER + "1,a,T,q,7,\n" * 4), "-o", "d.pdf")
    times, text = letters("d.pdf", "×")[0], letters("d.pdf", "q")[0]
    assert times["size"] > text["size"] * 1.1
    assert times["x0"] - text["x0"] > 120


@pytest.mark.parametrize("theme", ["parchment", "color", "ink-saver"])
def test_shields_differ_in_more_than_their_figure(tmp_path, theme):
    pdf = Pdf("", Size(20, 20), open_style(theme))
    for multiplier in (1, 2, 3):
        with pdf.page() as pen:
            draw_shield(pen, multiplier, (10, 10), 18, floor=7.5)
    (tmp_path / "s.pdf").write_bytes(pdf.finish())
    blurred = [image.reduce(8) for image in pdfs.images(tmp_path / "s.pdf", 144)]
    for first, other in combinations(blurred, 2):
        assert max(ImageStat.Stat(ImageChops.difference(first, other)).mean) > 20


def test_two_pictures_are_of_one_height(cli, write):
    Image.new("RGB", (600, 400)).save("wide.png")
    Image.new("RGB", (400, 600)).save("tall.png")
    rows = f"1,a,A,Ow,,wide.png\n1,b,B,{'on and ' * 14},,tall.png"
    cli.ok("deck", write("d.csv", HEADER + rows), "-o", "d.pdf")
    with pdfplumber.open("d.pdf") as pdf:
        heights = [image["height"] for image in pdf.pages[0].images if image["width"] < 140]
    assert heights[0] == pytest.approx(heights[1], abs=0.1)


@pytest.mark.parametrize(
    ("text", "least"), [("q", 19), ("Disintegrated quite", 15), ("q " * 25, 13)]
)
def test_a_few_words_are_set_large(cli, write, text, least):
    cli.ok("deck", write("d.csv", f"{HEADER}1,,,{text},,"), "-o", "d.pdf")
    assert letters("d.pdf", "q")[0]["size"] >= least


def test_a_title_from_a_file_name_has_a_capital_unless_it_is_a_die():
    assert [*map(title_of, ["marsh", "wild_magic", "d6", "NPCs"])] == [
        "Marsh",
        "Wild magic",
        "d6",
        "NPCs",
    ]


def test_no_condition_icon_passes_its_circle(tables, tmp_path):
    pdf = Pdf("", Size(200, 200), open_style())
    for condition in tables.conditions.conditions:
        with pdf.page() as pen:
            pen.icon(condition.icon, (100, 100), size_in_circle(condition.icon, 160), (0, 0, 0))
            pen.circle((100, 100), 82, (1, 1, 1))
    (tmp_path / "i.pdf").write_bytes(pdf.finish())
    assert not any(
        ImageChops.invert(page).getbbox() for page in pdfs.images(tmp_path / "i.pdf", 72)
    )


@pytest.mark.parametrize("theme", ["parchment", "color"])
def test_the_decks_that_are_drawn_from_have_colors_far_apart(theme):
    colors = open_style(theme).theme.colors
    for first, other in combinations(("critical", "fumble", "mishap"), 2):
        assert dist(colors[first], colors[other]) > 0.25


def test_each_systems_reference_cards_have_their_own_back(tables):
    backs = {card.back for card in reference_deck(tables.rulebook(SYSTEMS), SYSTEMS)}
    for part in ("subtitle", "icon", "role"):
        assert len({getattr(back, part) for back in backs}) == len(SYSTEMS)


def test_ink_saver_prints_no_color(kit):
    for path in kit("--theme", "ink-saver").glob("*.pdf"):
        for page in pdfs.images(path, 20):
            assert page.tobytes() == page.convert("L").convert("RGB").tobytes(), path.name


@pytest.mark.parametrize("name", ["Grappled", "Pinned"])
def test_a_hold_has_no_rounds_to_count(tables, name):
    assert [
        condition.track for condition in tables.conditions.conditions if condition.name == name
    ] == [""]
