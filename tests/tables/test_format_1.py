"""A folder from an old `init` gives the group's own changes, on today's tables."""

import re
import shutil
from pathlib import Path

import pytest

from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

STORED = Path(__file__).parents[1] / "stored"
RELEASES = ["1.0", "1.1", "1.2"]
PANELS = ("bludgeoning", "piercing", "slashing", "magic")


@pytest.fixture(params=RELEASES)
def old_house(request):
    return Path(shutil.copytree(STORED / f"init-{request.param}", "house"))


def rewrite(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text("utf-8"), count=1, flags=re.S)
    assert count == 1
    path.write_text(text, "utf-8")


def append(path, text):
    path.write_text(f"{path.read_text('utf-8')}\n{text}\n", "utf-8")


def changes(cli, folder):
    """What `check` reports, apart from the reference cards, which only follow the rest."""
    found = cli.json("check", "--data", folder)["changes"]
    return {
        change["table"]: (sorted(change["changed"]), change["removed"])
        for change in found
        if change["table"] != "reference"
    }


def test_an_unedited_folder_changes_nothing_and_is_not_rewritten(cli, old_house, tables):
    before = {path: path.read_bytes() for path in old_house.iterdir()}
    found = cli.json("check", "--data", old_house)
    assert (found["changes"], found["house_ruled"]) == ([], [])
    assert Tables(SYSTEMS, old_house).entries("weapons") == tables.entries("weapons")
    assert {path: path.read_bytes() for path in old_house.iterdir()} == before


def test_a_panel_edited_a_card_added_and_a_card_removed(cli, old_house, tables):
    deck = old_house / "crit.toml"
    rewrite(deck, 'title = "Needlepoint"', 'title = "Bodkin"')
    rewrite(deck, r"\[cards.C12\].*?\n\n", "")
    panel = '{ title = "Toll", multiplier = 3, text = "Knocked prone." }'
    append(deck, "[cards.C53]\n" + "".join(f"{name} = {panel}\n" for name in PANELS))

    assert changes(cli, old_house) == {"crit": (["C01", "C53"], ["C12"])}
    own = Tables(SYSTEMS, old_house).entries("crit")
    edited = {
        address for address, entry in own.items() if entry != tables.entries("crit").get(address)
    }
    assert edited == {("cards", "C01", "piercing"), *(("cards", "C53", name) for name in PANELS)}


def test_a_row_edited_one_split_off_and_one_swallowed(cli, old_house):
    charts = old_house / "horowitz.toml"
    rewrite(charts, '"Bleed 2"', '"Bleed 3"')
    rewrite(
        charts,
        "{ low = 40, again = 3 },",
        '{ low = 41, again = 3 },\n{ roll = 40, text = "Slain" },',
    )
    rewrite(charts, r"\{ roll = 6, [^\n]*\n  \{ roll = 5,", "{ low = 5, high = 6,")
    assert changes(cli, old_house) == {
        "horowitz-crit": (["14", "40", "41+", "5–6"], ["5", "6", "40+"])
    }


def test_wounds_keep_their_refs_when_one_before_them_is_removed(cli, old_house):
    wounds = old_house / "wounds.toml"
    rewrite(wounds, r'\[\[bludgeoning\]\]\ntitle = "Stove In".*?\n\n', "")
    rewrite(wounds, r'(\n\[\[slashing\]\].*?light = ")[^"]*', r"\1Bleed 9. Reflex save.")
    tiers = "".join(f'{tier} = "Dazed. Will save."\n' for tier in ("light", "moderate", "severe"))
    append(wounds, f'[[bludgeoning]]\ntitle = "Rung"\n{tiers}')

    assert changes(cli, old_house) == {"wounds": (["B13", "S01"], ["B02"])}
    chart = Tables(SYSTEMS, old_house).ruleset("severity").table("wounds").column("bludgeoning")
    assert [chart.at(face).ref for face in (1, 2, 12)] == ["B01", "B03", "B13"]


def test_a_wound_that_was_rewritten_whole_keeps_its_place_and_gains_no_flavor(cli, old_house):
    tiers = "".join(f'{tier} = "Dazed. Will save."\n' for tier in ("light", "moderate", "severe"))
    rewrite(old_house / "wounds.toml", r'title = "Stove In".*?\n\n', f'title = "Rung"\n{tiers}\n')
    assert changes(cli, old_house) == {"wounds": (["B02"], [])}
    shown = cli.json("show", "B02", "--data", old_house)["entries"]
    assert {(entry["title"], entry["flavor"]) for entry in shown} == {("Rung", "")}


