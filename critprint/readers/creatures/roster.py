"""The creatures that a job is given, in files or by name.

`read_profiles` turns the arguments into profiles with their counts. A `Roster` picks among those
profiles by a typed name, and builds the creatures.
"""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from critprint import limits
from critprint.errors import CritprintError, OptionError, Problem, quote, refuse, warn_of_many
from critprint.model.attack import Attack
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.templates import Templates
from critprint.model.weapons import Weapons
from critprint.readers.creatures import bestiary
from critprint.readers.creatures.building import at_level, build_creature
from critprint.readers.creatures.profile import Mention, PossibleMention, Profile
from critprint.readers.creatures.template_names import (
    built_in_templates,
    complete_short_block,
    is_short_block,
    names_built_in_creature,
    profile_for,
    split_templates,
)
from critprint.readers.names import Choices, is_same, split_aside, split_count, split_number
from critprint.readers.patterns import pattern

if TYPE_CHECKING:
    from critprint.readers.source import Source

# What marks a path: an ending such as '.csv', or a slash other than that of 'CR 1/2'.
_PATH = pattern(r"\.\w{1,8}$|\\|(?<!\d)/|/(?!\d)")
# The slash that ends the name in 'cultist CR 1/2/dagger' is the first that is not part of a CR.
_NAME_AND_WEAPON = pattern(r"(?s)((?:cr ?1/[2-8]|[^/])*)/?(.*)")
_MOST_UNKNOWN_NAMES = 20  # to look into, as the search for the nearest names is slow
_LONGEST_NAME = 5  # in words, with its count


@dataclass(frozen=True)
class Roster:
    """Everyone who was given. Only those asked for are built, and only their faults reported."""

    profiles: Sequence[Profile]
    weapons: Weapons
    core: CoreRules

    def creatures(self, who: Sequence[str] = ()) -> list[Creature]:
        """Build the creatures that `who` names, or all of them if it names none."""
        return self._build(self._profiles_named(who) if who else self.profiles)

    def target(self, name: str) -> Creature:
        """The roster's creature that a name, or part of one, picks, or else a built-in one."""
        return self._one_creature(name, "creature", "target")

    def attack(self, query: str, level: int | None = None) -> tuple[Creature, Attack]:
        """The creature and its attack that NAME/WEAPON stands for, in the roster or the bestiary.

        WEAPON may be left out if there is only one. A `level` replaces the creature's own.
        """
        choices = _choices(self.profiles)
        name = query
        while "/" in name and not choices.matches(name):  # either may hold a slash
            name = name.rpartition("/")[0]
        if not choices.matches(name):
            name = _NAME_AND_WEAPON.split(query)[1]
        creature = self._one_creature(name, "character in the party", "attack", level)
        weapon = query[len(name) + 1 :]
        return creature, _attack_of(creature, weapon)

    def _one_creature(
        self, name: str, noun: str, option: str, level: int | None = None
    ) -> Creature:
        """The creature that a name picks in the roster or, failing that, among the built-in ones.

        An error calls it a `noun`, and blames the `option`. A `level` replaces the creature's own.
        """
        choices = _choices(self.profiles)
        try:
            if choices.matches(name):
                profile = choices.pick(name, noun, option)
            else:
                profile = _new_profile(name, self.core.templates, self.profiles)
        except bestiary.UnknownCreatureError as error:
            what = f"{choices.refusal(name, noun)} {error.nearest}" if self.profiles else error.what
            raise OptionError(option, what.strip()) from None
        except OptionError as error:
            raise OptionError(option, error.what) from None
        if level:
            profile = at_level(profile, level, self.weapons, self.core)
        return self._build([profile])[0]

    def _profiles_named(self, who: Sequence[str]) -> list[Profile]:
        """The profiles that `who` names, in that order. A whole name picks all its namesakes."""
        choices = _choices(self.profiles)
        parts = [part.strip() for part in ",".join(who).split(",") if part.strip()]
        picked: list[Profile] = []
        while parts:
            length = _parts_in_first_name(parts, choices)
            name = ", ".join(parts[:length])
            picked += choices.called(name) or [choices.pick(name, "creature", "who")]
            parts = parts[length:]
        return [*dict.fromkeys(picked)]

    def _build(self, profiles: Sequence[Profile]) -> list[Creature]:
        """The profiles' creatures. Their mistakes are raised, or else their warnings given."""
        creatures = [build_creature(profile, self.weapons, self.core) for profile in profiles]
        rows = [row for profile in profiles for row in profile.rows]
        refuse([problem for row in rows for problem in row.problems])
        doubts = [
            f"{profile.source}, {profile.name}: {doubt}"
            for profile in profiles
            for doubt in profile.doubts
        ]
        warn_of_many([*doubts, *(doubt for row in rows for doubt in row.doubts)])
        return creatures


