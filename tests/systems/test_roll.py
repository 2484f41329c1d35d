import pytest
from hypothesis import given
from hypothesis import strategies as st

from critprint.model.attack import Attack
from critprint.rules.situation import Situation
from critprint.rules.sources import TableDice
from critprint.systems.horowitz import resolver

# One-sided dice, so that every total is known: a roll is 6, and so is the maximum.
SWORD = "longsword +9/+4 (1d1+5/19-20)"
SCYTHE = "scythe +11 (2d4+7/x4 plus 1d1 cold)"


@pytest.fixture
def roll(cli):
    def rolled(system, attack, ac, d20, *options):
        return cli.json("roll", system, attack, "--ac", ac, "--d20", d20, "--seed", 1, *options)

    return rolled


def refs(result):
    return [effect["ref"] for effect in result["effects"]]


@pytest.mark.parametrize(
    ("d20", "category", "damage", "totals"),
    [
        ("19,20,5", "critical_smash", 12, [16]),
        ("19,12,15", "smash", 12, [6]),
        ("19,8", "critical_hit", 6, []),
        ("20,1", "hit", 6, []),
        ("9", "hit", 6, []),
        ("8", "miss", 0, []),
        ("1,20", "miss", 0, []),
        ("1,9,1", "stumble", 0, [32]),
        ("1,8,20", "fumble", 0, [31]),
        ("1,1,20", "catastrophe", 0, [11]),
    ],
)
def test_horowitz_grid(roll, d20, category, damage, totals):
    result = roll("horowitz", SWORD, 18, d20)
    assert (result["category"], result["damage"]) == (category, damage)
    assert [effect["total"] for effect in result["effects"]] == totals
    assert result["d20"] == [int(face) for face in d20.split(",")]


@pytest.mark.parametrize(
    ("ac", "d20", "category"),
    [
        (28, "20,20", "critical_smash"),
        (29, "20,20", "smash"),
        (12, "1,1", "catastrophe"),
        (11, "1,1", "fumble"),
    ],
)
def test_ricksecker_boundaries_ignore_the_confirmation_bonus(roll, ac, d20, category):
    assert roll("horowitz", SWORD, ac, d20, "--confirm-bonus", 4)["category"] == category


def test_the_confirmation_bonus_helps_only_a_threat(roll):
    assert roll("horowitz", SWORD, 18, "19,5,10", "--confirm-bonus", 4)["effects"][0]["total"] == 1
    assert roll("horowitz", SWORD, 18, "1,5", "--confirm-bonus", 4)["category"] == "fumble"


def test_extra_dice_are_added_once_and_the_weapon_helps_only_effects(roll):
    smash = roll("horowitz", SCYTHE, 18, "20,20,1")
    fumble = roll("horowitz", SCYTHE, 18, "1,2,1")
    die, bonus_less_ac, for_the_result, for_the_weapon = 1, 11 - 18, 20, 10
    assert smash["damage"] == 61
    assert smash["effects"][0]["total"] == die + bonus_less_ac + for_the_result + for_the_weapon
    assert fumble["effects"][0]["total"] == die + bonus_less_ac + for_the_result


def test_a_total_below_one_is_one_nonlethal_and_no_dice_give_null(roll):
    result = roll("horowitz", "+0 (1d2-5)", 10, "15")
    assert (result["damage"], result["nonlethal"]) == (1, True)
    assert roll("horowitz", "-1", 10, "15")["damage"] is None


def test_a_follow_up_that_rolls_again_is_rerolled_and_uses_up_its_die(roll):
    result = roll("horowitz", "+10", 10, "20,20,19,20,3,4,7")
    assert (result["d20"], refs(result)) == ([20, 20, 19, 20, 3, 4], ["39", "23", "24"])
    assert result["notes"] == ["Spare --d20 values were ignored: 7."]


def test_where_no_face_can_end_it_the_nearest_rows_are_taken(roll):
    assert refs(roll("horowitz", "+40", 10, "20,20,1")) == ["40+", "38", "37", "36"]
    assert refs(roll("horowitz", "+0", 40, "1,1,20")) == ["≤1", "3", "4", "5"]


@given(st.integers(-999, 999), st.integers(-999, 999), st.sampled_from([1, 20]), st.integers(0, 99))
def test_rolling_again_ends_at_any_modifier(tables, bonus, ac, face, seed):
    situation = Situation(Attack("", (bonus,)), ac, own_ac=ac)
    outcome = resolver.resolve(
        tables.ruleset("horowitz").rules, situation, TableDice([face, face], seed=seed)
    )
    # A roll and three follow-ups, each of which may be a self-hit with as many again.
    assert 1 <= len(outcome.reached) <= 4 + 3 * 4


