"""Browsing and editing a system's house rules, from the files' bytes to their new texts.

Nothing here touches the disk, so the caller can preview an edit, write it, and undo it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

from critprint import limits
from critprint.api.house_views import (
    CardView,
    OptionView,
    TableView,
    chart_view,
    deck_view,
    option_view,
    read_fields,
    row_fields,
)
from critprint.errors import CritprintError, Problem, quote, suggest
from critprint.model.table import ref_key
from critprint.readers.files import decode
from critprint.rules.system import HouseChoice
from critprint.systems import SYSTEMS
from critprint.tables import row_edits
from critprint.tables.addresses import row_ref, row_span
from critprint.tables.card_files import ANY_PANEL, WOUND_HEADINGS
from critprint.tables.house_file import (
    NO_CHANGES,
    Fields,
    HouseFile,
    effect_of,
    house_file,
    tidy_row,
    without_blanks,
)

_NEW_CARD = {"title": "New Card", "multiplier": 2, "text": "No further effect."}

# The field that a fault concerns, by a phrase in the reader's message.
_FIELDS_BY_PHRASE = {
    "bad dice": "text",
    "no text": "text",
    "a gap": "range",
    "overlap": "range",
    "no row ends": "again",
    "self_hit": "self_hit",
    "unknown name": "self_hit",
}


class Edited(NamedTuple):
    """The outcome of an edit: what to write, and what to tell the user."""

    texts: dict[str, str]  # of the files that changed, by name
    copies: dict[str, bytes]  # of files in format 1, to keep beside the converted ones
    ref: str = ""  # of the card or row that was edited, unless it is gone
    remarks: tuple[str, ...] = ()


def file_names(system: str) -> list[str]:
    """The names of the files that may hold a system's house rules."""
    return [f"{stem}.toml" for stem in (system, *(kind.name for kind in SYSTEMS[system].decks))]


