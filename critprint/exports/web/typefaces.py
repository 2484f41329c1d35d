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
    """A TrueType file with only the characters of `text`.

    Any that the font lacks are left to the phone's own fonts.
    """
    codes = sorted(code for code in map(ord, font.widths.keys() & set(text)) if code < _END)
    whole: Any = getFont(font.name)
    cut: Any = TTFontParser(BytesIO(whole.face.makeSubset(codes)))
    glyphs = unpack_from(f">{len(codes)}H", cut.get_table("cmap"), _GLYPHS_AT)
    file: Any = TTFontMaker()
    for tag in cut.table:
        file.add(tag, _unicode_map(codes, glyphs) if tag == "cmap" else cut.get_table(tag))
    return bytes(file.makeStream())


def _unicode_map(codes: Sequence[int], glyphs: Sequence[int]) -> bytes:
    """A TrueType character map in format 4, with a segment for each character.

    ReportLab's own map is of a PDF's codes, which browsers do not accept.
    """
    ends = [*codes, _END]
    deltas = [(glyph - code) & _END for code, glyph in zip(ends, [*glyphs, 0], strict=True)]
    count = len(ends)
    # The names and the order of the fields are those of the OpenType specification.
    length = 16 + 8 * count
    language = 0
    entry_selector = count.bit_length() - 1
    search_range = 2 << entry_selector
    range_shift = 2 * count - search_range
    header = [4, length, language, 2 * count, search_range, entry_selector, range_shift]
    padding = 0
    starts = ends  # Each segment starts and ends at one character.
    range_offsets = [0] * count
    words = [*header, *ends, padding, *starts, *deltas, *range_offsets]
    # The table is version 0, with one map, for Windows (3) and Unicode (1), at byte 12.
    return pack(f">4HL{len(words)}H", 0, 1, 3, 1, 12, *words)
