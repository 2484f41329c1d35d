import contextlib
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from parties import party_in, roster
from sheets import problems_of, write_table, write_text, write_xlsx, write_zip

from critprint.errors import CritprintError, CritprintWarning, OptionError
from critprint.model.abilities import AbilityUse
from critprint.model.attack import Attack
from critprint.model.creature import Creature
from critprint.model.dice import Dice
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.roster import read_profiles

HEADER = "name,weapon,bonus,damage,crit\n"


@pytest.fixture
def read(tmp_path):
    return lambda text, name="party.csv": party_in(write_text(tmp_path / name, text))


def weapons_by_hero(party):
    return [(hero.name, hero.player, [attack.name for attack in hero.attacks]) for hero in party]


@pytest.mark.parametrize("name", ["party.csv", "party.tsv", "party.xlsx", "party.ods"])
def test_a_table_of_weapons(tmp_path, name):
    rows = [
        ["Character", "Player", "Weapon", "Attack Bonus", "Damage", "Critical", "Size"],
        ["Žofie", "Kim", "+1 rapier", "+7/+2", "1d4–1", "18–20", ""],
        ["", "", "longbow", 6.0, "1d6", 3, "Sm."],
    ]
    rapier = Attack("+1 rapier", (7, 2), Dice.parse("1d4-1"), threat=18, types=("piercing",))
    bow = Attack("longbow", (6,), Dice.parse("1d6"), 20, 3, types=("piercing",), kind="ranged")
    bow = replace(
        bow, family="bow", at_range=True, ability_use=AbilityUse(aim="dex", strength_rating=0)
    )
    party = party_in(write_table(tmp_path / name, rows))
    assert party == [Creature("Žofie", "Kim", "Small", (rapier, bow), full_attacks=((0,), (1,)))]


def test_an_attack_that_cannot_crit_is_skipped_and_the_rest_are_kept(read):
    [rats] = read('name,attack\nRats,"bite +4 (1d4), swarm (2d6)"')
    assert [attack.name for attack in rats.attacks] == ["bite"]
    assert [skipped.text for skipped in rats.skipped] == ["swarm (2d6)"]


def test_rows_join_by_name_and_player(read):
    rows = ["Al,1,club", "al,1,whip", "Al,2,sap", "Al,,sling", "Al,1,dart", ",,lance"]
    text = "name,player,attack\n" + "".join(f"{row} +1 (1d4)\n" for row in rows)
    assert weapons_by_hero(read(text)) == [
        ("Al", "1", ["club", "dart", "lance"]),
        ("al", "1", ["whip"]),
        ("Al", "2", ["sap", "sling"]),
    ]


def test_a_name_may_head_its_weapons_and_rows_may_use_either_form(read):
    text = "name,attack,weapon,bonus,damage\nAl\n,club +1 (1d6)\n,,sap,2,1d6"
    assert weapons_by_hero(read(text)) == [("Al", "", ["club", "sap"])]


def test_a_player_merged_over_two_characters_belongs_to_both(tmp_path):
    rows = [["name", "player", "attack"], ["Al", "Kim", "club +1"], ["Wolf", "", "bite +2"]]
    path = write_xlsx(tmp_path / "party.xlsx", {"Party": rows}, merge=["B2:B3"])
    assert [hero.player for hero in party_in(path)] == ["Kim", "Kim"]


