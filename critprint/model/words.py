"""Numbers and lists as they are written for people, on paper and in the terminal alike."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from critprint.model.attack import Attack, CriticalEffect, Extra, Routine, Stance
from critprint.model.dice import Dice

SAVE_LABELS = {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}


def with_minus_sign(value: object) -> str:
    """A number or dice, with a real minus sign."""
    return str(value).replace("-", "−")


@lru_cache
def signed(number: int) -> str:
    """A number with its plus or its real minus sign: '+2' or '−1'."""
    return with_minus_sign(f"{number:+}")


def d20_plus(modifier: int) -> str:
    return f"d20{signed(modifier)}" if modifier else "d20"


def die_name(dice: Dice) -> str:
    """Dice as a table is named for them: 'd100' or '2d6'."""
    text = with_minus_sign(dice)
    return text.removeprefix("1") if text.startswith("1d") else text


def term(number: int) -> str:
    """A number as it stands in a sum: '+ 9' or '− 2'."""
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def check_text(face: int, modifier: int) -> str:
    """The working of a d20 roll: '12 + 9 = 21'."""
    return f"{face} {term(modifier)} = {with_minus_sign(face + modifier)}"


def counted(number: int, noun: str) -> str:
    """A number with its noun, which gains an s unless there is one: '2 rounds'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Items as a sentence lists them: 'fire, cold and acid'."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def capitalized(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    """A text with its first letter in lower case, to stand inside a sentence."""
    return text[:1].lower() + text[1:]


def faces_text(faces: Iterable[int]) -> str:
    """A die's faces, with neighbors joined into ranges: '20', '18–20' or '1, 3–4'."""
    runs: list[list[int]] = []
    for face in sorted(set(faces)):
        if runs and runs[-1][-1] == face - 1:
            runs[-1].append(face)
        else:
            runs.append([face])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def percent(chance: Fraction) -> str:
    """A chance to one decimal place. What can happen never reads as 0.0%."""
    if chance == 0:
        return "0%"
    tenths = int(chance * 1000 + Fraction(1, 2))
    return f"{tenths / 10:.1f}%" if tenths else "<0.1%"


def labelled(dice: Dice, label: str) -> str:
    """Dice with any words after them: '1d6 fire'."""
    return f"{with_minus_sign(dice)} {label}".strip()


def crit_text(attack: Attack) -> str:
    """An attack's threat range and multiplier: '19–20/×2'."""
    return _crit_text(attack.threat, attack.multiplier)


@lru_cache  # nearly all weapons share a handful
def _crit_text(threat: int, multiplier: int) -> str:
    return f"{faces_text(range(threat, 21))}/×{multiplier}"


def threat_text(threat: int) -> str:
    """The words for a threat range that starts at this face: 'threat 19–20'."""
    return f"threat {faces_text(range(threat, 21))}"


def bonuses_text(attack: Attack) -> str:
    """An attack's bonuses as a stat block has them: '+9/+4', or '+5 touch'."""
    return "/".join(map(signed, attack.bonuses)) + (" touch" if attack.touch else "")


def damage_text(attack: Attack) -> str:
    """The weapon's own dice with their label, such as '1d6+2 nonlethal', or nothing."""
    return "" if attack.damage is None else labelled(attack.damage, attack.damage_label)


def extras_text(attack: Attack) -> str:
    """The dice beside the weapon's own: '1d6 fire plus 2d6 sneak attack when it applies'."""
    return " plus ".join(map(_extra_text, attack.extra))


def _extra_text(extra: Extra) -> str:
    return labelled(extra.dice, extra.label) + (" when it applies" if extra.conditional else "")


def critical_effect_text(critical: CriticalEffect) -> str:
    """An effect with its save: 'Stunned for 1 round (Fortitude DC 20 negates)'."""
    if not critical.save:
        return critical.effect
    save = critical.save if critical.dc is None else f"{critical.save} DC {critical.dc}"
    if not critical.if_saved:
        return f"{critical.effect} ({save} negates)"
    return f"{critical.effect} ({save}: {uncapitalized(critical.if_saved)})"


def stance_text(stance: Stance) -> str:
    """A stance with its figures: 'Rage +2/+3', or 'Haste +1/+0 and 1 more attack'."""
    figures = f"{signed(stance.hit)}/{signed(stance.damage)}" if stance.hit or stance.damage else ""
    more = f"and {counted(stance.attacks, 'more attack')}" if stance.attacks else ""
    threat = f"and {threat_text(stance.threat)}" if stance.widens_threat else ""
    return " ".join(filter(None, [stance.name, figures, more, threat]))


def routine_text(routine: Routine) -> str:
    """A named set of stances, as it is typed: 'Volley = Rapid Shot + Deadly Aim'."""
    return f"{routine.name} = {' + '.join(routine.stances)}"


def misfire_faces(attack: Attack) -> str:
    """The faces of the d20 on which a firearm misfires, such as '1–2', or nothing."""
    return faces_text(range(1, attack.misfire + 1))


def misfire_text(attack: Attack) -> str:
    return f"misfire {misfire_faces(attack)}" if attack.misfire else ""


def attack_text(attack: Attack) -> str:
    """An attack as a stat block has it: 'longsword +9/+4 (1d8+5/19–20 plus 1d6 fire)'."""
    # A stat block leaves out the usual threat of 20, and the usual ×2.
    crit = crit_text(attack).removesuffix("/×2").removeprefix("20").lstrip("/")
    parts = [
        "/".join(filter(None, [damage_text(attack), crit])),
        extras_text(attack),
        *(f"{labelled(burst.dice, burst.label)} on a critical hit" for burst in attack.on_critical),
        *attack.riders,
    ]
    damage = " plus ".join(filter(None, parts)).replace(" plus or ", " or ")
    inside = ", ".join(filter(None, [damage, misfire_text(attack)]))
    brackets = f"({inside})" if inside else ""
    text = " ".join(filter(None, [attack.name, bonuses_text(attack), brackets]))
    if len(attack.swings) < attack.count * len(attack.bonuses):  # Haste speeds only one claw
        return f"{text}, {len(attack.swings)} attacks in all"
    return text
