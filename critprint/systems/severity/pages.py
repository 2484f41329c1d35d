"""What the Severity system puts on its panels, cards, handouts and phone page."""

from functools import partial

from msgspec.structs import replace

from critprint.model.attack import DAMAGE_TYPES, KINDS, SIZES, Attack
from critprint.model.conditions import Conditions
from critprint.model.table import Card
from critprint.model.words import d20_plus, percent, with_minus_sign
from critprint.press.plot import Key
from critprint.press.theme import Tone
from critprint.products import core_notes
from critprint.products.cards.rule_cards import Reference, procedure_card
from critprint.products.fight.briefing import (
    PLAIN,
    TYPE_COLUMN,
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
    Note,
    screen_insert,
    sentences,
    summary_insert,
)
from critprint.products.wording import Procedure
from critprint.rules.odds import ExactOdds
from critprint.rules.outcome import Damage
from critprint.rules.situation import Situation
from critprint.systems.severity import panels, resolver
from critprint.systems.severity.panels import MISHAP_PANELS, WOUND_PANELS
from critprint.systems.severity.resolver import CRITICAL_DAMAGE
from critprint.systems.severity.rules import TIERS, TierKey
from critprint.systems.severity.words import SeverityWords, tone
from critprint.systems.severity.wound_card import wound_front

_ON_WOUND_CARDS = dict.fromkeys([*DAMAGE_TYPES, *WOUND_PANELS], "wounds")
_ON_MISHAP_CARDS = dict.fromkeys([*MISHAP_PANELS, "mishaps"], "mishaps")


