"""The severity screen: the check, a wound chart for each damage type, and the mishap chart."""

from collections.abc import Sequence
from functools import partial

from critprint.model.attack import DAMAGE_TYPES, KINDS
from critprint.model.cards import Card, Panel
from critprint.model.conditions import Conditions
from critprint.model.severity import TIERS, Severity, chart_die
from critprint.press.layout import Art, Box, Ems, Flow, Row, Stack
from critprint.press.panels import Section
from critprint.press.paper import Size
from critprint.press.text import Text
from critprint.press.theme import Hue, Tone
from critprint.products import core_notes, insert_parts
from critprint.products.entry_cards import TIER_STRENGTH
from critprint.products.insert_parts import NARROW, across, bands, footnotes, formula_bar, insert
from critprint.products.page import Page
from critprint.products.parts import Facts, Note, emphasised, entry_text, pale, striped
from critprint.products.severity import notes

_PAD = (0.4, 0.2)


def screen(rules: Severity, conditions: Conditions) -> list[Page]:
    return [
        insert("Severity Check", "red", partial(_check, rules)),
        *(
            insert(f"{each.title()} Wounds", "red", partial(_wounds, rules, each, conditions))
            for each in DAMAGE_TYPES
        ),
        insert("Mishaps", "yellow", partial(_mishaps, rules, conditions)),
    ]


def _check(rules: Severity, room: Size) -> list[Section]:
    results = [_result(rules, *pair) for pair in notes.check_ranges(rules).items()]
    tables = [
        Facts("Add for the weapon", notes.weapon_modifiers(rules), key=3),
        notes.size_modifiers(rules),
        Facts("Bonus damage, by weapon", notes.bonus_dice(rules), key=3),
    ]
    remarks = [
        notes.OVER_AC,
        Note("Size", notes.size_words(rules)),
        notes.BONUS_DAMAGE,
        notes.wounds(rules),
        notes.SAVING,
        notes.fumbles(rules),
    ]
    general = [core_notes.NATURALS, core_notes.MAXIMUM, core_notes.EXTRA_DICE, notes.HEALING]
    return [
        Section([notes.NO_CONFIRMATION.flow()], grow=0),
        formula_bar(notes.CHECK, [], "red", room),
        bands(results, 4 if room.width > NARROW else 2, gap=0.4),
        bands([table.flow() for table in tables], across(room, 170, 3), grow=0.6),
        insert_parts.notes(remarks, room, grow=0.6),
        footnotes(general),
    ]


def _result(rules: Severity, result: str, totals: str) -> Flow:
    tier = next((rules.tiers[key] for key in TIERS if key == result), None)
    lines = [
        Text(result.title(), 1.25, "heading", align="centre", shrink=True),
        Text(totals, 1.7, "bold", align="centre", shrink=True),
        Text(f"Wound, save DC {tier.dc}" if tier else "No wound", align="centre"),
    ]
    return Box(Stack(lines), Tone("red", TIER_STRENGTH[result]), (0.3, 0.4))


def _wounds(rules: Severity, damage_type: str, conditions: Conditions, room: Size) -> list[Section]:
    chart, ranges = rules.chart(damage_type), notes.check_ranges(rules)
    tiers = [f"{key.title()} ({ranges[key]}) · DC {rules.tiers[key].dc}" for key in TIERS]
    if room.width < NARROW:
        rows = _stacked(chart.cards, tiers, "red", conditions)
    else:
        widths = [Ems(2.2), Ems(6.6), 1, 1, 1]
        heads = [
            _head(text, Tone("red", TIER_STRENGTH[key]))
            for text, key in zip(tiers, TIERS, strict=True)
        ]
        head = Row([Art(0), Art(0), *heads], widths, gap=0.15)
        lines = [
            Row([_face(face, card, "red"), _name(card), *_texts(card, conditions)], widths, 0.15)
            for face, card in enumerate(chart.cards, start=1)
        ]
        rows = Section([striped(line, n) for n, line in enumerate(lines)], head=head, gap=0.08)
    resisting = f"Bonus damage instead of the wound: {notes.by_weapon(notes.bonus_dice(rules))}."
    remarks = [Note("Roll", f"{chart_die(chart)}."), Note("If it resists", resisting)]
    return [rows, footnotes([*remarks, notes.BONUS_DAMAGE, notes.HEALING])]


def _mishaps(rules: Severity, conditions: Conditions, room: Size) -> list[Section]:
    cards, kinds = rules.mishaps.cards, [kind.title() for kind in KINDS]
    if room.width < NARROW:
        rows = _stacked(cards, kinds, "yellow", conditions)
    else:
        widths = [Ems(2.2), 1, 1, 1, 1]
        head = Row([Art(0), *(_head(kind, Tone("yellow")) for kind in kinds)], widths, gap=0.15)
        lines = [
            Row([_face(face, card, "yellow"), *_texts(card, conditions)], widths, gap=0.15)
            for face, card in enumerate(cards, start=1)
        ]
        rows = Section([striped(line, n) for n, line in enumerate(lines)], head=head, gap=0.08)
    return [rows, footnotes([notes.fumbles(rules)])]


def _stacked(
    cards: Sequence[Card], columns: list[str], hue: Hue, conditions: Conditions
) -> Section:
    """On a narrow panel, a row's entries stand one under another."""

    def row(face: int, card: Card) -> Flow:
        lines = [_name(card)] if card.panels[0].tier else []
        for column, text in zip(columns, _texts(card, conditions), strict=True):
            lines += [Box(Text(column, 0.9, ink="accent"), pad=(_PAD[0], 0)), text]
        return Row([_face(face, card, hue), Stack(lines)], [Ems(2.2), 1], gap=0.15)

    return Section([striped(row(n + 1, card), n) for n, card in enumerate(cards)], gap=0.15)


def _head(text: str, tone: Tone) -> Flow:
    return Box(Text(text, face="bold", shrink=True), tone, (_PAD[0], 0.2), radius=0.2)


def _face(face: int, card: Card, hue: Hue) -> Flow:
    number = Text(str(face), 1.2, "bold", "accent", "centre", leading=1.05, shrink=True)
    ref = Text(card.ref, 0.8, ink="muted", align="centre", leading=1.05)
    return Box(Stack([number, ref]), pale(hue), (0, 0), radius=0, bare="none")


def _name(card: Card) -> Flow:
    panel = card.panels[0]
    return Box(Text(panel.title, face="bold", leading=1.12, where=panel.source), pad=_PAD)


def _texts(card: Card, conditions: Conditions) -> list[Flow]:
    def text(panel: Panel) -> Text:
        if panel.tier:
            return entry_text(panel.text, conditions, panel.source)
        runs = [(f"{panel.title}. ", "bold"), *emphasised(panel.text, conditions)]
        return Text(runs, leading=1.1, where=panel.source)

    return [Box(text(panel), pad=_PAD) for panel in card.panels]
