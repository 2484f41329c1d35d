"""A tuck box for some cards: the sheets that hold it, its net, and what each face shows."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, cos, pi, sin
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from critprint import limits
from critprint.errors import CritprintError, Problem, option
from critprint.model.words import counted, listed
from critprint.press.card import (
    FLOOR,
    Back,
    CardArt,
    Front,
    fit_front,
    paint_back,
    paint_back_ground,
    paint_strip,
)
from critprint.press.color import BLACK, WHITE
from critprint.press.imposition import OVERRUN, Place
from critprint.press.layout import Art, Ems, Flow, Metrics, Row, Stack, fit, smallest, type_sizes
from critprint.press.paper import INCH, MM, PAPERS, Point, Rect, Size, paper_name
from critprint.press.paragraph import Runs
from critprint.press.pdf import Pdf
from critprint.press.pen import Pen, Stroke, Style
from critprint.press.text import Text, draw_label
from critprint.press.theme import Palette, ground_palette
from critprint.products.cards.panels import card_header
from critprint.products.widgets import in_middle, medallion, sentences

Decks = Sequence[Sequence[CardArt]]
Wall = Literal["rear", "front"]
Value = TypeVar("Value")

STEPS = (
    "Lay a ruler along each pair of dashed lines, and score the box between them.",
    "Cut along the solid outline.",
    "Fold along each score, with the print outside.",
    "Glue each white flap behind the edge of the next wall, to make a tube.",
    "Fold in the small flaps, and tuck in the ends. A dab of glue holds the bottom.",
)

_SLACK = 2 * MM  # The box is this much larger than the cards, as its own stock takes some room.
_THINNEST = 6 * MM  # Card stock will not fold neatly round a thinner box.
_FLAP = 15 * MM  # How far a flap reaches, unless the box is very small.
_CLEAR = 0.6 * MM  # The gap between a tuck flap and each spine.
_NOTCH = 6 * MM  # How far the thumb notch dips into the rear.
_FOLD_OVERRUN = 7 * MM  # How far the line of a fold runs past the net.
_LEAST_BROAD_FACE = 40 * MM  # An edge this deep has room for the art of the cards' back.
_CUT_WEIGHT = 0.8  # The weight of a line to cut, in points.
_FOLD_WEIGHT = 0.4  # The weight of a line to score, in points.
_DASH = (3, 3)
_ARC_STEPS = 24  # A curve is drawn as this many straight lines.
# The ways to lay out a box, by the walls on each piece: in one piece, or else in two.
_PIECES: tuple[list[list[Wall]], ...] = ([["rear", "front"]], [["rear"], ["front"]])
_BRIEF_CREDIT = "Icons by Lorc, Delapouite and others, from game-icons.net, under CC BY 3.0."


class Shape(NamedTuple):
    """The size of the folded box, measured from fold to fold."""

    width: float
    height: float
    depth: float

    @property
    def flap(self) -> float:
        """How far the box's flaps reach, in points. It is less on a very small box."""
        return min(_FLAP, self.width / 3, self.height / 3)


