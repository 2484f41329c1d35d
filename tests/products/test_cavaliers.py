"""A cavalier's mounted charge, against figures worked out from the Advanced Player's Guide."""

import re

import pdfs
import pytest
from parties import TABLES, read_party_text

from critprint.model.words import crit_text

LANCE = "lance +20 (1d8+6/x3)"
SWORD = "longsword +20 (1d8+6/19-20)"


def party_text(level, attack, feats="", stances="", bab=20):
    header = "name,level,bab,ac,feats,attack,stances\n"
    return f'{header}Ysolde,{level},{bab},24,{feats},"{attack}",{stances}\n'


def charging(level, attack, stances, feats=""):
    [hero] = read_party_text(party_text(level, attack, feats), "party.csv")
    return TABLES.stances.changed(hero, stances.split("; "))


@pytest.fixture
def cavalier(write):
    return write(
        "party.csv", party_text("Cavalier 20", LANCE, "Tiring Critical", "Spirited Charge")
    )


@pytest.fixture
def roll(cli, cavalier):
    def rolled(system, *options):
        return cli.ok("roll", system, "Ysolde", "--party", cavalier, "--d20", "19,15", *options)

    return rolled


@pytest.mark.parametrize(
    ("level", "attack", "feats", "critical"),
    [
        ("Cavalier 10", LANCE, "", "20/×3"),
        ("Cavalier 11", LANCE, "", "19–20/×3"),
        ("Cavalier 10/Fighter 5", LANCE, "", "20/×3"),
        ("11", LANCE, "", "20/×3"),
        ("Cavalier 11", SWORD, "", "17–20/×2"),
        ("Cavalier 11", "scimitar +20 (1d6+6)", "", "15–20/×2"),
        ("Cavalier 11", "keen scimitar +20 (1d6+6)", "", "15–20/×2"),
        ("Cavalier 11", "lance +20 (1d8+6)", "Improved Critical (lance)", "19–20/×3"),
        ("Cavalier 11", "longsword +20 (1d8+6/17-20)", "", "17–20/×2"),
        ("Cavalier 11", "Dawnbringer +20 (1d8+6/19-20)", "", "17–20/×2"),
        ("Cavalier 11", "keen Dawnbringer +20 (1d8+6/19-20)", "", "19–20/×2"),
        ("Cavalier 11", "Dawnbringer +20 (1d8+6/17-20)", "", "17–20/×2"),
        ("Cavalier 11", "longbow +20 (1d8)", "", "20/×3"),
    ],
)
@pytest.mark.parametrize("stances", ["Mounted Charge", "Mounted Charge; Spirited Charge"])
def test_mighty_charge_doubles_a_threat_range_once(level, attack, feats, critical, stances):
    [weapon] = charging(level, attack, stances, feats).attacks
    assert crit_text(weapon) == critical


# Two doublings make a tripling, and each source's figure for a lance counts the lance's own.
@pytest.mark.parametrize(
    ("level", "attack", "stance", "multiple"),
    [
        (19, SWORD, "Mounted Charge", 1),
        (19, LANCE, "Spirited Charge", 3),
        (20, SWORD, "Mounted Charge", 2),
        (20, LANCE, "Mounted Charge", 3),
        (20, f"hooked {LANCE}", "Mounted Charge", 2),
        (20, SWORD, "Spirited Charge", 3),
        (20, LANCE, "Spirited Charge", 4),
        (20, LANCE, "Spirited Charge; Mounted Charge", 4),
    ],
)
def test_supreme_charge_multiplies_damage(level, attack, stance, multiple):
    hero = charging(f"Cavalier {level}", attack, stance)
    [weapon] = hero.attacks
    damage = sum((extra.dice for extra in weapon.extra), weapon.damage)
    assert str(damage) == f"{multiple}d8+{6 * multiple}"
    assert (weapon.bonuses, hero.defenses.ac) == ((24,), 24)
    assert len(weapon.critical_effects) == (1 if level == 20 else 0)


def test_a_touch_spell_gains_only_the_bonus_to_hit():
    spell = "shocking grasp +22 touch (5d6 electricity)"
    [grasp] = charging("Cavalier 20/Wizard 1", spell, "Mounted Charge").attacks
    assert (grasp.bonuses, str(grasp.damage), grasp.threat) == ((26,), "5d6", 20)
    assert (grasp.extra, grasp.critical_effects) == ((), ())


