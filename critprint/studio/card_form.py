"""The forms of the Cards screen, and saving what was typed: a card, a row, options or notes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from critprint.api.house_rules import Edited
from critprint.api.house_views import CardView, PartView, TableView
from critprint.errors import CritprintError, Problem
from critprint.studio import card_prints, desk
from critprint.studio.folder import ChangedError
from critprint.studio.house import Files, House
from critprint.tables.card_files import ANY_PANEL


@dataclass
class FormResult:
    """What a request did, for the screen that answers it."""

    ref: str  # of the card or row to show
    refusals: dict[str, str] = field(default_factory=dict)  # why each field was not saved, by name
    remarks: list[str] = field(default_factory=list)
    is_new: bool = False  # the card was just added or copied

    def refuse(self, name: str, error: CritprintError) -> None:
        """Record that the named field was not saved, and the error's words to show beside it."""
        self.refusals[name] = _message_for_field(error)
        desk.keep_unsaved(name)


# A card or a row


def card_to_show(table: TableView, ref: str) -> CardView | None:
    """The card or row with this ref (such as C03), or else the row in its place, or the first."""
    if card := table.card(ref):
        return card
    for card in table.cards:
        if any(row.ref == ref for row in card.replaces):
            return card
    return table.cards[0] if table.cards else None


def has_panels(card: CardView) -> bool:
    """Whether a card's parts are its named sections for each damage type or kind of attack.

    The parts of a chart's row have no names, and of a wound only the tiers have.
    """
    return all(part.name for part in card.parts)


def parts_to_show(card: CardView, *, apart: bool) -> list[PartView]:
    """The parts that get fields. Panels that are all alike are one part, unless wanted `apart`."""
    if card.is_alike and has_panels(card) and not apart:
        first = card.parts[0]
        return [PartView(ANY_PANEL, card.status, first.fields, None)]
    return list(card.parts)


def field_name(part: str, key: str) -> str:
    """The name of a form's field, such as 'slashing.text', or 'text' if its part has no name."""
    return f"{part}.{key}" if part else key


def name_for_undo(table: TableView, ref: str) -> str:
    """What Undo and messages call a card or a chart's row: 'C03', or 'row 15'."""
    return f"row {ref}" if table.is_chart else ref


def save_card(house: House, system: str, table: TableView, ref: str) -> FormResult:
    """Save the request's edited fields of a card or row to the house rules, as one step for Undo.

    A field that has a mistake or would not print is refused, and the others are still saved. A
    ChangedError says that a field was changed elsewhere meanwhile.
    """
    outcome = FormResult(ref)
    description = f"Change {name_for_undo(table, ref)}"
    with desk.folder().step(description):
        for name, edit in desk.edits().items():
            part, _, key = name.rpartition(".")
            rules = house.rules(system)
            in_file = _stored_value(rules.table(table.name), outcome.ref, part, key)
            if key == "harmless":  # a switch that is off is an empty field in the house rules
                edit = desk.Edit(_empty_if_off(edit.was), _empty_if_off(edit.now))
            edit.refuse_if_file_changed(in_file, house.full_name(table.file))
            typed = " ".join(edit.now.splitlines()).strip()
            try:
                edited = rules.change(table.name, outcome.ref, part, {key: typed})
                check_card_prints(house, table, outcome.ref, edited, name)
            except CritprintError as error:
                outcome.refuse(name, error)
            else:
                house.save(edited, description)
                outcome.ref = edited.ref
                outcome.remarks += edited.remarks
    return outcome


def _empty_if_off(switch: str) -> str:
    return "" if switch == "off" else switch


def _stored_value(table: TableView, ref: str, part_name: str, key: str) -> str:
    """What a card's field holds in the files. A ChangedError says that the card is gone."""
    card = table.card(ref)
    if card and card.status != "removed":
        for part in card.parts:
            if part_name in (part.name, ANY_PANEL) and key in part.fields:
                return part.fields[key]
    raise ChangedError(Problem(table.title, f"no longer has {name_for_undo(table, ref)}"))


def check_card_prints(
    house: House, table: TableView, old_ref: str, edited: Edited, edited_field: str = ""
) -> None:
    """Raise the printing error if the card does not print after an edit, and the edit is to blame.

    It is to blame if the error is in the `edited_field`, or if the card printed before.
    """
    try:
        card_prints.try_out_card(house, table.name, edited.ref, house.files_after(edited))
    except CritprintError as error:
        field_problems = [problem for problem in error.problems if problem.column == edited_field]
        if field_problems:
            raise CritprintError(*field_problems) from None
        if _printed_before(house, partial(card_prints.try_out_card, house, table.name, old_ref)):
            raise


# A system's options and notes


def save_options(house: House, system: str) -> FormResult:
    """Save the request's edited options and notes of a system, each as a step for Undo.

    One that has a mistake is refused, and so is a note that stops the GM screen from printing.
    """
    outcome = FormResult("")
    file = house.full_name(f"{system}.toml")
    for name, edit in desk.edits().items():
        rules = house.rules(system)
        option = next((option for option in rules.options() if option.name == name), None)
        try:
            if option:
                edit.refuse_if_file_changed(option.value, file)
                edited = rules.set_option(name, edit.now)
            else:
                edited = rules.set_notes(_notes_after(edit, rules.notes(), file))
                _check_screen_prints(house, system, edited)
        except ChangedError:
            raise
        except CritprintError as error:
            outcome.refuse(name, error)
        else:
            house.save(edited, f"Change “{option.label}”" if option else "Change the notes")
            outcome.remarks += edited.remarks
    return outcome


def remove_note(house: House, system: str, unwanted: str) -> FormResult:
    """Remove from a system's house rules every note that has the `unwanted` words."""
    rules = house.rules(system)
    kept = [note for note in rules.notes() if _single_spaced(note) != _single_spaced(unwanted)]
    edited = rules.set_notes(kept)
    house.save(edited, "Remove a note")
    return FormResult("", remarks=list(edited.remarks))


def _notes_after(edit: desk.Edit, notes: list[str], file: str) -> list[str]:
    """The notes with one edited or added.

    The edited note is found by its words, as its place changes when a note above it is removed.
    """
    typed = _single_spaced(edit.now)
    if not edit.was:
        return [*notes, typed]
    shown = [_single_spaced(note) for note in notes]
    if _single_spaced(edit.was) not in shown:
        raise ChangedError.of_file(file)
    index = shown.index(_single_spaced(edit.was))
    return [*notes[:index], typed, *notes[index + 1 :]]


def _single_spaced(note: str) -> str:
    return " ".join(note.split())


def _check_screen_prints(house: House, system: str, edited: Edited) -> None:
    """Raise the printing error if the GM screen printed before this edit, and no longer does."""
    try_out = partial(card_prints.try_out_screen, house, system)
    try:
        try_out(house.files_after(edited))
    except CritprintError:
        if _printed_before(house, try_out):
            raise


# Refusing an edit


def _printed_before(house: House, try_out: Callable[[Files], None]) -> bool:
    """Whether printing works without the edit. If it does not, the edit is not to blame."""
    try:
        try_out(house.files())
    except CritprintError:
        return False
    return True


def _message_for_field(error: CritprintError) -> str:
    """An error's sentences without the file and line, as they are shown beside a form's field."""
    sentences = []
    for problem in error.problems:
        sentences += [desk.sentence(words) for words in (problem.what, problem.hint) if words]
    return " ".join(dict.fromkeys(sentences))
