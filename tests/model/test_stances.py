import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from parties import TABLES, read_party_text

from critprint.errors import CritprintWarning
from critprint.model.changes import MissingFigureError
from critprint.model.creature import Creature
from critprint.model.stances import Asked
from critprint.model.words import attack_text, routine_text
from critprint.readers.creatures.arming import typed_attack
from critprint.readers.notation.stances import parse_stances
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

STANCES = TABLES.core.stances
AXE = "greataxe +15/+10 (1d12+7)"
BOW = "longbow +16/+11 (1d8+3)"
RAY = "ray +6 (3d6 cold)"


def hero(*attacks, stances="", routines="", feats="", bab=9):
    header = "name,ac,touch,flat-footed,cmd,fort,ref,will,bab,feats,stances,routines,attack\n"
    rows = (
        f'Ila,20,13,17,24,8,6,4,{bab},{feats},"{stances}","{routines}",{attack}\n'
        for attack in attacks
    )
    [creature] = read_party_text(header + "".join(rows), "party.csv")
    return creature


def under(attack, asked, stances=STANCES):
    return stances.changed(Creature("", attacks=(attack,)), asked).attacks[0]


def figures(attack, asked=""):
    """An attack's line under these stances, without its name or the ×3 of an axe or a bow."""
    text = attack_text(under(attack, parse_stances(asked)))
    return text.removeprefix(f"{attack.name} ").replace("−", "-").replace("/×3", "")


@pytest.mark.parametrize(
    ("attack", "asked", "result"),
    [
        (AXE, "Haste", "+16/+16/+11 (1d12+7)"),
        (AXE, "Haste +2/+1", "+17/+17/+12 (1d12+8)"),
        (AXE, "haste; HASTE; Flank; Flanking", "+18/+18/+13 (1d12+7)"),
        (AXE, "Bless; Heroism; Prayer", "+18/+13 (1d12+8)"),
        (AXE, "Inspire Courage +3; Banner +1", "+19/+14 (1d12+10)"),
        (AXE, "Prayer -1; Divine Favor +3", "+17/+12 (1d12+9)"),
        (AXE, "Inspire Courage; Inspire Courage +3", "+18/+13 (1d12+10)"),
        (AXE, "Inspire Courage +3; Inspire Courage", "+18/+13 (1d12+10)"),
        (AXE, "Haste; Power Attack; Haste +2; Power Attack -1/+3", "+16/+16/+11 (1d12+10)"),
        ("shocking grasp +6 (3d6 electricity)", "Rage", "+8 touch (3d6 electricity)"),
        (AXE, "Rage +4", "+19/+14 (1d12+13)"),
        (AXE, "Rage; Power Attack", "+14/+9 (1d12+19)"),
        (AXE, "Power Attack; Furious Focus; Haste", "+16/+13/+8 (1d12+16)"),
        (AXE, "Rapid Shot; Deadly Aim; Point-Blank; Manyshot", "+15/+10 (1d12+7)"),
        (AXE, "Haste; Vital Strike", "+16 (1d12+7 plus 1d12 Vital Strike)"),
        (AXE, "Vital Strike; Greater Vital Strike", "+15 (1d12+7 plus 3d12 Greater Vital Strike)"),
        ("mace +9 (1d8+3)", "Power Attack; Furious Focus", "+6 (1d8+9)"),
        ("mace (off-hand) +9 (1d8+1)", "Power Attack", "+6 (1d8+4)"),
        (BOW, "Rapid Shot; Deadly Aim; Haste; Bless", "+13/+13/+13/+8 (1d8+9)"),
        (BOW, "Manyshot; Deadly Aim", "+13/+8 (1d8+9 plus 1d8+9 Manyshot)"),
        (BOW, "Rapid Shot; Manyshot; Vital Strike", "+16 (1d8+3 plus 1d8 Vital Strike)"),
        (BOW, "Power Attack -1/+2; Flanking; Rage", "+16/+11 (1d8+3)"),
        ("sling +9 (1d4)", "Manyshot", "+9 (1d4)"),
        ("pistol +9 touch (1d8/x4)", "Deadly Aim", "+6 touch (1d8+6/×4)"),
        (RAY, "Haste; Point-Blank Shot", "+8 touch (3d6+1 cold)"),
        (RAY, "Rapid Shot; Deadly Aim; Vital Strike", "+6 touch (3d6 cold)"),
        ("enervation +6 (1d4 negative levels)", "Prayer", "+7 touch (1d4 negative levels)"),
    ],
)
def test_an_attack_under_stances(attack, asked, result):
    assert figures(hero(attack).attacks[0], asked) == result


@pytest.mark.parametrize(("bab", "result"), [(3, "+14/+9"), (4, "+13/+8"), (20, "+9/+4")])
def test_power_attack_grows_with_the_base_attack_bonus(bab, result):
    assert figures(hero(AXE, bab=bab).attacks[0], "Power Attack").startswith(result)


