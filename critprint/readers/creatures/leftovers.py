"""Warnings for the figures and attacks on a home-made sheet that were not read."""

from collections.abc import Iterator, Sequence

from critprint.errors import quote
from critprint.model.attack import Skipped
from critprint.readers.creatures.block_lines import Line
from critprint.readers.creatures.creature_fields import inner_figure
from critprint.readers.creatures.field_list import FIGURE_FIELDS
from critprint.readers.creatures.labels import spelled
from critprint.readers.creatures.profile import Profile
from critprint.readers.notation.text import DICE, mask
from critprint.readers.patterns import pattern

OFF_THE_ATTACK_LINES = "it is on no Melee or Ranged line"

_SIGNS = {"unsigned": "", "signed": r"\+? ?"}  # what may stand before a figure's number
# A label and then its number, or a label that starts a sum. The Dex of '+2 Dex' labels nothing.
_LABELED_FIGURE = {
    field.label: pattern(
        rf"(?<![+-][0-9] )\b{spelled(field.label)}\b(?: total| score)?[ :=)-]*{sign}[0-9]"
        rf"|^{spelled(field.label)}\b[^=]{{0,60}}="
    )
    for form, sign in _SIGNS.items()
    for field in FIGURE_FIELDS
    if field.warn_if_unread == form
}
_AFTER_ITS_NUMBER = {  # 'AC 17 (12 T, 15 FF)'
    "touch": pattern(r"(?<![+0-9-])[0-9]+ ?(?:t|touch)\b"),
    "flat-footed": pattern(r"(?<![+0-9-])[0-9]+ ?(?:ff?|flat)\b"),
}
_DAMAGE = pattern(rf"{DICE}(?: ?[+-] ?[0-9]+)?")
# '+5', '19-20', 'crit' or '/x3'.
_BONUS_OR_CRITICAL = pattern(r"(?<![\w)])\+ ?[0-9]|\b1[0-9]-20\b|\bcrit\b|/ ?[x×*][2-4]\b")
# 'Full attack: sword +5' or 'Damage: 1d8'.
_ATTACK_LABEL = pattern(r"(?:full )?attacks?(?: \(\w+\))?[:;] .*\+ ?[0-9]|damage: .*[0-9]d[0-9]")
_HIT_DICE = pattern(spelled("hp", "hd") + r"\b")


def name_leftovers(profile: Profile, lines: Sequence[Line]) -> None:
    """Add to the profile a warning for each of the lines that seems to have gone unread.

    One that looks like an attack becomes a skipped attack. One that seems to give a figure which
    the creature lacks becomes a doubt.
    """
    already_skipped = {attack.text for attack in profile.attacks if isinstance(attack, Skipped)}
    for line in lines:
        if line.kind == "other_state":
            continue  # its block has named it
        if line.text not in already_skipped and _looks_like_attack(line):
            profile.attacks.append(Skipped(line.text, OFF_THE_ATTACK_LINES))
        labels = ", ".join(_unread_labels(line, profile))
        place = f"line {line.first_number}, {quote(line.text)},"
        if labels and not any(doubt.startswith(place) for doubt in profile.doubts):
            profile.doubts.append(
                f"{place} seems to give {labels}, which was not read. "
                "Give each figure a line of its own, such as 'AC 15'."
            )


def _looks_like_attack(line: Line) -> bool:
    """Whether a line that was not read as an attack seems to be one.

    It has a label such as 'Full attack:' or 'Damage:', or has dice with a bonus or a critical.
    """
    if line.is_attack or line.kind in ("weapon", "special_attacks", "ac", "saves"):
        return False
    if _HIT_DICE.match(line.text):
        return False
    if _ATTACK_LABEL.match(line.text):
        return True
    without_damage, dice_found = _DAMAGE.subn("", line.text)
    return bool(dice_found and _BONUS_OR_CRITICAL.search(without_damage)) and not line.is_sentence


def _unread_labels(line: Line, profile: Profile) -> Iterator[str]:
    """The labels of the figures that a line seems to give, and that the creature lacks.

    'a class' comes last, if the line has one and the creature has no class or level.
    """
    if line.is_sentence or line.is_attack:
        return
    for label, figure in _LABELED_FIGURE.items():
        if _lacks(profile, label) and figure.search(mask(line.text)):
            yield label
    for label, figure in _AFTER_ITS_NUMBER.items():
        if line.kind == "ac" and _lacks(profile, label) and figure.search(line.text):
            yield label
    if not (profile["class"] or profile["level"]) and line.gives_class:
        yield "a class"


def _lacks(profile: Profile, label: str) -> bool:
    """Whether a figure is neither a field of its own nor inside another, as touch is in the AC."""
    return label not in profile.fields and not inner_figure(profile, label)
