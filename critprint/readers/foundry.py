"""RollTables of Foundry VTT, versions 9 to 13: one exported, a list of them, or a .db pack."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from critprint import limits
from critprint.errors import CritprintError, Problem, refuse, warn
from critprint.model.dice import Dice
from critprint.model.table import Entry, Span, Table
from critprint.readers.grid.records import with_plain_spaces
from critprint.readers.markup import html_to_text
from critprint.readers.roll_table import checked_table

_EXPORT_AGAIN = "In Foundry, right-click the roll table and choose Export Data."
_TITLED = re.compile(r"<strong>([^<]*)</strong><br ?/?>(.*)", re.DOTALL)
_LINK = re.compile(r"(?:@\w+\[[^][]*\]|\[\[[^][]*\]\])\{([^{}]*)\}")  # @UUID[...]{Prone}
_CHARACTER_MODIFIER = re.compile(r"[+-] ?@[\w.]+")  # a modifier that Foundry takes from a character
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^][]*(?:\[\w*\])?)\]\]")  # [[/r 1d4]]


class _Result(msgspec.Struct):
    range: tuple[int, int]
    text: str | None = None  # up to version 12
    name: str | None = None  # these two from version 13
    description: str | None = None


class _Flags(msgspec.Struct):
    critprint: dict[str, str] = {}  # our export of a table is a file for each column


class Export(msgspec.Struct):
    """One roll table, as Foundry exports it."""

    results: list[_Result]
    name: str = ""
    formula: str | None = None
    flags: _Flags = msgspec.field(default_factory=_Flags)

    @property
    def column(self) -> str:
        """Which column of a table this is, if critprint exported it as one of several, or ''."""
        return self.flags.critprint.get("column", "")

    @property
    def table_name(self) -> str:
        """The table's name, without the ': COLUMN' that critprint's own export adds."""
        return " ".join(self.name.split()).removesuffix(f": {self.column}")


def foundry_exports(text: str, where: str) -> list[Export]:
    """The roll tables in the text of a JSON file or a .db pack. `where` names it in an error."""
    is_pack = bool(re.match(r"\s*\{.*\}\s*\n\s*\{", text))  # which has a table on each line
    try:
        if is_pack:
            return msgspec.json.Decoder(Export, strict=False).decode_lines(text)
        decoded = msgspec.json.decode(text, type=Export | list[Export], strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        why = "it is nested too deeply" if isinstance(error, RecursionError) else error
        what = f"cannot be read as a Foundry roll table: {why}"
        raise CritprintError(Problem(where, what, _EXPORT_AGAIN)) from None
    return decoded if isinstance(decoded, list) else [decoded]


def foundry_table(export: Export, name: str, where: str) -> Table:
    """A Foundry roll table as a `Table`, which is refused if some total has no result.

    A modifier such as '+ @level' is dropped, and the first and last ranges are left open for it. A
    single die with more sides than there are results is made smaller, with a warning.
    """
    if not 0 < len(export.results) <= limits.ROWS:
        what = f"has {len(export.results):,} results, and the limit is 1 to {limits.ROWS:,}"
        raise CritprintError(Problem(where, what))
    formula, modifier_count = _CHARACTER_MODIFIER.subn("", export.formula or "")
    try:
        die = Dice.parse(formula.replace("d%", "d100")) if formula.strip() else None
    except ValueError as error:
        raise CritprintError(Problem(f"{where}, formula", str(error))) from None
    numbered = enumerate(export.results, start=1)
    rows = [
        _entry_of(result, export.column, f"{where}, result {number}") for number, result in numbered
    ]
    refuse([Problem(row.source, "has no text") for row in rows if not row.title + row.text])
    rows = [*_without_overlaps(rows)]
    if modifier_count:  # they may take a total past either end
        rows[0] = _with_span(rows[0], rows[0].span._replace(low=None))
        rows[-1] = _with_span(rows[-1], rows[-1].span._replace(high=None))
    top = rows[-1].span.high
    is_single_die = die is not None and die == Dice(((1, die.maximum),))
    if die and is_single_die and top and top < die.maximum:
        warn(f"{where} has no result above {top}, so 1d{top} was taken in place of {die}.")
        die = Dice(((1, top),))  # the same odds as in Foundry, which rolls again
    return checked_table(name, die, rows, where)


def _entry_of(result: _Result, column: str, where: str) -> Entry:
    """One of Foundry's results as a table's entry, in plain text."""
    low, high = sorted(result.range)
    html = result.description or result.text or ""
    title = " ".join((result.name or "").split())
    if not title and (titled := _TITLED.fullmatch(html)):  # as critprint exports it
        title, html = _plain_text(titled[1], where), titled[2]
    # Foundry has no open ends, so people type a number that no roll can reach.
    open_low = low <= -limits.MODIFIER
    open_high = high == limits.MODIFIER or high > limits.SIDES
    span = Span(None if open_low else low, None if open_high else high)
    return Entry(str(span), _plain_text(html, where), title, column, span=span, source=where)


def _without_overlaps(rows: Sequence[Entry]) -> Iterator[Entry]:
    """The rows in order of rolls. Overlapping results are joined, as Foundry gives them all."""
    edges = {row.span.bottom for row in rows} | {row.span.top + 1 for row in rows}
    for start, stop in pairwise(sorted(edges)):
        covering = [row for row in rows if row.span.bottom <= start <= row.span.top]
        if not covering:
            continue
        # An open end is an infinity, which is a float.
        span = Span(*(None if isinstance(end, float) else end for end in (start, stop - 1)))
        joined = covering[0]
        if len(covering) > 1:
            results = [": ".join(filter(None, (row.title, row.text))) for row in covering]
            joined = replace(joined, title="", text="\n".join(results))
        yield _with_span(joined, span)


def _with_span(row: Entry, span: Span) -> Entry:
    """The entry with another range of rolls, which is also the ref that it is printed under."""
    return replace(row, ref=str(span), span=span)


def _plain_text(html: str, where: str) -> str:
    """A result's words without HTML. '@UUID[...]{Prone}' becomes 'Prone', and '[[/r d4]]' 'd4'."""
    text = _INLINE_ROLL.sub(r"\1", _LINK.sub(r"\1", html_to_text(html, where)))
    return with_plain_spaces(text).replace("\N{WORD JOINER}", "")
