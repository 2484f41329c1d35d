"""What a change of size does to attack rolls, AC and damage dice."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta

from critprint.model.attack import SIZES, CreatureSize
from critprint.model.dice import Dice
from critprint.model.fields import Bonus, Rule

DiceGroup = tuple[int, int]  # the count and the sides
DiceGroups = tuple[DiceGroup, ...]
PlainDice = Annotated[str, Meta(pattern=r"^[1-9][0-9]?d[1-9][0-9]?$")]

_PLACES_THAT_DOUBLE = 4  # the chart is continued past its end as it runs from 8d6 to 16d6


def resized(size: CreatureSize, steps: int) -> CreatureSize:
    """The size that is so many categories larger, but no further than Fine or Colossal."""
    index = SIZES.index(size) + steps
    return SIZES[min(max(index, 0), len(SIZES) - 1)]


class OnePlace(Rule, frozen=True):
    """The largest size, and the largest dice, that move only one place on the chart."""

    size: CreatureSize
    dice: PlainDice

    def holds_for(self, dice: DiceGroup, size: CreatureSize) -> bool:
        """Whether dice move one place on the chart of damage dice, and not the usual two.

        They do if either the wielder's size or the dice are at most these.
        """
        return SIZES.index(size) <= SIZES.index(self.size) or dice <= _count_and_sides(self.dice)


class ResizedD10(Rule, frozen=True):
    """What each of several d10s becomes, as the chart has no place for them."""

    grows_to: PlainDice
    shrinks_to: PlainDice


class D4Pair(Rule, frozen=True):
    """What two d4s count as, among an even and among an odd number of them."""

    even: PlainDice
    odd: PlainDice


class SizeRules(Rule, frozen=True, dict=True):
    """The size modifiers and the chart of damage dice. `stances.toml` explains each field."""

    modifiers: Annotated[tuple[Bonus, ...], Meta(min_length=len(SIZES), max_length=len(SIZES))]
    dice: Annotated[tuple[PlainDice, ...], Meta(min_length=_PLACES_THAT_DOUBLE)]
    places: Annotated[int, Meta(ge=1, le=_PLACES_THAT_DOUBLE)]
    one_place_up: OnePlace
    one_place_down: OnePlace
    d10: ResizedD10
    d12: PlainDice
    d4_pair: D4Pair

    def modifier_change(self, size: CreatureSize, steps: int) -> int:
        """What attack rolls and AC gain when a creature grows by so many sizes."""
        return self.modifiers[SIZES.index(resized(size, steps))] - self.modifiers[SIZES.index(size)]

    def resized_dice(self, groups: DiceGroups, size: CreatureSize, steps: int) -> DiceGroups:
        """A weapon's dice after its wielder of this size has grown by `steps` sizes.

        It shrinks if `steps` is negative. Only the first group changes, as the 1d8 of 1d8+1d6.
        """
        step = 1 if steps > 0 else -1
        for _ in range(abs(steps)):
            if not groups or resized(size, step) == size:
                break
            groups = (self._resized_by_one(groups[0], size, step), *groups[1:])
            size = resized(size, step)
        return groups

    def _resized_by_one(self, dice: DiceGroup, size: CreatureSize, step: int) -> DiceGroup:
        """A group of dice one size larger if `step` is 1, or one size smaller if it is -1."""
        count, sides = dice
        grows = step > 0
        if sides == 10 and count > 1:
            return _count_and_sides(
                self.d10.grows_to if grows else self.d10.shrinks_to, times=count
            )
        place = self._chart_index(dice)
        if place is None:  # dice that the chart does not cover change by half again
            new_count = count * 3 // 2 if grows else count * 2 // 3
            return (max(1, new_count), sides)
        one_place = self.one_place_up if grows else self.one_place_down
        place += step if one_place.holds_for(self._chart[place], size) else step * self.places
        if place >= len(self._chart):
            count, sides = self._chart[place - _PLACES_THAT_DOUBLE]
            return (count * 2, sides)
        return self._chart[max(place, 0)]

    def _chart_index(self, dice: DiceGroup) -> int | None:
        """The index on the chart of damage dice of these dice, or of those that they count as.

        It is None if the chart does not cover them.
        """
        count, sides = self._without_d12s_or_d4s(dice)
        listed_counts = [listed for listed, die in self._chart if die == sides]
        if count in listed_counts:
            counts_as = (count, sides)
        elif sides == 6:  # 10d6 count as 8d8
            counts_as = (max((fewer for fewer in listed_counts if fewer < count), default=0), 8)
        elif sides == 8:  # 5d8 count as 6d6
            counts_as = (min((more for more in listed_counts if more > count), default=0), 6)
        else:
            return None
        return self._chart.index(counts_as) if counts_as in self._chart else None

    def _without_d12s_or_d4s(self, dice: DiceGroup) -> DiceGroup:
        """The dice that stand for d12s or for several d4s. Any others stand for themselves."""
        count, sides = dice
        if sides == 12:
            return _count_and_sides(self.d12, times=count)
        if sides != 4 or count == 1:
            return dice
        pairs, left_over = divmod(count, 2)
        return _count_and_sides(
            self.d4_pair.odd if left_over else self.d4_pair.even, times=pairs + left_over
        )

    @cached_property
    def _chart(self) -> list[DiceGroup]:
        """The chart of damage dice, smallest first, each as its count and its sides."""
        return [_count_and_sides(text) for text in self.dice]


def _count_and_sides(text: str, times: int = 1) -> DiceGroup:
    """The count and the sides of dice such as '2d6', taken so many times."""
    count, sides = Dice.parse(text).groups[0]
    return (count * times, sides)
