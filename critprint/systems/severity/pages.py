"""What the Severity system puts on its panels, cards, handouts and phone page."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from critprint.model.attack import DAMAGE_TYPES, KINDS, SIZES, Attack
from critprint.model.conditions import Conditions
from critprint.model.table import Card, Entry, Table
from critprint.model.words import d20_plus, percent, with_minus_sign
from critprint.press.card import Front
from critprint.press.layout import Art, Box, Ems, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.paragraph import Runs
from critprint.press.plot import Key
from critprint.press.text import Ends, Text
from critprint.press.theme import Role, Tone
from critprint.products import core_notes
from critprint.products.cards.panels import (
    DeckLook,
    card_footer,
    card_header,
    flavor_line,
)
from critprint.products.cards.rule_cards import Reference, procedure_card
from critprint.products.fight.briefing import (
    PLAIN,
    AcColumn,
    Briefing,
    HowToPlay,
    Result,
    Way,
    type_and_kind,
)
from critprint.products.page import Page
from critprint.products.phone_rules import Banner, WebRules, by_multiplier, script_in
from critprint.products.screen_panels import across_the_page
from critprint.products.system_pages import SystemPages, growing_lineups
from critprint.products.widgets import (
    NARROW,
    STRIPE,
    WIDE,
    Note,
    emblem,
    emphasized,
    footnotes,
    icon,
    in_middle,
    in_role,
    label,
    medallion,
    rules_and_rulings,
    save_runs,
    screen_insert,
    sentences,
    striped,
    strips,
    summary_insert,
    tag,
    unbreakable,
)
from critprint.products.wording import Procedure
from critprint.rules.outcome import Damage
from critprint.rules.situation import Situation
from critprint.systems.severity import resolver
from critprint.systems.severity.resolver import CRITICAL_DAMAGE
from critprint.systems.severity.rules import TIERS, Severity, TierKey, chart_die
from critprint.systems.severity.words import IF_IT_SAVES, SeverityWords, tone

_CARD_TYPE_SIZE = 8  # The largest size, in points, at which every built-in wound fits its card.


def wound_front(words: SeverityWords, look: DeckLook, card: Card) -> Front:
    """The front of a wound's card: its name, its three tiers and its save."""
    first = card.panels[0]
    rules = words.rules
    save = shared_save(card)
    flavor = [flavor_line(first, "left")] if first.flavor else []

    def tiers(width: Ems) -> list[Flow]:
        return [
            _tier_line(rules, tier, without_save(panel, save), look, width)
            for tier, panel in zip(TIERS, card.panels, strict=True)
        ]

    def plain() -> Flow:
        name = Text([(f"{first.title} ", "bold"), *save_runs(save)], where=first.source)
        reminder = Text(look.footnote, size=0.8, ink="muted", leading=1, label=True)
        return Stack([name, *flavor, *tiers(Ems(3)), reminder], gap=0.3)

    parts = [
        in_middle(Stack([_card_heading(first), *flavor], gap=0.15)),
        *tiers(Ems(3.6)),
        _save_box(words, save),
    ]
    body = Stack(parts, gap=0.4, grow=[1, 2, 2, 2, 0])
    header = card_header(first.type.title())
    footer = card_footer(words.title, look.stamp, card.ref)
    return Front(first.type, header, body, footer, _CARD_TYPE_SIZE, plain)


def shared_save(card: Card) -> str:
    """The save that ends every tier of a wound as a sentence of its own, or "" if there is none."""
    save = card.panels[0].mechanics.save
    if save and all(panel.text.endswith(f". {save.text}.") for panel in card.panels):
        return save.text
    return ""


def without_save(entry: Entry, save: str) -> Entry:
    """A tier of a wound without its last sentence, the save that is printed once for all tiers."""
    return replace(entry, text=entry.text.removesuffix(f" {save}.")) if save else entry


