"""What the Party screen does to party.csv."""

import re
from io import BytesIO
from pathlib import Path

import pdfs
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

FILE = Path("party.csv")
TWO = """name,weapon,bonus,damage,notes
Oda,rapier,+7,1d6+2,"owes, oh, 5 gp"
,sling,+5,1d4,10 left
Brann,axe,+8,1d8,
"""
DAGGER = {"weapon": "dagger", "bonus": "+4", "damage": "1d4"}
BLOCK = """Tessaly Vane CR 4
N Small humanoid (halfling)
AC 18, touch 14, flat-footed 15
hp 33
Fort +3, Ref +8, Will +2
Immune fear
Melee rapier +8 (1d4+1 plus 1d6 cold)
Ranged dagger +9/+4 (1d3/19-20), spit +7 touch (1d6 acid), ray +7 touch (slow)
Special Attacks sneak attack +2d6
Base Atk +3; CMD 16
Feats Deadly Aim
"""


def weapon(number, cells):
    return {f"{number}.{column}": text for column, text in cells.items()}


def heroes(cli, file=FILE):
    return cli.json("check", file)["characters"]


def upload(name, content):
    return {"file": (BytesIO(content), name)}


@pytest.mark.parametrize(
    "saved",
    [
        TWO.encode(),
        "\ufeffThursdays;;;;\r\n;;;;\r\nName; Weapon ;To Hit;Dmg;Owes\r\n"
        "Zoë;rapier;+7;1d6+2;5\r\n".encode(),
        b"sep=|\nname|attack|damage|weapon\nOda|+7|1d6+2|rapier\n",
        b"name\tweapon 1\tbonus 1\tdamage 1\tweapon 2\tbonus 2\tdamage 2\n"
        b"Oda\trapier\t+7\t1d6+2\tsling\t+5\t1d4\n",
        b'name,attack\n"Brann", "axe +8 (1d8)"\n\nname,weapon,bonus,damage\nOda,rapier,+7,1d6+2\n',
        b'name,ac,weapon,bonus,damage,story\nBrann,9,axe,+8,1d8,"Born.\n\nFought."\n'
        b"Oda,,rapier,+7,1d6+2,\n",
        b"name,bab,weapon,bonus,damage,feats,stances\n"
        b'Oda,4,rapier,+7,1d6+2,"Dodge,\nRun","Haste\nBless"\n',
    ],
    ids=["notes", "excel", "attack is the bonus", "numbered", "two headers", "story", "lists"],
)
def test_a_change_touches_only_its_cell(tab, saved):
    FILE.write_bytes(saved)
    hero = "Zoë~" if b"Zo" in saved else "Oda~"
    tab(f"/party?hero={hero}").edit("/party", {"0.damage": "1d6+9"})
    assert FILE.read_bytes() == saved.replace(b"1d6+2", b"1d6+9")


@pytest.mark.parametrize(("name", "encoding"), [("Zoë", "cp1252"), ("Łucja", "cp1250")])
def test_a_file_from_an_older_excel_keeps_its_letters(tab, name, encoding):
    FILE.write_bytes(f"name;weapon;bonus;damage;crit\r\n{name};axe;+7;1d8;×3\r\n".encode(encoding))
    tab("/party").edit("/party", {"ac": "17"})
    now = f"name;weapon;bonus;damage;crit;ac\r\n{name};axe;+7;1d8;×3;17\r\n"
    assert FILE.read_bytes() == now.encode(encoding)


def test_a_letter_that_an_older_file_cannot_hold_makes_it_unicode(tab):
    FILE.write_bytes("name,player,attack\nZoë,,axe +7 (1d8)\n".encode("cp1252"))
    tab("/party").edit("/party", {"player": "Łucja"})
    assert FILE.read_bytes() == "name,player,attack\nZoë,Łucja,axe +7 (1d8)\n".encode("utf-8-sig")


def test_a_weapon_is_added_beside_whole_attacks(tab, cli):
    FILE.write_text("name,attack\nOda,rapier +7 (1d6+2/18-20)\nBrann,axe +8 (1d8)\n")
    tab("/party").edit("/party", weapon(1, DAGGER))
    weapons = [[attack["name"] for attack in hero["attacks"]] for hero in heroes(cli)]
    assert weapons == [["rapier", "dagger"], ["axe"]]


def test_a_numbered_weapon_has_its_own_fields_and_notes(tab):
    FILE.write_text(
        "name,weapon,bonus,damage,weapon 2,bonus 2,damage 2\nOda,axe,+7,1d8,sling,+5,x\n"
    )
    page = tab("/party")
    assert (page.fields["1.weapon"], page.note("0.damage")) == ("sling", "")
    assert "'x'" in page.note("1.damage")


