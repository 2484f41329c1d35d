"""The odds against published counts, brute force and a second library."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pdfs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from critprint.model.attack import Attack
from critprint.model.dice import Dice
from critprint.rules.odds import odds, outcomes
from critprint.rules.situation import Situation
from critprint.rules.sources import D20, TableDice
from critprint.systems import SYSTEMS


def situation(bonus, ac, threat=20, multiplier=2, damage="1d8+3", **more):
    attack = Attack("", (bonus,), Dice.parse(damage), threat, multiplier, types=("slashing",))
    return Situation(attack, ac, **more)


def mean(die):
    return Fraction(die.mean())


@pytest.mark.parametrize(
    ("bonus", "ac", "threat", "counts"),
    [
        (5, 15, 20, [1, 10, 8, 201, 161, 10, 8, 1]),
        (9, 18, 19, [2, 22, 14, 202, 141, 11, 7, 1]),
        (1, 30, 18, [0, 1, 18, 1, 361, 0, 18, 1]),
        (8, 10, 15, [6, 108, 0, 266, 1, 18, 1, 0]),
    ],
)
def test_horowitz_outcomes_among_the_400_pairs(tables, bonus, ac, threat, counts):
    found = odds(tables.ruleset("horowitz"), situation(bonus, ac, threat)).categories
    assert [chance * 400 for chance in found.values()] == counts


def test_the_authors_own_figures(tables):
    def harmless(category, margin):
        paths = outcomes(tables.ruleset("horowitz"), situation(0, -margin))
        in_category = [
            (chance, outcome) for chance, outcome in paths if outcome.category == category
        ]
        without_effect = sum(chance for chance, outcome in in_category if not outcome.victim)
        return without_effect / sum(chance for chance, _ in in_category)

    assert harmless("smash", -10) == Fraction(1, 2)
    for margin in range(-19, -1):
        assert harmless("stumble", margin) == Fraction(21 + margin, 20)
    for margin in range(-30, -2):
        chances = odds(tables.ruleset("horowitz"), situation(0, -margin)).categories
        assert chances["catastrophe"] == Fraction(1, 400)


@given(
    st.sampled_from([*SYSTEMS]),
    st.integers(-10, 40),
    st.integers(0, 60),
    st.integers(15, 20),
    st.integers(2, 5),
    st.none() | st.integers(-5, 25),
)
def test_odds_sum_to_one(tables, name, bonus, ac, threat, multiplier, save):
    chosen = situation(bonus, ac, threat, multiplier, save_bonus=save, own_ac=15)
    assert sum(odds(tables.ruleset(name), chosen).categories.values()) == 1


@pytest.mark.parametrize("name", SYSTEMS)
@pytest.mark.parametrize(("bonus", "ac", "threat"), [(9, 18, 19), (1, 30, 18), (20, 10, 15)])
def test_odds_match_rolling_every_face(tables, name, bonus, ac, threat):
    system, chosen = tables.ruleset(name), situation(bonus, ac, threat)
    categories, victims = Counter(), Counter()
    thirds = D20 if name == "horowitz" else [1]
    for faces in product(D20, D20, thirds):
        outcome = system.resolve(chosen, TableDice(faces, seed=0))
        categories[outcome.category] += Fraction(1, 400 * len(thirds))
        victims[outcome.victim] += Fraction(1, 400 * len(thirds))
    exact = odds(system, chosen)
    assert exact.categories == {key: categories[key] for key in system.categories}
    assert exact.effect_on_target == victims["target"]
    assert exact.effect_on_attacker == victims["attacker"]


@pytest.mark.parametrize(("name", "deck"), [("severity", "wounds"), ("critgen", "crit")])
def test_odds_with_saves_match_trying_every_card(tables, name, deck):
    system, chosen = tables.ruleset(name), situation(9, 18, save_bonus=8)
    cards = [card.ref for card in system.table(deck).cards if card.ref[0] in "CS"]
    landed = sum(
        system.resolve(chosen, TableDice([20, *faces], [ref])).victim == "target"
        for ref in cards
        for faces in product(D20, D20)
    )
    assert odds(system, chosen).effect_on_target == Fraction(landed, 20**3 * len(cards))


def test_mean_damage_matches_icepool(cli, tables):
    """A +9 weapon of 1d4-2, 19-20/x4, against AC 18: each rule is written afresh here."""
    d20 = icepool.d20
    roll = icepool.d4 - 2
    maximum = 2

    def at_least_one(damage):
        return icepool.Die([damage]).map(lambda total: max(total, 1))

    def attack(on_threat):
        def damage(face):
            if face >= 19:
                return on_threat(face)
            return at_least_one(roll) if face >= 9 else 0

        return mean(d20.map(damage))

    def confirmed(damage):
        return lambda _: d20.map(lambda face: damage if face >= 9 else at_least_one(roll))

    def grid(face):
        if face == 20:
            return at_least_one(4 * maximum)
        if face >= 9:
            return at_least_one(maximum + 3 @ roll)
        return at_least_one(maximum if face > 1 else roll)

    def severity(face):
        def wound(check):
            margin = face + 9 - 18
            for_x4_weapon = 8
            tier = (check + margin + for_x4_weapon - 20) // 10  # a tier every 10 points from 20
            texts = [
                card.panels[min(tier, 2)].text
                for card in tables.ruleset("severity").rules.wounds.column("slashing").cards
            ]
            bonus = icepool.Die([4 @ icepool.d6 if "Bonus" in text else 0 for text in texts])
            return maximum + (bonus if tier >= 0 else 0)

        return d20.map(wound)

    multiples = [card.panels[2].multiplier for card in tables.ruleset("critgen").rules.crit.cards]
    best = icepool.Deck(multiples).deal(3).highest(1).sum()
    expected = {
        "core": attack(confirmed(at_least_one(4 @ roll))),
        "horowitz": attack(lambda _: d20.map(grid)),
        "severity": attack(severity),
        "critgen": attack(confirmed(at_least_one(best @ roll))),
    }
    answer = cli.json("odds", "all", "+9 (1d4-2/19-20/x4)", "--type", "slashing", "--ac", 18)
    results = answer["results"]
    assert {row["system"]: Fraction(row["mean_damage"]) for row in results} == expected


def test_a_range_gives_a_result_for_each_ac_and_a_page_of_plots(cli):
    found = cli.json("odds", "horowitz", "+9 (1d8+5/19-20)", "--ac", "17-19", "-o", "odds.pdf")
    assert [row["ac"] for row in found["results"]] == [17, 18, 19]
    assert found["results"][1]["categories"]["smash"] == "11/200"
    [page] = pdfs.pages("odds.pdf")
    assert "Mean damage" in page
    assert found["assumes"] in page


def test_the_terminal_table_sets_the_systems_beside_the_core_rule(cli):
    shown = cli.ok("odds", "all", "scythe +11 (2d4+7/x4)", "--ac", 18)
    assert "18 9.66 9.82 (+2%)" in " ".join(shown.split())
    assert "Assumes a full deck" in shown
