"""An entry's text as typed values. This is the only code that searches an entry's words.

A clause is understood only if it is, word for word, one of the stock phrases in `phrases.toml`.
Any other clause is an effect of the kind "other". Such a clause is searched only for its dice, its
save, its damage rolls, a random ability and the names of conditions. Nothing is guessed.
"""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from pkgutil import get_data
from typing import Literal, NamedTuple

import msgspec
import tomli
from msgspec import Struct
from msgspec.structs import replace

from critprint.model.dice import Dice, ascii_dashes

OTHER = "other"

Victim = Literal["target", "attacker"]

# Wide enough to catch a slip such as "1d" or "2d0", which Dice.parse then refuses.
_DICE = re.compile(
    r"(?<![A-Za-z0-9])(?:[0-9]*[dD][0-9]+|[0-9]+d)"
    r"(?:(?:[+−–-]| [+−] )[0-9]+(?![0-9]*[dD][0-9]))?(?![A-Za-z0-9%])"
)
# The amount in a stock phrase: "2", "1d4" or "1d4+1".
_NUMBER = re.compile(r"[0-9]{1,3}(?:d[0-9]{1,3}(?:[+-][0-9]{1,3})?)?")
_DAMAGE_ROLLS = re.compile(r"\b([0-9]{1,2}) (?:extra )?damage rolls?\b")
_NORMAL_DAMAGE = re.compile(r"\btakes? your normal damage\b")
# What may follow a save's name: " negates", " save for half", " saving throw vs.".
_SAVE_WORD = (
    r"(?: (?:save|saving throw|saving|negates|resists|halves|half|partial)\b"
    r"(?: for half| to negate| at| against| vs\.?)?)"
)
# "DC 15 Fort save", "Reflex negates" or "Will (DC 12)". A name alone, as in "it will", is no save.
_SAVE = re.compile(
    r"(?:\bDC (?P<before>[0-9]{1,3}) )?"
    r"\b(?P<name>Fortitude|Fort|Reflex|Will)"
    rf"(?=:|{_SAVE_WORD}| \(?DC ?[0-9]){_SAVE_WORD}*"
    r"(?:[ ,:(]+DC ?(?P<after>[0-9]{1,3})\b(?! Heal| \w+ check)\)?)?"
    r"(?P<scope> \((?:objects too|living only)\))?",
    re.IGNORECASE,
)
# A line break, or a stop before a space or the end. The stop of "vs." ends nothing.
_SENTENCE_END = re.compile(r"[.!\n](?:(?<=\n)|(?<!\bvs.)(?:\s+|$))")
# ", ", "; then " or ", and ", but not the comma in "1 damage roll, nonlethal".
_CLAUSE_END = re.compile(r"([,;] (?:and |then )?)(?!nonlethal(?! damage)|ignoring)")
_MOST_STRETCHES = 3  # commas and semicolons divide a stock phrase into at most so many stretches
# The opening that a stock phrase may go without: "the target is ", "you take ".
_SUBJECTS = ("the target ", "it ", "you ")
_VERBS = ("is ", "are ", "takes ", "take ")
_SUBJECT = re.compile(f"^(?:{'|'.join(_SUBJECTS)})?(?:{'|'.join(_VERBS)})?")
_TIME_UNITS = ("round", "minute", "hour", "day")
_BEARERS: dict[str, Victim] = {  # by the words that open a clause
    "you ": "attacker",
    "your ": "attacker",
    "it ": "target",
    "its ": "target",
    "the target ": "target",
}
_BRACKETS = re.compile(r" \(([^()]*)\)$")
_LOWER_CASE_OR_SPACE = re.sub(rb"[^a-z]", b" ", bytes(range(256)).lower())  # for each byte
_MULTIPLES = ("normal damage", "double damage", "triple damage", "quadruple damage")


class Duration(NamedTuple):
    unit: str  # "round", "minute", "hour" or "day"; with no number, one of the book's `ends`
    number: Dice | None = None

    def __str__(self) -> str:
        plural = "" if self.number == Dice(modifier=1) else "s"
        return f"{self.number} {self.unit}{plural}" if self.number else self.unit


