"""A table of entries: a deck, one of a system's charts, or a group's own roll table."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import inf
from typing import Literal, NamedTuple
from unicodedata import normalize

from msgspec import Struct

from critprint.errors import Problem, quote
from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.dice import Dice, ascii_dashes
from critprint.model.effects import Mechanics, parse_mechanics
from critprint.model.stamp import Stamp, tables_code
from critprint.model.words import with_minus_sign

ANY_TYPE = ("", "any", "all")  # a panel of one of these types fits every attack

# The ways to write a span, once its spaces are gone: "5-7", "20+", "1orless", "1,2,3" and "<5".
_TOTAL = r"([+-]?[0-9]{1,4})"
_CLOSED = rf"{_TOTAL}(?:(?:-|to|\.\.|~){_TOTAL})?"
_OR_MORE = rf"(?:≥|>=){_TOTAL}|{_TOTAL}(?:\+|(?:or|and)(?:more|higher|above|over|up))"
_OR_LESS = rf"(?:≤|<=){_TOTAL}|{_TOTAL}(?:or|and)(?:less|lower|below|under)"
_LISTED = r"[0-9]{1,4}(?:,[0-9]{1,4})+"
_BEYOND = rf"([<>]){_TOTAL}"


class Span(NamedTuple):
    """The totals that reach an entry. None is an open end."""

    low: int | None
    high: int | None

    @classmethod
    def parse(cls, text: str) -> "Span":
        """Read '7', '01-40', '96–00', '20-16', '20+' or '1 or less', or else raise a ValueError."""
        plain = re.sub(r"[\s%]", "", ascii_dashes(text).lower()).removesuffix(".")
        if found := re.fullmatch(_OR_MORE, plain):
            return cls(int(found[1] or found[2]), None)
        if found := re.fullmatch(_OR_LESS, plain):
            return cls(None, int(found[1] or found[2]))
        if found := re.fullmatch(_BEYOND, plain):
            bound = int(found[2])
            return cls(None, bound - 1) if found[1] == "<" else cls(bound + 1, None)
        if re.fullmatch(_LISTED, plain):
            faces = [int(face) for face in plain.split(",")]
            if all(above == below + 1 for below, above in pairwise(faces)):
                return cls(faces[0], faces[-1])
        if not (found := re.fullmatch(_CLOSED, plain)):
            raise ValueError(f"{quote(text)} is not a roll or a range")
        last = found[2] or found[1]
        high = 10 ** len(last) if last in ("00", "000") else int(last)
        low = int(found[1]) if found[2] else high
        if high == 0 and low > 0:  # a spreadsheet keeps no more of 00 than 0
            high = 10 ** len(str(low))
        return cls(min(low, high), max(low, high))

    @property
    def bottom(self) -> float:
        """The lowest total, or minus infinity for an open end."""
        return -inf if self.low is None else self.low

    @property
    def top(self) -> float:
        """The highest total, or infinity for an open end."""
        return inf if self.high is None else self.high

    def covers(self, total: int) -> bool:
        return self.bottom <= total <= self.top

    def nearest(self, total: int) -> int:
        """The total within the span that is nearest to this one."""
        return int(min(max(total, self.bottom), self.top))

    def __str__(self) -> str:
        """The span as it is printed: '7', '5–7', '40+' or '≤0'."""
        low, high = self
        if low is None:
            return "any" if high is None else with_minus_sign(f"≤{high}")
        if high is None:
            return with_minus_sign(f"{low}+")
        if low == high:
            return with_minus_sign(low)
        return f"{low}–{high}" if low >= 0 else with_minus_sign(f"{low} to {high}")


NO_ROLL = Span(None, None)  # of a card that is only ever shuffled and drawn


class Entry(Struct, frozen=True, dict=True, omit_defaults=True):
    """One result: a row of a chart, or one panel of a card."""

    ref: str  # of its card, or the span of its row
    text: str
    title: str = ""
    type: str = ""  # its column: "slashing", "melee", or any label of a group's own
    tier: str = ""
    span: Span = NO_ROLL
    copies: int = 1
    multiplier: int | None = None
    again: int = 0  # so many more rolls follow on this table
    harmless: bool = False
    self_hit: str = ""  # the hit category that the attacker takes
    flavor: str = ""  # to read aloud; it carries no rule
    image: str = ""  # a picture's path, from the working folder
    icon: str = ""  # a name on game-icons.net, as it was typed
    source: str = ""  # where to mend it: "deck.csv, row 4"

    @cached_property
    def mechanics(self) -> Mechanics:
        """What the entry's text means: its effects and its save."""
        return parse_mechanics(self.text)


class Card(NamedTuple):
    """The entries that share a ref: a card's panels, or a chart's row across its columns."""

    ref: str
    panels: tuple[Entry, ...]

    @property
    def copies(self) -> int:
        return self.panels[0].copies

    @property
    def span(self) -> Span:
        """The totals of a die that pick this card or row."""
        return self.panels[0].span

    def panel_for(self, types: Sequence[str], tier: str = "") -> Entry | None:
        """The panel for the first of `types` that has one, or else a panel for any attack.

        The types are in lower case, such as 'slashing' or 'melee'. Only panels of this `tier`,
        which is a wound's severity, are looked at.
        """
        # Reversed, so that the first panel of a type is the one that is kept.
        by_type = {
            panel.type.lower(): panel for panel in reversed(self.panels) if panel.tier == tier
        }
        for panel_type in (*types, *ANY_TYPE):
            if panel_type in by_type:
                return by_type[panel_type]
        return None


