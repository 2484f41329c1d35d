import contextlib
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from parties import read_party_text

from critprint.errors import CritprintError, CritprintWarning

BOOK = """\
Fen Stalker
This long-legged thing wades out of the reeds, and its
beak drips with mud.
Fen Stalker CR 4
Source Marsh Folio pg. 12
XP 1,200
NE Large magical beast
Init +2; Senses low-light vision; Perception +9
DEFENSE
AC 17, touch 11, flat-footed 15 (+2 Dex, +6 natural, –1 size)
hp 42 (5d10+15)
Fort +7, Ref +6, Will +2
OFFENSE
Speed 40 ft.
Melee bite +8 (1d8+4/19–20 plus grab), 2 talons +8 (1d6+4)
Ranged spit +6 touch (2d4 acid)
Space 10 ft.; Reach 10 ft.
Special Attacks rake (2 talons +8, 1d6+4)
STATISTICS
Str 18, Dex 15, Con 16, Int 3, Wis 12, Cha 7
Languages Aklo
SPECIAL ABILITIES
Slick (Ex) Mud coats its feathers, and against it all
melee attacks take a –2 penalty.
Ranged weapons are not hindered.
"""

HERO_LAB = """\
Odo Brambleback
Male halfling rogue 3
CG Small humanoid (halfling)
Init +3; Senses Perception +8
--------------------
Offense
--------------------
Speed 20 ft.
Melee Sword, Short +6 (1d4/19-20/x2) and
   Sap +6 (1d4/20/x2)
   Unarmed Strike +6 (1d2/20/x2)
Ranged Sling +6 (1d3/20/x2)
Sneak Attack +2d6
"""

STALKER = ("Fen Stalker", "Large", ["bite", "2 talons", "spit"])
ODO = ("Odo Brambleback", "Small", ["Sword, Short", "Sap", "Unarmed Strike", "Sling"])


def read(text):
    return read_party_text(text, "foes.txt")


