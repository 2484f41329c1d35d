"""A resolved attack or a draw, as a few lines for people or as JSON for programs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from critprint.answers.answer import ABSENT, Answer, Named
from critprint.model.creature import Creature
from critprint.model.stamp import Stamp
from critprint.model.words import attack_text, listed, uncapitalized, with_minus_sign
from critprint.rules.outcome import Reached, Rolled, Save, Victim
from critprint.rules.rolling import BY_LEVEL, Played, PlayedEntry, PlayedFeat, RolledDamage
from critprint.rules.sentences import NOT_ADDED, both_sorts, save_and_dc
from critprint.rules.situation import Situation
from critprint.rules.system import AnyRuleset

_LABEL_WIDTH = 11  # columns

_Line = tuple[str, str]  # a label and a text. A line that follows on from the last has no label


class RolledDice(Answer):
    dice: str
    total: int
    meaning: str


class SavingThrow(Answer):
    name: str
    dc: int | None
    total: int | None
    saved: bool | None
    damage_if_saved: int | None


class RolledEffect(Answer):
    """A row or a card that was reached."""

    table: str
    total: int | None
    ref: str
    text: str
    victim: Victim
    rolled: tuple[RolledDice, ...]
    title: str | None
    type: str | None
    tier: str | None
    multiplier: int | None
    damage: int | None
    self_damage: int | None
    ignored: tuple[str, ...] | None
    save: SavingThrow | None


class RolledCriticalEffect(Answer):
    """The effect of a critical feat, or of a thundering weapon."""

    name: str
    text: str
    if_saved: str
    save: SavingThrow | None
    rolled: tuple[RolledDice, ...]


class Roll(Answer):
    system: str
    tables: str
    decks: Named[str] | None
    target: str | None
    category: str
    d20: tuple[int, ...]
    damage: int | None
    nonlethal: bool
    lethal_damage: int | None  # only where the damage is of both sorts
    severity: int | None
    negated: str | None
    misfire: bool | None
    d100: int | None
    effects: tuple[RolledEffect, ...]
    critical_effects: tuple[RolledCriticalEffect, ...] | None
    drains: tuple[RolledDice, ...] | None
    riders: tuple[str, ...]
    notes: tuple[str, ...]


class Drawn(Answer):
    tables: str
    d20: tuple[int, ...]
    effects: tuple[RolledEffect, ...]
    notes: tuple[str, ...]


def roll_answer(
    ruleset: AnyRuleset, situation: Situation, result: Played, target: Creature | None = None
) -> Roll:
    """The answer of `roll`, from an attack whose dice have all been rolled.

    `target` is the creature that was named as the target, if one was. The damage is 0 on a miss,
    and None for a hit that has no one total, such as one with no damage dice.
    """
    outcome = result.outcome
    stance_notes = [*situation.flanking_notes, *_stance_remarks(situation, ruleset)]
    result = result._replace(notes=[*stance_notes, *result.notes])
    card_sets_damage = outcome.choose and result.entries[0].reached.damage
    missed = outcome.damage is None and not card_sets_damage
    heading = [
        f"{attack_text(situation.attack)} · {ruleset.name}, {ruleset.stamp}",
        *target_and_deck_lines(target, situation),
    ]
    category = ruleset.categories[outcome.category]
    if outcome.reached and all(map(_escaped_by_attacker, outcome.reached)):
        category += ", but the save makes it a plain miss"
    left_out = [] if missed else [*_lines_left_to_the_gm(situation, result, ruleset)]
    return Roll(
        system=ruleset.name,
        tables=ruleset.stamp.code,
        decks=deck_codes(situation) or ABSENT,
        target=target.name if target else ABSENT,
        category=outcome.category,
        d20=tuple(result.dice.faces),
        damage=0 if missed else _total(result.damage),
        nonlethal=bool(result.damage and result.damage.nonlethal),
        lethal_damage=_lethal_part(result.damage) or ABSENT,
        severity=ABSENT if outcome.severity is None else outcome.severity,
        negated=outcome.negated,
        misfire=outcome.misfire or ABSENT,
        d100=result.dice.percentile or ABSENT,
        effects=tuple(map(_effect_json, result.entries)),
        critical_effects=tuple(map(_critical_effect_json, result.feats)) or ABSENT,
        drains=_rolled_json(result.drains) or ABSENT,
        riders=tuple(result.riders),
        notes=tuple(result.notes),
    ).worded(
        lambda: [*heading, *_text_lines(result, category, left_out, ruleset.core.critical_feat_dc)]
    )


def target_and_deck_lines(target: Creature | None, situation: Situation) -> Iterator[str]:
    """A line on the creature named as the target, if any, and one for each of a group's decks."""
    if target:
        rating = f"CR {target.defenses.cr}" if target.defenses.cr else ""
        described = ", ".join(filter(None, [target.name, rating, target.source]))
        yield f"Against {described}"
    for deck in situation.decks:
        yield f"Deck {deck.name}, {deck.stamp}"


