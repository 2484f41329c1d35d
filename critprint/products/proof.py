"""Finding what would not print, without printing it."""

from collections.abc import Iterable

from critprint.errors import CritprintError, Problem
from critprint.model.attack import Creature
from critprint.model.words import attack_text
from critprint.press.fonts import Fonts
from critprint.press.paper import Size
from critprint.press.paragraph import Paragraph
from critprint.products.screen.inserts import inserts
from critprint.rules.system import Rulebook


def proof_inserts(book: Rulebook, size: Size, fonts: Fonts) -> list[Problem]:
    problems: list[Problem] = []
    for name, ruleset in book.rulesets.items():
        try:
            inserts(book._replace(rulesets={name: ruleset}), size, fonts)
        except CritprintError as error:
            problems += error.problems
    return problems


def proof_party(party: Iterable[Creature], fonts: Fonts) -> list[Problem]:
    """The characters of names and attacks that no font has."""
    for each in party:
        skipped = (it.text + it.why for it in each.skipped)
        for text in (each.name, each.player, *map(attack_text, each.attacks), *skipped):
            Paragraph([(text, "text")], fonts, each.name)
    return list(dict.fromkeys(fonts.problems))
