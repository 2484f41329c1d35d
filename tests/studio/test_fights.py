"""What the Fights screen does to the files in fights/."""

import re
from io import BytesIO
from pathlib import Path

import pytest

from critprint.readers.creatures import bestiary
from critprint.studio.fights_screen import first_found

BLOCK = "Drowned Sexton\nHuman expert 4\nAC 15\nhp 30\nMelee shovel +6 (1d8+4)\n"
CRYPT = (
    f"# The Crypt\n# Lights out!\n- Ghouls (3)\ncultist cr 2\n\n{BLOCK}\nHe begs at 5 hp.\n\nwolf\n"
)
DEFENSES = "\nAC 15\nhp 30\n"
FILE = Path("fights/crypt.txt")


@pytest.fixture
def crypt(tab):
    FILE.parent.mkdir()
    FILE.write_text(CRYPT)
    return tab("/fights")


def foes(cli, file=FILE):
    return [(foe["name"], foe["count"]) for foe in cli.json("check", file)["characters"]]


def key_of(page, name):
    return re.search(rf'value="remove (\w+)" aria-label="Remove {re.escape(name)}"', page.text)[1]


def set_count(page, name, count, **more):
    return page.edit("/fights", {f"count.{key_of(page, name)}": str(count)}, **more)


def remove(page, name):
    return page.press("/fights", action=f"remove {key_of(page, name)}")


def paste(page, text, **more):
    return page.press("/fights", action="paste", pasted=text, **more)


@pytest.fixture
def fight(tab):
    def opened(text):
        FILE.parent.mkdir(exist_ok=True)
        FILE.write_bytes(text.encode())
        return tab("/fights")

    return opened


@pytest.mark.parametrize(
    ("before", "name", "count", "after"),
    [
        (CRYPT, "Ghoul", 5, CRYPT.replace("(3)", "(5)")),
        ("- **wolf**\n", "Wolf", 5, "- 5 x **wolf**\n"),
        ("3. 3 ghouls (in the pit)", "Ghoul", 1, "3. 1 ghouls (in the pit)"),
        ("  - [ ] [[Ghoul]] x3\n", "Ghoul", 5, "  - [ ] [[Ghoul]] x5\n"),
        ("bat \r\nwolf\n\r\nowlbear", "Wolf", 2, "bat \r\n2 x wolf\n\r\nowlbear"),
        ("# A\ngoblin\n# B\n2 goblins\n", "Goblin", 4, "# A\ngoblin\n# B\n3 goblins\n"),
        ("# A\n2 goblins\n# B\ngoblin\n", "Goblin", 2, "# A\n2 goblins\n# B\n"),
        (f"Sexton x3 CR 3{DEFENSES}", "Sexton", 1, f"Sexton x1 CR 3{DEFENSES}"),
        (f"Sexton CR 3 x3{DEFENSES}", "Sexton", 1, f"Sexton CR 3 x1{DEFENSES}"),
        (f"3 Sextons CR 3{DEFENSES}", "Sextons", 1, f"1 Sextons CR 3{DEFENSES}"),
        (f"BANDITS (3) CR 1/2{DEFENSES}", "BANDITS", 1, f"BANDITS (1) CR 1/2{DEFENSES}"),
        (f"{BLOCK}\n4 x Drowned Sexton\n", "Drowned Sexton", 2, f"{BLOCK}\n2 x Drowned Sexton\n"),
        (
            CRYPT,
            "Drowned Sexton",
            4,
            CRYPT.replace(
                BLOCK, f"=== stat block, count 4 ===\n{BLOCK}=== end of stat block ===\n"
            ),
        ),
    ],
)
def test_a_count_is_changed_where_it_stands(fight, cli, before, name, count, after):
    set_count(fight(before), name, count)
    assert FILE.read_bytes() == after.encode()
    assert (name, count) in foes(cli)


PASTES = {
    "BANDITS": "BANDITS (3) CR 1/2\nAC 17\nhp 11\nMelee rapier +2 (1d6+1/18-20)",
    "Sexton": "Sexton CR 3 x3\nAC 15\nhp 30\nMelee shovel +6 (1d8+4)",
    "Mire Hag": "# Mire Hag\n- **AC** 16\n- **hp** 38\n- **Melee** claw +7 (1d4+3)\n\n[[Eels]].",
    "TOVE": "TOVE\nNeutral Good Medium Human Fighter 3; \nInit 1; Senses  Perception: +2\nDefense\n"
    "AC 18, touch 11, flat-footed 17\nhp 28\nFort 5, Ref 2, Will 1\nOffense\n"
    "Melee Longsword +7 (1d8+3 19-20), ",  # as Pathbuilder lays one out
    "Eel King": "```statblock\nname: Eel King\nac: 19\nhp: 60\nmelee: bite +9 (2d6+6)\n```",
    "Drowned Sexton": BLOCK,
}


