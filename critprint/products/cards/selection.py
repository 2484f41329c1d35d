"""Which cards to print, and how many sets."""

from collections.abc import Sequence

from critprint import limits
from critprint.errors import CritprintError, OptionError, Problem, option, quote
from critprint.model.cards import ref_key
from critprint.model.dice import ascii_dashes
from critprint.press.card import CardArt


def select(decks: Sequence[list[CardArt]], only: Sequence[str], copies: int) -> list[list[CardArt]]:
    """Each deck cut down to the cards asked for, and repeated as whole sets."""
    if only:
        refs = list(dict.fromkeys(ref_key(card.ref) for deck in decks for card in deck))
        wanted = {ref for part in only for ref in _named(part, refs)}
        decks = [[card for card in deck if ref_key(card.ref) in wanted] for deck in decks]
    if (total := sum(map(len, decks)) * copies) > limits.CARDS:
        what = f"{total:,} cards are past the limit of {limits.CARDS:,}"
        raise CritprintError(
            Problem("this job", what, f"Print it in parts, or with fewer {option('copies')}.")
        )
    return [deck * copies for deck in decks]


def _named(part: str, refs: list[str]) -> list[str]:
    """One ref, or a range of them in the order of the decks."""
    if ref_key(part) in refs:
        return [ref_key(part)]
    ends = [ref_key(end) for end in ascii_dashes(part).split("-")]
    ends[-1] = ends[-1] if ends[-1] in refs else ends[0].rstrip("0123456789") + ends[-1]  # X01-03
    if len(ends) != 2 or not set(ends) <= set(refs):
        raise OptionError(
            "only",
            f"{quote(part)} is not a card or a range of cards here. "
            "Use the refs printed on the cards, as in C01,C07-C09.",
        )
    first, last = sorted(map(refs.index, ends))
    return refs[first : last + 1]
