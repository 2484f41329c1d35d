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
    """The entries that the house rules add, change or remove, for each table or file with any."""
    if not tables.house_files:
        return
    usual = _comparable_contents(tables.usual)
    for name, in_force in _comparable_contents(tables).items():
        changed = tuple(key for key, entry in in_force.items() if entry != usual[name].get(key))
        removed = tuple(key for key in usual[name] if key not in in_force)
        if changed or removed:
            yield TableChange(table=name, changed=changed, removed=removed)


def _comparable_contents(tables: Tables) -> dict[str, Mapping[str, object]]:
    """All that house rules could change, by the name of its table or file, and then of its entry.

    A chart or a deck gives its rows or cards by ref, and a file of rules gives its entries by name.
    """
    book = tables.rulebook(SYSTEMS)
    contents: dict[str, Mapping[str, object]] = {}
    for name, ruleset in book.rulesets.items():
        contents[f"{name}.toml"] = {
            key: rule for key, rule in asdict(ruleset.rules).items() if not isinstance(rule, Table)
        }
        for table in ruleset.system.tables:
            contents[table] = {
                card.ref: _panels_to_compare(card) for card in ruleset.table(table).cards
            }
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


def _panels_to_compare(card: Card) -> list[Entry]:
    """A card's panels, less the file that they came from and the totals of the die that reach them.

    Neither shows on a card, so neither should make a card count as changed.
    """
    return [replace(panel, source="", span=NO_ROLL) for panel in card.panels]


def _by_name(entries: Entries) -> dict[str, object]:
    """The entries keyed by their names as messages write them, such as 'Haste' or 'tiers.light'."""
    return {name_of(address): entry for address, entry in entries.items()}