def test_a_smash_on_yourself_rolls_against_your_own_ac(roll):
    left = roll("horowitz", SWORD, 18, "1,1,14")
    assert (refs(left), left["damage"], left["effects"][0]["self_damage"]) == (["5"], 0, 12)
    assert "d20+29 − your own AC" in left["notes"][0]
    assert refs(roll("horowitz", SWORD, 18, "1,1,14,3", "--own-ac", 20)) == ["5", "12"]


def test_the_dice_in_an_effect_are_rolled_apart_from_its_text(roll):
    [drain] = roll("horowitz", "+10", 10, "20,20,15")["effects"]
    assert drain["text"] == "1d6 ability drain to a random ability"
    amount, ability = drain["rolled"]
    assert amount["dice"] == "1d6"
    assert ability["meaning"] == ["Str", "Dex", "Con", "Int", "Wis", "Cha"][ability["total"] - 1]
    [nonlethal] = roll("horowitz", SWORD, 9, "20,20,7")["effects"]
    assert nonlethal["rolled"] == [{"dice": "2d1+10", "total": 12, "meaning": "damage"}]


@pytest.mark.parametrize(
    ("ac", "d20", "options", "total", "category"),
    [
        (18, "19,9", [], 19, "minor"),
        (18, "19,10", [], 20, "light"),
        (18, "20,19", [], 30, "moderate"),
        (9, "20,20", [], 40, "severe"),
        (40, "20,20", [], 20, "light"),
        (18, "19,10", ["--size", "huge", "--target-size", "small"], 26, "light"),
        (18, "19,10", ["--target-size", "Colossal"], 12, "minor"),
        (18, "19,10", ["--iterative", 2], 15, "minor"),
    ],
)
def test_severity_check(roll, ac, d20, options, total, category):
    result = roll("severity", SWORD, ac, d20, *options)
    assert (result["severity"], result["category"]) == (total, category)


def test_a_resisted_wound_is_traded_for_bonus_damage(roll, house):
    data = house("severity.toml", '"1d6"', '"1d1"')
    house(
        "wounds.toml",
        'light = "It counts as flanked',
        'light = "Bonus damage. It counts as flanked',
    )
    plain, bonus = "S01", "S07"

    def wound(ref, d20, *options):
        return roll("severity", SWORD, 18, d20, "--card", ref, *data, *options)

    unrolled = wound(plain, "19,10")
    assert (unrolled["damage"], unrolled["effects"][0]["save"]["damage_if_saved"]) == (6, 8)
    assert wound(plain, "19,10,14", "--save-bonus", 5)["damage"] == 6
    assert wound(plain, "19,10,15", "--save-bonus", 5)["damage"] == 8
    assert wound(plain, "19,10,1", "--save-bonus", 50)["damage"] == 6
    assert wound(bonus, "19,10")["damage"] == 8
    assert wound(bonus, "19,10,20", "--save-bonus", -5)["damage"] == 10


def test_a_saved_mishap_is_still_a_fumble(roll):
    result = roll("severity", "longbow +5", 18, "1,15", "--card", "x3", "--save-bonus", 5)
    [mishap] = result["effects"]
    assert (result["category"], mishap["ref"], mishap["type"]) == ("fumble", "X03", "ranged")
    assert (mishap["save"]["dc"], mishap["save"]["saved"]) == (20, True)


@pytest.mark.parametrize("system", ["severity", "critgen"])
def test_the_type_is_asked_for_only_when_it_matters(cli, roll, system):
    assert roll(system, "+9", 18, "12")["category"] == "hit"
    assert roll(system, "+9", 18, "1,1")["category"] == "fumble"
    assert "--type" in cli.fails(2, "roll", system, "+9", "--ac", 18, "--d20", "20,20")


def test_a_cards_multiple_replaces_the_weapons(roll, house, card_with):
    ref = card_with("crit", "slashing", lambda panel: panel.multiplier == 3)
    assert roll("critgen", SWORD, 18, "19,9", "--card", ref)["damage"] == 18
    scaled = house("critgen.toml", "scale_with_weapon = false", "scale_with_weapon = true")
    hand = roll("critgen", "greataxe +9 (1d1+5/x3)", 18, "20,9", "--card", ref, *scaled)
    assert hand["effects"][0]["damage"] == 24


def test_a_high_multiplier_draws_different_cards_to_choose_from(roll):
    result = roll("critgen", SCYTHE, 18, "20,15", "--card", "C17")
    assert (result["damage"], refs(result)[0], len(set(refs(result)))) == (None, "C17", 3)
    assert all(
        9 * effect["multiplier"] < effect["damage"] <= 15 * effect["multiplier"] + 1
        for effect in result["effects"]
    )


