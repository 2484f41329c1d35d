"""Which of a table's columns can stand side by side, and the colour that it takes."""

from collections.abc import Iterator
from math import ceil

from critprint.model.attack import KINDS
from critprint.model.roll_table import RollTable, TableResult
from critprint.press.theme import Role

Band = tuple[TableResult, ...]  # one range, with its result in each of some columns


def side_by_side(table: RollTable, most: int) -> Iterator[list[Band]]:
    """Columns with the same ranges, in even groups of at most `most`."""
    alike: dict[tuple[str, ...], list[list[TableResult]]] = {}
    for column in map(table.column, table.columns):
        alike.setdefault(tuple(row.span for row in column), []).append(column)
    for columns in alike.values():
        each = ceil(len(columns) / ceil(len(columns) / most))
        for start in range(0, len(columns), each):
            yield list(zip(*columns[start : start + each], strict=True))


def table_role(table: RollTable) -> Role:
    kinds = {it.lower() for it in table.columns} & set(KINDS) - {"magic"}
    return "fumble" if kinds or "fumble" in table.name.lower() else "critical"
