import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from critprint.model.attack import Attack, Extra, Skipped
from critprint.model.dice import Dice
from critprint.readers.notation.attacks import (
    parse_attack,
    parse_attacks,
    parse_damage,
)
from critprint.readers.notation.text import parse_bonuses, parse_crit


def extra(dice, label=""):
    return Extra(Dice.parse(dice), label)


def figures(attack):
    return str(attack.damage), attack.threat, attack.multiplier


def names(line):
    return [attack.name for attack in parse_attacks(line)]


def test_a_whole_attack():
    assert parse_attack("+1 longsword +9/+4 (1d8+5/19-20 plus 1d6 fire and trip)") == Attack(
        "+1 longsword",
        (9, 4),
        Dice.parse("1d8+5"),
        threat=19,
        extra=(extra("1d6", "fire"),),
        riders=("trip",),
    )


@pytest.mark.parametrize(
    ("text", "name", "bonuses"),
    [
        ("+9", "", (9,)),
        ("-1", "", (-1,)),
        ("+9/+4 (1d8)", "", (9, 4)),
        ("club –1 (1d6)", "club", (-1,)),
        ("club + 4/ −1 (1d6)", "club", (4, -1)),
        ("club+27/+27/+22(1d6)", "club", (27, 27, 22)),
        ("2 claws +5 melee (1d4)", "2 claws", (5,)),
        ("3 +1 sabres +12 (1d8)", "3 +1 sabres", (12,)),
        ("falcata* +5 (1d8)", "falcata", (5,)),
        ("**Melee** *+2 mace* +7 (1d8)", "+2 mace", (7,)),
        ("longbow (+3 Str) +9 (1d8+3)", "longbow (+3 Str)", (9,)),
        ("longbow +1 (+3 Str) +9 (1d8+4)", "longbow +1 (+3 Str)", (9,)),
        ("longsword +1 +9/+4 (1d8+4)", "longsword +1", (9, 4)),
        ("rapier +1 (+9) (1d6)", "rapier +1", (9,)),
        ("axe +9|+4 (1d8)", "axe", (9, 4)),
        ("Claw x4 +5 x4 (1d4)", "Claw x4", (5,)),
        ("Sword, short +3 (1d6)", "Sword, short", (3,)),
        ("iron or silver knife +3 (1d4)", "iron or silver knife", (3,)),
        ("Claw x2 (Claws) +5 x2 (1d4/20/x2)", "Claw x2 (Claws)", (5,)),
    ],
)
def test_names_and_bonuses(text, name, bonuses):
    attack = parse_attack(text)
    assert (attack.name, attack.bonuses) == (name, bonuses)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(1d8–1)", ("1d8-1", 20, 2)),
        ("(1d8 + 3 + 2)", ("1d8+5", 20, 2)),
        ("(1 plus poison)", ("1", 20, 2)),
        ("(1d6+2 plus poison/19-20)", ("1d6+2", 19, 2)),
        ("(1d6 plus 1d6 fire/20/x3)", ("1d6", 20, 3)),
        ("(2d4+4 18-20)", ("2d4+4", 18, 2)),
        ("(1d4+1, 19-20)", ("1d4+1", 19, 2)),
        ("(1d8/19-20×2)", ("1d8", 19, 2)),
        ("(1d8/19–20/3)", ("1d8", 19, 3)),
        ("(1d8/19-20/*3)", ("1d8", 19, 3)),
        ("(1D8+3 X4)", ("1d8+3", 20, 4)),
        ("(1d8, crit 17-20)", ("1d8", 17, 2)),
        ("(1d4/19-20plus poison)", ("1d4", 19, 2)),
        ("(1d8/19-20, 3 bleed)", ("1d8", 19, 2)),
        ("((two handed) 2d6+7/19-20)", ("2d6+7", 19, 2)),
        ("(1d8 cold+4)", ("1d8+4", 20, 2)),
        ("(1d10 negative energy - 1/x3)", ("1d10-1", 20, 3)),
        ("(1d8, x3 on a crit)", ("1d8", 20, 3)),
        ("(1d8, crits on 19)", ("1d8", 19, 2)),
        ("(1d8), threatens on 18-20", ("1d8", 18, 2)),
        ("(1d8) (19-20/x3)", ("1d8", 19, 3)),
        ("(1d8+3 Str/x3)", ("1d8+3", 20, 3)),
        ("(15 ft. reach) (1d3+1)", ("1d3+1", 20, 2)),
        ("1d8+5/19-20", ("1d8+5", 19, 2)),
        ("(19-20/x3)", ("None", 19, 3)),
        ("(--/20/x2)", ("None", 20, 2)),
    ],
)
def test_damage_and_critical(text, expected):
    assert figures(parse_attack(f"blade +5 {text}")) == expected


