"""Whatever the layout of a home-made sheet, each figure and attack on it is used or named."""

import pytest
from parties import read_party_text

from critprint.errors import CritprintWarning, Problem
from critprint.model.attack import Skipped
from critprint.readers.creatures.notes import note_profiles
from critprint.readers.creatures.statblocks import stat_block_profiles
from critprint.readers.layouts import roll_headings
from critprint.readers.tables_in_text import note_outline, sheets_in

SHEET = "Odo Fenn\nAC: 16\nHP: 22\n"


def profile_of(text):
    [profile] = stat_block_profiles(text, "odo.txt")
    return profile


@pytest.mark.parametrize(
    "typed",
    [
        "Flail, +5 to hit, 1d8+2",
        "Pick {1d6, crit x4}",
        "Attack: Horn +4 melee",
        "Damage: Horn 1d6",
    ],
)
def test_an_attack_in_any_layout_is_named(typed):
    assert profile_of(SHEET + typed).attacks == [Skipped(typed, "it is on no Melee or Ranged line")]


def test_a_figure_that_was_not_read_is_named():
    [doubt] = profile_of(SHEET + "Grappling, CMD=19").doubts
    assert doubt.startswith("line 4, 'Grappling, CMD=19', seems to give cmd")


def test_notes_that_hold_no_figure_are_left_alone():
    profile = profile_of(SHEET + "Torch burns 1d4 hours\nStealth (Dex) +7\nRing, AC +1")
    assert (profile.doubts, profile.attacks) == ([], [])


@pytest.mark.parametrize(
    ("typed", "label", "figure"),
    [
        ("CMD:17", "cmd", "17"),
        ("Fortitude save: + 3", "fort", "+3"),
        ("Fort: 2 / Will: 6", "will", "6"),
        ("Hit Dice: 3d8+6 (19 hp)", "hp", "19"),
        ("Wis 14 +2", "wis", "14 +2"),
        ("Weaknesses vampire weaknesses", "weaknesses", "vampire weaknesses"),
        ("Str 12\nwill: 4=3+1", "will", "4=3+1"),
    ],
)
def test_a_figure_is_read_as_people_type_it(typed, label, figure):
    assert profile_of(f"Odo Fenn\nAC: 16\nMelee club +2 (1d6)\n{typed}")[label] == figure


def test_a_size_and_type_in_capitals_are_no_name():
    profile = profile_of("Mudback\nHuge Vermin\nAC: 16\nHP: 22")
    assert (profile.name, profile["size"]) == ("Mudback", "Huge")


def test_a_level_may_follow_a_labeled_name():
    profile = profile_of("Name: Odo\nLevel: 4\nAC: 16\nHP: 22")
    assert (profile.name, profile["level"]) == ("Odo", "4")


def test_a_misspelt_column_of_figures_is_named():
    note = "# Odo\n\nAC | HP | Reflx | Notes\n-|-|-|-\n16 | 22 | 4 | owes 5 gp\n"
    [problem] = [found for found in note_profiles(note, "odo.md") if isinstance(found, Problem)]
    assert "line 3" in str(problem)
    assert "'Reflx' was not read" in str(problem)


def test_a_rejected_field_of_a_statblock_has_a_line():
    with pytest.warns(CritprintWarning, match="odo.md, line 3"):
        read_party_text("# Odo\n\n```statblock\nname: Odo\nac: 16\nhp: many\n```\n", "odo.md")


def test_a_web_page_names_foes_beside_a_block():
    page = "<p>Owlbear</p><p>2 wolves</p><p>Odo CR 1</p><p>AC 16</p><p>Melee club +2 (1d6)</p>"
    with pytest.warns(CritprintWarning, match="fight.html: 'Owlbear' has no count.*'1 Owlbear'"):
        names = [creature.name for creature in read_party_text(page, "fight.html")]
    assert any("Wolf" in name for name in names)
    assert "Owlbear" not in names


