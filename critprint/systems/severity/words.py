"""The severity rules in words. Every figure comes from the tables and the resolver."""

from critprint.model.attack import DAMAGE_TYPES
from critprint.model.effects import NamedSave
from critprint.model.words import listed, signed, with_minus_sign
from critprint.press.theme import Role, Tone
from critprint.products import core_notes
from critprint.products.core_notes import MULTIPLIERS, by_weapon, damage_words
from critprint.products.widgets import Note, sentences
from critprint.products.wording import (
    EXAMPLE,
    EXAMPLE_ATTACK,
    Procedure,
    Step,
    Wording,
    example_damage,
    example_entry,
    example_sum,
    quoted,
)
from critprint.systems.severity import resolver
from critprint.systems.severity.rules import TIERS, Severity, chart_die

_DEPTHS = {"minor": 0.06, "light": 0.4, "moderate": 0.76, "severe": 1.0}
_EXAMPLE_CHECK = 16  # The face of the severity check in the worked example.

IF_IT_SAVES = "If it saves, add bonus damage in place of the wound."
IF_IT_NEGATES = "If it succeeds, the target takes neither the wound nor bonus damage."
UNDER_AC = Note(
    "A 20 that falls short",
    "If a natural 20 hits with a total below the AC, add nothing for beating it.",
    ours=True,
)


def tone(result: str, role: Role = "critical") -> Tone:
    """The color of a check's result, which is deeper for a worse wound."""
    return Tone(role, _DEPTHS[result])


