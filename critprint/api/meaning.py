"""What critprint understands of an entry's text, in plain words, and phrases to offer for it."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from critprint.model.core import CoreRules
from critprint.model.effects import OTHER, Effect, NamedSave, Phrase, parse_mechanics, phrasebook
from critprint.model.table import Table
from critprint.model.words import capitalized, listed, with_minus_sign
from critprint.products import core_notes
from critprint.products.system_pages import pages_of
from critprint.products.widgets import sentences
from critprint.rules.finishing import FINISHING_BLOW
from critprint.rules.rolling import NATURAL_WEAPON
from critprint.systems import SYSTEMS, owners
from critprint.tables.house import Tables, built_in_tables

_SAMPLE_LEVELS = (1, 5, 10)
_NEEDS_OF_BODY_AND_GEAR = {"force", "prone", "weapon", "armor"}  # every other need is an immunity
_INTERCHANGEABLE_SLOTS = ("condition", "ability", "energy")  # any word of these suits any victim


class ClauseMeaning(NamedTuple):
    text: str  # as it was typed
    understood: bool  # it is a stock phrase
    notes: tuple[str, ...]  # whole sentences


class Meaning(NamedTuple):
    clauses: tuple[ClauseMeaning, ...]
    save: str  # whole sentences, or nothing
    faults: tuple[str, ...]  # a sentence for any dice that cannot be rolled

    @property
    def lines(self) -> list[str]:
        """A paragraph for each clause, for the save and for each fault."""
        clauses = []
        for clause in self.clauses:
            notes = " ".join(clause.notes) or "This is a stock phrase."
            clauses.append(f"“{clause.text}”: {notes}")
        return [line for line in (*clauses, self.save, *self.faults) if line]


def meaning_of(text: str, table: str, tables: Tables) -> Meaning:
    """Explain in plain sentences how critprint would play this text, clause by clause.

    The text is taken as an entry of the built-in deck or chart `table`, such as 'crit', which
    decides whom it befalls and how its save works.
    """
    ruleset = tables.ruleset(owners()[table].name)
    mechanics = parse_mechanics(text)
    on_attacker = _built_in_table(table).use == "fumble"
    clauses = tuple(
        _clause_meaning(effect, on_attacker, ruleset.core) for effect in mechanics.effects
    )
    save = pages_of(ruleset).words.save_against(table, mechanics.save)
    if mechanics.save:
        who_gets = "You get" if on_attacker else "The target gets"
        lead = f"{who_gets} a {mechanics.save.name} save."
        save = sentences(lead, save, _who_needs_no_save(mechanics.save, ruleset.core))
    faults = tuple(f"{fault}." for fault in mechanics.faults)
    return Meaning(clauses, save, faults)


@cache
def stock_phrases(table: str) -> tuple[str, ...]:
    """A ready clause for each stock phrase that suits a deck or chart, common ones first.

    A phrase suits it if a built-in entry uses that phrase on the same victim, so a fumble is never
    offered a free attack. The examples take their numbers and durations from those entries.
    """
    built_in = _clauses_in_use(_built_in_table(table).use)
    built_in.sort(key=lambda text: text.startswith("For "))  # a leading duration hides the effect
    # "Petrified until you spend a move action" could never end, so no variant has such an end.
    timed = [text for text in built_in if " until " not in text]
    variants = [variant for text in timed for variant in _with_other_slot_words(text)]
    examples: dict[object, str] = {}
    for text in (*built_in, *variants):
        [effect] = parse_mechanics(text).effects
        examples.setdefault(_wording_of(effect), text)
    return tuple(examples.values())


def _clauses_in_use(use: str) -> list[str]:
    """The clauses of the built-in tables that are stock phrases and stand alone, commonest first.

    `use` picks the tables, and is 'critical' or 'fumble'.
    """
    clauses: Counter[str] = Counter()
    for table in map(_built_in_table, owners()):
        if table.use == use:
            for entry in table.entries:
                effects = entry.mechanics.effects
                clauses.update(effect.text for effect in effects if _stands_alone(effect))
    return [text for text, _count in clauses.most_common()]


def _built_in_table(table: str) -> Table:
    """The deck or chart with this name, such as 'crit', without any house rules."""
    return built_in_tables(*SYSTEMS.values()).ruleset(owners()[table].name).table(table)


def _clause_meaning(effect: Effect, on_attacker: bool, core: CoreRules) -> ClauseMeaning:
    """Notes on one clause of an entry: what it does, how long it lasts, and whom it cannot affect.

    `on_attacker` says that the entry befalls the attacker, as a fumble does. A clause may name its
    own victim instead.
    """
    understood = effect.kind != OTHER
    if effect.bearer:
        on_attacker = effect.bearer == "attacker"
    notes = [
        _phrase_of(effect).means if understood else _left_to_the_gm(effect),
        _how_long(effect),
        _amounts_by_level(effect),
        core_notes.BYSTANDERS.body if understood and _phrase_of(effect).bystanders else "",
        _who_is_immune(effect, core),
        *_who_is_unaffected(effect, on_attacker, core),
    ]
    return ClauseMeaning(effect.text, understood, tuple(note for note in notes if note))


def _phrase_of(effect: Effect) -> Phrase:
    """The stock phrase of `data/phrases.toml` that a clause matched. It must have matched one."""
    return phrasebook().phrases[effect.kind]


def _left_to_the_gm(effect: Effect) -> str:
    """The note for a clause that matches no stock phrase, which names any dice that it holds."""
    dice = listed([with_minus_sign(roll) for roll in effect.dice])
    rolled = f" Only the {dice} will be rolled for you." if dice else ""
    return f"This prints as you typed it, and is left to the GM.{rolled}"


def _how_long(effect: Effect) -> str:
    """A sentence on how long an effect lasts.

    With no duration in its clause, it is '' unless the clause is a stock phrase that could have
    one.
    """
    if effect.duration is None:
        can_last = effect.kind != OTHER and _phrase_of(effect).lasts
        return "It has no set duration." if can_last else ""
    if effect.duration.number:
        return f"It lasts for {effect.duration}."
    return f"It lasts {effect.duration}."  # such as "until healed"


def _amounts_by_level(effect: Effect) -> str:
    """Sentences that work out an amount that grows with level, at a few levels, or else ''."""
    if effect.levels is None:
        return ""
    amounts = [f"{effect.at_level(level)} at level {level}" for level in _SAMPLE_LEVELS]
    noun = "threshold in hit points" if effect.kind == FINISHING_BLOW else "amount"
    return f"The {noun} is {listed(amounts)}. {core_notes.LEVEL.body}"


def _who_is_immune(effect: Effect, core: CoreRules) -> str:
    """A sentence on the creatures that are immune to an effect, or '' if none can be."""
    immunities = set(effect.needs) - _NEEDS_OF_BODY_AND_GEAR
    if traits := _traits_immune_to(immunities, core):
        return f"A creature is immune if it has the {listed(traits, 'or')} trait."
    return "A creature is immune only if its stat block says so." if immunities else ""


def _who_is_unaffected(effect: Effect, on_attacker: bool, core: CoreRules) -> Iterator[str]:
    """Sentences on the victims whose size, flight or lack of gear keeps an effect from them.

    `on_attacker` says that the victim is the attacker, whom the sentences call 'you'.
    """
    if "force" in effect.needs and not on_attacker:
        yield f"It cannot affect a target {core.too_small_to_move} or more sizes larger than you."
    if "prone" in effect.needs:
        yield "It cannot affect a flier or a swimmer."
    if "weapon" in effect.needs and on_attacker:
        yield "It cannot affect you when you attack with a spell."
        if effect.kind in NATURAL_WEAPON:
            yield NATURAL_WEAPON[effect.kind]
    elif "weapon" in effect.needs or "armor" in effect.needs:
        yield core_notes.NO_GEAR.body


def _who_needs_no_save(save: NamedSave, core: CoreRules) -> str:
    """A sentence on the creatures that are immune to effects with this save, or '' if none are.

    Undead pass a Fortitude save without rolling, for example, unless the effect works on objects
    too.
    """
    traits = _traits_immune_to({save.name.lower()}, core)
    if not traits:
        return ""
    outcome = "must roll it too" if save.objects_too else "succeeds without rolling"
    return f"A creature with the {listed(traits, 'or')} trait {outcome}."


def _traits_immune_to(lowercase_immunities: set[str], core: CoreRules) -> list[str]:
    """The traits, such as undead, that grant any of these immunities, such as 'bleed'."""
    traits = []
    for name, trait in core.traits.items():
        immunities = (*trait.immune, *core.cancelled_by(trait.immune))
        if any(immunity.lower() in lowercase_immunities for immunity in immunities):
            traits.append(name)
    return traits


def _stands_alone(effect: Effect) -> bool:
    """Whether a clause is a stock phrase that starts its sentence, and means the same alone."""
    if effect.kind == OTHER or effect.text[0].islower():
        return False
    return parse_mechanics(effect.text).effects == (effect,)


def _with_other_slot_words(text: str) -> Iterator[str]:
    """Variants of a clause such as 'Dazed for 1 round', with each known condition in its place.

    Abilities and energies are varied in the same way. A clause that ends in brackets has none.
    """
    [effect] = parse_mechanics(text).effects
    if text.endswith(")"):  # what the brackets say is true only of the word that is there
        return
    for slot, word in effect.details.items():
        if slot not in _INTERCHANGEABLE_SLOTS:
            continue
        start = text.lower().find(word.lower())
        if start >= 0:
            for other_word in phrasebook().slots[slot]:
                variant = text[:start] + other_word + text[start + len(word) :]
                yield capitalized(variant)


def _wording_of(effect: Effect) -> object:
    """A key that two clauses share if they differ only in their numbers and durations."""
    keyword = tuple(word for word in effect.keyword.split() if word.isalpha())
    return effect.kind, keyword, tuple(effect.details.values()), effect.levels is None
