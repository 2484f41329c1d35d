"""One attack against one target, from the options that `roll` and `odds` share."""

import dataclasses
import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from critprint.api import values
from critprint.api.inputs import open_table, read_stances, warn_if_table_option_ignored
from critprint.api.job import Job
from critprint.api.options import options_of_other_systems, system_options
from critprint.errors import OptionError, option, quote, suggest, warn
from critprint.model.attack import DAMAGE_TYPES, Attack, Kind
from critprint.model.core import CoreRules
from critprint.model.creature import CRITICALS, Creature, Defenses
from critprint.model.table import Table
from critprint.model.words import bonuses_text
from critprint.readers.creatures.arming import typed_attack
from critprint.rules.idle_stances import idle_stances
from critprint.rules.situation import NOBODY, Situation

# A bonus or dice before any slash, as in 'sword +9/+4' or 'sword (1d8)'. No creature's name does.
_BONUS_FIRST = re.compile(r"[^/]*(?:[+−–-] ?[0-9]|\([0-9]+d)")


def situation_of(job: Job, systems: Collection[str], attack_text: str) -> Situation:
    """One attack against one target, as `attack_text` and the job's options describe them.

    The text is an attack as a stat block writes it, or CREATURE/WEAPON. What is typed wins over
    what the files say. An option that none of `systems` takes is refused.
    """
    for name, owner in options_of_other_systems(systems).items():
        if name in job.given:
            raise OptionError(name, f"It is a {owner} option, and has no use here.")
    warn_if_table_option_ignored(job.deck, job)
    decks = tuple(open_table(path, job, only_deck=True) for path in job.deck)
    attacker, attack = _adjusted_attacker_and_attack(job, attack_text)
    target = job.target_creature or NOBODY
    target = replace(target, defenses=_defenses(job, target), size=job.target_size or target.size)
    situation = Situation.between(
        attacker,
        _with_typed_figures(job, attack),
        target,
        job.tables.core,
        ac=job.ac[0] if job.ac else _ac_against(target, attack),
        iterative=job.iterative,
        precision=job.precision,
    )
    usual_type = "magic" if job.kind == "magic" and not attack.types else None
    return replace(
        situation,
        damage_type=_damage_type(job.type, decks) if job.type else usual_type,
        later=job.later,
        own_ac=situation.own_ac if job.own_ac is None else job.own_ac,
        save_bonus=job.save_bonus,
        decks=decks,
        options={name: getattr(job, name) for name in system_options() if name in job.given},
        target=situation.target.lacking("prone") if job.flying else situation.target,
        attacker=situation.attacker.lacking("prone") if job.own_flying else situation.attacker,
    )


def _adjusted_attacker_and_attack(job: Job, text: str) -> tuple[Creature, Attack]:
    """The attacker and the attack that a text gives, with the job's options applied to them.

    A typed level replaces the attacker's own, and one from the settings counts only if it has none.
    The options also set its size, its stances, and the attack's kind: melee, ranged, natural or
    magic.
    """
    attacker, attack = _read_attack(job, text)
    attack_index = next(
        (index for index, candidate in enumerate(attacker.attacks) if candidate is attack), 0
    )
    attacker = replace(attacker, level=attacker.level or job.level, size=job.size or attacker.size)
    if job.kind:
        attack = _of_kind(attack, job.kind)
    if job.stance:
        return _in_stances(job, attacker, attack, attack_index)
    return attacker, attack


def _read_attack(job: Job, text: str) -> tuple[Creature, Attack]:
    """The attacker and the attack in a text, which writes the attack out or is CREATURE/WEAPON.

    An attack that is written out gets a blank attacker. 'Ada/longsword +1' reads both ways, so a
    text with no dice is first looked up among the creatures, if it has a slash or the job has a
    party.
    """
    kind = {"kind": job.kind} if job.kind else {}
    try:
        typed = typed_attack(text, job.tables.weapons, job.tables.core, **kind)
    except ValueError as error:
        if job.party or _names_a_creature(text, job):
            return _named_attack(job, text)
        like = 'Write it as in a stat block, in quotes: "longsword +9/+4 (1d8+5/19-20)".'
        raise OptionError("attack", f"Cannot read {quote(text)}: {error}. {like}") from None
    may_name_a_creature = bool(job.party) or "/" in typed.name
    if typed.name and not typed.damage and may_name_a_creature:
        try:
            return _named_attack(job, text)
        except OptionError:
            if "/" in typed.name:
                raise
    return Creature(""), typed


def _names_a_creature(text: str, job: Job) -> bool:
    """Whether a text that is no attack names a creature, rather than being a mistyped attack."""
    if not text.strip() or _BONUS_FIRST.match(text):
        return False
    from critprint.readers.creatures import bestiary  # late, as a typed attack needs none
    from critprint.readers.creatures.template_names import split_templates, variant_named

    _templates, name = split_templates(text, job.tables.templates)
    if "/" in text or variant_named(name, job.tables.templates):
        return True
    return bool(bestiary.search(name)) or bestiary.resembles(name)


def _of_kind(attack: Attack, kind: Kind) -> Attack:
    """The attack as a melee, ranged, natural or magic one, whichever `kind` says.

    A dagger that is thrown is aimed with Dexterity, and a javelin in melee with Strength. That
    decides which ability score's buffs help it to hit. Its bonuses are left as they are.
    """
    at_range = {"melee": False, "ranged": True}.get(kind, attack.at_range)
    use = attack.ability_use
    if at_range != attack.at_range:
        use = replace(use, aim="dex" if at_range else "str")
    return replace(attack, kind=kind, at_range=at_range, ability_use=use)


