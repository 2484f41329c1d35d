"""The places where a pencil keeps track of a fight, and of what it leaves behind."""

from collections.abc import Sequence

from critprint.press.layout import Art, Ems, Flow, Row, Stack
from critprint.press.text import Text
from critprint.products.widgets import evenly_across, in_middle, writing_box

_BOX_HEIGHT = 1.75  # ems, which in the smallest type is a line of narrow-ruled paper
_LABEL_WIDTH = Ems(5.6)
_GAP = 0.15  # ems between boxes
_LEAST_BOX_WIDTH = 56  # pt: wide enough for a number and a short name
_MOST_ROUND_BOXES = 8
_WOUND_ROWS = 2


def hero_boxes() -> Flow:
    """The boxes beside a hero's figures, where the GM notes bleed and conditions."""
    boxes = [writing_box(_BOX_HEIGHT, "Bleed"), writing_box(_BOX_HEIGHT, "Conditions")]
    return Row(boxes, [Ems(5.5), 1], gap=_GAP)


def turns_and_rounds(combatants: int, width: float) -> Flow:
    """Two strips of boxes to write in: the order of turns, and what ends in each round.

    `width` is in points. A round's box serves twice, as in '1 or 9', because an effect of 1 minute
    outlasts the row.
    """
    most_across = max(1, int(width / _LEAST_BOX_WIDTH) - 1)  # the label takes the room of one
    places = [str(place) for place in range(1, combatants + 1)]
    round_boxes = min(_MOST_ROUND_BOXES, most_across)
    rounds = [f"{number} or {number + round_boxes}" for number in range(1, round_boxes + 1)]
    strips = [
        _strip("Turn order", places, most_across, _BOX_HEIGHT),
        _strip("What ends in round", rounds, most_across, 1.4 * _BOX_HEIGHT),
    ]
    return Stack(strips, gap=_GAP)


def wound_record() -> Flow:
    """The boxes where a player writes down lasting wounds, to remember them next week."""
    boxes = [writing_box(_BOX_HEIGHT, title) for title in ("Wound", "Effect", "Cure and DC")]
    rows = [Row(boxes, [3, 4, 3], gap=_GAP)] * _WOUND_ROWS
    return _labelled("Lasting wounds", Stack(rows, gap=_GAP))


def box_grid(boxes: Sequence[Flow], across: int, gap: float) -> Flow:
    """Boxes of one width, `across` to a row. A short last row ends in blanks."""
    rows = []
    for start in range(0, len(boxes), across):
        in_row = boxes[start : start + across]
        blanks = [Art(0)] * (across - len(in_row))
        rows.append(Row([*in_row, *blanks], gap=gap))
    return Stack(rows, gap=_GAP)


def _strip(label: str, titles: Sequence[str], most_across: int, height: float) -> Flow:
    """A label, and a box for each title in as few rows as will hold them."""
    boxes = [writing_box(height, title) for title in titles]
    return _labelled(label, box_grid(boxes, evenly_across(len(boxes), most_across), _GAP))


def _labelled(label: str, boxes: Flow) -> Flow:
    """The boxes, with a bold label in a column at their left."""
    words = Text(label, face="bold", ink="accent", leading=1.05)
    return Row([in_middle(words), boxes], [_LABEL_WIDTH, 1], gap=_GAP)