def _choices(profiles: Iterable[Profile]) -> Choices[Profile]:
    """The profiles, ready to be picked by a typed name. Their players tell namesakes apart."""
    return Choices((profile, profile.name, profile.player) for profile in profiles)


def _parts_in_first_name(parts: Sequence[str], choices: Choices[Profile]) -> int:
    """How many of the parts of a list that was split at commas make up its first name.

    It is 1, unless a creature's name holds commas, as 'Demon, Balor' does.
    """
    for length in range(len(parts), 1, -1):
        if choices.called(", ".join(parts[:length])):
            return length
    return 1


def _attack_of(creature: Creature, weapon: str) -> Attack:
    """The creature's attack that a weapon's name, or part of it, picks, or an OptionError.

    The name may be empty if the creature has only one attack.
    """
    if not creature.attacks:
        raise OptionError("attack", f"{creature.name} has no attack that can be rolled.")
    attacks = Choices((attack, attack.name, attack.kind) for attack in creature.attacks)
    if not weapon and len(creature.attacks) > 1:
        what = f"Name one attack of {creature.name}, as NAME/WEAPON."
        raise OptionError("attack", f"{what} Choose from: {attacks.listing()}.")
    return attacks.pick(weapon, f"attack of {creature.name}", "attack")


# From arguments to profiles


def read_profiles(
    arguments: Iterable[str | Path],
    encoding: str | None,
    beside: Sequence[Profile] = (),
    known_templates: Templates | None = None,
) -> list[Profile]:
    """The profiles that these files and names give, each with its count.

    A name may also mean one of the profiles `beside` them, such as a member of the party.
    """
    entries: list[Profile | Mention] = []
    names = []
    for argument in arguments:
        if is_file(argument):
            from critprint.readers.source import Source  # late, as a name needs no file readers

            entries += _entries_in(Source(Path(argument), encoding), known_templates)
        else:
            entries.append(Mention(str(argument), "creature"))
            names.append(str(argument))
    try:
        return counted_profiles(entries, beside, known_templates)
    except CritprintError:
        _refuse_missing_ending_or_quotes(
            names[:_MOST_UNKNOWN_NAMES], known_templates or built_in_templates()
        )
        raise


def _refuse_missing_ending_or_quotes(
    typed_names: Sequence[str], known_templates: Templates
) -> None:
    """Raise an error if an unknown name has one of two common causes, and else do nothing.

    A file was typed without its ending, which Windows hides, or a name of several words without its
    quotes.
    """
    unknown = [
        name
        for name in typed_names
        if not names_built_in_creature(split_count(name)[0], known_templates)
    ]
    for file in sorted(Path().glob("*.*")):
        if file.stem in unknown:
            hint = f"Did you mean {quote(file.name)}?"
            raise CritprintError(Problem(file.stem, "there is no such file or creature.", hint))
    for length in range(_LONGEST_NAME, 1, -1):
        for start in range(len(typed_names) - length + 1):
            neighbors = typed_names[start : start + length]
            name = " ".join(neighbors)
            if set(neighbors) & set(unknown) and names_built_in_creature(
                split_count(name)[0], known_templates
            ):
                hint = f'Put quotes around it: "{name}"'
                raise CritprintError(Problem(name, f"this was read as {length} names.", hint))


def profiles_in(source: "Source", known_templates: Templates | None = None) -> list[Profile]:
    """The profiles of the creatures that one file describes or names."""
    return counted_profiles(_entries_in(source, known_templates), known=known_templates)


def _entries_in(source: "Source", known_templates: Templates | None) -> Sequence[Profile | Mention]:
    """A profile for each creature that a file describes, and a Mention for each that it names.

    Of a text with a party's table, only the table is read, so a foe beside it gets a warning.
    """
    from critprint.readers.creatures.creature_files import entries_in  # late, as above
    from critprint.readers.stray_lines import warn_of_stray_lines

    entries = entries_in(source, known_templates)
    if source.kind == "party":
        names = [entry.name for entry in entries if isinstance(entry, Profile)]
        warn_of_stray_lines(source, names)
    return entries


