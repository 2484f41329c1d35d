"""party.csv as a form for each hero. The commands' own reader judges every change."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from critprint.errors import CritprintError, Problem, quote, refuse
from critprint.model.attack import Skipped
from critprint.model.creature import Creature
from critprint.readers.creatures.building import build_creature
from critprint.readers.creatures.field_list import FIGURES, LISTS
from critprint.readers.creatures.profile import A_CREATURE_TYPE, Profile
from critprint.readers.creatures.roster import profiles_in
from critprint.readers.creatures.rows import on_one_line, table_profiles
from critprint.readers.grid.records import Record
from critprint.readers.source import Source
from critprint.studio.folder import Folder
from critprint.studio.hero_form import (
    ATTACK_COLUMNS,
    HERO_COLUMNS,
    NAME_COLUMNS,
    WEAPON_COLUMNS,
    Field,
    Hero,
    unreadable_note,
)
from critprint.studio.importing import rows_of
from critprint.studio.sheet import PartyRow, Sheet, with_plain_line_ends
from critprint.tables.house import Tables

PARTY_FILE = "party.csv"
NEW_HERO = "new"  # the key of a hero who is not in the file yet

_NEW_FILE = (
    "name,player,level,bab,size,ac,touch,flat-footed,cmd,hp,fort,ref,will,"
    "weapon,bonus,damage,crit,stances,routines\n"
)
_MOST_HEROES = 100
_ATTACK_LINE_COLUMNS = ("melee", "ranged")  # each holds a stat block's whole line of attacks
_STANCE_COLUMNS = ("stances", "routines")


class NamesakesError(Exception):
    """Heroes who are brought in have the names of some who are here, and the user must choose."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(*names)
        self.names = names


class _Slot(NamedTuple):
    """Where one weapon stands."""

    row: PartyRow
    block: int  # which set of weapon columns: 0 for 'weapon', 1 for 'weapon 2'


