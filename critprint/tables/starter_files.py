"""The house files that `init` writes: every built-in entry on a line of its own, commented out.

No line depends on a heading above it, so a line that is uncommented alone changes its own entry.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from critprint.tables.addresses import CHARTS, Address, Entries
from critprint.tables.overlay import entries_of
from critprint.tables.toml_file import FORMAT, TomlFile
from critprint.tables.toml_text import dotted_key, inline, key_path

_HOW_TO_CHANGE = """\
## This file holds only your changes. Each line that starts with a single # is a built-in entry.
## To change one, delete its #, edit the line and save. Then run `critprint check --data DIR`.
## Whatever you leave alone follows the built-in rules, with any later corrections."""
_HOW_TO_REMOVE = "## The built-in entries that you play without, by name, each in quotes."

# A heading, such as [known.Haste] or [[conditions]].
_HEADING = re.compile(r"\[+([^\]]+)\]")
# The key that starts a line, as in 'hit = 1'.
_KEY = re.compile(r"([^\s#\]][^=]*?) = ")
# A comment at the end of a line, after two or more spaces.
_REMARK = re.compile(r"  +# (.*)")
# A comment that is itself a line of TOML: '# stances.Rage = '.
_EXAMPLE = re.compile(r"# [\w.]+ = ")

_END_OF_FILE: Address = ()  # the address of the comments that follow the last entry


def starter_file(name: str, built_in_text: str) -> str:
    """The text of a house file that changes nothing yet, made from the built-in file of that name.

    Each built-in entry is a commented line, under the built-in file's explanations.
    """
    entries = entries_of(TomlFile(name, built_in_text, is_built_in=True))
    explanations = _explanations(built_in_text)
    opening = [_HOW_TO_CHANGE, "##", *explanations.pop(("format",), []), f"format = {FORMAT}"]
    paragraphs = [opening, [_HOW_TO_REMOVE, "remove = []"]]
    for start, addresses in groupby(entries, _paragraph_of):
        paragraph = {address: entries[address] for address in addresses}
        paragraphs.append(list(_paragraph_lines(start, paragraph, explanations)))
    paragraphs.append(explanations[_END_OF_FILE])
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _entry_line(address: Address, entry: object) -> str:
    """An entry as one line of TOML that needs no heading. A row goes inside its chart's list."""
    if address[0] in CHARTS:
        return f"{inline(entry)},"
    return f"{dotted_key(address)} = {inline(entry)}"


def is_starter_file(text: str) -> bool:
    """Whether a house file began as one that `init` wrote."""
    return _HOW_TO_REMOVE in text


def sentence_about(address: Address, built_in_text: str) -> str:
    """The last paragraph of the comment above an entry, in a system's built-in file."""
    above = re.search(rf"^((?:# .*\n)+){address[-1]} = ", built_in_text, re.MULTILINE)
    assert above, f"{address} has no comment"
    return " ".join(line.removeprefix("# ") for line in above[1].splitlines())


def _paragraph_of(address: Address) -> Address:
    """The address of the paragraph of a starter file that an entry stands in.

    That is its card, or its line of a grid, if it is part of one, and otherwise its section.
    """
    is_part_of_a_card = len(address) == 3
    return address[:2] if is_part_of_a_card else address[:1]


def _paragraph_lines(
    start: Address, entries: Entries, explanations: dict[Address, list[str]]
) -> Iterator[str]:
    """The lines of a starter file for one card or section, whose address is `start`.

    Each entry is commented out. Each explanation is taken out of `explanations` as it is used.
    """
    yield from explanations.pop(start, [])
    is_chart = start[0] in CHARTS
    if is_chart:
        yield f"{start[0]} = ["
    for address, entry in entries.items():
        yield from explanations.pop(address, [])
        yield f"# {_entry_line(address, entry)}"
    if is_chart:
        yield "]"


def _explanations(built_in_text: str) -> dict[Address, list[str]]:
    """The comments of a built-in file, by the address of the entry or section that each explains.

    Each starts with ##, which tells it from a commented entry, unless it is an example to
    uncomment. Those after the last entry are under `_END_OF_FILE`.
    """
    explanations: dict[Address, list[str]] = {}
    waiting: list[str] = []
    section: Address = ()
    for line in built_in_text.splitlines():
        if line.startswith("#"):
            waiting.append(line if _EXAMPLE.match(line) else f"#{line}")
            continue
        if heading := _HEADING.match(line):
            section = key_path(heading[1])
            address = section
        elif key := _KEY.match(line):
            address = (*section, *key_path(key[1]))
        else:
            continue
        if remark := _REMARK.search(line):
            waiting.append(f"## {address[-1]}: {remark[1]}")
        if waiting:
            entry = address if address[0] == "grid" else address[:2]
            explanations.setdefault(entry, []).extend(waiting)
            waiting = []
    return explanations | {_END_OF_FILE: waiting}