def summary(text):
    """Each creature's name, size and attacks. No attack may have been skipped."""
    party = read(text)
    assert [character.skipped for character in party] == [()] * len(party)
    return [
        (creature.name, creature.size, [attack.name for attack in creature.attacks])
        for creature in party
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_several_blocks_in_either_order(newline, gap):
    assert summary((BOOK + gap + HERO_LAB).replace("\n", newline)) == [STALKER, ODO]
    assert summary((HERO_LAB + gap + BOOK).replace("\n", newline)) == [ODO, STALKER]


def test_the_heading_gives_the_kind():
    [imp] = read("Imp\nRanged dagger +2 (1d4)\nMelee dagger +1 (1d4)")
    assert [attack.kind for attack in imp.attacks] == ["ranged", "melee"]


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_any_letter_case(case):
    assert summary(case(BOOK + "\n" + HERO_LAB)) == [
        (case(name), size, list(map(case, attacks))) for name, size, attacks in (STALKER, ODO)
    ]


def test_a_paste_that_lost_its_line_breaks():
    assert summary(" ".join(BOOK.splitlines()[3:]).replace("Source Marsh Folio pg. 12 ", "")) == [
        STALKER
    ]


@pytest.mark.parametrize(
    "head",
    [
        "Bog Imp CR 1/2",
        "Bog Imp (CR ½)",
        "Bog Imp\tCR 12/MR 5\nXP 19,200",
        "Bog Imp CR –",
        "Bog Imp CR 1 (400 XP) each",
        "Bog Imp\nCR 2\nXP 600",
        "## Bog Imp",
        "[b]Bog Imp[/b]",
        "Foes for Thursday\n\nBog Imp\nGoblin warrior 1",
        "Bog Imp\nSource Marsh Folio pg. 3\nXP 200",
        "Bog Imp\nIt squats on a log and grins at\nwhoever comes by.\nXP 200",
        "The Sunken Shrine (CR 5)\nRain drips through the roof.\n\nBog Imp CR 1",
    ],
)
def test_ways_to_name_a_creature(head):
    text = f"{head}\nCE Tiny fey\nMelee bite +2 (1d3)"
    assert summary(text) == [("Bog Imp", "Tiny", ["bite"])]


@pytest.mark.parametrize("name", ["Treasure Hunter", "Guard #2", "Tom <the Bold>", "山田"])
@pytest.mark.parametrize("rating", ["", " CR 2"])
def test_a_name_is_kept_as_written(name, rating):
    assert read(f"{HERO_LAB}\n{name}{rating}\nRanged dart +2 (1d4)")[1].name == name


@pytest.mark.parametrize(
    "line", ["N Huge ooze", "Any alignment Huge humanoid", "Chaotic Evil Huge dragon", "Huge plant"]
)
def test_ways_to_give_the_size(line):
    assert summary(f"Lump\n{line}\nMelee slam +2 (1d8)") == [("Lump", "Huge", ["slam"])]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("heading", ["Melee", "Ranged", "AC 13\nMelee"])
def test_a_name_and_a_line_are_enough(gap, heading):
    text = f"Toad\nMelee tongue +5 touch\n{gap}Orc\n{heading} axe +5 (1d6)"
    assert summary(text) == [("Toad", "Medium", ["tongue"]), ("Orc", "Medium", ["axe"])]


@pytest.mark.parametrize("orc", ["Orc CR 1", "Orc\nCE Medium humanoid", "\nOrc", "Orc"])
def test_a_creature_with_no_attacks_does_not_take_the_next_one_s(orc):
    text = f"Shrieker CR 1\nN Small plant\nInit +0\nSpeed 0 ft.\n{orc}\nMelee axe +5 (1d6)"
    assert summary(text) == [("Shrieker", "Small", []), ("Orc", "Medium", ["axe"])]


def test_an_open_bracket_does_not_swallow_the_next_creature():
    toad, orc = read("Toad\nMelee bite +1 (1d4\nOrc\nRanged dart +2 (1d4)")
    assert (toad.attacks, toad.skipped[0].text) == ((), "bite +1 (1d4")
    assert (orc.name, len(orc.attacks)) == ("Orc", 1)


def test_a_block_with_no_name_is_known_by_its_line():
    party = read(BOOK + "XP 400\nMelee axe +5 (1d6)")
    assert [character.name for character in party] == ["Fen Stalker", "Unnamed (line 26)"]


def test_an_attack_line_adrift_in_the_prose_is_skipped():
    [stalker] = read(BOOK + "Melee axe +5 (1d6)")
    assert len(stalker.attacks) == 3
    assert stalker.skipped[0].why == "it is not clear whose attack it is"


def test_base_statistics_are_not_another_creature_or_more_attacks():
    tactics = """TACTICS
Base Statistics When not raging, her statistics are
AC 17, touch 12; hp 50;
Melee club +7 (1d6+3); Ranged dart +5 (1d4+3);
Str 17, Con 14.
"""
    assert summary(BOOK.replace("STATISTICS", tactics + "STATISTICS") + HERO_LAB) == [STALKER, ODO]


def test_a_swarm_is_listed_as_skipped():
    [swarm] = read("Gnats CR 1\nN Fine vermin (swarm)\nMelee swarm (1d6 plus distraction)")
    assert (swarm.attacks, swarm.skipped[0].why) == ((), "it has no attack roll")


@pytest.mark.parametrize("width", range(14, 70))
def test_a_line_may_wrap_anywhere(width):
    line = (
        "Melee +1 orc-bane mace +9/+4 (1d8+3/19-20 plus 1d6 fire and 1d4 Con) or mwk cold iron "
        "dagger +9 (1d4-1), tongue +4 melee touch (paralysis) and claw -1 (1 plus weakness)"
    )
    block = "Hag CR 3\nSpeed 30 ft.\n{}\nSpace 5 ft."
    assert read(block.format(textwrap.fill(line, width))) == read(block.format(line))


@pytest.mark.parametrize(
    "text", ["Ada, axe", "The Crypt (CR 5)\nXP 1,600", "Melee is where the fun is."]
)
def test_text_with_no_stat_block(text):
    with pytest.raises(CritprintError, match=r"foes\.txt: has no stat block"):
        read(text)


@given(st.lists(st.text() | st.sampled_from((BOOK + HERO_LAB).splitlines())))
def test_any_text_gives_named_characters_or_a_plain_error(lines):
    with contextlib.suppress(CritprintError, CritprintWarning):
        assert all(character.name for character in read("\n".join(lines)))


@pytest.mark.parametrize(
    "dress", ["• {}", "- {}", "* {}", "- **{}**", "\x1b[1;31m{}\x1b[0m"], ids=ascii
)
def test_bullets_and_terminal_colors_change_nothing(dress):
    lines = ["Ogre CR 3", "CE Large humanoid", "Melee club +7 (2d8+7)", "Ranged rock +1 (1d8)"]
    assert summary("\n".join(map(dress.format, lines))) == [("Ogre", "Large", ["club", "rock"])]


@pytest.mark.parametrize("label", ["Melle", "Attack:", "Full Attack"])
def test_an_attack_under_another_label_is_listed_as_skipped(label):
    (ogre,) = read(f"Ogre CR 3\nXP 800\n{label} club +7 (2d8+7)\nRanged rock +1 (1d8)")
    assert [attack.name for attack in ogre.attacks] == ["rock"]
    assert [skipped.text for skipped in ogre.skipped] == [f"{label} club +7 (2d8+7)"]


def test_a_paste_past_the_limit_is_refused():
    with pytest.raises(CritprintError, match="past the limit of 4 MiB"):
        read("Ogre\nMelee " + "club +2 (1d6), " * 300_000)


@pytest.mark.parametrize(
    "note", ["*Rage bonus", "† Two-handed", "Rage included", "Note: flanking", "With haste"]
)
@pytest.mark.parametrize("second", ["Ranged", "Melee"])
def test_a_note_starts_no_creature(note, second):
    text = f"Ulf\nMelee axe +5 (1d8)\n{note}\n{second} dart +2 (1d4)"
    assert summary(text) == [("Ulf", "Medium", ["axe", "dart"])]


def test_in_a_full_block_nothing_between_the_attack_lines_is_a_name():
    text = BOOK.replace("Ranged spit", "Power Attack\nRanged spit")
    assert summary(text) == [STALKER]


@pytest.mark.parametrize("speed", ["Spd immobile", "Speed —", "Speed none", "Speed fly (perfect)"])
def test_a_speed_with_no_number_starts_no_creature(speed):
    assert summary(BOOK.replace("Speed 40 ft.", speed)) == [STALKER]


@pytest.mark.parametrize(
    "line",
    [
        "Lawful Good Small Gnome Bard 2;",
        "Neutral Small Gnome Bard 2",
        "Small gnome bard 2",
        "Size: Small",
        "lg sm Gnome",
        "small lawful neutral fey",
        "Small, CG",
        "Small gnome, chaotic good",
        "Any alignment (as its maker) Small construct",
    ],
)
def test_more_ways_to_give_the_size(line):
    assert summary(f"Tib\n{line}\nMelee sap +2 (1d4)") == [("Tib", "Small", ["sap"])]


@pytest.mark.parametrize("head", ["Tib CR 1\nA Small gnome", "Tiny Tib"])
def test_a_size_that_was_not_read_is_pointed_out(head):
    with pytest.warns(CritprintWarning, match="Tib: taken as Medium, though"):
        assert read(f"{head}\nMelee sap +2 (1d4)")[0].size == "Medium"


@pytest.mark.parametrize(
    "line", ["Melee great big axe 11/6 2d6+7 19-20 plus fire", "Melee axe, see below."]
)
def test_a_long_attack_line_that_cannot_be_read_is_no_prose(line):
    [ulf] = read(f"Ulf CR 2\n{line}")
    assert ulf.skipped[0].text == line.removeprefix("Melee ")


@pytest.mark.parametrize("before", ["Speed 30", "OFFENSE", "AC 12, hp 5,"])
def test_an_attack_may_follow_another_field_on_its_line(before):
    assert summary(f"Ulf CR 2\n{before} Melee axe +5 (1d8)") == [("Ulf", "Medium", ["axe"])]


@pytest.mark.parametrize("line", ["Melle axe +5 (1d8)", "Special Attacks bomb +5 (1d6)"])
def test_an_attack_outside_the_attack_lines_is_listed_under_its_own_creature(line):
    _, ulf = read(f"Toad\nMelee bite +1 (1d4)\n\nUlf\nhp 5\n{line}")
    assert (ulf.name, ulf.skipped[0].text) == ("Ulf", line)


def test_the_figures_for_an_encounter_sheet():
    text = BOOK.replace("Languages Aklo", "Base Atk +5; CMB +10; CMD 22 (26 vs. trip)")
    [stalker] = read(text.replace("1d6+4)\nSTAT", "1d6+4), sneak\nattack +1d6\nSTAT"))
    assert (stalker.level, stalker.bab, stalker.source) == (4, 5, "Marsh Folio")
    assert (stalker.defenses.flat_footed_ac, stalker.defenses.cmd) == (15, 22)
    assert stalker.special_attacks == ("rake (2 talons +8, 1d6+4)", "sneak attack +1d6")


@pytest.mark.parametrize(("classes", "level"), [("rogue 3", 3), ("rogue (scout) 5/duelist 2", 7)])
def test_a_hero_s_level_is_that_of_its_classes(classes, level):
    assert read(HERO_LAB.replace("rogue 3", classes))[0].level == level


def test_a_name_and_an_armor_class_are_enough():
    assert summary("Toad\nAC 15\n\nNewt\nAC 12") == [("Toad", "Medium", []), ("Newt", "Medium", [])]


def test_figures_with_no_name_are_no_creature():
    with pytest.warns(CritprintWarning, match="line 26: 'AC 5' has no creature's name"):
        assert summary(BOOK + "AC 5\nhp 60") == [STALKER]


def test_labels_in_another_language_are_named_as_the_cause():
    with pytest.raises(CritprintError, match=r"(?s)line 3: 'Nahkampf.*in English"):
        read("RK 15\nBewegung: 9 m\nNahkampf Axt +5 (1d8+2)")


@pytest.mark.parametrize("header", ["\nThe Drowned Mile\n\n", "\n47\n\n"])
@pytest.mark.parametrize(
    "before", ["XP", "Init", "DEFENSE", "AC", "hp", "Speed", "Melee", "Ranged"]
)
def test_a_page_header_within_a_full_block_changes_nothing(header, before):
    assert summary(HERO_LAB + BOOK.replace(f"\n{before}", f"\n{header}{before}", 1)) == [
        ODO,
        STALKER,
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Toad\n\nThe Drowned Mile\n\nAC 15\nhp 2",
        "Toad\n\n47\nThe Drowned Mile\n\nAC 15\nhp 2",
        "Toad\nAC 15\nhp 2\n\nThe Drowned Mile\n\nMelee bite +1 (1d2)",
        "Toad\nAC 15\nMelee bite +1 (1d2)\n\nThe Drowned Mile\n\nRanged spit +1 (1d2)",
    ],
)
def test_what_may_be_a_name_or_a_page_header_is_refused(text):
    with pytest.raises(CritprintError, match=r"'The Drowned Mile' may .* page header .* 'Toad'"):
        read(text)