class Party:
    """The file as it was read, and then as it is changed. Only `save` writes it.

    A hero's index is their place in `heroes`. One past the last is a new hero.
    """

    def __init__(self, folder: Folder, tables: Tables, text: str | None = None) -> None:
        """Read party.csv or, if it is given, `text` in place of what the file holds."""
        self._folder = folder
        self._tables = tables
        self._version = folder.version(PARTY_FILE)
        self._load_text(folder.exact_text(PARTY_FILE) if text is None else text)

    @property
    def keys(self) -> list[str]:
        """A key for each hero, such as 'Oda~Sam' for a name and a player, and lastly NEW_HERO.

        Unlike an index, a key stays the same when other heroes come or go.
        """
        seen: Counter[str] = Counter()
        keys = []
        for hero in self.heroes:
            who = f"{hero.name}~{hero.player}"
            seen[who] += 1
            keys.append(who if seen[who] == 1 else f"{who}~{seen[who]}")
        return [*keys, NEW_HERO]

    @property
    def has_lines(self) -> bool:
        """Whether the file gives attacks as a stat block's lines, in columns melee and ranged.

        It does not if it also has a column such as weapon, which the reader would take instead.
        """
        columns = {column for row in self._sheet.rows for column in row.blocks[0]}
        has_weapon_column = not columns.isdisjoint(["attack", *ATTACK_COLUMNS])
        return not columns.isdisjoint(_ATTACK_LINE_COLUMNS) and not has_weapon_column

    def hero(self, index: int) -> Hero:
        """The form of the hero at this index, or an empty one for a new hero.

        It has the reader's messages beside their fields. Unless the file gives whole lines of
        attacks, it ends with an empty weapon to fill in.
        """
        hero = Hero()
        rows = self._rows(index)
        for column in HERO_COLUMNS:
            texts = dict.fromkeys(" ".join(row.under(column).split()) for row in rows)
            hero.cells[column] = ", ".join(filter(None, texts))
        for number, slot in enumerate(_slots(rows)):
            cells = self._weapon_cells(slot)
            if any(cells.values()) or self.has_lines:
                hero.weapons[number] = cells
        empty_columns = _ATTACK_LINE_COLUMNS if self.has_lines else (*ATTACK_COLUMNS, "crit")
        empty = dict.fromkeys(empty_columns, "")
        if not hero.weapons:
            hero.weapons[0] = empty
        elif not self.has_lines:
            hero.spare = max(hero.weapons) + 1
            hero.weapons[hero.spare] = empty
        if rows:
            self._add_notes(index, hero)
        return hero

    def is_armed(self, index: int) -> bool:
        """Whether there is a hero at this index, with at least one attack that could be read."""
        return index < len(self.heroes) and bool(self._built_creature(index).attacks)

    def has_mistake(self, index: int) -> bool:
        """Whether the reader finds a problem in any of this hero's rows."""
        self._built_creature(index)  # building it finds the mistakes
        return any(record.problems for record in self.heroes[index].rows)

    def edit(self, index: int, edits: Mapping[Field, str]) -> tuple[list[Field], dict[str, str]]:
        """Make each edit that brings no new mistake.

        Give the refused fields, and messages by field. A new hero's edits are made all together or
        not at all. Nothing is saved.
        """
        notes = self._try_edits(index, edits)
        if not notes:
            return [], {}
        if len(edits) == 1 or index == len(self.heroes):
            return list(edits), notes
        # A mistake holds up nothing else. The fields of a new weapon are only right together.
        unsaved = dict(edits)
        by_weapon: dict[int | None, list[Field]] = {}
        for field in edits:
            by_weapon.setdefault(field.weapon, []).append(field)
        one_by_one = [[field] for field in edits]
        for group in [*by_weapon.values(), *one_by_one]:
            part = {field: unsaved[field] for field in group if field in unsaved}
            if part and not self._try_edits(index, part):
                unsaved = {field: text for field, text in unsaved.items() if field not in part}
        return list(unsaved), notes

    def remove_weapon(self, hero_index: int, weapon_index: int) -> None:
        """Empty a weapon's cells, and drop its row if nothing else needs that.

        It raises if the hero would then have a mistake, after which the party must not be saved.
        """
        before = self.hero(hero_index)
        rows = self._rows(hero_index)
        slot = _slots(rows)[weapon_index]
        emptied = dict.fromkeys(before.weapons[weapon_index], "")
        if A_CREATURE_TYPE.search(slot.row.under("type")):  # it says humanoid, and not slashing
            emptied.pop("type", None)
        self._put_cells(slot, emptied)
        if not _is_still_needed(slot.row, rows):
            self._sheet.rows.remove(slot.row)
        self._load_text(str(self._sheet))
        if self.has_mistake(hero_index) and not before.mistakes:
            hint = "Add another weapon or an AC first, or remove the hero."
            what = "would be left with no attack and no defense"
            raise CritprintError(Problem(before.cells["name"], what, hint))

    def remove(self, index: int) -> None:
        for row in self._rows(index):
            self._sheet.rows.remove(row)
        self._load_text(str(self._sheet))

    def add_from(self, source: Source, namesakes: str = "") -> int:
        """Add every creature in a file of any kind, and give the index of the first, or 0 if none.

        `namesakes` says what to do with a name that is here already: 'replace', 'keep' (both) or
        'skip'. Without it, such a name raises a NamesakesError. A party's CSV is taken whole if
        this party is still empty.
        """
        is_empty = str(self._sheet) == _NEW_FILE
        if source.suffix == ".csv" and source.kind == "party" and is_empty:
            self._load_text(source.text)  # whole, and with any mistake, which the form will show
            self._sheet.mark_as_text()
            return 0
        if self.has_lines:
            what = "gives attacks in columns melee and ranged, so no other file can be added to it"
            raise CritprintError(Problem(PARTY_FILE, what, "Replace the party instead."))
        profiles = self._settle_namesakes(profiles_in(source), namesakes)
        first = len(self.heroes)
        _check_party_size(first + len(profiles))
        taken = {hero.name for hero in self.heroes}
        for profile in profiles:
            name = _free_name(profile.name, taken)
            taken.add(name)
            for cells in rows_of(profile, source, self._tables):
                who = {"name": name, "player": profile.player}
                self._put_cells(_Slot(self._sheet.add_row(), 0), cells | who)
        self._load_text(str(self._sheet))
        return first if profiles else 0

    def save(self) -> None:
        self._folder.write_exact_text(PARTY_FILE, str(self._sheet), self._version)
        self._version = self._folder.version(PARTY_FILE)

    def _load_text(self, text: str) -> None:
        """Take this text as the content of party.csv, and read the heroes from it afresh."""
        text = text if text.strip() else _NEW_FILE
        source = self._folder.source(PARTY_FILE, with_plain_line_ends(text))
        for line in source.sheets[0].lines:
            if line.flaw:
                where = f"{PARTY_FILE}, row {line.number}"
                refuse([Problem(where, line.flaw.what, line.flaw.hint, row=line.number)])
        table = source.party()
        # A mistake in the header is none that a form could mend.
        refuse([problem for problem in table.problems if problem.where != PARTY_FILE])
        self._sheet = Sheet(text, table)
        self.heroes = table_profiles(table, PARTY_FILE) if table.rows else []
        self._creatures: dict[int, Creature] = {}
        _check_party_size(len(self.heroes))

    def _settle_namesakes(self, profiles: Sequence[Profile], namesakes: str) -> list[Profile]:
        """The profiles to add, given the user's choice about names that are here already.

        For 'replace', this removes the heroes of those names. With no choice, it raises if there
        are any.
        """
        here = {hero.name for hero in self.heroes}
        repeated = [profile.name for profile in profiles if profile.name in here]
        if namesakes == "skip":
            return [profile for profile in profiles if profile.name not in here]
        if namesakes == "replace":
            for index in reversed(range(len(self.heroes))):
                if self.heroes[index].name in repeated:
                    self.remove(index)
        elif repeated and namesakes != "keep":
            raise NamesakesError(list(dict.fromkeys(repeated)))
        return list(profiles)

    def _try_edits(self, index: int, edits: Mapping[Field, str]) -> dict[str, str]:
        """Make all the edits and give {} or, if they bring a mistake, make none and give messages.

        The messages are by the name of their field.
        """
        text = str(self._sheet)
        before = self.hero(index)
        if not edits.get(Field("name"), before.cells["name"]):
            return {"name": "Give the hero a name."}
        expected_count = max(len(self.heroes), index + 1)
        self._write_edits(index, before, edits)
        self._load_text(str(self._sheet))
        if len(self.heroes) == expected_count:
            after = self.hero(index)
            new_mistakes = after.mistakes.items() - before.mistakes.items()
            unread = self._unreadable_notes(index, after, edits)
            notes = after.notes | unread if new_mistakes else unread
        else:  # the reader took these rows for another hero's
            notes = {"name": "Choose another name, or fill in the player to tell two apart."}
        if notes:
            self._load_text(text)
        return notes

    def _unreadable_notes(
        self, index: int, hero: Hero, edits: Mapping[Field, str]
    ) -> dict[str, str]:
        """A message for each edited number that the reader cannot use, by the name of its field.

        A number is of no use if the hero comes out the same with its cell empty.
        """
        text = str(self._sheet)
        creature = self._built_creature(index)
        notes = {}
        for field, typed in edits.items():
            if field.column in FIGURES and typed and field.name in hero.notes:
                self._write_edits(index, hero, {field: ""})
                self._load_text(str(self._sheet))
                if self._built_creature(index) == creature:
                    notes[field.name] = unreadable_note(field, typed)
                self._load_text(text)
        return notes

    def _write_edits(self, index: int, before: Hero, edits: Mapping[Field, str]) -> None:
        """Write the edits into the hero's cells, with new rows for a new hero or weapon."""
        rows = self._rows(index) or [self._sheet.add_row()]
        weapons: dict[int, dict[str, str]] = {}
        for field, text in edits.items():
            if field.weapon is not None:
                weapons.setdefault(field.weapon, {})[field.column] = text
            elif text != before[field]:
                self._put_hero_column(rows, field.column, text)
        self._keep_stances_of_feats(index, weapons)
        for number, cells in sorted(weapons.items()):
            if number < len(_slots(rows)):
                self._put_cells(_slots(rows)[number], cells)
            elif any(cells.values()):
                who = {column: rows[0].under(column) for column in NAME_COLUMNS}
                rows.append(self._sheet.add_row(after=rows[-1]))
                self._put_cells(_Slot(rows[-1], 0), cells | who)

    def _put_hero_column(self, rows: Sequence[PartyRow], column: str, text: str) -> None:
        """Change a field such as AC in each cell that has it, or else write it on the first row.

        A player who was not given before is written on every row that has the hero's name.
        """
        filled: list[tuple[PartyRow, int]] = []
        for row in rows:
            filled += [(row, index) for index in row.places(column) if row[index]]
        is_in_parts = column in LISTS and len({row[index] for row, index in filled}) > 1
        for number, (row, index) in enumerate(filled):
            # A list that was spread over several rows is gathered on the first of them.
            row.write(index, "" if is_in_parts and number > 0 else text)
        if not filled:
            # Rows that stand apart are joined by the name and the player together.
            named = [row for row in rows if row.under("name")] if column == "player" else []
            for row in named or rows[:1]:
                self._sheet.put(row, column, text)

    def _keep_stances_of_feats(self, index: int, weapons: dict[int, dict[str, str]]) -> None:
        """If the edits type a stance or a routine, add those that the hero's feats implied.

        A stance is a way to attack, such as Power Attack, and a routine is a named sum of them.
        Typed ones would replace the implied ones, so these are put into `weapons`, the edited cells
        by weapon.
        """
        listed = (cells.get(column) for cells in weapons.values() for column in _STANCE_COLUMNS)
        if index == len(self.heroes) or not any(listed):
            return
        for record in self.heroes[index].rows:
            if implied := record.implied.get("stances"):
                cells = weapons.setdefault(self._weapon_number(index, record), {})
                typed = cells.get("stances", "")
                lacking = [name for name in implied if name.lower() not in typed.lower()]
                cells["stances"] = "; ".join(filter(None, [*dict.fromkeys(lacking), typed]))

    def _rows(self, index: int) -> list[PartyRow]:
        """The file's rows of the hero at this index. A new hero has none."""
        records = self.heroes[index].rows if index < len(self.heroes) else ()
        return list(dict.fromkeys(self._sheet.row(record.row) for record in records))

    def _weapon_number(self, index: int, record: Record) -> int:
        """The number, in a hero's form, of the weapon that the reader found as this record."""
        return _slots(self._rows(index)).index(_Slot(self._sheet.row(record.row), record.block))

    def _put_cells(self, slot: _Slot, cells: Mapping[str, str]) -> None:
        """Write one weapon's cells, by column, except those whose text would stay the same."""
        # A weapon's three columns come together, or `attack` would be taken for one of them.
        if any(cells.get(column) for column in ATTACK_COLUMNS):
            for column in ATTACK_COLUMNS:
                self._sheet.column(slot.row, _heading_in_file(slot, column), slot.block)
        shown = self._weapon_cells(slot)
        for column, text in cells.items():
            if text != shown.get(column, ""):
                self._sheet.put(slot.row, _heading_in_file(slot, column), text, slot.block)

    def _weapon_cells(self, slot: _Slot) -> dict[str, str]:
        """A weapon's cells for the form: the filled ones, and the empty ones that it needs."""
        cells = {
            column: slot.row.under(_heading_in_file(slot, column), slot.block)
            for column in WEAPON_COLUMNS
        }
        if any(_heading_in_file(slot, column) == "attack" for column in ATTACK_COLUMNS):
            cells["attack"] = ""
        if self.has_lines:
            always = [*_ATTACK_LINE_COLUMNS]
        elif cells["attack"]:
            always = ["attack"]
        else:
            is_crit_in_parts = bool(cells["threat"] or cells["multiplier"])
            always = [*ATTACK_COLUMNS, "threat" if is_crit_in_parts else "crit"]
        for column in _STANCE_COLUMNS:
            cells[column] = on_one_line(cells[column])
        shown = [column for column in cells if cells[column] or column in always]
        return {column: " ".join(cells[column].split()) for column in shown}

    def _built_creature(self, index: int) -> Creature:
        """The hero as a creature. Building it records any mistakes on the hero's rows."""
        if index not in self._creatures:
            tables = self._tables
            self._creatures[index] = build_creature(self.heroes[index], tables.weapons, tables.core)
        return self._creatures[index]

    def _add_notes(self, index: int, hero: Hero) -> None:
        """Put each of the reader's problems and warnings beside its field in the hero's form."""
        profile = self.heroes[index]
        creature = self._built_creature(index)
        for record in profile.rows:
            for problem in record.problems:
                hero.add_mistake(self._field_of_cell(index, record, problem.column or ""), problem)
            for remark in record.remarks:
                hero.add_note(self._field_of_cell(index, record, remark.column), remark.text)
        placed = {remark.text for record in profile.rows for remark in record.remarks}
        if unplaced := [doubt for doubt in profile.doubts if doubt not in placed]:
            hero.add_note(Field(""), " ".join(unplaced))
        for skipped in creature.skipped:
            note = f"{quote(skipped.text)} is left off the handout: {skipped.why}."
            hero.add_note(_field_of_skipped(skipped, hero), note)

    def _field_of_cell(self, index: int, record: Record, heading: str) -> Field:
        """The form's field for one of a record's cells."""
        if heading not in WEAPON_COLUMNS:
            return Field(heading)
        slot = _Slot(self._sheet.row(record.row), record.block)
        columns = (name for name in ATTACK_COLUMNS if _heading_in_file(slot, name) == heading)
        return Field(next(columns, heading), self._weapon_number(index, record))


