"""The CritGen rules in words. Every figure comes from the tables and the resolver."""

from collections.abc import Iterator

from critprint.model.conditions import Conditions
from critprint.model.words import check_text, counted, faces_text, listed
from critprint.press.theme import Role
from critprint.products.core_notes import MULTIPLIERS, by_weapon
from critprint.products.widgets import Note, sentences
from critprint.products.wording import (
    EXAMPLE,
    EXAMPLE_ATTACK,
    Procedure,
    Step,
    Wording,
    example_damage,
    example_entry,
    quoted,
)
from critprint.systems.critgen import resolver
from critprint.systems.critgen.rules import Critgen, Method

# The faces of the second d20 in the worked examples.
_EXAMPLE_HIT = 12
_EXAMPLE_MISS = 5

METHODS: dict[Method, str] = {
    "highest": "Roll again, with that weapon’s highest bonus this turn. If that misses too, you "
    "fumble.",
    "same": "Roll again, with the same bonus. If that misses too, you fumble.",
    "none": "You fumble at once, with no second roll.",
}
CONFIRM = Step(
    "Confirm",
    "Roll the attack again, with any bonus to confirm. If that misses, deal normal damage and draw "
    "no card.",
)
SAVE = Step(
    "Effect",
    "The target suffers the card’s effect.",
    "If the entry names a save, the DC is the total of your confirmation roll.",
)
DRAW_FUMBLE = Step(
    "Draw",
    "Draw a fumble card, and read the entry for your kind of attack.",
    "That is melee, ranged, natural or magic.",
)
FUMBLE_SAVE = Step(
    "Effect",
    "You suffer the card’s effect.",
    "If the entry names a save, the DC is the AC that you attacked.",
)
FOR_THE_GM = Note(
    "For the GM",
    "Critical cards are hard on heroes. You may let only major villains draw them, or have a "
    "monster or NPC spend a feat to do so.",
)
CURSE_ONLY = Note("Curses only", "No attack fumbles unless a spell or a curse says so.")
_CURSES = Note(
    "Curses",
    "A spell such as bestow curse may make its victim fumble on more rolls. "
    "The GM may even let only cursed creatures fumble.",
)


