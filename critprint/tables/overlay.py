"""A group's changes to one table file, and the built-in file with those changes made."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from critprint.errors import quote, refuse, suggest
from critprint.model.table import Span
from critprint.tables import weapon_entries
from critprint.tables.addresses import (
    CHARTS,
    Address,
    Entries,
    comparable,
    comparable_name,
    content_of,
    entries_in,
    name_of,
    span_of,
    without_totals,
)
from critprint.tables.card_files import ANY_PANEL, WOUND_HEADINGS, with_numbered_cards
from critprint.tables.toml_file import NAMED_LISTS, TomlFile, comparing_hint


class Changes(NamedTuple):
    """How a group's file differs from the built-in one."""

    changed: Entries  # those that the group rewrote or added
    removed: Sequence[Address] = ()  # the address of a card stands for all of its entries


def entries_of(file: TomlFile) -> Entries:
    """The entries of any table file by address, whichever of its shapes it is written in.

    Any problem that the file has is raised.
    """
    content = with_numbered_cards(file)
    if file.stem == "weapons":
        content = weapon_entries.by_weapon(content, file)
    entries = entries_in(content, file)
    refuse(file.problems)
    return entries


def stated_changes(file: TomlFile, built_in: Entries) -> Changes:
    """The changes in a group's file of format 2: the entries that it holds, and its `remove` list.

    That list is taken out of the file's content. An entry that is both changed and removed is
    refused.
    """
    names = file.convert(file.content.pop("remove", []), list[str], "remove") or []
    changed = entries_of(file)
    removed = [address for name in names for address in addresses_named(name, built_in, file)]
    changed_addresses = set(map(comparable, changed))
    for address in removed:
        if comparable(address) in changed_addresses:
            what = "it is both changed and removed"
            file.complain(name_of(address[:2]), what, "Keep one of the two.")
    refuse(file.problems)
    return Changes(changed, removed)


def changed_content(
    built_in: TomlFile, usual: Entries, file: TomlFile, changes: Changes
) -> dict[str, Any]:
    """The parsed built-in file, whose entries are `usual`, with the changes from `file` made."""
    changed = spelled_as_in(usual, changes.changed)
    _check_sections(changed, built_in, file)
    if file.stem == "weapons" and weapon_entries.is_grouped(file.content):
        for address in changed.keys() & usual.keys():
            if address[0] == "weapons":
                changed[address] = weapon_entries.with_built_in_figures(
                    changed[address], usual[address], file.content
                )

    entries = _entries_in_force(usual, changed, changes.removed)
    content = content_of(entries)
    for section, value in built_in.content.items():
        if isinstance(value, dict):
            content.setdefault(section, {})  # the group may have removed all of its entries
    if file.stem == "conditions":  # a removed condition's number is not given to the next one
        content["unused_numbers"] = [
            number for number, address in enumerate(usual, start=1) if address not in entries
        ]
    return weapon_entries.in_groups(content) if file.stem == "weapons" else content


def _entries_in_force(usual: Entries, changed: Entries, removed: Sequence[Address]) -> Entries:
    """The built-in entries in their order, each kept, changed or removed, and then the added ones.

    A built-in row keeps only the totals that no changed row covers, and a card's `any` panel takes
    the place of its built-in panels.
    """
    gone = set(map(comparable, removed))
    entries: Entries = {}
    for address, entry in usual.items():
        if address in changed:
            entries[address] = changed[address]
        elif comparable(address) in gone or comparable(address[:2]) in gone:
            continue
        elif address[0] in CHARTS:
            entries |= uncovered_rows(address[0], entry, changed)
        elif _any_panel_over(address) in changed:
            any_panel = _any_panel_over(address)
            entries[any_panel] = changed[any_panel]
        else:
            entries[address] = entry
    return entries | changed


