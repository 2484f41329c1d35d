"""The Cards screen, with no browser."""

import re
import shutil
from pathlib import Path

import pytest

from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

OLD_INIT = Path(__file__).parents[1] / "stored" / "init-1.1"
C03 = "/cards?table=crit&ref=C03"
OPTIONS = "/cards?system=critgen&view=options"


def files():
    paths = [*Path().glob("*.toml"), *Path().glob("[!.]*/*")]
    return {path.as_posix(): path.read_bytes() for path in paths}


def rules_in_force(system):
    return Tables(SYSTEMS, Path("house")).ruleset(system)


def cards_in_force(system, table):
    return {card.ref: card for card in rules_in_force(system).table(table).cards}


def test_the_first_change_makes_and_names_the_house_rules_in_one_step(tab):
    page = tab(C03).edit("/cards", {"slashing.title": "Cut Down"})
    assert list(files()) == ["critprint.toml", "house/crit.toml"]
    assert files()["critprint.toml"] == b'data = "house"\n'
    assert page.offer("undo") == "Change C03"
    page.undo()
    assert files() == {}


def test_typing_redraws_the_card_and_saves_nothing(tab):
    page = tab(C03)
    before = page.get("/cards/pages?table=crit&ref=C03").text
    page.edit("/cards", {"slashing.title": "Cut Down"}, preview=True)
    drafted = page.get("/cards/pages?table=crit&ref=C03&draft=1").text
    assert "<img" in drafted
    assert drafted != before
    assert files() == {}
    assert page.get("/cards/pages?table=crit&ref=C03").text == before


@pytest.mark.parametrize(
    ("address", "field", "typed", "said"),
    [
        (C03, "slashing.title", "Long " * 60, "too "),
        (OPTIONS, "note.1", "No fumbles 😀", "fonts"),
        (C03, "slashing.multiplier", "lots", "number"),
        ("/cards?table=horowitz-crit&ref=6", "range", "six", "six"),
        ("/cards?table=horowitz-crit&ref=6", "text", "Bleed 1d0", "1d0"),
    ],
)
def test_a_mistake_is_named_beside_its_field_and_not_saved(tab, address, field, typed, said):
    page = tab(address).edit("/cards", {field: typed})
    assert page.unsaved == [field]
    assert said in page.note(field)
    assert files() == {}


def test_a_range_says_what_it_replaces_and_does_not_overlap_a_row_of_the_group(tab):
    page = tab("/cards?table=horowitz-crit&ref=6").edit("/cards", {"range": "5-6"})
    assert page.state["ref"] == "5–6"
    assert "Built in, 5 is" in page.text
    assert tab("/cards?table=horowitz-crit&ref=5").state["ref"] == "5–6"
    page = tab("/cards?table=horowitz-crit&ref=7").edit("/cards", {"range": "6-7"})
    assert "overlap" in page.note("range")
    tab("/cards?table=horowitz-crit&ref=5–6").press("/cards", action="put-back")
    assert not rules_in_force("horowitz").stamp.house_ruled


def test_a_gap_in_a_chart_that_is_wholly_the_groups_is_named_beside_the_range(tab):
    Path("house").mkdir()
    shutil.copy(Path(__file__).parents[2] / "data" / "horowitz.toml", "house")
    page = tab("/cards?table=horowitz-crit&ref=40%2B").edit("/cards", {"range": "42+"})
    assert page.unsaved == ["range"]
    assert "gap" in page.note("range")


def test_cards_are_copied_removed_and_put_back(tab):
    assert tab(C03).press("/cards", action="copy").state["ref"] == "C53"
    page = tab(C03).press("/cards", action="remove")
    cards = cards_in_force("critgen", "crit")
    assert "C03" not in cards
    assert cards["C53"].panels[0].title == "Weathervane"
    page.press("/cards", action="put-back")
    tab("/cards?table=crit&ref=C53").press("/cards", action="remove")
    assert not rules_in_force("critgen").stamp.house_ruled


def test_a_wound_is_added_to_its_pile(tab):
    page = tab("/cards?system=severity").press("/cards", action="add piercing")
    page.edit("/cards", {"title": "Pinholed"})
    assert page.state["ref"].startswith("P")
    assert cards_in_force("severity", "wounds")[page.state["ref"]].panels[0].title == "Pinholed"


def test_a_change_by_another_program_to_the_same_field_is_not_overwritten(tab):
    page = tab(C03)
    tab(C03).edit("/cards", {"slashing.title": "Theirs"})
    page.edit("/cards", {"slashing.title": "Ours"}, status=409)
    page.edit("/cards", {"magic.title": "Ours"})
    titles = [panel.title for panel in cards_in_force("critgen", "crit")["C03"].panels]
    assert titles[2:] == ["Theirs", "Ours"]


def test_notes_are_added_changed_and_removed(tab):
    page = tab(OPTIONS).edit("/cards", {"note.1": "One."}).edit("/cards", {"note.2": "Two."})
    page.edit("/cards", {"note.2": "Second."}).press("/cards", action="remove-note One.")
    assert list(rules_in_force("critgen").rules.notes) == ["Second."]


def test_the_search_covers_the_system_and_finds_what_was_changed(tab):
    tab("/cards?table=fumble&ref=F02").edit("/cards", {"melee.title": "Zugzwang"})
    for search in ("zugz", "changed"):
        page = tab(f"/cards?table=crit&search={search}")
        assert page.text.count('id="open-') == 1
        assert 'id="open-fumble-F02"' in page.text


