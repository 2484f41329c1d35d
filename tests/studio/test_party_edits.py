"""An edit of the party changes only what was edited, and nothing is lost by a slip."""

import errno
import re
from io import BytesIO
from pathlib import Path

import pytest
from studio_pages import settle

FILE = Path("party.csv")
ODA = (
    b"name,ac,weapon,bonus,damage,Notes\r\n"
    b'Oda,17, "rapier" ,+7,1d6+2,"  owes\n5 gp,\r\nand more"\r\n'
    b",17,sling,+5,1d4,  ten left\n"
    b"Brann,,axe,+8,1d12+7\r\n,,,,,\r\n"
)
BARBARIAN = """Ulf
Male human barbarian 6
AC 16
hp 60
Melee greataxe +11/+6 (1d12+7/x3)
Ranged longbow +8/+3 (1d8/x3)
Str 20, Dex 14, Con 14, Int 10, Wis 10, Cha 8
Base Atk +6; CMD 23
Feats Power Attack, Deadly Aim
"""
HERO_LAB = b"""<document signature="Hero Lab"><public>
<character name="Marcus" role="pc" playername="Sam"><armorclass ac="18"/>
<melee><weapon name="longsword" attack="+7" damage="1d8+3" crit="19-20/x2"/></melee>
</character></public></document>"""


@pytest.fixture(autouse=True)
def party(tab):
    FILE.write_bytes(ODA)


def names(cli):
    return [hero["name"] for hero in cli.json("check", FILE)["characters"]]


@pytest.mark.parametrize(
    ("edits", "old", "new"),
    [
        ({"1.bonus": "+6"}, b"+5", b"'+6"),
        ({"ac": "19"}, b"17", b"19"),
        ({"name": "Odalys"}, b"Oda", b"Odalys"),
    ],
)
def test_just_the_edited_cells_change(tab, edits, old, new):
    tab("/party").edit("/party", edits)
    assert FILE.read_bytes() == ODA.replace(old, new)


@pytest.mark.parametrize("action", ["remove-hero", "remove-weapon 1 sling +5 1d4"])
def test_a_repeated_removal_removes_one_thing_and_can_be_undone(tab, action):
    first, second = tab("/party"), tab("/party")
    first.press("/party", action=action)
    once = FILE.read_bytes()
    second.press("/party", action=action)
    assert FILE.read_bytes() == once
    assert (b"sling" in once, b"Brann" in once) == (False, True)
    first.undo()
    assert FILE.read_bytes() == ODA


def test_a_heros_only_weapon_is_not_removed_in_silence(tab):
    said = tab("/party?hero=Brann~").press(
        "/party", action="remove-weapon 0 axe +8 1d12+7", status=422
    )
    assert ("or remove the hero" in said, FILE.read_bytes()) == (True, ODA)


def test_removing_a_weapon_keeps_what_its_row_says_of_the_hero(tab):
    FILE.write_text(
        before := "name,type,attack\nOda,fey,axe +1 (1d8)\nBo,,axe +2 (1d8)\n"
        "Oda,,club +3 (1d6)\n,,sling +4 (1d4)\n"
    )
    page = tab("/party").press("/party", action="remove-weapon 1 club +3 (1d6)")
    [key] = re.findall(r'value="(remove-weapon 0[^"]*)"', page.text)
    page.press("/party", action=key)
    assert FILE.read_text() == before.replace("club +3 (1d6)", "").replace("axe +1 (1d8)", "")


def test_a_mistake_holds_up_no_other_field(tab):
    page = tab("/party").edit("/party", {"0.damage": "", "1.damage": "1d3", "ac": "19"})
    assert list(page.unsaved) == ["0.damage"]
    assert FILE.read_bytes() == ODA.replace(b"17", b"19").replace(b"1d4", b"1d3")


def test_an_edit_finds_its_hero_after_a_change_from_outside(tab):
    page = tab("/party?hero=Brann~")
    FILE.write_bytes(moved := ODA.replace(b"Brann", b"Pip,12\r\nBrann"))
    page.edit("/party", {"0.damage": "1d12+9"})
    assert FILE.read_bytes() == moved.replace(b"1d12+7", b"1d12+9")


@pytest.mark.parametrize(("old", "new"), [(b"17", b"21"), (b"Oda", b"Ida")])
def test_an_edit_never_overwrites_a_change_from_outside(tab, old, new):
    page = tab("/party")
    FILE.write_bytes(changed := ODA.replace(old, new))
    page.edit("/party", {"ac": "19"}, status=409)
    assert FILE.read_bytes() == changed


def test_a_numbered_weapon_gets_a_column_of_its_own(tab, cli):
    FILE.write_text(
        "name,weapon,bonus,damage,weapon 2,bonus 2,damage 2\nOda,axe,+7,1d8,sling,+5,1d4\n"
    )
    tab("/party").edit("/party", {"1.crit": "x4"}).edit("/party", {"0.crit": "x2"})
    [oda] = cli.json("check", FILE)["characters"]
    assert [attack["multiplier"] for attack in oda["attacks"]] == [2, 4]


