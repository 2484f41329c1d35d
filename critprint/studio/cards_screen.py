"""The Cards screen: the decks, charts and options of each system, beside what they print."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue as Reply

from critprint.api.house_rules import HouseRules
from critprint.api.house_views import CardView, TableView
from critprint.api.meaning import Meaning, meaning_of, stock_phrases
from critprint.api.own_tables import OwnTable, own_table_problems, own_tables
from critprint.errors import CritprintError, Problem
from critprint.studio import card_form, card_prints, desk
from critprint.studio.card_form import FormResult
from critprint.studio.house import House
from critprint.studio.prints import Print
from critprint.systems import DEFAULT_SYSTEM, SYSTEMS, owners
from critprint.tables.card_files import ANY_PANEL

screen = Blueprint("cards", __name__)


class Selection(NamedTuple):
    """Where on the screen a request is. Its address holds those values that are not empty."""

    system: str
    view: str  # "table", "options", "print" or "own"
    table: str  # a deck's or a chart's name, or that of a table of the group's own
    ref: str
    apart: str  # not empty if panels that are alike are to be edited one by one

    def values(self) -> dict[str, Any]:
        """The fields that are not empty, as the query of the screen's address."""
        return {name: value for name, value in self._asdict().items() if value}


class ListedCard(NamedTuple):
    """A card or a row in the screen's list."""

    table: TableView
    card: CardView
    excerpt: str = ""  # the text that the search was found in, if that is not the card's title


@screen.get("/cards")
@desk.in_turn
def cards_screen() -> Reply:
    selection = _requested_selection()
    return _render_screen(House(desk.folder()), selection, FormResult(selection.ref))


@screen.post("/cards")
@desk.in_turn
def change_cards() -> Reply:
    """Carry out the button that was pressed, or else save the edited fields.

    Show the screen anew.
    """
    house = House(desk.folder())
    selection = _requested_selection()
    action, _, subject = request.form.get("action", "").partition(" ")
    if action == "use-house":
        with desk.folder().step("Use the house rules"):
            house.name_in_settings()
        outcome = FormResult(selection.ref)
    elif action == "use-system":
        with desk.folder().step(f"Set the system to {selection.system}"):
            desk.folder().set("system", selection.system)
        outcome = FormResult(selection.ref)
    elif action == "remove-note":
        outcome = card_form.remove_note(house, selection.system, subject)
    elif selection.view == "options":
        outcome = card_form.save_options(house, selection.system)
    elif action:
        outcome = _press_button(house, selection, action, subject)
        selection = selection._replace(apart="")
    else:
        outcome = card_form.save_card(
            house, selection.system, _selected_table(house, selection), selection.ref
        )
    return _render_screen(house, selection, outcome)


@screen.get("/cards/pages")
@desk.in_turn
def cards_pages() -> Reply:
    """The pictures beside the editor: of one card or panel, an own table, or all that changed."""
    house = House(desk.folder())
    selection = _requested_selection()
    made = Print([])
    table: TableView | None = None
    card: CardView | None = None
    if selection.view == "own":
        made = card_prints.print_own_table(_own_table(selection.table))
    elif selection.view == "table":
        table = _selected_table(house, selection)
        card = table.card(selection.ref)
        if card and card.status != "removed":
            made = card_prints.print_card(house, table.name, card.ref)
    elif _picked_refs() or card_prints.has_changes(house):
        made = card_prints.print_changes(house, _picked_refs())
    return render_template(
        "cards_pages.html",
        made=made,
        selection=selection,
        table=table,
        card=card,
        picked=_picked_refs(),
    )


@screen.get("/cards/changes")
@desk.in_turn
def changes_file() -> Reply:
    """The download of the cards that are ticked, or else of all that the house rules change."""
    house = House(desk.folder())
    if not (_picked_refs() or card_prints.has_changes(house)):
        hint = "Change a card first, or choose Pick cards."
        raise CritprintError(Problem("Your house rules", "change nothing yet", hint))
    return _download(card_prints.print_changes(house, _picked_refs()), "changes.zip")


@screen.get("/cards/own")
@desk.in_turn
def own_file() -> Reply:
    """The download of the selected deck or roll table from the group's own files."""
    table = _own_table(_requested_selection().table)
    return _download(card_prints.print_own_table(table), "cards.zip")


