"""Playing from the printed figures comes to what `roll` does."""

import re
from itertools import count, product

import pdfs
import pytest

import critprint
from critprint.model.dice import Dice
from critprint.systems import SYSTEMS

FIGHTERS = """name,size,bab,feats,confirm bonus,attack,stances,routines
Axe,Large,,,4,flaming burst greataxe +15/+10 (1d12+8/x3 plus 1d6 fire),Rage +2/+3; Power -3/+9,
Rogue,Small,,,,rapier +11/+6 (1d4-1/15-20 plus 4d6 sneak attack),,
Magus,,,,,scythe +10 (2d4+6/x4 plus 8d6 spellstrike),,
Maul,,8,Furious Focus,,earth breaker +14/+9 (2d6+7/x3),Power Attack; Vital Strike; Rage,\
Crush = Rage + Power Attack; Fell = Power Attack + Vital Strike
Bow,,8,,,longbow +13/+8 (1d8+3/x3),Rapid Shot; Manyshot; Deadly Aim; Favored Enemy +4/+4; Bless,\
Rain = Rapid Shot + Deadly Aim; Hail = Rapid Shot + Deadly Aim + Manyshot
Witch,,,,,ray +7 (2d6 cold plus 1d4 Str damage),,
Knight,,15,"Critical Focus, Staggering Critical, Bleeding Critical",,\
thundering longsword +20/+15/+10 (1d8+6/19-20),,
Gunner,,,,,"musket +18 (1d12/x4, misfire 1-2)",,
"""
LINES = {  # each row's label, and what to ask `roll` for
    "Axe": {"": [], "Rage": ["Rage"], "Power": ["Power"], "Rage and Power": ["Rage", "Power"]},
    "Rogue": {"": []},
    "Magus": {"": []},
    "Maul": {"": [], "Crush": ["Crush"], "Fell": ["Fell"]},
    "Bow": {"": [], "Rain": ["Rain"]},
}
EXTRAS = {  # on a handout; the sheet has the dice that never change after the weapon's name
    "Axe": ["Add fire", "Add fire burst"],
    "Rogue": ["If sneak attack applies, add"],
    "Magus": ["With a spellstrike, add"],
}
AC = 24
BUFF = 7
CELL = r"[-+\dd]+"  # as in "2d6+7" or "+3"


@pytest.fixture
def roll(write):
    party = write("p.csv", FIGHTERS)

    def rolled(system, name, *faces, **options):
        return critprint.roll(system, name, party=party, **{"ac": AC} | options, d20=faces)

    return rolled


@pytest.fixture(params=["handouts", "encounter"])
def paper(request, cli, write):
    """What is printed for one fighter, on a player's page or on the GM's."""

    def text(system, name, *options):
        command = request.param
        party = write("p.csv", FIGHTERS)
        cli.ok(command, party, "--who", name, "--system", system, "-o", command, *options)
        file = f"{name}.pdf" if command == "handouts" else "encounter-p.pdf"
        return pdfs.text(f"{command}/{file}").replace("−", "-")

    text.for_gm = request.param == "encounter"
    return text


@pytest.fixture
def dice_at(monkeypatch):
    """Makes every die fall at its minimum or its maximum."""
    return lambda end: monkeypatch.setattr(
        "critprint.rules.rolling.roll", lambda dice, _: getattr(dice, end)
    )


def ways_to_each_column(system, tables):
    """The dice and cards that lead to each result, from a hit upward."""
    if system == "horowitz":
        return [((20, face, 1), {}) for face in (1, 2, 19, 20)]
    rules = tables.ruleset(system).rules
    if system == "severity":
        cards = rules.wounds.column("slashing").cards
        plain = next(
            card for card in cards if not any("onus" in panel.text for panel in card.panels)
        )
        wound = {"card": plain.ref, "type": "slashing", "save_bonus": 0, "target_size": "Medium"}
        return [((14,), {"ac": 5}), ((20, 20, 1), wound), ((20, 20, 20), wound)]
    refs = {card.panels[0].multiplier: card.ref for card in rules.crit.cards}
    cards = [{"card": refs[multiplier], "type": "bludgeoning"} for multiplier in (1, 2, 3)]
    return [((20, 1), {}), *(((20, 20), card) for card in cards)]


