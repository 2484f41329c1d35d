"""Creatures by name, stances and buffs, as the commands take them."""

from pathlib import Path

import pdfs
import pytest

PARTY = """name,level,bab,ac,weapon,bonus,damage,crit,stances,routines
Ila,8,8,20,longbow,+14/+9,1d1+3,x3,Rapid Shot; Deadly Aim,Hail = Rapid Shot + Deadly Aim"""
ILA = ("horowitz", "Ila", "--party", "party.csv", "--ac", 1, "--d20", 10)
CUTPURSE = "Cutpurse CR 3\nAC 15\nMelee dagger +5 (1d1/19-20)\nSpecial Attacks sneak attack +2d1"
DECK = "card,type,title,text\n1,,Trip,Knocked prone."
SCALED = "card,type,title,text\n1,,Jolt,Takes damage equal to your level."


@pytest.fixture(autouse=True)
def _party(write):
    write("party.csv", PARTY)


def test_an_encounter_by_names(cli):
    said = cli.ok("encounter", "owlbear", "3 ghouls", "--party", "party.csv", "--buff", "Haste")
    assert "encounter-owlbear-ghoul.pdf: 4 foes on 1 page" in said
    text = pdfs.text("output/encounter-owlbear-ghoul.pdf").lower()
    assert "owlbear and ghoul ×3" in text and "haste" in text


def test_a_name_with_a_slash_is_no_path(cli):
    cli.ok("encounter", "goblin cr 1/3")
    assert Path("output/encounter-goblin.pdf").is_file()


def test_a_roll_between_built_in_creatures(cli):
    assert "10 + 8 = 18 against AC 14" in cli.ok(
        "roll", "horowitz", "owlbear/bite", "--target", "ghoul", "--d20", 10
    )


def test_the_bestiary_is_searched(cli):
    found = cli.json("bestiary", "wolf", "--cr", "1-5", "--type", "animal")["creatures"]
    assert [creature["name"] for creature in found] == ["Dire Wolf", "Wolf"]
    assert found[1] == {
        "name": "Wolf", "cr": "1", "size": "Medium", "type": "animal", "source": "Bestiary"
    }  # fmt: skip
    assert "The nearest: 'Wolf'" in cli.ok("bestiary", "wolff")
    assert cli.json("check", "2 dire wolves")["characters"][0]["count"] == 2


# Ila shoots at +14/+9 for 4 damage. Rapid Shot is −2 to hit, and Deadly Aim −3 for +6 damage.
@pytest.mark.parametrize(
    ("options", "line", "damage"),
    [
        (["--stance", "hail"], "10 + 9 =", 10),
        (["--stance", "Dead"], "10 + 11 =", 10),
        (["--stance", "Hail,Rapid Shot", "--stance", "Bless"], "10 + 10 =", 10),
        (["--stance", "Hail,Haste", "--iterative", 3], "10 + 10 =", 10),
        (["--stance", "Hail,Haste", "--iterative", 4], "10 + 5 =", 10),
        (["--stance", "Manyshot"], "10 + 14 =", 8),
        (["--stance", "Manyshot", "--iterative", 2], "10 + 9 =", 4),
        (["--stance", "Song +2/+3"], "10 + 16 =", 7),
    ],
)
def test_stances_and_routines(cli, options, line, damage):
    assert line in cli.ok("roll", *ILA, *options)
    assert cli.json("roll", *ILA, *options)["damage"] == damage


def test_a_stance_that_cannot_apply_is_mentioned(cli):
    assert "Power Attack does nothing" in cli("roll", *ILA, "--stance", "power attack").err
    assert "--precision was ignored" in cli("roll", *ILA, "--precision").err


@pytest.mark.parametrize(
    ("options", "damage"), [([], 1), (["--precision"], 3), (["--stance", "Flanking"], 3)]
)
def test_a_stat_blocks_sneak_attack_is_added_only_when_asked(cli, write, options, damage):
    attack = ("horowitz", "Cutpurse", "--party", write("foe.txt", CUTPURSE), "--ac", 1, "--d20", 9)
    assert cli.json("roll", *attack, *options)["damage"] == damage