@pytest.mark.parametrize(
    ("text", "extras", "riders"),
    [
        ("(1d8+4 plus 2d6 sneak attack)", [extra("2d6", "sneak attack")], []),
        ("(1d8+4+1d6 fire)", [extra("1d6", "fire")], []),
        ("(1d8+4+1 cold)", [extra("1", "cold")], []),
        ("(1d8+4 plus 2d6)", [extra("2d6")], []),
        ("(1d8+4) plus 1d4+1 acid", [extra("1d4+1", "acid")], []),
        ("(1d8+4 plus 1d6 acid, grab, and rot)", [extra("1d6", "acid")], ["grab", "rot"]),
        ("(1d8+4 plus 2d6 vs. undead)", [], ["2d6 vs. undead"]),
        ("(1d8+4 plus 1d6 fire, if lit)", [], ["1d6 fire, if lit"]),
        ("(1d8+4 plus 1d6 bleed on a critical hit)", [], ["1d6 bleed on a critical hit"]),
        ("(1d8+4) +1d6 Fire +2 cold", [extra("1d6", "Fire"), extra("2", "cold")], []),
        ("(1d8+4), +1d6 fire", [extra("1d6", "fire")], []),
        ("(1d8+4) (+1d6 fire)", [extra("1d6", "fire")], []),
        ("(1d8+4 [+1d6 fire])", [extra("1d6", "fire")], []),
        ("(1d8+4 plus 8d6 spellstrike)", [extra("8d6", "spellstrike")], []),
        ("(1d8+4) (1d10+6)", [], ["or 1d10+6"]),
        ("(1d8+4 when raging)", [], ["when raging"]),
        ("(1d8+4 plus 1d4 Con drain and 1d6 bleed)", [], ["1d4 Con drain", "1d6 bleed"]),
        ("(1d8+4 plus 1 negative level)", [], ["1 negative level"]),
        ("(1d8+4 plus poison [DC 15, 1d2 Str])", [], ["poison [DC 15, 1d2 Str]"]),
        ("(1d8+4 [1d8+6 vs. giants])", [], ["[1d8+6 vs. giants]"]),
        ("(1d8+4 or 1d8+6 two-handed)", [], ["or 1d8+6 two-handed"]),
        ("(1d8+4) vs. humans", [], ["vs. humans"]),
    ],
)
def test_only_plain_damage_is_added_and_the_rest_is_shown(text, extras, riders):
    attack = parse_attack(f"blade +5 {text}")
    assert (str(attack.damage), list(attack.extra), list(attack.riders)) == (
        "1d8+4",
        extras,
        riders,
    )


@pytest.mark.parametrize("label", ["nonlethal", "acid", "negative energy"])
def test_the_words_after_the_dice_label_them(label):
    assert parse_attack(f"+3 (1d6 {label} plus trip)").damage_label == label


@pytest.mark.parametrize(
    "effect",
    ["1d4 Str", "1d4+1 Str", "1d6 Wisdom drain", "1 negative level", "entangle", "stun 1d4 rounds"],
)
def test_an_attack_may_deal_no_hit_point_damage(effect):
    assert parse_attack(f"lash +6 ({effect})") == Attack("lash", (6,), riders=(effect,))


