"""A box on paper: in one piece where that fits, else in two, with the steps to make it."""

from collections.abc import Sequence
from math import ceil

from critprint import limits
from critprint.errors import CritprintError, Problem, option
from critprint.press.back import OVERRUN
from critprint.press.colour import BLACK, WHITE
from critprint.press.layout import Art, Ems, Flow, Metrics, Row, Stack, fit, smallest, type_sizes
from critprint.press.paper import INCH, MM, PAPERS, Rect, Size, paper_name
from critprint.press.pdf import Pdf
from critprint.press.pen import Pen, Stroke, Style
from critprint.press.text import Text, draw_label
from critprint.press.theme import Palette, ground_palette
from critprint.products.box import faces
from critprint.products.box.net import Net, Shape, Wall, unfold

STEPS = (
    "Score the dashed lines, then cut round the outline.",
    "Fold along each score, with the print outside.",
    "Glue each white flap behind the edge of the next wall, to make a tube.",
    "Fold in the small flaps, and tuck in the ends. A dab of glue holds the bottom.",
)

_PIECES: tuple[list[list[Wall]], ...] = ([["rear", "front"]], [["rear"], ["front"]])
_CUT, _FOLD, _DASH = 0.8, 0.4, (3, 3)  # pt


def print_box(
    decks: faces.Decks, shape: Shape, paper: Size, margin: float, style: Style
) -> tuple[bytes, int]:
    """The PDF, and its number of sheets."""
    if not (plan := _plan(shape, paper, margin)):
        raise _too_large(shape, paper, margin)
    nets, page = plan
    pdf = Pdf(f"{faces.cover_of(decks).name} box", page, style)
    for net in nets:
        with pdf.page() as pen:
            bounds, room = net.bounds, Rect(0, 0, *page).inset(margin)
            below = room._replace(height=room.height - bounds.height)
            steps = _paint_steps(pen, below.inset(2 * OVERRUN))
            y = below.y + (below.height + steps) / 2
            with pen.moved((page.width - bounds.width) / 2, y - bounds.y):
                _paint_net(pen, net, decks)
    return pdf.finish(), len(nets)


def _plan(shape: Shape, paper: Size, margin: float) -> tuple[Sequence[Net], Size] | None:
    for pieces in _PIECES:
        nets = [unfold(shape, walls) for walls in pieces]
        needed = nets[0].bounds.inset(-margin)  # two pieces are the same size
        for page in (paper, paper.turned()):
            if needed.width <= page.width and needed.height <= page.height:
                return nets, page
    return None


def _too_large(shape: Shape, paper: Size, margin: float) -> CritprintError:
    needed = unfold(shape, ["rear"]).bounds.inset(-margin)
    named = sorted(PAPERS, key=lambda name: PAPERS[name].width * PAPERS[name].height)
    custom = Size(*(ceil(side / INCH) * INCH for side in needed[2:]))
    enough = next((name for name in named if _plan(shape, PAPERS[name], margin)), custom)
    what = f"a box {shape.depth / MM:.0f} mm deep does not fit, even in two pieces"
    hint = f"Box fewer cards, with {option('only')}."
    if max(custom) <= limits.PAGE_INCHES * INCH:
        hint = f"It would fit {option('paper', enough)}. Or box fewer cards."
    return CritprintError(Problem(f"{paper_name(paper)} paper", what, hint))


def _paint_net(pen: Pen, net: Net, decks: faces.Decks) -> None:
    cover = faces.cover_of(decks)
    colours = ground_palette(pen.theme, cover.role, pen.theme.filled)
    if colours.fill:
        pen.path(net.outline, colours.fill, Stroke(colours.fill, 2 * OVERRUN))
    for face, area in net.faces:
        if face == "rear":
            faces.paint_rear(pen, decks, area)
        else:
            paint = {"front": faces.paint_front, "spine": faces.paint_spine, "end": faces.paint_end}
            paint[face](pen, cover, area)
    with pen.sideways(net.glue) as flap:  # glue holds better on bare paper
        bare = flap.inset(1 * MM)._replace(x=flap.height / 2, width=flap.width - flap.height)
        pen.rect(bare, WHITE)
        draw_label(pen, "GLUE", flap.centre, 7, _on_white(pen).muted, face="bold")
    pen.lines(net.folds, Stroke(colours.trim, _FOLD, _DASH))
    pen.path(net.outline, None, Stroke(colours.ink, _CUT))


def _paint_steps(pen: Pen, area: Rect) -> float:
    """At the foot of the area, if they fit it. Gives the height that they took."""
    key = Stack([_sample("Cut", _CUT, ()), _sample("Fold", _FOLD, _DASH)])
    steps = Stack([Text(f"{number}. {step}") for number, step in enumerate(STEPS, start=1)], 0.15)
    width = min(area.width, 6 * INCH)
    area = area._replace(x=area.centre[0] - width / 2, width=width)
    tries = type_sizes(smallest(pen.fonts, 7.5), 10)
    if not (block := fit(Row([key, steps], [Ems(5), 1], gap=1.5), area, tries)):
        return 0
    block.paint(pen, area._replace(height=block.height), _on_white(pen)._replace(ink=BLACK))
    return block.height + 4 * OVERRUN


def _sample(name: str, weight: float, dash: tuple[float, ...]) -> Flow:
    def draw(pen: Pen, area: Rect, colours: Palette, metrics: Metrics) -> None:
        y = area.centre[1]
        pen.lines([(area.x, y, area.right, y)], Stroke(colours.ink, weight, dash))

    return Row([Art(1, draw), Text(name, face="bold")], gap=0.4)


def _on_white(pen: Pen) -> Palette:
    return ground_palette(pen.theme, "neutral", filled=False)
