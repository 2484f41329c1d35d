"""Attacks as a stat block writes them: '+1 longsword +9/+4 (1d8+5/19-20 plus 1d6 fire)'.

No number is guessed. An attack with a doubtful figure is refused whole, with the reason.
"""

import re

from critprint import limits
from critprint.errors import quote
from critprint.model.attack import Attack, Kind, Skipped
from critprint.readers.notation.brackets import mask, unclosed
from critprint.readers.notation.clauses import BONUSES, ROLL, clauses
from critprint.readers.notation.damage import parse_damage, read_damage, with_riders
from critprint.readers.notation.figures import DICE, parse_bonuses, parse_crit

__all__ = ["parse_attack", "parse_attacks", "parse_bonuses", "parse_crit", "parse_damage"]

_ENHANCEMENTS = range(1, 6)

_DICE = re.compile(DICE, re.IGNORECASE)
_LAST_BONUS = re.compile(rf"({BONUSES})[ ,;/]*(?:or|and)?$", re.IGNORECASE)
_TOUCH = re.compile(r"\btouch(?:es)?(?: attack)?$", re.IGNORECASE)
_BRACKETS = re.compile(r"\((_*)\)")
_LEADING_BRACKETS = re.compile(r"(?:\(_*\) ?)*")


def parse_attacks(line: str, kind: Kind = "melee") -> list[Attack | Skipped]:
    """Every attack of a line, in order, each either read or skipped with the reason."""
    results: list[Attack | Skipped] = []
    name = ""
    for clause, clause_kind in clauses(line, kind):
        try:
            ends = _read_clause(clause, clause_kind, name)
        except ValueError as error:
            results.append(Skipped(clause, str(error)))
            name = ""
        else:
            results += ends
            name = ends[0].name
    return results


def parse_attack(text: str) -> Attack:
    """Exactly one attack; of a double weapon, the first end. A ValueError says what is wrong."""
    attacks = [_read_clause(clause, kind, "")[0] for clause, kind in clauses(text, "melee")]
    if not attacks:
        raise ValueError("it has no attack roll")
    if len(attacks) > 1:
        raise ValueError(f"it has {len(attacks)} attacks, and only one is wanted")
    return attacks[0]


def _read_clause(clause: str, kind: Kind, last_name: str) -> list[Attack]:
    """An attack with no name is the last weapon again: '2 daggers +7 (1d4+2) and +7 (1d4+1)'."""
    roll = _find_roll(clause)
    bonuses, manner = parse_bonuses(roll["bonuses"]), roll["manner"].lower().split()
    name = _name(clause[: roll.start()], bonuses[0]) or last_name
    attack = Attack(
        name,
        bonuses,
        kind="ranged" if "ranged" in manner else "melee" if "melee" in manner else kind,
        touch="touch" in manner or bool(_TOUCH.search(name)),
    )
    damage, notes = _damage_and_notes(clause[roll.end() :])
    return [with_riders(end, *notes) for end in read_damage(damage, attack)]


def _find_roll(clause: str) -> re.Match[str]:
    """The last one, as the name may look like another: 'longbow +1 (+3 Str) +9 (1d8+4)'."""
    if len(clause) > limits.CELL_CHARACTERS:
        raise ValueError(f"it is past the limit of {limits.CELL_CHARACTERS:,} characters")
    if unclosed(clause):
        raise ValueError("its brackets do not pair up")
    masked = mask(clause)
    if rolls := list(ROLL.finditer(masked)):
        return rolls[-1]
    if re.search("[0-9]", masked):
        raise ValueError("it has no attack bonus such as +9 between the name and the damage")
    raise ValueError("it has no attack roll")


def _name(text: str, first_bonus: int) -> str:
    name = text.strip(" ,.:-").removeprefix("plus ")
    if _DICE.search(name):
        raise ValueError("it has dice before its attack bonus")
    # 'longsword +1 +9' is a magic sword, but 'longsword +9 +4' has lost a slash.
    if last := _LAST_BONUS.search(name):
        bonus, *more = parse_bonuses(last[1])
        if more or bonus not in _ENHANCEMENTS or bonus >= first_bonus or last.end(1) < len(name):
            raise ValueError(f"it is not clear whether {quote(last[1])} is an attack bonus")
    return name


def _damage_and_notes(text: str) -> tuple[str, list[str]]:
    """Of '(15 ft. reach) (1d3+1) vs. humans', the damage and all the rest."""
    masked = mask(text)
    leading = _LEADING_BRACKETS.match(masked)
    end = leading.end() if leading else 0
    brackets = [text[slice(*found.span(1))].strip() for found in _BRACKETS.finditer(masked, 0, end)]
    rest = text[end:].strip(" ,.")
    if not brackets:
        return rest, []
    damage = next(filter(_DICE.match, brackets), brackets[0])
    brackets.remove(damage)
    if rest.lower().startswith("plus "):
        return f"{damage} {rest}", brackets
    return damage, [*brackets, rest]