def cells(text, label, count):
    """The figures after a label."""
    text = text.replace("—", "0")
    found = re.search(rf"{label}((?: {CELL}){{{count}}})", text)
    return [Dice.parse(term.lstrip("+")) for term in found[1].split()]


def row(text, label, count):
    """A row's bonuses and damage. The first has no label here, as the two products differ."""
    start = re.escape(label) if label else "(?:Normal|axe|rapier|scythe|breaker|bow)"
    words, threat = r"(?: (?:[A-Za-z]+|\+|\dd6))*?", r"(?: [\d–]+/×\d)?"
    to_hit = r"(\+\d+(?:/\+\d+)*)"
    made_of = words if label in ("", "Crush", "Fell", "Rain") else ""
    found = re.search(
        rf"(?<!\+ )(?<!and ){start}{made_of} {to_hit}{threat}((?: {CELL}){{{count}}})", text
    )
    return [*map(int, found[1].split("/"))], cells(found[2], "", count)


def extras_of(name, text, count, for_gm):
    labels = EXTRAS.get(name, [])
    if not (for_gm and (steady := re.search(r"(?:axe|rapier) plus (\dd6)", text))):
        return [cells(text, label, count) for label in labels]
    return [[Dice.parse(steady[1])] * count, *(cells(text, label, count) for label in labels[1:])]


def bonuses_in_roll(cli, name, *options):
    """The bonus of each attack that `roll` allows."""
    plain_miss = ("roll", "critgen", name, "--party", "p.csv", "--ac", 99, "--d20", 5)
    for number in count(1):
        ran = cli(*plain_miss, "--iterative", number, *options)
        if ran.status:
            return
        yield int(re.search(r"5 \+ (\d+) =", ran.out)[1])


def damage_of(result):
    return result.effects[0].damage if result.damage is None else result.damage


@pytest.mark.parametrize(
    ("system", "name", "house_rule"),
    [
        *product(SYSTEMS, LINES, [()]),
        ("critgen", "Magus", ("scale_with_weapon = false", "scale_with_weapon = true")),
        ("severity", "Magus", ('bonus_damage = "1d6"', 'bonus_damage = "1d8+1"')),
    ],
)
def test_each_column_adds_up_to_the_damage_rolled(
    paper, roll, tables, house, dice_at, system, house_rule, name
):
    options = house(f"{system}.toml", *house_rule) if house_rule else ()
    text, ways = paper(system, name, *options), ways_to_each_column(system, tables)
    extras = extras_of(name, text, len(ways), paper.for_gm)
    buffs = cells(text, "damage adds", len(ways))
    for (label, stances), end in product(LINES[name].items(), ("minimum", "maximum")):
        dice_at(end)
        _, line = row(text, label, len(ways))
        for (faces, more), *printed, buff in zip(ways, line, *extras, buffs, strict=True):
            more = more | {"stance": stances, "plus": f"0/{BUFF}"}
            more["data"] = options[1] if options else None
            total = sum([*printed, buff * BUFF], Dice())
            assert damage_of(roll(system, name, *faces, **more)) == getattr(total, end)


@pytest.mark.parametrize("name", ["Axe", "Maul", "Bow"])
def test_each_row_has_the_attacks_that_roll_allows(paper, cli, name):
    text = paper("horowitz", name)
    for label, stances in LINES[name].items():
        options = ("--stance", ",".join(stances)) if stances else ()
        assert row(text, label, 4)[0] == [*bonuses_in_roll(cli, name, *options)]


