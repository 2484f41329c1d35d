"""The tables in force: a group's house rules where it has them, the built-in ones elsewhere."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from critprint.errors import CritprintError, Problem, if_offered, option, refuse, suggest
from critprint.model.conditions import Conditions
from critprint.model.core import CoreRules
from critprint.model.stamp import Stamp, tables_code
from critprint.model.stances import Stances
from critprint.model.table import Table, ref_key
from critprint.model.templates import Templates
from critprint.model.weapons import Weapons
from critprint.readers.files import read_toml_text
from critprint.rules.system import AnyRuleset, AnySystem, DeckKind, Rulebook, Ruleset
from critprint.tables.addresses import Entries
from critprint.tables.format_1 import GAINING_FILES, migrated_changes
from critprint.tables.overlay import changed_content, entries_of, stated_changes, whole_content
from critprint.tables.themes import holds_theme
from critprint.tables.toml_file import TomlFile, built_in_bytes

SETTINGS_FILE = "critprint.toml"

_SHARED_FILES = ("conditions", "weapons", "core", "stances", "templates")
_SECTIONS_OF_SETTINGS = ("sizes",)  # no key of these can be left out to turn it off
_SHARED_LETTERS = "NR"  # these start the refs of the condition and reference cards
_MISTYPED_SUFFIXES = ("toml.txt", "txt", "tml", "tom", "toml.toml", "tmol")


def find_house_files(folder: Path, table_file_names: Collection[str]) -> dict[str, Path]:
    """The table files in a folder of house rules, by lowercase names such as 'crit.toml'.

    A misspelt file is refused: ignoring it would print the rules that it meant to change. Themes,
    `critprint.toml` and files of other kinds are passed over.
    """
    if not folder.is_dir():
        hint = f"{option('data')} names a folder of tables."
        hint += if_offered("init", " `critprint init DIR` makes one.")
        raise CritprintError(Problem(str(folder), "is not a folder", hint))
    paths_by_name = {}
    problems = []
    for path in sorted(folder.iterdir()):
        name = path.name.lower()
        if name in paths_by_name:
            problems.append(Problem(str(path), f"{name} is here twice", "Keep one of the two."))
        elif name in table_file_names:
            paths_by_name[name] = path
        elif (
            name != SETTINGS_FILE
            and _meant_as_table(name, table_file_names)
            and not holds_theme(path)
        ):
            what = "critprint has no table file of this name"
            problems.append(Problem(str(path), what, suggest(name, table_file_names)))
    refuse(problems)
    return paths_by_name


def _meant_as_table(name: str, table_file_names: Collection[str]) -> bool:
    """Whether a file's name ends in .toml, or is a table's with a slip such as 'crit.toml.txt'."""
    stem, _, suffix = name.partition(".")
    if not stem:  # a hidden file
        return False
    return name.endswith(".toml") or (
        f"{stem}.toml" in table_file_names and suffix in _MISTYPED_SUFFIXES
    )


def _check_variants(templates: Templates, file: TomlFile) -> None:
    """Refuse a variant whose base creature, templates or figures are unknown.

    A variant is a named creature that templates.toml makes from a built-in one.
    """
    from critprint.readers.creatures import bestiary  # late, as only house rules need it

    template_names = [name.lower() for name in templates.templates]
    for name, variant in templates.variants.items():
        if len(bestiary.named(variant.base)) != 1:
            what = f"its base, '{variant.base}', is not the name of one built-in creature"
            file.complain(name, what, "`critprint bestiary` lists the names.")
        for template in variant.templates:
            if template.lower() not in template_names:
                hint = f"{suggest(template, template_names)} Or remove this variant too."
                file.complain(name, f"unknown template '{template}'", hint)
        for label in variant.figures:
            if label not in bestiary.figure_labels():
                hint = suggest(label, bestiary.figure_labels())
                file.complain(name, f"unknown figure '{label}'", hint)
    refuse(file.problems)


class Tables:
    """All the tables in force.

    Each file is read when it is first needed, which keeps `roll` quick.
    """

    def __init__(
        self,
        systems: Mapping[str, AnySystem],
        folder: Path | None = None,
        encoding: str | None = None,
    ) -> None:
        """`folder` holds the group's house rules. Without one, the tables are the built-in ones."""
        self.systems = systems
        self.packages: dict[str, str] = {}  # by a file's name, the package that has it built in
        for system in systems.values():
            self.packages[f"{system.name}.toml"] = system.data
            for kind in system.decks:
                self.packages[f"{kind.name}.toml"] = system.data
        for name in _SHARED_FILES:
            self.packages[f"{name}.toml"] = "critprint.data"
        self.house_files = find_house_files(folder, self.packages) if folder else {}
        self._encoding = encoding
        self.ruleset = cache(self._read_ruleset)

    @cached_property
    def conditions(self) -> Conditions:
        """The conditions in force, such as stunned, read from conditions.toml and checked.

        Where a group's file names no icon for a condition, it keeps the built-in one.
        """
        file = self._open("conditions")
        file.supplied_keys.add("unused_numbers")
        conditions = file.convert_all(Conditions)
        file.check_distinct((condition.name for condition in conditions.conditions), str.casefold)
        for condition in conditions.conditions:
            for name in map(str.lower, condition.systems):
                if name not in self.systems:
                    hint = suggest(name, self.systems)
                    file.complain(condition.name, f"unknown system '{name}'", hint)
        refuse(file.problems)
        if "conditions.toml" in self.house_files:
            return conditions.with_icons_of(self.usual.conditions)
        return conditions

    @cached_property
    def conditions_stamp(self) -> Stamp:
        """The code that is printed with the conditions, and whether they are house-ruled."""
        return self._stamp(self.conditions, lambda usual: usual.conditions)

    @cached_property
    def weapons(self) -> Weapons:
        return self._open("weapons").convert_all(Weapons)

    @cached_property
    def core(self) -> CoreRules:
        """The rules that all systems share, from core.toml, with the stances and templates.

        A trait that grants an unknown immunity is refused.
        """
        file = self._open("core")
        file.leave_to_own_files(["stances", "templates"])
        core = file.convert_all(CoreRules, stances=self.stances, templates=self.templates)
        known = set(core.immunities)
        if not file.is_built_in:
            # A built-in trait may still name an immunity that the group has removed.
            known.update(self.usual.core.immunities)
        for trait, granted in core.traits.items():
            for name in granted.immune:
                if name not in known:
                    hint = suggest(name, core.immunities)
                    file.complain(f"traits.{trait}", f"unknown immunity '{name}'", hint)
        refuse(file.problems)
        return core

    @cached_property
    def stances(self) -> Stances:
        return self._open("stances").convert_all(Stances)

    @cached_property
    def templates(self) -> Templates:
        file = self._open("templates")
        templates = file.convert_all(Templates)
        if not file.is_built_in:
            _check_variants(templates, file)
        return templates

    def rulebook(self, systems: Iterable[str]) -> Rulebook:
        """The rules of the named systems, together with the conditions and the core rules."""
        rulesets = {name: self.ruleset(name) for name in systems}
        return Rulebook(rulesets, self.conditions, self.conditions_stamp, self.core)

    def validate(self) -> None:
        """Read every file, and raise all their problems together."""
        readers: list[Callable[[], object]] = [
            partial(getattr, self, stem) for stem in _SHARED_FILES
        ]
        for system in self.systems.values():
            # With empty decks, the slips in a system's own file show even if a deck has some too.
            readers.append(partial(self._read_rules, system, lambda kind: Table("", ())))
            readers += (partial(self._read_deck, kind) for kind in system.decks)
        problems: list[Problem] = []
        for read in readers:
            try:
                read()
            except CritprintError as error:
                problems += error.problems
        refuse(problems)

    @property
    def usual(self) -> "Tables":
        """The built-in tables, to set house rules against."""
        return built_in_tables(*self.systems.values())

    def _read_ruleset(self, name: str) -> AnyRuleset:
        """A system with its rules and decks in force, the core rules, and their printed code."""
        system = self.systems[name]
        core = self.core
        rules = self._read_rules(system, self._read_deck)
        stamp = self._stamp((rules, core), lambda usual: (usual.ruleset(name).rules, usual.core))
        return Ruleset(system, rules, stamp, core)

    def _read_rules(self, system: AnySystem, read_deck: Callable[[DeckKind[Any]], Table]) -> Any:
        """A system's rules from its own file, holding the decks that `read_deck` gives for it."""
        file = self._open(system.name)
        return read_system(system, file, {kind.name: read_deck(kind) for kind in system.decks})

    def _read_deck(self, kind: DeckKind[Any]) -> Table:
        """Read a deck, and refuse any ref that could be taken for a card of another deck."""
        file = self._open(kind.name)
        deck = kind.read(file)
        all_kinds = [other for system in self.systems.values() for other in system.decks]
        taken_letters = _SHARED_LETTERS + "".join(
            other.letters for other in all_kinds if other != kind
        )
        for card in deck.cards:
            if re.fullmatch(f"[{taken_letters}][0-9]+", ref_key(card.ref).upper()):
                hint = f"Start it with {kind.letters}, or give it a name."
                file.complain(card.ref, "refs with this letter belong to another deck", hint)
        refuse(file.problems)
        return deck

    def _stamp(self, rules: object, same_in: Callable[["Tables"], object]) -> Stamp:
        """The stamp of some rules: a short hash of them, and whether they are house-ruled.

        `same_in` finds their counterpart in the built-in tables. They are house-ruled only if they
        differ from that.
        """
        code = tables_code(rules)
        changed = bool(self.house_files) and code != tables_code(same_in(self.usual))
        return Stamp(code, changed)

    def entries(self, stem: str) -> Entries:
        """The entries in force from the file of this name, such as 'core'."""
        return entries_of(self._open(stem))

    def _open(self, stem: str) -> TomlFile:
        """The table file in force with this stem, such as 'core'.

        That is the built-in file with any changes of the group's made in it, or the group's own
        file if that replaces it.
        """
        name = f"{stem}.toml"
        built_in_text = built_in_bytes(name, self.packages[name]).decode()
        built_in = TomlFile(name, built_in_text, is_built_in=True)
        if name not in self.house_files:
            return built_in
        path = self.house_files[name]
        file = TomlFile(path.name, read_toml_text(path, self._encoding))
        return with_built_in_entries(file, built_in)


