"""Markdown notes, with stat blocks as text or as the YAML of Obsidian's Fantasy Statblocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import PurePath
from textwrap import dedent
from typing import Any
from unicodedata import normalize

from critprint.errors import CritprintError, Problem, quote, warn
from critprint.model.abilities import ABILITIES
from critprint.model.attack import Attack, Skipped
from critprint.readers.creatures import bestiary
from critprint.readers.creatures.block_lines import CELL_BREAK
from critprint.readers.creatures.field_list import FIGURE_FIELDS, FIGURES, LISTS
from critprint.readers.creatures.profile import Profile, is_nothing
from critprint.readers.creatures.statblocks import UNNAMED, stat_block_profiles
from critprint.readers.files import parsing
from critprint.readers.grid.columns import heading_words
from critprint.readers.layouts import PARTY
from critprint.readers.markup import (
    RuledTable,
    markdown_parts,
    markdown_words,
    split_front_matter,
    without_marks,
    without_obsidian_marks,
)
from critprint.readers.notation.attacks import parse_attacks

_IS_STAT_BLOCK = re.compile(r"""^statblock: *["']?true""", re.MULTILINE | re.IGNORECASE)
# The note's name among its properties: 'title: "Grik"'.
_TITLE = re.compile(r"""^(?:name|title): *["']?(.+?)["' ]*$""", re.MULTILINE | re.IGNORECASE)
_ABBREVIATION = re.compile(r" ?\(([^()]*)\):?$")  # the ' (HP)' of 'Hit Points (HP)'
_TYPE_LETTERS = re.compile(r" ?\(([BPS](?:/[BPS])*)\)$")  # the ' (P/S)' of '1d4 (P/S)'
# A key at the start of a line, with the plugin's mark to add or remove: 'ac:', 'melee+:'.
_YAML_KEY = re.compile(r"""^["']?(\w[\w -]{0,40}?)([+-]?)["']? ?:(?=\s|$)""", re.MULTILINE)

# The plugin's own keys. Any other is read if it is the heading of one of these columns.
_PLUGIN_KEYS = {
    "monster": "extends",
    "creature": "extends",
    "extends": "extends",
    "pf1e stats": "scores",
    "stats": "scores",
    "actions": "attack",
    "type": "creature type",
}
_COLUMNS = {"name", "player", "size", "melee", "ranged", "attack", *FIGURES, *LISTS}
_NOT_FOUND = "in neither this note nor the bestiary"
_QUOTE_IT = "Put quotes around a value that holds ': ' or starts with *."


def note_profiles(text: str, file_name: str) -> list[Profile | Problem]:
    """The creatures of a Markdown note, and a problem for each part that was not read.

    They come from Fantasy Statblocks' YAML, and from stat blocks in the note's text and tables. A
    lone creature with no name is called after the note's title or file.
    """
    text = without_obsidian_marks(normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " "))
    front_matter, text = split_front_matter(text)
    blocks: list[_YamlBlock] = []
    lines: list[str] = []  # the rest of the note, each line in its place
    problems: list[Problem] = []
    if _IS_STAT_BLOCK.search(front_matter):
        last_line = front_matter.count("\n") + 2  # with the dashes above and below it
        blocks.append(_yaml_block(front_matter, file_name, range(1, last_line + 1)))
    elif named := _TITLE.search(front_matter):
        lines.append(f"# {without_marks(named[1])}")
    for part in markdown_parts(text, file_name):
        start, stop = part.lines.start, part.lines.stop
        if isinstance(part, RuledTable):
            problems += _misspelt_column_problems(part, file_name)
            for index, cells in part.rows.items():
                row_text = _row_as_stat_block_line(
                    cells, headings=part.rows[start], is_header=index == start
                )
                _put_at_line(lines, index, row_text)
        elif part.language == "statblock":
            blocks.append(_yaml_block(part.words, file_name, range(start + 1, stop + 1)))
        else:
            _put_at_line(lines, start, part.mark + part.words)
    entries = [*_yaml_profiles(blocks), *stat_block_profiles("\n".join(lines), file_name)]
    profiles = [entry for entry in entries if isinstance(entry, Profile)]
    if len(profiles) == 1 and profiles[0].name.startswith(f"{UNNAMED} (line"):
        titles = (line[2:] for line in lines if line.startswith("# "))
        profiles[0].name = next(titles, PurePath(file_name).stem)  # in Obsidian, that is the title
    return [*entries, *problems]