def _slots(rows: Sequence[PartyRow]) -> list[_Slot]:
    """Every place for a weapon in these rows, filled or not. A row may have 'weapon 2' and more."""
    return [_Slot(row, block) for row in rows for block in range(len(row.blocks))]


def _is_still_needed(row: PartyRow, hero_rows: list[PartyRow]) -> bool:
    """Whether a row must stay once its weapon is emptied.

    It must if it is the hero's first, holds more than the name and player, or gives the name for a
    nameless row below it.
    """
    name_indexes = [index for column in NAME_COLUMNS for index in row.places(column)]
    has_more = any(cell for index, cell in enumerate(row.cells) if index not in name_indexes)
    below = hero_rows[hero_rows.index(row) + 1 :]
    names_next_row = bool(row.under("name") and below and not below[0].under("name"))
    return row is hero_rows[0] or has_more or names_next_row


def _heading_in_file(slot: _Slot, column: str) -> str:
    """The heading under which a weapon's column stands in the file.

    That is the column's own name, except on a character sheet. There `attack` heads the bonus or
    the weapon, whichever has no column of its own.
    """
    present = slot.row.blocks[0]
    absent = [name for name in ATTACK_COLUMNS if name not in present]
    is_the_only_one_absent = absent == [column]
    if "attack" in present and is_the_only_one_absent and column != "damage":
        return "attack"
    return column


def _free_name(name: str, taken: set[str]) -> str:
    """The name itself or, if it is taken, the first free one of 'Oda (2)', 'Oda (3)' and so on."""
    free_name = name
    number = 1
    while free_name in taken:
        number += 1
        free_name = f"{name} ({number})"
    return free_name


def _check_party_size(size: int) -> None:
    if size > _MOST_HEROES:
        what = f"{size:,} heroes are past the studio's limit of {_MOST_HEROES}"
        raise CritprintError(Problem("The party", what, "Use a file of only the heroes."))


def _field_of_skipped(skipped: Skipped, hero: Hero) -> Field:
    """The field that holds an attack which could not be read, or else the form's foot."""
    for number, cells in hero.weapons.items():
        for column in ("attack", "melee", "ranged", "weapon"):
            text = cells.get(column)
            if text and (skipped.text in text or text in skipped.text):
                return Field(column, number)
    return Field("")
