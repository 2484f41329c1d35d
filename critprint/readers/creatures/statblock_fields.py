"""The labelled fields in a stat block's lines: 'hp 47 (5d8+25); Fort +6, Ref +4'."""

from collections.abc import Iterator

from critprint import limits
from critprint.readers.creatures.columns import LISTS, PARTY
from critprint.readers.creatures.profile import A_SIZE, A_TYPE
from critprint.readers.creatures.statblock_lines import CHALLENGE, FieldLine
from critprint.readers.notation.brackets import mask
from critprint.readers.notation.figures import pattern

# Those that are of no use here are listed too, as each ends the field before it.
_LABEL = pattern(
    r"\b(?:(ac|armou?r class|hp|hit points|touch(?: ac)?|fort(?:itude)?|ref(?:lex)?|will|int)"
    r"(?=:? ?[0-9+-])"
    r"|(defensive abilities|immune|immunities|feats|resist|weakness(?:es)?|vulnerable|skills"
    r"|languages|dr|sr|sq|special qualities)\b):? ?"
)
_CHALLENGE = pattern(CHALLENGE)


def add_fields(line: FieldLine, fields: dict[str, str]) -> None:
    """The first of two figures counts, and a list goes on."""
    for label, text in _fields(line):
        if label not in fields:
            fields[label] = text
        elif label in LISTS and len(fields[label]) <= limits.CELL_CHARACTERS:
            fields[label] += f", {text}"


def _fields(line: FieldLine) -> Iterator[tuple[str, str]]:
    if line.field in ("title", "xp", "size") and (rating := _CHALLENGE.search(line.text)):
        yield "cr", rating[0].strip("()")
    if line.field == "size":
        yield from (("size", size) for size in A_SIZE.findall(line.text))
        if kind := A_TYPE.search(line.text):
            yield "creature type", line.text[kind.start() :]
    if line.field in ("title", "melee", "ranged", "stray", "speed"):
        return
    labels = list(_LABEL.finditer(mask(line.text)))
    for found, end in zip(labels, [*(each.start() for each in labels[1:]), None], strict=False):
        label = PARTY.named(found[1] or found[2])
        if label and (line.field != "other" or label == "sq"):
            yield label, line.text[found.end() : end].strip(" ,;")
