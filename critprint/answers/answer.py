"""A frozen value whose attributes are the keys of a command's JSON."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

ABSENT: Any = object()  # for a key that the JSON leaves out. Its attribute is None


class Answer(Mapping[str, Any]):
    """Also a mapping, just as the JSON is. `str()` gives what the command would print."""

    __slots__ = ("_fields", "_lines")
    _fields: dict[str, Any]
    _lines: Callable[[], Iterable[str]] | None

    def __init__(
        self, fields: Mapping[str, object], lines: Callable[[], Iterable[str]] | None = None
    ) -> None:
        object.__setattr__(self, "_fields", {key: _frozen(it) for key, it in fields.items()})
        object.__setattr__(self, "_lines", lines)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(name)
        return self.get(name)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{name} cannot be changed")

    def __getitem__(self, key: str) -> Any:
        if self._fields[key] is ABSENT:
            raise KeyError(key)
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return (key for key, value in self._fields.items() if value is not ABSENT)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Answer, (dict(self),)

    def __repr__(self) -> str:
        return f"Answer({dict(self)})"

    def __str__(self) -> str:
        return "\n".join(self._lines()) if self._lines else repr(self)


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return Answer(value)
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
