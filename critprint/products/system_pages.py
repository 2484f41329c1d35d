"""The base class through which a system says what goes on its panels, cards and handouts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from critprint.model.attack import Attack
from critprint.model.conditions import Conditions
from critprint.model.table import Card
from critprint.model.words import capitalized
from critprint.press.card import Front
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.plot import Key
from critprint.products.cards.panels import DeckLook
from critprint.products.cards.rule_cards import Reference, procedure_card, shared_cards
from critprint.products.fight.briefing import TYPE_COLUMN, Briefing, HowToPlay, Result
from critprint.products.page import Page
from critprint.products.phone_rules import WebRules
from critprint.products.screen_panels import side_by_side, summary_panel
from critprint.products.widgets import rules_and_rulings, screen_insert, strips
from critprint.products.wording import Wording
from critprint.rules.system import AnyRuleset

W = TypeVar("W", bound=Wording[Any])


class SystemPages(ABC, Generic[W]):
    """How one system is printed. A subclass must give `wording` and `results`, and may do more."""

    wording: type[W]
    plot_key = Key("reference", 5)  # how its line looks on the page of odds
    on_cards: Mapping[str, str] = {}  # for a panel's name, the deck that can stand in for it
    fronts: Mapping[str, Callable[[Any, DeckLook, Card], Front]] = {}  # by deck, if not the usual

    def __init__(self, ruleset: AnyRuleset) -> None:
        self.words = self.wording(ruleset)

    @abstractmethod
    def results(self, attack: Attack) -> list[Result]:
        """The columns of damage on a handout: the same names for every attack, a hit first."""

    def charts(self, conditions: Conditions) -> dict[str, Page]:
        """The system's own panels, by the names that users type.

        By default there is one, "steps", with its procedures, examples and terms.
        """
        words = self.words

        def sections(room: Size) -> list[Section]:
            steps = side_by_side(words.procedures, room, least=250)
            return [*steps, strips(words.examples, room), *rules_and_rulings(words.terms, room)]

        return {"steps": screen_insert(words.title, "critical", sections)}

    def summaries(self, conditions: Conditions) -> dict[str, Page]:
        """The panels in small type, for a screen of few pockets."""
        return {"summary": summary_panel(self.words, conditions)}

    def pockets(self) -> list[list[str]]:
        """The choices of panels for more and more pockets, each as a list of their names.

        Of lists of equal length, the first whose panels all fit is used.
        """
        return growing_lineups(["summary"], "conditions", "reading", "rulings")

    def panels_holding(self, table: str, card: Card) -> list[str]:
        """The names of all the panels, in full or in brief, that show this row of a chart.

        A system that has charts overrides this, as by default there are none.
        """
        return []

    def own_cards(self) -> list[Reference]:
        """The reference cards that only this system has. By default, each procedure has one."""
        return [*map(procedure_card, self.words.procedures)]

    def reference_cards(self, conditions: Conditions) -> list[Reference]:
        return [*self.own_cards(), *shared_cards(self.words, conditions)]

    def briefing(self) -> Briefing:
        """What the handouts and the encounter sheet print of this system."""
        first, *others = (procedure.note for procedure in self.words.procedures)
        how = HowToPlay(first.text, rolls=(), notes=tuple(others))
        return self.usual_briefing(lambda attacks: how, how)

    def web(self) -> WebRules:
        """What the phone page needs in order to settle this system's attacks.

        By default, nothing.
        """
        return WebRules()

    def how_to_roll(self, chart: str) -> str:
        """A chart's rules as one paragraph, for a virtual tabletop. By default there are none."""
        return ""

    def usual_briefing(
        self, for_player: Callable[[Sequence[Attack]], HowToPlay], for_gm: HowToPlay
    ) -> Briefing:
        """What handouts and encounter sheets print of a system, with the usual columns and words.

        `for_player` gives how to play a threat or a fumble with a hero's attacks, and `for_gm` is
        the same for the GM.
        """
        critical = self.words.critical_hit
        return Briefing(
            results=self.results,
            gm_columns=[TYPE_COLUMN],
            for_player=for_player,
            for_gm=for_gm,
            critical=capitalized(critical),
            effect=self.words.effect,
            by_ac=lambda attack: [],
            by_ac_notes=[],
            confirms=bool(self.words.confirmation),
        )


def growing_lineups(panels: Sequence[str], *more: str) -> list[list[str]]:
    """A list of these panels' names, and then ever longer lists that add the others one at a time.

    For ["a"], "b" and "c", that is [["a"], ["a", "b"], ["a", "b", "c"]].
    """
    return [[*panels, *more[:count]] for count in range(len(more) + 1)]


def pages_of(ruleset: AnyRuleset) -> SystemPages[Wording[Any]]:
    """What says how a system is printed under these rules. Its module is imported only now."""
    pages: type[SystemPages[Wording[Any]]] = resolve_name(ruleset.system.pages)
    return pages(ruleset)
