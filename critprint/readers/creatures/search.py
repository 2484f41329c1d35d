"""Finding one attack of a party from a few typed letters: 'mar/longs'."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from critprint.errors import OptionError, quote
from critprint.model.attack import Attack, Creature

_LISTED = 20


class _Candidate(NamedTuple):
    position: int
    aliases: tuple[str, ...]  # "Bob", "Bob (Player 3)", "Bob (2)"


def find_attack(party: Sequence[Creature], query: str) -> tuple[Creature, Attack]:
    """The attack that NAME/WEAPON stands for. WEAPON may be left out if there is only one."""
    people = _candidates((each.name, each.player) for each in party)
    name, weapon = _split(query, people)
    character = party[_pick(name, people, "character in the party")]
    if not character.attacks:
        raise OptionError("attack", f"{character.name} has no attack that can be rolled.")
    attacks = _candidates((each.name, each.kind) for each in character.attacks)
    return character, character.attacks[_pick(weapon, attacks, f"attack of {character.name}")]


def _candidates(named: Iterable[tuple[str, str]]) -> list[_Candidate]:
    """Namesakes are told apart by a detail or, failing that, by their order."""
    seen: Counter[str] = Counter()
    candidates = []
    for position, (name, detail) in enumerate(named):
        seen[_fold(name)] += 1
        details = filter(None, (detail, seen[_fold(name)]))
        candidates.append(_Candidate(position, (name, *(f"{name} ({each})" for each in details))))
    return candidates


def _split(query: str, people: Sequence[_Candidate]) -> tuple[str, str]:
    """Names and weapons may both hold a slash, so the longest start that is a name is taken."""
    name = query
    while "/" in name and not _matches(name, people):
        name = name.rpartition("/")[0]
    return name, query[len(name) + 1 :]


def _pick(typed: str, candidates: Sequence[_Candidate], noun: str) -> int:
    found = _matches(typed, candidates)
    if len(found) == 1:
        return found[0].position
    what = f"{quote(typed)} matches {'more than one' if found else 'no'} {noun}"
    what = what if typed else f"Name one {noun}, as NAME/WEAPON"
    raise OptionError("attack", f"{what}. Choose from: {_listing(found or candidates)}.")


def _matches(typed: str, candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Whole names, or else starts of names, or else starts of any word in them."""
    text = _fold(typed)
    word = re.compile(rf"(?<!\w){re.escape(text)}")
    return (
        [each for each in candidates if text in map(_fold, each.aliases)]
        or [each for each in candidates if any(_fold(a).startswith(text) for a in each.aliases)]
        or [each for each in candidates if word.search(_fold(each.aliases[0]))]
    )


def _listing(candidates: Sequence[_Candidate]) -> str:
    """Each candidate by the shortest alias that is its alone."""
    uses = Counter(_fold(alias) for each in candidates for alias in each.aliases)
    labels = [min(each.aliases, key=lambda alias: uses[_fold(alias)]) for each in candidates]
    more = f" and {len(labels) - _LISTED:,} more" if len(labels) > _LISTED else ""
    return ", ".join(f"'{label}'" for label in labels[:_LISTED]) + more


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())
