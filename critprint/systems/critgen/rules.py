"""The rules for drawing criticals and fumbles from two decks, as critgen.toml gives them."""

from typing import Annotated, Literal

from msgspec import Meta

from critprint.errors import refuse
from critprint.model.fields import Bonus, Count, DieFace, Rule, Words
from critprint.model.table import Table
from critprint.rules.system import SystemRules
from critprint.tables.toml_file import TomlFile

Method = Literal["highest", "same", "none"]


class OptionalRules(Rule, frozen=True):
    weapon_focus_draws: Count
    greater_weapon_focus_draws: Count
    not_proficient_range: tuple[DieFace, ...]
    banking: bool
    one_fumble_per_combat: bool


class Definition(Rule, frozen=True):
    term: Words
    text: Words


class Critgen(SystemRules, frozen=True):
    fewer_cards: Annotated[int, Meta(ge=-5, le=10)]
    fallback_multiplier: Count
    scale_with_weapon: bool
    fumble_range: tuple[DieFace, ...]
    fumble_method: Bonus
    methods: Annotated[tuple[Method, ...], Meta(min_length=1, max_length=9)]
    optional: OptionalRules
    crit: Table
    fumble: Table
    definitions: tuple[Definition, ...] = ()

    @property
    def method(self) -> Method:
        """How a fumble is confirmed, unless an attack's options name another method."""
        return self.methods[self.fumble_method - 1]


def read_critgen(file: TomlFile, crit: Table, fumble: Table) -> Critgen:
    """The rules in critgen.toml, with the two decks. Any mistake in the file is raised."""
    rules = file.convert_all(Critgen, crit=crit, fumble=fumble)
    if not 1 <= rules.fumble_method <= len(rules.methods):
        hint = f"Choose from 1 to {len(rules.methods)}."
        file.complain("fumble_method", f"there is no method {rules.fumble_method}", hint)
    refuse(file.problems)
    return rules