def test_a_cards_save_is_the_confirmation_total_or_the_ac(roll, card_with):
    crit = card_with("crit", "slashing", lambda panel: "negates" in panel.text)
    fumble = card_with("fumble", "melee", lambda panel: "negates" in panel.text)
    confirmed = roll("critgen", SWORD, 18, "19,12", "--card", crit, "--confirm-bonus", 4)
    die, attack_bonus, confirm_bonus = 12, 9, 4
    assert confirmed["effects"][0]["save"]["dc"] == die + attack_bonus + confirm_bonus
    assert roll("critgen", SWORD, 18, "1,2", "--card", fumble)["effects"][0]["save"]["dc"] == 18


@pytest.mark.parametrize(
    ("d20", "options", "category", "cards"),
    [
        ("19,8", [], "hit", 0),
        ("19,9", ["--bank"], "critical", 0),
        ("1,9", ["--iterative", 2], "miss", 0),
        ("1,9", ["--iterative", 2, "--fumble-method", 2], "fumble", 1),
        ("1,20", ["--fumble-method", 3], "fumble", 1),
        ("1,2", ["--focus", 1], "fumble", 2),
        ("1,2", ["--focus", 2], "fumble", 3),
        ("1,2", ["--banked"], "miss", 0),
        ("1,2", ["--already-fumbled"], "miss", 0),
        ("2,2", [], "miss", 0),
        ("2,2", ["--not-proficient"], "fumble", 1),
    ],
)
def test_critgen_methods_and_optional_rules(roll, d20, options, category, cards):
    result = roll("critgen", SWORD, 18, d20, *options)
    assert (result["category"], len(result["effects"])) == (category, cards)
    assert result["damage"] == (6 if category in ("hit", "critical") else 0)


def test_a_two_that_hits_is_no_fumble_and_the_range_may_be_empty(roll, house):
    assert roll("critgen", SWORD, 11, "2", "--not-proficient")["category"] == "hit"
    data = house("critgen.toml", "fumble_range = [1]", "fumble_range = []")
    assert roll("critgen", SWORD, 18, "1,1", *data)["category"] == "miss"


def test_a_groups_own_deck_is_drawn_from(roll, write):
    crits = write(
        "a.csv", "card,type,title,text,multiplier\n1,Fire,Hot,Burns 1d1.,4\n2,Slashing,Cut,Ow.,3"
    )
    fumbles = write("b.csv", "card,type,title,text\nZ,Melee,Oops,Trip.")
    decks = ("--deck", crits, "--deck", fumbles)
    assert roll("critgen", SWORD, 18, "19,9", *decks, "--card", 2)["damage"] == 18
    assert roll("critgen", SWORD, 18, "19,9", *decks, "--card", 1)["damage"] == 12
    assert roll("critgen", SWORD, 18, "19,9", *decks, "--card", 1, "--type", "fire")["damage"] == 24
    assert refs(roll("critgen", SWORD, 18, "1,1", *decks)) == ["Z"]


def test_an_attack_can_come_from_a_party(roll, write):
    party = write(
        "p.csv", "name,size,attack\nOgre,Large,greatclub +7 (2d1+7)\nImp,Tiny,sting +8 (1d4)"
    )
    result = roll("severity", "og/great", 27, "20,10", "--party", party)
    assert (result["severity"], result["damage"]) == (12, 9)


def test_a_seed_repeats_and_the_working_is_shown(cli):
    command = ("roll", "horowitz", SCYTHE, "--ac", 18, "--d20", "20,12,3", "--seed")
    assert cli.ok(*command, 5) == cli.ok(*command, 5)
    assert cli.ok(*command, 5) != cli.ok(*command, 6)
    shown = cli.ok(*command, 5).splitlines()
    assert shown[1:5] == [
        "Attack     20 + 11 = 31 against AC 18: threat",
        "Confirm    12 + 11 = 23: hit",
        "Effect     3 + 3 = 6 on horowitz-crit",
        "Result     Smash",
    ]
    assert shown[-1].startswith("Row 6      Dazed for 1 round")


@pytest.mark.parametrize(
    ("system", "options", "message"),
    [
        ("horowitz", ["--d20", "21"], "limits of 1 to 20"),
        ("horowitz", ["--bank"], "critgen option"),
        ("horowitz", ["--iterative", 3], "has only 2"),
        ("critgen", ["--card", "C53"], "C01 to C52"),
        ("critgen", ["--card", "C01,c1"], "twice"),
        ("critgen", ["--fumble-method", 4], "from 1 to 3"),
        ("critgen", ["--type", "slahsing"], "Did you mean 'slashing'?"),
        ("severity", ["--d20", "20,20", "--card", "B01"], "is a bludgeoning wound"),
    ],
)
def test_wrong_usage_is_explained(cli, system, options, message):
    assert message in cli.fails(2, "roll", system, SWORD, "--ac", 18, *options)


def test_a_spell_of_no_known_type_reads_the_magic_panel(cli):
    result = cli.json("roll", "critgen", "+5 (4d6)", "--kind", "magic", "--ac", 9, "--d20", "20,20")
    assert result["effects"][0]["type"] == "magic"
