"""A group's own roll table: a die, and what each total gives."""

from msgspec import Struct

from critprint.model.dice import Dice
from critprint.model.listing import Entry, range_label
from critprint.model.stamp import Stamp, tables_code


class TableResult(Struct, frozen=True):
    """What one range of totals gives in one column. None is an open end."""

    low: int | None
    high: int | None
    type: str  # its column; empty in a table of one
    title: str
    text: str
    source: str = ""  # where to mend it: "wild.csv, row 4"

    @property
    def span(self) -> str:
        return range_label(self.low, self.high)

    @property
    def entry(self) -> Entry:
        return Entry(self.span, self.text, (self.low, self.high), self.type, title=self.title)


class RollTable(Struct, frozen=True):
    """Its rows run upwards, and give every total of the die exactly once in each column."""

    name: str
    die: Dice
    rows: tuple[TableResult, ...]

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(row.type for row in self.rows))

    @property
    def stamp(self) -> Stamp:
        return Stamp(tables_code((self.die, self.rows)))

    def column(self, name: str) -> list[TableResult]:
        return [row for row in self.rows if row.type.casefold() == name.casefold()]

    def look_up(self, total: int, column: str | None = None) -> list[TableResult]:
        """The result in one column, or in each. There is none for a total off the table."""
        rows = self.rows if column is None else self.column(column)
        return [row for row in rows if row.entry.covers(total)]