def test_blocks_of_every_form_share_a_fight_and_take_counts(tab, cli):
    page, file = tab("/fights"), Path("fights/tonights-fight.txt")
    for text in PASTES.values():
        paste(page, text)
    assert foes(cli, file) == list(zip(PASTES, [3, 3, 1, 1, 1, 1], strict=True))
    for count in (2, 1):
        for name in PASTES:
            set_count(page, name, count)
        assert foes(cli, file) == [(name, count) for name in PASTES]
    assert all(text in file.read_text("utf-8") for text in PASTES.values())
    for name in PASTES:
        remove(page, name)
    assert file.read_text("utf-8").strip() == "# Tonight’s Fight"


def test_a_block_keeps_the_name_in_its_heading(tab, cli):
    paste(tab("/fights"), PASTES["Mire Hag"]).edit("/fights", {"title": "CRYPT"})
    assert foes(cli) == [("Mire Hag", 1)]


def test_a_title_goes_above_a_first_line_that_names_a_block(fight, cli):
    fight(PASTES["Mire Hag"]).edit("/fights", {"title": "CRYPT"})
    assert FILE.read_text() == "# CRYPT\n\n" + PASTES["Mire Hag"]
    assert foes(cli) == [("Mire Hag", 1)]


def test_a_block_with_no_name_does_not_take_the_title(fight, cli):
    fight("AC 15\nhp 30\nMelee shovel +6 (1d8+4)").edit("/fights", {"title": "CRYPT"})
    assert FILE.read_text().startswith("# CRYPT\n")
    assert foes(cli)[0][0].startswith("Unnamed")


def test_the_last_foe_can_be_removed_from_among_notes(fight):
    remove(fight("They wait in the dark.\n\nwolf\n"), "Wolf")
    assert FILE.read_text() == "# They wait in the dark.\n\n"


def test_a_paste_may_hold_several_blocks_and_names(fight, cli):
    paste(fight("wolf"), f"2 wolves\n\n{PASTES['Sexton']}\n\ncultist cr 2\n\n{PASTES['BANDITS']}")
    assert foes(cli) == [("Wolf", 3), ("Sexton", 3), ("BANDITS", 3), ("Cultist", 1)]


def test_a_block_that_is_pasted_again_raises_its_count(fight, cli):
    paste(paste(fight(""), BLOCK), BLOCK)
    assert foes(cli) == [("Drowned Sexton", 2)]


def test_a_pasted_block_takes_the_place_of_the_bestiarys_creature(fight, cli):
    page = paste(fight("3 ghouls\n"), "Ghoul CR 2\nAC 19\nhp 30\nMelee bite +6 (1d8+4)")
    assert foes(cli) == [("Ghoul", 3)] and "CR 2" in page.text


def test_a_fight_stored_by_an_earlier_release_is_listed_whole(fight, cli):
    stored = Path(__file__).parents[1] / "stored/version-1.2/moor/causeway.txt"
    page = fight(stored.read_text("utf-8"))
    shown = [(name, int(page.fields[f"count.{key_of(page, name)}"])) for name, _ in foes(cli)]
    assert shown == foes(cli, stored) and len(shown) > 1


def test_a_bad_count_is_noted_and_not_saved(crypt):
    field = f"count.{key_of(crypt, 'Cultist')}"
    assert "from 1 to 60" in set_count(crypt, "Cultist", "many").note(field)
    assert FILE.read_text() == CRYPT


@pytest.mark.parametrize(
    ("typed", "last"), [("2 wolves", ("Wolf", 3)), ("goblins (3)", ("Goblin", 3))]
)
def test_a_foe_is_added_with_its_count(crypt, cli, typed, last):
    crypt.press("/fights", search=typed, action="add")
    assert foes(cli)[-1] == last


@pytest.mark.parametrize("typed", ["0 bats", "61 bats", "60 wolves"])
def test_a_count_past_the_limit_is_not_added(crypt, typed):
    assert "from 1 to 60" in crypt.press("/fights", search=typed, action="add", status=422)
    assert FILE.read_text() == CRYPT


def test_a_near_miss_is_offered_and_added_only_when_it_is_chosen(crypt, cli):
    crypt.press("/fights", search="owlbaer", action="add")
    assert FILE.read_text() == CRYPT
    assert "No creature is called “owlbaer”" in crypt.text and "add Owlbear" in crypt.text
    crypt.press("/fights", search="", action="add Owlbear")
    assert foes(cli)[-1] == ("Owlbear", 1)


def test_a_removed_stat_block_leaves_its_notes_and_can_be_had_back(crypt):
    action = f"remove {key_of(crypt, 'Drowned Sexton')}"
    crypt.press("/fights", action=action).press("/fights", action=action)
    assert FILE.read_text() == CRYPT.replace(BLOCK, "")
    crypt.undo()
    assert FILE.read_text() == CRYPT


