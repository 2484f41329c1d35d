"""Templates, variants and short blocks, against figures worked out from the Bestiary."""

from pathlib import Path

import pytest
from parties import TABLES, read_party_text, roster

from critprint.errors import CritprintError
from critprint.model.changes import MissingFigureError
from critprint.model.dice import Dice
from critprint.readers.creatures import bestiary
from critprint.readers.creatures.roster import read_profiles

# Fiendish, entropic and resolute differ from celestial only in their words.
SIMPLE = ("advanced", "giant", "young", "celestial")
OWN = "name,cr,ac,hp,hd,weapon,attack,damage\nGrik,3,15,30,{hd},longsword,+6,1d8+3\n"


def named(*names):
    return roster(read_profiles(names, None)).creatures()


def only_creature(name):
    [creature] = named(name)
    return creature


def cr_size_ac_hp(creature):
    defenses = creature.defenses
    return defenses.cr, creature.size, defenses.ac, defenses.hp


def attack_lines(creature):
    return [(attack.name, attack.bonuses, str(attack.damage)) for attack in creature.attacks]


def house(text):
    Path("house").mkdir()
    Path("house/templates.toml").write_text(f"format = 2\n{text}")


def test_an_advanced_owlbear():
    owlbear = only_creature("2 advanced owlbears")
    defenses = owlbear.defenses
    assert (owlbear.name, owlbear.count, owlbear.level) == ("Advanced Owlbear", 2, 5)
    assert cr_size_ac_hp(owlbear) == ("5", "Large", 19, 57)
    assert (defenses.touch_ac, defenses.cmd, defenses.saves["fortitude"]) == (12, 25, 12)
    assert attack_lines(owlbear) == [("2 claws", (10,), "1d6+6"), ("bite", (10,), "1d6+6")]
    assert (owlbear.abilities["int"], owlbear.templates) == (2, ("advanced",))


def test_a_young_hill_giant():
    giant = only_creature("young hill giant")
    assert cr_size_ac_hp(giant) == ("6", "Medium", 22, 65)
    assert attack_lines(giant)[0] == ("greatclub", (13, 8), "1d10+7")


@pytest.mark.parametrize(
    ("name", "expected", "first_attack"),
    [
        ("ghast", ("2", "Medium", 18, 17), ("bite", (5,), "1d6+3")),
        ("lacedon", ("1", "Medium", 14, 13), ("bite", (3,), "1d6+1")),
        ("bloody skeleton", ("1/2", "Medium", 16, 6), ("broken scimitar", (0,), "1d6")),
        ("burning skeleton", ("1/2", "Medium", 16, 5), ("broken scimitar", (0,), "1d6")),
        ("fast zombie", ("1/2", "Medium", 14, 12), ("2 slams", (4,), "1d6+4")),
        ("plague zombie", ("1/2", "Medium", 12, 12), ("slam", (4,), "1d6+4")),
        ("black bear", ("3", "Medium", 17, 32), ("2 claws", (6,), "1d4+3")),
        ("polar bear", ("5", "Large", 20, 52), ("2 claws", (9,), "1d6+7")),
        ("brown bear", ("4", "Large", 16, 42), ("2 claws", (7,), "1d6+5")),
        ("heavy horse", ("2", "Large", 15, 19), ("bite", (5,), "1d4+5")),
        ("light horse", ("1", "Large", 11, 15), ("2 hooves", (-2,), "1d4+1")),
        ("scrag", ("5", "Large", 16, 63), ("bite", (8,), "1d8+5")),
        ("panther", ("2", "Medium", 15, 19), ("bite", (6,), "1d6+3")),
        ("dread wraith", ("7", "Large", 20, 57), ("incorporeal touch", (6,), "2d6")),
        ("advanced giant wraith", ("7", "Large", 20, 57), ("incorporeal touch", (6,), "1d8")),
        ("tiger shark", ("3", "Huge", 15, 30), ("bite", (6,), "2d6+7")),
    ],
)
def test_variants(name, expected, first_attack):
    creature = only_creature(name)
    assert (cr_size_ac_hp(creature), attack_lines(creature)[0]) == (expected, first_attack)


@pytest.mark.parametrize(
    ("name", "cr"),
    [
        ("hammerhead shark", "3"),
        ("mining beetle", "1/2"),
        ("flash beetle", "1/2"),
        ("giant ant worker", "1"),
        ("giant ant drone", "3"),
        ("giant ant queen", "4"),
        ("young goblin", "1/4"),
        ("young wolf", "1/2"),
        ("advanced orc", "1/2"),
        ("young rat", "1/6"),
        ("young bat", "1/8"),
        ("advanced advanced wolf", "3"),
        ("celestial wolf", "1"),
        ("celestial dire wolf", "4"),
    ],
)
def test_challenge_ratings(name, cr):
    assert only_creature(name).defenses.cr == cr


def test_each_variant_has_its_own_name():
    for name in TABLES.templates.variants:
        assert not bestiary.named(name)
        assert only_creature(name).name == name


