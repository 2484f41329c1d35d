"""A RollTable exported from Foundry VTT, versions 9 to 13."""

import re
from pathlib import Path

import msgspec

from critprint import limits
from critprint.errors import CritprintError, Problem, refuse
from critprint.model.dice import Dice
from critprint.model.roll_table import RollTable, TableResult
from critprint.readers.files import read_text
from critprint.readers.markup import html_to_text
from critprint.readers.roll_tables.checks import checked_table

_EXPORT_AGAIN = "In Foundry, right-click one roll table and choose Export Data."
_TITLED = re.compile(r"<strong>([^<]*)</strong><br ?/?>(.*)", re.DOTALL)
_LINK = re.compile(r"(?:@\w+\[[^][]*\]|\[\[[^][]*\]\])\{([^{}]*)\}")  # @UUID[...]{Prone}
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^][]*(?:\[\w*\])?)\]\]")  # [[/r 1d4]]


class _Result(msgspec.Struct):
    range: tuple[int, int]
    text: str | None = None  # up to version 12
    name: str | None = None  # these two from version 13
    description: str | None = None


class _Export(msgspec.Struct):
    results: list[_Result]
    name: str = ""
    formula: str | None = None


def read_foundry_table(path: Path, encoding: str | None) -> RollTable:
    text = read_text(path, encoding, limits.JSON_BYTES)
    try:
        export = msgspec.json.decode(text, type=_Export, strict=False)
        formula = (export.formula or "").strip().replace("d%", "d100")
        die = Dice.parse(formula) if formula else None
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        why = "it is nested too deeply" if isinstance(error, RecursionError) else error
        what = f"cannot be read as a Foundry roll table: {why}"
        raise CritprintError(Problem(path.name, what, _EXPORT_AGAIN)) from None
    if not 0 < len(export.results) <= limits.MARKUP_CELLS:
        what = f"has {len(export.results):,} results, and the limit is 1 to {limits.MARKUP_CELLS:,}"
        raise CritprintError(Problem(path.name, what))
    rows = [_row(each, f"{path.name}, result {n}") for n, each in enumerate(export.results, 1)]
    refuse([Problem(row.source, "has no text") for row in rows if not row.title + row.text])
    return checked_table(" ".join(export.name.split()) or path.stem, die, rows, path.name)


def _row(result: _Result, source: str) -> TableResult:
    low, high = sorted(result.range)
    html = result.description or result.text or ""
    title = " ".join((result.name or "").split())
    if not title and (titled := _TITLED.fullmatch(html)):  # as critprint exports it
        title, html = _plain(titled[1], source), titled[2]
    # Foundry has no open ends, so people type a number that no roll can reach.
    open_low, open_high = low <= -limits.MODIFIER, high == limits.MODIFIER or high > limits.SIDES
    return TableResult(
        None if open_low else low,
        None if open_high else high,
        "",
        title,
        _plain(html, source),
        source,
    )


def _plain(html: str, source: str) -> str:
    text = _INLINE_ROLL.sub(r"\1", _LINK.sub(r"\1", html_to_text(html, source)))
    return text.replace("\N{WORD JOINER}", "")
