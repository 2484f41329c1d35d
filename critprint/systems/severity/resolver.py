"""One attack under the severity rules, or one wound or mishap with no attack."""

from msgspec.structs import replace

from critprint.errors import OptionError, option
from critprint.model.attack import DAMAGE_TYPES
from critprint.model.dice import Dice
from critprint.model.table import Card, Entry, Table
from critprint.model.words import check_text, listed, signed
from critprint.rules.defenses import against_defenses, exposure, is_void, ordinary, resolve_entries
from critprint.rules.drawing import Draw, entry_for, hand, panels
from critprint.rules.outcome import Damage, Outcome, Reached, Save, Victim
from critprint.rules.situation import Situation, steps_above_double
from critprint.rules.sources import DiceSource, TableDice
from critprint.systems.severity.rules import TIERS, Severity, TierKey

CRITICAL_DAMAGE = Damage(maximums=1, critical=True)


def resolve(rules: Severity, situation: Situation, source: DiceSource) -> Outcome:
    """Rolls one attack. A threat leads to a severity check, and a natural 1 to a mishap."""

    def odds_group(face: int) -> object:
        """The odds follow each threatening face apart, as how far it beats the AC counts."""
        return face if situation.swing(face) == "threat" else situation.swing(face)

    face = situation.roll_attack(source, odds_group)
    swing = situation.swing(face)
    if swing == "threat":
        return against_defenses(
            situation, source, lambda: _resolve_critical(rules, situation, face, source)
        )
    if swing == "natural 1":
        return _resolve_mishap(rules, situation, source)
    return ordinary(swing, situation, source)


def weapon_bonus(rules: Severity, multiplier: int) -> int:
    """What a weapon with this multiplier adds to the severity check."""
    return rules.multiplier_step * steps_above_double(multiplier)


def size_bonus(rules: Severity, categories_larger: int) -> int:
    """What being so many sizes larger than the target adds to the check, within any cap.

    It is negative for a smaller attacker.
    """
    bonus = rules.size_step * categories_larger
    if rules.size_cap is None:
        return bonus
    return max(-rules.size_cap, min(rules.size_cap, bonus))


def bonus_damage(rules: Severity, multiplier: int) -> Dice:
    """The dice that a target takes in place of a wound when it saves."""
    return rules.bonus_damage * multiplier


def modifiers(rules: Severity, situation: Situation, face: int) -> dict[str, int]:
    """What is added to the severity check, by its cause, after this face of the attack's d20."""
    return {
        "over AC": max(0, face + situation.bonus - situation.ac),
        "weapon": weapon_bonus(rules, situation.attack.multiplier),
        "size": size_bonus(rules, situation.sizes_larger),
    }


def tier_at(rules: Severity, total: int) -> TierKey | None:
    """The worst wound (light, moderate or severe) that a check's total reaches, if any."""
    return next((key for key in reversed(TIERS) if total >= rules.tiers[key].threshold), None)


def _resolve_critical(
    rules: Severity, situation: Situation, attack_face: int, source: DiceSource
) -> Outcome:
    """Rolls the severity check and, if it reaches a tier, draws the wound."""
    parts = modifiers(rules, situation, attack_face)
    modifier = sum(parts.values())
    face = source.d20(lambda face: tier_at(rules, face + modifier))
    tier = tier_at(rules, face + modifier)
    why = ", ".join(f"{signed(value)} {name}" for name, value in parts.items())
    source.report("Severity", f"{check_text(face, modifier)} ({why}): {tier or 'minor'}")
    if tier is None:
        return Outcome("minor", CRITICAL_DAMAGE, severity=face + modifier)

    def odds_group(card: Card) -> tuple[int, ...]:
        """Wounds that deal the same damage and are as likely to land count as one in the odds."""
        entry = card.panels[TIERS.index(tier)]
        return *_bonus_damage_counts(entry, situation), *exposure(entry, "target", situation)

    [card] = source.draw(_wound_chart(rules, situation, source), 1, odds_group)
    damage, reached = _inflict_wound(rules, card, tier, situation, source)
    return Outcome(tier, damage, (reached,), severity=face + modifier)


