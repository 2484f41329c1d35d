import re
from pathlib import Path
from random import Random

import pdfs
import pytest
from pdfs import assert_page_is_sound

from critprint import limits
from critprint.model.dice import Dice
from critprint.readers.creatures.bestiary import listings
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
PARTY = """\
name,ac,touch,fort,ref,will,size,fortification
Hero A,20,10,0,11,-1,,
Hero B,21,11,1,11,-1,Small,
Hero C,22,12,2,11,-1,,heavy
Hero D,23,13,3,11,-1,,
Hero E,24,14,4,11,-1,,
Hero F,25,15,5,11,-1,,
"""


@pytest.fixture
def sheet(cli, write):
    def printed(*options, foes=FOES):
        party = write("heroes.csv", PARTY)
        cli.ok("encounter", write("old_tomb.csv", foes), "--party", party, *options)
        return "output/encounter-old-tomb.pdf"

    return printed


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_six_odd_foes_and_six_heroes_take_two_pages_at_most(sheet, system, paper):
    pages = pdfs.characters(sheet("--system", system, "--paper", paper))
    assert len(pages) <= 2
    for page, characters in pages:
        assert page[0] > page[1]
        assert_page_is_sound(page, characters, floor=9)


def test_defenses_are_those_of_the_file(sheet):
    text = pdfs.text(sheet("--paper", "a3")).replace("−", "-")
    assert text.startswith("Old Tomb")
    for words in (
        "Pale Shade Medium incorporeal undead · CR 5 18 17 __ __ +6 +4 +7 5",
        "Huge ooze · CR 7 3 3 __ __ +9 -2 -2 7 slam plus 2d6 acid and grab",
        "Immune: paralysis, sleep, stun, flanking. NO CRITICALS OR SNEAK ATTACK hp 105",
        "FORTIFICATION 25% hp 89",
        "Left out: swarm (1d6): it has no attack roll.",
        "NO CRITICALS HALF FROM PIERCING AND SLASHING hp 16",
        "Stranger Medium __ __",
        "Hero B (Small) 21 11 +1 +11 -1",
        "Hero C: Fortification 75%.",
        "Roll d100",
        "A ghost touch weapon",
    ):
        assert text.count(words) == 1, words


WARLORD = """Ash Warlord CR 1/2
CE Large undead
AC 23, touch 9, flat-footed 21
hp 77 (9d8+36)
Fort +7, Ref +5, Will +8
DR 10/cold iron or good; Immune fire, undead traits, blindness (while hooded)
Resist cold 10, acid 5
Melee bite +14 (2d6+9), 2 claws +14 (1d6+6), tail slap +9 (1d8+3)
Special Attacks sneak attack +3d6
Base Atk +9; CMB +16; CMD 28
Feats Combat Expertise, Power Attack, Vital Strike
"""


def test_the_sheet_answers_what_the_cards_ask(cli, write):
    cli.ok("encounter", write("a.txt", WARLORD), "3 ghouls", "zombie", "-o", "a.pdf")
    [text] = [page.replace("−", "-") for page in pdfs.pages("a.pdf")]
    for words in (
        "Large undead · CR 1/2 AC Touch Flat CMD Fort Ref Will Level 23 9 21 28 +7 +5 +8 1",
        "DR: 10/cold iron or good. Immune: undead traits, fire.",
        "Sometimes immune: blindness (while hooded). Resist: cold 10, acid 5.",
        "Combat Expertise: -3 to hit and +3 AC.",
        "Sneak attack: Add 3d6 when it applies.",
        "Ghoul ×3",
        "#1 hp 13 Conditions #2 hp 13 Conditions #3 hp 13 Conditions",
        "Undead traits: Immune to bleed",
        "energy drain",
    ):
        assert text.count(words) == 1, words
    assert text.count("undead traits") == 3


@pytest.mark.parametrize("weapon", ["bite", "claws", "tail slap"])
def test_stances_in_words_add_what_roll_adds(cli, write, monkeypatch, weapon):
    monkeypatch.setattr("critprint.rules.rolling.roll", lambda dice, _: dice.maximum)
    cli.ok("encounter", write("a.txt", WARLORD), "-o", "a.pdf")
    text = pdfs.text("a.pdf")

    def damage(*options):
        hit = ("--party", "a.txt", "--ac", 5, "--d20", 10)
        return cli.json("roll", "horowitz", f"Ash/{weapon}", *hit, *options)["damage"]

    power = re.search(rf"Power Attack: −3 to hit;.*?\+(\d+) damage with {weapon}", text)[1]
    vital = re.search(rf"Vital Strike: .*?\+(\dd\d) with {weapon}", text)[1]
    assert damage("--stance", "Power Attack") - damage() == int(power)
    assert damage("--stance", "Vital Strike") - damage() == Dice.parse(vital).maximum
    assert damage("--precision") - damage() == Dice.parse("3d6").maximum


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_by_name_under_buffs_takes_one_page(cli, write, system):
    foes = ("owlbear", "3 ghouls", "young red dragon")
    options = ("--party", write("heroes.csv", PARTY), "--buff", "Haste,Bless", "--system", system)
    cli.ok("encounter", *foes, *options, "-o", "a.pdf")
    [(page, characters)] = pdfs.characters("a.pdf")
    assert_page_is_sound(page, characters, floor=9)
    text = pdfs.text("a.pdf")
    assert "The party’s figures count Haste and Bless." in text
    assert "Hero A 21 11 +0 +12 −1" in text
    assert "Level 15 10 14 21 +10 +5 +2 4" in text  # the owlbear is not hasted