def test_given_details_overrule_the_weapon_table(read):
    [al] = read("name,attack,type,kind,Confirm_Bonus\nAl,longbow +1 (1d6),B or slashing,Melee,+4")
    [bow] = al.attacks
    assert (bow.types, bow.kind, bow.confirm_bonus) == (("bludgeoning", "slashing"), "melee", 4)


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        (HEADER + "Al,axe,+1,1d,", "damage", "not dice"),
        (HEADER + "Al,axe,,1d6,", "bonus", "is empty"),
        (HEADER + "Al,,+1,1d6,", "weapon", "is empty"),
        (HEADER + ",axe,+1,1d6,", "name", "is empty"),
        (HEADER + "Al,#NAME?,+1,1d6,", "weapon", "formula error"),
        (HEADER + "Al,axe,#NAME?,1d6,", "bonus", "formula error"),
        (HEADER + "Al,axe,2.25,1d6,", "bonus", "as a division"),
        (HEADER + "Al,axe,11/6/2001,1d6,", "bonus", "into a date"),
        (HEADER + "Al,axe,+1,1d6,20-Dec", "crit", "into a date"),
        (HEADER + "Al,axe,+1,1d6,46011", "crit", "into a date"),
        (HEADER + "Al,axe,+1,1d6/x3,19-20", "crit", "differs"),
        ("name,attack\nAl,", "attack", "is empty"),
        ("name,attack,weapon,bonus,damage\nAl,axe +1,axe,1,1", "attack", "as well as"),
        ("name,attack,type\nAl,axe +1,fire", "type", "Choose from: bludgeoning"),
        ("name,attack,kind\nAl,axe +1,m", "kind", "Choose from: melee"),
        ("name,attack,size\nAl,axe +1,big", "size", "Choose from: Fine"),
        ("name,attack,confirm bonus\nAl,axe +1,yes", "confirm bonus", "whole number"),
    ],
)
def test_a_mistake_is_named_once_with_its_place(read, text, column, words):
    [problem] = problems_of(read, text)
    assert problem.where == f"party.csv, row 2, column {column}"
    assert words in f"{problem.what} {problem.hint}"


def test_all_mistakes_are_reported_at_once(read):
    text = "name,player,weapon,bonus,damage,size\nAl,1,axe,x,y,S\n\n,,axe,1,1,L\n,2,axe,1,1\n"
    assert [problem.where.removeprefix("party.csv, ") for problem in problems_of(read, text)] == [
        "row 2, column bonus",
        "row 2, column damage",
        "row 4, column size",
        "row 5, column name",
    ]


def crits(party):
    return [(attack.threat, attack.multiplier) for hero in party for attack in hero.attacks]


@pytest.mark.parametrize(
    ("columns", "cells", "crit"),
    [
        ("Threat,Multiplier", "18-20,x3", (18, 3)),
        ("Crit Range,Mult", "19,4", (19, 4)),
        ("Critical,Multiplier", "20,3", (20, 3)),
        ("threat,multiplier", "19-20,-", (19, 2)),
        ("threat", "19-20/x3", (19, 3)),
        ("multiplier", "x4", (19, 4)),
    ],
)
def test_the_critical_may_have_two_columns(read, columns, cells, crit):
    assert crits(read(f"name,weapon,bonus,damage,{columns}\nAl,keen axe,1,1,{cells}")) == [crit]


@pytest.mark.parametrize("header", ["weapon,attack", "attack,bonus"])
def test_column_attack_stands_in_for_the_bonus_or_the_weapon(read, header):
    [al] = read(f"name,{header},damage,crit\nAl,pistol,+9/+4 ranged touch,1d8,x4 misfire 1-2")
    [gun] = al.attacks
    assert (gun.name, gun.bonuses, gun.touch, gun.misfire) == ("pistol", (9, 4), True, 2)


@pytest.mark.parametrize("header", ["weapon,attack,crit", "attack,damage,crit", "weapon,damage,ac"])
def test_a_missing_column_is_one_mistake(read, header):
    [problem] = problems_of(read, f"name,{header}\nAl,axe,1,20\nBo,axe,1,20")
    assert "missing column" in problem.what


