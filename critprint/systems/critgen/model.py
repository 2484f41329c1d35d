"""The rules for drawing criticals and fumbles from two decks."""

from typing import Annotated, Literal

from msgspec import Meta

from critprint.model.cards import Deck
from critprint.model.fields import Bonus, Count, DieFace, Notes, Rule, Words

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


class Critgen(Rule, frozen=True):
    fewer_cards: Annotated[int, Meta(ge=-5, le=10)]
    fallback_multiplier: Count
    scale_with_weapon: bool
    fumble_range: tuple[DieFace, ...]
    fumble_method: Bonus
    methods: Annotated[tuple[Method, ...], Meta(min_length=1, max_length=9)]
    optional: OptionalRules
    crit: Deck
    fumble: Deck
    definitions: tuple[Definition, ...] = ()
    notes: Notes = ()

    @property
    def method(self) -> Method:
        """How a fumble is confirmed, unless an attack says otherwise."""
        return self.methods[self.fumble_method - 1]
