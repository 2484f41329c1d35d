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
        return {name: value for name, value in self._asdict().items() if value}


class Found(NamedTuple):
    """A card or a row in the screen's list."""

    table: TableView
    card: CardView
    excerpt: str = ""  # the text that the search was found in, if that is not the card's title


@screen.get("/cards")
@desk.in_turn
def cards_screen() -> Reply:
    selection = _requested_selection()
    return _cards_screen(House(desk.folder()), selection, FormResult(selection.ref))


@screen.post("/cards")
@desk.in_turn
def change_cards() -> Reply:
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
            house, selection.system, _open_table(house, selection), selection.ref
        )
    return _cards_screen(house, selection, outcome)


@screen.get("/cards/pages")
@desk.in_turn
def cards_pages() -> Reply:
    house = House(desk.folder())
    selection = _requested_selection()
    made = Print([])
    table: TableView | None = None
    card: CardView | None = None
    if selection.view == "own":
        made = card_prints.own_table(_own_table(selection.table))
    elif selection.view == "table":
        table = _open_table(house, selection)
        card = table.card(selection.ref)
        if card and card.status != "removed":
            made = card_prints.one_card(house, table.name, card.ref)
    elif _picked() or card_prints.has_changes(house):
        made = card_prints.changes(house, _picked())
    return render_template(
        "cards_pages.html", made=made, selection=selection, table=table, card=card, picked=_picked()
    )


@screen.get("/cards/changes")
@desk.in_turn
def changes_file() -> Reply:
    house = House(desk.folder())
    if not (_picked() or card_prints.has_changes(house)):
        hint = "Change a card first, or choose Pick cards."
        raise CritprintError(Problem("Your house rules", "change nothing yet", hint))
    return _download(card_prints.changes(house, _picked()), "changes.zip")


@screen.get("/cards/own")
@desk.in_turn
def own_file() -> Reply:
    return _download(card_prints.own_table(_own_table(_requested_selection().table)), "cards.zip")


@screen.app_template_global()
def meaning_of_rule(text: str, table: str) -> Meaning:
    return meaning_of(text, table, desk.tables())


@screen.app_template_filter()
def changed_cards(table: TableView) -> list[CardView]:
    return [card for card in table.cards if card.status != "built in"]


@screen.app_template_filter()
def count_changed_options(rules: HouseRules) -> int:
    """The number of options that are not as built in, and of notes."""
    changed = [option for option in rules.options() if option.value != option.built_in]
    return len(changed) + len(rules.notes())


@screen.app_template_filter()
def count_changes(rules: HouseRules) -> int:
    return sum(len(changed_cards(table)) for table in rules.tables()) + count_changed_options(rules)


def _requested_selection() -> Selection:
    """The selection that the request names. By default, it is the first table of the kit."""
    asked = Selection(*(request.values.get(name, "") for name in Selection._fields))
    view = asked.view if asked.view in ("options", "print", "own") else "table"
    system = asked.system
    if view == "table" and asked.table in owners():
        system = owners()[asked.table].name
    if system not in SYSTEMS:
        system = desk.shown_settings().get("system", "").lower()
    return asked._replace(system=system if system in SYSTEMS else DEFAULT_SYSTEM, view=view)


def _picked() -> list[str]:
    """The refs of the cards that are ticked for printing."""
    return request.args.getlist("pick")


def _open_table(house: House, selection: Selection) -> TableView:
    """The deck or chart that is selected, or else its system's first."""
    tables = house.rules(selection.system).tables()
    return next((table for table in tables if table.name == selection.table), tables[0])


def _own_tables() -> dict[str, OwnTable]:
    """The group's own tables, by the key that names each in an address."""
    found = own_tables(desk.folder().path, desk.folder().encoding)
    return {f"{own.file}/{own.option}" if own.option else own.file: own for own in found}


def _own_problems() -> list[Problem]:
    """The mistakes that keep some of the group's own tables off the list."""
    return own_table_problems(desk.folder().path, desk.folder().encoding)


def _own_table(key: str) -> OwnTable:
    if own := _own_tables().get(key):
        return own
    raise CritprintError(Problem(key, "is no longer in the studio's folder, or cannot be read"))


def _press_button(house: House, selection: Selection, action: str, subject: str) -> FormResult:
    """Do what a button of a deck, a card or a row asks. A card that is gone is left alone."""
    rules = house.rules(selection.system)
    table = _open_table(house, selection)
    card = table.card(selection.ref)
    name = card_form.name_of(table, selection.ref)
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


def _cards_screen(house: House, selection: Selection, outcome: FormResult) -> str:
    needs_own_tables = selection.view == "own" or not desk.is_preview()
    own = _own_tables() if needs_own_tables else {}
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
    in_address: dict[str, Any] = selection.values() | {"pick": _picked()}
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
        picked=_picked(),
        **context,
    )


def _table_context(house: House, selection: Selection, outcome: FormResult) -> dict[str, Any]:
    """The list of cards or rows, and the one that is open."""
    table = _open_table(house, selection)
    search = request.values.get("search", "")
    card = card_form.card_to_show(table, outcome.ref)
    if search.strip():
        others = [
            other for other in house.rules(selection.system).tables() if other.name != table.name
        ]
        found = _search_tables([table, *others], search)
    else:
        found = [Found(table, listed) for listed in table.cards]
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


def _search_tables(tables: Sequence[TableView], typed: str) -> list[Found]:
    """The cards that hold every typed word, in a ref, a text or a mark such as 'changed'.

    A card whose ref is just what was typed comes first.
    """
    words = _searchable(typed).split()
    found = []
    for table in tables:
        for card in table.cards:
            if match := _search_card(table, card, words):
                found.append(match)

    def is_typed_ref(match: Found) -> bool:
        return words == [_searchable(match.card.ref)]

    return sorted(found, key=is_typed_ref, reverse=True)


def _search_card(table: TableView, card: CardView, words: Sequence[str]) -> Found | None:
    """The card, if its label or any one of its parts holds all the words."""
    mark = "" if card.status == "built in" else card.status
    if _has_all_words(_searchable(f"{card.ref} {card.title} {mark}"), words):
        return Found(table, card)
    for part in card.parts:
        text = ": ".join(filter(None, [part.fields.get("title"), part.fields.get("text")]))
        flavor = part.fields.get("flavor", "")
        if _has_all_words(_searchable(f"{card.ref} {mark} {text} {flavor}"), words):
            return Found(table, card, text)
    return None


def _has_all_words(text: str, words: Sequence[str]) -> bool:
    return all(word in text for word in words)


def _searchable(text: str) -> str:
    """Text in lower case, without the print's minus, dash and curly apostrophe."""
    return text.casefold().translate(str.maketrans("−–’", "--'"))
