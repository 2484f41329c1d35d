import pytest
from parties import read_party_text

from critprint.model.attack import Attack
from critprint.model.creature import Defenses


def defenses(kind="humanoid", lines=""):
    [creature] = read_party_text(f"Foe CR 2\nN Medium {kind}\n{lines}")
    return creature.defenses


@pytest.mark.parametrize("gap", ["\n", "; "])
def test_the_figures(gap):
    lines = [
        "AC 17, touch 9, flat-footed 15 (+2 Dex; touch 20 when hasted)",
        "hp 42 (5d10+15); fast healing 2",
        "Fort +7, Ref –2, Will 0; +2 vs. fear",
    ]
    saves = {"fortitude": 7, "reflex": -2, "will": 0}
    assert defenses("magical beast", gap.join(lines)) == Defenses(
        ac=17,
        touch_ac=9,
        flat_footed_ac=15,
        natural_armor=0,
        hp=42,
        cr="2",
        type="magical beast",
        saves=saves,
    )


@pytest.mark.parametrize(
    ("kind", "line", "criticals", "precision", "fortification"),
    [
        ("ooze", "", True, True, 0),
        ("aberration", "AC 12\nSQ compression, amorphous", True, True, 0),
        ("aberration", "AC 12\nLanguages Aklo; SQ amorphous", True, True, 0),
        ("aberration", "AC 12\nSQ amorphous limb, fortified casting", False, False, 0),
        ("outsider (air, elemental)", "", True, True, 0),
        ("vermin (swarm)", "", True, False, 0),
        ("outsider (aeon)", "", True, False, 0),
        ("outsider (protean)", "Defensive Abilities amorphous anatomy", False, False, 50),
        ("undead", "", False, False, 0),
        ("construct", "", False, False, 0),
        ("plant", "", False, False, 0),
        ("aberration", "Defensive Abilities amorphous; DR 5/magic", True, True, 0),
        ("aberration", "DR 5/—; Immune acid, critical\nhits; SR 15", True, False, 0),
        ("aberration", "Immune sneak attacks", False, True, 0),
        ("fey", "Immune cold and elemental traits", True, True, 0),
        ("fey", "Defensive Abilities incorporeal step, elemental resistance", False, False, 0),
        ("fey", "Immune cold; Weaknesses vulnerable to critical hits", False, False, 0),
        ("fey", "Immune critical hits (25%)", False, False, 25),
        ("fey", "Defensive Abilities evasion, Heavy Fortification", False, False, 75),
        ("fey", "Defensive Abilities fortification (50%)", False, False, 50),
        ("fey", "SPECIAL ABILITIES\nMist (Su) It is\nimmune to critical hits.", False, False, 0),
    ],
)
def test_what_stops_a_critical(kind, line, criticals, precision, fortification):
    found = defenses(kind, line)
    assert (found.crit_immune, found.precision_immune) == (criticals, precision)
    assert found.fortification == fortification


@pytest.mark.parametrize(
    ("kind", "line", "immunities"),
    [
        ("plant", "", "mind-affecting, paralyzed, sleep, stunned"),
        ("ooze", "", "paralyzed, sleep, stunned"),
        ("ooze", "Str 9, Int —, Wis 1", "mind-affecting, paralyzed, sleep, stunned"),
        ("fey", "Immune Nausea, trip, magic sleep effects, fire", "nauseated, prone, sleep"),
        ("fey", "Immune ability damage and drain", "ability damage, ability drain"),
        ("fey", "Immune physical ability damage", "physical ability damage"),
        ("fey", "Defensive Abilities immunity to fear, blinding aura", "fear"),
    ],
)
def test_immunities_are_given_their_fixed_names(kind, line, immunities):
    assert ", ".join(defenses(kind, line).immunities) == immunities


@pytest.mark.parametrize(
    ("subtypes", "stops"),
    [
        ("incorporeal", (False, False)),
        ("incorporeal, swarm", (True, False)),
        ("elemental", (True, True)),
    ],
)
def test_ghost_touch_defeats_only_what_incorporeality_grants(subtypes, stops):
    found = defenses(f"outsider ({subtypes})")
    plain, ghostly = Attack("axe", (1,)), Attack("+1 ghost touch axe", (1,))
    assert (found.stops_criticals(plain), found.stops_precision(plain)) == (True, True)
    assert (found.stops_criticals(ghostly), found.stops_precision(ghostly)) == stops


@pytest.mark.parametrize(
    ("cell", "rating"), [("0.17", "1/6"), ("0.13", "1/8"), ("½", "1/2"), ("CR 12/MR 5", "12")]
)
def test_a_challenge_rating_is_given_as_a_book_prints_it(cell, rating):
    [foe] = read_party_text(f"name,ac,cr\nFoe,12,{cell}", "foes.csv")
    assert foe.defenses.cr == rating


@pytest.mark.parametrize("cell", ["Light", "25", "25 %", "0.25"])
def test_a_fortification_cell(cell):
    [foe] = read_party_text(f"name,ac,fortification\nFoe,12,{cell}", "foes.csv")
    assert foe.defenses.fortification == 25


@pytest.mark.parametrize("feats", ["Dodge, Critical\nFocus", "Dodge,\nCritical FocusB, Run"])
def test_critical_focus_on_a_wrapped_line(feats):
    [foe] = read_party_text(f"Foe\nMelee axe +5 (1d8)\nFeats {feats}")
    assert foe.attacks[0].confirm_bonus == 4


def test_a_list_goes_on_over_any_number_of_lines():
    assert defenses(lines="Immune bleed\n" * 2000 + "Immune critical hits").crit_immune