@pytest.mark.parametrize(
    ("weapon", "written", "feats", "crit"),
    [
        ("greataxe", "", "", (20, 3)),
        ("Keen rapier", "", "Improved Critical (rapier)", (15, 2)),
        ("longsword", "", "Improved Critical (scythe)", (19, 2)),
        ("composite longbow", "", "Improved Critical (longbow)", (19, 3)),
        ("teapot", "", "", (20, 2)),
        ("teapot", "", "Improved Critical (teapot)", (19, 2)),
        ("keen scythe", "x4", "", (19, 4)),
        ("+1 scythe", "x4", "Improved Critical (scythe)", (19, 4)),
        ("keen falcata", "x3", "", (17, 3)),
        ("keen scythe", "20/x4", "", (20, 4)),
        ("keen rapier", "15-20", "", (15, 2)),
        ("rapier", "x3", "", (20, 3)),
    ],
)
def test_what_a_critical_leaves_out_is_the_usual(read, weapon, written, feats, crit):
    damage = f"2d4/{written}".strip("/")
    text = (
        "name,feats,attack,weapon,bonus,damage,crit\n"
        f"Al,{feats},{weapon} +9 ({damage})\n"
        f",,,{weapon},+9,{damage}\n"
        f",,,{weapon},+9,2d4,{written}"
    )
    assert crits(read(text)) == [crit] * 3


def test_a_multiplier_may_stand_in_brackets(read):
    assert crits(
        read(f"{HEADER}Al,pike,+3,1d8,20 (x3)\n,pike,+3,1d8,19-20 [×4]\n,pike,+3,1d8,(x4)")
    ) == [(20, 3), (19, 4), (20, 4)]


def test_a_stat_block_s_line_is_taken_as_printed(read):
    assert crits(read("name,melee\nAl,keen scythe +1 (2d4)")) == [(20, 2)]
    assert crits(read("Al\nMelee keen scythe +1 (2d4/x4)", "al.txt")) == [(20, 4)]


def test_a_typed_confirm_bonus_replaces_the_feat_s(read):
    rows = "Al,axe +1,,Critical Focus\n,axe +2,0,\n,axe +3,6,"
    [al] = read(f"name,attack,confirm,feats\n{rows}")
    assert [attack.confirm_bonus for attack in al.attacks] == [4, 0, 6]


def test_stances_belong_to_their_row(read):
    rows = 'Al,axe +1 (1d6),"Rage: +2/+3, Two-Weapon (–2/0); Haste +1"\n,sap +1,'
    [al] = read(f"name,attack,stances\n{rows}")
    axe, sap = al.attacks
    figures = [(stance.name, stance.hit, stance.damage, stance.attacks) for stance in axe.stances]
    assert figures == [("Rage", 2, 3, 0), ("Two-Weapon", -2, 0, 0), ("Haste", 1, 0, 1)]
    assert sap.stances == ()


@pytest.mark.parametrize("cell", ["high", "#REF!", "2-Jan"])
@pytest.mark.parametrize("column", ["ac", "hp", "will", "cr", "fortification", "stances"])
def test_an_odd_value_in_an_optional_column_is_a_warning(read, column, cell):
    with pytest.warns(CritprintWarning, match="was ignored"):
        assert read(f"name,attack,{column}\nAl,axe +1,{cell}") == read("name,attack\nAl,axe +1")


def test_column_type_may_be_the_creature_s_or_the_damage_s(read):
    al, bo = read("name,attack,type\nAl,axe +1,Undead (incorporeal)\nBo,axe +1,P")
    assert (al.defenses.type, al.defenses.incorporeal) == ("undead", True)
    assert (bo.defenses.type, bo.attacks[0].types) == (None, ("piercing",))


def test_a_creature_with_defenses_needs_no_attack(read):
    [al] = read('name,ac\nAl,"15, touch 10, flat-footed 15"')
    assert (al.attacks, al.defenses.ac, al.defenses.touch_ac) == ((), 15, 10)


BESTIARY = """Name,CR,Size,Type,HP,Melee,Ranged
Rat,0.33,Tiny,animal,4,bite +1 (1d3),NULL
Rat,1,Small,animal,9,bite +3 (1d4),-
"Imp, Bog",2,Tiny,outsider,#REF!,sting +5 (1d4),dart +5 (1d2)
Slug,what,Biggish,vermin,9,,
"""