def _misspelt_column_problems(table: RuledTable, file_name: str) -> Iterator[Problem]:
    """A problem for each heading that seems to misspell a figure's, in a table like 'AC | HP'."""
    headings, *rows = table.rows.values()
    labels = [_column_named(heading) for heading in headings]
    if not _has_several_figures(labels):
        return
    lacking = [label for label in FIGURES if label not in labels]
    for column, label in PARTY.misspelt(headings, lacking).items():
        has_figure = any(re.search("[0-9]", row[column]) for row in rows)
        if has_figure and not (labels[column] or PARTY.is_users_own(headings[column])):
            what = f"the column {quote(headings[column])} was not read"
            where = f"{file_name}, line {table.lines.start + 1}"
            yield Problem(where, what, f"Did you mean {quote(label)}?")


def _put_at_line(lines: list[str], index: int, words: str) -> None:
    """Append words to `lines`, after enough blank lines to put them at this index.

    Blank lines are kept, as they tell a name from a note.
    """
    lines += [""] * (index - len(lines)) + words.splitlines()


def _row_as_stat_block_line(cells: list[str], headings: list[str], *, is_header: bool) -> str:
    """A row of a Markdown table as one line of a stat block, such as 'ac: 16' or a weapon's.

    A header that only names columns gives ''.
    """
    labels = [_column_named(heading) for heading in headings]
    by_label = {label: cell for label, cell in zip(labels, cells, strict=True) if label}
    if "damage" in labels and len({"weapon", "attack", "bonus"}.intersection(labels)) > 1:
        return "" if is_header else _weapon_line(by_label)
    if _has_several_figures(labels):  # under 'AC | HP', a figure is 'AC: 16'
        labeled = [f"{label}: {cell}" for label, cell in by_label.items() if cell]
        name_cell = [] if labels[0] else cells[:1]
        cells = [] if is_header else name_cell + labeled
    elif is_header and _is_header_without_data(cells):
        return ""
    elif _column_named(cells[0]) in ("fort", "ref", "will"):  # 'Fort | Con | +7' names its ability
        cells = [cell for cell in cells if _column_named(cell) not in ABILITIES]
    cells = [_ABBREVIATION.sub("", cell) if _column_named(cell) else cell for cell in cells]
    return _join_cells(cells)


def _join_cells(cells: list[str]) -> str:
    """A row's cells on one line, with a colon after each label: 'AC | 16' becomes 'AC: 16'.

    Any other cells are parted by CELL_BREAK.
    """
    text = ""
    for number, cell in enumerate(cells, start=1):
        text += cell.rstrip(":")
        if number < len(cells):
            text += ": " if PARTY.named(cell) else CELL_BREAK
    return text.replace("\n", CELL_BREAK)


def _has_several_figures(labels: Sequence[str | None]) -> bool:
    """Whether a table has columns for two figures or more, as 'AC | HP' does."""
    return sum(label in (*FIGURES, "dr") for label in labels) > 1


def _is_header_without_data(cells: list[str]) -> bool:
    """Whether a header holds no figure and no name, as in 'Stat | Total | Temp'."""
    is_plain = all(cell.isalpha() and _column_named(cell) in (None, "name") for cell in cells)
    return is_plain and len(cells) > 2


def _column_named(heading: str) -> str | None:
    """The party's column that a heading names, even twice as in 'Hit Points (HP)'."""
    label = PARTY.named(_ABBREVIATION.sub("", heading))
    abbreviation = _ABBREVIATION.search(heading)
    if abbreviation and label == PARTY.named(abbreviation[1]):
        return label
    return PARTY.named(heading)


