"""The job that looks up a table, one row of it, or one card."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from critprint.answers.answer import Answer
from critprint.answers.show import show_answer
from critprint.api.options import WithTables
from critprint.errors import OptionError, quote, suggest
from critprint.model.cards import ref_key
from critprint.model.dice import ascii_dashes
from critprint.model.listing import Entry
from critprint.model.stamp import Stamp
from critprint.systems import SYSTEMS, deck_names, owners
from critprint.tables.house import Tables


def show(name: str, total: str | None = None, **options: Any) -> Answer:
    tables, known = WithTables(options).tables, [*owners(), "conditions"]
    if (table := name.lower()) in known:
        stamp, entries = _table(tables, table)
        return show_answer(stamp, entries if total is None else _rows(entries, total, table))
    if total is not None:
        raise OptionError("name", f"{quote(name)} is not a table. {suggest(name, known)}")
    for stamp, entries in _decks(tables):
        if found := [entry for entry in entries if _is_named(entry, name)]:
            return show_answer(stamp, found)
    what = f"{quote(name)} is neither a table nor a card's ref. {suggest(name, known)}"
    raise OptionError("name", what)


def _table(tables: Tables, name: str) -> tuple[Stamp, list[Entry]]:
    if name == "conditions":
        entries = [Entry(ref, it.text, title=it.name) for ref, it in tables.conditions.by_ref()]
        return tables.conditions_stamp, entries
    ruleset = tables.ruleset(owners()[name].name)
    return ruleset.stamp, ruleset.entries(name)


def _decks(tables: Tables) -> Iterator[tuple[Stamp, list[Entry]]]:
    """The reference cards come last, as only they need the press."""
    yield from (_table(tables, name) for name in reversed(deck_names()) if name != "reference")
    from critprint.products.cards.decks import references

    for ref, ruleset, card in references(tables.rulebook(SYSTEMS)):
        yield ruleset.stamp, [Entry(ref, card.text, title=card.title)]


def _rows(entries: Sequence[Entry], total: str, table: str) -> list[Entry]:
    try:
        number = int(ascii_dashes(total))
    except ValueError:
        rows = [entry for entry in entries if _is_named(entry, total)]
    else:
        numbered = [it for it in entries if not it.span and ref_key(it.ref[1:]) == str(number)]
        rows = numbered or [it for it in entries if it.covers(number)]
    if not rows:
        what = f"{table} has no row {quote(total)}. `critprint show {table}` lists them."
        raise OptionError("total", what)
    return rows


def _is_named(entry: Entry, name: str) -> bool:
    """By its ref; or, where it is a whole card, by its title however that is spaced."""
    title, typed = (re.sub(r"[\W_]", "", ref_key(text)) for text in (entry.title or "", name))
    return ref_key(name) == ref_key(entry.ref) or (
        bool(title) and not entry.type and title == typed
    )
