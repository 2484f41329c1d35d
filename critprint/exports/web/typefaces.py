"""The kit's fonts, cut down to the characters that the page uses."""

from collections.abc import Sequence
from io import BytesIO
from struct import pack, unpack_from
from typing import Any

from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfbase.ttfonts import TTFontMaker, TTFontParser

from critprint.press.fonts import Font

_END = 0xFFFF  # closes a character map
_GLYPHS_AT = 22  # bytes into ReportLab's character map


def subset(font: Font, text: str) -> bytes:
    """A TrueType file. A character that the font lacks is left to the phone's own fonts."""
    codes = sorted(code for code in map(ord, font.widths.keys() & set(text)) if code < _END)
    whole: Any = getFont(font.name)
    cut: Any = TTFontParser(BytesIO(whole.face.makeSubset(codes)))
    glyphs = unpack_from(f">{len(codes)}H", cut.get_table("cmap"), _GLYPHS_AT)
    file: Any = TTFontMaker()
    for tag in cut.table:
        file.add(tag, _unicode_map(codes, glyphs) if tag == "cmap" else cut.get_table(tag))
    return bytes(file.makeStream())


def _unicode_map(codes: Sequence[int], glyphs: Sequence[int]) -> bytes:
    """A cmap in format 4. ReportLab's maps a PDF's codes, which browsers do not accept."""
    ends = [*codes, _END]
    deltas = [(glyph - code) & _END for code, glyph in zip(ends, [*glyphs, 0], strict=True)]
    count, depth = len(ends), len(ends).bit_length() - 1
    header = [4, 16 + 8 * count, 0, 2 * count, 2 << depth, depth, 2 * count - (2 << depth)]
    words = [*header, *ends, 0, *ends, *deltas, *[0] * count]
    return pack(f">4HL{len(words)}H", 0, 1, 3, 1, 12, *words)