def test_only_the_picked_rows_of_a_database_are_judged(tmp_path):
    path = write_text(tmp_path / "db.csv", BESTIARY)
    rats = party_in(path, "RAT")
    assert [(rat.defenses.cr, rat.skipped) for rat in rats] == [("1/3", ()), ("1", ())]
    with pytest.warns(CritprintWarning, match="row 4, column hp"):
        assert weapons_by_hero(party_in(path, "imp, bog,rat (2)")) == [
            ("Imp, Bog", "", ["sting", "dart"]),
            ("Rat", "", ["bite"]),
        ]
    with pytest.raises(CritprintError, match="row 5, column size"):
        party_in(path, "slu")
    with pytest.raises(OptionError, match="'ogre' matches no creature"):
        party_in(path, "ogre")


def test_a_heading_among_the_monsters_is_pointed_out(read):
    with pytest.warns(CritprintWarning, match="row 2: 'Vermin' has no attack and no defense"):
        read("name,melee\nVermin\nRat,bite +1 (1d3)")


@pytest.mark.parametrize(
    ("name", "words"), [("al.PDF", "a PDF"), ("al.pcg", "a PCGen character"), ("al.json", "JSON")]
)
def test_a_file_of_another_program_is_named_for_what_it_is(read, name, words):
    [problem] = problems_of(read, "{}", name)
    assert problem.what.startswith(f"is {words}")


def test_a_flood_is_cut_short_with_a_count(read):
    rows = "".join(f"Orc {number},axe +1,big\n" for number in range(50))
    with pytest.raises(CritprintError, match=r"and 30 more problems\.$"):
        read(f"name,attack,size\n{rows}")
    with pytest.warns(CritprintWarning) as caught:
        read(f"name,attack,ac\n{rows}")
    assert (len(caught), str(caught[-1].message)) == (21, "... and 30 more warnings.")


def test_stat_blocks_are_read_and_classified(read):
    text = "Wolf CR 1\nN Large animal\nMelee bite +2 (1d6+1)\nRage adds to\nattack, damage, AC"
    [wolf] = read(text, "wolf.txt")
    assert (wolf.name, wolf.size, wolf.attacks[0].kind) == ("Wolf", "Large", "natural")


def test_a_table_saved_as_unicode_text_is_a_table(tmp_path):
    path = write_text(tmp_path / "party.txt", "name\tattack\r\nZoë\tclub +1 (1d6)\r\n", "utf-16")
    assert weapons_by_hero(party_in(path)) == [("Zoë", "", ["club"])]


def test_a_portfolio_is_read_and_classified(tmp_path):
    xml = """<document><public><character name="Al"><melee>
        <weapon name="club" attack="+1" damage="1d6" crit="x2"/>
        </melee></character></public></document>"""
    [al] = party_in(write_zip(tmp_path / "party.POR", {"statblocks_xml/1_Al.xml": xml}))
    assert (al.name, al.attacks[0].types) == ("Al", ("bludgeoning",))


def find_attack(party, query):
    profiles = [Profile(hero.name, hero.player, attacks=[*hero.attacks]) for hero in party]
    return roster(profiles).attack(query)


def armed(name, *weapons, player=""):
    return Creature(name, player, attacks=tuple(Attack(weapon, (1,)) for weapon in weapons))


PARTY = [
    armed("Ann", "+1 longsword", "2 claws", "club", "+1/+1 urgrosh"),
    armed("Anna Grey", "sling", "sling staff"),
    armed("Bob", "sap", player="Kim"),
    armed("bob", "whip", player="Lee"),
    armed("This/That", "bite"),
    Creature("Cy", attacks=(Attack("dagger", (1,)), Attack("dagger", (2,), kind="ranged"))),
    armed("Goblin", "spear"),
    armed("Goblin", "torch"),
    armed("Swarm"),
]