class Effect(Struct, frozen=True):
    """One clause of an entry."""

    kind: str  # its phrase, or OTHER
    text: str
    keyword: str = ""  # the words to print in bold, in lower case
    details: dict[str, str] = {}  # the words in the phrase's slots: its condition, its ability
    amount: Dice | None = None
    levels: Fraction | None = None  # the amount is so many times the attacker's level
    duration: Duration | None = None
    needs: tuple[str, ...] = ()  # it cannot apply to a victim who lacks one, or is immune to one
    bearer: Victim | None = None  # whose needs those are, if it says; otherwise the entry's victim

    def at_level(self, level: int | None) -> int | None:
        """The amount of a clause that goes by the attacker's level, which is at least 1.

        It is None if the clause does not go by level, or the level is unknown.
        """
        return max(1, int(self.levels * level)) if self.levels and level else None

    @property
    def unit(self) -> str:
        """What is counted by a clause whose amount goes by level, such as 'bleed'."""
        return phrasebook().phrases[self.kind].unit or self.keyword

    @property
    def dice(self) -> tuple[Dice, ...]:
        """All the dice that stand in the clause's text."""
        return _dice_in(self.text).dice

    @property
    def damage_rolls(self) -> int:
        """How many rolls of the weapon's damage the clause asks for.

        'Your normal damage' is one.
        """
        words = self.text.lower()
        return sum(map(int, _DAMAGE_ROLLS.findall(words))) + len(_NORMAL_DAMAGE.findall(words))

    @property
    def random_ability(self) -> bool:
        """Whether the clause names a random ability, for which a die must be rolled."""
        return "random ability" in self.text.lower()

    def bypasses(self, defense: Literal["dr", "resistances"]) -> bool:
        """Whether the clause lets the hit ignore this defense."""
        return self.keyword == f"ignores {defense}"


class NamedSave(NamedTuple):
    name: str  # "Fortitude", "Reflex" or "Will"
    text: str  # as the entry words it
    dc: int | None
    negates: bool  # a success escapes the whole entry
    objects_too: bool  # so undead and constructs must roll it


class _FoundDice(NamedTuple):
    dice: tuple[Dice, ...]  # the dice in a text that can be rolled
    faults: tuple[str, ...]  # what is wrong with any others


class Piece(NamedTuple):
    text: str
    role: Literal["plain", "keyword", "save", "other"]


class Mechanics(Struct, frozen=True):
    """All that an entry's text says."""

    effects: tuple[Effect, ...]
    save: NamedSave | None
    pieces: tuple[Piece, ...]  # the whole text, cut up for setting in type

    @property
    def faults(self) -> tuple[str, ...]:
        """What is wrong with any dice that cannot be rolled."""
        text = "".join(piece.text for piece in self.pieces)
        return _dice_in(text).faults

    @property
    def understood(self) -> bool:
        """Whether every clause, apart from the save, is a stock phrase from `phrases.toml`."""
        return all(effect.kind != OTHER for effect in self.effects)

    def count(self, kind: str) -> int:
        """How many clauses are the stock phrase whose key in `phrases.toml` is `kind`."""
        return [effect.kind for effect in self.effects].count(kind)


class Phrase(Struct, frozen=True, forbid_unknown_fields=True):
    """A stock phrase. `phrases.toml` explains each key."""

    words: tuple[str, ...]
    lasts: bool = False
    needs: tuple[str, ...] = ()
    unit: str = ""
    bystanders: bool = False
    term: str = ""
    means: str = ""


class Phrasebook(Struct, frozen=True, forbid_unknown_fields=True):
    ends: tuple[str, ...]
    slots: dict[str, tuple[str, ...]]
    levels: dict[str, float]
    brackets: dict[str, tuple[str, ...]]
    phrases: dict[str, Phrase]


