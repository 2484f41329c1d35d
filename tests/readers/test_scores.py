"""Ability scores, Hit Dice, classes, natural armor, pounce and flanking, from every source."""

import pytest

from critprint.readers.creatures import bestiary
from critprint.readers.creatures.creature_fields import read_creature
from critprint.readers.creatures.hero_lab import portfolio_profiles
from critprint.readers.creatures.notes import note_profiles
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.statblocks import stat_block_profiles
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

CORE = Tables(SYSTEMS).core
SCORES = {"str": 18, "dex": 12, "con": 14, "int": 10, "wis": 8, "cha": 16}


def from_block(text):
    [profile] = stat_block_profiles(text, "foes.txt")
    creature = read_creature(profile, CORE)
    assert profile.doubts == []
    return creature


def from_fields(fields):
    profile = Profile("Ulf", fields=fields)
    return read_creature(profile, CORE), profile.doubts


def built_in(name):
    return read_creature(bestiary.find(name).profile(), CORE)


@pytest.mark.parametrize(
    "scores",
    [
        "Str 18, Dex 12, Con 14, Int 10, Wis 8, Cha 16",
        "Str 18 (22 raging), Dex 12, Con 14, Int 10,\nWis 8, Cha 16",
        "STR 18 DEX 12 CON 14 INT 10 WIS 8 CHA 16",
        "Abilities: Str 18, Dex 12, Con 14, Int 10, Wis 8, Cha 16",
        "Strength: 18 (+4)\nDexterity: 12\nCon: 14\nInt: 10\nWis: 8\nCha: 16",
    ],
)
def test_a_stat_block_gives_its_scores(scores):
    creature = from_block(f"Ulf\nAC 15 +1 Dex +4 armor\nMelee axe +7 (1d8+4)\n{scores}")
    assert (creature.name, creature.abilities) == ("Ulf", SCORES)


def test_facts_between_a_name_and_its_figures_leave_it_its_name():
    creature = from_block("Ulf\nClass: Paladin\nStrength: 18\nAC: 15\nLevel: 7\nHP: 60")
    assert (creature.name, creature.class_levels) == ("Ulf", {"paladin": 7})


@pytest.mark.parametrize(
    "note",
    [
        "```statblock\nname: Ulf\nac: 15\npf1e_stats: [18, 12, 14, 10, 8, 16]\n```",
        "# Ulf\nAC 15\nhp 9\n\n|Str|Dex|Con|Int|Wis|Cha|\n|-|-|-|-|-|-|\n|18|12|14|10|8|16|",
    ],
)
def test_a_note_gives_its_scores(note):
    [profile] = note_profiles(note, "Ulf.md")
    assert read_creature(profile, CORE).abilities == SCORES


@pytest.mark.parametrize("nothing", ["-", "—", "null"])
def test_no_intelligence_is_mindless(nothing):
    creature, doubts = from_fields({"str": "15", "con": nothing, "int": nothing})
    assert (creature.abilities, doubts) == ({"str": 15}, [])
    assert creature.defenses.immunities == ("mind-affecting",)


def test_a_row_of_dashes_is_only_unfilled():
    creature, _ = from_fields(dict.fromkeys(SCORES, "-"))
    assert (creature.abilities, creature.defenses.immunities) == ({}, ())


@pytest.mark.parametrize(
    "cells", [{"str": "+4"}, {"cha": "−1"}, {"str": "4", "dex": "2", "con": "0"}, {"str": "high"}]
)
def test_what_is_no_score_is_reported(cells):
    creature, doubts = from_fields(cells)
    assert (creature.abilities, len(doubts)) == ({}, len(cells))


@pytest.mark.parametrize(
    ("fields", "hit_dice"),
    [
        ({"hp": "47 (5d10+20); fast healing 2"}, 5),
        ({"hp": "60 each (9 HD; 4d8+5d10)"}, 9),
        ({"hp": "60 (4d8+5d10+9 plus 1d10 temporary)"}, 9),
        ({"hp": "47 (30 left)"}, None),
        ({"hd": "7"}, 7),
        ({"hd": "(5d10+20)"}, 5),
    ],
)
def test_hit_dice(fields, hit_dice):
    creature, doubts = from_fields(fields)
    assert (creature.hit_dice, doubts) == (hit_dice, [])


