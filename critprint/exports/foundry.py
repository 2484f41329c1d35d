"""Foundry VTT: a RollTable for each column of a table, whether it is a chart or a deck."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from critprint import limits
from critprint.exports import Files, json_bytes
from critprint.model.stamp import Stamp
from critprint.model.table import ANY_TYPE, Card, Entry, Span, Table
from critprint.products.file_names import distinct_stems

_CORE_VERSION = "12.324"  # the first with this schema, as Foundry refuses one newer than itself
_OPEN_END = 100 * limits.MODIFIER  # beyond any total that a roll can reach
# The place after the first character of Foundry's markup, as in [[1d6]] and @Actor[Aldric].
_ENRICHER = re.compile(r"(?<=\[)(?=\[)|(?<=@)(?=\w+\[)")


class _Result(NamedTuple):
    """A row of a RollTable: the rolls that give it, and what it says."""

    span: Span
    html: str


def foundry_files(name: str, table: Table, stamp: Stamp, how_to_roll: str = "") -> Files:
    """The name and content of a RollTable's JSON file for each column of the table.

    `name` begins each file's name. `stamp` is the code of the rules' version, for the description.
    """
    columns = _deck_columns(table) if table.is_deck else _chart_columns(table)
    for stem, (column, results) in zip(distinct_stems(columns), columns.items(), strict=True):
        if table.is_deck:
            die = f"1d{results[-1].span.high}"
            usual_advice = "Roll once for each card that you would draw."
        else:
            die = str(table.die)
            usual_advice = f"Roll {die}."
        content = {
            "name": f"{table.name}: {column}" if column else table.name,
            "description": _escaped(f"{how_to_roll or usual_advice} From critprint, {stamp}."),
            "formula": die,
            "replacement": True,
            "displayRoll": True,
            "results": [_result_json(result) for result in results],
            "_stats": {"coreVersion": _CORE_VERSION},
        }
        if column and not table.is_deck:  # so that it reads back as that column
            content["flags"] = {"critprint": {"column": column}}
        file_name = f"{name}-{stem.lower()}.json" if column else f"{name}.json"
        yield file_name, json_bytes(content)


def _result_json(result: _Result) -> dict[str, object]:
    low, high = result.span
    return {
        "type": "text",
        "text": result.html,  # for version 12
        "description": result.html,  # for version 13 and later
        "range": [-_OPEN_END if low is None else low, _OPEN_END if high is None else high],
        "weight": 1 if low is None or high is None else high - low + 1,
        "drawn": False,
    }


def _chart_columns(chart: Table) -> dict[str, list[_Result]]:
    """The results of each of a chart's columns, by the column's name."""
    return {name: _chart_results(chart.column(name)) for name in chart.columns}


def _chart_results(column: Table) -> list[_Result]:
    results = []
    for row in column.entries:
        title = f"<strong>{_escaped(row.title)}</strong><br>" if row.title else ""
        results.append(_Result(row.span, title + _escaped(row.text)))
    return results


def _deck_columns(deck: Table) -> dict[str, list[_Result]]:
    """A deck's results by column, such as 'slashing', or 'slashing light' for a wound's tier."""
    names = dict.fromkeys(_column_name(panel) for panel in deck.entries if panel.copies)
    return {name: list(_deck_results(deck, name)) for name in names}


def _deck_results(deck: Table, column: str) -> Iterator[_Result]:
    """The results in one column of a deck.

    A card covers a face of the die for each copy, or for each roll if its ref is a range.
    """
    last_face = 0
    for card in deck.cards:
        if not card.copies:
            continue
        for panel in _panels_in(card, column):
            first_face = last_face + 1
            last_face += deck.weight(card)
            yield _Result(Span(first_face, last_face), _panel_html(panel))


def _column_name(panel: Entry) -> str:
    """The RollTable that a card's panel goes in: 'slashing', 'slashing light' or 'any'."""
    return f"{panel.type or 'any'} {panel.tier}".strip().lower()


def _panels_in(card: Card, column: str) -> list[Entry]:
    """A card's panels for a column. As in `roll`, a panel for any type serves if it has none."""
    matching = [panel for panel in card.panels if _column_name(panel) == column]
    return matching or [panel for panel in card.panels if panel.type.lower() in ANY_TYPE]


def _panel_html(panel: Entry) -> str:
    multiplier = f"(×{panel.multiplier})" if panel.multiplier else ""
    heading = " ".join(part for part in (panel.ref, panel.title, multiplier) if part)
    rule = _escaped(f"{heading}: {panel.text}")
    return f"{rule}<br><em>{_escaped(panel.flavor)}</em>" if panel.flavor else rule


def _escaped(text: str) -> str:
    """Text as HTML that shows just those words.

    An invisible joiner breaks up Foundry's own markup, such as [[1d6]].
    """
    return html.escape(_ENRICHER.sub("\N{WORD JOINER}", text)).replace("\n", "<br>")