class ConditionFinder:
    """Finds the names of conditions in a text. A group may have conditions of its own."""

    def __init__(self, spellings: Iterable[str]) -> None:
        spellings = list(spellings)
        self._first_words = {word for name in spellings for word in _ascii_words(name)[:1]}
        self._all_ascii = all(name.isascii() and _ascii_words(name) for name in spellings)
        # The pattern reads "b(?:linded|leed)|d(?:azed)|...". Grouped by their initials, the names
        # are found five times as fast as in one list, and a deck searches thousands of texts.
        endings_by_initial: dict[str, list[str]] = {}
        for spelling in sorted(spellings, key=len, reverse=True):
            initial = re.escape(spelling[0].lower()[0])  # "İ" has two characters in lower case
            endings_by_initial.setdefault(initial, []).append(re.escape(spelling[1:]))
        choices = "|".join(
            f"{initial}(?:{'|'.join(endings)})" for initial, endings in endings_by_initial.items()
        )
        initials = "".join(endings_by_initial)
        self._pattern = re.compile(rf"\b(?=[{initials}])({choices})\b", re.IGNORECASE)

    def marked(self, text: str) -> list[tuple[str, bool]]:
        """A text cut into parts, each paired with whether it is the name of a condition."""
        is_ascii = self._all_ascii and text.isascii()
        if is_ascii and self._first_words.isdisjoint(_ascii_words(text)):  # quicker than the search
            return [(text, False)] if text else []
        parts = self._pattern.split(text)  # every second part is a condition
        return [(part, index % 2 == 1) for index, part in enumerate(parts) if part]


def _ascii_words(text: str) -> list[bytes]:
    """The runs of ASCII letters in a text, in lower case."""
    return text.encode(errors="replace").translate(_LOWER_CASE_OR_SPACE).split()


@cache
def phrasebook() -> Phrasebook:
    """The stock phrases of `phrases.toml`, which are the clauses that we understand."""
    text = (get_data("critprint.data", "phrases.toml") or b"").decode()
    return msgspec.convert(tomli.loads(text), Phrasebook)


@lru_cache(maxsize=1024)
def parse_mechanics(text: str) -> Mechanics:
    """The clauses and the first save in a row's or a panel's text, and its pieces for print."""
    sentences = list(filter(None, map(str.strip, _SENTENCE_END.split(text))))
    save = _first_save(sentences) if _may_name_save(text) else None
    clauses = [clause for sentence in sentences for clause in _parse_sentence(sentence)]
    effects = [clause for clause in clauses if clause.text != save.text] if save else clauses
    return Mechanics(tuple(effects), save, _cut_into_pieces(text, clauses, save))


def multiplier_in(text: str) -> int | None:
    """The multiple of damage that a text starts with, if any: 3 for 'Triple damage and bleed'."""
    start = " ".join(text[:40].lower().split())
    for multiplier, words in enumerate(_MULTIPLES, start=1):
        if start.startswith(words):
            return multiplier
    return None


def _may_be_understood(sentence: str) -> bool:
    """A quick test that is false only for a sentence that cannot start with a stock phrase.

    Such a sentence has a word, before its first comma or 'and', that is in no stock phrase.
    """
    if ";" in sentence or "(" in sentence:
        return True
    opening = sentence.lower().partition(",")[0].partition(" and ")[0]
    words = filter(str.isalpha, opening.split())
    return _stock_words().issuperset(words)


@cache
def _stock_words() -> set[str]:
    """Every word that may stand in a stock phrase, in its subject or in its duration."""
    durations = [f"for {unit} {unit}s" for unit in _TIME_UNITS]
    texts = [*_effects_by_wording(), *_SUBJECTS, *_VERBS, *durations, *phrasebook().ends]
    return set(re.findall(r"[^\W\d]+", " ".join(texts)))


def _first_save(sentences: list[str]) -> NamedSave | None:
    for sentence in sentences:
        if _may_name_save(sentence) and (found := _SAVE.search(sentence)):
            return _named_save(found, sentence)
    return None


def _may_name_save(text: str) -> bool:
    """A quick test that spares most texts the slow search for a save."""
    lower = text.lower()
    return "fort" in lower or "reflex" in lower or "will" in lower


def _named_save(found: re.Match[str], sentence: str) -> NamedSave:
    """The save that `_SAVE` found. It negates if any part of its sentence says 'negate'."""
    name = found["name"].title()
    dc = found["before"] or found["after"]
    return NamedSave(
        name="Fortitude" if name == "Fort" else name,
        text=found[0],
        dc=int(dc) if dc else None,
        negates="negate" in sentence.lower(),
        objects_too="objects" in (found["scope"] or "").lower(),
    )


