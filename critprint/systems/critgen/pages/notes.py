"""The CritGen rules in words. Every number comes from the tables."""

from collections.abc import Iterator

from critprint.model.words import counted, faces_text, signed
from critprint.products.widgets.parts import MULTIPLIERS, Note
from critprint.systems.critgen import resolver
from critprint.systems.critgen.model import Critgen, Method

METHODS: dict[Method, str] = {
    "highest": "Roll again with your highest attack bonus. If that misses, you fumble.",
    "same": "Roll again with the same bonus as the attack. If that misses, you fumble.",
    "none": "No second roll: you fumble at once.",
}
CONFIRM = Note(
    "Confirm",
    "On a threat that hits, roll the attack again, with any bonus to confirm. If that misses, "
    "deal normal damage.",
)
FOR_THE_GM = Note(
    "For the GM", "Cards are hard on heroes. Let only major foes draw, or make it cost a feat."
)


def draws(rules: Critgen) -> list[tuple[str, str]]:
    return [(f"×{k}", counted(resolver.cards_drawn(rules, k), "card")) for k in MULTIPLIERS]


def multiple(rules: Critgen) -> Note:
    raises = ", ".join(
        f"{signed(resolver.card_multiple(rules, 0, k))} for ×{k}" for k in MULTIPLIERS[1:]
    )
    scaled = f" Raise it by the weapon: {raises}." if rules.scale_with_weapon else ""
    return Note(
        "Damage",
        f"The card’s multiple replaces the weapon’s.{scaled} If no card can apply, deal "
        f"×{rules.fallback_multiplier}.",
    )


def fumble_threat(rules: Critgen) -> str:
    if not rules.fumble_range:
        return "No roll threatens a fumble, unless a spell or curse says so."
    condition = " that misses" * (max(rules.fumble_range) > 1)  # a 1 always does
    return f"A natural {faces_text(rules.fumble_range)}{condition} threatens a fumble."


def methods(rules: Critgen) -> list[Note]:
    return [
        Note(f"Method {number}{' (in use)' * (number == rules.fumble_method)}", METHODS[method])
        for number, method in enumerate(rules.methods, start=1)
    ]


def optional_rules(rules: Critgen) -> Iterator[Note]:
    optional = rules.optional
    for feat, cards in (
        ("Weapon Focus", optional.weapon_focus_draws),
        ("Greater Weapon Focus", optional.greater_weapon_focus_draws),
    ):
        yield Note(feat, f"Draw {counted(cards, 'fumble')} and choose one.")
    if optional.banking:
        yield Note(
            "Banked critical",
            "Give up a confirmed critical for normal damage, and cancel one fumble this encounter.",
        )
    if optional.one_fumble_per_combat:
        yield Note("Once a combat", "After a hero’s first fumble, further ones are plain misses.")
    if optional.not_proficient_range:
        faces = faces_text(optional.not_proficient_range)
        yield Note("Not proficient", f"A natural {faces} that misses also threatens a fumble.")
    yield Note("Spell or curse", "One may widen the fumble range, or be the only cause of fumbles.")


def definitions(rules: Critgen) -> list[Note]:
    return [Note(each.term, each.text) for each in rules.definitions]