@pytest.mark.parametrize(
    ("query", "character", "attack"),
    [
        ("ann/longs", 0, 0),
        ("ANN / claw", 0, 1),
        ("Ann/+1/+1", 0, 3),
        ("anna/sling", 1, 0),
        ("grey/staff", 1, 1),
        ("Bob (Lee)", 3, 0),
        ("bob (k/s", 2, 0),
        ("This/That", 4, 0),
        ("this/that/b", 4, 0),
        ("this/", 4, 0),
        ("cy/dagger (r", 5, 1),
        ("goblin (2)", 7, 0),
    ],
)
def test_an_attack_is_found_from_a_few_letters(query, character, attack):
    found, chosen = find_attack(PARTY, query)
    assert weapons_by_hero([found]) == weapons_by_hero([PARTY[character]])
    assert found.attacks.index(chosen) == attack


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("an/club", "more than one character in the party. Choose from: 'Ann', 'Anna Grey'."),
        ("bob", "Choose from: 'Bob (Kim)', 'bob (Lee)'."),
        ("goblin", "Choose from: 'Goblin (1)', 'Goblin (2)'."),
        ("zed/club", "'zed' matches no character in the party. Choose from: 'Ann', "),
        ("anna", "as NAME/WEAPON. Choose from: 'sling', 'sling staff'."),
        ("ann/sling", "'sling' matches no attack of Ann."),
        ("cy/dagger", "Choose from: 'dagger (melee)', 'dagger (ranged)'."),
        ("swarm", "Swarm has no attack that can be rolled."),
    ],
)
def test_a_doubtful_query_lists_the_candidates(query, message):
    with pytest.raises(OptionError) as caught:
        find_attack(PARTY, query)
    assert message in str(caught.value)


_PIECES = [*',,,,\n\n"; ', "Al", "+1", "/", "1d6", "19-20", "x3", "(", ")", "2.5", "²", "Melee "]


@settings(max_examples=300)
@given(
    st.sampled_from([".csv", ".txt", ".xlsx", ".por", ".md", ".html", ".xml"]),
    st.sampled_from(["", HEADER, HEADER + "Al,axe,1,", "name,attack,type,kind,size\nAl,"]),
    st.binary() | st.lists(st.sampled_from(_PIECES)).map(lambda pieces: "".join(pieces).encode()),
)
def test_any_bytes_give_a_party_or_a_message(tmp_path_factory, suffix, header, body):
    path = tmp_path_factory.getbasetemp() / f"party{suffix}"
    path.write_bytes(header.encode() + body)
    with (
        contextlib.suppress(CritprintError, CritprintWarning),
        warnings.catch_warnings(action="ignore"),
    ):
        party = party_in(path)
        assert party
        assert all(attack.bonuses for hero in party for attack in hero.attacks)


@pytest.mark.parametrize("second", ["Weapon 2,Bonus 2,Damage 2", "Weapon 1,Bonus 1,Damage 1"])
def test_weapons_side_by_side(read, second):
    rows = "Al,club,+1,1d6,sap,+2,1d6,14\nBo,club,+1,1d6,,,,12"
    party = read(f"Name,Weapon 1,Bonus 1,Damage 1,{second},AC\n{rows}")
    assert weapons_by_hero(party) == [("Al", "", ["club", "sap"]), ("Bo", "", ["club"])]
    assert [hero.defenses.ac for hero in party] == [14, 12]


def test_a_database_s_subtypes_are_all_read_and_its_total_is_no_creature(read):
    with pytest.warns(CritprintWarning, match="row 3: ignored 'Total'"):
        [ember] = read("Name,AC,HP,subtype1,subtype2\nEmber,16,11,fire,elemental\nTotal,,11,,")
    assert ember.defenses.crit_immune


