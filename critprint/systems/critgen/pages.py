"""What the CritGen system puts on its panels, cards, handouts and phone page."""

from critprint import limits
from critprint.model.attack import Attack
from critprint.model.conditions import Conditions
from critprint.model.words import faces_text
from critprint.press.pagination import Section
from critprint.press.paper import Size
from critprint.press.plot import Key
from critprint.press.theme import Tone
from critprint.products.cards.rule_cards import Reference, note_cards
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
    from_face,
)
from critprint.products.page import Page
from critprint.products.phone_rules import Banner, Hand, Switch, WebRules, by_multiplier, script_in
from critprint.products.screen_panels import across_the_page
from critprint.products.system_pages import SystemPages, growing_lineups
from critprint.products.widgets import (
    Note,
    footnotes,
    screen_insert,
    sentences,
    strips,
    under_subheading,
)
from critprint.rules.odds import ExactOdds
from critprint.rules.outcome import Damage
from critprint.rules.situation import Situation, succeeds
from critprint.rules.sources import D20
from critprint.systems.critgen import resolver
from critprint.systems.critgen.words import FOR_THE_GM, SAVE, CritgenWords

# How deep the color of each damage column on a handout is, from the lowest multiple up.
_DEPTHS = (0.2, 0.68, 1.0)
_HITS = "hit or natural 20"
_MISSES = "miss or natural 1"


class CritgenPages(SystemPages[CritgenWords]):
    wording = CritgenWords
    plot_key = Key("piercing", 6, (3, 1.5))

    def pockets(self) -> list[list[str]]:
        """The lists of panels to fill a GM screen with: first in brief, and then in full."""
        in_full = ["criticals", "fumbles", "conditions", "reading"]
        return [*super().pockets(), *growing_lineups(in_full, "rulings", "feats")]

    def charts(self, conditions: Conditions) -> dict[str, Page]:
        """The two panels of the GM screen, on drawing a critical and on drawing a fumble."""
        return {
            "criticals": screen_insert(
                "Drawing a Critical", "critical", self._criticals_sections, largest=18
            ),
            "fumbles": screen_insert(
                "Drawing a Fumble", "fumble", self._fumbles_sections, largest=18
            ),
        }

    def own_cards(self) -> list[Reference]:
        """The reference cards for a threat, for a fumble, and for the optional rules."""
        return [*super().own_cards(), *note_cards("Optional Rules", self.words.optional_rules)]

    def results(self, attack: Attack) -> list[Result]:
        """A handout's damage columns: a plain hit, and each multiple that a card deals."""
        rules = self.words.rules
        cards = resolver.cards_drawn(rules, attack.multiplier)
        draw = f"draw {cards}, keep 1" if cards > 1 else "draw 1"
        results = [Result("Hit", Damage(rolls=1), PLAIN, "no card")]
        printed = {entry.multiplier for entry in rules.crit.entries if entry.multiplier}
        multiples = sorted({*printed, rules.fallback_multiplier})
        for number, multiple in enumerate(multiples):
            damage = resolver.card_damage(rules, multiple, attack.multiplier)
            tone = Tone("critical", _DEPTHS[min(number, len(_DEPTHS) - 1)])
            results.append(Result(f"Card ×{multiple}", damage, tone, draw))
        return results

    def briefing(self) -> Briefing:
        """CritGen's rules in brief and its columns, for handouts and encounter sheets."""
        how_to_play = self._how_to_play()
        columns = [
            AcColumn("Confirms on", _threat_confirming_faces),
            AcColumn("Fumble if you roll", self._fumble_confirming_faces),
        ]
        later = Note("Later attacks", "Read “Fumble if you roll” at the true AC.")
        cards = GmColumn("Cards", self._cards_drawn_cell, "Draw that many; keep one.")
        return self.usual_briefing(lambda attacks: how_to_play, how_to_play)._replace(
            gm_columns=[cards, TYPE_COLUMN],
            by_ac=lambda attack: columns,
            by_ac_notes=[later] if self.words.rules.method == "highest" else [],
        )

    def _how_to_play(self) -> HowToPlay:
        """The rules in brief, which are the same for a player and for the GM."""
        words = self.words
        rules = words.rules
        heading = "After a threat"
        critical = Way(_HITS, "Critical", Tone("critical"), "draw")
        rolls = [Roll("Threat", (critical, Way(_MISSES, "Hit", PLAIN)))]
        if rules.fumble_range and rules.method != "none":
            fumble = Way(_MISSES, "Fumble", Tone("fumble"), "draw 1")
            cause = f"Natural {faces_text(rules.fumble_range)}"
            rolls.append(Roll(cause, (Way(_HITS, "Miss", PLAIN), fumble)))
            heading += f" or a {words.fumble_roll}"

        which_column = "The multiplier on the shield picks the damage column."
        notes = [Note("A critical card", sentences(words.draw.detail, which_column, SAVE.detail))]
        if rules.fumble_range:
            *first_steps, save = words.fumble.steps
            steps = sentences(*(step.gist for step in first_steps), save.detail)
            notes.append(Note(words.fumble.title, steps))
        return HowToPlay(f"{heading}, roll again.", tuple(rolls), (*notes, *words.options))

    def web(self) -> WebRules:
        return _web_rules(self.words)

    def _criticals_sections(self, room: Size) -> list[Section]:
        words = self.words
        return [
            *across_the_page(words.threat, room),
            strips(words.examples[:1], room),
            footnotes([*words.terms, words.cannot_apply, FOR_THE_GM], room, size=0.9, gap=0.45),
        ]

    def _fumbles_sections(self, room: Size) -> list[Section]:
        words = self.words
        return [
            *across_the_page(words.fumble, room),
            strips(words.examples[1:], room),
            *under_subheading("Optional rules", words.optional_rules, room),
            *under_subheading("Other ways to confirm", words.other_methods, room),
        ]

    def _cards_drawn_cell(self, attack: Attack) -> str:
        return str(resolver.cards_drawn(self.words.rules, attack.multiplier))

    def _fumble_confirming_faces(self, situation: Situation, odds: ExactOdds) -> str:
        """The faces of the second d20 that confirm a fumble, as a table's cell.

        It is a dash if the attack cannot fumble, and 'always' if there is no second roll.
        """
        if not resolver.fumble_faces(self.words.rules, situation):
            return "—"
        bonus = resolver.fumble_bonus(self.words.rules, situation)
        if bonus is None:
            return "always"
        return faces_text(face for face in D20 if not succeeds(face, bonus, situation.ac))


