"""What the Horowitz system puts on its panels, cards, handouts and phone page."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from critprint.model.attack import Attack
from critprint.model.conditions import Conditions
from critprint.model.table import Card, Entry
from critprint.model.words import d20_plus, listed, signed
from critprint.press.layout import Art, Box, Ems, Flow, Row, Stack
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.paragraph import Runs
from critprint.press.plot import Key
from critprint.press.text import Text
from critprint.press.theme import Tone
from critprint.products import core_notes
from critprint.products.cards.rule_cards import Reference, note_cards, procedure_card
from critprint.products.fight.briefing import ANY_ATTACK, AcColumn, Briefing, HowToPlay, Result, Way
from critprint.products.page import Page
from critprint.products.phone_rules import Banner, WebRules, by_multiplier, script_in
from critprint.products.screen_panels import side_by_side
from critprint.products.system_pages import SystemPages, growing_lineups
from critprint.products.widgets import (
    NARROW,
    SHORT_CHART,
    WIDE,
    Note,
    columns_across,
    emblem,
    emphasized,
    footnotes,
    formula_bar,
    icon,
    in_middle,
    rules_and_rulings,
    screen_insert,
    sentences,
    striped,
    strips,
    summary_insert,
    tag,
    tag_width,
    tile,
    unbreakable,
    under_subheading,
)
from critprint.products.wording import Step
from critprint.rules.odds import ExactOdds
from critprint.rules.situation import Situation
from critprint.systems.horowitz import resolver
from critprint.systems.horowitz.rules import (
    CATEGORIES,
    CONFIRMATIONS,
    CategoryKey,
    Horowitz,
    TableKey,
)
from critprint.systems.horowitz.words import (
    GM_ROLLS,
    HIGH_IS_GOOD,
    OWN_CONDITIONS,
    PLAIN_TOTALS,
    PLAYER_CALLS,
    ROLES,
    ROLL_AGAIN,
    ROLL_NAMES,
    SECOND_ROLLS,
    TABLE_ROLL,
    TONES,
    WHICH_NUMBER,
    HorowitzWords,
)

_PANELS: dict[TableKey, str] = {"crit": "criticals", "fumble": "fumbles"}
_TITLES: dict[TableKey, str] = {"crit": "Critical Effects", "fumble": "Fumbles"}
_CHARTS = ["grid", *_PANELS.values()]
_FEW_ROWS = 6  # A chart this short has room for a picture.
_ONE_COLUMN_ROWS = 12  # A chart this short stands in one column.
_LARGE_TYPE_ROWS = 24  # A chart this short is set in large type.
_MILDEST = 0.1  # How deep the color of the least harmful row's tag is.
# A handout lists the hits from the weakest up, and then the misses from the mildest down.
_HANDOUT_ORDER: tuple[CategoryKey, ...] = (
    "hit",
    "critical_hit",
    "smash",
    "critical_smash",
    "miss",
    "stumble",
    "fumble",
    "catastrophe",
)
_BOTH_ROLLS = f"After a threat or a natural 1, {ROLL_AGAIN.lower()}."


class HorowitzPages(SystemPages[HorowitzWords]):
    wording = HorowitzWords
    plot_key = Key("critical", 4)

    def pockets(self) -> list[list[str]]:
        in_full = growing_lineups(_CHARTS, "conditions", "reading", "rulings", "feats")
        return [*growing_lineups(["summary"], "conditions"), *in_full]

    def charts(self, conditions: Conditions) -> dict[str, Page]:
        words = self.words
        pages = {
            "grid": screen_insert("Hit Categories", "critical", partial(_category_sections, words))
        }
        for key in words.rules.tables_in_play():
            sections = partial(_chart_sections, words, key, conditions)
            largest = SHORT_CHART if len(words.rules.table(key).entries) <= _LARGE_TYPE_ROWS else 13
            pages[_PANELS[key]] = screen_insert(_TITLES[key], ROLES[key], sections, largest)
        return pages

    def panels_holding(self, table: str, card: Card) -> list[str]:
        return ["summary", *(name for key, name in _PANELS.items() if table.endswith(key))]

    def summaries(self, conditions: Conditions) -> dict[str, Page]:
        words, keys = self.words, self.words.rules.tables_in_play()
        damage = [core_notes.MAXIMUM, core_notes.EXTRA_DICE]
        notes = [*words.options, *words.two_naturals, *damage, *words.row_notes(*keys)]
        notes += words.own_conditions(conditions, *keys, brief=True)

        def sections(room: Size) -> list[Section]:
            charts = []
            for key in keys:
                charts += _brief_chart_sections(words, key, conditions, room)
            return [_brief_grid(words), *charts, footnotes(notes, room, gap=0.1)]

        is_short = sum(len(words.rules.table(key).entries) for key in keys) <= _LARGE_TYPE_ROWS
        return {
            "summary": summary_insert(f"{words.title} in Brief", sections, 14 if is_short else 9.5)
        }

    def own_cards(self) -> list[Reference]:
        words, keys = self.words, self.words.rules.tables_in_play()
        threat, natural_1 = words.procedures
        rolls = {key: [words.table_roll(key)] if key in keys else [] for key in ROLL_NAMES}
        distinct_terms = list(dict.fromkeys([*words.terms, *words.row_notes(*keys)]))
        return [
            procedure_card(threat, *rolls["crit"]),
            procedure_card(natural_1, *rolls["fumble"]),
            *note_cards("Terms", distinct_terms),
        ]

    def results(self, attack: Attack) -> list[Result]:
        rules = self.words.rules
        results = []
        for key in _HANDOUT_ORDER:
            category = rules.categories[key]
            damage = resolver.damage(rules, key, attack.multiplier)
            next_roll = "no effect roll"
            if category.table == "crit":
                next_roll = f"effect roll {signed(self._table_bonus(key, attack))}"
            harms_the_target = damage is not None or category.table == "crit"
            if key == "hit" or (key in rules.in_play() and harms_the_target):
                results.append(Result(category.name, damage, TONES[key], next_roll))
        return results

    def briefing(self) -> Briefing:
        words, rules = self.words, self.words.rules

        def how(notes: Sequence[Note], attacks: Sequence[Attack]) -> HowToPlay:
            return HowToPlay(_BOTH_ROLLS, self._second_rolls(attacks), [*notes, *words.options])

        def for_player(attacks: Sequence[Attack]) -> HowToPlay:
            calls = PLAYER_CALLS
            if any(len(self._table_bonuses(key, attacks)) > 1 for key in rules.in_play()):
                calls = calls._replace(body=sentences(calls.body, WHICH_NUMBER))
            return how([calls, *words.two_naturals], attacks)

        def figures(attack: Attack) -> dict[str, str]:
            return {"Effect": signed(resolver.weapon_bonus(rules, attack.multiplier))}

        columns = [self._ac_column(key) for key in _HANDOUT_ORDER if rules.categories[key].table]
        for_gm = how([*GM_ROLLS, *words.two_naturals], [ANY_ATTACK])
        star = Note("A star", "At this AC, two 20s or two 1s count for less.")
        return self._briefing(for_player, for_gm)._replace(
            figures=figures,
            by_ac=lambda _: columns,
            by_ac_notes=[star] if words.two_naturals else [],
            own_conditions=OWN_CONDITIONS,
        )

    def web(self) -> WebRules:
        return web_rules(self.words)

    def how_to_roll(self, chart: str) -> str:
        key: TableKey = "crit" if chart == self.words.rules.crit.name else "fumble"
        return sentences(
            self.words.table_roll(key).body,
            "To add the modifier, change this table’s formula before you roll, for example to "
            "1d20 + 7. Without it, half of the rows cannot come up.",
            *(note.text for note in self.words.row_notes(key)),
        )

    def _table_bonus(self, key: CategoryKey, attack: Attack) -> int:
        """What a category's roll on its table adds to the attack bonus, before the AC is taken
        off.
        """
        rules = self.words.rules
        situation = Situation(attack, ac=0)
        return resolver.modifier(rules, rules.categories[key], situation, 0) - situation.bonus

    def _table_bonuses(self, key: CategoryKey, attacks: Sequence[Attack]) -> list[int]:
        """The distinct table bonuses of these attacks. A category that has no table has none."""
        if not self.words.rules.categories[key].table:
            return []
        return sorted({self._table_bonus(key, attack) for attack in attacks})

    def _second_rolls(self, attacks: Sequence[Attack]) -> dict[str, list[Way]]:
        """The boxes of a handout's grid. Where the weapons' bonuses differ, a box lists them
        all.
        """
        rules = self.words.rules

        def way(when: str, key: CategoryKey) -> Way:
            figure = listed([signed(number) for number in self._table_bonuses(key, attacks)], "or")
            return Way(when.lower(), rules.categories[key].name, TONES[key], figure)

        return {
            cause: [way(SECOND_ROLLS[roll], line[roll]) for roll in CONFIRMATIONS]
            for cause, line in rules.grid.lines.items()
        }

    def _ac_column(self, key: CategoryKey) -> AcColumn:
        """The column that gives a category's table roll at each AC. A star marks an AC at which
        a Ricksecker rule applies.
        """
        rules = self.words.rules

        def cell(situation: Situation, odds: ExactOdds) -> str:
            instead = None
            if key == rules.grid.threat["natural_20"]:
                instead = resolver.only_20_hits(rules, situation)
            elif key == rules.grid.natural_1["natural_1"]:
                instead = resolver.only_1_misses(rules, situation)
            if instead and not odds.categories[key]:
                return f"{rules.categories[instead].name}*"
            plus = resolver.modifier(rules, rules.categories[key], situation, situation.ac)
            return d20_plus(plus) + ("*" if instead else "")

        return AcColumn(rules.categories[key].name, cell)


def _category_sections(words: HorowitzWords, room: Size) -> list[Section]:
    """The Hit Categories panel: a grid where the room is wide, or else the two procedures."""
    if room.width > max(NARROW, room.height):
        lines = words.rules.grid.lines.values()
        cells = [[_grid_cell(words, line[roll]) for roll in CONFIRMATIONS] for line in lines]
        lead_text = words.fumble_lead(sentences(_BOTH_ROLLS, core_notes.CONFIRM_BONUS))
        lead = Text(lead_text, size=1.1, face="bold", align="center")
        grid = [Section([lead], grow=0), Section([_grid(words, cells, gap=0.35)])]
    else:
        grid = side_by_side(words.procedures, room, least=250)
    examples = words.examples if max(room) > WIDE else []  # half a sheet has no room for them
    return [*grid, strips(examples, room), *rules_and_rulings(words.terms, room)]


def _grid_cell(words: HorowitzWords, key: CategoryKey) -> Flow:
    """A category's box in the full grid: its name, its damage and, in bold, its next roll."""
    step = words.step(key)
    roll = words.next_roll(key)
    name = Text(step.title, size=1.15, face="heading", align="center", shrink=True)
    lines: Runs = [(step.gist.removesuffix(roll).strip(), "text"), (roll, "bold")]
    said = [Text([(text, face)], align="center", leading=1.14) for text, face in lines if text]
    inside = Stack([name, in_middle(Stack(said, gap=0.2))], gap=0.1, grow=[0, 1])
    return Box(inside, step.tone, pad=(0.3, 0.4), align="fill")


