"""One attack under the CritGen rules, or its cards with no attack."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from critprint.errors import OptionError
from critprint.model.table import Card, Table
from critprint.rules.defenses import against_defenses, exposure, is_void, ordinary
from critprint.rules.drawing import Draw, draw_from, entry_for, read_cards
from critprint.rules.outcome import Damage, Outcome, Reached
from critprint.rules.situation import Situation, confirm, steps_above_double
from critprint.rules.sources import DiceSource, TableDice
from critprint.systems.critgen.rules import Critgen

# The note on an outcome that an option has changed, by the option's name. The phone page says
# these too.
OPTION_NOTES = {
    "bank": "Banked: normal damage now, and one fumble in this encounter is canceled.",
    "banked": "The banked critical is spent, and cancels this fumble.",
    "already_fumbled": "One fumble a combat: this is a plain miss.",
}


class AttackOptions(Struct, frozen=True):
    """The options of `roll` that only CritGen takes. A flag is 0 or 1."""

    fumble_method: int = 0
    focus: int = 0
    not_proficient: int = False
    bank: int = False
    banked: int = False
    already_fumbled: int = False


class Decks(NamedTuple):
    crit: Table
    fumble: Table


def resolve(rules: Critgen, situation: Situation, source: DiceSource) -> Outcome:
    """Rolls one attack, confirms any threat or fumble, and draws the cards for it."""
    _check_options(rules, AttackOptions(**situation.options))
    fumbling_faces = fumble_faces(rules, situation)

    def odds_group(face: int) -> str:
        """What a face of the attack roll leads to.

        The odds follow faces that are alike only once.
        """
        return "fumble" if face in fumbling_faces else situation.swing(face)

    face = situation.roll_attack(source, odds_group)
    if face in fumbling_faces:
        return _resolve_fumble(rules, situation, source)
    swing = situation.swing(face)
    if swing == "threat":
        return _resolve_threat(rules, situation, source)
    return ordinary(swing, situation, source)


def cards_drawn(rules: Critgen, multiplier: int) -> int:
    """How many critical cards a weapon with this multiplier draws."""
    return max(1, multiplier - rules.fewer_cards)


def card_multiple(rules: Critgen, printed: int, multiplier: int) -> int:
    """The damage multiple `printed` on a card, raised for a ×3 or ×4 weapon if the rules say so."""
    if rules.scale_with_weapon:
        return printed + steps_above_double(multiplier)
    return printed


def fumble_faces(rules: Critgen, situation: Situation) -> list[int]:
    """The faces of the attack's d20 that threaten a fumble. A hit or a misfire never does."""
    if not situation.can_fumble:
        return []
    fumble_range = set(rules.fumble_range)
    if AttackOptions(**situation.options).not_proficient:
        fumble_range.update(rules.optional.not_proficient_range)
    return [face for face in situation.faces("natural 1", "miss") if face in fumble_range]


def fumble_bonus(rules: Critgen, situation: Situation) -> int | None:
    """The bonus that confirms a fumble, or None where the method has no confirmation."""
    bonuses = {"highest": max(situation.attack.bonuses), "same": situation.bonus, "none": None}
    method_number = AttackOptions(**situation.options).fumble_method
    method = rules.methods[method_number - 1] if method_number else rules.method
    return bonuses[method]


def decks_in_play(rules: Critgen, own: Sequence[Table]) -> Decks:
    """The crit deck and the fumble deck. A group's own deck takes the place of the built-in one."""
    crit_deck = next((deck for deck in own if deck.holds_crits), rules.crit)
    fumble_deck = next((deck for deck in own if deck.holds_fumbles), rules.fumble)
    return Decks(crit_deck, fumble_deck)


def _check_options(rules: Critgen, options: AttackOptions) -> None:
    """Refuse a fumble method that does not exist, or an option that the house rules turn off."""
    if options.fumble_method and not 1 <= options.fumble_method <= len(rules.methods):
        raise OptionError("fumble_method", f"It must be from 1 to {len(rules.methods)}.")
    if (options.bank or options.banked) and not rules.optional.banking:
        name = "banked" if options.banked else "bank"
        raise OptionError(name, "The house rules turn banking off.")
    if options.already_fumbled and not rules.optional.one_fumble_per_combat:
        raise OptionError("already_fumbled", "The house rules allow repeated fumbles.")


def card_damage(rules: Critgen, printed: int | None, multiplier: int) -> Damage:
    """The damage of a critical card. One with no printed multiple deals the fallback multiple."""
    rolls = card_multiple(rules, printed, multiplier) if printed else rules.fallback_multiplier
    return Damage(rolls=rolls, critical=True, spell=rolls > 1)


