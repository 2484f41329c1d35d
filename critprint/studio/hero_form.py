"""What the form of one hero holds, and the names of its fields."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from critprint.errors import Problem, quote
from critprint.model.abilities import ABILITIES
from critprint.readers.creatures.field_list import FIGURES, LISTS
from critprint.readers.layouts import PARTY

NAME_COLUMNS = ("name", "player")
HERO_COLUMNS = (*NAME_COLUMNS, "size", *FIGURES, *LISTS)
WEAPON_COLUMNS = tuple(column for column in PARTY.columns if column not in HERO_COLUMNS)
ATTACK_COLUMNS = ("weapon", "bonus", "damage")  # needed, unless an attack is written whole
_EXAMPLES = {"hd": "5 or 5d10+20", "fortification": "25%", "cr": "3 or 1/2"}


class Field(NamedTuple):
    """A column of the hero's own or, with a weapon's number, of that weapon."""

    column: str
    weapon: int | None = None

    @classmethod
    def named(cls, name: str) -> "Field | None":
        """The field that the page calls 'ac' or '0.damage_type', or None for any other name."""
        number, _, column = name.replace("_", " ").rpartition(".")
        if re.fullmatch("[0-9]{1,2}", number) and column in WEAPON_COLUMNS:
            return cls(column, int(number))
        return cls(column) if column in HERO_COLUMNS and not number else None

    @property
    def name(self) -> str:
        column = self.column.replace(" ", "_")  # an id holds no space
        return column if self.weapon is None else f"{self.weapon}.{column}"


def unreadable_note(form_field: Field, typed: str) -> str:
    """The message for a field whose typed number could not be read, with what to type instead."""
    if form_field.column in ABILITIES:
        return f"{quote(typed)} is not a score. Type one such as 18, and not its modifier."
    if form_field.column in _EXAMPLES:
        return f"{quote(typed)} cannot be read. Type it like {_EXAMPLES[form_field.column]}."
    return f"{quote(typed)} is not a number. Type one number, or leave the field empty."


@dataclass
class Hero:
    """A hero's form, as cells by column. A weapon's number is its place in the hero's rows."""

    cells: dict[str, str] = field(default_factory=dict)
    weapons: dict[int, dict[str, str]] = field(default_factory=dict)
    spare: int | None = None  # the number of the empty weapon that is offered after the others
    notes: dict[str, str] = field(default_factory=dict)  # by field's name; '' is the form's foot
    mistakes: dict[str, str] = field(default_factory=dict)  # the notes that refuse an edit

    def __getitem__(self, form_field: Field) -> str:
        return self._cells_of(form_field).get(form_field.column, "")

    def weapon_key(self, number: int) -> str:
        """The value by which a Remove button names a weapon: its number, and then its cells.

        The number alone would not do, as it passes to the next weapon when one is removed.
        """
        return " ".join([str(number), *filter(None, self.weapons[number].values())])

    def add_note(self, form_field: Field, text: str) -> None:
        """Show a message beside a field, unless one stands there already."""
        self.notes.setdefault(self.shown_at(form_field), text)

    def add_mistake(self, form_field: Field, problem: Problem) -> None:
        """Show a problem beside a field, and count it among the mistakes, which stop saving.

        An empty field is shown only the hint.
        """
        is_empty = form_field.column in self._cells_of(form_field) and not self[form_field]
        text = problem.hint if is_empty else f"{problem.what}. {problem.hint}"
        self.add_note(form_field, text)
        self.mistakes.setdefault(self.shown_at(form_field), text)

    def _cells_of(self, form_field: Field) -> dict[str, str]:
        """The cells among which a field stands: the hero's own, or those of one weapon."""
        return self.cells if form_field.weapon is None else self.weapons.get(form_field.weapon, {})

    def shown_at(self, form_field: Field) -> str:
        """The name of the field beside which a note on `form_field` is shown.

        That is the field itself if the form has it, or else its weapon's first field, or else ""
        for the foot of the form.
        """
        cells = self._cells_of(form_field)
        if form_field.column in cells:
            return form_field.name
        if form_field.weapon is not None and cells:
            return Field(next(iter(cells)), form_field.weapon).name
        return ""
