"""What every card has: a title bar with its ref, and a footer with its tables code."""

from functools import cache

from critprint.model.stamp import Stamp
from critprint.press.card import Front
from critprint.press.layout import Box, Flow, Repeated
from critprint.press.text import Ends, Text
from critprint.press.theme import Hue, Tone


def framed(
    body: Flow, largest: float, hue: Hue, title: str, ref: str, footnote: str, stamp: Stamp
) -> Front:
    where = f"card {ref}"
    name = Text(title, 1.3, "heading", "accent", leading=1.1, shrink=True, where=where)
    number = Text(ref, 1.15, "bold", "accent", "right", leading=1.1, shrink=True, where=where)
    header = Box(Ends(name, number), Tone(hue), (0.6, 0.42))
    return Front(hue, header, body, _footer(footnote, stamp), largest)


@cache
def _footer(footnote: str, stamp: Stamp) -> Flow:
    note = Text(footnote, 0.75, ink="muted", label=True)
    code = Text(str(stamp), 0.75, ink="muted", align="right", label=True)
    return Repeated(Ends(note, code, most=0.6))
