import re
from pathlib import Path

import pdfplumber
import pdfs
import pytest
from pdfs import assert_page_is_sound

from critprint import limits
from critprint.systems import SYSTEMS

FOES = """name,type,subtype,ac,touch,hp,cr,fort,ref,will,fortification,size,melee
Pale Shade,undead,incorporeal,18,17,47,5,6,4,7,,,touch +6 touch (1d6 plus 1d6 Con drain)
Pitch Crawler,ooze,,3,3,105,7,9,-2,-2,,Huge,slam +8 (2d6+4 plus 2d6 acid plus grab)
Tomb Warden,humanoid,,24,11,89,10,10,4,5,light,,scythe +16/+11/+6 (2d4+10/19-20/x4)
Rat Tide,animal,swarm,14,14,16,2,4,5,2,,Tiny,swarm (1d6)
Stranger,,,,,,,,,,,,club +1 (1d6)
Young Cinder Drake,dragon,,22,10,115,10,11,8,10,,Large,"bite +17 (2d6+10), 2 claws +17 (1d8+7), \
2 wings +12 (1d6+3)"
"""
PARTY = "name,ac,touch,fort,ref,will,size,fortification\n" + "".join(
    f"Hero {name},2{n},1{n},{n},11,-1,{'Small' * (n == 1)},{'heavy' * (n == 2)}\n"
    for n, name in enumerate("ABCDEF")
)


@pytest.fixture
def sheet(cli, write):
    def printed(*options, foes=FOES):
        party = write("heroes.csv", PARTY)
        cli.ok("encounter", write("old_tomb.csv", foes), "--party", party, *options)
        return "output/encounter-old-tomb.pdf"

    return printed


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_six_foes_and_six_heroes_fit_one_page(sheet, system, paper):
    [(page, characters)] = pdfs.characters(sheet("--system", system, "--paper", paper))
    assert page[0] > page[1]
    assert_page_is_sound(page, characters, floor=9)


def test_defences_are_those_of_the_file(sheet):
    text = pdfs.text(sheet()).replace("−", "-")
    assert text.startswith("Old Tomb")
    for words in (
        "Pale Shade Medium undead · CR 5 Fort +6 Ref +4 Will +7 18 17 hp 47 "
        "NO CRITICALS OR SNEAK ATTACK, EXCEPT BY GHOST TOUCH touch",
        "Huge ooze · CR 7 Fort +9 Ref -2 Will -2 3 3 hp 105 NO CRITICALS OR SNEAK ATTACK slam",
        "24 11 hp 89 FORTIFICATION 25%",
        "hp 16 NO CRITICALS No attack that can crit. Left out: swarm (1d6)",
        "Stranger Medium hp ____",
        "Also: grab. Immune: paralyzed, sleep, stunned.",
        "21 Hero B (Small) touch 11 · AC now ____ Fort +1 Ref +11 Will -1",
        "Will -1 FORTIFICATION 75%",
        "Roll one d100",
        "Mind-affecting means only shaken",
        "† our ruling",
    ):
        assert text.count(words) == 1


def test_rules_for_defences_that_no_one_has_are_left_out(cli, write):
    cli.ok("encounter", write("a.csv", FOES), "--who", "stranger", "--title", "Ambush 🐺")
    [page] = pdfs.pages("output/encounter-a.pdf")
    assert page.startswith("Ambush Encounter")
    assert not re.search("d100|No critical|Immune|Shade", page)
    assert "Condition or effect" in page  # the room that is left


@pytest.mark.parametrize("orientation", ["landscape", "portrait"])
def test_further_pages_can_each_be_used_alone(sheet, orientation):
    foes = "name,melee\n" + "".join(f"Wolf {n}x,bite +{n} (1d6+1)\n" for n in range(12))
    path = sheet("--orientation", orientation, "--theme", "ink-saver", foes=foes)
    pages = pdfs.pages(path)
    assert re.findall(r"Wolf (\d+)x", " ".join(pages)) == [str(n) for n in range(12)]
    for number, page in enumerate(pages, start=1):
        assert all(it in page for it in (f"{number} of 2", "To hit", "Hero F", "Catastrophe"))
    assert_page_is_sound(*pdfs.characters(path)[0], floor=9)


def test_a_whole_database_is_refused_until_some_are_picked(cli, write):
    rows = "".join(f"Rat {n},bite +1 (1d3)\n" for n in range(limits.FOES + 1))
    database = write("all.csv", f"name,melee\n{rows}")
    assert "limit of 60" in (said := cli.fails(1, "encounter", database))
    assert "--who" in said
    assert "limit of 12" in cli.fails(1, "encounter", write("a.csv", FOES), "--party", database)
    assert not Path("output").exists()
    assert "4 foes" in cli.ok("encounter", database, "a.csv", "--who", "Rat 7,Rat 9,Pale,Tomb")


@pytest.mark.parametrize("paper", ["a5", "half-letter"])
@pytest.mark.parametrize("orientation", ["landscape", "portrait"])
def test_small_paper_has_the_party_and_the_rules_once_on_a_last_page(sheet, paper, orientation):
    path = sheet("--paper", paper, "--orientation", orientation)
    *foes, last = pdfs.pages(path)
    assert all(it in last for it in ("Hero A", "Hero F", "Catastrophe", "† our ruling"))
    assert not re.search("Hero|Catastrophe", " ".join(foes))
    assert "Pale Shade" not in last


def test_upright_each_foe_has_its_own_heads_and_the_heroes_line_up(cli, write):
    party = write("five.csv", PARTY.partition("Hero F")[0])
    foes = write("a.csv", FOES), "--who", "Pale,Tomb"
    cli.ok("encounter", *foes, "--party", party, "--orientation", "portrait")
    assert pdfs.text("output/encounter-a.pdf").count("Bleed, effects To hit") == 2
    with pdfs.skipping_art, pdfplumber.open("output/encounter-a.pdf") as pdf:
        lefts = [round(it["x0"]) for it in pdf.pages[0].search("Hero [A-E]")]
    assert lefts[3:] == lefts[:2]