def _weapon_line(cells: dict[str, str]) -> str:
    """A row of a table of weapons, given by column, as 'Weapon: mace +5 (1d8+2/x2); type B'."""
    # A column headed 'Attack' holds the name or the bonus, whichever has no column of its own.
    name = cells["weapon"] if "weapon" in cells else cells["attack"]
    bonus = cells["bonus"] if "bonus" in cells else cells["attack"]
    if bonus[:1].isdigit():
        bonus = f"+{bonus}"
    if letters := _TYPE_LETTERS.search(cells["damage"]):
        cells = {"type": letters[1], **cells, "damage": cells["damage"][: letters.start()]}
    labels = ("damage", "crit", "threat", "multiplier")
    figures = "/".join(cells[label] for label in labels if not is_nothing(cells.get(label, "")))
    types = cells.get("damage type") or cells.get("type", "")
    line = f"Weapon: {name} {bonus}"
    if figures:
        line += f" ({figures})"
    if not is_nothing(types):
        line += f"; type {types}"
    return " ".join(line.split())


# Fantasy Statblocks


@dataclass
class _YamlBlock:
    """One statblock of the plugin, with the keys that are read."""

    where: str
    lines: range
    values: dict[str, list[str]]  # the items under each label. 'melee+' adds to what is inherited

    def text(self, label: str) -> str:
        """The items under a label, joined by commas, or '' if the block lacks it."""
        return ", ".join(self.values.get(label, ()))


def _yaml_block(text: str, file_name: str, lines: range) -> _YamlBlock:
    """The fields of a statblock that is written in YAML. `lines` are where it stands in its note.

    Only the fields that are used are parsed, as many a note has bad YAML in the others.
    """
    import yaml  # late, as few files need it

    where = f"{file_name}, line {lines.start}"
    text = _with_a_line_for_each_key(dedent(text), where)
    values: dict[str, list[str]] = {}
    keys = [*_YAML_KEY.finditer(text)]
    next_starts = [key.start() for key in keys[1:]]
    for key, end in zip_longest(keys, next_starts):
        spelling, plus_or_minus = key.groups()
        label = _PLUGIN_KEYS.get(heading_words(spelling)) or PARTY.named(spelling)
        if label not in {*_COLUMNS, *_PLUGIN_KEYS.values()}:
            continue
        try:
            items = map(markdown_words, _yaml_items(text[key.end() : end]))
        except (yaml.YAMLError, RecursionError):
            what = f"the statblock's {quote(spelling)} is not valid YAML"
            if label not in values:
                raise CritprintError(Problem(where, what, _QUOTE_IT)) from None
            warn(f"{where}: {what}, and was ignored.")  # a description has run on into the margin
        else:
            kept = items if label == "scores" else filter(None, items)  # a score is known by place
            values.setdefault(label + plus_or_minus, []).extend(kept)
    return _YamlBlock(where, lines, values)


