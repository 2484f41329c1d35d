"""The CritGen rules: confirm a critical or a fumble, then draw cards for it."""

from critprint.rules.system import (
    FIRST_ATTACK_SWITCH,
    DeckKind,
    HouseChoice,
    HouseSwitch,
    System,
    SystemOption,
    titled,
)
from critprint.systems.critgen.resolver import decks_in_play, draw, resolve
from critprint.systems.critgen.rules import Critgen, read_critgen
from critprint.tables.card_files import read_criticals, read_fumbles

_METHOD_NAMES = {
    "highest": "With the highest bonus",
    "same": "With the same bonus",
    "none": "With no second roll",
}


def _method_names(rules: Critgen) -> dict[int, str]:
    """The studio's label for each way to confirm a fumble, by its number from 1."""
    return {number: _METHOD_NAMES[method] for number, method in enumerate(rules.methods, start=1)}


def _optional_rule(key: str, label: str, when_off: object) -> HouseSwitch:
    """The studio's switch for an optional rule, which is on unless it is given `when_off`."""
    return HouseSwitch(("optional", key), label, is_usually_on=True, other_value=when_off)


CRITGEN: System[Critgen] = System(
    name="critgen",
    title="CritGen",
    credit="Rules after the CritGen page",
    read=read_critgen,
    resolve=resolve,
    draw=draw,
    categories=titled("critical", "hit", "miss", "fumble"),
    pages=f"{__name__}.pages:CritgenPages",
    decks=(
        DeckKind(
            name="crit",
            letters="C",
            read=read_criticals,
            table=lambda rules: rules.crit,
            draw_options=("multiplier",),
            title="Critical Hit",
            role="critical",
            footnote=lambda rules: "Save DC = confirmation total",
        ),
        DeckKind(
            name="fumble",
            letters="F",
            read=read_fumbles,
            table=lambda rules: rules.fumble,
            draw_options=("focus",),
            title="Fumble",
            role="fumble",
            footnote=lambda rules: "Save DC = the AC you attacked",
        ),
    ),
    options=(
        SystemOption("fumble_method", "which method confirms a fumble.", most=9),
        SystemOption("focus", "1 for Weapon Focus, 2 for Greater.", most=2),
        SystemOption("not_proficient", "fumbles threaten more often."),
        SystemOption("bank", "bank a critical instead of drawing."),
        SystemOption("banked", "a banked critical cancels a fumble."),
        SystemOption("already_fumbled", "no second fumble in a combat."),
    ),
    house_options=(
        HouseChoice(("fumble_method",), "Fumble method", _method_names),
        FIRST_ATTACK_SWITCH,
        HouseSwitch(("scale_with_weapon",), "Cards scale with the weapon"),
        HouseSwitch(("fumble_range",), "Fumbles only from a curse", other_value=()),
        _optional_rule("weapon_focus_draws", "Weapon Focus", when_off=1),
        _optional_rule("greater_weapon_focus_draws", "Greater Weapon Focus", when_off=1),
        _optional_rule("not_proficient_range", "Not proficient", when_off=()),
        _optional_rule("banking", "Banking", when_off=False),
        _optional_rule("one_fumble_per_combat", "Once a fight", when_off=False),
    ),
    decks_in_play=decks_in_play,
)
