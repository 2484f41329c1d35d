"""Which cards to print, and how many sets."""

from collections.abc import Sequence

from critprint import limits
from critprint.errors import CritprintError, OptionError, Problem, option, quote
from critprint.model.cards import ref_key
from critprint.model.dice import ascii_dashes
from critprint.press.card import CardArt


def select(decks: Sequence[list[CardArt]], only: str | None, copies: int) -> list[list[CardArt]]:
    """Each deck cut down to the cards asked for, and repeated as whole sets."""
    if only is not None:
        refs = list(dict.fromkeys(ref_key(card.ref) for deck in decks for card in deck))
        wanted = {ref for part in only.split(",") if part.strip() for ref in _named(part, refs)}
        if not wanted:
            raise OptionError("only", "It names no card. Write it like C01,C07-C09.")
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
    if len(ends) != 2 or not set(ends) <= set(refs):
        raise OptionError(
            "only",
            f"{quote(part.strip())} is not a card or a range of cards here. "
            "Use the refs printed on the cards, as in C01,C07-C09.",
        )
    first, last = sorted(map(refs.index, ends))
    return refs[first : last + 1]
