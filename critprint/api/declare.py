"""Options are declared once, here for Python and for the command line alike."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from critprint.errors import OptionError, suggest


class Option(NamedTuple):
    parse: Callable[[str], Any]  # raises a ValueError that says what is wrong
    metavar: str  # empty for a flag
    help: str
    default: str | None = None
    repeats: bool = False  # then `parse` gives a list for each value, and they are joined

    def read(self, name: str, value: object) -> Any:
        """Python's values are read as if they had been typed, so that one check serves both."""
        if value is None:
            value = () if self.default is None else self.default
        items = value if isinstance(value, list | tuple) else [value]
        texts = [f"{it[0]}-{it[-1]}" if isinstance(it, range) and it else str(it) for it in items]
        try:
            if self.repeats:
                return tuple(each for text in texts for each in self.parse(text))
            return self.parse(",".join(texts)) if texts else None
        except ValueError as error:
            raise OptionError(name, str(error)) from None


def declare(
    parse: Callable[[str], Any],
    metavar: str,
    help: str,
    default: str | None = None,
    repeats: bool = False,
) -> Any:
    """An option, typed as the value that it stands for."""
    return Option(parse, metavar, help, default, repeats)


class Options:
    """A job's options, read and checked. A subclass declares more, and inherits the rest."""

    def __init__(self, given: Mapping[str, object]) -> None:
        declared = self.declared()
        for name in given.keys() - declared.keys():
            raise OptionError(name, f"There is no such option here. {suggest(name, declared)}")
        self.given = {name: value for name, value in given.items() if value is not None}
        for name, option in declared.items():
            setattr(self, name, option.read(name, given.get(name)))

    @classmethod
    def declared(cls) -> dict[str, Option]:
        names = dict.fromkeys(name for each in cls.__mro__ for name in vars(each))
        return {name: it for name in names if isinstance(it := getattr(cls, name, None), Option)}
