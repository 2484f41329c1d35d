"""The cards that state a rule: the condition cards and the reference cards."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from critprint.model.conditions import Condition, Conditions
from critprint.model.stamp import Stamp
from critprint.press.card import Front
from critprint.press.fonts import Typeface
from critprint.press.layout import Art, Box, Ems, Flow, Metrics, Row, Stack
from critprint.press.paper import Rect
from critprint.press.pen import Pen, Stroke
from critprint.press.text import Text, draw_label
from critprint.press.theme import Palette, Role
from critprint.products.cards.panels import card_footer, card_header
from critprint.products.widgets import (
    Note,
    condition_icon,
    in_middle,
    label,
    medallion,
    tag,
    tag_width,
)
from critprint.products.wording import Procedure, Wording

_CONDITION_TYPE_SIZE = 10  # pt, at which every built-in condition fits
_MODIFIER = re.compile(r"(?<!\S)([+−][0-9]+)\b")  # a bonus or a penalty, such as −2
_ONES = [str(number) for number in range(1, 11)]  # a minute's rounds
_TENS = [f"+{number}" for number in range(10, 50, 10)]

_STEP_TAG_WIDTH = Ems(1.6)
_CHARACTERS_ON_A_CARD = 930  # on the smallest card at the floor
_EXTRA_CHARACTERS_PER_NOTE = 28  # for the rest of its last line, and the gap below


def condition_front(
    ref: str, condition: Condition, all_conditions: Conditions, stamp: Stamp, title: str
) -> Front:
    """The front of a condition's card: its icon, its rules, and any numbers to keep count on.

    Where a rule names one of the other conditions, that is in bold.
    """
    where = f"conditions.toml, {condition.name}"

    def body(plain: bool) -> Flow:
        picture = medallion(condition_icon(condition), size=2.6, largest=7.2)
        lines = []
        for rule in condition.lines:
            content = rule if plain else list(_rule_runs(rule, condition, all_conditions))
            lines.append(in_middle(Text(content, align="center", where=where)))
        gap = 0.55 if plain else 0.8
        words = Stack(lines, gap=gap, grow=[1] * len(lines), divided=True)
        padded = Box(picture, pad=(0, 0.3), align="fill")
        top = Stack([padded, words], gap=gap, grow=[5, 2], divided=True)
        if not condition.track:
            return Box(top, pad=(0, 0 if plain else 0.4), align="fill")
        return Stack([top, _track(condition.track, with_tens=not plain)], gap=gap, grow=[1, 0])

    header = card_header(title)
    footer = card_footer("Condition", stamp, ref)
    plain_body = partial(body, plain=True)
    return Front("condition", header, body(plain=False), footer, _CONDITION_TYPE_SIZE, plain_body)


def _rule_runs(
    rule: str, condition: Condition, all_conditions: Conditions
) -> Iterator[tuple[str, Typeface]]:
    """A condition's rule in runs, with each bonus, penalty and other condition in bold."""
    own_names = {name.casefold() for name in condition.spellings}
    for text, is_condition in all_conditions.marked(rule):
        if is_condition and text.casefold() not in own_names:
            yield text, "bold"
        else:
            for index, part in enumerate(_MODIFIER.split(text)):
                is_modifier = index % 2 == 1
                yield part, "bold" if is_modifier else "text"


def _track(what_is_counted: str, with_tens: bool) -> Flow:
    """A row of the numbers 1 to 10 to put a token on, under a label that says what they count.

    `with_tens` adds a row from +10 to +40, unless they count rounds.
    """
    rows = [_ONES, _TENS] if with_tens and "round" not in what_is_counted.lower() else [_ONES]
    numbers = [Art(1.75, partial(_draw_numbers, row)) for row in rows]
    return Stack([label(what_is_counted, align="center", size=0.78), *numbers], gap=0.15)