def is_file(argument: str | Path) -> bool:
    """Whether an argument is a file, or is written as one. If not, it is a creature's name.

    A folder counts as a file, unless it has a built-in creature's name.
    """
    text = str(argument)
    if os.path.isdir(text):  # noqa: PTH112 (Path raises an error for a very long name)
        return not names_built_in_creature(text, built_in_templates())
    return os.path.exists(text) or bool(_PATH.search(text))  # noqa: PTH110


def counted_profiles(
    entries: Sequence[Profile | Mention],
    beside: Sequence[Profile] = (),
    known: Templates | None = None,
) -> list[Profile]:
    """A profile for each creature that the entries describe or name, once and in order.

    How many there are of it goes in its field `count`, added up if it is named twice. A name may
    also mean one of the profiles `beside` these, such as a hero. `known` holds the templates and
    variants, which are the built-in ones by default.
    """
    in_files = [entry for entry in entries if isinstance(entry, Profile)]
    names = {profile.name for profile in in_files}
    for profile in in_files:
        _move_count_out_of_name(profile, names)
    _complete_short_blocks(in_files, beside, known)

    # The profiles beside these are copied, so that a count given here does not change them.
    tally = _Tally(in_files, [replace(profile, fields=dict(profile.fields)) for profile in beside])
    for entry in entries:
        if isinstance(entry, Profile):
            tally.counts[entry] += entry.marked_count
        elif len(tally.problems) < _MOST_UNKNOWN_NAMES:
            tally.add_mention(entry, known or built_in_templates())
    refuse(tally.problems)
    warn_of_many(tally.warnings)

    for profile, count in tally.counts.items():
        if count:
            profile.fields["count"] = str(count)
    return [*tally.counts]


def _complete_short_blocks(
    in_files: Sequence[Profile], beside: Sequence[Profile], known_templates: Templates | None
) -> None:
    """Fill in each profile of `in_files` that has just a name, a CR and hit points.

    Its figures come from the creature that it names, which may be built in, or any other of these
    profiles.
    """
    short_blocks = list(filter(is_short_block, in_files))
    whole = [profile for profile in (*in_files, *beside) if profile not in short_blocks]
    for block in short_blocks:
        complete_short_block(
            block, known_templates or built_in_templates(), partial(_profile_with_whole_name, whole)
        )


@dataclass
class _Tally:
    """Counts how many of each creature the typed names ask for."""

    in_files: Sequence[Profile]  # those that the files describe
    beside: Sequence[Profile]  # those that a name may mean, though they were not asked for
    from_names: list[Profile] = field(default_factory=list)  # those that only a name gave
    counts: Counter[Profile] = field(default_factory=Counter)  # 0 leaves a profile's own count
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add_mention(self, mention: Mention, known_templates: Templates) -> None:
        """Count the creatures of a line such as '3 ghouls', or note why it gives none."""
        described = [*self.in_files, *self.beside]
        text, remark = _split_off_remark(mention.text, described, known_templates)
        if isinstance(mention, PossibleMention) and not _names_a_creature(
            text, described, known_templates
        ):
            self.warnings.append(
                f"{mention.where}: {quote(mention.text)} is no creature's name, so it was left "
                "out. If it is a note, start its line with #."
            )
            return
        try:
            name, count = _name_and_count(text)
            profile = self._described_profile(name, known_templates) or self._profile_from_name(
                name, known_templates
            )
        except OptionError as error:
            self.problems.append(Problem(mention.where, error.what))
            return
        if count is None:
            count = 0 if profile in self.in_files else 1  # a file's creature is there already
        self.counts[profile] += count
        if remark:
            what = f"took {quote(text)}, and left out {quote(remark)}."
            self.warnings.append(f"{mention.where}: {what}")

    def _described_profile(self, name: str, known_templates: Templates) -> Profile | None:
        """The user's own creature that a name means, if any.

        Part of a name will do, unless it is a built-in creature's whole name: beside a file's
        Goblin Chief, '4 goblins' are ordinary goblins.
        """
        if same := _profile_with_whole_name(self.in_files, name) or _profile_with_whole_name(
            self.beside, name
        ):
            return same
        choices = _choices(self.in_files)
        if choices.matches(name) and not names_built_in_creature(
            split_number(name)[0], known_templates
        ):
            return choices.pick(name, "creature", "names")
        return None

    def _profile_from_name(self, name: str, known_templates: Templates) -> Profile:
        """A new profile for a name such as 'advanced ghoul (2)', or the one that it gave before."""
        bare_name, number = split_number(name)
        profile = _new_profile(bare_name, known_templates, [*self.in_files, *self.beside])
        if number is not None:
            profile.name += f" ({number})"
        for earlier in self.from_names:
            if earlier.name == profile.name and earlier.fields == profile.fields:
                return earlier
        self.from_names.append(profile)
        return profile