def _with_typed_figures(job: Job, attack: Attack) -> Attack:
    """The attack with the options `plus`, `confirm_bonus` and `no_precision` applied to it.

    An `iterative` past its last bonus is refused, and `precision` gets a warning if the attack has
    no such dice.
    """
    for hit, damage in job.plus:
        attack = attack.plus(hit, damage)
    if job.iterative > len(attack.bonuses):
        what = f"This full attack has only {len(attack.bonuses)}: {bonuses_text(attack)}."
        raise OptionError("iterative", f"{what} List every bonus, as in +9/+4.")
    confirm_bonus = attack.confirm_bonus if job.confirm_bonus is None else job.confirm_bonus
    attack = replace(attack, confirm_bonus=confirm_bonus)
    if job.precision and not attack.has_precision:
        warn(f"{option('precision')} was ignored: this attack has no sneak attack dice.")
    return attack.without_precision() if job.no_precision else attack


def _in_stances(
    job: Job, attacker: Creature, attack: Attack, attack_index: int
) -> tuple[Creature, Attack]:
    """The attacker and its attack, under the stances of the option `stance`, such as Haste.

    The attacker's figures change, but its list of attacks is left as it was. `attack_index` is this
    attack's place in that list. A stance that does nothing for the attack gets a warning.
    """
    stances = _core_at_level(job).stances
    asked = read_stances("stance", job.stance, [attack], job)
    # The other weapons are not rolled. They borrow this one's figures, so that they lack none.
    others = tuple(
        replace(other, stances=attack.stances, routines=()) for other in attacker.attacks
    )
    armed = replace(attacker, attacks=others).with_attack(attack_index, attack)
    try:
        changed = stances.changed(armed, asked)
        for sentence in idle_stances(armed, attack_index, asked, stances):
            warn(sentence)
    except ValueError as error:
        raise OptionError("stance", str(error)) from None
    return replace(changed, attacks=attacker.attacks), changed.attacks[attack_index]


def _typed_level(job: Job) -> int | None:
    """The option `level`, or None if it was not given or came from `critprint.toml`."""
    return None if isinstance(job.given.get("level"), values.Fallback) else job.level


def _core_at_level(job: Job) -> CoreRules:
    """The core rules, adjusted for a typed level, or unchanged if none was typed.

    Some stances grow with a class's level, and assume a fixed level for an attacker with no such
    class. The typed level takes the place of that one.
    """
    core = job.tables.core
    level = _typed_level(job)
    if not level:
        return core
    rules_by_stance = {
        name: replace(rule, level_without_class=level) if rule.level_without_class else rule
        for name, rule in core.stances.known.items()
    }
    return replace(core, stances=replace(core.stances, known=rules_by_stance))


def _named_attack(job: Job, text: str) -> tuple[Creature, Attack]:
    """The creature and the attack that a text such as 'owlbear/bite' names.

    A typed level replaces the creature's own.
    """
    roster = dataclasses.replace(job.roster, core=_core_at_level(job))
    return roster.attack(text, _typed_level(job))


def _defenses(job: Job, target: Creature) -> Defenses:
    """The target's defenses, with any typed immunity to critical hits or fortification."""
    defenses = target.defenses
    if job.immune:
        despite = (*defenses.despite_ghost_touch, CRITICALS)
        defenses = replace(defenses, crit_immune=True, despite_ghost_touch=despite)
    if job.fortification is not None:
        percent = _fortification_percent(job.fortification, job.tables.core.fortification)
        defenses = replace(defenses, fortification=percent)
    return defenses


def _fortification_percent(typed: str, percent_by_grade: dict[str, int]) -> int:
    """Read the option `fortification`: a grade such as 'light', or a percentage such as 25%."""
    if typed.isalpha():
        return percent_by_grade[values.read_choice("fortification", typed, percent_by_grade)]
    try:
        return values.whole_number(0, 100)(typed.removesuffix("%"))
    except ValueError as error:
        raise OptionError("fortification", str(error)) from None


def _ac_against(target: Creature, attack: Attack) -> int:
    """The target's AC, or its touch AC against a touch attack. An unknown one is an error."""
    ac = target.defenses.touch_ac if attack.touch else target.defenses.ac
    if ac is not None:
        return ac
    if not target.name:
        raise OptionError("ac", f"Give the target's {option('ac')}, or name a {option('target')}.")
    lacking = "touch AC" if attack.touch else "AC"
    raise OptionError("ac", f"No {lacking} is known for {target.name}. Give {option('ac')}.")


def _damage_type(text: str, decks: Sequence[Table]) -> str:
    """The damage type that was typed, in lower case. A built-in type's first letter will do.

    A type that only the panels of the group's own `decks` name is accepted too, and any other is
    refused.
    """
    own_types = [entry.type.lower() for deck in decks for entry in deck.entries if entry.type]
    known = [*DAMAGE_TYPES, *own_types]
    by_first_letter = {name[0]: name for name in DAMAGE_TYPES}
    typed = text.strip().lower()
    if typed in known:
        return typed
    if typed in by_first_letter:
        return by_first_letter[typed]
    raise OptionError("type", f"{quote(text)} is unknown. {suggest(text, known)}")
