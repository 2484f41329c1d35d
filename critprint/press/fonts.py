"""The bundled fonts, which of them prints each character, and text as a PDF's font codes."""

import re
import struct
import unicodedata
from codecs import charmap_encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from typing import Any, Literal, NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from critprint.errors import CritprintError, Problem, option

Typeface = Literal["text", "bold", "heading", "save"]  # the last is bold, in a color of its own

FONT_TOO_WIDE = "The theme's font is too wide for it. Choose a narrower font"

_BUNDLED_FILES = {
    "text": "FiraSansCondensed-Regular.ttf",
    "bold": "FiraSansCondensed-SemiBold.ttf",
    "heading": "Cinzel-Bold.ttf",
    "cjk": "WenQuanYiMicroHei.ttc",
}
_SAMPLE_TEXT = "The target is knocked prone, and takes 2d6 damage."
_NARROWEST = 0.8  # of a theme's font as it was drawn
_RIGHT_TO_LEFT = ("R", "AL")
# A number with its sign, or dice or a range: +2, ×3, 1d6+4, 19–20.
_FIGURES = re.compile(r"([-+−×]?[0-9](?:[0-9d+−–/]*[0-9])?)")
# Devanagari to Sinhala, Tibetan to Myanmar, and Khmer reorder and join their letters.
_NEEDS_SHAPING = (range(0x900, 0xE00), range(0xF00, 0x10A0), range(0x1780, 0x1800))
# ReportLab raises TTFError for the faults that it looks for. It meets the others by reading past
# the end of the file, missing a table or a glyph, dividing by a size of 0, decoding a name,
# failing an assertion, or using a name that the font lacks.
_BAD_FONT_ERRORS = (
    TTFError,
    struct.error,
    LookupError,
    ArithmeticError,
    ValueError,
    AssertionError,
    AttributeError,
    TypeError,
)


class Font(NamedTuple):
    """A font that ReportLab knows by this name, with its measures and how it is to be printed."""

    name: str
    widths: dict[str, float]  # of each character that it has, at size 1
    condensed: float = 1  # the share of its drawn width at which it prints, and is measured
    thickened: bool = False  # outlined, for want of a bold one
    marks_save: bool = False  # it prints in the color of saving throws

    def has(self, text: str) -> bool:
        """Whether the font has every character of the text."""
        if self.name in _BUNDLED_FILES and text.isascii() and text.isprintable():
            return True  # for speed: the bundled fonts have all of those
        return self.widths.keys() >= set(text)


class Fonts:
    """A theme's fonts, the bundled ones and a user's extra one. Notes what none can print."""

    def __init__(
        self, extra: Font | None = None, heading: Font | None = None, body: Font | None = None
    ) -> None:
        self._extra = extra
        self.themed = bool(heading or body)
        self._theme_fonts: dict[str, Font] = {}
        if heading:
            self._theme_fonts["heading"] = _condensed(heading, "heading")
        if body:
            text = _condensed(body, "text")
            self._theme_fonts |= {"text": text, "bold": text._replace(thickened=True)}
        self._bundled_faces = () if body else ("text", "bold")
        self.problems: list[Problem] = []

    def without_theme(self) -> "Fonts":
        """A new set of only the bundled fonts and the user's extra one, with no problems noted."""
        return Fonts(self._extra)

    def first(self, face: Typeface) -> Font:
        """The font that is tried first for a typeface: the theme's, or else the bundled one."""
        return self._theme_fonts.get(face) or bundled(face)

    def split(self, text: str, face: Typeface, where: str) -> list[tuple[str, Font]]:
        """The text in stretches, each with the font that has its characters.

        A character that cannot be printed becomes '?', and adds a problem at `where` to `problems`.
        """
        if face in self._bundled_faces and text.isascii() and text.isprintable():
            return [(text, bundled(face))]  # as nearly all text is
        if face == "save":
            bold = self.split(text, "bold", where)
            return [(part, font._replace(marks_save=True)) for part, font in bold]
        font = self.first(face)
        if not font.has(text):
            if face == "heading":  # two kinds of letter in a word look like a fault
                return self.split(text, "bold", where)
            return self._split_by_character(text, face, where)
        is_cinzel = face == "heading" and face not in self._theme_fonts
        if not is_cinzel or not _FIGURES.search(text):
            return [(text, font)]
        stretches: list[tuple[str, Font]] = []
        for index, part in enumerate(_FIGURES.split(text)):
            is_figure = index % 2 == 1
            if is_figure:  # Cinzel's 1 looks like an I
                stretches += self.split(part, "bold", where)
            else:
                stretches.append((part, font))
        return stretches

    def lacks(self, character: str) -> bool:
        """Whether a character is in none of the fonts for body text, so that it needs another.

        This is false of one that is written right to left, as that is refused whatever the font.
        """
        if character in bundled("text").widths or _is_right_to_left(character):
            return False
        fonts = (self._theme_fonts.get("text"), self._extra, bundled("cjk"))
        return not any(font and character in font.widths for font in fonts)

    def _split_by_character(self, text: str, face: Typeface, where: str) -> list[tuple[str, Font]]:
        """Finds a font for each character, and joins the neighbors that share one."""
        with_fonts = [self._find_font(character, face, where) for character in text]
        stretches = []
        for _, group in groupby(with_fonts, key=lambda pair: pair[1].name):
            characters, fonts = zip(*group, strict=True)
            stretches.append(("".join(characters), fonts[0]))
        return stretches

    def _find_font(self, character: str, face: Typeface, where: str) -> tuple[str, Font]:
        """The character and its font. If it has none, a problem is noted and '?' stands in."""
        for font in (self._theme_fonts.get(face), bundled(face)):
            if font and character in font.widths:
                return character, font
        hint = f"Remove it, or give a TrueType font that has it with {option('font', 'FILE')}."
        if _is_right_to_left(character):
            why = "is written right to left"
            hint = "That would print backwards in any font."
        elif character in bundled("cjk").widths:
            return character, bundled("cjk")
        elif needs_shaping(character):
            why = "is of a script that needs shaping"
            hint = "It would print wrongly in any font, so respell it."
        elif not self._extra or character not in self._extra.widths:
            why = "is in none of the fonts"
        else:
            return character, self._extra
        name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        self.problems.append(Problem(where, f"the character '{character}' ({name}) {why}", hint))
        return "?", bundled(face)


