"""The rules cards that go with the two CritGen decks."""

from critprint.products.cards.reference import Reference
from critprint.products.widgets import core_notes
from critprint.products.widgets.parts import Callout, Facts, Note, Part
from critprint.systems.critgen.model import Critgen
from critprint.systems.critgen.pages import notes


def cards(rules: Critgen) -> list[Reference]:
    damage = notes.multiple(rules)
    critical: list[Part] = [
        notes.CONFIRM,
        Facts("Draw, and choose one", notes.draws(rules)),
        Callout(damage._replace(body=f"{damage.body} {core_notes.EXTRA_DICE_ONCE}")),
    ]
    fumble: list[Part] = [
        Note("Threat", notes.fumble_threat(rules)),
        *notes.methods(rules),
        Note("On a fumble", "Draw one card, and read the panel for your kind of attack."),
    ]
    return [
        Reference("Critical Deck", "critical", critical),
        Reference("Fumble Deck", "fumble", fumble),
        Reference("Optional Rules", "reference", list(notes.optional_rules(rules))),
        Reference("Definitions", "reference", [*notes.definitions(rules), notes.FOR_THE_GM]),
    ]
