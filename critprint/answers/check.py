"""What was understood of the tables, a deck, a roll table or a party."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from critprint.answers.answer import Answer, Named
from critprint.answers.creatures import Character, character, creature_lines
from critprint.answers.show import entry_table
from critprint.errors import first_few, option
from critprint.model.creature import Creature
from critprint.model.table import Card, Table
from critprint.model.words import counted, listed
from critprint.press.paper import Size, card_name, paper_name
from critprint.rules.system import Rulebook

_MOST_REFS = 30  # to list for one table; any more are only counted


class Panel(Answer):
    type: str
    title: str
    text: str
    multiplier: int | None


class CheckedCard(Answer):
    ref: str
    copies: int
    panels: tuple[Panel, ...]


class CheckedRow(Answer):
    low: int | None
    high: int | None
    type: str
    title: str
    text: str


class TableChange(Answer):
    """How a house-ruled table or file differs from the built-in one."""

    table: str
    changed: tuple[str, ...]  # the refs of rows and cards, or the keys of rules
    removed: tuple[str, ...]


class Checked(Answer):
    """The answer of `check`. It has only the keys of what was checked."""

    tables: str | Named[str] | None = None
    house_ruled: tuple[str, ...] | None = None
    files: tuple[str, ...] | None = None
    changes: tuple[TableChange, ...] | None = None
    reprint: tuple[str, ...] | None = None
    cards: tuple[CheckedCard, ...] | None = None
    name: str | None = None
    die: str | None = None
    rows: tuple[CheckedRow, ...] | None = None
    characters: tuple[Character, ...] | None = None
    parts: tuple["Checked", ...] | None = None


class _CheckedParty(Checked):
    """The answer for a party. Its text needs no `characters`, so they are made only if read."""

    def __init__(self, party: Sequence[Creature]) -> None:
        vars(self)["_party"] = party

    @cached_property  # type: ignore[misc]
    def characters(self) -> tuple[Character, ...]:
        return tuple(map(character, vars(self)["_party"]))

    @cached_property
    def _fields(self) -> dict[str, Any]:  # type: ignore[override]
        return {"characters": self.characters}

    def __repr__(self) -> str:
        return repr(Checked(characters=self.characters))


def tables_answer(
    book: Rulebook,
    folder: Path | None,
    house_files: Sequence[str],
    card_size: Size,
    panel_size: Size,
    changes: Sequence[TableChange],
    reprint_commands: Sequence[str],
) -> Checked:
    """The answer of `check` for the tables in force, which the caller has found valid and fitting.

    It gives their codes, the files read from the house rules' `folder`, what those change, and the
    commands that reprint the changes.
    """
    stamps = {name: ruleset.stamp for name, ruleset in book.rulesets.items()}
    stamps["conditions"] = book.conditions_stamp
    lines = [
        *(f"{name:<11}{stamp}" for name, stamp in stamps.items()),
        f"House files read: {', '.join(house_files) or 'none'}.",
        f"All is valid, and fits {card_name(card_size)} cards and {paper_name(panel_size)} panels.",
    ]
    if folder and not changes:
        lines.append(_why_nothing_changes(folder, house_files))
    return Checked(
        tables=Named({name: stamp.code for name, stamp in stamps.items()}),
        house_ruled=tuple(name for name, stamp in stamps.items() if stamp.house_ruled),
        files=tuple(house_files),
        changes=tuple(changes),
        reprint=tuple(reprint_commands),
    ).worded(lambda: [*lines, *_change_lines(changes, reprint_commands)])


def _why_nothing_changes(folder: Path, files: Sequence[str]) -> str:
    """Sentences on the likely reason why a folder with these table files changes no rule."""
    verdict = f"\nThe folder '{folder}' changes no rule."
    if not files:
        return f"{verdict} It has no table files, so it may be the wrong folder."
    return (
        f"{verdict} If you meant to change one, see that you deleted the # at the start of its "
        "line, that you edited the line, and that you saved the file in this folder."
    )


def _change_lines(changes: Sequence[TableChange], reprint_commands: Sequence[str]) -> Iterator[str]:
    """The lines that list what house rules change in each table, and the commands to reprint it."""
    if changes:
        yield "\nThese differ from the built-in tables:"
    for change in changes:
        parts = []
        if change.changed:
            parts.append(first_few(change.changed, _MOST_REFS))
        if change.removed:
            parts.append(f"removed {first_few(change.removed, _MOST_REFS)}")
        yield f"  {change.table}: {'; '.join(parts)}"
    if reprint_commands:
        yield "To reprint just the cards and panels that they change:"
        yield from (f"  {command}" for command in reprint_commands)


def deck_answer(deck: Table, size: Size) -> Checked:
    """The answer of `check` for a group's deck, which is already known to fit cards of `size`."""
    cards = counted(sum(card.copies for card in deck.cards), "card")
    total = f"{cards} to print, {deck.stamp}. All fit {card_name(size)} size."
    checked = Checked(tables=deck.stamp.code, name=deck.name, cards=tuple(map(_card, deck.cards)))
    return checked.worded(lambda: [*map(_card_line, deck.cards), total])


def roll_table_answer(table: Table) -> Checked:
    """The answer of `check` for a group's roll table, already known to have no gap or overlap."""
    rows = tuple(
        CheckedRow(
            low=row.span.low, high=row.span.high, type=row.type, title=row.title, text=row.text
        )
        for row in table.entries
    )
    size = counted(len(table.cards), "row")
    columns = f" under {listed(table.columns)}" if any(table.columns) else ""
    total = f"A {table.die} roll table of {size}{columns}, {table.stamp}. No gaps or overlaps."
    checked = Checked(tables=table.stamp.code, name=table.name, die=str(table.die), rows=rows)
    return checked.worded(lambda: [entry_table(table.entries), total])


def parts_answer(parts: Sequence[Checked]) -> Checked:
    """The answer for a file that holds several tables, with a part for each."""

    def lines() -> Iterator[str]:
        yield from (f"{part.name}\n{part}\n" for part in parts)
        yield f"{len(parts)} tables. Pick one with {option('table', 'NAME')}."

    return Checked(parts=tuple(parts)).worded(lines)


def party_answer(party: Sequence[Creature]) -> Checked:
    """The answer of `check` for some creatures: all that was understood of each, and a count."""

    def lines() -> Iterator[str]:
        for creature in party:
            yield from creature_lines(creature)
        attacks = counted(sum(len(creature.attacks) for creature in party), "attack")
        yield f"{counted(len(party), 'character')}, {attacks}."

    return _CheckedParty(party).worded(lines)


def _card(card: Card) -> CheckedCard:
    panels = tuple(
        Panel(type=panel.type, title=panel.title, text=panel.text, multiplier=panel.multiplier)
        for panel in card.panels
    )
    return CheckedCard(ref=card.ref, copies=card.copies, panels=panels)


def _card_line(card: Card) -> str:
    """A card in one line: its ref, each panel's title and type, and its copies if not 1."""
    panels = (f"{panel.title} ({panel.type or 'any type'})".strip() for panel in card.panels)
    copies = "" if card.copies == 1 else f", {card.copies} copies"
    return f"{card.ref}: {' / '.join(panels)}{copies}"