def test_buffs_are_counted_in_every_row_and_named(cli, write, roll, dice_at):
    cli.ok("handouts", write("p.csv", FIGHTERS), "--who", "Bow", "--buff", "haste,Bless,Inspire +2")
    text = pdfs.text("output/handouts/Bow.pdf")
    assert "every row counts Haste, Bless and Inspire Courage +2" in text
    assert "Bless:" not in text
    bonuses, damage = row(text, "Rain", 4)
    stances = "Rain,Haste,Bless,Inspire +2"
    assert bonuses == [*bonuses_in_roll(cli, "Bow", "--stance", stances)] == [12, 12, 12, 7]
    dice_at("maximum")
    assert damage[2].maximum == roll("horowitz", "Bow", 20, 19, 1, stance=stances).damage


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_second_arrow_and_a_stance_on_top_are_as_printed(paper, roll, tables, dice_at, system):
    text, ways = paper(system, "Bow"), ways_to_each_column(system, tables)
    said = r"SamedamageasRain\.Ifthefirstattackhits,asecondarrowadds(\S+?),"
    arrow = re.search(said, text.replace(" ", ""))[1]
    _, rain = row(text, "Rain", len(ways))
    to_hit, favored = row(text, "Favored Enemy adds", len(ways))
    dice_at("maximum")
    for (faces, more), usual, added in zip(ways, rain, favored, strict=True):

        def dealt(stance, faces=faces, more=more, **options):
            return damage_of(roll(system, "Bow", *faces, stance=stance, **more | options))

        assert dealt("Hail") == (usual + Dice.parse(arrow)).maximum
        assert dealt("Hail", iterative=2) == usual.maximum
        assert dealt("Rain,Favored Enemy") == (usual + added).maximum
    assert to_hit == [4]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_drain_is_printed_as_each_result_deals_it(paper, roll, tables, system):
    ways = ways_to_each_column(system, tables)
    printed = cells(paper(system, "Witch"), "Add Str damage", len(ways))
    dealt = [roll(system, "Witch", *faces, **more).drains[0].dice for faces, more in ways]
    assert [*map(str, printed)] == dealt
    assert ("2d4" in dealt) == (system != "severity")


@pytest.mark.parametrize("system", SYSTEMS)
def test_critical_feats_are_those_that_roll_adds(paper, roll, system):
    text, added = paper(system, "Knight"), roll(system, "Knight", 20, 20).critical_effects
    assert len(added) == 3
    for addition in added:
        save = f" A DC {addition.save.dc} {addition.save.name} save" if addition.save else ""
        assert re.search(rf"{addition.name}: {re.escape(addition.text)}\.{save}", text)
    assert "adds your choice of 1 feat" in text
    assert bool(re.search(r"a threat[:,] [Aa]dd \+4", text)) == (system != "severity")


def test_a_misfire_misses_on_the_faces_printed(paper, roll):
    highest = int(re.search(r"Misfire on 1–(\d)", paper("horowitz", "Gunner"))[1])
    results = [roll("horowitz", "Gunner", face, ac=5).category for face in (highest, highest + 1)]
    assert results == ["miss", "hit"]


@pytest.mark.parametrize(("name", "bonus"), [("Axe", 10 + 2), ("Rogue", 6 + 2)])
def test_a_horowitz_tile_gives_the_roll_on_its_table(paper, roll, name, bonus):
    text = paper("horowitz", name)
    effect = int(re.search(r" ([-+]\d+) (?:Rage|Least|hp)", text)[1]) if paper.for_gm else 0
    grid = text[text.index("natural 20 hit miss natural 1") :]
    tiles = re.findall(r"(Critical Smash|Smash|Stumble|Fumble|Catastrophe) ([-+]\d+)", grid)
    dice = [(20, 20), (20, 19), (1, 19), (1, 2), (1, 1)]
    for (tile, number), faces in zip(tiles, dice, strict=True):
        result = roll("horowitz", name, *faces, 5, iterative=2, plus=2)
        assert result.category == tile.lower().replace(" ", "_")
        weapon_bonus = effect if faces[0] == 20 else 0  # the weapon adds nothing to a fumble
        assert result.effects[0].total == 5 + bonus + int(number) + weapon_bonus - AC


