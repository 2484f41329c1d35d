"""Where a system gets its dice and cards. `odds.py` has the source that tries them all."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Protocol

from critprint.model.dice import Dice
from critprint.model.table import Card, Table

D20 = range(1, 21)

Rank = Callable[[Card], tuple[int, ...]]


def roll(dice: Dice, random: Random) -> int:
    faces = (random.randint(1, sides) for count, sides in dice.groups for _ in range(count))
    return sum(faces) + dice.modifier


class DiceSource(Protocol):
    """The dice and cards that a system's function asks for, as it settles an attack."""

    def d20(self, outcome: Callable[[int], Hashable]) -> int:
        """Roll a d20, and give its face.

        `outcome` must give equal values only for faces that lead to the same odds, since the odds
        try just one face for each value.
        """

    def d20_among(self, faces: Sequence[int]) -> int:
        """Roll a d20 until it shows one of `faces`. Which one must not matter to the odds."""

    def d100(self, percent: int) -> int:
        """Roll a d100. Only whether it is above `percent` may matter to the odds."""

    def draw(self, deck: Table, count: int, rank: Rank) -> list[Card]:
        """Draw `count` different cards.

        `rank` gives a card's sort key. The odds return only the highest card, so the others must
        not matter to them.
        """

    def named(self, cards: Sequence[Card]) -> Card | None:
        """The card among these that the players have already drawn, if there is one."""

    def report(self, label: str, working: str) -> None:
        """Note one line of the working that `roll` shows, such as 'Confirm' and its sum."""


class TableDice:
    """The dice and cards typed in from the table, and then random ones."""

    def __init__(
        self,
        d20: Sequence[int] = (),
        cards: Sequence[str] = (),
        seed: int | None = None,
        d100: int | None = None,
    ) -> None:
        self.random = Random(seed)
        # The spares are what was typed in and has not been used yet.
        self.spare_d20 = deque(d20)
        self.spare_cards = list(cards)
        self.spare_d100 = [d100] if d100 else []
        self.faces: list[int] = []  # of every d20 so far
        self.percentile: int | None = None
        self.working: list[tuple[str, str]] = []  # each line's label and text

    def d20(self, outcome: Callable[[int], Hashable] = int) -> int:
        """The next d20 that the user typed, or else a random one. `outcome` is only for odds."""
        face = self.spare_d20.popleft() if self.spare_d20 else self.random.choice(D20)
        self.faces.append(face)
        return face

    def d20_among(self, faces: Sequence[int]) -> int:
        """Roll a d20 until it shows one of `faces`, and note any rerolls in the working."""
        rerolled = []
        face = self.d20()
        while face not in faces:
            rerolled.append(str(face))
            face = self.d20()
        if rerolled:
            self.report("Reroll", f"{', '.join(rerolled)} landed on a roll-again row")
        return face

    def d100(self, percent: int) -> int:
        """The d100 that the user typed, or else a random one. `percent` is only for odds."""
        self.percentile = self.spare_d100.pop() if self.spare_d100 else self.random.randint(1, 100)
        return self.percentile

    def draw(self, deck: Table, count: int, rank: Rank) -> list[Card]:
        """Up to `count` different cards: those that the user typed, and then random ones.

        `rank` is only for odds.
        """
        left = [card for card in deck.cards if card.copies]
        hand: list[Card] = []
        while left and len(hand) < count:
            card = self.named(left)
            if card:
                self.spare_cards.remove(card.ref)
            else:
                weights = [deck.weight(candidate) for candidate in left]
                card = self.random.choices(left, weights)[0]
            left.remove(card)
            hand.append(card)
        return hand

    def named(self, cards: Sequence[Card]) -> Card | None:
        """The first card that the user typed which is among these and still unused, if any."""
        found = (card for ref in self.spare_cards for card in cards if card.ref == ref)
        return next(found, None)

    def report(self, label: str, working: str) -> None:
        """Note one line of the working that `roll` shows."""
        self.working.append((label, working))