def deck_codes(situation: Situation) -> Named[str]:
    """The code of each of a group's own decks, by the deck's name."""
    return Named({deck.name: deck.stamp.code for deck in situation.decks})


def draw_answer(table_name: str, stamp: Stamp, result: Played) -> Drawn:
    """The answer of `draw`, from a card or a row whose dice have all been rolled."""
    return Drawn(
        tables=stamp.code,
        d20=tuple(result.dice.faces),
        effects=tuple(map(_effect_json, result.entries)),
        notes=tuple(result.notes),
    ).worded(lambda: [f"{table_name}, {stamp}", *_text_lines(result)])


def _stance_remarks(situation: Situation, ruleset: AnyRuleset) -> Iterator[str]:
    """A note for each stance in use whose rule in stances.toml has a remark for the table."""
    for stance in situation.attack.active:
        rule = ruleset.core.stances.rule_of(stance)
        if rule and rule.remark:
            yield f"{stance.name}: {rule.remark}"


def _escaped_by_attacker(reached: Reached) -> bool:
    """Whether the attacker rolled a save that escapes the whole of this entry."""
    save = reached.save
    if reached.victim != "attacker" or save is None or save.total is None:
        return False
    return bool(save.saved and save.escapes)


def _is_shown_as_panel(reached: Reached) -> bool:
    """Whether a row or a card that was reached is shown with a title and a type, as a panel is.

    A row of a system's own chart is not, and nor is the blank entry of a card with no panel for the
    attack.
    """
    return bool(reached.entry.text or reached.entry.title) and not reached.is_row


def _effect_json(played: PlayedEntry) -> RolledEffect:
    """A row or a card that was reached, with its rolled dice, as the JSON has it.

    The keys that do not apply to it are left out.
    """
    reached = played.reached
    entry = reached.entry
    save = reached.save
    panel = entry if _is_shown_as_panel(reached) else None
    return RolledEffect(
        table=reached.table,
        total=reached.total,
        ref=entry.ref,
        text=entry.text,
        victim=reached.victim,
        rolled=_rolled_json(played.rolled),
        title=panel.title if panel else ABSENT,
        type=panel.type if panel else ABSENT,
        tier=panel.tier if panel and panel.tier else ABSENT,
        multiplier=reached.multiplier or ABSENT,
        damage=_total(played.damage) if reached.multiplier else ABSENT,
        self_damage=_total(played.self_damage) if reached.self_damage else ABSENT,
        ignored=tuple(effect.text for effect in reached.ignored) or ABSENT,
        save=_saving_throw(save, played.if_saved) if save else ABSENT,
    )


def _critical_effect_json(played: PlayedFeat) -> RolledCriticalEffect:
    """What a feat, a weapon or a stance added to a critical hit, as the JSON has it."""
    return RolledCriticalEffect(
        name=played.feat.name,
        text=played.text,
        if_saved=played.feat.if_saved,
        save=_saving_throw(played.save) if played.save else None,
        rolled=_rolled_json(played.rolled),
    )


def _rolled_json(rolls: Iterable[Rolled]) -> tuple[RolledDice, ...]:
    return tuple(
        RolledDice(dice=rolled.dice, total=rolled.total, meaning=rolled.meaning) for rolled in rolls
    )


def _saving_throw(save: Save, if_saved: RolledDamage | None = None) -> SavingThrow:
    """A save as the JSON has it.

    `if_saved` is the hit's damage if the save succeeds. It is given only where a save that is left
    to the players would trade the wound for damage.
    """
    return SavingThrow(
        name=save.name,
        dc=save.dc,
        total=save.total,
        saved=save.saved,
        damage_if_saved=_total(if_saved) if save.trade else ABSENT,
    )


def _text_lines(
    result: Played, result_words: str = "", left_to_the_gm: Sequence[_Line] = (), feat_dc: int = 0
) -> Iterator[str]:
    """The text of a roll or a draw: its dice, result, damage, cards or rows, and notes.

    `result_words` name the outcome, such as a miss, and a draw has none. `left_to_the_gm` are lines
    on what the damage does not count, such as DR. `feat_dc` is a critical feat's DC before any base
    attack.
    """
    dealt = result.outcome.damage
    lines = [*result.dice.working]
    if result_words:
        lines.append(("Result", result_words))
    if result.damage:
        lines.append(("Damage", _damage_text(result.damage)))
    elif dealt and dealt.bonus.groups:  # such as by enervation
        lines.append(("Damage", f"Roll {with_minus_sign(dealt.bonus)} bonus damage."))
    lines += [("Drain", _rolled_text(drain)) for drain in result.drains]
    lines += left_to_the_gm
    if result.outcome.choose:
        lines.append(("Choose", "one of these cards:"))
    for played in result.entries:
        lines += _effect_lines(played, result.outcome.choose)
    for feat in result.feats:
        lines += _feat_lines(feat, feat_dc)
    lines += [("Note", note) for note in result.notes]
    return (f"{label:<{_LABEL_WIDTH - 1}} {text}" for label, text in lines)


