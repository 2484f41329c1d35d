"""What a system registers, and a system with its tables loaded."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from critprint.model.conditions import Conditions
from critprint.model.core import CoreRules
from critprint.model.fields import Rule, Words
from critprint.model.stamp import Stamp
from critprint.model.table import Table
from critprint.rules.drawing import Draw, draw_from
from critprint.rules.outcome import Outcome
from critprint.rules.situation import Situation
from critprint.rules.sources import DiceSource, TableDice


class SystemRules(Rule, frozen=True, kw_only=True):
    """The keys that every system's file may have."""

    notes: tuple[Words, ...] = ()  # a group's own rules, for the screen, handouts and sheet
    only_first_attack_fumbles: bool = False
    abilities: Annotated[tuple[Words, ...], Meta(min_length=1, max_length=20)] = (
        "Str", "Dex", "Con", "Int", "Wis", "Cha",
    )  # fmt: skip


R = TypeVar("R", bound=SystemRules)


class DeckKind(NamedTuple, Generic[R]):
    """A deck, which is read from NAME.toml."""

    name: str
    letters: str  # that start its refs
    read: Callable[..., Table]  # from its TomlFile
    table: Callable[[R], Table]
    title: str
    role: str  # its color in a theme
    footnote: Callable[[R], str]
    draw_options: tuple[str, ...] = ()  # the options of `draw` that this deck takes
    in_piles: bool = False  # it is drawn from by type, so each type has a back of its own


class ChartKind(NamedTuple, Generic[R]):
    """A table that is read at a d20 plus a modifier."""

    name: str
    title: str
    table: Callable[[R], Table]
    draw_options: tuple[str, ...] = ("modifier", "multiplier")


class SystemOption(NamedTuple):
    """An option of `roll` and `odds` that only one system takes."""

    name: str
    help: str
    most: int = 0  # its highest value, or 0 for a flag


class HouseSwitch(NamedTuple):
    """A ready-made house rule that is on or off.

    The sentence that explains it is the comment above its entry in the system's built-in file.
    """

    address: tuple[str, ...]  # the keys that lead to that entry
    label: str
    is_usually_on: bool = False
    other_value: object = True  # what the entry is in the other position; None removes it

    @property
    def other_entry(self) -> object:
        """What the rule's entry in a file is when the switch is not in its usual position.

        A tuple, which keeps the switch hashable, becomes the list that a parsed file would hold.
        """
        return list(self.other_value) if isinstance(self.other_value, tuple) else self.other_value


class HouseChoice(NamedTuple, Generic[R]):
    """A ready-made house rule with numbered values. It is explained as a switch is."""

    address: tuple[str, ...]
    label: str
    values: Callable[[R], Mapping[int, str]]


FIRST_ATTACK_SWITCH = HouseSwitch(("only_first_attack_fumbles",), "Only the first attack fumbles")


class System(NamedTuple, Generic[R]):
    """All that a system of criticals registers: its rules, its tables and its pages."""

    name: str
    title: str
    credit: str
    read: Callable[..., R]  # from NAME.toml, and each deck by name
    resolve: Callable[[R, Situation, DiceSource], Outcome]
    categories: Callable[[R], dict[str, str]]  # key to name, the best for the attacker first
    pages: str  # where its SystemPages are: imported late, so that `roll` needs no PDF library
    decks: tuple[DeckKind[R], ...] = ()
    charts: tuple[ChartKind[R], ...] = ()
    options: tuple[SystemOption, ...] = ()
    house_options: tuple[HouseSwitch | HouseChoice[R], ...] = (FIRST_ATTACK_SWITCH,)
    decks_in_play: Callable[[R, Sequence[Table]], Sequence[Table]] | None = None  # given own decks
    draw: Callable[[R, Draw, TableDice], Outcome] = lambda _, draw, dice: draw_from(draw, dice)
    data: str = "critprint.data"  # the package that holds its built-in files

    @property
    def tables(self) -> dict[str, ChartKind[R] | DeckKind[R]]:
        """The system's charts and decks by name, each as a description and not yet loaded."""
        charts = {chart.name: chart for chart in self.charts}
        decks = {deck.name: deck for deck in self.decks}
        return charts | decks


class Ruleset(NamedTuple, Generic[R]):
    """A system with its rules, built in or house-ruled."""

    system: System[R]
    rules: R
    stamp: Stamp
    core: CoreRules

    @property
    def name(self) -> str:
        return self.system.name

    @property
    def title(self) -> str:
        return f"{self.system.title}, house-ruled" if self.stamp.house_ruled else self.system.title

    @property
    def categories(self) -> dict[str, str]:
        """The name of each result, such as Smash, by its key. The attacker's best is first."""
        return self.system.categories(self.rules)

    def resolve(self, situation: Situation, source: DiceSource) -> Outcome:
        """Settle one attack in this system, with dice and cards from `source`."""
        return self.system.resolve(self.rules, self.with_shared_rulings(situation), source)

    def with_shared_rulings(self, situation: Situation) -> Situation:
        """The situation under the rulings that all systems share.

        A house rule may let only the first attack fumble. A much larger target cannot be moved by
        force. An effect on the attacker's weapon applies to a natural weapon, but not to a spell.
        """
        is_first_attack = situation.iterative == 1 and not situation.later
        target = situation.target
        attacker = situation.attacker
        sizes_smaller = -situation.sizes_larger
        if sizes_smaller >= self.core.too_small_to_move:
            target = target.lacking("force")
        attacker = replace(attacker, lacks=attacker.lacks - {"weapon"})  # a bite has its own ruling
        if situation.attack.kind == "magic":
            attacker = attacker.lacking("weapon")
        can_fumble = is_first_attack or not self.rules.only_first_attack_fumbles
        return replace(situation, target=target, attacker=attacker, can_fumble=can_fumble)

    def draw(self, draw: Draw, dice: TableDice) -> Outcome:
        """Draw cards or roll on a chart with no attack, as the `draw` command does."""
        return self.system.draw(self.rules, draw, dice)

    def table(self, name: str) -> Table:
        return self.system.tables[name].table(self.rules)

    def decks_in_play(self, own_decks: Sequence[Table]) -> Sequence[Table]:
        """The system's decks, with a group's own in their places if the system allows that."""
        if self.system.decks_in_play:
            return self.system.decks_in_play(self.rules, own_decks)
        return [kind.table(self.rules) for kind in self.system.decks]


# Code that serves every system only ever hands a system its own rules.
AnySystem = System[Any]
AnyRuleset = Ruleset[Any]


class Rulebook(NamedTuple):
    """All the tables that a print job needs, loaded before any layout starts."""

    rulesets: Mapping[str, AnyRuleset]
    conditions: Conditions
    conditions_stamp: Stamp
    core: CoreRules


def titled(*keys: str) -> Callable[[object], dict[str, str]]:
    """A `categories` function that names each result by its key: 'hit' is named 'Hit'."""
    return lambda rules: {key: key.title() for key in keys}
