"""What goes on the phone page: a tab for each system or table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from critprint.model.conditions import Conditions
from critprint.model.stamp import Stamp
from critprint.model.table import ANY_TYPE, NO_ROLL, Table
from critprint.press.theme import Role
from critprint.products.file_names import title_of
from critprint.products.phone_rules import Hand, WebRules
from critprint.products.system_pages import pages_of
from critprint.products.widgets import Note
from critprint.products.wording import Procedure
from critprint.rules.system import AnyRuleset


class Pile(NamedTuple):
    """A deck to draw from, or a chart to roll on."""

    name: str  # the name by which its system's script knows it
    table: Table
    title: str
    role: Role
    stamp: Stamp
    footnote: str = ""
    hands: Mapping[int, Hand] = {}  # by the weapon's multiplier
    tiers: Mapping[str, str] = {}  # the label of each tier of a card
    is_own: bool = False  # it is a group's own table

    @property
    def by_range(self) -> bool:
        """Whether this is a group's own deck whose cards have ranges, so that a die picks one."""
        return self.is_own and self.table.is_deck and self.table.cards[0].span != NO_ROLL

    @property
    def columns(self) -> list[str]:
        """The columns that get a button. A table that has none gets one button, with no name."""
        for_all = ANY_TYPE if self.table.is_deck else ()
        spellings = {
            name.lower(): name for name in self.table.columns if name.lower() not in for_all
        }
        return [*spellings.values()] or [""]


class Tab(NamedTuple):
    """A tab of the phone page. One for a group's own table has no ruleset."""

    title: str
    piles: Sequence[Pile]
    conditions: Conditions
    ruleset: AnyRuleset | None = None
    rules: WebRules = WebRules()
    notes: Mapping[str, Sequence[Note]] = {}  # by heading


def system_tab(ruleset: AnyRuleset, conditions: Conditions, own_decks: Sequence[Table] = ()) -> Tab:
    """A system's tab of the phone page, with its charts, its decks and its rules in words.

    `own_decks` are a group's decks, which it may draw from in place of the system's.
    """
    system = ruleset.system
    pages = pages_of(ruleset)
    rules = pages.web()
    words = pages.words
    piles = []
    for chart in system.charts:
        table = ruleset.table(chart.name)
        piles.append(Pile(chart.name, table, chart.title, table.use, ruleset.stamp))
    for deck_kind, deck in zip(system.decks, ruleset.decks_in_play(own_decks), strict=True):
        pile = Pile(
            deck_kind.name,
            deck,
            deck_kind.title,
            deck_kind.role,
            stamp=deck.stamp if deck in own_decks else ruleset.stamp,
            footnote=deck_kind.footnote(ruleset.rules),
            hands=rules.hands if deck_kind.role == "critical" else {},
            tiers=rules.tiers,
            is_own=deck in own_decks,
        )
        piles.append(pile)
    steps = [note for procedure in words.procedures for note in _steps(procedure)]
    notes = {
        "Rules": [*steps, *words.terms, *rules.notes, *words.at_the_table, *words.house_rules],
        words.reading_title: [*words.reading, *words.odd_victims, *words.glossary(conditions)],
        "Feats and Defenses": [*words.feats_and_items, *words.defenses],
    }
    return Tab(system.title, piles, conditions.in_system(system.name), ruleset, rules, notes)


def own_tab(table: Table, conditions: Conditions, drawn_by: AnyRuleset) -> Tab:
    """The phone page's tab for a group's own table or deck.

    If that is a crit deck, the rules in `drawn_by` say how many cards a weapon draws.
    """
    title = title_of(table.name)
    is_for_weapons = any(entry.multiplier or entry.type for entry in table.entries)
    is_crit_deck = table.is_deck and table.holds_crits and is_for_weapons
    hands = pages_of(drawn_by).web().hands if is_crit_deck else {}
    pile = Pile(table.name, table, title, table.use, table.stamp, hands=hands, is_own=True)
    return Tab(title, [pile], conditions)


def _steps(procedure: Procedure) -> Iterator[Note]:
    """A procedure's opening line and its steps, as notes. A step's title starts with any roll."""
    yield Note(procedure.title, procedure.lead)
    for step in procedure.steps:
        yield step.note._replace(title=f"{step.roll}: {step.title}") if step.roll else step.note