def test_a_charge_on_foot_gains_nothing():
    [lance] = charging("Cavalier 20", LANCE, "Charge").attacks
    assert (lance.bonuses, lance.threat, lance.extra, lance.critical_effects) == ((22,), 20, (), ())


def test_an_attack_loses_the_features_with_the_stance():
    [lance] = charging("Cavalier 20", LANCE, "Mounted Charge").attacks
    plain = lance.without_stances()
    assert (plain.threat, plain.extra, plain.critical_effects) == (20, (), ())


def test_check_shows_the_charge_unless_a_feature_is_removed(cli, cavalier, write, tmp_path):
    assert "Spirited Charge +4/+0 and threat 19–20 (plus 3d8+18)" in cli.ok("check", cavalier)
    write("stances.toml", 'format = 2\nremove = ["Mighty Charge"]\n')
    assert "Spirited Charge +4/+0 (plus 3d8+18)" in cli.ok("check", cavalier, "--data", tmp_path)


@pytest.mark.parametrize("system", ["horowitz", "severity", "critgen"])
def test_a_19_on_a_charge_stuns_beside_a_critical_feat(roll, system):
    assert "against AC 25: hit" in roll(system, "--ac", "25")
    rolled = roll(system, "--ac", "25", "--stance", "Spirited Charge")
    assert "19 + 24 = 43 against AC 25: threat" in rolled
    assert "Tiring Critical: Fatigued" in rolled
    assert "Stance Supreme Charge: Stunned for 1d4 rounds" in " ".join(rolled.split())
    assert "Will save, DC 30" in rolled
    assert "for this hit." not in rolled  # there is no choice of feats to make


def test_a_foe_that_is_immune_to_criticals_is_not_stunned(roll):
    rolled = roll("horowitz", "--target", "gray ooze", "--stance", "Spirited Charge")
    assert "Supreme Charge" not in rolled


@pytest.mark.parametrize(
    ("system", "damage"),
    [
        ("horowitz", "4d8+24 3d8+32 5d8+44 3d8+60"),
        ("severity", "4d8+24 3d8+32 3d6+3d8+32"),
        ("critgen", "4d8+24 4d8+24 5d8+30 6d8+36"),
    ],
)
def test_a_handout_has_the_charge(cli, cavalier, system, damage):
    cli.ok("handouts", cavalier, "--system", system, "-o", "h")
    printed = " ".join(pdfs.text("h/Ysolde.pdf").split())
    assert f"Spirited Charge (threat 19–20) +24 {damage}" in printed
    assert "Supreme Charge: On a mounted charge," in printed
    assert "Stunned for 1d4 rounds. A DC 30 Will save lessens that" in printed


def test_a_handout_gives_the_dc_in_words_without_a_base_attack_bonus(cli, write):
    party = write("party.csv", party_text("Cavalier 20", LANCE, bab=""))
    cli.ok("handouts", party, "--buff", "Mounted Charge", "-o", "h")
    printed = " ".join(pdfs.text("h/Ysolde.pdf").split())
    assert "Threat 19–20/×3" in printed
    assert "Its DC is 10 + base attack bonus." in printed


@pytest.mark.parametrize(
    ("stance", "in_rows", "in_note"),
    [
        ("Spirited Charge", ["19–20", "17–20"], []),
        ("Mounted Charge", ["19–20"], ["17–20"]),  # it adds no damage, and so no row, to a sword
    ],
)
def test_a_handout_gives_each_threat_range_once(cli, write, stance, in_rows, in_note):
    rows = f"Ysolde,Cavalier 11,{LANCE},{stance}\nYsolde,,{SWORD},{stance}\n"
    cli.ok("handouts", write("party.csv", f"name,class,attack,stances\n{rows}"), "-o", "h")
    printed = " ".join(pdfs.text("h/Ysolde.pdf").split())
    assert re.findall(r"\(threat (..–20)\)", printed) == in_rows
    assert re.findall(r"[^(]threat (..–20)", printed) == in_note
