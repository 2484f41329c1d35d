"""The page as a player uses it, in Chromium, from a file."""

from pathlib import Path

import pytest

from critprint.api.license import license_text

MARKUP = "</script><img src=x> & <!-- {{ css }} \"'"
SMALLEST_TARGET = """() => Math.min(...all(document, "button, select, input, nav a, summary")
  .filter((control) => control.checkVisibility())
  .flatMap((control) => [control.offsetWidth, control.offsetHeight]))"""
DEAL_THE_TALLEST_PAIR = """() => {
  const chances = [0.49, 0.539]; // the two cards' places in the deck, as shares of it
  Math.random = () => chances.shift();
}"""
DRAW_ALL = """(button) => Array.from({ length: parseInt(button.lastChild.textContent) }, () => {
  button.click();
  const stage = byId(button.closest(".pile").id.replace("pile", "stage"));
  return stage.querySelector(".text").textContent;
})"""


def assert_in_sight(page, width, height):
    """The whole question or result, with controls that a thumb can hit."""
    box = page.visible(".stage .frame").first.bounding_box()
    assert -1 <= box["y"] <= box["y"] + box["height"] <= height + 1
    assert page.page.evaluate("document.documentElement.scrollWidth") == width
    assert page.page.evaluate(SMALLEST_TARGET) >= 44


@pytest.mark.parametrize("size", [(320, 568), (390, 664)])
def test_a_critical_by_touch_survives_a_reload_back_and_forward(phone, size):
    page = phone(size=size)
    page.set(hero="Ilse", ac=20)
    page.tap("CritGen", "Hail")
    assert page.texts("#bonuses button") == ["+12", "+12", "+7"]
    page.dice(20)
    page.page.reload()
    assert page.shown(":is(.title, .after)") == ["Second d20", "20 + 12 = 32: threat"]
    page.page.evaluate(DEAL_THE_TALLEST_PAIR)
    page.dice(8)
    assert_in_sight(page, *size)
    hand = page.shown(".panel")
    assert len(hand) == 2
    page.page.goto("about:blank")
    for move in ("go_back", "go_forward", "go_back"):
        getattr(page.page, move)()
    assert page.shown(".panel") == hand
    assert page.texts(".draws small")[0] == "50 left"
    page.visible(".keep").last.tap()
    assert page.shown(".panel") == hand[1:]
    extras = ["plus 1d6 fire", "plus 1d6+3 Manyshot", "plus 1d6 fire (Manyshot)", "plus 2d10 fire"]
    assert page.shown(".damage p")[1:] == extras
    page.tap("Next: +12")
    assert page.shown(":is(.title, .after)") == ["Attack d20", "+12 against AC 20"]
    assert "Manyshot" not in page.texts("#line")[0]


@pytest.mark.parametrize("size", [(320, 568), (390, 664)])
def test_a_smash_by_keyboard_survives_a_reload(phone, size):
    page = phone(size=size)
    keys = page.page.keyboard
    page.visible("[name=hero]").focus()
    for key in ["End", "Tab", "+", "9", "Tab", "ArrowDown", *["Tab"] * 3, "1", "8"]:
        keys.press(key)
    page.type("19")
    page.page.reload()
    page.type("12")
    keys.type("15\n")  # the next die has the focus
    assert page.shown(":is(.title, .figure, .ref)") == ["Smash", "1d8+14", "6"]
    assert_in_sight(page, *size)
    keys.press("Enter")
    assert page.shown(".title") == ["Attack d20"]


def test_without_the_ac_it_asks_the_gm_and_says_what_to_call_out(phone):
    page = phone()
    page.dice(19)
    assert page.shown(":is(.title, .call)") == ["Does 38 hit?", "Call out 38."]
    page.tap("Hit")
    page.dice(17, 5)  # 17 + 23 must hit too, so it does not ask
    assert page.shown(".call")[0].startswith("Call out 24.")
    assert page.shown(".feat b") == ["Bleeding Critical", "Staggering Critical", "Thundering"]
    page.visible("[name=ac]").press_sequentially("18")
    assert page.shown(".ref") == ["6"]


def test_a_buff_that_was_forgotten_keeps_the_dice_and_undo_takes_each_back(phone):
    page = phone()
    page.set(ac=30)
    page.dice(18)
    page.tap("Buffs and more", "Bless +1/+0")
    assert page.shown(".after") == ["18 + 20 = 38: threat"]
    page.tap("Undo", "Undo", "Bless +1/+0")
    page.dice(10)
    assert page.shown(":is(.title, .figure)") == ["Hit", "2d4+10"]
    page.tap("Roll")
    [total] = page.shown(".damage > .figure")
    assert 12 <= int(total.removeprefix("= ")) <= 18
    page.page.reload()
    assert page.shown(".damage > .figure") == [total]


def test_a_new_check_replaces_the_last_wound(phone):
    page = phone()
    page.set(ac=10)
    page.tap("Severity")
    page.dice(20, 20)
    assert page.shown(".title") == ["Severe Wound"]
    page.tap("New turn")
    page.set(ac=38)
    page.dice(19, 1)
    assert page.shown(":is(.title, .panel)") == ["Critical, No Wound"]


def test_a_deck_is_drawn_out_once_and_shuffled_alone(phone, tables):
    page = phone()
    page.tap("CritGen")
    drawn = page.visible(".draws button", "slashing").evaluate(DRAW_ALL)
    deck = tables.ruleset("critgen").table("crit").column("slashing")
    assert sorted(drawn) == sorted(entry.text for entry in deck.entries)
    page.tap("ranged")
    page.visible(".shuffle").last.tap()
    assert page.texts(".draws small") == ["0 left"] * 4 + ["52 left"] * 4
    assert page.shown(".text") == drawn[-1:]
    page.visible(".dial select").select_option("4")
    page.tap("piercing")
    assert [label.split()[0] for label in page.shown(".label")] == ["piercing"] * 3


