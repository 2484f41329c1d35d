"""Cards and decks. A d12 chart is a deck too: its rows are its cards."""

import re
from functools import lru_cache
from unicodedata import normalize

from msgspec import Struct


class Panel(Struct, frozen=True):
    """One entry of a card."""

    type: str  # the column that it belongs to: "slashing", "melee", or any label of a group's own
    title: str
    text: str
    multiplier: int | None = None
    tier: str | None = None
    source: str = ""  # where to mend it: "deck.csv, row 4"
    image: str = ""  # a picture's path, from the working folder
    icon: str = ""  # a name on game-icons.net, as it was typed
    flavor: str = ""
    from_words: bool = False  # the multiplier was not typed, but read from the text


class Card(Struct, frozen=True):
    ref: str
    panels: tuple[Panel, ...]
    copies: int = 1


class Deck(Struct, frozen=True):
    name: str
    cards: tuple[Card, ...]


@lru_cache(maxsize=16)  # each row of a card gives its ref
def ref_key(ref: str) -> str:
    """The same for 'C07', 'c7' and ' C007'."""
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", normalize("NFKC", ref).strip().casefold())
