"""One of a system's files as an editor sees it: its text, and the entries that it puts in force."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache, cached_property, lru_cache
from typing import Any

from critprint.errors import CritprintError, Problem
from critprint.model.table import ref_key
from critprint.readers.files import plain_text
from critprint.rules.system import AnySystem
from critprint.tables.addresses import (
    CHARTS,
    Address,
    Entries,
    content_of,
    name_of,
    row_ref,
    row_span,
    without_totals,
)
from critprint.tables.card_files import (
    ANY_PANEL,
    has_numbered_lists,
    with_any_filled_in,
    with_numbered_cards,
)
from critprint.tables.format_1 import is_released_comment, migrated_changes
from critprint.tables.house import built_in_tables, read_system, with_built_in_entries
from critprint.tables.overlay import addresses_named, entries_of, spelled_as_in
from critprint.tables.starter_files import is_starter_file
from critprint.tables.toml_file import FORMAT, TomlFile, built_in_bytes, parse_toml
from critprint.tables.toml_text import comments_in, rewrite_toml

Fields = dict[str, Any]  # of a panel or a row, or the entries of a card

NO_CHANGES = f"format = {FORMAT}\n"


class HouseFile:
    """A group's file of house rules for one table.

    Each `with_` method gives a new file, and refuses unless that reads back as was meant. Only a
    file of today's format can be changed, which `in_todays_format` gives.
    """

    def __init__(self, system: AnySystem, name: str, text: str) -> None:
        """Read the text of the file `name`, such as 'crit.toml', and refuse it if it has a mistake.

        `entries` then holds what is in force, `usual` what is built in, and `rules` the deck or the
        system's rules that the file gives.
        """
        self.system = system
        self.name = name
        self.text = text
        self._written = TomlFile(name, plain_text(text))
        self.stem = self._written.stem
        self.deck = next((kind for kind in system.decks if kind.name == self.stem), None)
        self.built_in_text = built_in_bytes(f"{self.stem}.toml", system.data).decode()
        self._built_in = _parsed_built_in(self.stem, self.built_in_text)
        self.is_whole = self._written.is_whole
        self.is_in_todays_format = self._written.format == FORMAT

        in_force = with_built_in_entries(deepcopy(self._written), self._built_in)
        if self.deck:
            self.rules: Any = self.deck.read(in_force)
        else:
            usual_rules = built_in_tables(system).ruleset(system.name).rules
            decks = {kind.name: kind.table(usual_rules) for kind in system.decks}
            self.rules = read_system(system, in_force, decks)
        self.usual = self._spelled_out(entries_of(self._built_in))
        self.entries = self._spelled_out(spelled_as_in(self.usual, entries_of(in_force)))

    @cached_property
    def panels(self) -> tuple[str, ...]:
        """The names of a card's panels, or of a wound's tiers. A file with no deck has none."""
        if not self.deck:
            return ()
        return tuple(dict.fromkeys(entry.tier or entry.type for entry in self.rules.entries))

    @cached_property
    def cards(self) -> dict[str, Fields]:
        """The cards in force by ref, both built-in ones and the group's."""
        return dict(content_of(self.entries).get("cards", {}))

    @cached_property
    def usual_cards(self) -> dict[str, Fields]:
        """The cards as they are built in, by ref, whatever the group has changed or removed."""
        return dict(content_of(self.usual).get("cards", {}))

    def rows(self, chart: str, usual: bool = False) -> dict[str, Fields]:
        """The rows in force of the chart 'crit' or 'fumble', by their totals, such as '5–6'.

        With `usual`, they are the built-in rows instead.
        """
        entries = self.usual if usual else self.entries
        return {address[1]: row for address, row in entries.items() if address[0] == chart}

    def own_rows(self, chart: str) -> list[Fields]:
        """The rows of a chart that are written in the group's file itself."""
        return list(self._written.content.get(chart, []))

    def in_todays_format(self) -> "HouseFile":
        """The same rules as a file of today's format, with the group's own comments."""
        if self.is_in_todays_format:
            return self
        changes = None if self.is_whole else migrated_changes(deepcopy(self._written))
        if changes is None and not has_numbered_lists(self._written):
            # The file is the group's own and has today's shape, so its text can stay.
            content = self._content() | {"format": FORMAT, "whole": True}
            return self._read_back(rewrite_toml(self.text, content), self.entries)
        if changes is None:
            content = {"whole": True} | with_numbered_cards(self._written)
        else:
            content = self._only_changes(changes.changed)
        opening = self._own_comments_and_format()
        return self._read_back(rewrite_toml(opening, {"format": FORMAT} | content), self.entries)

    def with_card(self, ref: str, card: Fields | None) -> "HouseFile":
        """The file with this card under `ref`, or with that card out of play if `card` is None.

        `card` must give every panel. The text records only how it differs from the built-in card,
        unless the file replaces the built-in one.
        """
        if card == self.cards.get(ref):
            return self
        content = self._content()
        cards = content.setdefault("cards", {})
        spelling = next((key for key in cards if ref_key(key) == ref_key(ref)), ref)
        written = self._written_card(ref, card, cards.get(spelling, {})) if card else {}
        if written:
            cards[spelling] = written
        else:
            cards.pop(spelling, None)
        if not cards:
            del content["cards"]
        self._set_removed(content, ("cards", ref), card is None and ref in self.usual_cards)
        expected = {
            address: entry
            for address, entry in self.entries.items()
            if address[:2] != ("cards", ref)
        }
        expected |= {("cards", ref, part): entry for part, entry in (card or {}).items()}
        return self._read_back(rewrite_toml(self.text, content), expected)

    def with_own_rows(self, chart: str, rows: list[Fields]) -> "HouseFile":
        """The file with these rows in place of all that it has written for a chart."""
        content = self._content()
        self._set_list(content, chart, rows)
        expected = self.entries | {(chart, row_ref(row)): tidy_row(row) for row in rows}
        written_refs = set(map(row_ref, rows))

        def may_differ(address: Address) -> bool:
            """Whether this is a row of the chart other than the ones being written."""
            return address[0] == chart and address[1] not in written_refs

        return self._read_back(rewrite_toml(self.text, content), expected, may_differ)

    def with_setting(self, address: Address, value: object) -> "HouseFile":
        """The file with a new value for a setting. None takes the setting out of play."""
        if value == self.entries.get(address):
            return self
        content = self._content()
        table = content.setdefault(address[0], {}) if len(address) > 1 else content
        if value is None or (value == self.usual.get(address) and not self.is_whole):
            table.pop(address[-1], None)
        else:
            table[address[-1]] = value
        if not table:
            del content[address[0]]
        self._set_removed(content, address, value is None)
        return self._read_back(rewrite_toml(self.text, content), self.entries | {address: value})

    def _content(self) -> dict[str, Any]:
        """The file as it is written, parsed anew so that the caller may change it."""
        return parse_toml(plain_text(self.text), self.name)

    def _only_changes(self, changed: Entries) -> dict[str, Any]:
        """The content of a file that gives the entries in force by stating only its changes."""
        changed = spelled_as_in(self.usual, changed)
        unlike_built_in = {
            address: entry for address, entry in changed.items() if entry != self.usual.get(address)
        }
        content = content_of(unlike_built_in)
        removed = self._removed_names(changed)
        return {"remove": removed} | content if removed else content

    def _own_comments_and_format(self) -> str:
        """The start of a converted file: the group's own comments, and today's format number."""
        comments = [
            comment for comment in comments_in(self.text) if not is_released_comment(comment)
        ]
        line_end = "\r\n" if "\r\n" in self.text else "\n"
        return line_end.join([*comments, NO_CHANGES.strip(), ""])

    def _spelled_out(self, entries: Entries) -> Entries:
        """The entries in one form, however they were written, so that they can be compared.

        A card's `any` panel is copied to each panel that it stands for, and the blank fields of
        cards and rows are dropped.
        """
        spelled_out: Entries = {}
        for address, entry in entries.items():
            if address[0] != "cards":
                spelled_out[address] = tidy_row(entry) if address[0] in CHARTS else entry
        for ref, card in content_of(entries).get("cards", {}).items():
            for part, entry in with_any_filled_in(card, self.panels).items():
                if isinstance(entry, dict):
                    spelled_out["cards", ref, part] = without_blanks(entry)
                elif entry != "":
                    spelled_out["cards", ref, part] = entry
        return spelled_out

    def _written_card(self, ref: str, card: Fields, written_before: Fields) -> Fields:
        """What to write in the file for a card: the parts that differ from the built-in card.

        A built-in part that the card lacks is written as '', and panels that are alike may become
        one `any`. `written_before` is what the file said of the card until now.
        """
        usual = {} if self.is_whole else self.usual_cards.get(ref, {})
        written = {part: entry for part, entry in card.items() if entry != usual.get(part)}
        written |= {part: "" for part in usual if part not in card}
        return self._with_any_panel(written, written_before.get(ANY_PANEL))

    def _with_any_panel(self, written: Fields, any_panel_before: object) -> Fields:
        """A written card, with one `any` entry in place of several panels that are alike.

        That is done if all its panels are alike, or if several still say what its `any` said.
        """
        panels = [written.get(panel) for panel in self.panels]
        if None in panels:
            return written
        are_all_alike = all(panel == panels[0] for panel in panels)
        shared = panels[0] if are_all_alike else any_panel_before
        if panels.count(shared) < 2:
            return written
        others = {
            part: entry
            for part, entry in written.items()
            if part not in self.panels or entry != shared
        }
        return others | {ANY_PANEL: shared}

    def _removed_names(self, changed: Entries) -> list[str]:
        """A `remove` list for the built-in entries that are neither in force nor changed."""
        names = []
        for address in self.usual:
            if address in self.entries or address in changed or address[0] in CHARTS:
                continue
            is_part_of_kept_card = address[0] == "cards" and address[1] in self.cards
            names.append(name_of(address if is_part_of_kept_card else address[:2]))
        return list(dict.fromkeys(names))

    def _set_removed(self, content: dict[str, Any], start: Address, is_removed: bool) -> None:
        """Put the entries under `start` on the `remove` list in `content`, or take them off it.

        `start` is the address of a card or a setting. A file that replaces the built-in one has no
        such list, and is left alone.
        """
        if self.is_whole:
            return
        names: list[str] = []
        for name in content.get("remove", []):
            meant = addresses_named(name, self.usual, self._written)
            others = [address for address in meant if address[: len(start)] != start]
            if others == meant:
                names.append(name)
            else:  # the name covers what is under `start`, so the rest of it is spelled out
                names += map(name_of, others)
        if is_removed:
            names.append(name_of(start))
        self._set_list(content, "remove", names)

    def _set_list(self, content: dict[str, Any], key: str, items: list[Any]) -> None:
        """Set a list in `content`, or drop its key if the list is empty.

        An empty list that is already there is kept in a file that replaces the built-in one, and in
        one from `init`, where it holds the commented lines.
        """
        keeps_empty_lists = self.is_whole or is_starter_file(self.text)
        if items or (key in content and keeps_empty_lists):
            content[key] = items
        else:
            content.pop(key, None)

    def _read_back(
        self,
        text: str,
        expected: Entries,
        may_differ: Callable[[Address], bool] = lambda address: False,
    ) -> "HouseFile":
        """The file with a new text, which is refused unless it gives the `expected` entries.

        Entries at the addresses that `may_differ` accepts are not compared. A text that reorders
        the cards is refused too.
        """
        file = house_file(self.system, self.name, text)
        for address in expected | file.entries:
            if file.entries.get(address) != expected.get(address) and not may_differ(address):
                raise self._refusal(f"also change {name_of(address)}")
        kept_refs = [ref for ref in self.cards if ref in file.cards]
        if kept_refs != [ref for ref in file.cards if ref in self.cards]:
            raise self._refusal("change the order of the cards")
        return file

    def _refusal(self, side_effect: str) -> CritprintError:
        """The error for an edit that would have a side effect, such as 'also change C03'."""
        what = f"this edit would {side_effect}, so it was not made"
        return CritprintError(Problem(self.name, what, "Make it in a text editor."))


@lru_cache(maxsize=16)  # an editor asks for the same few texts at every key
def house_file(system: AnySystem, name: str, text: str) -> HouseFile:
    return HouseFile(system, name, text)


def without_blanks(fields: Fields) -> Fields:
    """The fields without any whose value is empty, zero, False or None."""
    return {key: value for key, value in fields.items() if value}


def effect_of(row: Fields) -> Fields:
    """What a row does: its fields, less its totals and any that are blank."""
    return without_blanks(without_totals(row))


def tidy_row(row: Fields) -> Fields:
    """A row in its shortest form: `roll` for a single total, and nothing blank."""
    span = row_span(row)
    if span.low is not None and span.low == span.high:
        return {"roll": span.low} | effect_of(row)
    ends = {end: total for end, total in span._asdict().items() if total is not None}
    return ends | effect_of(row)


@cache
def _parsed_built_in(stem: str, text: str) -> TomlFile:
    return TomlFile(f"{stem}.toml", text, is_built_in=True)
