"""The rules cards that go with the two CritGen decks."""

from critprint.model.critgen import Critgen
from critprint.products import core_notes
from critprint.products.critgen import notes
from critprint.products.parts import Callout, Facts, Note, Part
from critprint.products.reference_cards import Reference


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
        Reference("Critical Deck", "red", critical),
        Reference("Fumble Deck", "yellow", fumble),
        Reference("Optional Rules", "slate", list(notes.optional_rules(rules))),
        Reference("Definitions", "slate", [*notes.definitions(rules), notes.FOR_THE_GM]),
    ]