def _with_a_line_for_each_key(text: str, where: str) -> str:
    """A statblock that is written as JSON, rewritten as YAML with each key starting a line.

    Any other text is returned unchanged.
    """
    import yaml

    if not text.lstrip().startswith("{"):
        return text
    problem = Problem(where, "the statblock is not valid YAML", _QUOTE_IT)
    # PyYAML raises the last two for an escape that is no character, such as \U99999999.
    with parsing(problem, yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return yaml.dump(yaml.load(text, yaml.BaseLoader))


def _yaml_items(text: str) -> list[str]:
    """The items of a YAML list, or its one value, as texts. `text` follows a key's colon."""
    import yaml

    # A base loader keeps each value as it was typed: +2, 1/2, no.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        value = yaml.load(f"key:{text}", loader)["key"]
    except yaml.YAMLError:
        if "\n" in text.rstrip():
            raise
        # One line with a stray colon, star or dash can only mean what it says.
        listed = re.fullmatch(r"\[([^][]*)\]", text.strip())
        return listed[1].split(",") if listed else [text]
    return [*map(_as_phrase, value if isinstance(value, list) else [value])]


def _as_phrase(value: Any) -> str:
    """A YAML value as one text: `fort: 3` gives 'fort 3'. The keys name and desc are dropped."""
    if isinstance(value, dict):
        keys_and_values = [part for pair in value.items() for part in pair]
        value = [part for part in keys_and_values if part not in ("name", "desc")]
    return value if isinstance(value, str) else " ".join(map(_as_phrase, value))


def _yaml_profiles(blocks: Sequence[_YamlBlock]) -> Iterator[Profile | Problem]:
    """A profile for each YAML block, with all that it inherits, or a problem if it has no figures.

    A block that only shows again a creature of the same note gives neither.
    """
    by_name = {block.text("name").casefold(): block for block in reversed(blocks)}
    for block in blocks:
        lineage, bases_elsewhere = _lineage(block, by_name)
        if len(lineage) > 1 and block.values.keys() == {"extends"}:
            continue  # it only shows again a creature of this note
        profile = Profile(f"{UNNAMED} (line {block.lines.start})", lines=block.lines)
        for name in bases_elsewhere:
            if built_in := bestiary.profile_named(name):
                profile.name = built_in.name
                profile.attacks = built_in.attacks
                profile.fields |= built_in.fields
            else:
                what = f"builds on {quote(name)}, which is {_NOT_FOUND}"
                profile.doubts.append(f"{what}, so it has only its own figures.")
        for layer in reversed(lineage):
            _lay_over(profile, layer)
        if profile.attacks or profile["ac"] or profile["hp"]:
            yield profile
        elif bases_elsewhere:
            what = f"the statblock builds on {quote(bases_elsewhere[0])}, which is {_NOT_FOUND}"
            yield Problem(block.where, what, "Paste that creature's block into this note.")
        else:
            yield Problem(block.where, "the statblock has no AC, hit points or attack")


def _lineage(
    block: _YamlBlock, by_name: dict[str, _YamlBlock]
) -> tuple[list[_YamlBlock], list[str]]:
    """Two lists: a block and those of the note that it extends, nearest first, and other bases.

    The other bases are the names that it extends, but that are to be looked for in the bestiary.
    """
    lineage = [block]
    elsewhere: list[str] = []
    for heir in lineage:  # which grows as it is read
        for name in reversed(heir.values.get("extends", ())):
            base = by_name.get(name.casefold())
            if base and not any(base is earlier for earlier in lineage):
                lineage.append(base)
            else:
                elsewhere.insert(0, name)
    return lineage, elsewhere


def _lay_over(profile: Profile, block: _YamlBlock) -> None:
    """Put a block's own fields and attacks in the place of those that the profile inherited.

    A key such as 'melee+' adds to them instead. One such as 'melee-' is ignored, with a warning.
    """
    profile.name = block.text("name") or profile.name
    profile.player = block.text("player") or profile.player
    for figure in FIGURE_FIELDS:
        if figure.part_of in block.values:  # the old touch AC need not fit a new AC
            profile.fields.pop(figure.label, None)
    for label in (*FIGURES, *LISTS, "size"):
        if label in block.values or f"{label}+" in block.values:
            base_text = block.text(label) if label in block.values else profile[label]
            profile.fields[label] = ", ".join(filter(None, [base_text, block.text(f"{label}+")]))
            profile.places[label] = block.where
    profile.fields.update(zip(ABILITIES, block.values.get("scores", []), strict=False))
    profile.attacks = [attack for attack in profile.attacks if _keeps_inherited(attack, block)]
    for label in ("melee", "ranged", "attack"):
        profile.attacks += _attacks_under_key(label, block.values.get(label, []))
        profile.attacks += _attacks_under_key(label, block.values.get(f"{label}+", []))
    if removals := [label for label in block.values if label.endswith("-")]:
        profile.doubts.append(f"its {quote(removals[0])} was ignored. List what is left instead.")


def _keeps_inherited(attack: Attack | Skipped, block: _YamlBlock) -> bool:
    """Whether a block keeps an attack that it inherits.

    Its own melee attacks replace the melee ones, its ranged the ranged, and its actions all.
    """
    kind = attack.kind if isinstance(attack, Attack) else "melee"
    return "attack" not in block.values and kind not in block.values


def _attacks_under_key(label: str, items: list[str]) -> Iterator[Attack | Skipped]:
    """The attacks among the items of the YAML key 'melee', 'ranged' or 'attack' (its `label`).

    'attack' is the plugin's list of actions, in which an item is skipped unless it starts with
    Melee or Ranged.
    """
    for item in items:
        if item.lower().startswith(("melee", "ranged")):
            yield from parse_attacks(item)
        elif label == "attack":
            yield Skipped(item, "it is under neither melee nor ranged")
        elif not is_nothing(item):
            yield from parse_attacks(f"{label} {item}")
