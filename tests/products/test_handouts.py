import re
from fractions import Fraction
from pathlib import Path

import pdfplumber
import pdfs
import pytest
from pdfs import assert_page_is_sound

from critprint.systems import SYSTEMS

SCYTHE = "scythe +11/+6 (2d4+7/19-20/x4 plus 1d6 cold)"
ONE = f"name,attack\nIlka,{SCYTHE}"
BUSY = (
    "name,player,confirm bonus,attack\nIlka Stormborn of the Ninth Gate,Player 1,4,"
    '"+3 keen flaming burst falchion +24/+19/+14/+9 (1d4-2/15-20 plus 1d6 fire '
    "plus 2d6 vs. undead), odd thing +22/+17/+12/+7 (2d6+9/x4 plus 1d6 cold plus poison), "
    'swarm (2d6)"'
)


def table_rows(path):
    """{AC: the cells of its row}, with d20 modifiers as numbers."""
    with pdfplumber.open(path) as pdf:
        lines = [
            line.replace("−", "-").split() for line in pdf.pages[0].extract_text().splitlines()
        ]
    rows = [cells for cells in lines if cells[0].isdigit() and cells[-1].endswith("%")]
    return {int(cells[0]): cells[1:] for cells in rows}


def modifier(cell):
    return int(cell.removeprefix("d20") or 0)


def assert_percent(cell, chance):
    assert float(cell.strip("<%")) == pytest.approx(
        100 * Fraction(chance), abs=0.0501 if cell[0] != "<" else 0.1
    )


@pytest.fixture
def sheet(cli, write):
    """A handout's rows, each with the odds and a way to roll at its AC."""

    def rows(system):
        cli.ok("handouts", write("p.csv", ONE), "--system", system)
        found = table_rows("output/handouts/Ilka.pdf")
        assert list(found) == list(range(12, 32))
        results = cli.json("odds", system, SCYTHE, "--ac", "12-31")["results"]
        for (ac, cells), odds in zip(found.items(), results, strict=True):

            def roll(*faces, ac=ac):
                return cli.json(
                    "roll", system, SCYTHE, "--ac", ac, "--d20", ",".join(map(str, faces))
                )

            lowest = int(cells[0].rstrip("+"))
            assert roll(lowest, 2)["damage"] != 0 == roll(lowest - 1, 20)["damage"]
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
    marks = 0
    for cells, roll, _ in sheet("horowitz"):
        for cell, (category, faces) in zip(
            [it for it in cells if it != "†"], dice.items(), strict=True
        ):
            result = roll(*faces, 1)
            if not cell.startswith("d20"):
                assert result["category"] == cell.lower() != category
                marks += 1
            elif result["category"] == category:
                assert result["effects"][0]["total"] == 1 + modifier(cell)
    assert marks == 3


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


@pytest.mark.parametrize(
    ("system", "top"),
    [
        (
            "horowitz",
            "Critical Hit 15 no effect roll Smash 15 + 6d4+21 call out d20+21 Critical Smash 60",
        ),
        ("severity", "Severity check d20+8 + amount over AC Wound resisted 15 + 4d6"),
        ("critgen", "Card ×2 4d4+14 and its effect Card ×3 6d4+21"),
    ],
)
def test_the_top_needs_no_ac(cli, write, tables, system, top):
    cli.ok("handouts", write("p.csv", ONE), "--system", system)
    [page] = pdfs.pages("output/handouts/Ilka.pdf")
    for words in (
        top,
        "plus 1d6 cold, rolled once",
        "at +6, read the row for an AC 5 higher",
        tables.ruleset(system).stamp.code,
    ):
        assert words in page


@pytest.mark.parametrize(
    ("system", "later", "confirm"),
    [
        ("horowitz", "; or take as much off each d20 above.", "threat: +4."),
        ("severity", ".", None),
        ("critgen", "; or take as much off the confirmation.", "your +4 is included."),
    ],
)
def test_each_system_says_what_later_attacks_and_a_confirm_bonus_change(
    cli, write, system, later, confirm
):
    party = write("p.csv", f"name,confirm bonus,attack\nIlka,4,{SCYTHE}")
    cli.ok("handouts", party, "--system", system)
    page = pdfs.text("output/handouts/Ilka.pdf")
    assert f"at +6, read the row for an AC 5 higher{later}" in page
    assert confirm in page if confirm else "confirm" not in page


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_two_weapons_fit_one_side_however_much_is_said_of_them(cli, write, system, paper):
    ran = cli("handouts", write("p.csv", BUSY), "--system", system, "--paper", paper)
    assert "skipped 'swarm (2d6)'" in ran.err
    [(page, characters)] = pdfs.characters("output/handouts/party.pdf")
    assert_page_is_sound(page, characters, floor=9)
    text = pdfs.text("output/handouts/party.pdf")
    assert "Also (not added): 2d6 vs. undead" in text
    assert ("bludgeoning, piercing, slashing or magic" in text) == (system != "horowitz")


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
    assert all(page.startswith(name) for name, page in zip(names, pages, strict=True))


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
    assert (ran.err, sorted(it.name for it in Path("out").iterdir())) == (
        "",
        ["Al.pdf", "party.pdf"],
    )
