"""What the Horowitz system puts on its panels, cards, handouts and phone page."""

from collections.abc import Sequence
from functools import cached_property, partial

from critprint.model.attack import Attack
from critprint.model.conditions import Conditions
from critprint.model.table import Card
from critprint.model.words import d20_plus, listed, signed
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.plot import Key
from critprint.products import core_notes
from critprint.products.cards.rule_cards import Reference, note_cards, procedure_card
from critprint.products.fight.briefing import (
    ANY_ATTACK,
    AcColumn,
    Briefing,
    GmColumn,
    HowToPlay,
    Result,
    Roll,
    Way,
)
from critprint.products.page import Page
from critprint.products.phone_rules import Banner, WebRules, by_multiplier, script_in
from critprint.products.system_pages import SystemPages, growing_lineups
from critprint.products.widgets import (
    SHORT_CHART,
    Note,
    footnotes,
    screen_insert,
    sentences,
    summary_insert,
)
from critprint.rules.odds import ExactOdds
from critprint.rules.situation import Situation
from critprint.systems.horowitz import panels, resolver
from critprint.systems.horowitz.rules import (
    CATEGORIES,
    CONFIRMATIONS,
    CategoryKey,
    Horowitz,
    TableKey,
)
from critprint.systems.horowitz.words import (
    BOTH_ROLLS,
    GM_ROLLS,
    OWN_CONDITIONS,
    PLAYER_CALLS,
    ROLES,
    ROLL_NAMES,
    SECOND_ROLLS,
    TONES,
    WHICH_NUMBER,
    HorowitzWords,
)

_PANEL_NAMES: dict[TableKey, str] = {"crit": "criticals", "fumble": "fumbles"}
_TITLES: dict[TableKey, str] = {"crit": "Critical Effects", "fumble": "Fumbles"}
_FULL_PANELS = ["grid", *_PANEL_NAMES.values()]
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


