"""Names as people type them: in any case and word order, as plurals, with counts, or cut short."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

from critprint.errors import OptionError, first_few, quote
from critprint.readers.patterns import pattern

T = TypeVar("T")

_MOST_LISTED = 40
# Each ending of a plural, with the ending of its singular.
_PLURALS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("es", "s"),  # cyclopes
    ("i", "us"),
    ("ae", "a"),
    ("men", "man"),
    ("children", "child"),
)
_WORD = re.compile(r"[^\W_]+")
_APOSTROPHE_OR_ACCENT = re.compile("['’\u0300-\u036f]")  # apostrophes and accents
# '3 ghouls' or '3x ghoul'.
_COUNT_FIRST = pattern(r"(?P<count>[0-9]{1,9})(?: ?[x×])? (?P<name>.+)")
# 'ghoul x3' or 'ghoul (×3)'.
_COUNT_LAST = pattern(r"(?P<name>.+?),?(?: \(?x| ?\(?×) ?(?P<count>[0-9]{1,9})\)?")
# 'Ghouls (3)' or 'Ghouls (3) CR 1'.
_NUMBERED = pattern(r"(?P<name>.+?) ?\((?P<count>[0-9]{1,9})\)(?P<cr> CR ?[0-9/]+|)")
# 'ghoul (in the pit)'. The brackets hold a letter other than the x of a count.
_ASIDE = pattern(r"(?P<name>.+?) \((?P<aside>[^()]*[^\W\dx][^()]*)\)")


def split_count(text: str) -> tuple[str, int | None]:
    """Split '3 ghouls' or 'ghoul x3' into a name and a count, which is None if there is none."""
    text = " ".join(text.split())
    match = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    return (match["name"], int(match["count"])) if match else (text, None)


def split_number(text: str) -> tuple[str, int | None]:
    """Split a name from a number in brackets, which is None if there is none.

    'Ghouls (3)' is a count and 'Goblin (2)' the second goblin, so the caller must judge. A CR stays
    with the name: 'Ghouls (3) CR 1' gives 'Ghouls CR 1' and 3.
    """
    match = _NUMBERED.fullmatch(text)
    return (match["name"] + match["cr"], int(match["count"])) if match else (text, None)


def split_aside(text: str) -> tuple[str, str]:
    """Split '3 ghouls (in the pit)' into '3 ghouls' and 'in the pit'.

    A text that does not end in bracketed words comes back whole, with ''. So does 'ghoul (x3)'.
    """
    match = _ASIDE.fullmatch(text)
    return (match["name"], match["aside"]) if match else (text, "")


def words(name: str) -> list[str]:
    """The words of a name in lower case, without accents or apostrophes."""
    return _WORD.findall(_APOSTROPHE_OR_ACCENT.sub("", normalize("NFKD", name).casefold()))


@lru_cache  # what is typed is held against every name
def singulars(word: str) -> set[str]:
    """The word itself, and every word that it may be the plural of."""
    forms = {word}
    for plural_ending, singular_ending in _PLURALS:
        if word.endswith(plural_ending):
            forms.add(word.removesuffix(plural_ending) + singular_ending)
    return forms


def is_part(typed: Sequence[str], name: Sequence[str]) -> bool:
    """Whether each typed word, or its singular, is a different word of the name."""
    unmatched = list(name)
    for word in typed:
        matching_words = singulars(word).intersection(unmatched)
        if not matching_words:
            return False
        unmatched.remove(word if word in matching_words else min(matching_words))
    return True


def is_whole(typed: Sequence[str], name: Sequence[str]) -> bool:
    """Whether the typed words are the whole name, in any order, and perhaps in the plural.

    Spaces make no difference: 'hellhound' is the Hell Hound.
    """
    in_any_order = len(typed) == len(name) and is_part(typed, name)
    return bool(typed) and (in_any_order or "".join(name) in singulars("".join(typed)))


def is_same(name: str, other_name: str) -> bool:
    """Whether two names have the same words, in any case and order. Either may be the plural."""
    first, second = words(name), words(other_name)
    return is_whole(first, second) or is_whole(second, first)


class _Choice(NamedTuple, Generic[T]):
    thing: T
    aliases: dict[str, str]  # as written, by their folded forms: Bob, Bob (Player 3), Bob (2)
    name: str  # folded


class Choices(Generic[T]):
    """Creatures, attacks or tables, of which a few typed letters pick one."""

    def __init__(self, named: Iterable[tuple[T, str, str]]) -> None:
        """Take each thing with its name and a detail, such as a character's player.

        Namesakes are told apart by their detail or their order: 'Bob (Ann)' or 'Bob (2)'.
        """
        self._all: list[_Choice[T]] = []
        namesakes = Counter[str]()
        for thing, name, detail in named:
            folded = _fold(name)
            namesakes[folded] += 1
            aliases = [name]
            if detail:
                aliases.append(f"{name} ({detail})")
            aliases.append(f"{name} ({namesakes[folded]})")
            self._all.append(_Choice(thing, {_fold(alias): alias for alias in aliases}, folded))

    def pick(self, typed: str, noun: str, option: str) -> T:
        """The one thing that the typed text matches.

        No match, or several, is an OptionError that blames `option`, and calls the thing a `noun`.
        """
        matching = self.matches(typed)
        if len(matching) != 1:
            raise OptionError(option, self.refusal(typed, noun))
        return matching[0].thing

    def called(self, name: str) -> list[T]:
        """The things that have this whole name, whatever its case and spacing."""
        return [choice.thing for choice in self._all if choice.name == _fold(name)]

    def matches(self, typed: str) -> list[_Choice[T]]:
        """The choices that the typed text matches, by the strictest test that any passes.

        So 'bob' matches only Bob if there is one. If not, it matches Bobby or, failing that, Big
        Bob.
        """
        text = _fold(typed)
        word_start = rf"(?<!\w){re.escape(text)}"
        tests: list[Callable[[_Choice[T]], object]] = [
            lambda choice: text in choice.aliases,
            lambda choice: is_same(text, choice.name),
            lambda choice: any(alias.startswith(text) for alias in choice.aliases),
            lambda choice: re.search(rf"{word_start}(?!\w)", choice.name),  # whole words
            lambda choice: re.search(word_start, choice.name),
            lambda choice: _are_starts_of_words(text, choice.name),
        ]
        for test in tests:
            if matching := [choice for choice in self._all if test(choice)]:
                return matching
        return []

    def refusal(self, typed: str, noun: str) -> str:
        """The message for a typed text that matches no choice, or several."""
        matching = self.matches(typed)
        what = f"{quote(typed)} matches {'more than one' if matching else 'no'} {noun}"
        return f"{what}. Choose from: {self.listing(matching or self._nearest(typed))}."

    def listing(self, only: Sequence[_Choice[T]] = ()) -> str:
        """A list of the choices for a message, or of `only` these. A long list is cut short.

        Each has its plain name, or one such as 'Bob (Ann)' if it has a namesake.
        """
        choices = only or self._all
        uses = Counter(alias for choice in choices for alias in choice.aliases)
        names = []
        for choice in choices:
            rarest_alias = min(choice.aliases, key=lambda alias: uses[alias])
            names.append(quote(choice.aliases[rarest_alias]))
        return first_few(names, _MOST_LISTED)

    def _nearest(self, typed: str) -> list[_Choice[T]]:
        """The choices spelled most like the typed text, if there are too many to list all."""
        from difflib import get_close_matches  # late, as only failures need it

        if len(self._all) <= _MOST_LISTED:
            return []
        by_name = {choice.name: choice for choice in self._all}
        return [by_name[name] for name in get_close_matches(_fold(typed), by_name)]


def _are_starts_of_words(typed: str, name: str) -> bool:
    """Whether the typed words start words of the name, in order.

    Words may be left out: '+1 greata' stands for '+1 flaming greataxe'.
    """
    remaining_words = iter(name.replace("(", " ").split())

    def skip_to(start: str) -> bool:
        """Use up the words as far as one with this start, and say whether there was one."""
        return any(word.startswith(start) for word in remaining_words)

    return all(map(skip_to, typed.split()))


def _fold(text: str) -> str:
    """A text in lower case and with single spaces, for comparing."""
    return " ".join(normalize("NFC", text).casefold().split())