def test_kinds_of_skeleton_and_zombie():
    burning, plague = only_creature("burning skeleton"), only_creature("plague zombie")
    assert burning.defenses.energy_immunities == ("fire",)
    assert burning.defenses.vulnerabilities == ("cold",)
    assert {(str(attack.extra[0].dice), attack.extra[0].label) for attack in burning.attacks} == {
        ("1d6", "fire")
    }
    assert (plague.defenses.dr, plague.attacks[0].riders) == (None, ("zombie rot",))
    assert len(only_creature("fast zombie").attacks[0].swings) == 2


@pytest.mark.parametrize(
    ("name", "dr", "sr", "resistances"),
    [
        ("celestial wolf", None, 6, {"acid": 5, "cold": 5, "electricity": 5}),
        ("fiendish dire wolf", "5/good", 9, {"cold": 10, "fire": 10}),
        ("advanced entropic dire wolf", "5/lawful", 10, {"acid": 10, "fire": 10}),
        ("resolute mastodon", "10/chaotic", 15, {"acid": 15, "cold": 15, "fire": 15}),
        ("fiendish gargoyle", "10/magic, 5/good", 10, {"cold": 10, "fire": 10}),
        ("fiendish bone devil", "10/good", 20, {"acid": 10, "cold": 10}),
    ],
)
def test_planar_defenses(name, dr, sr, resistances):
    defenses = only_creature(name).defenses
    assert (defenses.dr, defenses.sr, defenses.resistances) == (dr, sr, resistances)


@pytest.mark.parametrize("name", ["advanced celestial dire wolf", "celestial advanced dire wolf"])
def test_a_smite_counts_the_final_charisma(name):
    assert "smite evil 1/day (+2 attack, +5 damage)" in only_creature(name).special_attacks


def test_a_construct_has_hit_points_by_size():
    assert only_creature("giant flesh golem").defenses.hp == 79 + 10
    assert only_creature("young flesh golem").defenses.hp == 79 - 10
    assert only_creature("advanced flesh golem").defenses.hp == 79


def test_natural_armor_stops_at_nothing():
    assert only_creature("young goblin").defenses.ac == 16 + 2 + 1  # Dexterity and size


def test_a_bare_point_of_damage_is_the_smallest_die():
    Path("own.txt").write_text("Nipper CR 1\nN Tiny animal\nStr 3, Dex 10\nMelee bite +0 (1)\n")
    _, giant, advanced = named("own.txt", "giant nipper", "advanced nipper")
    assert (giant.attacks[0].damage, advanced.attacks[0].damage) == (
        Dice.parse("1d2-2"),
        Dice.parse("1"),
    )


def test_a_composite_bow_follows_its_owner():
    Path("own.txt").write_text(
        "Archer CR 1\nStr 14, Dex 14\n"
        "Ranged composite longbow +3 (1d8+2/x3) or shortbow +3 (1d6/x3)"
    )
    assert attack_lines(named("own.txt", "advanced archer")[1]) == [
        ("composite longbow", (5,), "1d8+4"),
        ("shortbow", (5,), "1d6"),
    ]


@pytest.mark.parametrize(
    ("dice", "size", "steps", "expected"),
    [
        ("2d4", "Medium", 1, "2d6"),
        ("3d4", "Medium", 1, "3d6"),
        ("1d12", "Medium", 1, "3d6"),
        ("2d10", "Small", 1, "4d8"),
        ("2d10", "Huge", -1, "2d8"),
        ("1d10", "Medium", 1, "2d8"),
        ("10d6", "Huge", 1, "12d8"),
        ("5d8", "Huge", -1, "4d6"),
        ("1d8", "Small", 1, "1d10"),
        ("1d8", "Large", -1, "1d6"),
        ("2d6", "Medium", -1, "1d10"),
        ("1d6", "Huge", 1, "1d8"),
    ],
)
def test_odd_dice(dice, size, steps, expected):
    groups = TABLES.stances.sizes.resized_dice(Dice.parse(dice).groups, size, steps)
    assert str(Dice(groups)) == expected


@pytest.mark.parametrize("name", ["Giant Spider", "Young Red Dragon", "Giant Tarantula"])
def test_a_whole_name_wins(name):
    assert (only_creature(name).name, only_creature(name).templates) == (name, ())
    assert only_creature(f"advanced {name}").templates == ("advanced",)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("giant tarrasque", "not for a Colossal creature"),
        ("young army ant swarm", "not for a Fine creature"),
        ("young adult red dragon", "not for the Adult Red Dragon"),
        ("young greater barghest", "not for the Greater Barghest"),
        ("bloody owlbear", "only for a skeleton"),
        ("giant chameleon", "Giant Chameleon Lizard"),
        ("advanced owlbeer", "Owlbear"),
        ("lacedom", "Lacedon"),
    ],
)
def test_refusals(cli, name, message):
    ran = cli("check", name)
    assert ran.status != 0
    assert message in ran.err


