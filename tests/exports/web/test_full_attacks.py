"""Whole turns on the page: full attacks, and the stances that change a hero."""

import json
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import critprint
from critprint.api.job import Job
from critprint.model.words import labelled, with_minus_sign
from critprint.rules.nonlethal import is_nonlethal_extra

FIGHTERS = Path(__file__).with_name("fighters.csv")
TURNS = """(json) => JSON.stringify(JSON.parse(json).map((chosen) => {
  const setup = { ...CLEAN.setup, ...chosen };
  const { size, ac } = changedHero(heroOf(setup), setup);
  const swings = turnOf(setup).swings.map(({ weapon, place, number, bonus }) => [
    place, number, bonus, weapon.damage && diceText(weapon.damage),
    weapon.extra.map((extra) => [labelled(extra), extra.nonlethal]),
  ]);
  return [size, ac, swings];
}))"""
# What a result of the attack in hand deals, with all its dice added together.
DEALT = """(category) => {
  const { attack } = situationOf(DATA.tabs[0], state.setup);
  const damage = DATA.tabs[0].numbers.categories[category].damage[attack.multiplier];
  return diceText(added(...damageParts(damage, attack).map((part) => part.dice)));
}"""


@pytest.fixture(scope="module")
def fighters_page(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fighters")
    cli.ok("export", "web", "--party", FIGHTERS, "-o", folder)
    return folder / "index.html"


@pytest.fixture
def fighters(phone, fighters_page):
    page = phone(size=(320, 568))
    page.page.goto(fighters_page.as_uri())
    return page


def turn_on(page, *stances):
    """Opens the drawers, and taps each stance wherever it is listed."""
    page.page.evaluate("all(document, '#setup details').forEach((node) => (node.open = true))")
    for stance in stances:
        page.visible(f'[data-key="{stance}"]').tap()


def whole_turn(page):
    """Hits with each attack that Next leads to, and gives its aim and its damage."""
    page.set(ac=5)
    attacks = []
    while True:
        [aim] = page.shown(".after")
        page.dice(10)
        attacks.append(f"{aim.removesuffix(' against AC 5')}: {' '.join(page.shown('.damage p'))}")
        onward = page.visible(".stage .choices .main")
        is_last = not onward.text_content().startswith("Next")
        onward.tap()
        if is_last:
            return attacks


def bonuses_and_damage(turn):
    """The attacks of a `whole_turn` without their weapons' names, as in '+7: 1d8+10'."""
    return [" ".join(attack.split()[-3:-1]) for attack in turn]


def stat_block(melee, bab=8, feats="Power Attack"):
    lines = ["Guard CR 7", "N Medium humanoid", "AC 18, touch 12, flat-footed 16", "hp 60"]
    lines += [f"Melee {melee}", "Str 18, Dex 15, Con 12, Int 10, Wis 10, Cha 10"]
    return "\n".join([*lines, f"Base Atk +{bab}; CMB +9; CMD 21", f"Feats {feats}", ""])


def turn_in_python(hero, places, hit, damage):
    swings = []
    for place in places:
        attack = hero.attacks[place].plus(hit, damage)
        dice = attack.damage and with_minus_sign(attack.damage)
        extras = [
            [labelled(extra.dice, extra.label), is_nonlethal_extra(attack, extra)]
            for extra in attack.extra
        ]
        swings += [
            [place, swing, attack.bonuses[swing - 1], dice, extras] for swing in attack.swings
        ]
    return [hero.size, hero.defenses.ac, swings]


@pytest.mark.parametrize("party_file", [FIGHTERS, FIGHTERS.with_name("party.csv")])
def test_stances_in_combination_change_a_hero_as_in_python(phone, tables, party_file):
    page, random, cases = phone("horowitz", "--party", party_file).page, Random(0), []
    heroes = Job(critprint.roll, {"party": party_file}).roster.creatures()
    for hero_at, (hero, told) in enumerate(zip(heroes, page.evaluate("DATA.heroes"), strict=True)):
        names = [choice["name"] for choice in told["choices"]]
        mixes = [[name] for name in names] + random.sample([*combinations(names, 2)], 60)
        mixes += [random.sample(names, 7) for _ in range(60)]
        for stances in mixes:
            changed = tables.core.stances.changed(hero, stances)
            hit, damage = random.choice([(0, 0), (2, -3)])
            setup = {"hero": hero_at, "stances": stances, "plusHit": hit, "plusDamage": damage}
            for at, full_attack in enumerate(told["full_attacks"]):
                wanted = turn_in_python(changed, full_attack["places"], hit, damage)
                cases.append((setup | {"fullAttack": at}, wanted))
    shown = json.loads(page.evaluate(TURNS, json.dumps([setup for setup, _ in cases])))
    for got, (setup, wanted) in zip(shown, cases, strict=True):
        assert got == wanted, setup


@pytest.mark.parametrize(
    ("hero", "weapon", "stances", "bonuses", "line"),
    [
        ("Osric", 0, ["Smite Evil"], "+16/+11", "2d4+15 · 18–20/×2"),
        ("Osric", 1, ["Spirited Charge"], "+14", "1d8+7 plus 2d8+14 Spirited Charge · 20/×3"),
        ("Osric", 2, ["Haste"], "+10/+10/+5", "1d8+3 · 20/×3"),
        ("Tam", 0, ["Enlarge Person"], "+11/+6", "3d6+8 · 19–20/×2"),
        ("Lian", 0, ["Power Attack"], "+17/+17/+12/+12/+7", "2d6+17 · 19–20/×2"),
        ("Pim", 3, ["Divine Favor"], "+7", "4d6 fire · 20/×2"),
        ("Quill", 0, ["Haste"], "+14/+14/+9", "1d8+5 · 19–20/×2"),
        ("Hesk", 0, ["Greater Rage"], "+18/+13/+8", "1d12+9 · 20/×3"),
        ("Hesk", 0, ["Power Attack"], "+15/+6/+1", "1d12+16 · 20/×3"),
    ],
)
def test_worked_figures(fighters, hero, weapon, stances, bonuses, line):
    fighters.set(hero=hero)
    fighters.visible("[name=fullAttack]").select_option(index=weapon)
    turn_on(fighters, *stances)
    assert "/".join(fighters.texts("#bonuses :is(button, b)")) == bonuses
    assert fighters.texts("#line") == [line]


def test_what_a_critical_multiplies_of_a_charge_a_bomb_and_a_spellstrike(fighters):
    fighters.set(fullAttack="lance")
    fighters.tap("Spirited Charge")
    assert fighters.page.evaluate(DEALT, "hit") == "3d8+21"
    assert fighters.page.evaluate(DEALT, "critical_smash") == "2d8+59"
    fighters.set(hero="Pim")
    assert fighters.page.evaluate(DEALT, "critical_smash") == "3d6+20"
    fighters.set(hero="Corwen", ac=10)
    fighters.dice(20, 20, 5)
    assert fighters.shown(".damage p")[1].startswith("plus 14d6 shocking grasp")


def test_a_cavaliers_charge_threatens_more_often_and_stuns(phone, write):
    party = write(
        "cavalier.csv",
        "name,level,bab,feats,attack,stances\n"
        "Ysolde,Cavalier 20,20,Tiring Critical,lance +26/+21/+16/+11 (1d8+9/x3),Spirited Charge\n",
    )
    page = phone("horowitz", "--party", party)
    page.set(ac=20)
    assert page.texts("#line") == ["1d8+9 · 20/×3"]
    turn_on(page, "Spirited Charge", "Mounted Charge")
    assert page.texts("#line") == ["1d8+9 plus 3d8+27 Spirited Charge · 19–20/×3"]
    assert page.texts("#line .unbroken") == ["19–20/×3"]
    page.dice(19, 15, 5)
    assert page.shown("p.feat")[:2] == [
        "Tiring Critical: Fatigued.",
        "Supreme Charge: Stunned for 1d4 rounds (Will DC 30: staggered for 1d4 rounds).",
    ]
    assert not any("Choose" in remark for remark in page.shown("p.remark"))


def test_an_enlarged_hero_is_large_for_a_severity_check(fighters, tables):
    fighters.set(hero="Tam", ac=31)
    fighters.tap("Severity", "Enlarge Person")
    fighters.dice(20, 10)
    size_bonus = tables.ruleset("severity").rules.size_step
    assert fighters.shown(".working li")[1].startswith(f"Severity d20 10 + {size_bonus} =")


def test_next_goes_through_both_hands_and_keeps_the_buffs(fighters):
    fighters.set(hero="Vesna")
    fighters.tap("Sneak attack", "Piranha Strike")
    turn_on(fighters, "Haste")
    sword = "1d6+9 damage plus 1d6 fire plus 3d6 sneak attack"
    turn = [f"+1 flaming short sword {bonus}: {sword}" for bonus in ("+9", "+9", "+4")]
    turn += ["Dagger (off hand) +8: 1d4+4 damage plus 3d6 sneak attack"]
    assert [" ".join(attack.split()) for attack in whole_turn(fighters)] == turn
    assert [" ".join(attack.split()) for attack in whole_turn(fighters)] == turn


def test_haste_gives_two_claws_three_attacks_and_rage_reaches_each(phone, write):
    page = phone("horowitz", "--party", write("guard.txt", stat_block("2 claws +12 (1d6+4)")))
    turn_on(page, "Haste", "Rage")
    claws = [f"Claws ({claw} of 2) +15: 1d6+6  damage" for claw in (1, 1, 2)]
    assert whole_turn(page) == claws


def test_only_the_very_first_attack_of_a_turn_can_fumble(phone, house):
    data = house("severity.toml", "fumbles = false", "fumbles = true")
    page, titles = phone("severity", "--party", FIGHTERS, *data), []
    page.set(hero="Gruff", ac=15)
    for _ in range(4):
        page.dice(1)
        titles += page.shown(".result .title")
        page.visible(".stage .choices .main").tap()
    assert titles == ["Mishap", "Miss", "Miss", "Mishap"]


def test_a_charge_is_one_attack_with_any_weapon_unless_the_hero_pounces(fighters):
    fighters.set(hero="Gruff")
    turn_on(fighters, "Charge")
    aims = [attack.split(":")[0] for attack in whole_turn(fighters)]
    assert aims == ["Bite +12", "Claws (1 of 2) +12", "Claws (2 of 2) +12"]
    fighters.set(hero="Vesna")
    turn_on(fighters, "Charge")
    assert fighters.texts("#bonuses .weapon") == ["+13", "or+12"]
    assert len(whole_turn(fighters)) == 1


def test_a_buff_in_the_middle_of_a_turn_stays_on_the_same_attack(fighters):
    fighters.tap("+8")
    turn_on(fighters, "Haste", "Smite Evil")
    assert fighters.texts("#bonuses [aria-pressed=true]") == ["+12"]
    assert fighters.texts("#remarks p")[0].startswith("Smite Evil: It ignores DR")


@pytest.mark.parametrize(
    ("weapon", "dealt", "total"),
    [
        (0, ["1d6+2 nonlethal damage"], "= 8 nonlethal"),
        (1, ["1d3+2 nonlethal damage", "plus 1d6 fire (lethal)"], "= 5 nonlethal and 6 lethal"),
        (2, ["1d8+3 nonlethal damage", "plus 1d6 nonlethal"], "= 17 nonlethal"),
    ],
)
def test_nonlethal_damage_is_told_apart(fighters, weapon, dealt, total):
    fighters.set(hero="Dunn", ac=5)
    fighters.visible("[name=fullAttack]").select_option(index=weapon)
    fighters.dice(10)
    fighters.page.evaluate("() => { Math.random = () => 0.999; }")
    fighters.tap("Roll")
    assert fighters.shown(".damage p") == dealt
    assert fighters.shown(".damage > .figure") == [total]


def test_a_damage_type_is_chosen_for_one_weapon(fighters):
    fighters.set(hero="Vesna")
    turn_on(fighters)
    fighters.set(type="Bludgeoning")
    fighters.tap("+10")
    assert fighters.visible("[name=type]").input_value() == ""
    fighters.tap("+6")
    assert fighters.visible("[name=type]").input_value() == "bludgeoning"


@pytest.mark.parametrize(
    ("melee", "turn"),
    [
        (
            "longsword +10/+5 (1d8+4/19-20), short sword +10 (1d6+2/19-20)",
            ["+7: 1d8+10", "+2: 1d8+10", "+7: 1d6+5"],
        ),
        (
            "orc double axe +10/+5 (1d8+4/x3), orc double axe +10 (1d8+2/x3)",
            ["+7: 1d8+10", "+2: 1d8+10", "+7: 1d8+5"],
        ),
        (
            "warhammer +10/+5 (1d8+4/x3) (Primary), handaxe +10 (1d6+2/x3) (Secondary)",
            ["+7: 1d8+10", "+2: 1d8+10", "+7: 1d6+5"],
        ),
        ("+1 longsword +13/+8 (1d8+7/19-20)", ["+10: 1d8+16", "+5: 1d8+16"]),
        ("Widow's Answer +13/+8 (1d8+6) or bite +9 (1d4+4)", ["+10: 1d8+15", "+5: 1d8+15"]),
    ],
)
def test_power_attack_follows_each_hand_of_a_stat_block(phone, write, melee, turn):
    page = phone("horowitz", "--party", write("guard.txt", stat_block(melee)))
    page.tap("Power Attack")
    assert bonuses_and_damage(whole_turn(page)) == turn


def test_a_quarterstaff_attacks_once_with_each_end(phone, write):
    block = stat_block("quarterstaff +3/+3 (1d6+4/1d6+2)", bab=1, feats="Dodge")
    turn = whole_turn(phone("horowitz", "--party", write("guard.txt", block)))
    assert bonuses_and_damage(turn) == ["+3: 1d6+4", "+3: 1d6+2"]


def test_a_weapon_with_a_proper_name_draws_a_melee_mishap(phone, write):
    block = stat_block("Thorn of Dusk +13/+8 (1d8+6)")
    page = phone("severity", "--party", write("guard.txt", block))
    page.dice(1)
    assert page.shown(".label")[0].lower().startswith("melee")


def test_a_stat_blocks_bomb_multiplies_only_its_first_die(phone, write):
    block = stat_block("bomb +9/+4 touch (4d6+4 fire)").replace("Melee", "Ranged")
    page = phone("horowitz", "--party", write("guard.txt", block))
    assert page.page.evaluate(DEALT, "critical_smash") == "3d6+20"


def test_a_short_blocks_template_reaches_each_attack(phone, write):
    block = "Advanced Owlbear CR 5\nXP 1,600\nhp 57 (Pathfinder RPG Bestiary 224, 294)\n"
    turn = whole_turn(phone("horowitz", "--party", write("companion.txt", block)))
    assert bonuses_and_damage(turn) == ["+10: 1d6+6"] * 3


def test_an_undead_hero_who_hits_itself_takes_no_nonlethal_damage(phone, write):
    party = write("party.csv", "name,ac,creature type,attack\nBones,15,undead,sap +5 (1d6+2)\n")
    page = phone("horowitz", "--party", party)
    page.set(ac=10)
    page.dice(1, 1, 20)  # a Catastrophe, whose row 15 is a Critical Hit on yourself
    assert page.shown(".damage > .figure") == ["= 0"]
    assert "You are immune to nonlethal damage, and take none of it." in page.shown(".feat")


def test_a_mythic_feat_is_not_among_a_heros_own_stances(phone, write):
    block = stat_block("greatsword +13/+8 (2d6+6/19-20)", feats="Power AttackM")
    assert phone("horowitz", "--party", write("guard.txt", block)).texts("#stances button") == []
