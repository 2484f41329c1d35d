"""A frozen value whose attributes are the keys of a command's JSON, and its text for a terminal."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, TypeVar, dataclass_transform

ABSENT: Any = object()  # for a key that the JSON leaves out. Its attribute is None

# The control characters but for the newline, and those that reverse the direction of text.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

_PIPED_WIDTH = 200  # columns, where the text does not go to a terminal

V = TypeVar("V")


class _Frozen(Mapping[str, V]):
    """A mapping that cannot be changed, with the same keys and values as the JSON."""

    def __init__(self, fields: Mapping[str, V]) -> None:
        """Keep the fields, less any whose value is `ABSENT`, which the JSON leaves out."""
        self._fields: Mapping[str, V]
        vars(self)["_fields"] = {key: value for key, value in fields.items() if value is not ABSENT}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{name} cannot be changed")

    def __getitem__(self, key: str) -> V:
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._fields})"


class Named(_Frozen[V]):
    """Values whose names come from the tables, such as a system's categories."""

    def __getattr__(self, name: str) -> V:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(name)
        return self._fields[name]


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Answer(_Frozen[Any]):
    """A command's result.

    A subclass lists its keys as a dataclass would, and a key that is not given is absent.
    """

    def __init__(self, **fields: Any) -> None:
        """Make each key that the class declares an attribute too, which is None if it is absent."""
        super().__init__(fields)
        vars(self).update({key: self._fields.get(key) for key in type(self).__annotations__})

    def worded(self, lines: Callable[[], Iterable[str]]) -> Self:
        """Give this answer the function that makes its lines of text, and return the same answer.

        `str()` calls that function, so the text is laid out only if it is wanted.
        """
        vars(self)["_lines"] = lines
        return self

    def __str__(self) -> str:
        lines = vars(self).get("_lines")
        return "\n".join(lines()) if lines else repr(self)

    def __getstate__(self) -> dict[str, object]:
        """The state to pickle. The text is laid out now, since a lambda cannot be pickled."""
        state = dict(vars(self))
        if "_lines" in state:
            state["_lines"] = [str(self)].copy  # a function that gives the lines
        return state


def escape_controls(text: str) -> str:
    """A text with its control characters spelled out, so that it cannot steer the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0]).strip("'"), text)


def text_table(heads: Sequence[str], rows: Iterable[Sequence[str]], figures: bool = False) -> str:
    """A table for the terminal.

    Long cells wrap, and are never cut short. With `figures`, every column but the first is aligned
    to the right.
    """
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, head in enumerate(heads):
        holds_figures = figures and number > 0
        table.add_column(
            Text(escape_controls(head)),
            justify="right" if holds_figures else "left",
            overflow="fold",
        )
    for row in rows:
        table.add_row(*(Text(escape_controls(cell)) for cell in row))
    terminal = Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    with terminal.capture() as captured:
        terminal.print(table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())
