"""One table file: its format number, and its parts checked against their types."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pkgutil import get_data
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

import msgspec
import tomli
from msgspec import inspect

from critprint.errors import CritprintError, Problem, if_offered, refuse, suggest
from critprint.model.table import Entry

FORMAT = 2

# The lists whose items name themselves, each with the key that holds an item's name.
NAMED_LISTS = {"conditions": "name", "definitions": "term"}

T = TypeVar("T")

_PATH_STEP = re.compile(r"\.\w+|\[[^]]*\]")  # in a path of msgspec's: '.rules', '[1]' or '[...]'
_KEY_STEP = "key"  # leads from a table to its keys, and not to its values

# The phrases of msgspec's messages, each in the words of someone who does not program.
_PLAIN_WORDS = {
    "Object missing required field": "missing key",
    "Object contains unknown field": "unknown key",
    "Invalid enum value": "unknown name",
    "Expected": "expected",
    "`int`": "a whole number",
    "`int | null`": "a whole number",
    "`float`": "a fraction",
    "`str`": "text in quotes",
    "`str | null`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "`": "'",
}


def built_in_bytes(name: str, package: str = "critprint.data") -> bytes:
    """The bytes of a data file that comes with critprint."""
    return get_data(package, name) or b""


def parse_toml(text: str, where: str) -> dict[str, Any]:
    """Parse a TOML text. A mistake in it is raised as a problem of the file named `where`."""
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        hint = (
            "Look there for a missing or curly quote, a missing comma or bracket, or a key that "
            "stands twice. Put words in quotes, true and false in small letters, and / in a path."
        )
        place = f" at line {error.lineno}" if isinstance(error, tomli.TOMLDecodeError) else ""
        raise CritprintError(Problem(where, f"cannot be read{place}", hint)) from None


class TomlFile:
    """A parsed file that collects its problems, so that they are reported together."""

    def __init__(
        self, name: str, text: str, is_built_in: bool = False, *, usual_format: int = FORMAT
    ) -> None:
        """Parse a file's text, and take its keys `format` and `whole` out of the content.

        A format number that is missing or too new is refused. `usual_format` is the one that the
        hint then offers. `is_whole` says that the file replaces the built-in one.
        """
        self.name = name
        self.is_built_in = is_built_in
        self.stem = name.lower().removesuffix(".toml")
        self.content = parse_toml(text, name)
        self.problems: list[Problem] = []
        self.supplied_keys: set[str] = set()  # critprint fills these in, so no hint offers them
        self.format = self.content.pop("format", None)
        self._check_format(usual_format)
        self.is_whole = bool(self.convert(self.content.pop("whole", False), bool, "whole"))

    def where(self, *entry: str) -> str:
        """A place in this file, as a message names it: 'crit.toml, C03 magic'."""
        return ", ".join(filter(None, (self.name, *entry)))

    def complain(self, entry: str, what: str, hint: str) -> None:
        """Note a problem with an entry, to be raised later with any others."""
        self.problems.append(Problem(self.where(entry), what, hint))

    def complain_of_same_name(self, name: str, earlier_name: str) -> None:
        """Note that two entries answer to one name, as c3 and C03 do."""
        what = f"cannot be told from '{earlier_name}'"
        self.complain(name, what, "Rename or remove one of the two.")

    def convert(self, raw: object, shape: type[T], entry: str = "") -> T | None:
        """A parsed value converted to the type `shape`, or None with the problem noted for later.

        `entry` is the value's place in the file, for the message.
        """
        try:
            return msgspec.convert(raw, shape)
        except msgspec.ValidationError as error:
            self.problems.append(self._problem(error, shape, entry))
            return None

    def check_each(self, key: str, names: Sequence[str], shape: type) -> None:
        """Note each entry of the table at `key` that is not among `names`, or is no `shape`."""
        entries = self.content.get(key)
        if not isinstance(entries, dict):
            return
        for name, raw in entries.items():
            if name not in names:
                self.complain(key, f"unknown key '{name}'", suggest(name, names))
            self.convert(raw, shape, f"{key}.{name}")

    def convert_all(self, shape: type[T], **parts: object) -> T:
        """Convert the whole file to a `shape`, or raise every problem that has been noted.

        `parts` are the values of the fields that the caller has read already.
        """
        content = self.content | parts
        try:
            value = msgspec.convert(content, shape)
        except msgspec.ValidationError as error:
            problems = self._problems_by_entry(content, shape) or [self._problem(error, shape)]
            refuse(self.problems + problems)
        refuse(self.problems)
        return value

    def leave_to_own_files(self, stems: Iterable[str]) -> None:
        """Refuse any of these keys, such as `stances` in core.toml, as each has a file of its own.

        From then on, no hint offers them as keys of this file.
        """
        for stem in stems:
            self.supplied_keys.add(stem)
            if stem in self.content:
                self.complain(stem, "it does not belong in this file", f"Put it in {stem}.toml.")
        refuse(self.problems)

    def checked(self, entry: Entry) -> Entry:
        """Return the entry as it is, after noting a problem for any bad dice in its text.

        A built-in entry is not checked, so that its text is not parsed until it is used.
        """
        if not self.is_built_in:
            for fault in entry.mechanics.faults:
                hint = "Write dice like 1d4 or 2d6+1."
                self.problems.append(Problem(entry.source, f"bad dice: {fault}", hint))
        return entry

    def check_distinct(self, names: Iterable[str], key: Callable[[str], str]) -> None:
        """Note a problem for each name that has the same `key` as an earlier one."""
        seen: dict[str, str] = {}
        for name in names:
            if key(name) in seen:
                self.complain_of_same_name(name, seen[key(name)])
            seen[key(name)] = name

    def require(self, written: Mapping[Any, object], keys: Iterable[str], entry: str) -> None:
        """Note a problem for each of the `keys` that is not among those `written` in an entry."""
        for key in keys:
            if key not in written:
                hint = if_offered("init", "Add it; `critprint init` shows how.") or "Add it."
                self.complain(entry, f"missing key '{key}'", hint)

    def _problem(self, error: msgspec.ValidationError, shape: type, entry: str = "") -> Problem:
        """msgspec's complaint about a value that should be a `shape`, in plain words."""
        message, _, path = str(error).partition(" - at ")
        what = re.sub("|".join(map(re.escape, _PLAIN_WORDS)), _plain_word, message)
        is_at_top = not entry and not path
        hint = _hint(what, shape, path, self.supplied_keys if is_at_top else ())
        return Problem(self.where(entry, _place(path)), what, hint)

    def _problems_by_entry(self, content: Mapping[str, Any], shape: type) -> list[Problem]:
        """The problem of each named entry, such as known.Haste, that does not suit the shape.

        They are converted one by one, as msgspec's messages leave out their names.
        """
        problems = []
        for section in msgspec.structs.fields(shape):
            written = content.get(section.encode_name)
            for name, entry, entry_shape in _named_entries(section, written):
                try:
                    msgspec.convert(entry, entry_shape)
                except msgspec.ValidationError as error:
                    place = f"{section.encode_name}.{name}"
                    problems.append(self._problem(error, entry_shape, place))
        return problems

    def _check_format(self, usual_format: int) -> None:
        """Refuse a file whose format number is missing, invalid, or too new for this release.

        `usual_format` is the number that the hint tells the user to write.
        """
        number = self.format
        if type(number) is int and number > FORMAT:
            what = f"format {number} is newer than this critprint, which reads format {FORMAT}"
            self.complain("", what, "Upgrade critprint.")
        elif type(number) is not int or number < 1:
            hint = f"Start the file with: format = {usual_format}"
            self.complain("", "no valid format number", hint)
        refuse(self.problems)


