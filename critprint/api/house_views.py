"""A group's house rules as they are shown and edited: sections, entries and their fields."""

import re
from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

from critprint import limits
from critprint.errors import Problem, quote, refuse, suggest
from critprint.model.attack import DAMAGE_TYPES
from critprint.model.table import Span, ref_key
from critprint.rules.system import HouseChoice, HouseSwitch
from critprint.tables.addresses import row_ref, row_span
from critprint.tables.card_files import WOUND_HEADINGS
from critprint.tables.house_file import Fields, HouseFile
from critprint.tables.row_edits import is_as_built_in, lowest_first, row_words, usual_rows_under
from critprint.tables.starter_files import sentence_about

# The least and the most that each field of whole numbers may hold.
_NUMBER_RANGES = {"multiplier": (1, limits.MULTIPLIER), "again": (0, limits.ROLL_AGAIN)}


def read_fields(
    typed: Mapping[str, str], allowed: Collection[str], required: Collection[str], where: str
) -> Fields:
    """Read a form's texts, by field, into the values to store for a card or a row.

    A field that is not `allowed`, is blank though `required`, or has a bad value is refused. The
    problem of a blank or bad field has the field's name as its `column`.
    """
    fields: Fields = {}
    problems = []
    for name, text in typed.items():
        if name not in allowed:
            problems.append(
                Problem(where, f"it has no field {quote(name)}", suggest(name, allowed))
            )
        elif name in required and not text.strip():
            problems.append(Problem(where, f"the {name} is empty", "Fill it in.", column=name))
        else:
            try:
                fields |= _read_field(name, text.strip())
            except ValueError as error:
                problems.append(Problem(where, str(error), column=name))
    refuse(problems)
    return fields


def _read_field(name: str, text: str) -> Fields:
    """The keys and values to store for one field of a form. A ValueError says what is wrong.

    A `range` becomes the two keys `low` and `high`. Any other field keeps its name.
    """
    if len(text) > limits.CELL_CHARACTERS:
        raise ValueError(f"the {name} is longer than {limits.CELL_CHARACTERS:,} characters")
    if name == "range":
        span = Span.parse(text)
        if any(abs(end or 0) > limits.MODIFIER for end in span):
            raise ValueError(f"a range must stay within {limits.MODIFIER} of 0")
        return span._asdict()
    if name == "harmless":
        if text not in ("on", "off", ""):
            raise ValueError(f"{quote(text)} is neither 'on' nor 'off'")
        return {name: text == "on"}
    if name in _NUMBER_RANGES:
        least, most = _NUMBER_RANGES[name]
        found = re.fullmatch(r"[x×]?\s*([0-9]{1,4})", text.lower() or "0")  # 3 or x3
        if not found or not least <= int(found[1]) <= most:
            raise ValueError(f"{quote(text)} is not a whole number from {least} to {most}")
        return {name: int(found[1])}
    return {name: text}


Status = Literal["built in", "changed", "added", "removed"]


class PartView(NamedTuple):
    """A panel or a tier. A wound's heading and a chart's row are parts with no name."""

    name: str
    status: Status
    fields: dict[str, str]
    built_in: dict[str, str] | None


class CardView(NamedTuple):
    """A card, or a row of a chart."""

    ref: str
    title: str
    status: Status
    parts: tuple[PartView, ...]
    pile: str = ""  # a wound's damage type
    is_alike: bool = False  # all of its panels or tiers are the same
    replaces: tuple["CardView", ...] = ()  # the built-in rows at the totals of a changed row


class TableView(NamedTuple):
    """A deck or a chart, as the house rules leave it."""

    name: str
    title: str
    file: str
    is_chart: bool
    piles: tuple[str, ...]
    cards: tuple[CardView, ...]  # with those that the group removed

    def card(self, ref: str) -> CardView | None:
        return next((card for card in self.cards if ref_key(card.ref) == ref_key(ref)), None)


class OptionView(NamedTuple):
    """A house rule that is a switch, or a choice among a few values."""

    name: str
    label: str
    sentence: str
    kind: Literal["switch", "choice"]
    values: dict[str, str]  # the words for each value
    value: str
    built_in: str


def deck_view(file: HouseFile) -> TableView:
    """The view of the deck in a house file, with the built-in cards that the group has removed.

    A deck that is sorted into piles by damage type, as the wounds are, is listed pile by pile.
    """
    assert file.deck is not None
    piles = tuple(DAMAGE_TYPES) if file.deck.in_piles else ()
    pile_by_letter = {pile[0]: pile for pile in piles}
    cards = [
        _card_view(file, ref, pile_by_letter.get(ref_key(ref)[:1], ""))
        for ref in file.usual_cards | file.cards
    ]
    if piles:
        cards.sort(key=lambda card: piles.index(card.pile))
    return TableView(
        file.stem, file.deck.title, file.name, is_chart=False, piles=piles, cards=tuple(cards)
    )


