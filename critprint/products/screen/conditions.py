"""The conditions panel."""

from collections.abc import Sequence

from critprint.model.conditions import Condition
from critprint.press.layout import Box, Ems, Flow, Row
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.text import Text
from critprint.products.page import Page
from critprint.products.widgets.bands import across, insert
from critprint.products.widgets.icons import condition_icon
from critprint.products.widgets.shapes import medallion


def conditions_insert(conditions: Sequence[Condition]) -> Page:
    def sections(room: Size) -> list[Section]:
        entries = [_entry(each) for each in sorted(conditions, key=lambda it: it.name.casefold())]
        return [Section(entries, across(room, 230, most=3), ruled=True)]

    return insert("Conditions", "condition", sections, largest=12.5)


def _entry(condition: Condition) -> Flow:
    name = condition.name
    words = Text([(name, "bold"), (f"  {condition.text}", "text")], leading=1.12, where=name)
    picture = medallion(condition_icon(condition), size=1.6, largest=1.9)
    return Box(Row([picture, words], [Ems(1.9), 1], gap=0.4), pad=(0, 0.22))
