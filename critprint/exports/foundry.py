"""Foundry VTT: a RollTable for each chart of totals, and for each column of a deck."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from critprint import limits
from critprint.model.cards import Deck
from critprint.model.listing import Entry, card_entries
from critprint.model.stamp import Stamp
from critprint.products.file_names import distinct_stems
from critprint.products.system_pages import pages_of
from critprint.rules.system import ChartKind, Ruleset

_CORE_VERSION = "12.331"  # later versions migrate this one; none accepts a newer one
_OPEN_END = 100 * limits.MODIFIER  # beyond any total that a roll can reach
_ENRICHER = re.compile(r"(?<=\[)(?=\[)|(?<=@)(?=\w+\[)")  # [[inline rolls]] and @Links[...]

_Result = tuple[int, int, str]


def chart_files(ruleset: Ruleset, chart: ChartKind) -> Iterator[tuple[str, bytes]]:
    description = pages_of(ruleset).how_to_roll(ruleset.rules, chart.name)
    results = [
        (-_OPEN_END if low is None else low, _OPEN_END if high is None else high, entry.text)
        for entry in reversed(chart.rows(ruleset.rules))
        for low, high in [entry.span or (None, None)]
    ]
    yield (
        f"{chart.name}.json",
        _roll_table(chart.title, "1d20", description, results, ruleset.stamp),
    )


def deck_files(name: str, deck: Deck, stamp: Stamp) -> Iterator[tuple[str, bytes]]:
    """A card with several copies covers that many faces of the die."""
    columns: dict[str, list[_Result]] = defaultdict(list)
    for card in deck.cards:
        for entry in card_entries([card] if card.copies else []):
            results = columns[f"{entry.type or 'any'} {entry.tier or ''}".strip().lower()]
            last = results[-1][1] if results else 0
            results.append((last + 1, last + card.copies, _card_text(entry)))
    for stem, (column, results) in zip(distinct_stems(columns), columns.items(), strict=True):
        description = "Roll once for each card that you would draw."
        table = _roll_table(
            f"{deck.name}: {column}", f"1d{results[-1][1]}", description, results, stamp
        )
        yield f"{name}-{stem}.json", table


def _card_text(entry: Entry) -> str:
    multiple = f"(×{entry.multiplier})" if entry.multiplier else ""
    return f"{' '.join(filter(None, [entry.ref, entry.title, multiple]))}: {entry.text}"


def _roll_table(
    name: str, formula: str, description: str, results: Sequence[_Result], stamp: Stamp
) -> bytes:
    def weight(low: int, high: int) -> int:
        return 1 if _OPEN_END in (-low, high) else high - low + 1

    table = {
        "name": name,
        "description": _escaped(f"{description} From critprint, {stamp}."),
        "formula": formula,
        "replacement": True,
        "displayRoll": True,
        "results": [
            {
                "type": "text",
                "text": _escaped(text),
                "range": [low, high],
                "weight": weight(low, high),
                "drawn": False,
            }
            for low, high, text in results
        ],
        "_stats": {"coreVersion": _CORE_VERSION},
    }
    return json.dumps(table, indent=2).encode()


def _escaped(text: str) -> str:
    """Neither HTML nor Foundry's own markup, which an invisible joiner breaks up."""
    return html.escape(_ENRICHER.sub("\N{WORD JOINER}", text))
