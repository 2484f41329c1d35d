"""Immunity, fortification and the dice that depend on a critical, in every system."""

from fractions import Fraction

import icepool
import pytest

import critprint
from critprint.model.attack import Attack
from critprint.model.creature import Creature, Defenses
from critprint.model.table import Entry
from critprint.rules.defenses import is_void
from critprint.rules.situation import Defender, Situation

# One-sided dice make every total exact; only the burst's d10s are left to chance.
BLADE = "scimitar +10 (1d1+4/19-20/x3 plus 1d1 fire plus 20d1 sneak attack)"
SPELLSTRIKE = "scimitar +10 (1d1+4/x4 plus 100d1 spellstrike)"
FOES = """name,ac,touch,size,type,fort,ref,will,defensive abilities,attack,stances
Hero,15,11,Medium,humanoid,2,3,4,,axe +10/+5 (1d1+4/x3),Rage +2/+3; Power Attack -3/+9
Blob,12,8,Huge,ooze,9,-2,-2,,slam +8 (1d1),
Bones,17,12,Medium,undead,1,3,3,,ray +5 touch (1d1 cold),
Knight,24,11,Large,humanoid,10,4,5,light fortification,lance +16 (1d1),
Wisp,18,18,Medium,undead,6,4,6,incorporeal,touch +6 (1d1),
"""
SYSTEMS = ["horowitz", "severity", "critgen"]


@pytest.fixture
def fight(write):
    party = write("fight.csv", FOES)
    return lambda system, attack, **given: critprint.roll(system, attack, party=party, **given)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("given", "negated", "damage"),
    [
        ({"target": "blob"}, "immune", 6),
        ({"ac": 15, "immune": True}, "immune", 26),
        ({"ac": 15, "immune": True, "no_precision": True}, "immune", 6),
        ({"target": "knight", "d100": 25}, "fortification", 6),
        ({"ac": 15, "fortification": "75%", "d100": 75}, "fortification", 6),
    ],
)
def test_a_negated_critical_is_a_plain_hit(fight, system, given, negated, damage):
    rolled = fight(system, BLADE, d20=[20, 19], **given)
    assert (rolled.category, rolled.negated, rolled.damage) == ("hit", negated, damage)
    assert rolled.effects == ()


@pytest.mark.parametrize("system", SYSTEMS)
def test_fortification_that_fails_changes_nothing(fight, system):
    rolled = fight(system, BLADE, d20=[20, 19], target="knight", d100=26)
    assert (rolled.negated, rolled.d100) == (None, 26) and rolled.category != "hit"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("d100", "damage"), [(25, 6), (26, 26)])
def test_an_ordinary_sneak_attack_meets_fortification(fight, system, d100, damage):
    assert fight(system, BLADE, d20=[15], target="knight", d100=d100).damage == damage


def test_maximum_damage_is_cancelled_too_and_ghost_touch_gets_through(fight):
    assert fight("horowitz", "club +0 (1d8)", d20=[20, 2], target="wisp").negated == "immune"
    rolled = fight("horowitz", "ghost touch club +0 (1d8)", d20=[20, 2], target="wisp")
    assert (rolled.category, rolled.damage) == ("critical_hit", 8)


@pytest.mark.parametrize(
    ("system", "given", "bursts"),
    [
        ("horowitz", {"d20": [20, 19]}, True),
        ("horowitz", {"d20": [20, 2]}, False),
        ("horowitz", {"d20": [20, 19], "immune": True}, True),
        ("horowitz", {"d20": [20, 2], "immune": True}, False),
        ("severity", {"d20": [20, 1]}, True),
        ("severity", {"d20": [20], "immune": True}, True),
        ("critgen", {"d20": [20, 19], "immune": True}, True),
        ("critgen", {"d20": [20, 19], "bank": True}, False),
        ("critgen", {"d20": [20, 2]}, False),
    ],
)
def test_what_counts_as_a_critical_for_a_burst(system, given, bursts):
    rolled = critprint.roll(system, "icy burst axe +5 (1d1/x3)", ac=24, **given)
    assert ("(2d10 cold)" in str(rolled)) == bursts


