"""The jobs that look things up: a table, a row or a card, and the built-in creatures."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from critprint.answers.creatures import Bestiary, bestiary_answer
from critprint.answers.show import Shown, show_answer
from critprint.api import values
from critprint.api.inputs import open_table, warn_if_table_option_ignored
from critprint.api.job import Job, public
from critprint.api.options import File, Options
from critprint.errors import OptionError, quote, suggest
from critprint.model.dice import ascii_dashes
from critprint.model.stamp import Stamp
from critprint.model.table import NO_ROLL, Entry, ref_key
from critprint.systems import SYSTEMS, deck_names, owners
from critprint.tables.house import Tables


@public
def show(
    job: Job,
    name: File,
    total: str | None = None,
    *,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
    table: Options.Table = None,
) -> Shown:
    """Look up a table, one row of it, or one card.

    `name` is a built-in table, a file, or a card's ref or title, such as 'C17' or 'stunned'. Within
    a table, `total` picks a row by its total, or a card by its ref, number or title.
    """
    known = [*owners(), "conditions"]
    tables = job.tables
    name = str(name)
    warn_if_table_option_ignored([name], job)
    if name.lower() in known:
        stamp, entries = _stamp_and_entries(tables, name.lower())
        return show_answer(stamp, _entries_picked(entries, total, name.lower()))
    is_a_file = Path(name).suffix.removeprefix(".").isalpha()  # a ref such as "1.5" is not
    if is_a_file:
        own = open_table(Path(name), job)
        return show_answer(own.stamp, _entries_picked(own.entries, total, name))
    if total is not None:
        raise OptionError("name", f"{quote(name)} is not a table. {suggest(name, known)}")
    for stamp, entries in _built_in_decks(tables):
        found = [entry for entry in entries if _is_named(entry, name)]
        if found:
            return show_answer(stamp, found)
    hint = suggest(name, [*known, *(condition.name for condition in tables.conditions.conditions)])
    raise OptionError("name", f"{quote(name)} is neither a table nor a card. {hint}")


@public
def bestiary(
    job: Job,
    *words: str,
    cr: Options.Cr = None,
    type: Options.CreatureTypes = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
) -> Bestiary:
    """The built-in creatures with all these words in their name, family or book, or every one.

    If none fits, the answer's text offers the nearest names.
    """
    from critprint.readers.creatures import bestiary as built_in  # late, as `draw` needs none of it
    from critprint.readers.creatures.profile import CREATURE_TYPE
    from critprint.readers.creatures.template_names import search

    text = " ".join(words)
    known_types = CREATURE_TYPE.split("|")
    typed_types = values.words(job.type or "")
    types = [values.read_choice("type", word, known_types, or_start=True) for word in typed_types]
    try:
        cr_range = built_in.cr_range(job.cr) if job.cr else None
    except ValueError as error:
        raise OptionError("cr", str(error)) from None
    matching_words = search(text, job.tables.core)
    found = built_in.with_cr_and_type(matching_words, cr_range, types)
    if found or not text:
        return bestiary_answer(found, [])
    near = matching_words or built_in.nearest(text)
    return bestiary_answer(found, near)


def shared_deck(tables: Tables, deck: str) -> list[tuple[Stamp, Entry]]:
    """The cards of the 'conditions' deck or else the 'reference' deck, which all the systems share.

    Each is an entry, paired with the stamp that holds the code of the tables that it comes from.
    """
    if deck == "conditions":
        return [
            (tables.conditions_stamp, Entry(ref, condition.text, title=condition.name))
            for ref, condition in tables.conditions.by_ref()
        ]
    from critprint.products.cards.built_in_decks import references  # late: it needs the press

    book = tables.rulebook(SYSTEMS)
    return [
        (owner.stamp, Entry(ref, card.text, title=card.title))
        for ref, owner, card in references(book)
    ]


def _stamp_and_entries(tables: Tables, name: str) -> tuple[Stamp, list[Entry]]:
    """A built-in deck's or chart's stamp (the code of its tables), and its entries as printed."""
    if name == "conditions":
        return tables.conditions_stamp, [entry for _stamp, entry in shared_deck(tables, name)]
    ruleset = tables.ruleset(owners()[name].name)
    table = ruleset.table(name)
    if table.is_deck:
        return ruleset.stamp, list(table.entries)
    return ruleset.stamp, list(reversed(table.entries))  # a chart prints its highest row first


def _built_in_decks(tables: Tables) -> Iterator[tuple[Stamp, list[Entry]]]:
    """The stamp and the entries of every built-in deck, for a search that stops at its first find.

    The reference cards come last, as they are slow to import. They come one by one, as each has its
    own system's stamp.
    """
    for name in reversed(deck_names()):
        if name != "reference":
            yield _stamp_and_entries(tables, name)
    for stamp, entry in shared_deck(tables, "reference"):
        yield stamp, [entry]


def _entries_picked(
    entries: Sequence[Entry], total: str | None, table_name: str
) -> Sequence[Entry]:
    """The entries that `total` picks out, or all of them if it is None. Picking none is refused.

    `total` is as it was typed: a roll's total, or a card's ref, number or title.
    """
    if total is None:
        return entries
    try:
        number = int(ascii_dashes(values.hundred_for_00(total)))
    except ValueError:
        rows = [entry for entry in entries if _is_named(entry, total)]
    else:
        rows = _rows_at(entries, number)
    if not rows:
        what = f"{table_name} has no row {quote(total)}. `critprint show {table_name}` lists them."
        raise OptionError("total", what)
    return rows


def _rows_at(entries: Sequence[Entry], number: int) -> list[Entry]:
    """The cards whose refs have this number, or else the rows that cover it as a total."""
    cards = [entry for entry in entries if entry.span == NO_ROLL]
    rows = [entry for entry in entries if entry.span != NO_ROLL]
    numbered_cards = [card for card in cards if _number_in(card.ref) == str(number)]
    return numbered_cards or [row for row in rows if row.span.covers(number)]


def _number_in(ref: str) -> str:
    """The number in a ref: '17' for C17 and for 017."""
    return re.sub(r"^[^\W\d]", "", ref_key(ref))  # drops a first letter


def _is_named(entry: Entry, name: str) -> bool:
    """Whether `name` is an entry's ref, or its title in any case and spacing.

    The title of a panel for one type, such as slashing, does not count.
    """
    title = _letters_and_digits(entry.title)
    is_whole_card = not entry.type
    is_its_title = bool(title) and is_whole_card and title == _letters_and_digits(name)
    return is_its_title or ref_key(name) == ref_key(entry.ref)


def _letters_and_digits(text: str) -> str:
    """A text's letters and digits in lower case, less any leading zeros, to compare titles by."""
    return re.sub(r"[\W_]", "", ref_key(text))
