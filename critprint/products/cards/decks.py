"""A table as a deck of cards, and the choice of which cards to print."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from critprint import limits
from critprint.errors import CritprintError, OptionError, Problem, option, quote, warn
from critprint.model.conditions import Conditions
from critprint.model.dice import ascii_dashes
from critprint.model.table import Card, Table, ref_key
from critprint.model.words import die_name
from critprint.press.card import Back, CardArt, Front, Imprint
from critprint.products.cards.panels import DeckLook, entry_front
from critprint.products.file_names import title_of
from critprint.products.widgets import icon


def own_deck(deck: Table, source: str, conditions: Conditions) -> list[CardArt]:
    """The cards of a group's own deck.

    `source` is the name of its file. It warns if shuffling would change the odds.
    """
    warn_of_shuffling(deck, source)
    title = title_of(deck.name) or "Deck"
    role, stamp = deck.use, deck.stamp
    look = DeckLook(title, role, shuffle_note(deck), stamp, conditions, labels_as_typed=True)
    back = Back(title, "", icon("dice"), role)
    return cards_of(
        deck, source, partial(entry_front, look=look), back, Imprint(stamp.printed_code)
    )


def shuffle_note(table: Table) -> str:
    """The note for the foot of each card that says to roll a die, or "" if a shuffle is fair."""
    if table.shuffles_fairly:
        return ""
    if table.is_deck:
        highest_roll = max(card.span.top for card in table.cards)
        die = f"d{highest_roll}"
    else:
        die = die_name(table.die)
    return f"Roll {die}. A shuffle alters the odds."


def warn_of_shuffling(table: Table, source: str) -> None:
    if not table.shuffles_fairly:
        warn(
            f"{source}: its rows are not equally likely, so shuffling the cards changes the odds. "
            "Keep them in order, and roll for the range that is printed on each."
        )


def select(decks: Sequence[list[CardArt]], only: Sequence[str], copies: int) -> list[list[CardArt]]:
    """Each deck cut down to the cards asked for, and repeated as `copies` whole sets.

    `only` has refs or ranges, such as 'C07-C09', and keeps every card if it is empty. An unknown
    ref is refused, as is a total past the limit.
    """
    if only:
        refs = list(dict.fromkeys(ref_key(card.ref) for card in chain.from_iterable(decks)))
        wanted: set[str] = set()
        for part in only:
            wanted.update(_refs_named(part, refs))
        decks = [_with_refs(deck, wanted) for deck in decks]
    total = sum(map(len, decks)) * copies
    if total > limits.CARDS:
        what = f"{total:,} cards are past the limit of {limits.CARDS:,}"
        raise CritprintError(
            Problem("this job", what, f"Print it in parts, or with fewer {option('copies')}.")
        )
    return [deck * copies for deck in decks]


def cards_of(
    deck: Table,
    source: str,
    front: Callable[[Card], Front],
    back: Back,
    imprint: Imprint,
    in_piles: bool = False,
) -> list[CardArt]:
    """Every copy of every card of a deck, ready to print.

    `source` names its file in errors. If `in_piles`, a card's back shows the type of its first
    panel, such as Slashing.
    """
    cards = []
    for card in deck.cards:
        card_back = back
        if in_piles:
            pile = card.panels[0].type
            card_back = Back(back.title, pile.title(), icon(pile), pile, back)
        where = f"{source}, card {card.ref}"
        cards += [CardArt(card.ref, where, partial(front, card), card_back, imprint)] * card.copies
    return cards


def _with_refs(deck: list[CardArt], refs: set[str]) -> list[CardArt]:
    return [card for card in deck if ref_key(card.ref) in refs]


def _refs_named(part: str, refs: list[str]) -> list[str]:
    """The refs that a part of `--only` names: one, or a range in the order of the decks.

    Both `refs` and the result are as `ref_key` gives them. A part that names no card raises an
    `OptionError`.
    """
    if ref_key(part) in refs:
        return [ref_key(part)]
    ends = [ref_key(end) for end in ascii_dashes(part).split("-")]
    if ends[-1] not in refs:  # in C01-03, the last end takes the letters of the first
        ends[-1] = ends[0].rstrip("0123456789") + ends[-1]
    if len(ends) != 2 or not all(end in refs for end in ends):
        raise OptionError(
            "only",
            f"{quote(part)} is not a card or a range of cards here. "
            "Use the refs printed on the cards, as in C01,C07-C09.",
        )
    first, last = sorted(map(refs.index, ends))
    return refs[first : last + 1]