def test_a_trap_under_an_attack_line_is_not_the_creature_s_attack():
    [toad] = read("Toad\nMelee bite +1 (1d2)\n\nThe pit is deep. Spikes +9 melee (1d4).")
    assert ([attack.name for attack in toad.attacks], len(toad.skipped)) == (["bite"], 1)


def test_a_long_web_page(cli):
    menu = '<a class="see-also" href="https://example.org/rules/index.html">Feats</a> ' * 52
    page = "".join(f"<p>{line}</p>" for line in BOOK.splitlines()) + f"<nav>{menu}</nav>"
    assert Path("foes.html").write_bytes((page * 422).encode()) > 1_900_000
    first, *others = cli.json("check", "foes.html")["characters"]
    assert first["attacks"]
    assert others == [first] * 421


@pytest.mark.parametrize(
    ("name", "text"), [("a.txt", "Pip\nMelee {}"), ("a.csv", "name,melee\nPip,{}")]
)
@pytest.mark.parametrize(
    ("weapon", "kind"),
    [
        ("+1 halfling sling staff", "melee"),
        ("javelin", "melee"),
        ("thrown dagger", "ranged"),
        ("light crossbow", "ranged"),
        ("musket", "ranged"),
    ],
)
def test_a_weapon_on_a_melee_line_is_swung_if_it_can_be(name, text, weapon, kind):
    [attack] = read_party_text(text.format(f"{weapon} +5 (1d4)"), name)[0].attacks
    assert (attack.kind, attack.at_range) == (kind, kind == "ranged")


def test_a_note_with_a_figure_but_no_creature_is_told_so():
    with pytest.raises(CritprintError, match=r"door\.md: has no stat block in it"):
        read_party_text("The door is oak.\n\nAC 5, hardness 5", "door.md")
