"""The table files that hold cards: a panel for each damage type, or each kind of attack."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from critprint.errors import refuse, suggest
from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.fields import Count, Rule, Words
from critprint.model.table import NO_ROLL, Entry, Span, Table, ref_key
from critprint.tables.toml_file import TomlFile

ANY_PANEL = "any"  # it fills each panel of a card that has no line of its own
WOUND_HEADINGS = ("title", "flavor")  # the entries of a wound that are not among its tiers

# Format 1 kept wounds and mishaps in these lists, and numbered them by their place after a letter.
NUMBERED_LISTS = {"mishaps": "X"} | {name: name[0].upper() for name in DAMAGE_TYPES}


class _Panel(Rule, frozen=True, kw_only=True):
    title: Words
    text: Words
    flavor: str = ""


class _CritPanel(_Panel, frozen=True, kw_only=True):
    multiplier: Count


class DeckFile(Rule, frozen=True):
    """A file of cards by their refs. Their panels are yet to be checked."""

    cards: Annotated[dict[str, dict[str, Any]], Meta(min_length=1)]


def read_criticals(file: TomlFile) -> Table:
    """A deck of criticals, whose cards have a panel with a multiplier for each damage type."""
    return read_cards(file, file.convert_all(DeckFile).cards, DAMAGE_TYPES, _CritPanel)


def read_fumbles(file: TomlFile) -> Table:
    """A deck of fumbles, whose cards have a panel for melee, ranged, natural and magic attacks."""
    return read_cards(file, file.convert_all(DeckFile).cards, KINDS)


def read_cards(
    file: TomlFile,
    raw_cards: dict[str, dict[str, Any]],
    columns: Sequence[str],
    shape: type[_Panel] = _Panel,
    on_a_die: bool = False,
) -> Table:
    """Read a file's cards into a table, or raise all the problems that they have.

    Each card needs a panel of this `shape` for every column, or an `any` panel to fill the gaps.
    With `on_a_die`, the cards are a chart too: the first is a roll of 1, and so on.
    """
    file.check_distinct(raw_cards, ref_key)
    entries = []
    for face, (ref, raw_card) in enumerate(raw_cards.items(), start=1):
        raw_panels = with_any_filled_in(raw_card, columns)
        _check_columns(file, ref, raw_panels, columns)
        span = Span(face, face) if on_a_die else NO_ROLL
        for column in columns:
            if column not in raw_panels:
                continue
            entry_name = f"{ref} {column if column in raw_card else ANY_PANEL}"
            if panel := file.convert(raw_panels[column], shape, entry_name):
                source = file.where(entry_name)
                entry = Entry(ref, type=column, span=span, source=source, **asdict(panel))
                entries.append(file.checked(entry))
    refuse(file.problems)
    return Table(file.stem, tuple(entries))


def _check_columns(
    file: TomlFile, ref: str, raw_panels: dict[str, Any], columns: Sequence[str]
) -> None:
    """Note a problem for each unknown panel of a card or, if it has none, each missing one."""
    unknown = [key for key in raw_panels if key not in columns]
    for key in unknown:
        file.complain(ref, f"unknown key '{key}'", suggest(key, columns))
    if not unknown:
        file.require(raw_panels, columns, ref)


def with_any_filled_in(raw_card: dict[str, Any], panels: Sequence[str]) -> dict[str, Any]:
    """A written card, with its `any` entry copied to each of the panels that it lacks."""
    if ANY_PANEL not in raw_card:
        return raw_card
    own_entries = {key: entry for key, entry in raw_card.items() if key != ANY_PANEL}
    return dict.fromkeys(panels, raw_card[ANY_PANEL]) | own_entries


def has_numbered_lists(file: TomlFile) -> bool:
    """Whether a file keeps its wounds or mishaps in the lists of format 1."""
    if file.stem not in ("wounds", "mishaps") or "cards" in file.content:
        return False
    return any(section in file.content for section in NUMBERED_LISTS)


def with_numbered_cards(file: TomlFile) -> dict[str, Any]:
    """A file's content, with any wounds or mishaps in the lists of format 1 moved under `cards`.

    Each gets a ref from its list's letter and its position, so the third slashing wound is S03.
    """
    content = dict(file.content)
    if not has_numbered_lists(file):
        return content
    for section, letter in NUMBERED_LISTS.items():
        if section in content:
            cards = file.convert(content.pop(section), list[dict[str, Any]], section) or ()
            for position, card in enumerate(cards, start=1):
                content.setdefault("cards", {})[f"{letter}{position:02}"] = card
    return content