def test_removing_a_weapon_keeps_the_other_cells_of_its_row(tab, cli):
    FILE.write_text(TWO)
    page = tab("/party").edit("/party", weapon(2, DAGGER))
    page.press("/party", action="remove-weapon 2 dagger +4 1d4")
    assert FILE.read_text() == TWO
    page.press("/party", action="remove-weapon 0 rapier +7 1d6+2")
    assert FILE.read_text() == TWO.replace("rapier,+7,1d6+2", ",,")
    assert [attack["name"] for attack in heroes(cli)[0]["attacks"]] == ["sling"]


def test_a_renamed_hero_keeps_rows_that_stand_apart(tab, cli):
    FILE.write_text(f"{TWO}Oda,club,+1,1d6,\n")
    tab("/party").edit("/party", {"name": "Odalys", "player": "Sam"})
    found = [(hero["name"], hero["player"], len(hero["attacks"])) for hero in heroes(cli)]
    assert found == [("Odalys", "Sam", 3), ("Brann", "", 1)]


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [
        ("name", "", "Give the hero a name"),
        ("name", "Brann", "another name"),
        ("1.bonus", "high", "'high'"),
        ("0.crit", "20-Dec", "date"),
        ("1.damage", "", "Write the damage like"),
        ("size", "Enormous", "Choose from"),
    ],
)
def test_a_mistake_is_noted_at_its_field_and_not_saved(tab, field, typed, said):
    FILE.write_text(TWO)
    page = tab("/party").edit("/party", {field: typed})
    assert said in page.note(field)
    assert (list(page.unsaved), FILE.read_text()) == ([field], TWO)


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [
        ("0.stances", "Hast", "Did you mean 'Haste'?"),
        ("0.stances", "Rapid Shot", "does not work"),
        ("1.routines", "Big = Nonsense", "'Big' fails"),
    ],
)
def test_a_doubt_is_noted_at_its_field_and_saved(tab, field, typed, said):
    FILE.write_text(TWO)
    assert said in tab("/party").edit("/party", {field: typed}).note(field)
    assert typed in FILE.read_text()


def test_a_mistake_in_one_hero_stops_no_other(tab):
    FILE.write_text(TWO.replace("1d8", "oops"))
    page = tab("/party").edit("/party", {"hp": "30"})
    assert "30" in FILE.read_text()
    assert page.text.count("has a mistake") == 1
    assert page.get("/party/pages?hero=Oda~").status_code == 200


def test_commands_still_work_once_the_last_hero_is_removed(tab, cli):
    page = tab("/party").edit("/party", weapon(0, DAGGER) | {"name": "Oda"})
    assert Path("critprint.toml").read_text() == 'party = "party.csv"\n'
    page.press("/party", action="remove-hero")
    assert "Oda" not in FILE.read_text()
    cli.ok("roll", "horowitz", "wolf/bite", "--ac", 12)


def test_a_pasted_stat_block_joins_the_party_with_every_figure(tab, cli, write):
    FILE.write_text(TWO)
    page = tab("/party").post("/party/open", pasted=BLOCK)
    assert heroes(cli)[2:] == heroes(cli, write("block.txt", BLOCK))
    page.post("/party/open", pasted=BLOCK, namesakes="keep")
    assert [hero["name"] for hero in heroes(cli)] == [
        "Oda",
        "Brann",
        "Tessaly Vane",
        "Tessaly Vane (2)",
    ]


def test_a_workbook_comes_with_the_columns_that_critprint_does_not_read(tab, cli):
    book = Workbook()
    book.active.append(["Character", "Melee", "Type", "Deity"])
    book.active.append(["Moss", "2 claws +5 (1d4+2), bite +5 (1d6+2)", "plant", "the Green"])
    book.save("party.xlsx")
    tab("/party").post("/party/open", upload("party.xlsx", Path("party.xlsx").read_bytes()))
    assert heroes(cli) == heroes(cli, "party.xlsx")
    assert "the Green" in FILE.read_text()


def test_a_replaced_party_is_kept(tab):
    FILE.write_text(TWO)
    other = b"Our heroes;;\nname;attack;mood\nPip;club +1 (1d6);glum\n"
    page = tab("/party").post("/party/open", upload("../other.csv", other), how="replace")
    assert FILE.read_bytes() == other
    page.undo()
    assert FILE.read_text() == TWO


def test_a_file_that_holds_no_party_changes_nothing(tab):
    FILE.write_text(TWO)
    said = tab("/party").post("/party/open", upload("map.png", b"\x89PNG"), 422, how="replace")
    assert "a picture, which is not read" in said
    assert [path.name for path in Path().glob("[!.]*")] == ["party.csv"]
    assert FILE.read_text() == TWO