def test_the_stray_lines_of_a_pasted_page_do_not_become_foes(crypt, cli):
    pasted = "Home\nMonsters\nSearch\n\nMire Hag CR 4\nAC 16\n\nMelee claw +7 (1d4+3)\n\nPrivacy\n"
    paste(crypt, pasted).press("/fights", search="bat", action="add")
    assert [name for name, _ in foes(cli)][3:] == ["Wolf", "Mire Hag", "Bat"]


def test_text_with_no_stat_block_is_refused(crypt):
    assert "no stat block" in paste(crypt, "Hello.", status=422)
    assert FILE.read_text() == CRYPT


def test_a_misspelled_name_is_noted_and_can_be_removed(fight):
    page = fight("wolf\nowlbaer\n")
    assert "Owlbear" in page.note(f"count.{key_of(page, 'owlbaer')}")
    remove(page, "owlbaer")
    assert FILE.read_text() == "wolf\n"


def test_the_file_follows_the_title_and_never_takes_another_fights_name(crypt, tab):
    tab("/fights?fight=").edit("/fights", {"title": "../Crypt"})
    assert Path("fights/crypt-2.txt").read_text() == "# ../Crypt\n"
    crypt.edit("/fights", {"title": "The Vault"})
    assert Path("fights/the-vault.txt").read_text() == CRYPT.replace("Crypt", "Vault")
    assert not FILE.exists()
    crypt.undo()
    assert FILE.read_text() == CRYPT
    assert sorted(file.name for file in FILE.parent.iterdir()) == ["crypt-2.txt", "crypt.txt"]


def test_searching_makes_no_file(tab):
    assert "Dire Wolf" in tab("/fights").press("/fights", search="wolf").text
    assert not Path("fights").exists()


def test_a_change_from_outside_conflicts_only_with_the_same_count(crypt):
    FILE.write_text(outside := "bat\nghouls (4)\nwolf\n")
    set_count(crypt, "Ghoul", 9, status=409)
    assert FILE.read_text() == outside
    set_count(crypt, "Wolf", 2)
    assert FILE.read_text() == outside.replace("wolf", "2 x wolf")


def test_a_deleted_fight_can_be_had_back_and_a_repeat_deletes_no_other(crypt):
    (other := FILE.with_name("other.txt")).write_text("bat\n")
    for _ in range(2):
        crypt.press("/fights", action="remove-fight", fight=FILE.name)
    assert other.exists() and not FILE.exists()
    crypt.undo()
    assert FILE.read_text() == CRYPT


def test_an_editors_backups_are_not_fights(crypt, tab):
    for name in ("crypt.txt~", "crypt.txt.bak", "#crypt.txt#", ".crypt.txt.swp", "Thumbs.db"):
        FILE.with_name(name).write_text(CRYPT)
    assert set(re.findall(r'href="/fights\?fight=([^"]+)"', tab("/fights").text)) == {"crypt.txt"}


def test_an_opened_spreadsheet_is_a_fight_of_its_own(crypt):
    content = b"name,ac,melee,count\nBog Imp,14,claw +3 (1d4),2\n"
    crypt.post("/fights/open", file=(BytesIO(content), "Crypt.csv"))
    assert (Path("fights/crypt-2.csv").read_bytes(), FILE.read_text()) == (content, CRYPT)
    assert "Bog Imp" in crypt.text
    assert crypt.get("/fights/file?fight=crypt-2.csv").data.startswith(b"%PDF")


def test_each_namesake_is_added_as_itself():
    names = [listing.name for listing in bestiary.listings()]
    namesakes = [listing for listing in bestiary.listings() if names.count(listing.name) > 1]
    assert len(namesakes) > 2
    assert [bestiary.find(bestiary.name_for(listing)) for listing in namesakes] == namesakes


def test_the_search_adds_templates_and_variants(crypt, cli):
    for typed in ("2 advanced owlbears", "ghast", "advanced owlb"):
        crypt.press("/fights", search=typed, action="add")
    assert foes(cli)[-2:] == [("Advanced Owlbear", 3), ("Ghast", 1)]
    assert "<span>Advanced Owlbear</span>\n      <small>CR 5</small>" in crypt.text


def test_the_search_leaves_out_a_creature_that_cannot_take_the_template(tables):
    assert first_found("giant tarrasque", tables.core) == ""
    assert first_found("young tarrasque", tables.core) == "Young Tarrasque"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("giant spid", "Giant Spider"),
        ("young red", "Young Red Dragon"),
        ("advanced giant spid", "Advanced Giant Spider"),
        ("giant wolf", "Giant Wolf"),
    ],
)
def test_a_name_that_is_half_typed_is_not_taken_for_a_template(tables, typed, name):
    assert first_found(typed, tables.core) == name


def test_the_search_says_so_when_nothing_fits(crypt):
    crypt.press("/fights", search="young adult red dragon", action="add")
    assert "No creature is called" in crypt.text