def _card_heading(wound: Entry) -> Flow:
    name = Text(
        wound.title, size=1.35, face="heading", leading=1.1, shrink=True, where=wound.source
    )
    picture = medallion(icon(wound.type), size=2.2, largest=2.6)
    return Row([picture, name], [Ems(2.6), 1], gap=0.45)


def _tier_line(rules: Severity, tier: TierKey, wound: Entry, look: DeckLook, width: Ems) -> Flow:
    """One tier on a wound's card: the check totals that lead to it, its name, DC and rule."""
    totals = Text(str(rules.spans[tier]), face="bold", ink="accent", align="center", shrink=True)
    caption = Text("CHECK", size=0.75, ink="accent", align="center", leading=1.1, label=True)
    dc = Text(f"DC {rules.tiers[tier].dc}", face="save", align="right", leading=1.1)
    name = label(tier, size=0.88)
    name.leading = 1.1
    rule = Text(emphasized(wound, look.conditions), leading=1.13, where=wound.source)
    words = in_role(in_middle(Stack([Ends(name, dc), rule])), "critical")
    return Row([tag(Stack([caption, totals]), tone(tier)), words], [width, 1], gap=0.45)


def _save_box(words: SeverityWords, save: str) -> Flow:
    """Which save the target rolls, and what a success is worth."""
    rule = sentences(IF_IT_SAVES, words.bonus_damage)
    text = Text(
        [*save_runs(save or words.save.title), (f": {rule}", "text")], size=0.9, leading=1.1
    )
    return Box(text, STRIPE, pad=(0.4, 0.25), radius=0.3)


# The panels that hold two charts each, with the kinds of attack or the damage types on them.
_MISHAP_PANELS = {"mishaps-1": KINDS[:2], "mishaps-2": KINDS[2:]}
_WOUND_PANELS = {"wounds-1": DAMAGE_TYPES[:2], "wounds-2": DAMAGE_TYPES[2:]}
_FEW_ROWS = 3  # A chart this short has room for a picture.
_LARGE_TYPE_ROWS = 8  # A chart this short is set in large type.
_PAD = (0.45, 0.2)