@screen.app_template_global()
def meaning_of_rule(text: str, table: str) -> Meaning:
    """What critprint understands of a rule's text on a card or row of the named table."""
    return meaning_of(text, table, desk.tables())


@screen.app_template_filter()
def changed_cards(table: TableView) -> list[CardView]:
    """The cards or rows that the house rules add, change or remove."""
    return [card for card in table.cards if card.status != "built in"]


@screen.app_template_filter()
def count_changed_options(rules: HouseRules) -> int:
    """The number of options that are not as built in, and of notes."""
    changed = [option for option in rules.options() if option.value != option.built_in]
    return len(changed) + len(rules.notes())


@screen.app_template_filter()
def count_changes(rules: HouseRules) -> int:
    """The number of cards, rows, options and notes in which a system's house rules differ."""
    return sum(len(changed_cards(table)) for table in rules.tables()) + count_changed_options(rules)


def _requested_selection() -> Selection:
    """The selection that the request names.

    A built-in table decides its own system. Otherwise, if no known system is named, it is the one
    in the settings, or else the default.
    """
    asked = Selection(*(request.values.get(name, "") for name in Selection._fields))
    view = asked.view if asked.view in ("options", "print", "own") else "table"
    system = asked.system
    if view == "table" and asked.table in owners():
        system = owners()[asked.table].name
    if system not in SYSTEMS:
        system = desk.shown_settings().get("system", "").lower()
    return asked._replace(system=system if system in SYSTEMS else DEFAULT_SYSTEM, view=view)


def _picked_refs() -> list[str]:
    """The refs of the cards that are ticked for printing."""
    return request.args.getlist("pick")


def _selected_table(house: House, selection: Selection) -> TableView:
    """The deck or chart that is selected, or else its system's first."""
    tables = house.rules(selection.system).tables()
    return next((table for table in tables if table.name == selection.table), tables[0])


def _own_tables_by_key() -> dict[str, OwnTable]:
    """The tables in the group's own files, by a key such as 'loot.csv' or 'notes.md/Spring'."""
    found = own_tables(desk.folder().path, desk.folder().encoding)
    return {f"{own.file}/{own.option}" if own.option else own.file: own for own in found}


def _own_problems() -> list[Problem]:
    """The first mistake of each of the group's own files of tables that cannot be listed."""
    return own_table_problems(desk.folder().path, desk.folder().encoding)


def _own_table(key: str) -> OwnTable:
    if own := _own_tables_by_key().get(key):
        return own
    raise CritprintError(Problem(key, "is no longer in the studio's folder, or cannot be read"))


def _press_button(house: House, selection: Selection, action: str, subject: str) -> FormResult:
    """Add, copy, remove or put back a card or row, or copy one panel to all, and save that.

    `subject` is the pile to add to, or the part to put back or to copy from. If the selected card
    is gone, only adding does anything.
    """
    rules = house.rules(selection.system)
    table = _selected_table(house, selection)
    card = table.card(selection.ref)
    name = card_form.name_for_undo(table, selection.ref)
    if action == "add":
        edited = rules.add_card(table.name, subject)
        description = f"Add {edited.ref}"
    elif not card:
        return FormResult("")
    elif action == "copy":
        edited = rules.copy_card(table.name, card.ref)
        description = f"Copy {name}"
    elif action == "remove":
        edited = rules.remove_card(table.name, card.ref)
        description = f"Remove {name}"
    elif action == "put-back":
        edited = rules.put_back(table.name, card.ref, subject or None)
        description = f"Put back {name}"
    elif action == "for-all":
        fields = {part.name: part.fields for part in card.parts}.get(subject)
        if not fields:
            abort(400)
        edited = rules.change(table.name, card.ref, ANY_PANEL, fields)
        card_form.check_card_prints(house, table, card.ref, edited)
        description = f"Change {name}"
    else:
        abort(400)
    house.save(edited, description)
    return FormResult(edited.ref, remarks=list(edited.remarks), is_new=action in ("add", "copy"))