class Table(Struct, frozen=True, dict=True):
    name: str
    entries: tuple[Entry, ...]  # a chart's run upwards
    die: Dice = Dice()  # a deck has none

    @property
    def is_deck(self) -> bool:
        return not self.die.groups

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The entries grouped into cards or, for a chart, into rows across its columns."""
        panels_by_ref: dict[str, list[Entry]] = {}
        for entry in self.entries:
            panels_by_ref.setdefault(entry.ref, []).append(entry)
        return tuple(Card(ref, tuple(panels)) for ref, panels in panels_by_ref.items())

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of a chart's columns or of a deck's panels, such as 'slashing', each once."""
        return tuple(dict.fromkeys(entry.type for entry in self.entries))

    @property
    def stamp(self) -> Stamp:
        """The code that is printed on a group's own table. Its name does not change the code."""
        return Stamp(tables_code((self.die, self.entries)))

    @property
    def holds_fumbles(self) -> bool:
        """Whether a column is for a kind of attack, such as melee, as in a fumble deck."""
        return self._has_column_among(KINDS)

    @property
    def holds_crits(self) -> bool:
        """Whether the table is taken to have criticals.

        It is if a column is for a damage type, or if it has no column of fumbles. A deck may hold
        both.
        """
        return self._has_column_among(DAMAGE_TYPES) or not self.holds_fumbles

    def _has_column_among(self, names: Sequence[str]) -> bool:
        """Whether a column has one of these names.

        'Magic' does not count, since both criticals and fumbles have such a column.
        """
        columns = {column.lower() for column in self.columns} - {"magic"}
        return not columns.isdisjoint(names)

    @property
    def use(self) -> Literal["critical", "fumble"]:
        """What the table is for. A roll table may say by its name that it is for fumbles."""
        by_name = not self.is_deck and "fumble" in self.name.lower()
        return "critical" if self.holds_crits and not by_name else "fumble"

    def column(self, name: str) -> "Table":
        """A table of only the entries in one column, such as 'slashing'."""
        entries = (entry for entry in self.entries if entry.type.casefold() == name.casefold())
        return Table(self.name, tuple(entries), self.die)

    def at(self, total: int) -> Entry:
        """The row for a total, in a table of one column.

        A total beyond the table's end gives the row at that end.
        """
        index = bisect_left(self._highest_totals, total)
        return self.entries[min(index, len(self.entries) - 1)]

    @cached_property
    def _highest_totals(self) -> list[float]:
        """The highest total of each row."""
        return [row.span.top for row in self.entries]

    def weight(self, card: Card) -> int:
        """How likely a card is beside the others.

        That is the number of rolls of the die that give it or, for a card with no range, its
        copies. With no copies it is 0.
        """
        if not card.copies or card.span == NO_ROLL:
            return card.copies
        if not self.is_deck:
            return sum(
                ways for total, ways in self._ways_by_total.items() if card.span.covers(total)
            )
        return int(card.span.top - card.span.bottom) + 1

    @property
    def shuffles_fairly(self) -> bool:
        """Whether its printed cards, shuffled, come up as often as the table means them to."""
        return len({self.weight(card) / card.copies for card in self.cards if card.copies}) == 1

    def problems(self) -> Iterator[Problem]:
        """The gaps and overlaps. Each total of the die needs exactly one result in each column."""
        if self.is_deck:
            return
        for name in self.columns:
            yield from _span_problems(self.column(name).entries, self.die)

    @cached_property
    def _ways_by_total(self) -> dict[int, int]:
        return self.die.ways


@lru_cache(maxsize=16)  # each row of a card gives its ref
def ref_key(ref: str) -> str:
    """A key for a card's code, which is the same for 'C07', 'c7' and ' C007'."""
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", normalize("NFKC", ref).strip().casefold())


def _span_problems(rows: Sequence[Entry], die: Dice) -> Iterator[Problem]:
    """The ranges in one column's rows that overlap, leave a gap or go outside the die.

    The rows run from the lowest range to the highest.
    """
    # Past the die's own totals, an open end shows that a modifier is added to the roll.
    allowed = Span(
        None if rows[0].span.low is None else die.minimum,
        None if rows[-1].span.high is None else die.maximum,
    )
    furthest = None  # the row so far that reaches highest
    for row in rows:
        if any(end is not None and not allowed.covers(end) for end in row.span):
            hint = (
                f"Mend the range or the die, or end the table with an open range: {die.maximum}+."
            )
            yield Problem(row.source, f"{row.span} goes outside {die}", hint)
        if furthest and furthest.span.top >= row.span.bottom:
            what = f"{row.span} overlaps {furthest.span} in {furthest.source}"
            yield Problem(row.source, what, "Give each roll just one result.")
        elif row.span.low is not None:
            first = int(furthest.span.top) + 1 if furthest else die.minimum
            yield from _gap_problems(first, row.span.low - 1, row)
        if furthest is None or row.span.top > furthest.span.top:
            furthest = row
    if furthest and furthest.span.high is not None:
        yield from _gap_problems(furthest.span.high + 1, die.maximum, furthest)


def _gap_problems(low: int, high: int, row_beside_gap: Entry) -> Iterator[Problem]:
    """The problem that no row has the totals from `low` to `high`, unless there are none."""
    if low <= high:
        column = f" under {quote(row_beside_gap.type)}" if row_beside_gap.type else ""
        what = (
            f"there is a gap beside {row_beside_gap.span}: no result for {Span(low, high)}{column}"
        )
        yield Problem(row_beside_gap.source, what, "Widen a range, or fill in the missing result.")
