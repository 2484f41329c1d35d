"""One weapon on a handout: a column for each result, and a line for each way to wield it."""

from typing import NamedTuple

from critprint.model.attack import DAMAGE_TYPES, Attack
from critprint.model.words import crit_text, listed
from critprint.press.fonts import Fonts, Typeface
from critprint.press.layout import Art, Block, Box, Ems, Flow, Metrics, Row, Stack
from critprint.press.text import Text
from critprint.press.theme import Ink
from critprint.products.fight import figures
from critprint.products.fight.briefing import Briefing, Result
from critprint.products.fight.figures import FigureLine
from critprint.products.fight.parts import paragraphs, widest
from critprint.products.widgets.icons import icon, role_of
from critprint.products.widgets.parts import striped
from critprint.products.widgets.shapes import in_middle, medallion, tile, writing_box

_GAP = 0.25  # ems between columns


def weapon_table(
    attack: Attack, briefing: Briefing, fonts: Fonts, narrow: bool, alone: bool
) -> Flow:
    """A weapon that is `alone` on its handout has room for more lines to write on."""
    results, attacks = briefing.results(attack), len(attack.bonuses)
    most_if_narrow = 3 if attacks % 3 == 0 else 2
    across = min(attacks, most_if_narrow if narrow else 4)  # bonuses to a line
    lines = [figures.damage_line("Normal", attack, results), *figures.stance_lines(attack, results)]
    bonuses = widest(
        ["touch AC", *(figures.to_hit_text(it.bonuses, across) for it in lines)], fonts
    )
    shares = [max(12, len(it.name) + (0 if narrow else 3)) for it in results]
    widths = [15 if narrow else 0.56 * sum(shares), Ems(bonuses + 0.3), *shares]

    def row(line: FigureLine, face: Typeface = "bold", ink: Ink = "ink") -> Flow:
        label = Box(Text(line.label, ink=ink, leading=1.1, where=attack.name), pad=(0.35, 0.1))
        texts = [figures.to_hit_text(line.bonuses, across), *line.cells]
        to_hit, *cells = (
            Text(it, 1, face, ink, "centre", leading=1.1, where=attack.name) for it in texts
        )
        first: Flow = label if line.bonuses else _Reaching(label, widths[1])
        return Row([first, to_hit, *cells], widths, _GAP)

    boxes = [Box(Text("Today’s buffs"), pad=(0.35, 0)), *[writing_box(1.5)] * (len(results) + 1)]
    blank = Box(Row(boxes, widths, _GAP), pad=(0, 0.08), align="fill")
    rows = [*map(row, lines), *[blank] * (2 if alone and len(lines) == 1 else 1)]
    if attack.damage:
        buff = FigureLine("Each +1 damage adds", (), figures.buff_cells(results))
        rows.append(row(buff, "text", "muted"))
    rows += map(row, figures.extra_lines(attack, results))
    body = Stack([striped(it, number) for number, it in enumerate(rows)], grow=[1] * len(rows))

    to_hit = "To hit\ntouch AC" if attack.touch else "To hit"
    against = Text(to_hit, 0.9, "bold", "muted", "centre", leading=1.05)
    heads = [against, *(_head(it, narrow) for it in results)]
    if narrow:
        top = [_title(attack), Row([Art(0), *heads], widths, _GAP)]
    else:
        top = [Row([_title(attack), *heads], widths, _GAP)]
    below = [paragraphs(notes)] if (notes := [*figures.remarks(attack, briefing)]) else []
    return Stack([*top, body, *below], 0.2, grow=[0] * len(top) + [1] + [0] * len(below))


class _Reaching(NamedTuple):
    """A flow that runs on into the empty column beside it, which is so many ems wide."""

    flow: Flow
    further: float

    def lay(self, width: float, metrics: Metrics) -> Block:
        return self.flow.lay(width + self.further * metrics.em, metrics)


def _title(attack: Attack) -> Flow:
    facts = [
        f"Threat\N{NO-BREAK SPACE}{crit_text(attack)}",
        listed(attack.types or DAMAGE_TYPES, "or"),
        attack.damage_label,
        attack.kind,
    ]
    name = Text(attack.name or "Attack", 1.15, "bold", leading=1.1, where=attack.name)
    detail = Text(" · ".join(dict.fromkeys(filter(None, facts))), 0.85, ink="muted", leading=1.1)
    kind = attack.types[0] if attack.types and attack.kind == "melee" else attack.kind
    picture = medallion(icon(kind), role_of(kind, "critical"), size=2.3)
    return Row([picture, in_middle(Stack([name, detail]))], [Ems(2.3), 1], gap=0.4)


def _head(result: Result, narrow: bool) -> Flow:
    face: Typeface = "bold" if narrow else "heading"
    name = Text(result.name, 1, face, "accent", "centre", leading=1.1, shrink=True)
    then = Text(result.then, 0.85, align="centre", leading=1.1)
    return tile(Stack([name, then]), result.tone, pad=(0.15, 0.2))