def test_a_typed_attack_is_completed_as_one_in_a_file_is(cli):
    assert "(1d12+4/×3)" in cli.ok("roll", "horowitz", "greataxe +9 (1d12+4)", "--ac", 9)
    assert "against AC 12" in cli.ok("roll", "horowitz", "ray +9 (4d6 fire)", "--target", "ghoul")


def test_a_flier_is_not_knocked_prone(cli, write):
    attack = ("critgen", "club +9 (1d8)", "--ac", 9, "--deck", write("d.csv", DECK))
    [effect] = cli.json("roll", *attack, "--d20", "20,20", "--flying")["effects"]
    assert effect["ignored"] == ["Knocked prone"]
    chances = [cli.json("odds", *attack, *flags)["results"][0] for flags in ([], ["--flying"])]
    # Only a 20 threatens, and any roll but a 1 confirms: 1/20 × 19/20.
    assert [chance["effect_on_target"] for chance in chances] == ["19/400", "0"]
    assert [*cli.json("odds", *attack)["decks"]] == ["d"]


def test_the_attackers_level(cli, write):
    [effect] = cli.json("draw", write("d.csv", SCALED), "--level", 7)["effects"]
    assert effect["rolled"][0]["total"] == 7
    crit = ("--deck", "d.csv", "--ac", 9, "--d20", "20,20", "--level", 7)
    assert "that is 7" in cli.ok("roll", "critgen", "+9", *crit)
    ran = cli("roll", "critgen", "Ila", "--party", "party.csv", *crit)
    assert "that is 7" in ran.out and not ran.err


def test_a_later_attack_may_be_safe_from_fumbles(cli, house):
    data = house("severity.toml", "first_attack_fumbles = false", "first_attack_fumbles = true")
    attack = ("severity", "+0", "--ac", 30, "--d20", "1,1", *data)
    assert cli.json("roll", *attack)["category"] == "fumble"
    assert cli.json("roll", *attack, "--later")["category"] == "miss"


def test_a_critical_feat_and_a_drain_are_shown(cli, write):
    foe = "Shade CR 9\nMelee claw +9 (1d1 plus energy drain)\nBase Atk +9\nFeats Stunning Critical"
    attack = ("horowitz", "Shade", "--party", write("foe.txt", foe), "--ac", 9, "--d20", "20,20")
    rolled = cli.json("roll", *attack)
    [feat], [drain] = rolled["critical_effects"], rolled["drains"]
    # The DC is 10 + a base attack bonus of 9, and a critical hit drains twice the levels.
    assert (feat["name"], feat["save"]["dc"], drain["total"]) == ("Stunning Critical", 19, 2)
    said = cli.ok("roll", *attack)
    assert "2 negative levels" in said and "Fortitude save, DC 19" in said
    assert "Not added" not in said


def test_buffs_reach_the_handouts(cli):
    cli.ok("handouts", "party.csv", "--buff", "Haste,Bless")
    assert "+11/+11/+11/+6" in pdfs.text("output/handouts/Ila.pdf")


def test_a_stored_buff_waits_for_a_party(cli, write):
    write("critprint.toml", 'buff = "Haste"\ntype = "slashing"')
    cli.ok("encounter", "ghoul")
    cli.ok("bestiary", "ghoul")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["encounter", "ghoul", "--buff", "Haste"], "give their file with --party"),
        (["kit", "--buff", "Haste"], "give their file with --party"),
        (["handouts", "party.csv", "--buff", "Hsate"], "Did you mean 'Haste'?"),
        (["roll", *ILA, "--iterative", 3], "only 2: +14/+9"),
        (["roll", "horowitz", "axe +9", "--ac", 9, "--stance", "Power Attack"], "base attack"),
        (["roll", "horowitz", "longsword", "--ac", 9], "Write it as in a stat block"),
        (["roll", "horowitz", "owlbaer/bite", "--ac", 9], "'Owlbear'"),
        (["bestiary", "--cr", "high"], "not a CR"),
    ],
)
def test_slips_are_explained(cli, arguments, message):
    assert message in cli.fails(2, *arguments)


