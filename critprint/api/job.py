"""What makes a function a job, and one run of it: its options read, and what follows from them."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from functools import cache, cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar, get_args

from critprint.api.option_kinds import Option
from critprint.api.options import Options, Whole, option_in, system_options
from critprint.errors import OptionError, option, suggest
from critprint.model.creature import Creature
from critprint.press.imposition import CardSheet, impose
from critprint.press.paper import OFFICE_PAPERS, PAPERS, Size
from critprint.systems import SYSTEMS
from critprint.tables.house import Tables, built_in_tables

if TYPE_CHECKING:
    from critprint.press.pen import Style
    from critprint.readers.creatures.profile import Profile
    from critprint.readers.creatures.roster import Roster

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def public(
    function: Callable[Concatenate["Job", Parameters], Result],
) -> Callable[Parameters, Result]:
    """Make a function into a job, which callers call without its first parameter.

    That parameter gets a `Job`, which holds the options as read. The function's keyword parameters
    say which options it takes: `help()` explains them, and a misspelled one gets a suggestion.
    """
    signature = _signature_for_users(function)
    keywords = {
        name
        for name, parameter in signature.parameters.items()
        if parameter.kind != parameter.VAR_POSITIONAL
    }

    @wraps(function)
    def run_job(*arguments: Parameters.args, **options: Parameters.kwargs) -> Result:
        for name in options:
            if name not in keywords:
                hint = suggest(name, options_of(function))
                raise OptionError(name, f"There is no such option here. {hint}")
        return function(Job(function, options), *arguments, **options)

    # These three are what `help()` and editors show.
    run_job.__doc__ = _docstring_for_users(function)
    run_job.__annotations__ = {
        name: hint for name, hint in function.__annotations__.items() if hint is not Job
    }
    vars(run_job)["__signature__"] = signature
    return run_job


@cache
def options_of(function: Callable[..., object]) -> dict[str, Option[Any]]:
    """A job's options, by parameter. A job with a `**` parameter also takes every system's own."""
    function = inspect.unwrap(function)
    options = {}
    for parameter, annotation in function.__annotations__.items():
        if declared := option_in(annotation):
            options[parameter] = declared
    if function.__code__.co_flags & inspect.CO_VARKEYWORDS:
        options |= system_options()
    return options


def _docstring_for_users(function: Callable[..., object]) -> str:
    """A job's docstring, followed by the help of each of its options."""
    lines = [f"{name}: {declared.full_help}" for name, declared in options_of(function).items()]
    return "\n".join([inspect.getdoc(function) or "", "", *lines])


def _signature_for_users(function: Callable[..., object]) -> inspect.Signature:
    """A job's signature without its `Job`, and with each option's plain type and real default."""
    signature = inspect.signature(function)
    options = options_of(function)
    _job, *after_job = signature.parameters.values()
    parameters = [
        parameter
        for parameter in after_job
        if parameter.name not in options and parameter.kind != parameter.VAR_KEYWORD
    ]
    for name, declared in options.items():
        if name in function.__annotations__:
            hint = get_args(function.__annotations__[name])[0]
        else:  # a system's option
            hint = bool if declared.is_flag else Whole
        default = False if declared.is_flag else declared.default
        kind = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(name, kind, default=default, annotation=hint))
    return signature.replace(parameters=parameters)


class Job(Options):
    """One run of a job. Each option is an attribute: its value as read, or else its default."""

    def __init__(self, function: Callable[..., object], arguments: Mapping[str, Any]) -> None:
        """Read each option that `function` takes from `arguments`, and set it as an attribute.

        `arguments` holds what the caller passed, by parameter. An option that is missing gets its
        default.
        """
        self.given: dict[str, Any] = {}  # the options not left to their defaults, as they came
        for parameter, declared in options_of(function).items():
            given = arguments.get(parameter)
            value = declared.value_of(given)
            setattr(self, declared.name, value)
            is_off_or_empty = value is False or value == ()
            if given is not None and not is_off_or_empty:
                self.given[declared.name] = given

    @cached_property
    def tables(self) -> Tables:
        """The built-in tables, with the group's house rules if it has any."""
        if folder := self.data or os.environ.get("CRITPRINT_DATA"):
            return Tables(SYSTEMS, Path(folder), self.encoding)
        return built_in_tables(*SYSTEMS.values())

    @cached_property
    def roster(self) -> "Roster":
        """The creatures that the option `party` lists. The roster can also find a built-in one."""
        return self.roster_of(self.party)

    @cached_property
    def target_creature(self) -> Creature | None:
        """The creature that the option `target` names, if it was given."""
        return None if self.target is None else self.roster.target(self.target)

    def roster_of(
        self, files_and_names: Iterable[str | Path], beside: Sequence["Profile"] = ()
    ) -> "Roster":
        """A roster of the creatures in some files, and of some that are named, such as '3 ghouls'.

        A name may be that of a creature in those files, of one among `beside`, or of a built-in
        one. Those `beside` join the roster only if they are named.
        """
        from critprint.readers.creatures.roster import Roster, read_profiles  # late, as few need it

        profiles = read_profiles(files_and_names, self.encoding, beside, self.tables.templates)
        return Roster(profiles, self.tables.weapons, self.tables.core)

    @cached_property
    def style(self) -> "Style":
        """The theme and fonts to print with, as the options `theme` and `font` choose them."""
        from critprint.api.style import open_style  # late, as `roll` needs no ReportLab

        return open_style(self.theme, self.font, self.encoding)

    @cached_property
    def sheet(self) -> CardSheet:
        """Where the cards lie on each sheet of paper."""
        return impose(self.paper, self.card_size, self.backs, self.bleed, self.margin)

    @property
    def insert_size(self) -> Size:
        """The size of a panel for a GM screen, from the options `paper` and `orientation`.

        If no orientation was given, a standard paper such as A4 is landscape, and any other WxH
        stays as it was typed.
        """
        is_named = any(self.paper is paper for paper in PAPERS.values())
        is_sheet_of_paper = is_named or self.paper in OFFICE_PAPERS.values()
        if not self.orientation and not is_sheet_of_paper:
            return self.paper
        wants_landscape = self.orientation != "portrait"
        return self.paper if self.paper.landscape == wants_landscape else self.paper.turned()

    @property
    def ink_advice(self) -> str:
        """A sentence that offers themes that use less ink, or '' if this one has no texture."""
        if not self.style.theme.textured:
            return ""
        lighter = option("theme", "color")
        lightest = option("theme", "ink-saver")
        return f"{lighter} uses less ink, and {lightest} the least."


Advance = Callable[[int], None]  # takes the steps just done


class Display(NamedTuple):
    """How a job shows its progress. A job shows nothing unless its caller sets `DISPLAY`."""

    bar: Callable[[str, int], AbstractContextManager[Advance]]
    mention: Callable[[str], None]


_SILENT = Display(
    bar=lambda doing, total: nullcontext(lambda steps: None), mention=lambda text: None
)
DISPLAY = ContextVar("display", default=_SILENT)


def progress(doing: str, steps: int) -> AbstractContextManager[Advance]:
    """Show a progress bar for a `with` block, which gets the function that advances it.

    `doing` is its label, such as 'Cards'. Nothing shows unless the job's caller has set `DISPLAY`,
    as the command line does.
    """
    return DISPLAY.get().bar(doing, steps)


def mention(text: str) -> None:
    """Tell the user something that is no part of the job's answer.

    Nothing shows unless the job's caller has set `DISPLAY`, as the command line does.
    """
    DISPLAY.get().mention(text)