def _parse_sentence(sentence: str) -> list[Effect]:
    """The effects in a sentence, one for each clause.

    A sentence that does not start with a stock phrase stays whole, as one effect of the kind OTHER.
    """
    if not _may_be_understood(sentence):  # as with most of a group's own sentences
        return [Effect(OTHER, sentence)]
    whole = _parse_clause(sentence)
    has_parts = "," in sentence or ";" in sentence or " and " in sentence
    if whole.kind != OTHER or not has_parts:
        return [whole]
    if led := _effects_after_duration(sentence):
        return led
    clauses = _clauses_of(sentence)
    effects = _split_at_and(next(clauses))
    if effects[0].kind == OTHER:
        return [whole]  # "If it fails, it is stunned" is one thought: its halves mean nothing apart
    return effects + [effect for clause in clauses for effect in _split_at_and(clause)]


def _clauses_of(sentence: str) -> Iterator[Effect]:
    """The effect of each part of a sentence between its commas and semicolons.

    A stock phrase that holds a comma itself is not cut.
    """
    pieces = _CLAUSE_END.split(sentence)  # stretches of words, with a separator between each two
    while pieces:
        stretches_left = (len(pieces) + 1) // 2
        for stretches in range(min(_MOST_STRETCHES, stretches_left), 0, -1):
            clause = _parse_clause("".join(pieces[: 2 * stretches - 1]))
            if clause.kind != OTHER:
                break
        yield clause
        pieces = pieces[2 * stretches :]


def _effects_after_duration(sentence: str) -> list[Effect]:
    """The effects of a sentence such as 'For 1 round, it is staggered and takes −4 AC'.

    There are none unless it opens with a duration, and the rest is stock phrases that can last.
    """
    lead, comma, rest = sentence.partition(", ")
    if not comma:
        return []
    duration_match = _duration_pattern().fullmatch(f" {lead.lower()}")
    if not duration_match:
        return []
    effects = _split_at_and(_parse_clause(rest))
    if _dice_in(lead).faults or not all(map(_awaits_duration, effects)):
        return []
    # The first effect takes the lead into its text, so that the lead's dice are rolled.
    effects[0] = replace(effects[0], text=lead + comma + effects[0].text)
    return [replace(effect, duration=_matched_duration(duration_match)) for effect in effects]


def _awaits_duration(effect: Effect) -> bool:
    """Whether an effect is a stock phrase that can last for a time, but has no duration yet."""
    return effect.kind != OTHER and phrasebook().phrases[effect.kind].lasts and not effect.duration


def _matched_duration(found: re.Match[str]) -> Duration:
    """The duration in a match of `_duration_pattern`."""
    if found["number"]:
        return Duration(found["unit"], Dice.parse(found["number"]))
    return Duration(found["end"])


def _split_at_and(whole: Effect) -> list[Effect]:
    """A clause as two effects if 'and' joins them, or else as the one that it is.

    In 'Shaken and sickened for 1 round', both get the duration. A clause that is already a stock
    phrase is not split.
    """
    if whole.kind != OTHER or " and " not in whole.text:
        return [whole]
    first, second = map(_parse_clause, whole.text.split(" and ", maxsplit=1))
    if first.kind == OTHER:  # the first "and" may be a phrase's own: "You and it swap places"
        before, _, after = whole.text.rpartition(" and ")
        if (longer := _parse_clause(before)).kind != OTHER:
            first, second = longer, _parse_clause(after)
    if _awaits_duration(first):
        first = replace(first, duration=second.duration)
    return [first, second]


def _parse_clause(text: str) -> Effect:
    """A clause as the stock phrase that it is, or else as an effect of the kind OTHER."""
    words = ascii_dashes(text.lower()).replace("'", "’")
    needs: tuple[str, ...] = ()
    if words.endswith(")") and (bracketed := _BRACKETS.search(words)):
        needs = phrasebook().brackets.get(bracketed[1], ())
        words = words[: bracketed.start()] if needs else words
    words = _SUBJECT.sub("", words, count=1)
    if duration_match := _duration_pattern().search(words):
        words = words[: duration_match.start()] + words[duration_match.end() :]
    stock = _effects_by_wording().get(_NUMBER.sub("#", words))
    other = Effect(OTHER, text, needs=needs, bearer=_bearer(text) if needs else None)
    if not stock or _dice_in(text).faults:
        return other
    if duration_match and not phrasebook().phrases[stock.kind].lasts:
        return other
    effect = replace(stock, text=text, needs=stock.needs + needs)
    if effect.needs or effect.random_ability:
        effect = replace(effect, bearer=_bearer(text))
    if number := _NUMBER.search(words):
        keyword = stock.keyword.replace("#", number[0])
        effect = replace(effect, amount=Dice.parse(number[0]), keyword=keyword)
    return replace(effect, duration=_matched_duration(duration_match)) if duration_match else effect


