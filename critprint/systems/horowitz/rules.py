"""Josh Horowitz's hit categories and his two tables, as horowitz.toml gives them."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from critprint import limits
from critprint.errors import refuse
from critprint.model.dice import Dice
from critprint.model.fields import Bonus, Rule, Words
from critprint.model.table import Entry, Span, Table
from critprint.model.words import counted
from critprint.rules.system import SystemRules
from critprint.tables.toml_file import TomlFile

CategoryKey = Literal[
    "critical_smash", "smash", "critical_hit", "hit", "miss", "stumble", "fumble", "catastrophe"
]
Confirmation = Literal["natural_20", "hit", "miss", "natural_1"]
DamageRule = Literal["none", "normal", "maximum", "maximum_plus_rolls", "multiplied_maximum"]
TableKey = Literal["crit", "fumble"]

CATEGORIES: tuple[CategoryKey, ...] = get_args(CategoryKey)
CONFIRMATIONS: tuple[Confirmation, ...] = get_args(Confirmation)

_KEYS_BY_TEXT: dict[str, CategoryKey] = {key: key for key in CATEGORIES}


class Category(Rule, frozen=True):
    """A hit category, such as Smash: its damage, and any table that it rolls on, with a bonus."""

    name: Words
    damage: DamageRule
    table: TableKey | None = None
    bonus: Bonus = 0


class Grid(Rule, frozen=True):
    """The category that each second roll leads to, after a threat and after a natural 1."""

    threat: dict[Confirmation, CategoryKey]
    natural_1: dict[Confirmation, CategoryKey]

    @property
    def lines(self) -> dict[str, dict[Confirmation, CategoryKey]]:
        """The grid's two lines, by the name of the attack roll that leads to them."""
        return {"Threat": self.threat, "Natural 1": self.natural_1}

    @property
    def two_20s(self) -> CategoryKey:
        """The hit category for a threat whose second roll is a natural 20."""
        return self.threat["natural_20"]

    @property
    def two_1s(self) -> CategoryKey:
        """The hit category for a natural 1 whose second roll is a natural 1 too."""
        return self.natural_1["natural_1"]


class Ricksecker(Rule, frozen=True):
    """What two 20s come to where only a 20 hits, and two 1s where only a 1 misses.

    None turns that rule off, and leaves the category to the grid.
    """

    only_20_hits: CategoryKey | None = None
    only_1_misses: CategoryKey | None = None


class Horowitz(SystemRules, frozen=True):
    multiplier_step: Bonus
    grid: Grid
    categories: dict[CategoryKey, Category]
    crit: Table
    fumble: Table
    ricksecker: Ricksecker = Ricksecker()

    def table(self, key: TableKey) -> Table:
        return self.crit if key == "crit" else self.fumble

    def in_play(self) -> dict[CategoryKey, Category]:
        """The hit categories that can come up under these rules, as a hit on oneself too."""
        keys = {"hit", "miss", *self.grid.threat.values(), *self.grid.natural_1.values()}
        keys.update(filter(None, [self.ricksecker.only_20_hits, self.ricksecker.only_1_misses]))
        tables = [category.table for key, category in self.categories.items() if key in keys]
        if "fumble" in tables:
            keys.update(filter(None, map(self_hit, self.fumble.entries)))
        return {key: self.categories[key] for key in CATEGORIES if key in keys}

    def tables_in_play(self) -> list[TableKey]:
        """The tables that an attack can lead to a roll on."""
        reached = {category.table for category in self.in_play().values()}
        return [key for key in get_args(TableKey) if key in reached]


def self_hit(row: Entry) -> CategoryKey | None:
    """The category of the hit that a row deals to the attacker, if it deals one."""
    return _KEYS_BY_TEXT.get(row.self_hit)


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
    """The rules and both tables in horowitz.toml. Any mistake in the file is raised."""
    crit = _read_table(file, "crit")
    fumble = _read_table(file, "fumble")
    file.check_each("categories", CATEGORIES, Category)
    refuse(file.problems)
    rules = file.convert_all(Horowitz, crit=crit, fumble=fumble)
    file.require(rules.categories, CATEGORIES, "categories")
    file.require(rules.grid.threat, CONFIRMATIONS, "grid.threat")
    file.require(rules.grid.natural_1, CONFIRMATIONS, "grid.natural_1")
    refuse(file.problems)
    _check_self_hits(file, rules)
    refuse(file.problems)
    return rules


