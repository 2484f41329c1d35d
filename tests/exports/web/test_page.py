"""The page as a player uses it, in Chromium."""

from pathlib import Path

import pytest

HOSTILE = "</script><img src=x onerror=console.log(1)> & <!-- $css \"'"
DRAW_ALL = """(button) => {
  const drawn = [];
  while (!button.disabled) {
    button.click();
    const card = button.closest("article").querySelector(".hand > section");
    drawn.push([".ref", ".text"].map((it) => card.querySelector(it).textContent));
  }
  return drawn;
}"""


def test_each_button_draws_its_whole_column_once(phone, tables):
    page = phone()
    for ruleset in map(tables.ruleset, ["severity", "critgen"]):
        page.tab(ruleset.title)
        for kind in ruleset.system.decks:
            pile, entries = f"[data-deck={kind.name}]", ruleset.entries(kind.name)
            for column, tier in dict.fromkeys((it.type, it.tier) for it in entries):
                page.visible(f"{pile} .shuffle").dispatch_event("click")
                if tier:
                    page.visible(".tiers button", tier).dispatch_event("click")
                drawn = page.visible(f"{pile} .draws button", column).evaluate(DRAW_ALL)
                wanted = [
                    [it.ref, it.text] for it in entries if (it.type, it.tier) == (column, tier)
                ]
                assert sorted(drawn) == wanted


def test_columns_share_a_deck_and_recent_cards_stay_in_sight(phone):
    page = phone("critgen")
    page.tap(".draws button", "slashing")
    page.tap(".draws button", "piercing")
    assert page.results(".label") == ["piercing", "slashing"]
    assert page.visible(".draws small").all_text_contents() == ["50 left"] * 4 + ["52 left"] * 4
    page.tap(".shuffle")
    assert page.visible(".draws small").all_text_contents() == ["52 left"] * 8


@pytest.mark.parametrize("theme", ["parchment", "ink-saver"])
def test_a_result_is_three_taps_away_large_and_in_sight(phone, theme):
    page = phone("--theme", theme)
    assert Path("output/web/index.html").stat().st_size < 1_000_000
    for tab, *taps in (
        ("Horowitz", "Stumble", "Roll d20"),
        ("Severity", "Roll d20", "bludgeoning"),
        ("CritGen", "ranged"),
    ):
        page.tab(tab)
        for text in taps:
            page.tap("button", text)
        words = page.visible(".results .text").last
        box = words.bounding_box()
        assert 0 <= box["y"] <= box["y"] + box["height"] <= 640
        assert words.evaluate("it => parseFloat(getComputedStyle(it).fontSize)") >= 22
        sizes = page.visible("button, select, input, nav a, summary").evaluate_all(
            "all => all.flatMap((it) => [it.offsetWidth, it.offsetHeight])"
        )
        assert min(sizes) >= 44
        assert page.page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.page.evaluate("[...document.fonts].map((it) => it.status)") == ["loaded"] * 3


def test_a_category_gives_its_damage_for_the_weapon(phone):
    page = phone("horowitz")
    page.dial("Weapon", "×3")
    page.tap("button", "Threat, then hit")
    assert page.results(".remark") == ["Damage: Maximum\xa0+\xa02\xa0rolls."]
    page.tap("button", "Critical Hit")
    assert page.results(".remark") == ["Maximum damage. No further roll."]
    assert page.visible(".roll").is_disabled()
    page.tap("button", "Catastrophe")
    page.type("20")
    assert "Then roll a Smash against your own AC." in page.results(".remark")[-1]
    page.type("21")
    assert "Type a roll from 1 to 20." in page.results()[0]


def test_a_wound_is_drawn_at_the_tier_of_the_check(phone):
    page = phone("severity")
    page.dial("Over AC by", "12")
    page.dial("Weapon", "×4")
    page.type("10")
    page.tap("button", "slashing")
    assert page.results(".remark") == ["Bonus damage is 4d6."]
    assert page.results(":is(.label, .shield)") == ["DC25", "slashing · moderate"]


def test_a_tapped_condition_shows_its_rule(phone, write, tables):
    page = phone(write("one.csv", "title,text\nOuch,The target is Shaken.\n"))
    page.tap("button", "Draw")
    page.tap("a", "Shaken")
    [shaken] = (it for it in tables.conditions.conditions if it.name == "Shaken")
    assert page.visible("dialog .text").all_text_contents() == list(shaken.rules)
    page.tap("dialog button")
    assert not page.visible("dialog").count()


def test_a_groups_deck_counts_copies_and_any_panels(phone, write):
    rows = "1,Fire,A,Hot.,3\n2,Cold,B,Chill.,1\n3,Any,C,Either.,2\n4,Fire,D,Never.,0\n"
    page = phone(write("own.csv", "card,type,title,text,copies\n" + rows))
    assert page.visible(".draws button").all_text_contents() == ["Fire5 left", "Cold3 left"]
    drawn = page.visible("button", "Fire").evaluate(DRAW_ALL)
    assert sorted(text for _, text in drawn) == ["Either."] * 2 + ["Hot."] * 3
    assert page.visible(".draws small").all_text_contents() == ["0 left", "1 left"]