def read_system(system: AnySystem, file: TomlFile, decks: Mapping[str, Table]) -> Any:
    """A system's rules, from its own file and from its decks, which have been read already."""
    file.leave_to_own_files(decks)
    return system.read(file, **decks)


def with_built_in_entries(file: TomlFile, built_in: TomlFile) -> TomlFile:
    """Replace the `content` of a group's file with all that is in force, and return the same file.

    A file of changes is laid over the built-in one. A whole file stands alone, except that one of
    the `GAINING_FILES`, such as core.toml, gains the sections that it lacks.
    """
    if not file.is_whole:
        usual = entries_of(built_in)
        changes = migrated_changes(file) if file.format == 1 else stated_changes(file, usual)
        if changes is not None:
            file.content = changed_content(built_in, usual, file, changes)
            return file
    file.content = whole_content(file)
    if file.stem in GAINING_FILES:  # a key that the file lacks has its built-in value
        file.content = built_in.content | file.content
        for section in _SECTIONS_OF_SETTINGS:
            if section in built_in.content and isinstance(file.content[section], dict):
                file.content[section] = built_in.content[section] | file.content[section]
    return file


@cache
def built_in_tables(*systems: AnySystem) -> Tables:
    """The tables without house rules. They never change, so they are read only once."""
    return Tables({system.name: system for system in systems})
