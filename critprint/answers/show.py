"""Rows of a table, or panels of a card."""

from collections.abc import Sequence

from critprint.answers.answer import ABSENT, Answer, Named, text_table
from critprint.model.effects import Effect
from critprint.model.stamp import Stamp
from critprint.model.table import NO_ROLL, Entry


class ShownEntry(Answer):
    ref: str
    text: str
    low: int | None
    high: int | None
    type: str | None
    tier: str | None
    title: str | None
    multiplier: int | None
    flavor: str
    effects: tuple[Named[str], ...]
    save: Named[object] | None


class Shown(Answer):
    tables: str
    entries: tuple[ShownEntry, ...]


def show_answer(stamp: Stamp, entries: Sequence[Entry]) -> Shown:
    """The answer of `show`: some rows or panels, and the code of the tables that they come from."""
    shown = Shown(tables=stamp.code, entries=tuple(map(_entry_json, entries)))
    return shown.worded(lambda: [entry_table(entries), str(stamp)])


def _entry_json(entry: Entry) -> ShownEntry:
    """A row or a card's panel as the JSON has it, without the keys that do not apply to it."""
    low, high = (ABSENT, ABSENT) if entry.span == NO_ROLL else entry.span
    save = entry.mechanics.save
    return ShownEntry(
        ref=entry.ref,
        text=entry.text,
        low=low,
        high=high,
        type=entry.type or ABSENT,
        tier=entry.tier or ABSENT,
        title=entry.title or ABSENT,
        multiplier=entry.multiplier or ABSENT,
        flavor=entry.flavor,
        effects=tuple(map(_effect_json, entry.mechanics.effects)),
        save=Named({"name": save.name, "dc": save.dc, "negates": save.negates}) if save else ABSENT,
    )


def _effect_json(effect: Effect) -> Named[str]:
    """One clause of an entry as the JSON has it, with every value as text.

    `kind` names the stock phrase that it matched, or is 'other'. That decides which other keys it
    has.
    """
    figures = {"amount": effect.amount, "levels": effect.levels, "duration": effect.duration}
    known = {name: str(figure) for name, figure in figures.items() if figure is not None}
    return Named({"kind": effect.kind, "text": effect.text, **effect.details, **known})


def entry_table(entries: Sequence[Entry]) -> str:
    """The entries as a table for the terminal, without the columns that none of them fills."""
    columns = {
        "Ref": [entry.ref for entry in entries],
        "Type": [" ".join(filter(None, [entry.type, entry.tier])) for entry in entries],
        "Title": [entry.title for entry in entries],
        "×": [f"×{entry.multiplier}" if entry.multiplier else "" for entry in entries],
        "Text": [entry.text for entry in entries],
    }
    used = {head: cells for head, cells in columns.items() if any(cells)}
    return text_table(list(used), zip(*used.values(), strict=True))