class SeverityPages(SystemPages[SeverityWords]):
    wording = SeverityWords
    plot_key = Key("cold", 3, (6, 2))
    on_cards = dict.fromkeys([*DAMAGE_TYPES, *_WOUND_PANELS], "wounds") | dict.fromkeys(
        [*_MISHAP_PANELS, "mishaps"], "mishaps"
    )
    fronts = {"wounds": wound_front}  # noqa: RUF012

    def pockets(self) -> list[list[str]]:
        """The panels of each whole screen. Of lineups of one length, the first that fits wins."""
        in_brief = growing_lineups(
            ["summary", *_WOUND_PANELS], "mishaps", "conditions", "reading", "rulings"
        )
        return [
            *in_brief,
            *growing_lineups(
                ["check", *DAMAGE_TYPES, *_MISHAP_PANELS],
                "conditions",
                "reading",
                "rulings",
                "feats",
            ),
            *growing_lineups(["summary", *DAMAGE_TYPES], "conditions"),
            *super().pockets(),
        ]

    def summaries(self, conditions: Conditions) -> dict[str, Page]:
        words = self.words
        sections = partial(_summary_sections, words, conditions)
        pages = {"summary": summary_insert("Severity in Brief", sections, largest=13)}
        for name, columns in _WOUND_PANELS.items():
            title = f"{' and '.join(map(str.title, columns))} Wounds"
            sections = partial(_wounds_in_brief, words, columns, conditions)
            pages[name] = summary_insert(title, sections, largest=13)
        mishaps = summary_insert("Mishaps", partial(_mishap_sections, words, KINDS, conditions))
        pages["mishaps"] = mishaps._replace(role="mishap")
        return pages

    def charts(self, conditions: Conditions) -> dict[str, Page]:
        words, rules = self.words, self.words.rules
        pages = {
            "check": screen_insert("Severity Check", "critical", partial(_check_sections, words))
        }
        for damage_type in DAMAGE_TYPES:
            sections = partial(_wound_sections, words, damage_type, conditions)
            largest = _largest_type(rules.wounds.column(damage_type))
            pages[damage_type] = screen_insert(
                f"{damage_type.title()} Wounds", damage_type, sections, largest
            )
        for name, kinds in _MISHAP_PANELS.items():
            title = f"Mishaps: {' and '.join(map(str.title, kinds))}"
            sections = partial(_mishap_sections, words, kinds, conditions)
            pages[name] = screen_insert(title, "mishap", sections, _largest_type(rules.mishaps))
        return pages

    def panels_holding(self, table: str, card: Card) -> list[str]:
        if table == "mishaps":
            return ["mishaps", *_MISHAP_PANELS]
        column = card.panels[0].type
        return [column, *(name for name, columns in _WOUND_PANELS.items() if column in columns)]

    def own_cards(self) -> list[Reference]:
        words = self.words
        steps = [step._replace(roll=key, tone=color) for key, color, step in words.threat.tagged()]
        wound = Procedure("The Wound", "critical", "Go on from the check.", steps[2:])
        damage = [core_notes.MAXIMUM, core_notes.EXTRA_DICE]
        return [
            procedure_card(words.threat._replace(steps=steps[:2]), *damage),
            procedure_card(wound, *words.odd_wounds),
            procedure_card(words.natural_1, core_notes.AFTER_A_FUMBLE, core_notes.MISFIRE),
        ]

    def results(self, attack: Attack) -> list[Result]:
        bonus = resolver.bonus_damage(self.words.rules, attack.multiplier)
        saved = replace(CRITICAL_DAMAGE, bonus=bonus)
        check = self._figures(attack)["Check"]
        return [
            Result("Hit", Damage(rolls=1), PLAIN, "no check"),
            Result("Critical", CRITICAL_DAMAGE, Tone("critical", 0.2), f"check: {check}"),
            Result("If it saves", saved, Tone("critical"), f"with {with_minus_sign(bonus)} bonus"),
        ]

    def briefing(self) -> Briefing:
        words, rules = self.words, self.words.rules
        ways = [Way(str(rules.spans["minor"]), "No wound", tone("minor", "wound"))]
        for key in TIERS:
            dc = f"DC {rules.tiers[key].dc}"
            ways.append(Way(str(rules.spans[key]), key.title(), tone(key, "wound"), dc))
        wound = Note("A wound", sentences(words.wound.gist, words.save.gist))
        mishap = words.natural_1.brief._replace(lead=words.fumble_lead("")).note

        def how(check: str) -> HowToPlay:
            heading = "A threat deals the Critical damage, with no roll to confirm."
            notes = [Note("The check", check), wound, *words.odd_wounds, mishap]
            return HowToPlay(heading, {"Check": ways}, notes)

        for_player = how(
            "Call out your attack total, then roll the check. The GM adjusts for AC and size."
        )
        beat_by = (
            "Roll the attacker’s Check, from above or from the handout. Add how far the "
            "attack beat the AC."
        )
        size = [Note("Size", f"The rows are for a Medium foe. {words.size}")] if words.size else []
        briefing = self._briefing(lambda _: for_player, how(sentences(beat_by, words.size)))
        return briefing._replace(
            figures=self._figures, by_ac=self._ac_columns, by_ac_notes=size, has_lasting_wounds=True
        )

    def web(self) -> WebRules:
        return web_rules(self.words)

    def _figures(self, attack: Attack) -> dict[str, str]:
        return {
            "Check": d20_plus(resolver.weapon_bonus(self.words.rules, attack.multiplier)),
            "Bonus damage": with_minus_sign(
                resolver.bonus_damage(self.words.rules, attack.multiplier)
            ),
            "Type": type_and_kind(attack),
        }

    def _ac_columns(self, attack: Attack) -> list[AcColumn]:
        """The columns by AC: the check after the lowest threat and a 20, and each tier's chance."""

        def check(face: int, situation: Situation, _: object) -> str:
            modifier = sum(resolver.modifiers(self.words.rules, situation, face).values())
            return d20_plus(modifier) if situation.swing(face) == "threat" else "—"

        def chance(tier: TierKey) -> AcColumn:
            return AcColumn(tier.title(), lambda _, odds: percent(odds.categories[tier]))

        faces = sorted({attack.threat, 20})
        return [
            *(AcColumn(f"Check on {face}", partial(check, face)) for face in faces),
            *map(chance, TIERS),
        ]


