"""With the same dice and cards, the page's script gives what `roll` and `draw` give."""

import json
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import critprint
from critprint.api.inputs import open_table
from critprint.api.job import Job
from critprint.api.situation import situation_of
from critprint.model.words import with_minus_sign
from critprint.rules.drawing import Draw, draw_from
from critprint.rules.rolling import BY_LEVEL, play
from critprint.rules.sources import D20, TableDice
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

SETTLE = Path(__file__).with_name("settle.js").read_text("utf-8")
PAIRS = [*product(D20, D20)]
TYPED = [  # bonuses, threat, multiplier, AC: an even fight, both Ricksecker rules, and follow-ups
    ("+9", 19, 2, 18),
    ("+9", 18, 3, 30),
    ("+20/+15", 15, 4, 12),
    ("+45", 20, 2, 5),
    ("-2", 20, 6, 45),
]
HEROES = [  # the attack for `roll`, its options, and the same on the page
    ("Brenna", {"stance": "Wrath"}, {"hero": 0, "stances": ["Rage", "Power Attack"]}),
    ("Brenna", {"stance": "Vital Strike"}, {"hero": 0, "stances": ["Vital Strike"]}),
    ("Brenna", {"iterative": 3, "plus": "2/-30"}, {"number": 3, "plusHit": 2, "plusDamage": -30}),
    ("Ilse/flaming", {"stance": "Manyshot"}, {"hero": 1, "stances": ["Manyshot"]}),
    (
        "Ilse/flaming",
        {"stance": "Hail", "iterative": 2, "target_size": "Huge"},
        {"hero": 1, "stances": ["Rapid Shot", "Manyshot"], "number": 2, "targetSize": "Huge"},
    ),
    (
        "Brenna",
        {"type": "bludgeoning", "target_size": "Huge", "stance": "Combat Expertise"},
        {"type": "bludgeoning", "targetSize": "Huge", "stances": ["Combat Expertise"]},
    ),
    (
        "Brenna",
        {"stance": ["Enlarge Person", "Rage", "Spirited Charge"]},
        {"stances": ["Enlarge Person", "Rage", "Spirited Charge"]},
    ),
    ("Ilse/pistol", {"type": "piercing"}, {"hero": 1, "weapon": 1, "type": "piercing"}),
    ("Wick/dagger", {}, {"hero": 2}),
    ("Wick/dagger", {"stance": "Flanking"}, {"hero": 2, "stances": ["Flanking"]}),
    ("Wick/dagger", {"precision": True}, {"hero": 2, "precision": True}),
    ("Wick/rapier", {"later": True}, {"hero": 2, "weapon": 1, "later": True}),
    ("Morrow/bite", {}, {"hero": 3}),
    ("Morrow/enervation", {}, {"hero": 3, "weapon": 1}),
    ("Morrow/scorching", {}, {"hero": 3, "weapon": 2}),
]
HOUSE_RULES = {
    "horowitz.toml": [
        ("multiplier_step = 5", "multiplier_step = 7"),
        ('roll = 20, text = "Stunned for 1 round"', "roll = 20, again = 1"),
        ('"Knocked prone" }', '"Knocked prone. Reflex negates." }'),
        ("bonus = 40", "bonus = 33"),
        ('natural_1 = "hit"', 'natural_1 = "stumble"'),
        ('only_1_misses = "fumble"', ""),
    ],
    "severity.toml": [
        ("# size_cap = 4", "size_cap = 3"),
        ('bonus_damage = "1d6"\n', 'bonus_damage = "1d4+1"\n'),
        ("threshold = 30, dc = 25", "threshold = 26, dc = 22"),
    ],
    "critgen.toml": [
        ("scale_with_weapon = false", "scale_with_weapon = true"),
        ("fewer_cards = 1", "fewer_cards = 2"),
        ("fumble_range = [1]", "fumble_range = [1, 2, 3]"),
        ("fumble_method = 1", "fumble_method = 2"),
    ],
}


@pytest.fixture(params=["built-in", "house rules"])
def ruled(request, phone, house, party):
    """A page, and the options that give `roll` the same rules."""
    if request.param == "built-in":
        return phone(), {}
    for name, changes in HOUSE_RULES.items():
        for old, new in [*changes, ("fumbles = false", "fumbles = true")]:
            flag, folder = house(name, old, new)
    return phone("--party", party, flag, folder), {"data": folder}


def typed(bonuses, threat, multiplier, ac, **options):
    """A full attack's last swing, as the attack and options of `roll`, and the page's setup."""
    number = bonuses.count("/") + 1
    attack = f"axe {bonuses} (1d8+4/{threat}-20/x{multiplier})".replace("20-20", "20")
    setup = {"hero": -1, "bonuses": bonuses, "threat": threat, "multiplier": multiplier, "ac": ac}
    setup |= {"damage": "1d8+4", "type": "slashing", "number": number, "options": options}
    return attack, {"ac": ac, "iterative": number, **options}, setup