def test_a_flying_attacker_does_not_fall_prone(cli):
    fumble = ("critgen", "axe +0", "--ac", 30, "--d20", "1,1", "--card", "F16")
    assert "ignored" not in cli.json("roll", *fumble)["effects"][0]
    assert cli.json("roll", *fumble, "--own-flying")["effects"][0]["ignored"] == ["You fall prone"]


def test_rage_counts_for_the_attackers_own_saves_and_ac(cli, write):
    party = ("--party", write("p.csv", "name,ac,will,attack\nUrsa,20,5,axe +9 (1d8/x2)"))
    ursa = ("Ursa", *party, "--target", "owlbear", "--stance", "Rage")
    mishap = cli.json("roll", "severity", *ursa, "--d20", "1,13", "--card", "X07")
    assert mishap["effects"][0]["save"] == {"name": "Will", "dc": 20, "total": 20, "saved": True}
    # A Smash on herself: 10 on the fumble chart, then 12 + 11 − her AC of 18.
    fumble = cli.json("roll", "horowitz", *ursa, "--ac", 14, "--d20", "1,1,13,12")
    assert [effect["total"] for effect in fumble["effects"]] == [10, 5]


def test_a_save_that_no_one_rolled_is_not_called_saved(cli):
    attack = ("severity", "rapier +20 (1d6)", "--target", "mummy", "--d20", "20,5", "--card", "P04")
    said = cli.ok("roll", *attack)
    assert "no save is rolled" in said and "saved" not in said
    assert "DR 5/—, which has not been subtracted" in said


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("The next hit on you deals extra damage equal to your level", "5 extra damage"),
        ("It and its adjacent allies take damage equal to your level", "5 damage"),
        ("You regain hit points equal to twice your level", "10 hit points"),
        ("Fire damage equal to your level", "5 fire damage"),
    ],
)
def test_an_amount_by_level_is_named_as_the_entry_names_it(cli, write, text, meaning):
    deck = write("d.csv", f"card,type,title,text\n1,,Jolt,{text}.")
    assert f"that is {meaning}\n" in cli.ok("draw", deck, "--level", 5)


def test_a_choice_of_damage_is_no_rider(cli):
    said = cli.ok("roll", "critgen", "ray +5 (2d6 cold or 2d6 fire)", "--ac", 5, "--d20", 10)
    assert "or 2d6 fire" in said and "Not added" not in said


def test_a_kit_prints_for_a_party_with_no_weapon_yet(cli, write):
    cli.ok("kit", "horowitz", "--party", write("new.csv", "name,ac\nUrsa,20"), "-o", "kit")
    assert Path("kit/guide.pdf").is_file() and not Path("kit/handouts").exists()


def test_a_kit_says_why_it_has_no_handouts(cli, write):
    party = write("new.txt", "Ada\nAC 15\nMelee axe (1d8)")
    ran = cli("kit", "horowitz", "--party", party, "--pockets", 1, "--only", "N01")
    assert ran.status == 0
    assert ran.err.splitlines() == [
        "Warning: Ada: skipped 'axe (1d8)': it has no attack roll",
        "Warning: Ada has no attack that can crit, and gets no handout.",
    ]


def test_a_sheet_has_the_defenses_and_rules_that_its_fight_needs(cli):
    def sheet(*foes, system):
        cli.ok("encounter", *foes, "--system", system, "-o", "sheet.pdf")
        return pdfs.text("sheet.pdf")

    text = sheet("adult red dragon", "mummy", system="severity")
    for words in ("SR: 25", "Vulnerable: cold", "Size and flight", "objects too", "If no part"):
        assert words in text
    text = sheet("mummy", system="horowitz")
    assert "Immunity: Skip" in text and "objects too" not in text and "Size and" not in text


def test_a_spell_that_only_drains_still_deals_bonus_damage_on_a_save(cli):
    ray = ("severity", "enervation +8 (1d4 negative levels)", "--ac", 10, "--save-bonus", 0)
    assert "Roll 2d6 bonus damage" in cli.ok("roll", *ray, "--d20", "20,5,20", "--card", "M11")
    assert "bonus damage" not in cli.ok("roll", *ray, "--d20", "20,5,1", "--card", "M11")
