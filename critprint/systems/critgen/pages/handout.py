"""One weapon under the CritGen rules."""

from collections.abc import Iterator
from functools import partial

from critprint.model.words import counted, d20_plus, faces_text, signed
from critprint.press.theme import Tone
from critprint.products.handouts.briefing import (
    HITS_ON,
    THREAT_ON,
    Briefing,
    Column,
    Tile,
    damage_figure,
    from_face,
    later_attacks,
    types_text,
)
from critprint.products.widgets.parts import Note
from critprint.rules.core import Situation, succeeds
from critprint.rules.damage import Damage
from critprint.rules.sources import D20
from critprint.systems.critgen import resolver
from critprint.systems.critgen.model import Critgen
from critprint.systems.critgen.pages import notes

_DEPTHS = (0.2, 0.78, 1.0)


def briefing(rules: Critgen, situation: Situation) -> Briefing:
    attack = situation.attack
    printed = {panel.multiplier or 0 for card in rules.crit.cards for panel in card.panels}
    confirm = f"confirm {d20_plus(situation.confirm_bonus)}"
    tiles = [Tile("Hit", damage_figure(Damage(rolls=1), attack), confirm, Tone("neutral", 0.7))]
    for number, multiple in enumerate(sorted(printed)):
        damage = Damage(rolls=resolver.card_multiple(rules, multiple, attack.multiplier))
        tone = Tone("critical", _DEPTHS[min(number, len(_DEPTHS) - 1)])
        tiles.append(
            Tile(f"Card ×{multiple}", damage_figure(damage, attack), "and its effect", tone)
        )
    columns = [
        HITS_ON,
        THREAT_ON,
        Column("Confirms on", _confirms_on),
        Column("Fumbles on", partial(_fumbles_on, rules)),
    ]
    draws = counted(resolver.cards_drawn(rules, attack.multiplier), "card")
    same_bonus = resolver.fumble_method(rules, resolver.Options()) == "same"
    lowered = "each d20 above" if same_bonus else "the confirmation"
    remarks = [
        Note("Critical", f"Draw {draws}; read {types_text(attack)}."),
        *later_attacks(attack, lowered),
    ]
    if attack.confirm_bonus:
        remarks.append(Note("To confirm", f"your {signed(attack.confirm_bonus)} is included."))
    return Briefing(tiles, _fumble_lines(rules, situation), columns, remarks)


def settings(rules: Critgen) -> Iterator[Note]:
    method = resolver.fumble_method(rules, resolver.Options())
    yield Note("Threat?", "Confirm, and call out the total: it is the DC of any save on the card.")
    yield notes.multiple(rules)
    same_row = " For later attacks too, read “Fumbles on” at the true AC."
    text = f"{notes.fumble_threat(rules)} {notes.METHODS[method]}"
    yield Note(f"Fumble method {rules.fumble_method}", text + same_row * (method == "highest"))


def _fumble_lines(rules: Critgen, situation: Situation) -> list[str]:
    if not rules.fumble_range:
        return ["No fumbles", "without a spell or curse"]
    bonus = resolver.fumble_bonus(rules, situation)
    confirm = "no second roll" if bonus is None else f"roll again, {d20_plus(bonus)}"
    return [
        f"Natural {faces_text(rules.fumble_range)}",
        confirm,
        f"fumble: read {situation.attack.kind}",
    ]


def _confirms_on(situation: Situation, _: object) -> str:
    return from_face([f for f in D20 if succeeds(f, situation.confirm_bonus, situation.ac)])


def _fumbles_on(rules: Critgen, situation: Situation, _: object) -> str:
    """The faces of the second roll that make it a fumble."""
    if not resolver.fumble_faces(rules, situation):
        return "—"
    if (bonus := resolver.fumble_bonus(rules, situation)) is None:
        return "always"
    return faces_text(face for face in D20 if not succeeds(face, bonus, situation.ac))
