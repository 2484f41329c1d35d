"""What holds in every theme, and what a group's own may change."""

import json
import re
from pathlib import Path

import pdfs
import pytest
import reportlab
from PIL import Image, ImageColor

import critprint
from critprint.press.icons import GRID, known_icon, svg_path
from critprint.press.pen import Pen
from critprint.products.widgets import condition_icon

THEMES = ["parchment", "color", "ink-saver"]
DECKS = ("deck", "reference", "conditions", "crit", "fumble", "wounds", "mishaps")
SAMPLE = (*DECKS, "--only", "R01,R04,R06,R14,N06,C02,F04,B01,P01,S01,M01,X01")
AWKWARD = """format = 1
[colors]
paper = "#20242A"
ink = "#EEE"
critical = "#777777"
fumble = "#FFEE88"
"""
VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"


def luminance(colour):
    linear = [
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in colour
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("theme", [*THEMES, "own.toml"])
@pytest.mark.parametrize("command", [SAMPLE, ("screen", "horowitz")], ids=["cards", "inserts"])
def test_every_letter_stands_out_from_what_is_behind_it(cli, write, monkeypatch, command, theme):
    write("own.toml", AWKWARD)
    cli.ok(*command, "--theme", theme, "-o", "text.pdf")
    monkeypatch.setattr(Pen, "text", lambda *_, **__: None)
    cli.ok(*command, "--theme", theme, "-o", "bare.pdf")
    pages = zip(pdfs.characters("text.pdf"), pdfs.images("bare.pdf", 72), strict=True)
    for (_, characters), ground in pages:
        for letter in characters:
            behind = ground.getpixel(
                ((letter["x0"] + letter["x1"]) / 2, (letter["top"] + letter["bottom"]) / 2)
            )
            pair = (
                luminance(letter["non_stroking_color"]),
                luminance([channel / 255 for channel in behind]),
            )
            assert max(pair) / min(pair) >= 4.5, (
                letter["text"],
                letter["x0"],
                letter["top"],
                behind,
            )


@pytest.mark.parametrize(
    "command", [(*SAMPLE, "--bleed", 2), ("screen", "critgen")], ids=["cards", "inserts"]
)
def test_text_has_the_same_place_and_size_in_every_theme(cli, command):
    """The floors and safe zones that test_pages.py finds in one theme thus hold in them all."""

    def placed(theme):
        cli.ok(*command, "--theme", theme, "-o", "t.pdf")
        pages = pdfs.characters("t.pdf")
        return [
            (letter["text"], letter["x0"], letter["y0"], letter["size"])
            for _, page in pages
            for letter in page
        ]

    assert placed("parchment") == placed("colour") == placed("ink-saver")


@pytest.mark.parametrize("theme", THEMES)
def test_a_second_run_gives_the_same_bytes_with_no_transparency(cli, theme):
    for name in ("a.pdf", "b.pdf"):
        said = cli.ok(*SAMPLE, "--theme", theme, "-o", name)
    content = Path("a.pdf").read_bytes()
    assert content == Path("b.pdf").read_bytes()
    assert content.startswith(b"%PDF-1.7")
    assert not re.search(rb"/SMask|/ExtGState|/Transparency", content)
    assert ("--theme color uses less ink" in said) == (theme == "parchment")


def test_art_is_stored_once_and_the_kit_is_small(kit):
    assert (kit() / "deck-crit.pdf").read_bytes().count(b"/Subtype /Image") == 2
    assert sum(path.stat().st_size for path in kit().iterdir()) < 8_000_000


def test_copied_text_holds_no_icon(kit):
    text = "".join(map(pdfs.text, kit().glob("*.pdf")))
    assert not re.search("[\ue000-\uf8ff\ufffd\x00-\x1f]", text)


def test_figures_in_a_heading_are_not_in_the_face_whose_1_is_an_i(cli, write):
    cli.ok("deck", write("d.csv", "card,title,text\nA,Room 101,Ow"), "-o", "d.pdf")
    letters = pdfs.characters("d.pdf")[0][1]
    start = "".join(letter["text"] for letter in letters).index("Room101")
    assert ["Cinzel" in letter["fontname"] for letter in letters[start : start + 7]] == [1] * 4 + [
        0
    ] * 3


def test_each_condition_has_an_icon_of_its_own(tables):
    icons = [condition.icon for condition in tables.conditions.conditions]
    assert len(set(icons)) == len(icons)
    assert list(map(condition_icon, tables.conditions.conditions)) == icons


def test_an_older_conditions_file_takes_the_usual_icons_and_keeps_its_code(cli, house):
    data = house("conditions.toml", 'icon = "cut-palm"\n', "")
    cli.ok("deck", "conditions", "--only", "N03", *data, "-o", "a.pdf")
    cli.ok("deck", "conditions", "--only", "N03", "-o", "b.pdf")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_an_icon_is_found_however_it_is_typed_and_serves_as_svg():
    path = svg_path(known_icon(" Kraken_Tentacle", ""))
    assert re.fullmatch(r"M[-\d MLC]+", path)
    assert GRID * 0.9 < max(map(int, re.findall(r"\d+", path))) < GRID * 1.1
    with pytest.warns(match="Did you mean 'kraken-tentacle'"):
        assert known_icon("kraken-tentacel", "") == ""


def test_each_wound_pile_has_its_own_back_on_paper_and_in_exports(cli):
    piles, only = ["bludgeoning", "piercing", "slashing", "magic"], ("--only", "B01,P01,S01,M01")
    cli.ok("deck", "wounds", *only, "-o", "d.pdf")
    assert pdfs.pages("d.pdf")[1].lower().replace("wound ", "").split() == piles
    cli.ok("export", "tts", "wounds", *only, "-o", "tts")
    cli.ok("export", "png", "wounds", *only, "--dpi", 30, "-o", "png")
    names = {"wounds-back.png", *(f"wounds-back-{pile}.png" for pile in piles)}
    for folder in ("tts", "png"):
        assert len({Path(folder, name).read_bytes() for name in names}) == 5
    [deck] = json.loads(Path("tts/wounds.json").read_text())["ObjectStates"]
    backs = [deck["CustomDeck"][str(card_id // 100)]["BackURL"] for card_id in deck["DeckIDs"]]
    assert [url.rpartition("-")[2] for url in backs] == [f"{pile}.png" for pile in piles]


def test_a_groups_theme_gives_its_title_colour_fonts_and_back(cli, write):
    Path("look").mkdir()
    Image.new("RGB", (900, 1200), "#2040C0").save("look/back.png")
    Path("look/own.ttf").write_bytes(VERA.read_bytes())
    keys = 'title = "The Salted Shore"\nback = "back.png"\nbody_font = "own.ttf"'
    theme = write(
        "look/t.toml", f'format = 1\nbase = "color"\n{keys}\n[colors]\nCritical = "#0F3B40"'
    )
    assert cli("deck", "crit", "--only", "C01", "--theme", theme, "-o", "d.pdf").err == ""
    front, back = pdfs.images("d.pdf", 72)
    assert front.getpixel((50, 30)) == pytest.approx(ImageColor.getrgb("#0F3B40"), abs=2)
    assert back.getpixel((404, 100)) == pytest.approx(ImageColor.getrgb("#2040C0"), abs=3)
    assert pdfs.pages("d.pdf")[1] == "The Salted Shore Critical Hit"
    assert not [letter for letter in pdfs.characters("d.pdf")[0][1] if "Fira" in letter["fontname"]]


def test_the_theme_that_init_writes_works_and_a_house_folder_may_hold_others(cli):
    cli.ok("init", "house")
    text = re.sub(r"(?m)^# (?!back|\w+_font)(\w+ =)", r"\1", Path("house/theme.toml").read_text())
    Path("house/coast.toml").write_text(text)
    ran = cli("deck", "crit", "--only", "C01", "--data", "house", "--theme", "house/coast.toml")
    assert (ran.status, ran.err) == (0, "")
    assert "The Salted Shore" in pdfs.text("output/deck-crit.pdf")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('base = "vellum"', "t.toml, base: 'vellum' is not a built-in theme"),
        ('titel = "x"', "Did you mean 'title'?"),
        ('[colors]\ncritcal = "#000"', "Did you mean 'critical'?"),
        ('[colors]\nink = "dark red"', "t.toml, colors.ink: 'dark red' is not a color"),
        ('body_font = "gone.ttf"', "gone.ttf"),
        ('body_font = "a\\u0000.ttf"', "does not exist"),
    ],
)
def test_a_fault_in_a_theme_is_named(cli, write, keys, said):
    assert said in cli.fails(1, "deck", "crit", "--theme", write("t.toml", f"format = 1\n{keys}"))


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('[colors]\nfire = "#FFDD99"', "t.toml, colors.fire: too faint to read"),
        ('[colors]\npaper = "#333"', "t.toml, colors.ink: too faint to read"),
        ('emblem = "gone.png"', "t.toml, emblem: there is no picture"),
        ('emblem = "zzzz"', "t.toml, emblem: there is no icon"),
    ],
)
def test_a_doubt_in_a_theme_is_a_warning(write, keys, said):
    with pytest.warns(match=said):
        critprint.deck("crit", only="C01", theme=write("t.toml", f"format = 1\n{keys}"))


def test_check_takes_a_theme(cli, write):
    cli.ok("check", write("coast.toml", 'format = 1\ntitle = "Coast"'))
    assert "colors.ink" in cli.fails(1, "check", write("t.toml", 'format = 1\ncolors.ink = "x"'))


def test_an_unknown_theme_is_a_usage_error(cli):
    assert "Did you mean 'parchment'?" in cli.fails(2, "deck", "crit", "--theme", "parchmint")


@pytest.mark.parametrize("first_line", ["", 'format = "1"\n', "format = 0\n"])
@pytest.mark.parametrize("command", [("check",), ("deck", "crit", "--theme")])
def test_a_theme_with_no_format_is_told_the_manual_s_number(cli, write, command, first_line):
    said = cli.fails(1, *command, write("coast.toml", f'{first_line}title = "Coast"'))
    assert "Start the file with: format = 1" in said
