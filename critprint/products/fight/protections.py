"""What the encounter sheet says of defenses: each creature's own, and the rules for them, once."""

from collections.abc import Iterator, Sequence
from typing import Any

from critprint.model.attack import SIZES, Attack
from critprint.model.core import CoreRules
from critprint.model.creature import CRITICALS, PRECISION_DAMAGE, Creature, Defenses
from critprint.model.words import capitalized, listed
from critprint.products import core_notes
from critprint.products.fight import figures
from critprint.products.fight.briefing import ANY_ATTACK, Briefing
from critprint.products.widgets import Note
from critprint.products.wording import Wording

_GHOST_TOUCH = Attack("ghost touch", (0,))
_MOST_SPELLED_OUT = 4  # a trait of no more immunities than this is listed in full


def warnings(creature: Creature, core: CoreRules) -> Iterator[str]:
    """Short warnings of the defenses that stop a critical, a sneak attack or a weapon.

    Examples are 'No criticals or sneak attack' and 'Fortification 25%'.
    """
    defenses = creature.defenses
    if stopped := _stopped_by(defenses, ANY_ATTACK):
        yield f"No {listed(stopped, 'or')}"
    if defenses.fortification:
        yield f"Fortification {defenses.fortification}%"
    if swarm := core.swarm_resistance(defenses.traits, creature.size):
        yield capitalized(swarm.takes)


def _stopped_by(defenses: Defenses, attack: Attack) -> list[str]:
    """Which of criticals and sneak attack these defenses stop, against this attack."""
    stops = {"criticals": defenses.stops_criticals, "sneak attack": defenses.stops_precision}
    return [name for name, holds in stops.items() if holds(attack)]


def defense_notes(defenses: Defenses, core: CoreRules) -> Iterator[Note]:
    """A note for each of DR, immunities, resistances, SR and weaknesses that a creature has.

    They are in the order of a stat block. Last comes what even ghost touch cannot do to an
    incorporeal one.
    """
    despite_ghost_touch = _stopped_by(defenses, _GHOST_TOUCH) if defenses.incorporeal else []
    lists = {
        "DR": [defenses.dr] if defenses.dr else [],
        "Immune": _immunities(defenses, core),
        "Sometimes immune": defenses.conditional_immunities,
        "Resist": defenses.resisted,
        "SR": [str(defenses.sr)] if defenses.sr else [],
        "Vulnerable": defenses.vulnerabilities,
        "Weaknesses": defenses.other_weaknesses,
    }
    for title, items in lists.items():
        if items:
            yield Note(title, f"{', '.join(items)}.")
    if despite_ghost_touch:
        yield Note("Even with ghost touch", f"no {listed(despite_ghost_touch, 'or')}.")


def _immunities(defenses: Defenses, core: CoreRules) -> list[str]:
    """What a creature is immune to, in words.

    A trait with many immunities is only named, as in 'undead traits', since `rules_for` spells it
    out.
    """
    traits = _traits_with_many_immunities(defenses, core)
    from_traits = {immunity for immunities in traits.values() for immunity in immunities}
    not_from_traits = [immunity for immunity in defenses.immunities if immunity not in from_traits]
    words = [f"{trait} traits" for trait in traits]
    words += defenses.energy_immunities
    words += core_notes.immunities_in_words(not_from_traits)
    if defenses.unflankable:
        words.append("flanking")
    return [*words, *defenses.other_immunities]


def defenses_in_one_note(hero: Creature, core: CoreRules) -> Iterator[Note]:
    """All of a hero's defenses in one note, or no note for a hero who has none."""
    sentences = [f"{warning}." for warning in warnings(hero, core)]
    if hero.defenses.incorporeal:
        sentences.append("Incorporeal.")
    sentences += [note.text for note in defense_notes(hero.defenses, core)]
    if sentences:
        yield Note(hero.name, " ".join(sentences))


def rules_for(
    foes: Sequence[Creature], party: Sequence[Creature], briefing: Briefing, words: Wording[Any]
) -> Iterator[Note]:
    """The rules on attacks and defenses that someone in this fight calls for."""
    everyone = [*foes, *party]
    attacks = [attack for creature in everyone for attack in creature.attacks]
    has_bursts = any(attack.on_critical for attack in attacks)
    has_spells = any(attack.kind == "magic" for attack in attacks)
    has_fortification = any(creature.defenses.fortification for creature in everyone)
    has_immunity = any(creature.defenses.crit_immune for creature in everyone)
    if any(attack.touch for attack in attacks):
        yield core_notes.TOUCH
    if any(figures.can_deal_too_little(foe) for foe in foes):
        yield core_notes.TOO_LITTLE_DAMAGE
    if has_spells and any(creature.defenses.sr for creature in everyone):
        yield core_notes.SPELL_RESISTANCE
    if any(creature.defenses.incorporeal for creature in everyone):
        yield core_notes.INCORPOREAL
    if has_fortification:
        yield core_notes.FORTIFIED
    if has_bursts or has_fortification or has_immunity:
        yield Note("No critical", briefing.no_critical("burst dice" if has_bursts else ""))
    traits: dict[str, list[str]] = {}
    for creature in everyone:
        traits |= _traits_with_many_immunities(creature.defenses, words.core)
    for name, immunities in traits.items():
        in_words = listed(core_notes.immunities_in_words(immunities))
        yield Note(f"{name.capitalize()} traits", f"Immune to {in_words}.")
    yield from _rules_for_odd_victims(foes, party, words)


def _rules_for_odd_victims(
    foes: Sequence[Creature], party: Sequence[Creature], words: Wording[Any]
) -> list[Note]:
    """The rules for whatever may keep an entry's effect off someone in this fight.

    That is an immunity, or a wide gap in size between a foe and a hero. With neither, the list is
    empty.
    """
    all_defenses = [creature.defenses for creature in (*foes, *party)]
    rules = []
    if any("fortitude" in defenses.immunities for defenses in all_defenses):
        rules.append(words.immunity)
    elif any(defenses.immunities or defenses.energy_immunities for defenses in all_defenses):
        rules.append(core_notes.SKIP_A_PART)
    hero_sizes = {hero.size for hero in party} or {"Medium"}
    size_gaps = (
        abs(SIZES.index(foe.size) - SIZES.index(size)) for foe in foes for size in hero_sizes
    )
    if any(gap >= words.core.too_small_to_move for gap in size_gaps):
        rules.append(core_notes.too_big_to_move(words.core))
    return [*rules, words.cannot_apply] if rules else []


def _traits_with_many_immunities(defenses: Defenses, core: CoreRules) -> dict[str, list[str]]:
    """The traits that grant too many immunities to list each time, each with its immunities."""
    in_warnings = (CRITICALS, PRECISION_DAMAGE)
    named = {}
    for trait in defenses.traits:
        immunities = [name for name in core.traits[trait].immune if name not in in_warnings]
        if len(immunities) > _MOST_SPELLED_OUT:
            named[trait] = immunities
    return named
