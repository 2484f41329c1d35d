"""One attack against one target, from the options that `roll` and `odds` share."""

import dataclasses
import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from critprint.api import values
from critprint.api.inputs import open_table, stances_in, warn_if_table_option_ignored
from critprint.api.job import Job
from critprint.api.options import foreign_options, system_options
from critprint.errors import OptionError, option, quote, suggest, warn
from critprint.model.attack import DAMAGE_TYPES, Attack, Kind
from critprint.model.core import CoreRules
from critprint.model.creature import CRITICALS, Creature, Defenses
from critprint.model.table import Table
from critprint.model.words import bonuses_text
from critprint.readers.creatures.building import typed_attack
from critprint.rules.idle_stances import idle_stances
from critprint.rules.situation import NOBODY, Situation

# A bonus or dice before any slash, as in 'sword +9/+4' or 'sword (1d8)'. No creature's name does.
_BONUS_FIRST = re.compile(r"[^/]*(?:[+−–-] ?[0-9]|\([0-9]+d)")


def situation_of(job: Job, systems: Collection[str], text: str) -> Situation:
    """The attack `text` and its target, as the job's options set them.

    What is typed wins over what the files say.
    """
    for name, owner in foreign_options(systems).items():
        if name in job.given:
            raise OptionError(name, f"It is a {owner} option, and has no use here.")
    warn_if_table_option_ignored(job.deck, job)
    decks = tuple(open_table(path, job, only_deck=True) for path in job.deck)
    attacker, attack = _adjusted_attacker_and_attack(job, text)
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
    """The attacker and its attack, with the level, size, kind and stances that the job gives."""
    attacker, attack = _read_attack(job, text)
    place = next((index for index, own in enumerate(attacker.attacks) if own is attack), 0)
    attacker = replace(attacker, level=attacker.level or job.level, size=job.size or attacker.size)
    if job.kind:
        attack = _of_kind(attack, job.kind)
    if job.stance:
        return _in_stances(job, attacker, attack, place)
    return attacker, attack


def _read_attack(job: Job, text: str) -> tuple[Creature, Attack]:
    """Read an attack that is written out, or that is named as CREATURE/WEAPON.

    'Ada/longsword +1' reads both ways, so a text with no dice is first looked up among the
    creatures.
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
    """The attack as another kind, such as ranged.

    A dagger that is thrown is aimed with Dexterity, and a javelin in melee with Strength.
    """
    at_range = {"melee": False, "ranged": True}.get(kind, attack.at_range)
    use = attack.ability_use
    if at_range != attack.at_range:
        use = replace(use, aim="dex" if at_range else "str")
    return replace(attack, kind=kind, at_range=at_range, ability_use=use)


def _with_typed_figures(job: Job, attack: Attack) -> Attack:
    """The attack with any typed bonuses, and without precision damage if that is ruled out."""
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
    job: Job, attacker: Creature, attack: Attack, place: int
) -> tuple[Creature, Attack]:
    """The attacker and its attack, once it takes the job's stances.

    The whole creature takes them, with `attack` at `place` among its attacks.
    """
    stances = _core_at_level(job).stances
    asked = stances_in("stance", job.stance, [attack], job)
    # The other weapons are not rolled. They borrow this one's figures, so that they lack none.
    others = tuple(replace(own, stances=attack.stances, routines=()) for own in attacker.attacks)
    armed = replace(attacker, attacks=others).with_attack(place, attack)
    try:
        changed = stances.changed(armed, asked)
        for sentence in idle_stances(armed, place, asked, stances):
            warn(sentence)
    except ValueError as error:
        raise OptionError("stance", str(error)) from None
    return replace(changed, attacks=attacker.attacks), changed.attacks[place]


def _typed_level(job: Job) -> int | None:
    """The level that was typed. One from the settings is only for an attacker who has none."""
    return None if isinstance(job.given.get("level"), values.Fallback) else job.level


def _core_at_level(job: Job) -> CoreRules:
    """The rules, with a typed level counting in full for an attacker whose class is not given."""
    core = job.tables.core
    level = _typed_level(job)
    if not level:
        return core
    known = {
        name: replace(rule, level_without_class=level) if rule.level_without_class else rule
        for name, rule in core.stances.known.items()
    }
    return replace(core, stances=replace(core.stances, known=known))


def _named_attack(job: Job, text: str) -> tuple[Creature, Attack]:
    """The creature and the attack that a text such as 'owlbear/bite' names."""
    roster = dataclasses.replace(job.roster, core=_core_at_level(job))
    return roster.attack(text, _typed_level(job))


def _defenses(job: Job, target: Creature) -> Defenses:
    """The target's defenses, with any immunity or fortification that was typed."""
    defenses = target.defenses
    if job.immune:
        despite = (*defenses.despite_ghost_touch, CRITICALS)
        defenses = replace(defenses, crit_immune=True, despite_ghost_touch=despite)
    if job.fortification is not None:
        percent = _fortification_percent(job.fortification, job.tables.core.fortification)
        defenses = replace(defenses, fortification=percent)
    return defenses


def _fortification_percent(typed: str, grades: dict[str, int]) -> int:
    if typed.isalpha():
        return grades[values.read_choice("fortification", typed, grades)]
    try:
        return values.whole_number(0, 100)(typed.removesuffix("%"))
    except ValueError as error:
        raise OptionError("fortification", str(error)) from None


def _ac_against(target: Creature, attack: Attack) -> int:
    ac = target.defenses.touch_ac if attack.touch else target.defenses.ac
    if ac is not None:
        return ac
    if not target.name:
        raise OptionError("ac", f"Give the target's {option('ac')}, or name a {option('target')}.")
    lacking = "touch AC" if attack.touch else "AC"
    raise OptionError("ac", f"No {lacking} is known for {target.name}. Give {option('ac')}.")


def _damage_type(text: str, decks: Sequence[Table]) -> str:
    """The damage type with this name or first letter.

    A group's own deck may have panels for types of its own.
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
