"""The numbers for sizes, hands and bursts are taken from the tables, and each has a default."""

import re

import pytest

import critprint
from critprint.model.dice import Dice
from critprint.products import core_notes
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables
from critprint.tables.toml_file import built_in_bytes


@pytest.fixture
def house_rules(tmp_path):
    """Writes one file of changes, and returns its folder."""

    def folder_with(stem, line):
        folder = tmp_path / "house"
        folder.mkdir()
        (folder / f"{stem}.toml").write_text(f"format = 2\n{line}\n", "utf-8")
        return folder

    return folder_with


@pytest.mark.parametrize(
    ("line", "dice", "steps", "usual", "changed"),
    [
        ("places = 1", "1d8", 1, "2d6", "1d10"),
        ('one_place_up = { size = "Small", dice = "1d8" }', "1d8", 1, "2d6", "1d10"),
        ('one_place_up = { size = "Large", dice = "1d6" }', "2d6", 1, "3d6", "2d8"),
        ('one_place_down = { size = "Medium", dice = "2d6" }', "2d6", -1, "1d8", "1d10"),
        ('d10 = { grows_to = "2d6", shrinks_to = "1d8" }', "2d10", 1, "4d8", "4d6"),
        ('d10 = { grows_to = "2d8", shrinks_to = "1d6" }', "2d10", -1, "2d8", "2d6"),
        ('d12 = "2d8"', "1d12", 1, "3d6", "3d8"),
        ('d4_pair = { even = "2d6", odd = "1d6" }', "2d4", 1, "2d6", "3d6"),
        ('d4_pair = { even = "1d8", odd = "1d8" }', "3d4", 1, "3d6", "3d8"),
    ],
)
def test_a_large_creatures_dice_change_as_the_tables_say(
    tables, house_rules, line, dice, steps, usual, changed
):
    def resized(tables):
        groups = tables.stances.sizes.resized_dice(Dice.parse(dice).groups, "Large", steps)
        return str(Dice(groups))

    assert resized(tables) == usual
    assert resized(Tables(SYSTEMS, house_rules("stances", f"sizes.{line}"))) == changed


@pytest.mark.parametrize(
    ("line", "attacks", "usual", "changed"),
    [
        ("masterwork = 2", "mwk longsword +9 (1d8+4)", "Bane Weapon +1/", "Bane Weapon +0/"),
        (
            "least_secondary_penalty = 3",
            "bite +9 (1d8+4) and sting +7 (1d4+4)",
            "piercing, secondary",
            "sting +7 (1d4+4): natural, piercing\n",
        ),
    ],
)
def test_check_follows_a_changed_number(cli, write, house_rules, line, attacks, usual, changed):
    party = write("party.csv", f"name,attack,stances\nIla,{attacks},Bane Weapon\n")
    assert usual in cli.ok("check", party)
    assert changed in cli.ok("check", party, "--data", house_rules("stances", line))


def test_a_burst_is_rolled_and_printed_with_the_same_dice(house_rules):
    folder = house_rules("core", "burst_dice = 2")
    axe = "icy burst axe +5 (1d8/x3)"
    assert "(4d10 cold)" in str(critprint.roll("horowitz", axe, ac=15, d20=[20, 15], data=folder))
    [note] = core_notes.bursts(Tables(SYSTEMS, folder).core)
    assert re.findall("[0-9]+d10", note.body) == ["2d10", "4d10", "6d10"]


@pytest.mark.parametrize(
    ("stem", "keys"),
    [
        ("stances", "masterwork least_secondary_penalty places one_place_up d10 d12 d4_pair"),
        ("core", "burst_dice"),
    ],
)
def test_a_whole_file_that_lacks_a_number_has_the_built_in_one(tables, tmp_path, stem, keys):
    text = built_in_bytes(f"{stem}.toml").decode()
    for key in keys.split():
        text, removed = re.subn(rf"(?m)^{key} = .*", "", text)
        assert removed == 1
    (tmp_path / f"{stem}.toml").write_text(text, "utf-8")
    assert Tables(SYSTEMS, tmp_path).core == tables.core