@given(st.lists(st.sampled_from(sorted(STANCES.known)), max_size=8), st.sampled_from([AXE, BOW]))
def test_order_and_repetition_make_no_difference(names, text):
    attack = replace(typed_attack(text, TABLES.weapons, TABLES.core), bab=9)
    wielder = Creature("", attacks=(attack,), level=9, abilities={"cha": 14})
    offered = STANCES.offered(wielder, 0)
    at_once = attack.in_stances(stance for stance in offered if stance.name in names)
    [one_by_one] = STANCES.changed(wielder, [*names, *names]).attacks
    assert (one_by_one.bonuses, one_by_one.damage) == (at_once.bonuses, at_once.damage)
    assert sorted(extra.dice.mean for extra in one_by_one.extra) == sorted(
        extra.dice.mean for extra in at_once.extra
    )


def test_the_second_arrow_has_energy_dice_and_later_buffs_but_only_goes_first():
    [bow] = hero("shortbow +9/+4 (1d6 plus 1d6 fire plus 2d6 sneak attack)").attacks
    shot = under(bow, ["Manyshot"]).plus(0, 2)
    arrow = [(str(extra.dice), extra.label) for extra in shot.one_attack(1).extra[2:]]
    assert arrow == [("1d6+2", "Manyshot"), ("1d6", "fire (Manyshot)")]
    assert shot.one_attack(2).extra == bow.extra


def test_routines_add_up_the_row_s_stances_and_known_ones():
    routines = "Wrath = rage + Power Attack; Last Word = Wrath + Vital Strike"
    [axe] = hero(AXE, stances="Rage +3/+4", routines=routines, feats="Furious Focus").attacks
    assert routine_text(axe.routines[1]) == "Last Word = Rage + Power Attack + Vital Strike"
    assert figures(axe, "wrath") == figures(axe, "Wrath; Rage") == "+18/+10 (1d12+20)"
    assert figures(axe, "Last Word") == "+18 (1d12+20 plus 1d12 Vital Strike)"


def test_figures_typed_in_a_row_count_whatever_the_weapon():
    [blast] = hero("blast +7 (2d6)", stances="Point-Blank +1/+1").attacks
    assert figures(blast, "Point-Blank Shot") == "+8 (2d6+1)"


def test_stances_and_routines_may_stand_one_to_a_line():
    [bow] = hero(BOW, stances="Haste\nLuck +1/+1", routines="A = Haste +\nLuck\nB = Bless").attacks
    assert [*map(routine_text, bow.routines)] == ["A = Haste + Luck", "B = Bless"]


@pytest.mark.parametrize(("rage", "cmd"), [("Rage", 24), ("Greater Rage", 25)])
def test_rage_s_strength_makes_up_for_its_penalty_to_cmd(rage, cmd):
    defenses = STANCES.changed(hero(AXE), [rage]).defenses
    assert (defenses.ac, defenses.cmd) == (18, cmd)


def test_a_thrown_weapon_takes_the_ranged_stances(cli, write):
    party = write("party.csv", "name,bab,attack\nIla,4,dagger +7 (1d4+1)")
    thrown = ("Ila", "--party", party, "--kind", "ranged", "--stance", "Deadly Aim,Power Attack")
    ran = cli("roll", "horowitz", *thrown, "--ac", 10)
    assert "dagger +5 (1d4+5/" in ran.out
    assert "Power Attack does nothing" in ran.err and "Deadly Aim" not in ran.err


def test_buffs_reach_the_defenses_and_haste_s_attack_only_the_first_weapon():
    ila = hero(RAY, BOW, AXE, stances="Haste +1/+0", routines="Quick = Haste + Prayer")
    buffed = STANCES.changed(ila, ["Haste", "Hasted", "Heroism", "Good Hope", "Charge"])
    defenses = buffed.defenses
    dodge, charge = 1, -2
    assert defenses.ac == 20 + dodge + charge
    assert defenses.touch_ac == 13 + dodge + charge
    assert defenses.flat_footed_ac == 17 + charge
    assert defenses.cmd == 24 + dodge + charge
    assert defenses.saves == {"fortitude": 10, "reflex": 9, "will": 6}
    assert [attack.bonuses for attack in buffed.attacks] == [(9,), (19, 19, 14), (20,)]
    assert buffed.attacks[1].stances == ()
    assert figures(buffed.attacks[1], "Quick; Bless") == "+20/+20/+15 (1d8+6)"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"stances": "Hast; Bless"}, "'Hast' is not a known stance.*Did you mean 'Haste'"),
        ({"stances": "Power Attack; Bless", "bab": ""}, "needs the base attack bonus.*bab column"),
        ({"stances": "Manyshot; Bless"}, "Manyshot does not work with the weapon"),
        ({"stances": "Bless", "routines": "A = Bless + Zeal"}, "'A' fails, as 'Zeal' is not"),
        ({"stances": "Bless", "routines": "A = Zeal +1/+1"}, "figures, which belong in column"),
        ({"stances": "Bless", "routines": "A ="}, "is not a routine"),
    ],
)
def test_a_mistake_is_named_and_costs_no_other_stance(given, words):
    with pytest.warns(CritprintWarning, match=words):
        [axe] = hero(AXE, **given).attacks
    assert ([stance.name for stance in axe.stances], axe.routines) == (["Bless"], ())


