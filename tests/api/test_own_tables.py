"""Finding a group's own decks and roll tables among its other files."""

import pytest

from critprint.api.own_tables import own_table_problems, own_tables
from critprint.tables.toml_file import built_in_bytes


def test_tables_are_listed_and_other_files_are_passed_over_in_silence(tmp_path):
    for name in ("deck.csv", "party.csv", "foes.txt"):
        (tmp_path / name).write_bytes(built_in_bytes(f"sample-{name}"))
    (tmp_path / "OGL.txt").write_bytes(built_in_bytes("OGL.txt"))
    (tmp_path / "Weather.csv").write_bytes("d4,Result\n1-2,Grêle\n3-4,Sun\n".encode("cp1252"))
    (tmp_path / "budget.csv").write_text("Month,Gold\nMay,3\n")
    (tmp_path / "damaged.xlsx").write_bytes(b"PK\0")
    (tmp_path / "empty.txt").touch()
    found = [(own.file, own.table.is_deck, own.option) for own in own_tables(tmp_path)]
    assert found == [("deck.csv", True, None), ("Weather.csv", False, None)]
    assert own_table_problems(tmp_path) == []


def test_each_table_of_a_file_has_the_option_that_prints_it(tmp_path):
    rows = "| d2 | Result |\n|---|---|\n| 1 | Rain |\n| 2 | Sun |\n"
    (tmp_path / "notes.md").write_text(f"# Spring\n\n{rows}\n# Fall\n\n{rows}")
    assert [own.option for own in own_tables(tmp_path)] == ["Spring", "Fall"]


def test_a_table_with_a_gap_is_reported_until_it_is_mended(tmp_path):
    path = tmp_path / "weather.csv"
    path.write_text("d4,Result\n1,Rain\n3-4,Sun\n")
    [problem] = own_table_problems(tmp_path)
    assert "no result for 2" in problem.what and own_tables(tmp_path) == []
    path.write_text("d4,Result\n1-2,Rain\n3-4,Sun\n")
    assert [own.table.name for own in own_tables(tmp_path)] == ["weather"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "sessions.csv",
            "Session,Date,Summary\n1,May 3,The inn\n2,May 10,Goblins\n4,May 24,Ogres\n",
        ),
        ("poll.json", '{"question": "Which evening?", "results": {"Friday": 3}}'),
    ],
)
def test_a_file_that_only_resembles_a_table_is_not_reported(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert own_table_problems(tmp_path) == []
    assert own_tables(tmp_path) == []


def test_each_file_with_mistakes_is_reported_once(tmp_path):
    (tmp_path / "weather.csv").write_text("d4,Sky,Wind\n1,Sun,Calm\n2,Rain,Gale\n4,Snow,Gusts\n")
    results = '[{"range": [1, 1], "text": ""}, {"range": [2, 2], "text": ""}]'
    (tmp_path / "loot.json").write_text(f'{{"formula": "1d2", "results": {results}}}')
    places = [problem.where for problem in own_table_problems(tmp_path)]
    assert places == ["loot.json, result 1", "weather.csv, row 4"]
