"""What people type is read as they meant it."""

from pathlib import Path

import pdfs
import pytest

from critprint.api import values


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ("a3", (11.69, 16.54)),
        ("Tabloid", (11, 17)),
        ("half letter", (5.5, 8.5)),
        ("8.5x11", (8.5, 11)),
        ('8.5" x 11"', (8.5, 11)),
        ("21x29.7cm", (8.27, 11.69)),
        ("63x88", (2.48, 3.46)),
    ],
)
def test_sizes(typed, inches):
    assert [side / 72 for side in values.paper(typed)] == pytest.approx(inches, abs=0.005)


def test_a_size_that_could_be_in_either_unit_is_refused(cli):
    assert "needs a unit" in cli.fails(2, "screen", "--paper", "21x29.7")


@pytest.mark.parametrize("typed", ["0.125in", "1/8 in", "3.175", "0.3175cm"])
def test_lengths(typed):
    assert values.length(typed) == pytest.approx(9)


def test_a_named_paper_lies_on_its_side_but_a_pocket_stays_as_typed(cli):
    for paper, size in (("half-letter", (612, 396)), ("5.5x8.5in", (396, 612))):
        cli.ok("screen", "critgen", "--paper", paper)
        assert pdfs.sizes("output/screen-critgen.pdf")[0] == size


def test_everyday_spellings(cli):
    said = cli.ok("kit", "all", "--only", "X01-03", "--only", "x7", "--theme", "colour")
    assert "4 poker cards" in said and "screen-critgen" in said
    assert cli.json("show", "flat footed")["entries"][0]["title"].lower() == "flat-footed"
    rolled = cli.json("roll", "critgen", "+9", "--ac", 9, "--d20", 20, "--d20", 12, "--type", "S")
    assert (rolled["d20"], rolled["effects"][0]["type"]) == ([20, 12], "slashing")


@pytest.mark.parametrize(
    ("attack", "damage"), [("Ada/longsword +1", 7), ("ada/long", 7), ("club +30 (1d1)", 1)]
)
def test_a_partys_weapon_may_end_in_its_enhancement(cli, write, attack, damage):
    party = write("p.csv", "name,weapon,bonus,damage\nAda,longsword +1,+9,1d1+6")
    rolled = cli.json("roll", "horowitz", attack, "--party", party, "--ac", 18, "--d20", 9)
    assert rolled["damage"] == damage


@pytest.mark.parametrize("word", ["nonlethal", "Nonlethal", "non-lethal", "NON LETHAL"])
def test_nonlethal_damage(cli, word):
    assert cli.json("roll", "critgen", f"sap +9 (1d6 {word})", "--ac", 9, "--d20", 9)["nonlethal"]


def test_a_random_ability_is_rolled_in_every_system(cli, write):
    deck = write("d.csv", "card,type,title,text\n1,,Sap,2 damage to a random ability.")
    rolled = cli.json("roll", "critgen", "+9", "--ac", 9, "--d20", "20,20", "--deck", deck)
    assert [roll["dice"] for roll in rolled["effects"][0]["rolled"]] == ["1d6"]


@pytest.mark.parametrize("text", ["", "# nothing yet\n", 'output = "out"\nbank = true'])
def test_settings_that_do_not_concern_a_command_change_nothing(cli, write, text):
    write("critprint.toml", text)
    cli.ok("odds", "horowitz", "+9", "--ac", 9)
    assert [path.name for path in Path().iterdir()] == ["critprint.toml"]


def test_a_typed_option_is_blamed_and_not_a_setting(cli, write, house):
    write("critprint.toml", "bank = true")
    data = house("critgen.toml", "banking = true", "banking = false")
    assert "--banked: " in cli.fails(2, "roll", "critgen", "+9", "--ac", 9, "--banked", *data)


@pytest.mark.parametrize("saved_as", ["cp1251", "utf-8"])
def test_the_encoding_reaches_toml_files_that_are_not_unicode(cli, house, saved_as):
    _, folder = house("conditions.toml", '"Dazed"', '"Оглушён"')
    path = folder / "conditions.toml"
    path.write_bytes(path.read_text("utf-8").encode(saved_as, "replace"))
    shown = cli.json("show", "оглушён", "--data", folder, "--encoding", "cp1251")
    assert shown["entries"][0]["title"] == "Оглушён"


def test_a_multiplier_and_a_fortification_as_the_books_write_them(cli):
    assert len(cli.json("draw", "crit", "magic", "--multiplier", "x3")["effects"]) == 2
    roll = ("roll", "severity", "+9", "--ac", 9, "--d20", 20, "--d100", 75)
    assert cli.json(*roll, "--fortification", "Heavy")["negated"] == "fortification"


def test_typed_pockets_outrank_stored_panels(cli, write):
    write("critprint.toml", 'panels = ["summary"]')
    assert "2 panels" in cli.ok("screen", "critgen", "--pockets", 2)


def test_foes_that_are_stored_with_the_party_are_not_heroes_too(cli, write):
    foes = write("foes.csv", "name,ac,attack\nOgre,17,club +7 (2d8+7)")
    write("critprint.toml", f'party = ["{foes}"]')
    cli.ok("encounter", foes)
    assert pdfs.text("output/encounter-foes.pdf").count("Ogre") == 1


def test_a_name_that_ends_in_html_is_the_web_page_itself(cli):
    cli.ok("export", "web", "horowitz", "-o", "crits.html")
    assert Path("crits.html").is_file()


def test_own_tables_that_overfill_the_pockets_are_mentioned(cli, write):
    table = write("t.csv", "d4,result\n1-3,Ow.\n4+,Ouch.")
    assert "2 panels for 1 pocket" in cli("screen", "critgen", table, "--pockets", 1).err
    assert "Ouch." in cli.ok("draw", table, "--roll", 9)
