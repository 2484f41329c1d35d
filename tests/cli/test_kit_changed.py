"""`kit --changed` prints just the cards and panels that house rules change."""

import re
from pathlib import Path
from typing import NamedTuple

import pdfs
import pytest

import critprint

NEW_CRIT = '[cards.C53]\nany = { title = "Toll", multiplier = 3, text = "Knocked prone." }'
NEW_FUMBLE = '[cards.F10]\nmelee = { title = "Loose Cobble", text = "You fall prone." }'


def rules(**files):
    """Write a folder of house rules, with each text under its file's stem, and name it."""
    Path("ours").mkdir()
    for name, text in files.items():
        Path(f"ours/{name}.toml").write_text(f"format = 2\n{text}\n", encoding="utf-8")
    return "ours"


class Reprint(NamedTuple):
    cards: list[str]  # their refs
    panels: list[str]  # their bookmarks


def reprinted(*systems, **options):
    """Run `kit --changed`, and return the cards in its PDF and the panels in its report."""
    written = critprint.kit(*systems, changed=True, **options)
    cards_file = Path("output/changed-cards.pdf")
    cards = pdfs.cards(cards_file) if cards_file in written else []
    refs = [re.findall(r"\b[A-Z]\d\d\b", card)[-1] for card in cards]
    panels = re.search(r"^Panels: (.*)\.$", written.report, re.MULTILINE)
    return Reprint(refs, panels[1].split("; ") if panels else [])


def test_cards_of_two_decks_share_a_sheet_and_keep_their_own_backs(cli):
    data = rules(crit=f'remove = ["C12"]\n{NEW_CRIT}', fumble=NEW_FUMBLE)
    said = cli.ok("kit", "critgen", "--changed", "--data", data)
    assert "2 poker cards on 1 sheet" in said
    assert "Take out of your decks: C12." in said
    fronts, backs = (page.lower() for page in pdfs.pages("output/changed-cards.pdf"))
    assert "toll" in fronts and "loose cobble" in fronts
    assert "critical hit" in backs and "fumble" in backs


def test_a_row_reprints_its_panel_under_its_number_in_the_whole_screen():
    data = rules(horowitz='crit = [{ roll = 4, text = "Bleed 7" }]')
    [path] = critprint.kit("horowitz", changed=True, data=data)
    [whole] = critprint.screen("horowitz", data=data)
    assert path.name == "changed-panels.pdf"
    assert pdfs.pages(path) == [page for page in pdfs.pages(whole) if "Bleed 7" in page]


def test_the_panels_are_those_of_the_pockets():
    data = rules(horowitz='crit = [{ roll = 4, text = "Bleed 7" }]')
    assert reprinted(data=data, pockets=1) == Reprint([], ["Horowitz: Horowitz in Brief"])


def test_a_note_reprints_the_rulings_and_no_card_of_a_deck():
    changed = reprinted(data=rules(critgen='notes = ["Minions never fumble."]'))
    assert changed.panels == ["CritGen: CritGen Rulings"]
    assert all(ref.startswith("R") for ref in changed.cards)


def test_an_option_reprints_the_reference_cards_that_state_it():
    data = rules(severity="only_first_attack_fumbles = true")
    cards, _ = critprint.kit("severity", changed=True, data=data)
    assert all("first attack" in card for card in pdfs.cards(cards))


def test_a_number_that_every_wound_shows_reprints_them_all_and_no_mishap():
    changed = reprinted("severity", data=rules(severity='bonus_damage = "1d8"'))
    wounds = [ref for ref in changed.cards if ref[0] in "BPSM"]
    assert len(wounds) == 4 * 12  # twelve for each damage type
    assert not any(ref.startswith("X") for ref in changed.cards)


def test_a_short_entry_with_a_save_does_not_take_over_the_worked_examples():
    short = '[cards.C03]\nslashing = { title = "Ow", multiplier = 2, text = "Dazed. Will save." }'
    assert reprinted(data=rules(crit=short)) == Reprint(["C03"], [])


def test_a_line_to_read_aloud_counts_though_the_code_stays(house, tables):
    flavor = tables.ruleset("critgen").table("crit").cards[2].panels[0].flavor
    _, data = house("crit.toml", flavor, "Thud.")
    assert reprinted(data=data) == Reprint(["C03"], [])


def test_cards_are_picked_by_hand_across_decks():
    [path] = critprint.kit("critgen", changed=True, only="C03,F10", data=rules(crit=NEW_CRIT))
    first, second = pdfs.cards(path)
    assert "C03" in first and "F10" in second


def test_a_typed_party_is_said_to_be_ignored_but_a_stored_one_is_not(cli, write):
    command = ("kit", "critgen", "--changed", "--data", rules(crit=NEW_CRIT))
    party = write("party.csv", "name,attack\nAda,club +2 (1d6)")
    warning = "Warning: --party was ignored: --changed prints no handouts.\n"
    assert cli(*command, "--party", party).err == warning
    write("critprint.toml", f'party = "{party}"\nsystem = "critgen"\nbuff = "Haste"')
    assert cli(*command).err == ""


def test_a_change_to_another_system_leaves_nothing_to_print():
    with pytest.raises(critprint.CritprintError, match="no card or panel of Horowitz"):
        critprint.kit("horowitz", changed=True, data=rules(crit=NEW_CRIT))
    assert not Path("output").exists()


def test_without_house_rules_the_message_names_the_option():
    with pytest.raises(critprint.CritprintError, match="Name their folder with `data`"):
        critprint.kit(changed=True)


def test_a_condition_reprints_its_card_and_the_panel_of_conditions(house, tables):
    by_ref = tables.conditions.by_ref()
    ref, shaken = next((ref, condition) for ref, condition in by_ref if condition.name == "Shaken")
    _, data = house("conditions.toml", shaken.lines[-1], "You can only hum.")
    changed = reprinted("critgen", data=data)
    assert changed.cards == [ref]
    assert changed.panels == ["CritGen: Conditions"]