def test_a_first_stance_is_added_to_those_of_the_feats(tab, cli):
    tab("/party").post("/party/open", pasted=BARBARIAN).edit("/party", {"0.stances": "Rage"})
    attacks = cli.json("check", FILE)["characters"][-1]["attacks"]
    stances = [[stance["name"] for stance in attack["stances"]] for attack in attacks]
    assert stances == [["Power Attack", "Rage"], ["Deadly Aim"]]


def test_a_paste_on_a_full_disk_is_a_clear_error(tab, monkeypatch):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    page = tab("/party")
    monkeypatch.setattr(Path, "write_bytes", no_space)
    assert "No space left" in page.post("/party/open", pasted=BARBARIAN, status=422)
    assert FILE.read_bytes() == ODA


def test_a_notes_column_is_never_warned_of(tab):
    page = tab("/party").post("/party/open", pasted=BARBARIAN)
    assert "Notes" not in page.text + page.get("/party/pages?hero=Oda~").text


@pytest.mark.parametrize(
    ("choice", "added"),
    [("replace", ["Marcus"]), ("skip", ["Marcus"]), ("keep", ["Marcus", "Marcus (2)"])],
)
def test_a_namesake_is_replaced_skipped_or_kept(tab, cli, choice, added):
    page = tab("/party").post("/party/open", file=(BytesIO(HERO_LAB), "m.xml"))
    page.edit("/party", {"ac": "25"})
    page.post("/party/open", file=(BytesIO(HERO_LAB), "m.xml"), namesakes=choice)
    assert names(cli) == ["Oda", "Brann", *added]
    assert (b",25," in FILE.read_bytes()) == (choice != "replace")


def test_the_same_file_opened_twice_asks_about_namesakes(studio, cli):
    Path("marcus.xml").write_bytes(HERO_LAB)
    with studio("party") as page:
        page.click("text=Open a file")
        for _ in range(2):
            page.set_input_files("#file", "marcus.xml")
            page.click("text=Add its heroes")
            settle(page)
        assert "Marcus is already in the party" in page.inner_text("#open-note")
        assert names(cli) == ["Oda", "Brann", "Marcus"]
        page.click("text=Keep both")
        page.wait_for_selector("#heroes >> text=Marcus (2)")


def test_half_deleted_damage_is_never_saved(studio):
    with studio("party?hero=Brann~") as page:
        page.click("[id='0.damage']")
        page.keyboard.press("End")
        for _ in "1d12+7":
            page.keyboard.press("Backspace")
            settle(page)
        page.click("#heroes >> text=Oda")
        settle(page)
    assert FILE.read_bytes() == ODA


def test_a_half_typed_hero_outlasts_a_change_from_outside(studio, cli):
    with studio("party?hero=new") as page:
        page.fill("#name", "Pip")
        page.fill("[id='0.weapon']", "club")
        settle(page)
        FILE.write_bytes(ODA.replace(b"1d12+7", b"1d12+9"))
        page.evaluate("dispatchEvent(new Event('focus'))")
        page.fill("[id='0.bonus']", "+3")
        page.fill("[id='0.damage']", "1d6")
        page.keyboard.press("Enter")
        page.wait_for_selector("#heroes >> text=Pip")
    assert (names(cli), b"1d12+9" in FILE.read_bytes()) == (["Oda", "Brann", "Pip"], True)


def test_a_weapon_is_added_from_the_keyboard(studio):
    with studio("party?hero=Brann~") as page:
        page.click("summary:visible:has-text('Add a weapon')")
        page.click("[id='1.weapon']")
        for text in ("dagger", "+6/+1", "1d4+5", "19-20"):
            page.keyboard.type(text)
            page.keyboard.press("Tab")
            settle(page)
    assert b"Brann,,dagger,'+6/+1,1d4+5,,'19-20" in FILE.read_bytes()


@pytest.mark.parametrize(
    "field", ["ac", "touch", "cmd", "hp", "fort", "will", "str", "level", "bab", "hd", "size"]
)
def test_an_unreadable_figure_is_not_saved_over_the_real_one(tab, field):
    form = tab("/party").edit("/party", {field: "large" if field == "size" else "12"})
    saved = FILE.read_bytes()
    form.edit("/party", {field: "lots"})
    assert form.unsaved == [field]
    assert "'lots'" in form.note(field)
    assert FILE.read_bytes() == saved


def test_an_unreadable_figure_holds_up_no_other_edit(tab):
    form = tab("/party").edit("/party", {"ac": "lots", "1.damage": "1d6"})
    assert form.unsaved == ["ac"]
    assert FILE.read_bytes() == ODA.replace(b"1d4", b"1d6")


def test_a_party_with_no_weapon_is_not_sent_to_the_command_line(tab):
    FILE.write_text("name,ac\nOda,17\n")
    answer = tab("/party").get("/party/files/party.pdf").text
    assert "Give a hero a weapon" in answer
    assert "critprint check" not in answer
