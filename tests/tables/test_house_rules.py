"""A folder of house rules: what `init` writes, what a change reaches, and how a slip is named."""

from pathlib import Path

import pdfs
import pytest

from critprint.systems import SYSTEMS
from critprint.tables.house import Tables
from critprint.tables.toml_file import built_in_bytes

DAZED = '{ roll = 6, text = "Dazed for 1 round" },'


def test_init_writes_tables_and_samples_that_work_and_never_overwrites(cli, tables):
    cli.ok("init", "house")
    assert {path.name for path in Path("house").iterdir()} == {
        *Tables(SYSTEMS).packages,
        "party.csv",
        "foes.txt",
        "theme.toml",
        "deck.csv",
        "OGL.txt",
    }
    found = cli.json("check", "--data", "house")
    assert (found["house_ruled"], found["tables"]["horowitz"]) == (
        [],
        tables.ruleset("horowitz").stamp.code,
    )
    assert len(cli.json("check", "house/party.csv")["characters"]) == 4
    assert len(cli.json("check", "house/deck.csv")["cards"]) == 3
    Path("house/crit.toml").write_text("mine")
    assert "left alone" in cli.ok("init", "house")
    assert Path("house/crit.toml").read_text() == "mine"


def test_the_code_ignores_comments_spacing_order_and_how_the_file_was_saved(tables, tmp_path):
    text = built_in_bytes("horowitz.toml").decode().replace(f"  {DAZED}\n", "")
    text = text.replace("crit = [", f"crit  =  [ # mine\n{DAZED}").replace("\n", "\r\n")
    (tmp_path / "Horowitz.TOML").write_text(text, encoding="utf-8-sig", newline="")
    house = Tables(SYSTEMS, tmp_path)
    assert house.house_files
    assert house.ruleset("horowitz").stamp == tables.ruleset("horowitz").stamp


def test_a_house_rule_marks_only_its_own_system_and_reaches_every_product(
    cli, house, write, tables, monkeypatch
):
    _, folder = house("horowitz.toml", "bonus = 40", "bonus = 33")
    monkeypatch.setenv("CRITPRINT_DATA", str(folder))
    cli.ok("kit", "--party", write("p.csv", "name,attack\nAda,club +2 (1d6)"))
    cli.ok("export", "foundry", "horowitz-fumble")
    code = cli.json("show", "horowitz-crit")["tables"]
    assert code != tables.ruleset("horowitz").stamp.code
    assert all(f"house-ruled {code}" in page for page in pdfs.pages("output/screen-horowitz.pdf"))
    assert "house-ruled" not in pdfs.text("output/screen-severity.pdf")
    assert "fumble roll at +33" in pdfs.text("output/deck-reference.pdf")
    assert "Stumble +33" in pdfs.text("output/handouts/Ada.pdf")
    assert "+33 for a Stumble" in Path("output/foundry/horowitz-fumble.json").read_text()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            "horowitz.toml",
            DAZED,
            "",
            "horowitz.toml, crit row 7: there is a gap beside 7: no result for 6\n  Widen",
        ),
        ("horowitz.toml", "roll = 6,", "low = 6, high = 7,", "crit row 7: 7 overlaps 6–7"),
        (
            "horowitz.toml",
            "{ low = 40, again",
            "{ roll = 40, again",
            "no row covers totals above 40",
        ),
        ("horowitz.toml", "Dazed for 1 round", "Dazed for 1d rounds", "crit row 6: bad dice: '1d'"),
        (
            "horowitz.toml",
            "roll = 6, text",
            "roll = 6, txet",
            "row 6: unknown key 'txet'\n  Did you mean 'text'?",
        ),
        ("horowitz.toml", "multiplier_step", "multiplier_stp", "Did you mean 'multiplier_step'?"),
        ("horowitz.toml", 'hit = "smash"\nmiss', 'hit = "smsh"\nmiss', "Did you mean 'smash'?"),
        (
            "horowitz.toml",
            "bonus = 40",
            'bonus = "40"',
            "categories.stumble, bonus: expected a whole number",
        ),
        (
            "horowitz.toml",
            'self_hit = "smash"',
            'self_hit = "fumble"',
            "fumble row 10: this self_hit could loop",
        ),
        (
            "horowitz.toml",
            "roll = 6,",
            'roll = 6, self_hit = "smash",',
            "crit row 6: this self_hit could loop",
        ),
        ("horowitz.toml", "format = 2", "format = 3", "format 3 is newer"),
        ("horowitz.toml", "format = 2", "", "Start the file with: format = 2"),
        ("horowitz.toml", "crit = [", "crit = ", "cannot be read at line"),
        ("horowitz.toml", "Dazed for 1 round", "Dazed \U0001f600", "crit row 6: the character"),
        (
            "horowitz.toml",
            "Dazed for 1 round",
            "word " * 1900,
            "crit row 6: too long for one panel",
        ),
        ("severity.toml", "threshold = 30", "threshold = 20", "tiers.moderate: it overlaps light"),
        ("severity.toml", "threshold = 30", "treshold = 30", "tiers.moderate: unknown key"),
        ("severity.toml", '"1d6"', '"d"', "bonus_damage: bad dice"),
        ("critgen.toml", "fumble_method = 1", "fumble_method = 4", "there is no method 4"),
        (
            "crit.toml",
            "piercing =",
            "peircing =",
            "crit.toml, C01: unknown key 'peircing'\n  Did you mean 'piercing'?",
        ),
        ("crit.toml", ', text = "', ', text = "' + "and on " * 60, "crit.toml, card C01: "),
        ("wounds.toml", "\nlight =", "\nlite =", "wounds.toml, B01: unknown key 'lite'"),
        ("conditions.toml", 'name = "Bleed"', 'nmae = "Bleed"', "conditions 3: unknown key 'nmae'"),
    ],
    ids=lambda value: value[:24],
)
def test_check_names_the_file_the_entry_and_a_hint(cli, house, name, old, new, message):
    assert message in cli.fails(1, "check", *house(name, old, new))


def test_a_table_of_nothing_but_rolling_again_is_refused(cli, house):
    text = built_in_bytes("horowitz.toml").decode()
    rows = text[text.index("crit = [") : text.index("fumble = [")]
    data = house("horowitz.toml", rows, "crit = [{ again = 2 }]\n")
    assert "for ever" in cli.fails(1, "roll", "horowitz", "+9", "--ac", 10, *data)


def test_the_mistakes_of_several_files_are_reported_together(cli, house):
    house("wounds.toml", "\nlight =", "\nlite =")
    house("severity.toml", "size_step", "size_stp")
    assert cli.fails(1, "check", *house("horowitz.toml", DAZED, "")).count("Error: ") == 3


@pytest.mark.parametrize("name", ["horowits.toml", "horowitz.toml.txt"])
def test_a_misspelt_file_name_stops_every_command(cli, write, name):
    write(name, "format = 1")
    assert "Did you mean 'horowitz.toml'?" in cli.fails(1, "show", "C01", "--data", ".")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("crit.toml", "cards.C02", "cards.c1", "crit.toml, c1: cannot be told from 'C01'"),
        ("crit.toml", "cards.C02", "cards.F02", "crit.toml, F02: refs with this letter belong"),
        ("conditions.toml", '"Dazed"', '"blinded"', "cannot be told from 'Blinded'"),
    ],
)
def test_no_two_cards_answer_to_one_name(cli, house, file, old, new, message):
    assert message in cli.fails(1, "check", *house(file, old, new))
