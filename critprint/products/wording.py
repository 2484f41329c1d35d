"""A system's rules in words, stated once. Every product chooses among these steps and notes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple

from critprint.model.attack import Attack
from critprint.model.conditions import Conditions
from critprint.model.dice import Dice
from critprint.model.effects import Effect, NamedSave, phrasebook
from critprint.model.table import Entry
from critprint.model.words import attack_text, term, with_minus_sign
from critprint.press.theme import Role, Tone
from critprint.products import core_notes
from critprint.products.widgets import Note, sentences, unbreakable
from critprint.rules.outcome import Damage, Outcome
from critprint.rules.situation import Situation
from critprint.rules.sources import TableDice
from critprint.rules.system import R, Ruleset

_SHORT_ENTRY = 80  # characters
_AXE_DAMAGE = Dice.parse("1d8+4")
EXAMPLE = Situation(
    Attack("battleaxe", (9,), _AXE_DAMAGE, multiplier=3, types=("slashing",)), ac=18
)
EXAMPLE_ATTACK = f"You swing a {attack_text(EXAMPLE.attack)} at {unbreakable(f'AC {EXAMPLE.ac}')}"


class Step(NamedTuple):
    """One step of a procedure, such as confirming a threat."""

    title: str
    gist: str  # enough for a player across the table
    detail: str = ""
    roll: str = ""  # the roll that leads to it, where the steps are alternatives
    tone: Tone | None = None

    @property
    def note(self) -> Note:
        return Note(self.title, sentences(self.gist, self.detail))


class Procedure(NamedTuple):
    """What to do after one kind of attack roll."""

    title: str
    role: Role
    lead: str
    steps: Sequence[Step]

    @property
    def brief(self) -> "Procedure":
        """This procedure with only the gist of each step."""
        return self._replace(steps=[step._replace(detail="") for step in self.steps])

    @property
    def notes(self) -> list[Note]:
        """A note for the procedure's title and opening line, and then one for each step."""
        return [Note(self.title, self.lead), *(step.note for step in self.steps)]

    @property
    def note(self) -> Note:
        """The procedure as one paragraph, which suits steps that follow one another."""
        return Note(self.title, sentences(self.lead, *(step.note.body for step in self.steps)))

    def tagged(self) -> Iterator[tuple[str, Tone, Step]]:
        """Each step, after its number or the roll that leads to it, and a color for that tag."""
        for number, step in enumerate(self.steps, start=1):
            tone = step.tone or Tone(self.role, (number + 1) / (len(self.steps) + 1))
            yield step.roll or str(number), tone, step