def comparing_hint() -> str:
    """The hint for a problem that has no better one: to compare the file with the one from `init`.

    It is '' where the user cannot run `init`, as in the studio.
    """
    return if_offered("init", "Compare it with the file that `critprint init` writes.")


class _NamedEntry(NamedTuple):
    name: str
    written: object
    shape: type  # what it should be


def _named_entries(section: msgspec.structs.FieldInfo, written: object) -> Iterator[_NamedEntry]:
    """The name, the value and the expected type of each entry `written` in one section of a file.

    A section has such entries if it is a table by name, or a list whose items name themselves, as
    the conditions do.
    """
    section_shape = section.type
    if get_origin(section_shape) is Annotated:
        section_shape = get_args(section_shape)[0]
    if get_origin(section_shape) is dict and isinstance(written, dict):
        _, entry_shape = get_args(section_shape)
        for name, entry in written.items():
            yield _NamedEntry(name, entry, entry_shape)
    elif section.encode_name in NAMED_LISTS and isinstance(written, list):
        name_key, entry_shape = NAMED_LISTS[section.encode_name], get_args(section_shape)[0]
        for entry in written:
            if isinstance(entry, dict) and entry.get(name_key):
                yield _NamedEntry(entry[name_key], entry, entry_shape)


def _plain_word(found: re.Match[str]) -> str:
    """The plain words for a phrase that was matched in one of msgspec's messages."""
    return _PLAIN_WORDS[found[0]]


