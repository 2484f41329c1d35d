"""Full attacks, stances and templates, in print and in `roll`, against figures worked by hand."""

import pdfs
import pytest
from msgspec.structs import replace

from critprint.model.attack import Attack, CriticalEffect, Extra, Stance
from critprint.model.creature import Creature
from critprint.model.dice import Dice
from critprint.products.fight import figures
from critprint.products.fight.stance_notes import stance_notes
from critprint.products.system_pages import pages_of

PARTY = """name,level,bab,str,cha,ac,weapon,bonus,damage,hands,stances
Pala,7,7,18,16,20,falchion,+13/+8,2d4+8,,Smite Evil; Smite Evil (first hit); Power Attack
Rider,7,7,18,,20,lance,+12/+7,1d8+7,,Spirited Charge; Mounted Charge; Challenge
Tall,7,7,18,,18,greatsword,+11/+6,2d6+7,,Enlarge Person; Bane
Duo,7,5,14,,19,+1 rapier,+9,1d6+3,,Two-Weapon Fighting; Arcane Pool; Spell Combat
,,,,,,sap,+8,1d6+1,off,Two-Weapon Fighting
,,,,,,shortbow,+8,1d6,,
Claw,7,5,16,,17,2 claws,+8,1d4+3,,
Boom,7,5,,,17,bomb,+8,4d6+4,,
"""


def plain_text(path):
    return " ".join(pdfs.text(path).split())


@pytest.fixture
def party(write):
    return write("party.csv", PARTY)


@pytest.fixture
def handout(cli, party):
    def printed(name, *options):
        cli.ok("handouts", party, "--who", name, "-o", "h", *options)
        return plain_text(f"h/{name}.pdf")

    return printed


@pytest.fixture
def sheet(cli):
    def printed(*arguments):
        cli.ok("encounter", *arguments, "-o", "sheet.pdf")
        return plain_text("sheet.pdf")

    return printed


@pytest.mark.parametrize(
    ("attacker", "stance", "line"),
    [
        ("advanced owlbear/claws", "", "+10 (1d6+6"),
        ("young hill giant/greatclub", "", "+13/+8 (1d10+7"),
        ("marilith/5 +1 longswords", "Power Attack", "+19 (2d6+9"),
        ("cloud giant/morningstar", "Power Attack", "(4d6+30"),
        ("Tall", "Enlarge Person", "+11/+6 (3d6+8"),
        ("Pala", "Smite Evil", "+16/+11 (2d4+15"),
        ("Rider", "Spirited Charge", "+14 (1d8+7/×3 plus 2d8+14"),
    ],
)
def test_roll_has_the_worked_figures(cli, party, attacker, stance, line):
    options = ("--stance", stance) if stance else ()
    assert line in cli.ok("roll", "horowitz", attacker, "--party", party, "--ac", 15, *options)


@pytest.mark.parametrize(
    ("attacker", "options", "lowest"),
    [("Rider", ("--stance", "Spirited Charge"), 2 + 59), ("Boom", (), 3 + 20)],
)
def test_a_critical_smash_leaves_the_added_dice_to_be_rolled(
    cli, party, monkeypatch, attacker, options, lowest
):
    monkeypatch.setattr("critprint.rules.rolling.roll", lambda dice, _: dice.minimum)
    smash = ("--party", party, "--ac", 15, "--d20", "20,20,1", *options)
    assert cli.json("roll", "horowitz", attacker, *smash)["damage"] == lowest


def test_an_enlarged_hero_is_large_for_a_severity_check(cli, party):
    def severity(*options):
        threat = ("--party", party, "--ac", 15, "--d20", "20,10", "--seed", 1, *options)
        return cli.json("roll", "severity", "Tall", *threat)["severity"]

    when_large = severity("--size", "Large")
    assert severity("--stance", "Enlarge Person") == when_large
    assert when_large > severity()


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("Pala", ["Smite Evil +16/+11 2d4+15", "(first hit) +16/+11 2d4+22", "ignores DR"]),
        ("Rider", ["Spirited Charge +14 3d8+21 2d8+29 4d8+43 2d8+59", "a single attack"]),
        ("Tall", ["Enlarge Person +11/+6 3d6+8", "Bane +13/+8 4d6+9", "Large size, −2 AC"]),
        ("Duo", ["and sap", "or shortbow", "off hand", "nonlethal", "Arcane Pool +11 1d6+5"]),
        (
            "Duo",
            ["Two-Weapon Fighting: −2 to hit in a full attack", "The attacker also casts a spell"],
        ),
        ("Boom", ["Normal +8 1d6+4 10 1d6+14 20", "+3d6 +3d6 +3d6 +3d6"]),
    ],
)
def test_a_handout_has_the_worked_figures(handout, name, phrases):
    text = handout(name)
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_no_row_combines_rivals(handout):
    assert "Smite Evil and Power Attack" in handout("Pala")
    rider = handout("Rider")
    assert "Challenge and Spirited Charge +14 3d8+42" in rider
    assert "Charge and Mounted" not in rider


