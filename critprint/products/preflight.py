"""Finding what would not print, without printing it."""

from collections.abc import Iterable
from functools import partial
from unicodedata import normalize

from msgspec.structs import replace

from critprint.errors import CritprintError, Problem, option, quote, warn_of_many
from critprint.model.attack import Attack
from critprint.model.conditions import Conditions
from critprint.model.creature import Creature
from critprint.model.table import Table
from critprint.model.words import attack_text
from critprint.press.fonts import Fonts, needs_shaping
from critprint.press.paper import Size
from critprint.press.paragraph import Paragraph
from critprint.products.own_table import table_insert
from critprint.products.page import fit_or_suggest_paper, lay_out
from critprint.products.screen import inserts, own_table_panel
from critprint.rules.system import Rulebook


def proof_inserts(book: Rulebook, size: Size, fonts: Fonts) -> list[Problem]:
    """The problems that would stop each system's screen from printing at this size."""
    problems: list[Problem] = []
    for name, ruleset in book.rulesets.items():
        try:
            inserts(book._replace(rulesets={name: ruleset}), size, fonts)
        except CritprintError as error:
            problems += error.problems
    return problems


def proof_table(table: Table, conditions: Conditions, size: Size, fonts: Fonts) -> list[Problem]:
    """Lays out a group's table, and gives a problem for each character that cannot be printed.

    A table that cannot fit a panel of this size raises an error instead.
    """
    page = own_table_panel(table_insert(table, conditions), table.stamp)
    fit_or_suggest_paper(size, partial(lay_out, page.page, page.margins, fonts=fonts))
    return list(dict.fromkeys(fonts.problems))


def printable(party: Iterable[Creature], fonts: Fonts) -> list[Creature]:
    """The creatures without the characters that no font has, such as an emoji, in their names.

    That includes the names of their players and weapons. It warns of the names that it changes.
    """
    changes: dict[str, str] = {}

    def printable_name(name: str) -> str:
        if name.isascii():
            return name
        composed = normalize("NFC", name)
        kept = "".join(character for character in composed if not fonts.lacks(character))
        if kept == composed:
            return name
        changes[name] = " ".join(kept.split()) or "?"
        return changes[name]

    def with_printable_names(creature: Creature) -> Creature:
        name = printable_name(creature.name)
        player = printable_name(creature.player)
        attacks = [replace(attack, name=printable_name(attack.name)) for attack in creature.attacks]
        return replace(creature, name=name, player=player, attacks=tuple(attacks))

    cleaned = [with_printable_names(creature) for creature in party]
    warn_of_many(_shortened_name_warning(name, rest) for name, rest in changes.items())
    return cleaned


def _shortened_name_warning(name: str, printed: str) -> str:
    """The warning that a name lost characters and is `printed` so, with why and what to do."""
    start = f"{quote(name)} is printed as {quote(printed)}"
    if any(map(needs_shaping, name)):
        return f"{start}, as its script would print wrongly in any font. Respell it."
    cure = f"To print it all, give a TrueType font with {option('font', 'FILE')}."
    return f"{start}, as no font has the rest. {cure}"


def proof_party(party: Iterable[Creature], fonts: Fonts) -> list[Problem]:
    """A problem for each character of the creatures' names and attacks that cannot be printed.

    They follow any problems that `fonts` had noted already.
    """
    for creature in party:
        skipped = (attack.text + attack.why for attack in creature.skipped)
        attacks = (
            attack_text(attack) for attack in creature.attacks if _has_non_ascii_words(attack)
        )
        for text in (creature.name, creature.player, *attacks, *skipped):
            if not _is_printable_ascii(text):
                Paragraph([(text, "text")], fonts, creature.name)  # which adds to fonts.problems
    return list(dict.fromkeys(fonts.problems))


def _has_non_ascii_words(attack: Attack) -> bool:
    """Whether an attack's words are more than printable ASCII, and so may need another font."""
    labels = [extra.label for extra in attack.extra + attack.on_critical]
    return not _is_printable_ascii(
        "".join([attack.name, attack.damage_label, *labels, *attack.riders])
    )


def _is_printable_ascii(text: str) -> bool:
    return text.isascii() and text.isprintable()
