"""A line beside a ruled table or a web page's table is named if it may be meant to be read."""

from pathlib import Path

import pytest
from parties import read_party_text
from sheets import write_text

from critprint.errors import CritprintWarning
from critprint.readers.source import Source
from critprint.readers.tables import read_tables

RULED = "| Roll | Omen |\n|---|---|\n| 1-3 | A crow calls. |\n| 4 | Milk sours. |\n\n"
HTML = "<table><tr><th>Roll<th>Omen<tr><td>1-3<td>A crow calls.<tr><td>4<td>Milk sours.</table>\n\n"
LISTED = "<p>1-3: A crow calls.<br>4: Milk sours.</p>"
MENU = '<ul><li><a href="/owlbear">Owlbear</a></li></ul><p>Back to the top</p>'
OMENS = ["A crow calls.", "Milk sours."]


def results_in(name, text):
    tables = read_tables(Source(write_text(Path(name), text), None))
    return [entry.text for entry in tables[0].entries]


@pytest.mark.parametrize(
    ("name", "text", "start"),
    [
        ("t.md", RULED + "| 5-6 | A bell rings. |", "t.md, line 6: '| 5-6 | A bell rings. |'"),
        ("t.txt", RULED + "5-6 A bell rings.", "t.txt, line 6: '5-6 A bell rings.'"),
        ("t.md", RULED + "Only at night.\n\nMore lore.", "t.md, line 6: 'Only at night.'"),
        ("t.md", HTML + "5-6 A bell rings.", "t.md, line 3: '5-6 A bell rings.'"),
        ("t.html", HTML + "<p>5-6 A bell rings.</p>", "t.html: '5-6 A bell rings.'"),
        ("t.html", HTML + "<p>Only at night.</p>", "t.html: 'Only at night.'"),
        ("t.html", LISTED + "<p>Only at night.</p>", "t.html: 'Only at night.'"),
    ],
)
def test_a_line_that_is_in_no_row_is_named(name, text, start):
    with pytest.warns(CritprintWarning) as caught:
        assert results_in(name, text) == OMENS
    assert [str(warning.message) for warning in caught] == [
        f"{start} is in no row, so it was left out."
    ]


def test_a_line_is_named_once_in_a_note_with_a_list_too():
    with pytest.warns(CritprintWarning, match="5-6 A bell rings") as caught:
        results_in("t.md", RULED + "5-6 A bell rings.\n\n# Luck\nd2\n1. Good\n2. Bad")
    assert len(caught) == 1


def test_a_foe_beside_a_web_page_s_table_is_named():
    with pytest.warns(CritprintWarning, match="t.html: '2 wolves' names a creature"):
        assert results_in("t.html", HTML + "<p>2 wolves</p>") == OMENS


def test_a_hero_cut_off_from_the_party_s_table_is_named():
    note = "| Name | AC |\n|---|---|\n| Oda | 18 |\n\n| Moss | 15 |\n\nThey met in a bar."
    with pytest.warns(CritprintWarning, match="line 5: .. Moss . 15 .. is in no row") as caught:
        [oda] = read_party_text(note, "party.md")
    assert (oda.name, len(caught)) == ("Oda", 1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.md", "These are seen at dawn.\n\n" + RULED + "# Lore\n\n10 crows are a flock."),
        ("t.md", RULED + "^omens"),
        ("t.html", MENU + "<h1>Omens</h1>" + HTML + MENU),
    ],
)
def test_an_introduction_another_section_and_a_menu_get_no_warning(name, text):
    assert results_in(name, text) == OMENS
