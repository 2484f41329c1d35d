"""Stances and routines as a player lists them. A ValueError says what is wrong."""

from critprint.errors import quote
from critprint.model.attack import Routine
from critprint.model.stances import Asked
from critprint.readers.notation.text import tidy
from critprint.readers.patterns import pattern

# One stance and what ends it: 'Haste;', 'Rage +2/+3,' or 'Inspire Courage (+2)'.
_STANCE = pattern(
    r"(?P<name>[^;,+/]{1,60}?):? ?"
    r"(?:\(?(?P<hit>[+-] ?[0-9]{1,3}|\b0)(?: ?/ ?(?P<damage>[+-]? ?[0-9]{1,3}))?\)?)?"
    r"(?: ?[;,] ?|$)"
)
# A semicolon, or a comma that the name of another routine follows.
_ROUTINE_END = pattern(r";|,(?=[^,;]*[=:])")
# 'Volley = Rapid Shot + Deadly Aim', or the sum alone.
_ROUTINE = pattern(r"(?:(?P<name>[^=:]+?) ?[=:] ?)?(?P<sum>[^=:]+)")
_PLUS = pattern(r"[+,&]")
_FIGURE = pattern(r"[+/-] ?[0-9]")
# 'smite evil 3/day (+3 attack and AC, +7 damage)'.
_SMITE = pattern(r"(?P<name>smite [a-z]+)[^(]*\((?P<figures>.*)")
# 'challenge 2/day (+5, ...)' or 'challenge (2/day, +5)'.
_CHALLENGE = pattern(r"challenge\b[^(]*\((?:[0-9]+/day[,;] )?\+([0-9]{1,3})\b")
_TO_HIT = pattern(r"\+([0-9]{1,3}) (?:to |on )?(?:attack|atk|hit)")
_TO_DAMAGE = pattern(r"\+([0-9]{1,3}) (?:to |on )?(?:attack and )?(?:damage|dmg)")


def parse_stances(text: str) -> tuple[Asked, ...]:
    """Read a list of stances such as 'Haste; Rage +2/+3; Inspire Courage +2'.

    The figures are the change to hit and then to damage. Names are not checked here.
    """
    rest = tidy(text)
    stances = []
    while rest:
        if not (match := _STANCE.match(rest)):
            raise ValueError(f"{quote(rest)} is not a stance")
        name = match["name"].strip()
        stances.append(Asked(name, _signed_number(match["hit"]), _signed_number(match["damage"])))
        rest = rest[match.end() :]
    return tuple(stances)


def _signed_number(figure: str | None) -> int | None:
    return int(figure.replace(" ", "")) if figure else None


def parse_routines(text: str) -> tuple[Routine, ...]:
    """Read routines, which are named sums of stances: 'Volley = Rapid Shot + Deadly Aim'.

    A later one may use an earlier, as in '...; Storm = Volley + Manyshot', and is given all its
    stances. A sum with no name is called by its own text. A ValueError says what is wrong.
    """
    routines: dict[str, Routine] = {}
    for part in filter(None, map(str.strip, _ROUTINE_END.split(tidy(text)))):
        match = _ROUTINE.fullmatch(part)
        terms = [term.strip() for term in _PLUS.split(match["sum"])] if match else []
        if not match or not all(terms):
            raise ValueError(f"{quote(part)} is not a routine")
        if _FIGURE.search(match["sum"]):
            raise ValueError(f"{quote(part)} has figures, which belong in column stances")
        name = match["name"] or part
        if name.casefold() in routines:
            raise ValueError(f"two routines are named {quote(name)}")
        stances: list[str] = []
        for term in terms:
            earlier_routine = routines.get(term.casefold())
            stances += earlier_routine.stances if earlier_routine else [term]
        routines[name.casefold()] = Routine(name, tuple(stances))
    return tuple(routines.values())


def special_attack_stance(text: str) -> Asked | None:
    """The stance, with its bonuses to hit and damage, that a smite or a challenge gives.

    It reads 'smite evil 3/day (+3 attack and AC, +7 damage)' or 'challenge 2/day (+5)'. Any other
    special attack gives None.
    """
    text = tidy(text)
    if challenge := _CHALLENGE.match(text):
        return Asked("Challenge", 0, int(challenge[1]))
    smite = _SMITE.match(text)
    if smite and (damage := _TO_DAMAGE.search(smite["figures"])):
        hit = _TO_HIT.search(smite["figures"])
        return Asked(smite["name"].title(), int(hit[1]) if hit else 0, int(damage[1]))
    return None