def name_and_count_in(
    text: str, own_profiles: Sequence[Profile], known_templates: Templates
) -> tuple[str, int | None]:
    """The name and the count, if any, in a fight's line: '3 ghouls (in the pit)' is 'ghouls', 3.

    The user's `own_profiles` and the bestiary tell whether the brackets are part of the name.
    """
    return _name_and_count(_split_off_remark(text, own_profiles, known_templates)[0])


def _split_off_remark(
    text: str, own_profiles: Sequence[Profile], known_templates: Templates
) -> tuple[str, str]:
    """Split '3 ghouls (in the pit)' into '3 ghouls' and the remark 'in the pit'.

    That is done only if the text names a creature without its brackets, and none with them.
    Otherwise it comes back whole, with '', as 'Werewolf (Hybrid Form)' does.
    """
    before, remark = split_aside(text)
    if (
        remark
        and not _names_a_creature(text, own_profiles, known_templates)
        and _names_a_creature(before, own_profiles, known_templates)
    ):
        return before, remark
    return text, ""


def _names_a_creature(
    text: str, own_profiles: Sequence[Profile], known_templates: Templates
) -> bool:
    """Whether a text, less its count and templates, names a creature.

    Part of the name will do for one of the user's `own_profiles`, but not for a built-in creature.
    """
    name = split_number(split_count(text)[0])[0]
    base_name = split_templates(name, known_templates)[1]
    return bool(_choices(own_profiles).matches(base_name)) or names_built_in_creature(
        name, known_templates
    )


def _name_and_count(text: str) -> tuple[str, int | None]:
    """Split '3 ghouls' or 'ghouls (3)' into a name and a count, which may be None.

    'Ghoul (3)' is the third ghoul, and has no count. A count of 0, or a huge one, is refused.
    """
    name, count = split_count(text)
    bare, number = split_number(name)
    if count is None and number is not None and bestiary.is_plural(bare):
        name, count = bare, number
    if count is not None and not 1 <= count <= limits.MODIFIER:
        raise OptionError("names", f"The count in {quote(text)} is not 1 to {limits.MODIFIER}.")
    return name, count


def _profile_with_whole_name(profiles: Sequence[Profile], name: str) -> Profile | None:
    """The profile with this whole name, if any. Two with the name are an error."""
    same = [profile for profile in profiles if is_same(name, profile.name)]
    return _choices(same).pick(name, "creature", "names") if same else None


def _new_profile(name: str, known_templates: Templates, own_profiles: Sequence[Profile]) -> Profile:
    """A new profile of a built-in creature or a variant, with any templates before its name.

    Templates may also stand before the name of one of the user's `own_profiles`, even if that is
    cut short.
    """
    find_own = partial(_profile_with_whole_name, own_profiles)
    templates, base_name = split_templates(name, known_templates, find_own)
    choices = _choices(own_profiles)
    is_cut_short = (
        templates
        and choices.matches(base_name)
        and not names_built_in_creature(base_name, known_templates)
    )
    if is_cut_short:
        name = " ".join([*templates, choices.pick(base_name, "creature", "names").name])
    return profile_for(name, known_templates, find_own)


def _move_count_out_of_name(profile: Profile, all_names: set[str]) -> None:
    """Move the count in a name such as 'Ghoul x3', '3 ghouls' or 'Ghouls (3)' to the field `count`.

    A name that is not plural keeps its number, but for 'x3'. So does 'Guards (2)' if `all_names`
    has 'Guards (1)'.
    """
    name, count = split_count(profile.name)
    ends_in_times = count is not None and profile.name.startswith(name)  # 'Ghoul x3'
    if count is None:
        name, count = split_number(profile.name)
    if not count:
        return
    sibling_number = 2 if count == 1 else 1
    is_one_of_a_series = f"{name} ({sibling_number})" in all_names  # 'Guards (1)' and 'Guards (2)'
    if ends_in_times or (not is_one_of_a_series and bestiary.is_plural(name)):
        profile.name = name
        profile.fields.setdefault("count", str(count))
