"""How cards of one to four panels use their room."""

from math import dist

import pdfplumber
import pdfs
import pytest
from PIL import Image, ImageChops

from critprint.api.style import open_style
from critprint.press.icons import size_in_circle
from critprint.press.paper import Size
from critprint.press.pdf import Pdf
from critprint.products.file_names import title_of

HEADER = "card,type,title,text,multiplier,image\n"


def letters(path, wanted):
    return [it for it in pdfs.characters(path)[0][1] if it["text"] in wanted]


@pytest.mark.parametrize("deck", ["crit", "fumble"])
def test_a_four_panel_deck_has_one_size_of_text(kit, deck):
    fronts = [it for _, page in pdfs.characters(kit() / f"deck-{deck}.pdf")[::2] for it in page]
    body = {round(it["size"], 1) for it in fronts if "Regular" in it["fontname"]}
    assert body == {6, 7.5}  # with the footer's
    assert not [
        it for it in fronts if "SemiBold" in it["fontname"] and it["size"] == pytest.approx(8.4)
    ], "a plain title"


def test_three_panels_share_a_column_and_sit_in_the_middle_of_their_rows(cli, write):
    Image.new("RGB", (600, 400)).save("p.png")
    cli.ok("deck", write("d.csv", f"{HEADER}1,@,,q,2,\n1,@,,q,2,p.png\n1,@,,q,2,"), "-o", "d.pdf")
    heads, texts = letters("d.pdf", "@"), letters("d.pdf", "q")
    assert len({round(it["x0"], 1) for it in texts}) == 1
    assert texts[0]["top"] == pytest.approx((heads[0]["top"] + heads[1]["top"]) / 2, abs=3)


def test_the_multiple_is_larger_than_the_text_and_clear_of_it(cli, write):
    cli.ok("deck", write("d.csv", HEADER + "1,a,,q,7,\n" * 4), "-o", "d.pdf")
    times, text = letters("d.pdf", "×")[0], letters("d.pdf", "q")[0]
    assert times["size"] > text["size"] * 1.1
    assert text["x0"] - times["x0"] > 15


def test_two_pictures_are_of_one_height(cli, write):
    Image.new("RGB", (600, 400)).save("wide.png")
    Image.new("RGB", (400, 600)).save("tall.png")
    rows = f"1,a,A,Ow,,wide.png\n1,b,B,{'on and ' * 14},,tall.png"
    cli.ok("deck", write("d.csv", HEADER + rows), "-o", "d.pdf")
    with pdfplumber.open("d.pdf") as pdf:
        heights = [it["height"] for it in pdf.pages[0].images if it["width"] < 140]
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


def test_the_slashing_pile_is_unlike_the_red_and_brown_decks():
    colours = open_style().theme.colours
    for role in ("critical", "wound", "mishap", "fumble"):
        assert dist(colours["slashing"], colours[role]) > 0.25


@pytest.mark.parametrize("name", ["Grappled", "Pinned"])
def test_a_hold_has_no_rounds_to_count(tables, name):
    assert [it.track for it in tables.conditions.conditions if it.name == name] == [""]