def test_a_name_is_checked_against_the_heroes_own_too():
    attacks = hero(AXE, stances="Zeal +1/+1", routines="Storm = Zeal + Rage").attacks
    STANCES.check(["zeal", "storm", "pointblank", Asked("Luck", 1)], attacks)
    with pytest.raises(MissingFigureError, match="Did you mean 'Zeal'"):
        STANCES.check(["Zeall"], attacks)


def stance_damage(lines, feats):
    """For each attack of a foe with these feats, the damage that each of its stances adds."""
    [creature] = read_party_text(f"Test Foe CR 9\n{lines}\nBase Atk +8\nFeats {feats}")
    return [
        {stance.name: stance.damage for stance in attack.stances} for attack in creature.attacks
    ]


def test_a_foe_has_the_stances_of_its_feats_that_its_line_does_not_count():
    lines = "Melee club +12/+7 (1d6+4)\nRanged longbow +9/+9/+4 (1d8) or sling +11/+6 (1d4)"
    assert stance_damage(
        lines, "Cleave, Improved Vital Strike, Power Attack, Rapid Shot, Vital Strike"
    ) == [
        {"Power Attack": 6, "Improved Vital Strike": 0},
        {"Improved Vital Strike": 0},
        {"Rapid Shot": 0, "Improved Vital Strike": 0},
    ]


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("bite +12 (2d6+9)", [9]),
        ("2 slams +12 (1d8+6)", [6]),
        (
            "bite +13 (2d6+7), 2 claws +13 (1d8+5), 2 wings +8 (1d6+2), tail slap +8 (1d8+7)",
            [9, 6, 3, 3],
        ),
        ("glaive +13 (1d10+7), gore +8 (1d6+2)", [9, 3]),
        ("+2 greatsword +15 (2d6+9) or 2 slams +13 (1d6+5)", [9, 6]),
    ],
)
def test_power_attack_follows_the_strength_behind_a_natural_attack(line, damage):
    assert [
        by_stance["Power Attack"] for by_stance in stance_damage(f"Melee {line}", "Power Attack")
    ] == damage


def test_column_hands_overrules_the_weapon_table():
    rows = "Al,1,Power Attack,katana +5 (1d8),2\n,,,bite +0 (1d4),1"
    text = f"name,bab,feats,attack,hands\n{rows}"
    [al] = read_party_text(text, "party.csv")
    assert [attack.stances[0].damage for attack in al.attacks] == [3, 2]


def test_a_group_may_have_stances_of_its_own(tmp_path, write):
    write("stances.toml", "format = 1\n[known.Zeal]\nhit = 3\nattacks = 1")
    house = Tables(SYSTEMS, tmp_path).core.stances
    assert under(hero(AXE).attacks[0], ["zeal"], house).bonuses == (18, 18, 13)


@pytest.mark.parametrize(
    ("level", "bonus"),
    [("Cleric 5", 1), ("Cleric 6", 2), ("Oracle 13", 3), ("Paladin 9", 1), (9, 1)],
)
def test_divine_favor_grows_only_with_a_class_that_is_named(level, bonus):
    party = f"name,level,attack\nMaud,{level},mace +8 (1d8)\n"
    [maud] = read_party_text(party, "party.csv")
    assert STANCES.changed(maud, ["Divine Favor"]).attacks[0].bonuses == (8 + bonus,)


def test_enlarge_person_lowers_damage_that_comes_from_dexterity():
    party = "name,level,str,dex,attack\nCass,Gunslinger 7,10,20,pistol +12 touch (1d8+5/x4)\n"
    [cass] = read_party_text(party, "party.csv")
    [pistol] = STANCES.changed(cass, ["Enlarge Person"]).attacks
    assert (pistol.bonuses, str(pistol.damage)) == ((10,), "1d8+4")


def test_greater_heroism_makes_one_immune_to_fear():
    assert STANCES.changed(hero(AXE), ["Greater Heroism"]).defenses.immunities == ("fear",)


def test_a_mythic_feat_is_never_offered_as_the_ordinary_one():
    with pytest.warns(CritprintWarning, match="Mythic Power Attack"):
        herald = hero(AXE, feats="Power AttackM")
    assert "Power Attack" not in [stance.name for stance in STANCES.offered(herald, 0)]


def test_a_brawlers_flurry_is_an_unarmed_strike():
    [flurry] = hero("brawler's flurry +9/+9 (1d8+3)").attacks
    assert flurry.types == ("bludgeoning",)


@pytest.mark.parametrize(
    ("weapon", "stance", "added"),
    [
        ("lance", "Mounted Charge", ["1d8+3"]),
        ("lance", "Spirited Charge", ["2d8+6"]),
        ("hooked lance", "Mounted Charge", []),
        ("+1 hooked lance", "Spirited Charge", ["1d8+3"]),
    ],
)
def test_a_hooked_lance_charges_as_any_other_weapon_does(weapon, stance, added):
    [attack] = STANCES.changed(hero(f"{weapon} +9 (1d8+3)"), [stance]).attacks
    assert [str(extra.dice) for extra in attack.extra] == added
