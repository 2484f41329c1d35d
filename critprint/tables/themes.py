"""Themes: the built-in ones, and a group's own file laid over one of them."""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from critprint import limits
from critprint.errors import CritprintError, OptionError, Problem, quote, refuse, suggest, warn
from critprint.press.colour import LEGIBLE, Colour, contrast, from_hex
from critprint.press.fonts import Font, Fonts, load_font
from critprint.press.icons import known_icon
from critprint.press.pen import Style
from critprint.press.pictures import Picture, find_picture
from critprint.press.theme import Theme
from critprint.readers.files import read_bytes
from critprint.tables.house import built_in
from critprint.tables.toml_file import TomlFile, read_small_text

THEMES = ("parchment", "color", "ink-saver")

_HEX = re.compile("#?([0-9a-f]{3}){1,2}", re.IGNORECASE)


class _ThemeFile(Struct, forbid_unknown_fields=True):
    base: str = THEMES[0]
    title: Annotated[str, Meta(max_length=limits.CELL_CHARACTERS)] = ""
    emblem: str = ""
    back: str = ""
    heading_font: str = ""
    body_font: str = ""
    colors: dict[str, str] = {}
    filled: bool | None = None
    textured: bool | None = None


def load_style(theme: str | Path = THEMES[0], font: Path | None = None) -> Style:
    """`theme` is a built-in name or a file. `font` has characters that the others lack."""
    chosen, extra = load_theme(theme), _font(font) if font else None
    return Style(chosen, Fonts(extra, chosen.heading_font, chosen.body_font))


def load_theme(theme: str | Path) -> Theme:
    if name := _built_in_name(str(theme)):
        file = TomlFile(name, built_in(f"themes/{name}.toml").decode())
        return _read(file, Path(), is_root=name == THEMES[0])
    path = Path(theme)
    if not path.suffix and not path.is_file():
        hint = f"{suggest(path.name, THEMES)} Or give a TOML file."
        raise OptionError("theme", f"{quote(str(theme))} is not a theme. {hint}")
    file = TomlFile(path.name, read_small_text(path))
    own = _read(file, path.parent)
    _warn_of_faint_colours(own, file)
    return own


def _built_in_name(typed: str) -> str | None:
    name = typed.strip().lower().replace("colour", "color")
    return name if name in THEMES else None


def _read(file: TomlFile, folder: Path, is_root: bool = False) -> Theme:
    typed = file.whole(_ThemeFile)
    if not _built_in_name(typed.base):
        what = f"{quote(typed.base)} is not a built-in theme"
        raise CritprintError(Problem(file.where("base"), what, suggest(typed.base, THEMES)))
    base = Theme({}, True, True) if is_root else load_theme(typed.base)
    return Theme(
        base.colours | _colours(file, typed.colors, base),
        base.filled if typed.filled is None else typed.filled,
        base.textured if typed.textured is None else typed.textured,
        " ".join(typed.title.split()),
        _emblem(typed.emblem, folder, file.where("emblem")),
        find_picture(folder / typed.back, file.where("back")) if typed.back else None,
        _font(folder / typed.heading_font) if typed.heading_font else None,
        _font(folder / typed.body_font) if typed.body_font else None,
    )


def _colours(file: TomlFile, typed: dict[str, str], base: Theme) -> dict[str, Colour]:
    for role, code in typed.items():
        if base.colours and role.lower() not in base.colours:
            file.complain("colors", f"unknown key {quote(role)}", suggest(role, base.colours))
        elif not _HEX.fullmatch(code.strip()):
            hint = 'Write it like "#0F3B40".'
            file.complain(f"colors.{role}", f"{quote(code)} is not a colour", hint)
    refuse(file.problems)
    return {role.lower(): from_hex(code.strip()) for role, code in typed.items()}


def _emblem(typed: str, folder: Path, where: str) -> str | Picture:
    if Path(typed).suffix:
        return find_picture(folder / typed, where) or ""
    return known_icon(typed, where)


def _font(path: Path) -> Font:
    return load_font(read_bytes(path, limits.FONT_BYTES), str(path))


def _warn_of_faint_colours(theme: Theme, file: TomlFile) -> None:
    typed = {role.lower() for role in file.content.get("colors", ())}
    for role in sorted(typed - {"paper", "trim"} | ({"ink"} if "paper" in typed else set())):
        if (ratio := contrast(theme.colours[role], theme.colours["paper"])) < LEGIBLE:
            warn(
                f"{file.where(f'colors.{role}')}: too faint to read on the paper "
                f"({int(ratio * 10) / 10} to 1, where {LEGIBLE} is needed), "
                "so lettering takes a stronger shade of it."
            )
