"""What was understood of the tables, a deck or a party."""

from collections.abc import Sequence

from critprint.answers.answer import Answer
from critprint.model.attack import Attack, Creature
from critprint.model.cards import Card, Deck
from critprint.model.stamp import deck_stamp
from critprint.model.words import attack_text, counted, listed
from critprint.press.paper import Size, card_name, paper_name
from critprint.rules.system import Rulebook


def tables_answer(book: Rulebook, files: Sequence[str], card: Size, insert: Size) -> Answer:
    stamps = {name: it.stamp for name, it in book.rulesets.items()}
    stamps["conditions"] = book.conditions_stamp
    fields = {
        "tables": {name: stamp.code for name, stamp in stamps.items()},
        "house_ruled": [name for name, stamp in stamps.items() if stamp.house_ruled],
        "files": files,
    }
    lines = [
        *(f"{name:<11}{stamp}" for name, stamp in stamps.items()),
        f"House files read: {', '.join(files) or 'none'}.",
        f"All is valid, and fits {card_name(card)} cards and {paper_name(insert)} inserts.",
    ]
    return Answer(fields, lambda: lines)


def deck_answer(deck: Deck, size: Size) -> Answer:
    stamp, cards = deck_stamp(deck), counted(sum(card.copies for card in deck.cards), "card")
    fields = {"tables": stamp.code, "cards": [*map(_card_fields, deck.cards)]}
    total = f"{cards} to print, {stamp}. All fit {card_name(size)} size."
    return Answer(fields, lambda: [*map(_card_line, deck.cards), total])


def party_answer(party: Sequence[Creature]) -> Answer:
    lines = []
    for character in party:
        lines.append(", ".join(filter(None, [character.name, character.player, character.size])))
        lines += [
            f"  {attack_text(it)}: {it.kind}, {listed(it.types, 'or') or 'damage type unknown'}"
            for it in character.attacks
        ]
        lines += [f"  skipped {it.text}: {it.why}" for it in character.skipped]
    attacks = counted(sum(len(character.attacks) for character in party), "attack")
    lines.append(f"{counted(len(party), 'character')}, {attacks}.")
    return Answer({"characters": [*map(_character_fields, party)]}, lambda: lines)


def _card_line(card: Card) -> str:
    panels = (f"{it.title} ({it.type or 'any type'})".strip() for it in card.panels)
    copies = "" if card.copies == 1 else f", {card.copies} copies"
    return f"{card.ref}: {' / '.join(panels)}{copies}"


def _card_fields(card: Card) -> object:
    panels = [
        {"type": it.type, "title": it.title, "text": it.text, "multiplier": it.multiplier}
        for it in card.panels
    ]
    return {"ref": card.ref, "copies": card.copies, "panels": panels}


def _character_fields(character: Creature) -> object:
    return {
        "name": character.name,
        "player": character.player,
        "size": character.size,
        "attacks": [_attack_fields(attack) for attack in character.attacks],
        "skipped": [{"text": each.text, "why": each.why} for each in character.skipped],
    }


def _attack_fields(attack: Attack) -> object:
    return {
        "name": attack.name,
        "bonuses": attack.bonuses,
        "damage": None if attack.damage is None else str(attack.damage),
        "threat": attack.threat,
        "multiplier": attack.multiplier,
        "extra": [str(extra.dice) for extra in attack.extra],
        "riders": attack.riders,
        "types": attack.types,
        "kind": attack.kind,
        "touch": attack.touch,
        "confirm_bonus": attack.confirm_bonus,
    }