class HouseRules:
    """One system's house rules, given those of its files that the group has, by name.

    A refused edit raises problems whose `column` is the field that they concern, if one does.
    """

    def __init__(
        self, system: str, bytes_by_file_name: Mapping[str, bytes], encoding: str | None = None
    ) -> None:
        self._system = SYSTEMS[system]
        self._files = bytes_by_file_name
        self._encoding = encoding
        self._opened: dict[str, HouseFile] = {}

    def tables(self) -> list[TableView]:
        """A view of each of the system's decks and charts, as the house rules leave it."""
        return [self.table(name) for name in self._system.tables]

    def table(self, name: str) -> TableView:
        """A view of one deck or chart, such as 'crit', as the house rules leave it."""
        file = self._file_of(name)
        return deck_view(file) if file.deck else chart_view(file, name, self._chart_key(name))

    def options(self) -> list[OptionView]:
        """The system's ready-made house rules, which are switches and choices, as now set."""
        file = self._open(self._system.name)
        return [option_view(file, option) for option in self._system.house_options]

    def notes(self) -> list[str]:
        """The group's own notes on this system, which are printed on the screen's rulings panel."""
        return list(self._open(self._system.name).rules.notes)

    def change(
        self, table: str, ref: str, part: str, fields: Mapping[str, str], take_over: bool = False
    ) -> Edited:
        """Change some fields of a card or of a chart's row, and return what there is to write.

        `part` names a panel or a wound's tier. It is 'any' for them all, empty for a wound's
        heading, and ignored for a row. With `take_over`, a row's range may cut into the group's
        other rows.
        """
        view = self._card_in_play(table, ref)
        file = self._file_of(table).in_todays_format()
        if not file.deck:
            return self._edit_with_row(
                table, view.ref, view.parts[0].fields | dict(fields), take_over
            )
        card = dict(file.cards[view.ref])
        for name, present_fields in self._parts_named(view, part).items():
            where = f"{file.name}, {view.ref} {part}".strip()
            values = read_fields(fields, present_fields, ("title", "text", "multiplier"), where)
            if not name:  # a wound's heading
                card = without_blanks(card | values)
            elif isinstance(card[name], str):  # a wound's tier, which is only a text
                card[name] = values.get("text", card[name])
            else:
                card[name] = without_blanks(card[name] | values)
        return self._edit_with_card(table, view.ref, card)

    def add_card(self, table: str, pile: str = "") -> Edited:
        """Add a card with placeholder text, under the next free ref.

        In a deck that is sorted into piles by damage type, as the wounds are, `pile` must name one.
        """
        file = self._deck_file(table)
        view = self.table(table)
        if view.piles:
            if pile not in view.piles:
                what = "a new wound needs a damage type"
                raise CritprintError(
                    Problem(file.name, what, suggest(pile, view.piles), column="pile")
                )
            tiers = dict.fromkeys(file.panels, _NEW_CARD["text"])
            card: Fields = {"title": _NEW_CARD["title"]} | tiers
        else:
            panel_fields = view.cards[0].parts[0].fields
            panel = {key: value for key, value in _NEW_CARD.items() if key in panel_fields}
            card = dict.fromkeys(file.panels, panel)
        return self._edit_with_card(table, _free_ref(file, pile if view.piles else ""), card)

    def copy_card(self, table: str, ref: str) -> Edited:
        """Add a copy of a card under the next free ref. A removed card can be copied too."""
        file = self._deck_file(table)
        view = self._card(table, ref)
        card = (file.usual_cards | file.cards)[view.ref]
        return self._edit_with_card(table, _free_ref(file, view.pile), card)

    def remove_card(self, table: str, ref: str) -> Edited:
        """Take a built-in card or one of the group's out of play, unless it is the last."""
        file = self._deck_file(table)
        view = self._card(table, ref)
        if list(file.cards) == [view.ref]:
            what = f"{view.ref} is the last card of its deck"
            raise CritprintError(Problem(file.name, what, "Add another card first."))
        return self._edit_with_card(table, view.ref, None)

    def add_row(self, table: str, fields: Mapping[str, str], take_over: bool = False) -> Edited:
        """Add a row to a chart, in place of the built-in rows at the totals of its `range` field.

        A range that overlaps one of the group's own rows is refused, unless `take_over` lets it cut
        into that row.
        """
        if self._file_of(table).deck:
            raise CritprintError(Problem(table, "a deck has no rows", "Add a card instead."))
        return self._edit_with_row(table, "", {"range": ""} | dict(fields), take_over)

    def put_back(self, table: str, ref: str, part: str | None = None) -> Edited:
        """Make a card or a row as it was built in or, with `part`, just one panel, tier or heading.

        A card or a row that the group added is removed.
        """
        view = self._card(table, ref)
        file = self._file_of(table)
        if not file.deck:
            return self._put_back_row(table, view.ref)
        usual = file.usual_cards.get(view.ref)
        if part is None or view.status == "removed":
            if usual:
                return self._edit_with_card(table, view.ref, usual)
            return self.remove_card(table, ref)
        if usual is None:
            what = f"{view.ref} is your own card, so it has no built-in part"
            raise CritprintError(Problem(file.name, what, "Remove the card instead."))
        keys: list[str] = []
        for name in self._parts_named(view, part):
            keys += [name] if name else WOUND_HEADINGS  # a wound's heading has no name
        card = file.cards[view.ref] | {key: usual.get(key) for key in keys}
        return self._edit_with_card(table, view.ref, without_blanks(card))

    def set_option(self, name: str, value: str) -> Edited:
        """Set one of the system's ready-made house rules.

        `value` is 'on' or 'off' for a switch, and a number as text for a choice.
        """
        file = self._open(self._system.name)
        options = {option.address[-1]: option for option in self._system.house_options}
        if name not in options:
            what = f"there is no option {quote(name)}"
            raise CritprintError(Problem(file.name, what, suggest(name, options)))
        option = options[name]
        view = option_view(file, option)
        if value not in view.values:
            what = f"it cannot be {quote(value)}"
            raise CritprintError(
                Problem(view.label, what, suggest(value, view.values), column=name)
            )
        if value == view.value:
            return Edited(texts={}, copies={})
        if isinstance(option, HouseChoice):
            stored: object = int(value)
        elif value == view.built_in:
            stored = file.usual[option.address]
        else:
            stored = option.other_entry
        return self._outcome(file, file.in_todays_format().with_setting(option.address, stored))

    def set_notes(self, notes: Sequence[str]) -> Edited:
        """Replace all the group's notes on this system. Blank ones are dropped."""
        file = self._open(self._system.name)
        kept = [note.strip() for note in notes if note.strip()]
        if any(len(note) > limits.CELL_CHARACTERS for note in kept):
            what = f"a note is longer than {limits.CELL_CHARACTERS:,} characters"
            raise CritprintError(Problem(file.name, what, "Shorten it.", column="notes"))
        return self._outcome(file, file.in_todays_format().with_setting(("notes",), kept))

    def _open(self, stem: str) -> HouseFile:
        """The group's file with this stem, such as 'crit'.

        If the group has no such file, this gives one that holds no changes.
        """
        if stem not in self._opened:
            name = f"{stem}.toml"
            text = NO_CHANGES
            for own_name, data in self._files.items():
                if own_name.lower() == f"{stem}.toml":
                    name = own_name
                    text = decode(data, name, self._encoding, may_be_unicode=True).text
            self._opened[stem] = house_file(self._system, name, text)
        return self._opened[stem]

    def _file_of(self, table: str) -> HouseFile:
        """The file that holds a table: a deck has its own, and a chart is in its system's."""
        if table not in self._system.tables:
            what = f"it has no table {quote(table)}"
            raise CritprintError(
                Problem(self._system.title, what, suggest(table, self._system.tables))
            )
        is_deck = any(kind.name == table for kind in self._system.decks)
        return self._open(table if is_deck else self._system.name)

    def _deck_file(self, table: str) -> HouseFile:
        """The file that holds a deck. The name of a chart is refused."""
        file = self._file_of(table)
        if not file.deck:
            hint = "Add a row, change a row's range, or put a row back."
            raise CritprintError(Problem(table, "a chart has no cards", hint))
        return file

    def _chart_key(self, table: str) -> str:
        """The key of a chart's rows in its system's file: 'fumble' for 'horowitz-fumble'."""
        return table.removeprefix(f"{self._system.name}-")

    def _card(self, table: str, ref: str) -> CardView:
        """The card or row with this ref, even a removed one. An unknown ref is refused."""
        if card := self.table(table).card(ref):
            return card
        raise CritprintError(Problem(table, f"it has no card or row {quote(ref)}"))

    def _card_in_play(self, table: str, ref: str) -> CardView:
        """The card or row with this ref, which is refused if the group has removed it."""
        card = self._card(table, ref)
        if card.status == "removed":
            raise CritprintError(Problem(table, f"{card.ref} is removed", "Put it back first."))
        return card

    def _parts_named(self, card: CardView, name: str) -> dict[str, dict[str, str]]:
        """The fields of a card's part, under that part's name. An unknown name is refused.

        A part is a panel, a wound's tier, or a wound's heading, whose name is empty. The name 'any'
        gives every panel or tier.
        """
        parts = {
            part.name: part.fields
            for part in card.parts
            if part.name == name or (part.name and name == ANY_PANEL)
        }
        if not parts:
            raise CritprintError(Problem(card.ref, f"it has no part {quote(name)}"))
        return parts

    def _edit_with_card(self, table: str, ref: str, card: Fields | None) -> Edited:
        """The edit that stores a card under its ref, or removes it if `card` is None."""
        file = self._file_of(table)
        with _naming_fields():
            after = file.in_todays_format().with_card(ref, card)
        is_still_listed = ref in after.usual_cards or ref in after.cards
        return self._outcome(file, after, ref if is_still_listed else "")

    def _edit_with_row(
        self, table: str, old_ref: str, form_fields: Mapping[str, str], take_over: bool
    ) -> Edited:
        """The edit that stores a row in place of the one at `old_ref`, which is '' if it is new.

        With `take_over`, the row's range may cut into the group's other rows.
        """
        file = self._file_of(table)
        chart = self._chart_key(table)
        where = f"{file.name}, {chart} row {old_ref}".strip()
        values = read_fields(form_fields, row_fields(chart, {}), ["range"], where)
        row = tidy_row(values)
        if not effect_of(row):
            raise CritprintError(Problem(where, "the text is empty", "Fill it in.", column="text"))
        with _naming_fields():
            after = row_edits.with_row(file.in_todays_format(), chart, old_ref, row, take_over)
        remarks = row_edits.range_remarks(file, after, chart, old_ref, row_span(row))
        return self._outcome(file, after, _ref_of_row_at(after, chart, row), remarks)

    def _put_back_row(self, table: str, ref: str) -> Edited:
        """The edit that drops the group's row at `ref`, so that the built-in rows apply there."""
        file = self._file_of(table)
        chart = self._chart_key(table)
        with _naming_fields():
            after = row_edits.without_row(file.in_todays_format(), chart, ref)
        return self._outcome(file, after, _ref_of_row_at(after, chart, file.rows(chart)[ref]))

    def _outcome(
        self, before: HouseFile, after: HouseFile, ref: str = "", remarks: Sequence[str] = ()
    ) -> Edited:
        """What to write so that `before` becomes `after`: nothing, if their rules are the same.

        If `before` is in an old format, its bytes are kept as a copy, and a remark says so. `ref`
        is that of the card or row that was edited.
        """
        if after.entries == before.entries:
            return Edited(texts={}, copies={}, ref=ref, remarks=tuple(remarks))
        copies = {}
        if not before.is_in_todays_format:
            old_bytes = self._files[before.name]
            copy_name = f"{before.name}.{sha256(old_bytes).hexdigest()[:6]}.old"
            copies[copy_name] = old_bytes
            remarks = [
                *remarks,
                f"{before.name} came from an earlier critprint, and now has today's format. Your "
                "rules and comments are kept, though comments may have moved to its top. "
                f"The old file is {copy_name}.",
            ]
        return Edited({after.name: after.text}, copies, ref, tuple(remarks))


