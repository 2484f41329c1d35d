"""Full attacks, hands, Strength and what a weapon's name adds."""

from pathlib import Path

import pytest
from parties import TABLES, read_party_text

from critprint.errors import CritprintWarning
from critprint.readers.creatures import bestiary
from critprint.readers.creatures.arming import typed_attack
from critprint.readers.creatures.building import build_creature
from critprint.readers.creatures.strength import shows_share
from critprint.readers.notation.wielder import Wielder
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

STANCES = TABLES.core.stances


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def foe(lines, strength=18, feats="Power Attack"):
    scores = f"Str {strength}, Dex 20, Con 12, Int 10, Wis 10, Cha 10"
    block = f"Reaver CR 6\nAC 18\nhp 60\n{lines}\n{scores}\nBase Atk +8\nFeats {feats}"
    [creature] = read_party_text(block)
    return creature


def hero(table):
    [creature] = read_party_text(table, "party.csv")
    return creature


def built(listing):
    return build_creature(listing.profile(), TABLES.weapons, TABLES.core)


def monster(name):
    return built(next(listing for listing in bestiary.listings() if listing.name == name))


def swings(creature):
    """The number of attacks in each full attack."""
    return [
        sum(len(creature.attacks[place].swings) for place in together)
        for together in creature.full_attacks
    ]


def power_attacks(creature):
    return [attack.stance_known_as("Power Attack").damage for attack in creature.attacks]


@pytest.mark.parametrize(
    ("lines", "together"),
    [
        ("Melee 2 slams +9 (1d6), bite +9 (1d6) or mace +9 (1d8), bite +4 (1d6)", [[0, 1], [2, 3]]),
        ("Melee axe +9 (1d8) and bite +4 (1d6), or gore +9 (1d6)", [[0, 1], [2]]),
        ("Melee bite +9 (1d6)\nRanged 4 spikes +9 (1d6)", [[0], [1]]),
        ("Melee bite +9 (1d6), Ranged sling +9 (1d4)", [[0], [1]]),
        ("Melee axe +9 (1d8) or swarm (2d6), bite +9 (1d6)", [[0], [1]]),
        ("Melee urgrosh +9/+4 (1d8+6/1d6+6), bite +4 (1d6)", [[0, 2], [1]]),
        ("Ranged longbow +9 (1d8), within 30 ft. +10 (1d8+1)", [[0], [1]]),
    ],
)
def test_a_stat_block_tells_which_attacks_go_together(lines, together):
    assert list(map(list, foe(lines).full_attacks)) == together


def test_in_a_spreadsheet_an_off_hand_joins_the_row_above_and_natural_attacks_go_together():
    rows = ["bite,", "rapier,", "dagger,off", "5 javelins,", "Claw x2,", "axe,", "sap (off hand),"]
    wren = hero("name,weapon,hands,bonus,damage\n" + "".join(f"Wren,{row},5,1d4\n" for row in rows))
    assert wren.full_attacks == ((0, 4), (1, 2), (3,), (5, 6))
    assert swings(wren) == [3, 2, 1, 2]


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("quarterstaff +3/+3 (1d6+4/1d6+2)", [2]),
        ("quarterstaff +10/+10/+5 (1d6+4/1d6+2)", [3]),
        ("urgrosh +18/+13/+8 (1d8+7/1d6+7)", [3, 3]),
        ("2 daggers +9/+4 (1d4+4) and +9 (1d4+2)", [3]),
        ("two claws +9 (1d4+4)", [2]),
        ("2 handed sword +9 (2d6+6)", [1]),
    ],
)
def test_there_are_never_more_attacks_than_the_book_gives(line, counts):
    assert swings(foe(f"Melee {line}")) == counts


def test_the_bestiary_s_hard_cases():
    ettin, marilith = monster("Ettin"), monster("Marilith")
    assert (swings(ettin)[0], ettin.attacks[0].hands) == (4, "one")
    assert swings(monster("Dark Stalker")) == [2]
    assert swings(STANCES.changed(monster("Owlbear"), ["Haste"])) == [4]
    assert swings(marilith) == [10, 7]
    assert power_attacks(marilith)[:2] == [10, 5]
    giant = STANCES.changed(monster("Cloud Giant"), ["Power Attack"])
    assert str(giant.attacks[0].damage) == "4d6+30"


