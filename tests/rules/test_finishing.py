"""Finishing blows, and the other phrases that change what `roll` says of a hit."""

from fractions import Fraction

import icepool
import pytest

import critprint

BLOW = "Slain if left with hit points up to three times your level."
CRITICAL_CHANCE = Fraction(1, 20) * Fraction(15, 20)  # a 20, confirmed at +9 against AC 15
CREATURES = """name,size,ac,hp,attack,level,dr
Ada,Medium,15,60,club +9 (1d1+4),5,
Bea,Medium,15,60,scythe +9 (2d4+4/x3),5,
Wolf,Medium,15,13,bite +9 (1d1+4),2,
Goblin,Small,15,6,club +2 (1d4),1,
Guard,Medium,15,25,club +2 (1d4),1,
Captain,Medium,15,26,club +2 (1d4),1,
Ogre,Large,15,33,club +7 (2d8),3,
Dragon,Huge,15,200,bite +20 (2d8),14,10/magic
Stranger,Medium,15,,club +2 (1d4),1,
"""


@pytest.fixture
def given(write):
    """The options for an attack on a target, with a deck of ×2 cards that have these texts."""

    def options(target, *texts):
        rows = [f'{number},T{number},"{text}",2' for number, text in enumerate(texts, start=1)]
        deck = write("own.csv", "\n".join(["card,title,text,multiplier", *rows]))
        return {"party": write("all.csv", CREATURES), "target": target, "deck": deck}

    return options


def critical(attacker, options, **more):
    return critprint.roll("critgen", attacker, d20=[20, 20], **options, **more)


@pytest.mark.parametrize(
    ("target", "note"),
    [
        ("Guard", "from 25 hit points to 15, so it is slain."),
        ("Captain", "to 16, which is too many. It is slain if it had 25 hit points or fewer"),
        ("Dragon", "25 hit points or fewer before this hit. That is before its DR."),
        ("Stranger", ": It is slain if it had 25 hit points or fewer before this hit."),
    ],
)
def test_roll_says_whether_the_hit_is_enough(given, target, note):
    rolled = critical("Ada", given(target, BLOW))
    [threshold] = rolled.effects[0].rolled
    assert (rolled.damage, threshold.total, threshold.meaning) == (10, 15, "hit points or fewer")
    assert note in rolled.notes[0]


def test_a_save_comes_before_the_verdict(given):
    options = given("Guard", f"{BLOW} Will negates.")
    assert "slain unless it saves" in critical("Ada", options).notes[0]
    saved = critprint.roll("critgen", "Ada", d20=[20, 20, 20], save_bonus=0, **options)
    assert saved.notes == ()


@pytest.mark.parametrize(("target", "hit_points"), [("Goblin", 6), ("Ogre", 33), ("Dragon", 200)])
def test_the_odds_of_a_finishing_blow_match_icepool(given, target, hit_points):
    """A scythe of +9 draws both cards and keeps the one that is sure to land, if there is one."""

    def slain(confirmation, save, damage):
        confirmed = confirmation + 9 >= 15
        saved = save == 20 or (save > 1 and save + 6 >= confirmation + 9)
        return confirmed and not saved and hit_points - damage <= 15

    rolls = icepool.map(slain, icepool.d20, icepool.d20, 2 @ (2 @ icepool.d4 + 4))
    expected = Fraction(rolls.probability(True)) / 20
    assert (expected > 0) == (target != "Dragon")

    def odds(*texts):
        options = given(target, *texts)
        return critprint.odds("critgen", "Bea", save_bonus=6, **options).results[0]

    alone = odds(f"{BLOW} Will negates.")
    assert (alone.finishing_blow, alone.effect_on_target) == (expected, expected)
    with_more = odds(f"{BLOW} Shaken for 1 round. Will negates.")
    assert with_more.finishing_blow == expected
    assert with_more.effect_on_target == odds("Shaken for 1 round. Will negates.").effect_on_target
    with_a_sure_card = odds(f"{BLOW} Will negates.", "Shaken for 1 round.")
    assert with_a_sure_card.effect_on_target == CRITICAL_CHANCE


def test_the_odds_tell_a_finishing_blow_from_a_card_with_the_same_save(given):
    options = given("Goblin", "Shaken for 1 round. Will negates.", f"{BLOW} Will negates.")
    [odds] = critprint.odds("critgen", "Ada", **options).results
    assert odds.finishing_blow == odds.effect_on_target / 2 == CRITICAL_CHANCE / 2


def test_your_normal_damage_is_rolled_once(given):
    rolled = critical("Ada", given("Ogre", "A foe adjacent to it takes your normal damage."))
    assert [(dice.total, dice.meaning) for dice in rolled.effects[0].rolled] == [(5, "damage")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("This hit ignores DR.", "DR 10/magic, which this hit ignores."),
        ("This hit ignores DR. Will negates.", "which this hit ignores if the save fails."),
        ("This hit ignores resistances.", "DR 10/magic, which has not been subtracted."),
    ],
)
def test_the_dr_note_follows_the_card(given, text, said):
    assert said in str(critical("Ada", given("Dragon", text)))


@pytest.mark.parametrize(
    ("text", "target", "is_ignored"),
    [
        ("Hurled 10 feet in any direction you choose.", "Ogre", False),
        ("Hurled 10 feet in any direction you choose.", "Dragon", True),
        ("Each foe adjacent to it falls prone.", "Dragon", False),
        ("You fall prone.", "Dragon", False),
        ("You drop your weapon.", "Wolf", False),
        ("Its weapon flies 10 feet.", "Wolf", True),
        ("Its shield or armor is broken.", "Wolf", True),
    ],
)
def test_a_need_holds_on_the_creature_that_the_clause_names(given, text, target, is_ignored):
    assert bool(critical("Ada", given(target, text)).effects[0].ignored) == is_ignored


def test_a_bite_does_not_fly(given):
    rolled = critical("Wolf", given("Ogre", "Your weapon flies 1d20 feet."))
    assert rolled.effects[0].rolled == ()
    assert "cannot attack with it until your next turn ends" in rolled.notes[0]
