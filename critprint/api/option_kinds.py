"""The kinds of option: a flag, one value with or without a default, and repeated values."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Generic, Self, TypeVar, overload

from critprint.api import values
from critprint.errors import OptionError

Value = TypeVar("Value")


class Option(Generic[Value]):
    """An option with one value and a default. It is declared as an attribute of a class.

    The attribute gives the option its name. On a job, that attribute is the value as `read`
    returns it. A job that does not take the option has the default.
    """

    repeats = False

    def __init__(
        self, help: str, metavar: str, read: Callable[[object], Value], *, default: object
    ) -> None:
        self.name = ""
        self.help = help
        self.metavar = metavar  # what stands for the value in the help; a flag has none
        self.read: Callable[[object], object] = read
        self.default = default  # as a user would give it
        self._variants: list[Option[Value]] = []

    def __set_name__(self, owner: object, name: str) -> None:
        """Name the option, and its variants, after the class attribute that it is assigned to."""
        for option in (self, *self._variants):
            option.name = name

    @overload
    def __get__(self, job: None, owner: object) -> Self: ...
    @overload
    def __get__(self, job: object, owner: object) -> Value: ...
    def __get__(self, job: object, owner: object) -> object:
        """Give a job the default value, and give the class the option itself.

        Python comes here for a job only if the job has set no value of its own.
        """
        return self if job is None else self.value_of(None)

    def variant(
        self,
        help: str = "",
        metavar: str = "",
        read: Callable[[object], Value] | None = None,
        default: object = None,
    ) -> Self:
        """A copy of the option, for a job that explains it, reads it or defaults it in its own way.

        What is not given stays the same. The copy is remembered, so that it gets the option's name
        once that is known.
        """
        variant = copy(self)
        variant.help = help or self.help
        variant.metavar = metavar or self.metavar
        variant.read = read or self.read
        variant.default = self.default if default is None else default
        self._variants.append(variant)
        return variant

    @property
    def is_flag(self) -> bool:
        return not self.metavar

    @property
    def is_path(self) -> bool:
        """Whether the option's value may name a file or a folder."""
        return self.metavar in ("FILE", "DIR", "PATH", "NAME_OR_FILE")

    @property
    def full_help(self) -> str:
        return self.help if self.default is None else f"{self.help}  [default: {self.default}]"

    def value_of(self, given: object) -> object:
        """Read what a user gave for this option. None asks for the default."""
        try:
            return self._when_not_given() if given is None else self.read(given)
        except ValueError as error:
            raise OptionError(self.name, str(error)) from None

    def _when_not_given(self) -> object:
        return None if self.default is None else self.read(self.default)


class NoDefault(Option[Value | None]):
    """An option with one value, which is None unless it is given."""

    def __init__(self, help: str, metavar: str, read: Callable[[object], Value]) -> None:
        super().__init__(help, metavar, read, default=None)


class Flag(Option[bool]):
    """An option that is off unless it is given."""

    def __init__(self, help: str) -> None:
        super().__init__(help, "", values.flag, default=None)

    def _when_not_given(self) -> bool:
        return False


class Repeated(Option[tuple[Value, ...]]):
    """An option that may be given many times. `read` gives the values of one such time: 'a,b'."""

    repeats = True

    def __init__(self, help: str, metavar: str, read: Callable[[object], Sequence[Value]]) -> None:
        def read_all(given: object) -> tuple[Value, ...]:
            items = given if isinstance(given, list | tuple) else [given]
            return tuple(value for item in items for value in read(item))

        super().__init__(help, metavar, read_all, default=None)

    def _when_not_given(self) -> tuple[()]:
        return ()
