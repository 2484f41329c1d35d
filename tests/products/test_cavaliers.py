"""A cavalier's mounted charge, against figures worked out from the Advanced Player's Guide."""

import re

import pdfs
import pytest
from parties import TABLES, read_party_text

from critprint.model.words import crit_text
from critprint.readers.creatures.building import at_level
from critprint.readers.creatures.creature_fields import read_creature
from critprint.readers.creatures.profile import Profile
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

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


def features_of(level):
    """Which of the three features a sword shows on a mounted charge, by their initials."""
    [sword] = charging(f'"{level}"', SWORD, "Mounted Charge").attacks
    has_feature = {
        "C": sword.bonuses == (24,),
        "M": sword.threat == 17,
        "S": "Supreme Charge" in [effect.name for effect in sword.critical_effects],
    }
    return "".join(initial for initial in has_feature if has_feature[initial])


# From Ultimate Combat and, for the fell rider, the Advanced Race Guide.
@pytest.mark.parametrize(
    ("level", "features"),
    [
        ("Cavalier (beast rider) 20", "CMS"),
        ("Cavalier (emissary) 20", "CM"),
        ("Cavalier (fell rider) 20", ""),
        ("Cavalier (gendarme) 20", "CM"),
        ("Cavalier (honor guard) 11", ""),
        ("Cavalier (honor guard) 20", "S"),
        ("Cavalier (luring cavalier) 20", ""),
        ("Cavalier (musketeer) 20", "CMS"),
        ("Cavalier (standard bearer) 20", "C"),
        ("Cavalier (strategist) 20", "CMS"),
        ("Cavalier 20 [Standard-Bearer]", "C"),
        ("Cavalier (emissary, honor guard) 20", ""),
        ("Cavalier (Order of the Lion; Emissary) 20", "CM"),
        ("Human luring cavalier 20", ""),
        ("Cleric (emissary) 1/Cavalier 20", "CMS"),
    ],
)
def test_an_archetype_gives_up_features(level, features):
    assert features_of(level) == features


@pytest.mark.parametrize(
    ("level", "attack", "stance", "multiple"),
    [
        (19, LANCE, "Mounted Charge", 2),
        (20, SWORD, "Mounted Charge", 3),
        (20, SWORD, "Spirited Charge", 3),
        (20, LANCE, "Mounted Charge", 4),
        (20, LANCE, "Spirited Charge", 4),
    ],
)
def test_transfixing_charge_includes_the_other_multiples(level, attack, stance, multiple):
    [weapon] = charging(f"Cavalier (gendarme) {level}", attack, stance).attacks
    damage = sum((extra.dice for extra in weapon.extra), weapon.damage)
    assert str(damage) == f"{multiple}d8+{6 * multiple}"
    effects = [effect.name for effect in weapon.critical_effects]
    assert effects == (["Transfixing Charge"] if level == 20 else [])


def warnings_of(level, core=TABLES.core):
    profile = Profile("Ysolde", fields={"class": level})
    read_creature(profile, core)
    return profile.doubts


def test_an_unknown_archetype_is_reported():
    [warning] = warnings_of("Cavalier (marsh warden) 11")
    assert warning.startswith("'marsh warden' is not a known cavalier archetype")
    assert "still counts Cavalier's Charge and Mighty Charge." in warning


@pytest.mark.parametrize(
    "level",
    [
        "Cavalier (marsh warden) 2",
        "Cavalier (marsh warden, fell rider) 20",
        "Cavalier (order of the lion) 20",
        "Cavalier (emissary archetype) 20",
        "Human (Taldan) cavalier 20",
        "Cavalier 11/Fighter (archer) 2",
    ],
)
def test_brackets_that_leave_no_doubt_give_no_warning(level):
    assert warnings_of(level) == []


def test_a_group_adds_an_archetype_and_is_told_of_a_misspelled_feature(cli, write, tmp_path):
    party = write("party.csv", party_text("Cavalier (marsh warden) 11", LANCE, "Spirited Charge"))
    rule = 'format = 2\n[archetypes]\n"Marsh Warden" = { class = "cavalier", replaces = ["%s"] }\n'
    write("stances.toml", rule % "Mighty Charge")
    assert "Spirited Charge +4/+0 (plus 2d8+12)" in cli.ok("check", party, "--data", tmp_path)
    write("stances.toml", rule % "Mity Charge")
    [warning] = warnings_of("Cavalier (marsh warden) 11", Tables(SYSTEMS, tmp_path).core)
    assert "replaces 'Mity Charge', which is not among the charge_features" in warning


def test_another_level_keeps_the_archetype():
    profile = Profile("Ysolde", fields={"level": "Cavalier (honor guard) 10"})
    raised = at_level(profile, 11, TABLES.weapons, TABLES.core)
    assert raised["class"] == "Cavalier (honor guard) 11"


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
