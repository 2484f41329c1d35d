"""Roll tables in every form that GMs keep them, alone or several to a file."""

import json
from pathlib import Path

import pytest
from sheets import problems_of, table_in, write_book, write_text

from critprint.errors import CritprintWarning, OptionError
from critprint.readers.source import Source
from critprint.readers.tables import read_tables

STORED = Path(__file__).parent.parent / "stored" / "version-1.2"
OMENS = {"1–3": "A crow calls.", "4": "Milk sours."}
LISTED = {"1": "Rain", "2": "Hail", "3": "Fog", "4": "Sun"}


def file(text, name="t.md"):
    return write_text(Path(name), text)


def rows(table):
    return {entry.ref: entry.text for entry in table.entries}


def tables_of(path):
    return {table.name: rows(table) for table in read_tables(Source(path, None))}


def html(*lines):
    return f"<table>{''.join('<tr><td>' + line.replace('|', '<td>') for line in lines)}</table>"


def export(name, formula, *results):
    results = [{"range": [low, high], "text": text} for low, high, text in results]
    return json.dumps({"name": name, "formula": formula, "results": results})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "t.html",
            "<h1>Omens</h1>" + html("d4|Omen", "1-3|A <b>crow</b>\ncalls.", "4|Milk sours."),
        ),
        ("t.html", html("Menu|" + html("1-3|A crow calls.", "4|Milk sours."))),
        ("t.html", "<p>1-3: A crow calls.<br>4: Milk sours.</p><p>Back to the top</p>"),
        ("t.md", "# Omens\n" + html("d4|Omen", "1-3|A crow calls.\n\n", "4|Milk sours.")),
        ("t.md", "|Score|Omen|\n|-|-|\n|1-3|A crow calls.|\n|4|Milk sours.|"),
        ("t.md", "|`dice: 1d4`|Omen|\n|-|-|\n|1-3|A crow calls.|\n|4|Milk sours.|\n^omens"),
        ("t.md", "|d4 + luck|Omen|\n|-|-|\n|1-3|A crow calls.|\n|4|Milk sours.|"),
        ("t.md", "|Omen|Weight|\n|-|-|\n|A crow calls.|3|\n|Never.|0|\n|Milk sours.|1|"),
        ("t.md", "- **1-3:** A crow calls.\n- **4:** Milk sours."),
        ("t.txt", "Omens\r\nd4 Omen\r\n1-3 A crow\r\ncalls.\r\n4 Milk sours.\r\n"),
        ("t.txt", "Roll d4, then read on\n\n01–03 – A crow calls.\n\n04 – Milk sours."),
        ("t.txt", "1-3\tA crow calls.\n4\tMilk sours."),
        ("t.txt", "|d4|Omen|\n|-|-|\n|1-3|A crow calls.|\n|4|Milk sours.|"),
        ("t.txt", "Text\tWeight\nA crow calls.\t3\nMilk sours.\t1"),
        ("t.csv", "Omen,Weight\nA crow calls.,3\nMilk sours.,1\nTotal,4"),
        ("t.csv", "1-3;A crow calls.\n4;Milk sours."),
        ("t.csv", "Our omens\nWeight;Omen\n3;A crow calls.\n;Milk sours."),
    ],
)
def test_one_table_in_many_forms(name, text):
    table = table_in(file(text, name))
    assert (table.name, str(table.die), rows(table)) == ("t", "1d4", OMENS)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.md", "# Skies\n\n1. Rain\n2. Hail\n3. Fog\n4. Sun"),
        ("t.md", "1. Rain\n1. Hail\n1. Fog\n1. Sun"),
        ("t.md", "|Sky|\n|-|\n|Rain|\n|Hail|\n|Fog|\n|Sun|\n^sky"),
        ("t.md", "## Skies (d4)\n- Rain\n- Hail\n- Fog\n- Sun"),
        ("t.md", "| |\n|-|\n|Rain|\n|Hail|\n|Fog|\n|Sun|"),
        ("t.html", html("Rain", "Hail", "Fog", "Sun")),
        ("t.txt", "1\tRain\t3\tFog\n2\tHail\t4\tSun"),
        ("t.txt", "1-Rain\n2-Hail\n3-Fog\n4-Sun"),
        ("t.txt", "1) Rain\n2) Hail\n3) Fog\n4) Sun"),
        ("t.txt", "1 Rain\n2 Hail\n3 Fog\n4 Sun"),
        ("t.csv", "Skies\n\nResult\nRain\nHail\nFog\nSun"),
        ("t.html", "<ol><li>Rain<li><p>Hail</p><li>Fog<li>Sun</ol>"),
        ("t.html", "<h2>d4 skies</h2><ul><li>Rain<li>Hail<li>Fog<li>Sun</ul>"),
    ],
)
def test_a_list_of_equal_results(name, text):
    assert rows(table_in(file(text, name))) == LISTED


