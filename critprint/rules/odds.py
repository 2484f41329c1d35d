"""Exact odds, found by running a system once down every path that its dice can take."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from critprint.model.attack import DAMAGE_TYPES
from critprint.model.core import CoreRules
from critprint.model.stamp import Stamp
from critprint.model.table import Card, Table
from critprint.model.words import signed
from critprint.rules.defenses import against_defenses, ordinary
from critprint.rules.finishing import chance_within, is_only_a_finishing_blow
from critprint.rules.nonlethal import is_nonlethal
from critprint.rules.outcome import Damage, Outcome, Victim
from critprint.rules.situation import Situation, confirm
from critprint.rules.sources import D20, DiceSource, Rank
from critprint.rules.system import AnyRuleset, AnySystem, Ruleset, System, SystemRules, titled

T = TypeVar("T")

WEAPON_TYPES = tuple(damage_type for damage_type in DAMAGE_TYPES if damage_type != "magic")


class ExactOdds(Struct, frozen=True):
    categories: dict[str, Fraction]
    effect_on_target: Fraction
    effect_on_attacker: Fraction
    mean_damage: Fraction | None
    finishing_blow: Fraction | None = None  # None where none is drawn, or a figure is unknown


def odds(ruleset: AnyRuleset, situation: Situation) -> ExactOdds:
    """The exact chance of each result of one attack and of an effect, and its mean damage."""
    categories = dict.fromkeys(ruleset.categories, Fraction(0))
    victims: dict[Victim | None, Fraction] = defaultdict(Fraction)
    damages: dict[tuple[Damage, bool], Fraction] = defaultdict(Fraction)
    finishes: list[Fraction] = []
    for chance, outcome in _outcomes_with_damage_type(ruleset, situation):
        categories[outcome.category] += chance
        chance_to_land = chance
        chance_of_enough_damage = chance_within(outcome, situation)
        if chance_of_enough_damage is not None:
            finishes.append(chance * chance_of_enough_damage if outcome.victim else Fraction(0))
            if is_only_a_finishing_blow(outcome.reached[0].applying):
                chance_to_land *= chance_of_enough_damage
        victims[outcome.victim] += chance_to_land
        if outcome.damage:
            damages[outcome.damage, outcome.precision] += chance
    finishing_blow = sum(finishes, Fraction(0)) if finishes else None
    mean = _mean_damage(damages, situation)
    return ExactOdds(categories, victims["target"], victims["attacker"], mean, finishing_blow)


def assumptions(situation: Situation) -> str:
    """The sentences that say what the odds of this attack take for granted."""
    attack = situation.attack
    target = situation.target
    if situation.save_bonus is not None:
        saves = f"saves at {signed(situation.save_bonus)}"
    elif situation.rolls_saves("target"):
        saves = "each creature's own saves"
    else:
        saves = "failed saves"
    sentences = [
        f"Assumes a full deck, the highest multiple among the cards drawn, and {saves}.",
        "Mean damage leaves out what effects add: bleed, free attacks, nonlethal rolls.",
    ]
    if attack.critical_effects:
        sentences.append("Critical feats are not counted.")
    if not situation.types:
        sentences.append("The damage type is unknown, so the three weapon types count equally.")
    if target.lacks or situation.attacker.lacks:
        sentences.append("An effect does not count where no part of it can apply.")
    hit_points = target.defenses.hp
    if hit_points and situation.level and attack.damage:
        sentences.append(
            f"For a finishing blow, the target has all its {hit_points} hit points, and no DR."
        )
    if is_nonlethal(attack) and not target.takes_nonlethal:
        sentences.append("The target is immune to nonlethal damage, so the mean leaves that out.")
    return " ".join([*sentences, *situation.flanking_notes])


def outcomes(ruleset: AnyRuleset, situation: Situation) -> Iterator[tuple[Fraction, Outcome]]:
    """The chance and the outcome of each path that an attack's dice can take."""
    situation = ruleset.with_shared_rulings(situation)
    unexplored = [_Path((), Fraction(1))]
    while unexplored:
        path = unexplored.pop()
        outcome = ruleset.system.resolve(ruleset.rules, situation, path)
        unexplored += path.forks
        yield path.chance, outcome


def _outcomes_with_damage_type(
    ruleset: AnyRuleset, situation: Situation
) -> Iterator[tuple[Fraction, Outcome]]:
    """The chance and the outcome of each path of an attack's dice, for its first damage type.

    If its type is unknown, bludgeoning, piercing and slashing each get a third of the chance.
    """
    types = situation.types[:1] or WEAPON_TYPES
    for damage_type in types:
        for chance, outcome in outcomes(ruleset, replace(situation, damage_type=damage_type)):
            yield chance / len(types), outcome


def _core_attack(rules: SystemRules, situation: Situation, source: DiceSource) -> Outcome:
    """Settle an attack by the core rules alone, where a confirmed threat multiplies damage."""
    swing = situation.swing(source.d20(situation.swing))
    if swing == "threat" and confirm(situation.confirm_bonus, situation.ac, source).hits:
        damage = Damage(rolls=situation.attack.multiplier, critical=True, spell=True)
        return against_defenses(situation, source, lambda: Outcome("critical", damage))
    return ordinary(swing, situation, source)


