"""What every command shares: `critprint.toml`, negative arguments, and usage errors."""

import re
from pathlib import Path
from typing import Any

import click

from critprint.cli.console import plain, warn
from critprint.errors import OptionError, Problem, refuse, suggest
from critprint.readers.tables import SETTINGS_FILE
from critprint.readers.toml_file import parse_toml, read_small_text


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not set(args) & set(ctx.help_option_names):
            ctx.default_map = self._defaults(ctx)
        return super().parse_args(ctx, self._with_real_minus(args))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OptionError as error:
            raise click.UsageError(plain(str(error)), ctx) from None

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
        for key, value in parse_toml(read_small_text(path, warn), SETTINGS_FILE).items():
            name = key.lower().replace("_", "-")
            if name not in known:
                problems.append(
                    Problem(SETTINGS_FILE, f"unknown key '{key}'", suggest(name, known))
                )
            elif option := own.get(name):
                try:
                    defaults[str(option.name)] = _as_typed(option, value, ctx)
                except click.BadParameter as error:
                    problems.append(Problem(f"{SETTINGS_FILE}, {key}", error.message))
        refuse(problems)
        return defaults


def _every_option(root: click.Context) -> list[str]:
    group = root.command
    assert isinstance(group, click.Group)
    commands = filter(None, (group.get_command(root, name) for name in group.list_commands(root)))
    return sorted({name for command in commands for name in _options(command)})


def _options(command: click.Command) -> dict[str, click.Option]:
    """By their long names."""
    options = (each for each in command.params if isinstance(each, click.Option))
    return {max(option.opts, key=len).lstrip("-"): option for option in options}


def _as_typed(option: click.Option, value: object, ctx: click.Context) -> object:
    """A TOML value as it would be typed after the option, once it is known to be valid."""
    words = [str(each) for each in (value if isinstance(value, list) else [value])]
    typed = words if option.multiple else ",".join(words)
    option.type_cast_value(ctx, typed)
    return typed
