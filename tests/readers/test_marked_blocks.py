"""Stat blocks between marks, as the studio stores what is pasted."""

from pathlib import Path

import pytest

from critprint.errors import CritprintError, CritprintWarning
from critprint.readers.creatures.roster import read_profiles

STORED = Path(__file__).parents[1] / "stored/version-1.3/the-drowned-chapel.txt"
SEXTON = "Sexton CR 3\nAC 15\nhp 30\nMelee shovel +6 (1d8+4)\n"
START = "=== stat block, count 2 ===\n"
END = "=== end of stat block ===\n"


def foes(text):
    Path("fight.txt").write_text(text, encoding="utf-8")
    return [(foe.name, int(foe["count"] or 1)) for foe in read_profiles(["fight.txt"], None)]


def test_a_foe_between_the_marks_is_named_and_left_out():
    with pytest.warns(CritprintWarning, match="line 6: '3 wolves' stands between"):
        assert foes(f"{START}{SEXTON}3 wolves\n{END}") == [("Sexton", 2)]


def test_a_stored_fight_opens_whole():
    read = [
        (foe.name, foe["count"], foe["hp"].split()[0], foe.attacks[0].name)
        for foe in read_profiles([STORED], None)
    ]
    assert read == [
        ("Ghoul", "2", "13", "bite"),
        ("Drowned Sexton", "3", "30", "shovel"),
        ("Mire Hag", "1", "38", "claw"),
        ("Dire Rat", "1", "5", "bite"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{START}{SEXTON}{END}bat\n", [("Sexton", 2), ("Bat", 1)]),
        (f"wolf\n{START}{SEXTON}{END}3 sextons\n", [("Wolf", 1), ("Sexton", 5)]),
        (START + SEXTON.replace("CR 3", "x4 CR 3") + END, [("Sexton", 2)]),
        (f"=== Stat Block ===\n{SEXTON}{END.upper()}", [("Sexton", 1)]),
        (SEXTON.replace("CR 3", "CR 3 x3"), [("Sexton", 3)]),
        (SEXTON.replace("Sexton", "Sextons (1)"), [("Sextons", 1)]),
    ],
)
def test_the_foes_and_their_counts(text, expected):
    assert foes(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"wolf\n{START}{SEXTON}", "line 2: starts a stat block that has no end"),
        (f"{START}{SEXTON}{START}{SEXTON}{END}", "line 1: starts a stat block that has no end"),
        (SEXTON + END, "line 5: ends a stat block"),
        (START.replace("2", "lots") + SEXTON + END, "line 1: 'count lots' is no count"),
        (START + SEXTON + SEXTON + END, "line 1: its marks hold 2 stat blocks"),
        (f"{SEXTON}{START}wolf\n{END}", "line 5: its marks hold no stat blocks"),
    ],
)
def test_a_slip_in_the_marks_is_named_with_its_line(text, message):
    with pytest.raises(CritprintError, match=message):
        foes(text)
