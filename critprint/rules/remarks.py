"""What a player should be told beside an outcome."""

from collections.abc import Iterator, Sequence

from critprint.errors import option
from critprint.model.entry_text import dice_in
from critprint.model.words import listed, misfire_faces
from critprint.rules.core import Situation
from critprint.rules.outcome import Effect, Outcome, Rolled
from critprint.rules.sources import TableDice


def remarks(
    outcome: Outcome, rolled: Sequence[Sequence[Rolled]], situation: Situation, dice: TableDice
) -> Iterator[str]:
    """`rolled` has the dice in each effect's text."""
    yield from _negations(outcome, situation)
    for effect, its_dice in zip(outcome.effects, rolled, strict=True):
        yield from _immunities(effect, its_dice, situation)
    if dice.faces and dice.faces[0] <= situation.attack.misfire:
        faces = misfire_faces(situation.attack)
        yield f"A natural {faces} is a misfire, which takes the place of any fumble above."
    read = {it.panel.type.lower() for it in outcome.effects if it.panel and it.victim == "target"}
    others = [it for it in situation.types if it not in read]
    if others and read.intersection(situation.types):
        kinds = listed(others, "or")
        yield f"This weapon can also deal {kinds} damage: choose with {option('type')}."
    for effect in outcome.effects:
        yield from (f"Not rolled: {fault}." for fault in dice_in(effect.text)[1])
    spares: dict[str, Sequence[object]] = {
        "d20": dice.spare_d20,
        "card": dice.spare_cards,
        "d100": dice.spare_d100,
    }
    for name, spare in spares.items():
        if spare:
            yield f"Spare {option(name)} values were ignored: {', '.join(map(str, spare))}."


def _negations(outcome: Outcome, situation: Situation) -> Iterator[str]:
    attack, target = situation.attack, situation.target.defenses
    if outcome.negated == "fortification":
        yield "Fortification holds: normal damage, and no effect."
    elif outcome.negated and target.stops_criticals(attack):
        yield "The target is immune to critical hits: normal damage, and no effect."
    if attack.has_precision:
        if not outcome.precision:
            yield "Precision dice do not get through, and were left out."
        elif outcome.negated:
            yield f"Precision dice were added. To leave them out, give {option('no_precision')}."


def _immunities(effect: Effect, rolled: Sequence[Rolled], situation: Situation) -> Iterator[str]:
    defender, text = situation.defender(effect.victim), effect.text
    if effect.save and effect.save.saved:
        if effect.save.total is None:
            yield f"{effect.ref}: the {effect.victim} is immune to {effect.save.name} effects."
        return
    if rolled and "ability damage" in text.lower():  # the die has said which ability
        text += f". {rolled[-1].meaning} damage"
    if parts := defender.ignores(text):
        yield f"{effect.ref}: the {effect.victim} is immune, so ignore {listed(parts)}."