@pytest.mark.parametrize("paper", ["letter", "a5"])
def test_the_largest_crowd_has_a_track_for_each(cli, paper):
    cli.ok("encounter", f"{limits.FOES} goblins", "--paper", paper, "-o", "a.pdf")
    numbers = re.findall(r"#(\d+) hp 6", pdfs.text("a.pdf"))
    assert [*map(int, numbers)] == [*range(1, limits.FOES + 1)]


HARDEST = ["Vrolikai", "Tarrasque", "Solar", "Sword Savant", "Puppet Master", "Tick Swarm"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_built_in_creatures_print_with_the_figures_that_check_gives(cli, write, system):
    sample = [listing.name_to_type for listing in Random(system).sample(listings(), 12)]
    fight = write("fight.txt", "\n".join([*HARDEST, *sample]))
    assert cli("encounter", fight, "--system", system, "-o", "a.pdf").status == 0
    text = pdfs.text("a.pdf").replace("−", "-")
    for foe in cli.json("check", fight)["characters"]:
        acs = [foe[key] for key in ("ac", "touch_ac", "flat_footed_ac", "cmd")]
        figures = [*acs, *(f"{save:+}" for save in foe["saves"].values()), foe["level"]]
        row = " ".join("__" if figure is None else str(figure) for figure in figures)
        assert row in text, foe["name"]
        assert not foe["dr"] or f"DR: {foe['dr']}." in text
    for page, characters in pdfs.characters("a.pdf")[:2]:
        assert_page_is_sound(page, characters, floor=9)


def test_rules_for_defenses_that_no_one_has_are_left_out(cli, write):
    cli.ok("encounter", write("a.csv", FOES), "--who", "stranger", "--title", "Ambush 🐺")
    [page] = pdfs.pages("output/encounter-a.pdf")
    assert page.startswith("Ambush Encounter")
    assert not re.search("d100|No critical|Immun|Shade ", page)
    assert "Staggered: You get" in page  # in the room that is left


@pytest.mark.parametrize("orientation", ["landscape", "portrait"])
def test_further_pages_can_each_be_used_alone(sheet, orientation):
    foes = "name,melee\n" + "".join(
        f"Wolf {number}x,bite +{number} (1d6+1)\n" for number in range(24)
    )
    path = sheet("--orientation", orientation, "--theme", "ink-saver", foes=foes)
    pages = pdfs.pages(path)
    assert re.findall(r"Wolf (\d+)x", " ".join(pages)) == [str(number) for number in range(24)]
    assert len(pages) > 1
    for number, page in enumerate(pages, start=1):
        wanted = (f"{number} of {len(pages)}", "To hit", "Hero F", "Turn order")
        assert all(words in page for words in wanted)
    assert_page_is_sound(*pdfs.characters(path)[0], floor=9)


def test_a_whole_database_is_refused_until_some_are_picked(cli, write):
    rows = "".join(f"Rat {number},bite +1 (1d3)\n" for number in range(limits.FOES + 1))
    database = write("all.csv", f"name,melee\n{rows}")
    refusal = cli.fails(1, "encounter", database)
    assert "limit of 60" in refusal
    assert "--who" in refusal
    assert "limit of 12" in cli.fails(1, "encounter", write("a.csv", FOES), "--party", database)
    assert not Path("output").exists()
    assert "4 foes" in cli.ok("encounter", database, "a.csv", "--who", "Rat 7,Rat 9,Pale,Tomb")


@pytest.mark.parametrize("paper", ["a5", "half-letter"])
@pytest.mark.parametrize("orientation", ["landscape", "portrait"])
def test_small_paper_has_the_party_and_the_rules_once_on_a_last_page(sheet, paper, orientation):
    path = sheet("--paper", paper, "--orientation", orientation)
    *foes, last = pdfs.pages(path)
    assert all(words in last for words in ("Hero A", "Hero F", "Turn order"))
    assert not re.search("Hero|Turn order", " ".join(foes))
    assert "Pale Shade" not in last


def test_upright_each_foe_has_its_own_heads(cli, write):
    cli.ok("encounter", write("a.csv", FOES), "--who", "Pale,Tomb", "--orientation", "portrait")
    assert pdfs.text("output/encounter-a.pdf").count("Bleed, conditions To hit") == 2


def test_the_smallest_paper_lets_the_rules_run_on(sheet):
    pages = pdfs.pages(sheet("--paper", "a6"))
    assert all(
        words in " ".join(pages) for words in ("Young Cinder Drake", "Hero F", "Undead traits")
    )


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("Grik's lair.txt", "2 wolves", "Grik's Lair"),
        ("a.txt", "\ufeff# Night at the mill\r\n2 wolves\r\n", "Night at the mill"),
        ("b.txt", "2 wolves\n# Later\nghoul", "B"),
    ],
)
def test_the_title_is_a_fight_files_heading_or_its_name(cli, write, name, text, title):
    cli.ok("encounter", write(name, text), "-o", "a.pdf")
    assert pdfs.text("a.pdf").startswith(f"{title} Encounter")


def test_a_heros_stance_shows_what_it_does_to_their_defenses_unless_it_is_counted(cli, write):
    party = write("p.csv", "name,ac,attack,stances,routines\nUlf,18,axe +9 (1d8),Rage,Roar = Rage")
    cli.ok("encounter", "ogre", "--party", party, "-o", "calm.pdf")
    cli.ok("encounter", "ogre", "--party", party, "--buff", "Rage", "-o", "raging.pdf")
    assert "Ulf with Rage: −2 AC, +2 Fort and +2 Will." in pdfs.text("calm.pdf")
    assert "Ulf with Rage" not in pdfs.text("raging.pdf")
