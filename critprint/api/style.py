"""A theme with its pictures and fonts opened, ready for the press."""

from pathlib import Path

from msgspec.structs import replace

from critprint import limits
from critprint.press.fonts import Font, Fonts, load_font
from critprint.press.icons import known_icon
from critprint.press.pen import Style
from critprint.press.pictures import Picture, find_picture
from critprint.readers.files import read_bytes
from critprint.tables.themes import THEMES, read_theme


def open_style(
    name: str = THEMES[0], font: Path | None = None, encoding: str | None = None
) -> Style:
    """Open a built-in theme or a theme file, with the pictures and fonts that it names.

    `font` is an extra font file, for characters that the other fonts lack.
    """
    path, keys, theme = read_theme(name, encoding)

    def beside_theme(typed: str) -> Path:
        """A path that the theme file gives, taken to start from that file's folder."""
        return path.parent / typed.strip().replace("\\", "/")

    def picture(typed: str, key: str) -> Picture | None:
        """The picture at a path that the theme gives under `key`, or None if the path is empty."""
        return find_picture(beside_theme(typed), f"{path.name}, {key}") if typed else None

    def theme_font(typed: str) -> Font | None:
        return _open_font(beside_theme(typed)) if typed else None

    is_emblem_a_file = bool(Path(keys.emblem).suffix)
    if is_emblem_a_file:
        emblem: str | Picture = picture(keys.emblem, "emblem") or ""
    else:
        emblem = known_icon(keys.emblem, f"{path.name}, emblem")
    heading = theme_font(keys.heading_font)
    body = theme_font(keys.body_font)
    fonts = Fonts(_open_font(font) if font else None, heading, body)
    return Style(replace(theme, emblem=emblem, back=picture(keys.back, "back")), fonts)


def _open_font(path: Path) -> Font:
    return load_font(read_bytes(path, limits.ART_BYTES), str(path))
