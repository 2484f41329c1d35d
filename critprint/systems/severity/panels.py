"""The bodies of the Severity panels: the check, the wound charts and the mishap charts."""

from collections.abc import Sequence

from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.conditions import Conditions
from critprint.model.table import Card, Entry, Table
from critprint.press.layout import Art, Box, Ems, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.paragraph import Runs
from critprint.press.text import Text
from critprint.press.theme import Role, Tone
from critprint.products.screen_panels import across_the_page
from critprint.products.widgets import (
    NARROW,
    WIDE,
    emblem,
    emphasized,
    footnotes,
    icon,
    rules_and_rulings,
    save_runs,
    sentences,
    striped,
    strips,
    tag,
    unbreakable,
)
from critprint.systems.severity.rules import TIERS, Severity, chart_die
from critprint.systems.severity.words import SeverityWords, tone
from critprint.systems.severity.wound_card import shared_save, without_save

# The panels that hold two charts each, with the kinds of attack or the damage types on them.
MISHAP_PANELS = {"mishaps-1": KINDS[:2], "mishaps-2": KINDS[2:]}
WOUND_PANELS = {"wounds-1": DAMAGE_TYPES[:2], "wounds-2": DAMAGE_TYPES[2:]}
_FEW_ROWS = 3  # A chart this short has room for a picture.
_LARGE_TYPE_ROWS = 8  # A chart this short is set in large type.
_PAD = (0.45, 0.2)


def check_sections(words: SeverityWords, room: Size) -> list[Section]:
    """The Severity Check panel: a threat's steps, an example, a natural 1 and the terms."""
    return [
        *_threat_sections(words, room),
        strips(words.examples[:1], room),
        strips([(words.natural_1.note, "mishap")], room),
        *rules_and_rulings(words.terms, room),
    ]


def summary_sections(words: SeverityWords, conditions: Conditions, room: Size) -> list[Section]:
    """The panel Severity in Brief: a threat's steps, a natural 1, and the essential notes."""
    notes = [*words.essentials(conditions), words.until_healed]
    natural_1 = strips([(words.natural_1.note, "mishap")], room, size=1)
    return [*_threat_sections(words, room), natural_1, footnotes(notes, room, size=0.85)]


def _threat_sections(words: SeverityWords, room: Size) -> list[Section]:
    """A threat's steps, with a tile for each result of the check, and the bonus damage."""
    tiles = Row([_result_tile(words.rules, result) for result in words.rules.spans], gap=0.3)
    exhibits: dict[str, Flow] = {
        words.wound.title: tiles,
        words.save.title: Text(words.bonus_damage, leading=1.14),
    }
    return across_the_page(words.threat, room, exhibits)


def _result_tile(rules: Severity, result: str) -> Flow:
    """The tile for one result of the check: its totals, above its name and its save's DC."""
    tier = next((rules.tiers[key] for key in TIERS if key == result), None)
    caption = f"{result.title()}, {unbreakable(f'save DC {tier.dc}')}" if tier else "No wound"
    span = str(rules.spans[result])
    totals = Text(span, size=1.4, face="bold", align="center", leading=1.1, shrink=True)
    return Box(Stack([totals, Text(caption, align="center")]), tone(result), pad=(0.3, 0.25))


def wound_sections(
    words: SeverityWords, damage_type: str, conditions: Conditions, room: Size
) -> list[Section]:
    """The panel of one damage type's wounds: its chart, and the rule for saves."""
    chart = words.rules.wounds.column(damage_type)
    return [
        *_picture_if_short(chart, damage_type, damage_type),
        _chart(chart, chart.cards, _tier_heads(words.rules), damage_type, conditions, room),
        _save_section(words),
    ]


def wounds_in_brief(
    words: SeverityWords, damage_types: Sequence[str], conditions: Conditions, room: Size
) -> list[Section]:
    """The wound charts of these damage types on one panel.

    The wounds' titles are left out, so that a row can be one line.
    """
    face_width = Ems(2)
    save_width = Ems(10.2 if room.width > WIDE else 5.8)
    tier_shares = [1, 1.15, 1.3]
    widths = [face_width, save_width, *tier_shares]

    def row(face: int, card: Card, damage_type: str) -> Flow:
        save = shared_save(card)
        texts = [Text(save_runs(save.replace(" save", "")), leading=1.04)]
        for panel in card.panels:
            rule = emphasized(without_save(panel, save), conditions)
            texts.append(Text(rule, leading=1.04, where=panel.source))
        cells = [Box(text, pad=(0.25, 0.04)) for text in texts]
        return striped(Row([tag(str(face), Tone(damage_type)), *cells], widths), face - 1)

    def chart(damage_type: str) -> Section:
        table = words.rules.wounds.column(damage_type)
        name = _head_cell(f"{damage_type.title()}: {chart_die(table)}", Tone(damage_type))
        heads = [name, *(_head_cell(text, color) for text, color in _tier_heads(words.rules))]
        rows = [row(face, card, damage_type) for face, card in enumerate(table.cards, start=1)]
        head = Row(heads, [Ems(face_width + save_width), *tier_shares])
        return Section(rows, head=head, gap=0.06)

    return [*map(chart, damage_types), _save_section(words)]


