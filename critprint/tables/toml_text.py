"""Changing the values in a TOML text, while every other character stays where it is.

A group's files mix dotted keys, headings and commented entries in any order, and a new line must
land in the right table and beside its commented line. A library that rebuilds the document does
not promise either, so this module finds each statement in the text and splices it.
"""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

import tomli

from critprint.readers.files import plain_text
from critprint.tables.addresses import TOTAL_KEYS

KeyPath = tuple[str | int, ...]  # a number counts the [[headings]] of one name

# One token of TOML: a comment, a line break, spaces, a string of any of the four kinds, a bare
# word, or a single mark. Only the first three have a named group.
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\r\n]*) | (?P<newline>\r\n|\r|\n) | (?P<space>[ \t\ufeff]+)
    | "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*'
    | [\w-]+ | .""",
    re.VERBOSE | re.DOTALL,
)
_LINE_END = re.compile(r"\r\n|\r|\n")
_DEPTH_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


class _Statement(NamedTuple):
    """A heading, or a key with its value."""

    path: KeyPath
    table: KeyPath  # of the heading that it stands under, or of itself if it is a heading
    start: int
    value_start: int | None  # a heading has none
    end: int


class _Extent(NamedTuple):
    """Where something starts and ends in the text."""

    start: int
    end: int


class _ListChange(NamedTuple):
    """One item of a list that changes. `old` is None if it is added, and `new` if it is removed."""

    place: int
    old: Any
    new: Any


def rewrite_toml(text: str, content: dict[str, Any]) -> str:
    """A TOML text, edited as little as it takes to parse as `content`. Its comments are kept."""
    editor = _Editor(text)
    editor.update((), tomli.loads(plain_text(text)), content)
    return editor.text


def comments_in(text: str) -> list[str]:
    """Each comment in a TOML text, with its #. A # inside a string does not start one."""
    return [token[0] for token in _TOKEN.finditer(text) if token.lastgroup == "comment"]


def dotted_key(path: Sequence[str | int]) -> str:
    """A path as a TOML key, with quotes where they are needed: known."Power Attack"."""
    names = map(str, path)
    return ".".join(
        name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else inline(name) for name in names
    )


@lru_cache(maxsize=1024)
def key_path(written_key: str) -> tuple[str, ...]:
    """The keys in a dotted key as it is written: 'stances."Power Attack"' has two."""
    path: list[str] = []
    table = tomli.loads(f"[{written_key}]")
    while table:
        [(key, table)] = table.items()
        path.append(key)
    return tuple(path)


