"""The rulings that hold in every system."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest

import critprint
from critprint.model.table import Entry, Span, Table
from critprint.rules.odds import _best_cards

SYSTEMS = ["horowitz", "severity", "critgen"]
MUSKET = "musket +18 (1d12/x4, misfire 1-2)"
FOES = """name,size,type,ac,attack,level
Ada,Medium,,15,club +9 (1d1),7
Imp,Tiny,,15,club +9 (1d1),
Bones,Medium,undead,15,club +9 (1d1),
Wolf,Medium,,15,bite +9 (1d1),
"""


@pytest.fixture
def with_card(write):
    """Rolls a confirmed critical that draws a card with this text."""

    def roll(text, attacker="Ada", target="Ada", multiplier=1):
        deck = write("own.csv", f'card,title,text,multiplier\n1,T,"{text}",{multiplier}')
        given = {"party": write("foes.csv", FOES), "target": target, "deck": deck}
        return critprint.roll("critgen", attacker, d20=[20, 20], **given)

    return roll


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("face", [1, 2])
def test_a_misfire_misses_and_is_no_fumble(system, face):
    rolled = critprint.roll(system, MUSKET, ac=15, d20=face)
    assert (rolled.category, rolled.misfire, rolled.damage) == ("miss", True, 0)
    assert (rolled.d20, rolled.effects) == ((face,), ())


def test_the_odds_count_misfires():
    for odds in critprint.odds("all", MUSKET, ac=15).results:
        assert (odds.categories["miss"], odds.effect_on_attacker) == (Fraction(2, 20), 0)


def test_a_bite_is_not_flung():
    given = {"ac": 19, "d20": [1, 2, 11]}
    [axe] = critprint.roll("horowitz", "battleaxe +9 (1d8)", **given).effects
    bite = critprint.roll("horowitz", "bite +9 (1d8)", **given)
    assert (axe.ref, len(axe.rolled), bite.effects[0].rolled) == ("21", 3, ())
    assert "cannot attack with it until your next turn ends" in bite.notes[0]


def test_a_spell_has_no_weapon_to_lose():
    [row] = critprint.roll("horowitz", "ray +9 (4d6 fire)", ac=19, d20=[1, 2, 11]).effects
    assert row.ignored == (row.text,)


@pytest.mark.parametrize(
    ("text", "attacker", "target", "multiple"),
    [
        ("Stunned for 1 round.", "Ada", "Ada", 1),
        ("Stunned for 1 round.", "Ada", "Bones", 2),
        ("Prone.", "Ada", "Bones", 1),
        ("Prone.", "Imp", "Bones", 2),
        ("Drops its weapon.", "Ada", "Bones", 1),
        ("Drops its weapon.", "Ada", "Wolf", 2),
    ],
)
def test_a_single_damage_card_that_cannot_apply_doubles(
    with_card, text, attacker, target, multiple
):
    assert with_card(text, attacker, target).damage == multiple


def test_any_other_card_keeps_its_multiple(with_card):
    assert with_card("Stunned for 1 round.", target="Bones", multiplier=3).damage == 3


def test_an_amount_follows_the_attackers_level_where_that_is_known(with_card):
    text = "Bleed equal to twice your level."
    assert [rolled.total for rolled in with_card(text).effects[0].rolled] == [14]
    assert with_card(text, attacker="Imp").effects[0].rolled == ()


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_the_first_attack_may_fumble_if_the_house_says_so(house, system):
    _, data = house(f"{system}.toml", "first_attack_fumbles = false", "first_attack_fumbles = true")

    def fumbles(**given):
        return critprint.odds(system, "club +9/+4", ac=18, **given).results[0].effect_on_attacker

    assert fumbles(data=data) == fumbles() > 0
    assert fumbles(data=data, iterative=2) == 0 < fumbles(iterative=2)


def test_a_deck_with_ranges_has_one_set_of_odds(write):
    deck = write("own.csv", "card,title,text\n01-90,Often,Dazed.\n91-00,Seldom,Prone.")
    given = {"ac": 0, "d20": [20, 20], "deck": deck}
    drawn = [critprint.draw(deck, seed=seed).effects[0].title for seed in range(100)]
    rolled = [
        critprint.roll("critgen", "+0", seed=seed, **given).effects[0].title for seed in range(100)
    ]
    assert rolled == drawn
    assert 84 <= Counter(drawn)["Often"] <= 96


def test_the_odds_weigh_the_cards_of_a_hand():
    spans = {"a": Span(1, 6), "b": Span(7, 9), "c": Span(10, 10)}
    deck = Table("", tuple(Entry(ref, "", span=span) for ref, span in spans.items()))
    best = {
        card.ref: chance for card, chance in _best_cards(deck, 2, lambda card: (ord(card.ref),))
    }
    a_then_b = Fraction(6, 10) * Fraction(3, 4)
    b_then_a = Fraction(3, 10) * Fraction(6, 7)
    a_and_b = a_then_b + b_then_a
    assert best == {"b": a_and_b, "c": 1 - a_and_b}


FEATS = """name,bab,feats,weapon,bonus,damage,crit,stances,ac,fort,type,immune
Rook,11,"Critical Focus, Staggering Critical",club,+9,1d1,x2,,15,4,,
Ash,11,Bleeding Critical,longsword,+9,1d1,x2,,15,4,,
Bolt,6,,thundering club,+9,1d1,x2,,15,4,,
Yew,11,,longbow,+9/+4,1d8+2,x3,Manyshot; Vital Strike,15,4,,
Bones,,,claw,+1,1d1,,,15,4,undead,
Blob,,,slam,+1,1d1,,,15,4,,critical hits
"""


@pytest.fixture
def feats(write):
    """What comes on top of a Horowitz threat, whose effect roll is a 6."""

    def roll(attacker, target, *d20):
        given = {"party": write("feats.csv", FEATS), "target": target}
        found = critprint.roll("horowitz", attacker, d20=[20, *d20], **given).critical_effects
        return [(effect.text, effect.save.dc if effect.save else None) for effect in found or ()]

    return roll


def test_a_critical_feat_has_its_own_save(feats):
    assert feats("Rook", "Ash", 15, 6, 16) == [("Staggered for 1d4+1 rounds", 21)]
    assert feats("Rook", "Ash", 15, 6, 17) == [("Staggered for 1 round", 21)]


def test_a_critical_feat_needs_a_smash_that_can_hurt(feats):
    assert feats("Ash", "Rook", 15, 6) == [("2d6 bleed, which stacks", None)]
    assert feats("Ash", "Rook", 2) == feats("Ash", "Blob", 15) == []
    assert feats("Ash", "Bones", 15, 6) == [("", None)]


def test_thundering_works_on_a_foe_that_is_immune_to_criticals(feats):
    assert feats("Bolt", "Blob", 15, 9) == [("Deafened permanently", 14)]


@pytest.mark.parametrize(
    ("system", "second", "dice"),
    [("horowitz", 15, "2d4"), ("horowitz", 2, "1d4"), ("severity", 2, "1d4")],
)
def test_a_drain_follows_the_ruling_on_spellstrike(system, second, dice):
    rolled = critprint.roll(system, "enervation +8 (1d4 negative levels)", ac=15, d20=[20, second])
    assert [drain.dice for drain in rolled.drains] == [dice]


@pytest.mark.parametrize(
    ("attack", "options", "bonus", "added", "misfire"),
    [
        ("Yew", {"stance": "Manyshot"}, 9, icepool.d8 + 2, 0),
        ("Yew", {"stance": "Manyshot", "iterative": 2}, 4, 0, 0),
        ("Yew", {"stance": "Vital Strike"}, 9, icepool.d8, 0),
        ("musket +14 (1d8+2/x3, misfire 1-3)", {}, 14, 0, 3),
    ],
)
def test_added_dice_and_misfires_agree_with_icepool(write, attack, options, bonus, added, misfire):
    weapon, d20 = icepool.d8 + 2, icepool.d20

    def hits(face):
        return face == 20 or (face > 1 and face + bonus >= 15)

    def mean(threat):
        def dealt(first, second):
            if first <= misfire or not hits(first):
                return 0
            return (threat(second) if first == 20 else weapon) + added

        return icepool.map(dealt, d20, d20).mean()

    def horowitz(second):
        graded = 10 + 2 @ weapon if hits(second) else 10
        return {20: 30, 1: weapon}.get(second, graded)

    results = critprint.odds(
        "all", attack, ac=15, party=write("feats.csv", FEATS), **options
    ).results
    assert [odds.mean_damage for odds in results[:3]] == [
        mean(lambda second: 3 @ weapon if hits(second) else weapon),
        mean(horowitz),
        mean(lambda second: 10),
    ]


def test_dr_is_mentioned_only_for_physical_damage():
    def said(attack):
        return str(critprint.roll("critgen", attack, target="skeleton", d20=[15]))

    assert "DR 5/bludgeoning" in said("dagger +9 (1d4)")
    assert "DR" not in said("alchemist's fire +9 (1d6 fire)")


def test_a_feat_s_dc_follows_the_house_rule_where_the_base_attack_is_unknown(cli, house, write):
    party = write("party.csv", "name,feats,attack\nRook,Staggering Critical,club +9 (1d6)")
    data = house("core.toml", "critical_feat_dc = 10", "critical_feat_dc = 12")
    said = cli.ok("roll", "severity", "Rook", "--party", party, "--ac", 9, "--d20", 20, *data)
    assert "DC 12 + base attack bonus" in said


@pytest.mark.parametrize(
    ("attack", "target", "face", "reminders"),
    [
        ("mace +30 (1d8 plus 1d6 fire)", "mummy", 15, ["DR 5/—", "vulnerable to fire"]),
        ("mace +30 (1d8 plus 1d6 cold)", "imp", 15, ["DR 5/good", "resists cold 10"]),
        ("mace +30 (1d8 cold iron)", "imp", 15, ["DR 5/good"]),
        ("scorching ray +30 (4d6 fire)", "succubus", 15, ["SR 18", "immune to fire"]),
        ("scorching ray -9 (4d6 fire)", "succubus", 2, []),
    ],
)
def test_a_hit_names_the_defenses_that_bear_on_it(attack, target, face, reminders):
    said = str(critprint.roll("critgen", attack, target=target, d20=[face])).splitlines()
    lines = [line for line in said if line.startswith(("DR ", "SR ", "Energy "))]
    assert all(words in line for words, line in zip(reminders, lines, strict=True))


@pytest.mark.parametrize(
    ("attacker", "ac", "has_armor"), [("mummy", 20, 0), ("orc/falchion", 11, 1)]
)
def test_only_a_creature_with_a_weapon_has_armor_to_damage(attacker, ac, has_armor):
    [row] = critprint.roll("horowitz", attacker, ac=ac, d20=[1, 2, 17]).effects
    assert "your armor" in row.text
    assert (len(row.rolled), bool(row.ignored)) == (has_armor, not has_armor)


@pytest.mark.parametrize("other_clause", ["", "Dazed for 1d4 rounds.", "Bleed 2."])
def test_undead_ignore_damage_to_a_random_ability_if_it_is_physical(write, other_clause):
    text = f"1d4 ability damage to a random ability. {other_clause}"
    deck = write("own.csv", f"card,title,text\n1,T,{text}")
    ignored_by_ability = {}
    for seed in range(20):
        rolled = critprint.roll(
            "critgen", "club +9", target="skeleton", d20=[20, 20], deck=deck, seed=seed
        )
        [ability] = [dice.meaning for dice in rolled.effects[0].rolled if dice.meaning]
        ignored_by_ability[ability] = f"“{ability} damage” cannot apply" in str(rolled)
    physical = dict.fromkeys(["Str", "Dex", "Con"], True)
    mental = dict.fromkeys(["Int", "Wis", "Cha"], False)
    assert ignored_by_ability == physical | mental


@pytest.mark.parametrize(
    "text",
    [
        "You take 1d4 ability damage to a random ability.",
        "You take −2 AC for 1 round (mind-affecting).",
        "You hum a tune all day (mind-affecting).",
    ],
)
def test_a_clause_about_you_asks_the_attacker_s_immunities_and_not_the_target_s(write, text):
    deck = write("own.csv", f"card,title,text\n1,T,{text}")

    def rolls(attack, target):
        options = {"target": target, "d20": [20, 20], "deck": deck}
        return [str(critprint.roll("critgen", attack, seed=seed, **options)) for seed in range(8)]

    assert not any("cannot apply" in rolled for rolled in rolls("club +9", "skeleton"))
    assert any("cannot apply to this attacker" in rolled for rolled in rolls("zombie/slam", "orc"))