def _lines_left_to_the_gm(
    situation: Situation, result: Played, ruleset: AnyRuleset
) -> Iterator[_Line]:
    """The labels and texts for what bears on a hit, but is not counted in its damage.

    That is the attack's riders, such as grab, and the target's DR, SR, resistance as a swarm and
    defenses against energy.
    """
    attack = situation.attack
    target = situation.target.defenses
    counted = set(attack.other_damage)
    if result.drains:
        counted.update(drain.rider for drain in attack.drains)
    riders = [rider for rider in result.riders if rider not in counted]
    if riders:
        yield NOT_ADDED, "; ".join(riders)
    deals_magic = attack.kind == "magic" or situation.types[:1] == ("magic",)
    if target.dr and not deals_magic:
        bypass = _bypass_clause("dr", result)
        if bypass:
            yield "DR", f"The target has DR {target.dr}, {bypass}."
        else:
            yield "DR", f"The target has DR {target.dr}, which has not been subtracted."
    swarm = ruleset.core.swarm_resistance(target.traits, situation.target_size)
    if swarm and swarm.holds_against(attack, situation.types):
        yield "Swarm", f"The target takes {swarm.takes}. That has not been applied."
    if target.sr and (attack.kind == "magic" or any(extra.spellstrike for extra in attack.extra)):
        yield "SR", f"The target has SR {target.sr}. A spell must overcome it first."
    yield from _energy_lines(situation, result)


def _energy_lines(situation: Situation, result: Played) -> Iterator[_Line]:
    """A label and a text for each energy that a hit deals and its target takes more or less of.

    A vulnerability, a resistance or an immunity is only mentioned. None is applied to the damage.
    """
    attack = situation.attack
    target = situation.target.defenses
    damages = [result.outcome.damage, *(card.damage for card in result.outcome.reached)]
    extras = [extra for damage in damages if damage for extra in damage.extras(attack)]
    labels = [attack.damage_label, *(extra.label for extra in extras)]
    dealt = re.findall(r"\w+", " ".join(labels).lower().replace("cold iron", ""))
    against = {
        **{energy: f"is vulnerable to {energy}" for energy in target.vulnerabilities},
        **{energy: f"resists {energy} {points}" for energy, points in target.resistances.items()},
        **{energy: f"is immune to {energy}" for energy in target.energy_immunities},
    }
    bypass = _bypass_clause("resistances", result)
    for energy, words in against.items():
        if energy not in dealt:
            continue
        if bypass and energy in target.resistances and energy not in target.energy_immunities:
            yield "Energy", f"The target {words}, {bypass}."
        else:
            yield "Energy", f"The target {words}. That has not been applied."


def _bypass_clause(defense: Literal["dr", "resistances"], result: Played) -> str:
    """Words to follow the target's DR or resistance: 'which this hit ignores if the save fails'.

    They are '' unless a card or a row that takes effect lets the hit bypass that defense.
    """
    cards = [
        reached
        for reached in result.outcome.reached
        if reached.lands and any(effect.bypasses(defense) for effect in reached.applying)
    ]
    if not cards:
        return ""
    conditions = []
    if result.outcome.choose:
        conditions.append(f"you keep {listed([card.entry.ref for card in cards], 'or')}")
    if any(card.save and card.save.saved is None for card in cards):
        conditions.append("the save fails")
    clause = "which this hit ignores"
    return f"{clause} if {listed(conditions)}" if conditions else clause


def _total(damage: RolledDamage | None) -> int | None:
    return damage.total if damage else None


def _lethal_part(damage: RolledDamage | None) -> int:
    """The lethal part of damage that is partly nonlethal, or else 0."""
    return damage.total - damage.nonlethal if damage and damage.nonlethal else 0


def _damage_text(damage: RolledDamage) -> str:
    """Rolled damage in words: its total, any nonlethal part, and the dice that it came from."""
    if damage.ignored:
        return f"{damage.total}, from {damage.working}, less {damage.ignored} nonlethal"
    if lethal := _lethal_part(damage):
        return f"{both_sorts(damage.nonlethal, lethal)}, from {damage.working}"
    return f"{damage.total}{' nonlethal' if damage.nonlethal else ''}, from {damage.working}"