def chart_view(file: HouseFile, name: str, chart: str) -> TableView:
    """The view of the table `name`, whose rows are under the key `chart` in the file."""
    cards = tuple(_row_view(file, chart, row) for row in lowest_first(file.rows(chart).values()))
    title = file.system.tables[name].title
    return TableView(name, title, file.name, is_chart=True, piles=(), cards=cards)


def option_view(file: HouseFile, option: HouseSwitch | HouseChoice[Any]) -> OptionView:
    """One of a system's ready-made house rules, with its value here and its built-in one."""
    name = option.address[-1]
    sentence = sentence_about(option.address, file.built_in_text)
    value = file.entries.get(option.address)
    usual = file.usual[option.address]
    if isinstance(option, HouseChoice):
        values = {str(number): words for number, words in option.values(file.rules).items()}
        return OptionView(name, option.label, sentence, "choice", values, str(value), str(usual))
    usual_position, other_position = ("on", "off") if option.is_usually_on else ("off", "on")
    position = other_position if value == option.other_entry else usual_position
    values = {"on": "On", "off": "Off"}
    return OptionView(name, option.label, sentence, "switch", values, position, usual_position)


def _status(in_force: object, built_in: object) -> Status:
    """How a card or a part compares with the built-in one. Either is None if it is absent."""
    if in_force is None:
        return "removed"
    if built_in is None:
        return "added"
    return "built in" if in_force == built_in else "changed"


def _card_view(file: HouseFile, ref: str, pile: str) -> CardView:
    """The view of one card, with each of its parts set against the built-in one.

    `pile` is a wound's damage type, and is empty for any other card.
    """
    card = file.cards.get(ref)
    usual = file.usual_cards.get(ref)
    own_parts = _part_fields(file, card)
    usual_parts = _part_fields(file, usual)
    parts = []
    for name, fields in (own_parts or usual_parts).items():  # a removed card shows its old parts
        built_in = usual_parts.get(name)
        parts.append(PartView(name, _status(own_parts.get(name), built_in), fields, built_in))
    titles = dict.fromkeys(part.fields["title"] for part in parts if "title" in part.fields)
    is_alike = all(part.fields == parts[-1].fields for part in parts if part.name)
    return CardView(ref, " · ".join(titles), _status(card, usual), tuple(parts), pile, is_alike)


def _part_fields(file: HouseFile, card: Fields | None) -> dict[str, dict[str, str]]:
    """A card's fields as a form's texts, by the name of each panel or tier. None has no parts.

    A wound's title and flavor are a part too, whose name is empty.
    """
    if card is None:
        return {}
    if "title" in card:  # a wound, which has one heading above its tiers
        heading = {key: card.get(key, "") for key in WOUND_HEADINGS}
        return {"": heading} | {tier: {"text": card[tier]} for tier in file.panels}
    parts = {}
    for panel in file.panels:
        fields = {key: str(value) for key, value in card[panel].items()}
        parts[panel] = fields | {"flavor": card[panel].get("flavor", "")}
    return parts


def _row_view(file: HouseFile, chart: str, row: Fields) -> CardView:
    """A chart's row, viewed as a card with one part.

    A row of the group's own also lists the built-in rows whose place it takes.
    """
    fields = row_fields(chart, row)
    if is_as_built_in(file, chart, row):
        part = PartView("", "built in", fields, fields)
        return CardView(row_ref(row), row_words(row), "built in", (part,))
    covered = lowest_first(usual_rows_under(file, chart, row_span(row)))
    replaces = tuple(_row_view(file, chart, usual) for usual in covered)
    built_in = replaces[0].parts[0].fields if len(replaces) == 1 else None
    part = PartView("", "changed", fields, built_in)
    return CardView(row_ref(row), row_words(row), "changed", (part,), replaces=replaces)


def row_fields(chart: str, row: Fields) -> dict[str, str]:
    """A chart row's fields, as a form shows them. `chart` is 'crit' or 'fumble'."""
    fields = {
        "range": row_ref(row),
        "text": row.get("text", ""),
        "again": str(row.get("again", "")),
        "harmless": "on" if row.get("harmless") else "",
    }
    if chart == "fumble":
        fields["self_hit"] = row.get("self_hit", "")
    return fields
