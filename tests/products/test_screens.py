"""Panels by name, screens that fit their pockets, and print that follows the house rules."""

import re
from pathlib import Path

import pdfplumber
import pdfs
import pytest
from pdfs import assert_page_is_sound

from critprint.systems import SYSTEMS

SUMMARY = "Criticals and Fumbles"
CHARTS = ["Hit Categories", "Critical Effects", "Fumbles"]
MISHAPS = ["Mishaps: Melee and Ranged", "Mishaps: Natural and Magic"]
CORE_CONDITIONS = """Bleed Blinded Broken Confused Cowering Dazed Dazzled Dead Deafened Disabled
Dying Energy_Drained Entangled Exhausted Fascinated Fatigued Flat-Footed Frightened Grappled
Helpless Incorporeal Invisible Nauseated Panicked Paralyzed Petrified Pinned Prone Shaken Sickened
Stable Staggered Stunned Unconscious"""
NOTES = [
    "Minions never fumble, and drop at any critical hit.",
    "A hero point <b>rerolls</b> one fumble, once in each session.",
    "Bosses shrug off the first effect of a fight, but still take the damage.",
]


def screen(cli, *options):
    cli.ok("screen", *options, "-o", "s.pdf")
    return pdfs.pages("s.pdf")


def titles(path="s.pdf"):
    with pdfplumber.open(path) as pdf:
        return [it[1].partition(": ")[2] for it in pdf.doc.get_outlines()]


@pytest.mark.parametrize(
    ("system", "pockets", "expected"),
    [
        ("horowitz", 1, [SUMMARY]),
        ("horowitz", 2, [SUMMARY, "Conditions"]),
        ("horowitz", 3, CHARTS),
        ("horowitz", 4, [*CHARTS, "Conditions"]),
        ("horowitz", 12, [*CHARTS, "Conditions", "Rulings"]),
        ("severity", 3, [SUMMARY, "Conditions", "Rulings"]),
        ("severity", 4, ["Severity Check", *MISHAPS, "Conditions"]),
        ("critgen", 4, [SUMMARY, "Conditions", "Rulings", "Threats and Fumbles"]),
    ],
)
def test_pockets_get_the_most_useful_panels(cli, system, pockets, expected):
    screen(cli, system, "--pockets", pockets)
    assert titles() == expected


def test_the_closing_message_says_what_the_pockets_leave_out(cli):
    said = cli.ok("screen", "severity", "--pockets", 1)
    assert "Left to the cards: wounds and mishaps." in said
    assert len(screen(cli, "severity", "--panels", re.search(r"--panels (\S+)\.", said)[1])) == 2
    assert "loose" not in cli.ok("screen", "horowitz", "--pockets", 5)


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("way", ["landscape", "portrait"])
def test_each_shared_panel_is_one_sheet_above_its_floor(cli, house, paper, way):
    for system in SYSTEMS:
        data = house(f"{system}.toml", "notes = []", f"notes = {NOTES}")
    names = "summary,rulings,conditions,players"
    pages = screen(cli, "--panels", names, "--paper", paper, "--orientation", way, *data)
    for (page, characters), floor in zip(
        pdfs.characters("s.pdf"), [9, 10, 10, 20] * 3, strict=True
    ):
        assert_page_is_sound(page, characters, floor)
    assert all(note in page for note in NOTES for page in pages[1::4])


def test_a_panel_too_long_for_its_pocket_is_refused_with_a_size_that_would_do(cli):
    message = cli.fails(1, "screen", "horowitz", "--pockets", 3, "--paper", "a5")
    assert "one pocket" in message
    assert not Path("output").exists()
    paper = re.search(r"--paper ([\w.]+\w)", message)[1]
    assert len(screen(cli, "horowitz", "--pockets", 3, "--paper", paper)) == 3


def test_the_summary_has_room_for_a_few_longer_rows(cli, house):
    for row in ("Dazed for 1 round", "Knocked prone", "Smash on yourself"):
        data = house("horowitz.toml", row, f"{row}, and you lose your next swift action")
    for paper in ("letter", "a4"):
        assert len(screen(cli, "horowitz", "--pockets", 1, "--paper", paper, *data)) == 1


@pytest.mark.parametrize("paper", ["a5", "4x6in", "6x4in"])
def test_no_sheet_ends_with_a_heading(cli, paper):
    for page in screen(cli, "--panels", "rulings", "--paper", paper):
        assert not re.search("(Feats and items|At the table) (Rules|Mechanics)", page)


def test_an_unknown_panel_lists_the_known_ones(cli):
    message = cli.fails(2, "screen", "critgen", "--panels", "grid")
    assert "summary, criticals, fumbles, rulings, conditions and players" in pdfs.squash(message)


def test_a_kit_has_no_screen_for_a_system_without_the_panels_named(cli):
    cli.ok("kit", "--panels", "Grid", "--only", "R01")
    assert [it.name for it in Path("output").glob("screen*")] == ["screen-horowitz.pdf"]


def test_the_players_panel_carries_the_themes_title(cli, write):
    theme = write("theme.toml", 'format = 1\ntitle = "The Salted Shore"')
    assert all(
        "The Salted Shore" in it for it in screen(cli, "--panels", "players", "--theme", theme)
    )


@pytest.mark.parametrize("paper", ["a5", "5.5x8.5in"])
@pytest.mark.parametrize("way", ["landscape", "portrait"])
def test_the_hit_grid_stays_whole_on_half_a_sheet(cli, tables, paper, way):
    first = screen(cli, "horowitz", "--panels", "grid", "--paper", paper, "--orientation", way)[0]
    assert all(name in first for name in tables.ruleset("horowitz").categories.values())