class SeverityPages(SystemPages[SeverityWords]):
    wording = SeverityWords
    plot_key = Key("cold", 3, (6, 2))
    on_cards = _ON_WOUND_CARDS | _ON_MISHAP_CARDS
    fronts = {"wounds": wound_front}  # noqa: RUF012

    def pockets(self) -> list[list[str]]:
        """The lists of panels to fill a GM screen with, for more and more pockets."""
        in_brief = ["summary", *WOUND_PANELS]
        in_full = ["check", *DAMAGE_TYPES, *MISHAP_PANELS]
        return [
            *growing_lineups(in_brief, "mishaps", "conditions", "reading", "rulings"),
            *growing_lineups(in_full, "conditions", "reading", "rulings", "feats"),
            *growing_lineups(["summary", *DAMAGE_TYPES], "conditions"),
            *super().pockets(),
        ]

    def summaries(self, conditions: Conditions) -> dict[str, Page]:
        """The GM screen's panels in small type: the rules, two of wounds, and one of mishaps."""
        words = self.words
        sections = partial(panels.summary_sections, words, conditions)
        pages = {"summary": summary_insert("Severity in Brief", sections, largest=13)}
        for name, columns in WOUND_PANELS.items():
            title = f"{' and '.join(map(str.title, columns))} Wounds"
            sections = partial(panels.wounds_in_brief, words, columns, conditions)
            pages[name] = summary_insert(title, sections, largest=13)
        sections = partial(panels.mishap_sections, words, KINDS, conditions)
        pages["mishaps"] = summary_insert("Mishaps", sections)._replace(role="mishap")
        return pages

    def charts(self, conditions: Conditions) -> dict[str, Page]:
        """The GM screen's full panels: the check, each damage type's wounds, and two of mishaps."""
        words = self.words
        rules = words.rules
        sections = partial(panels.check_sections, words)
        pages = {"check": screen_insert("Severity Check", "critical", sections)}
        for damage_type in DAMAGE_TYPES:
            title = f"{damage_type.title()} Wounds"
            sections = partial(panels.wound_sections, words, damage_type, conditions)
            largest = panels.largest_type(rules.wounds.column(damage_type))
            pages[damage_type] = screen_insert(title, damage_type, sections, largest)
        for name, kinds in MISHAP_PANELS.items():
            title = f"Mishaps: {' and '.join(map(str.title, kinds))}"
            sections = partial(panels.mishap_sections, words, kinds, conditions)
            largest = panels.largest_type(rules.mishaps)
            pages[name] = screen_insert(title, "mishap", sections, largest)
        return pages

    def panels_holding(self, table: str, card: Card) -> list[str]:
        """The names of the panels, in full and in brief, that show this wound or mishap."""
        if table == "mishaps":
            return ["mishaps", *MISHAP_PANELS]
        column = card.panels[0].type
        return [column, *(name for name, columns in WOUND_PANELS.items() if column in columns)]

    def own_cards(self) -> list[Reference]:
        """The reference cards: two for a threat's steps, and one for a natural 1."""
        words = self.words
        # A threat's steps take two cards, and keep the numbers and colors that they have as one.
        damage, check, wound, save = (
            step._replace(roll=number, tone=color) for number, color, step in words.threat.tagged()
        )
        first_half = words.threat._replace(steps=[damage, check])
        second_half = Procedure("The Wound", "critical", "Go on from the check.", [wound, save])
        return [
            procedure_card(first_half, core_notes.MAXIMUM, core_notes.EXTRA_DICE),
            procedure_card(second_half, *words.odd_wounds),
            procedure_card(words.natural_1, core_notes.AFTER_A_FUMBLE, core_notes.MISFIRE),
        ]

    def results(self, attack: Attack) -> list[Result]:
        """A handout's damage columns: a hit, a critical, and a critical whose target saves."""
        bonus = resolver.bonus_damage(self.words.rules, attack.multiplier)
        saved = replace(CRITICAL_DAMAGE, bonus=bonus)
        check = self._check_text(attack)
        return [
            Result("Hit", Damage(rolls=1), PLAIN, "no check"),
            Result("Critical", CRITICAL_DAMAGE, Tone("critical", 0.2), f"check: {check}"),
            Result("If it saves", saved, Tone("critical"), f"with {with_minus_sign(bonus)} bonus"),
        ]

    def briefing(self) -> Briefing:
        """Severity's rules in brief and its columns, for handouts and encounter sheets."""
        words = self.words
        rules = words.rules
        ways = [Way(str(rules.spans["minor"]), "No wound", tone("minor", "wound"))]
        for key in TIERS:
            dc = f"DC {rules.tiers[key].dc}"
            ways.append(Way(str(rules.spans[key]), key.title(), tone(key, "wound"), dc))
        wound = Note("A wound", sentences(words.wound.gist, words.save.gist))
        mishap = words.natural_1.brief._replace(lead=words.fumble_lead("")).note

        def how_to_play(check_rule: str) -> HowToPlay:
            heading = "A threat deals the Critical damage, with no roll to confirm."
            notes = (Note("The check", check_rule), wound, *words.odd_wounds, mishap)
            return HowToPlay(heading, (Roll("Check", tuple(ways)),), notes)

        for_player = how_to_play(
            "Call out your attack total, then roll the check. The GM adjusts for AC and size."
        )
        beat_by = (
            "Roll the attacker’s Check, from above or from the handout. Add how far the "
            "attack beat the AC."
        )
        for_gm = how_to_play(sentences(beat_by, words.size))
        check_key = "Add how far the attack beat the AC, and adjust for size."
        size = Note("Size", f"The rows are for a Medium foe. {words.size}")
        return self.usual_briefing(lambda attacks: for_player, for_gm)._replace(
            gm_columns=[
                GmColumn("Check", self._check_text, check_key),
                GmColumn("Bonus damage", self._bonus_damage_text),
                TYPE_COLUMN,
            ],
            by_ac=self._ac_columns,
            by_ac_notes=[size] if words.size else [],
            has_lasting_wounds=True,
        )

    def web(self) -> WebRules:
        return _web_rules(self.words)

    def _check_text(self, attack: Attack) -> str:
        """A weapon's severity check, such as 'd20+4', before the GM adjusts it."""
        return d20_plus(resolver.weapon_bonus(self.words.rules, attack.multiplier))

    def _bonus_damage_text(self, attack: Attack) -> str:
        return with_minus_sign(resolver.bonus_damage(self.words.rules, attack.multiplier))

    def _ac_columns(self, attack: Attack) -> list[AcColumn]:
        """The columns by AC: the check after the lowest threat and after a 20, and some chances.

        Those are the chances that an attack comes to a light, a moderate and a severe wound.
        """

        def check(face: int, situation: Situation, odds: ExactOdds) -> str:
            modifier = sum(resolver.modifiers(self.words.rules, situation, face).values())
            return d20_plus(modifier) if situation.swing(face) == "threat" else "—"

        def chance(tier: TierKey) -> AcColumn:
            return AcColumn(tier.title(), lambda situation, odds: percent(odds.categories[tier]))

        faces = sorted({attack.threat, 20})
        return [
            *(AcColumn(f"Check on {face}", partial(check, face)) for face in faces),
            *map(chance, TIERS),
        ]


def _web_rules(words: SeverityWords) -> WebRules:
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
