"""The built-in creatures, found by name. They are read as a user's own are, through a Profile."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from pkgutil import get_data
from typing import NamedTuple

from critprint.errors import OptionError, first_few, if_offered, quote
from critprint.readers.creatures.profile import Profile
from critprint.readers.names import is_part, is_whole, singulars, words
from critprint.readers.notation.attacks import parse_attacks
from critprint.readers.patterns import pattern

# 'CR 5' or 'cr 1/2'.
_CR = pattern(r"\bcr ?([0-9]{1,2}(?:/[1-9])?)\b")
# '3', '1/2-5' or '15+'. Its groups are the first CR, the second, and the plus sign.
_CR_RANGE = pattern(r"([0-9]{1,2}(?:/[1-9])?)(?: ?[-–] ?([0-9]{1,2}(?:/[1-9])?)|(\+))?")
_PLURAL = pattern(r"(?:[^sui]s|men)$")  # 'guards' or 'spearmen', but not 'boss' or 'magus'
_WITHOUT_SPACES_AND_MARKS = str.maketrans("", "", " ',-")
_HIGHEST_CR = 99
_MOST_LISTED = 12
_MOST_NEAR_NAMES = 5
_LINE_FIELDS = 7  # how many of a Listing's fields come from its line. The last holds all the rest


class Listing(NamedTuple):
    """One line of data/bestiary.tsv. The figures stay text until the creature is wanted."""

    name: str
    also: str  # another whole name: "Demon, Balor"
    source: str
    cr: str  # empty for an animal companion
    size: str
    type: str
    figures: str
    unique_name: str = ""  # what to type for a variant or a creature with templates

    @property
    def name_to_type(self) -> str:
        """The creature's name, with its CR if it has a namesake.

        That may still fit two creatures of one CR, which `name_for` tells apart.
        """
        if self.unique_name:
            return self.unique_name
        has_namesake = sum(listing.name == self.name for listing in listings()) > 1
        return f"{self.name} CR {self.cr}" if has_namesake else self.name

    def profile(self, changed_figures: Mapping[str, str] | None = None) -> Profile:
        """A new profile of the creature. A variant gives the figures that it changes."""
        cells = "\t".join(self[:_LINE_FIELDS]).split("\t")
        fields = dict(zip(_tsv_lines()[0].split("\t"), cells, strict=True))
        fields.update(changed_figures or {})
        attacks = parse_attacks(fields.pop("melee")) + parse_attacks(fields.pop("ranged"), "ranged")
        del fields["name"], fields["also"]
        filled_fields = {label: text for label, text in fields.items() if text}
        return Profile(self.name, fields=filled_fields, attacks=attacks, source=self.source)


class UnknownCreatureError(OptionError):
    """A name fits several creatures, or none. Its text says which, and lists the nearest."""

    def __init__(self, what: str, near: Sequence[Listing], variant: str = "") -> None:
        """`what` is wrong with the name, and the creatures `near` it are offered after that.

        `variant` is the name in templates.toml that is closest to the typed one, if any is.
        """
        shortest_first = sorted(near, key=lambda listing: len(listing.name.split()))
        labels = [quote(listing.name_to_type) for listing in shortest_first]
        self.nearest = ""
        if near:
            self.nearest = f"The nearest in the bestiary: {first_few(labels, _MOST_LISTED)}."
        if variant:
            self.nearest = f"Did you mean {quote(variant)}? {self.nearest}".strip()
        hint = self.nearest or if_offered("bestiary", "`critprint bestiary` lists the names.")
        super().__init__("names", f"{what} {hint}".rstrip())


def find(name: str, variants: Iterable[str] = ()) -> Listing:
    """The one creature of this whole name. `cultist cr 2` tells namesakes apart.

    None, or several, is an UnknownCreatureError. It offers the nearest names, among them those of
    these `variants`.
    """
    matching = named(name)
    if len(matching) == 1:
        return matching[0]
    from difflib import get_close_matches  # late, as only failures need it

    typed, cr = _split_cr(name)
    fitting = [
        listing for listing in matching or _named_with_words(typed) if cr in ("", listing.cr)
    ]
    what = "fits more than one creature" if len(fitting) > 1 else "is no creature's name"
    near_variant = "".join(get_close_matches(name.title(), variants, n=1, cutoff=0.8))
    near = fitting or _named_with_words(typed) or nearest(name)
    raise UnknownCreatureError(f"{quote(name)} {what}.", near, near_variant)


def named(name: str) -> list[Listing]:
    """The creatures whose whole name this is: one, several namesakes, or none.

    It may be plural, in any word order, or have a CR or a book after it. Failing a creature's own
    name, its other name counts, or its name without what is in brackets.
    """
    typed, cr = _split_cr(name)
    likely = [listing for listing in _rough_matches(typed) if cr in ("", listing.cr)]

    def called(name_of: Callable[[Listing], str]) -> list[Listing]:
        return [listing for listing in likely if is_whole(typed, words(name_of(listing)))]

    same = called(lambda listing: listing.name)
    # 'guild master' is the Guild Master before it is the Guildmaster.
    spaced_alike = [listing for listing in same if len(words(listing.name)) == len(typed)]
    return (
        spaced_alike
        or same
        or called(lambda listing: listing.also)
        or called(lambda listing: listing.name.partition(" (")[0])  # both forms of a werewolf
        or called(lambda listing: f"{listing.name} {listing.source}")
    )


def is_in_a_name(name: str) -> bool:
    """Whether these words name a creature, or are part of a name, as 'giant chameleon' is.

    Part of an animal companion's name does not count.
    """
    partly_named = _named_with_words(_split_cr(name)[0])
    return bool(named(name)) or any(listing.cr for listing in partly_named)


def name_for(listing: Listing) -> str:
    """What to type for this creature and no other: its name, with its CR or book if need be."""
    if listing.unique_name:
        return listing.unique_name
    with_book = f"{listing.name} {listing.source}"
    for name in (listing.name_to_type, with_book):
        if named(name) == [listing]:
            return name
    return f"{with_book} CR {listing.cr}"


def figure_labels() -> list[str]:
    """The columns of the bestiary, without those of a creature's names."""
    return _tsv_lines()[0].split("\t")[2:]