@pytest.mark.parametrize(
    ("text", "kind", "touch"),
    [
        ("web +5 touch", "melee", True),
        ("web +4 ranged touch (entangle)", "ranged", True),
        ("incorporeal touch +4 (1d6)", "melee", True),
        ("RANGED: sling +4 (1d4)", "ranged", False),
    ],
)
def test_kind_and_touch(text, kind, touch):
    attack = parse_attack(text)
    assert (attack.kind, attack.touch) == (kind, touch)


@pytest.mark.parametrize("joint", [", ", ",", " or ", " or", " and ", ", or ", "; ", " ", " plus "])
def test_a_line_is_cut_into_attacks(joint):
    line = f"bite +5 (1d6 plus grab and trip){joint}2 claws +5 (1d4)"
    assert names(line) == ["bite", "2 claws"]


def test_headings_set_the_kind_of_what_follows():
    line = "Melee axe +9 (1d8)Ranged dart +8 (1d4), rock +3 (1d6)Special Attacks rage"
    *attacks, rest = parse_attacks(line, "ranged")
    assert [attack.kind for attack in attacks] == ["melee", "ranged", "ranged"]
    assert rest.text == "Special Attacks rage"


def test_an_attack_with_no_name_is_the_last_weapon_again():
    assert names("2 kukris +7 (1d4+2) and +7 (1d4+1)") == ["2 kukris", "2 kukris"]


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        ("1d8+7/1d6+7/×3", [("1d8+7", 20, 3), ("1d6+7", 20, 3)]),
        ("1d8/x3/1d6/x4", [("1d8", 20, 3), ("1d6", 20, 4)]),
    ],
)
def test_a_double_weapon_is_two_attacks(damage, expected):
    text = f"+1/+1 urgrosh +18/+13 ({damage})"
    ends = parse_attacks(text)
    assert list(map(figures, ends)) == expected
    assert [end.name for end in ends] == ["+1/+1 urgrosh", "+1/+1 urgrosh (other end)"]
    assert parse_attack(text) == ends[0]


def test_a_shot_within_30_feet_is_the_last_weapon_again():
    _, near = parse_attacks("bow +7 (1d8/19-20/x3), within 30 ft. +8 (1d8+1)")
    assert (near.name, figures(near)) == ("bow (within 30 ft.)", ("1d8+1", 19, 3))


@pytest.mark.parametrize("text", ["plus 2d10 fire on a critical hit", "[+2d10 fire on crit]"])
def test_dice_for_a_critical_only(text):
    attack = parse_attack(f"axe +5 (1d8 plus 1d6 fire {text})")
    assert (attack.extra, attack.riders) == ((extra("1d6", "fire"),), ())
    assert attack.on_critical == (extra("2d10", "fire"),)


@pytest.mark.parametrize("text", [", misfire 1–2)", ") (misfire 2)", "), misfire 1-2"])
def test_a_misfire(text):
    attack = parse_attack(f"musket +5 (1d12/x4{text}")
    assert (attack.multiplier, attack.misfire, attack.riders) == (4, 2, ())


def test_a_firearm_that_is_given_again_without_its_name_still_misfires():
    line = "musket +7 (1d12/x4, misfire 1-2), within 30 ft. +8 (1d12+1) or bow +7 (1d8)"
    assert [attack.misfire for attack in parse_attacks(line)] == [2, 2, 0]