class Wording(ABC, Generic[R]):
    """One system's rules in words. A subclass gives `procedures`, and overrides what differs."""

    icon = "dice"
    pitch = ""  # how it plays, for a group that is choosing
    suits = ""  # who should choose it, to follow "Choose it"
    entry = "card"  # what it calls one result
    effect = "card"  # what a critical brings besides damage
    confirmation = "the roll to confirm a critical"  # empty where there is none

    def __init__(self, ruleset: Ruleset[R]) -> None:
        self.ruleset = ruleset
        self.rules = ruleset.rules
        self.core = ruleset.core
        self.title = ruleset.system.title

    @property
    @abstractmethod
    def procedures(self) -> list[Procedure]:
        """The procedure for a threat, and then the one for a fumble if the system has fumbles."""

    @property
    def examples(self) -> list[tuple[Note, Role]]:
        """A worked example for each procedure, with the role that colors it."""
        return []

    @property
    def terms(self) -> list[Note]:
        """Notes on the terms that the steps use but do not explain."""
        return [core_notes.THREAT, core_notes.EXTRA_DICE]

    @property
    def critical_hit(self) -> str:
        """What counts as a critical hit for feats and items."""
        return "any threat that hits"

    @property
    def multiplies_spells(self) -> str:
        """The kind of hit that multiplies a spellstrike or a drain. It is empty if none does."""
        return self.critical_hit

    @property
    def fallback(self) -> str:
        """What happens if no part of an entry can apply."""
        return "It has no effect."

    @property
    def saves(self) -> Note:
        return Note("Saves", "A save that “negates” cancels the effect, but not the hit’s damage.")

    def save_against(self, table: str, save: NamedSave | None) -> str:
        """Sentences on the DC of a save that an entry of this table names, and what a success does.

        With no save, it is "".
        """
        if save is None:
            return ""
        dc = f"The DC is {save.dc}." if save.dc else self.usual_dc(table)
        undecided = "What a success does is left to the GM, as the text does not say “negates.”"
        return sentences(dc, "A success cancels the effect." if save.negates else undecided)

    def usual_dc(self, table: str) -> str:
        """The rule for the DC of a save in this table, where its entry gives none."""
        return self.saves.body

    @property
    def until_healed(self) -> Note:
        return Note("Until healed", "A cure ends it, and so does the Heal check that stops bleed.")

    @property
    def options(self) -> list[Note]:
        """Notes on the options that the house rules turn on. The procedures allow for them."""
        return [core_notes.FIRST_ATTACK_ONLY] if self.rules.only_first_attack_fumbles else []

    @property
    def house_rules(self) -> list[Note]:
        return [Note("House rule", text) for text in self.rules.notes]

    @property
    def immune_to_criticals(self) -> Note:
        """The rule for a target that is immune to critical hits."""
        rule = f"Any threat deals only normal damage, with no {self.effect}."
        return Note("Immune to criticals", rule, ours=True)

    @property
    def cannot_apply(self) -> Note:
        return Note("If no part of an effect can apply", self.fallback, ours=True)

    @property
    def defenses(self) -> list[Note]:
        """The notes on the defenses that can stop a critical or its effect."""
        fortified = core_notes.fortification(self.core)
        return [
            self.immune_to_criticals,
            fortified,
            core_notes.INCORPOREAL,
            core_notes.SPELL_RESISTANCE,
            core_notes.mind_affecting(self.core),
        ]

    @property
    def at_the_table(self) -> list[Note]:
        """The notes on natural 20s and 1s, misfires, least damage and what follows any fumble."""
        general = [core_notes.NATURALS, core_notes.MISFIRE, core_notes.TOO_LITTLE_DAMAGE]
        return [*general, core_notes.AFTER_A_FUMBLE] if self._has_fumbles else general

    @property
    def _has_fumbles(self) -> bool:
        return len(self.procedures) > 1

    @property
    def on_a_critical(self) -> Note:
        """The note on what "on a critical hit" means in this system, for feats and items."""
        return Note("“On a critical hit”", f"For feats and items, this means {self.critical_hit}.")

    @property
    def spells(self) -> Note:
        return core_notes.spells(self.core, self.multiplies_spells)

    @property
    def feats_and_items(self) -> list[Note]:
        return [
            self.on_a_critical,
            core_notes.keen(self.core),
            core_notes.critical_focus(self.core, self.confirmation),
            *core_notes.bursts(self.core),
            self.spells,
        ]

    @property
    def reading_title(self) -> str:
        return f"Reading a {self.entry.title()}"

    @property
    def reading(self) -> list[Note]:
        """The notes on how to read an entry, without those that no entry of this system needs."""
        has_columns = any(entry.type for entry in self.entries)
        needed = {
            core_notes.WHO: True,
            core_notes.DAMAGE_TYPE: has_columns,
            core_notes.ATTACK_KIND: has_columns and self._has_fumbles,
            core_notes.TOUCH: True,
            core_notes.LEVEL: any(effect.levels for effect in self.effects),
            core_notes.ROUNDS: True,
            self.saves: any(entry.mechanics.save for entry in self.entries),
        }
        return [note for note, is_needed in needed.items() if is_needed]

    @property
    def odd_victims(self) -> list[Note]:
        """The notes on what to do where an entry cannot apply, as to a foe that is immune."""
        notes = [self.immunity]
        if any("armor" in effect.needs for effect in self.effects):
            notes.append(core_notes.NO_GEAR)
        notes += [core_notes.too_big_to_move(self.core), self.cannot_apply]
        notes += core_notes.natural_weapons({effect.kind for effect in self.effects})
        return notes

    @property
    def immunity(self) -> Note:
        """The rule for a victim who is immune to an effect.

        It speaks of undead and constructs only if some entry has a Fortitude save.
        """
        saves = {entry.mechanics.save.name for entry in self.entries if entry.mechanics.save}
        return core_notes.IMMUNE_TO_PART if "Fortitude" in saves else core_notes.SKIP_A_PART

    def essentials(self, conditions: Conditions) -> list[Note]:
        """The notes for a summary, which may be all that the GM has."""
        return [
            *self.terms,
            core_notes.TOUCH,
            core_notes.DAMAGE_TYPE,
            core_notes.ROUNDS,
            *self.bleed(conditions),
            self.immune_to_criticals,
            core_notes.FORTIFIED,
            self.immunity,
            self.cannot_apply,
        ]

    def glossary(self, conditions: Conditions) -> list[Note]:
        """Notes on the stock phrases that entries use, and on bleed, cures and stacking, A to Z."""
        effect_kinds = {effect.kind for effect in self.effects}
        phrases = [
            phrase
            for effect_kind, phrase in phrasebook().phrases.items()
            if effect_kind in effect_kinds
        ]
        notes = [Note(phrase.term, phrase.means) for phrase in phrases if phrase.term]
        notes += [*self.bleed(conditions), core_notes.CURES, core_notes.STACKING]
        if any(phrase.bystanders for phrase in phrases):
            notes.append(core_notes.BYSTANDERS)
        if any(str(effect.duration) == "until healed" for effect in self.effects):
            notes.append(self.until_healed)
        if any(" spend" in str(effect.duration) for effect in self.effects):
            notes.append(core_notes.SPEND)
        return sorted(notes, key=lambda note: note.title.removeprefix("A ").casefold())

    def bleed(self, conditions: Conditions) -> list[Note]:
        """A list of this system's rule for bleed, which is empty if a group removed it."""
        return [
            Note(condition.name, condition.text)
            for condition in conditions.in_system(self.ruleset.name).conditions
            if condition.name.casefold() == "bleed"
        ]

    @cached_property
    def entries(self) -> list[Entry]:
        """Every entry of the system's charts and decks."""
        tables = [self.ruleset.table(name) for name in self.ruleset.system.tables]
        return [entry for table in tables for entry in table.entries]

    @cached_property
    def effects(self) -> list[Effect]:
        return [effect for entry in self.entries for effect in entry.mechanics.effects]

    def fumble_lead(self, lead: str) -> str:
        """The opening line of the fumble procedure, with a house rule added if that is on.

        The rule is that only a turn's first attack can fumble.
        """
        only_first = self.rules.only_first_attack_fumbles
        return sentences(lead, core_notes.FIRST_ATTACK_ONLY.body if only_first else "")

    def play_example(self, *d20: int, cards: Sequence[str] = ()) -> Outcome:
        """The outcome of `EXAMPLE`, a sample attack, with these d20 rolls and these cards."""
        return self.ruleset.resolve(EXAMPLE, TableDice(d20, cards, seed=0))


