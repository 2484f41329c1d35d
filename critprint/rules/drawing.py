"""Cards and rows: which entry applies to an attack, and a draw with no attack at all."""

from collections.abc import Sequence

from msgspec import Struct

from critprint.errors import OptionError, option
from critprint.model.attack import Attack
from critprint.model.table import ANY_TYPE, NO_ROLL, Card, Entry, Table
from critprint.model.words import check_text
from critprint.rules.defenses import resolve_entries, stated_save
from critprint.rules.outcome import Outcome, Reached, Victim
from critprint.rules.situation import Situation
from critprint.rules.sources import DiceSource, TableDice, roll


class Draw(Struct, frozen=True):
    """What the `draw` command was asked for."""

    table: Table
    column: str | None = None
    multiplier: int = 2
    focus: int = 0
    tier: str | None = None
    modifier: int = 0
    rolls: tuple[int, ...] = ()  # as the dice fell at the table
    level: int | None = None

    @property
    def situation(self) -> Situation:
        """A stand-in for an attack, so that a draw can use the same functions as `roll`."""
        return Situation(Attack("", (), multiplier=self.multiplier), ac=0, level=self.level)


def entry_for(card: Card, types: Sequence[str]) -> Entry:
    """A card's panel for an attack of these types, such as 'slashing', or else a harmless blank.

    If no type is known and the card depends on one, an OptionError asks for it.
    """
    labels = dict.fromkeys(panel.type.lower() for panel in card.panels if panel.type)
    if not types and labels.keys() - ANY_TYPE:
        what = f"Card {card.ref} depends on the damage: give {option('type', '|'.join(labels))}."
        raise OptionError("type", what)
    return card.panel_for(types) or Entry(card.ref, "", harmless=True)


def read_cards(
    deck: Table,
    entries: Sequence[Entry],
    dc: int | None,
    victim: Victim,
    situation: Situation,
    source: DiceSource,
) -> tuple[Reached, ...]:
    """What the drawn panels do to the victim, after its immunities and its saves.

    `dc` is the DC of any save for which a panel's text gives none.
    """
    drawn = [(entry, stated_save(entry, dc)) for entry in entries]
    return tuple(resolve_entries(deck.name, drawn, victim, situation, source))


def draw_from(draw: Draw, dice: TableDice, count: int = 1) -> Outcome:
    """Roll on a chart, or draw so many cards from a deck."""
    if not draw.table.is_deck:
        return _roll_on_chart(draw, dice)
    cards = hand(draw.table, draw, dice, count)
    entries = [panel for card in cards for panel in panels(card, draw)]
    victim: Victim = "target" if draw.table.holds_crits else "attacker"
    reached = read_cards(draw.table, entries, None, victim, draw.situation, dice)
    return Outcome("", reached=reached, choose=len(cards) > 1)


def hand(deck: Table, draw: Draw, dice: TableDice, count: int = 1) -> list[Card]:
    """Draw `count` different cards for the `draw` command.

    Each roll that the user typed picks the card with that range or, in a deck with no ranges, at
    that position. The other cards are random.
    """
    has_ranges = deck.cards[0].span != NO_ROLL
    refs_by_face: list[str] = []
    for card in sorted(deck.cards, key=lambda card: card.span.top):
        faces = (deck.weight(card) or 1) if has_ranges else 1
        refs_by_face += [card.ref] * faces
    _check_rolls(draw.rolls, 1, len(refs_by_face), count)
    dice.spare_cards += (refs_by_face[face - 1] for face in draw.rolls)
    return dice.draw(deck, count, lambda card: ())


def panels(card: Card, draw: Draw) -> Sequence[Entry]:
    """A card's panel of the type that the `draw` command asked for, or else all its panels."""
    return [entry_for(card, [draw.column.lower()])] if draw.column else card.panels


def _roll_on_chart(draw: Draw, dice: TableDice) -> Outcome:
    """Roll on a chart, and read the column that was asked for, or else every column."""
    table = draw.table
    die = table.die
    on_table = len(draw.rolls) == 1 and any(row.span.covers(draw.rolls[0]) for row in table.entries)
    if not on_table:  # an open end takes any total
        _check_rolls(draw.rolls, die.minimum, die.maximum, 1)
    face = draw.rolls[0] if draw.rolls else roll(die, dice.random)
    total = face + draw.modifier
    working = check_text(face, draw.modifier) if draw.modifier else str(face)
    dice.report("Roll", f"{working} on {die}")
    columns = [draw.column] if draw.column else table.columns
    rows = (table.column(column).at(total) for column in columns)
    reached = (Reached(table.name, row, "target", total) for row in rows)
    return Outcome("", reached=tuple(reached))


def _check_rolls(
    rolls: Sequence[int], lowest_total: int, highest_total: int, most_rolls: int
) -> None:
    """Raise an OptionError if too many rolls were typed, or one that the die cannot show."""
    if len(rolls) > most_rolls:
        raise OptionError("roll", f"This draw takes only {most_rolls}.")
    for face in rolls:
        if not lowest_total <= face <= highest_total:
            raise OptionError(
                "roll", f"{face} is not on this table's die: {lowest_total} to {highest_total}."
            )
