"""Ornament gives way: the fullest cards that a group may have stored still print."""

from itertools import cycle, islice

import pdfs
import pytest
from msgspec.structs import replace

from critprint.model.table import Entry, Span, Table
from critprint.press.card import fit_problems
from critprint.press.fonts import Fonts
from critprint.press.paper import CARD_SIZES, parse_size
from critprint.products.cards.built_in_decks import conditions_deck, system_deck
from critprint.products.cards.decks import own_deck

PROSE = "The target reels and is stunned, then sways for 1d4 rounds."
STOCK = (
    "Cannot make attacks of opportunity for 2 rounds. −2 on attacks for 1 round. Fortitude negates."
)


def words(count, sentence=PROSE):
    return " ".join(islice(cycle(sentence.split(" ")), count))


def assert_fits(cards, size):
    assert fit_problems(cards, parse_size(size, CARD_SIZES), Fonts()) == []


@pytest.mark.parametrize(
    ("size", "panels", "bare", "headed"),
    [
        ("poker", 1, 176, 159),
        ("poker", 2, 86, 71),
        ("poker", 4, 39, 23),
        ("bridge", 1, 157, 141),
        ("bridge", 4, 33, 21),
        ("2x2in", 2, 30, 18),
    ],
)
def test_the_longest_panels_still_fit(tables, size, panels, bare, headed):
    full = Entry("2", words(headed), "A Rather Long Title", "Slashing", multiplier=2)
    deck = Table("d", (Entry("1", words(bare)), full) * panels)
    assert_fits(own_deck(deck, "d.csv", tables.conditions), size)


@pytest.mark.parametrize(
    ("size", "panels", "count"), [("poker", 4, 36), ("bridge", 2, 66), ("2x2in", 1, 70)]
)
def test_neither_bold_phrases_nor_a_note_on_the_odds_crowd_out_text(tables, size, panels, count):
    cards = [Entry(span, words(count, STOCK), span=Span.parse(span)) for span in ("01-90", "91-00")]
    with pytest.warns(match="shuffling"):
        deck = own_deck(Table("d", tuple(cards * panels)), "d.csv", tables.conditions)
    assert_fits(deck, size)


@pytest.mark.parametrize(
    ("size", "rule", "tier"), [("poker", 35, 38), ("bridge", 31, 33), ("2x3in", 18, 21)]
)
def test_the_longest_conditions_and_wounds_still_fit(tables, size, rule, tier):
    book, ruleset = tables.rulebook([]), tables.ruleset("severity")
    long = replace(book.conditions.conditions[0], rules=(words(rule),) * 3)
    long_book = book._replace(conditions=replace(book.conditions, conditions=(long,)))
    assert_fits(conditions_deck(long_book, [*tables.systems]), size)
    card = ruleset.rules.wounds.cards[0]
    wound = tuple(replace(panel, text=words(tier)) for panel in card.panels)
    long_rules = ruleset._replace(rules=replace(ruleset.rules, wounds=Table("", wound)))
    assert_fits(system_deck(long_rules, ruleset.system.decks[0], book.conditions), size)


def test_a_long_title_keeps_clear_of_the_corner(cli, write):
    name = "Hrolf the Exceedingly Patient of the Nine Drowned Marches"
    party = write("p.csv", f"name,player,attack\n{name},Zed,club +1 (1d6)")
    cli.ok("handouts", party, "--paper", "a5", "-o", "out")
    letters = pdfs.characters("out/party.pdf")[0][1]
    title = max(
        letter["x1"] for letter in letters if "Cinzel" in letter["fontname"] and letter["top"] < 50
    )
    assert next(letter["x0"] for letter in letters if letter["text"] == "Z") - title > 10
