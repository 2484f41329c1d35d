"""What every card has: a title, and a footer with its tables code and its ref."""

from functools import cache

from critprint.model.stamp import Stamp
from critprint.press.frame import Flourished
from critprint.press.layout import Flow, Repeated
from critprint.press.text import Ends, Text
from critprint.products.widgets.parts import label


@cache
def card_header(title: str) -> Flow:
    name = Text(title, 1.42, "heading", "ink", "centre", 1.1, 0.03, shrink=True, where=title)
    return Repeated(Flourished(name))


@cache
def subheading(text: str) -> Flow:
    """Small capitals between flourishes, which also divide a part from the one above."""
    return Repeated(Flourished(label(text, "centre", 0.76), 1.5))


def card_footer(footnote: str, stamp: Stamp, ref: str) -> Flow:
    where = f"card {ref}"
    number = Text(
        ref, 0.92, "bold", align="right", leading=1.14, label=True, shrink=True, where=where
    )
    return Ends(_small_print(footnote, stamp), number)


@cache
def _small_print(footnote: str, stamp: Stamp) -> Flow:
    code = Text(stamp.mark, 0.75, ink="muted", align="right", label=True)
    return Repeated(Ends(Text(footnote, 0.75, label=True), code, most=0.6 if footnote else 0.9))
