"""Text as the codes of a PDF's embedded fonts. Every character is escaped here."""

from codecs import charmap_encode
from typing import Any

from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfgen.canvas import Canvas


class Glyphs:
    """ReportLab gives each character a code in a subset of its font. This remembers the answers."""

    def __init__(self, canvas: Canvas) -> None:
        self._document = canvas._doc  # type: ignore[attr-defined]
        self._known: dict[str, tuple[str, dict[int, int]]] = {}

    def show(self, text: str, font_name: str, size: str) -> str:
        """The operators that print the text."""
        try:
            first_subset, codes = self._known[font_name]
            encoded, _ = charmap_encode(text, "strict", codes)
        except (KeyError, UnicodeEncodeError):
            return self._learn(text, font_name, size)
        return f"{first_subset} {size} Tf <{encoded.hex()}> Tj"

    def _learn(self, text: str, font_name: str, size: str) -> str:
        font: Any = getFont(font_name)
        operators, start = [], 0
        for subset, encoded in font.splitString(text, self._document):
            name = font.getSubsetInternalName(subset, self._document)
            operators.append(f"{name} {size} Tf <{encoded.hex()}> Tj")
            if subset == 0:  # where all but CJK text stays
                _, codes = self._known.setdefault(font_name, (name, {}))
                codes.update(zip(map(ord, text[start:]), encoded, strict=False))
            start += len(encoded)
        return " ".join(operators)
