"""Creatures by name: on a command line, with counts, in fight files, and beside a group's own."""

from pathlib import Path

import pytest
from parties import party_in, read_party_text, roster

from critprint.errors import CritprintError, CritprintWarning, OptionError
from critprint.readers.creatures import bestiary
from critprint.readers.creatures.roster import read_profiles

BODY = "AC 15, touch 11, flat-footed 14\nhp 30\nMelee club +6 (1d6+4)\n"
GRIK = f"Grik CR 3\n{BODY}"


def named(*arguments, beside=()):
    return roster(read_profiles(arguments, None, beside)).creatures()


def tally(creatures):
    return ", ".join(f"{creature.count} {creature.name}" for creature in creatures)


def own(text):
    Path("own.txt").write_text(text, encoding="utf-8")
    return read_profiles(["own.txt"], None)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("wolf", "1 Wolf"),
        ("WOLF, dire", "1 Dire Wolf"),
        ("2 dire wolves", "2 Dire Wolf"),
        ("3x ghoul", "3 Ghoul"),
        ("ghoul x3", "3 Ghoul"),
        ("Ghoul ×3", "3 Ghoul"),
        ("Ghouls (3)", "3 Ghoul"),
        ("Cultists (3) CR 2", "3 Cultist"),
        ("Succubi (2)", "2 Succubus"),
        ("Goblin (2)", "1 Goblin (2)"),
        ("Cyclops (2)", "1 Cyclops (2)"),
        ("2 cyclopes", "2 Cyclops"),
        ("4 harpies", "4 Harpy"),
        ("2 liches", "2 Lich"),
        ("5 zombies", "5 Human Zombie"),
        ("2 highwaymen", "2 Highwayman"),
        ("will o’ wisp", "1 Will-o'-Wisp"),
        ("hellhounds", "1 Hell Hound"),
        ("owl bear", "1 Owlbear"),
        ("red dragon, young", "1 Young Red Dragon"),
        ("Dragon, Chromatic, Red, Young", "1 Young Red Dragon"),
        ("kolyarut inevitable", "1 Kolyarut"),
        ("2 barmaids CR 1/2", "2 Barmaid"),
        ("guard npc codex", "1 Guard (NPC Codex)"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, expected):
    assert tally(named(typed)) == expected


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("owlbaer", "is no creature's name. The nearest in the bestiary: 'Owlbear'"),
        ("tarantula", "^creature: 'tarantula' is no creature's name.* 'Giant Tarantula'"),
        ("bird", "'Jubjub Bird'"),
        ("bird cr 15", "is no creature's name.* 'Jubjub Bird'"),
        ("red dragon cr 10", "is no creature's name.* 'Young Red Dragon'"),
        ("owlb", "is no creature's name"),
        ("assassin", "is no creature's name. The nearest in the bestiary: 'Assassin Vine'."),
        ("cultist", "more than one creature.* 'Cultist CR 2', 'Cultist CR 8'."),
        ("werewolf", r"'Werewolf \(Human Form\)', 'Werewolf \(Hybrid Form\)'"),
        ("red dragon", "'Adult Red Dragon', 'Ancient Red Dragon', 'Young Red Dragon'."),
        ("owlbear cr 9", "'Owlbear'"),
        ("0 ghouls", "is not 1 to 999"),
        ("", "is no creature's name"),
        ("x" * 5000, "is no creature's name"),
        ("ghouls.txt", "ghouls.txt: .*not"),
    ],
    ids=lambda text: text[:20],
)
def test_a_doubtful_name_is_an_error_that_lists_the_nearest(typed, said):
    with pytest.raises(CritprintError, match=said):
        named(typed)


def test_counts_add_up_and_namesakes_stay_apart():
    found = named("ghoul", "cultist cr 8", "2 ghouls", "cultist cr 2")
    assert [(creature.count, creature.defenses.cr) for creature in found] == [
        (3, "1"),
        (1, "8"),
        (1, "2"),
    ]


def test_a_file_wins_over_a_name_but_a_folder_does_not():
    Path("ghoul").write_text(GRIK, encoding="utf-8")
    Path("wolf").mkdir()
    assert tally(named("ghoul", "wolf")) == "1 Grik, 1 Wolf"


