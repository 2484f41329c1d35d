"""Creatures named with templates, the books' variants, and the short blocks of adventures."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pkgutil import get_data

import msgspec
import tomli

from critprint.errors import CritprintError, Problem, quote
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.templates import Templates
from critprint.readers.creatures import bestiary
from critprint.readers.creatures.profile import Profile
from critprint.readers.creatures.templates import OWN_CR, OWN_HP, creature_without_attacks
from critprint.readers.names import is_part, is_whole, words
from critprint.readers.patterns import pattern

# Gives the user's own creature of a name, if there is one.
OwnFinder = Callable[[str], Profile | None]

_BOOK_AND_PAGE = pattern(r" ?\([^()]*\)")  # ' (Bestiary 146)'
_SEX = pattern(r"^(?:(?:fe)?male|and|or)\b ?")  # each word that leads 'male and female ogres'


@cache
def built_in_templates() -> Templates:
    """The templates and variants that come with critprint, without any house rules."""
    content = tomli.loads((get_data("critprint.data", "templates.toml") or b"").decode())
    del content["format"], content["whole"]
    return msgspec.convert(content, Templates)


# From a name to a profile


def profile_for(
    name: str, known_templates: Templates, find_own: OwnFinder = lambda name: None
) -> Profile:
    """A new profile for a name such as 'owlbear', 'ghast' or 'advanced giant wraith'.

    Its templates are listed, and not yet applied. `find_own` gives the user's creature of a name,
    which goes before a built-in one. An unknown name, or a template that does not suit, is an
    error.
    """
    templates, base_name = split_templates(name, known_templates, find_own)
    if own_base := find_own(base_name):
        base = replace(own_base, fields=dict(own_base.fields), doubts=[], lines=range(0))
        base.fields.pop("count", None)
    elif variant := variant_named(base_name, known_templates):
        base = _variant_profile(variant, known_templates)
    else:
        base = bestiary.find(base_name, known_templates.variants).profile()
    for template in templates:
        _check_template_suits(template, base.name, known_templates)
    if templates:  # a short block's own figures are those of the creature without these
        base.fields.pop(OWN_CR, None)
        base.fields.pop(OWN_HP, None)
    full_name = " ".join([*map(str.title, templates), base.name])
    return replace(base, name=full_name, templates=(*templates, *base.templates))


def split_templates(
    name: str, known_templates: Templates, find_own: OwnFinder = lambda name: None
) -> tuple[list[str], str]:
    """The templates that a name starts with, and the rest: ['advanced'] and 'owlbear'.

    A creature's own name, such as 'giant spider', is never split. `find_own` gives the user's
    creature of a name, if there is one.
    """
    templates: list[str] = []
    while first := _first_template(name, known_templates):
        if find_own(name) or variant_named(name, known_templates) or bestiary.is_in_a_name(name):
            break
        template, name = first
        templates.append(template)
    return templates, name


def variant_named(name: str, known_templates: Templates) -> str | None:
    """The listed name of the variant that this whole name means, or None.

    A variant, such as the ghast, is a built-in creature with changes. The bestiary's own creature
    of that name goes first, and gives None.
    """
    typed = words(name)
    for variant_name, variant in known_templates.variants.items():
        if any(is_whole(typed, words(spelling)) for spelling in (variant_name, *variant.also)):
            return None if bestiary.named(name) else variant_name
    return None


def names_built_in_creature(name: str, known_templates: Templates) -> bool:
    """Whether a name, after any templates, is all that of a built-in creature or a variant."""
    base_name = split_templates(name, known_templates)[1]
    return bool(bestiary.named(base_name) or variant_named(base_name, known_templates))


def _first_template(name: str, known_templates: Templates) -> tuple[str, str] | None:
    """The template that a name starts with, and the words after it."""
    typed = name.replace(",", " ").split()
    for template, rule in known_templates.templates.items():
        for spelling in (template, *rule.also):
            length = len(spelling.split())
            if len(typed) > length and words(" ".join(typed[:length])) == words(spelling):
                return template.lower(), " ".join(typed[length:])
    return None


def _variant_profile(name: str, known_templates: Templates) -> Profile:
    """A new profile of a variant, such as the ghast: its base creature's, with its changes."""
    variant = known_templates.variants[name]
    profile = bestiary.find(variant.base).profile(variant.figures)
    return replace(profile, name=name, templates=variant.templates)


def _check_template_suits(template: str, base_name: str, known_templates: Templates) -> None:
    """Refuse a template that is not for this creature."""
    rule = known_templates.rule(template)
    is_barred = _is_one_of(base_name, rule.not_for)
    is_allowed = not rule.only_for or _is_one_of(base_name, rule.only_for)
    if is_barred or not is_allowed:
        what = f"the {template} template is not for the {base_name}"
        only_for = f"It is only for a {' or '.join(rule.only_for)}."
        hint = "Leave the template out." if is_allowed else only_for
        raise CritprintError(Problem(f"{template.title()} {base_name}", what, hint))