def test_strength_after_dice_is_ability_damage_unless_a_weapon_deals_it(read):
    [al] = read(HEADER + "Al,ray,+4,1d4+1 Str,x2\n,axe,+4,1d8+3 Str,x3")
    assert [(attack.name, attack.riders) for attack in al.attacks] == [("ray", ("1d4+1 Str",))]
    assert al.skipped[0].why == "it is not clear whether '1d8+3 Str' is ability damage"


@pytest.mark.parametrize("name", ["party.rtf", "party.xls", "party.json"])
def test_plain_text_is_read_under_another_name(read, name):
    assert weapons_by_hero(read("name,attack\nAl,club +1 (1d6)", name)) == [("Al", "", ["club"])]


def test_rich_text_is_named(read):
    [problem] = problems_of(read, "{\\rtf1 Al\\par\nMelee club +1 (1d6)}", "party.rtf")
    assert problem.what.startswith("is a word processor's file")


def test_a_party_in_a_markdown_table(read):
    text = "| Name | Melee |\n|-|-|\n| Al | club +1 (1d6) |"
    assert weapons_by_hero(read(text, "party.md")) == [("Al", "", ["club"])]


def test_a_missing_column_is_said_once(read):
    [problem] = problems_of(read, "name,weapon,bonus\nAl,club,+1")
    assert problem.what == "missing column 'damage'"


def test_a_roll_hears_only_of_the_attacker_and_the_target(tmp_path):
    text = "name,attack,ac,size\nAl,club +1 (1d6),,\nOrc,,13,\nOdd,,lots,vast"
    foes = roster(read_profiles([write_text(tmp_path / "foes.csv", text)], None))
    with warnings.catch_warnings(action="error"):
        assert (foes.attack("al")[1].name, foes.target("orc").defenses.ac) == ("club", 13)


def test_whole_attacks_side_by_side(read):
    party = read("Name,Attack 1,Attack 2\nAl,club +1 (1d6),sap +2 (1d6)")
    assert weapons_by_hero(party) == [("Al", "", ["club", "sap"])]


def test_a_lone_second_weapon_column_is_only_a_warning(read):
    with pytest.warns(CritprintWarning, match="ignored column 'weapon 2'"):
        party = read("name,weapon,weapon 2,bonus,damage\nAl,club,sap,+1,1d6")
    assert weapons_by_hero(party) == [("Al", "", ["club"])]


@pytest.mark.parametrize(
    ("text", "multipliers"),
    [
        ("crit,weapon 2,bonus 2,damage 2,ac\nAl,club,+1,1d6,x3,sap,+2,1d4,14", [3, 2]),
        ("crit,ac,Damage 2,Weapon 2,Bonus 2\nAl,club,+1,1d6,x3,14,1d4,sap,+2", [3, 2]),
        ("weapon 2,bonus 2,damage 2,crit 2,ac\nAl,club,+1,1d6,sap,+2,1d4,x4,14", [2, 4]),
    ],
)
def test_a_second_weapon_need_not_have_the_columns_of_the_first(read, text, multipliers):
    with warnings.catch_warnings(action="error"):
        [al] = read(f"name,weapon,bonus,damage,{text}")
    assert [(attack.name, attack.bonuses) for attack in al.attacks] == [
        ("club", (1,)),
        ("sap", (2,)),
    ]
    assert ([attack.multiplier for attack in al.attacks], al.defenses.ac) == (multipliers, 14)


def test_a_weapon_is_found_by_some_of_its_words_in_order(tmp_path):
    text = "name,attack\nAl,+1 flaming greataxe +9 (1d12)\n,+2 greataxe +9 (1d12)"
    party = roster(read_profiles([write_text(tmp_path / "party.csv", text)], None))
    assert party.attack("al/+1 great")[1].name == "+1 flaming greataxe"
    with pytest.raises(OptionError, match="matches no attack"):
        party.attack("al/great +1")