def resembles(name: str) -> bool:
    """Whether a text is a creature's name, a telling part of one, or a close misspelling."""
    typed = _split_cr(name)[0]
    # A single word must be the last of a name, as 'dragon' is and 'red' is not.
    is_part_of_one = any(
        len(typed) > 1 or is_part(typed, words(listing.name)[-1:])
        for listing in _named_with_words(typed)
    )
    return bool(named(name) or is_part_of_one or nearest(name, cutoff=0.85))


def is_plural(name: str) -> bool:
    """Whether a name is plural. The bestiary knows that a cyclops is one, and succubi many."""
    name = _CR.sub("", name).strip()
    may_be_plural = name.lower().endswith(("s", "men", "i", "ae"))
    if may_be_plural and (matching := named(name)):
        singular_words = words(f"{matching[0].name} {matching[0].also}")
        return not set(words(name)).issubset(singular_words)
    return bool(_PLURAL.search(name))


def profile_named(name: str) -> Profile | None:
    """The profile of the built-in creature with this whole name, if there is just one."""
    matching = named(name)
    return matching[0].profile() if len(matching) == 1 else None


def nearest(name: str, cutoff: float = 0.7) -> list[Listing]:
    """The creatures whose names are spelled most like this one, the closest first.

    `cutoff` is how alike they must be, from 0 to 1.
    """
    from difflib import get_close_matches  # late, as only failures need it

    names = [listing.name.lower() for listing in listings()]
    near = get_close_matches(" ".join(_split_cr(name)[0]), names, n=_MOST_NEAR_NAMES, cutoff=cutoff)
    return [
        listing
        for near_name in dict.fromkeys(near)
        for listing in listings()
        if listing.name.lower() == near_name
    ]


