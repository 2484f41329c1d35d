"""The built-in entries keep to the standards that they were written to."""

import re
from collections import Counter
from statistics import mean

import pytest

from critprint.model.attack import DAMAGE_TYPES
from critprint.model.entry_text import save_in
from critprint.systems import owners

COUNTS = {"crit": 208, "fumble": 208, "wounds": 144, "mishaps": 48}
ANATOMY = (
    r"\b(arms?|legs?|hands?|eyes?|ribs?|lungs?|heart|throat|skull|knees?|tendons?|bones?|blood)\b"
)
WITHOUT_A_CARD = r"\b(grappled|pinned|paralyzed|panicked|cowering|fascinated|petrified|dying)\b"


def panels(tables, name):
    return [
        panel
        for card in tables.ruleset(owners()[name].name).deck(name).cards
        for panel in card.panels
    ]


@pytest.mark.parametrize("name", COUNTS)
def test_every_entry_is_short_and_stands_once(tables, name):
    entries = panels(tables, name)
    assert len({it.text for it in entries}) == len(entries) == COUNTS[name]
    assert max(len(it.text) for it in entries) <= 100
    assert all(1 <= len(it.title.split()) <= 3 for it in entries)
    assert set(Counter(it.title for it in entries).values()) == {3 if name == "wounds" else 1}


@pytest.mark.parametrize("name", COUNTS)
@pytest.mark.parametrize("unwanted", [ANATOMY, WITHOUT_A_CARD, r"(?<![a-z0-9])-\d|'|\dx|x\d"])
def test_no_entry_names_anatomy_or_a_cardless_condition_or_types_a_false_sign(
    tables, name, unwanted
):
    texts = [f"{it.title}: {it.text}" for it in panels(tables, name)]
    assert [text for text in texts if re.search(unwanted, text, re.IGNORECASE)] == []


@pytest.mark.parametrize("column", DAMAGE_TYPES)
def test_a_drawn_critical_is_worth_double_damage(tables, column):
    multiples = [it.multiplier for it in panels(tables, "crit") if it.type == column]
    assert mean(multiples) >= 1.9
    assert multiples.count(1) <= 0.15 * len(multiples)


@pytest.mark.parametrize("name", ["wounds", "mishaps"])
def test_every_wound_and_mishap_names_its_save(tables, name):
    assert all(save_in(it.text) for it in panels(tables, name))


def test_the_horowitz_tables_are_whole(tables):
    crit, fumble = tables.ruleset("horowitz").rules.crit, tables.ruleset("horowitz").rules.fumble
    assert [row.ref for row in crit.rows] == ["≤0", *map(str, range(1, 40)), "40+"]
    assert [row.ref for row in fumble.rows] == ["≤1", *map(str, range(2, 40)), "40+"]
