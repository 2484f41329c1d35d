"""A creature's resistances and weaknesses. Those with no rule here are kept as they were typed."""

import re
from collections.abc import Iterable

from critprint.readers.notation.figures import parse_figure
from critprint.readers.patterns import pattern

_ENERGY = "acid|cold|electricity|fire|sonic"
AN_ENERGY = pattern(rf"\b(?:{_ENERGY})\b(?! iron)")
SPELL_RESISTANCE = pattern(r"spell resistance \(?([0-9]+)\)?")  # Hero Lab lists it with the others

# 'acid, cold, and fire' or 'cold/fire'.
_ENERGIES = rf"(?:{_ENERGY})(?:(?:,? and |,? or |, |/)(?:{_ENERGY}))*"
# '10' or '5+5', but no part of dice, of a percentage or of a fraction.
_POINTS = r"[0-9]{1,3}(?: ?\+ ?[0-9]{1,3})*(?![0-9%]|[.,/d-][0-9])"
# 'cold and fire 10'.
_ENERGY_FIRST = pattern(rf"\b(?P<energies>{_ENERGIES}):? ?\(?(?P<points>{_POINTS})")
# '10 vs. cold and fire'.
_POINTS_FIRST = pattern(
    rf"(?<![^ ,;(])(?P<points>{_POINTS}) (?:vs\.? |to )?"
    rf"(?P<energies>(?:{_ENERGY})(?:(?: and |/)(?:{_ENERGY}))*)\b"
)
_STARTS_WITH_POINTS = pattern(r"(?:and |resist )?[0-9]")
_ONLY_ENERGIES = pattern(rf"(?:and )?{_ENERGIES}")
# What may be left of an item once all that it says has been read.
_FILLER = pattern(r"\b(?:and|to|energy|resist(?:ance)?|vulnerab[a-z]+)\b|\W")
# After the label Vulnerable, an item is only 'to cold' or 'cold'. A fear of fire is none.
_VULNERABILITY = pattern(rf"vulnerab|to |(?:and )?(?:{_ENERGY})\b")


def read_resistances(items: Iterable[str]) -> tuple[dict[str, int], tuple[str, ...]]:
    """The points resisted of each energy, and the items that say anything else, as typed.

    'fire 10' and '10 fire' both give {'fire': 10}. Spell resistance is in neither result.
    """
    points: dict[str, int] = {}
    others = []
    for item in _with_shared_points(items):
        unread = SPELL_RESISTANCE.sub("", item)
        # 'fire 10 cold 5' and '10 fire 5 cold' are told apart by how they start.
        wording = _POINTS_FIRST if _STARTS_WITH_POINTS.match(item) else _ENERGY_FIRST
        for match in wording.finditer(unread):
            [amount] = parse_figure(match["points"]).numbers
            for energy in AN_ENERGY.findall(match["energies"].lower()):
                points[energy] = max(amount, points.get(energy, 0))  # they do not stack
        unread = wording.sub("", unread)
        if _FILLER.sub("", unread):
            others.append(item.rstrip("."))
    return points, tuple(others)


def read_weaknesses(items: Iterable[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The energies that the creature is vulnerable to, and the items that say anything else."""
    energies: set[str] = set()
    others = []
    for item in items:
        unread = item
        if _VULNERABILITY.match(item):
            energies.update(AN_ENERGY.findall(item.lower()))
            unread = AN_ENERGY.sub("", item)
        if _FILLER.sub("", unread):
            others.append(re.sub("^to ", "vulnerable to ", item.rstrip(".")))
    return tuple(sorted(energies)), tuple(others)


def _with_shared_points(items: Iterable[str]) -> list[str]:
    """The items, with those that share their points joined again: 'acid, cold, and fire 10'."""
    joined: list[str] = []
    for item in items:
        if joined and _ONLY_ENERGIES.fullmatch(joined[-1]):
            joined[-1] += f", {item}"
        else:
            joined.append(item)
    return joined