def test_a_paragraph_under_a_web_page_s_list_is_named_and_left_out():
    page = "<ol><li>Rain<li><p>Hail</p><li>Fog<li>Sun</ol><p>Roll each day."
    with pytest.warns(CritprintWarning, match=r"'Roll each day\.' is in no row"):
        assert rows(table_in(file(page, "t.html"))) == LISTED


def test_wrapped_lines_and_inner_lists_stay_with_their_row():
    text = (
        "d3 Slip\n1 You slide for\n1 round and fall\n10 feet down.\n2 Choose:\n   1. Run\n3 Nothing"
    )
    assert [*rows(table_in(file(text, "t.txt"))).values()] == [
        "You slide for 1 round and fall 10 feet down.",
        "Choose:\n1. Run",
        "Nothing",
    ]


def test_each_row_of_a_list_may_have_a_paragraph():
    table = table_in(file("1. Slip\n\nYou fall.\n\n2. Drop\n\nIt falls.\n\n# More\nProse."))
    assert rows(table) == {"1": "Slip\nYou fall.", "2": "Drop\nIt falls."}


def test_a_number_left_out_of_a_list_is_a_gap():
    [problem] = problems_of(table_in, file("Skies\n1. Rain\n2. Hail\n4. Sun", "t.txt"))
    assert str(problem).startswith("t.txt, row 4: there is a gap beside 4: no result for 3")


def test_merged_html_cells_fill_their_places():
    text = (
        "<table><tr><th colspan=3>Slips<tr><th>d4<th>Melee<th>Ranged"
        "<tr><td>1<td rowspan=2>A<td>B<tr><td>2<td>C<tr><td>3-4<td colspan=2>D</table>"
    )
    assert "".join(entry.text for entry in table_in(file(text, "t.html")).entries) == "ABACDD"


@pytest.mark.parametrize(
    ("heading", "span", "die"),
    [
        ("d20 + 5", "6-25", "1d20+5"),
        ("Roll (2d6 − 2)", "0-10", "2d6-2"),
        ("d8 + d12", "2-20", "1d12+1d8"),
        ("3dF", "-3 to 3", "3d3-6"),
    ],
)
def test_the_whole_die_is_read(heading, span, die):
    found = table_in(file(f"{heading},Omen\n{span},A", "t.csv")).die
    assert found.ways == type(found).parse(die).ways


def test_a_title_may_name_the_die():
    assert str(table_in(file("# Skies (2d4)\n|Roll|Sky|\n|-|-|\n|2-8|Fog|")).die) == "2d4"


def test_a_d66_table_is_called_what_it_is():
    text = "d66,Omen\n11-36,A\n41-66,B"
    assert "is a d66 table" in problems_of(table_in, file(text, "t.csv"))[0].what


@pytest.mark.parametrize(
    ("heading", "spans", "expected"),
    [
        ("d100", "0-30 31-99 00", {"1–30": "A", "31–99": "B", "100": "C"}),
        ("d%", "00-09 10-99", {"1–9": "A", "10–99": "B", "100": "A"}),
        ("Roll", "00-09 10-99", {"1–9": "A", "10–99": "B", "100": "A"}),
        ("Roll", "0 1-99", {"1–99": "B", "100": "A"}),
        ("d10", "0-2 3-9", {"1–2": "A", "3–9": "B", "10": "A"}),
        ("d20", "0-5 6-20", {"1–5": "A", "6–20": "B"}),
    ],
)
def test_a_table_from_zero_shifts_nothing(heading, spans, expected):
    body = "".join(f"\n{span},{text}" for span, text in zip(spans.split(), "ABC", strict=False))
    assert rows(table_in(file(f"{heading},Omen{body}", "t.csv"))) == expected


@pytest.mark.parametrize("mark", ['"', "”", "〃", "''", '-"-', "Ditto"])
def test_a_ditto_mark_repeats_the_cell_above(mark):
    table = table_in(file(f"|d3|Omen|\n|-|-|\n|1|Fog|\n|2|{mark}|\n|3|{mark}|"))
    assert [*rows(table).values()] == ["Fog"] * 3


@pytest.mark.parametrize("name", ["t.csv", "t.md"])
@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("**Cut: **It bleeds.", "Cut: It bleeds."),
        ("***Cut*** and _run_ to [[Town]]", "Cut and run to Town"),
        ("Lose `dice: 1d4` teeth", "Lose 1d4 teeth"),
        ("Fall [prone](rules.md#prone)", "Fall prone"),
        ("Dazed* and prone* for 2 * 3 rounds_", "Dazed* and prone* for 2 * 3 rounds_"),
    ],
)
def test_no_markup_is_printed(name, typed, printed):
    text = f"d4,Omen\n1-4,{typed}" if name == "t.csv" else f"|d4|Omen|\n|-|-|\n|1-4|{typed}|"
    assert rows(table_in(file(text, name))) == {"1–4": printed}