@pytest.mark.parametrize(
    ("line", "hands"),
    [
        ("scimitar +9 (1d6+4), kukri +9 (1d4+2)", ["one", "off"]),
        ("dire flail +9 (1d8+4), dire flail +9 (1d8+2)", ["one", "off"]),
        ("greatsword +9 (2d6+6), armor spikes +9 (1d6+2)", ["two", "off"]),
        ("kukri +9 (1d4+2) (Secondary), mace +9 (1d8+4) (Primary)", ["off", "one"]),
        ("greataxe +9 (1d12+6) (Primary)", ["two"]),
        ("mace +9 (1d8+9) (2-handed)", ["two"]),
        ("mace +9 ((two handed) 1d8+9)", ["two"]),
        ("+2 warhammer +9 (1d8+8)", ["two"]),
        ("+2 warhammer +9 (1d8+6)", ["one"]),
        ("dagger +9 (1d4+6)", ["one"]),
        ("Fang of Dusk +9/+4 (1d8+6)", ["two"]),
        ("2 hooves +4 (1d4+2)", ["off"]),
        ("bite +9 (1d6+4)", ["one"]),
    ],
)
def test_hands(line, hands):
    attacks = foe(f"Melee {line}").attacks
    assert [attack.hands for attack in attacks] == hands
    assert not any(attack.riders for attack in attacks)


def test_weapon_specialization_is_not_taken_for_a_second_hand():
    knight = foe("Melee longsword +9 (1d8+6)", feats="Weapon Specialization (longsword)")
    assert knight.attacks[0].hands == "one"


def test_a_double_weapon_s_other_end_is_light():
    monk = foe("Melee quarterstaff +3/+3 (1d6+4/1d6+2)")
    assert [attack.light for attack in monk.attacks] == [False, True]


@pytest.mark.parametrize(
    ("lines", "damage"),
    [
        ("Melee greataxe +9 (1d12+6)", "1d12+9"),
        ("Melee axe +9 (1d8+4), kukri +9 (1d4+2)", "1d4+3"),
        ("Melee axe +9 (1d8+4), kukri +9 (1d4+4)", "1d4+6"),  # Double Slice
        ("Melee axe +9 (1d8+6) (one-handed), kukri +9 (1d4+4)", "1d4+5"),  # both add 2 more
        ("Ranged spear +9 (1d8+4)", "1d8+6"),
        ("Ranged sling +9 (1d4+4)", "1d4+6"),
        ("Ranged rock +9 (1d8+6)", "1d8+9"),
        ("Ranged composite longbow +9 (1d8+4)", "1d8+4"),
        ("Ranged composite longbow (+5 Str) +9 (1d8+4)", "1d8+5"),
        ("Ranged 2 hand crossbows +9 (1d4)", "1d4"),
        ("Ranged musket +9 (1d12+4)", "1d12+4"),
        ("Melee shocking grasp +9 (5d6)", "5d6"),
    ],
)
def test_rage_adds_the_share_of_strength_that_an_attack_has(lines, damage):
    assert str(STANCES.changed(foe(lines), ["Rage"]).attacks[-1].damage) == damage


def test_weapon_finesse_and_incorporeal_creatures_aim_with_dexterity():
    duelist = foe("Melee rapier +9 (1d6) or sap +9 (1d6) or axe +4 (1d8)", 10, "Weapon Finesse")
    assert [attack.ability_use.aim for attack in duelist.attacks] == ["finesse", "finesse", "str"]
    assert monster("Wraith").attacks[0].ability_use.aim == "dex"


def test_only_a_bomb_s_first_die_is_its_own():
    single, fast = foe("Ranged bomb +9 (5d6+3 acid) or bomb +9/+4 (5d6+3 acid)").attacks
    assert (str(single.damage), [str(extra.dice) for extra in single.extra]) == ("1d6+3", ["4d6"])
    assert (single.once_a_round, fast.once_a_round) == (True, False)
    assert str(monster("Alchemical Golem").attacks[-1].damage) == "8d6"


@pytest.mark.parametrize(
    ("text", "nonlethal"),
    [
        ("sap +5 (1d6)", True),
        ("mwk whip +5 (1d3)", True),
        ("+1 merciful mace +5 (1d8+1)", True),
        ("club +5 (1d6 nonlethal)", True),
        ("sap +5 (1d6 lethal)", False),
        ("scorpion whip +5 (1d4)", False),
        ("+1 vorpal flaming whip +5 (1d4+7)", False),
        ("unarmed strike +5 (1d8)", False),
    ],
)
def test_nonlethal_weapons(text, nonlethal):
    assert typed_attack(text, TABLES.weapons, TABLES.core).nonlethal is nonlethal