def test_every_creature_takes_every_template_that_it_may():
    known = TABLES.templates
    for base in roster([listing.profile() for listing in bestiary.listings()]).creatures():
        for name in SIMPLE:
            try:
                creature = known.apply(base, [name], TABLES.stances)
            except MissingFigureError as error:
                assert (name, base.size) in [("giant", "Colossal"), ("young", "Fine")], (
                    f"{base.name}: {error}"
                )
            else:
                assert len(creature.attacks) == len(base.attacks)
                assert creature.defenses.hp > 0, base.name


def test_a_template_on_a_creature_of_ones_own():
    Path("own.csv").write_text(OWN.format(hd=4))
    grik, advanced = named("own.csv", "2 advanced griks")
    assert (cr_size_ac_hp(grik), grik.count) == (("3", "Medium", 15, 30), 1)
    assert (cr_size_ac_hp(advanced), advanced.count) == (("4", "Medium", 19, 38), 2)
    assert attack_lines(advanced) == [("longsword", (8,), "1d8+5")]


def test_a_missing_figure_names_its_column():
    Path("own.csv").write_text(OWN.format(hd=""))
    with pytest.raises(CritprintError, match="Fill in the hd column"):
        named("own.csv", "advanced grik")


def test_roll_knows_templates(cli):
    out = cli.ok("roll", "horowitz", "advanced owlbear/bite", "--target", "advanced giant wraith")
    assert "bite +10 (1d6+6)" in out
    assert "against AC 20" in out


def test_a_fight_file_of_templates_and_variants():
    fight = read_party_text("# Crypt\n3 ghasts\nadvanced owlbear x2\nAdvanced Owlbear\n")
    assert [(foe.name, foe.count) for foe in fight] == [("Ghast", 3), ("Advanced Owlbear", 3)]


def test_the_bestiary_lists_templates_and_variants(cli):
    def listed(*arguments):
        found = cli.json("bestiary", *arguments)["creatures"]
        return [(creature["name"], creature["cr"]) for creature in found]

    assert ("Polar Bear", "5") in listed("bear", "--type", "animal")
    assert listed("advanced", "owlbear", "--cr", "5") == [("Advanced Owlbear", "5")]


def test_short_blocks(recwarn):
    fight = read_party_text(
        "Giant Dire Wolves (2) CR 4\nXP 1,200 each\nhp 47 each\n\n"
        "Mother Moss CR 5\nXP 1,600\nFemale troll (Bestiary 268)\nhp 63\n\n"
        "Pup CR 3\nXP 800\nYoung owlbear (Bestiary 224, 295)\nhp 37\n\n"
        "Lacedons (4) CR 1\nXP 400 each\nhp 13 each\n"
    )
    assert [(foe.name, foe.count, *cr_size_ac_hp(foe)) for foe in fight] == [
        ("Giant Dire Wolf", 2, "4", "Huge", 15, 47),
        ("Mother Moss", 1, "5", "Large", 16, 63),
        ("Pup", 1, "3", "Medium", 16, 37),
        ("Lacedon", 4, "1", "Medium", 14, 13),
    ]
    assert not recwarn


def test_a_short_block_that_does_not_fit_keeps_its_figures_and_says_so(cli):
    Path("den.txt").write_text("Owlbear CR 5\nXP 1,600\nhp 57\n")
    ran = cli("check", "den.txt")
    assert "CR 5" in ran.out
    assert "hp 57" in ran.out
    assert "the Owlbear has CR 4 and 47 hp" in ran.err
    assert "If it has the advanced template" in ran.err


@pytest.mark.parametrize("base_line", ["", "Male snorklewick (Bestiary 9)\n"])
def test_a_short_block_of_no_known_creature_is_an_error(base_line):
    with pytest.raises(CritprintError, match="is no creature's name"):
        read_party_text(f"Old Nobody CR 4\nXP 1,200\n{base_line}hp 47\n")


def test_house_rules_add_templates_and_variants(cli):
    house(
        "templates.armored = { cr = 1, natural_armor = 5 }\n"
        'variants.Warg = { base = "Wolf", templates = ["armored"] }\n'
    )
    assert "templates.toml" in (changes := cli.ok("check", "--data", "house"))
    assert "armored, Warg" in changes
    assert "AC 19" in cli.ok(
        "roll", "horowitz", "orc/falchion", "--target", "warg", "--data", "house"
    )
    assert "Armored Ghast" in cli.ok("bestiary", "armored ghast", "--data", "house")


def test_a_house_variant_needs_a_real_base(cli):
    house('variants.Warg = { base = "Wulf" }\n')
    assert "'Wulf', is not the name" in cli("check", "--data", "house").err


def test_house_templates_are_known_in_names_and_fight_files(cli):
    house("templates.armored = { cr = 1, natural_armor = 5 }\n")
    Path("den.txt").write_text("2 armored wolves\n")
    for given in ("armored wolf", "den.txt"):
        assert "AC 19" in cli.ok("check", given, "--data", "house")


@pytest.mark.parametrize(
    ("name", "attack"), [("advanced wolf", "bite +4"), ("tiger shark", "bite +6")]
)
def test_roll_needs_no_weapon_for_a_creature_with_one_attack(cli, name, attack):
    assert attack in cli.ok("roll", "horowitz", name, "--ac", "15")
