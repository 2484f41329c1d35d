"""The job that resolves one attack."""

from collections.abc import Sequence
from typing import Unpack

from critprint.answers.roll import Roll, roll_answer
from critprint.api import values
from critprint.api.job import Job, public
from critprint.api.options import Options, SystemOptions
from critprint.api.situation import situation_of
from critprint.errors import OptionError, option, quote
from critprint.model.table import Table, ref_key
from critprint.rules.rolling import play
from critprint.rules.sources import TableDice
from critprint.systems import SYSTEMS


@public
def roll(
    job: Job,
    system: str,
    attack: str,
    *,
    ac: Options.OneAc = None,
    d20: Options.D20 = None,
    card: Options.Card = None,
    d100: Options.D100 = None,
    seed: Options.Seed = None,
    party: Options.Party = None,
    target: Options.Target = None,
    target_size: Options.TargetSize = None,
    immune: Options.Immune = False,
    fortification: Options.Fortification = None,
    flying: Options.Flying = False,
    type: Options.Type = None,
    kind: Options.Kind = None,
    size: Options.Size = None,
    level: Options.Level = None,
    stance: Options.Stance = None,
    plus: Options.Plus = None,
    precision: Options.Precision = False,
    no_precision: Options.NoPrecision = False,
    iterative: Options.Iterative = None,
    later: Options.Later = False,
    confirm_bonus: Options.ConfirmBonus = None,
    own_ac: Options.OwnAc = None,
    own_flying: Options.OwnFlying = False,
    save_bonus: Options.SaveBonus = None,
    deck: Options.Deck = None,
    table: Options.Table = None,
    data: Options.Data = None,
    encoding: Options.Encoding = None,
    **system_options: Unpack[SystemOptions],
) -> Roll:
    """Resolve one attack in a system, with the dice and cards that are given and random ones after.

    `attack` is written as in a stat block, or is CREATURE/WEAPON.
    """
    system = values.read_choice("system", system, SYSTEMS)
    situation = situation_of(job, [system], attack)
    ruleset = job.tables.ruleset(system)
    cards = _refs_in_decks(job.card, ruleset.decks_in_play(situation.decks))
    dice = TableDice(job.d20, cards, job.seed, job.d100)
    result = play(ruleset.resolve(situation, dice), situation, dice, ruleset.rules)
    return roll_answer(ruleset, situation, result, job.target_creature)


def _refs_in_decks(typed: Sequence[str], decks: Sequence[Table]) -> list[str]:
    """The refs of the option `card`, as the decks spell them: C07 for c7.

    A card is refused if it is unknown, has 0 copies, or is named twice.
    """
    drawable_refs = {
        ref_key(card.ref): card.ref for deck in decks for card in deck.cards if card.copies
    }
    left_out = {ref_key(card.ref) for deck in decks for card in deck.cards} - drawable_refs.keys()
    if typed and not decks:
        raise OptionError(
            "card", f"This system draws no cards. Give its dice with {option('d20')}."
        )
    for ref in typed:
        if ref_key(ref) in left_out:
            raise OptionError("card", f"{quote(ref)} has 0 copies, so it cannot be drawn.")
        if ref_key(ref) not in drawable_refs:
            spans = " and ".join(f"{deck.cards[0].ref} to {deck.cards[-1].ref}" for deck in decks)
            raise OptionError("card", f"{quote(ref)} is not in this system's decks: {spans}.")
    if len(set(map(ref_key, typed))) < len(typed):
        raise OptionError("card", "It names a card twice, but the cards drawn are all different.")
    return [drawable_refs[ref_key(ref)] for ref in typed]
