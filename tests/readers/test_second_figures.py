"""Lines such as 'Raging: AC 15', which are no creature, and one-line foes, which are."""

import warnings

import pytest
from parties import read_party_text

from critprint.readers.creatures import bestiary

ULF = ("Ulf", 17, 20, ["axe"])
TOP = "Ulf CR 2\nAC 17\n"
REST = "hp 20\nMelee axe +5 (1d8+3)\n"
AXE = "Melee axe +5 (1d8+3)"
BITER = "AC 12\nhp 9\nMelee bite +1 (1d6)"
NOTE_TOP = "# Ulf\n- AC: 17\n"
NOTE_REST = "- HP: 20\n- Melee: axe +5 (1d8+3)\n"

SECOND_FIGURES = [
    "Raging: AC 15",
    "raging: ac 15",
    "Raging AC 15",
    "Raging - AC 15",
    "(Raging: AC 15)",
    "Raging (6 rounds): AC 15, touch 9; hp 28",
    "Raging and enlarged: AC 13",
    "Raging: Will +4",
    "Raging: DR 2/-",
    "Enlarged: Str 20",
    "With mage armor: AC 21",
    "While raging hp 28",
    "In bear form: AC 19, hp 31",
    "AC (raging) 15",
    "AC with shield: 19",
    "Base Statistics AC 19, hp 12",
    "Base Statistics When calm, his AC is 19",
    "Bloodlust: AC 15",
    "Bloodlust: HP 28",
    "AC 15",
    "AC 15 when raging",
]


