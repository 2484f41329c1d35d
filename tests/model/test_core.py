import pytest
from parties import TABLES, read_party_text

from critprint.model.attack import Attack, Extra
from critprint.model.creature import Creature
from critprint.model.dice import Dice
from critprint.model.words import attack_text, critical_effect_text, labelled
from critprint.readers.creatures.arming import typed_attack

CORE = TABLES.core


@pytest.mark.parametrize(
    ("name", "multiplier", "dice"),
    [
        ("+1 flaming burst greataxe", 3, ["2d10 fire"]),
        ("Icy-Burst sword", 2, ["1d10 cold"]),
        ("thundering shocking burst scythe", 4, ["3d10 electricity", "3d8 sonic"]),
        ("flaming greataxe", 3, []),
    ],
)
def test_a_burst_weapon_adds_dice_to_a_critical(name, multiplier, dice):
    attack = CORE.with_critical_dice(Attack(name, (5,), multiplier=multiplier))
    assert [labelled(burst.dice, burst.label) for burst in attack.on_critical] == dice


def test_an_attack_s_own_critical_dice_replace_the_burst():
    attack = Attack("flaming burst axe", (5,), on_critical=(Extra(Dice.parse("1d4")),))
    assert CORE.with_critical_dice(attack) == attack


@pytest.mark.parametrize(
    ("label", "precision", "spellstrike"),
    [("Sneak Attack", True, False), ("cold spellstrike", False, True), ("fire", False, False)],
)
def test_an_extra_s_label_tells_its_kind(label, precision, spellstrike):
    extra = Extra(Dice.parse("1d6"), label)
    assert (extra.precision, extra.spellstrike) == (precision, spellstrike)


def attacks_of(lines):
    [creature] = read_party_text(f"Test Foe CR 9\n{lines}")
    return creature.attacks


def test_a_typed_attack_is_completed_as_a_party_s_is():
    text = "keen thundering greataxe +9 (1d12+4)"
    [al] = read_party_text(f"name,attack\nAl,{text}", "party.csv")
    attack = typed_attack(text, TABLES.weapons, CORE)
    assert (attack.threat, attack.multiplier, attack.hands) == (19, 3, "two")
    assert [*map(critical_effect_text, attack.critical_effects)] == [
        "Deafened permanently (Fortitude DC 14 negates)"
    ]
    assert al.attacks == (attack,)


def test_critical_feats_have_their_dc_and_need_the_right_edge():
    feats = "Bleeding Critical, Critical Mastery, Stunning CriticalB"
    lines = f"Melee falchion +20 (2d4+9), sap +20 (1d6+6)\nBase Atk +17\nFeats {feats}"
    blade, sap = attacks_of(lines)
    stun = "Stunned for 1d4 rounds (Fortitude DC 27: staggered for 1d4 rounds)"
    assert [*map(critical_effect_text, blade.critical_effects)] == ["2d6 bleed, which stacks", stun]
    assert [*map(critical_effect_text, sap.critical_effects)] == [stun]
    assert blade.feats_at_once == 2


@pytest.mark.parametrize(
    ("line", "drained"),
    [
        ("enervation +7 (1d4 negative levels)", ["1d4 negative levels"]),
        ("withering touch +7 (1d4 Dex)", ["1d4 Dex damage"]),
        ("wither +7 touch (1d6 cold plus 1d3 Constitution drain)", ["1d3 Con drain"]),
        ("claw +7 (1d6 plus energy drain and grab)", ["1 negative levels"]),
        (
            "claw +7 (1d6 plus energy drain)\nSpecial Attacks energy drain (2 levels, DC 15)",
            ["2 negative levels"],
        ),
        ("sting +7 (1d6 plus 1d3 Str)", []),
        ("ray +7 (1d6 plus poison [1d3 Str])", []),
        ("ray +7 (1d6 plus 1d3 Con bleed)", []),
    ],
)
def test_only_a_spell_s_ability_damage_and_negative_levels_are_doubled(line, drained):
    [attack] = attacks_of(f"Melee {line}")
    assert [labelled(drain.dice, drain.label) for drain in attack.drains] == drained
    assert all(drain.multiplier == 2 for drain in attack.drains)
    assert len(attack.unmultiplied_riders) == len(attack.riders) - len(drained)


def test_a_stat_block_s_sneak_attack_is_added_only_when_it_applies():
    lines = "Melee kukri +6 (1d4+1)\nRanged bomb +6 (2d6 fire)\nSpecial Attacks sneak attack +3d6"
    kukri, bomb = attacks_of(lines)
    sneak = Extra(Dice.parse("3d6"), "sneak attack")
    assert [extra.conditional for extra in kukri.extra] == [True]
    assert kukri.one_attack().extra == ()
    assert not bomb.has_precision
    assert kukri.one_attack(precision=True).extra == (sneak,)
    [flanking] = CORE.stances.changed(Creature("", attacks=(kukri,)), ["flank"]).attacks
    assert flanking.one_attack().extra == (sneak,)


def test_dice_that_cannot_be_rolled_cost_only_their_attack():
    [foe] = read_party_text("Test Foe CR 9\nMelee touch +6 (0d4 Dex), bite +6 (1d4)")
    assert [attack.name for attack in foe.attacks] == ["bite"]
    assert "not dice that can be rolled" in foe.skipped[0].why


def test_other_damage_is_an_alternative_and_a_number_of_attacks_may_be_rolled():
    [rays] = attacks_of("Ranged 1d4 frost rays +5 (3d4 cold or 3d4 sonic)")
    assert attack_text(rays) == "1d4 frost rays +5 touch (3d4 cold or 3d4 sonic)"
    assert (rays.other_damage, rays.unmultiplied_riders) == (("or 3d4 sonic",), ())


def test_an_inevitable_is_constructed_but_bleeds():
    [judge] = read_party_text("Judge CR 9\nLN Large outsider (inevitable, lawful)\nAC 20")
    assert {"stunned", "energy drain", "fortitude"} <= set(judge.defenses.immunities)
    assert "bleed" not in judge.defenses.immunities


def test_an_immunity_is_known_by_its_stem():
    found = CORE.immunities_in("paralyze, mindaffecting, sicken")
    assert found == {"paralyzed", "mind-affecting", "sickened"}