def _brief_grid(words: HorowitzWords) -> Section:
    def cell(step: Step) -> Flow:
        text = Text(
            [(unbreakable(step.title), "heading"), (f"  {step.gist}", "text")], leading=1.08
        )
        return Box(text, step.tone, pad=(0.45, 0.2), radius=0.3)

    cells = [[cell(step) for step in procedure.steps] for procedure in words.procedures]
    return Section([_grid(words, cells, gap=0.2, shares=(6, 7, 4, 4))], grow=0.3)


def _grid(
    words: HorowitzWords, cells: list[list[Flow]], gap: float, shares: Sequence[int] = (1, 1, 1, 1)
) -> Flow:
    """The cells under their headings. The attack roll runs down the grid, and the second roll
    across.
    """

    def band(side: Flow, flows: list[Flow]) -> Flow:
        return Row([side, *flows], [Ems(4.2), *shares], gap=gap)

    sides = [Text(attack_roll, face="bold") for attack_roll in words.rules.grid.lines]
    heads = [f"Second roll: {SECOND_ROLLS[roll].lower()}" for roll in CONFIRMATIONS]
    head = band(
        Art(0), [Text(heading, size=0.95, face="bold", align="center") for heading in heads]
    )
    bands = [band(side, line) for side, line in zip(sides, cells, strict=True)]
    return Stack([head, Stack(bands, gap=gap)], gap=gap / 2, grow=[0, 1])


