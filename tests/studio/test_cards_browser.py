"""The Cards screen in a real browser."""

import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import pdfs
import pytest
from playwright.sync_api import expect
from studio_pages import settle

PARTY = "name,weapon,bonus,damage\nOda,longsword,+7,1d8+2\n"
SOFTENED = "Shaken for 3 rounds"


@contextmanager
def studio_process(browser):
    """A studio in a process of its own, so that nothing in memory outlasts it."""
    command = [sys.executable, "-u", "-m", "critprint", "studio", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(f"{address}cards")
                settle(page)
                yield page
        finally:
            process.terminate()


def click(page, role, name):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def fill(page, fields):
    for name, text in fields.items():
        page.fill(f'[id="{name}"]', text)
    page.keyboard.press("Enter")
    settle(page)


def keys(page, *presses):
    for key in presses:
        page.keyboard.press(key)
        settle(page)


def tab_to(page, selector, key="Tab"):
    for _ in range(40):
        keys(page, key)
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"{key} never reached {selector}")


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path()


def unzipped(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_in(folder):
    paths = Path(folder).rglob("*.*")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def words_in(pdf):
    return pdfs.text(pdf).lower()


def stored(name):
    return tomllib.loads(Path(name).read_text(encoding="utf-8"))


def test_from_an_empty_folder_through_three_edits_and_a_restart(browser, cli, write):
    with studio_process(browser) as page:
        fill(page, {"search": "dazed"})
        fill(page, {"text": SOFTENED})
        click(page, "link", "CritGen")
        click(page, "link", "C03")
        fill(page, {"slashing.title": "Cut Down", "slashing.text": "Knocked prone."})
        for title in ("Toll", "Omen"):
            click(page, "button", "Add a card")
            fill(page, {"any.title": title, "any.text": "You get a free attack."})

    assert stored("critprint.toml") == {"data": "house"}
    assert sorted(files_in("house")) == ["crit.toml", "horowitz.toml"]
    assert stored("house/horowitz.toml") == {"format": 2, "crit": [{"roll": 6, "text": SOFTENED}]}
    deck = stored("house/crit.toml")
    assert list(deck) == ["format", "cards"]
    panels = {ref: list(card) for ref, card in deck["cards"].items()}
    assert panels == {"C03": ["slashing"], "C53": ["any"], "C54": ["any"]}

    write("party.csv", PARTY)
    with studio_process(browser) as page:
        expect(page.locator("#found a", has_text="changed")).to_contain_text(SOFTENED)
        changes = unzipped(download(page, "Download what you changed"))
        click(page, "link", "CritGen")
        expect(page.locator("#found .mark")).to_have_text(["changed", "added", "added"])
        click(page, "link", "Pick cards")
        page.check("#pick-crit-C53")
        picked = download(page, "Download 1 card").read_bytes()
        click(page, "link", "Party")
        handouts = download(page, "Download all handouts").read_bytes()
        horowitz_phone = download(page, "Download the phone page").read_bytes()
        click(page, "link", "Cards")
        click(page, "link", "CritGen")
        click(page, "button", "Use CritGen for it")
        click(page, "link", "Party")
        critgen_phone = download(page, "Download the phone page").read_bytes()
        click(page, "link", "Kit")
        kit = unzipped(download(page, "Download the whole kit"))

    cli.ok("kit", "--changed", "-o", "changes")
    assert changes == files_in("changes")
    cards = words_in(changes["changed-cards.pdf"])
    assert all(title in cards for title in ("cut down", "toll", "omen"))
    assert "c01" not in cards
    assert SOFTENED.lower() in words_in(changes["changed-panels.pdf"])
    cli.ok("kit", "--changed", "--only", "C53", "-o", "picked")
    assert picked == Path("picked/changed-cards.pdf").read_bytes()

    cli.ok("kit", "critgen", "--party", "party.csv", "-o", "kit")
    assert kit == files_in("kit")
    assert all(title in words_in(kit["deck-crit.pdf"]) for title in ("cut down", "toll", "omen"))
    cli.ok("handouts", "party.csv", "--system", "horowitz", "-o", "handouts")
    assert handouts == Path("handouts/party.pdf").read_bytes()
    assert "house-ruled" in words_in(handouts)
    assert SOFTENED.encode() in horowitz_phone
    assert all(title in critgen_phone for title in (b"Cut Down", b"Toll", b"Omen"))

    attack = ["longsword +5 (1d8)", "--ac", "10"]
    assert "Cut Down" in cli.ok("roll", "critgen", *attack, "--d20", "20,15", "--card", "C03")
    assert "Omen" in cli.ok("roll", "critgen", *attack, "--d20", "20,15", "--card", "C54")
    assert SOFTENED in cli.ok("roll", "horowitz", *attack, "--d20", "20,15,11")


@pytest.mark.parametrize("width", [1280, 820])
def test_a_card_is_found_rewritten_and_downloaded_from_the_keyboard_alone(studio, width):
    with studio("cards", width) as page:
        settle(page)
        tab_to(page, "#system-critgen")
        keys(page, "Enter")
        tab_to(page, "#search")
        page.keyboard.type("weathervane")
        settle(page)
        keys(page, "ArrowDown", "Enter", "Tab", "Tab")
        page.keyboard.type("Knocked prone. Will negates.")
        keys(page, *["ArrowLeft"] * len(" Will negates."))
        page.keyboard.type(" stag.")
        keys(page, "ArrowLeft")
        page.keyboard.type("g")
        keys(page, "ArrowDown", "Enter", "Enter")
        rule = "Knocked prone. Staggered for 1 round. Will negates."
        assert stored("house/crit.toml")["cards"]["C03"]["bludgeoning"]["text"] == rule
        expect(page.locator('[id="bludgeoning.text-meaning"]')).to_contain_text("Will save")
        expect(page.locator("#pages img")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == width

        tab_to(page, "#download")
        with page.expect_download() as started:
            keys(page, "Enter")
        assert "staggered for 1 round" in words_in(started.value.path().read_bytes())

        tab_to(page, "#table-options", "Shift+Tab")
        keys(page, "Enter")
        tab_to(page, "#only_first_attack_fumbles")
        keys(page, "Space")
        assert stored("house/critgen.toml")["only_first_attack_fumbles"] is True
        keys(page, "Control+z")
        expect(page.locator("#only_first_attack_fumbles")).not_to_be_checked()


def test_text_that_will_not_fit_is_named_as_it_is_typed_and_stays_in_its_field(studio):
    with studio("cards?table=crit&ref=C03") as page:
        rule = page.locator('[id="magic.text"]')
        rule.fill(typed := "It thinks the matter over. " * 20)
        expect(page.locator('[id="magic.text-note"]')).to_contain_text("too long")
        keys(page, "Enter")
        expect(rule).to_have_value(typed)
        assert not Path("house").exists()


def test_what_a_user_types_stays_text(studio):
    typed = '</textarea><i id="x">"{{ 7*7 }}" \\ &amp;'
    with studio("cards?table=crit") as page:
        click(page, "button", "Add a card")
        fill(page, {"any.title": "<i>A</i>", "any.text": typed})
        page.reload()
        expect(page.locator('[id="any.text"]')).to_have_value(typed)
        expect(page.locator("#open-crit-C53")).to_contain_text("<i>A</i>")
        assert page.locator("i").count() == 0
        click(page, "link", "Options and notes")
        fill(page, {"note.1": typed})
        expect(page.locator('[id="note.1"]')).to_have_value(typed)
        assert page.locator("i").count() == 0
    assert stored("house/crit.toml")["cards"]["C53"]["any"]["text"] == typed
    assert stored("house/critgen.toml")["notes"] == [typed]