def test_a_groups_table_is_read_by_column(phone, write):
    page = phone(write("own.csv", "d%,Melee,Ranged\n01-99,Trip.,Miss.\n00,Fall.,Snap.\n"))
    page.tap("button", "Ranged")
    for typed, text in (("05", "Miss."), ("00", "Snap."), ("100", "Snap.")):
        page.type(typed)
        assert page.results(".text") == [text]


def test_a_groups_table_rolls_its_own_dice_and_takes_a_modifier_if_open_ended(phone, write):
    page = phone(write("own.csv", "2d6,Result\n6 or less,Low.\n7-12,High.\n13+,Past.\n"))
    totals = page.visible("button", "Roll 2d6").evaluate(
        "it => Array.from({length: 900}, () => (it.click(), Number(it.nextSibling.value)))"
    )
    assert set(totals) == set(range(2, 13))
    assert totals.count(7) > totals.count(2) + totals.count(12)
    page.type("12")
    page.dial("Modifier", "+1")
    assert page.results(".text") == ["Past."]


def test_users_text_stays_text(phone, write, house):
    cell = '"' + HOSTILE.replace('"', '""') + '"'
    deck = write("R&D.csv", f"card,type,title,text\n{cell},{cell},{cell},{cell}\n")
    table = write("table.csv", f"d2,{cell},Other\n1-2,{cell},No.\n")
    data = house("horowitz.toml", 'name = "Smash"', f"name = '''{HOSTILE} '''")
    page = phone(deck, table, "horowitz", *data)
    page.tap(".draws button")
    assert page.results(":is(.label, h3, .text, .ref)") == [HOSTILE] * 4
    page.tab("table")
    page.tap(".roll")
    assert page.results(":is(.title, .text)") == [HOSTILE] * 2
    page.tab("Horowitz")
    assert page.visible("button", HOSTILE).count() == 1
    assert "house-ruled tables" in page.visible("article .credit").text_content()
    assert page.page.locator("script, img").count() == 1


def test_without_scripts_every_table_is_listed(phone, tables):
    page = phone(scripts=False)
    text = page.page.inner_text("body")
    for ruleset in map(tables.ruleset, tables.systems):
        entries = [it for table in ruleset.system.tables for it in ruleset.entries(table)]
        assert [it for it in entries if it.text not in text or (it.title or "") not in text] == []
        assert str(ruleset.stamp) in text
        assert ruleset.system.credit in text
    assert "Icons made by" in text
    assert not page.visible("button, select, input").count()


def test_a_condition_has_the_rule_of_the_system_in_view(phone):
    page = phone()
    for tab, when, never in (("Horowitz", "start", "end"), ("CritGen", "end", "start")):
        page.tab(tab)
        page.visible("article").locator("a", has_text="bleed").first.dispatch_event("click")
        rule = page.visible("dialog").text_content()
        assert f"the {when} of" in rule
        assert f"the {never} of" not in rule
        page.tap("dialog button")


def test_a_groups_theme_gives_its_title_colours_and_fonts(phone, write):
    font = (Path(__file__).parents[3] / "fonts" / "Cinzel-Bold.ttf").as_posix()
    keys = f'base = "color"\ntitle = "R&D"\nbody_font = "{font}"\n[colors]\ncritical = "#0F3B40"'
    page = phone("critgen", "--theme", write("theme.toml", f"format = 1\n{keys}"))
    assert page.page.title() == "R&D"
    ground = page.visible(".pile").first.evaluate("it => getComputedStyle(it).backgroundColor")
    assert ground == "rgb(15, 59, 64)"
    assert page.page.evaluate("[...document.fonts].map((it) => it.status)") == ["loaded"] * 2


@pytest.mark.parametrize("height", [480, 640])
def test_a_result_is_in_sight_just_under_the_button_tapped(phone, height):
    page = phone()
    page.page.set_viewport_size({"width": 320, "height": height})
    for tab, text in (
        ("Horowitz", "Critical Hit"),
        ("Severity", "slashing"),
        ("Severity", "natural"),
        ("CritGen", "piercing"),
    ):
        page.tab(tab)
        page.tap("button", text)
        result = page.visible(f"section:has(button:has-text('{text}')) + .results > section")
        box = result.first.bounding_box()
        assert -1 <= box["y"] <= box["y"] + box["height"] <= height + 1


def test_a_draw_after_a_pause_clears_the_old_cards(phone):
    page = phone("critgen")
    for time, column in ((1000, "slashing"), (1100, "piercing"), (1110, "bludgeoning")):
        page.page.clock.set_fixed_time(time)
        page.tap(".draws button", column)
    assert page.results(".label") == ["bludgeoning", "piercing"]


def test_a_roll_starts_as_a_smash_and_says_what_its_number_is(phone):
    page = phone("horowitz")
    page.type("7")
    assert page.results(":is(.title, .working)") == ["Smash", "Rolled 7 − 10 = −3"]
    page.dial("Attack", "+15")
    assert page.results(".working") == ["Rolled 7"]