def parts(damage, attack):
    if damage is None:
        return None
    extras = (extra.dice for extra in damage.extras(attack))
    return [*map(with_minus_sign, [damage.of(attack.damage), *extras])] if attack.damage else []


def summary(result, attack):
    def entry(played):
        reached = played.reached
        save = reached.save
        trade = save and save.trade
        more = trade and trade.bonus + result.outcome.damage.bonus * -1  # Dice cannot subtract
        return {
            "ref": reached.entry.ref,
            "text": reached.entry.text,
            "victim": reached.victim,
            "multiplier": reached.multiplier,
            "damage": parts(reached.damage, attack),
            "self_damage": parts(reached.self_damage, attack),
            "save": save and [save.name, save.dc, save.saved],
            "instead": str(more) if more and more.maximum else None,
            "ignored": [effect.text for effect in reached.ignored],
            "void": reached.void,
            "amounts": [
                with_minus_sign(roll.total if roll.dice == BY_LEVEL else roll.dice)
                for roll in played.rolled
            ],
        }

    return {
        "category": result.outcome.category,
        "damage": parts(result.outcome.damage, attack),
        "drains": [drain.dice for drain in result.drains],
        "choose": result.outcome.choose,
        "reached": [*map(entry, result.entries)],
        "spare": [],
        "call": None,
    }


@cache
def tables_in(folder):
    return Tables(SYSTEMS, folder)


def rolled(system, attack, options, starts):
    """The results of `roll` from each list of first d20s, by all the dice and cards it took."""
    job = Job(critprint.roll, options)
    job.tables = tables_in(job.data)
    situation, ruleset = situation_of(job, [system], attack), job.tables.ruleset(system)
    by_dice = {}
    for seed, start in enumerate(starts):
        dice = TableDice(start, seed=seed)
        outcome = ruleset.resolve(situation, dice)
        used = tuple(dice.faces), tuple(reached.entry.ref for reached in outcome.reached)
        if used not in by_dice:
            by_dice[used] = summary(play(outcome, situation, dice, ruleset.rules), situation.attack)
    return by_dice


def compared(page, batches):
    """Pairs of results, the page's and the resolver's."""
    asked = []
    for system, setup, gms_ac, results in batches:
        cases = [
            [faces, refs, {"ac": gms_ac, "says": result["category"]}]
            for (faces, refs), result in results.items()
        ]
        asked.append([system, setup, cases])
    answers = json.loads(page.page.evaluate(SETTLE, json.dumps(asked)))
    for (system, setup, _, results), shown in zip(batches, answers, strict=True):
        for (used, wanted), got in zip(results.items(), shown, strict=True):
            yield got, wanted, (system, setup, used)


def test_every_pair_of_d20s_and_every_hero(ruled, party):
    page, rules = ruled
    setups = [(*typed(*weapon), PAIRS) for weapon in TYPED]
    eventful = [(first, second) for first in (1, 2, 3, 12, 19, 20) for second in D20]
    eventful += [(1, 1, face) for face in D20]  # some of which hit the attacker
    for attack, options, setup in HEROES:
        setups.append((attack, {"party": party, "ac": 22, **options}, setup | {"ac": 22}, eventful))
    batches = [
        (system, setup, None, rolled(system, attack, options | rules, starts))
        for system in SYSTEMS
        for attack, options, setup, starts in setups
    ]
    categories, spared = set(), set()
    for got, wanted, case in compared(page, batches):
        assert got == wanted, case
        categories.add((case[0], got["category"]))
        spared |= {reached["victim"] for reached in got["reached"] if reached["void"]}
    categories_by_system = Counter(system for system, _ in categories)
    assert categories_by_system == {"horowitz": 8, "severity": 7, "critgen": 4}
    assert spared == {"target", "attacker"}


def test_horowitz_follow_ups_at_every_modifier(phone):
    starts = [(*two, face) for two in [(20, 20), (20, 19), (1, 1)] for face in D20]
    setups = [typed(f"{bonus:+}", 20, 2, 40) for bonus in range(-5, 86, 10)]
    batches = [
        ("horowitz", setup, None, rolled("horowitz", attack, options, starts))
        for attack, options, setup in setups
    ]
    for got, wanted, case in compared(phone(), batches):
        assert got == wanted, case


