"""The slips that a player makes, none of which may lose a die, a card or a buff."""

import re
from random import Random

import pytest

import critprint
from critprint.api.job import Job
from critprint.api.situation import situation_of
from critprint.model.words import with_minus_sign
from critprint.rules.sources import TableDice
from critprint.systems import SYSTEMS

# Takes each step with the page's own controls. A die is rolled only if the page asks for one.
PLAY = """([tab, steps, faces]) => {
  localStorage.clear();
  catchUp();
  all(document, "nav a")[tab].click();
  const stage = byId(`${DATA.tabs[tab].id}-stage`);
  function rollNext() {
    const { question } = settle(attackIn(DATA.tabs[tab]), state.plays[DATA.tabs[tab].id].answers);
    if (!question?.dice) return false;
    const keys = all(stage, ".pad button:enabled");
    (keys.find((key) => key.textContent === String(faces[0])) ?? keys[0]).click();
    faces.shift();
    return true;
  }
  for (const [name, value] of steps) {
    if (name === "roll") rollNext();
    else if (name === "tap") document.querySelector(`[data-key="${value}"]`).click();
    else if (name === "reload") update(restore);
    else {
      byId("setup")[name].value = value;
      byId("setup")[name].dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
  while (rollNext());

  const { answers } = state.plays[DATA.tabs[tab].id];
  const used = new Set();
  const watched = new Proxy(answers, { get: (_, key) => (used.add(key), answers[key]) });
  const { outcome } = settle(attackIn(DATA.tabs[tab]), watched);
  const { attack } = situationIn(DATA.tabs[tab]);
  const [weapon] = outcome.damage ? damageParts(outcome.damage, attack) : [];
  return {
    faces: [...used].filter((key) => key.includes("d20")).map((key) => answers[key]),
    cards: [...used].filter((key) => key.includes("card")).map((key) => answers[key]),
    category: outcome.category,
    damage: weapon ? diceText(weapon.dice) : null,
    texts: all(stage, ".text").map((node) => node.textContent),
  };
}"""
TICK_CLEARANCE = """(button) => {
  const label = document.createRange();
  label.selectNodeContents(button);
  const tick = getComputedStyle(button, "::after");
  const tickEnd = button.clientLeft + parseFloat(tick.left) + parseFloat(tick.width);
  return label.getBoundingClientRect().left - button.getBoundingClientRect().left - tickEnd;
}"""


def stances_on(page):
    return page.texts("#stances [aria-pressed=true]")


def test_a_forgotten_buff_leaves_the_die_on_the_last_attack(phone):
    page = phone()
    page.set(ac=20)
    page.tap("+9")
    page.dice(20)
    page.tap("Rage", "Buffs and more")
    page.visible('[data-key="Haste"]').tap()
    assert page.shown(":is(.title, .after)") == ["Second d20", "20 + 12 = 32: threat"]
    assert page.shown(".offer") == []


def test_a_buff_or_a_new_ac_settles_a_result_again_with_its_damage_dice(phone):
    page = phone()
    page.set(ac=20)
    page.dice(10)
    page.tap("Roll")
    [total] = page.shown(".damage > .figure")
    page.tap("Rage")
    raging = [f"= {int(total.removeprefix('= ')) + 3}"]
    assert page.shown(".damage > .figure") == raging
    page.set(ac=32)
    assert page.shown(".title") == ["Miss"]
    page.page.reload()
    page.tap("Undo")
    assert page.shown(".damage > .figure") == raging


def test_two_cards_and_the_one_kept_outlast_a_change_of_set_up(phone):
    page = phone()
    page.set(hero="Ilse", ac=20)
    page.tap("CritGen")
    page.dice(20, 10)
    hand = page.shown(".panel")
    page.tap("Deadly Aim")
    page.visible("[name=ac]").clear()
    page.visible("[name=ac]").press_sequentially("19")
    assert (len(hand), page.shown(".panel")) == (2, hand)
    page.visible(".keep").last.tap()
    page.set(ac=40)
    page.set(ac=18)
    assert page.shown(".panel") == hand[1:]
    page.tap("Next: +6", "Undo")
    assert page.shown(".panel") == hand[1:]
    assert page.texts(".draws small")[0] == "50 left"


def test_a_double_tap_is_one_action(phone):
    page = phone()
    page.set(ac=20)
    page.page.evaluate("window.tapsAreHasty = true")
    for label, title in (("^20$", "Second d20"), ("^1$", "Hit"), ("^Next", "Attack d20")):
        button = page.visible(".stage button").filter(has_text=re.compile(label)).first
        page.page.evaluate("lastTap = null")
        button.dblclick()
        assert page.shown(".title") == [title]
    assert page.shown(".after") == ["+14 against AC 20"]


def test_each_banked_critical_cancels_one_fumble(phone):
    page, titles = phone(), []
    page.set(ac=20)
    page.tap("CritGen")
    for _ in range(2):
        page.dice(20, 20)
        page.tap("Bank this critical instead")
        assert page.shown(":is(.figure, .panel)") == ["2d4+10"]
        page.tap("New turn")
    assert page.texts("#on") == [": I have 2 banked"]
    for _ in range(3):
        page.dice(1, 1)
        titles += page.shown(".title")
        page.tap("New turn")
    assert titles == ["Miss", "Miss", "Fumble"]