def _render_screen(house: House, selection: Selection, outcome: FormResult) -> str:
    """The HTML of the Cards screen. House rules that cannot be read show as their error."""
    needs_own_tables = selection.view == "own" or not desk.is_preview()
    own = _own_tables_by_key() if needs_own_tables else {}
    if selection.view == "own" and selection.table not in own:
        selection = selection._replace(view="table", table="")
    context: dict[str, Any] = {}
    try:
        context["rules"] = house.rules(selection.system)
        context["tables"] = context["rules"].tables()
    except CritprintError as error:
        context["unreadable"] = error
    else:
        if selection.view == "table":
            context |= _table_context(house, selection, outcome)
            ref = context["card"].ref if context["card"] else ""
            selection = selection._replace(table=context["table"].name, ref=ref)
    in_address: dict[str, Any] = selection.values() | {"pick": _picked_refs()}
    return desk.screen(
        "cards",
        house=house,
        selection=selection,
        address=url_for(".cards_screen", **in_address),
        pages=url_for(".cards_pages", **in_address),
        outcome=outcome,
        systems=SYSTEMS,
        rules_by_system={} if desk.is_preview() else _rules_by_system(house),
        own_tables=own,
        own_problems=_own_problems() if needs_own_tables else [],
        picked=_picked_refs(),
        **context,
    )


def _table_context(house: House, selection: Selection, outcome: FormResult) -> dict[str, Any]:
    """The template's values for a deck or chart: its list, as searched, and the card to edit."""
    table = _selected_table(house, selection)
    search = request.values.get("search", "")
    card = card_form.card_to_show(table, outcome.ref)
    if search.strip():
        others = [
            other for other in house.rules(selection.system).tables() if other.name != table.name
        ]
        found = _search_tables([table, *others], search)
    else:
        found = [ListedCard(table, listed) for listed in table.cards]
    return {
        "table": table,
        "card": card,
        "card_parts": card_form.parts_to_show(card, apart=bool(selection.apart)) if card else [],
        "has_panels": card and card_form.has_panels(card),
        "field_name": card_form.field_name,
        "typed": {name: edit.now for name, edit in desk.edits().items()},
        "phrases": stock_phrases(table.name),
        "search": search,
        "found": found,
    }


def _rules_by_system(house: House) -> dict[str, HouseRules]:
    """The house rules of each system that can be read. The others' tabs say what is wrong."""
    readable = {}
    for system in SYSTEMS:
        with suppress(CritprintError):
            rules = house.rules(system)
            rules.tables()  # the files are not read until now
            readable[system] = rules
    return readable


def _download(made: Print, zip_name: str) -> Reply:
    """Send the file that is asked for, or the only one, or else all of them in a zip file."""
    if name := request.args.get("file"):
        return desk.file_of(made, name)
    if len(made.files) == 1:
        return desk.file_of(made, made.files[0].name)
    return desk.download(zip_name, made.zipped())


# The search


def _search_tables(tables: Sequence[TableView], typed: str) -> list[ListedCard]:
    """The cards that hold every typed word, in a ref, a text or a status such as 'changed'.

    A card whose ref is just what was typed comes first.
    """
    words = _searchable(typed).split()
    found = []
    for table in tables:
        for card in table.cards:
            if match := _search_card(table, card, words):
                found.append(match)

    def is_typed_ref(match: ListedCard) -> bool:
        return words == [_searchable(match.card.ref)]

    return sorted(found, key=is_typed_ref, reverse=True)


def _search_card(table: TableView, card: CardView, words: Sequence[str]) -> ListedCard | None:
    """The card as a search result, if its heading or one of its parts holds all the words."""
    status = "" if card.status == "built in" else card.status
    if _has_all_words(_searchable(f"{card.ref} {card.title} {status}"), words):
        return ListedCard(table, card)
    for part in card.parts:
        text = ": ".join(filter(None, [part.fields.get("title"), part.fields.get("text")]))
        flavor = part.fields.get("flavor", "")
        if _has_all_words(_searchable(f"{card.ref} {status} {text} {flavor}"), words):
            return ListedCard(table, card, text)
    return None


def _has_all_words(text: str, words: Sequence[str]) -> bool:
    return all(word in text for word in words)


def _searchable(text: str) -> str:
    """Text in lower case, with a printed minus, en dash or curly apostrophe as people type them."""
    return text.casefold().translate(str.maketrans("−–’", "--'"))
