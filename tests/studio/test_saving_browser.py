"""Undo, and what is called saved, in a real browser."""

import mimetypes
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from studio_pages import field, settle

PARTY = "name,weapon,bonus,damage\nOda,rapier,+7,1d6+2\nBram,greataxe,+9,1d12+7\n"
PARTY_FILE = Path("party.csv")


@pytest.fixture(autouse=True)
def party(write):
    write("party.csv", PARTY)


def enter(page, label, text):
    field(page, label).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def test_a_removed_hero_comes_back_after_a_restart(studio):
    with studio("party") as page:
        page.get_by_role("button", name="Remove this hero").dblclick()
        settle(page)
        assert re.findall("Oda|Bram", PARTY_FILE.read_text()) == ["Bram"]
    with studio("party") as page:
        page.get_by_role("button", name="Undo Remove Oda").click()
        expect(field(page, "Name")).to_have_value("Oda")
        assert PARTY_FILE.read_text() == PARTY
        page.keyboard.press("Control+Shift+Z")
        expect(page.locator("#history-message")).to_have_text("Redone: Remove Oda")
        assert "Oda" not in PARTY_FILE.read_text()


def test_typing_is_previewed_and_not_saved_and_keeps_its_own_undo_key(studio):
    with studio("party") as page:
        enter(page, "Attack bonus", "+8")
        saved, picture = PARTY_FILE.read_text(), page.locator("#pages img").first
        before = picture.get_attribute("srcset")
        field(page, "Damage").press("End")
        page.keyboard.type("0")
        expect(picture).not_to_have_attribute("srcset", before)
        expect(page.get_by_text("Saved in party.csv.")).to_be_hidden()
        page.keyboard.press("Control+Z")
        settle(page)
        assert (field(page, "Damage").input_value(), PARTY_FILE.read_text()) == ("1d6+2", saved)

        field(page, "Player").focus()
        page.keyboard.press("Control+Z")
        expect(field(page, "Attack bonus")).to_have_value("+7")


def test_a_clash_stays_marked_after_choosing_a_theme(studio, write):
    with studio("party") as page:
        write("party.csv", changed := PARTY.replace("+7,1d6", "+5,1d6"))
        enter(page, "Attack bonus", "+8")
        field(page, "Theme").select_option("ink-saver")
        settle(page)
        expect(page.locator("#unsaved")).to_contain_text("“+8” (the file now has “+5”)")
        expect(page.get_by_text("Saved in party.csv.")).to_be_hidden()
        assert PARTY_FILE.read_text() == changed
        page.get_by_role("button", name="Drop").click()
        expect(field(page, "Attack bonus")).to_have_value("+5")
        expect(page.get_by_text("Saved in party.csv.")).to_be_visible()


@pytest.mark.parametrize("retry", ["Enter", "Try again"])
def test_an_edit_made_while_the_studio_is_stopped_is_saved_later(studio, retry):
    with studio("party") as page:
        settle(page)
        page.route("**/*", lambda route: route.abort())
        enter(page, "Damage", "1d6+3")
        expect(page.locator("#alert")).to_contain_text("not answering")
        expect(page.get_by_text("Saved in party.csv.")).to_be_hidden()
        page.unroute("**/*")
        if retry == "Enter":
            page.keyboard.press("Enter")
        else:
            page.get_by_role("button", name=retry).click()
        expect(page.get_by_text("Saved in party.csv.")).to_be_visible()
        assert "1d6+3" in PARTY_FILE.read_text()


def test_a_field_is_saved_when_the_page_is_hidden(studio):
    with studio("party") as page:
        field(page, "Damage").fill("1d6+3")
        page.evaluate("""Object.defineProperty(document, "hidden", { value: true });
            document.dispatchEvent(new Event("visibilitychange"))""")
        settle(page)
        assert "1d6+3" in PARTY_FILE.read_text()


def test_a_house_file_that_breaks_takes_the_place_of_the_kits_pages(studio, write):
    Path("house").mkdir()
    write("critprint.toml", 'data = "house"\n')
    with studio("kit") as page:
        settle(page)
        write("house/horowitz.toml", "= broken")
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator("#pages .trouble")).to_contain_text("horowitz.toml")
        assert page.locator("#pages img").count() == 0


def test_it_works_where_scripts_are_registered_as_plain_text(studio, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    with studio("party") as page:
        expect(page.locator("#pages img").first).to_be_visible()