@cache
def bundled(face: str) -> Font:
    """The font that comes with critprint for a typeface, or for "cjk"."""
    data = files("critprint.fonts").joinpath(_BUNDLED_FILES[face]).read_bytes()
    return _register(TTFont(face, BytesIO(data)))


def load_font(data: bytes, where: str) -> Font:
    """A user's font from the bytes of its file, which an error names as `where`."""
    try:
        font = TTFont(sha256(data).hexdigest(), BytesIO(data))
        font.face.makeSubset(list(font.face.charToGlyph)[:200])  # a cut-off file fails only here
    except _BAD_FONT_ERRORS as error:
        hint = "Give a .ttf file. Most .otf files have outlines that cannot be embedded."
        raise CritprintError(
            Problem(where, f"not a usable TrueType font ({error})", hint)
        ) from None
    # ReportLab knows a font by the name inside it, which a bundled one may share.
    font.face.name = f"Extra{font.fontName[:8]}".encode()
    return _register(font)


class Glyphs:
    """ReportLab gives each character a code in a subset of its font. This remembers the answers."""

    def __init__(self, canvas: Canvas) -> None:
        self._document = canvas._doc  # type: ignore[attr-defined]
        # For each font: the name of its first subset, and the code there of each character.
        self._codes_by_font: dict[str, tuple[str, dict[int, int]]] = {}

    def show(self, text: str, font_name: str, size: str) -> str:
        """The PDF operators that print the text in this font.

        `size` is the type size as PDF code.
        """
        try:
            first_subset, codes = self._codes_by_font[font_name]
            keeps_codes = (
                font_name in _BUNDLED_FILES and text.isascii()
            )  # ReportLab does not move ASCII
            encoded = text.encode() if keeps_codes else charmap_encode(text, "strict", codes)[0]
        except (KeyError, UnicodeEncodeError):
            return self._learn(text, font_name, size)
        return f"{first_subset} {size} Tf <{encoded.hex()}> Tj"

    def _learn(self, text: str, font_name: str, size: str) -> str:
        """Asks ReportLab for the PDF operators that print a text, and returns them.

        It keeps the characters' codes, so that `show` need not ask again.
        """
        font: Any = getFont(font_name)
        operators = []
        start = 0
        for subset, encoded in font.splitString(text, self._document):
            name = font.getSubsetInternalName(subset, self._document)
            operators.append(f"{name} {size} Tf <{encoded.hex()}> Tj")
            if subset == 0:  # where all but CJK text stays
                _, codes = self._codes_by_font.setdefault(font_name, (name, {}))
                codes.update(zip(map(ord, text[start:]), encoded, strict=False))
            start += len(encoded)
        return " ".join(operators)


def _register(font: TTFont) -> Font:
    """Makes a font known to ReportLab, and reads the width of each character that it has."""
    pdfmetrics.registerFont(font)
    face = font.face
    widths = {
        chr(code): face.charWidths[code] / 1000
        for code, glyph in face.charToGlyph.items()
        if glyph and code >= ord(" ") and code in face.charWidths
    }
    if " " in widths:
        widths["\N{NO-BREAK SPACE}"] = widths[" "]  # ReportLab prints it as one
    return Font(font.fontName, widths)


def _condensed(font: Font, face: Typeface) -> Font:
    """A theme's font, narrowed towards the width of the bundled one, which the columns suit.

    It is never widened, and never narrowed past `_NARROWEST`. It loses the characters that it would
    print wrongly, so that those are still refused.
    """
    usual_widths = bundled(face).widths
    usual_length = sum(usual_widths[character] for character in _SAMPLE_TEXT)
    length = sum(font.widths.get(character, usual_widths[character]) for character in _SAMPLE_TEXT)
    share = max(_NARROWEST, usual_length / length) if length else 1
    share = round(min(1, share), 2)
    widths = {
        character: width * share
        for character, width in font.widths.items()
        if not needs_shaping(character) and not _is_right_to_left(character)
    }
    return Font(font.name, widths, share)


def _is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in _RIGHT_TO_LEFT


def needs_shaping(character: str) -> bool:
    """Whether a character is of a script, such as Devanagari, that reorders and joins its letters.

    The press cannot do that.
    """
    return any(ord(character) in block for block in _NEEDS_SHAPING)