@pytest.mark.parametrize(("name", "bonus", "larger"), [("Axe", 15, 1), ("Rogue", 11, -1)])
def test_the_severity_check_and_its_tiers_are_as_printed(paper, roll, name, bonus, larger):
    text = paper("severity", name)
    check = int(re.search(r"d20(\+\d+)?", text)[1] or 0)
    lows = re.search(r"≤\d+ (\d+)–\d+ (\d+)–\d+ (\d+)\+", text).groups()
    tiers = re.findall(r"(Light|Moderate|Severe) DC (\d+)", text)
    for low, (tier, dc) in zip(lows, tiers, strict=True):
        over = int(low) - 10 - check - 2 * larger
        result = roll("severity", name, 20, 10, plus=over - (20 + bonus - AC))
        assert (result.severity, result.category) == (int(low), tier.lower())
        assert result.effects[0].save.dc == int(dc)
    assert "To confirm" not in text


@pytest.mark.parametrize("name", ["Axe", "Rogue", "Magus"])
def test_as_many_cards_are_drawn_as_printed(paper, roll, name):
    drawn = r" (\d) [SP/]+, melee" if paper.for_gm else r"draw (\d)"
    printed = int(re.search(drawn, paper("critgen", name))[1])
    assert printed == len(roll("critgen", name, 20, 20).effects)


def test_a_burst_on_an_immune_target_is_as_printed(paper, roll, dice_at):
    dice_at("maximum")
    assert re.search(
        "A Smash or Critical Smash still adds (2d10 fire|burst dice)", paper("horowitz", "Axe")
    )
    hit, critical_hit, smash = (
        roll("horowitz", "Axe", 20, face, immune=True, ac=30).damage for face in (1, 2, 19)
    )
    assert (critical_hit, smash) == (hit, hit + 20)


@pytest.mark.parametrize(
    ("system", "old", "new", "said", "unsaid"),
    [
        (
            "critgen",
            "fumble_method = 1",
            "fumble_method = 2",
            "with the same bonus",
            "highest bonus",
        ),
        ("critgen", "fumble_method = 1", "fumble_method = 3", "natural 1: Draw a fumble", "Miss"),
        (
            "critgen",
            "fumble_range = [1]",
            "fumble_range = []",
            "After a threat, roll again",
            "Natural 1",
        ),
        ("critgen", "fumble_range = [1]", "fumble_range = [1, 2]", "1–2 that misses", "natural 1:"),
        ("critgen", "fallback_multiplier = 2", "fallback_multiplier = 4", "4d12+32", "use Card"),
        ("horowitz", 'only_20_hits = "smash"', "", "two 1s", "two 20s"),
        ("horowitz", 'miss = "critical_hit"', 'miss = "hit"', "Smash +", "Critical Hit Hit"),
        ("severity", "mishap_dc = 20", "mishap_dc = 17", "at DC 17", "at DC 20"),
    ],
)
def test_house_rules_are_followed(paper, house, system, old, new, said, unsaid):
    text = paper(system, "Axe", *house(f"{system}.toml", old, new))
    assert said in text
    assert unsaid not in text


@pytest.mark.parametrize("system", SYSTEMS)
def test_that_only_the_first_attack_fumbles_is_said_when_it_holds(paper, house, system):
    key, rule = "only_first_attack_fumbles", "Only the first attack of a turn can fumble."
    assert rule not in paper(system, "Magus")
    assert rule in paper(
        system, "Magus", *house(f"{system}.toml", f"{key} = false", f"{key} = true")
    )