def _free_ref(file: HouseFile, pile: str) -> str:
    """A ref for a new card: the one after the highest in use, counting removed built-in cards.

    It starts with the deck's letter, or with that of `pile`, which is a wound's damage type or
    empty.
    """
    assert file.deck is not None
    letter = (pile or file.deck.letters)[0].lower()
    numbers = []
    for ref in file.usual_cards | file.cards:
        if found := re.fullmatch(rf"{letter}([0-9]+)", ref_key(ref)):
            numbers.append(int(found[1]))
    return f"{letter.upper()}{max(numbers) + 1:02}"


def _ref_of_row_at(file: HouseFile, chart: str, row: Fields) -> str:
    """The ref of the chart's lowest row in force whose totals overlap those of `row`."""
    span = row_span(row)
    rows = row_edits.lowest_first(file.rows(chart).values())
    return next(row_ref(other) for other in rows if row_edits.overlap(row_span(other), span))


@contextmanager
def _naming_fields() -> Iterator[None]:
    """Raise any error from the `with` block again, with a form's field as each problem's `column`.

    A problem gets one only if it has none, and its message shows which field it concerns.
    """
    try:
        yield
    except CritprintError as error:
        raise CritprintError(*map(_with_field, error.problems)) from None


def _with_field(problem: Problem) -> Problem:
    """The problem with its `column` set to the form's field that its message points to, if any.

    A column that is already set is kept.
    """
    fields = (field for phrase, field in _FIELDS_BY_PHRASE.items() if phrase in problem.what)
    return problem._replace(column=problem.column or next(fields, None))
