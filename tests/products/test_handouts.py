import re
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pdfs
import pypdfium2
import pytest
from pdfs import assert_page_is_sound

from critprint.systems import SYSTEMS

SCYTHE = "scythe +11/+6 (2d4+7/19-20/x4 plus 1d6 cold)"
ONE = f"name,attack\nIlka,{SCYTHE}"
MANY = "bite +6 (1d8), claw +6 (1d4), tail +1 (1d6), gore +6 (1d6), sting +6 (1d4)"
BUSY = (
    "name,player,confirm bonus,attack\nIlka Stormborn of the Ninth Gate,Player 1,4,"
    '"+3 keen flaming burst falchion +40/+35/+30/+25 (1d4-2/15-20 plus 1d6 fire '
    "plus 2d6 vs. undead), odd thing +22/+17/+12/+7 (2d6+9/x4 plus 1d6 cold plus poison), "
    'swarm (2d6)"'
)


@pdfs.skipping_art
def table_rows(path):
    """{AC: the cells of its row}, with d20 modifiers as numbers."""
    with pdfplumber.open(path) as pdf:
        lines = [
            line.replace("−", "-").replace("*", "").split()
            for page in pdf.pages
            for line in page.extract_text().splitlines()
        ]
    rows = [cells for cells in lines if cells[0].isdigit() and cells[-1].endswith("%")]
    return {int(cells[0]): cells[1:] for cells in rows}


def modifier(cell):
    return int(cell.removeprefix("d20") or 0)


def assert_percent(cell, chance):
    rounding = 0.1 if cell.startswith("<") else 0.0501
    assert float(cell.strip("<%")) == pytest.approx(100 * Fraction(chance), abs=rounding)


@pytest.fixture
def sheet(cli, write):
    """A handout's rows, each with the odds and a way to roll at its AC."""

    def rows(system):
        cli.ok("handouts", write("p.csv", ONE), "--system", system, "--ac", "12-31")
        found = table_rows("output/handouts/Ilka.pdf")
        assert list(found) == list(range(12, 32))
        results = cli.json("odds", system, SCYTHE, "--ac", "12-31")["results"]
        for (ac, cells), odds in zip(found.items(), results, strict=True):

            def roll(*faces, ac=ac):
                return cli.json(
                    "roll", system, SCYTHE, "--ac", ac, "--d20", ",".join(map(str, faces))
                )

            lowest = int(cells[0].rstrip("+"))
            assert roll(lowest, 2)["damage"] != 0
            assert roll(lowest - 1, 20)["damage"] == 0
            assert cells[1] == ("19–20" if lowest < 20 else "20")
            assert_percent(cells[-2], odds["effect_on_attacker"])
            assert_percent(cells[-1], odds["effect_on_target"])
            yield cells[2:-2], roll, odds

    return rows


def test_horowitz_rows_are_what_the_resolver_rolls(sheet):
    dice = {
        "smash": (20, 19),
        "critical_smash": (20, 20),
        "stumble": (1, 19),
        "fumble": (1, 2),
        "catastrophe": (1, 1),
    }
    lesser_results = 0  # cells where a Ricksecker rule names another category
    for cells, roll, _ in sheet("horowitz"):
        for cell, (category, faces) in zip(cells, dice.items(), strict=True):
            result = roll(*faces, 1)
            if not cell.startswith("d20"):
                assert result["category"] == cell.lower()
                assert result["category"] != category
                lesser_results += 1
            elif result["category"] == category:
                assert result["effects"][0]["total"] == 1 + modifier(cell)
    assert lesser_results == 3


def test_severity_rows_are_what_the_resolver_rolls(sheet):
    for (on_19, on_20, *tiers), roll, odds in sheet("severity"):
        assert roll(20, 1)["severity"] == 1 + modifier(on_20)
        assert roll(19, 1).get("severity") == (None if on_19 == "—" else 1 + modifier(on_19))
        for cell, tier in zip(tiers, ("light", "moderate", "severe"), strict=True):
            assert_percent(cell, odds["categories"][tier])


def test_critgen_rows_are_what_the_resolver_rolls(sheet):
    for (confirms, fumbles), roll, _ in sheet("critgen"):
        lowest, highest = int(confirms.rstrip("+")), int(fumbles.split("–")[-1])
        assert [roll(20, face)["category"] for face in (lowest - 1, lowest)] == ["hit", "critical"]
        assert [roll(1, face)["category"] for face in (highest, highest + 1)] == ["fumble", "miss"]


def test_no_odds_are_worked_out_unless_asked_for(cli, write, monkeypatch):
    monkeypatch.delattr("critprint.products.fight.by_ac.odds")
    cli.ok("handouts", write("p.csv", ONE))
    assert "by AC" not in pdfs.text("output/handouts/Ilka.pdf")