def test_each_hero_keeps_its_buffs_and_may_keep_the_dice_or_roll_anew(phone):
    page = phone()
    page.set(ac=20)
    page.tap("Rage")
    page.dice(10)
    page.set(hero="Wick")
    assert (stances_on(page), page.shown(".title")) == ([], ["Miss"])
    page.tap("Roll new dice", "Flanking")
    assert page.shown(".after") == ["+11 against AC 20"]
    page.set(hero="Brenna")
    assert stances_on(page) == ["Rage"]


def test_two_browser_tabs_keep_each_others_buffs(phone):
    page = phone(locale="en")  # in a browser of its own
    other = type(page)(page.page.context.new_page())
    other.page.goto(page.page.url)
    page.tap("Rage")
    other.visible("#stances [aria-pressed=true]").wait_for()
    other.tap("Vital Strike")
    page.visible("#stances [aria-pressed=true]", "Vital Strike").wait_for()
    page.page.reload()
    assert stances_on(page) == stances_on(other) == ["Rage", "Vital Strike"]


def test_a_touch_ac_is_kept_apart(phone):
    page = phone()
    page.set(hero="Ilse", ac=20, fullAttack="pistol")
    page.set(ac=12, fullAttack="flaming burst longbow")
    assert page.shown(".after") == ["+14 against AC 20"]
    page.set(fullAttack="pistol")
    assert page.shown(".after") == ["+10 against AC 12"]


def test_a_condition_in_a_critical_feat_opens_its_rule(phone):
    page = phone()
    page.set(ac=20)
    page.dice(20, 15, 5)
    page.visible(".feat a", "staggered").first.tap()
    assert page.texts("dialog h3") == ["Staggered"]


def test_a_typed_weapon_takes_haste_and_the_common_buffs(phone):
    page = phone()
    page.set(hero="Someone else", bonuses="+9/+4", damage="2d6+6")
    page.tap("Buffs and more")
    page.set(hands="Two hands")
    page.tap("Haste", "Bless", "Heroism", "Bull's Strength", "Inspire Courage")
    assert page.texts("#bonuses button") == ["+15", "+15", "+10"]  # Bless is lost in Heroism
    assert page.texts("#line") == ["2d6+10 · 20/×2"]


def test_a_tick_is_clear_of_its_label_and_the_ac_is_no_bonus(phone):
    page = phone(size=(320, 568))
    page.tap("Wrath", "Buffs and more", "Fighting Defensively −4/+0")
    for button in page.visible(":is(#stances, #buffs) [aria-pressed=true]").all():
        assert button.evaluate(TICK_CLEARANCE) >= 0
    ground = "node => getComputedStyle(node).backgroundColor"
    assert page.visible(".swing label").evaluate(ground) == page.visible("#setup").evaluate(ground)


def test_a_shuffle_can_be_undone(phone):
    page = phone()
    page.tap("CritGen", "slashing")
    card = page.shown(".panel")
    page.tap("Shuffle")
    assert (page.texts(".draws small")[0], page.shown(".panel")) == ("52 left", [])
    page.tap("Undo")
    assert (page.texts(".draws small")[0], page.shown(".panel")) == ("51 left", card)


def shuffled_steps(random):
    """An attack's steps in any order, with slips, and the same set-up as options of `roll`."""
    stances = random.sample(["Rage", "Power Attack", "Bless", "Enlarge Person", "Flanking"], 2)
    number, ac = random.randint(1, 3), random.randint(15, 35)
    steps = [["tap", stance] for stance in (*stances, "Haste", "Haste")]
    steps += [["tap", f"#0 copy 1, attack {number}"], *[["roll", None]] * 4, ["reload", None]]
    steps += [["ac", random.randint(5, 45)], ["ac", random.randint(5, 45)], ["targetSize", "Huge"]]
    random.shuffle(steps)
    [*_, last_ac] = (step for step in steps if step[0] == "ac")
    last_ac[1] = ac
    return steps, {"stance": stances, "iterative": number, "ac": ac, "target_size": "Huge"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_order_of_setting_up_and_rolling_gives_what_roll_gives(phone, party, tables, system):
    page, random, categories = phone().page, Random(29), set()
    for _ in range(30):
        steps, options = shuffled_steps(random)
        faces = [random.choice([1, 9, 18, 19, 20]), *random.choices(range(1, 21), k=20)]
        got = page.evaluate(PLAY, [[*SYSTEMS].index(system), steps, faces])
        job = Job(critprint.roll, {"party": party, **options})
        situation = situation_of(job, [system], "Brenna")
        dice = TableDice(got["faces"], got["cards"])
        outcome = tables.ruleset(system).resolve(situation, dice)
        assert got["faces"][0] == faces[0], steps
        assert got == {
            "faces": dice.faces,
            "cards": [reached.entry.ref for reached in outcome.reached if got["cards"]],
            "category": outcome.category,
            "damage": outcome.damage
            and with_minus_sign(outcome.damage.of(situation.attack.damage)),
            "texts": [reached.entry.text for reached in outcome.reached],
        }, steps
        categories.add(outcome.category)
    assert len(categories) >= 4