def test_a_mishap_edited_added_and_removed(cli, old_house):
    mishaps = old_house / "mishaps.toml"
    rewrite(mishaps, r"\[\[mishaps\]\].*?\n\n", "")
    rewrite(mishaps, '"Oldest Trick"', '"Newest Trick"')
    panel = '{ title = "Oops", text = "You fall prone. Reflex negates." }'
    kinds = ("melee", "ranged", "natural", "magic")
    append(mishaps, "[[mishaps]]\n" + "".join(f"{kind} = {panel}\n" for kind in kinds))
    assert changes(cli, old_house) == {"mishaps": (["X02", "X13"], ["X01"])}


def test_a_condition_edited_added_and_removed(cli, old_house, tables):
    conditions = old_house / "conditions.toml"
    rewrite(conditions, r'(name = "Dazzled".*?rules = \[)', r'\1"You squint.", ')
    rewrite(conditions, r'\[\[conditions\]\]\nname = "Blinded".*?\n\n', "")
    append(conditions, '[[conditions]]\nname = "Soaked"\nrules = ["You swim at half speed."]')
    refs = {condition.name: ref for ref, condition in tables.conditions.by_ref()}
    added = f"N{len(refs) + 1}"
    assert changes(cli, old_house) == {"conditions": ([refs["Dazzled"], added], [refs["Blinded"]])}


def test_a_weapon_moved_added_and_removed(cli, old_house):
    weapons = old_house / "weapons.toml"
    rewrite(weapons, ' "cudgel",', "")
    append(
        weapons, '[[weapons]]\nkind = "melee"\ntypes = ["piercing"]\nnames = ["eel rake", "scythe"]'
    )
    assert changes(cli, old_house) == {"weapons.toml": (["eel rake", "scythe"], ["cudgel"])}
    scythe = Tables(SYSTEMS, old_house).entries("weapons")["weapons", "scythe"]
    assert (scythe["multiplier"], scythe["two_handed"]) == (4, True)


def test_a_setting_that_was_deleted_to_turn_it_off_stays_off(old_house):
    rewrite(old_house / "horowitz.toml", "only_20_hits = [^\n]*", "")
    ricksecker = Tables(SYSTEMS, old_house).ruleset("horowitz").rules.ricksecker
    assert (ricksecker.only_20_hits, ricksecker.only_1_misses) == (None, "fumble")


def test_core_rules_and_stances_edited_added_and_removed(cli):
    folder = Path(shutil.copytree(STORED / "init-1.2", "house"))
    rewrite(folder / "core.toml", "light = 25\nmoderate = 50", "light = 30\nslight = 10")
    rewrite(folder / "stances.toml", r"\[known.Aid\]", "[known.Cheer]")
    rewrite(folder / "stances.toml", r"\[known.Bless\]\nhit = 1", "[known.Bless]\nhit = 2")
    assert changes(cli, folder) == {
        "core.toml": (["fortification.light", "fortification.slight"], ["fortification.moderate"]),
        "stances.toml": (["Bless", "Cheer"], ["Aid"]),
    }


def test_core_rules_of_1_1_gain_the_traits_that_came_later(cli, write):
    folder = Path(shutil.copytree(STORED / "init-1.1", "house"))
    rewrite(folder / "core.toml", "light = 25", "light = 30")
    block = "Warden\nLN Medium outsider (inevitable, lawful)\nAC 20\nMelee slam +9 (1d8)"
    [warden] = cli.json("check", write("foe.txt", block), "--data", folder)["characters"]
    assert "stunned" in warden["immunities"]


def test_a_deck_that_is_mostly_the_groups_own_stays_whole(old_house):
    rewrite(old_house / "crit.toml", r"\[cards.C27\].*", "")
    assert len(Tables(SYSTEMS, old_house).ruleset("critgen").table("crit").cards) == 26


def test_a_file_of_the_groups_own_gains_the_stances_that_it_does_not_mention():
    stances = Tables(SYSTEMS, STORED / "version-1.2" / "moor").stances
    assert {"Moor Song", "Haste"} <= stances.known.keys()
    assert stances.hands["two"] == 2


@pytest.mark.parametrize("name", ["horowitz.toml", "crit.toml"])
def test_a_wound_that_was_pasted_into_another_file_is_refused_by_name(cli, old_house, name):
    append(old_house / name, '[[slashing]]\ntitle = "Rung"')
    assert f"{name}: unknown key 'slashing'" in cli.fails(1, "check", "--data", old_house)


def test_whole_keeps_an_old_deck_as_it_was_printed(cli):
    folder = Path(shutil.copytree(STORED / "init-1.0", "house"))
    for name in ("crit.toml", "wounds.toml"):
        rewrite(folder / name, "format = 1", "format = 2\nwhole = true")
    assert "Not That One" in cli.ok("show", "C01", "--data", folder)
    assert "swept 5 feet aside" in cli.ok("show", "B01", "--data", folder)