def _check_sections(words: SeverityWords, room: Size) -> list[Section]:
    return [
        *_threat_sections(words, room),
        strips(words.examples[:1], room),
        strips([(words.natural_1.note, "mishap")], room),
        *rules_and_rulings(words.terms, room),
    ]


def _summary_sections(words: SeverityWords, conditions: Conditions, room: Size) -> list[Section]:
    notes = [*words.essentials(conditions), words.until_healed]
    natural_1 = strips([(words.natural_1.note, "mishap")], room, size=1)
    return [*_threat_sections(words, room), natural_1, footnotes(notes, room, size=0.85)]


def _threat_sections(words: SeverityWords, room: Size) -> list[Section]:
    tiles = Row([_result_tile(words.rules, result) for result in words.rules.spans], gap=0.3)
    exhibits: dict[str, Flow] = {
        words.wound.title: tiles,
        words.save.title: Text(words.bonus_damage, leading=1.14),
    }
    return across_the_page(words.threat, room, exhibits)


def _result_tile(rules: Severity, result: str) -> Flow:
    """The tile for one result of the check: its totals, above its name and its save's DC."""
    tier = next((rules.tiers[key] for key in TIERS if key == result), None)
    said = f"{result.title()}, {unbreakable(f'save DC {tier.dc}')}" if tier else "No wound"
    lines = [
        Text(
            str(rules.spans[result]),
            size=1.4,
            face="bold",
            align="center",
            leading=1.1,
            shrink=True,
        ),
        Text(said, align="center"),
    ]
    return Box(Stack(lines), tone(result), pad=(0.3, 0.25))


def _wound_sections(
    words: SeverityWords, column: str, conditions: Conditions, room: Size
) -> list[Section]:
    chart = words.rules.wounds.column(column)
    return [
        *_emblem(chart, column, column),
        _chart(chart, chart.cards, _tier_heads(words.rules), column, conditions, room),
        _save_section(words),
    ]


def _wounds_in_brief(
    words: SeverityWords, columns: Sequence[str], conditions: Conditions, room: Size
) -> list[Section]:
    """Two wound charts on one panel. The titles are left out, so that a row can be one line."""
    widths = [Ems(2), Ems(10.2 if room.width > WIDE else 5.8), 1, 1.15, 1.3]

    def row(face: int, card: Card, column: str) -> Flow:
        save = shared_save(card)
        texts = [Text(save_runs(save.replace(" save", "")), leading=1.04)]
        for panel in card.panels:
            rule = emphasized(without_save(panel, save), conditions)
            texts.append(Text(rule, leading=1.04, where=panel.source))
        cells = [Box(text, pad=(0.25, 0.04)) for text in texts]
        return striped(Row([tag(str(face), Tone(column)), *cells], widths), face - 1)

    def chart(column: str) -> Section:
        table = words.rules.wounds.column(column)
        name = _head_cell(f"{column.title()}: {chart_die(table)}", Tone(column))
        heads = [name, *(_head_cell(text, color) for text, color in _tier_heads(words.rules))]
        rows = [row(face, card, column) for face, card in enumerate(table.cards, start=1)]
        return Section(rows, head=Row(heads, [Ems(sum(widths[:2])), *widths[2:]]), gap=0.06)

    return [*map(chart, columns), _save_section(words)]