class CritgenWords(Wording[Critgen]):
    icon = "draw"
    pitch = (
        "You confirm a critical as usual, then draw a card, which gives the damage and an effect. "
        "A confirmed natural 1 draws a fumble card."
    )
    suits = "for the most surprises, with nothing to add up."

    def usual_dc(self, table: str) -> str:
        """The sentence that gives a save's DC in the named deck, where a card states none."""
        return (FUMBLE_SAVE if table == "fumble" else SAVE).detail

    @property
    def procedures(self) -> list[Procedure]:
        return [self.threat, self.fumble]

    @property
    def threat(self) -> Procedure:
        lead = "You may score a critical hit."
        return Procedure("On a threat", "critical", lead, [CONFIRM, self.draw, self.damage, SAVE])

    @property
    def draws(self) -> str:
        """The sentence that says how many critical cards a ×2, a ×3 and a ×4 weapon draw."""
        usual, *heavier = (
            resolver.cards_drawn(self.rules, multiplier) for multiplier in MULTIPLIERS
        )
        return f"Draw {by_weapon([counted(usual, 'card'), *heavier])}."

    @property
    def draw(self) -> Step:
        return Step("Draw", f"{self.draws} Keep one.", "Read the entry for your damage type.")

    @property
    def damage(self) -> Step:
        """The step that says which multiplier a critical card's damage uses."""
        gist = "Use the multiplier on the card’s shield, not the weapon’s."
        return Step("Damage", sentences(gist, *(note.body for note in self._heavy_weapon_notes())))

    def _heavy_weapon_notes(self) -> Iterator[Note]:
        """The note on heavy weapons, if the house rules raise a card's multiple for them."""
        if self.rules.scale_with_weapon:
            raises = [
                resolver.card_multiple(self.rules, 0, multiplier) for multiplier in MULTIPLIERS[1:]
            ]
            yield Note("Heavy weapons", f"The card’s multiplier rises by {by_weapon(raises)}.")

    @property
    def fumble_roll(self) -> str:
        """The roll that threatens a fumble, such as 'natural 1' or 'natural 1–2 that misses'."""
        faces = self.rules.fumble_range
        roll = f"natural {faces_text(faces)}"
        can_hit = max(faces) > 1
        return f"{roll} that misses" if can_hit else roll

    @property
    def fumble(self) -> Procedure:
        """The printed steps for a fumble, with a roll to confirm unless the method has none."""
        method = METHODS[self.rules.method]
        steps = [DRAW_FUMBLE, FUMBLE_SAVE]
        title = "On a fumble"
        lead = method
        if self.rules.method != "none":
            detail = "Do not add Critical Focus or the like."
            steps.insert(0, Step("Confirm", method, detail))
            lead = "You miss, and may fumble."
        if self.rules.fumble_range:
            title = f"On a {self.fumble_roll}"
        else:
            lead = CURSE_ONLY.body
        return Procedure(title, "fumble", self.fumble_lead(lead), steps)

    @property
    def options(self) -> list[Note]:
        """A note on each house option that is on: first attacks, heavy weapons or curses only."""
        curse_only = [] if self.rules.fumble_range else [CURSE_ONLY]
        return [*super().options, *self._heavy_weapon_notes(), *curse_only]

    @property
    def optional_rules(self) -> list[Note]:
        """A note on each optional rule that is on, such as Weapon Focus or banking a critical."""
        optional = self.rules.optional
        notes = []
        for level, feat in enumerate(("Weapon Focus", "Greater Weapon Focus"), start=1):
            cards = resolver.fumbles_drawn(self.rules, level)
            if cards > 1:
                notes.append(Note(feat, f"With that weapon, draw {cards} fumbles and keep one."))
        if optional.banking:
            rule = (
                "On a confirmed critical, a player may deal normal damage and draw no card. "
                "That cancels one of their fumbles later in the fight."
            )
            notes.append(Note("Banking", rule))
        if optional.one_fumble_per_combat:
            rule = "After a hero’s first fumble in a fight, later ones are plain misses."
            notes.append(Note("Once a fight", rule))
        if optional.not_proficient_range:
            faces = faces_text(optional.not_proficient_range)
            rule = f"A natural {faces} that misses may also be a fumble."
            notes.append(Note("Not proficient", rule))
        return [*notes, _CURSES] if self.rules.fumble_range else notes

    @property
    def other_methods(self) -> list[Note]:
        """The ways to confirm a fumble that are not in use."""
        return [
            Note(f"Method {number}", METHODS[method])
            for number, method in enumerate(self.rules.methods, start=1)
            if number != self.rules.fumble_method
        ]

    def glossary(self, conditions: Conditions) -> list[Note]:
        """The terms that the cards use. A definition in critgen.toml replaces the shared one."""
        notes = [*super().glossary(conditions), *self._defined_terms()]
        by_title = {note.title: note for note in notes}
        return list(by_title.values())

    def _defined_terms(self) -> list[Note]:
        return [Note(definition.term, definition.text) for definition in self.rules.definitions]

    def bleed(self, conditions: Conditions) -> list[Note]:
        """The note on bleed: critgen.toml's definition if it has one, or else the conditions'."""
        own = [note for note in self._defined_terms() if note.title == "Bleed"]
        return own or super().bleed(conditions)

    @property
    def until_healed(self) -> Note:
        return Note("Until healed", "It ends once the card’s extra damage or bleed is healed.")

    @property
    def critical_hit(self) -> str:
        """The words for what counts as a critical hit, for feats and items."""
        if self.rules.optional.banking:
            return "a confirmed critical that is not banked"
        return "a confirmed critical"

    @property
    def multiplies_spells(self) -> str:
        """The words for the hits that also multiply a spell that the weapon delivers."""
        return "a critical that deals ×2 or more"

    @property
    def fallback(self) -> str:
        """The sentences on what happens when no part of a card's effect can apply to its victim."""
        least = resolver.printed_multiple(self.rules, 1, void=True)
        lesser = listed([f"×{multiple}" for multiple in range(1, least or 1)], "or")
        raised = f", and a {lesser} card deals ×{least}" if lesser else ""
        return f"A critical still deals its damage{raised}. A fumble is a plain miss."

    @property
    def examples(self) -> list[tuple[Note, Role]]:
        """A worked example of a critical and, if that attack can fumble, one of a fumble.

        Each comes with the role that colors it.
        """
        examples: list[tuple[Note, Role]] = [
            (Note("Example", self._critical_example()), "critical")
        ]
        story = self._fumble_example() if self.rules.fumble_range else ""
        if story:
            examples.append((Note("Example", story), "fumble"))
        return examples

    def _critical_example(self) -> str:
        card = example_entry(self.rules.crit.column(EXAMPLE.types[0]).entries, "C17").ref
        hand = self.play_example(20, _EXAMPLE_HIT, cards=[card]).reached
        kept = hand[0]
        return sentences(
            f"{EXAMPLE_ATTACK} and roll a natural 20. You confirm with "
            f"{check_text(_EXAMPLE_HIT, EXAMPLE.bonus)}, draw {counted(len(hand), 'card')} and "
            f"keep {kept.entry.ref}. Its {kept.entry.type} entry deals ×{kept.multiplier}, "
            f"which is {example_damage(kept.damage)}, and says {quoted(kept.entry)}",
            f"The save is DC {kept.save.dc}." if kept.save else "",
        )

    def _fumble_example(self) -> str:
        """A worked example of a fumble, or "" if the house rules spare the example's attack."""
        card = example_entry(self.rules.fumble.column(EXAMPLE.attack.kind).entries, "F16").ref
        face = min(self.rules.fumble_range)
        outcome = self.play_example(face, _EXAMPLE_MISS, cards=[card])
        if outcome.category != "fumble":
            return ""
        drawn = outcome.reached[0]
        bonus = resolver.fumble_bonus(self.rules, EXAMPLE)
        second_roll = ""
        if bonus is not None:
            second_roll = f"Your second roll, {check_text(_EXAMPLE_MISS, bonus)}, misses."
        return sentences(
            f"{EXAMPLE_ATTACK} and roll a natural {face}.",
            second_roll,
            f"You draw {drawn.entry.ref}, whose {drawn.entry.type} entry "
            f"says {quoted(drawn.entry)}",
            f"The save is DC {drawn.save.dc}." if drawn.save else "",
        )
