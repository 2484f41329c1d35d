"""House rules that hold only a group's changes, and the files that `init` starts them with."""

from pathlib import Path

import pytest

from critprint.systems import SYSTEMS
from critprint.tables.house import Tables

STEMS = [name.removesuffix(".toml") for name in Tables(SYSTEMS).packages]
PANEL = '{ title = "Toll", multiplier = 3, text = "Knocked prone." }'


@pytest.fixture
def own(tmp_path):
    """Writes one file of changes, and returns the tables that follow it."""

    def tables_with(stem, text):
        (tmp_path / f"{stem}.toml").write_text(f"format = 2\n{text}", "utf-8")
        return Tables(SYSTEMS, tmp_path)

    return tables_with


def test_a_new_folder_changes_nothing_and_check_says_why(cli):
    cli.ok("init", "house")
    report = cli.ok("check", "house")
    assert "changes no rule. If you meant to change one, see that you deleted the #" in report
    Path("empty").mkdir()
    assert "it may be the wrong folder" in cli.ok("check", "--data", "empty")


@pytest.mark.parametrize("stem", STEMS)
def test_every_commented_line_is_its_own_built_in_entry(cli, tables, stem):
    cli.ok("init", "house")
    path = Path("house", f"{stem}.toml")
    examples = ("# size_cap", "# definitions")
    lines = [
        line if line.startswith(examples) else line.removeprefix("# ")
        for line in path.read_text("utf-8").splitlines()
    ]
    path.write_text("whole = true\n" + "\n".join(lines).replace("remove = []", ""), "utf-8")
    assert Tables(SYSTEMS, Path("house")).entries(stem) == tables.entries(stem)


def test_a_line_that_is_uncommented_alone_lands_on_its_own_card(cli):
    cli.ok("init", "house")
    path = Path("house/crit.toml")
    line_start = '# cards.C31.magic = { title = "'
    edited = path.read_text("utf-8").replace(line_start, ' cards.C31.magic = { title = "Our ')
    path.write_text(edited, "utf-8-sig", newline="\r\n")
    assert cli.json("check", "house")["changes"] == [
        {"table": "crit", "changed": ["C31"], "removed": []}
    ]


def test_any_fills_the_panels_that_have_no_line_of_their_own(own):
    tables = own("crit", f"[cards.c3]\nany = {PANEL}\nmagic = {PANEL.replace('Toll', 'Hex')}")
    cards = tables.ruleset("critgen").table("crit").cards
    assert (len(cards), cards[2].ref) == (52, "C03")
    assert [panel.title for panel in cards[2].panels] == ["Toll", "Toll", "Toll", "Hex"]


@pytest.mark.parametrize(
    ("row", "top_refs"),
    [
        ("roll = 40", ["39", "40", "41+"]),
        ("roll = 45", ["40–44", "45", "46+"]),
        ("low = 38", ["36", "37", "38+"]),
        ("low = 39, high = 50", ["38", "39–50", "51+"]),
    ],
)
def test_a_row_replaces_the_totals_that_it_covers(own, row, top_refs):
    chart = own("horowitz", f'crit = [{{ {row}, text = "Slain" }}]').ruleset("horowitz").rules.crit
    assert [entry.ref for entry in chart.entries[-3:]] == top_refs


def test_a_changed_entry_is_kept_whole(own):
    haste = own("stances", "[known.haste]\nhit = 2").stances.known["Haste"]
    assert (haste.hit, haste.attacks) == (2, 0)


def test_a_weapon_is_changed_on_one_line(own):
    weapons = own("weapons", 'weapons.club = { kind = "melee", types = ["piercing"], threat = 18 }')
    assert weapons.weapons.usual_crit("club") == (18, 2)
    assert weapons.weapons.usual_crit("greataxe") == (20, 3)


def test_a_removed_immunity_may_stay_in_a_built_in_trait(own):
    assert "sleep" not in own("core", 'remove = ["sleep"]').core.immunities