def _draw_numbers(
    numbers: Sequence[str], pen: Pen, area: Rect, colors: Palette, metrics: Metrics
) -> None:
    """Draws a centered row of boxes with a number in each. Those for the tens are wider."""
    pitch = area.width / len(_ONES) * (1 if numbers is _ONES else 1.5)
    size = max(metrics.floor, pitch / 3, 0.85 * metrics.em)
    edge = Stroke(colors.accent, 0.6)
    left = area.center[0] - pitch * len(numbers) / 2
    for step, number in enumerate(numbers):
        cell = Rect(left + step * pitch, area.y, pitch, area.height).inset(0.8)
        pen.rect(cell, pen.theme.paper_shades[1], edge, radius=0.4 * metrics.em)
        draw_label(pen, number, cell.center, size=size, color=colors.accent, face="bold")


class Reference(NamedTuple):
    """What one reference card says."""

    title: str
    role: Role
    notes: Sequence[Note]
    procedure: Procedure | None = None  # stands above the notes

    @property
    def text(self) -> str:
        """All of the card's words as plain text."""
        parts = []
        if self.procedure:
            parts.append(self.procedure.lead)
            parts += [f"({key}) {step.note.text}" for key, _, step in self.procedure.tagged()]
        parts += [note.text for note in self.notes]
        return " ".join(parts).replace("\N{NO-BREAK SPACE}", " ")


def procedure_card(procedure: Procedure, *notes: Note) -> Reference:
    """The reference card for a procedure, such as that for a threat, with any notes below it."""
    return Reference(procedure.title, procedure.role, notes, procedure)


def note_cards(title: str, notes: Sequence[Note], role: Role = "reference") -> Iterator[Reference]:
    """The notes on as few cards as will hold them, filled evenly."""
    # Of the deals with the fewest cards, the one with the least room on each is the most even.
    deals = (
        _deal_notes(notes, room)
        for room in range(_CHARACTERS_ON_A_CARD // 3, _CHARACTERS_ON_A_CARD + 1, 20)
    )
    cards = min(deals, key=len)
    for number, card_notes in enumerate(cards, start=1):
        yield Reference(f"{title} ({number})" if len(cards) > 1 else title, role, card_notes)


def shared_cards(words: Wording[Any], conditions: Conditions) -> Iterator[Reference]:
    """The reference cards that every system has."""
    yield from note_cards("Examples", [note for note, _ in words.examples])
    yield from note_cards(words.reading_title, words.reading)
    yield from note_cards("Odd Foes", [words.immune_to_criticals, *words.odd_victims])
    yield from note_cards("Phrases", words.glossary(conditions))


def reference_front(ref: str, card: Reference, system_title: str, stamp: Stamp) -> Front:
    """The front of a reference card: any procedure's steps, and then its notes."""
    flows: list[Flow] = [in_middle(note.flow()) for note in card.notes]
    if card.procedure:
        flows = [*_steps(card.procedure), *flows]
    body = Stack(flows, gap=0.45, grow=[1] * len(flows), ruled=True)
    footer = card_footer(system_title, stamp, ref)
    return Front(card.role, card_header(card.title), body, footer, largest=9)


def _steps(procedure: Procedure) -> Iterator[Flow]:
    """A procedure's opening line, and then each step beside its tag."""
    yield Text(procedure.lead, face="bold", align="center", leading=1.14)
    keys = [key for key, _, _ in procedure.tagged()]
    width = tag_width(keys) if max(map(len, keys)) > 1 else _STEP_TAG_WIDTH
    for key, tone, step in procedure.tagged():
        yield Row([tag(key, tone), Box(step.note.flow(), pad=(0, 0))], [width, 1], gap=0.4)


def _deal_notes(notes: Sequence[Note], room: int) -> list[list[Note]]:
    """The notes dealt in order onto cards that each have room for `room` characters."""
    cards: list[list[Note]] = []
    room_left = 0
    for note in notes:
        needed = len(note.text) + _EXTRA_CHARACTERS_PER_NOTE
        if needed > room_left:
            cards.append([])
            room_left = room
        cards[-1].append(note)
        room_left -= needed
    return cards
