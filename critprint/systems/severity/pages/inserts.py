"""The severity screen: the check, a wound chart for each damage type, and the mishap chart."""

from collections.abc import Sequence
from functools import partial

from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.cards import Card, Panel
from critprint.model.conditions import Conditions
from critprint.press.layout import Art, Box, Ems, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.paragraph import Runs
from critprint.press.text import Text
from critprint.press.theme import Role, Tone
from critprint.products.page import Page
from critprint.products.widgets import core_notes
from critprint.products.widgets.bands import (
    NARROW,
    across,
    bands,
    formula_bar,
    headed_notes,
    insert,
    run_on,
    strip,
)
from critprint.products.widgets.parts import Facts, Note, emphasised, formula, pale, striped
from critprint.systems.severity.model import TIERS, Severity, chart_die
from critprint.systems.severity.pages import notes
from critprint.systems.severity.pages.wound_card import TIER_DEPTH

_PAD = (0.4, 0.2)
_ROOMY_PAD = (0.4, 0.4)


def screen(rules: Severity, conditions: Conditions) -> list[Page]:
    return [
        insert("Severity Check", "critical", partial(_check, rules)),
        *(
            insert(f"{each.title()} Wounds", each, partial(_wounds, rules, each, conditions))
            for each in DAMAGE_TYPES
        ),
        *(
            insert(
                f"Mishaps: {' and '.join(map(str.title, kinds))}",
                "mishap",
                partial(_mishaps, rules, kinds, conditions),
            )
            for kinds in (KINDS[:2], KINDS[2:])
        ),
    ]


def _check(rules: Severity, room: Size) -> list[Section]:
    results = [_result(rules, *pair) for pair in notes.check_ranges(rules).items()]
    tables = [
        Facts("Add for the weapon", notes.weapon_modifiers(rules), key=3),
        notes.size_modifiers(rules),
        Facts("Bonus damage, by weapon", notes.bonus_dice(rules), key=3),
    ]
    remarks = [
        core_notes.NATURALS,
        core_notes.MAXIMUM,
        notes.OVER_AC,
        notes.wounds(rules),
        notes.SAVING,
        notes.HEALING,
    ]
    return [
        Section([notes.NO_CONFIRMATION.flow()], grow=0),
        formula_bar(notes.CHECK, [], "critical", room),
        bands(results, 4 if room.width > NARROW else 2, gap=0.4),
        bands([table.flow() for table in tables], across(room, 170, 3), grow=0.6),
        Section([notes.BONUS_DAMAGE.flow()], grow=0),
        headed_notes(remarks, room, grow=0.6),
        strip(notes.fumbles(rules), "mishap"),
    ]


def _result(rules: Severity, result: str, totals: str) -> Flow:
    tier = next((rules.tiers[key] for key in TIERS if key == result), None)
    lines = [
        Text(result.title(), 1.25, "heading", align="centre", shrink=True),
        Text(totals, 1.7, "bold", align="centre", shrink=True),
        Text(f"Wound, save DC {tier.dc}" if tier else "No wound", align="centre"),
    ]
    return Box(Stack(lines), Tone("critical", TIER_DEPTH[result]), (0.3, 0.4))


def _wounds(rules: Severity, damage_type: str, conditions: Conditions, room: Size) -> list[Section]:
    chart, ranges = rules.chart(damage_type), notes.check_ranges(rules)
    heads = [
        (
            f"{key.title()} ({ranges[key]}) · DC {rules.tiers[key].dc}",
            Tone("critical", TIER_DEPTH[key]),
        )
        for key in TIERS
    ]
    resisting = f"Bonus damage instead of the wound: {notes.by_weapon(notes.bonus_dice(rules))}."
    remarks = [Note("Roll", f"{chart_die(chart)}."), Note("If it resists", resisting)]
    return [
        _chart(chart.cards, heads, damage_type, conditions, room),
        Section([run_on([*remarks, notes.BONUS_DAMAGE, notes.HEALING])], grow=0),
    ]


def _mishaps(
    rules: Severity, kinds: Sequence[str], conditions: Conditions, room: Size
) -> list[Section]:
    """Two kinds to a panel: all four fit one only in the smallest type, with no air."""
    cards = [
        Card(card.ref, tuple(panel for panel in card.panels if panel.type in kinds))
        for card in rules.mishaps.cards
    ]
    heads = [(kind.title(), Tone(kind)) for kind in kinds]
    return [
        _chart(cards, heads, "mishap", conditions, room),
        strip(notes.fumbles(rules), "mishap"),
    ]


def _chart(
    cards: Sequence[Card],
    heads: list[tuple[str, Tone]],
    role: Role,
    conditions: Conditions,
    room: Size,
) -> Section:
    """A row for each face of the die. On a narrow panel its entries stand one under another."""
    named, narrow = bool(cards[0].panels[0].tier), room.width < NARROW

    def band(face: Flow, name: Flow, cells: list[Flow]) -> Flow:
        if narrow:
            return Row([face, Stack([name] * named + cells)], [Ems(2.2), 1], gap=0.15)
        widths = [Ems(2.2), *[Ems(6.6)] * named, *[1] * len(cells)]
        return Row([face, *[name] * named, *cells], widths, gap=0.15)

    rows = [
        band(
            _face(face, card, role),
            _name(card),
            [_entry(it, conditions, narrow) for it in card.panels],
        )
        for face, card in enumerate(cards, start=1)
    ]
    head: Flow | None = band(Art(0), Art(0), [_head(*pair) for pair in heads])
    if narrow:
        head = Text(", ".join(formula(text) for text, _ in heads), ink="accent") if named else None
    return Section([striped(row, index) for index, row in enumerate(rows)], head=head, gap=0.08)


def _head(text: str, tone: Tone) -> Flow:
    return Box(Text(text, face="bold", shrink=True), tone, (_PAD[0], 0.2), radius=0.2)


def _face(face: int, card: Card, role: Role) -> Flow:
    number = Text(str(face), 1.2, "bold", "accent", "centre", leading=1.05, shrink=True)
    ref = Text(card.ref, 0.8, ink="muted", align="centre", leading=1.05)
    return Box(Stack([number, ref]), pale(role), (0, 0), radius=0, bare="none")


def _name(card: Card) -> Flow:
    panel = card.panels[0]
    return Box(Text(panel.title, face="bold", leading=1.12, where=panel.source), pad=_PAD)


def _entry(panel: Panel, conditions: Conditions, captioned: bool) -> Flow:
    """A wound's tiers share the title beside them; a mishap leads with its own."""
    caption = f"{(panel.tier or panel.type).title()}: " * captioned
    lead = caption + ("" if panel.tier else f"{panel.title}. ")
    runs: Runs = [(lead, "bold"), *emphasised(panel.text, conditions)]
    return Box(Text(runs, leading=1.14, where=panel.source), pad=_PAD if panel.tier else _ROOMY_PAD)
