"""The options that describe an attack, which `roll` and `odds` share."""

from pathlib import Path
from typing import NamedTuple

import click
from msgspec.structs import replace

from critprint.cli import options, values
from critprint.cli.command import given
from critprint.cli.inputs import open_party
from critprint.errors import OptionError, quote, suggest
from critprint.model.attack import DAMAGE_TYPES, KINDS, SIZES, Attack, CreatureSize, Kind
from critprint.model.cards import Deck
from critprint.readers.notation.attacks import parse_attack
from critprint.rules.core import Options, Situation
from critprint.tables.house import Tables

_SIZE = values.one_of(SIZES)


class Described(NamedTuple):
    """An attack as the command line gives it."""

    attack: str
    party: Path | None
    encoding: str | None
    damage_type: str | None
    kind: Kind | None
    size: CreatureSize | None
    target_size: CreatureSize
    iterative: int
    confirm_bonus: int | None
    own_ac: int | None
    save_bonus: int | None
    fumble_method: int | None
    focus: int | None
    not_proficient: bool
    bank: bool
    banked: bool
    already_fumbled: bool

    def situation(self, ac: int, tables: Tables, decks: tuple[Deck, ...] = ()) -> Situation:
        attack, size = self._attack(tables)
        if self.iterative > len(attack.bonuses):
            raise OptionError(
                "argument",
                f"--iterative {self.iterative}: the attack has only {len(attack.bonuses)}. "
                "List every bonus, as in +9/+4.",
            )
        confirm_bonus = attack.confirm_bonus if self.confirm_bonus is None else self.confirm_bonus
        spell = "magic" if self.kind == "magic" and not attack.types else None
        return Situation(
            replace(attack, kind=self.kind or attack.kind, confirm_bonus=confirm_bonus),
            ac,
            self.iterative,
            self._damage_type(decks) or spell,
            self.size or size,
            self.target_size,
            self.own_ac,
            self.save_bonus,
            Options(
                self.fumble_method,
                self.focus or 0,
                self.not_proficient,
                self.bank,
                self.banked,
                self.already_fumbled,
                decks,
            ),
        )

    def _attack(self, tables: Tables) -> tuple[Attack, CreatureSize]:
        try:
            return tables.weapons.classify(parse_attack(self.attack)), "Medium"
        except ValueError as error:
            if self.party is None:
                raise OptionError(
                    "argument",
                    f"Cannot read the attack {quote(self.attack)}: {error}. Write it as in a stat "
                    'block, in quotes: "longsword +9/+4 (1d8+5/19-20)".',
                ) from None
        from critprint.readers.creatures.party import find_attack

        character, attack = find_attack(open_party(self.party, tables, self.encoding), self.attack)
        return attack, character.size

    def _damage_type(self, decks: tuple[Deck, ...]) -> str | None:
        """A group's own deck may have panels for types of its own."""
        if self.damage_type is None:
            return None
        own = (panel.type.lower() for deck in decks for card in deck.cards for panel in card.panels)
        known = dict.fromkeys([*DAMAGE_TYPES, *filter(None, own)])
        if (chosen := self.damage_type.lower()) not in known:
            raise OptionError(
                "argument", f"--type {quote(chosen)} is unknown. {suggest(chosen, known)}"
            )
        return chosen


_CRITGEN_ONLY = (
    "deck",
    "fumble-method",
    "focus",
    "not-proficient",
    "bank",
    "banked",
    "already-fumbled",
)


def refuse_critgen_options(system: str) -> None:
    """Typed for another system, they would change nothing, in silence."""
    for name in given():
        if name in _CRITGEN_ONLY and system not in ("critgen", "all"):
            raise OptionError(
                "argument", f"--{name} is a critgen option, and {system} has no use for it."
            )


described = options.bundle(
    "described",
    Described,
    click.argument("attack"),
    click.option("--party", type=options.PATH, metavar="FILE", help="Then ATTACK is NAME/WEAPON."),
    options.encoding,
    click.option(
        "--type",
        "damage_type",
        metavar="TYPE",
        help="bludgeoning, piercing, slashing or magic.  [default: from the weapon's name]",
    ),
    click.option("--kind", type=values.one_of(KINDS), help="[default: from the name, else melee]"),
    click.option("--size", type=_SIZE, metavar="SIZE", help="Fine to Colossal.  [default: Medium]"),
    click.option(
        "--target-size",
        type=_SIZE,
        metavar="SIZE",
        default="Medium",
        help="The same, for the target.",
    ),
    click.option(
        "--iterative",
        type=values.WholeNumber(min=1),
        default=1,
        metavar="N",
        help="Which attack of a full attack.",
    ),
    click.option(
        "--confirm-bonus", type=values.MODIFIER, metavar="N", help="Critical Focus and the like."
    ),
    click.option(
        "--own-ac", type=values.MODIFIER, metavar="N", help="The attacker's AC, for self-hits."
    ),
    click.option(
        "--save-bonus", type=values.MODIFIER, metavar="N", help="Roll the save with this."
    ),
    click.option(
        "--fumble-method",
        type=values.WholeNumber(min=1),
        metavar="1|2|3",
        help="critgen: how a fumble is confirmed.",
    ),
    click.option(
        "--focus",
        type=values.WholeNumber(1, 2),
        metavar="1|2",
        help="critgen: Weapon Focus, or Greater.",
    ),
    click.option("--not-proficient", is_flag=True, help="critgen: fumbles threaten more often."),
    click.option("--bank", is_flag=True, help="critgen: bank a critical instead of drawing."),
    click.option("--banked", is_flag=True, help="critgen: a banked critical cancels a fumble."),
    click.option("--already-fumbled", is_flag=True, help="critgen: no second fumble in a combat."),
)