def printed_multiple(rules: Critgen, printed: int | None, void: bool) -> int | None:
    """The multiple that a card counts as having printed on it.

    A ×1 card gives up damage for its effect. Where the effect is void, because it cannot apply to
    the target, the card counts as at least the fallback multiple.
    """
    if printed and void:
        return max(printed, rules.fallback_multiplier)
    return printed


def _with_damage(rules: Critgen, reached: Reached, multiplier: int) -> Reached:
    """A drawn critical card, with the damage that it deals for a weapon of this multiplier."""
    printed = printed_multiple(rules, reached.entry.multiplier, reached.void)
    damage = card_damage(rules, printed, multiplier)
    return replace(reached, multiplier=damage.rolls, damage=damage)


def fumbles_drawn(rules: Critgen, focus: int) -> int:
    """How many fumble cards are drawn, to keep one.

    `focus` is 1 for Weapon Focus, 2 for Greater Weapon Focus, or else 0.
    """
    optional = rules.optional
    draws_by_focus = (1, optional.weapon_focus_draws, optional.greater_weapon_focus_draws)
    return draws_by_focus[focus]


def _resolve_threat(rules: Critgen, situation: Situation, source: DiceSource) -> Outcome:
    """Rolls to confirm a threat. It is a critical if that hits and no defense negates it."""
    sets_a_dc = situation.rolls_saves("target")
    confirmed, dc = confirm(situation.confirm_bonus, situation.ac, source, sets_a_dc)
    if not confirmed:
        return ordinary("hit", situation, source)
    return against_defenses(
        situation, source, lambda: _resolve_critical(rules, dc, situation, source)
    )


def _resolve_critical(rules: Critgen, dc: int, situation: Situation, source: DiceSource) -> Outcome:
    """Draws the cards for a confirmed critical, or deals normal damage if the player banks it.

    `dc` is the confirmation's total, for saves. With several cards, the damage waits for the
    choice.
    """
    if AttackOptions(**situation.options).bank:
        return Outcome("critical", Damage(rolls=1), notes=(OPTION_NOTES["bank"],))
    deck = decks_in_play(rules, situation.decks).crit
    multiplier = situation.attack.multiplier

    def rank(card: Card) -> tuple[int, ...]:
        """The attacker keeps the card with the most damage, and then the most harm."""
        entry = entry_for(card, situation.types)
        printed = printed_multiple(rules, entry.multiplier, is_void(entry, "target", situation))
        return card_damage(rules, printed, multiplier).rolls, *exposure(entry, "target", situation)

    hand = source.draw(deck, cards_drawn(rules, multiplier), rank)
    entries = [entry_for(card, situation.types) for card in hand]
    cards = read_cards(deck, entries, dc, "target", situation, source)
    cards = tuple(_with_damage(rules, card, multiplier) for card in cards)
    must_choose = len(cards) > 1
    return Outcome("critical", None if must_choose else cards[0].damage, cards, must_choose)


def _resolve_fumble(rules: Critgen, situation: Situation, source: DiceSource) -> Outcome:
    """Makes any roll to confirm a fumble, and draws its cards.

    It is only a miss if that roll hits, if the hero has already fumbled, or if a critical that was
    banked earlier cancels it.
    """
    options = AttackOptions(**situation.options)
    if options.already_fumbled:
        return Outcome("miss", notes=(OPTION_NOTES["already_fumbled"],))
    bonus = fumble_bonus(rules, situation)
    if bonus is not None:
        second_roll_hits, _ = confirm(bonus, situation.ac, source)
        if second_roll_hits:
            return Outcome("miss")
    if options.banked:
        return Outcome("miss", notes=(OPTION_NOTES["banked"],))
    deck = decks_in_play(rules, situation.decks).fumble
    attack_kinds = (situation.attack.kind,)

    def rank(card: Card) -> tuple[int, ...]:
        """The attacker keeps the mildest fumble, so less harm ranks higher."""
        entry = entry_for(card, attack_kinds)
        return tuple(-harm for harm in exposure(entry, "attacker", situation))

    hand = source.draw(deck, fumbles_drawn(rules, options.focus), rank)
    entries = [entry_for(card, attack_kinds) for card in hand]
    cards = read_cards(deck, entries, situation.ac, "attacker", situation, source)
    return Outcome("fumble", reached=cards, choose=len(cards) > 1)


def draw(rules: Critgen, draw: Draw, dice: TableDice) -> Outcome:
    """Draws a hand of critical or fumble cards, with no attack roll."""
    if not draw.table.holds_crits:
        return draw_from(draw, dice, fumbles_drawn(rules, draw.focus))
    drawn = draw_from(draw, dice, cards_drawn(rules, draw.multiplier))
    cards = (
        _with_damage(rules, card, draw.multiplier) if card.entry.multiplier else card
        for card in drawn.reached
    )
    return replace(drawn, reached=tuple(cards))
