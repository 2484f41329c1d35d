"""What the page's script is told, as JSON. It looks an entry's words up in the page, by its id."""

from collections.abc import Sequence

import msgspec

from critprint.exports.web.heroes import (
    Json,
    attack_data,
    handled_fields,
    hero_data,
    typed_weapon_data,
)
from critprint.exports.web.sentences import SENTENCES
from critprint.model.abilities import ASSUMED_SCORE, AbilityUse
from critprint.model.attack import SIZES, Attack, Stance
from critprint.model.core import CoreRules
from critprint.model.creature import Creature
from critprint.model.effects import Effect, NamedSave
from critprint.model.table import ANY_TYPE, NO_ROLL, Entry
from critprint.model.words import die_name
from critprint.products import core_notes
from critprint.products.phone import Pile, Tab
from critprint.products.phone_rules import Hand, Switch
from critprint.rules.outcome import LEAST_DAMAGE, Damage
from critprint.rules.rolling import NATURAL_WEAPON
from critprint.rules.system import SystemRules


def page_data(tabs: Sequence[Tab], heroes: Sequence[Creature], core: CoreRules) -> object:
    """Everything that the page's script reads, as values that can be written as JSON."""
    data = {
        "tabs": [_tab_data(tab, f"tab-{number}") for number, tab in enumerate(tabs, start=1)],
        "heroes": [hero_data(hero, core) for hero in heroes],
        "typed": typed_weapon_data(core),
        "blank_attack": attack_data(Attack("", (0,))),
        "blank_stance": handled_fields(Stance("")),
        "blank_ability_use": handled_fields(AbilityUse()),
        "assumed_score": ASSUMED_SCORE,
        "sizes": SIZES,
        "any_type": ANY_TYPE,
        "normal_damage": Damage(rolls=1),
        "least_damage": LEAST_DAMAGE,
        "too_small_to_move": core.too_small_to_move,
        "sentences": SENTENCES,
        "natural_weapon": NATURAL_WEAPON,
    }
    return _as_json(data)


def _tab_data(tab: Tab, tab_id: str) -> Json:
    """One tab for the script: its system, that system's numbers and switches, and its tables."""
    rules = tab.ruleset.rules if tab.ruleset else SystemRules()
    piles = enumerate(tab.piles, start=1)
    return {
        "id": tab_id,
        "system": tab.ruleset.name if tab.ruleset and tab.rules.script else None,
        "numbers": tab.rules.numbers,
        "switches": tab.rules.switches,
        "only_first_attack_fumbles": rules.only_first_attack_fumbles,
        "abilities": rules.abilities,
        "tables": {pile.name: _table_data(pile, f"{tab_id}-{number}") for number, pile in piles},
    }


def _table_data(pile: Pile, table_id: str) -> Json:
    """A deck or chart for the script, without the cards of which there are no copies."""
    table = pile.table
    cards = [card for card in table.cards if card.copies] if table.is_deck else []
    entries = [
        _entry_data(entry, f"{table_id}-{index}")
        for index, entry in enumerate(table.entries)
        if entry.copies
    ]
    return {
        "id": table_id,
        "title": pile.title,
        "stamp": str(pile.stamp),
        "footnote": pile.footnote,
        "columns": pile.columns,
        "hands": pile.hands or None,
        "die": None if table.is_deck else {"name": die_name(table.die), "dice": table.die},
        "is_own": pile.is_own,
        "by_range": pile.by_range,
        "cards": [{"ref": card.ref, "copies": card.copies, "span": card.span} for card in cards],
        "entries": entries,
    }


def _entry_data(entry: Entry, entry_id: str) -> Json:
    """What the script needs to play a card's panel or a chart's row. Its words are in the HTML."""
    effects = [*map(_effect_data, entry.mechanics.effects)]
    always = {"id": entry_id, "ref": entry.ref, "type": entry.type.lower(), "effects": effects}
    return always | _fields_with_values(
        tier=entry.tier,
        span=None if entry.span == NO_ROLL else entry.span,
        multiplier=entry.multiplier,
        again=entry.again,
        self_hit=entry.self_hit,
        save=entry.mechanics.save,
    )


def _effect_data(effect: Effect) -> Json:
    return _fields_with_values(
        kind=effect.kind,
        text=effect.text,
        needs=effect.needs,
        bearer=effect.bearer,
        dice=effect.dice,
        damage_rolls=effect.damage_rolls,
        random_ability=effect.random_ability,
        levels=float(effect.levels or 0),
        unit=effect.unit if effect.levels else None,
    )


def _fields_with_values(**fields: object) -> Json:
    """The fields that are not empty, zero or false. Leaving the rest out keeps the page small."""
    return {name: value for name, value in fields.items() if value}


def _as_json(value: object) -> object:
    """A value with its Structs and a few named tuples as dictionaries, and other tuples as lists.

    A Damage also gains the key "words", which says it in English.
    """
    if isinstance(value, msgspec.Struct):
        words = {"words": core_notes.damage_words(value)} if isinstance(value, Damage) else {}
        return _as_json(msgspec.structs.asdict(value) | words)
    if isinstance(value, Hand | NamedSave | Switch):
        return _as_json(value._asdict())
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return value
