"""Text as the codes of a PDF's embedded fonts. Every character is escaped here."""

from typing import Any

from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfgen.canvas import Canvas


class Glyphs:
    """ReportLab gives each character a code in a subset of its font. This remembers the answers."""

    def __init__(self, canvas: Canvas) -> None:
        self._document = canvas._doc  # type: ignore[attr-defined]
        self._known: dict[str, tuple[str, set[str], dict[int, str]]] = {}

    def show(self, text: str, font_name: str, size: str) -> str:
        """The operators that print the text."""
        if font_name in self._known:
            first_subset, characters, codes = self._known[font_name]
            if characters.issuperset(text):
                return f"{first_subset} {size} Tf <{text.translate(codes)}> Tj"
        return self._learn(text, font_name, size)

    def _learn(self, text: str, font_name: str, size: str) -> str:
        font: Any = getFont(font_name)
        operators, start = [], 0
        for subset, encoded in font.splitString(text, self._document):
            name = font.getSubsetInternalName(subset, self._document)
            operators.append(f"{name} {size} Tf <{encoded.hex()}> Tj")
            if subset == 0:  # where all but CJK text stays
                _, characters, codes = self._known.setdefault(font_name, (name, set(), {}))
                for character, code in zip(text[start:], encoded, strict=False):
                    characters.add(character)
                    codes[ord(character)] = f"{code:02x}"
            start += len(encoded)
        return " ".join(operators)
