"""Panels by name, screens that fit their pockets, and print that follows the house rules."""

import re
from pathlib import Path

import pdfplumber
import pdfs
import pytest
from pdfs import assert_page_is_sound

from critprint.systems import SYSTEMS
from critprint.tables.toml_file import built_in_bytes

CHARTS = ["Hit Categories", "Critical Effects", "Fumbles"]
WOUNDS = ["Severity in Brief", "Bludgeoning and Piercing Wounds", "Slashing and Magic Wounds"]
STORED = Path(__file__).parents[1] / "stored"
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
        return [bookmark[1].partition(": ")[2] for bookmark in pdf.doc.get_outlines()]


@pytest.mark.parametrize(
    ("system", "pockets", "expected"),
    [
        ("horowitz", 1, ["Horowitz in Brief"]),
        ("horowitz", 2, ["Horowitz in Brief", "Conditions"]),
        ("horowitz", 3, CHARTS),
        ("horowitz", 5, [*CHARTS, "Conditions", "Reading a Row"]),
        ("severity", 3, WOUNDS),
        ("severity", 4, [*WOUNDS, "Mishaps"]),
        ("critgen", 4, ["CritGen in Brief", "Conditions", "Reading a Card", "CritGen Rulings"]),
    ],
)
def test_pockets_get_the_most_useful_panels(cli, system, pockets, expected):
    screen(cli, system, "--pockets", pockets)
    assert titles() == expected


def test_the_closing_message_says_what_the_pockets_leave_out(cli):
    said = cli.ok("screen", "severity", "--pockets", 1)
    assert "Left to the cards: wounds and mishaps." in said
    assert len(screen(cli, "severity", "--panels", re.search(r"--panels (\S+)\.", said)[1])) == 4
    assert "loose" not in cli.ok("screen", "horowitz", "--pockets", 7)


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("way", ["landscape", "portrait"])
def test_each_shared_panel_is_one_sheet_above_its_floor(cli, house, paper, way):
    for system in SYSTEMS:
        data = house(f"{system}.toml", "notes = []", f"notes = {NOTES}")
    names = "summary,rulings,reading,feats,conditions,players"
    pages = screen(cli, "--panels", names, "--paper", paper, "--orientation", way, *data)
    for (page, characters), floor in zip(
        pdfs.characters("s.pdf"), [9, 10, 10, 10, 10, 20] * 3, strict=True
    ):
        assert_page_is_sound(page, characters, floor)
    assert all(note in page for note in NOTES for page in pages[1::6])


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
    for page in screen(cli, "--panels", "rulings,feats", "--paper", paper):
        assert not re.search("(Critical feats|At the table) (Rules|Mechanics)", page)


def test_an_unknown_panel_lists_the_known_ones(cli):
    message = cli.fails(2, "screen", "critgen", "--panels", "grid")
    assert (
        "summary, criticals, fumbles, reading, rulings, feats, conditions and players"
        in pdfs.squash(message)
    )


def test_a_kit_has_no_screen_for_a_system_without_the_panels_named(cli):
    cli.ok("kit", "--panels", "Grid", "--only", "R01")
    assert [file.name for file in Path("output").glob("screen*")] == ["screen-horowitz.pdf"]


def test_the_players_panel_carries_the_themes_title(cli, write):
    theme = write("theme.toml", 'format = 1\ntitle = "The Salted Shore"')
    assert all(
        "The Salted Shore" in page for page in screen(cli, "--panels", "players", "--theme", theme)
    )


@pytest.mark.parametrize("paper", ["a5", "5.5x8.5in"])
@pytest.mark.parametrize("way", ["landscape", "portrait"])
def test_the_hit_grid_stays_whole_on_half_a_sheet(cli, tables, paper, way):
    first = screen(cli, "horowitz", "--panels", "grid", "--paper", paper, "--orientation", way)[0]
    assert all(name in first for name in tables.ruleset("horowitz").categories.values())


def test_each_horowitz_chart_fits_a_half_letter_pocket(cli):
    assert len(screen(cli, "horowitz", "--pockets", 3, "--paper", "5.5x8.5in")) == 3