class _Net(NamedTuple):
    """One piece to cut out. The origin is the bottom left of its first wall."""

    outline: list[Point]
    upright_folds: list[float]  # the x of each
    level_folds: list[float]  # the y of each
    faces: list[tuple[Wall | Literal["edge"], Rect]]
    glue: Rect

    @property
    def bounds(self) -> Rect:
        xs, ys = zip(*self.outline, strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def shape_for(cards: int, size: Size, thickness: float) -> Shape:
    """The box for so many cards of this size, each of this thickness."""
    depth = max(_THINNEST, cards * thickness + _SLACK)
    return Shape(size.width + _SLACK, size.height + _SLACK, depth)


def print_box(
    decks: Decks, shape: Shape, paper: Size, margin: float, style: Style
) -> tuple[bytes, int]:
    """Prints a tuck box for the decks, with a sheet for each of its one or two pieces.

    It returns the PDF and its number of sheets. A box that does not fit the paper is refused.
    """
    plan = _pieces_and_page(shape, paper, margin)
    if plan is None:
        raise _too_large(shape, paper, margin)
    nets, page = plan
    pdf = Pdf(f"{_cover(decks).name} box", page, style)
    for net in nets:
        with pdf.page() as pen:
            bounds = net.bounds.inset(-_FOLD_OVERRUN)
            room = Rect(0, 0, *page).inset(margin)
            below = replace(room, height=room.height - bounds.height)
            steps_height = _paint_steps(pen, below.inset(2 * OVERRUN))
            # The net is centered in the room that the steps leave above them.
            y = below.y + (below.height + steps_height) / 2
            with pen.moved((page.width - bounds.width) / 2 - bounds.x, y - bounds.y):
                _paint_net(pen, net, decks)
    return pdf.finish(), len(nets)


def _pieces_and_page(
    shape: Shape, paper: Size, margin: float
) -> tuple[Sequence[_Net], Size] | None:
    """The box as the fewest flat pieces that each fit the paper, and the page turned to suit.

    It is None if even two pieces do not fit.
    """
    for pieces in _PIECES:
        nets = [_unfold(shape, walls) for walls in pieces]
        needed = nets[0].bounds.inset(-margin)  # Two pieces are the same size.
        for page in (paper, paper.turned()):
            if needed.width <= page.width and needed.height <= page.height:
                return nets, page
    return None


def _too_large(shape: Shape, paper: Size, margin: float) -> CritprintError:
    """The error for a box that does not fit the paper. It names a paper that would do."""
    needed = _unfold(shape, ["rear"]).bounds.inset(-margin)
    smallest_first = sorted(PAPERS, key=lambda name: PAPERS[name].width * PAPERS[name].height)
    custom = Size(ceil(needed.width / INCH) * INCH, ceil(needed.height / INCH) * INCH)
    enough = next(
        (name for name in smallest_first if _pieces_and_page(shape, PAPERS[name], margin)), custom
    )
    what = f"a box {shape.depth / MM:.0f} mm deep does not fit, even in two pieces"
    hint = f"Box fewer cards, with {option('only')}."
    if max(custom) <= limits.PAGE_INCHES * INCH:
        hint = f"It would fit {option('paper', enough)}. Or box fewer cards."
    return CritprintError(Problem(f"{paper_name(paper)} paper", what, hint))


def _unfold(shape: Shape, walls: Sequence[Wall]) -> _Net:
    """Lays walls flat in a row, with a spine to the right of each and a glue flap at the end.

    The front wall carries the lid above it. The rear wall carries the bottom below it, and has the
    thumb notch in its top edge.
    """
    width, height, depth = shape
    upper_edge: list[Point] = []
    lower_edge: list[Point] = []
    upright_folds: list[float] = []
    level_folds = [0, height]
    faces: list[tuple[Wall | Literal["edge"], Rect]] = []
    for number, wall in enumerate(walls):
        x = number * (width + depth)
        if wall == "rear":
            above = _notch_outline(shape)
            below = _lid_outline(shape)
            end = Rect(x, -depth, width, depth)
            level_folds.append(end.y)
        else:
            above = _lid_outline(shape)
            below = [(0, 0)]
            end = Rect(x, height, width, depth)
            level_folds.append(end.top)
        upper_edge += [
            (x + along, height + out) for along, out in above + _dust_flap_outline(shape)
        ]
        lower_edge += [(x + along, -out) for along, out in below + _dust_flap_outline(shape)]
        spine = Rect(x + width, 0, depth, height)
        faces += [(wall, Rect(x, 0, width, height)), ("edge", spine), ("edge", end)]
        upright_folds += [spine.x, spine.right]

    glue = Rect(len(walls) * (width + depth), 0, shape.flap * 0.7, height)
    glue_tip = [(glue.right, height - glue.width / 2), (glue.right, glue.width / 2)]
    outline = [*upper_edge, *glue_tip, *reversed(lower_edge)]
    return _Net(outline, upright_folds, level_folds, faces, glue)


# The next three functions each give a part of the outline, from left to right. A point is how far
# along the wall it lies, and how far out from the wall.


def _lid_outline(shape: Shape) -> list[Point]:
    """The outline of a lid or a bottom, with its tuck flap and that flap's rounded corners.

    Each point is how far along the wall it lies, and how far out from it.
    """
    radius = shape.flap * 0.7
    center = (_CLEAR + radius, shape.depth + shape.flap - radius)
    corner = _arc(center, radius, radius, pi, pi / 2)
    left = [(0, 0), (0, shape.depth), (_CLEAR, shape.depth), *corner]
    return left + [(shape.width - along, out) for along, out in reversed(left)]


def _notch_outline(shape: Shape) -> list[Point]:
    """The outline of the thumb notch, which is half an ellipse cut into the wall."""
    return [(0, 0), *_arc((shape.width / 2, 0), shape.flap * 0.7, _NOTCH, pi, 2 * pi)]


def _dust_flap_outline(shape: Shape) -> list[Point]:
    """The outline of a spine's flap, which tapers to fold in clear of the walls and tuck flap."""
    left = shape.width
    right = shape.width + shape.depth
    taper = min(shape.depth / 4, 4 * MM)
    return [(left, 0), (left + taper, shape.flap), (right - taper, shape.flap), (right, 0)]


def _arc(center: Point, across: float, up: float, start: float, end: float) -> list[Point]:
    """Points along an ellipse with the radii `across` and `up`, between two angles in radians."""
    angles = (start + (end - start) * step / _ARC_STEPS for step in range(_ARC_STEPS + 1))
    return [(center[0] + across * cos(angle), center[1] + up * sin(angle)) for angle in angles]


def _paint_net(pen: Pen, net: _Net, decks: Decks) -> None:
    """Paints one flat piece of the box: its score lines, faces, glue flap and outline."""
    cover = _cover(decks)
    colors = ground_palette(pen.theme, cover.role, pen.theme.filled)
    # The score lines are drawn first and the net covers them, so no dash shows on the box.
    around = net.bounds.inset(-_FOLD_OVERRUN)
    upright = [(x, around.y, x, around.top) for x in net.upright_folds]
    level = [(around.x, y, around.right, y) for y in net.level_folds]
    pen.lines(upright + level, Stroke(BLACK, _FOLD_WEIGHT, _DASH))
    ground = colors.fill or WHITE
    pen.path(net.outline, ground, Stroke(ground, 2 * OVERRUN if colors.fill else 2 * _CUT_WEIGHT))
    for face, area in net.faces:
        if face == "rear":
            _paint_rear(pen, decks, area)
        else:
            _paint_face(pen, cover, area)
    with pen.sideways(net.glue) as flap:  # glue holds better on bare paper
        bare = replace(flap.inset(1 * MM), x=flap.height / 2, width=flap.width - flap.height)
        pen.rect(bare, WHITE)
        draw_label(pen, "GLUE", flap.center, size=7, color=_on_white(pen).muted, face="bold")
    pen.path(net.outline, None, Stroke(colors.ink, _CUT_WEIGHT))


def _cover(decks: Decks) -> Back:
    """The box's cover, which is the first deck's back with a subtitle for any other decks."""
    first, *others = (deck[0].back.of_deck for deck in decks)
    if not others:
        return first
    more = others[0].name if len(others) == 1 else counted(len(others), "more deck")
    return first._replace(subtitle=f"and {more}")


def _paint_face(pen: Pen, cover: Back, area: Rect) -> None:
    """Paints the cover on a broad face, or a strip with the deck's name along a narrow one."""
    if min(area.width, area.height) >= _LEAST_BROAD_FACE:
        paint_back_ground(pen, cover, Place(area), bleed=0, area=area)
        paint_back(pen, cover, Place(area))
    elif area.width < area.height:
        with pen.sideways(area) as strip:
            paint_strip(pen, cover, strip)
    else:
        paint_strip(pen, cover, area)


def _paint_rear(pen: Pen, decks: Decks, area: Rect) -> None:
    """Paints the box's rear like the front of a card, with the fullest text that fits.

    If none does, the pen notes a problem.
    """
    cover = _cover(decks)
    size = Size(area.width, area.height - _NOTCH / 2)
    for body in _rear_layouts(decks):
        front = Front(cover.role, card_header(cover.name), body, footer=Art(0), largest=9.5)
        fitted = fit_front(front, size, pen.fonts)
        if fitted:
            frame, block = fitted
            with pen.moved(area.x, area.y):
                frame.paint(pen, cover.role, block, cover.role)
            return
    hint = f"Box fewer decks together, or choose a larger {option('card_size')}."
    pen.problems.append(Problem(cover.name, "the contents do not fit the box's rear", hint))


def _rear_layouts(decks: Decks) -> Iterator[Flow]:
    """The layouts to try for the box's rear, from the fullest to the barest.

    The rules in brief come first, then a line on what each system is, and then only the contents.
    Each is tried with the decks' emblems, and then without them.
    """
    cards = [card for deck in decks for card in deck]
    imprints = _distinct(card.imprint for card in cards)
    procedures = _distinct(procedure for imprint in imprints for procedure in imprint.rules)
    rules = []
    for procedure in procedures:
        rules.append(Stack([Text(runs, leading=1.14) for runs in procedure], gap=0.2))
    pitches = [Text(pitch) for pitch in _distinct(imprint.pitch for imprint in imprints) if pitch]
    small_print = _small_print(cards)
    contents = _contents(decks)
    backs = _distinct(card.back for card in cards)
    emblems = Row([medallion(back.icon, back.role, size=2, largest=7) for back in backs], gap=0.3)
    for paragraphs in (rules, pitches, ()):
        parts = [contents, *map(in_middle, paragraphs), small_print]
        grow = [0, *[0.2] * len(paragraphs), 0]
        yield Stack([emblems, *parts], gap=0.6, grow=[1, *grow], divided=True)
        yield Stack(parts, gap=0.6, grow=grow if paragraphs else [1, 0], divided=True)


def _distinct(values: Iterable[Value]) -> list[Value]:
    """The values in their order, with repeats left out."""
    return list(dict.fromkeys(values))


def _small_print(cards: Sequence[CardArt]) -> Flow:
    """The credits for the cards' systems and icons, and the codes of their tables."""
    credits = _distinct(f"{card.imprint.credit}." for card in cards if card.imprint.credit)
    codes = listed(_distinct(card.imprint.code for card in cards))
    text = sentences(*credits, f"Printed from tables {codes}.", _BRIEF_CREDIT)
    return Text(text, size=0.6, ink="muted", align="center", leading=1.1, label=True)


def _contents(decks: Decks) -> Flow:
    """How many cards the box holds and, if there are several decks, how many of each."""
    total = f"{counted(sum(map(len, decks)), 'card')} for Pathfinder 1e"
    by_deck = listed([f"{len(deck)} {deck[0].back.of_deck.name}" for deck in decks])
    runs: Runs = [(total, "bold"), (f"\n{by_deck}" if len(decks) > 1 else "", "text")]
    return Text(runs, ink="accent", align="center", leading=1.14, label=True, where=by_deck)


def _paint_steps(pen: Pen, area: Rect) -> float:
    """Paints the assembly steps at the foot of the area, and gives the height that they take.

    If they do not fit, it paints nothing and gives 0.
    """
    key = Stack([_line_sample("Cut", _CUT_WEIGHT, ()), _line_sample("Score", _FOLD_WEIGHT, _DASH)])
    steps = Stack(
        [Text(f"{number}. {step}") for number, step in enumerate(STEPS, start=1)], gap=0.15
    )
    width = min(area.width, 6 * INCH)
    area = replace(area, x=area.center[0] - width / 2, width=width)
    sizes = type_sizes(smallest(pen.fonts, FLOOR), 10)
    block = fit(Row([key, steps], [Ems(6), 1], gap=1.5), area, sizes)
    if not block:
        return 0
    block.paint(pen, replace(area, height=block.height), _on_white(pen)._replace(ink=BLACK))
    return block.height + 4 * OVERRUN


def _line_sample(name: str, weight: float, dash: tuple[float, ...]) -> Flow:
    """A short piece of a line beside its name, for the key to the steps."""

    def draw(pen: Pen, area: Rect, colors: Palette, metrics: Metrics) -> None:
        y = area.center[1]
        pen.lines([(area.x, y, area.right, y)], Stroke(colors.ink, weight, dash))

    return Row([Art(1, draw), Text(name, face="bold")], gap=0.4)


def _on_white(pen: Pen) -> Palette:
    """The colors for words that stand on bare paper, whatever the theme's background."""
    return ground_palette(pen.theme, "neutral", filled=False)