def test_an_unreadable_party_is_explained_and_left_alone(tab):
    FILE.write_text(broken := TWO.replace('5 gp"', "5 gp"))
    page = tab("/party")
    assert re.search(r"party.csv, row 2:? has a quote", page.text)
    page.press("/party", action="remove-hero", status=422)
    assert FILE.read_text() == broken


def test_a_new_hero_among_melee_lines_gets_a_melee_line(tab, cli):
    FILE.write_text("name,melee\nMoss,bite +5 (1d6+2)\n")
    page = tab("/party?hero=new")
    assert "0.weapon" not in page.fields
    page.edit("/party", {"0.melee": "club +1 (1d6)", "name": "Pip"})
    assert [hero["attacks"][0]["name"] for hero in heroes(cli)] == ["bite", "club"]


def test_a_note_for_a_field_that_is_not_shown_goes_to_its_weapon(tab):
    FILE.write_text("name,attack,weapon,bonus,damage\nOda,rapier +7 (1d6),,,\n")
    assert tab("/party").edit("/party", {"0.attack": ""}).note("0.attack") == "Name the weapon."


def test_a_whole_bestiary_is_too_many(tab):
    crowd = "name,ac\n" + "".join(f"Rat {number},12\n" for number in range(101))
    said = tab("/party").post("/party/open", upload("rats.csv", crowd.encode()), 422)
    assert ("limit of 100" in said, FILE.exists()) == (True, False)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("ab ,;\"'|<&=é龍", max_size=8), st.sampled_from(",;\t"))
@example("\0", ",")
def test_whatever_is_typed_comes_back_and_disturbs_no_other_hero(tab, typed, separator):
    saved = "name,weapon,bonus,damage\nOda,rapier,+7,1d6\nBrann,axe,+8,1d8\n"
    FILE.write_text(saved.replace(",", separator))
    tab("/party").edit("/party", {"name": (name := f"{typed}O{typed}")})
    assert tab("/party").fields["name"] == " ".join(name.replace("\0", "").split())
    assert FILE.read_text("utf-8").endswith(separator.join(["\nBrann", "axe", "+8", "1d8\n"]))


@pytest.mark.parametrize("name", ["Bo!", "Wolves (2)"])
def test_one_handout_is_that_of_the_hero_in_the_form(tab, name):
    FILE.write_text(f"name,attack\nBo,axe +5 (1d8)\n{name},mace +3 (1d6)\nSly,whip +2 (1d)\n")
    page = tab(f"/party?hero={name}~")
    [address] = re.findall(r'href="([^"]+)" download', page.get(f"/party/pages?hero={name}~").text)
    Path("got.pdf").write_bytes(page.get(f"{address}?hero={name}~").data)
    assert "mace" in pdfs.text("got.pdf")


def test_a_pasted_hero_brings_scores_classes_and_hands(tab):
    block = (
        "Ulf\nMale human fighter 5/rogue 2\nAC 18\nhp 60 (7 HD; 5d10+2d8+14)\n"
        "Melee longsword +8/+3 (1d8+4/19-20), kukri +8 (1d4+2/18-20)\nStr 18, Dex 15, Con 14"
    )
    form = tab("/party").post("/party/open", pasted=block)
    shown = [form.fields[name] for name in ("level", "class", "str", "1.hands")]
    assert shown == ["7", "Fighter 5/Rogue 2", "18", "off"]
    assert "not its modifier" in form.edit("/party", {"cha": "+3"}).note("cha")


def test_a_pasted_cavalier_keeps_the_archetype(tab):
    block = "Ysolde\nFemale human cavalier (honor guard) 11\nAC 24\nMelee lance +16 (1d8+4/x3)"
    form = tab("/party").post("/party/open", pasted=block)
    assert (form.fields["class"], form.fields["level"]) == ("Cavalier (honor guard)", "11")


def test_a_pasted_hero_keeps_which_attacks_go_together(tab, cli):
    melee = "mace +5 (1d8+2), bite +0 (1d4+1) or 2 claws +5 (1d4+2), bite +5 (1d4+2) or tail +5 (2)"
    tab("/party").post("/party/open", pasted=f"Ulf\nAC 18\nMelee {melee}")
    assert heroes(cli)[-1]["full_attacks"] == [[0, 1], [2, 3], [4]]


def test_a_creature_is_never_brought_in_without_its_template(tab):
    block = "Advanced Owlbear CR 5\nXP 1,600\nhp 57"
    assert "has a template" in tab("/party").post("/party/open", pasted=block, status=422)
