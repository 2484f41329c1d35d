"""What the form of one hero holds, and the names of its fields."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from critprint.errors import Problem, quote
from critprint.readers.creatures.field_list import FIGURES, LISTS
from critprint.readers.layouts import PARTY

NAME_COLUMNS = ("name", "player")
HERO_COLUMNS = (*NAME_COLUMNS, "size", *FIGURES, *LISTS)
WEAPON_COLUMNS = tuple(column for column in PARTY.columns if column not in HERO_COLUMNS)
ATTACK_COLUMNS = ("weapon", "bonus", "damage")  # needed, unless an attack is written whole
_SCORES = ("str", "dex", "con", "int", "wis", "cha")
_EXAMPLES = {"hd": "5 or 5d10+20", "fortification": "25%", "cr": "3 or 1/2"}


class Field(NamedTuple):
    """A column of the hero's own or, with a weapon's number, of that weapon."""

    column: str
    weapon: int | None = None

    @classmethod
    def named(cls, name: str) -> "Field | None":
        """The field that the page calls 'ac' or '0.damage_type'."""
        number, _, column = name.replace("_", " ").rpartition(".")
        if re.fullmatch("[0-9]{1,2}", number) and column in WEAPON_COLUMNS:
            return cls(column, int(number))
        return cls(column) if column in HERO_COLUMNS and not number else None

    @property
    def name(self) -> str:
        column = self.column.replace(" ", "_")  # an id holds no space
        return column if self.weapon is None else f"{self.weapon}.{column}"


def unreadable_note(place: Field, typed: str) -> str:
    """Why a figure was not saved, and what to type in its place."""
    if place.column in _SCORES:
        return f"{quote(typed)} is not a score. Type one such as 18, and not its modifier."
    if place.column in _EXAMPLES:
        return f"{quote(typed)} cannot be read. Type it like {_EXAMPLES[place.column]}."
    return f"{quote(typed)} is not a number. Type one number, or leave the field empty."


@dataclass
class Hero:
    """A hero's form, as cells by column. A weapon's number is its place in the hero's rows."""

    cells: dict[str, str] = field(default_factory=dict)
    weapons: dict[int, dict[str, str]] = field(default_factory=dict)
    spare: int | None = None  # the number of the empty weapon that is offered after the others
    notes: dict[str, str] = field(default_factory=dict)  # by field's name; '' is the form's foot
    mistakes: dict[str, str] = field(
        default_factory=dict
    )  # the notes that stop an edit being saved

    def __getitem__(self, place: Field) -> str:
        return self._cells_of(place).get(place.column, "")

    def weapon_key(self, number: int) -> str:
        """How a button names a weapon. It includes the cells, as the number may pass to another."""
        return " ".join([str(number), *filter(None, self.weapons[number].values())])

    def add_note(self, place: Field, text: str) -> None:
        self.notes.setdefault(self.shown_at(place), text)

    def add_mistake(self, place: Field, problem: Problem) -> None:
        """Note a mistake. An empty field is only told what it needs."""
        is_empty = place.column in self._cells_of(place) and not self[place]
        text = problem.hint if is_empty else f"{problem.what}. {problem.hint}"
        self.add_note(place, text)
        self.mistakes.setdefault(self.shown_at(place), text)

    def _cells_of(self, place: Field) -> dict[str, str]:
        return self.cells if place.weapon is None else self.weapons.get(place.weapon, {})

    def shown_at(self, place: Field) -> str:
        """The name of the field beside which a note is shown. If the form lacks the note's own
        field, that is its weapon's first field, or else "" for the foot of the form.
        """
        cells = self._cells_of(place)
        if place.column in cells:
            return place.name
        if place.weapon is not None and cells:
            return Field(next(iter(cells)), place.weapon).name
        return ""