def test_a_spellstrike_is_doubled_whatever_the_weapon(card_with):
    def spells(system, **given):
        rolled = critprint.roll(system, SPELLSTRIKE, ac=20, **given)
        return (rolled.damage or rolled.effects[0].damage) // 100  # the spell deals 100 each time

    assert [spells("horowitz", d20=[20, second]) for second in (20, 15, 2)] == [2, 2, 1]
    assert spells("horowitz", d20=[20, 15], immune=True) == spells("severity", d20=[20, 1]) == 1

    def card_of(multiplier):
        return card_with("crit", "slashing", lambda panel: panel.multiplier == multiplier)

    cards = [card_of(1), card_of(2), card_of(3)]
    assert [spells("critgen", d20=[20, 15], card=ref) for ref in cards] == [1, 2, 2]


def test_the_target_gives_its_ac_size_and_save_but_typed_options_win(fight):
    assert "against AC 24" in str(fight("horowitz", "hero", target="knight"))
    assert "against AC 11" in str(fight("horowitz", "bones", target="knight"))
    assert "against AC 9" in str(fight("horowitz", "hero", target="knight", ac=9))
    rolled = fight("severity", "hero", target="knight", d20=[20, 20, 7], d100=99)
    check, margin, for_x3_weapon, for_larger_target = 20, 20 + 10 - 24, 4, -2
    assert rolled.severity == check + margin + for_x3_weapon + for_larger_target
    save = rolled.effects[0].save
    assert save.total == 7 + {"Fortitude": 10, "Reflex": 4, "Will": 5}[save.name]
    typed = fight("severity", "hero", target="knight", d20=[20, 20, 7], d100=99, save_bonus=0)
    assert typed.effects[0].save.total == 7


def test_a_fumble_uses_the_attackers_own_save_and_ac(fight):
    save = fight("severity", "hero", target="knight", d20=[1, 10]).effects[0].save
    assert save.total == 10 + {"Fortitude": 2, "Reflex": 3, "Will": 4}[save.name]
    self_hit, effect = fight("horowitz", "hero", target="blob", d20=[1, 2, 10, 9], plus=-18).effects
    assert (self_hit.total, self_hit.self_damage, effect.total) == (10, 15, 9 - 8 - 15 + 5)


def test_stances_and_buffs_add_up(fight):
    buffs = {"stance": ["rage", "power"], "plus": ["1/1", "-2"]}
    rolled = fight("horowitz", "hero", ac=10, iterative=2, d20=[20, 15, 10], **buffs)
    assert (rolled.damage, rolled.effects[0].total) == (3 * (5 + 13), 10 + 3 - 10 + 5)
    with pytest.raises(critprint.CritprintError, match="Rage, Power Attack"):
        fight("horowitz", "hero", ac=10, stance="flurry")


def test_roll_says_which_part_of_an_effect_to_ignore(fight):
    stunned = fight("horowitz", "+17", target="bones", d20=[20, 15, 20])
    assert stunned.notes == (
        "20: “Stunned for 1 round” cannot apply to this target, so ignore it.",
    )
    assert fight("horowitz", "+17", target="bones", d20=[20, 15, 6]).notes == ()


def test_immunity_to_fortitude_effects_is_a_made_save(fight, tables):
    chart = tables.ruleset("severity").rules.wounds.column("slashing")
    ref = next(wound.ref for wound in chart.entries if "(living only)" in wound.text)
    rolled = fight("severity", "axe +0 (1d1)", target="bones", d20=[20, 18], card=ref)
    assert (rolled.d20, rolled.effects[0].save.saved) == ((20, 18), True)
    assert "3d6 bonus" in str(rolled)


def test_undead_must_save_against_a_wound_that_breaks_objects(fight, tables):
    chart = tables.ruleset("severity").rules.wounds.column("bludgeoning")
    ref = next(wound.ref for wound in chart.entries if "(objects too)" in wound.text)
    rolled = fight(
        "severity", "mace +0 (1d1)", target="bones", d20=[20, 18, 1], card=ref, save_bonus=0
    )
    assert (rolled.d20, rolled.effects[0].save.saved, rolled.damage) == ((20, 18, 1), False, 1)