def test_a_swarm_is_skipped_and_the_rest_is_read():
    swarm, bite = parse_attacks("swarm (3d6), bite +2 (1d4)")
    assert swarm == Skipped("swarm (3d6)", "it has no attack roll")
    assert bite.name == "bite"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("+1 axe (1d8+1)", "no attack bonus"),
        ("axe 5 (1d8)", "no attack bonus"),
        ("axe +9 +4 (1d8)", "whether '+9' is an attack bonus"),
        ("axe +9, +4 (1d8)", "whether '+9' is an attack bonus"),
        ("axe 1d8 +5", "dice before its attack bonus"),
        ("axe +5 (1d8", "brackets"),
        ("axe +5 (1d)", "not dice"),
        ("axe +5 (ld8+2)", "not dice"),
        ("axe +5 (1d1O)", "not damage"),
        ("axe +5 (1d8+419-20)", "not damage"),
        ("axe +5 (1d6/level)", "not damage"),
        ("axe +5 (1d8+Str)", "not clear"),
        ("axe +5 (1d8/19?20)", "not clear"),
        ("axe +5 (1d8/18-19)", "not clear"),
        ("axe +5 (1d8, 19)", "not clear"),
        ("axe +5 (1d8+2+1d6+4)", "not clear"),
        ("axe +5 (1d8+3, 1d6+1)", "not clear"),
        ("axe +5 (1d8/x4), 19-20/x3", "not clear"),
        ("axe +5 (1d8/1d6 plus 1d6 fire)", "which end"),
        ("axe +5 (1d8/1d6/1d4)", "more than two"),
        ("axe +5 (1d8/1d6/x3/x4)", "more than one"),
        ("axe +5 (1d8 3x)", "not clear"),
        ("axe +5 (1d8, triple on a crit)", "not clear"),
        ("axe +5 (1d8) (+7)", "not clear"),
        ("axe +9~+4 (1d8)", "is an attack bonus"),
        ("axe +9 then bite +4 (1d8)", "is an attack bonus"),
        ("axe x3 +5 (1d8)", "is a multiplier"),
        ("axe (19-20) +5 (1d8)", "before its attack bonus"),
        ("axe +1000 (1d8)", "limit of 999"),
        ("axe +5 (101d8)", "limit of 100 dice"),
        ("axe +5 (1d8/x11)", "x2 to x10"),
        ("axe +5 (1d8/1-20)", "between 2 and 20"),
    ],
)
def test_what_is_doubtful_is_skipped_whole(text, why):
    [skipped] = parse_attacks(text)
    assert skipped.text == text
    assert why in skipped.why


def test_an_endless_attack_is_refused():
    [skipped] = parse_attacks("axe " + "+1/" * 5000 + "+1 (1d8)")
    assert "10,000 characters" in skipped.why


@pytest.mark.parametrize(
    ("text", "why"),
    [("", "no attack roll"), ("axe", "no attack roll"), ("axe +1 (1d8), bite +1", "2 attacks")],
)
def test_the_command_line_takes_exactly_one_attack(text, why):
    with pytest.raises(ValueError, match=why):
        parse_attack(text)


@pytest.mark.parametrize(
    ("text", "bonuses"), [("+9/+4", (9, 4)), ("10", (10,)), ("–1", (-1,)), (" 6 / 1 ", (6, 1))]
)
def test_a_bonus_cell(text, bonuses):
    assert parse_bonuses(text) == bonuses


@pytest.mark.parametrize("text", ["", "high", "+9/", "+9 +4", "1.5", "1000", "9" * 5000])
def test_a_bad_bonus_cell(text):
    with pytest.raises(ValueError, match="bonus"):
        parse_bonuses(text)


@pytest.mark.parametrize(
    ("text", "crit"),
    [
        ("", (20, 2)),
        ("20", (20, 2)),
        ("19", (19, 2)),
        ("3", (20, 3)),
        ("×4", (20, 4)),
        ("3x", (20, 3)),
        ("19–20", (19, 2)),
        ("19-20/x2", (19, 2)),
        ("15-20/2", (15, 2)),
        ("20/x3", (20, 3)),
        ("20x3", (20, 3)),
        ("X3, 18-20", (18, 3)),
    ],
)
def test_a_crit_cell(text, crit):
    assert parse_crit(text) == crit


@pytest.mark.parametrize("text", ["20-Dec", "18-19", "10", "1920", "x1", "x3/x4", "21-20", "-1"])
def test_a_bad_crit_cell(text):
    with pytest.raises(ValueError, match=text):
        parse_crit(text)


def test_a_damage_cell_keeps_the_crit_unless_it_has_its_own():
    scythe = Attack("scythe", (11,), multiplier=4)
    cold = parse_damage("2d4+7 plus 1d6 cold", scythe)
    assert (figures(cold), cold.extra) == (("2d4+7", 20, 4), (extra("1d6", "cold"),))
    assert figures(parse_damage("2d4/19-20/x3", scythe)) == ("2d4", 19, 3)


