"""What a group's house rules change in each table and file."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict, replace

from critprint.answers.check import TableChange
from critprint.model.table import NO_ROLL, Card, Entry, Table
from critprint.products.cards.built_in_decks import references
from critprint.systems import SYSTEMS
from critprint.tables.addresses import Entries, name_of
from critprint.tables.house import Tables


def changes_in(tables: Tables) -> Iterator[TableChange]:
    """The entries that the house rules change or remove, for each table or file that has any."""
    if not tables.house_files:
        return
    usual = _contents(tables.usual)
    for name, ours in _contents(tables).items():
        changed = tuple(key for key, entry in ours.items() if entry != usual[name].get(key))
        removed = tuple(key for key in usual[name] if key not in ours)
        if changed or removed:
            yield TableChange(table=name, changed=changed, removed=removed)


def _contents(tables: Tables) -> dict[str, Mapping[str, object]]:
    """Each chart and deck by its refs, and each file of rules by the names of its entries."""
    book = tables.rulebook(SYSTEMS)
    contents: dict[str, Mapping[str, object]] = {}
    for name, ruleset in book.rulesets.items():
        contents[f"{name}.toml"] = {
            key: rule for key, rule in asdict(ruleset.rules).items() if not isinstance(rule, Table)
        }
        for table in ruleset.system.tables:
            contents[table] = {card.ref: _as_printed(card) for card in ruleset.table(table).cards}
    shared_by_stances = asdict(tables.stances)
    known_stances = shared_by_stances.pop("known")
    return contents | {
        "reference": {ref: (card.title, card.text) for ref, _ruleset, card in references(book)},
        "conditions": dict(book.conditions.by_ref()),
        "core.toml": _by_name(tables.entries("core")),
        "stances.toml": known_stances | shared_by_stances,
        "templates.toml": _by_name(tables.entries("templates")),
        "weapons.toml": _by_name(tables.entries("weapons")),
    }


def _as_printed(card: Card) -> list[Entry]:
    """A card's panels without their file, or the face of the die, which no card shows."""
    return [replace(panel, source="", span=NO_ROLL) for panel in card.panels]


def _by_name(entries: Entries) -> dict[str, object]:
    return {name_of(address): entry for address, entry in entries.items()}
