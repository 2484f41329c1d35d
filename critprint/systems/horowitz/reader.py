"""Reading and checking horowitz.toml."""

from typing import Annotated, Any

from msgspec import Meta

from critprint import limits
from critprint.errors import CritprintError, refuse
from critprint.model.fields import Bonus, Rule
from critprint.model.listing import range_label
from critprint.model.words import counted
from critprint.systems.horowitz.model import (
    CATEGORIES,
    CONFIRMATIONS,
    Category,
    CategoryKey,
    EffectRow,
    EffectTable,
    Horowitz,
    TableKey,
)
from critprint.tables.toml_file import TomlFile


class _WrittenRow(Rule, frozen=True):
    """A row as a GM writes it."""

    roll: Bonus | None = None
    low: Bonus | None = None
    high: Bonus | None = None
    text: Annotated[str, Meta(max_length=limits.CELL_CHARACTERS)] = ""
    again: Annotated[int, Meta(ge=0, le=limits.ROLL_AGAIN)] = 0
    harmless: bool = False
    self_hit: CategoryKey | None = None


def read_horowitz(file: TomlFile) -> Horowitz:
    crit, fumble = _table(file, "crit"), _table(file, "fumble")
    file.check_each("categories", CATEGORIES, Category)
    refuse(file.problems)
    rules = file.whole(Horowitz, crit=crit, fumble=fumble)
    file.require(rules.categories, CATEGORIES, "categories")
    file.require(rules.grid.threat, CONFIRMATIONS, "grid.threat")
    file.require(rules.grid.natural_1, CONFIRMATIONS, "grid.natural_1")
    refuse(file.problems)
    _check_self_hits(file, rules)
    refuse(file.problems)
    return rules


def _table(file: TomlFile, key: TableKey) -> EffectTable | None:
    file.require(file.content, [key], "")
    if key not in file.content or (raws := file.part(file.content[key], list[Any], key)) is None:
        return None
    rows = [_row(file, key, number, raw) for number, raw in enumerate(raws, start=1)]
    if None in rows:  # a row that could not be read would only show as a gap
        return None
    try:
        ordered = sorted(filter(None, rows), key=lambda row: (row.bottom, row.top))
        return EffectTable(f"horowitz-{key}", tuple(ordered))
    except CritprintError as error:
        for problem in error.problems:
            file.complain(f"{key} table", problem.what, problem.hint)
        return None


def _row(file: TomlFile, key: TableKey, number: int, raw: object) -> EffectRow | None:
    totals = raw if isinstance(raw, dict) else {}
    low, high = (totals.get("roll", totals.get(end)) for end in ("low", "high"))
    has_label = {type(low), type(high)} in ({int}, {int, type(None)})
    entry = f"{key} row {range_label(low, high)}" if has_label else f"{key} entry {number}"
    if (row := file.part(raw, _WrittenRow, entry)) is None:
        return None
    if row.roll is not None and (row.low, row.high) != (None, None):
        file.complain(entry, "it has both a 'roll' and a range", "Keep one or the other.")
    if low is not None and high is not None and low > high:
        file.complain(entry, "'low' is above 'high'", "Swap them.")
        return None
    again = f"Roll {counted(row.again, 'time')} on this table"
    text = ". ".join(filter(None, [again if row.again else "", row.text.strip()]))
    if not text:
        file.complain(entry, "it has no text", "Give it a 'text', or an 'again'.")
    file.check_dice(text, entry)
    return EffectRow(low, high, text, row.again, row.harmless, row.self_hit)


def _check_self_hits(file: TomlFile, rules: Horowitz) -> None:
    """A self-hit leads from the fumble table to the crit table, and nothing may lead back."""
    what = "this self_hit could loop for ever"
    for row in rules.crit.rows:
        if row.self_hit:
            file.complain(f"crit row {row.ref}", what, "Only fumble rows may have a self_hit.")
    for row in rules.fumble.rows:
        if row.self_hit and rules.categories[row.self_hit].table == "fumble":
            hint = "Name a category that does not roll on the fumble table."
            file.complain(f"fumble row {row.ref}", what, hint)