@pytest.mark.parametrize(
    ("fields", "level", "classes"),
    [
        ({"level": "Paladin 7"}, 7, {"paladin": 7}),
        ({"level": "7th-level paladin"}, 7, {"paladin": 7}),
        ({"level": "7", "class": "Paladin"}, 7, {"paladin": 7}),
        ({"class": "Fighter 5/Rogue 2"}, 7, {"fighter": 5, "rogue": 2}),
        ({"class": "Fighter 3/Rogue 2/Fighter 2"}, 7, {"fighter": 5, "rogue": 2}),
        ({"level": "Fighter 2/Rogue 3/Fighter 2"}, 7, {"fighter": 4, "rogue": 3}),
        ({"class": "Fighter 5/Rogue 2, Fighter 5/Rogue 2"}, 7, {"fighter": 5, "rogue": 2}),
        ({"class": "Rogue 3\nRogue 3"}, 3, {"rogue": 3}),
        ({"level": "Rogue 12\nrogue 12\nRogue 12"}, 12, {"rogue": 12}),
        ({"class": "Fighter 5/Rogue 2\nFighter 5/Rogue 2"}, 7, {"fighter": 5, "rogue": 2}),
        ({"class": "Rogue 12\nFighter 2"}, 14, {"rogue": 12, "fighter": 2}),
        ({"level": "7", "class": "Fighter/Rogue"}, 7, {}),
        ({"class": "Evoker 5, Eldritch Knight 2"}, 7, {"wizard": 5, "eldritch knight": 2}),
        ({"class": "Paladin 7", "cr": "6"}, 6, {"paladin": 7}),
    ],
)
def test_class_levels(fields, level, classes):
    creature, doubts = from_fields(fields)
    assert (creature.level, creature.class_levels, doubts) == (level, classes, [])


def test_a_stat_block_gives_classes_without_race_or_archetypes():
    line = "Female half-elf cleric of the witch queen 3/ranger (guide, trapper) 2"
    creature = from_block(f"Ulf\n{line}\nN Medium humanoid\nAC 15")
    assert (creature.level, creature.class_levels) == (5, {"cleric": 3, "ranger": 2})


@pytest.mark.parametrize(
    ("line", "natural_armor"),
    [
        ("AC 15, touch 10, flat-footed 14 (+1 Dex, +5 natural, –1 size)", 5),
        ("AC 15, touch 10, flat-footed 14 (+1 Dex,\n+5 natural, –1 size)", 5),
        ("AC 15 (+4 armor, +1 Dex)", 0),
        ("AC 15 (+2 dodge vs. traps)", None),
        ("AC 15", None),
    ],
)
def test_natural_armor(line, natural_armor):
    assert from_block(f"Ulf\n{line}\nhp 9").defenses.natural_armor == natural_armor


@pytest.mark.parametrize(
    ("line", "unflankable"),
    [
        ("Init +1; Senses all-around vision, scent; Perception +4", True),
        ("Init +1; Senses scent,\nall-around vision; Perception +4", True),
        ("Defensive Abilities All Around Vision (Ex)", True),
        ("Defensive Abilities improved uncanny dodge", True),
        ("Immune flanking", True),
        ("N Medium ooze", True),
        ("Defensive Abilities uncanny dodge", False),
        ("Immune flanking (while raging)", False),
    ],
)
def test_what_cannot_be_flanked(line, unflankable):
    defenses = from_block(f"Ulf CR 2\n{line}\nAC 15\nhp 9").defenses
    assert defenses.unflankable is unflankable
    assert "flanking" not in defenses.immunities


def test_pounce_may_be_a_special_quality():
    assert from_block("Ulf\nAC 15\nhp 9\nSQ sprint, pounce").can_pounce


def test_a_short_block_keeps_the_line_that_names_its_base():
    text = "Grim CR 3\nXP 800\nMale dire wolf (Bestiary 278)\nhp 37\n\nWights (2) CR 3\nhp 26 each"
    grim, wights = stat_block_profiles(text, "foes.txt")
    assert (grim["base"], grim["hp"], wights["base"]) == ("Male dire wolf (Bestiary 278)", "37", "")


def test_hero_lab(tmp_path):
    path = tmp_path / "ulf.xml"
    path.write_text(
        """<document><character name="Ulf" role="pc">
        <classes level="7"><class name="Paladin (Oathbound)" level="7"/></classes>
        <health hitpoints="60" hitdice="7d10+14"/><armorclass ac="15" fromnatural="+1"/>
        <attributes><attribute name="Strength"><attrvalue text="16/18"/></attribute></attributes>
        <otherspecials><special name="Pounce (Ex)"/></otherspecials>
        </character></document>"""
    )
    creature = read_creature(portfolio_profiles(path)[0], CORE)
    assert (creature.abilities, creature.class_levels) == ({"str": 18}, {"paladin": 7})
    assert (creature.hit_dice, creature.defenses.natural_armor, creature.can_pounce) == (7, 1, True)