def test_a_flurry_is_an_unarmed_strike_at_the_monk_s_level_unless_it_names_a_weapon():
    feats = '"Power Attack, Improved Critical (unarmed strike)"'
    rows = f"Tam,12,9,{feats},flurry of blows,10,2d6\n,,,,kama flurry of blows,10,1d6"
    tam = hero(f"name,level,bab,feats,weapon,bonus,damage\n{rows}")
    assert [attack.threat for attack in tam.attacks] == [19, 20]
    assert tam.attacks[1].types == ("slashing",)
    assert power_attacks(tam) == [8, 8]


@pytest.mark.parametrize(
    ("weapon", "damage", "labels"),
    [
        ("+1 frost axe", "1d8+1", ["cold"]),
        ("+1 flaming burst axe", "1d8+1", ["fire"]),
        ("+1 frost axe", "1d8+1 plus 1d6", [""]),
        ("+1 shock axe", "1d8+1 plus 2d6 sneak attack", ["electricity", "sneak attack"]),
        ("frost giant axe", "1d8+1", []),
        ("ray of frost", "1d3 cold", []),
    ],
)
def test_a_spreadsheet_weapon_s_name_adds_its_dice(weapon, damage, labels):
    [attack] = hero(f"name,weapon,bonus,damage\nAl,{weapon},5,{damage}").attacks
    assert [extra.label for extra in attack.extra] == labels


def test_a_stat_block_is_taken_as_printed():
    assert foe("Melee +1 frost axe +9 (1d8+5)").attacks[0].extra == ()


def test_a_touch_spell_among_the_extra_dice_is_a_spellstrike():
    [rapier] = foe("Melee rapier +9 (1d6+4 plus 5d6 shocking grasp)").attacks
    assert [(str(extra.dice), extra.multiplier) for extra in rapier.extra] == [("5d6", 2)]
    assert rapier.riders == ()


@pytest.mark.parametrize(
    "feat", ["Power AttackM", "Power AttackBM", "Mythic Power Attack", "Power Attack (mythic)"]
)
def test_a_mythic_feat_is_never_passed_off_as_the_ordinary_one(feat):
    with pytest.warns(CritprintWarning, match="Mythic Power Attack .* needs its figures"):
        assert foe("Melee axe +9 (1d8+4)", feats=feat).attacks[0].stances == ()
    al = hero(f"name,feats,attack,stances\nAl,{feat},axe +9 (1d8),Power Attack -3/+9")
    assert power_attacks(al) == [9]


@pytest.mark.parametrize(
    ("special", "melee", "ranged"),
    [
        ("smite evil 3/day (+3 attack and AC, +7 damage)", ("Smite Evil", 3, 7), True),
        ("smite good 1/day (+2 attack, +6 damage)", ("Smite Good", 2, 6), True),
        ("challenge 2/day (+5, +2 AC)", ("Challenge", 0, 5), False),
    ],
)
def test_a_special_attack_with_figures_is_a_stance(special, melee, ranged):
    lines = f"Melee axe +9 (1d8+4)\nRanged sling +9 (1d4+4)\nSpecial Attacks {special}"
    axe, sling = foe(lines, feats="Dodge").attacks
    assert [(stance.name, stance.hit, stance.damage) for stance in axe.stances] == [melee]
    assert bool(sling.stances) is ranged


def test_rage_on_a_crossbow_s_row_is_kept_without_a_warning(recwarn):
    al = hero("name,attack,stances\nAl,heavy crossbow +5 (1d10),Rage")
    assert [stance.name for stance in al.attacks[0].stances] == ["Rage"]
    assert not recwarn.list


def test_house_rules_can_make_a_weapon_light_and_nonlethal():
    Path("house").mkdir()
    line = 'cosh = { kind = "melee", types = ["bludgeoning"], light = true, nonlethal = true }'
    Path("house/weapons.toml").write_text(f"format = 2\n[weapons]\n{line}\n")
    cosh = typed_attack("cosh +5 (1d4)", Tables(SYSTEMS, Path("house")).weapons, TABLES.core)
    assert (cosh.light, cosh.nonlethal) == (True, True)


def test_strength_and_hands_explain_most_melee_damage_in_the_bestiary():
    agreements = []
    for creature in map(built, bestiary.listings()):
        places = sorted(place for together in creature.full_attacks for place in together)
        assert places == list(range(len(creature.attacks)))
        wielder = Wielder(creature, TABLES.weapons, TABLES.core)
        agreements += [
            shows_share(attack, wielder, STANCES.hands[attack.hands])
            for attack in creature.attacks
            if attack.damage and "str" in creature.abilities
            if attack.kind != "magic" and not attack.at_range
        ]
    assert len(agreements) > 2900
    assert sum(agreements) / len(agreements) > 0.9