def _effect_lines(played: PlayedEntry, is_one_of_a_choice: bool) -> Iterator[_Line]:
    """The labels and texts for one card or row: its words, the dice that it rolled, and its save.

    A card that the player may choose among others shows its own damage too.
    """
    yield _entry_line(played.reached)
    yield from (("", _rolled_text(rolled)) for rolled in played.rolled)
    if is_one_of_a_choice and played.damage:
        yield "", f"Damage {_damage_text(played.damage)}"
    if played.self_damage:
        yield "", f"The attacker takes {_damage_text(played.self_damage)}"
    yield from (("", text) for text in _save_texts(played))


def _entry_line(reached: Reached) -> _Line:
    """A label such as 'Card C17' or 'Row 5–6', and the words of that card or row."""
    entry = reached.entry
    if not _is_shown_as_panel(reached):
        if reached.total is None:
            return f"Card {entry.ref}", "has no panel for this attack"
        return f"Row {entry.ref}", f"{entry.text}  [{reached.table}]"
    column = ", ".join(filter(None, [entry.type, entry.tier]))
    if column and entry.title:
        column = f"({column})"
    multiple = f"×{reached.multiplier}" if reached.multiplier else ""
    name = " ".join(filter(None, [entry.title, column, multiple]))
    is_row = reached.total is not None and not entry.ref[0].isalpha()
    label = f"Row {entry.ref}" if is_row else f"Card {entry.ref}"
    return label, ": ".join(filter(None, [name, entry.text]))


def _save_texts(played: PlayedEntry) -> Iterator[str]:
    """Lines on an entry's save: how it went or, if it was not rolled, what each outcome would mean.

    There are none if the entry has no save, or the save has no DC.
    """
    save = played.reached.save
    if save and save.saved and save.total is None:
        yield f"This cannot affect the {played.reached.victim}, so no save is rolled."
        return
    if save is None or save.dc is None:
        return
    heading = save_and_dc(save.name, save.dc)
    if save.saved is None:
        success = _if_saved(save, played.if_saved) if save.escapes else "as the entry says"
        yield from _unrolled_save_texts(heading, success)
    elif not save.saved:
        yield f"{heading}: failed"
    elif save.escapes:
        yield f"{heading}: saved, so no effect"
    else:
        yield f"{heading}: saved"


def _unrolled_save_texts(heading: str, success: str) -> list[str]:
    """The two lines for a save that the players have yet to roll: on a failure, and on a success.

    `heading` names the save and its DC, and `success` says what a success means.
    """
    return [f"{heading}: on a failure, as above", f"On a success, {success}"]


def _feat_lines(played: PlayedFeat, base_dc: int) -> Iterator[_Line]:
    """The labels and texts for what a feat, a weapon or a stance adds to a critical hit.

    A save whose DC is unknown is shown as `base_dc` + base attack bonus.
    """
    effect = played.feat
    save = played.save
    label = "Feat" if effect.feat else "Weapon"
    if effect.of_stance:
        label = "Stance"
    yield label, f"{effect.name}: {played.text or 'no effect'}"
    yield from (("", _rolled_text(rolled)) for rolled in played.rolled)
    if save and save.saved is None:
        dc = f"{base_dc} + base attack bonus" if save.dc is None else save.dc
        success = uncapitalized(effect.if_saved or "no effect")
        yield from (
            ("", text) for text in _unrolled_save_texts(save_and_dc(save.name, dc), success)
        )


def _rolled_text(rolled: Rolled) -> str:
    """An amount that an entry called for, in words, such as '1d4 rolls 3 Con'.

    An amount that is fixed, or that follows from the attacker's level, is not said to be rolled.
    """
    dice, total, meaning = rolled
    if total == 1:
        meaning = meaning.replace("levels", "level").replace("points", "point")
    if dice == BY_LEVEL:
        how = "At your level, that is"
    elif dice == str(total):  # a fixed amount, so nothing was rolled
        how = ""
    else:
        how = f"{with_minus_sign(dice)} rolls"
    return f"{how} {with_minus_sign(total)} {meaning}".strip()


def _if_saved(save: Save, damage: RolledDamage | None) -> str:
    """What a successful save leaves, in words that follow 'On a success'.

    `damage` is the hit's rolled damage for that case, if the save trades a wound for more damage.
    """
    if damage:
        return f"no wound, and damage {_damage_text(damage)}"
    if save.trade and save.trade.bonus.groups:
        return f"{with_minus_sign(save.trade.bonus)} bonus damage in place of the wound"
    return "no effect"