class SeverityWords(Wording[Severity]):
    icon = "wounds"
    pitch = (
        "Every threat deals maximum damage, with no roll to confirm. One check then says how bad "
        "a wound it leaves, and the victim may save."
    )
    suits = "for lasting wounds in place of huge damage."
    entry = "card"
    effect = "check or wound"
    confirmation = ""

    @property
    def procedures(self) -> list[Procedure]:
        return [self.threat, self.natural_1]

    @property
    def threat(self) -> Procedure:
        damage = Step("Damage", f"Deal {damage_words(resolver.CRITICAL_DAMAGE)}, not multiplied.")
        lead = "It is a critical hit. Do not roll to confirm."
        return Procedure(
            "On a threat", "critical", lead, [damage, self.check, self.wound, self.save]
        )

    @property
    def check(self) -> Step:
        """The step that says how to roll the severity check, and what to add to it."""
        bonuses = [
            signed(resolver.weapon_bonus(self.rules, multiplier)) for multiplier in MULTIPLIERS[1:]
        ]
        weapon = f"Add {by_weapon(bonuses)}." if self.rules.multiplier_step else ""
        rules_by_cause = {"weapon": weapon, "size": self.size}
        adjustments = [cause for cause, rule in rules_by_cause.items() if rule]
        also = f"Then adjust for your {listed(adjustments)}." if adjustments else ""
        gist = sentences("Roll d20, and add the amount by which you beat the AC.", also)
        return Step("Check", gist, sentences(weapon, self.size))

    @property
    def size(self) -> str:
        """The sentence on how size changes the check, or "" if size does not count."""
        step = resolver.size_bonus(self.rules, 1)
        if not step:
            return ""
        cap = self.rules.size_cap
        limit = "" if cap is None else f", to at most {cap} either way"
        return (
            f"Add {signed(step)} for each size that you are above the target, or "
            f"{signed(-step)} for each size below{limit}."
        )

    @property
    def wound(self) -> Step:
        """The step that says which totals of the check leave a wound, and how bad a one."""
        gist = (
            f"On {self.rules.tiers['light'].threshold} or more, draw a wound of your damage type, "
            f"or roll {self.wound_die} on its chart."
        )
        tiers = listed([f"{tier} at {self.rules.spans[tier]}" for tier in TIERS])
        return Step("Wound", gist, f"The wound is {tiers}.")

    @property
    def wound_die(self) -> str:
        """The die of the wound charts, or just "a die" if the charts differ in length."""
        dice = {chart_die(self.rules.wounds.column(damage_type)) for damage_type in DAMAGE_TYPES}
        return dice.pop() if len(dice) == 1 else "a die"

    @property
    def save(self) -> Step:
        gist = f"The target rolls the wound’s save. {IF_IT_SAVES}"
        return Step("Save", gist, f"{self.wound_dcs} {self.bonus_damage}")

    @property
    def wound_dcs(self) -> str:
        dcs = listed([f"{self.rules.tiers[tier].dc} for {tier}" for tier in TIERS])
        return f"The DC is {dcs}."

    @property
    def bonus_damage(self) -> str:
        """The sentence that gives each weapon's dice for a target that saves against its wound."""
        dice = [
            with_minus_sign(resolver.bonus_damage(self.rules, multiplier))
            for multiplier in MULTIPLIERS
        ]
        return f"Bonus damage is {by_weapon(dice)}."

    @property
    def natural_1(self) -> Procedure:
        mishap = Step(
            "Mishap",
            f"Draw a mishap, or roll {chart_die(self.rules.mishaps)} on its chart.",
            "Read the entry for your kind of attack.",
        )
        save = Step(
            "Save",
            f"Roll the save that it names, at DC {self.rules.mishap_dc}. If you succeed, you "
            "only miss.",
        )
        lead = self.fumble_lead("You miss, and may have a mishap.")
        return Procedure("On a natural 1", "mishap", lead, [mishap, save])

    @property
    def terms(self) -> list[Note]:
        damage = [core_notes.MAXIMUM, core_notes.EXTRA_DICE]
        return [core_notes.THREAT, *damage, UNDER_AC, *self.odd_wounds]

    @property
    def odd_wounds(self) -> list[Note]:
        """Rulings on “bonus damage” and “negates”, each only if some wound's text says that.

        No built-in wound does.
        """
        wounds = [entry.mechanics for entry in self.rules.wounds.entries]
        notes = []
        if any(wound.count("bonus_damage") for wound in wounds):
            rule = "It always deals that. A target that saves then takes the bonus damage twice."
            notes.append(Note("A wound that says “bonus damage”", rule, ours=True))
        if any(wound.save and wound.save.negates for wound in wounds):
            notes.append(Note("A save that “negates”", IF_IT_NEGATES, ours=True))
        return notes

    @property
    def critical_hit(self) -> str:
        """The words for what counts as a critical hit, for feats and items."""
        return "every threat"

    @property
    def multiplies_spells(self) -> str:
        """Empty, as no hit in this system multiplies a spell that the weapon delivers."""
        return ""

    @property
    def fallback(self) -> str:
        """The sentences on what happens when no part of a wound or mishap can apply."""
        return "A wound deals bonus damage instead, with no save. A mishap is a plain miss."

    @property
    def saves(self) -> Note:
        return Note(
            "Saves", "The victim rolls the save that is named, at the DC on the card or chart."
        )

    def save_against(self, table: str, save: NamedSave | None) -> str:
        """How to save against a wound or a mishap: at the chart's DC, whatever the text says."""
        if table == "mishaps":
            rule = self.natural_1.steps[-1].gist
        elif save and save.negates:
            rule = sentences(self.wound_dcs, IF_IT_NEGATES)
        else:
            rule = sentences(self.wound_dcs, IF_IT_SAVES)
        unnamed = "" if save else "The text names no save, so the GM chooses one."
        own_dc = f"The DC {save.dc} in the text is not used." if save and save.dc else ""
        return sentences(unnamed, rule, own_dc)

    @property
    def until_healed(self) -> Note:
        return Note("Until healed", "A cure ends it, and so does a Heal check at the save’s DC.")

    @property
    def examples(self) -> list[tuple[Note, Role]]:
        return [
            (Note("Example", self._critical_example()), "critical"),
            (Note("Example", self._mishap_example()), "mishap"),
        ]

    def _critical_example(self) -> str:
        card = example_entry(self.rules.wounds.column(EXAMPLE.types[0]).entries, "S08").ref
        outcome = self.play_example(20, _EXAMPLE_CHECK, cards=[card])
        parts = resolver.modifiers(self.rules, EXAMPLE, 20)
        story = (
            f"{EXAMPLE_ATTACK} and roll a natural 20, which beats it by {parts['over AC']}. You "
            f"deal {example_damage(resolver.CRITICAL_DAMAGE)}. Your check is "
            f"{example_sum(_EXAMPLE_CHECK, parts, outcome.severity)}"
        )
        save = outcome.reached[0].save if outcome.reached else None
        if save is None:
            return f"{story}, which leaves no wound."
        return (
            f"{story}, a {outcome.category} wound: {quoted(outcome.reached[0].entry)} If it saves "
            f"at DC {save.dc}, it takes {example_damage(save.trade)} in all, and no wound."
        )

    def _mishap_example(self) -> str:
        kind = EXAMPLE.attack.kind
        card = example_entry(self.rules.mishaps.column(kind).entries, "X07").ref
        [mishap] = self.play_example(1, cards=[card]).reached
        dc = mishap.save.dc if mishap.save else None
        return (
            f"With a {EXAMPLE.attack.name}, you roll a natural 1 and draw {card}. Its {kind} entry "
            f"is {quoted(mishap.entry)} If you save at DC {dc}, you only miss."
        )