def test_critgens_options(phone):
    chosen = [{"focus": 1}, {"focus": 2, "not_proficient": True}, {"bank": True, "banked": True}]
    setups = [
        typed("+9/+4", 19, 3, 18, **options) for options in [*chosen, {"already_fumbled": True}]
    ]
    batches = [
        ("critgen", setup, None, rolled("critgen", attack, options, PAIRS))
        for attack, options, setup in setups
    ]
    for got, wanted, case in compared(phone(), batches):
        assert got == wanted, case


def test_without_the_ac_the_gms_answers_lead_to_the_same_result(phone):
    setups = [typed(*weapon) for weapon in TYPED[:3]]
    batches = [
        (system, setup | {"ac": None}, setup["ac"], rolled(system, attack, options, PAIRS))
        for system in SYSTEMS
        for attack, options, setup in setups
    ]
    for got, wanted, case in compared(phone(), batches):
        assert (got["category"], got["damage"]) == (wanted["category"], wanted["damage"]), case
        if case[0] == "horowitz":
            assert bool(got["call"]) == bool(wanted["reached"]), case
        else:
            assert [reached["text"] for reached in got["reached"]] == [
                reached["text"] for reached in wanted["reached"]
            ]


def test_critgens_options_are_explained_in_the_resolvers_words(phone, tables):
    page, ruleset = phone(), tables.ruleset("critgen")
    sentences = page.page.evaluate("DATA.tabs[2].numbers.sentences")
    for option, face in [("bank", 20), ("banked", 1), ("already_fumbled", 1)]:
        job = Job(critprint.roll, {"ac": 15, option: True})
        situation = situation_of(job, ["critgen"], "axe +5 (1d8)")
        assert ruleset.resolve(situation, TableDice([face, face])).notes == (sentences[option],)


DRAW = """(cases) => cases.map(([tab, column, dial, faces]) => {
  const [table] = Object.values(DATA.tabs[tab].tables);
  const resolve = (source) => drawFrom(table, column, dial, source);
  const answers = {};
  for (const face of faces) answers[settle(resolve, answers).question.key] = face;
  return settle(resolve, answers).outcome.reached.map((reached) => (
    [byId(reached.entry.id).querySelector(".text").textContent, reached.multiplier ?? null]
  ));
})"""


def test_every_total_of_a_groups_own_tables_and_ranged_deck(phone, write, house):
    data = house("critgen.toml", "scale_with_weapon = false", "scale_with_weapon = true")
    files = [
        write(
            "closed.csv", "d%,Melee,Ranged\n01-40,Trip.,Miss.\n41-99,Slip.,Jam.\n00,Fall.,Snap.\n"
        ),
        write("open.csv", "2d6,Result\n6 or less,Low.\n7-12,High.\n13+,Past.\n"),
        write(
            "deck.csv", "card,title,multiplier,text\n1-17,A,2,Oft.\n18-19,B,3,Rare.\n20,C,1,Odd.\n"
        ),
    ]
    cases = [
        *product([0], ["Melee", "Ranged"], [0, -7, 30], [[face] for face in range(1, 101)]),
        *product([1], [""], [0, -9, 4], [[face] for face in range(2, 13)]),
        *product([2], [""], [2], [[face] for face in D20]),
        *product([2], [""], [3], [[1, 18], [20, 5]]),
    ]
    job = Job(critprint.draw, {"data": data[1]})
    own, critgen = [open_table(Path(file), job) for file in files], job.tables.ruleset("critgen")
    for case, got in zip(cases, phone(*files, *data).page.evaluate(DRAW, cases), strict=True):
        at, column, dial, faces = case
        request = Draw(own[at], column, multiplier=dial, modifier=dial, rolls=tuple(faces))
        drawn = (critgen.draw if own[at].is_deck else draw_from)(request, TableDice())
        assert got == [[reached.entry.text, reached.multiplier] for reached in drawn.reached], case


def test_the_page_checks_a_need_on_the_creature_that_a_clause_names(phone, house):
    text = "You fall prone. Pushed 5 feet. Slain if left with hit points up to twice your level."
    flag, folder = house("crit.toml", "Its weapon flies 20 feet. Reflex negates.", text)
    attack, options, setup = typed("+9", 20, 2, 18)
    options |= {"data": folder, "target_size": "Huge", "level": 7, "type": "slashing"}
    setup |= {"targetSize": "Huge", "level": 7}
    results = rolled("critgen", attack, options, [(20, 20)] * 400)
    changed = []
    for got, wanted, case in compared(phone(flag, folder), [("critgen", setup, None, results)]):
        assert got == wanted, case
        changed += [card for card in got["reached"] if card["text"] == text]
    assert [(card["ignored"], card["amounts"]) for card in changed] == [(["Pushed 5 feet"], ["14"])]