@pytest.mark.parametrize("paper", ["letter", "a4", "half-letter", "a5"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_two_weapons_fit_one_side_however_much_is_said_of_them(cli, write, system, paper):
    ran = cli("handouts", write("p.csv", BUSY), "--system", system, "--paper", paper)
    assert "skipped 'swarm (2d6)'" in ran.err
    [(page, characters)] = pdfs.characters("output/handouts/party.pdf")
    assert_page_is_sound(page, above_a_cut(characters, page), floor=9)
    text = pdfs.text("output/handouts/party.pdf")
    assert "2d6 vs. undead, never multiplied" in text
    assert "Left out: swarm (2d6)" in text
    assert "deals 1 nonlethal" in text
    assert ("For a threat, add +4" in text) == (system != "severity")


@pytest.mark.parametrize("paper", ["half-letter", "a5"])
def test_two_weapons_with_stances_fit_one_small_page(cli, write, paper):
    weapon = "+15/+10/+5 (1d12+8/x3 plus 1d6 fire),Rage +2/+3; Power Attack -3/+9"
    party = f"name,attack,stances\nUna,flaming burst greataxe {weapon}\n,thundering maul {weapon}"
    cli.ok("handouts", write("p.csv", party), "--paper", paper)
    [(page, characters)] = pdfs.characters("output/handouts/Una.pdf")
    assert_page_is_sound(page, characters, floor=9)


def test_weapons_that_differ_each_give_their_own_effect_roll(cli, write):
    cli.ok("handouts", write("p.csv", f'name,attack\nUna,"{SCYTHE}, club +2 (1d6)"'))
    text = pdfs.text("output/handouts/Una.pdf")
    assert re.findall(r"effect roll \+(\d+)", text) == ["10", "30", "0", "20"]
    assert "Threat Critical Smash +20 or +30 Smash +0 or +10 Critical Hit" in text


def above_a_cut(characters, page):
    """Without the footer of an upper half, which may be as small as any footer."""
    middle = page[1] / 2
    return [
        letter
        for letter in characters
        if not (middle < letter["y0"] < middle + 45 and letter["size"] < 8)
    ]


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595.3, 841.9))])
def test_half_pages_go_two_to_a_sheet_and_clear_the_cut(cli, write, paper, size):
    many = f'"{MANY}"'
    two = '"rapier +9/+4 (1d6+1/18-20 plus 3d6 sneak attack), sling +7 (1d4)"'
    party = f"name,attack\nAl,{two}\nHydra,{many}\nBo,{SCYTHE}\nCy,{SCYTHE}"
    cli.ok("handouts", write("p.csv", party), "--paper", paper, "-o", "out")
    names = [
        re.findall(r"\b(?:Al|Bo|Cy|Hydra|Conditions)\b", page)
        for page in pdfs.pages("out/party.pdf")
    ]
    assert names == [["Hydra"], ["Al", "Bo"], ["Cy", "Conditions"]]
    page, characters = pdfs.characters("out/party.pdf")[1]
    assert_page_is_sound(page, above_a_cut(characters, page), floor=9)
    assert min(abs(letter["y0"] - size[1] / 2) for letter in characters) > 18
    assert pdfs.sizes("out/Al.pdf") == [size]
    assert "at the start of its own turn" in pdfs.text("out/Al.pdf")


@pytest.mark.parametrize("paper", ["letter", "a5"])
def test_more_weapons_and_longer_ranges_continue(cli, write, paper):
    party = write("p.csv", 'name,attack\nHydra,"bite +6 (1d8), claw +6 (1d4), tail +1 (1d6)"')
    cli.ok("handouts", party, "--ac", "1-70", "--paper", paper)
    pages = pdfs.pages("output/handouts/party.pdf")
    assert all(page.startswith("Hydra") for page in pages)
    acs = re.findall(r"\b(\d+) (?:\d+\+|20) 20 d20", " ".join(pages))
    assert acs == [str(ac) for ac in range(1, 71)] * 3


def test_every_character_gets_a_file_of_their_own_inside_the_folder(cli, write):
    names = ["Kit", "kit", "Kit", "../../Up?", "PARTY", "con", "<Ann> & Зоя", "さくら", "?"]
    rows = [f"{name},Player {number},club +2 (1d6)" for number, name in enumerate(names)]
    cli.ok("kit", "horowitz", "--party", write("p.csv", "\n".join(["name,player,attack", *rows])))
    files = {path.name.casefold() for path in Path("output/handouts").iterdir()}
    assert len(files) == len(names) + 1
    assert "con.pdf" not in files
    pages = pdfs.pages("output/handouts/party.pdf")
    titles = re.findall(r"(\S+(?: & \S+)?) Player \d", " ".join(pages))
    assert titles == names