def search(text: str = "", among: Sequence[Listing] | None = None) -> list[Listing]:
    """The creatures with each word of a text in their names or book. A 'cr 5' in it picks a CR.

    They keep the order of the bestiary, or of the listings `among` which to search instead.
    """
    typed, typed_cr = _split_cr(text)
    return [
        listing
        for listing in (listings() if among is None else among)
        if typed_cr in ("", listing.cr) and all(_fits_search_word(listing, word) for word in typed)
    ]


def with_cr_and_type(
    candidates: Iterable[Listing], cr: tuple[Fraction, Fraction] | None, types: Sequence[str]
) -> list[Listing]:
    """The creatures in this range of CR and of one of these types, where either is given."""
    of_type = [listing for listing in candidates if not types or listing.type in types]
    if not cr:
        return of_type
    lowest, highest = cr
    rated = [listing for listing in of_type if listing.cr]
    return [listing for listing in rated if lowest <= Fraction(listing.cr) <= highest]


def cr_range(text: str) -> tuple[Fraction, Fraction]:
    """The lowest and highest CR of a text such as 3, 1/2-5 or 15+."""
    if not (match := _CR_RANGE.fullmatch(text.strip())):
        raise ValueError(f"{quote(text)} is not a CR or a range, such as 3, 1/2-5 or 15+.")
    first, second, and_higher = match.groups()
    start = Fraction(first)
    end = Fraction(_HIGHEST_CR if and_higher else second or first)
    return min(start, end), max(start, end)


@cache
def listings() -> list[Listing]:
    """Every built-in creature, without variants, in the order of data/bestiary.tsv."""
    return [Listing(*line.split("\t", _LINE_FIELDS - 1)) for line in _tsv_lines()[1:]]


@cache
def _tsv_lines() -> list[str]:
    """The lines of data/bestiary.tsv, from its header on. The license's notice is left out."""
    return (get_data("critprint.data", "bestiary.tsv") or b"").decode().splitlines()[1:]


def _split_cr(name: str) -> tuple[list[str], str]:
    """The words of a typed name, and the CR that it gives or an empty text."""
    cr = _CR.search(name)
    return words(_CR.sub(" ", name)), cr[1] if cr else ""


def _named_with_words(typed: list[str]) -> list[Listing]:
    """The creatures with all these words in their names."""
    return [
        listing
        for listing in _rough_matches(typed)
        if is_part(typed, words(f"{listing.name} {listing.also}"))
    ]


def _rough_matches(typed: list[str]) -> list[Listing]:
    """The creatures whose names or book hold the letters of the longest typed word.

    This is a quick first sieve, as splitting every name into words would be slow.
    """
    if not typed:
        return []
    forms = singulars(max(typed, key=len))
    likely = []
    for form in sorted(forms):
        likely += [listing for listing, spelling in _spellings() if form in spelling]
    return list(dict.fromkeys(likely))


@cache
def _spellings() -> list[tuple[Listing, str]]:
    """Each creature with its names and book run together in lower case, for a quick search."""
    text = "\n".join(map(_names_and_book, listings())).lower().translate(_WITHOUT_SPACES_AND_MARKS)
    return [*zip(listings(), text.splitlines(), strict=True)]


def _names_and_book(listing: Listing) -> str:
    return f"{listing.name} {listing.also} {listing.source}"


def _fits_search_word(listing: Listing, word: str) -> bool:
    """Whether a word starts a word of a creature's names or book, is its plural, or ends it.

    To end one takes four letters or more: a wolf is in a werewolf, but no ant in a giant.
    """
    forms = singulars(word)
    endings = tuple(form for form in forms if len(form) > 3)
    own_words = [*words(_names_and_book(listing)), "".join(words(listing.name))]
    return any(
        own_word.startswith(word) or own_word in forms or own_word.endswith(endings)
        for own_word in own_words
    )