def read(text, name="foes.txt"):
    """The creatures of a text, and its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        party = read_party_text(text, name)
    return party, [str(warning.message) for warning in caught]


def figures(party):
    return [
        (foe.name, foe.defenses.ac, foe.defenses.hp, [attack.name for attack in foe.attacks])
        for foe in party
    ]


@pytest.mark.parametrize("line", SECOND_FIGURES)
@pytest.mark.parametrize(
    ("layout", "name", "number"),
    [
        (TOP + "{}\n" + REST, "foes.txt", 3),
        (TOP + REST + "{}", "foes.txt", 5),
        (NOTE_TOP + "- {}\n" + NOTE_REST, "ulf.md", 3),
    ],
    ids=["amid", "last", "bullet"],
)
def test_a_second_figure_is_named_and_changes_nothing(line, layout, name, number):
    party, [warning] = read(layout.format(line), name)
    [without_line], _ = read(layout.format(""), name)
    assert figures(party) == [ULF]
    assert party[0].defenses == without_line.defenses
    assert f"line {number}, '{line}'" in warning


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        (TOP + "Raging:\nAC 15\nhp 28\n" + REST, "foes.txt", 2),
        (TOP + "Raging:\nhp 28\n" + REST, "foes.txt", 1),
        (TOP + REST + "\nWhile raging\nAC 15\nhp 28", "foes.txt", 2),
        (TOP + "Bloodlust: AC 15, hp 28\n" + REST, "foes.txt", 1),
        ("Ulf CR 2\nAC 17; Raging: AC 15\n" + REST, "foes.txt", 1),
        ("Ulf CR 2\nRaging: AC 15\nAC 17\n" + REST, "foes.txt", 1),
        (NOTE_TOP + "- Raging:\n  - AC: 15\n  - HP: 28\n" + NOTE_REST, "ulf.md", 2),
        (NOTE_TOP + NOTE_REST + "\n## Raging\n\n- AC: 15\n- HP: 28", "ulf.md", 2),
    ],
)
def test_the_usual_figures_count_wherever_a_state_s_stand(text, name, count):
    party, said = read(text, name)
    assert figures(party) == [ULF]
    assert ["a second time" in warning for warning in said] == [True] * count


@pytest.mark.parametrize("start", ["Enlarged: Melee", "Enlarged:", "Enlarged:\nMelee"])
def test_an_attack_in_another_state_is_skipped(start):
    party, _ = read(f"{TOP}{REST}{start} axe +5 (2d6+4)")
    assert figures(party) == [ULF]
    assert [attack.why for attack in party[0].skipped] == ["it seems to hold only at times"]


def test_a_state_s_armor_class_counts_if_there_is_no_other():
    party, [warning] = read("Ulf\nWith mage armor: AC 17\n" + REST)
    assert figures(party) == [ULF]
    assert "used for what no other line gives: ac." in warning


@pytest.mark.parametrize("line", ["Shield: AC +2", "inspired wisdom +2, 40 gp"])
def test_the_bonus_of_some_gear_is_no_second_figure(line):
    party, said = read(TOP + REST + line)
    assert (figures(party), said) == ([ULF], [])


def test_a_book_s_base_statistics_need_no_tactics_above_them():
    sentence = "Base Statistics When calm, his statistics are\nAC 19; hp 14;\nMelee axe +3 (1d8)."
    party, said = read(TOP + REST + sentence)
    assert (figures(party), said) == ([ULF], [])


def test_base_statistics_with_no_period_do_not_swallow_the_next_creature():
    lines = "Morale flees\nBase Statistics AC 19\n\nGrik\nAC 12\nhp 9\nHe hates dogs."
    party, [warning] = read(TOP + REST + lines)
    assert figures(party) == [ULF, ("Grik", 12, 9, [])]
    assert "line 6, 'Base Statistics AC 19', gives ac a second time" in warning


def test_base_statistics_may_head_the_usual_figures():
    party, said = read("Ulf\nBase Statistics\nAC 17\n" + REST)
    assert (figures(party), said) == ([ULF], [])


@pytest.mark.parametrize(
    ("lines", "foes"),
    [
        ("Goblin: AC 16, hp 6", [("Goblin", 16, 6, [])]),
        ("Goblin: hp 6, AC 16", [("Goblin", 16, 6, [])]),
        ("Goblin AC 16 hp 6", [("Goblin", 16, 6, [])]),
        ("Goblin: hp 6; Melee club +1 (1d4)", [("Goblin", None, 6, ["club"])]),
        ("Werewolf hybrid form: AC 22, hp 21", [("Werewolf hybrid form", 22, 21, [])]),
        ("Goblin boss: AC 16\nhp 6", [("Goblin boss", 16, 6, [])]),
        ("\nGrik: AC 12, hp 9, Melee club +1 (1d6)", [("Grik", 12, 9, ["club"])]),
    ],
)
def test_a_foe_on_one_line_is_a_creature(lines, foes):
    party, said = read(TOP + REST + lines)
    assert (figures(party), said) == ([ULF, *foes], [])


@pytest.mark.parametrize(
    "line",
    ["Human fighter 3, AC 17, hp 20", "Fighter 3 hp 20\nAC 17", "Monk 3, CMD 15\nAC 17\nhp 20"],
)
def test_figures_after_a_class_are_not_its_levels(line):
    [ulf], said = read(f"Ulf\n{line}\nMelee axe +5 (1d8)")
    assert (ulf.name, ulf.defenses.ac, ulf.defenses.hp, ulf.level) == ("Ulf", 17, 20, 3)
    assert said == []


def test_a_sentence_about_a_thing_is_no_foe():
    party, _ = read(TOP + REST + "\nThe rope has AC 11, hp 2.")
    assert figures(party) == [ULF]


def test_a_foe_on_one_line_gives_nothing_to_the_creature_above():
    party, _ = read("Ulf CR 2\n" + REST + "Goblin: AC 16, hp 6")
    assert figures(party) == [("Ulf", None, 20, ["axe"]), ("Goblin", 16, 6, [])]


@pytest.mark.parametrize(
    ("lines", "second"),
    [
        ("Grik: AC 12, hp 9", ("Grik", 12, 9, [])),
        ("Iron Door AC 5, hp 60", ("Iron Door", 5, 60, [])),
        ("Grik: AC 12\nRanged sling +2 (1d4)", ("Grik", 12, None, ["sling"])),
        ("AC 12\nhp 9\nMelee club +1 (1d6)", ("Unnamed (line 5)", 12, 9, ["club"])),
    ],
)
def test_what_may_be_either_is_a_creature_with_a_warning(lines, second):
    party, [warning] = read(TOP + REST + lines)
    assert figures(party) == [ULF, second]
    assert "line 5 was taken to start a new creature" in warning
    assert "second figures for 'Ulf'" in warning


def test_a_name_with_only_an_armor_class_is_named():
    party, [warning] = read(TOP + REST + "\nGrik: AC 12")
    assert figures(party) == [ULF]
    assert "line 6: 'Grik: AC 12' may be a creature or a second AC" in warning


@pytest.mark.parametrize(
    "name",
    ["Werewolf hybrid form", "Under the bridge", "After the ambush", "When the gong sounds"],
)
@pytest.mark.parametrize(
    ("layout", "file"),
    [("{}\n", "foes.txt"), ("\n{}\n", "foes.txt"), ("\n## {}\n", "foes.md")],
    ids=["tight", "apart", "heading"],
)
def test_a_block_with_its_own_ac_hit_points_and_attack_is_a_creature(name, layout, file):
    party, said = read(TOP + REST + layout.format(name) + BITER, file)
    assert (figures(party), said) == ([ULF, (name, 12, 9, ["bite"])], [])


@pytest.mark.parametrize("name", ["Rage", "Hybrid form", "While raging"])
@pytest.mark.parametrize(
    "layout", ["{}\n" + BITER, "{}: " + BITER, "{}: " + BITER.replace("\n", "; ")]
)
def test_a_whole_block_that_is_named_for_a_state_is_a_creature_with_a_warning(name, layout):
    party, [warning] = read(TOP + REST + layout.format(name))
    assert figures(party) == [ULF, (name, 12, 9, ["bite"])]
    assert "line 5 was taken to start a new creature, but may name a state of 'Ulf'" in warning


def test_a_cr_shows_that_a_state_s_word_is_a_name():
    party, said = read(f"{TOP}{REST}Rage CR 1\n{BITER}")
    assert (figures(party), said) == ([ULF, ("Rage", 12, 9, ["bite"])], [])


@pytest.mark.parametrize("title", ["Ulf CR 2", "Ulf"])
@pytest.mark.parametrize(
    "lines",
    [
        f"AC (with shield) 17; hp 20; {AXE}",
        f"AC 17; hp 20; Raging: AC 15; {AXE}",
        f"AC 17; Raging: AC 15; hp 20; {AXE}",
        f"AC 17\nRaging:\nAC 15\nhp 20\n{AXE}",
        f"AC 17\nhp 20\nMounted: {AXE}",
    ],
)
def test_what_follows_a_state_counts_if_no_other_line_gives_it(title, lines):
    party, said = read(f"{title}\n{lines}")
    assert figures(party) == [ULF]
    assert any("used for what no other line gives" in warning for warning in said)


def test_all_of_a_state_s_line_counts_if_it_has_the_only_defenses():
    [ulf], [warning] = read(f"Ulf CR 2\nRaging: AC 15; hp 28; Fort +7, Ref +1, Will +3\n{AXE}")
    [plain], _ = read(f"Ulf CR 2\nAC 15; hp 28; Fort +7, Ref +1, Will +3\n{AXE}")
    assert figures([ulf]) == [("Ulf", 15, 28, ["axe"])]
    assert ulf.defenses == plain.defenses
    assert "gives: ac, hp, fort, ref, will." in warning


def test_a_title_and_a_state_s_figures_are_a_creature():
    party, _ = read("Ulf CR 2\nRaging: AC 15, hp 28")
    assert figures(party) == [("Ulf", 15, 28, [])]


@pytest.mark.parametrize(
    ("lines", "foes"),
    [
        ("\nIron Door AC 5, hp 60", [("Iron Door", 5, 60, [])]),
        ("\nRope bridge: AC 5, hp 20", [("Rope bridge", 5, 20, [])]),
        ("\nGrik the Bold - hp 9, AC 17", [("Grik the Bold", 17, 9, [])]),
        ("\nRaging Bull: AC 12, hp 9", [("Raging Bull", 12, 9, [])]),
        ("\nGrik: AC 12, hp 9\nMog: AC 11, hp 4", [("Grik", 12, 9, []), ("Mog", 11, 4, [])]),
    ],
)
def test_one_line_with_no_attack_and_no_known_name_is_a_creature_with_a_warning(lines, foes):
    party, said = read(TOP + REST + lines)
    assert figures(party) == [ULF, *foes]
    assert ["though it has no attack" in warning for warning in said] == [True] * len(foes)


def test_a_thing_with_a_hardness_is_no_foe():
    party, said = read(TOP + REST + "\nIron Door: AC 5, hp 60, hardness 10")
    assert (figures(party), said) == ([ULF], [])


def test_the_words_of_a_long_line_are_not_each_looked_up(monkeypatch):
    looked_up = []
    monkeypatch.setattr(bestiary, "named", lambda name: looked_up.append(name) or [])
    party, _ = read(TOP + REST + "ab " * 1000 + ": AC 16, hp 6")
    assert figures(party)[0] == ULF
    assert len(looked_up) < 100