def _read_table(file: TomlFile, key: TableKey) -> Table | None:
    """The crit or fumble table, or None if it cannot be read. Its faults are noted in `file`."""
    file.require(file.content, [key], "")
    if key not in file.content:
        return None
    raw_rows = file.convert(file.content[key], list[Any], key)
    if raw_rows is None:
        return None
    read_rows = [_read_row(file, key, number, raw) for number, raw in enumerate(raw_rows, start=1)]
    if None in read_rows:  # A row that could not be read would only show as a gap.
        return None
    rows = sorted(filter(None, read_rows), key=lambda row: (row.span.bottom, row.span.top))
    d20 = Dice(((1, 20),))
    table = Table(f"horowitz-{key}", tuple(rows), d20)
    _check_coverage(file, table, f"{key} table")
    return table


def _check_coverage(file: TomlFile, table: Table, where: str) -> None:
    """Notes a fault in `file` unless each total has one row, and some row ends the rolling."""
    rows = table.entries
    if all(row.again for row in rows):
        what = "no row ends the rolling, so it would go on for ever"
        file.complain(where, what, "Add a row without 'again'.")
    elif rows[0].span.low is not None:
        what = f"a gap: no row covers totals below {rows[0].span.low}"
        file.complain(where, what, "Give the bottom row only a 'high'.")
    elif all(row.span.high is not None for row in rows):
        what = f"a gap: no row covers totals above {rows[-1].span.high}"
        file.complain(where, what, "Give the top row only a 'low'.")
    else:
        file.problems += table.problems()


def _read_row(file: TomlFile, key: TableKey, number: int, raw: object) -> Entry | None:
    """One row of a table, or None if it cannot be read. Its faults are noted in `file`."""
    fields = raw if isinstance(raw, dict) else {}
    low = fields.get("roll", fields.get("low"))
    high = fields.get("roll", fields.get("high"))
    # A message names the row by its totals if they can be read, and otherwise by its number.
    given_ends = [end for end in (low, high) if end is not None]
    has_totals = given_ends and all(type(end) is int for end in given_ends)
    where = f"{key} row {Span(low, high)}" if has_totals else f"{key} entry {number}"

    row = file.convert(raw, _WrittenRow, where)
    if row is None:
        return None
    has_range = row.low is not None or row.high is not None
    if row.roll is not None and has_range:
        file.complain(where, "it has both a 'roll' and a range", "Keep one or the other.")
    if low is not None and high is not None and low > high:
        file.complain(where, "'low' is above 'high'", "Swap them.")
        return None
    roll_again = f"Roll {counted(row.again, 'time')} on this table" if row.again else ""
    text = ". ".join(filter(None, [roll_again, row.text.strip()]))
    if not text:
        file.complain(where, "it has no text", "Say what happens on this row.")

    span = Span(low, high)
    entry = Entry(
        str(span),
        text,
        span=span,
        again=row.again,
        harmless=row.harmless,
        self_hit=row.self_hit or "",
        source=file.where(where),
    )
    return file.checked(entry)


def _check_self_hits(file: TomlFile, rules: Horowitz) -> None:
    """Notes a fault in `file` for each hit on oneself that could make the rolling endless.

    Such a hit may lead from the fumble table to the crit table, and nothing may lead back.
    """
    what = "this self_hit could loop for ever"
    for row in rules.crit.entries:
        if row.self_hit:
            file.complain(f"crit row {row.ref}", what, "Only fumble rows may have a self_hit.")
    for row in rules.fumble.entries:
        key = self_hit(row)
        if key and rules.categories[key].table == "fumble":
            hint = "Name a category that does not roll on the fumble table."
            file.complain(f"fumble row {row.ref}", what, hint)
