"""`check --data` lists what house rules change, and how to reprint it."""

import shlex

import pdfs


def test_a_changed_card_and_row_are_listed_and_the_commands_reprint_them(cli, house, tables):
    title = tables.ruleset("critgen").table("crit").cards[6].panels[0].title
    house("crit.toml", f'"{title}"', '"Big Thud"')
    data = house("horowitz.toml", '"Bleed 1"', '"Bleed 7"')
    found = cli.json("check", *data, "--paper", "a4")
    assert found["changes"] == [
        {"table": "horowitz-crit", "changed": ["4"], "removed": []},
        {"table": "crit", "changed": ["C07"], "removed": []},
    ]
    for command in found["reprint"]:
        assert "on A4" in cli.ok(*shlex.split(command.replace("\\", "/"))[1:])
    [card] = pdfs.cards("output/changed-cards.pdf")
    assert "Big Thud" in card
    assert all("Bleed 7" in page for page in pdfs.pages("output/changed-panels.pdf"))


def test_a_rule_that_stands_on_every_card_names_only_its_system(cli, house):
    said = cli.ok("check", *house("severity.toml", "mishap_dc = 20", "mishap_dc = 15"))
    assert "severity.toml: mishap_dc" in said
    assert "critprint kit severity --changed --data" in said and "kit critgen" not in said


def test_a_change_to_the_steps_of_size_is_listed(cli, house):
    data = house("stances.toml", "modifiers = [8,", "modifiers = [9,")
    assert cli.json("check", *data)["changes"] == [
        {"table": "stances.toml", "changed": ["sizes"], "removed": []}
    ]


def test_an_unchanged_copy_has_no_changes(cli):
    cli.ok("init", "house")
    found = cli.json("check", "house")
    assert (found["changes"], found["reprint"]) == ([], [])