def _is_one_of(name: str, kinds: Iterable[str]) -> bool:
    """Whether a creature's name holds the words of any of these kinds of creature."""
    return any(is_part(words(kind), words(name)) for kind in kinds)


# Short blocks


def is_short_block(block: Profile) -> bool:
    """Whether a stat block has hit points, but no AC or attacks, as adventures give a known foe."""
    has_its_own_figures = block.attacks or block.rows or "ac" in block.fields
    return bool(block.lines) and "hp" in block.fields and not has_its_own_figures


def complete_short_block(block: Profile, known_templates: Templates, find_own: OwnFinder) -> None:
    """Fill in a block that has just a name, a CR and hit points, from the creature that it names.

    That name is on the line below the block's title, or else in the title. An unknown one is an
    error, unless the block has only a name and hit points, and so is left as a mere target.
    """
    base_line = _BOOK_AND_PAGE.sub("", block["base"]).strip()
    while _SEX.match(base_line):
        base_line = _SEX.sub("", base_line)
    name = base_line or block.name
    if not _names_a_base(name, known_templates, find_own):
        if base_line or "cr" in block.fields:
            raise _unknown_base_error(block, name)
        return  # it is only a target with hit points
    base = profile_for(name, known_templates, find_own)
    if _names_a_base(block.name, known_templates, find_own):
        named_in_title = profile_for(block.name, known_templates, find_own)
        is_the_same_base = (named_in_title["hp"], named_in_title["ac"]) == (base["hp"], base["ac"])
        # 'Advanced Owlbear' or 'Ghast' may stand over a line that names only the base creature.
        if is_the_same_base and len(named_in_title.templates) >= len(base.templates):
            block.name = named_in_title.name
            base = named_in_title
    _take_figures_from(base, block)


def _take_figures_from(base: Profile, block: Profile) -> None:
    """Give a short block its base creature's attacks, and every field that it does not state.

    Its own CR and hit points are kept under other labels, to be put in once any templates are
    applied.
    """
    stated_fields = {
        label: text for label, text in block.fields.items() if label not in ("cr", "hp")
    }
    if base.templates:
        stated_fields.pop("size", None)  # the template will change the base creature's size to this
    own_figures = {OWN_CR: block["cr"], OWN_HP: block["hp"], "base": base.name}
    block.fields = base.fields | stated_fields | own_figures
    block.attacks = base.attacks
    block.rows = base.rows
    block.templates = base.templates


def _names_a_base(name: str, known_templates: Templates, find_own: OwnFinder) -> bool:
    """Whether a name, after any templates, is all that of a user's creature or a built-in one."""
    base_name = split_templates(name, known_templates, find_own)[1]
    return bool(find_own(base_name)) or names_built_in_creature(base_name, known_templates)


def _unknown_base_error(block: Profile, name: str) -> CritprintError:
    what = f"{quote(block.name)} has no AC or attacks, and {quote(name)} is no creature's name"
    hint = "Name its base creature on the line below its title, or paste its whole stat block."
    return CritprintError(Problem(f"{block.source}, line {block.lines.start}", what, hint))


# Searching


def search(text: str, core: CoreRules) -> list[bestiary.Listing]:
    """The built-in creatures and variants that fit a text, with any templates that it starts with.

    A creature that cannot take those templates is left out.
    """
    matching = bestiary.search(text) + bestiary.search(text, among=_variant_listings(core))
    matching.sort(key=lambda listing: listing.name)
    templates, base_text = split_templates(text, core.templates)
    if not templates:
        return matching
    # 'giant spi' is first of all the start of Giant Spider, which is then not made giant again.
    bases = search(" ".join([*templates[1:], base_text]), core)
    listings = (
        _templated_listing(templates[0], base, core) for base in bases if base not in matching
    )
    return matching + list(filter(None, listings))


def _variant_listings(core: CoreRules) -> list[bestiary.Listing]:
    """A line of the bestiary for each variant, such as the ghast, so that a search finds it."""
    listings = []
    for name, variant in core.templates.variants.items():
        creature = creature_without_attacks(_variant_profile(name, core.templates), core)
        listings.append(_listing(creature, also=" ".join(variant.also), unique_name=name))
    return listings


def _templated_listing(
    template: str, base: bestiary.Listing, core: CoreRules
) -> bestiary.Listing | None:
    """The listing of a creature under a template, or None if it cannot take the template."""
    unique_name = f"{template.title()} {bestiary.name_for(base)}"
    try:
        profile = profile_for(unique_name, core.templates)
        return _listing(creature_without_attacks(profile, core), unique_name=unique_name)
    except CritprintError:
        return None


def _listing(creature: Creature, unique_name: str, also: str = "") -> bestiary.Listing:
    """A creature's name, CR, size and type as a line of the bestiary, for a search to show.

    `unique_name` is what to type for it, and `also` its other names.
    """
    defenses = creature.defenses
    return bestiary.Listing(
        name=creature.name,
        also=also,
        source=creature.source or "",
        cr=defenses.cr or "",
        size=creature.size,
        type=defenses.type or "",
        figures="",
        unique_name=unique_name,
    )