@pytest.mark.parametrize(
    ("text", "nothing_is_left"),
    [
        ("Bleed 1d4+1", True),
        ("It is stunned for 1 round. Will negates.", True),
        ("Double damage and the target is shaken.", True),
        ("Dazed for 1 round. Fortitude negates.", True),
        ("Dazed for 1 round. Fortitude save (objects too).", False),
        ("It must attack you (mind-affecting).", True),
        ("The target is stunned and catches fire.", False),
        ("Takes 2 extra damage rolls, nonlethal", True),
        ("Knocked prone, and stunned for 1 round", False),
        ("It takes 1d4 bleed and −2 AC.", False),
        ("It is shaken, and drops what it holds.", False),
        ("It takes 1d4 Intelligence damage.", False),
        ("It takes 3 bleed, or 3 damage if it cannot bleed.", False),
        ("Cowering for 1 round, it then fights defensively until healed.", False),
    ],
)
def test_an_effect_with_nothing_left(tables, text, nothing_is_left):
    undead = Defenses(immunities=tables.core.traits["undead"].immune)
    target = Defender.of(Creature("", defenses=undead), tables.core)
    situation = Situation(Attack("", (0,)), 10, target=target)
    assert is_void(Entry("1", text), "target", situation) == nothing_is_left


def test_the_odds_leave_out_rows_that_the_target_ignores(write):
    def on_target(**given):
        party = write("fight.csv", FOES)
        return critprint.odds("horowitz", "+7", party=party, **given).results[0].effect_on_target

    # A Smash reads rows up to 10, with one bleed; a Critical Smash 11 to 30, with seven of these.
    ignored = Fraction(10, 400) * Fraction(1, 20) + Fraction(1, 400) * Fraction(7, 20)
    assert on_target(ac=17) - on_target(target="bones") == ignored


@pytest.mark.parametrize(("save", "dc"), [("Will negates.", 24), ("DC 13 Will save.", 13)])
def test_a_save_in_a_house_ruled_row_is_rolled(house, save, dc):
    _, data = house(
        "horowitz.toml", 'roll = 6, text = "Dazed for 1 round', f'roll = 6, text = "Dazed. {save}'
    )
    given = {"ac": 18, "data": data, "save_bonus": 3}
    rolled = critprint.roll("horowitz", "+9", d20=[20, 15, 15, 10], **given)
    assert dict(rolled.effects[0].save) == {
        "name": "Will",
        "dc": dc,
        "total": 13,
        "saved": dc == 13,
    }
    saved = critprint.odds("horowitz", "+9", **given)
    failed = critprint.odds("horowitz", "+9", **given | {"save_bonus": None})
    assert saved.results[0].effect_on_target < failed.results[0].effect_on_target


@pytest.mark.parametrize(("immune", "percent"), [(False, 0), (True, 0), (False, 25), (True, 50)])
def test_mean_damage_agrees_with_icepool(immune, percent):
    bonus, ac = 9, 19
    weapon = icepool.d8 + 3
    maximum = 11
    sneak = 2 @ icepool.d6
    spell = 2 @ icepool.d4
    burst = 2 @ icepool.d10

    def hits(face):
        return face == 20 or (face > 1 and face + bonus >= ac)

    def mean(critical):
        """`critical` gives a threat's damage beside the precision dice, and whether it bursts."""

        def attack(first, second, holds):
            if not hits(first):
                return 0
            damage, bursts = critical(second) if first >= 19 else (None, False)
            dealt = weapon + spell if damage is None or immune or holds else damage
            return dealt + (burst if bursts else 0) + (0 if holds else sneak)

        return icepool.map(attack, icepool.d20, icepool.d20, icepool.d100 <= percent).mean()

    def core(second):
        return (3 @ weapon + 2 @ spell, True) if hits(second) else (None, False)

    def horowitz(second):
        if hits(second):
            smash = 3 * maximum if second == 20 else maximum + 2 @ weapon
            return smash + 2 @ spell, True
        return (None if second == 1 else maximum + spell), False

    attack = "shocking burst axe +9 (1d8+3/19-20/x3 plus 2d6 sneak attack plus 2d4 spellstrike)"
    results = critprint.odds("all", attack, ac=ac, immune=immune, fortification=percent).results
    assert [odds.mean_damage for odds in results[:2]] == [mean(core), mean(horowitz)]
    if immune:
        assert results[2].mean_damage == mean(lambda second: (None, True))
        assert results[3].mean_damage == mean(core)
    else:
        plain = critprint.odds("all", attack, ac=ac).results
        share = 1 - Fraction(percent, 100)
        assert [odds.effect_on_target for odds in results] == [
            odds.effect_on_target * share for odds in plain
        ]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("d20", "is_mentioned"), [([10], False), ([20, 19], True)])
def test_a_bursts_energy_is_mentioned_only_when_it_is_dealt(system, d20, is_mentioned):
    rolled = critprint.roll(system, "thundering pick +40 (1d6/x4)", target="shoggoth", d20=d20)
    assert ("immune to sonic" in str(rolled)) == is_mentioned
