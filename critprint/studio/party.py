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
_LINES = ("melee", "ranged")  # the columns that each hold a stat block's whole line of attacks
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
        self._read(folder.exact_text(PARTY_FILE) if text is None else text)

    @property
    def keys(self) -> list[str]:
        """A key for each hero, which outlasts changes to the others, and lastly NEW_HERO."""
        seen: Counter[str] = Counter()
        keys = []
        for hero in self.heroes:
            who = f"{hero.name}~{hero.player}"
            seen[who] += 1
            keys.append(who if seen[who] == 1 else f"{who}~{seen[who]}")
        return [*keys, NEW_HERO]

    @property
    def has_lines(self) -> bool:
        """Whether columns melee and ranged give the attacks. A weapon column would hide them."""
        columns = {column for row in self._sheet.rows for column in row.blocks[0]}
        has_weapon_column = not columns.isdisjoint(["attack", *ATTACK_COLUMNS])
        return not columns.isdisjoint(_LINES) and not has_weapon_column

    def hero(self, index: int) -> Hero:
        """A hero's form, with its mistakes and doubts."""
        hero = Hero()
        rows = self._rows(index)
        for column in HERO_COLUMNS:
            texts = dict.fromkeys(" ".join(row.under(column).split()) for row in rows)
            hero.cells[column] = ", ".join(filter(None, texts))
        for number, slot in enumerate(_slots(rows)):
            cells = self._weapon_cells(slot)
            if any(cells.values()) or self.has_lines:
                hero.weapons[number] = cells
        empty = dict.fromkeys(_LINES if self.has_lines else (*ATTACK_COLUMNS, "crit"), "")
        if not hero.weapons:
            hero.weapons[0] = empty
        elif not self.has_lines:
            hero.spare = max(hero.weapons) + 1
            hero.weapons[hero.spare] = empty
        if rows:
            self._note_mistakes(index, hero)
        return hero

    def is_armed(self, index: int) -> bool:
        return index < len(self.heroes) and bool(self._creature(index).attacks)

    def has_mistake(self, index: int) -> bool:
        self._creature(index)  # building it finds the mistakes
        return any(record.problems for record in self.heroes[index].rows)

    def edit(self, index: int, edits: Mapping[Field, str]) -> tuple[list[Field], dict[str, str]]:
        """Make each edit that brings no mistake. Give the fields refused, and the notes on them."""
        notes = self._try_edits(index, edits)
        if not notes:
            return [], {}
        if len(edits) == 1 or index == len(self.heroes):
            return list(edits), notes
        # A mistake holds up nothing else. The fields of a new weapon are only right together.
        waiting = dict(edits)
        by_weapon: dict[int | None, list[Field]] = {}
        for place in edits:
            by_weapon.setdefault(place.weapon, []).append(place)
        one_by_one = [[place] for place in edits]
        for group in [*by_weapon.values(), *one_by_one]:
            part = {place: waiting[place] for place in group if place in waiting}
            if part and not self._try_edits(index, part):
                waiting = {place: text for place, text in waiting.items() if place not in part}
        return list(waiting), notes

    def remove_weapon(self, hero_index: int, weapon_index: int) -> None:
        """Empty a weapon's cells. Its row goes too, if only the hero's name is left in it."""
        before = self.hero(hero_index)
        rows = self._rows(hero_index)
        slot = _slots(rows)[weapon_index]
        emptied = dict.fromkeys(before.weapons[weapon_index], "")
        if A_CREATURE_TYPE.search(slot.row.under("type")):  # it says humanoid, and not slashing
            emptied.pop("type", None)
        self._put_cells(slot, emptied)
        if not _is_still_needed(slot.row, rows):
            self._sheet.rows.remove(slot.row)
        self._read(str(self._sheet))
        if self.has_mistake(hero_index) and not before.mistakes:
            hint = "Add another weapon or an AC first, or remove the hero."
            what = "would be left with no attack and no defense"
            raise CritprintError(Problem(before.cells["name"], what, hint))

    def remove(self, index: int) -> None:
        for row in self._rows(index):
            self._sheet.rows.remove(row)
        self._read(str(self._sheet))

    def add_from(self, source: Source, namesakes: str = "") -> int:
        """Add every creature in a file of any kind, and give the index of the first.

        `namesakes` is 'replace', 'keep' (both) or 'skip'. Without it, a namesake is an error.
        """
        is_empty = str(self._sheet) == _NEW_FILE
        if source.suffix == ".csv" and source.kind == "party" and is_empty:
            self._read(source.text)  # whole, and with any mistake, which the form will show
            self._sheet.mark_as_text()
            return 0
        if self.has_lines:
            what = "gives attacks in columns melee and ranged, so no other file can be added to it"
            raise CritprintError(Problem(PARTY_FILE, what, "Replace the party instead."))
        profiles = self._settle_namesakes(profiles_in(source), namesakes)
        first = len(self.heroes)
        _refuse_a_crowd(first + len(profiles))
        taken = {hero.name for hero in self.heroes}
        for profile in profiles:
            name = _free_name(profile.name, taken)
            taken.add(name)
            for cells in rows_of(profile, source, self._tables):
                who = {"name": name, "player": profile.player}
                self._put_cells(_Slot(self._sheet.add_row(), 0), cells | who)
        self._read(str(self._sheet))
        return first if profiles else 0

    def save(self) -> None:
        self._folder.write_exact_text(PARTY_FILE, str(self._sheet), self._version)
        self._version = self._folder.version(PARTY_FILE)

    def _read(self, text: str) -> None:
        """Make this text the sheet, and have the reader find its heroes."""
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
        _refuse_a_crowd(len(self.heroes))

    def _settle_namesakes(self, profiles: Sequence[Profile], namesakes: str) -> list[Profile]:
        """The profiles that are still to be added, once the user's choice is carried out."""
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
        """Make all the edits or, if they bring a mistake, make none and give the notes on it."""
        text = str(self._sheet)
        before = self.hero(index)
        if not edits.get(Field("name"), before.cells["name"]):
            return {"name": "Give the hero a name."}
        expected_count = max(len(self.heroes), index + 1)
        self._change(index, before, edits)
        self._read(str(self._sheet))
        if len(self.heroes) == expected_count:
            after = self.hero(index)
            new_mistakes = after.mistakes.items() - before.mistakes.items()
            unread = self._unreadable_notes(index, after, edits)
            notes = after.notes | unread if new_mistakes else unread
        else:  # the reader took these rows for another hero's
            notes = {"name": "Choose another name, or fill in the player to tell two apart."}
        if notes:
            self._read(text)
        return notes

    def _unreadable_notes(
        self, index: int, hero: Hero, edits: Mapping[Field, str]
    ) -> dict[str, str]:
        """Notes on each edited figure that the reader doubts, and reads as if it were empty."""
        text = str(self._sheet)
        creature = self._creature(index)
        notes = {}
        for place, typed in edits.items():
            if place.column in FIGURES and typed and place.name in hero.notes:
                self._change(index, hero, {place: ""})
                self._read(str(self._sheet))
                if self._creature(index) == creature:
                    notes[place.name] = unreadable_note(place, typed)
                self._read(text)
        return notes

    def _change(self, index: int, before: Hero, edits: Mapping[Field, str]) -> None:
        """Write the edits into the hero's cells, with new rows for a new hero or weapon."""
        rows = self._rows(index) or [self._sheet.add_row()]
        weapons: dict[int, dict[str, str]] = {}
        for place, text in edits.items():
            if place.weapon is not None:
                weapons.setdefault(place.weapon, {})[place.column] = text
            elif text != before[place]:
                self._put_hero_column(rows, place.column, text)
        self._keep_stances_of_feats(index, weapons)
        for number, cells in sorted(weapons.items()):
            if number < len(_slots(rows)):
                self._put_cells(_slots(rows)[number], cells)
            elif any(cells.values()):
                who = {column: rows[0].under(column) for column in NAME_COLUMNS}
                rows.append(self._sheet.add_row(after=rows[-1]))
                self._put_cells(_Slot(rows[-1], 0), cells | who)

    def _put_hero_column(self, rows: Sequence[PartyRow], column: str, text: str) -> None:
        """Change one of the hero's own fields on each row that has it."""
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
        """Add the feats' stances to a hero's first own ones, which would otherwise replace them."""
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
        records = self.heroes[index].rows if index < len(self.heroes) else ()
        return list(dict.fromkeys(self._sheet.row(record.row) for record in records))

    def _weapon_number(self, index: int, record: Record) -> int:
        return _slots(self._rows(index)).index(_Slot(self._sheet.row(record.row), record.block))

    def _put_cells(self, slot: _Slot, cells: Mapping[str, str]) -> None:
        """Write the cells of a weapon's slot, except those that its form already shows."""
        # A weapon's three columns come together, or `attack` would be taken for one of them.
        if any(cells.get(column) for column in ATTACK_COLUMNS):
            for column in ATTACK_COLUMNS:
                self._sheet.column(slot.row, _heading(slot, column), slot.block)
        shown = self._weapon_cells(slot)
        for column, text in cells.items():
            if text != shown.get(column, ""):
                self._sheet.put(slot.row, _heading(slot, column), text, slot.block)

    def _weapon_cells(self, slot: _Slot) -> dict[str, str]:
        """A weapon's cells for the form: the filled ones, and the empty ones that it needs."""
        cells = {
            column: slot.row.under(_heading(slot, column), slot.block) for column in WEAPON_COLUMNS
        }
        if any(_heading(slot, column) == "attack" for column in ATTACK_COLUMNS):
            cells["attack"] = ""
        if self.has_lines:
            always = [*_LINES]
        elif cells["attack"]:
            always = ["attack"]
        else:
            is_crit_in_parts = bool(cells["threat"] or cells["multiplier"])
            always = [*ATTACK_COLUMNS, "threat" if is_crit_in_parts else "crit"]
        for column in _STANCE_COLUMNS:
            cells[column] = on_one_line(cells[column])
        shown = [column for column in cells if cells[column] or column in always]
        return {column: " ".join(cells[column].split()) for column in shown}

    def _creature(self, index: int) -> Creature:
        """The hero as a creature. Building it records any mistakes on the hero's rows."""
        if index not in self._creatures:
            tables = self._tables
            self._creatures[index] = build_creature(self.heroes[index], tables.weapons, tables.core)
        return self._creatures[index]

    def _note_mistakes(self, index: int, hero: Hero) -> None:
        """Put each of the reader's mistakes and doubts beside its field in the hero's form."""
        profile = self.heroes[index]
        creature = self._creature(index)
        for record in profile.rows:
            for problem in record.problems:
                hero.add_mistake(self._field(index, record, problem.column or ""), problem)
            for remark in record.remarks:
                hero.add_note(self._field(index, record, remark.column), remark.text)
        placed = {remark.text for record in profile.rows for remark in record.remarks}
        if unplaced := [doubt for doubt in profile.doubts if doubt not in placed]:
            hero.add_note(Field(""), " ".join(unplaced))
        for skipped in creature.skipped:
            note = f"{quote(skipped.text)} is left off the handout: {skipped.why}."
            hero.add_note(_field_of_skipped(skipped, hero), note)

    def _field(self, index: int, record: Record, heading: str) -> Field:
        """The form's field for one of a record's cells."""
        if heading not in WEAPON_COLUMNS:
            return Field(heading)
        slot = _Slot(self._sheet.row(record.row), record.block)
        column = next((name for name in ATTACK_COLUMNS if _heading(slot, name) == heading), heading)
        return Field(column, self._weapon_number(index, record))


def _slots(rows: Sequence[PartyRow]) -> list[_Slot]:
    return [_Slot(row, block) for row in rows for block in range(len(row.blocks))]


def _is_still_needed(row: PartyRow, hero_rows: list[PartyRow]) -> bool:
    """Whether a row is a hero's first, holds more than their name, or names the row below it."""
    name_places = [place for column in NAME_COLUMNS for place in row.places(column)]
    has_more = any(cell for place, cell in enumerate(row.cells) if place not in name_places)
    below = hero_rows[hero_rows.index(row) + 1 :]
    names_next_row = bool(row.under("name") and below and not below[0].under("name"))
    return row is hero_rows[0] or has_more or names_next_row


def _heading(slot: _Slot, column: str) -> str:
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


def _refuse_a_crowd(size: int) -> None:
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