def test_a_mistake_anywhere_writes_nothing(cli, write):
    party = write("p.csv", "name,weapon,bonus,damage\nAda,club,+2,1d6\nBo,club,+2,1d")
    assert "row 3, column damage" in cli.fails(1, "kit", "--party", party)
    assert "U+05D0" in cli.fails(1, "handouts", write("q.csv", "name,attack\nא,club +2 (1d6)"))
    assert not Path("output").exists()


def test_check_says_what_it_understood(cli, write):
    party = write(
        "p.csv", 'name,attack\nAda,"+1 longsword +9/+4 (1d8+5/19-20 plus 1d6 fire), swarm (3d6)"'
    )
    [ada] = cli.json("check", party)["characters"]
    expected = {
        "name": "+1 longsword",
        "bonuses": [9, 4],
        "damage": "1d8+5",
        "threat": 19,
        "multiplier": 2,
        "extra": ["1d6"],
        "types": ["slashing"],
    }
    assert expected.items() <= ada["attacks"][0].items()
    assert ada["skipped"] == [{"text": "swarm (3d6)", "why": "it has no attack roll"}]


def test_an_emoji_in_a_name_is_left_out_with_a_warning(cli, write):
    ran = cli(
        "handouts", write("party.csv", "name,attack\nAl 🐺 Fang,axe 🪓 +1 (1d6)"), "-o", "out"
    )
    assert "'Al 🐺 Fang' is printed as 'Al Fang'" in ran.err
    assert pdfs.pages("out/party.pdf")[0].startswith("Al Fang")


def test_who_picks_the_handouts(cli, write):
    party = write("party.csv", "name,attack\nAl,axe +1 (1d6)\nBo,\nCy,swarm (1d6)")
    ran = cli("handouts", party, "--who", "al", "-o", "out")
    assert ran.err == ""
    assert sorted(file.name for file in Path("out").iterdir()) == ["Al.pdf", "party.pdf"]


@pytest.mark.parametrize("paper", ["a5", "half-letter", "a4"])
@pdfs.skipping_art
def test_each_page_of_rows_keeps_its_headings_apart_and_explains_its_star(cli, write, paper):
    cli.ok("handouts", write("p.csv", ONE), "--paper", paper, "--ac", "1-60")
    with pdfplumber.open("output/handouts/Ilka.pdf") as pdf:
        pages = [page for page in pdf.pages if page.search("by AC")]
        assert len(pages) == (1 if paper == "a4" else 2)
        for page in pages:
            assert page.search("A star")
            heads = [
                page.search(words)[-1] for words in ("Stumble", "Catastrophe", "On you", "On foe")
            ]
            assert all(right["x0"] - left["x1"] > 5 for left, right in pairwise(heads))


def test_the_partys_bookmarks_lead_to_their_characters(cli, write):
    rows = f'{ONE}\nBrann,"{MANY}"\nCora,club +1 (1d6)'
    cli.ok("handouts", write("p.csv", rows))
    with pypdfium2.PdfDocument("output/handouts/party.pdf") as pdf:
        marks = {
            bookmark.get_title(): bookmark.get_dest().get_index() for bookmark in pdf.get_toc()
        }
    assert marks == {"Brann": 0, "Ilka, Cora": 1}
    titles = [page.split()[0] for page in pdfs.pages("output/handouts/party.pdf")]
    assert titles == ["Brann", "Ilka"]


VETERANS = """name,level,bab,hp,feats,attack,stances,routines
Orla,11,11,90,Furious Focus,+1 greatsword +19/+14/+9 (2d6+10/19-20),\
Rage; Power Attack; Vital Strike; Haste; Flanking,
Tam,11,11,80,,+2 longbow +19/+14/+9 (1d8+6/x3),Rapid Shot; Manyshot; Deadly Aim; Vital Strike,\
Rain = Rapid Shot + Deadly Aim; Quick = Rapid Shot; Aimed = Deadly Aim + Vital Strike
,,,,,shortsword +14/+9/+4 (1d6+3/19-20),Haste; Bless,
Wick,11,8,70,,rapier +15/+10 (1d6+2/15-20 plus 6d6 sneak attack),Flanking; Haste; Bless,
,,,,,dagger +15/+10 (1d4+1/19-20 plus 6d6 sneak attack),Flanking; Haste; Bless,
Yew,11,5,50,,scorching ray +9 (4d6 fire),Point-Blank Shot; Haste,
,,,,,enervation +9 (1d4 negative levels),Haste,
,,,,,club +4 (1d6-1),,
"""


