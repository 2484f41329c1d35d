"""The Fights screen in a real browser."""

from pathlib import Path

import pytest
from studio_pages import settle

FILE = Path("fights/crypt.txt")
CRYPT = "# Crypt\n3 ghouls\nwolf\nbat\n"


@pytest.fixture
def page(studio):
    FILE.parent.mkdir()
    FILE.write_text(CRYPT)
    with studio("fights") as page:
        settle(page)
        yield page


def test_a_double_click_removes_one_foe_and_leaves_the_paste_box(page):
    page.get_by_text("Paste a stat block").click()
    page.fill("#pasted", "Mire Hag CR 4")
    page.get_by_label("Remove Ghoul").dblclick(delay=150)
    settle(page)
    assert FILE.read_text() == "# Crypt\nwolf\nbat\n"
    assert page.input_value("#pasted") == "Mire Hag CR 4"
    page.get_by_role("button", name="Undo").click()
    page.get_by_label("Remove Ghoul").wait_for()
    assert FILE.read_text() == CRYPT


def test_quick_presses_of_plus_all_count(page):
    page.get_by_label("One more Wolf").click(click_count=3)
    settle(page)
    assert FILE.read_text() == CRYPT.replace("wolf", "4 x wolf")


def test_a_look_is_for_one_fight_and_follows_its_new_name(page):
    Path("critprint.toml").write_text(settings := 'theme = "color"\n')
    Path("fights/other.txt").write_text("owlbear\n")
    page.get_by_label("Orientation").select_option("portrait")
    settle(page)
    page.fill("#title", "Vault")
    page.keyboard.press("Enter")
    settle(page)
    for name, is_portrait in (("vault.txt", True), ("other.txt", False)):
        page.goto(page.url.partition("?")[0] + f"?fight={name}")
        settle(page)
        picture = page.locator("#pages img").first.bounding_box()
        assert (picture["height"] > picture["width"]) == is_portrait
    assert Path("critprint.toml").read_text() == settings