def test_house_rules_outside_the_folder_are_shown_but_not_changed(tab, tmp_path_factory):
    outside = tmp_path_factory.mktemp("elsewhere")
    (outside / "crit.toml").write_text(theirs := 'format = 2\nremove = ["C12"]\n')
    Path("critprint.toml").write_text(f"data = '{outside}'\n")
    assert "You play without this card" in tab("/cards?table=crit&ref=C12").text
    said = tab(C03).edit("/cards", {"slashing.title": "Cut Down"}, status=422)
    assert "outside the studio's folder" in said
    assert [path.read_text() for path in outside.iterdir()] == [theirs]


def test_a_file_with_a_mistake_is_explained_and_the_other_systems_still_open(tab, write):
    write("critprint.toml", 'data = "house"\n')
    Path("house").mkdir()
    write("house/crit.toml", "format = 2\n[cards.C03\n")
    assert 'class="trouble"><p>crit.toml' in tab(C03).text
    page = tab("/cards?table=horowitz-crit&ref=6").edit("/cards", {"range": "5-6"})
    assert page.unsaved == []


def test_editing_an_old_init_keeps_its_changes_and_its_files_can_be_had_back(tab, write):
    shutil.copytree(OLD_INIT, "house")
    write("critprint.toml", 'data = "house"\n')
    deck = Path("house/crit.toml")
    text = deck.read_text().replace('"Fatal Flaw"', '"Our Flaw"') + "\n# Agreed at the inn\n"
    text += '[cards.C90]\nany = { title = "Ours", multiplier = 3, text = "Knocked prone." }\n'
    deck.write_text(text)
    old_files, old_cards = files(), cards_in_force("critgen", "crit")

    page = tab("/cards?table=crit&ref=C07").edit("/cards", {"slashing.title": "Cut Down"})
    cards = cards_in_force("critgen", "crit")
    assert cards.pop("C07").panels[2].title == "Cut Down"
    del old_cards["C07"]
    assert cards == old_cards
    assert (cards["C03"].panels[1].title, cards["C90"].panels[0].title) == ("Our Flaw", "Ours")
    assert "Agreed at the inn" in deck.read_text()
    [copy] = Path("house").glob("*.old")
    assert copy.read_bytes() == old_files["house/crit.toml"]
    assert copy.name in page.text
    page.undo()
    assert files() == old_files


def test_own_decks_and_tables_are_listed_shown_and_printed_as_by_the_commands(tab, cli, write):
    write("luck.csv", "title,text\nWindfall,You gain +2 AC for 1 round.\n")
    write("weather.csv", "roll,text\n1-3,Drizzle\n4-6,Hail\n")
    for file, command, shown in (
        ("luck.csv", "deck", "Windfall"),
        ("weather.csv", "screen", "Hail"),
    ):
        assert f">{Path(file).stem}</a>" in tab("/cards").text
        page = tab(f"/cards?view=own&table={file}")
        assert shown in page.text
        cli.ok(command, file, "-o", "own.pdf")
        assert page.get(f"/cards/own?view=own&table={file}").data == Path("own.pdf").read_bytes()


def test_an_own_table_with_a_gap_is_explained_until_it_is_mended(tab, write):
    write("weather.csv", "d4,Result\n1,Rain\n3-4,Sun\n")
    for address in ("/cards", "/cards?view=own&table=weather.csv"):
        assert re.search(r"<p>weather\.csv[^<]*no result for 2", tab(address).text)
    write("weather.csv", "d4,Result\n1-2,Rain\n3-4,Sun\n")
    page = tab("/cards")
    assert ">weather</a>" in page.text
    assert "not listed" not in page.text


def test_a_log_of_sessions_is_not_taken_for_a_table_with_a_gap(tab, write):
    write("sessions.csv", "Session,Date,Summary\n1,May 3,Inn\n2,May 10,Goblins\n4,May 24,Ogres\n")
    assert "not listed" not in tab("/cards").text


@pytest.mark.parametrize("sentences", [10, 20, 40])
def test_a_rule_on_every_panel_is_told_how_much_to_cut_from_the_one_text(tab, sentences):
    typed = "It thinks the matter over. " * sentences
    page = tab(C03).press("/cards", action="add").edit("/cards", {"any.text": typed})
    counted = re.match(r"Each panel is \d+ lines \(about (\d+) characters\)", page.note("any.text"))
    shortened = typed[: -int(counted[1])]
    assert len(shortened) > 100
    assert page.edit("/cards", {"any.text": shortened}).unsaved == []


def test_a_rule_that_fits_only_one_panel_is_not_used_for_every_panel(tab):
    page = tab(C03).edit("/cards", {"magic.text": "It thinks the matter over. " * 10})
    assert page.unsaved == []
    before = files()
    assert "too long" in page.press("/cards", action="for-all magic", status=422)
    assert files() == before
    page.press("/cards", action="for-all slashing")
    assert len({panel.text for panel in cards_in_force("critgen", "crit")["C03"].panels}) == 1


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/cards?table=horowitz-crit&ref=3", "The text is empty. Fill it in."),
        ("/cards?table=horowitz-crit&ref=≤0", "It has no text. Say what happens on this row."),
        ("/cards?table=horowitz-fumble&ref=5", "It has no text. Say what happens on this row."),
    ],
    ids=["plain", "harmless", "hits the attacker"],
)
def test_an_emptied_row_is_refused_in_words_that_name_no_key_of_a_file(tab, address, said):
    page = tab(address).edit("/cards", {"text": ""})
    assert page.note("text") == said
    assert files() == {}


def test_with_nothing_changed_the_download_says_so(tab):
    response = tab("/cards").get("/cards/changes")
    assert response.status_code == 422
    assert "change nothing yet" in response.text