def test_the_conditions_are_all_34_from_a_to_z(cli):
    names = [entry["title"] for entry in cli.json("show", "conditions")["entries"]]
    core = {name.replace("_", " ") for name in CORE_CONDITIONS.split()}
    assert len(core) == 34
    assert core <= set(names)
    assert names == sorted(names)


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("Stable", "no one has aided you, you lose 1 hit point"),
        ("Dying", "A natural 20 succeeds"),
        ("Deafened", "fail Perception by sound"),
        ("Panicked", "no other actions"),
        ("Pinned", "concentration"),
        ("Invisible", "miss you half the time"),
        ("Helpless", "coup de grace (a full-round action) is an automatic critical hit"),
    ],
)
def test_a_condition_has_each_of_its_parts(tables, name, part):
    assert part in next(
        condition.text for condition in tables.conditions.conditions if condition.name == name
    )


def test_a_condition_that_a_listed_one_names_is_listed_too(cli, tables):
    assert not any(
        "helpless" in entry.text for entry in tables.ruleset("horowitz").rules.crit.entries
    )
    assert "coup de grace" in screen(cli, "horowitz", "--panels", "conditions")[0]


def test_the_conditions_panel_has_those_that_the_entries_name(cli, house):
    [usual] = screen(cli, "horowitz", "--panels", "conditions")
    data = house("horowitz.toml", "Mute until healed", "Petrified until healed")
    [changed] = screen(cli, "horowitz", "--panels", "conditions", *data)
    assert ("Mute" in usual, "Petrified" in usual) == (True, False)
    assert ("Mute" in changed, "Petrified" in changed) == (False, True)


@pytest.mark.parametrize(
    ("system", "own", "foreign"),
    [("critgen", "end of its own turn", "start of"), ("severity", "the save’s DC", "DC 15")],
)
def test_a_kit_for_one_system_has_only_its_rule_for_bleed(kit, system, own, foreign):
    [card] = (
        card for card in pdfs.cards(kit(system) / "deck-conditions.pdf") if card.endswith("N03")
    )
    panel = pdfs.pages(kit(system) / f"screen-{system}.pdf")[-1].partition("Bleed")[2]
    for text in (card, panel.partition("Blinded")[0]):
        assert (own in text, foreign in text) == (True, False)


def test_a_rule_for_an_unknown_system_is_refused(cli, house):
    data = house("conditions.toml", '["CritGen"]', '["Critgem"]')
    assert "unknown system 'critgem'" in cli.fails(1, "check", *data)


def test_our_rulings_are_marked_by_the_block(kit):
    sheets = [page for system in SYSTEMS for page in pdfs.pages(kit() / f"screen-{system}.pdf")]
    assert "†" not in "".join(sheets + pdfs.cards(kit() / "deck-reference.pdf"))
    before, _, after = sheets[0].partition("Our rulings")
    assert ("A threat:" in before, "Maximum damage:" in after) == (True, True)


def test_a_category_out_of_reach_is_left_out(cli, house):
    data = house("horowitz.toml", 'natural_1 = "catastrophe"', 'natural_1 = "fumble"')
    cli.ok("deck", "reference", *data)
    pages = screen(cli, "horowitz", "--panels", "summary,grid,fumbles,players", *data)
    text = " ".join([*pdfs.cards("output/deck-reference.pdf"), *pages])
    assert not re.search("Catastrophe|Hard to miss", text)


def test_reading_explains_just_the_phrases_that_the_entries_use(cli):
    horowitz, severity, critgen = screen(cli, "--panels", "reading")
    pages = {"horowitz": horowitz, "severity": severity, "critgen": critgen}

    def systems_that_explain(phrase):
        return [system for system, text in pages.items() if f"{phrase}:" in text]

    assert systems_that_explain("Slain") == ["severity"]
    assert systems_that_explain("Your level") == ["severity", "critgen"]
    assert systems_that_explain("Until healed") == ["horowitz", "severity"]