def test_a_groups_own_creature_wins():
    mine = own(f"Ghoul CR 2\n{BODY}\nWolfram CR 1\n{BODY}")
    ghouls, wolfram = named("3 ghouls", "own.txt")
    assert (ghouls.count, ghouls.defenses.hp) == (3, 30)
    assert (wolfram.count, wolfram.defenses.hp) == (1, 30)
    [ghouls] = named("3 ghouls", beside=mine)
    assert (ghouls.count, ghouls.defenses.hp) == (3, 30)
    assert roster(mine).target("ghouls").defenses.hp == 30
    assert roster(mine).target("ghoul").count == 1
    assert roster(mine).attack("wolf/club")[0].name == "Wolfram"
    assert roster(mine).target("owlbear").source == "Bestiary"


def test_goblins_beside_their_chief_are_not_more_chiefs():
    own(f"Goblin Chief CR 3\n{BODY}")
    assert tally(named("goblin x4", "own.txt")) == "4 Goblin, 1 Goblin Chief"


def test_an_attack_is_found_by_name_and_weapon():
    creature, attack = roster([]).attack("goblin cr 1/3/short sw")
    assert (creature.name, attack.name, attack.bonuses) == ("Goblin", "short sword", (2,))
    assert roster([]).attack("wolf")[1].name == "bite"
    assert roster([]).attack("marilith/longsword")[1].name == "+1 longsword"
    assert roster([]).attack("marilith/longswords")[1].name == "5 +1 longswords"
    with pytest.raises(OptionError, match=r"Choose from: 'Grik'\. The nearest .*'Owlbear'"):
        roster(own(GRIK)).attack("owlbaer/bite")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("owlbear\n\n3 ghouls\r\nDire Rats (2)\n", "1 Owlbear, 3 Ghoul, 2 Dire Rat"),
        ("1 ogre\n2 goblins\n3 ghouls", "1 Ogre, 2 Goblin, 3 Ghoul"),
        ("Goblin (1)\nGoblin (2)", "1 Goblin (1), 1 Goblin (2)"),
        ("# Crypt\n- **3 ghouls**\n- [[Owlbear]]", "3 Ghoul, 1 Owlbear"),
        (f"owlbear\n{GRIK}2 wolves", "1 Owlbear, 1 Grik, 2 Wolf"),
        (f"cultist cr 2\n\n{GRIK}\ncultist cr 8", "1 Cultist, 1 Grik, 1 Cultist"),
        (f"small air elemental\n\nGrik\n{BODY}", "1 Small Air Elemental, 1 Grik"),
        (f"wolf\n\nOgre\n{BODY}", "1 Wolf, 1 Ogre"),
        (f"{GRIK}Feats Dodge\nowlbear\nwolf", "1 Grik, 1 Owlbear, 1 Wolf"),
        (f"{GRIK}\nGrik never flees, and\nfights to the end.\nwolf", "1 Grik, 1 Wolf"),
        (f"{GRIK}\nHEAVY HORSE\nA heavy horse is bred to carry a knight in armor.", "1 Grik"),
        (f"{GRIK}Organization solitary or band (1 grik plus 2-5\ndire wolves)", "1 Grik"),
        (f"4 griks\n\n{GRIK}", "4 Grik"),
        (f"Gear Judge CR 3\n{BODY}\nGear Judge x4", "4 Gear Judge"),
        (f"goblin\n\nGoblin Chief CR 3\n{BODY}", "1 Goblin, 1 Goblin Chief"),
        (f"Demon, Balor\nBalor CR 20\n{BODY}", "1 Balor"),
        (f"Ogre CR 3\n{BODY}\nConstruction\n\nOgre\n", "1 Ogre"),
        (f"Wererat (Human Form)CR 2\n\nXP 600\n{BODY}", "1 Wererat (Human Form)"),
        (f"Ghoul\n\n{BODY}", "1 Ghoul"),
        (f"Bog Hounds (3) CR 2\n{BODY}\nGrik x2\n{BODY}", "3 Bog Hounds, 2 Grik"),
        (f"Grik (2) CR 3\n{BODY}", "1 Grik (2)"),
        (f"Silas (1)\n{BODY}\nSilas (2)\n{BODY}", "1 Silas (1), 1 Silas (2)"),
    ],
)
@pytest.mark.parametrize("file", ["fight.txt", "fight.md"])
def test_a_fight_file_has_names_and_stat_blocks(text, expected, file):
    assert tally(read_party_text(text, file)) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("owlbear\nsnarfle", "line 2: 'snarfle' is no creature's name"),
        (f"{GRIK}2 ghouls in the pit", "line 5: 'ghouls in the pit'"),
        (f"{GRIK}\n2 tarantulas", "line 6: .*'Giant Tarantula'"),
        (f"{GRIK}\nowlbaer", "line 6: 'owlbaer' .* 'Owlbear'"),
        (f"3 ghouls\nowlbear\n{BODY}", "line 2: 'owlbear' could name a creature, or head"),
        (f"3 ghouls\n\nowlbear\n\n{BODY}", "line 3: 'owlbear' could name"),
        (f"Ogre\nChapter Two\n{BODY}", "line 1: 'Ogre' could name"),
        (f"3 ghouls\ncultist cr 2\n\nGrik\nXP 800\n{BODY}", "line 2: 'cultist cr 2' could name"),
    ],
)
def test_a_doubtful_line_of_a_fight_file_is_an_error(text, said):
    with pytest.raises(CritprintError, match=said):
        read_party_text(text)