def _place(path: str) -> str:
    """A place in a file as a person counts: msgspec's `$.terms[1].text` is 'terms 2.text'."""
    path = path.rpartition("$")[2].strip("`.").replace("[...]", "")
    return re.sub(r"\[(\d+)\]", lambda found: f" {int(found[1]) + 1}", path)


def _hint(message: str, shape: type, path: str, not_offered: Collection[str]) -> str:
    """A hint for a problem whose `message` concerns the value at msgspec's `path` within a `shape`.

    For an unknown key or name it suggests those that are valid there, less any `not_offered`. Any
    other problem gets the general hint.
    """
    unknown = re.match(r"unknown (?P<noun>key|name) '(?P<typed>.*)'", message)
    if not unknown:
        return comparing_hint()
    is_key = unknown["noun"] == "key"
    choices: list[str] = []
    for expected in _types_at(path, shape):
        if isinstance(expected, inspect.StructType) and is_key:
            choices += [field.encode_name for field in expected.fields]
        elif isinstance(expected, inspect.LiteralType) and not is_key:
            choices += map(str, expected.values)
    choices = [choice for choice in choices if choice not in not_offered]
    return suggest(unknown["typed"], choices) if choices else comparing_hint()


def _types_at(path: str, shape: type) -> list[inspect.Type]:
    """The types that a value may have at one of msgspec's paths, such as `$.rules[1]`."""
    steps = _PATH_STEP.findall(path.rpartition("$")[2])
    if path.startswith("`key` in"):
        steps.append(_KEY_STEP)
    types = _alternatives(inspect.type_info(shape))
    for step in steps:
        inner_types = [inner for outer in types for inner in _types_inside(outer, step)]
        types = [option for inner in inner_types for option in _alternatives(inner)]
    return types


def _types_inside(outer: inspect.Type, step: str) -> list[inspect.Type]:
    """The types of the field, the items or the keys that one step of a path leads to."""
    if isinstance(outer, inspect.StructType):
        return [field.type for field in outer.fields if step == f".{field.encode_name}"]
    if isinstance(outer, inspect.DictType):
        return [outer.key_type if step == _KEY_STEP else outer.value_type]
    if isinstance(outer, inspect.CollectionType):
        return [outer.item_type]
    return []


def _alternatives(expected: inspect.Type) -> list[inspect.Type]:
    """Each member of a union, or else the type alone."""
    return list(expected.types) if isinstance(expected, inspect.UnionType) else [expected]