def _tier_heads(rules: Severity) -> list[tuple[str, Tone]]:
    """The heading and color of the light, moderate and severe columns of a wound chart."""
    return [
        (f"{tier.title()} ({rules.spans[tier]}) · DC {rules.tiers[tier].dc}", tone(tier))
        for tier in TIERS
    ]


def _save_section(words: SeverityWords) -> Section:
    """The lines below a wound chart, on the save and on what a success deals instead."""
    rule = sentences(words.save.gist, words.bonus_damage, *(note.text for note in words.odd_wounds))
    return Section([Text(rule, size=0.9, leading=1.14)], grow=0)


def mishap_sections(
    words: SeverityWords, attack_kinds: Sequence[str], conditions: Conditions, room: Size
) -> list[Section]:
    """A panel of mishaps, with a column for each of these kinds of attack, such as melee."""
    chart = words.rules.mishaps
    cards = []
    for card in chart.cards:
        panels = tuple(panel for panel in card.panels if panel.type in attack_kinds)
        cards.append(Card(card.ref, panels))
    heads = [(kind.title(), Tone(kind)) for kind in attack_kinds]
    is_first_panel = attack_kinds == MISHAP_PANELS["mishaps-1"]
    example = words.examples[1:] if is_first_panel else []
    return [
        *_picture_if_short(chart, "mishaps", "mishap"),
        _chart(chart, cards, heads, "mishap", conditions, room),
        strips([(words.natural_1.note, "mishap"), *example], room),
    ]


def largest_type(chart: Table) -> float:
    """The largest type, in points, for the panel that holds this chart."""
    return 16 if len(chart.cards) <= _LARGE_TYPE_ROWS else 12


def _picture_if_short(chart: Table, picture: str, role: Role) -> list[Section]:
    """A picture above a chart, if the chart is short enough to leave room for one."""
    roll = f"Roll {chart_die(chart)}"
    return [emblem(icon(picture), roll, [], role)] if len(chart.cards) <= _FEW_ROWS else []


def _chart(
    chart: Table,
    cards: Sequence[Card],
    heads: list[tuple[str, Tone]],
    role: Role,
    conditions: Conditions,
    room: Size,
) -> Section:
    """A wound or mishap chart with a row for each of `cards`.

    `chart` gives only the die to roll. On a narrow panel, a row's entries stand one under another.
    """
    has_names = bool(cards[0].panels[0].tier)  # Only wounds have one name for the whole row.
    is_narrow = room.width < NARROW
    roll = f"Roll {chart_die(chart)}"

    def band(face: Flow, name: Flow, cells: list[Flow]) -> Flow:
        names = [name] if has_names else []
        if is_narrow:
            return Row([face, Stack(names + cells)], [Ems(2.6), 1], gap=0.15)
        name_widths = [Ems(12.4 if room.width > WIDE else 7.5)] if has_names else []
        widths = [Ems(2.6), *name_widths, *[1] * len(cells)]
        return Row([face, *names, *cells], widths, gap=0.15)

    rows = []
    for face, card in enumerate(cards, start=1):
        save = shared_save(card) if has_names else ""
        entries = [
            _entry_cell(panel, save, conditions, captioned=is_narrow) for panel in card.panels
        ]
        rows.append(band(_face_cell(face, card, role), _name_cell(card, save), entries))
    head: Flow
    if is_narrow:
        tiers = [unbreakable(text) for text, _ in heads] if has_names else []
        head = Text(", ".join([roll, *tiers]), ink="accent")
    else:
        head_cells = [_head_cell(text, color) for text, color in heads]
        head = band(Art(0), Text(roll, face="bold"), head_cells)
    return Section([striped(row, index) for index, row in enumerate(rows)], head=head, gap=0.12)


def _head_cell(text: str, color: Tone) -> Flow:
    return Box(Text(text, face="bold", shrink=True), color, pad=_PAD, radius=0.2)


def _face_cell(face: int, card: Card, role: Role) -> Flow:
    """A row's first cell: the face of the die, above the ref of the same card, such as S08."""
    number = Text(str(face), size=1.25, face="bold", ink="accent", align="center", leading=1)
    ref = Text(card.ref, size=0.8, ink="muted", align="center", leading=1)
    return tag(Stack([number, ref]), Tone(role))


def _name_cell(card: Card, save: str) -> Flow:
    """A wound's title in bold, above any save that all its tiers share."""
    first = card.panels[0]
    runs: Runs = [(first.title, "bold"), ("\n" if save else "", "text"), *save_runs(save)]
    return Box(Text(runs, leading=1.12, where=first.source), pad=_PAD)


def _entry_cell(panel: Entry, save: str, conditions: Conditions, captioned: bool) -> Flow:
    """A chart's cell for one tier of a wound, or for a mishap, which leads with its own title.

    The words of `save` are left out, as they stand beside the wound's title. With `captioned`, the
    cell starts with the name of its column.
    """
    caption = f"{(panel.tier or panel.type).title()}: " if captioned else ""
    lead = caption + ("" if panel.tier else f"{panel.title}. ")
    runs: Runs = [(lead, "bold"), *emphasized(without_save(panel, save), conditions)]
    return Box(Text(runs, leading=1.14, where=panel.source), pad=_PAD)