def whole_content(file: TomlFile) -> dict[str, Any]:
    """The content of a group's file that replaces the built-in one, in the built-in one's shape.

    Such a file has nothing to remove, so a `remove` list is refused.
    """
    content = with_numbered_cards(file)
    if "remove" in content:
        hint = "Delete the entry itself, or take out the line: whole = true"
        file.complain("remove", "a whole file has no built-in entries to remove", hint)
    for section in NAMED_LISTS:
        if isinstance(content.get(section), dict):
            content |= content_of(entries_in({section: content.pop(section)}, file))
    refuse(file.problems)
    if file.stem == "weapons" and not weapon_entries.is_grouped(content):
        return weapon_entries.in_groups(weapon_entries.by_weapon(content, file))
    return content


def addresses_named(name: str, built_in: Entries, file: TomlFile) -> list[Address]:
    """The addresses of the built-in entries that a name in `remove` means, such as all of C12.

    An unknown or ambiguous name gives none, and is noted among the file's problems.
    """
    typed = comparable_name(name)
    meanings: dict[Address, list[Address]] = {}
    for address in built_in:
        for length in range(1, len(address) + 1):
            start = address[:length]
            with_section = ".".join(start)
            without_section = ".".join(start[1:])
            if typed in map(comparable_name, filter(None, [with_section, without_section])):
                meanings.setdefault(start, []).append(address)
    if len(meanings) == 1:
        [addresses] = meanings.values()
        return addresses
    if meanings:
        hint = f"Write {' or '.join(quote('.'.join(start)) for start in meanings)}."
        file.complain("remove", f"{quote(name)} could be several entries", hint)
    else:
        hint = suggest(name, (name_of(address[:2]) for address in built_in))
        file.complain("remove", f"there is no built-in {quote(name)}", hint)
    return []


def spelled_as_in(usual: Entries, changed: Entries) -> Entries:
    """The changed entries under the built-in spellings of their names: C03 for c3."""
    spellings = {comparable(address[:2]): address[:2] for address in usual}
    respelled: Entries = {}
    for address, entry in changed.items():
        start = spellings.setdefault(comparable(address[:2]), address[:2])
        respelled[start + address[2:]] = entry
    return respelled


def _check_sections(changed: Entries, built_in: TomlFile, file: TomlFile) -> None:
    """Refuse a single value where the built-in file has a table, and the other way round."""
    for section, *inner_keys in changed:
        if section in built_in.content and section not in (*CHARTS, *NAMED_LISTS, "weapons"):
            is_table = isinstance(built_in.content[section], dict)
            is_written_as_table = len(inner_keys) > 0
            if is_table != is_written_as_table:
                what = "expected a table" if is_table else "expected a single value"
                file.complain(section, what, comparing_hint())
    refuse(file.problems)


def _any_panel_over(address: Address) -> Address:
    """The address of the `any` panel that would stand in for a card's panel or a wound's tier.

    For any other entry it is (), which is no entry's address.
    """
    if address[0] == "cards" and address[2] not in WOUND_HEADINGS:
        return (*address[:2], ANY_PANEL)
    return ()


def uncovered_rows(chart: str, row: Mapping[str, Any], changed: Entries) -> Entries:
    """What is left of a row at the totals that no row of the same chart in `changed` covers.

    That may be all of it, parts of it or nothing. Each part is a row of its own, under its address.
    """
    whole_span = span_of(row)
    left = [whole_span] if whole_span else []
    for address, own_row in changed.items():
        if address[0] == chart and (covered := span_of(own_row)):
            left = [part for span in left for part in _parts_outside(span, covered)]
    return {(chart, str(span)): without_totals(row) | span._asdict() for span in left}


def _parts_outside(span: Span, covered: Span) -> Iterator[Span]:
    """The totals of `span` that lie below `covered`, and those that lie above it."""
    if covered.bottom > covered.top:  # the row runs backwards, which its reader will refuse
        yield span
        return
    if covered.low is not None and span.bottom < covered.low:
        yield Span(span.low, int(min(span.top, covered.low - 1)))
    if covered.high is not None and span.top > covered.high:
        yield Span(int(max(span.bottom, covered.high + 1)), span.high)