def _chart_sections(
    words: HorowitzWords, key: TableKey, conditions: Conditions, room: Size
) -> list[Section]:
    """A table's own panel: how to roll, the rows, and the notes that the rows need."""
    is_narrow = room.width < NARROW
    rows = _chart_rows(words, key, conditions, brief=is_narrow)
    if len(rows) <= _FEW_ROWS:
        sections = [emblem(icon(key), TABLE_ROLL, words.bonuses(key), ROLES[key])]
    else:
        sections = [formula_bar(TABLE_ROLL, words.bonuses(key), ROLES[key], room)]

    rulings = [PLAIN_TOTALS, *words.row_notes(key)]
    if key == "fumble":
        advice = Text(HIGH_IS_GOOD, face="bold", ink="accent", align="center")
        sections.append(Section([advice], grow=0))
        rulings += words.options

    most_columns = 1 if len(rows) <= _ONE_COLUMN_ROWS else 2
    sections.append(Section(rows, columns_across(room, 165, most=most_columns), gap=0.08))

    note_size = 0.6 if len(rows) <= _LARGE_TYPE_ROWS else 0.8
    if terms := words.own_conditions(conditions, key, brief=is_narrow):
        sections.append(footnotes(terms, room, size=note_size))
    return [*sections, *under_subheading("Our rulings", rulings, room, size=note_size)]


