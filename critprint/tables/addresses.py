"""A table file taken apart into its entries, and put together again.

An entry is the smallest thing that a group can change: one row, one panel of a card, one tier of
a wound, one weapon, stance, condition or setting. Its address is the keys that lead to it, such
as ("cards", "C03", "slashing").
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from critprint.model.table import Span, ref_key
from critprint.tables.toml_file import NAMED_LISTS, TomlFile

Address = tuple[str, ...]
Entries = dict[Address, Any]

CHARTS = ("crit", "fumble")  # these are lists of rows, and a row is known by its totals
TOTAL_KEYS = ("roll", "low", "high")  # the keys of a row that give its totals
# An entry of these sections is known by its name alone: 'Haste', and not 'known.Haste'.
_NAMED_TABLES = ("cards", "known", "templates", "variants", "weapons")
# The entries of these sections lie one level deeper, as a card's panels do.
_TABLES_OF_TABLES = ("cards", "grid")


def entries_in(content: Mapping[str, Any], file: TomlFile) -> Entries:
    """The entries of a file's parsed `content`, by address, such as ("cards", "C03", "slashing").

    If two have the same name, or a section has the wrong shape, that is noted among the problems of
    `file`.
    """
    entries: Entries = {}
    first_spellings: dict[Address, Address] = {}
    for section, value in content.items():
        for address, entry in _section_entries(section, value, file):
            if earlier := first_spellings.get(comparable(address)):
                file.complain_of_same_name(name_of(address[:2]), name_of(earlier[:2]))
            first_spellings[comparable(address)] = address
            entries[address] = entry
    return entries


def content_of(entries: Entries) -> dict[str, Any]:
    """The tables and lists of a parsed file that holds these entries. It undoes `entries_in`."""
    content: dict[str, Any] = {}
    for address, entry in entries.items():
        section = address[0]
        if section in CHARTS:
            content.setdefault(section, []).append(entry)
        elif section in NAMED_LISTS:
            content.setdefault(section, []).append({NAMED_LISTS[section]: address[1]} | entry)
        else:
            table = content
            for key in address[:-1]:
                table = table.setdefault(key, {})
            table[address[-1]] = entry
    return content


def comparable(address: Address) -> Address:
    """An address in a form that is the same however its name is typed: C03 or c3.

    Only its second key, which is the name, is changed. A chart's row keeps its address.
    """
    if len(address) == 1 or address[0] in CHARTS:
        return address
    section, name, *parts = address
    return (section, comparable_name(name), *parts)


def comparable_name(name: str) -> str:
    """A name without its case, spaces, hyphens and leading zeros."""
    return re.sub(r"[\s-]", "", ref_key(name))


def name_of(address: Address) -> str:
    """An address as messages and `remove` write it: 'C03', 'Haste' or 'tiers.light'."""
    has_a_name_of_its_own = address[0] in (*_NAMED_TABLES, *NAMED_LISTS)
    if has_a_name_of_its_own and len(address) > 1:
        return ".".join(address[1:])
    return ".".join(address)


def span_of(row: object) -> Span | None:
    """The totals that a row of a file covers, from its `roll`, or its `low` and `high`.

    A missing end is open. The result is None if the row is not a table, or an end is not a whole
    number.
    """
    if not isinstance(row, dict):
        return None
    low = row.get("roll", row.get("low"))
    high = row.get("roll", row.get("high"))
    if all(end is None or type(end) is int for end in (low, high)):
        return Span(low, high)
    return None


def row_span(row: Mapping[str, Any]) -> Span:
    """The totals of a row that has been read without a fault."""
    span = span_of(row)
    assert span is not None
    return span


def row_ref(row: Mapping[str, Any]) -> str:
    """The ref of a row that has been read without a fault: its totals, such as '5–6'."""
    return str(row_span(row))


def without_totals(row: Mapping[str, Any]) -> dict[str, Any]:
    """A chart's row without `roll`, `low` and `high`, the keys that say which totals it covers."""
    return {key: value for key, value in row.items() if key not in TOTAL_KEYS}


def _section_entries(section: str, value: Any, file: TomlFile) -> Iterator[tuple[Address, Any]]:
    """The entries under one top-level key of a file, each with its address.

    An entry is a chart's row, a card's panel, a key of a table, or a lone value. Whatever has the
    wrong shape is noted among the file's problems.
    """
    if section in CHARTS:
        for number, row in enumerate(file.convert(value, list[Any], section) or (), start=1):
            yield (section, str(span_of(row) or f"entry {number}")), row
    elif section in NAMED_LISTS:
        yield from _named_items(section, value, file)
    elif section in _TABLES_OF_TABLES:
        for name, table in (file.convert(value, dict[str, Any], section) or {}).items():
            parts = file.convert(table, dict[str, Any], name_of((section, name))) or {}
            for part, entry in parts.items():
                yield (section, name, part), entry
    elif isinstance(value, dict):
        for name, entry in value.items():
            yield (section, name), entry
    else:
        yield (section,), value


def _named_items(section: str, value: Any, file: TomlFile) -> Iterator[tuple[Address, Any]]:
    """The address and the other fields of each item in a section such as `conditions`.

    The section may be a list in which each item holds its own name, or a table by those names.
    """
    if isinstance(value, dict):
        for name, item in value.items():
            if (fields := file.convert(item, dict[str, Any], name)) is not None:
                yield (section, name), fields
        return
    name_key = NAMED_LISTS[section]
    items = file.convert(value, list[dict[str, Any]], section) or ()
    for number, item in enumerate(items, start=1):
        file.require(item, [name_key], f"{section} {number}")
        fields = {key: field for key, field in item.items() if key != name_key}
        yield (section, str(item.get(name_key, number))), fields
