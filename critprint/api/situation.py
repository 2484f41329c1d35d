"""The options that describe an attack, which `roll` and `odds` share."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from critprint.api import values
from critprint.api.declare import Option, declare
from critprint.api.inputs import open_party
from critprint.api.options import WithTables
from critprint.errors import OptionError, quote, suggest
from critprint.model.attack import DAMAGE_TYPES, KINDS, SIZES, Attack, CreatureSize, Kind
from critprint.model.cards import Deck
from critprint.model.creature import Creature
from critprint.readers.notation.attacks import parse_attack
from critprint.rules.core import Situation
from critprint.systems import SYSTEMS


class WithAttack(WithTables):
    party: tuple[Path, ...] = declare(
        values.paths, "FILE", "Then ATTACK is NAME/WEAPON.", repeats=True
    )
    type: str | None = declare(
        str, "TYPE", "bludgeoning, piercing, slashing or magic.  [default: from the weapon's name]"
    )
    kind: Kind | None = declare(
        values.one_of(KINDS), "KIND", "melee, ranged, natural or magic.  [default: from the name]"
    )
    size: CreatureSize | None = declare(
        values.one_of(SIZES), "SIZE", "Fine to Colossal.  [default: Medium]"
    )
    target_size: CreatureSize = declare(values.one_of(SIZES), "SIZE", "The same.", "Medium")
    iterative: int = declare(values.whole(1, 99), "N", "Which attack of a full attack.", "1")
    confirm_bonus: int | None = declare(values.modifier, "N", "Critical Focus and the like.")
    own_ac: int | None = declare(values.modifier, "N", "The attacker's AC, for self-hits.")
    save_bonus: int | None = declare(values.modifier, "N", "Roll the save with this.")

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return super().declared() | {
            name: Option(values.whole(1, most), "N", f"{system.name}: {help}")
            if most
            else Option(values.flag, "", f"{system.name}: {help}")
            for system in SYSTEMS.values()
            for name, help, most in system.options
        }

    def refuse_foreign_options(self, systems: Collection[str]) -> None:
        """Given for another system, they would change nothing, in silence."""
        for name, owner in foreign_options(systems).items():
            if getattr(self, name, None):
                raise OptionError(name, f"It is a {owner} option, and has no use here.")

    def situation(self, text: str, ac: int, decks: tuple[Deck, ...] = ()) -> Situation:
        attacker, attack = self._attack(text)
        if self.iterative > len(attack.bonuses):
            what = f"The attack has only {len(attack.bonuses)}. List every bonus, as in +9/+4."
            raise OptionError("iterative", what)
        confirm_bonus = attack.confirm_bonus if self.confirm_bonus is None else self.confirm_bonus
        spell = "magic" if self.kind == "magic" and not attack.types else None
        options = (it.name for system in SYSTEMS.values() for it in system.options)
        return Situation(
            replace(attack, kind=self.kind or attack.kind, confirm_bonus=confirm_bonus),
            ac,
            self.iterative,
            damage_type(self.type, decks) if self.type else spell,
            self.size or attacker.size,
            self.target_size,
            self.own_ac,
            self.save_bonus,
            decks,
            {name: value for name in options if (value := getattr(self, name))},
        )

    def _attack(self, text: str) -> tuple[Creature, Attack]:
        """'Ada/longsword +1' reads as an attack too, so the party is asked unless it has dice."""
        try:
            typed = self.tables.core.with_bursts(self.tables.weapons.classify(parse_attack(text)))
        except ValueError as error:
            if self.party:
                return self._from_party(text)
            like = 'Write it as in a stat block, in quotes: "longsword +9/+4 (1d8+5/19-20)".'
            raise OptionError("attack", f"Cannot read {quote(text)}: {error}. {like}") from None
        if self.party and typed.name and not typed.damage:
            try:
                return self._from_party(text)
            except OptionError:
                if "/" in typed.name:
                    raise
        return Creature(""), typed

    def _from_party(self, text: str) -> tuple[Creature, Attack]:
        from critprint.readers.creatures.search import find_attack

        return find_attack(open_party(self.party, self), text)


def foreign_options(systems: Collection[str]) -> dict[str, str]:
    """The options that none of these systems takes, each with a system that does."""
    owned = {
        name: system.name
        for system in sorted(SYSTEMS.values(), key=lambda system: system.name in systems)
        for name in [it.name for it in system.options] + ["deck"] * bool(system.decks_in_play)
    }
    return {name: owner for name, owner in owned.items() if owner not in systems}


def damage_type(text: str, decks: Sequence[Deck]) -> str:
    """A name or its first letter. A group's own deck may have panels for types of its own."""
    own = (panel.type.lower() for deck in decks for card in deck.cards for panel in card.panels)
    known = {it: it for it in [*DAMAGE_TYPES, *filter(None, own)]}
    if found := ({it[0]: str(it) for it in DAMAGE_TYPES} | known).get(text.strip().lower()):
        return found
    raise OptionError("type", f"{quote(text)} is unknown. {suggest(text, known)}")