def test_a_damage_cell_shows_the_other_end_of_a_double_weapon():
    staff = parse_damage("1d6+3/1d6+1", Attack("staff", (2,)))
    assert (str(staff.damage), staff.riders) == ("1d6+3", ("other end 1d6+1",))


def test_a_dash_in_a_damage_cell_is_no_damage():
    assert parse_damage("—", Attack("net", (2,))) == Attack("net", (2,))


@pytest.mark.parametrize("text", ["", "1d", "lots", "19-20", "20-Dec", "2.5", "1d6+", "1d0"])
def test_a_bad_damage_cell(text):
    with pytest.raises(ValueError, match="is not"):
        parse_damage(text, Attack("axe", (1,)))


def dice(modifiers):
    group = st.tuples(st.integers(1, 20), st.sampled_from([2, 3, 4, 6, 8, 10, 12, 20]))
    return st.builds(Dice, st.tuples(group), modifiers)


def few(items, least=0):
    return st.lists(items, min_size=least, max_size=3).map(tuple)


attacks = st.builds(
    Attack,
    name=st.sampled_from(["bite", "2 claws", "+1 orc-bane axe", "bow (+2 Str)", "Sword, short"]),
    bonuses=few(st.integers(-20, 60), least=1),
    damage=dice(st.integers(-9, 40)),
    threat=st.integers(2, 20),
    multiplier=st.integers(2, 10),
    extra=few(st.builds(Extra, dice(st.integers(0, 3)), st.sampled_from(["fire", "precision"]))),
    riders=few(st.sampled_from(["grab", "2d6 vs. undead", "1d4 Str", "push [10 ft.]"])),
    damage_label=st.sampled_from(["", "acid", "nonlethal"]),
    touch=st.booleans(),
)


def written(attack, crit_last):
    crit = f"/{attack.threat}-20" if attack.threat < 20 else ""
    crit += f"/x{attack.multiplier}" if attack.multiplier > 2 else ""
    effects = [f"{extra.dice} {extra.label}" for extra in attack.extra] + list(attack.riders)
    words = f" {attack.damage_label}".rstrip() + "".join(f" plus {effect}" for effect in effects)
    bonuses = "/".join(f"{bonus:+}" for bonus in attack.bonuses) + " touch" * attack.touch
    return f"{attack.name} {bonuses} ({attack.damage}{words + crit if crit_last else crit + words})"


@given(
    few(attacks, least=1), st.sampled_from([", ", " or ", " and "]), st.booleans(), st.booleans()
)
def test_written_attacks_read_back_the_same(line, joint, crit_last, typeset):
    text = joint.join(written(attack, crit_last) for attack in line)
    if typeset:
        text = text.replace("-2", "–2").replace("/x", "/×")
    assert tuple(replace(attack, link="") for attack in parse_attacks(text)) == line


PIECES = [*"+-/()[], x×*19", "20", "1d6", "d", " plus ", " or ", "axe", " +5 (", "Ranged", " touch"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_or_skipped_and_never_lost(text):
    results = parse_attacks(f"zzz {text}")
    first = results[0]
    assert (first.name if isinstance(first, Attack) else first.text).startswith("zzz")
    for attack in results:
        if isinstance(attack, Attack):
            assert 2 <= attack.threat <= 20
            assert 2 <= attack.multiplier <= 10


@pytest.mark.parametrize(
    ("rest", "name"),
    [
        (" with Power Attack +7 (1d8+9)", "sword (with power attack)"),
        ("/sword +7 (1d8+9/19-20)", "sword"),
        (", sword +7 (13 (1d8+9)/19-20/19-20)", "sword"),
    ],
)
def test_a_weapon_given_a_second_time(rest, name):
    _, again = parse_attacks(f"sword +9 (1d8+3/19-20){rest}")
    assert (again.name, *figures(again)) == (name, "1d8+9", 19, 2)