def _tier_heads(rules: Severity) -> list[tuple[str, Tone]]:
    """The heading of each tier's column in a wound chart, with its color."""
    return [
        (f"{tier.title()} ({rules.spans[tier]}) · DC {rules.tiers[tier].dc}", tone(tier))
        for tier in TIERS
    ]


def _save_section(words: SeverityWords) -> Section:
    rule = sentences(words.save.gist, words.bonus_damage, *(note.text for note in words.odd_wounds))
    return Section([Text(rule, size=0.9, leading=1.14)], grow=0)


def _mishap_sections(
    words: SeverityWords, kinds: Sequence[str], conditions: Conditions, room: Size
) -> list[Section]:
    chart = words.rules.mishaps
    cards = []
    for card in chart.cards:
        panels = tuple(panel for panel in card.panels if panel.type in kinds)
        cards.append(Card(card.ref, panels))
    heads = [(kind.title(), Tone(kind)) for kind in kinds]
    example = words.examples[1:] if kinds == _MISHAP_PANELS["mishaps-1"] else []
    return [
        *_emblem(chart, "mishaps", "mishap"),
        _chart(chart, cards, heads, "mishap", conditions, room),
        strips([(words.natural_1.note, "mishap"), *example], room),
    ]


def _largest_type(chart: Table) -> float:
    return 16 if len(chart.cards) <= _LARGE_TYPE_ROWS else 12


def _emblem(chart: Table, picture: str, role: Role) -> list[Section]:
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
    """A chart with a row for each face of its die. On a narrow panel, a row's entries stand one
    under another.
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
    number = Text(str(face), size=1.25, face="bold", ink="accent", align="center", leading=1)
    ref = Text(card.ref, size=0.8, ink="muted", align="center", leading=1)
    return tag(Stack([number, ref]), Tone(role))


def _name_cell(card: Card, save: str) -> Flow:
    first = card.panels[0]
    runs: Runs = [(first.title, "bold"), ("\n" if save else "", "text"), *save_runs(save)]
    return Box(Text(runs, leading=1.12, where=first.source), pad=_PAD)


def _entry_cell(panel: Entry, save: str, conditions: Conditions, captioned: bool) -> Flow:
    """A chart's cell for a tier or a mishap. A mishap leads with its own title, while a wound's
    title and `save` stand in the cell beside its tiers.
    """
    caption = f"{(panel.tier or panel.type).title()}: " if captioned else ""
    lead = caption + ("" if panel.tier else f"{panel.title}. ")
    runs: Runs = [(lead, "bold"), *emphasized(without_save(panel, save), conditions)]
    return Box(Text(runs, leading=1.14, where=panel.source), pad=_PAD)


def web_rules(words: SeverityWords) -> WebRules:
    """The script and numbers with which the phone page plays the severity rules."""
    rules = words.rules
    sizes_larger = range(1 - len(SIZES), len(SIZES))
    return WebRules(
        script=script_in(__package__),
        numbers={
            "sentences": {"call_out": "Call out: attack {attack}, check {check}."},
            "tiers": {tier: rules.tiers[tier] for tier in TIERS},
            "mishap_dc": rules.mishap_dc,
            "critical_damage": resolver.CRITICAL_DAMAGE,
            "bonus_damage": by_multiplier(partial(resolver.bonus_damage, rules)),
            "weapon_bonus": by_multiplier(partial(resolver.weapon_bonus, rules)),
            "size_bonus": {sizes: resolver.size_bonus(rules, sizes) for sizes in sizes_larger},
        },
        tiers={tier: f"{tier}, DC {rules.tiers[tier].dc}" for tier in TIERS},
        banners={
            **dict.fromkeys(TIERS, Banner("wound", "wounds", "{} Wound")),
            "minor": Banner("critical", "crit", "Critical, No Wound"),
            "fumble": Banner("mishap", "mishaps"),
        },
    )