def example_damage(damage: Damage | None) -> str:
    """What a result deals with the example's weapon, such as '2d8+20 damage'."""
    return f"{with_minus_sign(damage.of(_AXE_DAMAGE))} damage" if damage else "no damage"


def example_sum(face: int, parts: Mapping[str, int], total: int | None) -> str:
    """A roll's sum for a worked example, such as '16 + 11 (over AC) + 4 (weapon) = 31'."""
    added = (unbreakable(f"{term(value)} ({why})") for why, value in parts.items() if value)
    return f"{face} {' '.join(added)} = {with_minus_sign(total)}"


def example_entry(entries: Iterable[Entry], usual_ref: str) -> Entry:
    """The entry for a worked example: the shortest, among those with a save if there are any.

    Among those, the card `usual_ref` wins while it is short enough, so that changing another card
    reprints no example.
    """

    def rank(entry: Entry) -> tuple[bool, bool, int]:
        length = len(entry.text + entry.title)
        is_usual = entry.ref == usual_ref and length <= _SHORT_ENTRY
        lacks_a_save = not entry.mechanics.save
        return lacks_a_save, not is_usual, length

    return min(entries, key=rank)


def quoted(entry: Entry) -> str:
    """An entry's text in quotation marks, ending in one full stop."""
    return f"“{entry.text.removesuffix('.')}.”"
