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

# A size is two places on the chart, but only one for dice up to 1d6 that grow, or 1d8 that shrink.
_ONE_PLACE_UP_FROM = (1, 6)
_ONE_PLACE_DOWN_FROM = (1, 8)
_PLACES_THAT_DOUBLE = 4  # at the chart's end, from 8d6 to 16d6


def resized(size: CreatureSize, steps: int) -> CreatureSize:
    """The size that is so many categories larger, but no further than Fine or Colossal."""
    place = SIZES.index(size) + steps
    return SIZES[min(max(place, 0), len(SIZES) - 1)]


class SizeRules(Rule, frozen=True, dict=True):
    """The size modifiers and the chart of damage dice. `stances.toml` explains each field."""

    modifiers: Annotated[tuple[Bonus, ...], Meta(min_length=len(SIZES), max_length=len(SIZES))]
    dice: Annotated[tuple[PlainDice, ...], Meta(min_length=4)]

    def modifier_change(self, size: CreatureSize, steps: int) -> int:
        """What attack rolls and AC gain when a creature grows by so many sizes."""
        return self.modifiers[SIZES.index(resized(size, steps))] - self.modifiers[SIZES.index(size)]

    def resized_dice(self, groups: DiceGroups, size: CreatureSize, steps: int) -> DiceGroups:
        """A weapon's dice after its wielder of this size has grown, or shrunk, by so many sizes."""
        step = 1 if steps > 0 else -1
        for _ in range(abs(steps)):
            if not groups or resized(size, step) == size:
                break
            groups = (self._one_size_on(groups[0], size, step), *groups[1:])
            size = resized(size, step)
        return groups

    def _one_size_on(self, dice: DiceGroup, size: CreatureSize, step: int) -> DiceGroup:
        """A group of dice one size larger if `step` is 1, or one size smaller if it is -1."""
        count, sides = dice
        grows = step > 0
        if sides == 10 and count > 1:  # 2d10 grow to 4d8, and shrink to 2d8
            return (count * 2 if grows else count, 8)
        place = self._place_of(dice)
        if place is None:  # dice that the chart does not cover change by half again
            new_count = count * 3 // 2 if grows else count * 2 // 3
            return (max(1, new_count), sides)
        place += step * _places_moved(self._chart[place], size, grows)
        if place >= len(self._chart):
            count, sides = self._chart[place - _PLACES_THAT_DOUBLE]
            return (count * 2, sides)
        return self._chart[max(place, 0)]

    def _place_of(self, dice: DiceGroup) -> int | None:
        """Where dice stand on the chart, or the place of those that they count as."""
        count, sides = _without_d12s_or_d4s(dice)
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

    @cached_property
    def _chart(self) -> list[DiceGroup]:
        return [Dice.parse(text).groups[0] for text in self.dice]


def _places_moved(dice: DiceGroup, size: CreatureSize, grows: bool) -> int:
    """How many places on the chart these dice move when their wielder changes by one size."""
    if grows:
        is_slight = SIZES.index(size) <= SIZES.index("Small") or dice <= _ONE_PLACE_UP_FROM
    else:
        is_slight = SIZES.index(size) <= SIZES.index("Medium") or dice <= _ONE_PLACE_DOWN_FROM
    return 1 if is_slight else 2


def _without_d12s_or_d4s(dice: DiceGroup) -> DiceGroup:
    """The d6s or d8s that stand for these: 2d6 for 1d12, 1d8 for 2d4, and 2d6 for 3d4."""
    count, sides = dice
    if sides == 12:
        return (count * 2, 6)
    if sides != 4 or count == 1:
        return dice
    if count % 2 == 0:
        return (count // 2, 8)
    return ((count + 1) // 2, 6)