@pytest.fixture
def handout(cli, write):
    def text(name, *options, party=VETERANS):
        cli.ok("handouts", write("p.csv", party), "--who", name, *options)
        return pdfs.text(f"output/handouts/{name}.pdf").replace("−", "-")

    return text


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_veterans_each_take_half_a_sheet(cli, write, system, paper):
    cli.ok("handouts", write("p.csv", VETERANS), "--system", system, "--paper", paper)
    pages = pdfs.characters("output/handouts/party.pdf")
    assert len(pages) == 2
    for page, characters in pages:
        assert_page_is_sound(page, above_a_cut(characters, page), floor=9)


@pytest.mark.parametrize("options", [(), ("--paper", "a5"), ("--ac", "18-22")])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_handout_is_the_same_alone_as_after_others(cli, write, system, options):
    """A party's handouts share their heads and rules, and none may get another hero's."""
    command = ("handouts", write("p.csv", VETERANS), "--system", system, *options)
    cli.ok(*command, "-o", "all")
    for name in ("Tam", "Wick", "Yew"):
        cli.ok(*command, "--who", name, "-o", name)
        assert Path(f"{name}/{name}.pdf").read_bytes() == Path(f"all/{name}.pdf").read_bytes()


def test_stances_that_only_change_the_roll_have_no_row(handout):
    text = handout("Orla")
    assert "Haste: +1 to hit, one more attack at the highest bonus, +1 AC and +1 Ref." in text
    assert "Flanking: +2 to hit." in text and "Rage: -2 AC, +2 Fort and +2 Will." in text
    assert text.count("Haste") == text.count("2d6+10") == 1
    assert "Rage and Power Attack +21/+13/+8 2d6+22" in text
    assert "and Vital Strike" not in text


def test_routines_are_the_rows_and_repeat_no_damage(handout):
    text = handout("Tam")
    assert "Quick Rapid Shot +17/+17/+12/+7 Same damage as Normal." in text
    assert "Aimed Deadly Aim + Vital Strike +16 2d8+12 1d8+20" in text
    assert "Manyshot +19/+14/+9 Same damage as Normal. If the first attack hits," in text
    assert "a second arrow adds 1d8+6, never multiplied" in text
    assert text.count("Deadly Aim") == 2


@pytest.mark.parametrize(
    "stances",
    [
        "Crane +0/+1; Tiger +0/+2",
        "Favored Enemy +2/+2; Favored Enemy (giants) +4/+4",
        "Power Attack -2/+4; Power Attack two-handed -2/+6",
        "Vital Strike; Manyshot",
    ],
)
def test_stances_that_may_be_alternatives_are_not_added_up(handout, stances):
    text = handout("Al", party=f"name,attack,stances\nAl,longbow +9/+4 (1d8/x3),{stances}")
    assert len(re.findall(r" \+\d+(?:/\+\d+)? (?:\dd8|Same)", text)) == 3


def test_rays_roll_against_touch_ac_and_a_drain_has_a_row(handout):
    text = handout("Yew")
    assert text.count("To hit touch AC") == 2
    assert "Negative levels +9 1d4 1d4 2d4 2d4" in text


def test_the_code_changes_only_when_the_handout_must_be_reprinted(handout, cli):
    def code(*options, old="", new=""):
        text = handout("Orla", *options, party=VETERANS.replace(old, new))
        return re.search(r"Level 1[12] · Medium · \w+ Handout ([0-9A-F]{4})", text)[1]

    usual = code()
    cli.ok("encounter", "wolf", "--party", "p.csv", "--buff", "Haste", "-o", "sheet.pdf")
    assert re.search(f"Orla 11 {usual} Bleed Conditions Tam", pdfs.text("sheet.pdf"))
    assert (
        usual == code("--buff", "Bless") == code("--system", "critgen") == code(old="90", new="99")
    )
    assert usual not in (code(old="2d6+10", new="2d6+11"), code(old="Orla,11", new="Orla,12"))


def test_a_buff_that_does_nothing_for_a_hero_is_not_named(handout):
    assert "every row counts Bless " in handout("Orla", "--buff", "Bless,Point-Blank Shot")


@pytest.mark.parametrize(
    ("multipliers", "smash", "critical_smash"),
    [
        ((2, 2), "+0", "+20"),
        ((3, 2), "+0 or +5", "+20 or +25"),
        ((2, 4, 3), "+0, +5 or +10", "+20, +25 or +30"),
    ],
)
def test_a_smash_box_has_the_number_of_every_weapon(cli, write, multipliers, smash, critical_smash):
    weapons = ", ".join(
        f"{name} +9 (1d8+2/x{multiplier})"
        for name, multiplier in zip(("sword", "axe", "pick"), multipliers, strict=False)
    )
    cli.ok("handouts", write("p.csv", f'name,attack\nAda,"{weapons}"'))
    text = pdfs.text("output/handouts/Ada.pdf").lower()
    assert f"threat critical smash {critical_smash} smash {smash} critical hit hit" in text
    assert ("your weapon’s column says which" in text) == (len(set(multipliers)) > 1)
