"""A command calls the job of its name, with the options that the job declares."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import click

from critprint.answers.answer import Answer, escape_controls
from critprint.api.job import options_of
from critprint.api.jobs import load_job
from critprint.api.option_kinds import Option
from critprint.api.options import Options
from critprint.api.settings import read_settings, settings_for
from critprint.cli.console import say, say_answer
from critprint.errors import CritprintError, OptionError, Problem, option, suggest, typed_option
from critprint.tables.house import SETTINGS_FILE


def example_help(*examples: str) -> str:
    """The end of a command's help. Its first line tells Click not to rewrap the examples."""
    return "\b\nExample:" + "".join(f"\n  critprint {example}" for example in examples)


class Group(click.Group):
    """The list of commands, which keeps their order and suggests a name for a misspelled one."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.commands:
            ctx.fail(f"No such command {cmd_name!r}. {suggest(cmd_name, self.commands)}")
        return self.commands[cmd_name]


class Command(click.Command):
    """A command that calls its job with the options that were typed or are in `critprint.toml`."""

    def __init__(
        self,
        name: str,
        *paragraphs: str,
        examples: Sequence[str],
        arguments: Sequence[click.Argument] = (),
        json: bool = False,
    ) -> None:
        """`paragraphs` are the command's help, and `json` says whether it takes `--json`."""
        self._arguments = arguments
        self._takes_json = json
        super().__init__(
            name,
            params=[*arguments],
            help="\n\n".join(paragraphs),
            epilog=example_help(*examples),
        )

    @cached_property
    def _job(self) -> Callable[..., Any]:
        return load_job(str(self.name))

    @cached_property
    def _options(self) -> dict[str, click.Option]:
        """The job's options, by parameter.

        They are made only for the command that runs, as making them imports its job.
        """
        options = options_of(self._job) | ({"json": Options.json} if self._takes_json else {})
        return {name: _as_click_option(name, declared) for name, declared in options.items()}

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        """The command's arguments and options. The options join them only now, when Click asks."""
        self.params = [*self._arguments, *self._options.values()]
        return super().get_params(ctx)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Give an argument such as '-3' a real minus sign, or Click would take it for an option."""
        flags_with_values = {
            flag for known in self._options.values() if not known.is_flag for flag in known.opts
        }
        words = []
        for previous, word in pairwise(["", *args]):
            is_negative_argument = re.match(r"-[0-9]", word) and previous not in flags_with_values
            words.append(word.replace("-", "−", 1) if is_negative_argument else word)
        return super().parse_args(ctx, words)

    def invoke(self, ctx: click.Context) -> None:
        """Run the job with what was typed and what is in `critprint.toml`, and print its result.

        A bad value from the settings is reported as a fault in that file, and any other as a usage
        error.
        """
        given = {
            name: value for name, value in ctx.params.items() if value not in (None, False, ())
        }
        typed = {name: value for name, value in given.items() if name in self._options}
        stored_settings = read_settings(encoding=typed.get("encoding"))
        settings = settings_for(self._job, stored_settings, given)
        as_json = typed.pop("json", stored_settings.get("json"))
        try:
            result = self._job(*self._positional(ctx), **settings, **typed)
        except OptionError as error:
            if error.name in settings:
                where = f"{SETTINGS_FILE}, {error.name.replace('_', '-')}"
                raise CritprintError(Problem(where, error.what)) from None
            what = f"{option(error.name)}: {error.what}" if error.name in typed else error.what
            raise click.UsageError(escape_controls(what), ctx) from None
        if isinstance(result, Answer):
            say_answer(result, as_json=bool(as_json))
        else:
            say(result.report)

    def _positional(self, ctx: click.Context) -> Iterator[object]:
        """The values of the command's arguments, in the order that its job takes them."""
        for argument in self._arguments:
            value = ctx.params[str(argument.name)]
            takes_many = argument.nargs == -1
            yield from value if takes_many else [value]


def _as_click_option(parameter: str, declared: Option[Any]) -> click.Option:
    """The Click option for a job's parameter. It passes on what was typed, for the job to read."""
    flags = [parameter, typed_option(declared.name)]
    if declared.name == "output":
        flags.append("-o")
    if declared.is_flag:
        return click.Option(flags, is_flag=True, help=declared.help)
    return click.Option(
        flags, metavar=declared.metavar, multiple=declared.repeats, help=declared.full_help
    )
