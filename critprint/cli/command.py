"""What every command shares: `critprint.toml`, negative arguments, and usage errors."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from critprint.cli.console import plain
from critprint.errors import CritprintError, OptionError, Problem, refuse, suggest
from critprint.tables.house import SETTINGS_FILE
from critprint.tables.toml_file import parse_toml, read_small_text


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not set(args) & set(ctx.help_option_names):
            ctx.default_map = self._defaults(ctx)
        return super().parse_args(ctx, self._with_real_minus(args))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OptionError as error:
            for name in given(ParameterSource.DEFAULT_MAP):
                if str(error).startswith(f"--{name}"):
                    raise CritprintError(Problem(f"{SETTINGS_FILE}, {name}", str(error))) from None
            raise click.UsageError(plain(error.what), ctx) from None

    def _with_real_minus(self, args: list[str]) -> list[str]:
        """So that an argument such as '-3' or '-1 (1d8-1)' is not taken for an option."""
        valued = {
            name for each in _options(self).values() if not each.is_flag for name in each.opts
        }
        return [
            f"−{arg[1:]}" if re.match(r"-[0-9]", arg) and before not in valued else arg
            for before, arg in zip(["", *args], args, strict=False)
        ]

    def _defaults(self, ctx: click.Context) -> dict[str, object]:
        """The settings file's values for this command. Those for other commands are let be."""
        if not (path := Path(SETTINGS_FILE)).exists():
            return {}
        known = _every_option(ctx.find_root())
        own, defaults, problems = _options(self), {}, []
        for key, value in parse_toml(read_small_text(path), SETTINGS_FILE).items():
            name = key.lower().replace("_", "-")
            if isinstance(value, dict):
                hint = "Put its keys at the top; each applies to every command that has it."
                problems.append(Problem(SETTINGS_FILE, f"[{key}] is a section", hint))
            elif name not in known:
                problems.append(
                    Problem(SETTINGS_FILE, f"unknown key '{key}'", suggest(name, known))
                )
            elif option := own.get(name):
                try:
                    defaults[str(option.name)] = _as_typed(option, value, ctx)
                except click.BadParameter as error:
                    if not _suits_any(known[name], value, ctx):  # as ac = "10-20" suits handouts
                        problems.append(Problem(f"{SETTINGS_FILE}, {key}", error.message))
        refuse(problems)
        return defaults


def given(source: ParameterSource = ParameterSource.COMMANDLINE) -> Iterator[str]:
    """The long names of the running command's options that were typed, or came from `source`."""
    ctx = click.get_current_context()
    for name, option in _options(ctx.command).items():
        if ctx.get_parameter_source(str(option.name)) == source:
            yield name


def _every_option(root: click.Context) -> dict[str, list[click.Option]]:
    group = root.command
    assert isinstance(group, click.Group)
    commands = filter(None, (group.get_command(root, name) for name in group.list_commands(root)))
    found = defaultdict(list)
    for command in commands:
        for name, option in _options(command).items():
            found[name].append(option)
    return dict(sorted(found.items()))


def _suits_any(options: list[click.Option], value: object, ctx: click.Context) -> bool:
    for option in options:
        with suppress(click.BadParameter):
            _as_typed(option, value, ctx)
            return True
    return False


def _options(command: click.Command) -> dict[str, click.Option]:
    """By their long names."""
    options = (each for each in command.params if isinstance(each, click.Option))
    return {max(option.opts, key=len).lstrip("-"): option for option in options}


def _as_typed(option: click.Option, value: object, ctx: click.Context) -> object:
    """A TOML value as it would be typed after the option, once it is known to be valid."""
    words = [str(each) for each in (value if isinstance(value, list) else [value])]
    if isinstance(option.type, click.Path):  # no shell has been here to do it
        words = [os.path.expanduser(word) for word in words]  # noqa: PTH111
    typed = words if option.multiple else ",".join(words)
    option.type_cast_value(ctx, typed)
    return typed