def _brief_chart_sections(
    words: HorowitzWords, key: TableKey, conditions: Conditions, room: Size
) -> list[Section]:
    """A table as the summary panel shows it: one bar on how to roll, and then the rows."""
    bar = tile(words.table_roll(key).flow(), Tone(ROLES[key]), pad=(0.5, 0.1))
    rows = _chart_rows(words, key, conditions, brief=True)
    return [
        Section([bar], grow=0, leads=True),
        Section(
            rows, columns_across(room, 170, most=min(4, ceil(len(rows) / _FEW_ROWS))), gap=0.06
        ),
    ]


def _chart_rows(
    words: HorowitzWords, key: TableKey, conditions: Conditions, brief: bool
) -> list[Flow]:
    """A table's rows, from the mildest, because the mild rows come up most often."""
    rows = list(words.rules.table(key).entries)
    if key == "fumble":
        rows.reverse()  # On the fumble table, the high totals are the mild ones.
    full_width = tag_width([row.ref for row in rows])
    width = Ems(full_width - 0.4 if brief else full_width)
    leading = 1.06 if brief else 1.16
    pad = (0.25, 0) if brief else (0.4, 0.14)

    def line(index: int, row: Entry) -> Flow:
        harm = (index + 1) / len(rows)
        number = tag(row.ref, Tone(ROLES[key], _MILDEST + (1 - _MILDEST) * harm))
        text = Text(emphasized(row, conditions), leading=leading, where=row.source)
        return striped(Row([number, Box(text, pad=pad)], [width, 1]), index)

    return [line(index, row) for index, row in enumerate(rows)]


_ICONS = {"critical_smash": "crit", "smash": "bludgeoning", "critical_hit": "hit"}
# What the phone page says when it lacks the foe's AC, or the hero's own.
_SENTENCES = {
    "call_out": "Call out {total}. The GM subtracts the foe’s AC, and reads that row.",
    "hit_yourself": "{category} on yourself: roll d20{plus} − your own AC for its effect.",
}


def web_rules(words: HorowitzWords) -> WebRules:
    """The script and numbers with which the phone page plays the Horowitz rules."""
    rules = words.rules
    return WebRules(
        script=script_in(__package__),
        numbers={
            "sentences": _SENTENCES,
            "grid": rules.grid,
            "ricksecker": rules.ricksecker,
            "categories": {key: _category_data(rules, key) for key in CATEGORIES},
        },
        banners={key: Banner(TONES[key].role, _ICONS.get(key, key)) for key in CATEGORIES},
        notes=[*map(words.table_roll, ROLL_NAMES), *words.row_notes(*ROLL_NAMES)],
    )


def _category_data(rules: Horowitz, key: CategoryKey) -> dict[str, object]:
    """A category for the phone page, with its table bonus and damage for each multiplier."""
    category = rules.categories[key]

    def adds(multiplier: int) -> int:
        with_no_bonus = Situation(Attack("", (0,), multiplier=multiplier), ac=0)
        return resolver.modifier(rules, category, with_no_bonus, with_no_bonus.ac)

    return {
        "name": category.name,
        "table": category.table,
        "adds": by_multiplier(adds),
        "damage": by_multiplier(lambda multiplier: resolver.damage(rules, key, multiplier)),
    }