class HorowitzPages(SystemPages[HorowitzWords]):
    wording = HorowitzWords
    plot_key = Key("critical", 4)

    def pockets(self) -> list[list[str]]:
        """The lists of panels to fill a GM screen with: first in brief, and then in full."""
        in_full = growing_lineups(_FULL_PANELS, "conditions", "reading", "rulings", "feats")
        return [*growing_lineups(["summary"], "conditions"), *in_full]

    def charts(self, conditions: Conditions) -> dict[str, Page]:
        """The GM screen's full panels: the grid of hit categories, and each table in play."""
        words = self.words
        sections = partial(panels.category_sections, words)
        pages = {"grid": screen_insert("Hit Categories", "critical", sections)}
        for key in words.rules.tables_in_play():
            sections = partial(panels.chart_sections, words, key, conditions)
            is_short = len(words.rules.table(key).entries) <= panels.LARGE_TYPE_ROWS
            largest = SHORT_CHART if is_short else 13
            pages[_PANEL_NAMES[key]] = screen_insert(_TITLES[key], ROLES[key], sections, largest)
        return pages

    def panels_holding(self, table: str, card: Card) -> list[str]:
        """The names of the panels that show any row of this table: the summary, and its own."""
        return ["summary", *(name for key, name in _PANEL_NAMES.items() if table.endswith(key))]

    def summaries(self, conditions: Conditions) -> dict[str, Page]:
        """The one panel that holds the grid, the tables and their notes in small type."""
        words = self.words
        keys = words.rules.tables_in_play()
        damage = [core_notes.MAXIMUM, core_notes.EXTRA_DICE]
        notes = [*words.options, *words.two_naturals, *damage, *words.row_notes(*keys)]
        notes += words.own_conditions(conditions, *keys, brief=True)

        def sections(room: Size) -> list[Section]:
            charts = []
            for key in keys:
                charts += panels.brief_chart_sections(words, key, conditions, room)
            return [panels.brief_grid(words), *charts, footnotes(notes, room, gap=0.1)]

        rows = sum(len(words.rules.table(key).entries) for key in keys)
        largest = 14 if rows <= panels.LARGE_TYPE_ROWS else 9.5
        return {"summary": summary_insert(f"{words.title} in Brief", sections, largest)}

    def own_cards(self) -> list[Reference]:
        """The reference cards for a threat, for a natural 1, and for the terms that they use."""
        words = self.words
        keys = words.rules.tables_in_play()
        threat, natural_1 = words.procedures
        rolls = {key: [words.table_roll(key)] if key in keys else [] for key in ROLL_NAMES}
        distinct_terms = list(dict.fromkeys([*words.terms, *words.row_notes(*keys)]))
        return [
            procedure_card(threat, *rolls["crit"]),
            procedure_card(natural_1, *rolls["fumble"]),
            *note_cards("Terms", distinct_terms),
        ]

    def results(self, attack: Attack) -> list[Result]:
        """A handout's damage columns: a hit, and each reachable category that harms the target."""
        rules = self.words.rules
        results = []
        for key in _HANDOUT_ORDER:
            category = rules.categories[key]
            damage = resolver.damage(rules, key, attack.multiplier)
            next_roll = "no effect roll"
            if category.table == "crit":
                bonus = resolver.table_bonus(rules, category, attack.multiplier)
                next_roll = f"effect roll {signed(bonus)}"
            harms_the_target = damage is not None or category.table == "crit"
            if key == "hit" or (key in self._reachable_categories and harms_the_target):
                results.append(Result(category.name, damage, TONES[key], next_roll))
        return results

    @cached_property
    def _reachable_categories(self) -> list[CategoryKey]:
        return list(self.words.rules.in_play())

    def briefing(self) -> Briefing:
        """Horowitz's rules in brief and its columns, for handouts and encounter sheets."""
        words = self.words
        rules = words.rules

        def how_to_play(notes: Sequence[Note], attacks: Sequence[Attack]) -> HowToPlay:
            return HowToPlay(BOTH_ROLLS, self._second_roll_tiles(attacks), (*notes, *words.options))

        def for_player(attacks: Sequence[Attack]) -> HowToPlay:
            """A hero's rules. They say which bonus to add if the hero's weapons differ in it."""
            calls = PLAYER_CALLS
            bonus_lists = (self._table_bonuses(key, attacks) for key in self._reachable_categories)
            if any(len(bonuses) > 1 for bonuses in bonus_lists):
                calls = calls._replace(body=sentences(calls.body, WHICH_NUMBER))
            return how_to_play([calls, *words.two_naturals], attacks)

        def effect_bonus(attack: Attack) -> str:
            return signed(resolver.weapon_bonus(rules, attack.multiplier))

        columns = [self._ac_column(key) for key in _HANDOUT_ORDER if rules.categories[key].table]
        for_gm = how_to_play([*GM_ROLLS, *words.two_naturals], [ANY_ATTACK])
        star = Note("A star", "At this AC, two 20s or two 1s count for less.")
        return self.usual_briefing(for_player, for_gm)._replace(
            gm_columns=[GmColumn("Effect", effect_bonus, "Add it to the foe’s effect roll.")],
            by_ac=lambda attack: columns,
            by_ac_notes=[star] if words.two_naturals else [],
            own_conditions=OWN_CONDITIONS,
        )

    def web(self) -> WebRules:
        return _web_rules(self.words)

    def how_to_roll(self, chart: str) -> str:
        """The paragraph that tells Foundry's users how to roll on the named table."""
        key: TableKey = "crit" if chart == self.words.rules.crit.name else "fumble"
        return sentences(
            self.words.table_roll(key).body,
            "To add the modifier, change this table’s formula before you roll, for example to "
            "1d20 + 7. Without it, half of the rows cannot come up.",
            *(note.text for note in self.words.row_notes(key)),
        )

    def _table_bonuses(self, key: CategoryKey, attacks: Sequence[Attack]) -> list[int]:
        """The distinct bonuses, lowest first, that these attacks get on a hit category's table.

        A category that rolls on no table has none.
        """
        rules = self.words.rules
        category = rules.categories[key]
        if not category.table:
            return []
        bonuses = {resolver.table_bonus(rules, category, attack.multiplier) for attack in attacks}
        return sorted(bonuses)

    def _second_roll_tiles(self, attacks: Sequence[Attack]) -> tuple[Roll, ...]:
        """A handout's grid: what each second roll leads to, after a threat and after a natural 1.

        A tile gives its category's bonus on the table, or all of them where the weapons differ.
        """
        rules = self.words.rules

        def way(when: str, key: CategoryKey) -> Way:
            figure = listed([signed(number) for number in self._table_bonuses(key, attacks)], "or")
            return Way(when.lower(), rules.categories[key].name, TONES[key], figure)

        rolls = []
        for cause, line in rules.grid.lines.items():
            ways = tuple(way(SECOND_ROLLS[roll], line[roll]) for roll in CONFIRMATIONS)
            rolls.append(Roll(cause, ways))
        return tuple(rolls)

    def _ac_column(self, key: CategoryKey) -> AcColumn:
        """The column that gives a hit category's roll on its table at each AC, such as 'd20+3'.

        A star marks an AC at which two 20s or two 1s count for less (a Ricksecker rule). If the
        category cannot come up there, the cell names the one that does.
        """
        rules = self.words.rules

        def cell(situation: Situation, odds: ExactOdds) -> str:
            instead = None
            if key == rules.grid.two_20s:
                instead = resolver.only_20_hits(rules, situation)
            elif key == rules.grid.two_1s:
                instead = resolver.only_1_misses(rules, situation)
            if instead and not odds.categories[key]:
                return f"{rules.categories[instead].name}*"
            plus = resolver.modifier(rules, rules.categories[key], situation, situation.ac)
            return d20_plus(plus) + ("*" if instead else "")

        return AcColumn(rules.categories[key].name, cell)


_ICONS = {"critical_smash": "crit", "smash": "bludgeoning", "critical_hit": "hit"}
# What the phone page says when it lacks the foe's AC, or the hero's own.
_SENTENCES = {
    "call_out": "Call out {total}. The GM subtracts the foe’s AC, and reads that row.",
    "hit_yourself": f"{resolver.ROLL_ON_YOURSELF} for its effect.",
}


def _web_rules(words: HorowitzWords) -> WebRules:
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
    return {
        "name": category.name,
        "table": category.table,
        "adds": by_multiplier(partial(resolver.table_bonus, rules, category)),
        "damage": by_multiplier(partial(resolver.damage, rules, key)),
    }
