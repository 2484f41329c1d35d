"""`show`: a table, one row of it, or one card."""

from collections.abc import Sequence

import click

from critprint.cli import options
from critprint.cli.command import Command
from critprint.cli.console import say, say_json, say_table
from critprint.errors import OptionError, quote, suggest
from critprint.model.cards import ref_key
from critprint.model.dice import ascii_dashes
from critprint.model.stamp import Stamp
from critprint.products.entries import TABLES, Entry, entries, stamp_of
from critprint.tables.house import Tables


@click.command(
    cls=Command, epilog=options.example("show horowitz-crit 23", "show C17", "show stunned")
)
@click.argument("name", metavar="TABLE_OR_REF")
@click.argument("total", required=False)
@options.tables
@options.as_json
def show(name: str, total: str | None, tables: Tables, as_json: bool) -> None:
    """Print a table, one row of it, or one card.

    TABLE is horowitz-crit, horowitz-fumble, crit, fumble, wounds, mishaps or conditions. TOTAL
    may be negative. REF is as printed on a card, or a condition's name.
    """
    if name.lower() in TABLES:
        stamp, found = stamp_of(tables, name.lower()), entries(tables, name.lower())
        found = found if total is None else _rows(found, total, name.lower())
    elif total is None:
        stamp, found = _card(tables, name)
    else:
        raise OptionError("argument", f"{quote(name)} is not a table. {suggest(name, TABLES)}")
    if as_json:
        say_json({"tables": stamp.code, "entries": [_entry_json(entry) for entry in found]})
    else:
        _say_entries(found)
        say(str(stamp))


def _rows(found: Sequence[Entry], total: str, table: str) -> list[Entry]:
    try:
        number = int(ascii_dashes(total))
    except ValueError:
        rows = [entry for entry in found if _is_named(entry, total)]
    else:
        rows = [
            it
            for it in found
            if it.covers(number) or (ref_key(it.ref[1:]) == str(number) and not it.span)
        ]
    if not rows:
        raise OptionError(
            "argument", f"{table} has no row {quote(total)}. `critprint show {table}` lists them."
        )
    return rows


def _is_named(entry: Entry, name: str) -> bool:
    return ref_key(name) in (
        ref_key(entry.ref),
        ref_key(entry.title or "") if not entry.type else None,
    )


def _card(tables: Tables, ref: str) -> tuple[Stamp, list[Entry]]:
    for table, system in TABLES.items():
        if system != "horowitz" and (
            found := [e for e in entries(tables, table) if _is_named(e, ref)]
        ):
            return stamp_of(tables, table), found
    from critprint.products.cards.decks import references

    for known, system, card in references(tables):
        if ref_key(known) == ref_key(ref):
            return tables.stamp(system), [Entry(known, card.text, title=card.title)]
    raise OptionError(
        "argument", f"{quote(ref)} is neither a table nor a card's ref. {suggest(ref, TABLES)}"
    )


def _entry_json(entry: Entry) -> dict[str, object]:
    span = {"low": entry.span[0], "high": entry.span[1]} if entry.span else {}
    details = {key: getattr(entry, key) for key in ("type", "tier", "title", "multiplier")}
    return {"ref": entry.ref, "text": entry.text, **span} | {k: v for k, v in details.items() if v}


def _say_entries(found: Sequence[Entry]) -> None:
    columns = {
        "Ref": [it.ref for it in found],
        "Type": [" ".join(filter(None, [it.type, it.tier])) for it in found],
        "Title": [it.title or "" for it in found],
        "×": [f"×{it.multiplier}" if it.multiplier else "" for it in found],
        "Text": [it.text for it in found],
    }
    used = {head: cells for head, cells in columns.items() if any(cells)}
    say_table(list(used), zip(*used.values(), strict=True))