@pytest.mark.parametrize(
    ("beside", "others"),
    [
        ("<p>1 Owlbear</p>", ["Owlbear"]),
        ('<ul><li><a href="/owlbear">Owlbear</a></li></ul>', []),
        ('<div><a href="/owlbear">Owlbear</a></div>', []),
        ("<nav>Owlbear</nav>", []),
        ("<h2>Owlbear</h2>", []),
        ("<p>Base Atk +1<p><b>Owlbear</b><p>Some of his kin have grown feathers and a beak.", []),
    ],
)
def test_a_counted_foe_a_menu_and_a_heading_get_no_warning(beside, others):
    page = f"<p>Odo CR 1</p><p>AC 16</p><p>Melee club +2 (1d6)</p>{beside}"
    assert [creature.name for creature in read_party_text(page, "fight.html")] == ["Odo", *others]


def test_a_weapon_row_heads_no_roll_table():
    assert roll_headings(["Flail", "+5", "1d8", "x2"]) == ()


def test_a_list_within_a_row_starts_no_falling_table():
    text = "d3 Luck\n1: Rain\n2: Lose one of these\n    3: Hat\n    4: Boot\n3: Sun\n"
    [sheet] = sheets_in(note_outline(text, "luck.txt"), "luck.txt")
    assert [row.cells[0] for row in sheet.lines[1:]] == ["1", "2", "3"]


@pytest.mark.parametrize("lines", ["N Small fey\nwyvern", "wyvern\nMale gnome bard 2\nN Small fey"])
def test_a_foe_among_the_opening_lines_of_a_block_is_named(lines):
    [doubt] = profile_of(f"Odo Fenn CR 1\n{lines}\nAC 16\nhp 22").doubts
    assert "'wyvern', stands inside this stat block" in doubt


@pytest.mark.parametrize(
    ("sheet", "lacking"),
    [
        ("Odo Fenn\nAC: 17 (12 T, 15 FF)\nHP: 22", "touch"),
        (SHEET + "Trained Bard 3", "a class"),
    ],
)
def test_a_class_or_a_bracketed_armor_class_is_named(sheet, lacking):
    [doubt] = profile_of(sheet).doubts
    assert f"seems to give {lacking}," in doubt


@pytest.mark.parametrize(
    "sheet",
    [
        "Odo Fenn\nBard 3\nAC: 16\nHP: 22",
        "# Odo Fenn\nBard 3\nAC: 16\nHP: 22",
        "Odo Fenn\nBard 3\nN Small humanoid\nAC 16\nhp 22\nFort +1, Ref +4, Will +3\n"
        "Melee sap +2 (1d4)",
        "Init +1; AC 16\nAbout Odo\nOdo Fenn\nBard 3\nN Small humanoid\nHP: 22",
        "Odo Fenn\nMale Gnome Bard 3\nChaotic Good\n\nStrength 9\n\nHP: 22\nAC: 16",
        "Odo Fenn\nh2. Male Gnome Bard 3\nHP: 22\nAC: 16",
    ],
    ids=["bare", "heading", "book", "under a summary", "far above the figures", "textile"],
)
def test_the_class_under_a_name_is_read(sheet):
    [odo] = read_party_text(sheet, "odo.txt")
    assert (odo.name, odo.level, odo.defenses.ac, odo.defenses.hp) == ("Odo Fenn", 3, 16, 22)


def test_a_sheet_with_no_name_keeps_its_first_lines():
    [bard] = read_party_text("Class: Bard 3\nAC: 16\nHP: 22", "bard.txt")
    assert bard.level == 3


@pytest.mark.parametrize("above", ["", "2 wolves\n", "Foes for tonight\n"])
def test_a_class_names_a_creature_that_has_no_other_name(above):
    assert profile_of(f"{above}Warrior 1\nAC 16\nhp 6").name == "Warrior 1"
