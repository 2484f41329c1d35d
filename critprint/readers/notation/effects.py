"""What follows an attack's damage: dice to add, and riders that are only shown.

effect  = extra dice ["on a critical hit"] | bonus "to confirm" | rider
"""

from msgspec.structs import replace

from critprint.errors import quote
from critprint.model.attack import PRECISION, Attack, Extra
from critprint.model.dice import Dice
from critprint.readers.notation.clauses import BONUSES
from critprint.readers.notation.figures import AMOUNT, DICE, NUMBER, ON_CRIT, TIMES, pattern

# Dice are added to the damage only under these words. Any others are shown as a rider.
DAMAGE_WORD = (
    "acid|cold|electric(?:ity|al)?|(?:hell)?fire|sonic|force|negative|positive|energy|divine"
    "|(?:un)?holy|sacred|profane|good|evil|lawful|chaotic|axiomatic|anarchic|untyped|lightning"
    f"|flaming|frost|shock|corrosive|vicious|merciful|non-?lethal|{PRECISION}|attack"
    "|bludgeoning|piercing|slashing|points?|of|damage|or"
)
EXTRA = pattern(
    rf"(?:\+ ?|plus )?(?P<dice>{AMOUNT})"
    rf"(?P<label>(?: (?:{DAMAGE_WORD}))*|(?: [a-z]+){{0,3}} \(?spellstrike\)?)"
    rf"(?P<on_crit>,? \(?{ON_CRIT}\)?)?"
)

_ADDED_IN_BRACKETS = pattern(
    rf"[(\[]((?:\+ ?|plus ){DICE}(?: (?:{DAMAGE_WORD}))*(?: {ON_CRIT})?)[)\]]$"
)
_TO_CONFIRM = pattern(r"[(\[]?(\+[0-9]{1,2}) to confirm(?: crit[a-z]*(?: hits?)?)?[)\]]?")
# Figures that would change the damage or the critical, had they been understood.
_STRAY = pattern(
    rf"(?<![a-z]){TIMES}|[0-9][x×](?![a-z0-9])|[0-9] ?- ?20\b|/ ?[0-9]"  # part of a critical
    r"|\b(?:crit|threat)[a-z]*:? (?:[a-z]+ ){0,3}(?<!DC )(?:1[0-9]|20)\b|\btriple\b.* crit"
    rf"|[,;] ?{DICE}[0-9+-]*$"  # '1d8+3, 1d6+1': extra dice, or another weapon?
    rf"|\+ ?{DICE} ?[+-] ?{NUMBER}"  # '1d8+1d6+4': whose is the 4?
    r"|(?:\+|plus) ?(?:str|strength|level)(?: mod| bonus|$)|\+$"  # a modifier left to work out
)
_BARE_BONUS = pattern(rf"\(?{BONUSES}\)?")


def with_effects(attack: Attack, *effects: str) -> Attack:
    """`attack` with the dice among `effects` added, and with the rest as riders."""
    for effect in (part.strip() for each in effects for part in _ADDED_IN_BRACKETS.split(each)):
        if effect.removeprefix("+").isdecimal():
            raise ValueError(f"it is not clear whether {quote(effect)} is multiplied on a critical")
        if found := EXTRA.fullmatch(effect):
            field = "on_critical" if found["on_crit"] else "extra"
            extra = Extra(Dice.parse(found["dice"]), found["label"].strip())
            attack = replace(attack, **{field: (*getattr(attack, field), extra)})
        else:
            attack = with_riders(attack, effect)
    return attack


def with_riders(attack: Attack, *riders: str) -> Attack:
    """`attack` with more to show, unless that hides a figure which should have been read."""
    for rider in filter(None, riders):
        refuse_strays(rider)
        if _BARE_BONUS.fullmatch(rider):
            raise ValueError(f"it is not clear whether {quote(rider)} is an attack bonus")
        if confirm := _TO_CONFIRM.fullmatch(rider):
            attack = replace(attack, confirm_bonus=int(confirm[1]))
        else:
            attack = replace(attack, riders=(*attack.riders, rider))
    return attack


def refuse_strays(text: str) -> None:
    if _STRAY.search(text):
        raise ValueError(f"it is not clear what {quote(text.strip())} means")