CORE_SYSTEM: AnySystem = System(
    name="core",
    title="Core",
    credit="",
    read=SystemRules,
    resolve=_core_attack,
    categories=titled("critical", "hit", "miss"),
    pages="",
)


def core_rule(core: CoreRules) -> AnyRuleset:
    """The core rules' plain critical hit in the form of a system, to compare their odds."""
    return Ruleset(CORE_SYSTEM, SystemRules(), Stamp(""), core)


def _mean_damage(
    chance_by_damage: dict[tuple[Damage, bool], Fraction], situation: Situation
) -> Fraction | None:
    """An attack's mean damage, with misses as 0, or None if it has no damage dice.

    Each key of `chance_by_damage` is a damage formula, and whether precision dice get through.
    """
    if situation.attack.damage is None:
        return None
    mean_of = Damage.mean if situation.target.takes_nonlethal else Damage.lethal_mean
    mean = Fraction(0)
    for (damage, precision), chance in chance_by_damage.items():
        attack = situation.attack if precision else situation.attack.without_precision()
        mean += chance * (mean_of(damage, attack) or 0)
    return mean


class _Path(DiceSource):
    """A source of dice that replays a list of choices.

    Past the list's end it takes the first branch of each roll, and notes the others in `forks`.
    """

    def __init__(self, choices: Sequence[Any], chance: Fraction) -> None:
        self.choices = list(choices)
        self.chance = chance
        self.forks: list[_Path] = []
        self._taken = 0

    def d20(self, outcome: Callable[[int], Hashable]) -> int:
        return self._choose(lambda: _distinct_faces(outcome))

    def d20_among(self, faces: Sequence[int]) -> int:
        """Any one of `faces`. They all lead to the same odds, so the path does not fork."""
        return faces[0]

    def d100(self, percent: int) -> int:
        """A roll within `percent` or one above it, as 1 or 100. The path forks for the other."""
        within = Fraction(percent, 100)
        branches = [(1, within), (100, 1 - within)]
        return self._choose(lambda: [(face, chance) for face, chance in branches if chance])

    def draw(self, deck: Table, count: int, rank: Rank) -> list[Card]:
        """Only the card of the highest rank among `count` drawn. The path forks for each rank."""
        return [self._choose(lambda: _best_cards(deck, count, rank))]

    def named(self, cards: Sequence[Card]) -> Card | None:
        """None, since no player has drawn a card when odds are worked out."""
        return None

    def report(self, label: str, working: str) -> None:
        """Drop a line of the working, which the odds do not show."""

    def _choose(self, branches: Callable[[], Sequence[tuple[T, Fraction]]]) -> T:
        """The result of the next roll on this path.

        It is replayed if the path has one left. Otherwise `branches` gives each possible result
        with its chance: the first is taken, and each other starts a new path in `forks`.
        """
        if self._taken == len(self.choices):
            (first, chance), *others = branches()
            for other, other_chance in others:
                self.forks.append(_Path([*self.choices, other], self.chance * other_chance))
            self.choices.append(first)
            self.chance *= chance
        choice: T = self.choices[self._taken]
        self._taken += 1
        return choice


def _distinct_faces(outcome: Callable[[int], Hashable]) -> list[tuple[int, Fraction]]:
    """One face of the d20 for each value that `outcome` gives, with the chance of that value."""
    groups = defaultdict(list)
    for face in D20:
        groups[outcome(face)].append(face)
    return [(faces[0], Fraction(len(faces), len(D20))) for faces in groups.values()]


def _best_cards(deck: Table, count: int, rank: Rank) -> list[tuple[Card, Fraction]]:
    """One card of each rank, with the chance that its rank is the highest of `count` drawn.

    `rank` gives a card's sort key. Cards of one rank are alike for the odds.
    """
    by_rank = defaultdict(list)
    for card in filter(deck.weight, deck.cards):
        by_rank[rank(card)].append(card)
    count = min(count, sum(map(len, by_rank.values())))
    total = sum(map(deck.weight, deck.cards))
    branches = []
    weights: list[int] = []  # of the cards of this rank or lower
    lower = Fraction(0)  # the chance that every card drawn is of a lower rank
    for card_rank in sorted(by_rank):
        cards = by_rank[card_rank]
        weights += map(deck.weight, cards)
        no_higher = _chance_all_among(tuple(sorted(weights)), total, count)
        if no_higher > lower:
            branches.append((cards[0], no_higher - lower))
        lower = no_higher
    return branches


@cache
def _chance_all_among(weights: tuple[int, ...], deck_weight: int, count: int) -> Fraction:
    """The chance that `count` cards, drawn without putting any back, all come from one group.

    `weights` has the weight of each card in that group, and `deck_weight` is the sum for the whole
    deck.
    """
    if count == 0:
        return Fraction(1)
    chance = Fraction(0)
    for weight, cards_of_weight in Counter(weights).items():
        comes_first = Fraction(weight * cards_of_weight, deck_weight)
        rest = list(weights)
        rest.remove(weight)
        chance += comes_first * _chance_all_among(tuple(rest), deck_weight - weight, count - 1)
    return chance