def _inflict_wound(
    rules: Severity, card: Card, tier: TierKey, situation: Situation, source: DiceSource
) -> tuple[Damage, Reached]:
    """The hit's damage, and the card's wound of this tier with its save.

    If the save is not rolled here but left to the players, the damage is that of a failed save.
    """
    entry = card.panels[TIERS.index(tier)]
    bonus = bonus_damage(rules, situation.attack.multiplier)
    count_if_failed, count_if_saved = _bonus_damage_counts(entry, situation)
    damage_if_failed = replace(CRITICAL_DAMAGE, bonus=bonus * count_if_failed)
    damage_if_saved = replace(CRITICAL_DAMAGE, bonus=bonus * count_if_saved)

    wound = _with_save(rules.wounds, entry, rules.tiers[tier].dc, "target", situation, source)
    save = wound.save
    if save is None:
        return damage_if_failed, wound
    if save.saved is None:  # The save is left to the table, so it says what a success would deal.
        return damage_if_failed, replace(wound, save=replace(save, trade=damage_if_saved))
    damage = damage_if_saved if save.saved else damage_if_failed
    return damage, wound


def _bonus_damage_counts(entry: Entry, situation: Situation) -> tuple[int, int]:
    """How many times a wound deals bonus damage on a failed save, and on a successful one.

    It deals what its text states, and once more in place of a wound that cannot apply to the target
    or is saved against. A save that "negates" adds none.
    """
    stated = entry.mechanics.count("bonus_damage")
    if is_void(entry, "target", situation):
        return stated + 1, stated + 1
    save = entry.mechanics.save
    if save and save.negates:
        return stated, stated
    return stated, stated + 1


def _wound_chart(rules: Severity, situation: Situation, source: DiceSource) -> Table:
    """The wound chart for the attack's first damage type, or that of the card that the user named.

    An OptionError refuses a card of another type, or an attack with neither a type nor a card.
    """
    types = situation.types
    card = source.named(rules.wounds.cards)
    if card:
        named = card.panels[0].type
        if types and named not in types:
            raise OptionError(
                "card",
                f"{card.ref} is a {named} wound, but the attack is {listed(types, 'or')}. "
                f"Name a row of that chart, or give {option('type', named)}.",
            )
        return rules.wounds.column(named)
    if not types:
        choices = option("type", "|".join(DAMAGE_TYPES))
        raise OptionError("type", f"The wound depends on the damage: give {choices}.")
    return rules.wounds.column(types[0])


def _resolve_mishap(rules: Severity, situation: Situation, source: DiceSource) -> Outcome:
    """Draws the mishap for a natural 1, and reads its entry for a melee, ranged or other attack."""

    def mishap(card: Card) -> Entry:
        return entry_for(card, [situation.attack.kind])

    def odds_group(card: Card) -> tuple[int, ...]:
        return exposure(mishap(card), "attacker", situation)

    [card] = source.draw(rules.mishaps, 1, odds_group)
    reached = _with_save(
        rules.mishaps, mishap(card), rules.mishap_dc, "attacker", situation, source
    )
    return Outcome("fumble", reached=(reached,))


def _with_save(
    chart: Table, entry: Entry, dc: int, victim: Victim, situation: Situation, source: DiceSource
) -> Reached:
    """A wound or a mishap with its save. Each allows one at `dc`, even if its text names none.

    The result's `total` is the lowest number of the entry's row, however the row was reached.
    """
    named = entry.mechanics.save
    save = Save(named.name if named else "Any", dc)
    [reached] = resolve_entries(chart.name, [(entry, save)], victim, situation, source)
    return replace(reached, total=entry.span.low)


def draw(rules: Severity, draw: Draw, dice: TableDice) -> Outcome:
    """Draws one mishap or one wound, with no attack roll.

    A wound is given at all three tiers, from light to severe, unless the draw names one.
    """
    situation = draw.situation
    if draw.table is rules.mishaps:
        [card] = hand(rules.mishaps, draw, dice)
        reached = (
            _with_save(rules.mishaps, panel, rules.mishap_dc, "attacker", situation, dice)
            for panel in panels(card, draw)
        )
        return Outcome("", reached=tuple(reached))
    if draw.rolls and not draw.column:
        raise OptionError("roll", "Name the damage type too, as each has a chart of its own.")
    chart = rules.wounds.column(draw.column) if draw.column else rules.wounds
    [card] = hand(chart, draw, dice)
    wounds = []
    for tier in TIERS:
        if draw.tier is None or draw.tier == tier:
            _, wound = _inflict_wound(rules, card, tier, situation, dice)
            wounds.append(wound)
    return Outcome("", reached=tuple(wounds))
