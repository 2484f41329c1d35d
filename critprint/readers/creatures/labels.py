"""Patterns that find the labels of a stat block, made from the list of a creature's fields."""

import re

from critprint.readers.creatures.field_list import (
    ANYWHERE,
    FIELD_BY_LABEL,
    FIELDS,
    FigureField,
    ListField,
)
from critprint.readers.patterns import pattern

_FOR_AS_FORTITUDE = r"for(?=:? [+-]?[0-9][^;]{0,40}\bref)"  # 'For +3, Ref +1', but not 'for 2 days'

_BLOCK_FIELDS = [field for field in FIELDS if field.in_block]
_BLOCK_FIGURES = [field for field in _BLOCK_FIELDS if isinstance(field, FigureField)]
_BLOCK_LISTS = [field for field in _BLOCK_FIELDS if isinstance(field, ListField)]

FIGURE_LABELS = [field.label for field in _BLOCK_FIGURES]
SAVE_LABELS = [field.label for field in _BLOCK_FIGURES if field.part_of == "saves"]
# A plain field, such as CMD or Senses, may stand on any line, so it makes no special kind of line.
PLAIN_FIGURE_LABELS = [field.label for field in _BLOCK_FIGURES if field.in_block == ANYWHERE]
PLAIN_LIST_LABELS = [field.label for field in _BLOCK_LISTS if field.in_block == ANYWHERE]

ANY_PRINTED_LABEL = "|".join(field.printed for field in _BLOCK_FIELDS if field.printed)
ANY_ABBREVIATION = "|".join(field.abbreviation for field in _BLOCK_FIGURES if field.abbreviation)


def printed(*labels: str) -> str:
    """A regex for the labels of these fields as the books print them: 'base atk' for "bab"."""
    spellings = "|".join(FIELD_BY_LABEL[label].printed for label in labels)
    return rf"(?:{spellings})\b"


def spelled(*labels: str) -> str:
    """A regex for every spelling of these fields' labels, such as 'hp' and 'hit points'.

    A space in one also matches a hyphen.
    """
    spellings = []
    for label in labels:
        spellings.append(label)
        others = FIELD_BY_LABEL[label].spellings
        if others:
            spellings += others.split(", ")
    longest_first = sorted(spellings, key=len, reverse=True)
    patterns = [re.sub("[ -]", "[ -]", spelling) for spelling in longest_first]
    if "fort" in labels:
        patterns.append(_FOR_AS_FORTITUDE)
    return f"(?:{'|'.join(patterns)})"


def _label_pattern(field: FigureField | ListField) -> str:
    """A pattern for a field's label, at the places in a line where it counts.

    Any label counts if it starts the line and has a colon. Without those, a figure's label needs
    a number after it, and a list's must be spelled as the books print it.
    """
    label = spelled(field.label)
    with_colon = rf"^{label}(?=:)"
    start = "" if field.in_block and field.in_block.mid_line else "^"
    if isinstance(field, FigureField):
        return rf"{start}{label}(?=:? ?[0-9+-])|{with_colon}"
    without_colon = "|".join(filter(None, [field.printed, field.without_colon]))
    if without_colon:
        return rf"{with_colon}|{start}(?:{without_colon})\b"
    return with_colon


_GROUP_FOR_EACH_LABEL = "|".join(f"({_label_pattern(field)})" for field in _BLOCK_FIELDS)
ANY_LABEL = pattern(rf"\b(?:{_GROUP_FOR_EACH_LABEL}):? ?")


def label_of(label_match: re.Match[str]) -> str:
    """The label that a match of ANY_LABEL stands for."""
    group_number = label_match.lastindex or 1
    return _BLOCK_FIELDS[group_number - 1].label


def is_read(label: str, *, among_notes: bool) -> bool:
    """Whether a label in a stat block gives its field, and is not passed over.

    `among_notes` says that it stands on a line of senses, skills or gear, where a label such as AC
    does not count.
    """
    field = FIELD_BY_LABEL[label]
    if not field.is_read or field.in_block is None:
        return False
    return field.in_block.among_notes or not among_notes