def _bearer(clause: str) -> Victim | None:
    """Who suffers a clause, by its opening words, or None if they do not say.

    'You fall prone' befalls the attacker, even on a critical.
    """
    words = clause.lower()
    return next((who for opening, who in _BEARERS.items() if words.startswith(opening)), None)


@lru_cache(maxsize=1024)
def _dice_in(text: str) -> _FoundDice:
    """The dice in a text that can be rolled, and what is wrong with any others, such as 2d0."""
    dice, faults = [], []
    for found in _DICE.findall(text):
        try:
            dice.append(Dice.parse(found))
        except ValueError as error:
            faults.append(str(error))
    return _FoundDice(tuple(dice), tuple(faults))


@cache
def _duration_pattern() -> re.Pattern[str]:
    """A pattern for a duration: ' for 1d4 rounds', or one of the `ends` in `phrases.toml`."""
    timed = rf"for (?P<number>{_NUMBER.pattern}) (?P<unit>{'|'.join(_TIME_UNITS)})s?"
    ends = "|".join(phrasebook().ends)
    return re.compile(rf" (?:{timed}|(?P<end>{ends}))\b")


@cache
def _effects_by_wording() -> dict[str, Effect]:
    """The effect for every way to word every stock phrase.

    A wording is in lower case, has each slot such as {condition} filled in, has # for a number, and
    lacks any opening such as 'the target is'.
    """
    book = phrasebook()
    wordings = {}
    slots = book.slots | {"level": tuple(book.levels)}
    for kind, phrase in book.phrases.items():
        for words in phrase.words:
            names = re.findall(r"{(\w+)}", words)
            for choice in product(*(slots[name] for name in names)):
                details = dict(zip(names, choice, strict=True))
                filled = _NUMBER.sub("#", ascii_dashes(words.format_map(details).lower()))
                level = details.pop("level", None)
                keyword = filled.split("*")[1] if "*" in filled else ""  # it stands *between stars*
                wordings[_SUBJECT.sub("", filled.replace("*", ""))] = Effect(
                    kind,
                    text="",
                    keyword=keyword,
                    details=details,
                    levels=Fraction(book.levels[level]) if level else None,
                    needs=tuple(need.format_map(details).lower() for need in phrase.needs),
                )
    return wordings


def _cut_into_pieces(text: str, clauses: list[Effect], save: NamedSave | None) -> tuple[Piece, ...]:
    """A whole text in pieces, each with the role that says how it is printed.

    A stock phrase is its keyword and the plain words around that. Whatever lies between the stock
    phrases and the save is one piece, of the role "other".
    """
    if not save and all(clause.kind == OTHER for clause in clauses):
        return (Piece(text, "other"),) if text else ()
    pieces: list[Piece] = []
    last_cut = 0
    end = 0
    for clause in clauses:
        words = clause.text
        start = text.index(words, end)
        end = start + len(words)
        if clause.kind != OTHER:
            keyword_start = ascii_dashes(words.lower()).index(clause.keyword)
            keyword_end = keyword_start + len(clause.keyword)
            pieces += [
                Piece(text[last_cut:start], "other"),
                Piece(words[:keyword_start], "plain"),
                Piece(words[keyword_start:keyword_end], "keyword"),
                Piece(words[keyword_end:], "plain"),
            ]
            last_cut = end
        elif save and words == save.text:
            pieces += [Piece(text[last_cut:start], "other"), Piece(words, "save")]
            last_cut = end
    pieces.append(Piece(text[last_cut:], "other"))
    return tuple(piece for piece in pieces if piece.text)