def test_two_hasted_claws_make_three_attacks(handout):
    assert "Normal 3 at +9" in handout("Claw", "--buff", "Haste")


def test_the_sheet_shows_what_goes_together(sheet):
    text = sheet("marilith", "ettin")
    for phrase in ("and 5 +1 longswords (off hand)", "5 at +24", "OR 6 slams", "2 at +12"):
        assert phrase in text
    assert "+10 damage with longsword" in text
    assert "+5 damage with off-hand longswords" in text


def test_the_sheet_has_the_worked_figures_of_templates_and_giants(sheet):
    text = sheet("advanced owlbear", "young hill giant", "cloud giant")
    for phrase in ("2 at +10 20/×2 1d6+6", "hp 57", "+13/+8 20/×2 1d10+7", "hp 65", "4d6+30"):
        assert phrase in text


def test_the_sheet_shows_a_buffs_size_and_ac(sheet, party):
    assert "Tall (Large) 16" in sheet("owlbear", "--party", party, "--buff", "Enlarge Person")


def test_the_sheet_names_a_template_that_the_foes_name_leaves_out(sheet, write):
    block = "Old Grizzle CR 5\nAdvanced owlbear (Pathfinder RPG Bestiary 294, 224)\nhp 57\n"
    assert "Advanced · Large magical beast" in sheet(write("den.txt", block))
    assert "Advanced ·" not in sheet("advanced owlbear")


def test_the_sheet_tells_a_double_weapons_ends_apart(sheet, write):
    rows = "name,bab,melee\nMonk,2,quarterstaff +3/+3 (1d6+4/1d6+2)\n"
    rows += "Dwarf,12,urgrosh +18/+13/+8 (1d8+7/1d6+7)\n"
    text = sheet(write("ends.csv", rows))
    assert "and quarterstaff" in text
    assert "OR urgrosh" in text
    assert "off hand" in text


def test_the_sheet_warns_of_swarms(sheet):
    assert "no weapon damage" in sheet("bat swarm").lower()
    assert "half from piercing and slashing" in sheet("rat swarm").lower()


# A value for each field of a stance that a handout shows.
SHOWN = {
    "name": "Other",
    "hit": 5,
    "damage": 5,
    "attacks": 1,
    "weapon_dice": 1,
    "second_arrow": True,
    "precision": True,
    "spares": "Power Attack",
    "rule_name": "Challenge",
    "strength": 4,
    "dexterity": 4,
    "resized_dice": Dice.parse("2d6"),
    "extra_dice": Extra(Dice.parse("2d6"), "Own", stance="Own"),
    "multiples": 1,
    "charge": True,
    "single": True,
    "full_attack": True,
    "threat": 19,
    "critical_effects": (CriticalEffect("Supreme Charge", "Stunned", of_stance=True),),
}
IGNORED = {"type"}  # it decides only how several stances add up


def test_every_field_of_a_stance_is_shown_or_listed_as_ignored():
    assert set(Stance.__struct_fields__) == SHOWN.keys() | IGNORED


@pytest.mark.parametrize("field", SHOWN)
def test_a_handout_changes_with_each_field_that_it_shows(tables, field):
    stances, briefing = tables.core.stances, pages_of(tables.ruleset("horowitz")).briefing()
    sneak_attack = Extra(Dice.parse("1d6"), "sneak attack")
    bow = Attack("bow", (9, 4), Dice.parse("1d8"), extra=(sneak_attack,))
    bow = replace(bow, ability_use=replace(bow.ability_use, aim="dex", strength_share=1))

    def printed(stance):
        attack = replace(bow, stances=(stance,))
        without_rows = figures.to_hit_stances(attack, stances)
        ada = Creature("Ada", attacks=(attack,))
        notes = stance_notes(ada, lambda _: without_rows, stances)
        notes += figures.critical_notes(ada, briefing, tables.core)
        return figures.damage_lines(attack, briefing.results(attack), stances), notes

    plain = Stance("Own", hit=1)
    assert printed(replace(plain, **{field: SHOWN[field]})) != printed(plain)