def _threat_confirming_faces(situation: Situation, odds: ExactOdds) -> str:
    """The lowest face of the second roll that confirms a threat, as a table's cell."""
    faces = [face for face in D20 if succeeds(face, situation.confirm_bonus, situation.ac)]
    return from_face(faces)


def _web_rules(words: CritgenWords) -> WebRules:
    """The script, numbers and switches with which the phone page plays CritGen."""
    rules = words.rules
    optional = rules.optional
    # The page needs the damage of every multiple that a card and a heavy weapon can add up to.
    highest_printed = max(limits.MULTIPLIER, rules.fallback_multiplier)
    multiples = range(1, highest_printed + limits.MULTIPLIER)
    offered = {
        Switch("Weapon Focus", "focus", 1): resolver.fumbles_drawn(rules, 1) > 1,
        Switch("Greater Weapon Focus", "focus", 2): resolver.fumbles_drawn(rules, 2) > 1,
        Switch("Not proficient", "not_proficient"): bool(optional.not_proficient_range),
        Switch("I have one banked", "banked", several="I have {count} banked"): optional.banking,
        Switch("I have fumbled this fight", "already_fumbled"): optional.one_fumble_per_combat,
    }

    def hand(multiplier: int) -> Hand:
        """How many cards a weapon draws, and by how much it raises each card's multiple."""
        raised_by = resolver.card_multiple(rules, printed=0, multiplier=multiplier)
        return Hand(resolver.cards_drawn(rules, multiplier), raised_by)

    return WebRules(
        script=script_in(__package__),
        numbers={
            "sentences": resolver.OPTION_NOTES,
            "damage": {
                multiple: resolver.card_damage(rules, multiple, multiplier=2)
                for multiple in multiples
            },
            "fallback_multiplier": rules.fallback_multiplier,
            "fumble_range": rules.fumble_range,
            "not_proficient_range": optional.not_proficient_range,
            "banking": optional.banking,
            "method": rules.method,
            "fumbles_drawn": [resolver.fumbles_drawn(rules, focus) for focus in range(3)],
        },
        banners={"critical": Banner("critical", "crit"), "fumble": Banner("fumble", "fumble")},
        switches=[switch for switch, is_offered in offered.items() if is_offered],
        hands=by_multiplier(hand),
        notes=words.optional_rules,
    )