def test_the_bestiary_gives_the_figures_of_the_book():
    owlbear = built_in("owlbear")
    assert [*owlbear.abilities.values()] == [19, 12, 18, 2, 12, 10]
    assert (owlbear.hit_dice, owlbear.defenses.natural_armor) == (5, 5)
    assert built_in("lich").class_levels == {"wizard": 11}
    assert built_in("tiger").can_pounce
    for name in ("medusa", "xorn", "bat swarm", "small air elemental", "rat king"):
        assert built_in(name).defenses.unflankable, name


def test_hero_lab_keeps_the_hands_of_its_weapons(cli, tmp_path):
    weapons = [("longsword", "mainhand"), ("kukri", "offhand"), ("club", "bothhands")]
    melee = "".join(
        f'<weapon name="{name}" equipped="{hand}" attack="+5" damage="1d6+2" crit="x2"/>'
        for name, hand in weapons
    )
    path = tmp_path / "ulf.xml"
    path.write_text(
        f'<document><character name="Ulf"><melee>{melee}</melee></character></document>'
    )
    [ulf] = cli.json("check", path)["characters"]
    held = [(attack["hands"], attack["riders"]) for attack in ulf["attacks"]]
    assert held == [("one", []), ("off", []), ("two", [])]
    assert ulf["full_attacks"] == [[0, 1], [2]]


def test_classes_that_do_not_add_up_to_the_level_are_reported():
    _, doubts = from_fields({"level": "8", "class": "Fighter 5/Rogue 2"})
    assert doubts == ["class 'Fighter 5/Rogue 2' does not add up to level 8."]


@pytest.mark.parametrize(
    ("fields", "figures", "doubt"),
    [
        ({"hd": "4+2"}, (6, None, None), ""),
        ({"hd": "5d8+5(Con)+5(Favored Class) = 33hp"}, (5, None, None), ""),
        ({"hd": "33 = 5d8+10"}, (5, None, None), ""),
        ({"hd": "5d8 or 7d8"}, (None, None, None), "is not like 5"),
        ({"hd": "5 HD, 7"}, (5, None, None), "goes on with '7'"),
        ({"hd": "8 HD; 4d8+5d10"}, (8, None, None), "lists 9 dice, not 8"),
        ({"hd": "4", "hp": "30 (5d8+8)"}, (5, None, None), "differs from the dice"),
        ({"ac": "15 (natural +3+2)"}, (None, 5, None), ""),
        ({"ac": "15 (+3 natural, +2 natural)"}, (None, 5, None), ""),
        ({"ac": "15 (+5 natural)", "natural armor": "2"}, (None, 2, None), "its AC lists 5"),
        ({"cr": "3+1"}, (None, None, "4"), ""),
        ({"cr": "1/2 (200 XP)"}, (None, None, "1/2"), ""),
        ({"cr": "3 or four"}, (None, None, None), "is not a challenge rating"),
        ({"cr": "0.4"}, (None, None, None), "is not a challenge rating"),
        ({"cr": "3, 4"}, (None, None, "3"), "goes on with '4'"),
    ],
)
def test_hit_dice_natural_armor_and_cr_are_taken_whole_or_named(fields, figures, doubt):
    creature, doubts = from_fields(fields)
    assert (creature.hit_dice, creature.defenses.natural_armor, creature.defenses.cr) == figures
    assert [doubt in text for text in doubts] == ([True] if doubt else [])


def test_a_word_beside_a_level_is_no_class():
    creature, doubts = from_fields({"level": "about 7", "class": "Paladin"})
    assert (creature.level, creature.class_levels) == (7, {"paladin": 7})
    assert doubts == ["level 'about 7' names no class that critprint knows. It was taken as 7."]


def test_a_built_in_creature_has_its_weaknesses():
    assert built_in("kobold").defenses.other_weaknesses == ("light sensitivity",)


def test_a_class_with_two_levels_is_reported():
    creature, doubts = from_fields({"class": "Monk 5, Monk 6"})
    assert creature.class_levels == {"monk": 6}
    assert doubts == ["class 'Monk 5, Monk 6' gives monk more than one level. It was taken as 6."]


@pytest.mark.parametrize(
    ("text", "level"), [("Monk 3/Monk 3", 6), ("Monk 5\nMonk 6", 11), ("Bard 1 Monk 2 Monk 2", 4)]
)
def test_a_class_twice_running_is_reported(text, level):
    creature, [doubt] = from_fields({"class": text})
    assert creature.class_levels["monk"] == level
    assert doubt.endswith(f"gives monk more than one level. It was taken as {level}.")
