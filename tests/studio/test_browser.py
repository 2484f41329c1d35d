"""The studio in a real browser."""

from pathlib import Path
from urllib.parse import urljoin
from zipfile import ZipFile

from playwright.sync_api import expect
from studio_pages import field, settle

expect.set_options(timeout=30_000)

PARTY = "name,weapon,bonus,damage,notes\nOda,rapier,+7,1d6+2,owes 5 gp\n"


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def download(page, name):
    with page.expect_download() as started:
        go(page, name)
    return started.value.path()


def picture(page):
    page.wait_for_selector("#pages[aria-busy=false] img")
    return page.locator("#pages img").first


def test_from_an_empty_folder_to_the_pdfs_of_the_commands_and_back_after_a_restart(studio, cli):
    with studio() as page:
        page.get_by_label("Severity").first.check()
        field(page, "Paper").select_option("a4")
        field(page, "Pockets in your screen").fill("2")
        expect(page.locator(".files li", has_text="GM screen")).to_contain_text("2 sheets")
        expect(page.locator("#pages")).to_contain_text("Print cards on A4 at actual size")

        go(page, "Party")
        hero = {"Name": "Zoë", "Base attack": "6", "AC": "19", "Weapon": "longbow"}
        hero |= {"Attack bonus": "+9/+4", "Damage": "1d8+2", "Stances": "Rapid Shot; Deadly Aim"}
        for label, text in hero.items():
            field(page, label).fill(text)
        handouts = download(page, "Download all handouts")
        phone = download(page, "Download the phone page")

        go(page, "Fights")
        page.wait_for_url("**/fights*")  # Enter adds a foe only once the scripts have loaded
        field(page, "Fight").fill("Grik’s Lair")
        field(page, "Add a foe").fill("3 ghouls")
        page.keyboard.press("Enter")
        page.get_by_label("One more Ghoul").click()
        fight = download(page, "Download PDF")

        go(page, "Kit")
        with ZipFile(download(page, "Download the whole kit")) as archive:
            kit = {name: archive.read(name) for name in archive.namelist()}
        handouts, phone, fight = (path.read_bytes() for path in (handouts, phone, fight))

    with studio("party") as page:
        assert {label: field(page, label).input_value() for label in hero} == hero
        expect(page.locator("#summary")).to_have_text("Severity · A4")
        go(page, "Fights")
        expect(field(page, "Fight")).to_have_value("Grik’s Lair")
        expect(field(page, "How many Ghoul")).to_have_value("4")

    assert sorted(path.name for path in Path().glob("[!.]*")) == [
        "critprint.toml",
        "fights",
        "party.csv",
    ]
    cli.ok("kit", "severity")
    printed = {path.relative_to("output").as_posix(): path for path in Path("output").rglob("*.*")}
    assert kit == {name: path.read_bytes() for name, path in printed.items()}
    assert {"OGL.txt", "handouts/party.pdf"} <= set(kit)
    cli.ok("handouts", "party.csv", "-o", "handouts")
    assert handouts == Path("handouts/party.pdf").read_bytes()
    cli.ok("encounter", "fights/griks-lair.txt", "-o", "fight.pdf")
    assert fight == Path("fight.pdf").read_bytes()
    cli.ok("export", "web", "severity", "--party", "party.csv", "-o", "phone.html")
    assert phone == Path("phone.html").read_bytes()


def test_the_picture_follows_a_change_and_a_mistake_stays_beside_its_field(studio, write):
    write("party.csv", PARTY)
    with studio("party") as page:
        before, damage = picture(page).get_attribute("srcset"), field(page, "Damage")
        damage.fill("lots")
        expect(damage).to_have_attribute("aria-invalid", "true")
        assert "'lots'" in page.locator("[id='0.damage-note']").text_content()
        assert (damage.input_value(), Path("party.csv").read_text()) == ("lots", PARTY)

        damage.fill("1d6+3")
        expect(picture(page)).not_to_have_attribute("srcset", before)
        expect(damage).to_have_attribute("aria-invalid", "false")
        expect(damage).to_be_focused()
        assert picture(page).evaluate("image => image.naturalWidth") > 0
        damage.press("Enter")
        settle(page)
        assert Path("party.csv").read_text() == PARTY.replace("+2", "+3")

        field(page, "Stances").fill("Haste; Pow")
        assert page.locator("#stances [value='Haste; Power Attack']").count() == 1


def test_a_file_that_changed_meanwhile_is_kept_and_so_is_what_was_typed(studio, write):
    write("party.csv", PARTY)
    with studio("party") as page:
        write("party.csv", PARTY.replace("rapier", "dagger"))
        field(page, "Player").fill("Sam")
        page.keyboard.press("Enter")
        expect(field(page, "Weapon")).to_have_value("dagger")
        assert "Sam" in Path("party.csv").read_text()


def test_a_fight_by_keyboard_alone(studio):
    with studio("fights") as page:
        field(page, "Add a foe").focus()
        page.keyboard.type("wolf")
        expect(page.locator("#found button").nth(1)).to_contain_text("Dire Wolf")
        for key in ("ArrowDown", "ArrowDown", "Enter"):
            page.keyboard.press(key)
        page.keyboard.type("owlbear\n2 bats\n")  # with no wait for an answer
        expect(page.locator(".foes")).to_contain_text("Bat")
        expect(field(page, "Add a foe")).to_be_focused()
    saved = Path("fights/tonights-fight.txt").read_text("utf-8")
    assert saved == "# Tonight’s Fight\nDire Wolf\nOwlbear\n2 x Bat\n"


def test_on_a_tablet_every_field_has_a_label_and_users_text_stays_text(studio, write):
    write("party.csv", PARTY.replace("Oda", "<i>Oda</i>"))
    Path("fights").mkdir()
    write("fights/den.txt", "# <i>Den</i>\nWolf\n")
    unnamed = """fields => fields
      .filter(field => !field.labels.length && !field.ariaLabel).map(field => field.name)"""
    spilling = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).map(box => box.id)"
    with studio("fights", width=768) as page:
        fields = page.locator("input:not([type=hidden]), select, textarea")
        for next_screen in ("Party", "Kit", None):
            assert picture(page).bounding_box()["width"] > 380
            assert fields.evaluate_all(unnamed) == []
            assert page.locator("html, #panel, #pages").evaluate_all(spilling) == []
            assert page.locator("i").count() == 0
            if next_screen:
                go(page, next_screen)


def test_what_is_typed_before_the_scripts_arrive_is_saved(studio, write):
    write("party.csv", PARTY)
    with studio() as page:
        settle(page)
        held_scripts = []
        page.route("**/studio.js", lambda route: held_scripts.append(route))
        page.goto(urljoin(page.url, "/party"), wait_until="commit")
        field(page, "Player").fill("Sam")
        field(page, "Damage").fill("1d6+3")
        while not held_scripts:
            page.wait_for_timeout(20)
        [script] = held_scripts
        script.continue_()
        page.wait_for_load_state()
        download(page, "Download all handouts")
        saved = Path("party.csv").read_text()
        assert "Sam" in saved
        assert "1d6+3" in saved


def test_a_cell_with_a_line_break_is_not_taken_for_something_typed(studio, write):
    party = 'name,player,weapon,bonus,damage\nOda,"Sam\nLee",rapier,+7,1d6+2\n'
    write("party.csv", party)
    with studio("party") as page:
        settle(page)
        assert Path("party.csv").read_text() == party