def inline(value: object) -> str:
    """A value as TOML on one line. Its texts, numbers and truths are written as in JSON."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{dotted_key([key])} = {inline(field)}" for key, field in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    written = json.dumps(value, ensure_ascii=False)
    # JSON leaves these bare, but TOML refuses them or an editor would hide them.
    return re.sub("[\x7f-\x9f\u2028\u2029\ufeff]", lambda found: f"\\u{ord(found[0]):04x}", written)


def _token_runs(text: str, start: int, end: int, separator: str) -> Iterator[list[re.Match[str]]]:
    """The tokens of `text[start:end]`, split into runs at each separator outside brackets.

    `separator` is 'newline', which gives statements, or ',', which gives a list's items. Spaces,
    line breaks and comments are left out.
    """
    run: list[re.Match[str]] = []
    depth = 0
    for token in _TOKEN.finditer(text, start, end):
        if depth == 0 and (token.lastgroup or token[0]) == separator:
            if run:
                yield run
            run = []
        elif not token.lastgroup:
            depth += _DEPTH_STEPS.get(token[0], 0)
            run.append(token)
    if run:
        yield run


@lru_cache(maxsize=4)
def _statements(text: str) -> list[_Statement]:
    """Each [heading] and each `key = value` of a TOML text, in order, with where it stands."""
    statements = []
    table: KeyPath = ()
    heading_counts: dict[KeyPath, int] = {}
    for run in _token_runs(text, 0, len(text), "newline"):
        start, end = run[0].start(), run[-1].end()
        words = [token[0] for token in run]
        if words[0] == "[":
            table = key_path(text[start:end].strip("[]"))
            if words[1] == "[":  # a [[heading]], which is the next item of a list
                heading_counts[table] = heading_counts.get(table, -1) + 1
                table = (*table, heading_counts[table])
            statements.append(_Statement(table, table, start, None, end))
        else:
            equals = words.index("=")
            path = (*table, *key_path(text[start : run[equals].start()]))
            statements.append(_Statement(path, table, start, run[equals + 1].start(), end))
    return statements


def _starts_with(path: KeyPath, start: KeyPath) -> bool:
    return path[: len(start)] == start


class _Editor:
    """A TOML text that is changed one splice at a time."""

    def __init__(self, text: str) -> None:
        self.text = text
        first_line_end = _LINE_END.search(text)
        self.line_end = first_line_end[0] if first_line_end else "\n"

    def update(self, path: KeyPath, old: Any, new: Any) -> None:
        """Edit the text so that the value at `path` goes from `old` to `new`. None is no value.

        A table or a list is changed part by part, so that the rest of it stays as it was written.
        """
        if old == new:
            return
        if old is None:
            self._add(path, new)
            return
        statements = self._statements_under(path)
        if new is None:
            for statement in reversed(statements):
                self._cut(statement.start, statement.end)
        elif statements[0].path == path and statements[0].value_start is not None:
            if isinstance(new, list):
                self._update_list(path, old, new)
            else:
                self._replace(statements[0].value_start, statements[0].end, inline(new))
        elif isinstance(new, dict):
            for key in new | old:
                self.update((*path, key), old.get(key), new.get(key))
        else:
            for change in _list_changes(old, new):  # the list is written as [[headings]]
                self.update((*path, change.place), change.old, change.new)

    def _statements_under(self, path: KeyPath) -> list[_Statement]:
        """The statements that write the value at a path, or any part of it."""
        return [found for found in _statements(self.text) if _starts_with(found.path, path)]

    def _add(self, path: KeyPath, value: Any) -> None:
        """Write a value that the text lacks. A section or a card gets a line for each entry."""
        is_table = isinstance(value, dict)
        is_card_or_deck = is_table and path[0] == "cards" and len(path) <= 2
        is_section = is_table and len(path) == 1
        if isinstance(path[-1], int):
            self._add_heading(f"[[{dotted_key(path[:-1])}]]", value)
        elif is_card_or_deck and self._has_card_headings():
            # The order of the cards gives their faces on a die, so a new one must follow these.
            self._add_heading(f"[{dotted_key(path)}]", value)
        elif is_card_or_deck or is_section:
            for key, entry in value.items():
                self._add((*path, key), entry)
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            self._add_line(path, f"[{self.line_end}]")
            self._update_list(path, [], value)
        else:
            self._add_line(path, inline(value))

    def _has_card_headings(self) -> bool:
        """Whether any card stands under a heading of its own, such as [cards.C03]."""
        return any(len(found.table) > 1 for found in self._statements_under(("cards",)))

    def _add_heading(self, heading: str, table: dict[str, Any]) -> None:
        """Add a heading at the end of the text, with a line under it for each key of `table`."""
        lines = [f"{dotted_key([key])} = {inline(value)}" for key, value in table.items()]
        self._insert_below(len(self.text) - 1, self.line_end.join(["", heading, *lines]))

    def _add_line(self, path: KeyPath, written_value: str) -> None:
        """Add a line that gives `path` its value, under the nearest heading that can hold it.

        Above the first heading, it goes below a commented-out line with the same key, if there is
        one. Otherwise it follows the last key of the same table, or else the last under that
        heading.
        """
        statements = _statements(self.text)
        table = max(
            (found.table for found in statements if _starts_with(path, found.table)),
            key=len,
            default=(),
        )
        neighbors = [found for found in statements if found.table == table]
        relatives = [found for found in neighbors if found.path[:-1] == path[:-1]]
        position = (relatives or neighbors)[-1].end if neighbors else 0
        key = dotted_key(path[len(table) :])
        if not table:
            headings = [found.start for found in statements if found.table]
            above_headings = self.text[: headings[0]] if headings else self.text
            if len(path) > 1 and not relatives and not headings:
                position = len(self.text.rstrip())
            for commented in _commented_lines(above_headings, f"{key} = "):
                if not any(found.start < commented < found.end for found in neighbors):
                    position = commented
        self._insert_below(position, f"{key} = {written_value}")

    def _update_list(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        """Turn a list that is written in brackets from `old` into `new`, one item at a time."""
        changes = list(_list_changes(old, new))
        if all(isinstance(item, dict) for item in new):
            # A new row goes by its commented line, which would upset the indexes of the others.
            of_old_rows = [change for change in changes if change.old is not None]
            of_new_rows = [change for change in changes if change.old is None]
            changes = of_old_rows + [change._replace(place=len(new)) for change in of_new_rows]
        for change in changes:
            [statement] = self._statements_under(path)
            assert statement.value_start is not None
            inside = _Extent(statement.value_start + 1, statement.end - 1)
            runs = _token_runs(self.text, inside.start, inside.end, ",")
            items = [_Extent(run[0].start(), run[-1].end()) for run in runs]
            if change.old is None:
                self._add_item(change.new, change.place, items, inside)
            elif change.new is None:
                self._cut_item(items[change.place])
            else:
                self._replace(*items[change.place], inline(change.new))

    def _cut_item(self, item: _Extent) -> None:
        """Take one item of a list out of the text, with the comma that follows it."""
        comma = self._comma_after(item.end)
        if comma is not None:
            self._cut(comma, comma + 1)
        self._cut(item.start, item.end)

    def _add_item(self, item: Any, index: int, items: list[_Extent], inside: _Extent) -> None:
        """Add an item at `index` to a list in the text, whose `items` stand `inside` its brackets.

        In a list of several lines, a chart's row goes below the commented-out row with the same
        total instead, if there is one.
        """
        list_text = self.text[inside.start : inside.end]
        if not _LINE_END.search(list_text):
            written = [self.text[start:end] for start, end in items]
            written.insert(index, inline(item))
            self._replace(inside.start, inside.end, ", ".join(written))
            return
        position = items[index].start if index < len(items) else inside.end
        if isinstance(item, dict):  # a row, which may stand anywhere in its chart
            total = item.get("roll", item.get("low", item.get("high")))
            for key in TOTAL_KEYS:
                for commented in _commented_lines(list_text, f"{{ {key} = {total},"):
                    position = self._next_line(inside.start + commented)
        indent = self.text[self._line_start(position) : position]
        separator = " " if indent.strip() else self.line_end + indent
        self._replace(position, position, f"{inline(item)},{separator}")
        if items:
            last_end = items[-1].end
            if last_end <= position and self._comma_after(last_end) is None:
                self._replace(last_end, last_end, ",")

    def _comma_after(self, position: int) -> int | None:
        """The place of the comma that comes next, past any spaces and comments, if one does."""
        token = next(token for token in _TOKEN.finditer(self.text, position) if not token.lastgroup)
        return token.start() if token[0] == "," else None

    def _cut(self, start: int, end: int) -> None:
        """Take out some text but not its comments, and its line too if nothing else is on it."""
        kept = "".join(comment + self.line_end for comment in comments_in(self.text[start:end]))
        line_start, next_line = self._line_start(start), self._next_line(end)
        after = self.text[end:next_line]
        if self.text[line_start:start].strip() or after.strip():
            self._replace(start, next_line, kept + after.lstrip(" "))
        else:
            self._replace(line_start, next_line, kept)

    def _insert_below(self, position: int, line: str) -> None:
        """Insert a line below the one that holds the character at `position`."""
        start = self._next_line(position)
        above = self.text[:start]
        if above and not above.endswith(("\r", "\n")):  # the text's last line has no end
            line = self.line_end + line
        self._replace(start, start, line + self.line_end)

    def _line_start(self, position: int) -> int:
        """Where the line that holds `position` starts, after any byte order mark."""
        return max(self.text.rfind(mark, 0, position) for mark in "\r\n\ufeff") + 1

    def _next_line(self, position: int) -> int:
        """Where the line after `position` starts, or the end of the text if there is none."""
        found = _LINE_END.search(self.text, position)
        return found.end() if found else len(self.text)

    def _replace(self, start: int, end: int, written: str) -> None:
        self.text = self.text[:start] + written + self.text[end:]


def _commented_lines(text: str, beginning: str) -> Iterator[int]:
    """The position of each line, after the first, that starts with '# ' and `beginning`."""
    for found in re.finditer(rf"(?<=[\r\n])# {re.escape(beginning)}", text):
        yield found.start()


def _list_changes(old: list[Any], new: list[Any]) -> Iterator[_ListChange]:
    """The additions, removals and replacements that turn one list into another.

    They come in an order in which each one's index is right once the earlier ones have been made.
    """
    matcher = SequenceMatcher(None, list(map(inline, old)), list(map(inline, new)), autojunk=False)
    for tag, old_start, old_end, new_start, new_end in reversed(matcher.get_opcodes()):
        if tag != "equal":
            index = old_start
            for old_item, new_item in zip_longest(old[old_start:old_end], new[new_start:new_end]):
                yield _ListChange(index, old_item, new_item)
                if new_item is not None:
                    index += 1