def test_a_groups_own_definitions_replace_ours(cli, write):
    own = {"Bleed": "It runs until dawn.", "Minion": "Any card slays it."}
    lines = [f'definitions.{term} = {{ text = "{text}" }}' for term, text in own.items()]
    write("critgen.toml", "\n".join(["format = 2", *lines]))
    data = ("--data", ".")
    [page] = screen(cli, "critgen", "--panels", "reading", *data)
    assert all(f"{term}: {text}" in page for term, text in own.items())
    assert page.count("Bleed:") == 1


def test_wounds_too_long_to_share_a_panel_leave_the_pockets_to_others(cli, house):
    wounds = built_in_bytes("wounds.toml").decode()
    longer = re.sub(
        r'(light = ")', r"\1It reels from the force of the blow, and howls aloud. ", wounds
    )
    assert len(screen(cli, "severity", "--pockets", 5, *house("wounds.toml", wounds, longer))) == 5
    assert titles()[1:3] == ["Bludgeoning Wounds", "Piercing Wounds"]


FIRST_ONLY = ("only_first_attack_fumbles = false", "only_first_attack_fumbles = true")


@pytest.mark.parametrize(
    ("system", "change", "panels", "words"),
    [
        ("horowitz", FIRST_ONLY, "grid,fumbles", "Only the first attack of a turn"),
        ("severity", FIRST_ONLY, "check,mishaps-1", "Only the first attack of a turn"),
        ("critgen", FIRST_ONLY, "fumbles", "Only the first attack of a turn"),
        (
            "critgen",
            ("fumble_range = [1]", "fumble_range = []"),
            "fumbles",
            "unless a spell or a curse",
        ),
        ("critgen", ("weapon = false", "weapon = true"), "criticals", "by 1 for a ×3 weapon"),
    ],
)
def test_an_option_that_is_on_stands_wherever_the_rules_do(
    cli, house, write, kit, system, change, panels, words
):
    assert words not in pdfs.text(kit() / f"screen-{system}.pdf")
    data = house(f"{system}.toml", *change)
    pages = screen(cli, system, "--panels", f"{panels},summary,players,rulings", *data)
    party = write("p.csv", "name,attack\nAda,greataxe +3 (1d12+1)\n")
    cli.ok("deck", "reference", "-o", "cards.pdf", *data)
    cli.ok("guide", system, "-o", "guide.pdf", *data)
    cli.ok("encounter", party, "--system", system, "-o", "fight.pdf", *data)
    cli.ok("handouts", party, "--system", system, "-o", "handouts", *data)
    pages += map(pdfs.text, ("cards.pdf", "guide.pdf", "fight.pdf", "handouts/Ada.pdf"))
    assert [words in page for page in pages] == [True] * len(pages)


def test_notes_go_with_the_rows_that_need_them(cli, house):
    for _ in range(2):
        house("horowitz.toml", "again = 2 }", 'text = "Winded" }')
        data = house("horowitz.toml", "again = 3 }", 'text = "Winded" }')
    assert "Rolling again" not in " ".join(screen(cli, "horowitz", *data))
    assert "Rolling again" in " ".join(screen(cli, "horowitz"))


def test_the_immunities_are_worded_from_the_core_rules(cli, house):
    data = house("core.toml", 'aeon.immune = ["critical hits"', 'aeon.immune = ["fear"')
    assert "Aeon Normal Normal fear" in screen(cli, "horowitz", "--panels", "rulings", *data)[0]


def test_a_short_chart_has_large_type_in_rows_that_do_not_stretch(cli):
    data = STORED / "format-1"
    cli.ok("screen", "horowitz", "--data", data, "--panels", "criticals")
    with pdfs.skipping_art, pdfplumber.open("output/screen-horowitz.pdf") as pdf:
        [first], [second] = (pdf.pages[0].search(words) for words in ("Roll 2 times", "Dazed for"))
    size = first["chars"][0]["size"]
    assert size >= 18
    assert 0 < first["top"] - second["top"] < 3.5 * size