def test_a_bad_weight_is_named():
    [problem] = problems_of(table_in, file("Omen,Weight\nA,2\nB,rare", "t.csv"))
    assert (problem.where[:12], problem.what) == ("t.csv, row 3", "'rare' is no weight")


def test_a_deck_with_weights_stays_a_deck_with_those_odds():
    deck = table_in(file("title,text,weight\nA,a,9\nB,b,1", "t.csv"))
    assert deck.is_deck
    assert [(card.copies, deck.weight(card)) for card in deck.cards] == [(9, 9), (1, 1)]


def test_foundry_gives_every_result_of_a_shared_range():
    table = table_in(file(export("T", "1d6", (1, 4, "A"), (3, 6, "B"), (1, 2, "C")), "t.json"))
    assert rows(table) == {"1–2": "A\nC", "3–4": "A\nB", "5–6": "B"}


def test_foundry_rolls_again_past_its_last_result():
    with pytest.warns(UserWarning, match="1d4 was taken in place of 1d20"):
        assert str(table_in(file(export("T", "1d20", (1, 4, "A")), "t.json")).die) == "1d4"


HITS, MISSES = {"1": "A", "2": "B"}, {"1": "C", "2": "D"}
EXPORTS = [
    export("Hits", "d2", (1, 1, "A"), (2, 2, "B")),
    export("Misses", "", (1, 1, "C"), (2, 2, "D")),
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "t.md",
            "# Ours\n## Hits\nRead on.\n\n|d2|X|\n|-|-|\n|1|A|\n|2|B|\n\n"
            "**Misses**\n\n|X|\n|-|\n|C|\n|D|",
        ),
        ("t.md", "Hits\n====\n1. A\n2. B\n\nMisses\n====\n1. C\n2. D"),
        ("t.md", "# Hits\n|d2|X|\n|-|-|\n|1|A|\n|2|B|\n# Misses\nRoll 1d2:\n1. C\n2. D"),
        ("t.txt", "Hits\nd2 Hit\n1 A\n2 B\nMisses\nd2 Miss\n1 C\n2 D"),
        (
            "t.html",
            "<h2>Hits</h2>"
            + html("d2|X", "1|A", "2|B")
            + "<table><caption>Misses</caption><tr><th>d2<th>X<tr><td>1<td>C<tr><td>2<td>D",
        ),
        ("t.csv", "Hits\nd2,X\n1,A\n2,B\n\nMisses\nd2,X\n1,C\n2,D"),
        ("t.csv", "Hits,,,Misses\nd2,X,,d2,X\n1,A,,1,C\n2,B,,2,D"),
        ("t.csv", "Hits\nX,d2\nA,1\nB,2\nMisses\nX,d2\nC,1\nD,2"),
        ("t.csv", "d2,Hits,d2,Misses\n1,A,1,C\n2,B,2,D"),
        ("t.db", "\r\n".join(EXPORTS)),
        ("t.json", f"[{','.join(EXPORTS)}]"),
    ],
)
def test_each_of_several_tables_is_named_by_its_heading(name, text):
    assert tables_of(file(text, name)) == {"Hits": HITS, "Misses": MISSES}


@pytest.mark.parametrize("name", ["t.xlsx", "t.ods"])
def test_each_sheet_of_a_workbook_is_a_table(name):
    sheets = {
        "Cover": [["Our tables"], ["By Nell"]],
        "Hits": [["d2", "X"], [1, "A"], [2, "B"]],
        "Misses": [["title", "text"], ["c", "C"], ["d", "D"]],
    }
    assert tables_of(write_book(Path(name), sheets)) == {"Hits": HITS, "Misses": MISSES}


def test_a_long_table_goes_on_under_further_headings():
    text = "# Mild\n|d2|X|\n|-|-|\n|1|A|\n# Grave\n|d2|X|\n|-|-|\n|2|B|"
    assert tables_of(file(text)) == {"t": HITS}


def test_steps_beside_a_table_are_no_second_table():
    text = "# Use\n1. Roll.\n2. Read.\n# Hits\n|d2|X|\n|-|-|\n|1|A|\n|2|B|"
    with pytest.warns(UserWarning, match="ignored 'Use'"):
        assert tables_of(file(text)) == {"t": HITS}