def test_each_horowitz_chart_fits_a_half_letter_pocket(cli):
    assert len(screen(cli, "horowitz", "--pockets", 3, "--paper", "5.5x8.5in")) == 3


def test_the_conditions_are_all_34_and_the_released_refs_stay(cli):
    names = {it["ref"]: it["title"] for it in cli.json("show", "conditions")["entries"]}
    core = {name.replace("_", " ") for name in CORE_CONDITIONS.split()}
    assert len(core) == 34
    assert core <= set(names.values())
    released = list(names.values())[:27]
    assert released == sorted(released)
    assert (names["N01"], names["N03"], names["N27"]) == ("Ability Damage", "Bleed", "Unconscious")


def test_the_conditions_panel_has_those_that_the_entries_name(cli, house):
    [usual] = screen(cli, "horowitz", "--panels", "conditions")
    data = house("horowitz.toml", "Mute until healed", "Petrified until healed")
    [changed] = screen(cli, "horowitz", "--panels", "conditions", *data)
    assert ("Mute" in usual, "Petrified" in usual) == (True, False)
    assert ("Mute" in changed, "Petrified" in changed) == (False, True)


@pytest.mark.parametrize(
    ("system", "own", "foreign"),
    [("critgen", "end of your turn", "start of"), ("severity", "the save’s DC", "DC 15")],
)
def test_a_kit_for_one_system_has_only_its_rule_for_bleed(kit, system, own, foreign):
    card = pdfs.cards(kit(system) / "deck-conditions.pdf")[2]
    panel = pdfs.pages(kit(system) / f"screen-{system}.pdf")[-1].partition("Bleed")[2]
    for text in (card, panel.partition("Blinded")[0]):
        assert own in text
        assert not re.search(f"{foreign}|Horowitz|CritGen|Severity", text)
    assert all(it in pdfs.cards(kit() / "deck-conditions.pdf")[2] for it in (own, foreign))


def test_a_rule_for_an_unknown_system_is_refused(cli, house):
    data = house("conditions.toml", '["CritGen"]', '["Critgem"]')
    assert "unknown system 'critgem'" in cli.fails(1, "check", *data)


def test_a_dagger_always_has_its_key_and_stays_out_of_the_entries(cli, kit):
    sheets = [page for system in SYSTEMS for page in pdfs.pages(kit() / f"screen-{system}.pdf")]
    for text in sheets + pdfs.cards(kit() / "deck-reference.pdf"):
        assert ("† our ruling" in text) == ("†" in text.replace("† our ruling", ""))
    assert "Blinded until healed †" in sheets[1]
    assert cli.json("show", "horowitz-crit", 33)["entries"][0]["text"] == "Blinded until healed"


def test_a_category_out_of_reach_is_left_out_and_the_other_cards_keep_their_refs(cli, house):
    data = house("horowitz.toml", 'natural_1 = "catastrophe"', 'natural_1 = "fumble"')
    cli.ok("kit", "horowitz", "--panels", "summary,grid,fumbles,players", *data)
    cards = pdfs.cards("output/deck-reference.pdf")
    assert [card[-3:] for card in cards] == [f"R{n:02}" for n in range(1, 11) if n != 8]
    text = " ".join([*cards, pdfs.text("output/screen-horowitz.pdf")])
    assert not re.search("Catastrophe|Only a 1", text)


def test_notes_go_with_the_rows_that_need_them(cli, house):
    for _ in range(2):
        house("horowitz.toml", "again = 2 }", 'text = "Winded" }')
        data = house("horowitz.toml", "again = 3 }", 'text = "Winded" }')
    assert "Rolling again" not in " ".join(screen(cli, "horowitz", *data))
    assert "Rolling again" in " ".join(screen(cli, "horowitz"))


def test_an_empty_fumble_range_drops_the_fumble_panel(cli, house):
    data = house("critgen.toml", "fumble_range = [1]", "fumble_range = []")
    screen(cli, "critgen", *data)
    assert titles() == ["Drawing a Critical", "Rulings", "Conditions"]
    assert "natural 1" not in " ".join(screen(cli, "critgen", "--panels", "summary,players", *data))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("critical_focus = 4", "critical_focus = 6", "Critical Focus: +6"),
        ("keen_factor = 2", "keen_factor = 3", "3 times as wide"),
        ("spellstrike_multiplier = 2", "spellstrike_multiplier = 3", "dice 3 times"),
        ("heavy = 75", "heavy = 80", "heavy is 80%"),
        ("die = 8", "die = 6", "Thundering rolls d6s"),
        ("protean.fortification = 50", "protean.fortification = 40", "Fortified 40%"),
        ('aeon.immune = ["critical hits"', 'aeon.immune = ["fear"', "Aeon Normal Normal fear"),
    ],
)
def test_the_rulings_are_worded_from_the_core_rules(cli, house, old, new, words):
    assert words in screen(cli, "horowitz", "--panels", "rulings", *house("core.toml", old, new))[0]


def test_a_short_chart_has_large_type_in_rows_that_do_not_stretch(cli):
    data = Path(__file__).parents[1] / "stored" / "format-1"
    cli.ok("screen", "horowitz", "--data", data, "--panels", "criticals")
    with pdfs.skipping_art, pdfplumber.open("output/screen-horowitz.pdf") as pdf:
        [first], [second] = (pdf.pages[0].search(it) for it in ("Roll 2 times", "Dazed for"))
    size = first["chars"][0]["size"]
    assert size >= 18
    assert 0 < second["top"] - first["top"] < 3.5 * size