def test_an_adventures_short_stat_block_is_completed_from_the_bestiary():
    [ghouls] = read_party_text("Ghouls (3) CR 1\nXP 400 each\nhp 17 each (Bestiary 146)")
    assert (ghouls.name, ghouls.count, ghouls.defenses.hp) == ("Ghoul", 3, 17)
    assert (ghouls.defenses.ac, ghouls.attacks[0].name) == (14, "bite")


def test_a_name_among_the_stray_lines_of_a_paste_is_a_foe():
    with pytest.warns(CritprintWarning, match="line 1: 'Home' is no creature's name"):
        assert tally(read_party_text(f"Home\nOgre\n\n{GRIK}")) == "1 Ogre, 1 Grik"


@pytest.mark.parametrize("place", range(1, 5))
def test_a_counted_foe_is_never_lost_in_a_stat_block(place):
    lines = GRIK.splitlines()
    lines.insert(place, "2 advanced ghasts")
    try:
        found = tally(read_party_text("\n".join(lines)))
    except CritprintError as error:
        found = str(error)
    assert found == "1 Grik, 2 Advanced Ghast" or f"line {place + 1}: '2 advanced" in found


@pytest.mark.parametrize(
    ("line", "expected", "said"),
    [
        ("3 ghouls (in the pit)", "1 Grik, 3 Ghoul", "line 6: took '3 ghouls', and left out"),
        ("2 snarfles", "1 Grik", "line 6: '2 snarfles' is no creature's name"),
        ("wolf\nsnarfle", "1 Grik, 1 Wolf", "line 7: 'snarfle' is no creature's name"),
    ],
)
def test_what_a_fight_leaves_out_is_named(line, expected, said):
    with pytest.warns(CritprintWarning, match=said):
        assert tally(read_party_text(f"{GRIK}\n{line}")) == expected


def test_notes_do_not_outvote_the_foes():
    notes = "Lights are out\nThe door is locked\nThey attack at dawn.\n"
    assert tally(read_party_text(f"{notes}owlbear\n\n{GRIK}")) == "1 Owlbear, 1 Grik"


def test_stat_blocks_alone_load_no_bestiary(monkeypatch):
    monkeypatch.delattr(bestiary, "_spellings")
    monkeypatch.delattr(bestiary, "listings")
    own(f"{GRIK}\nOgre\n{BODY}")
    assert tally(party_in(Path("own.txt"))) == "1 Grik, 1 Ogre"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("3 ghouls", 'quotes around it: "3 ghouls"'),
        ("owlbear 2 young red dragons", 'quotes around it: "2 young red dragons"'),
        ("heroes", "Did you mean 'heroes.csv'"),
        ("goblin dog ghest", "'ghest' is no creature's name"),
    ],
)
def test_forgotten_quotes_or_a_file_without_its_ending_are_named(typed, said):
    Path("heroes.csv").touch()
    with pytest.raises(CritprintError, match=said):
        named(*typed.split())
