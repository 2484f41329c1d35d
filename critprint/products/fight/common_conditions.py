"""The commonest conditions, which fill the spare room of a handout or an encounter sheet."""

from bisect import bisect_left
from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from critprint.model.conditions import Conditions
from critprint.press.layout import Art, Block, LaidOnce, Metrics
from critprint.press.ornaments import draw_divider
from critprint.press.pagination import Section
from critprint.press.paper import Rect
from critprint.press.paragraph import TooWideError
from critprint.press.pen import Pen
from critprint.press.theme import Palette
from critprint.products.fight.parts import FLOOR, BalancedColumns, paragraph
from critprint.products.page import Page, Side
from critprint.products.widgets import Note

_LEAST_COLUMN_WIDTH = 200  # pt: the least width of a column of conditions
_LEAST_HEIGHT = 3.5  # ems: less room than this is left empty
_BODY_SLACK = 1.08  # a page's body keeps this many times its least height, and conditions the rest
_DIVIDER_HEIGHT = 1.3  # ems
_COMMONEST_FIRST = (
    "Bleed", "Prone", "Staggered", "Sickened", "Shaken", "Dazed", "Stunned", "Flat-Footed",
    "Ability Damage", "Blinded", "Entangled", "Fatigued", "Nauseated", "Confused", "Broken",
    "Deafened", "Dazzled", "Frightened", "Exhausted", "Grappled", "Unconscious", "Helpless",
)  # fmt: skip


class CommonConditions:
    """The rules of the commonest conditions, of which each page prints as many as fit."""

    def __init__(self, conditions: Conditions) -> None:
        by_name = {condition.name.casefold(): condition for condition in conditions.conditions}
        common = [by_name[name] for name in map(str.casefold, _COMMONEST_FIRST) if name in by_name]
        self._paragraphs = {
            condition.name: LaidOnce(paragraph(Note(condition.name, condition.text)))
            for condition in common
        }
        self._fitted = cache(self._as_many_as_fit)  # a handout is painted in two files

    def below(self, side: Side) -> Side:
        """A copy of a laid-out page, with the rules of conditions in any spare room at its foot."""
        body = side.body

        def paint(pen: Pen, area: Rect, colors: Palette) -> None:
            em = FLOOR / 0.9  # so that a paragraph is set at the floor
            spare = replace(
                area, height=area.height - body.height * _BODY_SLACK - _DIVIDER_HEIGHT * em
            )
            metrics = Metrics(pen.fonts, em, floor=FLOOR, label_floor=FLOOR)
            block = self._fitted(spare, metrics)
            taken = block.height + _DIVIDER_HEIGHT * em if block else 0
            body.paint(pen, replace(area, y=area.y + taken, height=area.height - taken), colors)
            if block:
                between = Rect(area.x, area.y + block.height, area.width, _DIVIDER_HEIGHT * em)
                draw_divider(pen, between, em, colors.trim)
                block.paint(pen, replace(area, height=block.height), colors)

        return side._replace(body=Block(body.height, paint))

    def page(self) -> Page:
        """A page of conditions alone, which never takes more than one side."""

        def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
            if block := self._fitted(area, metrics):
                block.paint(pen, area, colors)

        sections = [Section([Art(0, draw)])]
        return Page("Conditions", "condition", lambda room: sections, FLOOR, largest=15)

    def _as_many_as_fit(self, room: Rect, metrics: Metrics) -> Block | None:
        """As many of the commonest conditions as fit the room, laid out in columns from A to Z.

        It is None if there is not room for one in each column.
        """
        if room.height < _LEAST_HEIGHT * metrics.em:
            return None
        names = list(self._paragraphs)
        across = max(1, int(room.width / _LEAST_COLUMN_WIDTH))

        def laid(count: int) -> Block:
            shown = [self._paragraphs[name] for name in sorted(names[:count])]
            return BalancedColumns(shown, across, gap=0.3).lay(room.width, metrics)

        def is_too_many(count: int) -> bool:
            return laid(count).height > room.height

        with suppress(TooWideError):
            counts = range(across, len(names) + 1)
            counts_that_fit = counts[: bisect_left(counts, True, key=is_too_many)]
            if counts_that_fit:
                return laid(counts_that_fit[-1])
        return None
