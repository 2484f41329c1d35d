"""The CritGen screen: drawing a critical, and drawing a fumble."""

from functools import partial

from critprint.model.conditions import Conditions
from critprint.press.layout import Box, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.text import Align, Icon, Text
from critprint.press.theme import Tone
from critprint.products.page import Page
from critprint.products.widgets import core_notes
from critprint.products.widgets.bands import WIDE, bands, headed_notes, insert, strip
from critprint.products.widgets.icons import icon
from critprint.products.widgets.parts import Note, Tiles, label, pale
from critprint.systems.critgen.model import Critgen
from critprint.systems.critgen.pages import notes

_PICTURES = {"highest": "hit", "same": "dice", "none": "fumble"}


def screen(rules: Critgen, conditions: Conditions) -> list[Page]:
    return [
        insert("Drawing a Critical", "critical", partial(_criticals, rules)),
        insert("Drawing a Fumble", "fumble", partial(_fumbles, rules)),
    ]


def _criticals(rules: Critgen, room: Size) -> list[Section]:
    draw = Note(
        "Draw",
        "Draw critical cards and keep one. Read your damage type’s panel; with two, you choose.",
    )
    steps = [(notes.CONFIRM, "dice"), (draw, "crit"), (notes.multiple(rules), "wounds")]
    tiles = [
        _tile(Note(f"{number}. {note.title}", note.body), picture, pale("critical"), room)
        for number, (note, picture) in enumerate(steps, start=1)
    ]
    draws = Tiles(pale("reference"), [(f"A {it} weapon draws", n) for it, n in notes.draws(rules)])
    general = [core_notes.NATURALS, core_notes.EXTRA_DICE, notes.FOR_THE_GM]
    return [
        bands(tiles, 3 if room.width > WIDE else 1, gap=0.5),
        Section([draws.flow()], grow=0.3),
        headed_notes([*notes.definitions(rules), *general], room, grow=0.5),
    ]


def _fumbles(rules: Critgen, room: Size) -> list[Section]:
    lead = Text(f"{notes.fumble_threat(rules)} Settle it by your table’s method:")
    tiles = [
        _tile(
            note,
            _PICTURES[method],
            Tone("fumble") if number == rules.fumble_method else pale("fumble"),
            room,
        )
        for number, (note, method) in enumerate(
            zip(notes.methods(rules), rules.methods, strict=True), 1
        )
    ]
    draw = Note(
        "On a fumble",
        "Draw one fumble card, and read the panel for the attack: melee, ranged, "
        "natural or magic. A save’s DC is the target’s AC.",
    )
    return [
        Section([lead], grow=0),
        bands(tiles, 3 if room.width > WIDE else 1, gap=0.5),
        strip(draw, "fumble"),
        headed_notes([*notes.optional_rules(rules)], room, grow=0.5)._replace(
            head=label("Optional rules", size=0.85)
        ),
    ]


def _tile(note: Note, name: str, tone: Tone, room: Size) -> Flow:
    """The picture stands above the words on a wide page, and beside them on a narrow one."""
    align: Align = "centre" if room.width > WIDE else "left"
    picture = Icon(icon(name), 2, largest=5)
    heading = Text(note.title, 1.25, "heading", "accent", align, shrink=True)
    text = Text(note.body, align=align)
    if room.width > WIDE:
        body = Box(text, pad=(0, 0), align="top", least=3.7)
        inside: Flow = Stack([picture, heading, body], 0.3, grow=[1, 0, 0])
    else:
        inside = Row([picture, Box(Stack([heading, text], 0.1), pad=(0, 0))], [1, 6], gap=0.8)
    return Box(inside, tone, (0.7, 0.6), align="fill")