@pytest.mark.parametrize(
    ("stem", "text", "message"),
    [
        ("crit", 'remove = ["C99"]', "remove: there is no built-in 'C99'"),
        ("crit", 'remove = "C12"', "remove: expected a list"),
        ("crit", f'remove = ["C12"]\ncards.C12.magic = {PANEL}', "C12: it is both changed and"),
        ("crit", f"cards.C53.magic = {PANEL}", "C53: missing key 'slashing'"),
        ("crit", f"cards.C03.magic = {PANEL}\ncards.c3.magic = {PANEL}", "cannot be told from"),
        ("crit", 'cards.C03.magic = { text = "Dazed." }', "C03 magic: missing key 'title'"),
        (
            "crit",
            f'cards.C03.magic = {PANEL}\n[cards.C04]\nremove = ["C12"]',
            "unknown key 'remove'",
        ),
        ("crit", "cards = 3", "cards: expected a table"),
        ("crit", 'whole = true\nremove = ["C12"]', "a whole file has no built-in entries"),
        ("core", 'remove = ["fear"]', "Write 'covers.fear' or 'immunities.fear'."),
        ("core", "fortification = 30", "fortification: expected a table"),
        ("core", "keen_factor.rapier = 3", "keen_factor: expected a single value"),
        ("horowitz", 'remove = ["crit.6"]', "no result for 6"),
        ("horowitz", 'crit = [{ roll = 6, text = "A" }, { roll = 6, text = "B" }]', "crit.6"),
        ("horowitz", 'crit = [{ roll = 6, text = "A" }, { low = 6, text = "B" }]', "overlaps"),
        ("horowitz", 'crit = [{ low = 9, high = 3, text = "A" }]', "'low' is above 'high'"),
        ("horowitz", 'crit = [{ roll = "6", text = "A" }]', "expected a whole number"),
        ("wounds", 'cards.Q1.title = "Odd"', "Q1: this is not a wound's ref"),
        ("weapons", "weapons.club = { thret = 19 }", "Did you mean 'threat'?"),
        ("conditions", 'conditions.Soaked = "wet"', "Soaked: expected a table"),
    ],
    ids=lambda value: value[:30],
)
def test_a_slip_is_named(cli, own, stem, text, message):
    own(stem, text)
    assert message in cli.fails(1, "check", "--data", ".")


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        # A condition has no `text`, but each of its rules for one system does.
        ('text = "You quake."', "Choose from: name, rules, also, track, icon."),
        ('rules = [{ only = ["CritGen"], txet = "You quake." }]', "Did you mean 'text'?"),
        ('rules = [{ only = ["CritGen"], icon = "skull" }]', "Choose from: only, text."),
    ],
)
def test_only_keys_that_are_valid_at_that_place_are_suggested(cli, own, text, hint):
    own("conditions", f"[conditions.Shaken]\n{text}")
    assert hint in cli.fails(1, "check", "--data", ".")


@pytest.mark.parametrize(
    ("stem", "text", "message"),
    [
        (
            "conditions",
            '[conditions.shaken]\ntext = "Ow."',
            "conditions.Shaken: unknown key 'text'",
        ),
        ("conditions", "conditions.Soaked.rules = [3]", "conditions.Soaked, rules 1: expected"),
        ("stances", "known.Haste.hitt = 2", "known.Haste: unknown key 'hitt'"),
        ("stances", 'known.Song.hit = "2"', "known.Song, hit: expected a whole number"),
        ("templates", "templates.giant.sise = 2", "templates.giant: unknown key 'sise'"),
        ("templates", "variants.Warg.also = []", "variants.Warg: missing key 'base'"),
        ("core", "traits.undead.imune = []", "traits.undead: unknown key 'imune'"),
        ("core", "fortification.light = 250", "fortification.light: expected a whole number"),
        ("critgen", 'definitions.Hex.txet = "Ow."', "definitions.Hex: unknown key 'txet'"),
    ],
)
def test_a_slip_inside_an_entry_names_that_entry(cli, own, stem, text, message):
    own(stem, text)
    assert f"{stem}.toml, {message}" in cli.fails(1, "check", "--data", ".")


def test_the_slips_of_several_entries_are_reported_together(cli, own):
    own("stances", "known.Haste.hitt = 2\nknown.Bless.hitt = 2")
    message = cli.fails(1, "check", "--data", ".")
    assert "known.Haste: unknown key" in message and "known.Bless: unknown key" in message


@pytest.mark.parametrize(
    ("stem", "text", "section"),
    [
        ("core", "stances.Haste.hit = 2", "stances"),
        ("core", "templates.giant.cr = 2", "templates"),
        ("critgen", 'crit = [{ roll = 3, text = "Slain" }]', "crit"),
        ("severity", 'wounds.B01.title = "Rung"', "wounds"),
    ],
)
def test_what_belongs_in_another_file_is_neither_dropped_nor_offered(cli, own, stem, text, section):
    own(stem, text)
    message = f"{section}: it does not belong in this file\n  Put it in {section}.toml."
    assert message in cli.fails(1, "check", "--data", ".")
    own(stem, "zzz = 1")
    choices = cli.fails(1, "check", "--data", ".").split("Choose from: ")[1]
    assert section not in choices.strip(".\n").split(", ")


def test_the_numbers_of_removed_conditions_are_not_offered_as_a_key(cli, own):
    own("conditions", "zzz = 1")
    assert "Choose from: conditions." in cli.fails(1, "check", "--data", ".")


def test_only_names_that_are_valid_at_that_place_are_suggested(cli, own):
    own("weapons", 'weapons.club = { kind = "piercing" }')
    message = cli.fails(1, "check", "--data", ".")
    assert "unknown name 'piercing'\n  Choose from: magic, melee, natural, ranged." in message