@pytest.mark.parametrize(
    "immunity",
    [
        "critical hits from arrows",
        "critical hits (when in mist form)",
        "critical hits (mist form)",
        "critical hits [if hasted, or flying]",
        "stunning while raging",
        "stunning in a rage",
        "bleed and stunning (1/day)",
        "fire (120 points)",
        "elemental traits (wild shape only)",
    ],
)
def test_an_immunity_with_a_condition_is_only_printed(immunity):
    found = defenses(lines=f"Immune sleep, {immunity}")
    assert (found.crit_immune, found.immunities, found.energy_immunities) == (False, ("sleep",), ())
    assert found.conditional_immunities == (immunity,)


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("Defensive Abilities", "incorporeal (at night)"),
        ("Defensive Abilities", "fortification (50%) while in armor"),
        ("Defensive Abilities immunity to", "critical hits (in stone form)"),
        ("SQ", "amorphous when melted"),
        ("Immune", "bleed, critical hits, and stunning (in fire form)"),
        ("Immune", "(while raging) fear, critical hits"),
    ],
)
def test_any_other_protection_may_have_a_condition(label, text):
    found = defenses(lines=f"AC 12\n{label} {text}")
    assert (found.crit_immune, found.fortification, found.immunities) == (False, 0, ())
    assert found.conditional_immunities == (text,)


@pytest.mark.parametrize("aside", ["(Ex)", "(see below)", "(charms, compulsions, and phantasms)"])
def test_an_explanation_is_no_condition(aside):
    found = defenses(lines=f"Immune mind-affecting effects {aside}")
    assert (found.immunities, found.conditional_immunities) == (("mind-affecting",), ())


def test_traits_may_make_an_exception():
    found = defenses("construct", "Immune construct traits (except mind-affecting effects)")
    assert ("bleed" in found.immunities, "mind-affecting" in found.immunities) == (True, False)


def test_what_traits_grant_is_told_from_the_rest():
    line = "DR 5/cold iron and good; Immune fire, nausea, sleep; Resist acid 5, cold or sonic 10"
    found = defenses("undead", line)
    assert found.traits == ("undead",)
    assert set(found.immunities) - set(defenses("undead", "").immunities) == {"nauseated"}
    assert (found.dr, found.energy_immunities) == ("5/cold iron and good", ("fire",))
    assert found.resistances == {"acid": 5, "cold": 10, "sonic": 10}


@pytest.mark.parametrize(
    "armor",
    ["17, touch 15, flat-footed 13", "17 total; 13 flat-footed; 15 touch", "17 (Touch: 15, FF 13)"],
)
def test_ways_to_give_the_three_armor_classes(armor):
    found = defenses(lines=f"AC {armor}")
    assert (found.ac, found.touch_ac, found.flat_footed_ac) == (17, 15, 13)


@pytest.mark.parametrize(
    ("level", "rating", "taken"), [("", "", None), ("", "1/3", 1), ("", "6", 6), ("7", "6", 7)]
)
def test_the_level_is_a_hero_s_level_or_else_the_cr(level, rating, taken):
    [foe] = read_party_text(f"name,ac,level,cr\nFoe,12,{level},{rating}", "foes.csv")
    assert foe.level == taken


def test_the_columns_for_an_encounter_sheet():
    text = "name,ac,Count,BAB,Flat-Footed,CMD,DR,Source\nFoe,12,3,+6/+1,11,19,5/magic,Fen Folio"
    [foe] = read_party_text(text, "foes.csv")
    assert (foe.count, foe.bab, foe.source) == (3, 6, "Fen Folio")
    assert (foe.defenses.flat_footed_ac, foe.defenses.cmd, foe.defenses.dr) == (11, 19, "5/magic")


@pytest.mark.parametrize(
    ("lines", "sr", "vulnerabilities"),
    [
        ("Immune fire; SR 18\nWeaknesses vulnerability to cold", 18, ("cold",)),
        (
            "Resist acid 5; Weakness fear of fire, vulnerable to sonic and cold",
            None,
            ("cold", "sonic"),
        ),
        ("Spell Resistance: 12\nVulnerabilities: Fire, acid", 12, ("acid", "fire")),
        ("Weaknesses light sensitivity, vulnerable to cold iron", None, ()),
    ],
)
def test_spell_resistance_and_vulnerabilities(lines, sr, vulnerabilities):
    found = defenses(lines=lines)
    assert (found.sr, found.vulnerabilities) == (sr, vulnerabilities)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "name,ac,SR,Vulnerable\nImp,15,18,cold"),
        ("a.md", "```statblock\nname: Imp\nac: 15\nSR: 18\nweak: [vulnerable to cold]\n```"),
        (
            "a.xml",
            '<character name="Imp"><resistances><special name="Spell Resistance (18)"/>'
            '</resistances><weaknesses><special name="Vulnerability to Cold"/></weaknesses>'
            "</character>",
        ),
    ],
)
def test_spell_resistance_and_vulnerabilities_are_read_from_each_kind_of_file(name, text):
    found = read_party_text(text, name)[0].defenses
    assert (found.sr, found.vulnerabilities) == (18, ("cold",))


def test_spell_resistance_with_a_condition_is_printed_for_the_gm():
    found = defenses(lines="SR 21 (in water only)")
    assert (found.sr, found.conditional_immunities) == (None, ("SR 21 (in water only)",))


@pytest.mark.parametrize(("own", "sr"), [("25", 25), ("12", 18), ("25 in water", 18)])
def test_the_highest_spell_resistance_counts_wherever_it_is_listed(own, sr):
    [foe] = read_party_text(f"name,ac,sr,resist\nFoe,12,{own},spell resistance 18", "foes.csv")
    assert foe.defenses.sr == sr
