"""One attack under the CritGen rules."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from critprint.errors import OptionError
from critprint.model.cards import Card, Deck, Panel
from critprint.model.entry_text import save_in, save_negates
from critprint.model.words import check_text
from critprint.rules.core import (
    Situation,
    confirm,
    ordinary,
    steps_above_double,
    succeeds,
)
from critprint.rules.damage import Damage
from critprint.rules.decks import holds_crits, holds_fumbles, panel_for
from critprint.rules.outcome import Effect, Outcome, Save, Victim
from critprint.rules.sources import D20, Source
from critprint.systems.critgen.model import Critgen, Method


class Options(Struct, frozen=True):
    """The optional rules, as they stand for one attack."""

    fumble_method: int | None = None
    focus: int = 0
    not_proficient: bool = False
    bank: bool = False
    banked: bool = False
    already_fumbled: bool = False


def resolve(rules: Critgen, situation: Situation, source: Source) -> Outcome:
    _check_options(rules, Options(**situation.options))
    fumbles = fumble_faces(rules, situation)
    face = source.d20(lambda face: "fumble" if face in fumbles else situation.swing(face))
    situation.report_attack(source, face)
    if face in fumbles:
        return _fumble(rules, situation, source)
    swing = situation.swing(face)
    return _critical(rules, situation, source) if swing == "threat" else ordinary(swing)


def cards_drawn(rules: Critgen, multiplier: int) -> int:
    return max(1, multiplier - rules.fewer_cards)


def card_multiple(rules: Critgen, printed: int, multiplier: int) -> int:
    return printed + (steps_above_double(multiplier) if rules.scale_with_weapon else 0)


def fumble_faces(rules: Critgen, situation: Situation) -> list[int]:
    """The attack rolls that threaten a fumble."""
    unskilled = Options(**situation.options).not_proficient
    clumsy = rules.optional.not_proficient_range if unskilled else ()
    return [f for f in D20 if f in (*rules.fumble_range, *clumsy) and not situation.hits(f)]


def fumble_method(rules: Critgen, options: Options) -> Method:
    return rules.methods[(options.fumble_method or rules.fumble_method) - 1]


def fumble_bonus(rules: Critgen, situation: Situation) -> int | None:
    """The bonus that confirms a fumble, or None where the method has no confirmation."""
    bonuses = {"highest": max(situation.attack.bonuses), "same": situation.bonus, "none": None}
    return bonuses[fumble_method(rules, Options(**situation.options))]


def decks_in_play(rules: Critgen, own: Sequence[Deck]) -> tuple[Deck, Deck]:
    """The crit deck and the fumble deck, a group's own before the built-in ones."""
    crit = next(filter(holds_crits, own), rules.crit)
    return crit, next(filter(holds_fumbles, own), rules.fumble)


def _check_options(rules: Critgen, options: Options) -> None:
    if not 1 <= (options.fumble_method or 1) <= len(rules.methods):
        raise OptionError("fumble_method", f"It must be from 1 to {len(rules.methods)}.")
    if (options.bank or options.banked) and not rules.optional.banking:
        raise OptionError(
            "banked" if options.banked else "bank", "The house rules turn banking off."
        )
    if options.already_fumbled and not rules.optional.one_fumble_per_combat:
        raise OptionError("already_fumbled", "The house rules allow repeated fumbles.")


def _critical(rules: Critgen, situation: Situation, source: Source) -> Outcome:
    saves_are_rolled = situation.save_bonus is not None  # their DC is the confirmation total
    confirmed, dc = confirm(situation.confirm_bonus, situation.ac, source, saves_are_rolled)
    if not confirmed:
        return ordinary("hit")
    if Options(**situation.options).bank:
        note = "Banked: normal damage now, and one fumble in this encounter is cancelled."
        return Outcome("critical", Damage(rolls=1), notes=(note,))
    deck, _ = decks_in_play(rules, situation.decks)
    weapon = situation.attack.multiplier

    def multiple(panel: Panel | None) -> int:
        if panel is None or panel.multiplier is None:
            return rules.fallback_multiplier
        return card_multiple(rules, panel.multiplier, weapon)

    def rank(card: Card) -> tuple[int, bool]:
        panel = panel_for(card, situation.types)
        return multiple(panel), not (panel and save_in(panel.text))

    hand = source.draw(deck, cards_drawn(rules, weapon), rank)
    effects = tuple(
        replace(it, multiplier=multiple(it.panel), damage=Damage(rolls=multiple(it.panel)))
        for it in _effects(deck, hand, situation.types, "target", dc, situation, source)
    )
    choose = len(effects) > 1
    return Outcome("critical", None if choose else effects[0].damage, effects, choose)


def _fumble(rules: Critgen, situation: Situation, source: Source) -> Outcome:
    options = Options(**situation.options)
    if options.already_fumbled:
        return Outcome("miss", notes=("One fumble a combat: this is a plain miss.",))
    bonus = fumble_bonus(rules, situation)
    if bonus is not None and confirm(bonus, situation.ac, source)[0]:
        return Outcome("miss")
    if options.banked:
        return Outcome("miss", notes=("The banked critical is spent, and cancels this fumble.",))
    _, deck = decks_in_play(rules, situation.decks)
    kind = (situation.attack.kind,)

    def rank(card: Card) -> tuple[bool]:
        panel = panel_for(card, kind)
        return (bool(panel and save_in(panel.text)),)

    draws = (1, rules.optional.weapon_focus_draws, rules.optional.greater_weapon_focus_draws)
    hand = source.draw(deck, draws[options.focus], rank)
    effects = _effects(deck, hand, kind, "attacker", situation.ac, situation, source)
    return Outcome("fumble", effects=effects, choose=len(effects) > 1)


def _effects(
    deck: Deck,
    hand: Sequence[Card],
    types: Sequence[str],
    victim: Victim,
    dc: int,
    situation: Situation,
    source: Source,
) -> tuple[Effect, ...]:
    panels = [panel_for(card, types) for card in hand]
    saves = _saves(panels, dc, situation.save_bonus, source)
    return tuple(
        Effect(deck.name, card.ref, panel.text, victim, panel=panel, save=save)
        if panel
        else Effect(deck.name, card.ref, "", victim, harmless=True)
        for card, panel, save in zip(hand, panels, saves, strict=True)
    )


def _saves(
    panels: Sequence[Panel | None], dc: int, bonus: int | None, source: Source
) -> list[Save | None]:
    """One roll serves the whole hand, since only one card is kept."""
    saves = [_stated_save(panel, dc) if panel else None for panel in panels]
    if bonus is None or not any(saves):
        return saves
    face = source.d20(lambda face: tuple(it and succeeds(face, bonus, it.dc) for it in saves))
    source.report("Save", check_text(face, bonus))
    return [
        save and replace(save, total=face + bonus, saved=succeeds(face, bonus, save.dc))
        for save in saves
    ]


def _stated_save(panel: Panel, dc: int) -> Save | None:
    """A group's own card may set its own DC, or only halve its effect on a success."""
    if not (named := save_in(panel.text)):
        return None
    return Save(named.name, named.dc or dc, escapes=save_negates(panel.text))
