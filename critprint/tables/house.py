"""The tables in force: a group's house rules where it has them, the built-in ones elsewhere."""

from collections.abc import Callable
from functools import cached_property, partial
from importlib.resources import files
from pathlib import Path
from typing import Literal, get_args

from critprint.errors import CritprintError, Problem, option, refuse, suggest
from critprint.model.cards import Deck
from critprint.model.conditions import Conditions
from critprint.model.stamp import Stamp, tables_code
from critprint.model.weapons import Weapons
from critprint.systems.critgen.model import Critgen
from critprint.systems.horowitz.model import Horowitz
from critprint.systems.severity.model import Severity
from critprint.tables import card_files, rule_files
from critprint.tables.toml_file import TomlFile, read_small_text

SystemName = Literal["horowitz", "severity", "critgen"]
SYSTEMS: tuple[SystemName, ...] = get_args(SystemName)

CARD_FILES = {
    "crit": card_files.read_crit,
    "fumble": card_files.read_fumble,
    "wounds": card_files.read_wounds,
    "mishaps": card_files.read_mishaps,
}
FILE_NAMES = [f"{name}.toml" for name in (*SYSTEMS, *CARD_FILES, "conditions", "weapons")]
SETTINGS_FILE = "critprint.toml"


class Tables:
    """Each file is read when it is first needed, which keeps `roll` quick."""

    def __init__(self, folder: Path | None = None) -> None:
        self.house_files = _house_files(folder) if folder else {}
        self._decks: dict[str, Deck] = {}
        self._stamps: dict[str, Stamp] = {}

    @cached_property
    def horowitz(self) -> Horowitz:
        return rule_files.read_horowitz(self._open("horowitz"))

    @cached_property
    def severity(self) -> Severity:
        charts = self.deck("wounds"), self.deck("mishaps")
        return rule_files.read_severity(self._open("severity"), *charts)

    @cached_property
    def critgen(self) -> Critgen:
        decks = self.deck("crit"), self.deck("fumble")
        return rule_files.read_critgen(self._open("critgen"), *decks)

    @cached_property
    def conditions(self) -> Conditions:
        return rule_files.read_conditions(self._open("conditions"))

    @cached_property
    def weapons(self) -> Weapons:
        return self._open("weapons").whole(Weapons)

    def rules(self, system: SystemName) -> Horowitz | Severity | Critgen:
        rules: Horowitz | Severity | Critgen = getattr(self, system)
        return rules

    def deck(self, name: str) -> Deck:
        if name not in self._decks:
            self._decks[name] = CARD_FILES[name](self._open(name))
        return self._decks[name]

    def stamp(self, name: SystemName | Literal["conditions"]) -> Stamp:
        """House rules count as such only where they differ from the built-in tables."""
        if name not in self._stamps:
            code = tables_code(getattr(self, name))
            changed = bool(self.house_files) and code != Tables().stamp(name).code
            self._stamps[name] = Stamp(code, changed)
        return self._stamps[name]

    def validate(self) -> None:
        """Read every file, and raise all their problems together."""
        no_cards = Deck("", ())
        readers: list[Callable[[], object]] = [
            lambda: self.horowitz,
            lambda: rule_files.read_severity(self._open("severity"), no_cards, no_cards),
            lambda: rule_files.read_critgen(self._open("critgen"), no_cards, no_cards),
            *(partial(self.deck, name) for name in CARD_FILES),
            lambda: self.conditions,
            lambda: self.weapons,
        ]
        problems: list[Problem] = []
        for read in readers:
            try:
                read()
            except CritprintError as error:
                problems += error.problems
        refuse(problems)

    def _open(self, stem: str) -> TomlFile:
        name = f"{stem}.toml"
        if path := self.house_files.get(name):
            return TomlFile(path.name, read_small_text(path))
        return TomlFile(name, built_in(name).decode())


def built_in(name: str) -> bytes:
    return files("critprint.data").joinpath(name).read_bytes()


def _house_files(folder: Path) -> dict[str, Path]:
    """A misspelt file is refused: ignoring it would print the rules that it meant to change."""
    if not folder.is_dir():
        hint = f"{option('data')} names a folder of tables. `critprint init DIR` makes one."
        raise CritprintError(Problem(str(folder), "is not a folder", hint))
    found, problems = {}, []
    for path in sorted(folder.iterdir()):
        name = path.name.lower()
        if name in found:
            problems.append(Problem(str(path), f"{name} is here twice", "Keep one of the two."))
        elif name in FILE_NAMES:
            found[name] = path
        elif name != SETTINGS_FILE and _meant_as_table(name):
            what = "critprint has no table file of this name"
            problems.append(Problem(str(path), what, suggest(name, FILE_NAMES)))
    refuse(problems)
    return found


def _meant_as_table(name: str) -> bool:
    stem, _, suffix = name.partition(".")
    slips = ("toml.txt", "txt", "tml", "tom", "toml.toml", "tmol")
    return bool(stem) and (
        name.endswith(".toml") or (f"{stem}.toml" in FILE_NAMES and suffix in slips)
    )
