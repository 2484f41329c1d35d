"""Which lines are a stat block's own, and that each of its labels is either used or named."""

import pytest
from parties import read_party_text

from critprint.errors import CritprintWarning
from critprint.readers.creatures.statblocks import stat_block_profiles

WARDEN = "Bog Warden CR 3\nAC 15\nhp 30\nMelee spade +6 (1d8+4)\n"


def profile_of(text):
    [profile] = stat_block_profiles(text, "fight.txt")
    return profile


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "foe", ["3 wights (in the well)", "2 wolves", "owlbear", "Owlbear", "giant owlbear", "imp x2"]
)
@pytest.mark.parametrize(
    "last",
    [
        "Ranged net +3",
        "Fort +3, Ref +1, Will +2",
        "Immune fire",
        "Feats Dodge",
        "Special Attacks rend",
        "Languages Common",
    ],
)
def test_a_block_leaves_the_foe_below_it(last, foe, gap):
    alone = profile_of(WARDEN + last)
    followed = profile_of(f"{WARDEN}{last}\n{gap}{foe}")
    assert followed.lines == range(1, 6)
    assert (followed.fields, followed.attacks) == (alone.fields, alone.attacks)


@pytest.mark.parametrize(
    "own",
    [
        "Organization solitary, pair",
        "Organization solitary or band (1 chief and\n2 wolves)",
        "Organization solitary, or 1 chief plus\n2 wolves",
        "Spells Known (CL 2nd)\n1st (3/day)—sleep\n0 (at will)—daze,\nlight",
        "Spell-Like Abilities (CL 2nd)\nAt will—daze\n3/day—sleep",
        "Ranged sling +3 (1d4) or\n2 darts\n+3 (1d4)",
        "Immune fire, mind-affecting\neffects",
    ],
)
def test_a_block_keeps_its_own_lines(own):
    profile = profile_of(WARDEN + own)
    assert profile.lines == range(1, 6 + own.count("\n"))
    assert not profile.doubts


def test_a_later_note_does_not_stretch_a_block_over_a_foe():
    assert profile_of(WARDEN + "\n2 wolves\n\nTreasure 30 gp").lines == range(1, 5)


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("Will: good", "gives no figure"),
        ("Fort +3, Ref good, Will +1", "gives no figure for Ref"),
        ("CMD ??", "gives no figure"),
        ("Touch AC:", "gives no figure"),
        ("CMD 17\nCMD 19", "gives cmd a second time"),
    ],
)
def test_a_label_that_is_not_used_is_named_with_its_line(line, what):
    number = 5 + line.count("\n")
    with pytest.warns(CritprintWarning, match=f"line {number}, .*{what}"):
        read_party_text(WARDEN + line, "warden.txt")


@pytest.mark.parametrize(
    "lines", ["SR: none", "CMD 17\nCMD 17 (21 vs. trip)", "Str 18, Dex 12\ndexterity +2, 40 gp"]
)
def test_a_line_that_loses_nothing_gives_no_warning(lines):
    assert not profile_of(WARDEN + lines).doubts


def test_a_figure_may_stand_under_its_label():
    assert profile_of(WARDEN + "CMD:\n17")["cmd"] == "17"


def test_labels_that_run_together():
    text = (
        "Toll Keeper; CR: 2; XP: 600; Dwarf fighter 3 Align: LN; Small humanoid (dwarf)\n"
        "DEFENSE: AC: 19 ; TAC: 12 ; FFAC: 18 ; HP: 27; Saves: For: +5 , Ref: +1, Will: +2\n"
        "OFFENSE: Speed: 20 ft. ; Melee: club +5 (1d6+2); Ranged: sling +4 (1d4+2);"
    )
    [keeper] = read_party_text(text, "keeper.txt")
    defenses = keeper.defenses
    assert (keeper.name, keeper.size, defenses.cr) == ("Toll Keeper", "Small", "2")
    assert (defenses.ac, defenses.touch_ac, defenses.flat_footed_ac) == (19, 12, 18)
    assert (defenses.hp, defenses.saves) == (27, {"fortitude": 5, "reflex": 1, "will": 2})
    assert [attack.name for attack in keeper.attacks] == ["club", "sling"]


@pytest.mark.parametrize(
    ("word", "name"),
    [("Edit", "Bog Warden"), ("[edit]", "Bog Warden"), ("(elite)", "Bog Warden (elite)")],
)
def test_a_word_after_the_cr(word, name):
    [warden] = read_party_text(WARDEN.replace("CR 3", f"CR 3 {word}"), "warden.txt")
    assert (warden.name, warden.defenses.cr) == (name, "3")


def test_a_field_is_handed_on_whole():
    profile = profile_of(WARDEN + "Fort +1+2, Ref 5=3+2(Dex), Will +0-1")
    assert [profile[save] for save in ("fort", "ref", "will")] == ["+1+2", "5=3+2(Dex)", "+0-1"]


def test_tables_of_figures_with_their_working():
    note = (
        "# Tam\n\nArmor Class (AC) | Hit Points(HP)\n-|-\n16=10+6(Armor) | 21=15+6(Con)\n\n"
        "FORTITUDE | REFLEX | WILL\n-|-|-\n5=3+2(Con) | 1=1+0(Dex) | 2=1+1(Wis)\n\n"
        "Attack | Bonus | Damage | Critical\n-|-|-|-\nMaul | 9/4=6(BAB)+3(Str) | 1d10+4 | x3\n"
    )
    [tam] = read_party_text(note, "tam.md")
    assert (tam.defenses.ac, tam.defenses.hp) == (16, 21)
    assert tam.defenses.saves == {"fortitude": 5, "reflex": 1, "will": 2}
    assert tam.attacks[0].bonuses == (9, 4)


def test_a_heading_may_be_a_name_in_the_bestiary_too():
    note = "# Sister Ume\n\n## Facts\n\n- CR: 2\n- Size: Small\n\n## Guard\n\n- HP: 9\n- AC: 14\n"
    [ume] = read_party_text(note, "ume.md")
    assert (ume.name, ume.size, ume.defenses.ac) == ("Sister Ume", "Small", 14)


def test_a_second_armor_class_under_the_first_is_named():
    with pytest.warns(CritprintWarning, match="line 3, 'Raging: AC 15', gives ac a second"):
        [ida] = read_party_text("# Ida Wren\n- AC: 17\n  - Raging: AC 15\n- HP: 21", "ida.md")
    assert (ida.defenses.ac, ida.defenses.hp) == (17, 21)


def test_a_sentence_that_wraps_at_the_word_melee_does_not_cut_its_block():
    tactics = "He keeps out of\nmelee, and uses his wand (DC 14).\nSTATISTICS\nCMD 17"
    assert profile_of(WARDEN + tactics)["cmd"] == "17"


def test_a_feat_may_wrap_before_its_weapon():
    assert profile_of(WARDEN + "Feats Weapon Focus\n(spade)")["feats"] == "Weapon Focus (spade)"


def test_saves_of_no_creature_are_named():
    text = WARDEN + "\nMire Imp CR 1\nFort +1, Ref +4, Will +2"
    [_, problem] = stat_block_profiles(text, "fight.txt")
    assert "line 7" in str(problem)
    assert "has no AC, hit points or attack" in str(problem)


def test_a_field_that_is_no_figure_is_named_with_its_line():
    with pytest.warns(CritprintWarning, match="line 5"):
        read_party_text(WARDEN + "CMD 17 or 19", "warden.txt")
