"""The archetypes that decide a creature's charge features, as in 'Cavalier (emissary) 20'."""

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from critprint.errors import quote
from critprint.model.changes import ChangeTables
from critprint.model.creature import Creature
from critprint.model.words import listed
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.scores import has_known_class
from critprint.readers.notation.text import split_outside
from critprint.readers.patterns import pattern

_SEPARATOR = pattern(r"[/,;|&+]| and ")  # between two classes, or two archetypes
_IN_BRACKETS = pattern(r"[(\[]([^()\[\]]*)[)\]]")
_ORDER = pattern(r"\border\b")  # a cavalier's order, which takes no feature away


def with_archetypes(creature: Creature, profile: Profile, tables: ChangeTables) -> Creature:
    """The creature with the archetypes of each of its classes that has charge features.

    One whose effect on those features is not known adds a warning to the profile.
    """
    classes = {feature.class_name.lower() for feature in tables.charge_features.values()}
    text = f"{profile['class']}, {profile['level']}".lower()
    archetypes = {}
    for class_name in creature.class_levels:
        if class_name in classes:
            names = _archetypes_in(text, class_name, tables.archetypes_of(class_name))
            archetypes[class_name] = tuple(dict.fromkeys(names))
    creature = replace(creature, archetypes=archetypes)
    for class_name in archetypes:
        profile.doubts.extend(_warnings(creature, class_name, tables))
    return creature


def _archetypes_in(text: str, class_name: str, known_names: Collection[str]) -> Iterator[str]:
    """The archetypes of one class in a list of classes, which is in lower case.

    A known one may stand anywhere but beside another class, as in 'luring cavalier 11'. Anything
    else in brackets after the class is taken for an unknown one, unless it is an order.
    """
    for part in split_outside(_SEPARATOR, text):
        if class_name not in part and has_known_class(part):
            continue
        yield from _names_in(part, known_names)
        _before, _class, after_class = part.partition(class_name)
        for bracketed in _IN_BRACKETS.findall(after_class):
            for item in map(str.strip, _SEPARATOR.split(bracketed)):
                if item and not _names_in(item, known_names) and not _ORDER.search(item):
                    yield item


def _names_in(text: str, names: Collection[str]) -> list[str]:
    """Those of the names that stand in a text as whole words. A hyphen counts as a space."""
    spaced = text.replace("-", " ")
    return [
        name for name in names if re.search(rf"\b{re.escape(name.replace('-', ' '))}\b", spaced)
    ]


def _warnings(creature: Creature, class_name: str, tables: ChangeTables) -> Iterator[str]:
    """A warning for each archetype of a class that may give up a feature that is still counted.

    Either `stances.toml` lacks the archetype, or it names a feature for it that does not exist.
    """
    features = tables.charge_features_of(creature)
    counted = [name for name in features if features[name].class_name.lower() == class_name]
    if not counted:
        return
    known = tables.archetypes_of(class_name)
    for name in creature.archetypes[class_name]:
        if name not in known:
            yield (
                f"{quote(name)} is not a known {class_name} archetype, so a mounted charge still "
                f"counts {listed(counted)}. Add it to the archetypes in stances.toml, among your "
                "house rules."
            )
            continue
        for feature_name in known[name].replaces:
            if feature_name not in tables.charge_features:
                yield (
                    f"The archetype {quote(name)} replaces {quote(feature_name)}, which is not "
                    "among the charge_features in stances.toml. Check its spelling."
                )
