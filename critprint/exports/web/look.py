"""A theme as CSS and SVG: only the colors, textures and icons that the page has asked for."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from critprint.exports.web.typefaces import subset
from critprint.press.color import BLACK, WHITE, Color, is_dark, mix, readable, shaded
from critprint.press.fonts import Typeface
from critprint.press.icons import GRID, size_in_circle, svg_path
from critprint.press.pen import SHADES, Style, Texture
from critprint.press.theme import Role, Tone, ground_palette, palette

_LIT_BRIGHTNESS = 0.64  # of a button that stands out from its ground
_ICON_SHARE = 0.8  # of its medallion's width
_TEXTURE_PIXELS = (320, 320)
_FACES: dict[Typeface, str] = {
    "text": "font-family:text",
    "bold": "font-family:text;font-weight:bold",
    # No figures, as Cinzel's 1 looks like an I.
    "heading": "font-family:heading;font-weight:bold;unicode-range:U+0-2F,U+3A-FFFF",
}


class Symbol(NamedTuple):
    """An icon as an SVG symbol."""

    id: str
    view_box: str
    path: str


class WebLook:
    """Gives the template class names and icon ids, and then writes the CSS for those it gave."""

    def __init__(self, style: Style) -> None:
        self._theme = style.theme
        self._fonts = style.fonts
        self._rules: dict[str, Mapping[str, str]] = {}
        self._icons: dict[str, None] = {}  # a set that keeps its order

    def tone(self, role: Role) -> str:
        """The CSS class of something filled with this role's color. `css` will define it."""
        colors = palette(self._theme, Tone(role))
        plain = palette(self._theme, Tone(role, 0))
        name = f"tone-{role}"
        self._rules[name] = {
            "fill": _hex(colors.fill or self._theme.colors["paper"]),
            "on-fill": _hex(colors.accent),
            "rim": _hex(colors.trim if colors.fill else colors.accent),
            "accent": _hex(plain.accent),
            "on-accent": _hex(readable(self._theme.colors["paper"], plain.accent)),
        }
        return name

    def lit_button(self, role: Role) -> str:
        """The CSS classes of a button in this role's color, brightened to stand out from its frame.

        A theme that fills nothing with color gets the plain tone.
        """
        color = self._theme.colors[role]
        name = f"lit-{role}"
        brightness = max(*color, 0.01)  # never 0, even for black
        fill = shaded(color, _LIT_BRIGHTNESS / brightness)
        ink = readable(WHITE if is_dark(fill) else shaded(color, 0.2), fill)
        self._rules[name] = {"fill": _hex(fill), "on-fill": _hex(ink)}
        return f"{self.tone(role)} {name}" if self._theme.filled else self.tone(role)

    def ground(self, role: Role) -> str:
        """The CSS classes of a frame in this role's color, which `css` will define."""
        theme = self._theme
        name = f"ground-{role}"
        if name not in self._rules:
            colors = ground_palette(theme, role, theme.filled)
            shades = theme.ground_shades(role)
            self._rules[name] = {
                "ground": self._surface("ground", *shades) if theme.filled else _hex(WHITE),
                "on-ground": _hex(colors.ink),
                "line": _hex(colors.trim),
            }
        return f"{name} {self.tone(role)}"

    def icon(self, name: str) -> str:
        """The id of an icon's SVG symbol. Asking for it puts the symbol on the page."""
        self._icons[name] = None
        return f"icon-{name}"

    def symbols(self) -> Iterator[Symbol]:
        """The symbol of each icon that the page has asked for."""
        for name in self._icons:
            side = round(GRID / size_in_circle(name, _ICON_SHARE))
            corner = (GRID - side) // 2
            yield Symbol(self.icon(name), f"{corner} {corner} {side} {side}", svg_path(name))

    def css(self, text: str) -> str:
        """The theme's CSS, with fonts that are cut down to the characters of `text`."""
        rules = {f".{name}": variables for name, variables in self._rules.items()}
        rules = {":root": self._page_colors(), **rules}
        # The tones come first, so that a lit button's class overrides its tone.
        selectors = sorted(rules, key=lambda selector: "tone-" not in selector)
        blocks = [_variables_block(selector, rules[selector]) for selector in selectors]
        return "\n".join([*self._font_faces(text), *blocks])

    def _page_colors(self) -> dict[str, str]:
        """The CSS variables that hold for the whole page."""
        theme = self._theme
        plain = palette(theme, Tone("neutral", 0))
        outside = WHITE
        on_outside = BLACK
        if theme.textured:
            outside = shaded(theme.colors["neutral"], 0.25)
            on_outside = readable(theme.colors["trim"], outside)
        shield = palette(theme, Tone("critical", 0)).accent
        gilt = mix(plain.trim, WHITE, 0.45)
        return {
            "save": _hex(palette(theme, Tone("save", 0)).accent),
            "shield": _hex(shield),
            "on-shield": _hex(readable(theme.colors["paper"], shield)),
            "gilt": _hex(gilt),
            "on-gilt": _hex(readable(shield, gilt)),
            "paper": self._surface("paper", *theme.paper_shades),
            "ink": _hex(plain.ink),
            "muted": _hex(plain.muted),
            "trim": _hex(plain.trim),
            "outside": _hex(outside),
            "on-outside": _hex(on_outside),
        }

    def _font_faces(self, text: str) -> Iterator[str]:
        """A CSS @font-face for each typeface, with only the characters of `text` and its capitals.

        A bold that the print makes by thickening a regular font is left out.
        """
        for face, naming in _FACES.items():
            font = self._fonts.first(face)
            if not font.thickened:  # A browser thickens a font by itself.
                data = subset(font, text + text.upper())
                yield f"@font-face{{{naming};src:{_url('font/ttf', data)}}}"

    def _surface(self, texture: Texture, edge: Color, clearest: Color) -> str:
        """A CSS background: the texture shaded between two colors, or `edge` in a plain theme."""
        if not self._theme.textured:
            return _hex(edge)
        with Image.open(str(files("critprint.data") / "art" / f"{texture}.png")) as gray:
            small = gray.resize(_TEXTURE_PIXELS)
        file = BytesIO()
        colored = ImageOps.colorize(small, _hex(edge), _hex(clearest), whitepoint=SHADES - 1)
        colored.save(file, "JPEG", quality=85)
        return f"{_hex(edge)} {_url('image/jpeg', file.getvalue())} 0 0/100% 100%"


def _variables_block(selector: str, variables: Mapping[str, str]) -> str:
    """A CSS rule that sets variables, such as '.tone-fumble{--fill:#112233}'."""
    declarations = ";".join(f"--{name}:{value}" for name, value in variables.items())
    return selector + "{" + declarations + "}"


def _hex(color: Color) -> str:
    return "#" + bytes(round(255 * part) for part in color).hex()


def _url(media_type: str, data: bytes) -> str:
    return f"url(data:{media_type};base64,{b64encode(data).decode()})"