def test_a_condition_has_the_rule_of_the_system_in_view(phone):
    page = phone()
    for tab, when, never in (("Horowitz", "start", "end"), ("CritGen", "end", "start")):
        page.tap(tab)
        page.visible("article").locator("a", has_text="bleed").first.dispatch_event("click")
        [rule] = page.texts("dialog")
        assert (f"the {when} of" in rule, f"the {never} of" in rule) == (True, False)
        page.tap("Close")


def test_a_groups_own_tables_start_clean_when_they_change(phone, write, cli):
    rows = "1,Fire,A,Hot.,3\n2,Cold,B,Chill.,1\n3,Any,C,Either.,2\n4,Fire,D,Never.,0\n"
    files = [
        write("deck.csv", "card,type,title,text,copies\n" + rows),
        write("two dice.csv", "2d6,Result\n2-6,Low.\n7-12,High.\n"),
        write("mishaps of old.csv", "d%,Melee,Ranged\n01-99,Trip.,Miss.\n00,Fall.,Snap.\n"),
        *(write(f"spare {letter}.csv", "d2,Result\n1-2,Nothing.\n") for letter in "AB"),
    ]
    page = phone(*files, size=(320, 568))
    assert page.page.evaluate("document.querySelector('nav').scrollWidth") == 320
    assert page.texts(".draws button") == ["Fire5 left", "Cold3 left"]
    drawn = page.visible("button", "Fire").evaluate(DRAW_ALL)
    assert sorted(drawn) == ["Either."] * 2 + ["Hot."] * 3
    page.tap("Two dice")
    page.type("3,4")
    assert page.shown(".fault") == ["Type one total, from 2 to 12."]
    page.tap("Mishaps of old", "Ranged")
    page.type("00,5")
    assert page.shown(".text") == []
    page.type("00")
    assert page.shown(".text") == ["Snap."]

    write("mishaps of old.csv", "d%,Melee,Ranged\n01-00,Trip.,Miss.\n")
    cli.ok("export", "web", *files)
    page.page.reload()
    assert page.texts(".draws button") == ["Fire5 left", "Cold3 left"]


def test_users_text_stays_text(phone, write, house):
    cell = '"' + MARKUP.replace('"', '""') + '"'
    deck = write("R&D.csv", f"card,type,title,text\n{cell},{cell},{cell},{cell}\n")
    party = write("party.csv", f"name,weapon,bonus,damage\n{cell},{cell},+9,1d8\n")
    data = house("horowitz.toml", 'name = "Hit"', f"name = '''{MARKUP} '''")
    page = phone(deck, "horowitz", "--party", party, *data)
    page.visible(".draws button").tap()
    assert page.shown(":is(h3, .text)") == [MARKUP] * 2
    page.tap("Horowitz")
    assert page.texts(".who select")[1] == MARKUP
    page.dice(10)
    page.tap("Hit")
    assert page.shown(".title")[0].strip() == MARKUP
    assert page.page.locator("script, img").count() == 2


def test_without_scripts_every_table_is_listed(phone, tables):
    page = phone(java_script_enabled=False)
    text = page.page.inner_text("body")
    for ruleset in map(tables.ruleset, tables.systems):
        entries = [entry for name in ruleset.system.tables for entry in ruleset.table(name).entries]
        assert [
            entry for entry in entries if entry.text not in text or entry.title not in text
        ] == []
        assert f"{ruleset.system.credit} · {ruleset.stamp}" in text
    assert "Icons made by" in text
    assert not page.visible("button, select, input").count()


def test_where_storage_is_refused_a_reload_still_keeps_the_dice(phone):
    page, refuse = phone(), "Storage.prototype.getItem = Storage.prototype.setItem = null"
    page.page.add_init_script(f"if (location.search === '?refused') {refuse}")
    page.page.goto(f"{page.page.url}?refused")
    page.dice(20)
    page.page.reload()
    assert page.shown(".title") == ["Second d20"]


def test_a_groups_theme_gives_its_title_colors_and_fonts(phone, write):
    font = (Path(__file__).parents[3] / "fonts" / "Cinzel-Bold.ttf").as_posix()
    keys = f'base = "color"\ntitle = "R&D"\nbody_font = "{font}"\n[colors]\ncritical = "#0F3B40"'
    page = phone("horowitz", "--theme", write("theme.toml", f"format = 1\n{keys}"))
    assert page.page.title() == "R&D"
    ground = page.visible(".pile").first.evaluate("pile => getComputedStyle(pile).backgroundColor")
    assert ground == "rgb(15, 59, 64)"
    assert page.page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"] * 2


def test_the_whole_license_is_folded_away_until_it_is_tapped(phone):
    page = phone("horowitz").page
    license_fold = page.locator("#license")
    assert license_fold.inner_text().strip() == "Open Game License"
    license_fold.locator("summary").click()
    assert license_fold.inner_text().split() == f"Open Game License {license_text()}".split()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_only_a_question_pads_what_is_called_out(phone):
    page = phone()
    padding = "node => parseFloat(getComputedStyle(node).paddingLeft)"
    page.set(hero="Someone else", damage="")
    page.dice(10)
    assert page.visible(".question .call").evaluate(padding) > 0
    page.tap("Hit")
    assert page.visible(".result p.call").evaluate(padding) == 0