def test_a_table_is_picked_by_name_whatever_is_wrong_with_another():
    path = file("# Light hits\n1. A\n2. B\n# Heavy hits\n1. C\n3. D\n# Heavy hits\n1. C\n2. D")
    assert rows(table_in(path, "LIGHT")) == HITS
    assert rows(table_in(path, "heavy hits 2")) == MISSES
    assert problems_of(tables_of, path)[0].where == "t.md, 'Heavy hits', row 6"
    for typed, words in [(None, "holds 3 tables"), ("hits", "more than one"), ("x", "no table")]:
        with pytest.raises(OptionError, match=f"{words}.*'Light hits', 'Heavy hits'"):
            table_in(path, typed)


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.txt", "1 ogre\n2 goblins\n3 ghouls", "notes"),
        ("a.md", "# Crypt\n- 4 ghouls\n- 12 rats\n- wight", "notes"),
        ("a.md", "# Nell\n- **AC:** 15\n\n1. Hides.\n2. Flees.", "notes"),
        ("a.md", "# Nell\n|Weapon|Bonus|Damage|\n|-|-|-|\n|axe|+4|1d8|", "notes"),
        ("a.html", html("d4|Slip", "1-4|Ow.<br>Melee: -2 to hit (1d4 rounds)"), "tables"),
        ("a.html", html("Name|Attack", "Nell|axe +4 (1d8)"), "party"),
    ],
)
def test_what_kind_a_file_is(name, text, kind):
    assert Source(file(text, name), None).kind == kind


def test_a_table_among_stat_blocks_can_be_rolled():
    assert rows(table_in(file("Rat CR 1\nAC 14\n\n|d2|X|\n|-|-|\n|1|A|\n|2|B|"))) == HITS


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("Rat CR 1\nMelee bite +1 (1d3)", "looks like stat blocks, not a deck or roll table"),
        ("It was a dark night.", "has no deck or roll table in it"),
    ],
)
def test_an_error_speaks_of_the_kind_of_file(text, what):
    assert problems_of(table_in, file(text))[0].what == what


def test_a_d6_table_is_no_d66():
    assert str(table_in(file("".join(f"{number}. Omen\n" for number in range(1, 7)))).die) == "1d6"


@pytest.mark.parametrize(
    "above", ["Bear\n9 HP, claws (d2)\n- Big\n- Cross", "## Axes (d8)\n- Old\n- New"]
)
def test_damage_above_bullets_makes_no_table(above):
    assert tables_of(file(f"{above}\n\n|d2|X|\n|-|-|\n|1|A|\n|2|B|")) == {"t": HITS}


def test_a_list_for_a_d10_may_end_in_zero():
    text = "".join(f"{number % 10}. Omen {number}\n" for number in range(1, 11))
    assert rows(table_in(file(text)))["10"] == "Omen 10"


def test_a_raised_number_joins_no_figure():
    text = html("d4|Loot", "1-4|Gold, 50<sup>1</sup>", "<sup>1</sup> Or silver.")
    with pytest.warns(UserWarning, match="ignored '¹ Or silver.'"):
        assert rows(table_in(file(text, "t.html"))) == {"1–4": "Gold, 50¹"}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("omens.txt", {"omens": OMENS}),
        ("weighted-omens.csv", {"weighted-omens": OMENS}),
        ("omens-and-skies.md", {"Omens": OMENS, "Skies": LISTED}),
    ],
)
def test_the_stored_forms_open_whole(name, expected):
    assert tables_of(STORED / name) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Slips\n6-4 You trip and fall.\n3-2 You sneeze.\n1 You blink.",
        "Slips:\n- 1\nYou blink.\n- 2-3\nYou sneeze.\n- 4-6\nYou trip\nand fall.",
    ],
)
def test_ranges_may_fall_or_stand_on_their_own_lines(tmp_path, text):
    (tmp_path / "t.txt").write_text(text, encoding="utf-8")
    [table] = read_tables(Source(tmp_path / "t.txt", None))
    assert [(*row.span, row.text) for row in table.entries] == [
        (1, 1, "You blink."),
        (2, 3, "You sneeze."),
        (4, 6, "You trip and fall."),
    ]


def test_a_line_that_is_in_no_row_is_named(tmp_path):
    (tmp_path / "t.txt").write_text("d4\n1-3 Rain.\n4 Hail.\n\nIt hurts.", encoding="utf-8")
    with pytest.warns(CritprintWarning, match=r"line 5: .It hurts\.. is in no row"):
        [table] = read_tables(Source(tmp_path / "t.txt", None))
    assert [row.text for row in table.entries] == ["Rain.", "Hail."]


def test_rolls_that_cannot_be_read_are_not_taken_for_a_missing_stat_block(tmp_path):
    (tmp_path / "t.txt").write_text("7/8 Rain\n9/10 Hail", encoding="utf-8")
    assert "looks like a roll table" in str(
        Source(tmp_path / "t.txt", None).wrong_kind("stat block")
    )
