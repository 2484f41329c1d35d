"""Theme files: the built-in ones, and a group's own laid over one of them."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from critprint import limits
from critprint.errors import CritprintError, OptionError, Problem, quote, refuse, suggest, warn
from critprint.press.color import LEGIBLE, Color, contrast, from_hex
from critprint.press.theme import Theme
from critprint.readers.files import read_toml_text
from critprint.tables.toml_file import TomlFile, built_in_bytes, parse_toml

THEMES = ("parchment", "color", "ink-saver")
THEME_FORMAT = 1

_HEX = re.compile("#?([0-9a-f]{3}){1,2}", re.IGNORECASE)  # such as #0F3B40 or fa0


class ThemeKeys(Struct, forbid_unknown_fields=True):
    """The keys that a theme file may have."""

    base: str = THEMES[0]
    title: Annotated[str, Meta(max_length=limits.CELL_CHARACTERS)] = ""
    emblem: str = ""
    back: str = ""
    heading_font: str = ""
    body_font: str = ""
    colors: dict[str, str] = {}
    filled: bool | None = None
    textured: bool | None = None


class ThemeFile(NamedTuple):
    """A theme as its file gives it. The pictures and fonts that it names are yet to be opened."""

    path: Path
    keys: ThemeKeys
    theme: Theme


def read_theme(typed: str, encoding: str | None = None) -> ThemeFile:
    """A built-in theme by its name, or a group's own from its file.

    A group's theme gets a warning for each color that is too faint to read.
    """
    path = Path(typed)
    if name := _built_in_name(typed):
        text = built_in_bytes(f"themes/{name}.toml").decode()
        return _laid_over_base(TomlFile(name, text), path, is_root=name == THEMES[0])
    if not path.suffix and not path.is_file():
        hint = f"{suggest(typed, THEMES)} Or give a TOML file."
        raise OptionError("theme", f"{quote(typed)} is not a theme. {hint}")
    file = TomlFile(path.name, read_toml_text(path, encoding), usual_format=THEME_FORMAT)
    own_theme = _laid_over_base(file, path)
    _warn_of_faint_colors(own_theme)
    return own_theme


def holds_theme(path: Path) -> bool:
    """Whether a file is a TOML theme: it has one of a theme's keys, or 'theme' in its name."""
    if path.suffix.lower() != ".toml":
        return False
    with suppress(CritprintError):
        keys = parse_toml(read_toml_text(path, None), path.name)
        if not keys.keys().isdisjoint(ThemeKeys.__struct_fields__):
            return True
    return "theme" in path.stem.lower()


def _built_in_name(typed: str) -> str | None:
    """The built-in theme that was typed, such as 'ink-saver' for 'Ink Saver', or else None."""
    name = re.sub("[ _]", "-", typed.strip().lower()).replace("colour", "color")
    return name if name in THEMES else None


def _laid_over_base(file: TomlFile, path: Path, is_root: bool = False) -> ThemeFile:
    """The theme in a file, with its base's values for all that the file leaves out.

    The root is the built-in theme that has no base, and so gives every color itself.
    """
    if "colors" not in file.content and "colours" in file.content:
        file.content["colors"] = file.content.pop("colours")
    keys = file.convert_all(ThemeKeys)
    if not _built_in_name(keys.base):
        what = f"{quote(keys.base)} is not a built-in theme"
        raise CritprintError(Problem(file.where("base"), what, suggest(keys.base, THEMES)))
    base = Theme({}, filled=True, textured=True) if is_root else read_theme(keys.base).theme
    theme = Theme(
        colors=base.colors | _read_colors(file, keys.colors, base),
        filled=base.filled if keys.filled is None else keys.filled,
        textured=base.textured if keys.textured is None else keys.textured,
        title=" ".join(keys.title.split()),
    )
    return ThemeFile(path, keys, theme)


def _read_colors(file: TomlFile, codes_by_role: dict[str, str], base: Theme) -> dict[str, Color]:
    """The colors that a theme file gives as hex codes, by their roles in lower case, such as 'ink'.

    A bad code is refused, and so is a role that the base theme lacks, if that has any colors.
    """
    for role, code in codes_by_role.items():
        if base.colors and role.lower() not in base.colors:
            file.complain("colors", f"unknown key {quote(role)}", suggest(role, base.colors))
        elif not _HEX.fullmatch(code.strip()):
            hint = 'Write it like "#0F3B40".'
            file.complain(f"colors.{role}", f"{quote(code)} is not a color", hint)
    refuse(file.problems)
    return {role.lower(): from_hex(code.strip()) for role, code in codes_by_role.items()}


def _warn_of_faint_colors(file: ThemeFile) -> None:
    """Warn of each color for lettering that has too little contrast with the theme's paper.

    Only the ink, and the colors that the file itself sets, are looked at.
    """
    colors = file.theme.colors
    typed_roles = {role.lower() for role in file.keys.colors}
    lettering_roles = {"ink"} | (typed_roles - {"paper", "trim"})
    for role in sorted(lettering_roles):
        ratio = contrast(colors[role], colors["paper"])
        if ratio < LEGIBLE:
            rounded_down = int(ratio * 10) / 10  # so that it never reads as enough
            warn(
                f"{file.path.name}, colors.{role}: too faint to read on the paper "
                f"({rounded_down} to 1, where {LEGIBLE} is needed), "
                "so lettering takes a stronger shade of it."
            )
